//! Reads a sound file frame by frame, through the `symphonia` crate, which decodes it a packet at a time.
//!
//! A frame is one sample for each channel, and a packet holds some hundreds or thousands of frames.

use std::io::Cursor;

use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, SeekMode, SeekTo, Track, TrackType};
use symphonia::core::io::MediaSourceStream;
use symphonia::core::units::Timestamp;

use super::catch_panic;
use crate::apu::Frame;
use crate::files::Bytes;

/// Decoding starts this many frames before the one wanted, since a packet of Vorbis or MP3 depends on those before it.
const PRE_ROLL_FRAMES: u64 = 16_384;
/// This many bad packets in a row are taken for the end of the file.
const MAX_BAD_PACKETS: usize = 64;

pub(super) struct PacketReader {
    format: Box<dyn FormatReader>,
    decoder: Box<dyn AudioDecoder>,
    track_id: u32,
    /// The frames in a second, or 0 if the file does not say.
    pub rate: u32,
    /// The samples of the current packet, with their channels interleaved.
    samples: Vec<f32>,
    channels: usize,
    /// The number of the current packet's first frame.
    packet_start: u64,
    /// After a seek, only the next packet's timestamp tells where the reader is.
    is_after_seek: bool,
}

impl PacketReader {
    pub(super) fn new(bytes: &Bytes) -> Result<Self, Error> {
        let source = MediaSourceStream::new(Box::new(Cursor::new(bytes.clone())), Default::default());
        let probe = symphonia::default::get_probe();
        let format = probe.probe(&Default::default(), source, Default::default(), Default::default())?;
        let track = format.default_track(TrackType::Audio).ok_or(Error::Unsupported("no sound"))?;
        let codec = track.codec_params.as_ref().and_then(|codec| codec.audio());
        let codec = codec.ok_or(Error::Unsupported("no codec"))?;
        let decoder = symphonia::default::get_codecs().make_audio_decoder(codec, &Default::default())?;
        Ok(Self {
            track_id: track.id,
            rate: codec.sample_rate.unwrap_or(0),
            format,
            decoder,
            samples: Vec::new(),
            channels: 1,
            packet_start: 0,
            is_after_seek: false,
        })
    }

    /// Opens a file at a point shortly before a frame.
    pub(super) fn open_before(bytes: &Bytes, frame: u64) -> Result<Self, Error> {
        let mut reader = Self::new(bytes)?;
        // A frame near the start is reached as quickly by decoding up to it.
        if frame > 2 * PRE_ROLL_FRAMES {
            let ts = Timestamp::new((frame - PRE_ROLL_FRAMES) as i64);
            reader.format.seek(SeekMode::Accurate, SeekTo::Timestamp { ts, track_id: reader.track_id })?;
            reader.is_after_seek = true;
        }
        Ok(reader)
    }

    pub(super) fn track(&self) -> Option<&Track> {
        self.format.default_track(TrackType::Audio)
    }

    /// Returns the number of the first frame after the current packet.
    fn packet_end(&self) -> u64 {
        self.packet_start + (self.samples.len() / self.channels) as u64
    }

    /// Decodes the next packet that has any frames. It returns `None` at the end of the file.
    pub(super) fn next_packet(&mut self) -> Option<()> {
        let previous_end = self.packet_end();
        for _ in 0..MAX_BAD_PACKETS {
            let Ok(Some(packet)) = self.format.next_packet() else { return None };
            if packet.track_id != self.track_id {
                continue;
            }
            let Ok(audio) = self.decoder.decode(&packet) else { continue };
            if audio.frames() == 0 {
                continue;
            }
            if self.is_after_seek {
                let timestamp = packet.pts.get().saturating_add_unsigned(packet.trim_start.get());
                self.packet_start = timestamp.max(0).unsigned_abs();
                self.is_after_seek = false;
            } else {
                self.packet_start = previous_end;
            }
            self.channels = audio.spec().channels().count().max(1);
            audio.copy_to_vec_interleaved(&mut self.samples);
            return Some(());
        }
        None
    }

    /// Returns a frame in stereo, unless the file ends before it. Frames must be asked for in order.
    pub(super) fn frame(&mut self, number: u64) -> Option<Frame> {
        while number >= self.packet_end() {
            catch_panic(|| self.next_packet()).flatten()?;
        }
        let start = number.saturating_sub(self.packet_start) as usize * self.channels;
        let samples = &self.samples[start..start + self.channels];
        if let &[left, right] = samples {
            return Some([left, right]);
        }
        // Formats disagree on the order of surround channels, so all go to both sides.
        let mono = samples.iter().sum::<f32>() / samples.len() as f32;
        Some([mono; 2])
    }

    /// Measures the file's length in frames. The packets that remain are counted without being decoded.
    pub(super) fn count_frames(mut self) -> u64 {
        let mut frames = self.packet_end();
        while let Ok(Some(packet)) = self.format.next_packet() {
            frames = frames.saturating_add(packet.dur.get());
        }
        frames
    }

    /// Returns the text of a tag such as `LOOPSTART`. Letter case and underscores in the tag's name do not matter.
    pub(super) fn tag(&mut self, name: &str) -> Option<String> {
        let mut metadata = self.format.metadata();
        let revision = metadata.skip_to_latest()?;
        let track_tags = revision.per_track.iter().flat_map(|track| &track.metadata.tags);
        let mut tags = revision.media.tags.iter().chain(track_tags);
        let tag = tags.find(|tag| tag.raw.key.replace('_', "").eq_ignore_ascii_case(name))?;
        Some(tag.raw.value.to_string())
    }
}
