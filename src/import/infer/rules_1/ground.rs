//! Decides what is solid where the marks say too much or too little.

use crate::import::infer::finding::Inference;
use crate::import::infer::layer_art;
use crate::import::infer::reading::Reading;
use crate::import::infer::role::{Role, Verdict};
use crate::import::infer::stated::layer_words;
use crate::import::map::Map;
use crate::level::View;

/// A layer that fills this share of the map cannot all be solid, or there would be no room to play.
const FULL_LAYER_SHARE: f64 = 0.97;

/// Takes back every guess that something is solid. It is for when the options name the solid layers.
pub(super) fn drop_guessed_solids(reading: &mut Reading) {
    for verdict in reading.verdicts_mut() {
        if verdict.is_guessed_solid() {
            *verdict = Verdict::UNMARKED;
        }
    }
}

/// Seen from above, a tile layer with a name such as "Ground" is walked on, not into.
pub(super) fn drop_floors_seen_from_above(reading: &mut Reading, map: &Map) {
    if reading.view != View::Top {
        return;
    }
    for (layer, decided) in map.layers.iter().zip(&mut reading.layers) {
        if layer.cells().is_none() || !layer_words(layer).is_floor() {
            continue;
        }
        for verdict in &mut decided.verdicts {
            if *verdict == Verdict::SOLID_BY_NAME {
                *verdict = Verdict::UNMARKED;
            }
        }
    }
}

/// Seen from the side, a layer that is solid by its name alone and fills the map has its sky painted in. Only the tiles
/// that look firm stay solid.
pub(super) fn drop_painted_sky(reading: &mut Reading, map: &Map) {
    if reading.view != View::Side {
        return;
    }
    for (layer, decided) in map.layers.iter().zip(&mut reading.layers) {
        if layer_art::filled_share(map, layer) < FULL_LAYER_SHARE {
            continue;
        }
        for (verdict, is_firm) in decided.verdicts.iter_mut().zip(layer_art::firm_tiles(map, layer)) {
            if !is_firm && *verdict == Verdict::SOLID_BY_NAME {
                *verdict = Verdict::UNMARKED;
            }
        }
    }
}

/// Makes platforms one-way if the map has other ground, and solid if they are all the ground that it has.
pub(super) fn resolve_platforms(reading: &mut Reading) {
    let role = if reading.has_ground() { Role::ONEWAY } else { Role::SOLID };
    for verdict in reading.verdicts_mut() {
        if verdict.role == Role::Platform {
            verdict.role = role;
        }
    }
}

/// Finds ground for a map that marks none, first by the tiles' collision shapes and then, in a side view, by the art.
pub(super) fn guess_missing_ground(reading: &mut Reading, map: &Map, layer_marks: &[Option<Verdict>]) {
    if reading.has_ground() {
        return;
    }
    let is_candidate = |&index: &usize| layer_marks[index].is_none() && reading.layers[index].shown;
    let candidates: Vec<usize> = (0..map.layers.len()).filter(is_candidate).collect();

    for &index in &candidates {
        let used_tiles = map.layers[index].used().iter();
        let has_shapes: Vec<bool> = used_tiles.map(|used| !map.tile(used.variant).shapes.is_empty()).collect();
        make_solid(&mut reading.layers[index].verdicts, &has_shapes, Inference::Shapes);
    }
    if reading.has_ground() || reading.view == View::Top {
        return;
    }

    let scored = candidates.into_iter().filter_map(|index| GroundLayer::score(map, index));
    if let Some(best) = scored.max_by_key(GroundLayer::rank) {
        make_solid(&mut reading.layers[best.index].verdicts, &best.firm_tiles, Inference::Art);
    }
}

/// Makes the chosen tiles of a layer solid, except those that another rule has claimed.
fn make_solid(verdicts: &mut [Verdict], chosen: &[bool], rule: Inference) {
    for (verdict, &is_chosen) in verdicts.iter_mut().zip(chosen) {
        if is_chosen && *verdict == Verdict::UNMARKED {
            *verdict = Verdict::new(Role::SOLID, rule);
        }
    }
}

/// A layer whose art could be the ground.
struct GroundLayer {
    index: usize,
    is_decor: bool,
    /// How many of its cells are firm and have room above them.
    ledges: usize,
    /// Whether each of the tiles that it uses looks firm.
    firm_tiles: Vec<bool>,
}

impl GroundLayer {
    /// Judges the layer at `index`. Returns `None` if it has nowhere to stand.
    fn score(map: &Map, index: usize) -> Option<Self> {
        let layer = &map.layers[index];
        let firm_tiles = layer_art::firm_tiles(map, layer);
        let ledges = layer_art::count_ledges(map, layer, &firm_tiles);
        if ledges == 0 {
            return None;
        }
        Some(Self { index, is_decor: layer_words(layer).is_decor(), ledges, firm_tiles })
    }

    /// A layer named as decoration is the last resort. Otherwise the most ledges win, and then the layer in front.
    fn rank(&self) -> impl Ord + use<> {
        (!self.is_decor, self.ledges, self.index)
    }
}
