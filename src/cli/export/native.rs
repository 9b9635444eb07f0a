//! A `tilebeam` binary with a ROM, which it plays in place of being the command.

use std::io::Read;
use std::path::{Path, PathBuf};

use clap::{CommandFactory, FromArgMatches, Parser};
use tilebeam::internal::{Setup, payload, say};

use super::{macos, windows};
use crate::cli::args::Play;
use crate::cli::files::has_extension;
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

/// This program's own file or its app bundle, if that is an export.
pub(in crate::cli) fn exported_game() -> Option<PathBuf> {
    let program = std::env::current_exe().ok()?;
    let export = macos::bundle_of(&program).filter(|bundle| payload::is_in(bundle));
    export.or(Some(program).filter(|program| payload::is_in(program)))
}

pub(in crate::cli) fn play_exported_game(program: PathBuf, interrupt: &Interrupt) -> Result<(), Failure> {
    let mut command = ExportedGame::command().mut_arg("path", |path| path.hide(true));
    let parsed = command
        .try_get_matches_from_mut(std::env::args_os())
        .and_then(|matches| ExportedGame::from_arg_matches(&matches));
    let ExportedGame { headless, mut play } = parsed.unwrap_or_else(|error| crate::cli::exit_with(&error));
    let name = program.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    if play.path.replace(program).is_some() {
        command
            .error(clap::error::ErrorKind::UnknownArgument, "this program plays its own game, and takes no path")
            .exit();
    }
    if headless {
        return run::run(&play, interrupt);
    }
    window::play(&play, interrupt).inspect_err(|failure| windows::show_error(&name, &failure.0))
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
    let (program, _) = payload::split(&program);
    let (game, _) = Setup::default().playing_options(None).load_rom(rom)?;

    if macos::is_program(program) && macos::is_bundle_name(out) {
        return macos::export(program, rom, &game, out);
    }
    if macos::is_program(program) {
        say(
            "warning: macOS cannot sign a game in one file; give it a name that ends in .app or .zip for an app bundle",
        );
    } else if has_extension(out, "app") {
        return Err(Failure::about(out)("an app bundle needs a tilebeam binary for macOS; name one with --runtime"));
    }
    if windows::is_program(program) {
        let program = windows::dressed_as(program, &game).map_err(Failure::about(path))?;
        super::write(out, &payload::join(&program, rom))?;
    } else {
        super::write(out, &payload::join(program, rom))?;
    }
    make_executable(out).map_err(Failure::about(out))
}

#[cfg_attr(not(unix), expect(unused_variables, reason = "only Unix marks its programs"))]
pub(super) fn make_executable(path: &Path) -> std::io::Result<()> {
    #[cfg(unix)]
    if path.is_file() {
        std::fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
    }
    Ok(())
}
