//! Where the parts of a dialogue lie on the screen. The buttons, the pointer and the drawing all go by this.

use std::ops::Range;

use tilebeam::{Picture, Point, Rect, Rom};

use super::super::{Platformer, text_scale};
use super::{Lines, Row};

/// These lengths are in pixels before scaling. The margin leaves room for a box's frame.
const MARGIN: i32 = 10;
const MAX_WIDTH: i32 = 320;
pub(super) const GAP: i32 = 6;
const MAX_ROWS: i32 = 4;
/// A list that shows only some of its choices has a strip of this height above and below, for its arrows.
const ARROW_STRIP: i32 = 7;

pub(super) struct Layout<'a> {
    rom: &'a Rom,
    pub scale: i32,
    pub line_height: i32,
    /// The inside of the box. There is none for a list that has nothing to say.
    pub panel: Option<Rect>,
    pub portrait: Option<(Picture, Rect)>,
    /// The part of the box that the speaker's name and the text take.
    pub text_area: Rect,
    paragraph: &'a str,
    /// Which rows of the paragraph are in the box.
    rows: Range<usize>,
    pub has_more_rows: bool,
    /// It is there on the last boxful of a dialogue that has choices.
    pub list: Option<List>,
}

pub(super) struct List {
    pub panel: Rect,
    /// The part of the panel that the rows take.
    pub rows: Rect,
    pub row_height: i32,
    /// The room for icons at the left of each row.
    pub indent: i32,
    pub count: usize,
    pub shown: Range<usize>,
}

impl List {
    pub(super) fn choice_at(&self, at: Point) -> Option<usize> {
        self.rows.contains(at).then(|| self.shown.start + ((at.y - self.rows.y) / self.row_height) as usize)
    }

    /// Returns the choice that a click on one of the arrows scrolls to.
    pub(super) fn choice_beyond(&self, at: Point) -> Option<usize> {
        if self.panel == self.rows || !self.panel.grown(0, self.row_height / 2).contains(at) || self.rows.contains(at) {
            return None;
        }
        let page = self.shown.len();
        let choice = if at.y < self.rows.y { self.shown.start.saturating_sub(page) } else { self.shown.end + page - 1 };
        Some(choice.min(self.count - 1))
    }
}

/// Returns the room that a picture takes in a box, which is no more than `most` each way.
pub(super) fn fitted(rom: &Rom, picture: Picture, most: i32) -> Point {
    let size = rom.picture_size(picture);
    Point::new(size.x.min(most), size.y.min(most))
}

impl<'a> Layout<'a> {
    pub(super) fn new(game: &Platformer, rom: &'a Rom, lines: Lines<'a>, page: usize) -> Self {
        let scale = text_scale(rom);
        let screen = rom.profile().screen();
        let line_height = rom.character_size().y * scale;
        let free =
            Rect::from_edges(0, game.status_height(rom), screen.x, screen.y).grown(-MARGIN * scale, -MARGIN * scale);
        let width = free.w.min(MAX_WIDTH * scale).max(1);

        let portrait = rom.picture(lines.portrait).filter(|_| !lines.portrait.is_empty());
        let portrait_size = portrait.map_or(Point::ZERO, |picture| fitted(rom, picture, width.min(screen.y) / 3));
        let indent = portrait.map_or(0, |_| portrait_size.x + GAP * scale);
        let text_width = (width - indent) / scale;

        let paragraph = lines.paragraph(page).unwrap_or_default();
        let rows_in_box = (screen.y / 3 / line_height).clamp(1, MAX_ROWS) as usize;
        let first_row = game.talk.part * rows_in_box;
        let rows_so_far = rom.wrap_text(paragraph, text_width).take(first_row + rows_in_box + 1).count();
        let has_more_rows = rows_so_far > first_row + rows_in_box;
        let asks = !has_more_rows && lines.paragraph(page + 1).is_none() && lines.choices().next().is_some();

        // The box keeps its height through a paragraph, and from one choice's description to the next.
        let mut rows = rows_so_far;
        for choice in lines.choices().filter(|_| asks) {
            rows = rows.max(
                rows_so_far.saturating_sub(first_row)
                    + rom.wrap_text(choice.about, text_width).take(rows_in_box).count(),
            );
        }
        let name_rows = i32::from(!lines.speaker.is_empty());
        let height = ((rows.min(rows_in_box) as i32 + name_rows) * line_height).max(portrait_size.y);
        let top = if game.talk.is_low { free.bottom() - height } else { free.y };
        let panel = Rect::new((screen.x - width) / 2, top, width, height);

        let mut layout = Self {
            rom,
            scale,
            line_height,
            panel: Some(panel).filter(|_| height > 0),
            portrait: portrait.map(|picture| (picture, Rect::at(panel.corner(), portrait_size))),
            text_area: Rect { x: panel.x + indent, w: width - indent, ..panel },
            paragraph,
            rows: first_row..first_row + rows_in_box,
            has_more_rows,
            list: None,
        };
        if asks {
            layout.list = Some(layout.place_list(game, lines, Rect { x: panel.x, w: width, ..free }));
        }
        layout
    }

    /// Puts the list beside the box, towards the middle of the screen. With no box, it is in the lower middle.
    fn place_list(&self, game: &Platformer, lines: Lines, free: Rect) -> List {
        let Self { rom, scale, .. } = *self;
        let mut icon = Point::ZERO;
        let mut widest = 0;
        let mut count = 0;
        for choice in lines.choices() {
            if let Some(picture) = rom.picture(choice.icon).filter(|_| !choice.icon.is_empty()) {
                let size = fitted(rom, picture, 2 * self.line_height);
                icon = Point::new(icon.x.max(size.x), icon.y.max(size.y));
            }
            widest = widest.max(rom.text_width(choice.text).saturating_add(note_room(rom, &choice)));
            count += 1;
        }
        let indent = if icon.x > 0 { icon.x + GAP * scale / 2 } else { 0 };
        let row_height = self.line_height.max(icon.y) + 2 * scale;
        let width = (indent + (widest.min(free.w) + GAP) * scale).min(free.w);

        let taken = self.panel.map_or(0, |panel| panel.h + 2 * MARGIN * scale - GAP * scale / 2);
        let room = free.h - taken;
        let strip = if count as i32 * row_height > room { ARROW_STRIP * scale } else { 0 };
        let rows = ((room - 2 * strip) / row_height).clamp(1, count as i32);
        let height = rows * row_height + 2 * strip;
        let corner = match self.panel {
            Some(_) if game.talk.is_low => Point::new(free.right() - width, free.bottom() - taken - height),
            Some(_) => Point::new(free.right() - width, free.y + taken),
            None => Point::new(free.center().x - width / 2, free.y + (free.h - height) * 3 / 4),
        };
        let panel = Rect::at(corner, Point::new(width, height));
        let first = game.talk.top.min(count - rows as usize);
        List { panel, rows: panel.grown(0, -strip), row_height, indent, count, shown: first..first + rows as usize }
    }

    /// Returns the rows that a text has in the box.
    pub(super) fn rows_of(&self, text: &'a str) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        self.rom.wrap_text(text, self.text_area.w / self.scale)
    }

    pub(super) fn rows_in_box(&self) -> usize {
        self.rows.len()
    }

    /// Returns the rows of the paragraph that are showing.
    pub(super) fn shown_rows(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.rows_of(self.paragraph).skip(self.rows.start).take(self.rows.len())
    }

    /// Whether the box has room for a further text under those, which start at the line `top`.
    pub(super) fn has_room_below(&self, top: i32, text: &'a str) -> bool {
        let rows = self.shown_rows().count() + self.rows_of(text).take(self.rows.len() + 1).count();
        top + rows as i32 * self.line_height <= self.text_area.bottom()
    }

    /// Returns how many characters are showing.
    pub(super) fn characters(&self) -> usize {
        self.shown_rows().map(|row| row.chars().count()).sum()
    }
}

/// Returns the width of a choice's note with the space before it, before scaling.
pub(super) fn note_room(rom: &Rom, choice: &Row) -> i32 {
    if choice.note.is_empty() { 0 } else { rom.text_width(choice.note).saturating_add(2 * GAP) }
}
