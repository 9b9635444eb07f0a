//! `new`, `words` and `pack`.

use std::io::Write;
use std::path::Path;

use tilebeam::internal::{Target, Template, files_of, quoted, say, suggestion, translation_file};
use tilebeam::{LoadOptions, Rom, RulesVersion};

use super::args::{self, Editor, New, Pack, Words};
use super::files::has_extension;
use super::outputs::{self, Kind};
use super::{Failure, progress};

pub(super) fn new(args: &New) -> Result<(), Failure> {
    // Tiled is seldom started from a shell, so it may not have the PATH that leads here.
    let program = std::env::current_exe().map_or("tilebeam".into(), |path| path.to_string_lossy().into_owned());
    let (template, to_open) = match (args.template, args.editor) {
        (args::Template::Platformer, Editor::Tiled) => (Template::Platformer, ".tiled-project in Tiled"),
        (args::Template::Adventure, Editor::Tiled) => (Template::Adventure, ".tiled-project in Tiled"),
        (args::Template::Platformer, Editor::Ldtk) => (Template::LdtkPlatformer, "game.ldtk in LDtk"),
        (args::Template::Adventure, Editor::Ldtk) => {
            return Err(Failure::new(
                "the adventure template is made for Tiled; the platformer for LDtk has all of its entities too",
            ));
        }
    };
    tilebeam::internal::create_project(&args.folder, template, &program).map_err(Failure::about(&args.folder))?;
    let folder = args.folder.display();
    say(format_args!("Made {folder}. Play it with `tilebeam {folder}`, and open its {to_open}."));
    Ok(())
}

/// Refuses the code of a language that a game does not have.
pub(super) fn check_language(rom: &Rom, code: &str) -> Result<(), Failure> {
    if rom.language_codes().any(|known| known == code) {
        return Ok(());
    }
    Err(Failure::new(format_args!(
        "the game has no language {}; {}",
        quoted(code),
        suggestion(code, rom.language_codes())
    )))
}

pub(super) fn words(args: &Words) -> Result<(), Failure> {
    let (rom, _) = progress::load(&args.path, &LoadOptions::default())?;
    if let Some(code) = &args.language {
        check_language(&rom, code)?;
    }
    let file = translation_file(&rom, args.language.as_deref());
    let Some(out) = &args.out else {
        return std::io::stdout().write_all(file.as_bytes()).map_err(Failure::new);
    };
    // All that a language's own file says is in the new one, and anything else would be lost.
    let own_file = args.language.as_deref().and_then(|code| rom.language_file(code));
    let is_own = own_file
        .and_then(|own| own.canonicalize().ok())
        .is_some_and(|own| out.canonicalize().is_ok_and(|out| out == own));
    if out.symlink_metadata().is_ok() && !is_own {
        return Err(Failure::about(out)("it is there already, and is not the file of that `--language`"));
    }
    tilebeam::internal::write_whole(out, file.as_bytes()).map_err(Failure::about(out))?;
    say(format_args!("Wrote {}.", out.display()));
    Ok(())
}

/// The bytes of a game's ROM. Its warnings are printed.
pub(super) fn packed(path: &Path, target: Target, rules: Option<RulesVersion>) -> Result<Vec<u8>, Failure> {
    let (bytes, report) = progress::showing(path, |_| tilebeam::internal::pack(path, target, rules))?;
    super::print_warnings(&report.warnings);
    Ok(bytes)
}

pub(super) fn pack(args: &Pack) -> Result<(), Failure> {
    let bytes = packed(&args.path, if args.web { Target::Web } else { Target::Native }, args.rules)?;
    if !has_extension(&args.out, "tbrom") {
        return Err(Failure::about(&args.out)("a ROM is known by its name, which must end in .tbrom"));
    }
    outputs::check(&[(Some(&args.out), Kind::Rom)], || files_of(&args.path))?;
    tilebeam::internal::write_whole(&args.out, &bytes).map_err(Failure::about(&args.out))?;
    say(format_args!("Wrote {}, {} kB.", args.out.display(), bytes.len().div_ceil(1000)));
    Ok(())
}
