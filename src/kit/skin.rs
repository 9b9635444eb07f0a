//! The colours and the boxes that all of the stock interface is drawn with.

use std::fmt::Display;

use tilebeam::{Color, Point, Rect, Rom, Scene};

/// The colours of the status bar, messages and menus.
#[derive(Clone, Copy)]
pub(crate) struct Skin {
    pub ink: Color,
    pub paper: Color,
    pub accent: Color,
}

impl Skin {
    pub(crate) const STOCK: Self =
        Self { ink: Color::hex(0x241a33), paper: Color::hex(0xfffaf0), accent: Color::hex(0xffc93f) };

    pub(crate) fn dim(&self) -> Color {
        self.ink.mix(self.paper, 2, 3)
    }

    /// Draws a box for some columns and rows of text, centred across at height `y`, and gives its inside.
    pub(super) fn frame(&self, scene: &mut Scene, characters: Point, y: i32) -> Rect {
        let scale = text_scale(scene.rom());
        let pitch = scene.character_size();
        let size = Point::new(characters.x * pitch.x, characters.y * pitch.y) * scale;
        self.frame_around(scene, Rect::new((scene.size().x - size.x) / 2, y + 5 * scale, size.x, size.y))
    }

    /// Draws a box round some room: the game's sprite `ui-frame`, cut into thirds each way, or else a plain one.
    pub(crate) fn frame_around(&self, scene: &mut Scene, inside: Rect) -> Rect {
        let scale = text_scale(scene.rom());
        let rom = scene.rom();
        if let Some(frame) = rom.picture("ui-frame").filter(|_| rom.rules().styles_interface()) {
            let border = rom.picture_size(frame).x / 3;
            scene.panel(frame, inside.grown(8 * scale, 7 * scale), border).scale(scale);
            return inside;
        }
        for (margin, color) in [(6, self.ink), (5, self.paper), (4, self.ink)] {
            scene.fill(inside.grown((margin + 1) * scale, (margin - 1) * scale), color);
        }
        inside
    }

    pub(super) fn panel(&self, scene: &mut Scene, rows: i32, high: bool, text: impl Display) {
        let scale = text_scale(scene.rom());
        let height = scene.size().y;
        let columns = if high { 20 } else { 27 }.min(scene.size().x / scale / scene.character_size().x);
        let inside = self.frame(scene, Point::new(columns, rows), if high { height / 6 } else { height - 26 * scale });
        scene.text((inside.center().x, inside.y), text).color(self.paper).scale(scale).centered();
    }
}

pub(crate) fn text_scale(rom: &Rom) -> i32 {
    text_scale_of(rom.profile().screen())
}

/// Returns how many times the font and the spacing are enlarged on a screen of some size.
pub(crate) fn text_scale_of(screen: Point) -> i32 {
    (screen.y / 200).min(screen.x / 240).max(1)
}
