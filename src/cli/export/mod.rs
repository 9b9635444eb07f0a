//! `export`: a game as something to give to players.

mod native;
mod runtime;
mod serve;
mod web;

use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args};
pub(super) use native::{exported_game, play_exported_game};
use tilebeam::RulesVersion;
use tilebeam::internal::{Target, files_of, say, write_whole};

use super::Failure;
use super::outputs::{self, Kind};
use super::project::packed;

/// The name and the contents of each file of a web export.
type Site = Vec<(&'static str, Vec<u8>)>;

#[derive(Args)]
#[command(group = ArgGroup::new("kind").required(true))]
pub(super) struct Export {
    /// A project's folder, a map or world, a .tbrom, a built-in game, or with --web, :lab for the timing lab
    path: PathBuf,
    /// A zip that plays in a browser, from any static host
    #[arg(long, group = "kind")]
    web: bool,
    /// One executable with the game inside
    #[arg(long, group = "kind")]
    native: bool,
    /// The file to write
    #[arg(long, short, value_name = "FILE", required_unless_present = "serve")]
    out: Option<PathBuf>,
    /// Make the executable from this tilebeam binary, which may be for another system
    #[arg(long, value_name = "FILE", conflicts_with = "web")]
    runtime: Option<PathBuf>,
    /// Serve the web export to this computer alone, until interrupted
    #[arg(long, conflicts_with = "native")]
    serve: bool,
    /// The port to serve on [default: 8060, or any that is free]
    #[arg(long, value_name = "N", requires = "serve")]
    port: Option<u16>,
    /// Export it under this version of the rules [default: a project's or a ROM's own, or the newest for a map]
    #[arg(long, value_name = "N")]
    rules: Option<RulesVersion>,
}

fn write(out: &Path, bytes: &[u8]) -> Result<(), Failure> {
    write_whole(out, bytes).map_err(Failure::about(out))?;
    say(format_args!("Wrote {}, {:.1} MB.", out.display(), bytes.len() as f64 / 1e6));
    Ok(())
}

pub(super) fn export(args: &Export) -> Result<(), Failure> {
    let kind = if args.native { Kind::NativeExport } else { Kind::WebExport };
    outputs::check(&[(args.out.as_deref(), kind)], || {
        [files_of(&args.path), Vec::from_iter(args.runtime.clone())].concat()
    })?;
    let is_lab = (args.path == Path::new(":lab") || args.path == Path::new("lab")) && !args.path.exists();
    if is_lab && args.native {
        return Err(Failure::about(&args.path)("the lab is exported with --web alone"));
    }
    if is_lab && args.rules.is_some() {
        say("warning: --rules is for games, and the lab is the same under all rules");
    }

    if args.native
        && let Some(out) = &args.out
    {
        let rom = packed(&args.path, Target::Native, args.rules)?;
        return native::export(&rom, args.runtime.as_deref(), out);
    }
    let site = if is_lab { web::lab_site()? } else { web::game_site(packed(&args.path, Target::Web, args.rules)?)? };
    if let Some(out) = &args.out {
        write(out, &web::zipped(&site).map_err(Failure::about(out))?)?;
    }
    if args.serve {
        serve::serve(&site, args.port)?;
    }
    Ok(())
}
