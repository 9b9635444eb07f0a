//! Turns arguments into calls to the library.

mod args;
mod check;
mod export;
mod lab;
mod play;
mod progress;
mod project;
mod record;
mod setup;
mod solve;
mod sound;
mod window;

use std::fmt::Display;
use std::path::Path;
use std::process::ExitCode;

use args::{Cli, Command};
use clap::{CommandFactory, Parser};
use tilebeam::{LoadError, Problem, RenderOptions};

/// A command failed. It holds what is still to be said about that.
struct Failure(String);

type Outcome<T = ()> = Result<T, Failure>;

impl Failure {
    /// Turns an error into one that names the file it is about.
    fn of<E: Display>(path: &Path) -> impl FnOnce(E) -> Self {
        move |error| Self(format!("error: {}: {error}", path.display()))
    }

    fn noting(error: LoadError, note: Option<String>) -> Self {
        Self(note.iter().fold(Self::from(error).0, |text, note| format!("{text}\nnote: {note}")))
    }
}

impl From<LoadError> for Failure {
    fn from(error: LoadError) -> Self {
        Self(error.problems().iter().map(|problem| format!("{problem:#}")).collect::<Vec<_>>().join("\n"))
    }
}

pub(crate) fn main() -> ExitCode {
    let Err(Failure(message)) = export::carried_game().map_or_else(obey, export::play_carried) else {
        return ExitCode::SUCCESS;
    };
    if !message.is_empty() {
        eprintln!("{message}");
    }
    ExitCode::FAILURE
}

fn obey() -> Outcome {
    // A word that is neither a command nor a file would otherwise be reported as a map that cannot be read.
    let word =
        std::env::args_os().nth(1).and_then(|word| word.into_string().ok()).filter(|word| !Path::new(word).exists());
    let mut command = Cli::command();
    let is_near = |known: &String| {
        word.as_ref().is_some_and(|word| {
            word != known && word.chars().all(char::is_alphabetic) && strsim::osa_distance(word, known) == 1
        })
    };
    let names: Vec<_> = command.get_subcommands().map(|known| known.get_name().to_owned()).collect();
    if let Some(likely) = names.into_iter().find(is_near) {
        command
            .error(
                clap::error::ErrorKind::InvalidSubcommand,
                format!("there is no such command or file; did you mean `{likely}`?"),
            )
            .exit();
    }
    let cli = Cli::parse();
    match cli.command.unwrap_or(Command::Play(cli.play)) {
        Command::Play(args) => window::play(&args),
        Command::Run(args) => play::headless(&args),
        Command::Render(args) => render(&args),
        Command::Check(args) => check::check(&args),
        Command::New(args) => project::new(&args),
        Command::Pack(args) => project::pack(&args),
        Command::Solve(args) => solve::solve(&args),
        Command::Sound(args) => sound::sound(&args),
        Command::Lab(args) => lab::lab(&args),
        Command::Export(args) => export::export(&args),
    }
}

fn warn(warnings: &[Problem]) {
    warnings.iter().for_each(|warning| eprintln!("{warning}"));
}

fn render(args: &args::Render) -> Outcome {
    let other =
        |ending: &std::ffi::OsStr| ["jpg", "jpeg", "gif", "bmp", "webp"].iter().any(|e| ending.eq_ignore_ascii_case(e));
    if args.out.extension().is_some_and(other) {
        return Err(Failure::of(&args.out)("pictures are written as PNG; end the name in .png"));
    }
    let mut options = RenderOptions::default();
    (options.no_objects, options.region) = (args.no_objects, args.region);
    let (picture, warnings) = progress::showing(&args.map, |_| tilebeam::render(&args.map, &options))?;
    warn(&warnings);
    tilebeam::save_png(&picture, &args.out).map_err(Failure::of(&args.out))
}
