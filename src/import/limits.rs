//! How large a map may be. Each limit is far above real use, and `docs/limits.md` lists them all.

/// In any one file, and in a map with its tilesets and templates.
pub(super) const FILE_BYTES: u64 = crate::files::limits::FILE_BYTES;
/// Each level of nesting in JSON reads its contents again.
pub(super) const JSON_SCANNED_BYTES: u64 = 4 * FILE_BYTES;
/// What a map with its tilesets and templates holds, not counting tile data, as `Node::own_items` weighs it.
pub(super) const ITEMS: usize = 1_500_000;
pub(super) const DEPTH: usize = 64;
pub(super) const LAYERS: usize = 200;
pub(super) const GROUPS: usize = 1000;
pub(super) const TILESETS: usize = 4096;
pub(super) const IMAGES: usize = 32_768;
/// Of the names, classes and properties that objects and layers take from their tiles, layers and groups.
pub(super) const INHERITED_BYTES: u64 = 32 << 20;
/// In one text object.
pub(super) const TEXT_BYTES: usize = 1 << 16;
pub(super) const ANIMATION_FRAMES: usize = 1024;
pub(super) const OBJECTS: usize = 60_000;
pub(super) const TILE_SIDE: i64 = 4096;
/// Columns or rows of a map, and the furthest that a chunk may lie from the origin.
pub(super) const MAP_SIDE: i64 = 32_768;
/// Pixels from the origin, of anything.
pub(super) const COORDINATE: f64 = 4_194_304.0;
pub(super) const LAYER_CELLS: u64 = 4096 * 4096;
pub(super) const MAP_CELLS: u64 = 2 * LAYER_CELLS;
/// Cells that take memory only because grids are kept in squares of 16×16.
pub(super) const PADDING_CELLS: u64 = 1 << 22;
/// Cells written as an element each, which is the slowest encoding by far.
pub(super) const XML_CELLS: u64 = 3_000_000;
/// Cells in the boxes around all layers, however empty.
pub(super) const SPREAD_CELLS: u64 = 1 << 32;
/// Different tiles in use, counting each flip.
pub(super) const TILE_VARIANTS: usize = 1 << 18;
pub(super) const IMAGE_SIDE: u32 = 16_384;
pub(crate) const IMAGE_PIXELS: u64 = 1 << 25;
/// In all the images that a map uses.
pub(super) const MAP_IMAGE_PIXELS: u64 = 2 * IMAGE_PIXELS;
#[cfg(not(target_family = "wasm"))]
pub(super) const SVG_BYTES: usize = 2 << 20;
/// Pixels painted to draw one SVG, as `svg_cost` estimates them.
#[cfg(not(target_family = "wasm"))]
pub(super) const SVG_PAINTED_PIXELS: u64 = 1 << 27;
/// In the different cells that a map's scenery is baked into, and in its sprites.
pub(super) const BAKED_PIXELS: u64 = 96 << 20;
/// In all the frames of one sprite.
pub(super) const SPRITE_PIXELS: u64 = 4096 * 4096;
/// Pixels painted while baking, counting each overlap.
pub(super) const PAINTED_PIXELS: u64 = 1 << 30;
/// Different piles of overlapping pictures in one layer.
pub(super) const PILES: usize = 1_800_000;
/// Cells covered while baking one map, counting each overlap.
pub(super) const COVERED_CELLS: u64 = 1 << 27;
pub(super) const CELL_FRAMES: usize = 256;
/// Rows and cells visited to turn one map's shapes into collision.
pub(super) const SHAPE_STEPS: u64 = 1 << 27;
pub(super) const SHAPE_ROWS: u64 = 1 << 21;
pub(super) const MASK_BYTES: u64 = 48 << 20;
/// Maps in a world, with those that doors lead to.
pub(super) const MAPS: usize = 1024;
pub(super) const LEVELS: usize = 256;
pub(super) const SCRIPTS: u64 = 1024;
/// Of all sound effects and samples together.
pub(super) const EFFECT_SECONDS: u64 = 300;
/// Misplaced files that are searched for; any more count as missing.
pub(super) const SEARCHES: usize = 4096;
/// Problems that are listed; any more are counted.
pub(super) const PROBLEMS: usize = 200;
/// In a picture made by `render`.
pub(super) const RENDER_PIXELS: u64 = 1 << 27;
