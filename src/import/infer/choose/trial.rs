//! Tries one reading of a map: builds its collision, drops a hero into it, and scores how well the level would play.

use super::start::{self, Marker};
use super::{Brief, HeroFit, cast};
use crate::import::infer::propose::{Proposal, Sense};
use crate::import::infer::reading::Reading;
use crate::import::infer::role::{Role, Verdict};
use crate::import::infer::{build_terrain, edge_walls, layer_art, plan_baking};
use crate::import::log::Log;
use crate::import::map::Map;
use crate::level::{Area, Changes, Level, Matter, Spawn, View};
use crate::math::{Point, Rect};
use crate::reach::{Course, Moves, Survey};

/// All the trials of one map together look at about this many places, which takes about half a second.
const BUDGET: u64 = 3_000_000;
/// At most this many things of each kind are looked for.
const MAX_LANDMARKS: usize = 200;
/// The hero of a trial jumps this much higher than the stock one, and twice. The level's own hero may be like that,
/// and a gap that the stock one cannot cross is no reason to make the clouds solid.
const GENEROUS_JUMP: f64 = 1.3;

/// The parts of the score have these weights.
const SPAN_WEIGHT: f64 = 3.0;
const REACH_WEIGHT: f64 = 3.0;
const FOOTING_WEIGHT: f64 = 2.0;
const EXIT_WEIGHT: f64 = 2.0;
const MARKER_WEIGHT: f64 = 2.0;
/// A hero who gets across this share of what is drawn has got all the way.
const FULL_SPAN: f64 = 0.9;

/// How a reading did.
pub(super) struct Outcome {
    /// It runs from 0, where there is nowhere to stand, to 1.
    pub score: f64,
    /// Where the hero's feet start.
    pub start: Point,
    /// The index of the marker that he starts at, unless a place had to be found for him.
    pub marker: Option<usize>,
    /// The map's collision under this reading.
    pub level: Level,
}

impl Outcome {
    /// Whether there is something to stand on within `drop` pixels below a box.
    pub(super) fn has_footing(&self, rect: Rect, drop: i32) -> bool {
        has_footing(&self.level, rect, drop)
    }
}

fn has_footing(level: &Level, rect: Rect, drop: i32) -> bool {
    // A marker is often drawn a little way into the floor.
    let below = Rect::new(rect.x, rect.bottom() - rect.h / 4, rect.w.max(1), rect.h / 4 + drop);
    level.touch(below, Matter::SOLID | Matter::ONEWAY, &Changes::default()) != Matter::NONE
}

fn is_buried(level: &Level, rect: Rect) -> bool {
    let middle = Rect::centered_at(rect.center() - Point::new(0, 2), Point::splat(1));
    level.touch(middle, Matter::SOLID, &Changes::default()) != Matter::NONE
}

/// Scores a marker that the hero can start at. Authors put it on the ground, or a little above.
fn fit_of_marker(level: &Level, marker: Marker, view: View) -> f64 {
    let tile = level.tile();
    let feet = Rect::standing_at(marker.feet, Point::splat(tile / 2));
    if view == View::Top || has_footing(level, feet, tile * 3 / 2) {
        1.0
    } else if has_footing(level, feet, 5 * tile) {
        0.75
    } else {
        0.6
    }
}

/// What stays the same from one trial of a map to the next.
pub(super) struct Trial<'a> {
    map: &'a Map,
    markers: Vec<Marker>,
    /// What the hero should be able to get to.
    pub(super) landmarks: Vec<Rect>,
    /// What is marked as the end.
    exits: Vec<Rect>,
    /// What should stand on something.
    standers: Vec<Rect>,
    /// The creatures, beside which he should not start.
    pub(super) dangers: Vec<Rect>,
    /// The lifts and springs.
    fixtures: Vec<Spawn>,
    /// The box around what is drawn.
    extent: Rect,
    /// Where he would best start if nothing marks a place.
    pub(super) usual_start: Point,
    /// Whether the author has stated both the ground and the start, so that there is nothing to try.
    is_settled: bool,
    work: u64,
}

impl<'a> Trial<'a> {
    pub(super) fn new(proposal: &Proposal<'a>, reading: &Reading, markers: Vec<Marker>, brief: Brief) -> Self {
        let mut exits = cast::boxes_with_role(reading, proposal, |role| role == Role::GOAL);
        let mut marked_exits = exits.clone();
        let mut others = Vec::new();
        let mut fixtures = Vec::new();
        for thing in &proposal.things {
            let verdict = reading.verdict(thing.item);
            let is_small = thing.rect().w.max(thing.rect().h) <= 6 * brief.tile && thing.count <= 8;
            if thing.sense() == Some(Sense::Exit) {
                marked_exits.extend(&thing.boxes);
            }
            match thing.sense() {
                Some(Sense::Exit | Sense::Doorway) if is_small && !thing.layer_clue.is_decor => {
                    exits.extend(&thing.boxes)
                }
                // Whatever an author has given a name of its own is likely to be met by the hero.
                None if verdict == Verdict::UNMARKED
                    && is_small
                    && thing.tile.is_none()
                    && !thing.label().is_empty() =>
                {
                    others.push(thing.rect())
                }
                _ => {}
            }
            if let Role::Actor(class) = verdict.role
                && (class == "lift" || class == "spring" || class == "crumble")
            {
                let details =
                    reading.layers[thing.item.layer].details.get(&thing.item.index).cloned().unwrap_or_default();
                for &rect in &thing.boxes {
                    let rect = details.rect.unwrap_or(rect);
                    let rect =
                        if rect.is_empty() { Rect::standing_at(rect.feet(), Point::splat(brief.tile)) } else { rect };
                    fixtures.push(Spawn { class, rect, path: details.path.clone(), ..Spawn::default() });
                }
            }
        }

        let dangers = cast::boxes_with_role(reading, proposal, Role::is_creature);
        let walkers =
            cast::boxes_with_role(reading, proposal, |role| role == Role::WALKER || role == Role::actor("spring"));
        let pickups = cast::boxes_with_role(reading, proposal, Role::is_pickup);
        let extent = extent(proposal);
        Self {
            map: proposal.map,
            landmarks: [&exits, &pickups, &walkers, &others].into_iter().flat_map(|boxes| spread(boxes)).collect(),
            standers: [&exits, &walkers].into_iter().flat_map(|boxes| spread(boxes)).collect(),
            usual_start: start::usual_place(extent, reading.view, &exits, brief.tile),
            exits: spread(&marked_exits).collect(),
            is_settled: brief.is_ours && reading.has_ground() && markers.first().is_some_and(Marker::is_stated),
            markers,
            dangers: spread(&dangers).collect(),
            fixtures,
            extent,
            work: 0,
        }
    }

    pub(super) fn markers(&self) -> &[Marker] {
        &self.markers
    }

    /// Whether the trials so far have taken all the time that a map may.
    pub(super) fn is_spent(&self) -> bool {
        self.work > BUDGET
    }

    pub(super) fn run(&mut self, reading: &Reading, hero: HeroFit) -> Outcome {
        if self.is_settled {
            return Outcome { score: 1.0, start: self.markers[0].feet, marker: Some(0), level: Level::default() };
        }
        let level = self.build_level(reading, hero);
        let focus = self.markers.first().map_or(self.usual_start, |marker| marker.feet);
        let mut course = Course::new(&level, &self.fixtures, hero.size, focus);
        let moves = Moves { double_jump: true, ..hero.moves().with_higher_jump(GENEROUS_JUMP) };
        let found = start::find(self, &mut course, moves, hero);
        self.work += course.work + self.map.cells.area() / 4;

        let Some(found) = found else { return Outcome { score: 0.0, start: self.usual_start, marker: None, level } };
        let score = self.score(&level, &found.survey, found.marker, reading.view);
        Outcome { score, start: found.feet, marker: found.marker, level }
    }

    /// Makes a level of the map's collision alone. One that is too costly to build has none, and so scores nothing.
    fn build_level(&self, reading: &Reading, hero: HeroFit) -> Level {
        let plan = plan_baking(self.map, reading, 1);
        let mut terrain = build_terrain(&mut Log::default(), self.map, reading, &plan).unwrap_or_default();
        let bounds = self.map.bounds;
        terrain.place(Point::ZERO, edge_walls(bounds, reading.view, &[bounds], hero.unit));
        Level::new(vec![Area { bounds, view: reading.view, terrain, ..Area::default() }], Vec::new(), hero.unit)
    }

    fn score(&self, level: &Level, survey: &Survey, marker: Option<usize>, view: View) -> f64 {
        let tile = level.tile();
        let mut parts = vec![(SPAN_WEIGHT, self.span(survey, tile))];
        let mut add_share = |weight: f64, boxes: &[Rect], test: &dyn Fn(Rect) -> bool| {
            let passed = boxes.iter().filter(|&&rect| test(rect)).count();
            // One or two things are weaker evidence than many.
            let confidence = boxes.len().min(3) as f64 / 3.0;
            parts.push((weight * confidence, passed as f64 / boxes.len().max(1) as f64));
        };
        add_share(REACH_WEIGHT, &self.landmarks, &|rect| {
            survey.reaches(rect.grown(tile / 2, tile / 2)) && !is_buried(level, rect)
        });
        if view == View::Side {
            add_share(FOOTING_WEIGHT, &self.standers, &|rect| {
                has_footing(level, rect, 2 * tile) && !is_buried(level, rect)
            });
        }
        if !self.exits.is_empty() {
            let is_reached = self.exits.iter().any(|&exit| survey.reaches(exit));
            parts.push((EXIT_WEIGHT, f64::from(u8::from(is_reached))));
        }
        if !self.markers.is_empty() {
            parts.push((MARKER_WEIGHT, marker.map_or(0.0, |marker| fit_of_marker(level, self.markers[marker], view))));
        }

        let total: f64 = parts.iter().map(|(weight, _)| weight).sum();
        parts.iter().map(|(weight, share)| weight * share).sum::<f64>() / total
    }

    /// Returns the share of what is drawn that the hero gets across, or up if the map is a tower.
    fn span(&self, survey: &Survey, tile: i32) -> f64 {
        let mut reached = Rect::default();
        for foothold in &survey.footholds {
            reached = reached.union(Rect::standing_at(foothold.feet, Point::splat(tile)));
        }
        let is_tower = self.extent.h * 3 > self.extent.w * 4;
        let (gone, whole) = if is_tower { (reached.h, self.extent.h) } else { (reached.w, self.extent.w) };
        (f64::from(gone) / f64::from(whole.max(1)) / FULL_SPAN).min(1.0)
    }
}

/// Takes at most [`MAX_LANDMARKS`] of some boxes, evenly, and gives each a size.
fn spread(boxes: &[Rect]) -> impl Iterator<Item = Rect> {
    let every = boxes.len().div_ceil(MAX_LANDMARKS).max(1);
    boxes.iter().step_by(every).map(|rect| Rect { w: rect.w.max(1), h: rect.h.max(1), ..*rect })
}

/// Returns the box around the things that might be played among. A backdrop often reaches much further.
fn extent(proposal: &Proposal) -> Rect {
    let map = proposal.map;
    let mut extent = Rect::default();
    for (index, layer) in map.layers.iter().enumerate() {
        if !layer.is_fixed() || layer_art::filled_share(map, layer) > 0.9 {
            continue;
        }
        match layer.cells() {
            Some(cells) => {
                let mut drawn = Rect::default();
                cells.scan(|cell, _| drawn = drawn.union(Rect::at(cell, Point::splat(1))));
                extent = extent.union(map.layout.bounds(drawn));
            }
            None => {
                for thing in proposal.in_layer(index) {
                    extent = extent.union(thing.rect());
                }
            }
        }
    }
    let is_full = map.layers.iter().any(|layer| layer_art::filled_share(map, layer) > 0.9);
    let extent = extent.intersection(map.bounds);
    if extent.is_empty() || (is_full && extent.area() * 4 < map.bounds.area()) { map.bounds } else { extent }
}
