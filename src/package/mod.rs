//! Makes things to give to others.
//!
//! `pack` puts a game into one `.tbrom` file, and for a web export `convert` first turns its files into the few formats
//! that the runtime for browsers can read. `starter` makes a new project for an author to begin from.

mod convert;
#[cfg(not(target_family = "wasm"))]
mod ldtk_project;
mod pack;
#[cfg(not(target_family = "wasm"))]
mod starter;
#[cfg(not(target_family = "wasm"))]
mod tiled_project;
#[cfg(not(target_family = "wasm"))]
mod translation;
mod wav;

#[cfg(target_family = "wasm")]
pub(crate) use pack::pack_origin;
pub use pack::{Target, pack};
#[cfg(not(target_family = "wasm"))]
pub use starter::{Template, create_project};
#[cfg(not(target_family = "wasm"))]
pub use translation::translation_file;
