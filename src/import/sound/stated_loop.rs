//! Reads the loop that a sound file asks for.

use super::packet_reader::PacketReader;
use super::riff;
use crate::rules::RulesVersion;

/// A loop's points, in frames.
#[derive(Default)]
pub(super) struct StatedLoop {
    pub start: Option<u64>,
    pub end: Option<u64>,
    /// Each tag that could not be understood, as it is written.
    pub unread_tags: Vec<String>,
}

/// Reads a time such as `1.5`, `01:02.5` or `1:02:03`.
fn seconds(text: &str) -> Option<f64> {
    let mut seconds = 0.0;
    for part in text.split(':') {
        let number: f64 = part.trim().parse().ok().filter(|number: &f64| number.is_finite() && *number >= 0.0)?;
        seconds = seconds * 60.0 + number;
    }
    Some(seconds)
}

impl StatedLoop {
    /// Takes each point from the file's tags, or else from a WAV file's sampler chunk.
    pub(super) fn read(reader: &mut PacketReader, bytes: &[u8], rules: RulesVersion) -> Self {
        let mut stated = Self::default();
        stated.start = stated.read_tag(reader, "LOOPSTART", rules);
        stated.end = stated.read_tag(reader, "LOOPEND", rules);
        if stated.end.is_none()
            && let Some(length) = stated.read_tag(reader, "LOOPLENGTH", rules)
        {
            stated.end = Some(length.saturating_add(stated.start.unwrap_or(0)));
        }
        if let Some(frames) = riff::first_loop(bytes) {
            stated.start = stated.start.or(Some(frames.start));
            stated.end = stated.end.or(Some(frames.end));
        }
        stated
    }

    /// A whole number counts frames, and anything else is a time.
    fn read_tag(&mut self, reader: &mut PacketReader, name: &str, rules: RulesVersion) -> Option<u64> {
        let text = reader.tag(name)?;
        let time = seconds(&text).filter(|_| rules.reads_loop_tags_as_times());
        let frames = text.trim().parse().ok().or(time.map(|time| (time * f64::from(reader.rate)).round() as u64));
        if frames.is_none() {
            self.unread_tags.push(format!("{name}={text}"));
        }
        frames
    }
}
