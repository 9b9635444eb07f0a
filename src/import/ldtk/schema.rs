//! The parts of LDtk's JSON that are read, from version 0.7 to 1.5. Whatever only the editor needs is passed over.
//!
//! A value that is left as a [`RawValue`] is parsed when it is needed, and knows its place in the file. Serde's messages
//! name these types, so a user may see their names.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::bounded::{CellNumber, Coordinate, Length, List, Located, Side};
use crate::import::limits;
use crate::math::{Point, Rect};

const MAX_LEVELS: usize = limits::MAPS;
const MAX_CELLS: usize = limits::LAYER_CELLS as usize;

/// Definitions are referred to by these numbers.
pub(super) type Uid = i64;

const fn one() -> f64 {
    1.0
}

const fn yes() -> bool {
    true
}

pub(super) fn point([x, y]: [Coordinate; 2]) -> Point {
    Point::new(x.0, y.0)
}

/// This is read first, since a later format may differ in everything else.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an LDtk project")]
pub(super) struct Version<'a> {
    #[serde(borrow)]
    pub json_version: Option<&'a RawValue>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Root<'a> {
    pub defs: Definitions,
    pub default_grid_size: Option<Side>,
    /// A project with several worlds has these, and then no levels of its own.
    #[serde(default, borrow)]
    pub worlds: List<World<'a>, { limits::LEVELS }>,
    #[serde(default, borrow)]
    pub levels: List<&'a RawValue, MAX_LEVELS>,
    pub world_layout: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct World<'a> {
    pub identifier: String,
    #[serde(borrow)]
    pub levels: List<&'a RawValue, MAX_LEVELS>,
    pub world_layout: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct Definitions {
    pub layers: List<LayerDefinition, { limits::LAYERS }>,
    #[serde(default)]
    pub entities: List<EntityDefinition>,
    #[serde(default)]
    pub tilesets: List<TilesetDefinition, { limits::TILESETS }>,
    #[serde(default, rename = "levelFields")]
    pub level_fields: List<FieldDefinition>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct LayerDefinition {
    pub uid: Uid,
    #[serde(rename = "__type")]
    pub kind: String,
    pub grid_size: Side,
    #[serde(default)]
    pub int_grid_values: List<IntGridValue>,
    #[serde(default)]
    pub int_grid_values_groups: List<IntGridGroup>,
    #[serde(default)]
    pub parallax_factor_x: f64,
    #[serde(default)]
    pub parallax_factor_y: f64,
    #[serde(default = "yes")]
    pub parallax_scaling: bool,
    #[serde(default)]
    pub tile_pivot_x: f64,
    #[serde(default)]
    pub tile_pivot_y: f64,
    #[serde(default, rename = "uiFilterTags")]
    pub tags: List<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct IntGridValue {
    /// Before version 0.8 a value was its place in the list, counted from 1.
    pub value: Option<u32>,
    pub identifier: Option<String>,
    pub color: String,
    pub group_uid: Option<Uid>,
}

#[derive(Deserialize)]
pub(super) struct IntGridGroup {
    pub uid: Uid,
    pub identifier: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct EntityDefinition {
    pub uid: Uid,
    pub width: Length,
    pub height: Length,
    #[serde(default)]
    pub pivot_x: f64,
    #[serde(default)]
    pub pivot_y: f64,
    #[serde(default)]
    pub tags: List<String>,
    #[serde(default)]
    pub hollow: bool,
    pub tile_render_mode: Option<String>,
    #[serde(default = "one")]
    pub tile_opacity: f64,
    /// The widths of the top, right, bottom and left borders.
    #[serde(default)]
    pub nine_slice_borders: List<Length, 4>,
    #[serde(default)]
    pub field_defs: List<FieldDefinition>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct FieldDefinition {
    pub uid: Uid,
    pub editor_display_mode: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct TilesetDefinition {
    pub uid: Uid,
    pub identifier: String,
    pub rel_path: Option<Located>,
    /// The name of a picture that is built into the editor, in the place of a file.
    pub embed_atlas: Option<String>,
    pub tile_grid_size: Side,
    #[serde(default)]
    pub spacing: Length,
    #[serde(default)]
    pub padding: Length,
    #[serde(default)]
    pub px_wid: Length,
    #[serde(default)]
    pub px_hei: Length,
    #[serde(default)]
    pub tags: List<String>,
    #[serde(default)]
    pub enum_tags: List<EnumTag>,
    #[serde(default)]
    pub custom_data: List<CustomData, { limits::TILE_VARIANTS }>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct EnumTag {
    pub enum_value_id: String,
    pub tile_ids: List<u32, { limits::TILE_VARIANTS }>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct CustomData {
    pub tile_id: u32,
    pub data: String,
}

/// What a project says of a level even if the level has a file of its own.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a level")]
pub(super) struct LevelHeading {
    pub identifier: String,
    pub iid: Option<String>,
    #[serde(default)]
    pub world_x: Coordinate,
    #[serde(default)]
    pub world_y: Coordinate,
    #[serde(default)]
    pub world_depth: i32,
    pub px_wid: Length,
    pub px_hei: Length,
    pub external_rel_path: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a level")]
pub(super) struct Level<'a> {
    pub iid: Option<String>,
    pub px_wid: Length,
    pub px_hei: Length,
    #[serde(rename = "__bgColor")]
    pub background_color: Option<String>,
    pub bg_rel_path: Option<String>,
    #[serde(rename = "bgPos")]
    pub background_mode: Option<String>,
    #[serde(rename = "__bgPos")]
    pub background_placement: Option<BackgroundPlacement>,
    #[serde(default)]
    pub bg_pivot_x: f64,
    #[serde(default)]
    pub bg_pivot_y: f64,
    #[serde(default, borrow)]
    pub field_instances: List<Field<'a>>,
    /// The frontmost comes first.
    #[serde(borrow)]
    pub layer_instances: Option<List<&'a RawValue, { limits::LAYERS }>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct BackgroundPlacement {
    /// The left, top, width and height of the part of the image that is shown.
    pub crop_rect: [f64; 4],
    pub scale: [f64; 2],
    pub top_left_px: [Coordinate; 2],
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a layer")]
pub(super) struct Layer<'a> {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(rename = "__cWid")]
    pub columns: CellNumber,
    #[serde(rename = "__cHei")]
    pub rows: CellNumber,
    #[serde(rename = "__gridSize")]
    pub grid_size: Side,
    #[serde(default = "one", rename = "__opacity")]
    pub opacity: f64,
    #[serde(default, rename = "__pxTotalOffsetX")]
    pub offset_x: Coordinate,
    #[serde(default, rename = "__pxTotalOffsetY")]
    pub offset_y: Coordinate,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset: Option<Uid>,
    pub layer_def_uid: Uid,
    #[serde(default = "yes")]
    pub visible: bool,
    /// The value of each cell, row by row, with 0 for an empty one.
    pub int_grid_csv: Option<List<u32, MAX_CELLS>>,
    /// Before version 0.8 only the filled cells were listed.
    #[serde(default)]
    pub int_grid: List<OldCell, MAX_CELLS>,
    /// Both lists of tiles are in the order in which they are drawn.
    #[serde(default)]
    pub auto_layer_tiles: List<Tile, { limits::LDTK_TILES }>,
    #[serde(default)]
    pub grid_tiles: List<Tile, { limits::LDTK_TILES }>,
    #[serde(default, borrow)]
    pub entity_instances: List<&'a RawValue, { limits::OBJECTS }>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct OldCell {
    pub coord_id: u32,
    /// It counts from 0.
    pub v: u32,
}

#[derive(Deserialize)]
pub(super) struct Tile {
    /// Where it is in the layer.
    pub px: [Coordinate; 2],
    /// Where it is in the tileset's image.
    pub src: [Coordinate; 2],
    /// Bit 0 swaps left and right, and bit 1 top and bottom.
    #[serde(default, rename = "f")]
    pub flips: u8,
    #[serde(default, rename = "t")]
    pub id: u32,
    #[serde(default = "one", rename = "a")]
    pub opacity: f64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an entity")]
pub(super) struct Entity<'a> {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    /// Entities have had these since version 1.0.
    pub iid: Option<String>,
    pub def_uid: Uid,
    /// Where its pivot is in the layer.
    pub px: [Coordinate; 2],
    #[serde(rename = "__grid")]
    pub cell: Option<[CellNumber; 2]>,
    /// Which point of its box that is, as fractions of the width and the height.
    #[serde(rename = "__pivot")]
    pub pivot: Option<[f64; 2]>,
    pub width: Option<Length>,
    pub height: Option<Length>,
    #[serde(rename = "__tile")]
    pub tile: Option<TileRect>,
    #[serde(default, borrow)]
    pub field_instances: List<Field<'a>>,
}

/// A rectangle of a tileset's image.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct TileRect {
    pub tileset_uid: Uid,
    #[serde(default)]
    x: Coordinate,
    #[serde(default)]
    y: Coordinate,
    w: Option<Length>,
    h: Option<Length>,
    /// Before version 1.0 the same numbers were in a list, which may stop after the first two.
    #[serde(default)]
    src_rect: List<Coordinate, 4>,
}

impl TileRect {
    /// `side` is that of the tileset's tiles.
    pub(super) fn rect(&self, side: i32) -> Rect {
        let listed = |index: usize| self.src_rect.get(index).map(|number| number.0);
        let width = listed(2).or(self.w.map(|width| width.0)).unwrap_or(side);
        let height = listed(3).or(self.h.map(|height| height.0)).unwrap_or(side);
        Rect::new(listed(0).unwrap_or(self.x.0), listed(1).unwrap_or(self.y.0), width, height)
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a field")]
pub(super) struct Field<'a> {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(borrow, rename = "__value")]
    pub value: Option<&'a RawValue>,
    pub def_uid: Option<Uid>,
    /// What the author has entered. It has nothing but `null` if the field has been left at its default.
    #[serde(borrow)]
    pub real_editor_values: Option<List<Option<&'a RawValue>>>,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) struct GridPoint {
    pub cx: CellNumber,
    pub cy: CellNumber,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct EntityReference {
    pub entity_iid: String,
    pub level_iid: Option<String>,
}
