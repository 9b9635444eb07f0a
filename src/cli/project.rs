//! `new` and `pack`.

use super::args::{New, Pack};
use super::{Failure, Outcome, progress};

pub(super) fn new(args: &New) -> Outcome {
    // Tiled is seldom started from a shell, so it may not have the PATH that leads here.
    let program = std::env::current_exe().map_or("tilebeam".into(), |path| path.to_string_lossy().into_owned());
    tilebeam::internal::create_project(&args.folder, &program).map_err(Failure::of(&args.folder))?;
    let folder = args.folder.display();
    eprintln!("Made {folder}. Play it with `tilebeam {folder}`, and open its .tiled-project in Tiled.");
    Ok(())
}

pub(super) fn pack(args: &Pack) -> Outcome {
    let (bytes, report) = progress::showing(&args.path, |_| {
        tilebeam::internal::pack(&args.path, tilebeam::internal::Target::Native, None)
    })?;
    super::warn(&report.warnings);
    if !args.out.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("tbrom")) {
        return Err(Failure::of(&args.out)("a ROM is known by its name, which must end in .tbrom"));
    }
    tilebeam::internal::write_whole(&args.out, &bytes).map_err(Failure::of(&args.out))?;
    eprintln!("Wrote {}, {} kB.", args.out.display(), bytes.len().div_ceil(1000));
    Ok(())
}
