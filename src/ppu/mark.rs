//! The interface layer, whose text, boxes, icons and panels are together called marks.
//!
//! The display list collects them in [`Marks`]. `beam` then has them painted onto each finished line in the order in
//! which they were added, so the world's darkness, tint and fade do not touch them. A line that has too many leaves out
//! the earliest, since those lie underneath.

use std::fmt::Display;
use std::ops::Range;
use std::sync::Arc;

use super::pixel::paint;
use super::sweep::{MAX_ITEMS, Sweep, on_line};
use super::text::Letters;
use super::{Color, DisplayList, Font, Icon, Text};
use crate::math::{Point, Rect};

/// A pixel of a picture takes longer than one of a box, and is charged as this many.
const ICON_WEIGHT: u32 = 4;

/// One thing that lies over the frame.
enum Mark {
    Box { area: Rect, pixel: u32 },
    Text(Text),
    Icon(Icon),
}

impl Mark {
    /// Returns the lines that it crosses. A box or a picture that is beside the screen crosses none.
    fn lines(&self, list: &DisplayList) -> Range<i32> {
        let area = match self {
            Self::Box { area, .. } => *area,
            Self::Text(text) => return text.lines(&list.marks.letters),
            Self::Icon(icon) => icon.area(&list.art, list.ticks),
        };
        if width_on_line(area, list.size().x as usize) == 0 { 0..0 } else { area.y..area.bottom() }
    }

    fn cost(&self, list: &DisplayList, y: i32, width: usize) -> u32 {
        match self {
            Self::Box { area, .. } => width_on_line(*area, width),
            Self::Text(text) => text.cost(&list.marks.letters, y, width),
            Self::Icon(icon) => ICON_WEIGHT * width_on_line(icon.area(&list.art, list.ticks), width),
        }
    }
}

fn width_on_line(area: Rect, screen_width: usize) -> u32 {
    on_line(area.x..area.right(), screen_width).len() as u32
}

/// The marks of one frame.
pub(super) struct Marks {
    pub letters: Letters,
    marks: Vec<Mark>,
    /// How many were added after the table was full, or were cut short for lack of room for their characters.
    pub past_table: u32,
    /// These are handed out when the table is full, so that a game always has something to adjust. They are never drawn.
    spare_text: Text,
    spare_icon: Icon,
}

impl Marks {
    pub(super) fn new(font: Arc<Font>) -> Self {
        Self {
            letters: Letters::new(font),
            marks: Vec::with_capacity(MAX_ITEMS),
            past_table: 0,
            spare_text: Text::new(Point::ZERO, 0..0),
            spare_icon: Icon::new(None, Point::ZERO, None, 0),
        }
    }

    pub(super) fn clear(&mut self) {
        self.marks.clear();
        self.letters.clear();
        self.past_table = 0;
    }

    /// Whether one more fits in the table. If not, that one is counted as turned away.
    fn has_room(&mut self) -> bool {
        let has_room = self.marks.len() < MAX_ITEMS;
        self.past_table = self.past_table.saturating_add(u32::from(!has_room));
        has_room
    }

    pub(super) fn fill(&mut self, area: Rect, color: Color) {
        if self.has_room() {
            self.marks.push(Mark::Box { area, pixel: color.pixel() });
        }
    }

    /// Adds a text, and returns it so that its style can be set.
    pub(super) fn text(&mut self, at: Point, text: &dyn Display) -> &mut Text {
        if self.has_room() {
            let (rows, is_whole) = self.letters.add(text);
            self.past_table += u32::from(!is_whole);
            if let Mark::Text(text) = self.marks.push_mut(Mark::Text(Text::new(at, rows))) {
                return text;
            }
        }
        &mut self.spare_text
    }

    /// Adds a picture, and returns it so that its style can be set.
    pub(super) fn icon(&mut self, icon: Icon) -> &mut Icon {
        if self.has_room()
            && let Mark::Icon(icon) = self.marks.push_mut(Mark::Icon(icon))
        {
            return icon;
        }
        &mut self.spare_icon
    }

    /// Returns a mark by its claim to a line. The last one that was added has the first.
    #[inline(always)]
    fn by_claim(&self, claim: usize) -> &Mark {
        &self.marks[self.marks.len() - 1 - claim]
    }
}

/// Tells the sweep which lines each mark crosses.
pub(super) fn start_marks(list: &DisplayList, sweep: &mut Sweep) {
    sweep.start_frame(list.marks.marks.iter().rev().map(|mark| mark.lines(list)));
}

vectorized! {
    /// Paints the marks that line `y` of the screen has room for.
    pub(super) fn draw_marks(list: &DisplayList, sweep: &mut Sweep, y: i32, line: &mut [u32]) {
        let width = line.len();
        for &claim in sweep.admit(|claim| list.marks.by_claim(claim).cost(list, y, width)).iter().rev() {
            match list.marks.by_claim(claim.into()) {
                Mark::Box { area, pixel } => paint(&mut line[on_line(area.x..area.right(), width)], *pixel),
                Mark::Text(text) => text.draw_line(&list.marks.letters, y, line),
                Mark::Icon(icon) => icon.draw_line(&list.art, list.ticks, y, line),
            }
        }
    }
}
