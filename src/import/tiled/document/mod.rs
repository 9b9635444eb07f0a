//! The layer in front of the tiled crate: any mix of Tiled's files in, one validated, canonical TMX document out.
//!
//! XML and JSON become the same tree. It is checked against a schema, its tilesets and templates are brought inline, and
//! it is written out for the crate to read. Tile data and images go round the crate in side tables: it would spend
//! sixteen bytes on every cell and lose the hexagonal rotation bit, and it has no notion of an embedded image.

mod cells;
mod json;
mod node;
mod references;
mod schema;
mod validate;
mod xml;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub(in crate::import) use cells::Variants;
pub(in crate::import) use json::json_error;
use node::Node;

use super::gid;
use crate::import::limits;
use crate::import::log::{Logged, Place, quoted};
use crate::import::map::Flips;
use crate::import::reader::Files;
use crate::math::{Grid, Point};
use crate::ppu::Color;

/// A tile as a cell or an object names it.
#[derive(Clone, Copy, Debug)]
pub(in crate::import) struct TileRef {
    /// `None` if no tileset starts low enough to hold it.
    pub tileset: Option<usize>,
    pub id: u32,
    pub flips: Flips,
}

pub(in crate::import) enum ImageData {
    File(PathBuf),
    Embedded(Vec<u8>),
    Missing,
}

pub(in crate::import) struct ImageInfo {
    pub place: Place,
    pub data: ImageData,
    pub key: Option<Color>,
    /// What the file says, which may be stale.
    pub stated_size: Option<Point>,
}

#[derive(Default)]
pub(in crate::import) struct TilesetInfo {
    pub place: Place,
    pub path: Option<PathBuf>,
    pub missing: bool,
    pub stated_count: u32,
    pub stated_columns: u32,
}

#[derive(Default)]
pub(in crate::import) struct LayerInfo {
    pub place: Place,
    /// Numbers in [`Document::variants`], from 1.
    pub cells: Grid<u32>,
}

pub(in crate::import) struct ObjectInfo {
    pub place: Place,
    pub id: u32,
    pub tile: Option<TileRef>,
}

/// What goes round the crate. In the canonical document, the ids of layers and objects and the sources of images are
/// indices into these.
#[derive(Default)]
pub(in crate::import) struct Tables {
    pub place: Place,
    pub tilesets: Vec<TilesetInfo>,
    pub images: Vec<ImageInfo>,
    pub layers: Vec<LayerInfo>,
    pub objects: Vec<ObjectInfo>,
    pub variants: Variants,
    /// The index of the tileset that starts at each global id.
    starts: BTreeMap<u32, usize>,
}

impl Tables {
    pub(in crate::import) fn resolve(&self, gid: u32) -> TileRef {
        let number = gid::number(gid);
        let (first, tileset) = self.starts.range(..=number).next_back().map(|(&first, &index)| (first, index)).unzip();
        TileRef { tileset, id: number - first.unwrap_or(0), flips: gid::flips(gid) }
    }
}

/// What has been read so far, over all of a map's files.
#[derive(Default)]
struct Budget {
    items: usize,
    bytes: u64,
    json_scanned_bytes: u64,
    xml_cells: u64,
}

impl Budget {
    fn spend(&mut self, files: &mut Files, place: Place, items: usize) -> Logged<()> {
        self.items += items;
        files.log.limit(place, "elements and attributes", self.items as u64, limits::ITEMS as u64)
    }
}

/// Reads and validates one file, whose root must be `kind`: a map, a tileset or a template.
fn read_tree(files: &mut Files, budget: &mut Budget, path: &Path, kind: &'static str) -> Logged<Node> {
    let (text, place) = files.read_text(path)?;
    budget.bytes += text.len() as u64;
    files.log.limit(place, "bytes in the map with its tilesets and templates", budget.bytes, limits::FILE_BYTES)?;
    let mut root = match text.trim_start().chars().next() {
        Some('<') => xml::parse(files, budget, &text, place)?,
        Some('{') => json::parse(files, budget, &text, place, kind)?,
        Some(_) => {
            return Err(files.log.error(place, format!("this is neither XML nor JSON, so it is no Tiled {kind}"), ""));
        }
        None => return Err(files.log.error(place, "the file is empty", "")),
    };
    drop(text);
    if root.name != kind {
        return Err(files.log.error(root.place, format!("this is a {}, not a Tiled {kind}", quoted(&root.name)), ""));
    }
    validate::validate(&mut files.log, &mut root);
    Ok(root)
}

/// Reads a map and everything that it refers to, except the pixels of its images.
pub(in crate::import) fn read(files: &mut Files, path: &Path) -> Logged<(tiled::Map, Tables)> {
    let mut budget = Budget::default();
    let mut root = read_tree(files, &mut budget, path, "map")?;
    let mut tables = Tables { place: root.place, ..Tables::default() };
    let resolved = references::resolve(files, &mut budget, &mut root, &mut tables);
    cells::lift(&mut files.log, &mut root, &mut tables)?;
    resolved?;
    files.log.checkpoint()?;

    let mut canonical = String::new();
    root.write(&mut canonical);
    drop(root);
    let mut loader = tiled::Loader::with_reader(|_: &Path| Ok::<_, std::io::Error>(canonical.as_bytes()));
    let map = loader.load_tmx_map("map.tmx").map_err(|error| files.log.error(tables.place, error.to_string(), ""))?;
    Ok((map, tables))
}
