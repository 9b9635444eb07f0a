//! Hit-stop freezes the level for a few ticks, to give a blow its weight. The player's thumbs do not freeze.
//!
//! So what they do meanwhile is noted, and the level's next tick sees it as if it had only just been done.

use serde::{Deserialize, Serialize};
use tilebeam::{Button, Buttons, Input, Pad, Tick};

use super::hero::BUFFER_TICKS;
use super::{Context, Platformer};

const BUTTONS: [Button; 12] = {
    use Button::{A, B, Down, L, Left, R, Right, Select, Start, Up, X, Y};
    [Up, Down, Left, Right, A, B, X, Y, L, R, Start, Select]
};

/// How the level's idea of one player's buttons lags behind the real ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct MissedButtons {
    /// What was held on the last tick that the level saw.
    seen: Buttons,
    /// What has been pressed since.
    pressed: Buttons,
}

fn buttons_where(test: impl Fn(Button) -> bool) -> Buttons {
    let mut buttons = Buttons::NONE;
    for button in BUTTONS {
        buttons = buttons.with(button, test(button));
    }
    buttons
}

impl Platformer {
    /// A player's buttons as the level sees them. Under rules 2, that includes any that were pressed during hit-stop.
    pub fn pad(&self, tick: &Tick, player: usize) -> Pad {
        let real = tick.pad(player);
        match self.missed.get(player) {
            Some(&Some(MissedButtons { seen, pressed })) => {
                let is_new = |button| pressed.contains(button) || real.pressed(button);
                Pad::new(real.buttons() | pressed, buttons_where(|button| seen.contains(button) && !is_new(button)))
            }
            _ => real,
        }
    }

    pub(super) fn sit_out_hit_stop(&mut self, context: &Context) {
        self.hit_stop -= 1;
        for player in 0..Input::MAX_PLAYERS {
            let pad = context.tick.pad(player);
            if context.rom.rules().keeps_presses_in_hit_stop() {
                let seen = buttons_where(|button| pad.released(button) || (pad.held(button) && !pad.pressed(button)));
                let missed = self.missed[player].get_or_insert(MissedButtons { seen, pressed: Buttons::NONE });
                missed.pressed = missed.pressed | buttons_where(|button| pad.pressed(button));
            } else if let Some(hero) = &mut self.heroes[player]
                && pad.pressed(Button::A)
            {
                hero.buffer = BUFFER_TICKS;
            }
        }
    }

    /// Notes that the level has seen the buttons. One that was only tapped has still to be seen coming up.
    pub(super) fn catch_up_with_buttons(&mut self, tick: &Tick) {
        for (player, missed) in self.missed.iter_mut().enumerate() {
            let held = tick.pad(player).buttons();
            let seen = missed.map_or(held, |missed| held | missed.pressed);
            *missed = (seen != held).then_some(MissedButtons { seen, pressed: Buttons::NONE });
        }
    }
}
