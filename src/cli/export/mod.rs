//! `export`: a game as something to give to players.

mod native;
mod runtime;
mod serve;
mod web;

use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args};
use tilebeam::internal::{Target, pack, write_whole};

use super::{Failure, Outcome, progress};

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
}

fn packed(path: &Path, target: Target) -> Outcome<Vec<u8>> {
    let (bytes, report) = progress::showing(path, |_| pack(path, target, None))?;
    super::warn(&report.warnings);
    Ok(bytes)
}

fn write(out: &Path, bytes: &[u8]) -> Outcome {
    write_whole(out, bytes).map_err(Failure::of(out))?;
    eprintln!("Wrote {}, {:.1} MB.", out.display(), bytes.len() as f64 / 1e6);
    Ok(())
}

pub(super) fn export(args: &Export) -> Outcome {
    let is_lab = (args.path == Path::new(":lab") || args.path == Path::new("lab")) && !args.path.exists();
    let is_same = |a: &Path, b: &Path| a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b));
    if let Some(out) =
        args.out.as_ref().filter(|out| args.runtime.iter().chain([&args.path]).any(|input| is_same(input, out)))
    {
        return Err(Failure::of(out)("it is what the export is made from; choose another name for --out"));
    }
    match &args.out {
        _ if args.native && is_lab => Err(Failure::of(&args.path)("the lab is exported with --web alone")),
        Some(out) if args.native => native::export(&packed(&args.path, Target::Native)?, args.runtime.as_deref(), out),
        out => {
            let site = web::site((!is_lab).then(|| packed(&args.path, Target::Web)).transpose()?)?;
            out.iter().try_for_each(|out| write(out, &web::zipped(&site).map_err(Failure::of(out))?))?;
            if args.serve { serve::serve(&site, args.port) } else { Ok(()) }
        }
    }
}

pub(super) use native::{carried_game, play_carried};
