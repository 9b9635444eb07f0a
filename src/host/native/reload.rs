//! Live reload: loads a game again whenever one of its files is saved.
//!
//! The watching and the loading happen on a thread of their own. The window asks for the result before each frame. If the
//! game loads its levels on demand, the thread also checks them one by one, and a save loads only the levels that it touches.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use crate::console::{Console, Game};
use crate::files::Watcher;
use crate::import::{LoadError, LoadOptions, Problem, Report, Shelf, is_rom};
use crate::math::Rect;
use crate::rom::Rom;

/// How long the thread waits between two looks at the files.
const POLL_INTERVAL: Duration = Duration::from_millis(30);
/// The wait is shorter once a file has changed, to see whether the save is over.
const SETTLING_INTERVAL: Duration = Duration::from_millis(15);

type Loaded = Result<(Rom, Report), LoadError>;

/// What the player is looking at.
#[derive(Clone)]
struct Place {
    /// The running ROM, open at the level.
    rom: Rom,
    view: Option<Rect>,
}

/// Watches a game's files on a thread of its own, which ends when this is dropped.
pub struct Reloader {
    loads: Receiver<Loaded>,
    problems: Receiver<Vec<Problem>>,
    /// Dropping it ends the thread.
    _closing: Sender<()>,
    place: Arc<Mutex<Option<Place>>>,
}

/// What the thread knows of the game.
struct Watch {
    options: LoadOptions,
    path: PathBuf,
    watcher: Watcher,
    /// The report of the last version that loaded.
    last_good: Report,
    /// Whether the player has been shown an error since then.
    shows_error: bool,
    place: Arc<Mutex<Option<Place>>>,
}

impl Watch {
    /// Loads the game again, and gives the result if the player should hear of it.
    fn reload(&mut self) -> Option<Loaded> {
        // The files in a packed game cannot be told apart from outside.
        let shelf = self.last_good.shelf.clone().filter(|_| !is_rom(&self.path));
        // Editors save files that have not changed, which must not restart the level.
        if shelf.as_ref().is_some_and(|shelf| shelf.is_unedited()) && !self.shows_error {
            self.watcher.accept();
            return None;
        }
        let loaded = match shelf.and_then(|shelf| shelf.after_edits()) {
            Some(edited) => self.reload_levels(edited),
            None => self.reload_everything()?,
        };
        match &loaded {
            Ok((_, report)) => self.last_good = report.clone(),
            // What was read in the middle of a save is not worth showing. The rest of the save brings another try.
            Err(_) if self.watcher.is_out_of_date() => return None,
            Err(_) => {}
        }
        self.shows_error = loaded.is_err();
        Some(loaded)
    }

    fn reload_levels(&mut self, shelf: Arc<Shelf>) -> Loaded {
        self.watcher.accept();
        let mut report = Report { warnings: Vec::new(), ..self.last_good.clone() };
        let loaded = report.open_shelf(shelf.clone()).and_then(|rom| self.prepare(rom, report));
        self.watcher.add(shelf.stamps());
        loaded
    }

    /// Returns `None` if the game has come out as it was.
    fn reload_everything(&mut self) -> Option<Loaded> {
        let (loaded, stamps) = self.options.load_with_stamps(&self.path, &mut |_, _, _| {});
        let Ok((rom, report)) = loaded else {
            // A load that failed may not have got as far as some files that matter.
            self.watcher.extend(stamps);
            return Some(loaded);
        };
        let has_same_files = self.watcher.watches(&stamps) && report.fingerprint == self.last_good.fingerprint;
        self.watcher.replace(stamps);
        if has_same_files && report.shelf.is_none() && !self.shows_error {
            return None;
        }
        let shelf = report.shelf.clone();
        let loaded = self.prepare(rom, report);
        if let Some(shelf) = shelf {
            self.watch_files_of(&shelf);
        }
        Some(loaded)
    }

    fn watch_files_of(&mut self, shelf: &Shelf) {
        if !is_rom(&self.path) {
            self.watcher.add(shelf.stamps());
        }
    }

    /// Loads and bakes what the player is looking at, so that the first frame of the new version has nothing to wait for.
    fn prepare(&self, rom: Rom, mut report: Report) -> Loaded {
        let place = self.place.lock().unwrap_or_else(PoisonError::into_inner).clone();
        if let Some(Place { rom: running, view }) = place
            && let Some(number) = rom.level_names().position(|name| name == running.stage().name)
            && let Some(level) = rom.at_level(number)
        {
            if let Some(shelf) = &report.shelf {
                shelf.require(number)?;
            }
            for (area, scenery) in level.level().areas().iter().zip(&level.stage().scenery) {
                if view.is_some_and(|view| view.overlaps(area.bounds)) {
                    scenery.bake_ahead();
                }
            }
            let later_warnings = report.later_warnings();
            report.warnings.extend(later_warnings);
        }
        // A game starts without a sound that is broken, but a save that breaks one is a broken save like any other.
        report.check_sounds_since(&self.last_good)?;
        Ok((rom, report))
    }

    /// Checks one more of the levels that have not been loaded, and gives the problems that have come to light. Returns
    /// `None` once there is nothing left to check.
    fn check_another_level(&mut self) -> Option<Vec<Problem>> {
        let shelf = self.last_good.shelf.clone()?;
        if !shelf.check_another() {
            return None;
        }
        let problems = shelf.take_problems();
        self.watch_files_of(&shelf);
        Some(problems)
    }

    /// Does what there is to do, and says how long to wait before looking again. If nobody listens to the senders any
    /// more, that wait ends the thread.
    fn look(&mut self, loads: &Sender<Loaded>, problems: &Sender<Vec<Problem>>) -> Duration {
        if self.watcher.sees_finished_save()
            && let Some(loaded) = self.reload()
        {
            loads.send(loaded).ok();
        }
        if self.watcher.has_seen_change() {
            return SETTLING_INTERVAL;
        }
        match self.check_another_level() {
            Some(found) => {
                problems.send(found).ok();
                Duration::ZERO
            }
            None => POLL_INTERVAL,
        }
    }
}

impl Reloader {
    /// Starts watching the files that `report` came from. Folders and files that were missed count too.
    pub fn new(options: LoadOptions, path: impl Into<PathBuf>, report: &Report) -> Self {
        let (load_sender, loads) = channel();
        let (problem_sender, problems) = channel();
        let (closing, closed) = channel();
        let place = Arc::<Mutex<_>>::default();
        let mut watch = Watch {
            options,
            path: path.into(),
            watcher: Watcher::new(report.stamps.clone()),
            last_good: report.clone(),
            shows_error: false,
            place: place.clone(),
        };
        let run = move || {
            let mut wait = POLL_INTERVAL;
            while closed.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                wait = watch.look(&load_sender, &problem_sender);
            }
        };
        // Without the thread, the game merely is not reloaded.
        let _ = std::thread::Builder::new().name("reload".into()).spawn(run);
        Self { loads, problems, _closing: closing, place }
    }

    /// Tells it what the player is looking at, which a reload is to have ready.
    pub fn follow<G: Game>(&self, console: &Console<G>) {
        let place = Place { rom: console.rom().clone(), view: console.view() };
        *self.place.lock().unwrap_or_else(PoisonError::into_inner) = Some(place);
    }

    /// The newest load since this was last asked, if there has been one. It never waits.
    pub fn poll(&self) -> Option<Loaded> {
        self.loads.try_iter().last()
    }

    /// What has been found wrong since this was last asked, in levels that were not loaded with the game.
    pub fn later_problems(&self) -> Vec<Problem> {
        self.problems.try_iter().flatten().collect()
    }
}
