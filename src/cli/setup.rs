//! How a game was powered on, as a replay keeps it.

use std::io::Read;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tilebeam::{Console, Flow, LoadOptions, Progress, Replay, Rom, View};

use super::{Failure, Outcome};

/// Days of play, as text or as a replay.
const MAX_BYTES: u64 = 32 << 20;

/// Everything but the files and the buttons that can change a tick.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Setup {
    /// The name of a built-in game. Other paths are not kept, since they mean nothing on another computer.
    pub built_in: Option<PathBuf>,
    pub level: Option<String>,
    pub profile: Option<String>,
    pub top_down: Option<bool>,
    pub start: Option<(i32, i32)>,
    pub solid: Vec<String>,
    pub seed: u64,
    pub progress: Progress,
}

pub(super) fn read_file(path: &Path) -> Outcome<Vec<u8>> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)
        .and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes))
        .map_err(Failure::of(path))?;
    if bytes.len() as u64 > MAX_BYTES {
        Err(Failure::of(path)(format!("it may have {MAX_BYTES} bytes")))
    } else {
        Ok(bytes)
    }
}

/// A replay, and how its game was powered on.
pub(super) fn read_replay(path: &Path) -> Outcome<(Replay, Setup)> {
    let replay = Replay::from_bytes(&read_file(path)?).map_err(Failure::of(path))?;
    // One that a Rust program made need not say.
    let setup = serde_json::from_str(&replay.setup).unwrap_or_default();
    Ok((replay, setup))
}

pub(super) fn made_in(file: &Path, replay: &Replay) -> String {
    format!("{} was made in the game `{:.100}`", file.display(), replay.game().escape_debug().to_string())
}

impl Setup {
    pub(super) fn of(path: &Path) -> Self {
        Self {
            built_in: path.to_str().is_some_and(|path| path.starts_with(':')).then(|| path.into()),
            ..Self::default()
        }
    }

    /// The built-in game that it names. A stranger's replay cannot name any other file.
    pub(super) fn game(&self) -> Option<PathBuf> {
        self.built_in.clone().filter(|path| {
            path.to_str()
                .and_then(|path| path.strip_prefix(':'))
                .is_some_and(|name| name.chars().all(char::is_alphanumeric))
        })
    }

    pub(super) fn options(&self) -> LoadOptions {
        let mut options = LoadOptions::default();
        options.profile = self.profile.as_ref().and_then(|profile| profile.parse().ok());
        options.view = self.top_down.map(|top| if top { View::Top } else { View::Side });
        options.start = self.start.map(|(x, y)| (x.clamp(-1 << 28, 1 << 28), y.clamp(-1 << 28, 1 << 28)).into());
        (options.level, options.solid_layers) = (self.level.clone(), self.solid.clone());
        options
    }

    pub(super) fn power_on(&self, rom: &Rom) -> Console<Flow> {
        let start = if self.level.is_some() { Flow::in_level } else { Flow::new };
        Console::with_seed(rom.clone(), start(rom, self.progress.clone()), self.seed)
    }

    pub(super) fn text(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }
}
