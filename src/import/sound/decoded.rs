//! Plays WAV, Ogg Vorbis, MP3 and FLAC files, and works out where they loop.

use symphonia::core::errors::Error;

use super::packet_reader::PacketReader;
use super::riff;
use super::stated_loop::StatedLoop;
use super::{LoopPoints, catch_panic};
use crate::apu::{Frame, Recording};
use crate::files::Bytes;
use crate::rules::RulesVersion;

const MIN_RATE: u32 = 1000;
const MAX_RATE: u32 = 384_000;
/// A recording is cut off after a day.
const MAX_SECONDS: u64 = 86_400;
/// A shorter loop would be reopened many times in a tick, so it plays only once.
const MIN_LOOP_SECONDS: f64 = 0.05;

/// The signatures of the containers that may hold a codec which is not supported.
const OPEN_ENDED_CONTAINERS: [&[u8]; 3] = [b"OggS", b"RIFF", b"RF64"];
/// The signatures of the containers that state their length exactly.
const EXACT_LENGTH_CONTAINERS: [&[u8]; 3] = [b"RIFF", b"OggS", b"fLaC"];

#[derive(Debug, thiserror::Error)]
pub(in crate::import) enum DecodeError {
    #[error("it is empty")]
    Empty,
    #[error("it is damaged, or in a codec such as Opus; save it as Ogg Vorbis or plain WAV")]
    UnknownCodec,
    #[error("it is not WAV, Ogg Vorbis, MP3, FLAC, MOD, XM, S3M or IT, nor named .mml or .sfx")]
    UnknownFormat,
    #[error("it is damaged or cut short; save it again from a sound editor")]
    Damaged,
    #[error("its rate is {0} Hz, and must be from {MIN_RATE} to {MAX_RATE}")]
    RateOutOfRange(u32),
    #[error("it has no samples, or is cut short")]
    NoSamples,
    #[error("its loop starts at {start_seconds:.3} s, which is not before its end at {end_seconds:.3} s")]
    EmptyLoop { start_seconds: f64, end_seconds: f64 },
}

fn starts_with_any(bytes: &[u8], signatures: &[&[u8]]) -> bool {
    signatures.iter().any(|signature| bytes.starts_with(signature))
}

/// Opens a file, and puts any failure in words that tell its author what to do.
fn open_reader(bytes: &Bytes) -> Result<PacketReader, DecodeError> {
    match PacketReader::new(bytes) {
        Ok(reader) => Ok(reader),
        Err(_) if bytes.is_empty() => Err(DecodeError::Empty),
        Err(Error::Unsupported(_)) if starts_with_any(bytes, &OPEN_ENDED_CONTAINERS) => Err(DecodeError::UnknownCodec),
        Err(Error::Unsupported(_)) => Err(DecodeError::UnknownFormat),
        Err(_) => Err(DecodeError::Damaged),
    }
}

/// Returns a file's length in frames, having checked that its first packet can be decoded.
fn measure(mut reader: PacketReader, bytes: &[u8]) -> Result<u64, DecodeError> {
    let max_frames = u64::from(reader.rate) * MAX_SECONDS;
    let stated_frames = reader.track().and_then(|track| track.num_frames);
    // An MP3's stated length may be a guess, unless it states its delay too.
    let states_delay = reader.track().is_some_and(|track| track.delay.is_some());
    let is_exact = states_delay || starts_with_any(bytes, &EXACT_LENGTH_CONTAINERS);

    reader.next_packet().ok_or(DecodeError::NoSamples)?;
    match stated_frames {
        Some(frames) if is_exact && frames < max_frames => Ok(frames),
        _ => Ok(reader.count_frames().min(max_frames)),
    }
}

/// A recording that plays from its beginning to `loop_end`, and then repeats from `loop_start`. Both are frames.
#[derive(Clone)]
pub(super) struct Decoded {
    bytes: Bytes,
    rate: u32,
    loop_start: u64,
    loop_end: u64,
    /// The tags of the file that are about its loop, and that could not be understood.
    pub unread_tags: Vec<String>,
}

impl Decoded {
    /// Checks a file. The loop points that are given take the place of the file's own.
    pub(super) fn new(
        bytes: Bytes,
        [start_seconds, end_seconds]: LoopPoints,
        rules: RulesVersion,
    ) -> Result<Self, DecodeError> {
        let bytes = riff::with_true_sizes(bytes);
        let mut reader = open_reader(&bytes)?;
        let rate = reader.rate;
        if !(MIN_RATE..=MAX_RATE).contains(&rate) {
            return Err(DecodeError::RateOutOfRange(rate));
        }
        let stated = StatedLoop::read(&mut reader, &bytes, rules);
        let length = measure(reader, &bytes)?;

        let to_frame = |seconds: f64| (seconds * f64::from(rate)).round() as u64;
        let loop_start = start_seconds.map(to_frame).or(stated.start).unwrap_or(0);
        let loop_end = end_seconds.map(to_frame).or(stated.end).unwrap_or(length).min(length);
        if loop_start >= loop_end {
            let start_seconds = loop_start as f64 / f64::from(rate);
            let end_seconds = loop_end as f64 / f64::from(rate);
            return Err(DecodeError::EmptyLoop { start_seconds, end_seconds });
        }
        Ok(Self { bytes, rate, loop_start, loop_end, unread_tags: stated.unread_tags })
    }

    fn reader_at(&self, frame: u64) -> Option<PacketReader> {
        catch_panic(|| PacketReader::open_before(&self.bytes, frame))?.ok()
    }
}

impl Recording for Decoded {
    fn rate(&self) -> u32 {
        self.rate
    }

    fn frames(&self) -> u64 {
        self.loop_end
    }

    fn open(&self, start: u64) -> Box<dyn Iterator<Item = Frame> + Send> {
        let loop_length = self.loop_end - self.loop_start;
        let loops = loop_length as f64 >= MIN_LOOP_SECONDS * f64::from(self.rate);
        let mut position = start;
        if loops && start >= self.loop_end {
            position = self.loop_start + (start - self.loop_start) % loop_length;
        }
        Box::new(Playback { recording: self.clone(), reader: self.reader_at(position), position, loops })
    }
}

/// The frames of a recording as it plays.
struct Playback {
    recording: Decoded,
    /// A reader that fails is dropped, so a file that is cut short is silent until its loop is due.
    reader: Option<PacketReader>,
    /// The number of the next frame.
    position: u64,
    loops: bool,
}

impl Iterator for Playback {
    type Item = Frame;

    fn next(&mut self) -> Option<Frame> {
        if self.position >= self.recording.loop_end {
            if !self.loops {
                return None;
            }
            self.position = self.recording.loop_start;
            self.reader = self.recording.reader_at(self.position);
        }
        let frame = self.reader.as_mut().and_then(|reader| reader.frame(self.position));
        if frame.is_none() {
            self.reader = None;
        }
        self.position += 1;
        Some(frame.unwrap_or_default())
    }
}
