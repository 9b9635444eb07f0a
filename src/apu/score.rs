//! A score is what the text of an effect or a song is parsed into: for each voice, a list of notes at known times.
//!
//! Any moment of a score can be looked up without playing what comes before it. That is why the sequencer needs to store
//! nothing but a count of ticks.

use super::SAMPLE_RATE;
use super::patch::{Control, Parameter, Patch};
use super::wave::Wave;

/// One note of a track. Its times are in samples from the start of the score.
#[derive(Clone, Copy)]
pub(super) struct Note {
    /// When it takes over the voice.
    pub start: u64,
    /// When its envelope began. A slurred note carries on the envelope of the last, so this is before its start.
    pub key_down: u64,
    /// When it stops being held, and its release begins.
    pub key_up: u64,
    /// Its pitch, as a MIDI note number.
    pub pitch: f32,
    pub volume: f32,
    /// Its pan in percent, which is added to the patch's.
    pub pan: f32,
    /// The index of its instrument in [`Score::patches`].
    pub patch: usize,
}

/// The notes for one voice, in the order that they start.
pub(super) struct Track {
    pub wave: Wave,
    /// The voice that plays it when the score is a song. For an effect, the sequencer chooses.
    pub voice: usize,
    pub notes: Vec<Note>,
}

/// A whole effect or song.
#[derive(Default)]
pub(super) struct Score {
    pub patches: Vec<Patch>,
    pub tracks: Vec<Track>,
    /// Its length in samples.
    pub length: u64,
    /// The time that a song goes back to after its end, or `None` if it plays once.
    pub loop_start: Option<u64>,
    /// As an effect, it may take voices from others whose priority is no higher than this.
    pub priority: u8,
}

/// Whether a score's loop is followed. A score loops when it is played as a song, but never as an effect.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Playback {
    Once,
    Looping,
}

/// How a note sounds at one moment.
#[derive(Clone, Copy)]
pub(super) struct Moment<'a> {
    pub control: Control,
    /// Where it is heard, from -1 for the left to 1 for the right.
    pub pan: f32,
    pub patch: &'a Patch,
    /// The number of samples since its envelope began.
    pub age: u64,
}

impl Track {
    /// Finds the last note that has started by `time`.
    fn note_at(&self, time: u64) -> Option<&Note> {
        let started = self.notes.partition_point(|note| note.start <= time);
        self.notes[..started].last()
    }
}

impl Score {
    /// Returns what a track plays `time` samples after the start.
    pub(super) fn moment_at(&self, track: &Track, time: u64, playback: Playback) -> Option<Moment<'_>> {
        let (note, time) = self.find_note(track, time, playback)?;
        let patch = &self.patches[note.patch];
        let age = time.checked_sub(note.key_down)?;
        let held = note.key_up - note.key_down;

        let mut control = patch.control_at(seconds(age), seconds(held));
        control.pitch += note.pitch;
        control.level *= note.volume;
        let pan_percent = note.pan + patch.get(Parameter::Pan);
        let pan = (pan_percent / 100.0).clamp(-1.0, 1.0);
        Some(Moment { control, pan, patch, age })
    }

    /// Finds the note that sounds at `time`. It also returns that time with the passes of the loop taken out, so that it
    /// can be compared with the note's own times.
    fn find_note<'a>(&self, track: &'a Track, time: u64, playback: Playback) -> Option<(&'a Note, u64)> {
        let is_past_end = playback == Playback::Looping && time >= self.length;
        let loop_start = match self.loop_start {
            Some(start) if is_past_end && start < self.length => start,
            _ => return Some((track.note_at(time)?, time)),
        };

        let loop_length = self.length - loop_start;
        let time = loop_start + (time - loop_start) % loop_length;
        match track.note_at(time) {
            Some(note) if note.start >= loop_start => Some((note, time)),
            // Until the loop has started a note of its own, the last note of the pass before rings on.
            _ => Some((track.notes.last()?, time + loop_length)),
        }
    }
}

fn seconds(samples: u64) -> f32 {
    samples as f32 / SAMPLE_RATE as f32
}
