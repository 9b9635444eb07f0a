//! The files of a web export.

use std::io::{self, Cursor, Write};
use std::path::Path;

use tilebeam::internal::{Target, encode_png, icon, pack};
use tilebeam::lab::Lab;
use tilebeam::{LoadOptions, Rom};
use zip::write::SimpleFileOptions;

use super::Site;
use super::runtime::{self, Embedded, Kind, MODULE};
use crate::cli::Failure;

const PAGE: Embedded = include!(concat!(env!("OUT_DIR"), "/page.rs"));
pub(in crate::cli) const INDEX: &str = "index.html";
const ROM: &str = "game.tbrom";
/// The web player offers these, and has the menu's picture of each.
const BUILT_IN_GAMES: [&str; 5] = ["foxfire", "duskbell", "nebula", "testcart", "meadow"];
const PAGE_FOLDER: &str = "web/page/";
const MENU_ART: &str = "roms/menu/art/";
/// What only one kind of page needs is in a folder of that kind's name, with its part of the HTML under this name.
const OWN_HTML: &str = "part.html";

/// Escapes text for HTML. Braces are escaped too, so that it cannot be taken for one of the page's placeholders.
pub(in crate::cli) fn escape_html(text: &str) -> String {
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
    let kind = if report.needs_full_runtime || rom.relay().is_some() { Kind::Game } else { Kind::LeanGame };
    let mut site = runtime::files(kind)?;
    site.push((ROM.into(), packed));
    add_page(site, "game", rom.title(), &rom)
}

pub(super) fn lab_site() -> Result<Site, Failure> {
    let rom = Lab::rom();
    add_page(runtime::files(Kind::Lab)?, "lab", rom.title(), &rom)
}

/// The page that a host serves. Its game comes later and may be in any format, so it has every decoder.
pub(in crate::cli) fn join_site() -> Result<Site, Failure> {
    add_page(runtime::files(Kind::Full)?, "join", "Tilebeam", &tilebeam::starter_rom())
}

/// Whether that can be had without building anything.
pub(in crate::cli) fn has_join_site() -> bool {
    runtime::is_built(Kind::Full)
}

/// Puts a page round the runtime that a game in Rust has been built into.
pub(super) fn program_site(name: &str, runtime: Site) -> Result<Site, Failure> {
    add_page(runtime, "program", name, &tilebeam::starter_rom())
}

/// The web player, with the built-in games, the runtime that has every decoder, and the lab, each in a folder.
pub(super) fn player_site() -> Result<Site, Failure> {
    let mut site = add_page(runtime::files(Kind::LeanGame)?, "player", "Tilebeam", &tilebeam::starter_rom())?;
    for (folder, files) in [("full", runtime::files(Kind::Full)?), ("lab", lab_site()?)] {
        site.extend(files.into_iter().map(|(path, bytes)| (format!("{folder}/{path}"), bytes)));
    }
    for game in BUILT_IN_GAMES {
        let (packed, _) = pack(format!(":{game}"), Target::Native, None)?;
        site.push((format!("games/{game}.tbrom"), packed));
    }
    for picture in BUILT_IN_GAMES.into_iter().chain(["logo"]) {
        site.push((format!("games/{picture}.png"), embedded(&format!("{MENU_ART}{picture}.png")).into()));
    }
    Ok(site)
}

/// Returns one of the files that `build.rs` has listed, or nothing if there is no such file.
fn embedded(wanted: &str) -> &'static [u8] {
    PAGE.iter().find(|(path, _)| *path == wanted).map_or(&[], |(_, bytes)| bytes)
}

/// Adds a page of some kind, with its scripts and the icon of a ROM, to the runtime and the game.
fn add_page(mut site: Site, kind: &str, title: &str, rom: &Rom) -> Result<Site, Failure> {
    // The page's loading bar is measured against this.
    let download_size: usize =
        site.iter().filter(|(name, _)| [MODULE, ROM].contains(&name.as_str())).map(|(_, bytes)| bytes.len()).sum();
    let own_html = String::from_utf8_lossy(embedded(&format!("{PAGE_FOLDER}{kind}/{OWN_HTML}")));
    let page = String::from_utf8_lossy(embedded(&format!("{PAGE_FOLDER}{INDEX}")))
        .replace("<!-- part -->", own_html.trim_end())
        .replace("{{kind}}", kind)
        .replace("{{bytes}}", &download_size.to_string())
        .replace("{{title}}", &escape_html(title));
    site.push((INDEX.into(), page.into()));

    for &(path, bytes) in PAGE {
        if let Some(path) = path.strip_prefix(PAGE_FOLDER)
            && !path.ends_with(".html")
            && path.split_once('/').is_none_or(|(folder, _)| folder == kind)
        {
            site.push((path.into(), bytes.into()));
        }
    }
    site.push(("icon.png".into(), encode_png(&icon(rom)).map_err(Failure::about(Path::new("icon.png")))?));
    Ok(site)
}

pub(super) fn zipped(site: &Site) -> io::Result<Vec<u8>> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in site {
        zip.start_file(name, SimpleFileOptions::DEFAULT.compression_method(zip::CompressionMethod::Deflated))?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
