//! Lists what might be the ground of a map, and proposes some of it.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::Source;
use crate::import::infer::choose::Brief;
use crate::import::infer::finding::Inference;
use crate::import::infer::propose::{Proposal, Sense, Thing};
use crate::import::infer::reading::Reading;
use crate::import::infer::role::{Role, Verdict};
use crate::import::infer::stated::layer_words;
use crate::import::infer::{layer_art, tile_art};
use crate::import::map::{Layer, Map};
use crate::kit::vocabulary;
use crate::math::{Point, sort_by_key};

/// How much better a level must play for a source to be switched: any, and one that is named as decoration.
const DOUBT: f64 = 0.07;
const DECOR_DOUBT: f64 = 0.12;
/// This is added where the author has marked collision with care, and so is unlikely to have left any out.
const CARE_DOUBT: f64 = 0.15;
/// This is added beside a grid of values that have no names, since such a grid is seldom for anything but collision.
const VALUES_DOUBT: f64 = 0.5;
/// A layer that fills this share of the map has its sky painted in.
const FULL_LAYER_SHARE: f64 = 0.9;
/// So many of such a layer's commonest tiles are each tried as its sky.
const SKIES_TRIED: usize = 3;

/// Returns the sources, with those that are likeliest to be worth a switch first.
pub(super) fn list(proposal: &Proposal, reading: &Reading, brief: Brief) -> Vec<Source> {
    if !brief.options.solid_layers.is_empty() {
        return Vec::new();
    }
    let mut lister = Lister { proposal, reading, tile: brief.tile, sources: Vec::new() };
    for layer in 0..proposal.map.layers.len() {
        lister.add_layer(layer);
    }
    let mut sources = lister.sources;
    propose(&mut sources, proposal, reading);

    if brief.is_ours
        && (reading.has_ground() || sources.iter().any(|source| source.is_proposed && source.rule != Inference::Art))
    {
        for source in &mut sources {
            source.doubt = None;
        }
    }
    sources
}

struct Lister<'a> {
    proposal: &'a Proposal<'a>,
    reading: &'a Reading,
    tile: i32,
    sources: Vec<Source>,
}

/// Returns the rule by which a thing is marked as ground or as a ledge, and which of those, if it is.
fn marked_as(thing: &Thing) -> Option<(Inference, Role)> {
    let clue = thing.clue?;
    let Sense::Is(role) = clue.sense else { return None };
    Some((clue.rule, role))
}

/// From above, only what is marked is solid, and what has a name such as "Ground" is walked on, not into.
fn blocks_from_above(thing: &Thing, rule: Inference) -> bool {
    if thing.is_value() {
        return !is_floor_value(thing);
    }
    let is_floor = rule == Inference::Name && thing.object.is_none() && layer_words(thing.layer).is_floor();
    !is_floor && rule != Inference::Art
}

fn is_floor_value(thing: &Thing) -> bool {
    thing.tile.is_some_and(layer_art::is_floor_value)
}

fn cells_of(things: &[&Thing]) -> u64 {
    things.iter().map(|thing| thing.count).sum()
}

fn has_shapes(thing: &Thing) -> bool {
    thing.tile.is_some_and(|tile| !tile.shapes.is_empty())
}

impl Lister<'_> {
    fn add_layer(&mut self, layer: usize) {
        let mut by_property = Vec::new();
        let mut by_own_name = Vec::new();
        let mut by_layer_name = Vec::new();
        let mut unmarked = Vec::new();
        let mut paths = None;
        for thing in self.proposal.in_layer(layer) {
            if self.reading.verdict(thing.item) != Verdict::UNMARKED || thing.is_point() || thing.is_text() {
                continue;
            }
            if let Some(object) = thing.object
                && paths.get_or_insert_with(|| self.stated_paths()).contains(&object.id)
            {
                continue;
            }
            match marked_as(thing) {
                Some((Inference::Property, _)) => by_property.push(thing),
                Some(_) if thing.clue.is_some_and(|clue| clue.is_own) => by_own_name.push(thing),
                Some(_) => by_layer_name.push(thing),
                None if thing.clue.is_none_or(|clue| clue.sense == Sense::Prop || !clue.is_own) => unmarked.push(thing),
                None => {}
            }
        }

        // Where some of a layer's things are marked as solid, or most have shapes, the others are only pictures.
        let (shaped, shapeless): (Vec<&Thing>, Vec<&Thing>) = by_layer_name.iter().partition(|thing| has_shapes(thing));
        let marks_solids = by_property.iter().any(|thing| marked_as(thing) == Some((Inference::Property, Role::SOLID)));
        if marks_solids && by_layer_name.iter().all(|thing| thing.tile.is_some()) {
            unmarked.append(&mut by_layer_name);
        } else if cells_of(&shaped) > cells_of(&shapeless) {
            by_layer_name = shaped;
            unmarked.extend(shapeless);
        }

        self.add(layer, &by_property, Inference::Property, false);
        let (floors, by_own_name): (Vec<&Thing>, Vec<&Thing>) =
            by_own_name.into_iter().partition(|thing| is_floor_value(thing));
        self.add(layer, &by_own_name, Inference::Name, false);
        self.add(layer, &floors, Inference::Name, false);
        for unnamed in [&mut by_layer_name, &mut unmarked] {
            self.drop_open_values(layer, unnamed);
        }
        self.add_by_art(layer, &by_layer_name, Inference::Name);
        let shaped: Vec<&Thing> = unmarked.iter().copied().filter(|thing| has_shapes(thing)).collect();
        self.add(layer, &shaped, Inference::Shapes, false);
        if shaped.len() < unmarked.len() {
            // An object with a name of its own is more likely to do something than to be stood on.
            unmarked
                .retain(|thing| thing.object.is_none() || thing.label().is_empty() || thing.rect().w >= 3 * self.tile);
            self.add_by_art(layer, &unmarked, Inference::Art);
        }
    }

    /// Where values fill the map, some of them are its open space. The one in its bottom-left corner is taken for the wall.
    fn drop_open_values(&self, layer: usize, things: &mut Vec<&Thing>) {
        let map = self.proposal.map;
        let layer = &map.layers[layer];
        if let Some(cells) = layer.cells()
            && layer_art::is_filled_with_values(map, layer)
        {
            let corner = cells.get(Point::new(map.cells.x, map.cells.bottom() - 1));
            things.retain(|thing| corner != 0 && thing.tile.is_some_and(|tile| tile.id == map.tile(corner).id));
        }
    }

    /// Returns the ids of the objects that the author has given to something as its `path`.
    fn stated_paths(&self) -> BTreeSet<u32> {
        let stated = self.proposal.things.iter().filter(|thing| thing.stated.is_some());
        stated.flat_map(|thing| vocabulary::PATH.objects(thing.properties())).collect()
    }

    /// Adds those of some things that look like ground. If the layer has its sky painted in, there are rival ways.
    fn add_by_art(&mut self, index: usize, things: &[&Thing], rule: Inference) {
        let map = self.proposal.map;
        let layer = &map.layers[index];
        if layer.cells().is_none() || things.is_empty() || things[0].layer_clue.is_collision || things[0].is_value() {
            return self.add(index, things, rule, false);
        }
        if layer_art::filled_share(map, layer) < FULL_LAYER_SHARE {
            let is_firm = |thing: &&Thing| {
                let is_substantial = rule == Inference::Name
                    || thing.look.is_plank
                    || thing.tile.is_some_and(|tile| layer_art::is_firm(tile, &[]));
                is_substantial && !is_ornament(map, thing)
            };
            let firm: Vec<&Thing> = things.iter().copied().filter(is_firm).collect();
            return self.add(index, &firm, rule, false);
        }

        let mut commonest: Vec<_> = layer.used().iter().collect();
        sort_by_key(&mut commonest, |used| Reverse(used.count));
        for used in commonest.into_iter().take(SKIES_TRIED) {
            let sky = layer_art::colors_of(map.tile(used.variant));
            let is_firm = |thing: &&Thing| thing.tile.is_some_and(|tile| layer_art::is_firm(tile, &sky));
            let firm: Vec<&Thing> = things.iter().copied().filter(is_firm).collect();
            self.add(index, &firm, rule, true);
        }
    }

    fn add(&mut self, layer: usize, things: &[&Thing], rule: Inference, has_rivals: bool) {
        let Some(first) = things.first() else { return };
        let is_thick = is_thick(self.proposal.map, first.layer);
        let parts = things.iter().map(|thing| (thing.item.index, self.role_of(thing, rule, is_thick))).collect();
        let doubt = if first.layer_clue.is_background { DECOR_DOUBT } else { DOUBT };
        let blocks_from_above = blocks_from_above(first, rule);
        self.sources.push(Source {
            layer,
            parts,
            rule,
            is_proposed: false,
            doubt: Some(doubt),
            has_rivals,
            blocks_from_above,
        });
    }

    /// Tells what is solid from what can be jumped through.
    fn role_of(&self, thing: &Thing, rule: Inference, is_thick_layer: bool) -> Role {
        let role = marked_as(thing).map_or(Role::SOLID, |(_, role)| role);
        let rect = thing.rect();
        let is_thin = match thing.object {
            Some(_) => rect.h * 3 <= self.tile && rect.w >= self.tile.max(3 * rect.h),
            None => thing.look.is_plank && thing.mostly(self.proposal.map, |has| !has(0, 1) && !has(0, -1)),
        };
        let is_bulky =
            if thing.object.is_some() { rect.h * 2 > self.tile * 3 && !thing.is_line() } else { is_thick_layer };
        let says_solid = rule == Inference::Property || thing.clue.is_some_and(|clue| clue.is_own) || thing.is_line();
        match role {
            _ if thing.is_value() => role,
            Role::Platform if is_thin => Role::ONEWAY,
            Role::Platform if is_bulky => Role::SOLID,
            Role::SOLID if is_thin && !says_solid && !thing.layer_clue.is_collision => Role::ONEWAY,
            _ => role,
        }
    }
}

/// Whether a tile is a tuft, a bush or a sign: a shape that is no ramp, and that sits on top of other tiles.
fn is_ornament(map: &Map, thing: &Thing) -> bool {
    let [left, _, right, bottom] = thing.look.edges;
    let is_slight = thing.look.coverage < 0.35 || (thing.look.coverage < 0.7 && right - left < 0.95);
    let is_ramp = || {
        thing.tile.and_then(tile_art::silhouette).is_some_and(|outline| outline.points[0][1] != outline.points[1][1])
    };
    is_slight && bottom > 0.9 && !has_shapes(thing) && !is_ramp() && thing.mostly(map, |has| has(0, 1))
}

/// Whether a third or more of a layer's tiles lie on another, as in hills and walls but not in rows of ledges.
fn is_thick(map: &Map, layer: &Layer) -> bool {
    let cells: u64 = layer.used().iter().map(|used| used.count).sum();
    let ledges = layer_art::count_ledges(map, layer, &vec![true; layer.used().len()]);
    ledges as u64 * 3 <= cells * 2
}

/// Switches on the sources that the markup suggests, and orders the others by how much they look like ground.
fn propose(sources: &mut [Source], proposal: &Proposal, reading: &Reading) {
    let map = proposal.map;
    let clue_of = |source: &Source| proposal.in_layer(source.layer)[0].layer_clue;
    let is_marked = |source: &Source| matches!(source.rule, Inference::Property | Inference::Name);
    // A grid of values is there to say what collides, whatever it is called.
    let is_values = |source: &Source| proposal.in_layer(source.layer)[source.parts[0].0].is_value();
    let is_collision =
        |source: &Source| clue_of(source).is_collision || (is_values(source) && !clue_of(source).is_decor);
    let has_collision_layer = sources.iter().any(|source| is_marked(source) && is_collision(source));
    let has_marked_values = sources.iter().any(|source| is_marked(source) && is_values(source));
    let has_plain_marks =
        reading.has_ground() || sources.iter().any(|source| is_marked(source) && !clue_of(source).is_decor);
    let is_careful = has_collision_layer || sources.iter().any(|source| source.rule == Inference::Property);

    let marked_layers: FxHashSet<usize> =
        sources.iter().filter(|source| is_marked(source)).map(|source| source.layer).collect();
    let mut proposed_layers = FxHashSet::default();
    for source in sources.iter_mut() {
        let clue = clue_of(source);
        let first = &proposal.in_layer(source.layer)[source.parts[0].0];
        // Ground tiles are often reused as a background, and a collision layer makes pictures of the layers under it.
        let is_background = clue.is_decor && has_plain_marks && first.object.is_none();
        let is_picture =
            has_collision_layer && !is_collision(source) && source.rule == Inference::Name && first.tile.is_some();
        // Beside a grid of values, a tile that is tagged as a slope is meant as one.
        let is_picture = is_picture && !(has_marked_values && first.clue.is_some_and(|clue| clue.is_own));
        let has_rival_on = source.has_rivals && !proposed_layers.insert(source.layer);
        source.is_proposed = is_marked(source) && !is_background && !is_picture && !has_rival_on;
        let is_certain = source.is_proposed && (source.rule == Inference::Property || is_collision(source));
        // Where values mark the ground, nothing can be more of it but another value of the same grid.
        let is_other_value = is_values(source) && marked_layers.contains(&source.layer);
        if is_certain || (has_marked_values && source.rule == Inference::Art && !is_other_value) {
            source.doubt = None;
        } else if !source.is_proposed && is_careful {
            source.doubt = source.doubt.map(|doubt| doubt + CARE_DOUBT);
        }
    }

    sort_by_key(sources, |source| {
        let likeness = (clue_of(source).is_decor, !is_values(source), Reverse(ledges(map, source)));
        (!source.is_proposed, likeness, Reverse(source.layer))
    });
    if !reading.has_ground() && !sources.iter().any(|source| source.is_proposed) {
        propose_unmarked(sources, proposal);
    }
    let has_unnamed_values = !is_careful && sources.iter().any(|source| source.is_proposed && is_values(source));
    if has_unnamed_values {
        for source in sources.iter_mut().filter(|source| !is_values(source)) {
            source.doubt = source.doubt.map(|doubt| doubt + VALUES_DOUBT);
        }
    } else if !is_careful {
        propose_more_of_the_same(sources, proposal);
    }
}

/// Counts the places to stand that a source would give, in tiles.
fn ledges(map: &Map, source: &Source) -> usize {
    let layer = &map.layers[source.layer];
    if layer.cells().is_none() {
        let widths = source.parts.iter().map(|&(index, _)| layer.objects()[index].outline.bounds().w as usize);
        return widths.sum::<usize>() / map.layout.tile.x.max(1) as usize;
    }
    let mut firm = vec![false; layer.used().len()];
    for &(index, _) in &source.parts {
        firm[index] = true;
    }
    layer_art::count_ledges(map, layer, &firm)
}

/// In a map that marks no ground, proposes the tiles that have collision shapes, or else the likeliest layer.
fn propose_unmarked(sources: &mut [Source], proposal: &Proposal) {
    let is_shown_plainly = |source: &Source| {
        let first = &proposal.in_layer(source.layer)[0];
        first.layer.visible && !first.layer_clue.is_decor
    };
    let mut has_shapes = false;
    for source in sources.iter_mut() {
        source.is_proposed = source.rule == Inference::Shapes && is_shown_plainly(source);
        has_shapes |= source.is_proposed;
    }
    if has_shapes {
        return;
    }
    // Of a full layer's rivals, the one that takes its commonest tile for the sky has the fewest solid cells.
    let Some(layer) = sources.first().map(|source| source.layer) else { return };
    let solid_cells =
        |source: &Source| source.parts.iter().map(|&(index, _)| proposal.in_layer(layer)[index].count).sum::<u64>();
    let in_layer = sources.iter_mut().filter(|source| source.layer == layer && source.rule == Inference::Art);
    if let Some(likeliest) = in_layer.min_by_key(|source| solid_cells(source)) {
        likeliest.is_proposed = true;
    }
}

/// Proposes each unnamed layer that is mostly made of the very tiles that are ground elsewhere, or of planks.
fn propose_more_of_the_same(sources: &mut [Source], proposal: &Proposal) {
    let things = |source: &Source| -> Vec<&Thing> {
        source.parts.iter().map(|&(index, _)| &proposal.in_layer(source.layer)[index]).collect()
    };
    let tile_of = |thing: &Thing| thing.tile.map(|tile| (tile.tileset, tile.id));
    let proposed = sources.iter().filter(|source| source.is_proposed);
    let ground_tiles: FxHashSet<_> = proposed.flat_map(&things).filter_map(tile_of).collect();
    for source in sources {
        let things = things(source);
        let is_plain = things[0].object.is_none() && things[0].layer.visible && !things[0].layer_clue.is_decor;
        let same: Vec<&Thing> = things
            .iter()
            .copied()
            .filter(|thing| tile_of(thing).is_some_and(|tile| ground_tiles.contains(&tile)))
            .collect();
        let is_planks = source.parts.iter().all(|&(_, role)| role == Role::ONEWAY);
        if is_plain && !source.has_rivals && (is_planks || cells_of(&same) * 10 >= cells_of(&things) * 7) {
            source.is_proposed = true;
        }
    }
}
