//! One executable: a `tilebeam` binary with a ROM at its end.

use std::io::Read;
use std::path::{Path, PathBuf};

use clap::{CommandFactory, FromArgMatches, Parser};
use tilebeam::internal::payload;

use crate::cli::args::Play;
use crate::cli::{Failure, Interrupt, run, window};

const MAX_PROGRAM_BYTES: u64 = 1 << 30;
/// Every binary holds this text. A file without it is of another version, or is another program.
const STAMP: &str = concat!("a tilebeam binary of version ", env!("CARGO_PKG_VERSION"), ";");

/// A game made with Tilebeam.
#[derive(Parser)]
#[command(version)]
struct ExportedGame {
    /// Play with no window, sound device or pacing
    #[arg(long)]
    headless: bool,
    #[command(flatten)]
    play: Play,
}

/// This program's own file, if it is an export.
pub(in crate::cli) fn exported_game() -> Option<PathBuf> {
    std::env::current_exe().ok().filter(|program| payload::is_in(program))
}

pub(in crate::cli) fn play_exported_game(program: PathBuf, interrupt: &Interrupt) -> Result<(), Failure> {
    let mut command = ExportedGame::command().mut_arg("path", |path| path.hide(true));
    let parsed = command
        .try_get_matches_from_mut(std::env::args_os())
        .and_then(|matches| ExportedGame::from_arg_matches(&matches));
    let ExportedGame { headless, mut play } = parsed.unwrap_or_else(|error| crate::cli::exit_with(&error));
    if play.path.replace(program).is_some() {
        command
            .error(clap::error::ErrorKind::UnknownArgument, "this program plays its own game, and takes no path")
            .exit();
    }
    if headless { run::run(&play, interrupt) } else { window::play(&play, interrupt) }
}

/// Keeps a Windows program from opening a console window beside its own. Others are left alone.
fn hide_console(program: &mut [u8]) -> Option<()> {
    /// Where the DOS header says how far into the file the PE header is.
    const PE_POINTER: usize = 0x3c;
    /// Where the PE header says what kind of program this is.
    const SUBSYSTEM: usize = 92;
    const WINDOWED: [u8; 2] = [2, 0];

    if !program.starts_with(b"MZ") {
        return None;
    }
    let pe_offset = u32::from_le_bytes(*program.get(PE_POINTER..)?.first_chunk()?);
    let pe_header = program.get_mut(pe_offset as usize..)?;
    if pe_header.starts_with(b"PE\0\0") {
        *pe_header.get_mut(SUBSYSTEM..)?.first_chunk_mut()? = WINDOWED;
    }
    Some(())
}

pub(super) fn export(rom: &[u8], runtime: Option<&Path>, out: &Path) -> Result<(), Failure> {
    let path = &runtime.map_or_else(std::env::current_exe, |path| Ok(path.into())).map_err(Failure::about(out))?;
    let mut program = Vec::new();
    std::fs::File::open(path)
        .and_then(|file| file.take(MAX_PROGRAM_BYTES).read_to_end(&mut program))
        .map_err(Failure::about(path))?;
    // The optimiser must not take the text apart, or this binary would not hold it.
    let stamp = std::hint::black_box(STAMP);
    if !program.windows(stamp.len()).any(|text| text == stamp.as_bytes()) {
        return Err(Failure::about(path)(format!("it is not {stamp} take one from the same release as this")));
    }
    hide_console(&mut program);
    super::write(out, &payload::join(&program, rom))?;
    #[cfg(unix)]
    if out.is_file() {
        std::fs::set_permissions(out, std::os::unix::fs::PermissionsExt::from_mode(0o755))
            .map_err(Failure::about(out))?;
    }
    Ok(())
}
