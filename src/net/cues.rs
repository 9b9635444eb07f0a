//! Makes each sound and each rumble happen once, however often its tick is run.
//!
//! What a player hears is therefore not the state's own sound. An effect starts when a tick first calls for it, though
//! that be in a rollback, and is heard from its beginning. The music follows the confirmed game alone.

use super::rollback::MAX_PREDICTION;
use crate::apu::Sequencer;
use crate::console::{Console, Game};
use crate::input::Input;
use crate::math::Name;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Cue {
    Sound(Name),
    Rumble(usize),
}

/// A cue that has been given, and the tick that called for it.
struct Given {
    cue: Cue,
    tick: u64,
    /// Whether that tick has been rolled back. If the game calls for the cue again, even a little later, it is this one.
    is_undone: bool,
}

#[derive(Default)]
pub(super) struct Cues {
    pub heard: Sequencer,
    /// For each player, the strength and the ticks of a rumble that has still to be passed on.
    pub rumbles: [(u8, u8); Input::MAX_PLAYERS],
    pub sounds_started: u64,
    given: Vec<Given>,
}

impl Cues {
    /// Moves the sound on by a tick.
    pub(super) fn advance<G: Game>(&mut self, confirmed: &Console<G>) {
        self.heard.advance();
        self.heard.music(confirmed.sounds().0);
        self.given.retain(|given| given.tick + MAX_PREDICTION >= confirmed.ticks());
    }

    /// Notes that the ticks from one on are to be run again.
    pub(super) fn undo_from(&mut self, tick: u64) {
        for given in self.given.iter_mut().filter(|given| given.tick >= tick) {
            given.is_undone = true;
        }
    }

    /// Gives whatever is new among the cues of a console's last tick.
    pub(super) fn follow<G: Game>(&mut self, console: &Console<G>) {
        let tick = console.ticks() - 1;
        for &sound in console.sounds().1 {
            if console.rom().has_effect(sound) && self.is_new(Cue::Sound(sound), tick) {
                self.heard.effect(&console.rom().contents().sounds, sound);
                self.sounds_started += 1;
            }
        }
        for player in 0..Input::MAX_PLAYERS {
            if console.rumble(player).0 > 0 && self.is_new(Cue::Rumble(player), tick) {
                self.rumbles[player] = console.rumble(player);
            }
        }
    }

    fn is_new(&mut self, cue: Cue, tick: u64) -> bool {
        let undone = self.given.iter_mut().filter(|given| given.is_undone && given.cue == cue);
        if let Some(given) = undone.min_by_key(|given| given.tick.abs_diff(tick)) {
            *given = Given { cue, tick, is_undone: false };
            return false;
        }
        self.given.push(Given { cue, tick, is_undone: false });
        true
    }
}
