//! The files of a web export.

use std::io::{self, Cursor, Write};
use std::path::Path;

use tilebeam::LoadOptions;
use tilebeam::internal::{encode_png, icon};
use tilebeam::lab::Lab;
use zip::write::SimpleFileOptions;

use super::runtime::{self, Embedded, MODULE, file_name};
use crate::cli::{Failure, Outcome};

const PAGE: Embedded = include!(concat!(env!("OUT_DIR"), "/page.rs"));
pub(super) const INDEX: &str = "index.html";
const ROM: &str = "game.tbrom";

/// Names and contents.
pub(super) type Site = Vec<(&'static str, Vec<u8>)>;

/// Braces are escaped too, so that the text cannot be taken for a blank of the page's.
fn escaped(text: &str) -> String {
    let escape = |c: char| if "<>&\"'{}".contains(c) { format!("&#{};", u32::from(c)) } else { c.into() };
    text.chars().filter(|c| !c.is_control()).map(escape).collect()
}

/// With no ROM, it is the timing lab.
pub(super) fn site(packed: Option<Vec<u8>>) -> Outcome<Site> {
    let rom = packed.as_ref().map(|bytes| LoadOptions::default().load_rom(bytes)).transpose()?;
    let (kind, rom) = rom.map_or_else(|| ("lab", Lab::rom()), |(rom, _)| ("game", rom));
    let mut site = runtime::files()?;
    site.extend(packed.map(|bytes| (ROM, bytes)));
    let fetched: usize =
        site.iter().filter(|(name, _)| [MODULE, ROM].contains(name)).map(|(_, bytes)| bytes.len()).sum();
    let blanks = [("{{kind}}", kind.into()), ("{{bytes}}", fetched.to_string()), ("{{title}}", escaped(rom.title()))];
    let filled = |page| {
        blanks.iter().fold(String::from_utf8_lossy(page).into_owned(), |page, (blank, text)| page.replace(blank, text))
    };
    site.extend(PAGE.iter().map(|&(path, bytes)| {
        (file_name(path), if file_name(path) == INDEX { filled(bytes).into() } else { bytes.into() })
    }));
    site.push(("icon.png", encode_png(&icon(&rom)).map_err(Failure::of(Path::new("icon.png")))?));
    Ok(site)
}

pub(super) fn zipped(site: &Site) -> io::Result<Vec<u8>> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in site {
        zip.start_file(*name, SimpleFileOptions::DEFAULT.compression_method(zip::CompressionMethod::Deflated))?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
