//! Decides what is seen: the map's own art is never hidden by mistake or covered by ours, and nothing that matters is
//! left unseen.

use rustc_hash::FxHashMap;

use super::{Brief, stand_ins};
use crate::import::infer::finding::{Finding, Inference};
use crate::import::infer::layer_art;
use crate::import::infer::propose::{Proposal, Thing};
use crate::import::infer::props::{MASK, SCENERY};
use crate::import::infer::reading::{LayerReading, Reading};
use crate::import::infer::role::{Role, Verdict};
use crate::import::log::quoted;
use crate::import::map::{Content, Layer, Map, TileKind};
use crate::level::{Matter, Value};
use crate::math::{Point, Rect};
use crate::ppu::Color;

/// A tile that a layer shows at most this often is a landmark, such as a door, and no part of a pattern.
const MAX_LANDMARK_CELLS: u64 = 6;
/// Looking under a box looks at no more than this many cells, and this many objects.
const MAX_LOOKED_AT: usize = 2048;
/// A layer that fills this share of the map is a backdrop.
pub(super) const BACKDROP_SHARE: f64 = 0.85;

/// The backdrops to choose from: a day's sky, the usual dusk, and a pale one for dark art.
const SKY: Color = Color::hex(0x8fd3f4);
const DUSK: Color = Color::hex(0x3a3458);
const MIST: Color = Color::hex(0xb9b4cc);
/// Art is lost against a colour that is nearer to it than this, adding up the three channels.
const MIN_CONTRAST: u32 = 90;

pub(super) fn arrange(reading: &mut Reading, proposal: &Proposal, brief: Brief) {
    choose_shown_layers(reading, proposal);
    paint_bare_water(reading, proposal);
    stand_ins::paint(reading, proposal);
    if brief.is_ours {
        return;
    }
    choose_backdrop(reading, proposal);
    for thing in &proposal.things {
        let stands_still = ["door", "goal", "spring", "checkpoint", "sign"]
            .map(Role::actor)
            .contains(&reading.verdict(thing.item).role);
        if stands_still
            && thing.object.is_some()
            && thing.tile.is_none()
            && has_art_under(proposal, thing, thing.rect())
        {
            reading.details_mut(thing.item).is_unseen = true;
        }
    }
}

/// Whether another layer or object draws a landmark where a thing lies, so that the thing needs no picture of ours.
pub(super) fn has_art_under(proposal: &Proposal, thing: &Thing, rect: Rect) -> bool {
    let tile = proposal.map.layout.tile;
    let rect = if rect.is_empty() { Rect::standing_at(rect.feet(), Point::new(tile.x / 2, tile.y / 2)) } else { rect };
    let is_landmark = |other: &&Thing| {
        other.has_art()
            && other.layer.is_fixed()
            && other.count <= MAX_LANDMARK_CELLS
            && !other.look.is_icon
            && other.item != thing.item
    };
    let mut covered = 0;
    for other in proposal.things.iter().filter(is_landmark).take(MAX_LOOKED_AT) {
        for drawn in
            other.boxes.iter().filter(|drawn| drawn.area() <= 6 * rect.area().max(Rect::at(Point::ZERO, tile).area()))
        {
            // A tile of a large picture, such as a mountain, is as rare as a door, but its layer has hundreds of them.
            if other.object.is_some() || other.layer.used().len() < 100 {
                covered += drawn.intersection(rect).area();
            }
        }
    }
    covered * 4 >= rect.area()
}

fn is_of_kind(thing: &Thing, kind: TileKind) -> bool {
    thing.tile.is_some_and(|tile| tile.kind == kind)
}

/// Hides collision masks, and shows the tile layers of a map that was saved with all of them switched off.
fn choose_shown_layers(reading: &mut Reading, proposal: &Proposal) {
    let map = proposal.map;
    let all_switched_off = !proposal.things.iter().any(Thing::has_art);
    let is_real_art = |thing: &Thing| thing.object.is_none() && thing.has_art() && !is_of_kind(thing, TileKind::Swatch);
    let has_real_art = proposal.things.iter().any(is_real_art);
    for (index, layer) in map.layers.iter().enumerate() {
        let things = proposal.in_layer(index);
        let decided = &mut reading.layers[index];
        let is_swatches = things.first().is_some_and(|thing| is_of_kind(thing, TileKind::Swatch));
        let stated_mask = layer.properties.get(MASK.name).and_then(Value::as_bool);
        let stated_mask = stated_mask.or((is_swatches && SCENERY.flag(&layer.properties)).then_some(false));
        // A grid of values that mean nothing to us, in a level that has real art, was for another engine to read.
        let is_notes =
            is_swatches && has_real_art && decided.verdicts.iter().all(|verdict| *verdict == Verdict::UNMARKED);
        let is_mask = stated_mask.unwrap_or_else(|| is_notes || looks_like_mask(map, layer, things, decided));
        let is_switched_on = all_switched_off && !layer.visible && !layer.used().is_empty();
        decided.shown = (layer.visible || is_switched_on) && !is_mask;

        let subject = format!("layer {}", quoted(&layer.name));
        if is_mask && layer.visible {
            let rule = if stated_mask.is_some() { Inference::Override } else { Inference::Art };
            let meaning = if is_notes {
                "hidden in play, since its values mean nothing"
            } else {
                "a collision mask, hidden in play"
            };
            let otherwise = if is_notes { "tag it `scenery`" } else { "set its property `mask` to false" };
            reading.findings.push(Finding::new(&subject, meaning, rule, otherwise));
        } else if is_switched_on && !is_mask {
            let meaning = "shown in play, since every tile layer is switched off";
            reading.findings.push(Finding::new(&subject, meaning, Inference::Art, "set its property `mask` to true"));
        }
    }
}

fn looks_like_mask(map: &Map, layer: &Layer, things: &[Thing], decided: &LayerReading) -> bool {
    let is_collision = things.first().is_some_and(|thing| thing.layer_clue.is_collision);
    let is_icons = decided.has_ground() && things.iter().all(|thing| thing.look.is_icon);
    // Values that have been given pictures are meant to be seen.
    let has_pictured_values = things.iter().any(|thing| is_of_kind(thing, TileKind::Value));
    (is_collision || is_icons) && !has_pictured_values && is_drawn_elsewhere(map, layer, things)
}

/// Whether the player would still see the walls of a collision layer without it. A backdrop that is the same behind
/// the walls as behind the air does not show them.
fn is_drawn_elsewhere(map: &Map, mask: &Layer, things: &[Thing]) -> bool {
    let Some(cells) = mask.cells() else { return false };
    let is_icons = things.iter().all(|thing| thing.look.is_icon || thing.look.is_plain || thing.look.coverage == 0.0);
    let others: Vec<&Layer> =
        map.layers.iter().filter(|other| !std::ptr::eq(*other, mask) && other.is_fixed()).collect();
    // A grid's colours are often all the art that a level has, in front of a picture of the sky.
    let is_icons = is_icons && !things.iter().any(Thing::is_value);
    if is_icons && others.iter().any(|other| other.visible && matches!(other.content, Content::Image { .. })) {
        return true;
    }

    let mut walls = Vec::new();
    cells.scan(|cell, _| walls.push(cell));
    let mut is_shown = vec![false; walls.len()];
    for other in others.iter().filter(|other| other.visible || !mask.visible) {
        let Some(other_cells) = other.cells() else { continue };
        let mut under_walls: FxHashMap<u32, u64> = FxHashMap::default();
        for &cell in &walls {
            *under_walls.entry(other_cells.get(cell)).or_default() += 1;
        }
        // In a backdrop, only the tiles that lie mostly under the walls show where those are.
        let is_backdrop = layer_art::filled_share(map, other) >= BACKDROP_SHARE;
        under_walls.remove(&0);
        for used in other.used() {
            if is_backdrop && under_walls.get(&used.variant).is_some_and(|&under| under * 10 < used.count * 6) {
                under_walls.remove(&used.variant);
            }
        }
        for (&cell, is_shown) in walls.iter().zip(&mut is_shown) {
            *is_shown |= under_walls.contains_key(&other_cells.get(cell));
        }
    }
    let shown = is_shown.iter().filter(|&&is_shown| is_shown).count();
    let needed_tenths = if is_icons { 3 } else { 8 };
    things.len() <= 16 && shown * 10 > walls.len() * needed_tenths
}

/// Notes each box of water that has no picture, and no tiles that look like water under it.
fn paint_bare_water(reading: &mut Reading, proposal: &Proposal) {
    let is_watery = |thing: &&Thing| {
        let Color { r, g, b, .. } = thing.look.color;
        let is_water = reading.verdict(thing.item).role == Role::Terrain(Matter::WATER);
        let is_backdrop = layer_art::filled_share(proposal.map, thing.layer) >= BACKDROP_SHARE
            && thing.count > 4 * thing.boxes.len() as u64;
        thing.has_art() && !is_backdrop && (is_water || (b > r.saturating_add(40) && b >= g.saturating_sub(10)))
    };
    let bare = proposal
        .things
        .iter()
        .filter(|thing| thing.tile.is_none() && reading.verdict(thing.item).role == Role::Terrain(Matter::WATER));
    let pools: Vec<Rect> = bare.map(|pool| pool.rect().intersection(proposal.map.bounds)).take(MAX_LOOKED_AT).collect();
    if pools.is_empty() {
        return;
    }
    let art: Vec<Rect> = proposal
        .things
        .iter()
        .filter(is_watery)
        .flat_map(|thing| &thing.boxes)
        .copied()
        .take(4 * MAX_LOOKED_AT)
        .collect();
    let tile_area = Rect::at(Point::ZERO, proposal.map.layout.tile).area();
    for pool in pools {
        let covered: u64 = art.iter().map(|drawn| drawn.intersection(pool).area()).sum();
        if !pool.is_empty() && covered < (pool.area() / 4).min(24 * tile_area) {
            reading.bare_water.push(pool);
        }
    }
}

/// Gives a map with no background colour the one that its art shows up best against. Green art is out of doors.
fn choose_backdrop(reading: &mut Reading, proposal: &Proposal) {
    let mut all = 0;
    let mut green = 0;
    let mut lost = [0; 3];
    for thing in proposal.things.iter().filter(|thing| thing.tile.is_some() && reading.layers[thing.item.layer].shown) {
        let Color { r, g, b, .. } = thing.look.color;
        let weight = thing.count * (thing.look.coverage * 16.0) as u64;
        all += weight;
        green += if g > r.saturating_sub(12) && g > b.saturating_add(30) && g > 90 { weight } else { 0 };
        for (lost, backdrop) in lost.iter_mut().zip([SKY, DUSK, MIST]) {
            let distance = [r.abs_diff(backdrop.r), g.abs_diff(backdrop.g), b.abs_diff(backdrop.b)].map(u32::from);
            *lost += if distance.iter().sum::<u32>() < MIN_CONTRAST { weight } else { 0 };
        }
    }
    let [in_sky, in_dusk, in_mist] = lost;
    reading.backdrop = if green * 20 > all && in_sky * 4 < all {
        Some(SKY)
    } else if in_dusk * 4 > all && in_mist < in_dusk {
        Some(MIST)
    } else {
        None
    };
}
