//! Reads the projects of the LDtk editor, and gives the importer's own [`Map`](super::map::Map) of each of their levels.
//!
//! `schema` has the parts of LDtk's JSON that are read. `project` parses a project once, and keeps an index of its
//! levels. `worlds` says which of those make up each level of a game, and where they lie. `level` then converts one of
//! them, with the help of `tile_layer`, `entities`, `fields` and `background`.
//!
//! LDtk can stack tiles, set them between cells and scale them, and the importer's model has one tile to a cell. So
//! `pieces` paints whatever falls into a cell as one picture.

mod background;
mod bounded;
mod conversion;
mod custom_data;
mod entities;
mod entity_picture;
mod fields;
mod level;
mod pieces;
mod project;
mod schema;
mod tile_layer;
mod worlds;

pub(super) use level::read_map;
pub(super) use project::Project;
pub(super) use worlds::{levels_of, map_beyond_door, maps_of, sibling};
