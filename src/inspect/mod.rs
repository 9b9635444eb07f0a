//! Viewers that explain the machine. Apart from the [`Prompt`], they only read.

mod beam;
mod budget;
mod overview;
mod panel;
mod profiler;
mod prompt;
mod shapes;
mod tables;

pub(crate) use overview::Overview;
pub use overview::heat_map;
use panel::{Panel, View};
pub(crate) use panel::{ink, text_unit};
pub use profiler::FrameTiming;
pub(crate) use profiler::{Profiler, Vitals};
pub(crate) use prompt::Prompt;

use crate::console::{Console, Game, SpriteName};
use crate::math::{Point, Rect};
use crate::ppu::Canvas;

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

/// Asks the game what a sprite with this tag shows. If it cannot say, the tag's number has to do.
fn sprite_name<G: Game>(console: &Console<G>, tag: u32) -> SpriteName {
    let name = console.game().tools().and_then(|tools| tools.sprite_name(console.rom(), tag));
    name.unwrap_or_else(|| SpriteName::plain(format!("tag {tag}")))
}

/// The viewers' own settings.
#[derive(Default)]
pub(crate) struct Inspector {
    pub shown: Option<Xray>,
    /// A bit for each layer that is left out.
    pub hidden_layers: u32,
    pub hides_sprites: bool,
    /// The beam's line, or the page of the tables.
    pub place: i32,
    pub profiler: Profiler,
}

impl Inspector {
    /// Draws the game's `picture`, enlarged, and the viewer around it.
    pub(crate) fn draw<G: Game>(&mut self, canvas: &mut Canvas, picture: &[u8], console: &Console<G>, vitals: &Vitals) {
        let screen = console.rom().profile().screen();
        let unit = canvas.unit;
        let width = if self.shown.is_some() { panel::COLUMNS * canvas.pitch().x + 12 * unit } else { 0 };
        let gutter = if self.shown == Some(Xray::Budget) { budget::GUTTER * unit } else { 0 };
        let room = Rect::new(0, 0, canvas.size.x - width - gutter, canvas.size.y);
        let size = match (room.w / screen.x).min(room.h / screen.y) {
            0 => Point::new(room.w.min(screen.x * room.h / screen.y), room.h.min(screen.y * room.w / screen.x)),
            scale => screen * scale,
        };
        let view = View { area: Rect::centered_at(room.center(), size), screen };
        canvas.fill(canvas.bounds(), ink::DEEP);
        let pixels = picture.as_chunks().0;
        canvas.stretch(view.area, screen, |at| {
            u32::from_le_bytes(pixels[(at.y * screen.x + at.x) as usize]) | 0xff << 24
        });
        let Some(shown) = self.shown else { return };
        let side = Rect::new(canvas.size.x - width, 0, width, canvas.size.y);
        canvas.fill(side, ink::INK);
        let panel = &mut Panel::new(canvas, side.grown(-6 * unit, -5 * unit));
        match shown {
            Xray::Budget => budget::draw(panel, view, console),
            Xray::Shapes => shapes::draw(panel, view, console),
            Xray::Tables => tables::draw(panel, view, console, &mut self.place),
            Xray::Beam => beam::draw(panel, view, console, &mut self.place),
            Xray::Profiler => self.profiler.draw(panel, vitals),
        }
        panel.footer(console.list().layers().len(), self.hidden_layers, self.hides_sprites);
    }
}
