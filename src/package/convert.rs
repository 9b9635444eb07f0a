//! Turns the files that the runtime for browsers has no decoder for into ones that it has. They keep their names.

use std::io;
use std::path::Path;

use audio_codec_algorithms::{AdpcmImaState, encode_adpcm_ima_ms};

use crate::apu::Recording;
use crate::capture::encode_png;
use crate::files::Bytes;
use crate::files::decode_text;
use crate::import::images::{any_image, is_aseprite};
use crate::import::limits;
use crate::import::sound::{has_ending, tracker};

/// Files of these kinds are text, whatever their first bytes look like.
const TEXTS: [&str; 12] = ["tmx", "tsx", "tx", "tmj", "tsj", "tj", "json", "world", "toml", "rhai", "mml", "sfx"];
/// A block of stereo IMA ADPCM, and the frames in it.
const BLOCK_BYTES: usize = 2048;
const BLOCK_FRAMES: usize = BLOCK_BYTES - 7;
const MAX_MODULE_SECONDS: u64 = 1200;

/// Images become PNG, tracker modules become WAV, and text becomes UTF-8.
pub(super) fn for_web(path: &Path, bytes: Bytes) -> io::Result<Bytes> {
    let refused = |cause: String| io::Error::other(format!("{}: {cause}", path.display()));
    let text =
        || without_foreign_images(decode_text(bytes.to_vec())).map(|text| text.into_bytes().into()).map_err(refused);
    if TEXTS.iter().any(|ending| has_ending(path, ending)) {
        return text();
    }
    if is_aseprite(&bytes) || bytes.starts_with(b"\x89PNG") {
        return Ok(bytes);
    }
    if let Some(Ok(module)) = std::panic::catch_unwind(|| tracker::load(&bytes, path)).ok().flatten() {
        return wav(&module).map(Bytes::from).map_err(refused);
    }
    match any_image(&bytes, limits::IMAGE_PIXELS, &mut None) {
        Ok(bitmap) => encode_png(&bitmap).map(Bytes::from),
        Err(_) if decode_text(bytes[..bytes.len().min(64)].to_vec()).trim_start().starts_with(['<', '{']) => text(),
        Err(_) => Ok(bytes),
    }
}

/// Refuses XML that holds an image in any format but PNG.
fn without_foreign_images(text: String) -> Result<String, String> {
    const PNG_IN_BASE64: &str = "iVBOR";
    let is_foreign = |&(at, _): &(usize, &str)| {
        let inside =
            text[at..].split_once('>').filter(|(tag, _)| !tag.ends_with('/')).map(|(_, rest)| rest.trim_start());
        let data = inside.and_then(|inside| inside.strip_prefix("<data")?.split_once('>'));
        data.is_some_and(|(_, data)| !data.trim_start().starts_with(PNG_IN_BASE64))
    };
    let line = text.match_indices("<image").find(is_foreign).map(|(at, _)| text[..=at].lines().count());
    line.map_or(Ok(text), |line| {
        Err(format!("line {line}: a web export can have only PNG images embedded; save this one as a file"))
    })
}

/// Once through, as IMA ADPCM, with a loop that leaves out the last block's padding.
fn wav(recording: &dyn Recording) -> Result<Vec<u8>, String> {
    let rate = recording.rate();
    let frames = recording.frames();
    if frames > MAX_MODULE_SECONDS * u64::from(rate) {
        return Err(format!("a module in a web export may last {MAX_MODULE_SECONDS} seconds"));
    }
    let mut samples = recording.open(0).flatten().map(|value| (value * 32_767.0) as i16).chain(std::iter::repeat(0));
    let mut data = vec![0; (frames as usize).div_ceil(BLOCK_FRAMES) * BLOCK_BYTES];
    let mut states = [AdpcmImaState::new(), AdpcmImaState::new()];
    for block in data.chunks_mut(BLOCK_BYTES) {
        let plain: Vec<_> = samples.by_ref().take(2 * BLOCK_FRAMES).collect();
        encode_adpcm_ima_ms(&plain, &mut states, block).map_err(|_| "it could not be converted")?;
    }
    let words = |words: &[u32]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
    let chunk = |name: &[u8; 4], body: &[u8]| [name, &words(&[body.len() as u32])[..], body].concat();
    let block = BLOCK_BYTES as u32;
    let per_block = BLOCK_FRAMES as u32;
    // Format 0x11 in two channels; the rates; four bits a sample; two more bytes, which give the frames in a block.
    let format = words(&[2 << 16 | 0x11, rate, rate * block / per_block, 4 << 16 | block, per_block << 16 | 2]);
    let sampler = words(&[0, 0, 0, 60, 0, 0, 0, 1, 0, 0, 0, 0, frames as u32 - 1, 0, 0]);
    Ok(chunk(
        b"RIFF",
        &[&b"WAVE"[..], &chunk(b"fmt ", &format), &chunk(b"smpl", &sampler), &chunk(b"data", &data)].concat(),
    ))
}
