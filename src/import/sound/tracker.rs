//! Plays tracker modules in the MOD, XM, S3M and IT formats, through the `xmrsplayer` crate.
//!
//! A module holds short samples and a score for them, so its frames are synthesised as it plays.

use std::path::Path;
use std::sync::Arc;

use xmrs::prelude::{InstrumentType, Module};
use xmrsplayer::xmrsplayer::XmrsPlayer;

use super::{catch_panic, has_ending};
use crate::apu::{Frame, Recording, SAMPLE_RATE, TICK_SAMPLES};
use crate::import::little_endian::{u16_at, u32_at};

const S3M_SIGNATURE_AT: usize = 44;
const MOD_SIGNATURE_AT: usize = 1080;
/// Two octaves are four times the rate, or 24 semitones.
const TWO_OCTAVES_RATIO: u32 = 4;
const TWO_OCTAVES_SEMITONES: i8 = 24;
/// The player gives 16-bit samples, which this scales to the range from -1 to 1.
const FULL_SCALE: f32 = 32_768.0;

#[derive(Debug, thiserror::Error)]
pub(crate) enum ModuleError {
    #[error("the module is damaged or cut short")]
    Damaged,
    #[error("the module has nothing to play")]
    Empty,
}

// A player borrows its module, and this keeps the two together so that they can be sent to the audio thread.
self_cell::self_cell! {
    struct OwnedPlayer {
        owner: Arc<Module>,
        #[not_covariant]
        dependent: XmrsPlayer,
    }
}

/// A module that is ready to play.
pub(crate) struct Tracked {
    module: Arc<Module>,
    /// The length of one pass through the song.
    frames: u64,
}

/// Loads a module, or returns `None` if the file is not one.
pub(crate) fn load(bytes: &[u8], path: &Path) -> Option<Result<Tracked, ModuleError>> {
    let has_signature =
        |offset: usize, signature: &[u8]| bytes.get(offset..).is_some_and(|rest| rest.starts_with(signature));
    let module = if has_signature(0, b"Extended Module") {
        Module::load_xm(bytes)
    } else if has_signature(0, b"IMPM") {
        // xmrs tunes an IT sample under 16,726 Hz as much as half a semitone flat. So it is given samples that are two
        // octaves too high, and they are transposed back afterwards.
        Module::load_it(&raise_it_samples(bytes)).map(lower_samples)
    } else if has_signature(S3M_SIGNATURE_AT, b"SCRM") {
        Module::load_s3m(bytes)
    } else if has_ending(path, "mod") || has_signature(MOD_SIGNATURE_AT, b"M.K.") {
        // The oldest kind has no signature, and can only be told by its name.
        Module::load_mod(bytes)
    } else {
        return None;
    };
    match module {
        Ok(module) => Some(Tracked::new(module)),
        Err(_) => Some(Err(ModuleError::Damaged)),
    }
}

/// Returns a copy of an IT file with every sample two octaves higher.
fn raise_it_samples(file: &[u8]) -> Vec<u8> {
    const ORDER_COUNT_AT: usize = 0x20;
    const INSTRUMENT_COUNT_AT: usize = 0x22;
    const SAMPLE_COUNT_AT: usize = 0x24;
    const HEADER_BYTES: usize = 0xc0;
    const OFFSET_BYTES: usize = 4;
    /// Where a sample's own header has its rate.
    const RATE_AT: usize = 0x3c;

    let count_at = |offset: usize| usize::from(u16_at(file, offset).unwrap_or(0));
    // After the header come the orders, a byte each, then the offsets of the instruments, and then those of the samples.
    let sample_table = HEADER_BYTES + count_at(ORDER_COUNT_AT) + OFFSET_BYTES * count_at(INSTRUMENT_COUNT_AT);
    let mut raised = file.to_vec();
    for index in 0..count_at(SAMPLE_COUNT_AT) {
        if let Some(sample_at) = u32_at(file, sample_table + OFFSET_BYTES * index)
            && let Some(rate_at) = (sample_at as usize).checked_add(RATE_AT)
            && let Some(rate) = u32_at(file, rate_at)
        {
            let field = rate.saturating_mul(TWO_OCTAVES_RATIO).to_le_bytes();
            raised[rate_at..rate_at + field.len()].copy_from_slice(&field);
        }
    }
    raised
}

/// Transposes every sample two octaves down.
fn lower_samples(mut module: Module) -> Module {
    for instrument in &mut module.instrument {
        if let InstrumentType::Default(sampler) = &mut instrument.instr_type {
            for sample in sampler.sample.iter_mut().flatten() {
                sample.relative_pitch = sample.relative_pitch.saturating_sub(TWO_OCTAVES_SEMITONES);
            }
        }
    }
    module
}

impl Tracked {
    fn new(module: Module) -> Result<Self, ModuleError> {
        let seconds = XmrsPlayer::new(&module, SAMPLE_RATE, 0).duration_seconds();
        let frames = (seconds * f64::from(SAMPLE_RATE)) as u64;
        if frames == 0 {
            return Err(ModuleError::Empty);
        }
        Ok(Self { module: Arc::new(module), frames })
    }

    fn player_at(&self, start: u64) -> OwnedPlayer {
        OwnedPlayer::new(self.module.clone(), |module| {
            let mut player = XmrsPlayer::new(module, SAMPLE_RATE, 0);
            if start > 0 {
                player.seek_seconds((start % self.frames) as f64 / f64::from(SAMPLE_RATE));
            }
            player
        })
    }
}

fn play_tick(player: &mut XmrsPlayer) -> [Frame; TICK_SAMPLES] {
    std::array::from_fn(|_| {
        let (left, right) = player.sample(true).unwrap_or((0, 0));
        [f32::from(left) / FULL_SCALE, f32::from(right) / FULL_SCALE]
    })
}

impl Recording for Tracked {
    fn rate(&self) -> u32 {
        SAMPLE_RATE
    }

    fn frames(&self) -> u64 {
        self.frames
    }

    /// It starts at the row that holds `start`, since a module's voices cannot be had without playing up to them.
    fn open(&self, start: u64) -> Box<dyn Iterator<Item = Frame> + Send> {
        let mut playing = catch_panic(|| self.player_at(start));
        // Frames are made a tick at a time, so that the guard against panics is not set up for each of them.
        let ticks = std::iter::from_fn(move || {
            let owned = playing.as_mut()?;
            let frames = catch_panic(|| owned.with_dependent_mut(|_, player| play_tick(player)));
            if frames.is_none() {
                playing = None;
            }
            frames
        });
        Box::new(ticks.flatten())
    }
}
