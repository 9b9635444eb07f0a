//! What effects and MML become: for each voice, notes at known times. Any moment can be looked up with no history.

use super::SAMPLE_RATE;
use super::patch::{Control, Dial, Patch, Wave};

/// Times are in samples.
#[derive(Clone, Copy)]
pub(super) struct Note {
    pub start: u64,
    /// When its envelope began, which for a slurred note is before it did.
    pub struck: u64,
    pub lifted: u64,
    pub pitch: f32,
    pub volume: f32,
    /// In percent, added to the patch's.
    pub pan: f32,
    pub patch: usize,
}

pub(super) struct Track {
    pub wave: Wave,
    /// Which voice plays it in a song.
    pub voice: usize,
    pub notes: Vec<Note>,
}

#[derive(Default)]
pub(super) struct Score {
    pub patches: Vec<Patch>,
    pub tracks: Vec<Track>,
    pub length: u64,
    /// Where a song goes on after its end. `None` if it plays once.
    pub loop_start: Option<u64>,
    pub priority: u8,
}

/// A note at one moment.
#[derive(Clone, Copy)]
pub(super) struct Moment<'a> {
    pub control: Control,
    /// From -1 for the left to 1 for the right.
    pub pan: f32,
    pub patch: &'a Patch,
    /// Samples since it was struck.
    pub age: u64,
}

impl Score {
    /// What a track plays `time` samples after the start.
    pub(super) fn at(&self, track: &Track, time: u64, looping: bool) -> Option<Moment<'_>> {
        let round = self.loop_start.filter(|&start| looping && time >= self.length && start < self.length);
        let mut time = round.map_or(time, |start| start + (time - start) % (self.length - start));
        let mut note = track.notes[..track.notes.partition_point(|note| note.start <= time)].last();
        // Until the loop has struck a note of its own, the last of the time before rings on.
        if let Some(start) = round.filter(|&start| note.is_none_or(|note| note.start < start)) {
            (note, time) = (track.notes.last(), time + self.length - start);
        }
        let note = note?;
        let (patch, age) = (&self.patches[note.patch], time.checked_sub(note.struck)?);
        let seconds = |samples: u64| samples as f32 / SAMPLE_RATE as f32;
        let mut control = patch.at(seconds(age), seconds(note.lifted - note.struck));
        (control.pitch, control.level) = (control.pitch + note.pitch, control.level * note.volume);
        Some(Moment { control, pan: ((note.pan + patch.get(Dial::Pan)) / 100.0).clamp(-1.0, 1.0), patch, age })
    }
}
