//! Reads the manifest's `[font]`: a sheet, a BDF file or an outline font. With `[[font]]` there may be several, and each
//! letter comes from the first that has it.

pub(crate) mod bdf;
#[cfg(all_formats)]
pub(crate) mod outline;
mod sheet;

use std::path::PathBuf;

use super::table::{Item, check_keys, find};
use crate::files::decode_text;
use crate::import::reader::Files;
use crate::import::sound::has_ending;
use crate::ppu::{Face, Font};

pub(super) const KEYS: [&str; 5] = ["file", "size", "characters", "proportional", "spacing"];
const MAX_FACES: usize = 8;
#[cfg(all_formats)]
const MIN_SIZE: i32 = 4;
/// No font may have more letters than this.
const MAX_GLYPHS: usize = 1 << 17;

/// Why a font's file cannot be used.
#[derive(Debug, thiserror::Error)]
pub(crate) enum FontError {
    #[error("line {0} is not as BDF has it")]
    Line(usize),
    #[error("its lines are {0} pixels high, and the limit is {max}", max = Font::MAX_SIDE)]
    TooHigh(i32),
    #[error("it has more than {MAX_GLYPHS} letters")]
    TooMany,
    #[error("it has no letters")]
    Empty,
    #[error("its letters are numbered as in {0}, and not as in Unicode")]
    Encoding(String),
    #[cfg(all_formats)]
    #[error("{0}")]
    Outline(#[from] skrifa::raw::ReadError),
}

/// Whether a file starts as TrueType and OpenType fonts and their collections do.
fn is_outline_font(bytes: &[u8]) -> bool {
    [b"\0\x01\0\0", b"OTTO", b"true", b"ttcf"].iter().any(|signature| bytes.starts_with(*signature))
}

/// Reads the font, and adds each outline font in it to a list, with its size.
pub(super) fn read(files: &mut Files, item: &Item, outline_fonts: &mut Vec<(PathBuf, i32)>) -> Option<Font> {
    let items = if item.value.is_array() { item.list(&mut files.log) } else { vec![*item] };
    files.log.limit(item.place, "fonts", items.len() as u64, MAX_FACES as u64).ok()?;
    let faces: Vec<Face> = items.iter().filter_map(|item| read_face(files, item, outline_fonts)).collect();
    (!faces.is_empty()).then(|| Font::of_faces(&faces))
}

#[cfg_attr(not(all_formats), expect(unused_variables, clippy::ptr_arg, reason = "a browser is given no outline fonts"))]
fn read_face(files: &mut Files, item: &Item, outline_fonts: &mut Vec<(PathBuf, i32)>) -> Option<Face> {
    let settings = item.table(&mut files.log);
    check_keys(&mut files.log, &settings, "[font]", &KEYS);
    let file = item.require(&mut files.log, find(&settings, "file"), "a table with `file` and `size`")?;
    let path = file.required_file(files, "the font")?;
    let (bytes, place) = files.read(&path).ok()?;

    let is_outline = is_outline_font(&bytes);
    let is_bdf = has_ending(&path, "bdf") || bytes.starts_with(bdf::SIGNATURE.as_bytes());
    if !is_outline && !is_bdf {
        if ["ttf", "otf", "woff", "woff2"].iter().any(|ending| has_ending(&path, ending)) {
            files.log.error(place, "the font is neither TrueType nor OpenType", "a WOFF file must be converted first");
            return None;
        }
        return sheet::read(files, item, &settings, &path);
    }

    // A web export has a BDF file in the place of an outline font, under the same name and with the same settings.
    let takes_size = is_outline || !has_ending(&path, "bdf");
    for idle in settings.iter().filter(|setting| setting.key != "file" && !(takes_size && setting.key == "size")) {
        files.log.warn(idle.place, format!("`{}` has no effect on this kind of font", idle.key), "");
    }
    let face = match is_outline {
        #[cfg(all_formats)]
        true => {
            let size =
                item.require(&mut files.log, find(&settings, "size"), "a table with `file` and a `size` in pixels")?;
            let size = size.integer(&mut files.log, MIN_SIZE, Font::MAX_SIDE)?;
            outline_fonts.push((path, size));
            outline::draw(&bytes, size)
        }
        _ => bdf::read(&decode_text(bytes.into_vec())),
    };
    face.map_err(|cause| files.log.error(place, format!("the font cannot be used: {cause}"), "")).ok()
}
