//! Decides whether a map is seen from the side or from above.

use super::finding::{Finding, Inference};
use super::layer_art;
use super::props::VIEW;
use super::reading::Reading;
use super::role::{Role, Verdict};
use crate::import::LoadOptions;
use crate::import::map::{Layer, Map};
use crate::level::{Matter, View};

/// Takes the view from the options or the map's property, or else guesses it.
pub(super) fn choose_view(reading: &mut Reading, map: &Map, options: &LoadOptions) {
    let stated = options.view.or(view_property(map));
    reading.view = stated.unwrap_or_else(|| guess_view(reading, map));
    if reading.view == View::Top {
        let rule = if stated.is_some() { Inference::Override } else { Inference::Art };
        let otherwise = "set its property `view` to side, or use --view side";
        reading.findings.push(Finding::new("the map", "seen from above", rule, otherwise));
    }
}

/// Changes a side view to a view from above if the map has nothing to stand on, unless its property forbids that.
pub(super) fn look_from_above_if_groundless(reading: &mut Reading, map: &Map) {
    let has_footing = reading.has_ground() || reading.has_role(Role::ONEWAY);
    if has_footing || reading.view == View::Top || view_property(map) == Some(View::Side) {
        return;
    }
    reading.view = View::Top;
    let meaning = "seen from above, since it has nothing to stand on";
    let otherwise = "give some tiles or a layer the class `solid`";
    reading.findings.push(Finding::new("the map", meaning, Inference::Art, otherwise));
}

fn view_property(map: &Map) -> Option<View> {
    match VIEW.text(&map.properties) {
        "side" => Some(View::Side),
        "top" => Some(View::Top),
        _ => None,
    }
}

fn guess_view(reading: &Reading, map: &Map) -> View {
    // Isometric, staggered and hexagonal grids only make sense from above, and so does a map that is all floor and wall.
    if !map.layout.is_square() || layer_art::has_floor_of_values(map) {
        return View::Top;
    }
    let has_parallax = !map.layers.iter().all(Layer::is_fixed);
    if has_parallax || reading.verdicts().any(suggests_side_view) {
        return View::Side;
    }
    if layer_art::looks_top_down(map) { View::Top } else { View::Side }
}

/// Platforms and ladders need gravity. The class `solid` shows that the map was made for Tilebeam, whose default view is
/// from the side.
fn suggests_side_view(verdict: Verdict) -> bool {
    let needs_gravity = matches!(verdict.role, Role::Platform | Role::ONEWAY | Role::Terrain(Matter::LADDER));
    needs_gravity || verdict == Verdict::new(Role::SOLID, Inference::Vocabulary)
}
