//! Prepares any mix of Tiled's files for the `tiled` crate, as one checked TMX document in a canonical form.
//!
//! 1. `parse` reads a file into a tree of `node`s. The `xml` and `json` readers give the same tree.
//! 2. `validate` holds the tree to the `schema`.
//! 3. `references` brings the tilesets and templates of other files inline.
//! 4. `cells` decodes the tile layers.
//! 5. [`read`] writes the tree out as XML, for the crate to parse.
//!
//! Tile data and images bypass the crate, in `tables`. It would spend sixteen bytes on every cell and lose the hexagonal
//! rotation bit, and it has no notion of an embedded image.

mod attribute;
mod budget;
mod cells;
mod encoding;
mod json;
mod node;
mod parse;
mod references;
mod schema;
mod tables;
mod template;
mod validate;
mod xml;

use std::path::Path;

use budget::Budget;
pub(in crate::import) use tables::{ImageData, ImageInfo, LayerInfo, Tables, TileRef};

use crate::import::log::Logged;
use crate::import::reader::Files;

/// Reads a map and everything that it refers to, except the pixels of its images.
pub(in crate::import) fn read(files: &mut Files, path: &Path) -> Logged<(tiled::Map, Tables)> {
    let mut budget = Budget::default();
    let mut root = parse::read_tree(files, &mut budget, path, "map")?;
    let mut tables = Tables { place: root.place, ..Tables::default() };
    // The cells are checked even if a reference is broken, so that one run reports the problems of both.
    let resolved = references::resolve(files, &mut budget, &mut root, &mut tables);
    cells::move_to_tables(&mut files.log, &mut root, &mut tables)?;
    resolved?;
    files.log.checkpoint()?;

    let canonical = root.to_string();
    // The tree may be large, and the crate is about to build another.
    drop(root);
    // The document refers to no other file, so the crate asks only for the map, whose name does not matter.
    let mut loader = tiled::Loader::with_reader(|_: &Path| Ok::<_, std::io::Error>(canonical.as_bytes()));
    match loader.load_tmx_map("map.tmx") {
        Ok(map) => Ok((map, tables)),
        Err(error) => Err(files.log.error(tables.place, error.to_string(), "")),
    }
}
