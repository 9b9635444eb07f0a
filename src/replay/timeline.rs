//! Every tick since power-on, kept as its buttons and a snapshot now and then.
//!
//! Any tick is reached by playing on from the snapshot before it, as a video is played from a keyframe. When memory is
//! short the keyframes are thinned out, the old more than the new, so going far back gets slower but never impossible.

use super::{Replay, Span};
use crate::console::{Console, Game, Snapshot};
use crate::input::Input;

const TICKS_PER_KEYFRAME: u64 = 60;
/// The memory for keyframes. Each is counted at twice its stored size, which is about what it takes in memory.
const BUDGET_BYTES: usize = 48 << 20;
const MAX_KEYFRAMES: usize = 600;
/// A state larger than this is not measured again within a level, since that would take a frame.
const LARGE_BYTES: usize = 1 << 20;
/// Room for an hour is set aside at the start, so that recording a tick never has to allocate.
const RESERVED_TICKS: usize = 216_000;

struct Keyframe<G> {
    snapshot: Snapshot<G>,
    bytes: usize,
    /// Whether it must stay, because playing on from an earlier one would not get here.
    is_pinned: bool,
}

/// The size of the last state that was measured, and the level that it was in.
#[derive(Clone, Copy)]
struct Measurement {
    level: usize,
    bytes: usize,
}

/// The past of a running game.
pub(crate) struct Timeline<G> {
    /// The buttons of every tick.
    pub recording: Replay,
    /// Whether keyframes are taken as the game goes on. Without them, going back plays from the start.
    pub takes_keyframes: bool,
    /// They are in order. There is always one, and nothing before it can be reached.
    keyframes: Vec<Keyframe<G>>,
    measured: Option<Measurement>,
}

impl<G: Game> Keyframe<G> {
    /// The keyframe that a timeline starts with, which is not counted against the budget.
    fn first(snapshot: Snapshot<G>) -> Self {
        Self { snapshot, bytes: 0, is_pinned: true }
    }

    fn tick(&self) -> u64 {
        self.snapshot.ticks()
    }
}

/// A recording of the right length for a console whose past is not known. It is marked as altered from the start.
fn placeholder<G: Game>(console: &Console<G>, recording: Replay) -> Replay {
    let mut placeholder = Replay::new(console, recording.setup);
    placeholder.altered = Some(0);
    placeholder.checksums.resize(console.ticks() as usize, 0);
    if console.ticks() > 0 {
        placeholder.spans.push(Span { end: console.ticks(), input: Input::NONE });
    }
    placeholder
}

impl<G: Game> Timeline<G> {
    /// Starts at the console's present state. `recording` is the way there.
    pub(crate) fn new(console: &Console<G>, mut recording: Replay, takes_keyframes: bool) -> Self {
        if recording.ticks() != console.ticks() {
            recording = placeholder(console, recording);
        }
        recording.checksums.reserve(RESERVED_TICKS);
        recording.spans.reserve(RESERVED_TICKS / 4);
        let keyframes = vec![Keyframe::first(console.snapshot())];
        Self { recording, takes_keyframes, keyframes, measured: None }
    }

    /// The earliest tick that can be gone back to.
    pub(crate) fn start(&self) -> u64 {
        self.keyframes[0].tick()
    }

    /// Lets it go back as far as an earlier state that the recording leads on from.
    pub(crate) fn reach_back_to(&mut self, snapshot: Snapshot<G>) {
        if snapshot.ticks() < self.start() {
            self.keyframes[0].is_pinned = false;
            self.keyframes.insert(0, Keyframe::first(snapshot));
        }
    }

    /// Notes the tick that has just been run.
    pub(crate) fn push(&mut self, input: Input, console: &Console<G>) {
        self.recording.push(input, console);
        if self.takes_keyframes && console.ticks().is_multiple_of(TICKS_PER_KEYFRAME) {
            self.add_keyframe(console, false);
        }
    }

    /// Notes that the game has been changed from outside, so that no buttons lead to its present state.
    pub(crate) fn mark_altered(&mut self, console: &Console<G>) {
        self.recording.altered.get_or_insert(console.ticks());
        self.keyframes.retain(|keyframe| keyframe.tick() < console.ticks());
        self.add_keyframe(console, true);
    }

    fn add_keyframe(&mut self, console: &Console<G>, is_pinned: bool) {
        let snapshot = console.snapshot();
        let level = console.rom().level_number();
        let bytes = match self.measured {
            Some(known) if known.level == level && known.bytes > LARGE_BYTES => known.bytes,
            _ => 2 * snapshot.stored_size(),
        };
        self.measured = Some(Measurement { level, bytes });
        self.keyframes.push(Keyframe { snapshot, bytes, is_pinned });
        self.thin_out(console.ticks());
    }

    fn is_over_budget(&self) -> bool {
        let bytes: usize = self.keyframes.iter().map(|keyframe| keyframe.bytes).sum();
        bytes > BUDGET_BYTES || self.keyframes.len() > MAX_KEYFRAMES
    }

    /// Drops the keyframes that will be missed least until the rest fit. The newest always stays.
    fn thin_out(&mut self, now: u64) {
        while self.is_over_budget() && self.keyframes.len() > 2 {
            let inner = 1..self.keyframes.len() - 1;
            let unpinned = inner.filter(|&index| !self.keyframes[index].is_pinned);
            let least_missed = unpinned.min_by_key(|&index| self.cost_of_dropping(index, now));
            // When all are pinned, the oldest part of the past is given up.
            self.keyframes.remove(least_missed.unwrap_or(0));
        }
    }

    /// The gap that a keyframe would leave, relative to its age: a long gap matters less far in the past.
    fn cost_of_dropping(&self, index: usize, now: u64) -> u64 {
        const PRECISION: u64 = 1 << 20;
        let gap = self.keyframes[index + 1].tick() - self.keyframes[index - 1].tick();
        let age = now - self.keyframes[index].tick();
        gap * PRECISION / (age + TICKS_PER_KEYFRAME)
    }

    /// Puts a console in the state of the last keyframe that is not after `tick`.
    pub(crate) fn restore_before(&self, console: &mut Console<G>, tick: u64) {
        if let Some(keyframe) = self.keyframes.iter().rfind(|keyframe| keyframe.tick() <= tick) {
            console.restore(&keyframe.snapshot);
        }
    }

    /// Returns how many ticks must be played in order to get to one.
    pub(crate) fn ticks_to_reach(&self, tick: u64) -> u64 {
        self.keyframes.iter().rev().find_map(|keyframe| tick.checked_sub(keyframe.tick())).unwrap_or(0)
    }

    /// Takes the console back to a tick, and forgets what came after. `on_the_way` may have snapshots from between the
    /// last keyframe and that tick, in order.
    pub(crate) fn go_back(&mut self, console: &mut Console<G>, tick: u64, on_the_way: &[Snapshot<G>]) {
        let tick = tick.clamp(self.start(), self.recording.ticks());
        self.keyframes.retain(|keyframe| keyframe.tick() <= tick);
        self.recording.truncate(tick);
        for snapshot in on_the_way {
            console.restore(snapshot);
            self.add_keyframe(console, false);
        }
        self.restore_before(console, tick);

        // A keyframe half of the way, and half again, makes the next steps back short.
        let mut halfway = console.ticks().midpoint(tick);
        while self.recording.step(console) {
            if console.ticks() == halfway && tick - halfway > 2 {
                self.add_keyframe(console, false);
                halfway = halfway.midpoint(tick);
            }
        }
    }

    fn inputs(&self, ticks: std::ops::Range<u64>) -> impl Iterator<Item = Input> {
        ticks.filter_map(|tick| self.recording.input(tick))
    }

    /// Gives another console, as this one was up to `ticks` ago, and the inputs from then on. It goes back no further
    /// than the last alteration.
    pub(crate) fn recent(&self, console: &Console<G>, ticks: u64) -> (Console<G>, Vec<Input>) {
        let last_pinned = self.keyframes.iter().rfind(|keyframe| keyframe.is_pinned);
        let earliest = last_pinned.map_or(self.start(), Keyframe::tick);
        let now = self.recording.ticks();
        let from = now.saturating_sub(ticks).max(earliest);

        let mut past = console.twin();
        self.restore_before(&mut past, from);
        while past.ticks() < from && self.recording.step(&mut past) {}
        self.recording.prepare(&mut past);
        (past, self.inputs(from..now).collect())
    }
}
