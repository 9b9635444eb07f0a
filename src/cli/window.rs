//! `play`: what goes on around a game in a window. Saves, live reload, dropped files, and the menu of built-in games.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::thread::JoinHandle;

use tilebeam::internal::{Deck, FrameTiming, Locker, Reloader, Watcher};
use tilebeam::{Flow, LoadError, Problem, Report, Rom, TICKS_PER_SECOND};

use super::args::Play;
use super::play::{Capture, Start, start};
use super::record::Record;
use super::setup::Setup;
use super::{Failure, Outcome};

const NOTICE_TICKS: u32 = 6 * TICKS_PER_SECOND;
const MENU: &str = ":menu";

type Loading = JoinHandle<Result<(Rom, Report), LoadError>>;

struct Session {
    capture: Capture,
    timing: Option<Record>,
    frames: u64,
    path: PathBuf,
    setup: Setup,
    /// `None` while the buttons are not a player's, whose progress it would not be.
    locker: Option<Locker>,
    reloader: Option<Reloader>,
    loading: Option<(PathBuf, Loading)>,
    /// Whether quitting leads back to the menu.
    from_menu: bool,
}

/// Says it in the window too, where standard error may not be seen.
pub(super) fn complain(deck: &mut Deck<Flow>, error: &dyn Display) {
    eprintln!("warning: {error}");
    deck.announce(&error.to_string(), NOTICE_TICKS);
}

/// The first warning, if there is room for it in two rows or so of the game's screen.
fn notice(deck: &Deck<Flow>, warnings: &[Problem]) -> Option<String> {
    let (first, room) = (warnings.first()?, deck.console().rom().profile().screen().x as usize / 3);
    let file = first.file.file_name().unwrap_or_default().display();
    let line = first.excerpt.as_ref().map(|excerpt| format!(":{}", excerpt.line)).unwrap_or_default();
    let count = if warnings.len() > 1 { format!("{} warnings", warnings.len()) } else { "A warning".into() };
    let whole = format!("{count}: {file}{line}: {}", first.message);
    Some(if whole.len() <= room { whole } else { format!("{count}; see tilebeam check") })
}

impl Session {
    fn watch(&mut self, deck: &mut Deck<Flow>, report: &Report) {
        self.reloader = self.setup.built_in.is_none().then(|| Reloader::new(self.setup.options(), &self.path, report));
        notice(deck, &report.warnings).iter().for_each(|notice| deck.announce(notice, NOTICE_TICKS));
    }

    /// The other options were about the first game.
    fn setup_for(&self, path: &Path) -> Setup {
        Setup { profile: self.setup.profile.clone(), ..Setup::of(path) }
    }

    fn open(&mut self, path: PathBuf) {
        let (options, own) = (self.setup_for(&path).options(), path.clone());
        self.loading.get_or_insert_with(|| (path, std::thread::spawn(move || options.load(own))));
    }

    fn insert(&mut self, deck: &mut Deck<Flow>, path: PathBuf, (rom, report): (Rom, Report)) {
        deck.announce("", 0);
        super::warn(&report.warnings);
        self.from_menu = (self.from_menu || self.path == Path::new(MENU)) && path != Path::new(MENU);
        (self.setup, self.path) = (self.setup_for(&path), path);
        let saved = self.locker.as_ref().map(|locker| locker.progress(&rom).map_err(|error| complain(deck, &error)));
        self.setup.progress = saved.and_then(Result::ok).unwrap_or_default();
        deck.insert(self.setup.power_on(&rom));
        deck.set_setup(self.setup.text());
        self.watch(deck, &report);
    }
}

impl Watcher<Flow> for Session {
    fn ticked(&mut self, deck: &mut Deck<Flow>) -> bool {
        self.capture.note(deck, None);
        let console = deck.console();
        if self.path == Path::new(MENU) {
            let chosen =
                console.events().iter().find_map(|event| Some(format!(":{}", event.as_str().strip_prefix("open-")?)));
            chosen.into_iter().for_each(|game| self.open(game.into()));
        }
        let locker =
            self.locker.as_ref().filter(|_| console.events().contains(&"save".into()) && self.setup.start.is_none());
        if let Some(Err(error)) = locker.map(|locker| locker.save_progress(console.rom(), &console.game().progress())) {
            complain(deck, &format_args!("your progress could not be saved: {error}"));
        }
        self.capture.is_going()
    }

    fn presented(&mut self, deck: &Deck<Flow>, timing: &FrameTiming) {
        self.timing.iter_mut().for_each(|record| record.timing(self.frames, timing, deck.pacer()));
        self.frames += 1;
    }

    fn prepare(&mut self, deck: &mut Deck<Flow>) {
        match self.loading.take_if(|(_, loading)| loading.is_finished()).map(|(path, loading)| (path, loading.join())) {
            Some((path, Ok(Ok(loaded)))) => self.insert(deck, path, loaded),
            Some((_, Ok(Err(error)))) => {
                eprintln!("{error:#}");
                deck.announce(&error.to_string(), 3 * NOTICE_TICKS);
            }
            Some((path, Err(_))) => complain(deck, &format_args!("{} could not be loaded", path.display())),
            None => {}
        }
        match self.reloader.as_ref().and_then(Reloader::poll) {
            Some(Ok((rom, report))) => {
                super::warn(&report.warnings);
                deck.reload(self.setup.power_on(&rom));
                let notice = notice(deck, &report.warnings);
                deck.announce(
                    notice.as_deref().unwrap_or("Reloaded. T replays your last ten seconds."),
                    if notice.is_some() { NOTICE_TICKS } else { 150 },
                );
            }
            Some(Err(error)) => {
                eprintln!("{error:#}");
                deck.announce(&format!("{error}\nThe last good version is still running."), u32::MAX);
            }
            None => {}
        }
    }

    fn dropped(&mut self, deck: &mut Deck<Flow>, path: &Path) {
        deck.announce(&format!("Loading {}…", path.file_name().unwrap_or_default().display()), u32::MAX);
        self.open(path.into());
    }

    fn quitting(&mut self, _: &mut Deck<Flow>) -> bool {
        if self.from_menu {
            self.open(MENU.into());
        }
        !self.from_menu
    }
}

pub(super) fn play(args: &Play) -> Outcome {
    let locker = Locker::usual().filter(|_| args.input.is_none() && args.replay.is_none());
    let Start { mut deck, capture, path, setup, report } = start(args, locker.as_ref(), true)?;
    let timing = args.timing_csv.as_ref().map(|path| Record::create(path, Record::TIMING_HEADER)).transpose()?;
    let mut session =
        Session { capture, timing, frames: 0, path, setup, locker, reloader: None, loading: None, from_menu: false };
    session.watch(&mut deck, &report);
    deck.set_xray(args.xray.map(Into::into));
    if session.capture.is_going() {
        deck = tilebeam::internal::play_deck(deck, &mut session).map_err(|error| Failure(format!("error: {error}")))?;
    }
    let timed = session.timing.map_or(Ok(()), Record::finish);
    session.capture.finish(args, &session.path, &mut deck).and(timed)
}
