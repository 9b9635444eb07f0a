//! Writes a game's pictures as files.
//!
//! Screenshots are PNG, and recordings are animated GIF. All of it works on finished [`Bitmap`](crate::Bitmap)s, so it
//! needs no window and knows nothing of the renderer.

mod gif;
mod icon;
mod palette;
mod png;

pub use gif::GifWriter;
pub use icon::{icon, icon_of_side};
pub use png::{encode_png, save_png};
