//! The files that are written bit by bit while a game runs. One that cannot be finished is not kept.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use tilebeam::internal::{FrameTiming, GifWriter, Pacer, WholeFile, harmless, is_stream, say};
use tilebeam::{Bitmap, Console, Game, HeroStatus, Input, Name, Point, SAMPLE_RATE};

use super::Failure;

/// Where one of these files is to go.
struct Destination {
    path: PathBuf,
    whole: WholeFile,
    /// Whether it is a pipe whose reader has had enough, as `head` does. That ends the game, but is no failure.
    is_closed: bool,
}

impl Destination {
    fn open(path: &Path) -> Result<(Self, BufWriter<File>), Failure> {
        let whole = WholeFile::create(path).map_err(Failure::about(path))?;
        let writer = BufWriter::new(whole.handle().map_err(Failure::about(path))?);
        Ok((Self { path: path.into(), whole, is_closed: false }, writer))
    }

    fn show(&mut self) -> Result<(), Failure> {
        self.whole.show().map_err(Failure::about(&self.path))
    }

    fn check(&mut self, written: io::Result<()>) -> Result<(), Failure> {
        match written {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => self.is_closed = true,
            written => written.map_err(Failure::about(&self.path))?,
        }
        Ok(())
    }

    /// Puts the file in its place, if the last of it could be written.
    fn finish(mut self, last_written: io::Result<()>) -> Result<(), Failure> {
        self.check(last_written)?;
        self.whole.finish().map_err(Failure::about(&self.path))
    }
}

/// One line of JSON for each tick.
pub(super) struct TraceFile {
    destination: Destination,
    writer: BufWriter<File>,
}

#[derive(Serialize)]
struct TraceLine<'a> {
    frame: u64,
    hash: String,
    hero: Option<Hero>,
    heroes: Vec<Option<Hero>>,
    dropped: usize,
    events: &'a [Name],
}

#[derive(Serialize)]
struct Hero {
    x: i32,
    y: i32,
    w: i32,
    h: i32,
    grounded: bool,
}

impl Hero {
    fn new(HeroStatus { rect, grounded, .. }: HeroStatus) -> Self {
        Self { x: rect.x, y: rect.y, w: rect.w, h: rect.h, grounded }
    }
}

/// Lists the heroes of the first two players, and of the others as far as the last who is there.
fn heroes<G: Game>(console: &Console<G>) -> Vec<Option<Hero>> {
    let hero_of = |player| console.game().tools().and_then(|tools| tools.hero_of(player));
    let is_there = |&player: &usize| hero_of(player).is_some() || console.input().screen(player).is_some();
    let count = (Input::PLAYERS..Input::MAX_PLAYERS).rfind(is_there).map_or(Input::PLAYERS, |last| last + 1);
    (0..count).map(|player| hero_of(player).map(Hero::new)).collect()
}

impl TraceFile {
    pub(super) fn create(path: &Path) -> Result<Self, Failure> {
        let (destination, writer) = Destination::open(path)?;
        Ok(Self { destination, writer })
    }

    /// Lets another program follow the trace while the game is played.
    pub(super) fn show(&mut self) -> Result<(), Failure> {
        self.destination.show()
    }

    pub(super) fn is_closed(&self) -> bool {
        self.destination.is_closed
    }

    /// Describes the tick that has just been run and drawn.
    pub(super) fn add<G: Game>(&mut self, console: &Console<G>) -> Result<(), Failure> {
        let line = TraceLine {
            frame: console.ticks() - 1,
            hash: format!("{:016x}", console.hash()),
            hero: console.game().hero().map(Hero::new),
            heroes: heroes(console),
            dropped: console.dropped().count(),
            events: console.events(),
        };
        let json = serde_json::to_string(&line).map_err(Failure::about(&self.destination.path))?;
        self.destination.check(writeln!(self.writer, "{}", harmless(json)))
    }

    pub(super) fn finish(mut self) -> Result<(), Failure> {
        self.destination.finish(self.writer.flush())
    }
}

/// One row of CSV for each displayed frame. Another program can follow it while the game is played.
pub(super) struct TimingFile {
    destination: Destination,
    writer: BufWriter<File>,
    frames: u64,
    /// The first error in writing. It is reported at the end, since it is no reason to stop a game.
    error: Option<std::io::Error>,
}

impl TimingFile {
    pub(super) fn create(path: &Path) -> Result<Self, Failure> {
        let (mut destination, mut writer) = Destination::open(path)?;
        destination.show()?;
        let error =
            writeln!(writer, "frame,real_s,ticks,update_us,draw_us,present_us,lag_frames,pacing,refresh_hz").err();
        Ok(Self { destination, writer, frames: 0, error })
    }

    /// A run with no window has no `pacer`.
    pub(super) fn add(&mut self, timing: &FrameTiming, pacer: Option<&Pacer>) {
        if self.error.is_some() {
            return;
        }
        let written = writeln!(
            self.writer,
            "{},{:.6},{},{},{},{},{},{},{}",
            self.frames,
            timing.start.as_secs_f64(),
            timing.ticks,
            timing.update.as_micros(),
            timing.draw.as_micros(),
            timing.present.as_micros(),
            pacer.map_or(0, Pacer::lag_frames),
            pacer.map_or("none", |pacer| pacer.mode().name()),
            pacer.and_then(Pacer::refresh_hz).map(|hz| format!("{hz:.2}")).unwrap_or_default(),
        );
        self.error = written.err();
        self.frames += 1;
    }

    pub(super) fn finish(mut self) -> Result<(), Failure> {
        self.destination.finish(self.error.map_or_else(|| self.writer.flush(), Err))
    }
}

/// A WAV file's header gives its length, so it is filled in at the end. A stream cannot go back, and says "unknown".
enum WavWriter {
    File(hound::WavWriter<BufWriter<File>>),
    Stream(BufWriter<File>),
}

pub(super) struct WavFile {
    destination: Destination,
    writer: WavWriter,
}

impl WavFile {
    /// The format counts its bytes in 32 bits, which is enough for six hours. The number is even, like the channels.
    const MAX_SAMPLES: u32 = u32::MAX / 2 - 4095;

    pub(super) fn create(path: &Path) -> Result<Self, Failure> {
        let format = hound::WavSpec {
            channels: 2,
            sample_rate: SAMPLE_RATE,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        let (mut destination, mut file) = Destination::open(path)?;
        let writer = if is_stream(path) {
            destination.check(file.write_all(&format.into_header_for_infinite_file()))?;
            WavWriter::Stream(file)
        } else {
            WavWriter::File(hound::WavWriter::new(file, format).map_err(Failure::about(path))?)
        };
        Ok(Self { destination, writer })
    }

    pub(super) fn add(&mut self, samples: &[[i16; 2]]) -> Result<(), Failure> {
        for &sample in samples.as_flattened() {
            match &mut self.writer {
                WavWriter::File(writer) if writer.len() == Self::MAX_SAMPLES => break,
                WavWriter::File(writer) => {
                    writer.write_sample(sample).map_err(Failure::about(&self.destination.path))?
                }
                WavWriter::Stream(_) if self.destination.is_closed => break,
                WavWriter::Stream(stream) => self.destination.check(stream.write_all(&sample.to_le_bytes()))?,
            }
        }
        Ok(())
    }

    pub(super) fn finish(self) -> Result<(), Failure> {
        let writer = match self.writer {
            WavWriter::File(writer) => writer,
            WavWriter::Stream(mut stream) => return self.destination.finish(stream.flush()),
        };
        if writer.len() == Self::MAX_SAMPLES {
            say(format_args!(
                "warning: {}: a WAV file holds only the first six hours",
                self.destination.path.display()
            ));
        }
        self.destination.finish(writer.finalize().map_err(io::Error::other))
    }
}

pub(super) struct GifFile {
    destination: Destination,
    writer: GifWriter<BufWriter<File>>,
}

impl GifFile {
    pub(super) fn create(path: &Path, size: Point) -> Result<Self, Failure> {
        let (destination, file) = Destination::open(path)?;
        let writer = GifWriter::new(file, size).map_err(Failure::about(path))?;
        Ok(Self { destination, writer })
    }

    pub(super) fn add(&mut self, picture: &Bitmap) -> Result<(), Failure> {
        self.destination.check(self.writer.push(picture))
    }

    pub(super) fn finish(self) -> Result<(), Failure> {
        self.destination.finish(self.writer.finish().and_then(|mut file| file.flush()))
    }
}
