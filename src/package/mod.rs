//! Makes things to give to others.
//!
//! `pack` puts a game into one `.tbrom` file, and for a web export `convert` first turns its files into the few formats
//! that the runtime for browsers can read. `starter` makes a new project for an author to begin from.

mod convert;
mod ldtk_project;
mod pack;
mod starter;
mod tiled_project;
mod translation;
mod wav;

pub use pack::{Target, pack};
pub use starter::{Template, create_project};
pub use translation::translation_file;
