//! The limits on what the importer accepts.
//!
//! Maps come from strangers, and a small file can ask for a great deal of time or memory. Each limit is far above real
//! use, and `docs/limits.md` lists them all.

// Files and maps

/// The most bytes in any one file, and in a map together with its tilesets and templates.
pub(super) const FILE_BYTES: u64 = crate::files::limits::FILE_BYTES;
/// The most JSON that is scanned for one map. Each level of nesting scans its contents again.
pub(super) const JSON_SCANNED_BYTES: u64 = 4 * FILE_BYTES;
/// The most that a map, its tilesets and its templates may hold apart from tile data, as `Node::own_items` counts it.
pub(super) const ITEMS: usize = 1_500_000;
/// The deepest nesting of XML, JSON or SVG.
pub(super) const DEPTH: usize = 64;
pub(super) const LAYERS: usize = 200;
pub(super) const GROUPS: usize = 1000;
pub(super) const TILESETS: usize = 4096;
pub(super) const IMAGES: usize = 32_768;
/// The most bytes of names, classes and properties that objects and layers inherit from tiles, layers and groups.
pub(super) const INHERITED_BYTES: u64 = 32 << 20;
/// The most bytes in one text object.
pub(super) const TEXT_BYTES: usize = 1 << 16;
pub(super) const ANIMATION_FRAMES: usize = 1024;
pub(super) const OBJECTS: usize = 60_000;
/// The greatest width or height of a map's tiles, in pixels.
pub(super) const TILE_SIDE: i64 = 4096;
/// The most columns or rows in a map, and the furthest that a chunk may lie from the origin.
pub(super) const MAP_SIDE: i64 = 32_768;
/// The furthest that anything may lie from the origin, in pixels.
pub(super) const COORDINATE: f64 = 4_194_304.0;
pub(super) const LAYER_CELLS: u64 = 4096 * 4096;
/// The most cells in all the layers of a map together.
pub(super) const MAP_CELLS: u64 = 2 * LAYER_CELLS;
/// The most cells that take memory only because grids are stored in squares of 16×16.
pub(super) const PADDING_CELLS: u64 = 1 << 22;
/// The most cells that are written as one XML element each, which is by far the slowest encoding.
pub(super) const XML_CELLS: u64 = 3_000_000;
/// The most cells in the bounding boxes of all layers, however empty those are.
pub(super) const SPREAD_CELLS: u64 = 1 << 32;
/// The most different tiles that a map may use. Each way of flipping a tile counts as another.
pub(super) const TILE_VARIANTS: usize = 1 << 18;

// Images

/// The greatest width or height of an image, in pixels.
pub(super) const IMAGE_SIDE: u32 = 16_384;
pub(crate) const IMAGE_PIXELS: u64 = 1 << 25;
/// The most pixels in all the images that a map uses.
pub(super) const MAP_IMAGE_PIXELS: u64 = 2 * IMAGE_PIXELS;
#[cfg(all_formats)]
pub(super) const SVG_BYTES: usize = 2 << 20;
/// The most pixels that may be painted to draw one SVG, as `svg_cost` estimates them.
#[cfg(all_formats)]
pub(super) const SVG_PAINTED_PIXELS: u64 = 1 << 27;

// Baking and collision

/// The most pixels in a map's sprites and in the different cells that its scenery is baked into.
pub(super) const BAKED_PIXELS: u64 = 96 << 20;
/// The most pixels in all the frames of one sprite, and in all the sprites of a manifest.
pub(super) const SPRITE_PIXELS: u64 = 4096 * 4096;
/// The most pixels that may be painted while baking, counting each overlap.
pub(super) const PAINTED_PIXELS: u64 = 1 << 30;
/// The most different piles of overlapping pictures in one layer.
pub(super) const PILES: usize = 1_800_000;
/// The most cells that may be covered while baking one map, counting each overlap.
pub(super) const COVERED_CELLS: u64 = 1 << 27;
/// The most frames that overlapping animations are baked into, unless one of them alone has more.
pub(super) const CELL_FRAMES: usize = 256;
/// The most rows and cells that may be visited to turn one map's shapes into collision.
pub(super) const SHAPE_STEPS: u64 = 1 << 27;
/// The most rows of pixels that the edges of one map's collision shapes may cross.
pub(super) const SHAPE_ROWS: u64 = 1 << 21;
/// The most memory that one map's collision masks may take.
pub(super) const MASK_BYTES: u64 = 48 << 20;

// Whole games

/// The most maps in a world, counting those that doors lead to.
pub(super) const MAPS: usize = 1024;
pub(super) const LEVELS: usize = 256;
/// The most scripts in a project's `actors` folder.
pub(super) const SCRIPTS: u64 = 1024;
/// The longest that all sound effects and samples may last together.
pub(super) const EFFECT_SECONDS: u64 = 300;
/// The most misplaced files that are searched for. Any more count as missing.
pub(super) const SEARCHES: usize = 4096;
/// The most problems that are listed. Any more are only counted.
pub(super) const PROBLEMS: usize = 200;
/// The most pixels in a picture that `render` makes.
pub(super) const RENDER_PIXELS: u64 = 1 << 27;

// LDtk

/// The most items in a list that has no limit of its own, such as the definitions of entities or an array field.
pub(super) const LDTK_LIST_ITEMS: usize = 4096;
/// The most tiles in one layer.
pub(super) const LDTK_TILES: usize = 1 << 21;
/// The most tiles in a level. One that lies across several cells counts once for each.
pub(super) const LDTK_PIECES: u64 = 1 << 22;
/// The most pixels that may be painted to stack a level's tiles and to fit its pictures.
pub(super) const LDTK_PAINTED_PIXELS: u64 = 1 << 27;
pub(super) const LDTK_FIELD_BYTES: u64 = 1 << 20;
pub(super) const LDTK_CUSTOM_DATA_BYTES: u64 = 4096;
