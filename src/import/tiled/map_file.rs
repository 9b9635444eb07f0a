//! Reads one Tiled map, from its file to the finished model.

use std::collections::BTreeMap;
use std::path::Path;

use super::conversion::Conversion;
use super::{document, layers, layout, tiles, values};
use crate::import::defaults;
use crate::import::log::Logged;
use crate::import::map::{Map, check_reach, drawn_cells};
use crate::import::reader::Files;
use crate::math::{Point, Rect};

/// Reads a map with its tilesets, templates and images.
pub(in crate::import) fn read_map(files: &mut Files, path: &Path) -> Logged<Map> {
    files.log.enter_map(path);
    files.images.trim();
    let (source, mut tables) = document::read(files, path)?;
    let layout = layout::convert(&source);

    // The cells are moved into the layers, while the rest of the tables is only borrowed.
    let mut layer_infos = std::mem::take(&mut tables.layers);
    let mut conversion = Conversion::new(files, &source, &tables, &layout);
    let layers = layers::flatten(&mut conversion, &mut layer_infos)?;
    let variants = tiles::load_variants(&mut conversion, &layers)?;
    tiles::load_tiles_with_classes(&mut conversion)?;
    let tilesets = tiles::describe_tilesets(&conversion);
    let properties = conversion.properties(&source.properties, defaults::MAP_CLASS);
    let tiles = conversion.catalogue.into_tiles();

    let stated = Rect::new(0, 0, source.width as i32, source.height as i32);
    let drawn = drawn_cells(&layers);
    let cells = if source.infinite() && !drawn.is_empty() { drawn } else { stated };
    check_reach(&mut files.log, tables.place, layout.bounds(cells.union(drawn)))?;

    Ok(Map {
        rules: files.rules,
        place: tables.place,
        name: path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
        cells,
        infinite: source.infinite(),
        bounds: layout.bounds(cells),
        is_cropped: false,
        unit: layout.tile.x.min(layout.tile.y),
        layout,
        background: source.background_color.map(values::color),
        parallax_origin: Point::new(source.parallax_origin_x.round() as i32, source.parallax_origin_y.round() as i32),
        properties,
        tilesets,
        tiles,
        variants,
        layers,
        links: BTreeMap::new(),
        neighbours: Vec::new(),
    })
}
