//! The picture chip: a display list in, pixels and a report of dropped sprites out.
//!
//! It knows regular tile grids, sprites, text and per-line tables, and nothing of maps, files or time. Scaling and
//! rotation are left out on purpose: the importer bakes them, so that every line costs about the same.

/// Compiles a function once for each instruction set, and picks one at run time. What it calls must be inlined to share
/// in that. Each hot loop has a function of its own, which keeps its variables in registers.
macro_rules! vectorized {
    ($function:item) => {
        #[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt", "x86_64+sse4.2+popcnt"))]
        $function
    };
}

mod art;
mod beam;
mod bitmap;
mod blend;
mod canvas;
mod color;
mod display;
mod evaluate;
mod font;
mod lanes;
mod layer;
mod layer_line;
mod mark;
mod palette;
mod peek;
mod pixel;
mod profile;
mod sprite;
mod sprite_line;

pub(crate) use art::Art;
pub use art::Picture;
pub(crate) use beam::Ppu;
pub use bitmap::{Bitmap, Flip};
pub use blend::Blend;
pub(crate) use canvas::{Canvas, rows};
pub use color::Color;
pub use display::{DisplayList, Line};
pub use evaluate::{DropReport, DroppedSprite};
pub(crate) use font::{Font, Glyph};
pub(crate) use layer::Plane;
pub use layer::{Layer, LayerLine};
pub use mark::Text;
pub use palette::{Palette, PaletteSlot};
pub(crate) use peek::Peeked;
pub(crate) use pixel::{modulate, over};
pub use profile::{Overflow, Profile, ProfileError};
pub use sprite::Sprite;
