//! Decides which layers are drawn in play. That is usually those that are visible in the editor.

use crate::import::infer::finding::{Finding, Inference};
use crate::import::infer::layer_art;
use crate::import::infer::props::MASK;
use crate::import::infer::reading::Reading;
use crate::import::infer::stated::layer_words;
use crate::import::log::quoted;
use crate::import::map::{Layer, Map, Shape};
use crate::level::Value;

/// Hides collision masks, and shows the tile layers of a map that was saved with all of them switched off.
pub(super) fn choose_shown_layers(reading: &mut Reading, map: &Map) {
    // A map saved with every layer switched off would be nothing but a backdrop.
    let all_switched_off = !map.layers.iter().any(shows_tiles);

    for (layer, decided) in map.layers.iter().zip(&mut reading.layers) {
        let stated_mask = layer.properties.get(MASK.name).and_then(Value::as_bool);
        let is_mask = stated_mask.unwrap_or_else(|| layer_art::looks_like_collision_mask(map, layer));
        let is_switched_on =
            all_switched_off && !layer.visible && !layer.used().is_empty() && !layer_words(layer).is_collision();
        decided.shown = (layer.visible || is_switched_on) && !is_mask;

        let subject = format!("layer {}", quoted(&layer.name));
        if is_mask && layer.visible {
            let meaning = "a collision mask, hidden in play";
            let rule = if stated_mask.is_some() { Inference::Override } else { Inference::Art };
            reading.findings.push(Finding::new(&subject, meaning, rule, "set its property `mask` to false"));
        } else if is_switched_on && !is_mask {
            let meaning = "shown in play, since every tile layer is switched off";
            reading.findings.push(Finding::new(&subject, meaning, Inference::Art, "set its property `mask` to true"));
        }
    }
}

/// Returns whether a layer is visible in the editor and is a tile layer or has tile objects.
fn shows_tiles(layer: &Layer) -> bool {
    let has_tile_objects = layer.objects().iter().any(|object| matches!(object.shape, Shape::Tile(..)));
    layer.visible && (layer.cells().is_some() || has_tile_objects)
}
