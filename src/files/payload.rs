//! A ROM at the end of an executable: the program, the ROM, the ROM's length in eight bytes, and a mark.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

const MARK: &[u8; 8] = b"TBEXPORT";
const LENGTH: usize = 16;

fn rom_length(trailer: &[u8; LENGTH]) -> Option<u64> {
    Some(u64::from_le_bytes(*trailer.strip_suffix(MARK)?.first_chunk()?))
}

/// The program, and the ROM that it carries if it carries one.
pub fn split(file: &[u8]) -> (&[u8], Option<&[u8]>) {
    let parts = file.split_last_chunk().and_then(|(rest, trailer)| {
        rest.split_at_checked(rest.len().checked_sub(rom_length(trailer)?.try_into().ok()?)?)
    });
    parts.map_or((file, None), |(program, rom)| (program, Some(rom)))
}

/// A program with this ROM in the place of any that it had.
pub fn join(program: &[u8], rom: &[u8]) -> Vec<u8> {
    [split(program).0, rom, &(rom.len() as u64).to_le_bytes(), MARK].concat()
}

/// Whether a file carries a ROM.
pub fn is_in(path: &Path) -> bool {
    let mut trailer = [0; LENGTH];
    let mut read =
        |mut file: File| file.seek(SeekFrom::End(-(LENGTH as i64))).and_then(|_| file.read_exact(&mut trailer));
    path.is_file() && File::open(path).and_then(&mut read).is_ok() && rom_length(&trailer).is_some()
}
