//! Gives each tile and object its first verdict, by weighing its own mark against that of its layer.

use super::marks;
use crate::import::LoadOptions;
use crate::import::infer::finding::Inference;
use crate::import::infer::reading::Reading;
use crate::import::infer::role::{REMOVABLE, Role, Verdict};
use crate::import::infer::stated::{by_custom_class, layer_words};
use crate::import::map::{Layer, Map, Object, Shape};
use crate::level::Matter;

/// Returns the mark of each layer. A layer that the options name as solid is solid, whatever it says of itself.
pub(super) fn layer_marks(map: &Map, options: &LoadOptions) -> Vec<Option<Verdict>> {
    let mut layer_marks = Vec::new();
    for layer in &map.layers {
        let is_named = options.solid_layers.iter().any(|name| name.eq_ignore_ascii_case(&layer.name));
        layer_marks.push(if is_named { Some(Verdict::SOLID_BY_OPTION) } else { marks::of_layer(layer, map.rules) });
    }
    layer_marks
}

/// Fills in the verdicts of every layer.
pub(super) fn apply_marks(reading: &mut Reading, map: &Map, layer_marks: &[Option<Verdict>], options: &LoadOptions) {
    let evidence = Evidence::gather(map, options);
    for (index, layer) in map.layers.iter().enumerate() {
        let mut layer_mark = layer_marks[index];
        if layer_mark == Some(Verdict::SOLID_BY_NAME) && evidence.is_only_picture_of_ground(layer) {
            layer_mark = None;
        }

        let mut verdicts = evidence.tile_verdicts(layer, layer_mark);
        for object in layer.objects() {
            verdicts.push(object_verdict(map, object, layer_mark, options));
        }
        reading.layers[index].verdicts = verdicts;
    }
}

/// What the map as a whole says, against which each layer is judged.
struct Evidence<'a> {
    map: &'a Map,
    /// The mark of each of the map's tiles.
    tile_marks: Vec<Option<Verdict>>,
    /// Whether a layer that is named for collision has anything in it.
    has_collision_layer: bool,
    /// Whether tiles that are marked solid lie on a layer that is not named as decoration.
    has_ground_outside_decor: bool,
}

impl<'a> Evidence<'a> {
    fn gather(map: &'a Map, options: &LoadOptions) -> Self {
        let mut tile_marks = Vec::new();
        for tile in &map.tiles {
            tile_marks.push(by_custom_class(&tile.class, options).or_else(|| marks::of_tile(tile, map.rules)));
        }

        let mut evidence = Self { map, tile_marks, has_collision_layer: false, has_ground_outside_decor: false };
        for layer in &map.layers {
            let words = layer_words(layer);
            let is_empty = layer.used().is_empty() && layer.objects().is_empty();
            if words.is_collision() && !is_empty {
                evidence.has_collision_layer = true;
            }
            if !words.is_decor() && evidence.has_solid_tiles(layer) {
                evidence.has_ground_outside_decor = true;
            }
        }
        evidence
    }

    fn tile_mark(&self, variant: u32) -> Option<Verdict> {
        let tile = self.map.variants[variant as usize].tile;
        self.tile_marks[tile]
    }

    /// Returns whether a layer uses any tile that is itself marked solid.
    fn has_solid_tiles(&self, layer: &Layer) -> bool {
        let mut marks = layer.used().iter().filter_map(|used| self.tile_mark(used.variant));
        marks.any(|mark| mark.role == Role::SOLID)
    }

    /// Returns whether a layer that is named like terrain is only the picture of it. That is so where the layer's own
    /// tiles, or a separate collision layer, say what is solid.
    fn is_only_picture_of_ground(&self, layer: &Layer) -> bool {
        let is_art_layer = layer.cells().is_some() && !layer_words(layer).is_collision();
        self.has_solid_tiles(layer) || (self.has_collision_layer && is_art_layer)
    }

    /// Returns a verdict for each tile that a layer uses.
    fn tile_verdicts(&self, layer: &Layer, layer_mark: Option<Verdict>) -> Vec<Verdict> {
        let is_decor = layer_words(layer).is_decor();
        // Ground tiles are often reused as a background, where their `collides` is not meant.
        let ignores_guessed_solids = is_decor && self.has_ground_outside_decor;
        let ignores_all_tile_marks = is_decor && !layer.visible && layer_mark.is_none();
        // A tile does not become the start just because of a word in its layer's name.
        let layer_mark = layer_mark.filter(|&mark| mark != Verdict::new(Role::PLAYER, Inference::Name));

        let mut verdicts = Vec::new();
        for used in layer.used() {
            let mut own_mark = self.tile_mark(used.variant);
            if ignores_all_tile_marks || (ignores_guessed_solids && own_mark.is_some_and(Verdict::is_guessed_solid)) {
                own_mark = None;
            }
            verdicts.push(combine(own_mark, layer_mark));
        }
        verdicts
    }
}

fn object_verdict(map: &Map, object: &Object, layer_mark: Option<Verdict>, options: &LoadOptions) -> Verdict {
    if let Some(verdict) = by_custom_class(&object.class, options) {
        return verdict;
    }
    let layer_mark = layer_mark.filter(|&mark| applies_to_shape(mark, &object.shape));
    let verdict = combine(marks::of_object(object, map.rules), layer_mark);
    if matches!(object.shape, Shape::Point) && needs_an_area(verdict.role) { Verdict::UNMARKED } else { verdict }
}

/// Returns whether a layer's mark passes to an object of this shape. A layer's name says what its pictures and points
/// are. Its lines and text are more likely routes and notes.
fn applies_to_shape(layer_mark: Verdict, shape: &Shape) -> bool {
    match shape {
        Shape::Text(..) => false,
        Shape::Path => {
            let is_actor_or_coin = matches!(layer_mark.role, Role::Actor(_) | Role::Terrain(Matter::COIN));
            !(is_actor_or_coin && layer_mark.rule == Inference::Name)
        }
        _ => true,
    }
}

/// Returns whether a role makes no sense for a point. A coin or a breakable block can be one, as it becomes an actor.
fn needs_an_area(role: Role) -> bool {
    match role {
        Role::Terrain(matter) => !matter.has(REMOVABLE),
        Role::Platform => true,
        Role::Scenery | Role::Hint | Role::Actor(_) => false,
    }
}

/// Chooses between a thing's own mark and its layer's. The earlier rule wins, and under the same rule the thing's own.
fn combine(own_mark: Option<Verdict>, layer_mark: Option<Verdict>) -> Verdict {
    let Some(layer) = layer_mark else { return own_mark.unwrap_or(Verdict::UNMARKED) };
    let Some(own) = own_mark else { return layer };

    // A tile that only says that it does not collide can still be a ladder.
    let only_denies_collision = own == Verdict::new(Role::Scenery, Inference::Property);
    if only_denies_collision && !layer.role.is_ground() && layer.role != Role::Platform {
        return layer;
    }
    // The spikes and coins of a layer that the options make solid stay what they are.
    if layer == Verdict::SOLID_BY_OPTION && own.role != Role::Scenery && own.role != Role::SOLID {
        return own;
    }
    if layer.rule < own.rule { layer } else { own }
}
