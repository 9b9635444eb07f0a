//! Turns arguments into calls to the library.

mod args;
mod check;
mod play;
mod progress;
mod record;

use std::fmt::Display;
use std::path::Path;
use std::process::ExitCode;

use args::{Cli, Command};
use clap::Parser;
use tilebeam::{LoadError, Problem, RenderOptions};

/// A command failed. It holds what is still to be said about that.
struct Failure(String);

type Outcome<T = ()> = Result<T, Failure>;

impl Failure {
    /// Turns an error into one that names the file it is about.
    fn of<E: Display>(path: &Path) -> impl FnOnce(E) -> Self {
        move |error| Self(format!("error: {}: {error}", path.display()))
    }
}

impl From<LoadError> for Failure {
    fn from(error: LoadError) -> Self {
        Self(error.problems().iter().map(|problem| format!("{problem:#}")).collect::<Vec<_>>().join("\n"))
    }
}

pub(crate) fn main() -> ExitCode {
    let cli = Cli::parse();
    let outcome = match cli.command.unwrap_or(Command::Play(cli.play)) {
        Command::Play(args) => play::in_window(&args),
        Command::Run(args) => play::headless(&args),
        Command::Render(args) => render(&args),
        Command::Check(args) => check::check(&args),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure(message)) => {
            if !message.is_empty() {
                eprintln!("{message}");
            }
            ExitCode::FAILURE
        }
    }
}

fn warn(warnings: &[Problem]) {
    warnings.iter().for_each(|warning| eprintln!("{warning}"));
}

fn render(args: &args::Render) -> Outcome {
    let other = |ending: &std::ffi::OsStr| ["jpg", "jpeg", "gif", "bmp", "webp"].iter().any(|e| ending.eq_ignore_ascii_case(e));
    if args.out.extension().is_some_and(other) {
        return Err(Failure::of(&args.out)("pictures are written as PNG; end the name in .png"));
    }
    let mut options = RenderOptions::default();
    (options.no_objects, options.region) = (args.no_objects, args.region);
    let (picture, warnings) = progress::showing(&args.map, |_| tilebeam::render(&args.map, &options))?;
    warn(&warnings);
    tilebeam::save_png(&picture, &args.out).map_err(Failure::of(&args.out))
}
