//! How fast the game runs: pausing, stepping and slow motion.
//!
//! None of it changes a tick. It only changes how many ticks a frame gets.

/// The speeds that the player can choose from, in percent.
const SPEEDS: [u8; 4] = [100, 75, 50, 25];

/// The speed that lies `steps` further down the list, which goes round.
pub(super) fn next_speed(speed: u8, steps: i32) -> u8 {
    let index = SPEEDS.iter().position(|&known| known == speed).unwrap_or(0);
    let next = (index as i32 + steps).rem_euclid(SPEEDS.len() as i32);
    SPEEDS[next as usize]
}

pub(super) struct Speed {
    /// Whether the window has lost the focus or is hidden.
    pub is_paused_by_host: bool,
    pub is_paused_by_player: bool,
    /// The speed of slow motion, in percent.
    pub slow_motion: u8,
    /// The single ticks that the player has asked for while paused.
    steps_due: u32,
    /// The part of a tick, in hundredths, that slow motion carries over to the next frame.
    remainder: u32,
}

impl Default for Speed {
    fn default() -> Self {
        Self { is_paused_by_host: false, is_paused_by_player: false, slow_motion: 100, steps_due: 0, remainder: 0 }
    }
}

impl Speed {
    pub(super) fn is_paused(&self) -> bool {
        self.is_paused_by_host || self.is_paused_by_player
    }

    /// Pauses a running game, and moves a paused one on by a tick.
    pub(super) fn step(&mut self) {
        self.steps_due = u32::from(self.is_paused_by_player);
        self.is_paused_by_player = true;
    }

    pub(super) fn take_steps(&mut self) -> u32 {
        std::mem::take(&mut self.steps_due)
    }

    /// How many of the ticks that are due are run at a speed of `percent`.
    pub(super) fn scale(&mut self, ticks: u32, percent: u32) -> u32 {
        let hundredths = self.remainder + ticks * percent;
        self.remainder = hundredths % 100;
        hundredths / 100
    }
}
