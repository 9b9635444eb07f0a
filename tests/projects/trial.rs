//! A small project under the newest rules, which a test plays and asks questions of.

use tempfile::TempDir;
use tilebeam::internal::{Frontend, Pacing};
use tilebeam::{Bitmap, Console, Flow, Game, LoadOptions, Progress, Rom, sync_test};

use crate::support::{folder, inputs, tmx};
use crate::{FLAT, feet, load, play};

pub(crate) type Files<'a> = &'a [(&'a str, &'a str)];

/// Writes a project whose level is `one.tmx`, unless its manifest names others. A `game.rhai` is its script.
pub(crate) fn write_project(rows: &[&str], manifest: &str, objects: &str, files: Files) -> TempDir {
    let levels = if manifest.contains("levels =") { "" } else { "levels = ['one.tmx']" };
    let script = if files.iter().any(|(name, _)| *name == "game.rhai") { "script = 'game.rhai'" } else { "" };
    let manifest = format!("rules = 2\n{levels}\n{script}\n{manifest}");
    folder(&[&[("tilebeam.toml", manifest.as_str()), ("one.tmx", &tmx(rows, "", objects))], files].concat())
}

/// Returns all that loading a project has to say: its warnings, or its errors.
pub(crate) fn complaints(folder: &TempDir) -> String {
    match LoadOptions::default().load(folder.path()) {
        Ok((_, report)) => report.warnings.iter().map(|warning| format!("{warning}\n")).collect(),
        Err(error) => error.to_string(),
    }
}

pub(crate) struct Trial {
    pub console: Console<Flow>,
    pub rom: Rom,
}

impl Trial {
    /// Starts on the flat level.
    pub(crate) fn new(manifest: &str, objects: &str, files: Files) -> Self {
        Self::on(&FLAT, manifest, objects, files)
    }

    pub(crate) fn on(rows: &[&str], manifest: &str, objects: &str, files: Files) -> Self {
        Self::of(&write_project(rows, manifest, objects, files))
    }

    /// Starts in the first level, and gives the hero two ticks to find the ground.
    pub(crate) fn of(folder: &TempDir) -> Self {
        let rom = load(folder);
        let mut trial = Self { console: crate::in_level(&rom), rom };
        trial.play("2 -");
        trial
    }

    pub(crate) fn at_title(rom: &Rom, progress: Progress) -> Self {
        Self { console: Console::new(rom.clone(), Flow::new(rom, progress)), rom: rom.clone() }
    }

    /// Starts again at the title, with the progress as its file would have it.
    pub(crate) fn next_day(&self) -> Self {
        let file = serde_json::to_string(&self.console.game().progress()).unwrap();
        Self::at_title(&self.rom, serde_json::from_str(&file).unwrap())
    }

    /// Returns what was printed and emitted, with spaces between.
    pub(crate) fn play(&mut self, buttons: &str) -> String {
        let said = play(&mut self.console, buttons).join(" ");
        assert_eq!(self.console.game().failure(), None);
        said
    }

    /// Presses some buttons in turn, with time after each for a text to be written or a screen to fade.
    pub(crate) fn press(&mut self, buttons: &str) -> String {
        let script: Vec<String> = buttons.split(' ').map(|button| format!("1 {button}, 70 -")).collect();
        self.play(&script.join(","))
    }

    pub(crate) fn click(&mut self, x: i32, y: i32) -> String {
        self.play(&format!("2 click {x};{y}, 1 point {x};{y}, 70 -"))
    }

    /// Runs a line of script, and returns its value or its error.
    pub(crate) fn ask(&mut self, line: &str) -> String {
        let mut copy = crate::in_level(&self.rom);
        copy.restore(&self.console.snapshot());
        let mut frontend = Frontend::new(copy, Pacing::Strict);
        let reply = frontend.command(line).to_owned();
        self.console.restore(&frontend.console().snapshot());
        reply
    }

    pub(crate) fn feet(&self) -> (i32, i32) {
        feet(&self.console)
    }

    pub(crate) fn picture(&mut self) -> Bitmap {
        self.console.screenshot()
    }

    /// Checks that nothing which these buttons bring about lies outside the game's state.
    pub(crate) fn assert_in_sync(&self, buttons: &str) {
        assert_eq!(sync_test(&self.rom, Flow::in_level(&self.rom, Progress::default()), inputs(buttons)), Ok(()));
    }
}

/// Counts how often a word is among those that were said.
pub(crate) fn count(said: &str, word: &str) -> usize {
    said.split(' ').filter(|own| *own == word).count()
}
