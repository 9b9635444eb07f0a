//! Turns the files that the runtime for browsers has no decoder for into ones that it has. They keep their names.

use std::io;
use std::path::Path;

use super::wav::{self, WavError};
use crate::capture::encode_png;
use crate::files::{Bytes, decode_text};
use crate::import::font::{FontError, bdf, outline};
use crate::import::images::{any_image, is_aseprite};
use crate::import::limits;
use crate::import::sound::{has_ending, tracker};
use crate::rules::RulesVersion;

/// Files of these kinds are text, whatever their first bytes look like.
const TEXT_ENDINGS: [&str; 15] =
    ["tmx", "tsx", "tx", "tmj", "tsj", "tj", "json", "world", "ldtk", "ldtkl", "toml", "rhai", "mml", "sfx", "bdf"];
/// A file of no known kind is judged by this much of its start.
const SNIFFED_BYTES: usize = 64;
const PNG_SIGNATURE: &[u8] = b"\x89PNG";
const ID3_SIGNATURE: &[u8] = b"ID3";
const PNG_SIGNATURE_IN_BASE64: &str = "iVBOR";

#[derive(Debug, thiserror::Error)]
pub(super) enum ConvertError {
    #[error("line {line}: a web export can have only PNG images embedded; save this one as a file")]
    EmbeddedImage { line: usize },
    #[error(transparent)]
    Module(#[from] WavError),
    #[error(transparent)]
    Image(#[from] io::Error),
    #[error(transparent)]
    Font(#[from] FontError),
}

/// Images become PNG, tracker modules become WAV, text becomes UTF-8, and a recording loses its ID3 tags. Anything else
/// stays as it is.
pub(super) fn for_web(path: &Path, bytes: Bytes) -> Result<Bytes, ConvertError> {
    if TEXT_ENDINGS.iter().any(|ending| has_ending(path, ending)) {
        return convert_text(&bytes);
    }
    if is_aseprite(&bytes) || bytes.starts_with(PNG_SIGNATURE) {
        return Ok(bytes);
    }
    if bytes.starts_with(ID3_SIGNATURE) {
        return Ok(without_id3_tags(&bytes).to_vec().into());
    }
    // The library that reads modules can panic on a file that only looks like one.
    if let Ok(Some(Ok(module))) = std::panic::catch_unwind(|| tracker::load(&bytes, path)) {
        return Ok(wav::encode(&module)?.into());
    }
    if let Ok(bitmap) = any_image(&bytes, limits::IMAGE_PIXELS, RulesVersion::NEWEST, &mut None) {
        return Ok(encode_png(&bitmap)?.into());
    }
    if looks_like_xml_or_json(&bytes) {
        return convert_text(&bytes);
    }
    Ok(bytes)
}

/// An outline font becomes a BDF file of its letters at the size that the game uses.
pub(super) fn font_for_web(bytes: &[u8], size: i32) -> Result<Bytes, ConvertError> {
    Ok(bdf::write(&outline::draw(bytes, size)?).into_bytes().into())
}

/// Skips the tags at the start of a recording, which hold its title and its cover.
fn without_id3_tags(mut bytes: &[u8]) -> &[u8] {
    const HEADER_BYTES: usize = 10;
    const HAS_FOOTER: u8 = 0x10;
    while let [b'I', b'D', b'3', _, _, flags, a, b, c, d, ..] = *bytes {
        // Each byte of the size holds only seven bits.
        let size = [a, b, c, d].into_iter().fold(0, |size, byte| size << 7 | usize::from(byte & 0x7f));
        let footer = if flags & HAS_FOOTER == 0 { 0 } else { HEADER_BYTES };
        bytes = bytes.get(HEADER_BYTES + size + footer..).unwrap_or_default();
    }
    bytes
}

fn looks_like_xml_or_json(bytes: &[u8]) -> bool {
    let start = &bytes[..bytes.len().min(SNIFFED_BYTES)];
    decode_text(start.to_vec()).trim_start().starts_with(['<', '{'])
}

/// Converts text to UTF-8. It refuses XML that holds an image in any format but PNG.
fn convert_text(bytes: &[u8]) -> Result<Bytes, ConvertError> {
    let text = decode_text(bytes.to_vec());
    for (offset, _) in text.match_indices("<image") {
        if let Some(data) = embedded_data(&text[offset..])
            && !data.starts_with(PNG_SIGNATURE_IN_BASE64)
        {
            let line = text[..=offset].lines().count();
            return Err(ConvertError::EmbeddedImage { line });
        }
    }
    Ok(text.into_bytes().into())
}

/// Given XML that starts with an `<image>` element, returns the text from the start of its data, if it has any.
fn embedded_data(xml: &str) -> Option<&str> {
    let (image_tag, inside) = xml.split_once('>')?;
    if image_tag.ends_with('/') {
        return None;
    }
    let (_, data) = inside.trim_start().strip_prefix("<data")?.split_once('>')?;
    Some(data.trim_start())
}

#[cfg(test)]
#[test]
fn a_recording_loses_its_tags_and_nothing_else() {
    let tagged = [b"ID3\x04\0\0\0\0\x01\x02", &[0xff; 130][..], b"ID3\x03\0\0\0\0\0\x01!", b"sound"].concat();
    assert_eq!(&*for_web(Path::new("a.mp3"), tagged.into()).unwrap(), b"sound");
}
