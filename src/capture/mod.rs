//! Pictures and sound, written as files.

mod gif;
mod icon;
mod png;

pub use gif::GifWriter;
pub use icon::icon;
pub use png::{encode_png, save_png};
