//! Keeps what the options of `play` and `run` ask for: the trace, the sound, the GIF, the replay and the screenshot.

use std::fs::File;
use std::path::Path;

use tilebeam::internal::{Frontend, write_whole};
use tilebeam::{Flow, Game, Rom};

use super::Failure;
use super::args::Play;
use super::writers::{GifFile, TraceFile, WavFile};

/// The files that are written as a game goes on.
pub(super) struct Capture {
    ticks_left: u64,
    trace: Option<TraceFile>,
    wav: Option<WavFile>,
    gif: Option<GifFile>,
    failure: Option<Failure>,
}

impl Capture {
    /// Makes the files before the game starts, so that a path that cannot be written costs no play. The game is to stop
    /// after `default_ticks`, unless `--frames` says when.
    pub(super) fn create(args: &Play, rom: &Rom, default_ticks: u64) -> Result<Self, Failure> {
        if let Some(path) = &args.record {
            File::options().create(true).append(true).open(path).map_err(Failure::about(path))?;
        }
        Ok(Self {
            ticks_left: args.frames.unwrap_or(default_ticks),
            trace: args.trace.as_deref().map(TraceFile::create).transpose()?,
            wav: args.wav.as_deref().map(WavFile::create).transpose()?,
            gif: args.gif.as_ref().map(|path| GifFile::create(path, rom.profile().screen())).transpose()?,
            failure: None,
        })
    }

    /// Whether the game is to go on.
    pub(super) fn wants_more(&self) -> bool {
        self.ticks_left > 0 && self.failure.is_none()
    }

    /// Whether [`add_tick`](Self::add_tick) draws the game.
    pub(super) fn draws(&self) -> bool {
        // A trace counts dropped sprites, and only a tick that has been drawn has any.
        self.gif.is_some() || self.trace.is_some()
    }

    /// Adds the tick that has just run to each file.
    pub(super) fn add_tick(&mut self, frontend: &mut Frontend<Flow>) {
        self.ticks_left = self.ticks_left.saturating_sub(1);
        if let Err(failure) = self.write_tick(frontend) {
            self.failure.get_or_insert(failure);
        }
    }

    fn write_tick(&mut self, frontend: &mut Frontend<Flow>) -> Result<(), Failure> {
        if self.draws() {
            let picture = frontend.game_picture();
            if let Some(gif) = &mut self.gif {
                gif.add(&picture)?;
            }
        }
        if let Some(trace) = &mut self.trace {
            trace.add(frontend.console())?;
        }
        if let Some(wav) = &mut self.wav {
            wav.add(frontend.samples())?;
        }
        Ok(())
    }

    /// Writes all that it can, and then reports the first thing that went wrong.
    pub(super) fn finish(self, args: &Play, game: &Path, frontend: &mut Frontend<Flow>) -> Result<(), Failure> {
        let mut failures = Vec::from_iter(self.failure);
        if let Some(path) = &args.record {
            failures.extend(write_recording(frontend, path).err());
        }
        if let Some(path) = &args.screenshot {
            failures.extend(tilebeam::save_png(&frontend.screenshot(), path).map_err(Failure::about(path)).err());
        }
        if let Some(trace) = self.trace {
            failures.extend(trace.finish().err());
        }
        if let Some(wav) = self.wav {
            failures.extend(wav.finish().err());
        }
        if let Some(gif) = self.gif {
            failures.extend(gif.finish().err());
        }
        if let Some(path) = &args.replay {
            failures.extend(frontend.desync().map(Failure::about(path)));
        }
        failures.extend(frontend.console().game().failure().map(Failure::about(game)));

        match failures.into_iter().next() {
            Some(first) => Err(first),
            None => Ok(()),
        }
    }
}

fn write_recording(frontend: &Frontend<Flow>, path: &Path) -> Result<(), Failure> {
    if let Some(tick) = frontend.recording().altered() {
        let file = path.display();
        eprintln!("warning: {file}: the game was altered at tick {tick}, so it will not play back past that");
    }
    write_whole(path, &frontend.recording().to_bytes()).map_err(Failure::about(path))
}
