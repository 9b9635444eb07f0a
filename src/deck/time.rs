//! Replays, ghosts, save states, and reloading a game as it runs.

use std::collections::BTreeMap;
use std::io::{self, Write};

use super::Deck;
use crate::capture::GifWriter;
use crate::console::{Console, Game, Snapshot};
use crate::input::{Input, InputScript};
use crate::math::Point;
use crate::pace::TICKS_PER_SECOND;
use crate::replay::{Replay, ReplayError, SaveState, Timeline};
use crate::rom::Rom;

const PAST_SECONDS: u32 = 10;

/// Where buttons come from, other than the players.
#[derive(Default)]
pub(super) enum Feed {
    #[default]
    Live,
    Script(InputScript),
    Replay(Replay),
    /// From this tick on.
    Past(u64, Vec<Input>),
}

/// The last seconds before an edit.
pub(super) struct Past<G> {
    console: Console<G>,
    inputs: Vec<Input>,
}

/// The hero's way through those seconds before the edit, and after it so far.
#[derive(Default)]
pub(super) struct Paths {
    pub old: Vec<Point>,
    pub new: Vec<Point>,
    /// For how many more ticks they are shown.
    pub ticks_left: u32,
}

/// A console for a game in another ROM. Games other than ours are taken as they are.
fn moved<G: Game>(from: &Console<G>, rom: &Rom, keep_actors: bool) -> Console<G> {
    let mut game = from.game().clone();
    let opened = game.tools_mut().and_then(|tools| tools.move_to_rom(from.rom(), rom, keep_actors));
    from.transplanted(opened.unwrap_or_else(|| rom.clone()), game)
}

/// Whether the game knows how to move into an edited ROM.
fn can_move<G: Game>(console: &Console<G>) -> bool {
    let mut game = console.game().clone();
    game.tools_mut().is_some_and(|tools| tools.move_to_rom(console.rom(), console.rom(), false).is_some())
}

/// The level and the ticks into it, by which a ghost keeps in step whatever time goes in menus and restarts.
pub(super) fn moment<G: Game>(console: &Console<G>) -> (usize, u64) {
    let ticks = console.game().tools().and_then(|tools| tools.level_ticks()).unwrap_or(console.ticks());
    (console.rom().level_number(), ticks)
}

impl<G: Game> Deck<G> {
    /// Takes the first player's buttons from a script for as long as it lasts.
    pub fn play_script(&mut self, script: InputScript) {
        self.feed = Feed::Script(script);
    }

    /// Plays a replay from power-on, until it ends, the game parts from it, or a player takes over by pressing a button.
    pub fn play_replay(&mut self, replay: Replay) -> Result<(), ReplayError> {
        replay.belongs_to(&self.console)?;
        self.restart();
        self.feed = Feed::Replay(replay);
        Ok(())
    }

    /// How the game parted from the replay, if it has.
    pub fn desync(&self) -> Option<&ReplayError> {
        self.desync.as_ref()
    }

    /// Shows the hero of a replay beside the player's. `console` is the replay's, just powered on.
    pub fn race(&mut self, console: Console<G>, replay: &Replay) -> Result<(), ReplayError> {
        replay.belongs_to(&console)?;
        let (mut console, mut ghost) = (console, BTreeMap::new());
        while let Some(input) = replay.input(console.ticks()) {
            console.step(input);
            replay.verify(&console)?;
            ghost.extend(console.game().hero().map(|hero| (moment(&console), hero)));
        }
        self.ghost = ghost;
        Ok(())
    }

    /// The game so far, without whatever has been rewound.
    pub fn recording(&self) -> &Replay {
        &self.timeline.log
    }

    /// Sets what the recording says of how the game was powered on; see [`Replay::setup`].
    pub fn set_setup(&mut self, setup: String) {
        self.timeline.log.setup = setup;
    }

    /// Goes back some ticks, as far as power-on or the last reload.
    pub fn rewind(&mut self, ticks: u64) {
        let tick = self.console.ticks().saturating_sub(ticks);
        self.timeline.go_back(&mut self.console, tick);
        if tick < self.timeline.start() {
            self.mention("Nothing earlier is kept");
        }
    }

    /// Goes back to power-on.
    pub fn restart(&mut self) {
        self.console.restore(&self.power_on);
        self.start_timeline(Replay::new(&self.console));
    }

    pub(super) fn start_timeline(&mut self, mut log: Replay) {
        if log.setup.is_empty() {
            log.setup = std::mem::take(&mut self.timeline.log.setup);
        }
        self.timeline = Timeline::new(&self.console, log, self.timeline.rewinds);
        self.paths = Paths::default();
    }

    /// The game as it is now and the way there, in a form that outlives the process.
    pub fn save_state(&self) -> Vec<u8> {
        SaveState::to_bytes(self.timeline.log.clone(), &self.console)
    }

    /// Goes to a state from [`save_state`](Self::save_state). If it is refused, nothing changes.
    ///
    /// Where an edit has put the state out of reach, one of our games goes to its level and place as a reload would, and
    /// this gives what to tell the player of that.
    pub fn load_state(&mut self, bytes: &[u8]) -> Result<Option<&'static str>, ReplayError> {
        let (state, mut fresh) = (SaveState::from_bytes(bytes)?, self.console.twin());
        fresh.restore(&self.power_on);
        let reached = state.reach(fresh);
        match (reached, state.stored()) {
            (Err(ReplayError::Edited), Some(stored)) if can_move(&self.console) => {
                self.console.restore(&stored);
                self.timeline.log = state.replay;
                self.go_on_in(moved(&self.console, self.console.rom(), false));
                self.feed = Feed::Live;
                return Ok(Some("The game has changed, so only your place was loaded"));
            }
            (reached, _) => self.go_to(&reached?, state.replay),
        }
        Ok(None)
    }

    /// `log` is the way to the snapshot.
    pub(crate) fn go_to(&mut self, snapshot: &Snapshot<G>, log: Replay) {
        let leads_back = log.starts_as(&self.timeline.log);
        self.console.restore(snapshot);
        self.start_timeline(log);
        if leads_back {
            self.timeline.reach_back_to(self.power_on.clone());
        }
        self.feed = Feed::Live;
    }

    /// Another console as this one was ten seconds ago, and the inputs that bring it up to now.
    pub fn last_seconds(&self) -> (Console<G>, Vec<Input>) {
        self.timeline.recent(&self.console, (PAST_SECONDS * TICKS_PER_SECOND).into())
    }

    /// Those seconds as a GIF, to be made on any thread.
    pub fn film<W: Write>(&self) -> impl FnOnce(W) -> io::Result<W> + Send + use<G, W> {
        let (mut console, inputs) = self.last_seconds();
        move |file| {
            let mut gif = GifWriter::new(file, console.rom().profile().screen())?;
            for input in inputs {
                console.step(input);
                gif.push(&console.screenshot())?;
            }
            gif.finish()
        }
    }

    /// Runs a line as the drop-down console would, and gives its answer. The recording is marked as altered.
    pub fn command(&mut self, line: &str) -> &str {
        line.chars().for_each(|character| self.prompt.write(character));
        if self.prompt.enter(&mut self.console) {
            self.timeline.alter(&self.console);
        }
        self.prompt.last_answer()
    }

    /// Goes on in an edited version of the game: in the same level afresh, with the hero where it was.
    ///
    /// `power_on` is that version as it starts.
    pub fn reload(&mut self, power_on: Console<G>) {
        let (console, inputs) = self.last_seconds();
        // One edit after another is tried against the same ten seconds.
        if std::mem::take(&mut self.has_played) || self.past.is_none() {
            self.past = Some(Past { console, inputs });
        }
        self.power_on = power_on.snapshot();
        self.go_on_in(moved(&self.console, power_on.rom(), false));
    }

    fn go_on_in(&mut self, console: Console<G>) {
        self.change_console(console);
        let mut log = self.timeline.log.clone();
        log.adopt(&self.console);
        self.start_timeline(log);
        self.timeline.alter(&self.console);
    }

    /// Plays the ten seconds before the last [`reload`](Self::reload) again in the new version, and shows both paths.
    pub fn edit_the_past(&mut self) {
        let Some(Past { console, inputs }) = &self.past else {
            return self.mention("Save a change to the map first; then T plays your last ten seconds in it");
        };
        let (mut old, inputs) = (console.twin(), inputs.clone());
        let again = moved(console, self.console.rom(), true);
        let place = |&input: &Input| {
            old.step(input);
            old.game().hero().map(|hero| hero.rect.center())
        };
        let old = inputs.iter().filter_map(place).collect();
        self.go_on_in(again);
        self.paths = Paths { old, new: Vec::new(), ticks_left: inputs.len() as u32 + PAST_SECONDS * TICKS_PER_SECOND };
        (self.feed, self.stopped) = (Feed::Past(self.console.ticks(), inputs), false);
        self.mention("Orange: before the edit. Blue: after it.");
    }

    /// The hero's middle on each tick of [`edit_the_past`](Self::edit_the_past): before the edit, and after it so far.
    pub fn paths(&self) -> [&[Point]; 2] {
        [&self.paths.old, &self.paths.new]
    }

    /// The buttons for the next tick, and whether they are the players' own.
    pub(super) fn next_input(&mut self, live: Input) -> (Input, bool) {
        let tick = self.console.ticks();
        let fed = match &self.feed {
            Feed::Live => None,
            Feed::Script(script) => script.at(tick).map(|buttons| live.with(0, buttons)),
            Feed::Replay(replay) => replay.input(tick),
            Feed::Past(from, inputs) => tick.checked_sub(*from).and_then(|index| inputs.get(index as usize).copied()),
        };
        if matches!(self.feed, Feed::Replay(_) | Feed::Past(..)) && (fed.is_none() || live != Input::NONE) {
            self.feed = Feed::Live;
            self.mention(if fed.is_some() { "You have taken over" } else { "The replay has ended" });
            return (live, true);
        }
        (fed.unwrap_or(live), fed.is_none())
    }

    /// Follows up a tick that has been run.
    pub(super) fn note_tick(&mut self, input: Input) {
        self.timeline.push(input, &self.console);
        self.paths.ticks_left = self.paths.ticks_left.saturating_sub(1);
        match &self.feed {
            Feed::Past(..) => self.paths.new.extend(self.console.game().hero().map(|hero| hero.rect.center())),
            Feed::Replay(replay) => {
                if let Err(error) = replay.verify(&self.console) {
                    self.announce(&error.to_string(), PAST_SECONDS * TICKS_PER_SECOND);
                    (self.desync, self.feed) = (Some(error), Feed::Live);
                }
            }
            _ => self.has_played |= input != Input::NONE,
        }
    }
}
