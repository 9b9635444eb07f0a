//! Writes a recording as a looping WAV file in stereo IMA ADPCM, which takes four bits for a sample.

use audio_codec_algorithms::{AdpcmImaState, encode_adpcm_ima_ms};

use crate::apu::Recording;

const MAX_SECONDS: u64 = 1200;
const FORMAT_IMA_ADPCM: u16 = 0x11;
const CHANNELS: u16 = 2;
const BITS_PER_SAMPLE: u16 = 4;
const BLOCK_BYTES: usize = 2048;
/// A block opens with a header that holds its first frame. Each byte after that is one more frame.
const BLOCK_HEADER_BYTES: usize = 8;
const BLOCK_FRAMES: usize = 1 + BLOCK_BYTES - BLOCK_HEADER_BYTES;
const MIDDLE_C: u32 = 60;

#[derive(Debug, thiserror::Error)]
pub(super) enum WavError {
    #[error("a module in a web export may last {MAX_SECONDS} seconds")]
    TooLong,
    #[error("it could not be converted")]
    Encoding,
}

/// Returns the bytes of a file that holds the recording once through.
pub(super) fn encode(recording: &dyn Recording) -> Result<Vec<u8>, WavError> {
    let rate = recording.rate();
    let frames = recording.frames();
    if frames > MAX_SECONDS * u64::from(rate) {
        return Err(WavError::TooLong);
    }
    let data = compress(recording, frames as usize)?;

    let mut wave = b"WAVE".to_vec();
    wave.extend(chunk(b"fmt ", &format_description(rate)));
    wave.extend(chunk(b"smpl", &loop_description(frames as u32)));
    wave.extend(chunk(b"data", &data));
    Ok(chunk(b"RIFF", &wave))
}

/// Encodes the samples in whole blocks, padding the last with silence.
fn compress(recording: &dyn Recording, frames: usize) -> Result<Vec<u8>, WavError> {
    let sound = recording.open(0).flatten().map(|value| (value * f32::from(i16::MAX)) as i16);
    let mut samples = sound.chain(std::iter::repeat(0));
    let mut data = vec![0; frames.div_ceil(BLOCK_FRAMES) * BLOCK_BYTES];
    let mut states = [AdpcmImaState::new(), AdpcmImaState::new()];
    for block in data.chunks_mut(BLOCK_BYTES) {
        let plain: Vec<_> = samples.by_ref().take(usize::from(CHANNELS) * BLOCK_FRAMES).collect();
        encode_adpcm_ima_ms(&plain, &mut states, block).map_err(|_| WavError::Encoding)?;
    }
    Ok(data)
}

fn chunk(name: &[u8; 4], body: &[u8]) -> Vec<u8> {
    let length = (body.len() as u32).to_le_bytes();
    [name, &length, body].concat()
}

fn format_description(rate: u32) -> Vec<u8> {
    let bytes_per_second = rate * BLOCK_BYTES as u32 / BLOCK_FRAMES as u32;
    let extension = (BLOCK_FRAMES as u16).to_le_bytes();
    let mut body = Vec::new();
    body.extend(FORMAT_IMA_ADPCM.to_le_bytes());
    body.extend(CHANNELS.to_le_bytes());
    body.extend(rate.to_le_bytes());
    body.extend(bytes_per_second.to_le_bytes());
    body.extend((BLOCK_BYTES as u16).to_le_bytes());
    body.extend(BITS_PER_SAMPLE.to_le_bytes());
    body.extend((extension.len() as u16).to_le_bytes());
    body.extend(extension);
    body
}

/// Describes one endless loop over the whole recording, which leaves out the last block's padding.
fn loop_description(frames: u32) -> Vec<u8> {
    let loop_count = 1;
    let first_frame = 0;
    let last_frame = frames - 1;
    // The fields that are zero are of use only to samplers.
    let header = [0, 0, 0, MIDDLE_C, 0, 0, 0, loop_count, 0];
    let only_loop = [0, 0, first_frame, last_frame, 0, 0];
    header.into_iter().chain(only_loop).flat_map(u32::to_le_bytes).collect()
}
