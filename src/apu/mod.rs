//! The sound chip, or audio processing unit (APU), takes commands and gives one tick's samples. It knows nothing of
//! files or devices.
//!
//! Sound passes through four stages:
//!
//! 1. When a game is loaded, `effect` and `mml` parse text into a `score`, which is a list of timed notes. Each note is
//!    played by a `patch`, or instrument. The results are kept in a [`Bank`].
//! 2. On every tick, the [`Sequencer`] notes which sounds are playing and for how many ticks they have played. This is
//!    all that a snapshot holds.
//! 3. The [`Mixer`] turns that into samples, with a `voice` for each channel of the chip. It works only when it is asked
//!    to, so a search or a rewind pays nothing for sound.
//! 4. A [`SoundQueue`] carries the samples to the sound device's thread.
//!
//! Start reading at `sequencer.rs`, and then read `score.rs` and `mixer.rs`.

mod bank;
mod effect;
mod error;
mod mixer;
mod mml;
mod patch;
mod queue;
mod resample;
mod score;
mod sequencer;
mod settings;
mod sound;
mod voice;
mod wave;
mod wavetable;

pub(crate) use bank::Bank;
pub use error::SoundError;
pub(crate) use mixer::Mixer;
pub use queue::{SoundDrain, SoundQueue};
pub(crate) use sequencer::Sequencer;
pub use sound::Sound;
pub(crate) use sound::presets;

/// The number of samples in a second, in each of two channels.
pub const SAMPLE_RATE: u32 = 48_000;
/// The number of stereo samples that each tick gives.
pub const TICK_SAMPLES: usize = 800;
/// The longest that an effect may last. There is a limit because an effect is held in memory whole.
pub(crate) const MAX_EFFECT_SECONDS: u32 = 30;

/// A frame is one stereo sample: the left value and then the right, each from -1 to 1.
pub(crate) type Frame = [f32; 2];

const SILENCE: Frame = [0.0; 2];

/// A short recording that is held in memory at the chip's rate, to be played as an instrument.
pub(crate) type Sample = std::sync::Arc<[Frame]>;

/// A callback that is given a file's name, and returns the recording in that file or the reason why it cannot.
type SampleLoader<'a, E> = &'a mut dyn FnMut(&str) -> Result<Sample, E>;

/// A recording is music that is decoded as it plays. The importer implements this for each kind of file.
pub(crate) trait Recording: Send + Sync {
    /// Returns how many frames it has in a second.
    fn rate(&self) -> u32;

    /// Returns how many frames come before it first loops.
    fn frames(&self) -> u64;

    /// Starts decoding `start` frames after the beginning. The iterator goes round the recording's loop for ever.
    fn open(&self, start: u64) -> Box<dyn Iterator<Item = Frame> + Send>;
}
