//! WAV, Ogg Vorbis, MP3 and FLAC through symphonia. The file stays as it is in memory, and is decoded a packet at a time.

use std::io::Cursor;

use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, SeekMode, SeekTo, TrackType};
use symphonia::core::io::MediaSourceStream;
use symphonia::core::units::Timestamp;

use super::{LoopPoints, guarded};
use crate::apu::{Frame, Recording};
use crate::files::Bytes;

const RATES: std::ops::RangeInclusive<u32> = 1000..=384_000;
/// Decoding starts this many frames before the one wanted, since a packet of Vorbis or MP3 leans on those before it.
const RUN_UP: u64 = 16_384;
/// This many bad packets in a row are the end.
const MAX_BAD_PACKETS: usize = 64;
/// A shorter loop would be reopened many times in a tick.
const LEAST_LOOP_SECONDS: f64 = 0.05;

#[derive(Clone)]
pub(super) struct Decoded {
    bytes: Bytes,
    rate: u32,
    loop_start: u64,
    loop_end: u64,
}

struct Reader {
    format: Box<dyn FormatReader>,
    decoder: Box<dyn AudioDecoder>,
    track: u32,
    rate: u32,
    /// The last packet, interleaved, with the number of its first frame.
    samples: Vec<f32>,
    channels: usize,
    first: u64,
    /// Whether `first` must be taken from the next packet, as after a seek.
    lost: bool,
}

impl Reader {
    fn new(bytes: &Bytes) -> Result<Self, Error> {
        let source = MediaSourceStream::new(Box::new(Cursor::new(bytes.clone())), Default::default());
        let format = symphonia::default::get_probe().probe(
            &Default::default(),
            source,
            Default::default(),
            Default::default(),
        )?;
        let track = format.default_track(TrackType::Audio).ok_or(Error::Unsupported("no sound"))?;
        let codec =
            track.codec_params.as_ref().and_then(|codec| codec.audio()).ok_or(Error::Unsupported("no codec"))?;
        let decoder = symphonia::default::get_codecs().make_audio_decoder(codec, &Default::default())?;
        let track = track.id;
        let rate = codec.sample_rate.unwrap_or(0);
        Ok(Self { format, decoder, track, rate, samples: Vec::new(), channels: 1, first: 0, lost: false })
    }

    fn end(&self) -> u64 {
        self.first + (self.samples.len() / self.channels) as u64
    }

    fn next_packet(&mut self) -> Option<()> {
        for _ in 0..MAX_BAD_PACKETS {
            let packet = self.format.next_packet().ok()??;
            let end = self.end();
            let Some(Ok(audio)) = (packet.track_id == self.track).then(|| self.decoder.decode(&packet)) else {
                continue;
            };
            if audio.frames() == 0 {
                continue;
            }
            let stamped = packet.pts.get().saturating_add_unsigned(packet.trim_start.get()).max(0).unsigned_abs();
            self.first = if std::mem::take(&mut self.lost) { stamped } else { end };
            self.channels = audio.spec().channels().count().max(1);
            audio.copy_to_vec_interleaved(&mut self.samples);
            return Some(());
        }
        None
    }

    /// Frames must be asked for in order.
    fn frame(&mut self, number: u64) -> Option<Frame> {
        while number >= self.end() {
            guarded(|| self.next_packet())??;
        }
        Some(match self.samples[number.saturating_sub(self.first) as usize * self.channels..][..self.channels] {
            [left, right] => [left, right],
            // Formats disagree on the order of surround channels, so all go to both sides.
            ref all => [all.iter().sum::<f32>() / all.len() as f32; 2],
        })
    }

    /// The number in a tag such as `LOOPSTART`.
    fn tag(&mut self, name: &str) -> Option<u64> {
        let mut metadata = self.format.metadata();
        let revision = metadata.skip_to_latest()?;
        let mut tags =
            revision.media.tags.iter().chain(revision.per_track.iter().flat_map(|track| &track.metadata.tags));
        tags.find(|tag| tag.raw.key.replace('_', "").eq_ignore_ascii_case(name))?
            .raw
            .value
            .to_string()
            .trim()
            .parse()
            .ok()
    }
}

/// The first loop of a WAV file's `smpl` chunk, which symphonia does not read.
fn wav_loop(bytes: &[u8]) -> Option<(u64, u64)> {
    let word = |bytes: &[u8], at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?));
    let mut chunk = bytes.strip_prefix(b"RIFF")?.get(8..)?;
    while !chunk.starts_with(b"smpl") {
        chunk = chunk.get(8..)?.get((word(chunk, 4)? as usize).checked_next_multiple_of(2)?..)?;
    }
    (word(chunk, 36)? > 0).then_some((word(chunk, 52)?.into(), u64::from(word(chunk, 56)?) + 1))
}

impl Decoded {
    pub(super) fn new(bytes: Bytes, [start, end]: LoopPoints) -> Result<Self, String> {
        let mut reader = Reader::new(&bytes).map_err(|error| match error {
            _ if bytes.is_empty() => "it is empty".into(),
            Error::Unsupported(_) if [b"OggS", b"RIFF", b"RF64"].iter().any(|magic| bytes.starts_with(*magic)) => {
                "it is damaged, or in a codec such as Opus; save it as Ogg Vorbis or plain WAV".into()
            }
            Error::Unsupported(_) => {
                "it is not WAV, Ogg Vorbis, MP3, FLAC, MOD, XM, S3M or IT, nor named .mml or .sfx".into()
            }
            error => format!("it is damaged: {error}"),
        })?;
        let rate = Some(reader.rate).filter(|rate| RATES.contains(rate));
        let rate = rate.ok_or_else(|| format!("its rate is {} Hz, and must be from 1000 to 384000", reader.rate))?;
        let tagged_start = reader.tag("loopstart");
        let wav = wav_loop(&bytes);
        let tagged_end = reader
            .tag("loopend")
            .or(reader.tag("looplength").map(|length| length.saturating_add(tagged_start.unwrap_or(0))));
        let track = reader.format.default_track(TrackType::Audio);
        let stated = track.and_then(|track| track.num_frames);
        let is_gapless = track.is_some_and(|track| track.delay.is_some());
        reader.next_packet().ok_or("it has no samples, or is cut short")?;
        // Packets can be counted without being decoded. An MP3's stated length may be a guess, unless it states its delay too.
        let is_exact = is_gapless || [b"RIFF", b"OggS", b"fLaC"].iter().any(|magic| bytes.starts_with(*magic));
        let frames = stated.filter(|&frames| is_exact && frames < u64::from(rate) * 86_400).unwrap_or_else(|| {
            let packets = std::iter::from_fn(|| reader.format.next_packet().ok().flatten());
            packets
                .map(|packet| packet.dur.get())
                .fold(0, u64::saturating_add)
                .saturating_add(reader.end())
                .min(u64::from(rate) * 86_400)
        });
        let at = |seconds: f64| (seconds * f64::from(rate)).round() as u64;
        let loop_start = start.map(at).or(tagged_start).or(wav.map(|wav| wav.0)).unwrap_or(0);
        let loop_end = end.map(at).or(tagged_end).or(wav.map(|wav| wav.1)).unwrap_or(frames).min(frames);
        if loop_start >= loop_end {
            let seconds = |frames: u64| frames as f64 / f64::from(rate);
            return Err(format!(
                "its loop starts at {:.3} s, which is not before its end at {:.3} s",
                seconds(loop_start),
                seconds(loop_end)
            ));
        }
        Ok(Self { bytes, rate, loop_start, loop_end })
    }

    fn reader_at(&self, frame: u64) -> Option<Reader> {
        let mut reader = Reader::new(&self.bytes).ok()?;
        if frame > 2 * RUN_UP {
            let to = SeekTo::Timestamp { ts: Timestamp::new((frame - RUN_UP) as i64), track_id: reader.track };
            reader.format.seek(SeekMode::Accurate, to).ok()?;
            reader.lost = true;
        }
        Some(reader)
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
        let own = self.clone();
        let length = self.loop_end - self.loop_start;
        let loops = length as f64 >= LEAST_LOOP_SECONDS * f64::from(self.rate);
        let mut next =
            if start < self.loop_end || !loops { start } else { self.loop_start + (start - self.loop_start) % length };
        let mut reader = guarded(|| own.reader_at(next)).flatten();
        Box::new(std::iter::from_fn(move || {
            if next >= own.loop_end {
                next = loops.then_some(own.loop_start)?;
                reader = guarded(|| own.reader_at(next)).flatten();
            }
            // A file that is cut short is silent until its loop is due.
            let frame = reader.as_mut().and_then(|reader| reader.frame(next));
            reader.take_if(|_| frame.is_none());
            next += 1;
            Some(frame.unwrap_or_default())
        }))
    }
}
