//! A ROM at the end of an executable: the program, the ROM, the ROM's length in eight bytes, and a mark.
//!
//! Systems ignore whatever follows a program, so a game can be exported as one file without a compiler.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

const MARK: &[u8; 8] = b"TBEXPORT";
/// The trailer is the ROM's length and the mark.
const TRAILER_BYTES: usize = size_of::<u64>() + MARK.len();

type Trailer = [u8; TRAILER_BYTES];

/// Returns the length that a trailer states, or `None` if the bytes are not a trailer.
fn rom_length(trailer: &Trailer) -> Option<u64> {
    let length = trailer.strip_suffix(MARK)?.first_chunk()?;
    Some(u64::from_le_bytes(*length))
}

/// Returns the program, and the ROM that it carries if it carries one.
pub fn split(file: &[u8]) -> (&[u8], Option<&[u8]>) {
    if let Some((rest, trailer)) = file.split_last_chunk()
        && let Some(length) = rom_length(trailer)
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

/// Whether a file carries a ROM. Only its last few bytes are read.
pub fn is_in(path: &Path) -> bool {
    path.is_file() && read_trailer(path).is_ok_and(|trailer| rom_length(&trailer).is_some())
}

fn read_trailer(path: &Path) -> io::Result<Trailer> {
    let mut file = File::open(path)?;
    let mut trailer = [0; TRAILER_BYTES];
    file.seek(SeekFrom::End(-(TRAILER_BYTES as i64)))?;
    file.read_exact(&mut trailer)?;
    Ok(trailer)
}
