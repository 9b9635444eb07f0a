//! The picture processing unit (PPU), which turns a display list into pixels and a report of dropped sprites.
//!
//! Like the picture chip of an old console, it builds the screen from the top down, a few lines at a time. It knows regular tile grids,
//! sprites, lights, text and tables with an entry for each line, and nothing of maps, files or time. All but the layers
//! are charged to a line's budgets, so that no line can cost more than a known amount.
//!
//! Start with `display`, which is what a game fills in, and then read `beam`, which is the loop over the lines.
//!
//! | Job | Files |
//! |---|---|
//! | Describing a frame | `display`, `layer`, `affine`, `window`, `sprite`, `palette`, `profile` |
//! | Storing pictures | `color`, `bitmap`, `picture`, `art`, `variants`, `font` |
//! | Sharing out the lines among the sprites | `evaluate`, `transform`, `band`, `flicker`, `drop_report` |
//! | Drawing the lines | `beam`, `strip` |
//! | Drawing layers | `layer_strip`, `spans`, `span_loops`, `sampler` |
//! | Drawing sprites | `sprite_strip`, `cast`, `sprite_batch`, `sprite_line` |
//! | Lights, and the interface over the world | `sweep`, `light`, `mark`, `text`, `icon` |
//! | Arithmetic on pixels | `pixel`, `chunk`, `lanes`, `blend` |
//! | Serving tools and overlays | `canvas`, `cost`, `peek` |

/// Compiles a function once for each instruction set, and picks the best version at run time.
///
/// Whatever the function calls gets the wider instructions only if it is inlined, which is why this module has so many
/// `#[inline(always)]`. Each hot loop has a function of its own, which keeps its variables in registers.
macro_rules! vectorized {
    ($function:item) => {
        #[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt", "x86_64+sse4.2+popcnt"))]
        $function
    };
}

mod affine;
mod art;
mod band;
mod beam;
mod bitmap;
mod blend;
mod canvas;
mod cast;
mod chunk;
mod color;
mod cost;
mod display;
mod drop_report;
mod evaluate;
mod flicker;
mod font;
mod icon;
mod lanes;
mod layer;
mod layer_strip;
mod light;
mod mark;
mod palette;
mod peek;
mod picture;
mod pixel;
mod profile;
mod sampler;
mod span_loops;
mod spans;
mod sprite;
mod sprite_batch;
mod sprite_line;
mod sprite_strip;
mod strip;
mod sweep;
mod text;
mod transform;
mod variants;
mod window;

pub use affine::{AffineLine, FloorCamera};
pub(crate) use art::Art;
pub(crate) use beam::Ppu;
pub use bitmap::{Bitmap, Flip};
pub use blend::Blend;
pub(crate) use canvas::{Canvas, rows};
pub use color::Color;
pub use cost::Cost;
pub use display::{DisplayList, Line};
pub use drop_report::{DropReport, DroppedSprite};
pub(crate) use font::{Face, Font, Glyph};
pub use icon::Icon;
pub(crate) use layer::Plane;
pub use layer::{Layer, LayerLine};
pub use light::Light;
pub use palette::{Palette, PaletteSlot};
pub(crate) use peek::Peeked;
pub use picture::Picture;
pub(crate) use pixel::{modulate, over};
pub use profile::{Overflow, Profile, ProfileError};
pub use sprite::Sprite;
pub use text::Text;
pub use window::Window;
