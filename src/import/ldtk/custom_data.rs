//! Reads the text that a tile can be given in LDtk, which is the only way to give it properties.
//!
//! The text is a JSON object, or else lines of `name = value` and of plain words, which are tags.

use super::conversion::{OpenTileset, add_tags};
use super::fields;
use crate::import::limits;
use crate::import::log::{Log, quoted};
use crate::import::map::Tile;
use crate::level::{Outline, Properties, Value};

/// LDtk has no animation and no collision shapes, so these properties stand in for them.
const FRAMES: &str = "frames";
const FRAME_MS: &str = "ms";
const SHAPE: &str = "shape";
const USUAL_FRAME_MS: f64 = 150.0;
const MAX_SHAPE_POINTS: usize = 256;

pub(super) fn properties(text: &str) -> Properties {
    if let Ok(json) = serde_json::from_str(text)
        && let Some(Value::Class(members)) = fields::plain_value(&json)
    {
        return members;
    }
    let mut properties = Properties::default();
    let mut tags = Vec::new();
    for line in text.lines() {
        match line.split_once(['=', ':']) {
            Some((name, value)) => properties.set(name.trim(), Value::Text(value.trim().trim_matches('"').to_owned())),
            None => tags.extend(line.split(',').map(str::trim).filter(|tag| !tag.is_empty())),
        }
    }
    add_tags(&mut properties, tags);
    properties
}

/// Returns the numbers in a value, which is one number, a list, or a text with commas or spaces between them.
fn numbers(value: &Value) -> Option<Vec<f64>> {
    match value {
        Value::Text(text) => {
            let words = text.split([' ', ',', '[', ']']).filter(|word| !word.is_empty());
            words.map(|word| word.parse().ok().filter(|number: &f64| number.is_finite())).collect()
        }
        Value::List(items) => Some(items.iter().map(numbers).collect::<Option<Vec<_>>>()?.concat()),
        _ => Some(vec![value.as_number()?.to_f64()]),
    }
}

/// Gives a tile the animation that its properties ask for, if they ask for one.
pub(super) fn animate(log: &mut Log, tile: &mut Tile, tileset: &OpenTileset, id: u32) {
    let Some(value) = tile.properties.get(FRAMES).filter(|_| !tileset.is_missing()) else { return };

    let durations =
        tile.properties.get(FRAME_MS).and_then(numbers).filter(|all| !all.is_empty()).unwrap_or(vec![USUAL_FRAME_MS]);
    let frame = |(&id, &ms): (&f64, &f64)| {
        let rect = tileset.sheet.tile_rect(id as u32).filter(|_| id >= 0.0)?;
        Some((tileset.cut(rect), (ms as u32).clamp(1, Tile::FOREVER_MS)))
    };
    let ids = numbers(value).filter(|ids| (1..=limits::ANIMATION_FRAMES).contains(&ids.len()));
    match ids.and_then(|ids| ids.iter().zip(durations.iter().cycle()).map(frame).collect::<Option<Vec<_>>>()) {
        Some(frames) => tile.frames = frames.into(),
        None => warn(log, tile, tileset, id, "`frames` that are not numbers of its tiles", "frames = 12, 13, 14"),
    }
}

/// Gives a tile the collision shape that its properties ask for, if they ask for one. A word, such as `round`, is for
/// another engine.
pub(super) fn shape(log: &mut Log, tile: &mut Tile, tileset: &OpenTileset, id: u32) {
    let Some(numbers) = tile.properties.get(SHAPE).and_then(numbers) else { return };
    let (points, rest) = numbers.as_chunks::<2>();
    let is_near = numbers.iter().all(|number| number.abs() <= limits::TILE_SIDE as f64);
    if rest.is_empty() && is_near && (3..=MAX_SHAPE_POINTS).contains(&points.len()) {
        tile.shapes = vec![(Outline { points: points.to_vec(), closed: true }, String::new())];
    } else {
        warn(log, tile, tileset, id, "a `shape` that is no polygon", "shape = 0,16 16,0 16,16");
    }
}

fn warn(log: &mut Log, tile: &Tile, tileset: &OpenTileset, id: u32, fault: &str, example: &str) {
    let message = format!("tile {id} of tileset {} has {fault}", quoted(&tileset.definition.identifier));
    log.warn(tile.place, message, format!("write it as in `{example}`"));
}
