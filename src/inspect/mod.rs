//! Viewers that explain the machine. Apart from the [`Prompt`], they only read.
//!
//! Each [`Xray`] viewer has a file of its own. It draws over the game's enlarged picture and into a `panel` of text
//! beside it, on the frontend's canvas, so it spends none of the game's sprites. `overview` and `heat` draw a whole
//! level instead.

mod beam;
mod budget;
mod cost;
mod heat;
mod network;
mod overview;
mod panel;
mod profiler;
mod prompt;
mod shapes;
mod sprites;
mod tables;

pub use cost::worst_cost;
pub use heat::heat_map;
pub(crate) use network::draw_network;
pub(crate) use overview::{FrozenLevel, Overview};
use panel::{Panel, View};
pub(crate) use panel::{ink, text_unit};
pub use profiler::FrameTiming;
pub(crate) use profiler::{Profiler, Vitals};
pub(crate) use prompt::Prompt;

use crate::console::{Console, Game};
use crate::math::{Point, Rect};
use crate::ppu::Canvas;

/// The room on each side of the panel's text, in the canvas's units.
const PANEL_MARGIN: Point = Point::new(6, 5);
/// These bits of a pixel are its alpha.
const OPAQUE: u32 = 0xff00_0000;

/// A viewer that is shown beside the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Xray {
    /// The sprite budget of each line, and who was dropped.
    Budget,
    /// Collision, hitboxes, states, wiring, camera zones and buttons.
    Shapes,
    /// The sprite table, the tiles of each layer, and the palettes.
    Tables,
    /// The picture as far as one line.
    Beam,
    /// Where each frame's time goes.
    Profiler,
}

/// The viewers' own settings.
#[derive(Default)]
pub(crate) struct Inspector {
    pub shown: Option<Xray>,
    /// Bit `n` is set if layer `n` is left out.
    pub hidden_layers: u32,
    pub hides_sprites: bool,
    /// The bracket keys change this. It is the beam's line, or the page of the tables.
    pub place: i32,
    pub profiler: Profiler,
}

impl Inspector {
    /// Draws the game's `picture`, enlarged, and the viewer around it.
    pub(crate) fn draw<G: Game>(&mut self, canvas: &mut Canvas, picture: &[u8], console: &Console<G>, vitals: &Vitals) {
        let screen = console.rom().profile().screen();
        let unit = canvas.unit;
        let text_width = panel::COLUMNS * canvas.pitch().x;
        let panel_width = if self.shown.is_some() { text_width + 2 * PANEL_MARGIN.x * unit } else { 0 };
        let gutter_width = if self.shown == Some(Xray::Budget) { budget::GUTTER * unit } else { 0 };
        let room = Rect::new(0, 0, canvas.size.x - panel_width - gutter_width, canvas.size.y);
        let view = View::fitted(screen, room);

        canvas.fill(canvas.bounds(), ink::DEEP);
        let (pixels, _) = picture.as_chunks();
        canvas.stretch(view.area, screen, |at| {
            let index = (at.y * screen.x + at.x) as usize;
            u32::from_le_bytes(pixels[index]) | OPAQUE
        });

        let Some(shown) = self.shown else { return };
        let side = Rect::new(canvas.size.x - panel_width, 0, panel_width, canvas.size.y);
        canvas.fill(side, ink::INK);
        let panel = &mut Panel::new(canvas, side.grown(-PANEL_MARGIN.x * unit, -PANEL_MARGIN.y * unit));
        match shown {
            Xray::Budget => budget::draw(panel, view, console),
            Xray::Shapes => shapes::draw(panel, view, console),
            Xray::Tables => tables::draw(panel, view, console, &mut self.place),
            Xray::Beam => beam::draw(panel, view, console, &mut self.place),
            Xray::Profiler => {
                self.profiler.draw(panel, vitals, |panel| cost::draw(panel, console.rom(), console.cost()))
            }
        }
        panel.footer(console.list().layers().len(), self.hidden_layers, self.hides_sprites);
    }
}
