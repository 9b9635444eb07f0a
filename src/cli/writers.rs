//! The files that are written bit by bit while a game runs. Each knows its path, for its errors.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use tilebeam::internal::{FrameTiming, GifWriter, Pacer};
use tilebeam::{Bitmap, Console, Game, Name, Point, SAMPLE_RATE};

use super::Failure;

fn create(path: &Path) -> Result<BufWriter<File>, Failure> {
    File::create(path).map(BufWriter::new).map_err(Failure::about(path))
}

/// One line of JSON for each tick.
pub(super) struct TraceFile {
    path: PathBuf,
    writer: BufWriter<File>,
}

#[derive(Serialize)]
struct TraceLine<'a> {
    frame: u64,
    hash: String,
    hero: Option<Hero>,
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

impl TraceFile {
    pub(super) fn create(path: &Path) -> Result<Self, Failure> {
        Ok(Self { path: path.into(), writer: create(path)? })
    }

    /// Describes the tick that has just been run and drawn.
    pub(super) fn add<G: Game>(&mut self, console: &Console<G>) -> Result<(), Failure> {
        let hero = console.game().hero().map(|hero| Hero {
            x: hero.rect.x,
            y: hero.rect.y,
            w: hero.rect.w,
            h: hero.rect.h,
            grounded: hero.grounded,
        });
        let line = TraceLine {
            frame: console.ticks() - 1,
            hash: format!("{:016x}", console.hash()),
            hero,
            dropped: console.dropped().count(),
            events: console.events(),
        };
        serde_json::to_writer(&mut self.writer, &line).map_err(Failure::about(&self.path))?;
        writeln!(self.writer).map_err(Failure::about(&self.path))
    }

    pub(super) fn finish(mut self) -> Result<(), Failure> {
        self.writer.flush().map_err(Failure::about(&self.path))
    }
}

/// One row of CSV for each displayed frame.
pub(super) struct TimingFile {
    path: PathBuf,
    writer: BufWriter<File>,
    frames: u64,
    /// The first error in writing. It is reported at the end, since it is no reason to stop a game.
    error: Option<std::io::Error>,
}

impl TimingFile {
    pub(super) fn create(path: &Path) -> Result<Self, Failure> {
        let mut writer = create(path)?;
        let error = writeln!(writer, "frame,real_s,ticks,update_us,draw_us,present_us,lag_frames").err();
        Ok(Self { path: path.into(), writer, frames: 0, error })
    }

    pub(super) fn add(&mut self, timing: &FrameTiming, pacer: &Pacer) {
        if self.error.is_some() {
            return;
        }
        let written = writeln!(
            self.writer,
            "{},{:.6},{},{},{},{},{}",
            self.frames,
            timing.start.as_secs_f64(),
            timing.ticks,
            timing.update.as_micros(),
            timing.draw.as_micros(),
            timing.present.as_micros(),
            pacer.lag_frames()
        );
        self.error = written.err();
        self.frames += 1;
    }

    pub(super) fn finish(mut self) -> Result<(), Failure> {
        if let Some(error) = self.error {
            return Err(Failure::about(&self.path)(error));
        }
        self.writer.flush().map_err(Failure::about(&self.path))
    }
}

pub(super) struct WavFile {
    path: PathBuf,
    writer: hound::WavWriter<BufWriter<File>>,
}

impl WavFile {
    /// The format counts its bytes in 32 bits, which is enough for six hours.
    const MAX_SAMPLES: u32 = u32::MAX / 2 - 4096;

    pub(super) fn create(path: &Path) -> Result<Self, Failure> {
        let format = hound::WavSpec {
            channels: 2,
            sample_rate: SAMPLE_RATE,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        let writer = hound::WavWriter::new(create(path)?, format).map_err(Failure::about(path))?;
        Ok(Self { path: path.into(), writer })
    }

    pub(super) fn add(&mut self, samples: &[[i16; 2]]) -> Result<(), Failure> {
        if self.writer.len() > Self::MAX_SAMPLES {
            return Err(Failure::about(&self.path)("a WAV file holds no more than six hours"));
        }
        for &sample in samples.as_flattened() {
            self.writer.write_sample(sample).map_err(Failure::about(&self.path))?;
        }
        Ok(())
    }

    pub(super) fn finish(self) -> Result<(), Failure> {
        self.writer.finalize().map_err(Failure::about(&self.path))
    }
}

pub(super) struct GifFile {
    path: PathBuf,
    writer: GifWriter<BufWriter<File>>,
}

impl GifFile {
    pub(super) fn create(path: &Path, size: Point) -> Result<Self, Failure> {
        let writer = GifWriter::new(create(path)?, size).map_err(Failure::about(path))?;
        Ok(Self { path: path.into(), writer })
    }

    pub(super) fn add(&mut self, picture: &Bitmap) -> Result<(), Failure> {
        self.writer.push(picture).map_err(Failure::about(&self.path))
    }

    pub(super) fn finish(self) -> Result<(), Failure> {
        let mut file = self.writer.finish().map_err(Failure::about(&self.path))?;
        file.flush().map_err(Failure::about(&self.path))
    }
}
