//! The files that a game writes as it goes.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use tilebeam::internal::{FrameTiming, GifWriter, Pacer};
use tilebeam::{Bitmap, Console, Game, Name, Point, SAMPLE_RATE};

use super::{Failure, Outcome};

/// A file written line by line. It is made before the game starts, so that a bad path costs no play.
pub(super) struct Record {
    path: PathBuf,
    writer: BufWriter<File>,
    error: Option<io::Error>,
}

#[derive(Serialize)]
struct TraceLine<'a> {
    frame: u64,
    hash: std::fmt::Arguments<'a>,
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

impl Record {
    pub(super) const TIMING_HEADER: &str = "frame,real_s,ticks,update_us,draw_us,present_us,lag_frames\n";

    pub(super) fn create(path: &Path, header: &str) -> Outcome<Self> {
        let mut writer = BufWriter::new(File::create(path).map_err(Failure::of(path))?);
        let error = writer.write_all(header.as_bytes()).err();
        Ok(Self { path: path.to_owned(), writer, error })
    }

    fn line(&mut self, write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>) {
        if self.error.is_none() {
            self.error = write(&mut self.writer).and_then(|()| self.writer.write_all(b"\n")).err();
        }
    }

    /// Describes the tick that has just been run and drawn.
    pub(super) fn trace<G: Game>(&mut self, console: &Console<G>) {
        let hero = console.game().hero().map(|hero| Hero {
            x: hero.rect.x,
            y: hero.rect.y,
            w: hero.rect.w,
            h: hero.rect.h,
            grounded: hero.grounded,
        });
        let (frame, hash, dropped, events) =
            (console.ticks() - 1, console.hash(), console.dropped().count(), console.events());
        self.line(|out| {
            Ok(serde_json::to_writer(
                out,
                &TraceLine { frame, hash: format_args!("{hash:016x}"), hero, dropped, events },
            )?)
        });
    }

    pub(super) fn timing(&mut self, frame: u64, timing: &FrameTiming, pacer: &Pacer) {
        let [update, draw, present] = [timing.update, timing.draw, timing.present].map(|time| time.as_micros());
        self.line(|out| {
            write!(
                out,
                "{frame},{:.6},{},{update},{draw},{present},{}",
                timing.start.as_secs_f64(),
                timing.ticks,
                pacer.lag_frames()
            )
        });
    }

    pub(super) fn has_failed(&self) -> bool {
        self.error.is_some()
    }

    pub(super) fn finish(mut self) -> Outcome {
        self.error.take().map_or_else(|| self.writer.flush(), Err).map_err(Failure::of(&self.path))
    }
}

pub(super) struct Wav(PathBuf, hound::WavWriter<BufWriter<File>>);

impl Wav {
    /// The format counts its bytes in 32 bits, which is six hours.
    const MAX_SAMPLES: u32 = u32::MAX / 2 - 4096;

    pub(super) fn create(path: &Path) -> Outcome<Self> {
        let format = hound::WavSpec {
            channels: 2,
            sample_rate: SAMPLE_RATE,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        Ok(Self(path.into(), hound::WavWriter::create(path, format).map_err(Failure::of(path))?))
    }

    pub(super) fn add(&mut self, samples: &[[i16; 2]]) -> Outcome {
        if self.1.len() > Self::MAX_SAMPLES {
            return Err(Failure::of(&self.0)("a WAV file holds no more than six hours"));
        }
        samples.as_flattened().iter().try_for_each(|&sample| self.1.write_sample(sample)).map_err(Failure::of(&self.0))
    }

    pub(super) fn finish(self) -> Outcome {
        self.1.finalize().map_err(Failure::of(&self.0))
    }
}

pub(super) struct Gif(PathBuf, GifWriter<BufWriter<File>>);

impl Gif {
    pub(super) fn create(path: &Path, size: Point) -> Outcome<Self> {
        let writer = File::create(path).and_then(|file| GifWriter::new(BufWriter::new(file), size));
        Ok(Self(path.into(), writer.map_err(Failure::of(path))?))
    }

    pub(super) fn add(&mut self, picture: &Bitmap) -> Outcome {
        self.1.push(picture).map_err(Failure::of(&self.0))
    }

    pub(super) fn finish(self) -> Outcome {
        self.1.finish().and_then(|mut file| file.flush()).map_err(Failure::of(&self.0))
    }
}
