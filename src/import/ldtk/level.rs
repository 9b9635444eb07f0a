//! Reads one of a project's levels, from its text to the finished model.

use std::cmp::Reverse;
use std::path::Path;

use super::conversion::Conversion;
use super::fields::{self, Owner};
use super::project::{Contents, Document, Project};
use super::schema::{self, LayerDefinition};
use super::{background, entities, tile_layer, worlds};
use crate::import::log::{Logged, Place, quoted};
use crate::import::map::{Content, Layer, Layout, Map, Object};
use crate::import::reader::Files;
use crate::import::{defaults, limits};
use crate::level::{Properties, Value};
use crate::math::{Point, Rect};

/// LDtk scales a layer with parallax to no less than this.
const MIN_PARALLAX_SCALE: f64 = 0.01;
/// A tag of one of these names sets that property of a layer.
const LAYER_FLAGS: [&str; 2] = ["scenery", "mask"];

/// Reads a level. If the path stands for several, it is the first.
pub(in crate::import) fn read_map(files: &mut Files, path: &Path) -> Logged<Map> {
    let project = Project::open(files, path)?;
    let number = worlds::maps_in(files, &project, path)?.start;
    let entry = &project.levels[number];
    files.log.enter_map(path);
    files.images.trim();

    let own_file;
    let (document, text) = match &entry.contents {
        Contents::Within(range) => (&project.document, &project.document.text[range.clone()]),
        Contents::File(path) => {
            own_file = Document::read(files, path)?;
            (&own_file, own_file.text.as_str())
        }
    };
    let level: schema::Level = document.parse(&mut files.log, text)?;
    // Most projects have a `Level_0`, so a file that has been searched for may well be another's.
    if level.iid.as_ref().is_some_and(|iid| !project.level_by_iid.contains_key(iid)) && !project.level_by_iid.is_empty()
    {
        let message = format!("this is not the project's level {}, since its `iid` is another", quoted(&entry.name));
        return Err(files.log.error(document.place(text), message, ""));
    }
    let bounds = Rect::new(0, 0, level.px_wid.0, level.px_hei.0);
    let (unit, grid) = unit_and_grid(&project);
    let cells = bounds.cells(Point::splat(grid));
    let Some(sources) = level.layer_instances.as_ref().filter(|_| !bounds.is_empty()) else {
        return Err(files.log.error(
            document.place(text),
            format!("level {} has no layers or no size", quoted(&entry.name)),
            "",
        ));
    };
    files.log.limit(entry.place, "columns or rows", cells.w.max(cells.h) as u64, limits::MAP_SIDE as u64)?;

    let mut conversion = Conversion::new(files, &project, document, number, bounds, grid);
    let mut layers = Vec::from_iter(background::convert(&mut conversion, &level)?);
    let mut markers = Vec::new();
    for source in sources.iter().rev() {
        layers.extend(convert_layer(&mut conversion, source.get(), &mut markers)?);
        let stored = layers.iter().filter_map(Layer::cells).map(|cells| cells.bounds().area()).sum();
        conversion.files.log.limit(entry.place, "cells in all layers", stored, limits::MAP_CELLS)?;
    }
    let owner = Owner {
        place: entry.place,
        class: defaults::MAP_CLASS,
        id: 0,
        definitions: &project.definitions.level_fields,
        grid: unit,
        offset: Point::ZERO,
        cell: None,
    };
    let properties = fields::convert(&mut conversion, &owner, &level.field_instances, &mut markers)?;
    layers.extend(marker_layer(entry.place, markers));

    let Conversion { tilesets, tiles, variants, links, .. } = conversion;
    let world = project.worlds.iter().find(|world| world.is_joined && world.levels.contains(&number));
    let neighbours = world.map_or(&[][..], |world| &project.levels[world.levels.clone()]);
    Ok(Map {
        rules: files.rules,
        place: entry.place,
        name: entry.name.clone(),
        layout: Layout::square(grid),
        unit,
        cells,
        infinite: false,
        bounds,
        is_cropped: true,
        background: level.background_color.as_deref().and_then(fields::color),
        parallax_origin: bounds.center(),
        properties,
        tilesets,
        tiles,
        variants,
        layers,
        links,
        neighbours: neighbours.iter().map(|level| level.name.clone()).collect(),
    })
}

/// Returns the length that counts as a tile, and the side of the map's cells.
///
/// The first is the grid of the IntGrid with the most values, or else of a layer of tiles. Of several, the one nearest to
/// the project's default is taken. The second is the same unless an IntGrid is finer, since each value needs its own cell.
fn unit_and_grid(project: &Project) -> (i32, i32) {
    let layers = &project.definitions.layers;
    let likeness = |layer: &&LayerDefinition| {
        let values = if layer.kind == "IntGrid" { 1 + layer.int_grid_values.len() } else { 0 };
        let is_fixed = layer.parallax_factor_x == 0.0 && layer.parallax_factor_y == 0.0;
        (is_fixed, values, layer.kind != "Entities", Reverse(layer.grid_size.0.abs_diff(project.default_grid)))
    };
    let unit = layers.iter().max_by_key(likeness).map_or(project.default_grid, |layer| layer.grid_size.0);
    let int_grids = layers.iter().filter(|layer| layer.kind == "IntGrid");
    (unit, int_grids.map(|layer| layer.grid_size.0).fold(unit, i32::min))
}

/// Converts a layer, unless it is of an unknown kind. The points that its entities refer to are added to `markers`.
fn convert_layer(conversion: &mut Conversion, text: &str, markers: &mut Vec<Object>) -> Logged<Option<Layer>> {
    let place = conversion.document.place(text);
    let source: schema::Layer = conversion.document.parse(&mut conversion.files.log, text)?;
    let name = quoted(&source.identifier);
    let definitions = &conversion.project.definitions.layers;
    let Some(definition) = definitions.iter().find(|definition| definition.uid == source.layer_def_uid) else {
        let message = format!("the project does not define layer {name}, so it is left out");
        conversion.files.log.warn(place, message, "open and save the project in LDtk");
        return Ok(None);
    };

    let factors = [definition.parallax_factor_x, definition.parallax_factor_y].map(|factor| factor.clamp(-1.0, 1.0));
    let mut layer = Layer {
        place,
        name: source.identifier.clone(),
        visible: source.visible,
        parallax: factors.map(|factor| 1.0 - factor),
        tint: [1.0, 1.0, 1.0, source.opacity.clamp(0.0, 1.0)],
        ..Layer::default()
    };
    take_tags(&mut layer, definition);

    let mut offset = Point::new(source.offset_x.0, source.offset_y.0);
    layer.content = match source.kind.as_str() {
        "Entities" => {
            let converted = entities::convert(conversion, &source, offset)?;
            markers.extend(converted.markers);
            Content::Objects(converted.objects)
        }
        "IntGrid" | "Tiles" | "AutoLayer" => {
            // A picture of a level shows no parallax, as LDtk's own export does not.
            let is_scaled = definition.parallax_scaling && !layer.is_fixed() && !conversion.files.is_for_picture;
            let has_tiles = !source.grid_tiles.is_empty() || !source.auto_layer_tiles.is_empty();
            let mut scale = 1.0;
            if is_scaled && has_tiles {
                scale = layer.parallax[0].max(MIN_PARALLAX_SCALE);
                // It is scaled about the level's corner, and the model's parallax is measured from the middle.
                let middle = conversion.bounds.center();
                offset +=
                    Point::new((f64::from(middle.x) * factors[0]) as i32, (f64::from(middle.y) * factors[1]) as i32);
            }
            let Rect { w, h, .. } = conversion.bounds;
            let slides = !layer.is_fixed() && !conversion.files.is_for_picture;
            let visible = if slides { conversion.bounds.grown(w, h) } else { conversion.bounds.shifted(-offset) };
            tile_layer::convert(conversion, tile_layer::Source { place, layer: &source, definition, scale, visible })?
        }
        other => {
            let message = format!("layer {name} has the unknown type {}, so it is left out", quoted(other));
            conversion.files.log.warn(place, message, "it may come from a newer LDtk");
            return Ok(None);
        }
    };
    layer.offset = [offset.x.into(), offset.y.into()];
    Ok(Some(layer))
}

/// A layer has no fields, so its tags stand in for its flags and its class.
fn take_tags(layer: &mut Layer, definition: &LayerDefinition) {
    for tag in definition.tags.iter() {
        match LAYER_FLAGS.iter().find(|flag| flag.eq_ignore_ascii_case(tag)) {
            Some(flag) => layer.properties.set(flag, Value::Bool(true)),
            None if layer.class.is_empty() => layer.class.clone_from(tag),
            None => layer.groups.push(tag.clone()),
        }
    }
}

/// Returns a layer for the points and paths of fields, which are only there to be referred to.
fn marker_layer(place: Place, markers: Vec<Object>) -> Option<Layer> {
    let properties = Properties::from_iter([("scenery".to_owned(), Value::Bool(true))]);
    let layer = Layer { place, name: "points of fields".into(), properties, visible: false, ..Layer::default() };
    (!markers.is_empty()).then_some(Layer { content: Content::Objects(markers), ..layer })
}
