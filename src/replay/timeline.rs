//! Every tick since power-on, kept as its buttons and a snapshot now and then.
//!
//! Any tick is reached by playing on from the snapshot before it. When memory is short, snapshots are thinned out, the
//! old more than the new, so going far back gets slower and never impossible.

use super::Replay;
use crate::console::{Console, Game, Snapshot};
use crate::input::Input;

const KEY_TICKS: u64 = 60;
/// For snapshots, each counted at twice its stored size.
const BUDGET_BYTES: usize = 48 << 20;
const MAX_KEYS: usize = 600;
/// A state larger than this is not measured again within a level, since that would take a frame.
const LARGE_BYTES: usize = 1 << 20;
/// Room that is set aside for the log: an hour of ticks.
const RESERVED_TICKS: usize = 216_000;

struct Key<G> {
    snapshot: Snapshot<G>,
    bytes: usize,
    /// Whether playing on from an earlier one would not get here.
    pinned: bool,
}

pub(crate) struct Timeline<G> {
    pub log: Replay,
    /// In order. There is always one, and nothing before it can be reached.
    keys: Vec<Key<G>>,
    /// Whether snapshots are taken as the game goes on.
    pub rewinds: bool,
    /// The level and the size of the last state that was measured.
    measured: Option<(usize, usize)>,
}

impl<G: Game> Timeline<G> {
    /// `log` is the way to the console's state.
    pub(crate) fn new(console: &Console<G>, mut log: Replay, rewinds: bool) -> Self {
        if log.ticks() != console.ticks() {
            log = Replay { setup: log.setup, altered: Some(0), ..Replay::new(console) };
            log.sums.resize(console.ticks() as usize, 0);
            log.stretches.extend((console.ticks() > 0).then_some((console.ticks(), Input::NONE)));
        }
        log.sums.reserve(RESERVED_TICKS);
        log.stretches.reserve(RESERVED_TICKS / 4);
        Self { log, keys: vec![Key { snapshot: console.snapshot(), bytes: 0, pinned: true }], rewinds, measured: None }
    }

    /// The earliest tick that can be gone back to.
    pub(crate) fn start(&self) -> u64 {
        self.keys[0].snapshot.ticks()
    }

    /// Lets it go back as far as an earlier state that the log leads on from.
    pub(crate) fn reach_back_to(&mut self, snapshot: Snapshot<G>) {
        if snapshot.ticks() < self.start() {
            self.keys[0].pinned = false;
            self.keys.insert(0, Key { snapshot, bytes: 0, pinned: true });
        }
    }

    /// Notes the tick that has just been run.
    pub(crate) fn push(&mut self, input: Input, console: &Console<G>) {
        self.log.push(input, console);
        if self.rewinds && console.ticks().is_multiple_of(KEY_TICKS) {
            self.keep(console, false);
        }
    }

    /// Notes that the game has been changed from outside.
    pub(crate) fn alter(&mut self, console: &Console<G>) {
        self.log.altered.get_or_insert(console.ticks());
        self.keys.retain(|key| key.snapshot.ticks() < console.ticks());
        self.keep(console, true);
    }

    fn keep(&mut self, console: &Console<G>, pinned: bool) {
        let (snapshot, level) = (console.snapshot(), console.rom().level_number());
        let known = self.measured.filter(|&(own, bytes)| own == level && bytes > LARGE_BYTES);
        let (_, bytes) = *self.measured.insert(known.unwrap_or_else(|| (level, 2 * snapshot.stored_size())));
        self.keys.push(Key { snapshot, bytes, pinned });
        while self.keys.len() > MAX_KEYS || self.keys.iter().map(|key| key.bytes).sum::<usize>() > BUDGET_BYTES {
            let tick = |index: usize| self.keys[index].snapshot.ticks();
            let loss = |&index: &usize| {
                ((tick(index + 1) - tick(index - 1)) << 20) / (console.ticks() - tick(index) + KEY_TICKS)
            };
            match (1..self.keys.len() - 1).filter(|&index| !self.keys[index].pinned).min_by_key(loss) {
                Some(least) => _ = self.keys.remove(least),
                None if self.keys.len() > 2 => _ = self.keys.remove(0),
                None => break,
            }
        }
    }

    /// Takes the console back to a tick, and forgets what came after.
    pub(crate) fn go_back(&mut self, console: &mut Console<G>, tick: u64) {
        let tick = tick.clamp(self.start(), self.log.ticks());
        self.keys.retain(|key| key.snapshot.ticks() <= tick);
        self.log.truncate(tick);
        console.restore(&self.keys[self.keys.len() - 1].snapshot);
        // A snapshot half of the way, and half again, makes the next steps back short.
        let mut half = console.ticks().midpoint(tick);
        while let Some(input) = self.log.input(console.ticks()) {
            console.step(input);
            if console.ticks() == half && tick - half > 2 {
                self.keep(console, false);
                half = half.midpoint(tick);
            }
        }
    }

    /// Another console, as this one was up to `ticks` ago but since it was last altered, and the inputs from then on.
    pub(crate) fn recent(&self, console: &Console<G>, ticks: u64) -> (Console<G>, Vec<Input>) {
        let pinned = self.keys.iter().rfind(|key| key.pinned).map_or(0, |key| key.snapshot.ticks());
        let from = self.log.ticks().saturating_sub(ticks).max(pinned).max(self.start());
        let mut past = console.twin();
        self.keys
            .iter()
            .rfind(|key| key.snapshot.ticks() <= from)
            .into_iter()
            .for_each(|key| past.restore(&key.snapshot));
        let inputs = |from: u64, to: u64| (from..to).filter_map(|tick| self.log.input(tick));
        inputs(past.ticks(), from).for_each(|input| past.step(input));
        (past, inputs(from, self.log.ticks()).collect())
    }
}
