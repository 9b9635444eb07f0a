//! Searches the real game for buttons that reach the goal.
//!
//! The search keeps a few states for each small region of the level and each set of things achieved there (keys,
//! switches, blows to a boss). Over and over it picks a region, goes back to one of its states and plays on at random,
//! keeping whatever is new. Its random numbers have a fixed seed, so a level always gives the same route.
//!
//! `regions` decides which states are kept and which is tried next, guided by the distances in `field`. `tree`
//! remembers the buttons that lead to each state, and `moves` makes up new ones. Once there is a route, `polish`
//! shortens it, and `route` turns it into a replay or a picture.

mod field;
mod moves;
mod polish;
mod regions;
mod route;
mod tree;

use moves::{Move, RandomPlayer};
use polish::BeamSearch;
use regions::Regions;
use tree::{NodeId, SnapshotCache, Tree};

use crate::console::{Console, Game, Progress, Snapshot};
use crate::flow::Flow;
use crate::input::{Button, Buttons};
use crate::kit::vocabulary::OBJECTIVE;
use crate::math::Rng;
use crate::rom::Rom;

const SEED: u64 = 1;
const MOVES_PER_TRY: usize = 10;
/// The search ends here, before it has taken all memory.
const MAX_NODES: usize = 12_000_000;
/// Dialogue and cutscenes are sat through for this long at most.
const MAX_CUTSCENE_TICKS: u32 = 3600;
/// To page through dialogue, A is let go and held in turn, for this long each.
const TAP_TICKS: u8 = 4;
/// When a state has to be reached by playing its moves again, a snapshot is kept after every so many of them.
const MOVES_PER_SNAPSHOT: usize = 64;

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
    tree: Tree,
    regions: Regions,
    snapshots: SnapshotCache,
    ticks_played: u64,
    /// The node at which the best route so far reaches the goal.
    route_end: Option<NodeId>,
    /// The search for a shorter route, once that has begun.
    shortening: Option<BeamSearch>,
}

impl Solver {
    /// Starts on the first tick of the level that the ROM is open at.
    pub fn new(rom: &Rom) -> Self {
        Self::start(rom, true)
    }

    /// Whether there is anything that could end the level that the ROM is open at.
    pub fn can_end(rom: &Rom) -> bool {
        let level = rom.level();
        let has_objective =
            level.areas().first().is_some_and(|area| !["goal", "none"].contains(&OBJECTIVE.text(&area.properties)));
        has_objective || rom.project().scripts.is_some() || level.spawns().iter().any(|spawn| spawn.class == "goal")
    }

    /// Leaving out the scripts' drawing is several times quicker, but a route that is found so has to be confirmed.
    fn start(rom: &Rom, skips_drawing: bool) -> Self {
        let mut console = Console::new(rom.clone(), Flow::in_level(rom, Progress::default()));
        console.set_unseen(skips_drawing);
        let start = console.snapshot();
        let mut solver = Self {
            regions: Regions::new(rom.level(), console.game().platformer()),
            snapshots: SnapshotCache::new(start.stored_size()),
            console,
            start,
            rng: Rng::new(SEED),
            tree: Tree::new(),
            ticks_played: 0,
            route_end: None,
            shortening: None,
        };
        solver.keep_if_useful(Tree::ROOT);
        solver
    }

    /// Makes some more tries, each of a second or two of play. Returns false once there is a route, or nothing left to
    /// try.
    pub fn search(&mut self, tries: u32) -> bool {
        for _ in 0..tries {
            if self.route_end.is_some() || self.tree.len() >= MAX_NODES {
                return false;
            }
            let can_go_on = self.try_once();
            if !can_go_on {
                return false;
            }
        }
        self.route_end.is_none()
    }

    /// Returns how many ticks it has played, and how many places it has reached.
    pub fn effort(&self) -> (u64, usize) {
        (self.ticks_played, self.regions.len())
    }

    /// Returns the error that a script has stopped the game with, if the last try met one.
    pub fn failure(&self) -> Option<&str> {
        self.console.game().failure()
    }

    /// Goes back to a promising state and plays a few random moves from it. Returns false if the search cannot go on.
    fn try_once(&mut self) -> bool {
        let Some(mut node) = self.regions.pick(&mut self.rng) else { return false };
        self.go_to(node);

        let abilities = self.console.game().platformer().abilities();
        let mut player = RandomPlayer::new(&mut self.rng, abilities, self.tree[node].last_move.buttons);
        let mut nodes_needed = self.tree.len();
        for _ in 0..MOVES_PER_TRY {
            let grounded = self.console.game().hero().is_some_and(|hero| hero.grounded);
            let next_move = player.next_move(&mut self.rng, grounded);
            node = self.play_from(node, next_move);
            node = self.sit_through_cutscene(node);

            if self.is_won() {
                if self.accept_route(node) {
                    return true;
                }
                return self.restart_with_drawing();
            }
            if self.failure().is_some() {
                return false;
            }
            if self.is_lost() {
                break;
            }
            if self.keep_if_useful(node) {
                nodes_needed = self.tree.len();
            }
        }
        // The moves after the last state that was kept lead to nothing that will be visited again.
        self.tree.truncate(nodes_needed);
        true
    }

    /// Starts the search afresh for a game whose drawing turns out to affect its play. Returns whether it could.
    fn restart_with_drawing(&mut self) -> bool {
        let Some(rom) = self.console.rom().at_level(self.start.level()) else { return false };
        *self = Self::start(&rom, false);
        true
    }

    /// Puts the console in the state of a node, by playing on from the nearest ancestor that has a snapshot.
    fn go_to(&mut self, node: NodeId) {
        let (ancestor, path) = self.tree.path_to(node, |node| self.snapshots.get(node).is_some());
        self.console.restore(self.snapshots.get(ancestor).unwrap_or(&self.start));
        for (index, &step) in path.iter().enumerate() {
            self.play(self.tree[step].last_move);
            // Counting from the end gives the node itself a snapshot.
            let moves_left = path.len() - 1 - index;
            if moves_left.is_multiple_of(MOVES_PER_SNAPSHOT) {
                self.snapshots.insert(step, self.console.snapshot());
            }
        }
    }

    fn play(&mut self, Move { buttons, ticks }: Move) {
        for _ in 0..ticks {
            self.console.step(buttons);
        }
        self.ticks_played += u64::from(ticks);
    }

    /// Plays a move on the console, which must be in the state of `parent`, and returns the new node.
    fn play_from(&mut self, parent: NodeId, next_move: Move) -> NodeId {
        self.play(next_move);
        self.tree.add(parent, next_move)
    }

    /// Taps A until the player is in control again, and returns the node at which that is so.
    fn sit_through_cutscene(&mut self, mut node: NodeId) -> NodeId {
        for turn in 0..MAX_CUTSCENE_TICKS / u32::from(TAP_TICKS) {
            if self.is_won() || self.console.game().platformer().obeys_player() {
                break;
            }
            let buttons = Buttons::NONE.with(Button::A, turn % 2 == 1);
            node = self.play_from(node, Move { buttons, ticks: TAP_TICKS });
        }
        node
    }

    fn is_won(&self) -> bool {
        self.console.game().platformer().is_won()
    }

    fn is_lost(&self) -> bool {
        let game = self.console.game();
        game.platformer().deaths() > 0 || game.hero().is_none() || !game.is_playing(self.start.level())
    }

    /// Keeps the console's state, which is that of `node`, if it is worth going back to. Returns whether it was.
    fn keep_if_useful(&mut self, node: NodeId) -> bool {
        self.regions.offer(&self.console, node, &self.tree, &mut self.rng)
    }
}
