//! `export`: a game as something to give to players.

mod macos;
mod native;
mod program;
mod runtime;
mod serve;
mod web;
mod windows;

use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args};
pub(super) use native::{exported_game, play_exported_game};
pub(super) use serve::{content_type, http_answer};
use tilebeam::RulesVersion;
use tilebeam::internal::{Target, files_of, say, write_whole};
pub(super) use web::{INDEX, escape_html, has_join_site, join_site};

use super::Failure;
use super::outputs::{self, Kind};
use super::project::packed;

/// The path and the contents of each file of a web export.
pub(super) type Site = Vec<(String, Vec<u8>)>;

#[derive(Args)]
#[command(group = ArgGroup::new("kind").required(true))]
pub(super) struct Export {
    /// A project's folder, a map or world, a .tbrom, or a built-in game. With --web also :lab for the timing lab,
    /// :player for the web player, or the Cargo.toml of a game in Rust
    path: PathBuf,
    /// A zip that plays in a browser, from any static host
    #[arg(long, group = "kind")]
    web: bool,
    /// One executable with the game inside, or for macOS, an app bundle
    #[arg(long, group = "kind")]
    native: bool,
    /// The file to write
    #[arg(long, short, value_name = "FILE", required_unless_present = "serve")]
    out: Option<PathBuf>,
    /// Make the executable from this tilebeam binary, which may be for another system
    #[arg(long, value_name = "FILE", conflicts_with = "web")]
    runtime: Option<PathBuf>,
    /// With a Cargo.toml: the example to export
    #[arg(long, value_name = "NAME", conflicts_with_all = ["native", "bin"])]
    example: Option<String>,
    /// With a Cargo.toml: the binary to export, if the package has several
    #[arg(long, value_name = "NAME", conflicts_with = "native")]
    bin: Option<String>,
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

/// What is to be exported.
#[derive(Clone, Copy, PartialEq)]
enum Subject {
    Game,
    Lab,
    Player,
    Program,
}

impl Export {
    fn subject(&self) -> Subject {
        let is_named = |names: &[&str]| names.iter().any(|name| self.path == Path::new(name)) && !self.path.exists();
        if is_named(&[":lab", "lab"]) {
            Subject::Lab
        } else if is_named(&[":player"]) {
            Subject::Player
        } else if self.path.ends_with("Cargo.toml") {
            Subject::Program
        } else {
            Subject::Game
        }
    }

    /// Refuses options that do not go with the subject, or warns of them if they do no harm.
    fn check_options(&self) -> Result<(), Failure> {
        let refuse = |cause| Err(Failure::about(&self.path)(cause));
        if self.subject() != Subject::Program && (self.example.is_some() || self.bin.is_some()) {
            return refuse("--example and --bin are for a Cargo.toml");
        }
        match self.subject() {
            Subject::Lab if self.native => return refuse("the lab is exported with --web alone"),
            Subject::Player if self.native => return refuse("the player is exported with --web alone"),
            Subject::Program if self.native => return refuse("`cargo build --release` makes a Rust game's executable"),
            _ if self.rules.is_none() => {}
            Subject::Lab => say("warning: --rules is for games, and the lab is the same under all rules"),
            Subject::Player => say("warning: --rules has no effect, since the player opens each game under its own"),
            Subject::Program => say("warning: --rules has no effect, since a Rust game chooses its own"),
            Subject::Game => {}
        }
        Ok(())
    }
}

pub(super) fn export(args: &Export) -> Result<(), Failure> {
    let kind = if args.native { Kind::NativeExport } else { Kind::WebExport };
    outputs::check(&[(args.out.as_deref(), kind)], || {
        [files_of(&args.path), Vec::from_iter(args.runtime.clone())].concat()
    })?;
    args.check_options()?;

    if args.native
        && let Some(out) = &args.out
    {
        let rom = packed(&args.path, Target::Native, args.rules)?;
        return native::export(&rom, args.runtime.as_deref(), out);
    }
    let site = match args.subject() {
        Subject::Game => web::game_site(packed(&args.path, Target::Web, args.rules)?)?,
        Subject::Lab => web::lab_site()?,
        Subject::Player => web::player_site()?,
        Subject::Program => {
            let (name, runtime) = program::build(&args.path, args.example.as_deref(), args.bin.as_deref())?;
            web::program_site(&name, runtime)?
        }
    };
    if let Some(out) = &args.out {
        write(out, &web::zipped(&site).map_err(Failure::about(out))?)?;
    }
    if args.serve {
        serve::serve(&site, args.port)?;
    }
    Ok(())
}
