//! Reads the files of the Tiled editor, and gives the importer's own [`Map`](super::map::Map).
//!
//! There are two stages. First [`document`] makes any mix of Tiled's XML and JSON files into one checked TMX document,
//! which the `tiled` crate parses. Then [`read_map`] works out what Tiled means by it, with the help of `layers`,
//! `objects` and `tiles`. No module outside this one names the crate.
//!
//! [`world_file`] reads Tiled's worlds, which only say where several maps lie.

mod conversion;
mod document;
mod gid;
mod layers;
mod layout;
mod map_file;
mod objects;
mod resolved;
mod shapes;
mod tiles;
mod values;
pub(super) mod world_file;

pub(super) use map_file::read_map;
