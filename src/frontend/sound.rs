//! Carries each tick's sound from the console to the host's device.

use crate::apu::{SoundQueue, TICK_SAMPLES};
use crate::console::{Console, Game};

#[derive(Default)]
pub(super) struct SoundOutput {
    /// The way to the device, if there is one.
    pub queue: Option<SoundQueue>,
    /// The sound of the last tick, once it has been mixed. A recording and the device share it.
    samples: Option<[[i16; 2]; TICK_SAMPLES]>,
}

impl SoundOutput {
    /// Says how fast ticks will come, in percent, so that the sound is stretched to match.
    pub(super) fn set_speed(&mut self, percent: u32) {
        if let Some(queue) = &mut self.queue {
            queue.set_speed(percent);
        }
    }

    /// Follows a tick. Its sound is only mixed if somebody will hear it.
    pub(super) fn after_tick<G: Game>(&mut self, console: &mut Console<G>, is_audible: bool) {
        self.samples = None;
        if is_audible && let Some(queue) = &mut self.queue {
            queue.push(self.samples.insert(*console.samples()));
        }
    }

    /// The sound of the last tick.
    pub(super) fn samples<G: Game>(&mut self, console: &mut Console<G>) -> &[[i16; 2]; TICK_SAMPLES] {
        self.samples.get_or_insert_with(|| *console.samples())
    }
}
