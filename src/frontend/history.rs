//! The game's past: its recording, rewinding, restarting, and the last ten seconds as a GIF.

use std::io;

use super::ghost::Ghost;
use super::input_source::InputSource;
use super::reload::EditTrial;
use super::{Frontend, RECENT_TICKS};
use crate::capture::GifWriter;
use crate::console::{Console, Game, Snapshot};
use crate::input::Input;
use crate::replay::{Replay, ReplayError, Setup, Timeline};

/// What the frontend remembers of one game. Another game starts a new history.
pub(super) struct History<G> {
    /// The state that the game starts in.
    pub power_on: Snapshot<G>,
    /// How that state was made.
    pub setup: Setup,
    pub timeline: Timeline<G>,
    pub source: InputSource,
    /// How the game parted from a replay, if it has.
    pub desync: Option<ReplayError>,
    pub ghost: Ghost,
    pub trial: EditTrial<G>,
}

impl<G: Game> History<G> {
    pub(super) fn new(console: &Console<G>, setup: Setup, takes_keyframes: bool) -> Self {
        let recording = Replay::new(console, setup.clone());
        Self {
            power_on: console.snapshot(),
            setup,
            timeline: Timeline::new(console, recording, takes_keyframes),
            source: InputSource::Players,
            desync: None,
            ghost: Ghost::default(),
            trial: EditTrial::default(),
        }
    }

    /// Starts the timeline again at the console's present state. `recording` is the way there.
    pub(super) fn start_timeline(&mut self, console: &Console<G>, recording: Replay) {
        self.timeline = Timeline::new(console, recording, self.timeline.takes_keyframes);
        self.trial.hide_paths();
    }
}

impl<G: Game> Frontend<G> {
    /// The game so far, without whatever has been rewound.
    pub fn recording(&self) -> &Replay {
        &self.history.timeline.recording
    }

    /// Goes back some ticks, as far as power-on or the last reload.
    pub fn rewind(&mut self, ticks: u64) {
        self.rewind_to(self.console.ticks().saturating_sub(ticks), &[]);
    }

    /// `on_the_way` may have snapshots that lead up to the tick.
    pub(super) fn rewind_to(&mut self, tick: u64, on_the_way: &[Snapshot<G>]) {
        self.history.timeline.go_back(&mut self.console, tick, on_the_way);
        self.requests.progress_base = None;
        if tick < self.history.timeline.start() {
            self.notice.show_briefly("Nothing earlier is kept");
        }
    }

    /// Goes back to power-on.
    pub fn restart(&mut self) {
        self.replaying = None;
        self.console.restore(&self.history.power_on);
        self.requests.progress_base = None;
        let recording = Replay::new(&self.console, self.history.setup.clone());
        self.history.start_timeline(&self.console, recording);
    }

    /// Gives another console as this one was ten seconds ago, and the inputs that bring it up to now.
    pub fn last_seconds(&self) -> (Console<G>, Vec<Input>) {
        self.history.timeline.recent(&self.console, RECENT_TICKS.into())
    }

    /// Gives the work of making those seconds into a GIF, which may be done on any thread.
    pub(super) fn gif_encoder(&self) -> impl FnOnce() -> io::Result<Vec<u8>> + Send + use<G> {
        let (mut console, inputs) = self.last_seconds();
        move || {
            let mut gif = GifWriter::new(Vec::new(), console.rom().profile().screen())?;
            for input in inputs {
                console.step(input);
                gif.push(&console.screenshot())?;
            }
            gif.finish()
        }
    }
}
