//! The command line. It turns arguments into calls to the library, and errors into messages.

mod args;
mod capture;
mod check;
mod export;
mod files;
mod interrupt;
mod lab;
mod online;
mod outputs;
mod progress;
mod project;
mod render;
mod run;
mod solve;
mod sound;
mod start;
mod window;
mod writers;

use std::fmt::Display;
use std::path::Path;
use std::process::ExitCode;

use args::{Cli, Command};
use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};
use interrupt::Interrupt;
use tilebeam::internal::say;
use tilebeam::{LoadError, Problem};

/// A command has failed. This holds what is still to be printed about that, which may be nothing.
struct Failure(String);

impl Failure {
    fn new(error: impl Display) -> Self {
        Self(format!("error: {error}"))
    }

    /// Makes a function for `map_err`, which adds the name of the file that the error is about.
    fn about<E: Display>(path: &Path) -> impl FnOnce(E) -> Self {
        move |error| Self::new(format_args!("{}: {error}", path.display()))
    }

    /// Prints it, and returns a failure that has nothing more to say.
    fn print(&self) -> Self {
        if !self.0.is_empty() {
            say(&self.0);
        }
        Self(String::new())
    }

    fn with_note(self, note: &str) -> Self {
        Self(format!("{}\nnote: {note}", self.0))
    }
}

impl From<LoadError> for Failure {
    fn from(error: LoadError) -> Self {
        let problems: Vec<String> = error.problems().iter().map(|problem| format!("{problem:#}")).collect();
        Self(problems.join("\n"))
    }
}

pub(crate) fn main() -> ExitCode {
    interrupt::survive_size_limit();
    let interrupt = Interrupt::default();
    let result = match export::exported_game() {
        Some(program) => export::play_exported_game(program, &interrupt),
        None => run_command(&interrupt),
    };
    if let Err(failure) = &result {
        failure.print();
    }
    interrupt.obey();
    if result.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn run_command(interrupt: &Interrupt) -> Result<(), Failure> {
    if let Some(likely) = mistyped_command() {
        let message = format!("there is no such command or file; did you mean `{likely}`?");
        Cli::command().error(ErrorKind::InvalidSubcommand, message).exit();
    }
    let cli = Cli::try_parse().unwrap_or_else(|error| exit_with(&error));
    match cli.command.unwrap_or(Command::Play(cli.play)) {
        Command::Play(args) => window::play(&args, interrupt),
        Command::Run(args) => run::run(&args, interrupt),
        Command::Render(args) => render::render(&args),
        Command::Check(args) => check::check(&args),
        Command::New(args) => project::new(&args),
        Command::Words(args) => project::words(&args),
        Command::Pack(args) => project::pack(&args),
        Command::Solve(args) => solve::solve(&args, interrupt),
        Command::Sound(args) => sound::sound(&args, interrupt),
        Command::Lab(args) => lab::lab(&args, interrupt),
        Command::Export(args) => export::export(&args),
        Command::Relay(args) => online::relay(&args),
    }
}

/// Prints the help, or a mistake in the arguments, and exits. An argument may be the name of a stranger's file.
fn exit_with(error: &clap::Error) -> ! {
    if !error.use_stderr() {
        error.exit();
    }
    say(error.render().to_string().trim_end());
    std::process::exit(error.exit_code())
}

/// The command that the first argument is one slip away from. It would otherwise be reported as a map that is missing.
fn mistyped_command() -> Option<String> {
    let word = std::env::args_os().nth(1)?.into_string().ok()?;
    if Path::new(&word).exists() || !word.chars().all(char::is_alphabetic) {
        return None;
    }
    for command in Cli::command().get_subcommands() {
        if strsim::osa_distance(&word, command.get_name()) == 1 {
            return Some(command.get_name().to_owned());
        }
    }
    None
}

fn print_warnings(warnings: &[Problem]) {
    for warning in warnings {
        say(warning);
    }
}
