//! `new` and `pack`.

use std::path::Path;

use tilebeam::RulesVersion;
use tilebeam::internal::{Target, files_of, say};

use super::args::{New, Pack};
use super::files::has_extension;
use super::outputs::{self, Kind};
use super::{Failure, progress};

pub(super) fn new(args: &New) -> Result<(), Failure> {
    // Tiled is seldom started from a shell, so it may not have the PATH that leads here.
    let program = std::env::current_exe().map_or("tilebeam".into(), |path| path.to_string_lossy().into_owned());
    tilebeam::internal::create_project(&args.folder, &program).map_err(Failure::about(&args.folder))?;
    let folder = args.folder.display();
    say(format_args!("Made {folder}. Play it with `tilebeam {folder}`, and open its .tiled-project in Tiled."));
    Ok(())
}

/// The bytes of a game's ROM. Its warnings are printed.
pub(super) fn packed(path: &Path, target: Target, rules: Option<RulesVersion>) -> Result<Vec<u8>, Failure> {
    let (bytes, report) = progress::showing(path, |_| tilebeam::internal::pack(path, target, rules))?;
    super::print_warnings(&report.warnings);
    Ok(bytes)
}

pub(super) fn pack(args: &Pack) -> Result<(), Failure> {
    let bytes = packed(&args.path, Target::Native, args.rules)?;
    if !has_extension(&args.out, "tbrom") {
        return Err(Failure::about(&args.out)("a ROM is known by its name, which must end in .tbrom"));
    }
    outputs::check(&[(Some(&args.out), Kind::Rom)], || files_of(&args.path))?;
    tilebeam::internal::write_whole(&args.out, &bytes).map_err(Failure::about(&args.out))?;
    say(format_args!("Wrote {}, {} kB.", args.out.display(), bytes.len().div_ceil(1000)));
    Ok(())
}
