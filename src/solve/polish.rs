//! Makes a route fit to be watched. The search finds one by wandering; this goes the same way in a hurry.
//!
//! It is a beam search. It moves a few dozen states forward in step, trying every useful set of buttons on each for a
//! few ticks, and keeps the results that are furthest along the first route.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Solver;
use super::moves::Move;
use super::regions::{Place, hero_actor};
use super::tree::{NodeId, Tree};
use crate::console::{Game, Snapshot};
use crate::flow::Flow;
use crate::input::{Button, Buttons};
use crate::math::{Fx, Point};

const STEP_TICKS: u8 = 6;
/// How many states are kept from one step to the next.
const BEAM_WIDTH: usize = 36;
/// This keeps the beam spread out, so that its states have not all leapt before it turns out that they should have
/// waited.
const MAX_STATES_PER_PLACE: usize = 3;
/// A state is drawn towards where the route is this many ticks later.
const LOOK_AHEAD_TICKS: usize = 40;
/// Positions in one square of this many pixels count as the same.
const POSITION_GRAIN: i32 = 3;

pub(super) struct BeamSearch {
    /// Where the hero is on each tick of the first route.
    path: Vec<Point>,
    /// The last tick on which the first route is in each place. Going by the last cuts out its detours.
    last_visits: FxHashMap<Place, usize>,
    beam: Vec<BeamState>,
}

struct BeamState {
    node: NodeId,
    /// How far it has come, as a tick of the first route.
    progress: usize,
    snapshot: Snapshot<Flow>,
}

/// A state that may get into the next beam.
struct Candidate {
    parent: NodeId,
    last_move: Move,
    rating: Rating,
    snapshot: Snapshot<Flow>,
}

struct Rating {
    place: Place,
    cost: Cost,
    likeness: Likeness,
}

/// Costs are compared field by field, and the lowest is the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Cost {
    damage: i32,
    progress: Reverse<usize>,
    /// How far the hero is from a point a little further along the first route.
    distance: i32,
}

/// Two states that agree in all of this are not both worth keeping.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Likeness {
    position: Point,
    vertical_direction: i32,
    /// Whether A is held at a time when that matters, which is in dialogue and on the way up.
    holds_jump: bool,
    signature: u64,
    damage: i32,
}

impl Solver {
    /// Works a little on shortening the route that has been found. Returns false once there is no more to gain, or if
    /// there is no route.
    pub fn shorten(&mut self) -> bool {
        let Some(mut search) = self.shortening.take().or_else(|| self.begin_beam_search()) else { return false };
        let beam = std::mem::take(&mut search.beam);
        let candidates = self.expand(&search, beam);
        search.beam = self.select(candidates);
        let can_go_on = !search.beam.is_empty();
        self.shortening = Some(search);
        can_go_on
    }

    fn begin_beam_search(&self) -> Option<BeamSearch> {
        let mut path = Vec::new();
        let mut last_visits = FxHashMap::default();
        self.play_route(self.route_end?, |_, console| {
            if let Some(place) = Place::of(console) {
                last_visits.insert(place, path.len());
            }
            path.push(console.game().hero().map_or(Point::ZERO, |hero| hero.rect.center()));
        });
        let start = BeamState { node: Tree::ROOT, progress: 0, snapshot: self.start.clone() };
        Some(BeamSearch { path, last_visits, beam: vec![start] })
    }

    /// Plays every choice of buttons from every state of the beam. If one reaches the goal, that ends the search, and
    /// no candidates are returned.
    fn expand(&mut self, search: &BeamSearch, beam: Vec<BeamState>) -> Vec<Candidate> {
        let mut candidates = Vec::new();
        let mut seen = FxHashSet::default();
        for state in beam {
            self.console.restore(&state.snapshot);
            let ticks = self.tree[state.node].ticks + u32::from(STEP_TICKS);
            let can_beat_first_route = (ticks as usize) < search.path.len();
            if !can_beat_first_route {
                continue;
            }
            for buttons in self.button_choices() {
                let last_move = Move { buttons, ticks: STEP_TICKS };
                self.console.restore(&state.snapshot);
                self.play(last_move);
                if self.is_won() {
                    let end = self.tree.add(state.node, last_move);
                    self.accept_route(end);
                    return Vec::new();
                }
                // Of two that are alike the first is kept, which is the one with fewer buttons.
                if let Some(rating) = self.rate(search, state.progress, buttons)
                    && seen.insert(rating.likeness)
                {
                    let snapshot = self.console.snapshot();
                    candidates.push(Candidate { parent: state.node, last_move, rating, snapshot });
                }
            }
        }
        candidates
    }

    /// Returns the sets of buttons that are worth trying in the console's state.
    fn button_choices(&self) -> Vec<Buttons> {
        let game = self.console.game().platformer();
        if !game.obeys_player() {
            // Tapping A pages through dialogue.
            let was_held = self.console.input().player(0).contains(Button::A);
            return vec![Buttons::NONE.with(Button::A, !was_held)];
        }

        let abilities = game.abilities();
        let actions = [
            (Buttons::NONE, true),
            (Button::A.into(), !abilities.top_down),
            (Button::X.into(), abilities.dash),
            (Button::Up.into(), true),
            (Button::Down.into(), abilities.top_down),
        ];
        let mut choices = Vec::new();
        for (action, is_possible) in actions {
            if !is_possible {
                continue;
            }
            for direction in [Buttons::NONE, Button::Right.into(), Button::Left.into()] {
                choices.push(direction.with(Button::B, abilities.run) | action);
            }
        }
        choices.push(Button::Down.into());
        choices.push(Button::Down | Button::A);
        if abilities.shoot {
            choices.push(Button::Y.into());
        }
        choices
    }

    /// Rates the console's state, which `buttons` have just led to. A state in which the game is lost gets no rating.
    fn rate(&self, search: &BeamSearch, progress_before: usize, buttons: Buttons) -> Option<Rating> {
        if self.is_lost() {
            return None;
        }
        let game = self.console.game().platformer();
        let hero = hero_actor(game)?;
        let place = Place::of(&self.console)?;

        let progress = search.last_visits.get(&place).map_or(progress_before, |&tick| tick.max(progress_before));
        let target = search.path[(progress + LOOK_AHEAD_TICKS).min(search.path.len() - 1)];
        let offset = target - hero.body.rect.center();
        let damage = hero.health.map_or(0, |health| health.most - health.points);
        let cost = Cost { damage, progress: Reverse(progress), distance: offset.x.abs() + offset.y.abs() };

        let is_rising = hero.body.velocity.y < Fx::ZERO;
        let likeness = Likeness {
            position: hero.body.rect.corner().cell(Point::splat(POSITION_GRAIN)),
            vertical_direction: hero.body.velocity.y.signum(),
            holds_jump: buttons.contains(Button::A) && (!game.obeys_player() || is_rising),
            signature: place.signature,
            damage,
        };
        Some(Rating { place, cost, likeness })
    }

    /// Makes the next beam out of the best candidates.
    fn select(&mut self, mut candidates: Vec<Candidate>) -> Vec<BeamState> {
        candidates.sort_by_key(|candidate| candidate.rating.cost);
        let mut counts = FxHashMap::<Place, usize>::default();
        let mut beam = Vec::new();
        for Candidate { parent, last_move, rating, snapshot } in candidates {
            let count = counts.entry(rating.place).or_default();
            *count += 1;
            if *count <= MAX_STATES_PER_PLACE && beam.len() < BEAM_WIDTH {
                let Reverse(progress) = rating.cost.progress;
                beam.push(BeamState { node: self.tree.add(parent, last_move), progress, snapshot });
            }
        }
        beam
    }
}
