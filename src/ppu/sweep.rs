//! Shares out each line among the lights, or among the text, boxes and pictures of the interface.
//!
//! Like sprites, these are charged for their width on a line, until the line's budget is spent. To find those that cross
//! a line, the beam keeps a set with a bit for each. The bit is flipped on the item's first line and again below its last,
//! so an item costs nothing on the other lines.

use std::ops::Range;

/// The most items of one kind in a frame.
pub(super) const MAX_ITEMS: usize = 1024;
/// Even a narrow item takes some time, so it is charged for at least this many pixels.
const LEAST_COST: u32 = 16;
const WORD_BITS: usize = u64::BITS as usize;

type Set = [u64; MAX_ITEMS / WORD_BITS];

pub(super) struct Sweep {
    /// For each line, this holds the items that start or stop there.
    flips: Vec<Set>,
    /// The items that cross the current line.
    crossing: Set,
    /// The items that have lost a line.
    turned_away: Set,
    /// How many words of each set the frame's items need.
    words: usize,
    /// What one line can take, in pixels.
    budget: u32,
    admitted: Vec<u16>,
    /// What all lines so far have been charged.
    spent: u64,
}

impl Sweep {
    pub(super) fn new(height: usize, budget: u32) -> Self {
        let admitted = Vec::with_capacity(MAX_ITEMS);
        Self {
            flips: vec![[0; _]; height + 1],
            crossing: [0; _],
            turned_away: [0; _],
            words: 0,
            budget,
            admitted,
            spent: 0,
        }
    }

    /// Starts a frame, given the lines of each item. Earlier items have the first claim to a line.
    pub(super) fn start_frame(&mut self, items: impl ExactSizeIterator<Item = Range<i32>>) {
        self.words = items.len().div_ceil(WORD_BITS);
        self.spent = 0;
        self.crossing = [0; _];
        self.turned_away = [0; _];
        if self.words > 0 {
            self.flips.fill([0; _]);
        }
        let height = self.flips.len() as i32 - 1;
        for (index, lines) in items.enumerate() {
            let top = lines.start.clamp(0, height);
            for y in [top, lines.end.clamp(top, height)] {
                self.flips[y as usize][index / WORD_BITS] ^= 1 << (index % WORD_BITS);
            }
        }
    }

    /// Moves on to line `y`, and returns whether any item crosses it. It must be called for every line in turn.
    #[inline(always)]
    pub(super) fn enter_line(&mut self, y: usize) -> bool {
        let mut any = 0;
        for word in 0..self.words {
            self.crossing[word] ^= self.flips[y][word];
            any |= self.crossing[word];
        }
        any != 0
    }

    /// Returns the items of the current line, up to the first that it has no room for.
    pub(super) fn admit(&mut self, cost: impl Fn(usize) -> u32) -> &[u16] {
        self.admitted.clear();
        let mut left = Some(self.budget);
        for word in 0..self.words {
            let mut bits = self.crossing[word];
            while bits != 0
                && let Some(room) = left
            {
                let index = word * WORD_BITS + bits.trailing_zeros() as usize;
                left = room.checked_sub(cost(index).max(LEAST_COST));
                if let Some(left) = left {
                    self.spent += u64::from(room - left);
                    self.admitted.push(index as u16);
                    bits &= bits - 1;
                }
            }
            self.turned_away[word] |= bits;
        }
        &self.admitted
    }

    pub(super) fn spent(&self) -> u64 {
        self.spent
    }

    /// Returns how many items have lost a line in this frame.
    pub(super) fn turned_away(&self) -> u32 {
        self.turned_away.iter().map(|word| word.count_ones()).sum()
    }
}

/// Returns those of some columns that are on a line of this width.
#[inline(always)]
pub(super) fn on_line(columns: Range<i32>, width: usize) -> Range<usize> {
    let clip = |x: i32| (x.max(0) as usize).min(width);
    clip(columns.start)..clip(columns.end.max(columns.start))
}
