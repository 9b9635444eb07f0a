//! Decides which states are worth keeping, and which of them to play on from next.
//!
//! States are sorted into regions, by where the hero is and what has been achieved. Every region waits in four
//! priority queues, one for each [`Strategy`], and the queues take turns. Each try from a region moves it back in all
//! of them, so a dead end near the goal does not hold the search for ever.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::field::{DistanceField, Maze};
use super::tree::{NodeId, Tree};
use crate::console::{Console, Game};
use crate::flow::Flow;
use crate::kit::vocabulary::Kind;
use crate::kit::{Platformer, Role};
use crate::level::Level;
use crate::math::{Point, Rect, Rng};
use crate::reach::{Course, Moves};
use crate::world::Actor;

const STATES_PER_REGION: usize = 20;
/// Only this many subgoals get a distance field of their own.
const MAX_SUBGOALS: usize = 24;
/// One achievement is worth being this many tiles nearer to the goal.
const ACHIEVEMENT_TILES: i64 = 30;
/// It is worth more on the way to a subgoal, since the next subgoal may be far from the one just reached.
const SUBGOAL_ACHIEVEMENT_TILES: i64 = 10 * ACHIEVEMENT_TILES;
/// Once in this many times, a state replaces a like one even though it took longer to reach.
const SLOWER_STATE_ODDS: u32 = 8;

/// Returns the size of the cells that the level is cut into.
pub(super) fn cell_size(level: &Level) -> Point {
    Point::new(2 * level.tile(), level.tile() * 3 / 2)
}

/// Returns the first player's actor, if it is in the level.
pub(super) fn hero_actor(game: &Platformer) -> Option<&Actor<Role>> {
    game.world().get(game.player(0)?)
}

/// What tells one region from another.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Place {
    /// The cell that the hero is in.
    cell: Point,
    /// A hash of what has been achieved.
    pub signature: u64,
}

impl Place {
    pub(super) fn of(console: &Console<Flow>) -> Option<Self> {
        let level = console.rom().level();
        let hero = console.game().hero()?;
        let signature = console.game().platformer().achievements(level).signature;
        Some(Self { cell: hero.rect.center().cell(cell_size(level)), signature })
    }
}

/// A way to judge how promising a region is.
#[derive(Clone, Copy)]
enum Strategy {
    NearGoal,
    NearSubgoal,
    /// This one follows the route that `reach` has found, which knows how high the hero jumps.
    AlongRoute,
    /// This one ignores distance, and so finds the routes that first lead away from the goal.
    Explore,
}

impl Strategy {
    const ALL: [Self; 4] = [Self::NearGoal, Self::NearSubgoal, Self::AlongRoute, Self::Explore];
    const TURNS: [Self; 5] = [Self::NearGoal, Self::NearSubgoal, Self::AlongRoute, Self::Explore, Self::NearSubgoal];
    const TURNS_WITHOUT_SUBGOALS: [Self; 5] =
        [Self::AlongRoute, Self::NearGoal, Self::AlongRoute, Self::Explore, Self::AlongRoute];
}

/// A rough description of the hero, which tells the states of one region apart. It packs six small numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Pose(u32);

impl Pose {
    const BITS_PER_PART: u32 = 4;
    const MAX_PART: i32 = (1 << Self::BITS_PER_PART) - 1;

    fn of(hero: &Actor<Role>, tile: i32) -> Self {
        let center = hero.body.rect.center();
        let velocity = hero.body.velocity;
        let health = hero.health.map_or(0, |health| health.points);
        let half_tile_of_four = |at: i32| (at * 2).div_euclid(tile).rem_euclid(4);
        let parts = [
            health.min(Self::MAX_PART),
            hero.body.contacts.ground.into(),
            half_tile_of_four(center.x),
            half_tile_of_four(center.y) / 2,
            velocity.x.signum() + 1,
            velocity.y.signum() + 1,
        ];
        let mut packed = 0;
        for part in parts {
            packed = (packed << Self::BITS_PER_PART) | part.unsigned_abs();
        }
        Self(packed)
    }

    /// Returns the first two parts alone. The number is greater for a healthier hero, and then for one on the ground.
    fn safety(self) -> u32 {
        self.0 >> (4 * Self::BITS_PER_PART)
    }
}

#[derive(Clone, Copy)]
struct State {
    pose: Pose,
    node: NodeId,
}

struct Region {
    cell: Point,
    states: Vec<State>,
    /// The distances are in tiles, less a bonus for what has been achieved.
    goal_distance: i64,
    subgoal_distance: i64,
    route_distance: i64,
    achievements: i64,
    tries: i64,
}

impl Region {
    /// Returns its priority in a strategy's queue, where the lowest cost comes first.
    fn priority(&self, strategy: Strategy) -> Reverse<i64> {
        let cost = match strategy {
            Strategy::NearGoal => 2 * self.goal_distance + 3 * self.tries,
            Strategy::NearSubgoal => 2 * self.subgoal_distance + 3 * self.tries,
            Strategy::AlongRoute => 2 * self.route_distance + self.tries,
            Strategy::Explore => self.tries - 2 * self.achievements,
        };
        Reverse(cost)
    }

    /// Draws two states at random and returns the safer.
    fn pick_state(&self, rng: &mut Rng) -> NodeId {
        let first = self.states[self.random_slot(rng)];
        let second = self.states[self.random_slot(rng)];
        if first.pose.safety() > second.pose.safety() { first.node } else { second.node }
    }

    fn random_slot(&self, rng: &mut Rng) -> usize {
        rng.range(0..=self.states.len() as i32 - 1) as usize
    }

    /// Keeps a state if it is of a new kind or better than one that is here. Returns whether it did.
    fn offer(&mut self, new: State, tree: &Tree, rng: &mut Rng) -> bool {
        if let Some(old) = self.states.iter_mut().find(|old| old.pose == new.pose) {
            // A quicker way there is better, and now and then any other, since what moves will be elsewhere by then.
            let replaces = tree[new.node].ticks < tree[old.node].ticks || rng.one_in(SLOWER_STATE_ODDS);
            if replaces {
                *old = new;
            }
            return replaces;
        }
        if self.states.len() < STATES_PER_REGION {
            self.states.push(new);
            return true;
        }
        let slot = self.random_slot(rng);
        let replaces = self.states[slot].pose.safety() <= new.pose.safety();
        if replaces {
            self.states[slot] = new;
        }
        replaces
    }
}

/// Something that may have to be done on the way to the goal, such as fetching a key.
struct Subgoal {
    actor_index: usize,
    distances: DistanceField,
}

/// Returns where the hero's middle goes on a route to one of the goals, as far as a model of his moves can tell.
fn modelled_route(level: &Level, game: &Platformer, goals: &[Rect]) -> Option<Vec<Point>> {
    let size = hero_actor(game)?.body.rect.size();
    let survey = Course::new(level, level.spawns(), size, level.start()).survey(level.start(), Moves::of(level));
    let routes = goals.iter().map(|&goal| survey.route_to(goal));
    let shortest = routes.filter(|route| !route.is_empty()).min_by_key(Vec::len)?;
    Some(shortest.into_iter().map(|feet| feet - Point::new(0, size.y / 2)).collect())
}

/// All the regions that have been reached.
pub(super) struct Regions {
    maze: Maze,
    goal: DistanceField,
    /// It is `None` if `reach` finds no route.
    route: Option<DistanceField>,
    subgoals: Vec<Subgoal>,
    regions: Vec<Region>,
    by_place: FxHashMap<Place, usize>,
    /// Each strategy's queue holds the priority and the index of every region.
    queues: [BinaryHeap<(Reverse<i64>, usize)>; Strategy::ALL.len()],
    picks: u64,
}

impl Regions {
    /// Measures the distances in a level that has just started.
    pub(super) fn new(level: &Level, game: &Platformer) -> Self {
        let maze = Maze::new(level);
        let mut goals = Vec::new();
        for (_, actor) in game.world().iter() {
            if actor.data.kind == Kind::Goal {
                goals.push(actor.body.rect);
            }
        }
        let mut subgoals = Vec::new();
        for subgoal in game.subgoals(level).take(MAX_SUBGOALS) {
            subgoals
                .push(Subgoal { actor_index: subgoal.actor_index, distances: maze.distances_to(&[subgoal.center]) });
        }
        Self {
            goal: maze.distances_to(&Vec::from_iter(goals.iter().map(|goal| goal.center()))),
            route: modelled_route(level, game, &goals).map(|route| maze.distances_along(&route)),
            maze,
            subgoals,
            regions: Vec::new(),
            by_place: FxHashMap::default(),
            queues: Default::default(),
            picks: 0,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.regions.len()
    }

    /// Returns each cell that the hero has been in, once.
    pub(super) fn cells(&self) -> Vec<Point> {
        let mut cells: Vec<_> = self.regions.iter().map(|region| region.cell).collect();
        cells.sort_unstable_by_key(|cell| (cell.x, cell.y));
        cells.dedup();
        cells
    }

    /// Chooses the state to play on from, and counts that as a try of its region.
    pub(super) fn pick(&mut self, rng: &mut Rng) -> Option<NodeId> {
        self.picks += 1;
        let turns = if self.subgoals.is_empty() { Strategy::TURNS_WITHOUT_SUBGOALS } else { Strategy::TURNS };
        let strategy = turns[self.picks as usize % turns.len()];
        let queue = &mut self.queues[strategy as usize];
        loop {
            let (priority, index) = queue.pop()?;
            let region = &mut self.regions[index];
            if priority == region.priority(strategy) {
                region.tries += 1;
                queue.push((region.priority(strategy), index));
                return Some(region.pick_state(rng));
            }
            // Another strategy has tried the region since it joined this queue, so it belongs further back.
            queue.push((region.priority(strategy), index));
        }
    }

    /// Keeps the console's state, which is that of `node`, if it is worth going back to. Returns whether it was.
    pub(super) fn offer(&mut self, console: &Console<Flow>, node: NodeId, tree: &Tree, rng: &mut Rng) -> bool {
        let game = console.game().platformer();
        let level = console.rom().level();
        let Some(hero) = hero_actor(game) else { return false };
        let Some(place) = Place::of(console) else { return false };
        let index = match self.by_place.get(&place) {
            Some(&index) => index,
            None => self.add_region(place, hero.body.rect.center(), level, game),
        };
        let state = State { pose: Pose::of(hero, level.tile()), node };
        self.regions[index].offer(state, tree, rng)
    }

    /// Adds an empty region for a place that the hero has just reached, and returns its index.
    fn add_region(&mut self, place: Place, hero: Point, level: &Level, game: &Platformer) -> usize {
        let achievements = game.achievements(level).score;
        let to_goal = self.maze.distance(&self.goal, hero);
        let to_subgoal = self.distance_to_subgoal(hero, level, game).unwrap_or(to_goal);
        let along_route = self.route.as_ref().map_or(to_subgoal, |route| self.maze.distance(route, hero));
        let region = Region {
            cell: place.cell,
            states: Vec::new(),
            goal_distance: to_goal - achievements * ACHIEVEMENT_TILES,
            subgoal_distance: to_subgoal - achievements * SUBGOAL_ACHIEVEMENT_TILES,
            route_distance: along_route - achievements * ACHIEVEMENT_TILES,
            achievements,
            tries: 0,
        };

        let index = self.regions.len();
        for strategy in Strategy::ALL {
            self.queues[strategy as usize].push((region.priority(strategy), index));
        }
        self.regions.push(region);
        self.by_place.insert(place, index);
        index
    }

    /// Returns the distance to the nearest subgoal that is still to be done.
    fn distance_to_subgoal(&self, hero: Point, level: &Level, game: &Platformer) -> Option<i64> {
        let undone: Vec<_> = game.subgoals(level).map(|subgoal| subgoal.actor_index).collect();
        let subgoals = self.subgoals.iter().filter(|subgoal| undone.contains(&subgoal.actor_index));
        subgoals.map(|subgoal| self.maze.distance(&subgoal.distances, hero)).min()
    }
}
