//! Proposes how large the hero is, from the author's marker, creatures and doors.

use super::Brief;
use super::start::Marker;
use crate::import::infer::placed_spawn::body_of_figure;
use crate::import::infer::propose::{Proposal, Sense, Thing, has_word};
use crate::import::infer::props::UNIT;
use crate::import::infer::reading::{Item, Reading};
use crate::import::infer::role::Role;
use crate::kit::vocabulary::{self, CLASSES};
use crate::level::Properties;
use crate::math::{Point, sort_by};
use crate::reach::Moves;

/// The stock hero is enlarged by one of these, which keep his pixels fairly even.
pub(in crate::import) const SCALES: [f64; 8] = [1.0, 1.5, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0];
/// A marker may be this much shorter than the hero that it stands for.
const SLACK: f64 = 0.92;
/// A hero is about this share of the height of a creature's picture, and of a door's.
const OF_CREATURE: f64 = 0.8;
const OF_DOOR: f64 = 0.6;

/// A hero for a map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::import) struct HeroFit {
    /// How many times as large as the stock hero he is.
    pub scale: f64,
    /// The length in map pixels that his sizes and speeds are measured in. It is a tile times his scale.
    pub unit: i32,
    /// The size of his box.
    pub size: Point,
    /// Whether he has the picture of the start's marker, and which marker that is.
    pub(super) wears_marker: bool,
    pub(super) marker: Option<Item>,
}

impl HeroFit {
    pub(in crate::import) fn stock(tile: i32, scale: f64) -> Self {
        let unit = (f64::from(tile) * scale).round() as i32;
        Self { scale, unit, size: CLASSES[0].stock_size(unit), wears_marker: false, marker: None }
    }

    /// Returns his moves, in his own units. A hero who is four times as tall goes twice as fast and jumps twice as high,
    /// as animals do. If he jumped four times as high, he would leap over the level.
    pub(in crate::import) fn moves(self) -> Moves {
        let stock = Moves::stated(&Properties::NONE, &Properties::NONE);
        let share = 1.0 / self.scale.sqrt();
        Moves { speed: stock.speed * share, jump_height: stock.jump_height * share, ..stock }
    }

    fn wearing(self, marker: &Thing) -> Self {
        let body = if marker.stated.is_some() { marker.rect() } else { body_of_figure(marker.rect(), self.unit) };
        Self { size: body.size(), wears_marker: true, marker: Some(marker.item), ..self }
    }
}

/// Lists the heroes to try, the most faithful first.
pub(super) fn candidates(proposal: &Proposal, reading: &Reading, markers: &[Marker], brief: Brief) -> Vec<HeroFit> {
    let marker = markers.iter().find_map(|marker| marker.item).map(|item| proposal.thing(item));
    let costume = marker.filter(|marker| is_costume(marker, brief));
    let dressed = |hero: HeroFit| costume.map_or(hero, |costume| hero.wearing(costume));
    if let Some(scale) = brief.corrections.hero.size {
        return vec![HeroFit::stock(brief.tile, scale)];
    }
    if let Some(hero) = brief.hero {
        return vec![dressed(HeroFit { wears_marker: false, ..hero })];
    }

    let stock = HeroFit::stock(brief.tile, 1.0);
    let states = |properties: &Properties| {
        [UNIT, vocabulary::JUMP_HEIGHT].iter().any(|prop| properties.get(prop.name).is_some())
    };
    let is_stated = states(&proposal.map.properties)
        || marker.is_some_and(|marker| marker.stated.is_some() && states(marker.properties()));
    if brief.is_ours || is_stated {
        return vec![dressed(stock)];
    }

    let height = marker.and_then(height_of_marker).or_else(|| height_of_company(proposal, reading));
    let tiles = height.unwrap_or(0.0) / f64::from(brief.tile);
    // An editor's icon is drawn a little large to be legible, so only whole tiles of its height count.
    let is_icon = marker.and_then(|marker| marker.object).is_some_and(|object| object.is_stand_in);
    let tiles = if is_icon { tiles.floor() } else { tiles };
    let scale = SCALES.into_iter().rfind(|scale| scale * SLACK <= tiles).unwrap_or(1.0);
    let fitted = HeroFit::stock(brief.tile, scale);
    // A picture that the author has given the class `player` is the hero, whether or not he then fits.
    if costume.is_some_and(|costume| costume.stated.is_some()) {
        return vec![dressed(fitted)];
    }
    let mut heroes = vec![dressed(fitted), fitted, stock];
    heroes.dedup();
    heroes
}

/// Whether a marker's picture is the hero's own, and no icon for the editor.
fn is_costume(marker: &Thing, brief: Brief) -> bool {
    if marker.stated.is_some() {
        return marker.has_art() && (brief.is_ours || !marker.look.is_icon);
    }
    let is_figure = !marker.look.is_icon && (0.2..0.95).contains(&marker.look.coverage);
    let says_start = has_word(marker.label(), &["spawn", "start", "spawnpoint"]);
    !brief.is_ours && marker.has_art() && marker.sense() == Some(Sense::Hero) && is_figure && !says_start
}

/// A marker that is wider than it is tall is an area to start in, and says nothing of the hero.
fn height_of_marker(marker: &Thing) -> Option<f64> {
    let rect = marker.rect();
    (rect.h > 0 && rect.w * 4 <= rect.h * 5).then_some(rect.h.into())
}

/// Returns the middle one of the heights that the map's creatures and doors suggest.
fn height_of_company(proposal: &Proposal, reading: &Reading) -> Option<f64> {
    let mut heights = Vec::new();
    for thing in &proposal.things {
        let role = reading.verdict(thing.item).role;
        let is_door =
            role == Role::DOOR || (thing.sense() == Some(Sense::Doorway) && has_word(&thing.names(), &["door"]));
        let rect = thing.rect();
        if thing.object.is_none() || rect.is_empty() || thing.is_line() || rect.w > 2 * rect.h {
            continue;
        }
        if role.is_creature() {
            heights.push(f64::from(rect.h) * OF_CREATURE);
        } else if is_door && rect.h <= 3 * rect.w {
            heights.push(f64::from(rect.h) * OF_DOOR);
        }
    }
    sort_by(&mut heights, f64::total_cmp);
    heights.get(heights.len().saturating_sub(1) / 2).copied()
}
