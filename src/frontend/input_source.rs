//! Where a tick's buttons come from: the players, an input script, or a recording.

use super::Frontend;
use super::RECENT_TICKS;
use crate::console::Game;
use crate::input::{Input, InputScript};
use crate::replay::{Replay, ReplayError};

pub(super) enum InputSource {
    Players,
    /// A script presses the buttons of the players that it has a column for, for as long as it lasts.
    Script(InputScript),
    Replay(Box<Replay>),
    /// The last seconds before an edit are played again in the edited game.
    EditTrial {
        first_tick: u64,
        inputs: Vec<Input>,
    },
}

impl InputSource {
    /// Whether it is a recording, which a player takes over by pressing any button.
    pub(super) fn is_recording(&self) -> bool {
        matches!(self, Self::Replay(_) | Self::EditTrial { .. })
    }

    /// Hands a recording's game to the players. A script goes on from whatever tick the game is at.
    pub(super) fn end_recording(&mut self) {
        if self.is_recording() {
            *self = Self::Players;
        }
    }

    /// What it has for a tick, on which the players hold `live`.
    pub(super) fn input(&self, tick: u64, live: Input) -> Option<Input> {
        match self {
            Self::Players => None,
            Self::Script(script) => {
                let mut input = script.input_at(tick)?;
                for player in (1..Input::MAX_PLAYERS).filter(move |&player| input.screen(player).is_none()) {
                    input = input.with(player, live.player(player));
                }
                Some(input)
            }
            Self::Replay(replay) => replay.input(tick),
            Self::EditTrial { first_tick, inputs } => {
                let index = tick.checked_sub(*first_tick)?;
                inputs.get(index as usize).copied()
            }
        }
    }
}

impl<G: Game> Frontend<G> {
    /// Takes the buttons from a script for as long as it lasts.
    pub fn play_script(&mut self, script: InputScript) {
        self.history.source = InputSource::Script(script);
    }

    /// Plays a replay from power-on, until it ends, the game parts from it, or a player takes over by pressing a button.
    pub fn play_replay(&mut self, replay: Replay) -> Result<(), ReplayError> {
        replay.belongs_to(&self.console)?;
        self.restart();
        self.history.timeline.recording.learnt.clone_from(&replay.learnt);
        self.history.source = InputSource::Replay(Box::new(replay));
        Ok(())
    }

    /// How the game parted from the replay, if it has.
    pub fn desync(&self) -> Option<&ReplayError> {
        self.history.desync.as_ref()
    }

    /// The buttons for the next tick, unless they are to be the players' own, which are `live`.
    pub(super) fn recorded_input(&mut self, live: Input) -> Option<Input> {
        let input = self.history.source.input(self.console.ticks(), live);
        let has_ended = input.is_none();
        if self.history.source.is_recording() && (has_ended || !live.is_idle()) {
            self.history.source = InputSource::Players;
            self.notice.show_briefly(if has_ended { "The replay has ended" } else { "You have taken over" });
            return None;
        }
        input
    }

    /// Records the tick that has just been run, and checks it against the replay if one is playing.
    pub(super) fn record_tick(&mut self, input: Input) {
        let history = &mut self.history;
        history.timeline.push(input, &self.console);
        history.trial.count_down();
        match &history.source {
            InputSource::Players | InputSource::Script(_) => history.trial.note_input(input),
            InputSource::EditTrial { .. } => history.trial.extend_new_path(&self.console),
            InputSource::Replay(replay) => {
                if let Err(error) = replay.verify(&self.console) {
                    self.notice.show(&error.to_string(), RECENT_TICKS);
                    history.desync = Some(error);
                    history.source = InputSource::Players;
                }
            }
        }
    }
}
