//! Makes the recorded player for a teacher's level, by a breadth-first search of what the fox can do at 60 frames a
//! second.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::{Course, OwnLevel};
use crate::lab::STEP_S;
use crate::lab::hero::{Hero, Keys};
use crate::math::{Point, Rect};

/// The player changes what he holds no more often than this.
const MOVE_TICKS: u32 = 6;
pub(super) const MOVE_S: f64 = MOVE_TICKS as f64 * STEP_S;
/// The window shows a minute, and that must include the verdict.
const MAX_ROUTE_S: f64 = 55.0;
const MAX_NODES: usize = 400_000;
/// Places are told apart by this many squares to a tile's side, and speeds by this many pixels a second.
const SQUARES_PER_TILE: f64 = 2.0;
const SPEED_STEP: f64 = 110.0;
/// A route that leads less far than this from the start makes no lesson.
const MIN_TILES: i32 = 3;

pub(super) struct Route {
    pub moves: Vec<Keys>,
    /// The fox ends up standing here.
    pub end: Point,
    pub reaches_goal: bool,
}

/// The fox after some moves.
struct Node {
    hero: Hero,
    /// The node that he came from, and what he held on the way. The start has none.
    came_by: Option<(usize, Keys)>,
}

fn feet(hero: &Hero) -> Point {
    Point::new(hero.x.round() as i32, hero.y.round() as i32)
}

/// Finds the quickest way to the goal. Failing that it is the way to the ground nearest to the goal, or if the level
/// has no goal, to the ground farthest from the start.
pub(super) fn find(level: &OwnLevel, goal: Option<Rect>) -> Option<Route> {
    let distance = |from: Point, to: Point| (from.x - to.x).abs() + (from.y - to.y).abs();
    let shortfall = |at: Point| match goal {
        Some(goal) => distance(at, goal.feet()),
        None => -distance(at, level.start()),
    };
    let is_at_goal = |at: Point| goal.is_some_and(|goal| goal.grown(1, level.tile()).contains(at));

    let nodes = explore(level, is_at_goal);
    let standing = (0..nodes.len()).filter(|&index| nodes[index].hero.is_on_ground());
    let far_enough =
        standing.filter(|&index| distance(feet(&nodes[index].hero), level.start()) >= MIN_TILES * level.tile());
    let best = far_enough.min_by_key(|&index| {
        let at = feet(&nodes[index].hero);
        (!is_at_goal(at), shortfall(at))
    })?;

    let mut moves = Vec::new();
    let mut index = best;
    while let Some((earlier, keys)) = nodes[index].came_by {
        moves.push(keys);
        index = earlier;
    }
    moves.reverse();
    let end = feet(&nodes[best].hero);
    Some(Route { moves, end, reaches_goal: is_at_goal(end) })
}

/// Lists what the fox can get to, the soonest first, until he stands at the goal.
fn explore(level: &OwnLevel, is_at_goal: impl Fn(Point) -> bool) -> Vec<Node> {
    let square = f64::from(level.tile()) / SQUARES_PER_TILE;
    let mut nodes = vec![Node { hero: Hero::new(level, 0), came_by: None }];
    let mut waiting = VecDeque::from([0]);
    let mut seen = FxHashSet::default();
    while let Some(index) = waiting.pop_front() {
        let from = nodes[index].hero;
        if nodes.len() > MAX_NODES || from.age_s > MAX_ROUTE_S {
            break;
        }
        for keys in choices(&from) {
            let mut hero = from;
            for _ in 0..MOVE_TICKS {
                hero.update(level, keys, STEP_S);
            }
            let place = [hero.x / square, hero.y / square, hero.fall_speed / level.size() / SPEED_STEP];
            if hero.end.is_some() || !seen.insert((place.map(|value| value.floor() as i32), hero.is_on_ground())) {
                continue;
            }
            waiting.push_back(nodes.len());
            nodes.push(Node { hero, came_by: Some((index, keys)) });
            if hero.is_on_ground() && is_at_goal(feet(&hero)) {
                return nodes;
            }
        }
    }
    nodes
}

/// Running comes before jumping, so that of two routes that are as quick, the calmer is found.
fn choices(hero: &Hero) -> Vec<Keys> {
    let mut choices = Vec::new();
    for jump in [false, true] {
        if !jump || hero.is_on_ground() {
            choices.extend([1, -1, 0].map(|x| Keys { x, jump }));
        }
    }
    choices
}
