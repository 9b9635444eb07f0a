//! Decides which pictures are baked into the scenery, and between which layers the actors are drawn.

use super::finding::Inference;
use super::reading::{MarkerArt, Reading};
use super::role::{REMOVABLE, Role, Verdict};
use super::stated::layer_words;
use crate::import::bake::{LayerPlan, Plan, Treatment, cell_graphic};
use crate::import::map::{Layer, Map, TileKind};
use crate::kit::vocabulary::{self, Kind};
use crate::math::{Name, Rect};

/// Returns what to bake, once actors and pieces have been taken out. The art will be drawn at `1 / shrink` of its size.
pub(in crate::import) fn plan_baking(map: &Map, reading: &Reading, shrink: i32) -> Plan {
    let mut layers = Vec::new();
    for (layer, decided) in map.layers.iter().zip(&reading.layers) {
        let mut treatments = Vec::new();
        for (item, &verdict) in decided.verdicts.iter().enumerate() {
            let stays_in_scenery = verdict.role == Role::PLAYER && reading.marker_art == MarkerArt::Kept;
            // A coin or a block in a hidden grid of colours becomes an actor, so that it has a picture.
            let is_swatch = layer.used().get(item).is_some_and(|used| map.tile(used.variant).kind == TileKind::Swatch);
            let is_removable = matches!(verdict.role, Role::Terrain(matter) if matter.has(REMOVABLE));
            treatments.push(if stays_in_scenery {
                Treatment::Scenery
            } else if is_swatch && is_removable && !decided.shown {
                Treatment::Omitted
            } else {
                treatment(map, layer, item, verdict, shrink)
            });
        }
        layers.push(LayerPlan { shown: decided.shown, treatments });
    }
    Plan {
        shrink,
        layers,
        layers_behind_actors: layers_behind_actors(map, reading),
        backdrop: map.background.or(reading.backdrop),
        water: reading.bare_water.clone(),
        stock_terrain: reading.bare_terrain.clone(),
    }
}

fn treatment(map: &Map, layer: &Layer, item: usize, verdict: Verdict, shrink: i32) -> Treatment {
    match verdict.role {
        Role::Terrain(matter) if matter.has(REMOVABLE) => match layer.used().get(item) {
            Some(used) if can_be_piece(map, layer, used.variant, shrink) => Treatment::Piece,
            _ => Treatment::Omitted,
        },
        Role::Actor(class) if is_invisible_actor(map, class, verdict.rule) => Treatment::Scenery,
        Role::Actor(_) | Role::Hint => Treatment::Omitted,
        Role::Terrain(_) | Role::Platform | Role::Scenery => Treatment::Scenery,
    }
}

/// Returns whether a coin or a breakable tile can vanish cell by cell. It can if it keeps within its own cell of a plain
/// grid that shrinks evenly. Otherwise it has to become an actor.
fn can_be_piece(map: &Map, layer: &Layer, variant: u32, shrink: i32) -> bool {
    let tile = map.layout.tile;
    let is_on_grid = map.layout.is_square() && layer.offset == [0.0; 2];
    let shrinks_evenly = tile.x % shrink == 0 && tile.y % shrink == 0;
    if !is_on_grid || !shrinks_evenly {
        return false;
    }
    // A tile is measured from the bottom-left corner of its cell.
    let own_cell = Rect::new(0, -tile.y, tile.x, tile.y);
    own_cell.union(cell_graphic(map, layer, variant).bounds()) == own_cell
}

/// Returns whether an actor is of a stock class that is not seen, such as a trigger. Its tile stays in the scenery.
fn is_invisible_actor(map: &Map, class: Name, rule: Inference) -> bool {
    let is_custom_class = rule == Inference::Override;
    let Some(stock) = vocabulary::find(class, map.rules) else { return false };
    !is_custom_class && stock.picture.is_empty() && stock.kind != Kind::Player
}

/// Returns how many layers, from the back, are drawn behind the actors. Those always include the ground.
fn layers_behind_actors(map: &Map, reading: &Reading) -> usize {
    let mut up_to_ground = 0;
    for (index, (layer, decided)) in map.layers.iter().zip(&reading.layers).enumerate() {
        if decided.shown && layer.cells().is_some() && decided.has_ground() {
            up_to_ground = index + 1;
        }
    }

    // An author who uses the class `player` says with its layer how deep the actors are.
    let stated_player = Verdict::new(Role::PLAYER, Inference::Vocabulary);
    if let Some(player_layer) = reading.layers.iter().rposition(|layer| layer.verdicts.contains(&stated_player)) {
        return up_to_ground.max(player_layer + 1);
    }

    // Otherwise they go just behind the first layer that is named as foreground, but never behind the very first layer.
    for (index, layer) in map.layers.iter().enumerate().skip(up_to_ground.max(1)) {
        if layer_words(layer).is_foreground() {
            return index;
        }
    }
    map.layers.len()
}
