//! The importer's model of a map, which is the same whichever editor made the file.
//!
//! A reader for a file format fills in a [`Map`]. It flattens groups of layers into one list, hands down whatever is
//! inherited, and places everything in the pixels of the editor's own view. The later stages of the importer, `infer`
//! and `bake`, see only this model, so nothing here names a reader or a reader's types.
//!
//! The module also holds what every reader needs: the geometry of cells ([`Layout`]), of tile sheets ([`Sheet`]) and of
//! objects ([`Affine`]), and the list of the tiles in use ([`TileCatalogue`]).

mod affine;
mod catalogue;
mod cut;
mod inheritance;
mod layer;
mod layout;
mod object;
mod sheet;
mod tile;
mod tile_map;

pub(super) use affine::Affine;
pub(super) use catalogue::TileCatalogue;
pub(super) use cut::Cut;
pub(super) use inheritance::{InheritanceBudget, property_bytes};
pub(super) use layer::{Content, Layer};
pub(super) use layout::{Layout, Orientation, RenderOrder, StaggerAxis, StaggerIndex};
pub(super) use object::{Object, Shape, TextObject, rounded_rectangle};
pub(super) use sheet::Sheet;
pub(super) use tile::{Flips, Frames, Tile, TileKind, TileUse, Tileset};
pub(super) use tile_map::{Map, check_reach, drawn_cells};
