//! Parses Music Macro Language (MML) into a score. `docs/sound.md` describes the language.
//!
//! There are three steps, and [`parse`] below is the place to start reading:
//!
//! 1. `sheet` sorts the lines of the text into tracks, phrases and instruments.
//! 2. `interpreter` runs through the commands of each track, which it reads with a `cursor`, and writes down the notes.
//! 3. `tempo` converts the notes' times from musical units to samples. This comes last because a change of tempo in one
//!    track applies to all of them.

mod cursor;
mod interpreter;
mod sheet;
mod tempo;

use std::fmt::Display;

use interpreter::Interpreter;
use sheet::{Sheet, TRACKS};
use tempo::{DEFAULT_TEMPO, TempoChange, TempoMap};

use super::SampleLoader;
use super::error::{Mistake, ParseError};
use super::patch::Patch;
use super::score::{Score, Track};
use super::wave::Wave;

const MAX_BYTES: usize = 1 << 20;
/// The priority that a piece of MML has when it is played as an effect.
const PRIORITY: u8 = 5;

pub(super) fn parse<E: Display>(text: &str, loader: SampleLoader<E>) -> Result<Score, ParseError> {
    if text.len() > MAX_BYTES {
        return Err(Mistake::SongTooLarge { max_bytes: MAX_BYTES }.at(0));
    }
    let sheet = Sheet::read(text, loader)?;
    compile(sheet)
}

/// Interprets every track of the sheet, and puts the results together.
fn compile(sheet: Sheet) -> Result<Score, ParseError> {
    let mut tracks = Vec::new();
    let mut tempo_changes = vec![TempoChange { time: 0, beats_per_minute: sheet.tempo.unwrap_or(DEFAULT_TEMPO) }];
    let mut end = 0;
    let mut loop_start = None;

    for (voice, symbols) in sheet.tracks.iter().enumerate() {
        let Some(first) = symbols.first() else { continue };
        let output = Interpreter::run_track(&sheet, symbols, first.offset)?;
        if let Some(loop_point) = output.loop_point {
            if loop_start.is_some_and(|time| time != loop_point.time) {
                return Err(Mistake::LoopPointsDiffer.at(loop_point.offset));
            }
            loop_start = Some(loop_point.time);
        }
        let track = Track { wave: TRACKS[voice].wave, voice, notes: output.notes };
        if !instruments_suit_track(&track, &sheet.patches) {
            return Err(Mistake::InstrumentOnWrongTrack.at(first.offset));
        }
        tracks.push(track);
        tempo_changes.extend(output.tempo_changes);
        end = end.max(output.time);
    }
    if end == 0 {
        return Err(Mistake::EmptySong.at(0));
    }

    let tempo_map = TempoMap::new(tempo_changes);
    for note in tracks.iter_mut().flat_map(|track| &mut track.notes) {
        note.start = tempo_map.samples_at(note.start);
        note.key_down = tempo_map.samples_at(note.key_down);
        note.key_up = tempo_map.samples_at(note.key_up);
    }
    let loop_start = if sheet.plays_once { None } else { Some(tempo_map.samples_at(loop_start.unwrap_or(0))) };
    Ok(Score { patches: sheet.patches, tracks, length: tempo_map.samples_at(end), loop_start, priority: PRIORITY })
}

/// Says whether the track uses only sampled instruments if it is the sample track, and none of them otherwise.
fn instruments_suit_track(track: &Track, patches: &[Patch]) -> bool {
    let is_sample_track = track.wave == Wave::Sample;
    track.notes.iter().all(|note| {
        let is_sampled = patches[note.patch].wave == Wave::Sample;
        is_sampled == is_sample_track
    })
}
