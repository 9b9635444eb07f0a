//! MOD, XM, S3M and IT modules, through xmrsplayer.

use std::path::Path;
use std::sync::Arc;

use xmrs::prelude::{InstrumentType, Module};
use xmrsplayer::xmrsplayer::XmrsPlayer;

use super::{guarded, has_ending};
use crate::apu::{Frame, Recording, SAMPLE_RATE, TICK_SAMPLES};

self_cell::self_cell! {
    struct Playing {
        owner: Arc<Module>,
        #[not_covariant]
        dependent: XmrsPlayer,
    }
}

pub(crate) struct Tracked {
    module: Arc<Module>,
    frames: u64,
}

/// An IT file with its samples two octaves up. xmrs tunes those under 16,726 Hz as much as half a semitone flat.
fn raised(file: &[u8]) -> Vec<u8> {
    let count = |at: usize| {
        file.get(at..).and_then(<[u8]>::first_chunk).map_or(0, |&pair| usize::from(u16::from_le_bytes(pair)))
    };
    let word = |at: usize| Some(u32::from_le_bytes(*file.get(at..)?.first_chunk()?));
    // After the header come the orders, the places of the instruments, and those of the samples.
    let table = 0xc0 + count(0x20) + 4 * count(0x22);
    let mut raised = file.to_vec();
    for at in (0..count(0x24)).filter_map(|index| (word(table + 4 * index)? as usize).checked_add(0x3c)) {
        if let Some(rate) = word(at) {
            raised[at..at + 4].copy_from_slice(&rate.saturating_mul(4).to_le_bytes());
        }
    }
    raised
}

fn lowered(mut module: Module) -> Module {
    for instrument in &mut module.instrument {
        if let InstrumentType::Default(own) = &mut instrument.instr_type {
            for sample in own.sample.iter_mut().flatten() {
                sample.relative_pitch = sample.relative_pitch.saturating_sub(24);
            }
        }
    }
    module
}

/// `None` if the bytes are no module. The oldest kind has no mark, and is told by its name.
pub(crate) fn load(bytes: &[u8], path: &Path) -> Option<Result<Tracked, String>> {
    let has = |at: usize, mark: &[u8]| bytes.get(at..).is_some_and(|rest| rest.starts_with(mark));
    let module = if has(0, b"Extended Module") {
        Module::load_xm(bytes)
    } else if has(0, b"IMPM") {
        Module::load_it(&raised(bytes)).map(lowered)
    } else if has(44, b"SCRM") {
        Module::load_s3m(bytes)
    } else if has_ending(path, "mod") || has(1080, b"M.K.") {
        Module::load_mod(bytes)
    } else {
        return None;
    };
    Some(module.map_err(|_| "the module is damaged or cut short".to_owned()).and_then(|module| {
        let frames = (XmrsPlayer::new(&module, SAMPLE_RATE, 0).duration_seconds() * f64::from(SAMPLE_RATE)) as u64;
        if frames == 0 {
            Err("the module has nothing to play".into())
        } else {
            Ok(Tracked { module: Arc::new(module), frames })
        }
    }))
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
        let mut playing = guarded(|| {
            Playing::new(self.module.clone(), |module| {
                let mut player = XmrsPlayer::new(module, SAMPLE_RATE, 0);
                if start > 0 {
                    player.seek_seconds((start % self.frames) as f64 / f64::from(SAMPLE_RATE));
                }
                player
            })
        });
        let tick = move || {
            let frame = |player: &mut XmrsPlayer| {
                player.sample(true).map_or([0; 2], <[i16; 2]>::from).map(|value| f32::from(value) / 32_768.0)
            };
            let frames = guarded(|| {
                Some(playing.as_mut()?.with_dependent_mut(|_, player| [(); TICK_SAMPLES].map(|()| frame(player))))
            });
            playing.take_if(|_| frames.is_none());
            frames.flatten()
        };
        Box::new(std::iter::from_fn(tick).flatten())
    }
}
