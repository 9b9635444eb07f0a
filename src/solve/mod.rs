//! Searches the real game for buttons that reach the goal.
//!
//! It keeps a few states for each small region of the level and each set of things achieved there (keys, switches, blows
//! to a boss). Over and over it picks a region, goes back to one of its states and plays on at random, keeping whatever is
//! new. Regions are picked in turn for being near the goal, near something still to do, and little tried.

mod field;
mod moves;
mod polish;

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use field::{Field, Maze};
use moves::{Hands, Stretch};
use rustc_hash::FxHashMap;

use crate::console::Progress;
use crate::console::{Console, Game, Snapshot};
use crate::flow::Flow;
use crate::input::{Button, Buttons, Input};
use crate::inspect::{Overview, ink};
use crate::kit::vocabulary::Kind;
use crate::math::{Point, Rect, Rng};
use crate::ppu::Bitmap;
use crate::replay::Replay;
use crate::rom::Rom;

const STATES_PER_REGION: usize = 20;
const STRETCHES_PER_TRY: usize = 10;
const SNAPSHOT_BYTES: usize = 400 << 20;
/// The search ends here, before it has taken all memory.
const MAX_NODES: usize = 12_000_000;
/// The most things to do that have a distance field of their own.
const MAX_ERRANDS: usize = 24;
/// What having done one of them is worth, in tiles of distance.
const ERRAND_TILES: i64 = 30;
/// Dialogue and cutscenes are sat through for this long at most.
const PATIENCE_TICKS: u32 = 3600;

/// A state, as the stretch of buttons that leads to it from another.
#[derive(Clone, Copy)]
struct Node {
    parent: u32,
    stretch: Stretch,
    ticks: u32,
}

struct Region {
    /// Each with what tells it from the others.
    states: Vec<(u32, u32)>,
    /// For each of the queues, its distance.
    distances: [i64; 3],
    tries: i64,
    cell: Point,
}

/// A search for a route through a level.
///
/// ```
/// let mut solver = tilebeam::internal::Solver::new(&tilebeam::starter_rom());
/// while solver.search(100) {}
/// solver.shorten();
/// assert!(solver.replay().is_some());
/// ```
pub struct Solver {
    console: Console<Flow>,
    start: Snapshot<Flow>,
    rng: Rng,
    maze: Maze,
    goal: Field,
    /// Each with the index of its spawn.
    errands: Vec<(usize, Field)>,
    nodes: Vec<Node>,
    regions: Vec<Region>,
    by_place: FxHashMap<(Point, u64), usize>,
    queues: [BinaryHeap<(Reverse<i64>, usize)>; 3],
    snapshots: FxHashMap<u32, Snapshot<Flow>>,
    /// The oldest first, and how many there may be.
    cached: (VecDeque<u32>, usize),
    tries: u64,
    ticks: u64,
    won: Option<u32>,
    polish: Option<polish::Polish>,
}

/// The hero's region with a mark of what has been achieved, and how much that is.
fn place(console: &Console<Flow>) -> Option<((Point, u64), i64)> {
    let level = console.rom().level();
    let hero = console.game().hero()?;
    let achievements = console.game().platformer().achievements(level);
    let done = achievements.score;
    let signature = achievements.signature;
    Some(((hero.rect.center().cell(Point::new(2 * level.tile(), level.tile() * 3 / 2)), signature), done))
}

impl Solver {
    /// Starts on the first tick of the level that the ROM is open at.
    pub fn new(rom: &Rom) -> Self {
        Self::with(rom, true)
    }

    /// Leaving out the scripts' drawing is several times quicker, but a route that is found so has to be confirmed.
    fn with(rom: &Rom, unseen: bool) -> Self {
        let mut console = Console::new(rom.clone(), Flow::in_level(rom, Progress::default()));
        let level = rom.level();
        console.set_unseen(unseen);
        let start = console.snapshot();
        let maze = Maze::new(level);
        let game = console.game().platformer();
        let goals = game
            .world()
            .iter()
            .filter(|(_, actor)| actor.data.kind == Kind::Goal)
            .map(|(_, goal)| goal.body.rect.center());
        let errands =
            game.subgoals(level).take(MAX_ERRANDS).map(|it| (it.actor_index, maze.field([it.center].into_iter())));
        let mut solver = Self {
            goal: maze.field(goals),
            errands: errands.collect(),
            cached: (VecDeque::new(), (SNAPSHOT_BYTES / start.stored_size()).clamp(8, 20_000)),
            start,
            maze,
            console,
            rng: Rng::new(1),
            nodes: vec![Node { parent: 0, stretch: (Buttons::NONE, 0), ticks: 0 }],
            regions: Vec::new(),
            by_place: FxHashMap::default(),
            queues: Default::default(),
            snapshots: FxHashMap::default(),
            tries: 0,
            ticks: 0,
            won: None,
            polish: None,
        };
        solver.file(0);
        solver
    }

    /// Makes some more tries, each of a second or two of play. False once there is a route, or nothing left to try.
    pub fn search(&mut self, tries: u32) -> bool {
        (0..tries).all(|_| self.won.is_none() && self.nodes.len() < MAX_NODES && self.try_once().is_some())
            && self.won.is_none()
    }

    /// How many ticks it has played, and how many places it has reached.
    pub fn effort(&self) -> (u64, usize) {
        (self.ticks, self.regions.len())
    }

    /// The error that a script has stopped the game with, if the last try met one.
    pub fn failure(&self) -> Option<&str> {
        self.console.game().failure()
    }

    fn rank(region: &Region, queue: usize) -> Reverse<i64> {
        Reverse(region.distances[queue] * 2 + region.tries * [3, 3, 1][queue])
    }

    fn pick(&mut self) -> Option<u32> {
        self.tries += 1;
        let turn = if self.errands.is_empty() { [0, 0, 2, 0] } else { [0, 1, 2, 1] };
        let queue = turn[self.tries as usize % 4];
        loop {
            // Another queue may have tried the region since this one ranked it.
            let (rank, index) = self.queues[queue].pop()?;
            let region = &mut self.regions[index];
            let is_current = rank == Self::rank(region, queue);
            region.tries += i64::from(is_current);
            self.queues[queue].push((Self::rank(region, queue), index));
            if is_current {
                // Of two, the healthier and then the grounded, which is how their marks sort.
                let mut any = || region.states[self.rng.range(0..=region.states.len() as i32 - 1) as usize];
                return Some(std::cmp::max_by_key(any(), any(), |&(mark, _)| mark >> 16).1);
            }
        }
    }

    fn hold(&mut self, (buttons, ticks): Stretch) {
        for _ in 0..ticks {
            self.console.step(buttons);
        }
        self.ticks += u64::from(ticks);
    }

    /// The stretches from the nearest node that passes `is_known` to `node`, and that one.
    fn way(&self, mut node: u32, is_known: impl Fn(u32) -> bool) -> (u32, Vec<u32>) {
        let mut way = Vec::new();
        while node != 0 && !is_known(node) {
            way.push(node);
            node = self.nodes[node as usize].parent;
        }
        way.reverse();
        (node, way)
    }

    fn go_to(&mut self, node: u32) {
        let (from, way) = self.way(node, |node| self.snapshots.contains_key(&node));
        self.console.restore(self.snapshots.get(&from).unwrap_or(&self.start));
        for (&step, left) in way.iter().zip((0..way.len()).rev()) {
            self.hold(self.nodes[step as usize].stretch);
            if left % 64 == 0 {
                self.snapshots.insert(step, self.console.snapshot());
                self.cached.0.push_back(step);
                let oldest = (self.cached.0.len() > self.cached.1).then(|| self.cached.0.pop_front()).flatten();
                if let Some(oldest) = oldest {
                    drop(self.snapshots.remove(&oldest));
                }
            }
        }
    }

    fn extend(&mut self, parent: u32, stretch: Stretch) -> u32 {
        self.hold(stretch);
        self.nodes.push(Node { parent, stretch, ticks: self.nodes[parent as usize].ticks + u32::from(stretch.1) });
        self.nodes.len() as u32 - 1
    }

    fn try_once(&mut self) -> Option<()> {
        let mut node = self.pick()?;
        self.go_to(node);
        let abilities = self.console.game().platformer().abilities();
        let mut hands = Hands::new(&mut self.rng, abilities, self.nodes[node as usize].stretch.0);
        let mut kept = self.nodes.len();
        for _ in 0..STRETCHES_PER_TRY {
            let stretch = hands.next(&mut self.rng, self.console.game().hero().is_some_and(|hero| hero.grounded));
            node = self.extend(node, stretch);
            for turn in 0..PATIENCE_TICKS / 4 {
                let game = self.console.game().platformer();
                if game.is_won() || game.obeys_player() {
                    break;
                }
                node = self.extend(node, (Buttons::NONE.with(Button::A, turn % 2 == 1), 4));
            }
            let game = self.console.game();
            if game.platformer().is_won() {
                if !self.accept(node) {
                    *self = Self::with(&self.console.rom().at_level(self.start.level())?, false);
                }
                return Some(());
            }
            if game.failure().is_some() {
                return None;
            }
            if self.is_lost() {
                break;
            }
            if self.file(node) {
                kept = self.nodes.len();
            }
        }
        self.nodes.truncate(kept);
        Some(())
    }

    /// Takes a node as the end of the route, if the way to it wins the game as a player would see it.
    fn accept(&mut self, node: u32) -> bool {
        let before = self.won.replace(node);
        let mut wins = false;
        self.walk(|_, console| wins = console.game().platformer().is_won());
        self.won = if wins { self.won } else { before };
        wins
    }

    fn is_lost(&self) -> bool {
        let game = self.console.game();
        game.platformer().deaths() > 0 || game.hero().is_none() || !game.is_playing(self.start.level())
    }

    /// Keeps the console's state if it is worth keeping, and says whether it was.
    fn file(&mut self, node: u32) -> bool {
        let game = self.console.game().platformer();
        let level = self.console.rom().level();
        let Some(hero) = game.player(0).and_then(|hero| game.world().get(hero)) else { return false };
        let at = hero.body.rect.center();
        let tile = level.tile();
        let velocity = hero.body.velocity;
        let Some(((cell, signature), done)) = place(&self.console) else { return false };
        let health = hero.health.map_or(0, |health| health.points);
        let index = *self.by_place.entry((cell, signature)).or_insert_with(|| {
            let bonus = done * ERRAND_TILES;
            let pending: Vec<_> = game.subgoals(level).map(|subgoal| subgoal.actor_index).collect();
            let errands = self
                .errands
                .iter()
                .filter(|(spawn, _)| pending.contains(spawn))
                .map(|(_, field)| self.maze.steps(field, at));
            let goal = self.maze.steps(&self.goal, at);
            let region = Region {
                states: Vec::new(),
                distances: [goal - bonus, errands.min().unwrap_or(goal) - 10 * bonus, -done],
                tries: 0,
                cell,
            };
            for (queue, heap) in self.queues.iter_mut().enumerate() {
                heap.push((Self::rank(&region, queue), self.regions.len()));
            }
            self.regions.push(region);
            self.regions.len() - 1
        });
        let part = |at: i32| (at * 2).div_euclid(tile).rem_euclid(4);
        let marks = [
            health.min(15),
            hero.body.contacts.ground.into(),
            part(at.x),
            part(at.y) / 2,
            velocity.x.signum() + 1,
            velocity.y.signum() + 1,
        ];
        let mark = marks.into_iter().fold(0, |mark, part| mark << 4 | part.unsigned_abs());
        let states = &mut self.regions[index].states;
        let slot = match states.iter().position(|&(own, _)| own == mark) {
            // A quicker way there is better, and now and then any other, since what moves will be elsewhere by then.
            Some(same) => Some(same).filter(|&same| {
                self.nodes[node as usize].ticks < self.nodes[states[same].1 as usize].ticks || self.rng.one_in(8)
            }),
            None if states.len() < STATES_PER_REGION => {
                states.push((mark, node));
                return true;
            }
            None => Some(self.rng.range(0..=STATES_PER_REGION as i32 - 1) as usize)
                .filter(|&any| states[any].0 >> 16 <= mark >> 16),
        };
        slot.map(|slot| states[slot] = (mark, node)).is_some()
    }

    /// Plays the route on a console of its own up to the goal, calling `visit` after each tick.
    fn walk(&self, mut visit: impl FnMut(Input, &Console<Flow>)) -> Option<()> {
        let mut console = self.console.twin();
        console.restore(&self.start);
        let stretches = self.way(self.won?, |_| false).1.into_iter().map(|node| self.nodes[node as usize].stretch);
        for buttons in stretches.flat_map(|(buttons, ticks)| std::iter::repeat_n(buttons, ticks.into())) {
            if !console.game().platformer().is_won() {
                console.step(buttons);
                visit(buttons.into(), &console);
            }
        }
        Some(())
    }

    /// The route, if one has been found. It starts from [`Flow::in_level`] with no progress.
    pub fn replay(&self) -> Option<Replay> {
        let mut inputs = Vec::new();
        let mut console = self.console.twin();
        self.walk(|input, _| inputs.push(input))?;
        console.restore(&self.start);
        Some(Replay::record(&mut console, inputs))
    }

    /// The level with the route drawn over it, or without one, with the places that were reached.
    pub fn picture(&self) -> Bitmap {
        let rom = self.console.rom().at_level(self.start.level()).unwrap_or_else(|| self.console.rom().clone());
        let mut overview = Overview::new(&rom);
        let mut path = Vec::new();
        let tile = rom.level().tile();
        if self
            .walk(|_, console| path.extend(console.game().hero().map(|hero| overview.point(hero.rect.center()))))
            .is_none()
        {
            let size = Point::new(2 * tile, tile * 3 / 2);
            let mut cells = self.regions.iter().map(|region| (region.cell.x, region.cell.y)).collect::<Vec<_>>();
            cells.sort_unstable();
            cells.dedup();
            for cell in cells {
                overview.fill(Rect::at(Point::from(cell).times(size), size), ink::AZURE.with_alpha(120));
            }
            return overview.finish("Not found. Blue: reached");
        }
        let mut canvas = overview.canvas();
        for (color, unit) in [(ink::INK, 4), (ink::GOLD, 2)] {
            canvas.unit = unit;
            // A door takes the hero far in one tick.
            let legs = path.windows(2).filter(|leg| leg[0].x.abs_diff(leg[1].x).max(leg[0].y.abs_diff(leg[1].y)) < 40);
            for leg in legs {
                canvas.line(leg[0], leg[1], color);
            }
        }
        overview.finish(&format!("Route of {:.1} s", path.len() as f64 / 60.0))
    }
}
