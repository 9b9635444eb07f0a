//! Builds a map's collision and its spawns from what has been decided about it.

mod placement;
mod spawns;
mod sprites;
mod terrain;
mod walls;

pub(in crate::import) use placement::move_out_of_walls;
pub(in crate::import) use spawns::build_spawns;
pub(in crate::import) use sprites::SpriteBaker;
pub(in crate::import) use terrain::build_terrain;
pub(in crate::import) use walls::edge_walls;
