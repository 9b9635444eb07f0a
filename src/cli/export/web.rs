//! The files of a web export.

use std::io::{self, Cursor, Write};
use std::path::Path;

use tilebeam::internal::{encode_png, icon};
use tilebeam::lab::Lab;
use tilebeam::{LoadOptions, Rom};
use zip::write::SimpleFileOptions;

use super::Site;
use super::runtime::{self, Embedded, Kind, MODULE, file_name};
use crate::cli::Failure;

const PAGE: Embedded = include!(concat!(env!("OUT_DIR"), "/page.rs"));
pub(super) const INDEX: &str = "index.html";
const ROM: &str = "game.tbrom";

/// Escapes text for HTML. Braces are escaped too, so that it cannot be taken for one of the page's placeholders.
fn escape_html(text: &str) -> String {
    let mut escaped = String::new();
    for letter in text.chars() {
        if "<>&\"'{}".contains(letter) {
            escaped += &format!("&#{};", u32::from(letter));
        } else if !letter.is_control() {
            escaped.push(letter);
        }
    }
    escaped
}

pub(super) fn game_site(packed: Vec<u8>) -> Result<Site, Failure> {
    let (rom, report) = LoadOptions::default().load_rom(&packed)?;
    let kind = if report.needs_full_runtime { Kind::Game } else { Kind::LeanGame };
    let mut site = runtime::files(kind)?;
    site.push((ROM, packed));
    add_page(site, kind, &rom)
}

pub(super) fn lab_site() -> Result<Site, Failure> {
    add_page(runtime::files(Kind::Lab)?, Kind::Lab, &Lab::rom())
}

/// Adds the page, its scripts and its icon to the runtime and the game.
fn add_page(mut site: Site, kind: Kind, rom: &Rom) -> Result<Site, Failure> {
    // The page's loading bar is measured against this.
    let download_size: usize =
        site.iter().filter(|(name, _)| [MODULE, ROM].contains(name)).map(|(_, bytes)| bytes.len()).sum();
    for &(path, bytes) in PAGE {
        if file_name(path) == INDEX {
            let page = String::from_utf8_lossy(bytes)
                .replace("{{kind}}", kind.name())
                .replace("{{bytes}}", &download_size.to_string())
                .replace("{{title}}", &escape_html(rom.title()));
            site.push((INDEX, page.into()));
        } else {
            site.push((file_name(path), bytes.into()));
        }
    }
    site.push(("icon.png", encode_png(&icon(rom)).map_err(Failure::about(Path::new("icon.png")))?));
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
