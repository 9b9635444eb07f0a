//! The headings, panels and rows that the stock screens are made of.
//!
//! Drawing a frame must not allocate, so text is never gathered into a `String`. It is passed on as something that can
//! display itself, straight into the scene.

use std::fmt::{self, Display};

use crate::console::Scene;
use crate::kit::{Skin, text_scale};
use crate::math::{Point, Rect};
use crate::pace::TICKS_PER_SECOND;
use crate::ppu::Color;
use crate::rom::{Rom, Words};

/// Text stays this many characters away from each side of the screen.
pub(super) const MARGIN_COLUMNS: i32 = 2;
const MIN_COLUMNS: i32 = 4;
/// A panel's frame needs this much room above and below it, before scaling.
const PANEL_TOP_MARGIN: i32 = 6;
const PANEL_BOTTOM_MARGIN: i32 = 8;

/// Displays a time as minutes, seconds and hundredths.
pub(super) fn clock_time(ticks: u32) -> impl Display {
    let seconds = ticks / TICKS_PER_SECOND;
    let hundredths = ticks % TICKS_PER_SECOND * 100 / TICKS_PER_SECOND;
    fmt::from_fn(move |f| write!(f, "{}:{:02}.{hundredths:02}", seconds / 60, seconds % 60))
}

/// The measures and colours that every screen is drawn with.
pub(super) struct Painter<'a> {
    pub rom: &'a Rom,
    pub words: Words<'a>,
    pub skin: Skin,
    /// How many times the font and the spacing are enlarged on this screen.
    pub scale: i32,
    pub character: Point,
    /// The distance from one entry of a menu to the next.
    pub row_height: i32,
    pub screen: Point,
}

impl<'a> Painter<'a> {
    pub(super) fn new(rom: &'a Rom, language: usize) -> Self {
        let scale = text_scale(rom);
        let character = rom.contents().font.pitch * scale;
        let screen = rom.profile().screen();
        let words = rom.words(language);
        Self { rom, words, skin: rom.project().skin(), scale, character, row_height: character.y + 2 * scale, screen }
    }

    /// Returns how many characters fit between the margins.
    fn columns(&self) -> i32 {
        (self.screen.x / self.character.x - 2 * MARGIN_COLUMNS).max(MIN_COLUMNS)
    }

    /// Returns the width between the margins.
    pub(super) fn width(&self) -> i32 {
        self.columns() * self.character.x
    }

    pub(super) fn text_width(&self, text: &str) -> i32 {
        self.rom.text_width(text).saturating_mul(self.scale)
    }

    /// Displays text in one row of a width, with an ellipsis if that is too little.
    pub(super) fn shortened<'t>(&self, text: &'t str, width: i32) -> impl Display + use<'t> {
        self.rom.shortened(text, width / self.scale)
    }

    /// Displays text with line breaks that keep it between the margins.
    pub(super) fn wrap<'t>(&'t self, text: &'t str) -> impl Display {
        self.rom.wrapped(text, self.width() / self.scale, usize::MAX)
    }

    /// Returns the height of text that has been through [`wrap`](Self::wrap), with a little room after it.
    pub(super) fn wrapped_height(&self, text: &str) -> i32 {
        let rows = self.rom.wrap_text(text, self.width() / self.scale).count().max(1);
        rows as i32 * self.character.y + 2 * self.scale
    }

    pub(super) fn fill_screen(&self, scene: &mut Scene, color: Color) {
        scene.fill(Rect::at(Point::ZERO, self.screen), color);
    }

    /// Draws text in the middle of the screen's width, `zoom` times as large as usual.
    pub(super) fn centered(&self, scene: &mut Scene, y: i32, text: impl Display, color: Color, zoom: i32) {
        let top_middle = (self.screen.x / 2, y);
        scene.text(top_middle, text).color(color).shadow(self.skin.ink).scale(self.scale * zoom).centered();
    }

    /// Draws a heading as large as fits, up to `max_zoom` times the usual size. One that is too long for a row takes
    /// several, and moves up if it must, so as to end above the line `bottom`.
    pub(super) fn heading(&self, scene: &mut Scene, y: i32, bottom: i32, text: &str, max_zoom: i32) {
        let zoom = (self.width() / self.text_width(text).max(1)).clamp(1, max_zoom);
        let height = self.wrapped_height(text);
        let top = if height > self.row_height { y.min(bottom - height).max(y.min(self.scale)) } else { y };
        let rows = ((bottom - top) / self.character.y).max(1) as usize;
        self.centered(scene, top, self.rom.wrapped(text, self.width() / self.scale, rows), self.skin.accent, zoom);
    }

    /// Returns the inside of a box for some rows of text, as near to `middle_y` as keeps it on the screen.
    pub(super) fn panel(&self, columns: i32, rows: i32, middle_y: i32) -> Rect {
        self.panel_of_size(columns * self.character.x, rows * self.row_height, middle_y)
    }

    /// Returns the greatest height that a box can have on the screen.
    pub(super) fn max_panel_height(&self) -> i32 {
        self.screen.y - (PANEL_TOP_MARGIN + PANEL_BOTTOM_MARGIN) * self.scale
    }

    /// Does as [`panel`](Self::panel) does, with a size in pixels.
    pub(super) fn panel_of_size(&self, width: i32, height: i32, middle_y: i32) -> Rect {
        let width = width.min(self.width());
        let lowest_top = self.screen.y - height - PANEL_BOTTOM_MARGIN * self.scale;
        let top = (middle_y - height / 2).min(lowest_top).max(PANEL_TOP_MARGIN * self.scale);
        let left = (self.screen.x - width) / 2;
        Rect::new(left, top, width, height)
    }

    /// Returns the top of the text in a row of a panel.
    pub(super) fn text_y(&self, panel: Rect, row: i32) -> i32 {
        panel.y + row * self.row_height + self.scale
    }

    /// Draws a row of a panel, with one text at its left and another at its right.
    pub(super) fn row(
        &self,
        scene: &mut Scene,
        panel: Rect,
        row: i32,
        left: impl Display,
        right: impl Display,
        color: Color,
    ) {
        let y = self.text_y(panel, row);
        scene.text((panel.x, y), left).color(color).scale(self.scale);
        scene.text((panel.right(), y), right).color(color).scale(self.scale).right_aligned();
    }

    pub(super) fn highlight(&self, scene: &mut Scene, panel: Rect, row: i32) {
        let bar = Rect::new(panel.x, panel.y + row * self.row_height, panel.w, self.row_height);
        scene.fill(bar.grown(2 * self.scale, 0), self.skin.accent);
    }
}
