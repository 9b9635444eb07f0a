//! The ROM of an exported game.
//!
//! Systems ignore whatever follows a program, so a game can be exported as one file without a compiler: the program, the
//! ROM, the ROM's length in eight bytes, and a mark. Signing it for Windows adds a certificate after that. macOS signs no
//! program that has anything after it, so there the ROM is a resource of an app bundle.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

/// The ROM lies here in an app bundle.
pub const ROM_IN_BUNDLE: &str = "Contents/Resources/game.tbrom";

const MARK: &[u8; 8] = b"TBEXPORT";
/// The trailer is the ROM's length and the mark.
const TRAILER_BYTES: usize = size_of::<u64>() + MARK.len();
/// A certificate takes some kilobytes. The trailer is looked for before no more than this.
const MAX_BYTES_AFTER: usize = 256 << 10;
/// A ROM is a zip, and this is how the last record of a zip with no comment begins.
const ZIP_END: &[u8] = b"PK\x05\x06";
const ZIP_END_BYTES: usize = 22;

type Trailer = [u8; TRAILER_BYTES];

/// Returns the length that a trailer states, or `None` if the bytes are not a trailer.
fn rom_length(trailer: &Trailer) -> Option<u64> {
    let length = trailer.strip_suffix(MARK)?.first_chunk()?;
    Some(u64::from_le_bytes(*length))
}

/// Finds the trailer in the last bytes of a file. Returns the ROM's length, and how many bytes follow the ROM.
fn find_trailer(tail: &[u8]) -> Option<(u64, usize)> {
    for bytes_after in 0..=MAX_BYTES_AFTER.min(tail.len()) {
        let (rest, trailer) = tail[..tail.len() - bytes_after].split_last_chunk()?;
        // Every tilebeam binary has the mark somewhere among its constants, but not just after a zip.
        let follows_zip = || rest.last_chunk::<ZIP_END_BYTES>().is_some_and(|record| record.starts_with(ZIP_END));
        if let Some(length) = rom_length(trailer)
            && (bytes_after == 0 || follows_zip())
        {
            return Some((length, TRAILER_BYTES + bytes_after));
        }
    }
    None
}

/// Returns the program, and the ROM that it carries if it carries one.
pub fn split(file: &[u8]) -> (&[u8], Option<&[u8]>) {
    if let Some((length, bytes_after)) = find_trailer(file)
        && let rest = &file[..file.len() - bytes_after]
        && length <= rest.len() as u64
    {
        let (program, rom) = rest.split_at(rest.len() - length as usize);
        return (program, Some(rom));
    }
    (file, None)
}

/// Returns a program with this ROM in the place of any that it had.
pub fn join(program: &[u8], rom: &[u8]) -> Vec<u8> {
    let (bare_program, _) = split(program);
    let length = (rom.len() as u64).to_le_bytes();
    [bare_program, rom, &length, MARK].concat()
}

/// Whether a path is an export: a file that carries a ROM, or an app bundle that has one.
pub fn is_in(path: &Path) -> bool {
    path.join(ROM_IN_BUNDLE).is_file()
        || (path.is_file() && read_tail(path).is_ok_and(|tail| find_trailer(&tail).is_some()))
}

/// Returns the file to read for the ROM of an export.
pub fn file_of(export: &Path) -> PathBuf {
    if export.is_dir() { export.join(ROM_IN_BUNDLE) } else { export.to_owned() }
}

/// Reads the ROM that a program carries, and none of the program, which may be larger than any file that is read whole.
pub(crate) fn read_rom(program: &Path) -> Option<io::Result<Vec<u8>>> {
    let (length, bytes_after) = find_trailer(&read_tail(program).ok()?)?;
    let mut file = File::open(program).ok()?;
    let start = file.metadata().ok()?.len().checked_sub(length.checked_add(bytes_after as u64)?)?;
    if length > super::limits::FILE_BYTES {
        return None;
    }
    let mut rom = vec![0; length as usize];
    Some(file.seek(SeekFrom::Start(start)).and_then(|_| file.read_exact(&mut rom)).map(|()| rom))
}

fn read_tail(path: &Path) -> io::Result<Vec<u8>> {
    let mut file = File::open(path)?;
    let wanted = (ZIP_END_BYTES + TRAILER_BYTES + MAX_BYTES_AFTER) as u64;
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(wanted)))?;
    let mut tail = Vec::new();
    file.take(wanted).read_to_end(&mut tail)?;
    Ok(tail)
}
