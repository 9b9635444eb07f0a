//! The report of what a frame could not show.
//!
//! Old hardware dropped sprites silently. Here `evaluate` notes each one that it turns away, so that a game, a test or
//! a viewer can see what the limits cost.

use super::DisplayList;

/// A sprite that lost all or part of at least one line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct DroppedSprite {
    /// Its place in the frame's sprite table.
    pub index: u16,
    /// What the game gave to [`Sprite::tag`](crate::Sprite::tag).
    pub tag: u32,
    /// The topmost line that it lost.
    pub first_line: u16,
    /// How many lines it lost.
    pub lines: u16,
}

/// Everything that the limits kept out of a frame, wholly or in part.
pub struct DropReport {
    sprites: Box<[DroppedSprite; DisplayList::MAX_SPRITES]>,
    /// How many entries of `sprites` are in use.
    listed: usize,
    /// How many sprites did not even fit in the table.
    past_table: u32,
    pub(super) lights: u32,
    pub(super) marks: u32,
}

impl DropReport {
    /// Returns the dropped sprites, in the order in which they were turned away.
    pub fn sprites(&self) -> &[DroppedSprite] {
        &self.sprites[..self.listed]
    }

    /// Returns how many lights lost a line.
    pub fn lights(&self) -> usize {
        self.lights as usize
    }

    /// Returns how many texts, boxes, icons and panels lost a line or some characters.
    pub fn interface(&self) -> usize {
        self.marks as usize
    }

    /// Returns how many things were dropped in all. That includes any sprites past [`DisplayList::MAX_SPRITES`], which
    /// are not listed.
    pub fn count(&self) -> usize {
        [self.past_table, self.lights, self.marks]
            .iter()
            .fold(self.listed, |sum, &part| sum.saturating_add(part as usize))
    }

    pub(super) fn new() -> Self {
        Self { sprites: Box::new([DroppedSprite::default(); _]), listed: 0, past_table: 0, lights: 0, marks: 0 }
    }

    /// Empties the list for a frame in which `past_table` sprites did not fit in the table.
    #[inline]
    pub(super) fn reset(&mut self, past_table: u32) {
        self.listed = 0;
        self.past_table = past_table;
    }

    #[inline(always)]
    pub(super) fn any_listed(&self) -> bool {
        self.listed > 0
    }

    /// Lists a sprite if it lost any lines.
    #[inline(always)]
    pub(super) fn record(&mut self, sprite: DroppedSprite) {
        // The entry is written whether or not it is kept, because a branch on that could not be predicted.
        self.sprites[self.listed % DisplayList::MAX_SPRITES] = sprite;
        self.listed += usize::from(sprite.lines > 0);
    }
}
