//! Keeps what the options of `play` and `run` ask for: the trace, the sound, the GIF, the replay and the screenshot.

use std::path::Path;

use tilebeam::internal::{Frontend, WholeFile, files_of, is_stream, say, write_whole};
use tilebeam::{Flow, Game, Rom};

use super::args::Play;
use super::outputs::{self, Kind};
use super::writers::{GifFile, TraceFile, WavFile};
use super::{Failure, Interrupt};

/// The files that are written as a game goes on.
pub(super) struct Capture {
    ticks_left: u64,
    trace: Option<TraceFile>,
    wav: Option<WavFile>,
    gif: Option<GifFile>,
    failure: Option<Failure>,
    interrupt: Interrupt,
}

impl Capture {
    /// Makes the files before the game starts, so that a path that cannot be written costs no play. The game is to stop
    /// after `default_ticks`, unless `--frames` says when.
    pub(super) fn create(
        args: &Play,
        game: &Path,
        rom: &Rom,
        default_ticks: u64,
        interrupt: &Interrupt,
    ) -> Result<Self, Failure> {
        let outputs = [
            (args.record.as_deref(), Kind::Replay),
            (args.trace.as_deref(), Kind::Trace),
            (args.screenshot.as_deref(), Kind::Png),
            (args.gif.as_deref(), Kind::Gif),
            (args.wav.as_deref(), Kind::Wav),
            (args.timing_csv.as_deref(), Kind::Csv),
        ];
        let recordings = [&args.input, &args.replay, &args.ghost].into_iter().flatten();
        outputs::check(&outputs, || recordings.clone().cloned().chain(files_of(game)).collect())?;
        for path in [&args.record, &args.screenshot].into_iter().flatten().filter(|path| !is_stream(path)) {
            WholeFile::create(path).map_err(Failure::about(path))?;
        }
        interrupt.catch();
        Ok(Self {
            ticks_left: args.frames.unwrap_or(default_ticks),
            trace: args.trace.as_deref().map(TraceFile::create).transpose()?,
            wav: args.wav.as_deref().map(WavFile::create).transpose()?,
            gif: args.gif.as_ref().map(|path| GifFile::create(path, rom.profile().screen())).transpose()?,
            failure: None,
            interrupt: interrupt.clone(),
        })
    }

    /// Lets another program follow the trace while the game is played.
    pub(super) fn followed(mut self) -> Result<Self, Failure> {
        if let Some(trace) = &mut self.trace {
            trace.show()?;
        }
        Ok(self)
    }

    /// Whether the game is to go on.
    pub(super) fn wants_more(&self) -> bool {
        let is_unread = self.trace.as_ref().is_some_and(TraceFile::is_closed);
        self.ticks_left > 0 && self.failure.is_none() && !is_unread && !self.interrupt.has_come()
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

    /// A file that cannot be written is dropped, so that no part of it is kept.
    fn write_tick(&mut self, frontend: &mut Frontend<Flow>) -> Result<(), Failure> {
        if self.draws() {
            let picture = frontend.game_picture();
            if let Some(gif) = &mut self.gif {
                gif.add(&picture).inspect_err(|_| self.gif = None)?;
            }
        }
        if let Some(trace) = &mut self.trace {
            trace.add(frontend.console()).inspect_err(|_| self.trace = None)?;
        }
        if let Some(wav) = &mut self.wav {
            wav.add(frontend.samples()).inspect_err(|_| self.wav = None)?;
        }
        Ok(())
    }

    /// Writes all that it can, and then reports the first thing that went wrong.
    pub(super) fn finish(&mut self, args: &Play, game: &Path, frontend: &mut Frontend<Flow>) -> Result<(), Failure> {
        let mut failures = Vec::from_iter(self.failure.take());
        if let Some(path) = &args.record {
            failures.extend(write_recording(frontend, path).err());
        }
        if let Some(path) = &args.screenshot {
            failures.extend(tilebeam::save_png(&frontend.screenshot(), path).map_err(Failure::about(path)).err());
        }
        if let Some(trace) = self.trace.take() {
            failures.extend(trace.finish().err());
        }
        if let Some(wav) = self.wav.take() {
            failures.extend(wav.finish().err());
        }
        if let Some(gif) = self.gif.take() {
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
        say(format_args!("warning: {file}: the game was altered at tick {tick}, so it will not play back past that"));
    }
    write_whole(path, &frontend.recording().to_bytes()).map_err(Failure::about(path))
}
