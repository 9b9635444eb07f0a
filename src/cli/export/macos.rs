//! An export for macOS: an app bundle, in which the program is left as it is, so that the whole can be signed.

use std::fs;
use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};

use quick_xml::escape::escape;
use tilebeam::Rom;
use tilebeam::internal::{encode_png, icon_of_side, payload, say, write_whole};
use zip::write::SimpleFileOptions;

use super::native::make_executable;
use crate::cli::Failure;
use crate::cli::files::has_extension;

/// A program for one processor begins in the first way, and one for several in the second.
const SIGNATURES: [[u8; 4]; 2] = [[0xcf, 0xfa, 0xed, 0xfe], [0xca, 0xfe, 0xba, 0xbe]];
const PROGRAM: &str = "Contents/MacOS/game";
/// Each size of icon goes by a code.
const ICONS: [(&[u8; 4], i32); 3] = [(b"ic07", 128), (b"ic08", 256), (b"ic09", 512)];

/// The path in the bundle and the contents of each file.
type Files = Vec<(&'static str, Vec<u8>)>;

pub(super) fn is_program(bytes: &[u8]) -> bool {
    SIGNATURES.iter().any(|signature| bytes.starts_with(signature))
}

/// Whether a name asks for a bundle, either as a folder or in a zip.
pub(super) fn is_bundle_name(out: &Path) -> bool {
    has_extension(out, "app") || has_extension(out, "zip")
}

/// Returns the bundle that a program is in, if it lies where the program of a bundle does.
pub(super) fn bundle_of(program: &Path) -> Option<PathBuf> {
    let folder = program.parent().filter(|folder| folder.ends_with("Contents/MacOS"))?;
    Some(folder.parent()?.parent()?.to_owned())
}

pub(super) fn export(program: &[u8], rom: &[u8], game: &Rom, out: &Path) -> Result<(), Failure> {
    let files = vec![
        ("Contents/Info.plist", property_list(game).into_bytes()),
        ("Contents/Resources/game.icns", icon_file(game).map_err(Failure::about(out))?),
        (payload::ROM_IN_BUNDLE, rom.to_vec()),
        (PROGRAM, program.to_vec()),
    ];
    if has_extension(out, "zip") {
        let bundle = out.with_extension("app").file_name().unwrap_or_default().to_string_lossy().into_owned();
        return super::write(out, &zipped(&bundle, &files).map_err(Failure::about(out))?);
    }
    if out.exists() && !payload::is_in(out) {
        return Err(Failure::about(out)("it is there already, and is no native export; nothing has been written"));
    }
    write_folder(out, &files).map_err(Failure::about(out))?;
    say(format_args!("Wrote {}.", out.display()));
    Ok(())
}

fn write_folder(bundle: &Path, files: &Files) -> io::Result<()> {
    for (path, bytes) in files {
        let path = bundle.join(path);
        fs::create_dir_all(path.parent().unwrap_or(bundle))?;
        write_whole(&path, bytes)?;
    }
    // A signature of the game that was there before would make macOS call this one damaged.
    let signature = bundle.join("Contents/_CodeSignature");
    if signature.exists() {
        fs::remove_dir_all(signature)?;
    }
    make_executable(&bundle.join(PROGRAM))
}

/// A zip can mark the program as one even on a system that has no such mark.
fn zipped(bundle: &str, files: &Files) -> io::Result<Vec<u8>> {
    let options =
        SimpleFileOptions::DEFAULT.compression_method(zip::CompressionMethod::Deflated).system(zip::System::Unix);
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        let mode = if *path == PROGRAM { 0o755 } else { 0o644 };
        zip.start_file(format!("{bundle}/{path}"), options.unix_permissions(mode))?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

fn property_list(game: &Rom) -> String {
    let title: String = game.title().chars().filter(|letter| !letter.is_control()).collect();
    // An identifier may have only ASCII letters, digits, hyphens and dots.
    let id: String =
        game.id().bytes().map(|byte| if byte.is_ascii_alphanumeric() { byte as char } else { '-' }).collect();
    let entries = [
        ("CFBundleName", title.as_str()),
        ("CFBundleDisplayName", &title),
        ("CFBundleIdentifier", &format!("games.tilebeam.{id}")),
        ("CFBundleExecutable", "game"),
        ("CFBundleIconFile", "game.icns"),
        ("CFBundlePackageType", "APPL"),
        ("CFBundleInfoDictionaryVersion", "6.0"),
        ("CFBundleShortVersionString", "1.0"),
        ("CFBundleVersion", "1"),
        ("LSApplicationCategoryType", "public.app-category.games"),
    ];
    let mut text = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<plist version=\"1.0\">\n<dict>\n");
    for (key, value) in entries {
        text += &format!("  <key>{key}</key><string>{}</string>\n", escape(value));
    }
    text + "  <key>NSHighResolutionCapable</key><true/>\n</dict>\n</plist>\n"
}

/// Makes an `.icns`, which is a chunk that holds a chunk with a PNG for each size.
fn icon_file(game: &Rom) -> io::Result<Vec<u8>> {
    let chunk = |code: &[u8; 4], body: &[u8]| [code, &(8 + body.len() as u32).to_be_bytes(), body].concat();
    let mut images = Vec::new();
    for (code, side) in ICONS {
        images.extend(chunk(code, &encode_png(&icon_of_side(game, side))?));
    }
    Ok(chunk(b"icns", &images))
}
