//! `play`: what goes on around a game in a window. That is live reload, dropped files and the menu of built-in games.

use std::fmt::Display;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::thread::JoinHandle;

use tilebeam::internal::{DiskStorage, FrameTiming, Frontend, Hooks, Reloader, Setup, run_window, saves, say};
use tilebeam::{Console, Flow, LoadError, Problem, Replay, Report, Rom, RulesVersion, Severity, TICKS_PER_SECOND};

use super::args::Play;
use super::capture::Capture;
use super::files::plain_setup;
use super::online::{self, SystemNetwork};
use super::start::{HOSTS_GAME, StartedGame, start};
use super::writers::TimingFile;
use super::{Failure, Interrupt};

const WARNING_TICKS: u32 = 6 * TICKS_PER_SECOND;
const RELOADED_TICKS: u32 = 150;
/// A message with this duration stays until another takes its place.
const UNTIL_REPLACED: u32 = u32::MAX;
const MENU: &str = ":menu";

/// Another game, which a thread is loading while the present one plays on.
struct Loading {
    path: PathBuf,
    thread: JoinHandle<Result<(Rom, Report), LoadError>>,
}

/// The command's part in a window.
struct Launcher<'a> {
    args: &'a Play,
    /// How the writing of the files has gone, once the window has closed.
    outcome: Result<(), Failure>,
    capture: Capture,
    timing: Option<TimingFile>,
    path: PathBuf,
    setup: Setup,
    /// What `--rules` says. It holds for every game that is opened.
    forced_rules: Option<RulesVersion>,
    /// There is none while a file presses the buttons, since the progress would not be the player's.
    storage: Option<DiskStorage>,
    reloader: Option<Reloader>,
    /// Whether the last reload failed, so that its error is still on the screen.
    has_failed: bool,
    loading: Option<Loading>,
    /// Whether quitting leads back to the menu.
    came_from_menu: bool,
    /// Whether files are being written of a game online that is over.
    has_online_game_ended: bool,
}

pub(super) fn play(args: &Play, interrupt: &Interrupt) -> Result<(), Failure> {
    let is_players_own = args.input.is_none() && args.replay.is_none();
    let mut storage = is_players_own.then(DiskStorage::usual);
    // A recording is of one game, so it cannot begin in the menu.
    let is_online = args.online.is_asked_for()?;
    let default_game = if args.record.is_none() && !is_online { MENU } else { ":meadow" };
    let mut game = start(args, default_game, storage.as_mut())?;
    if is_online {
        online::connect(args, &mut game, None, interrupt)?;
    }
    let StartedGame { mut frontend, path, setup, rules, report, .. } = game;

    let mut launcher = Launcher {
        args,
        outcome: Ok(()),
        capture: Capture::create(args, &path, frontend.console().rom(), u64::MAX, interrupt)?.followed()?,
        timing: args.timing_csv.as_deref().map(TimingFile::create).transpose()?,
        path,
        setup,
        forced_rules: args.map_options.rules,
        storage,
        reloader: None,
        has_failed: false,
        loading: None,
        came_from_menu: false,
        has_online_game_ended: false,
    };
    launcher.game_started(&mut frontend, &report, rules);
    frontend.set_xray(args.xray.map(Into::into));
    if launcher.capture.wants_more() {
        run_window(frontend, &mut launcher).map_err(Failure::new)?;
    } else {
        launcher.closing(&mut frontend);
    }
    launcher.outcome
}

/// Prints a warning, and shows it in the window too, where standard error may not be seen.
pub(super) fn warn(frontend: &mut Frontend<Flow>, warning: &dyn Display) {
    say(format_args!("warning: {warning}"));
    frontend.show_warning(warning);
}

/// Counts the warnings, and quotes the first if it fits in about two rows of the game's screen.
fn summary_of_warnings(rom: &Rom, warnings: &[Problem]) -> Option<String> {
    let first = warnings.first()?;
    let file = first.file.file_name().unwrap_or_default().display();
    let line = first.excerpt.as_ref().map(|excerpt| format!(":{}", excerpt.line)).unwrap_or_default();
    let count = if warnings.len() > 1 { format!("{} warnings", warnings.len()) } else { "A warning".into() };
    let whole = format!("{count}: {file}{line}: {}", first.message);
    let room = rom.profile().screen().x as usize / 3;
    Some(if whole.len() <= room { whole } else { format!("{count}; see tilebeam check") })
}

impl Launcher<'_> {
    /// Begins to watch the files of a game that was loaded with `rules`, and shows its warnings.
    fn game_started(&mut self, frontend: &mut Frontend<Flow>, report: &Report, rules: Option<RulesVersion>) {
        // A time that was set from another start would be no true record.
        frontend.set_saves_progress(self.storage.is_some() && self.setup.start.is_none());
        let has_files = self.setup.built_in.is_none() && self.path != Path::new(HOSTS_GAME);
        // There is nothing to play together in the menu, so a game that is hosted from there is the meadow.
        let game = if self.is_in_menu() { ":meadow".into() } else { self.path.clone() };
        let rom = frontend.console().rom().clone();
        let relay = self.args.online.named_relay().or(rom.relay());
        frontend.offer_online(Box::new(SystemNetwork { game, rules: rom.rules() }), relay);
        self.reloader = has_files.then(|| Reloader::new(self.setup.playing_options(rules), &self.path, report));
        if let Some(storage) = &self.storage {
            frontend.offer_corrections(report, storage);
        }
        if let Some(summary) = summary_of_warnings(frontend.console().rom(), &report.warnings) {
            frontend.announce(&summary, WARNING_TICKS);
        }
    }

    /// The setup of another game. Only the profile carries over, since the other options were about the first game.
    fn setup_for(&self, path: &Path) -> Setup {
        Setup { profile: self.setup.profile, ..plain_setup(path) }
    }

    fn begin_loading(&mut self, path: PathBuf) {
        if self.loading.is_some() {
            return;
        }
        let options = self.setup_for(&path).playing_options(self.forced_rules);
        let path_for_thread = path.clone();
        let thread = std::thread::spawn(move || options.load(path_for_thread));
        self.loading = Some(Loading { path, thread });
    }

    fn finish_loading(&mut self, frontend: &mut Frontend<Flow>, loading: Loading) {
        match loading.thread.join() {
            Ok(Ok((rom, report))) => self.change_game(frontend, loading.path, &rom, &report),
            Ok(Err(error)) => {
                say(format_args!("{error:#}"));
                frontend.announce(&error.to_string(), 3 * WARNING_TICKS);
            }
            Err(_) => warn(frontend, &format_args!("{} could not be loaded", loading.path.display())),
        }
    }

    fn change_game(&mut self, frontend: &mut Frontend<Flow>, path: PathBuf, rom: &Rom, report: &Report) {
        frontend.leave_room();
        frontend.announce("", 0);
        super::print_warnings(&report.warnings);
        self.came_from_menu = (self.came_from_menu || self.is_in_menu()) && path != Path::new(MENU);
        self.setup = self.setup_for(&path);
        self.path = path;
        if let Some(storage) = &mut self.storage {
            match saves::load_progress(storage, rom) {
                Ok(progress) => self.setup.progress = progress,
                Err(error) => warn(frontend, &error),
            }
        }
        frontend.change_game(self.setup.power_on(rom), self.setup.clone());
        self.game_started(frontend, report, self.forced_rules);
    }

    fn reload(&mut self, frontend: &mut Frontend<Flow>, rom: &Rom, report: &Report) {
        // The game has the corrections that it has just written.
        if frontend.is_running(rom) && !self.has_failed {
            return;
        }
        self.has_failed = false;
        super::print_warnings(&report.warnings);
        frontend.reload(self.setup.power_on(rom));
        if let Some(storage) = &self.storage {
            frontend.offer_corrections(report, storage);
        }
        match summary_of_warnings(rom, &report.warnings) {
            Some(summary) => frontend.announce(&summary, WARNING_TICKS),
            None => frontend.announce("Reloaded. T replays your last ten seconds.", RELOADED_TICKS),
        }
    }

    /// Tells of what the reloader has found in the levels that were not loaded with the game.
    fn report_later_problems(&self, frontend: &mut Frontend<Flow>) {
        let problems = self.reloader.as_ref().map(Reloader::later_problems).unwrap_or_default();
        super::print_warnings(&problems);
        if self.has_failed {
            return;
        }
        if let Some(error) = problems.iter().find(|problem| problem.severity == Severity::Error) {
            frontend.announce(&error.to_string(), 3 * WARNING_TICKS);
        } else if let Some(summary) = summary_of_warnings(frontend.console().rom(), &problems) {
            frontend.announce(&summary, WARNING_TICKS);
        }
    }

    fn is_in_menu(&self) -> bool {
        self.path == Path::new(MENU)
    }
}

impl Hooks<Flow> for Launcher<'_> {
    fn wants_to_close(&self) -> bool {
        !self.capture.wants_more() || self.has_online_game_ended
    }

    fn closing(&mut self, frontend: &mut Frontend<Flow>) {
        online::linger(frontend);
        let timing_written = self.timing.take().map_or(Ok(()), TimingFile::finish);
        let captured = self.capture.finish(self.args, &self.path, frontend);
        self.outcome = captured.and(timing_written).map_err(|failure| failure.print());
    }

    fn before_frame(&mut self, frontend: &mut Frontend<Flow>) {
        if let Some(loading) = self.loading.take_if(|loading| loading.thread.is_finished()) {
            self.finish_loading(frontend, loading);
        }
        let is_capturing = self.args.frames.is_some() || self.args.record.is_some() || self.args.trace.is_some();
        self.has_online_game_ended =
            is_capturing && frontend.netplay().is_some_and(|netplay| netplay.ending().is_some());
        if frontend.is_correcting() || frontend.is_online() {
            return;
        }
        match self.reloader.as_ref().and_then(Reloader::poll) {
            Some(Ok((rom, report))) => self.reload(frontend, &rom, &report),
            Some(Err(error)) => {
                self.has_failed = true;
                say(format_args!("{error:#}"));
                frontend.announce(&format!("{error}\nThe last good version is still running."), UNTIL_REPLACED);
            }
            None => {}
        }
        self.report_later_problems(frontend);
    }

    fn after_tick(&mut self, frontend: &mut Frontend<Flow>) -> ControlFlow<()> {
        self.capture.add_tick(frontend);
        // The menu is a game like any other, which chooses by an event such as `open-foxfire`.
        if self.is_in_menu() && !frontend.is_online() {
            for event in frontend.console().events() {
                if let Some(game) = event.as_str().strip_prefix("open-") {
                    self.begin_loading(format!(":{game}").into());
                }
            }
        }
        if self.wants_to_close() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn after_frame(&mut self, frontend: &Frontend<Flow>, timing: &FrameTiming) {
        if let Some(reloader) = &self.reloader {
            reloader.follow(frontend.console());
        }
        if let Some(file) = &mut self.timing {
            file.add(timing, Some(frontend.pacer()));
        }
    }

    fn file_dropped(&mut self, frontend: &mut Frontend<Flow>, path: &Path) {
        if frontend.is_online() {
            return frontend.announce("Leave the room before you open another game", WARNING_TICKS);
        }
        frontend.announce(&format!("Loading {}…", path.file_name().unwrap_or_default().display()), UNTIL_REPLACED);
        self.begin_loading(path.into());
    }

    fn quit(&mut self, _: &mut Frontend<Flow>) -> ControlFlow<()> {
        if !self.came_from_menu {
            return ControlFlow::Break(());
        }
        self.begin_loading(MENU.into());
        ControlFlow::Continue(())
    }

    fn power_on_for(&mut self, replay: &Replay) -> Option<Console<Flow>> {
        if self.forced_rules.is_some() {
            return None;
        }
        let (rom, _) = replay.setup.recorded_options(Some(replay.rules())).load(&self.path).ok()?;
        Some(replay.setup.power_on(&rom))
    }
}
