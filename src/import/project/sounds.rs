//! Reads the manifest's `[sounds]` and `[music]`.
//!
//! A sound that cannot be loaded becomes silence. It keeps its name, so that a script that plays it goes on.

use std::path::PathBuf;

use super::table::Item;
use crate::apu::Sound;
use crate::import::log::quoted;
use crate::import::reader::Files;
use crate::import::sound::{LoopPoints, NO_LOOP_POINTS};
use crate::math::Name;

const SONG_KEYS: [&str; 3] = ["file", "loop_start", "loop_end"];
const MAX_LOOP_SECONDS: f64 = 86_400.0;

/// Reads one entry of `[sounds]`, which is a file's name or the text of an effect.
pub(super) fn read_effect(files: &mut Files, item: &Item) -> Option<(Name, Sound)> {
    let name = item.key_as_name(&mut files.log);
    let text = item.text(&mut files.log)?;
    // The text of an effect has a dot only in the value of a setting, which follows an `=`.
    let is_file_name = text.contains('.') && !text.contains('=');
    let sound = if is_file_name { effect_from_file(files, item, text) } else { effect_from_text(files, item, text) };
    Some((name, sound.unwrap_or_else(Sound::silence)))
}

fn effect_from_file(files: &mut Files, item: &Item, reference: &str) -> Option<Sound> {
    let path = files.locate(item.place, "the sound", reference, "it is silent")?;
    let (sound, _) = files.sound(&path, NO_LOOP_POINTS)?;
    if let Err(error) = files.count_effect(&sound) {
        files.log.warn(item.place, error.to_string(), "put it in [music]");
        return None;
    }
    Some(sound)
}

fn effect_from_text(files: &mut Files, item: &Item, text: &str) -> Option<Sound> {
    match files.parse_effect(item.place, text) {
        Ok(sound) => Some(sound),
        Err(error) => {
            let message = format!("the sound {} cannot be played: {}", quoted(item.key), error.message);
            files.log.warn_of_broken_sound(item.place, message);
            None
        }
    }
}

/// Reads one entry of `[music]`, which is a file's name or a table that may also have loop points.
pub(super) fn read_song(files: &mut Files, item: &Item) -> (Name, Sound) {
    let located = locate_song(files, item);
    let name = item.key_as_name(&mut files.log);
    if let Some((path, points)) = located
        && let Some((sound, _)) = files.sound(&path, points)
    {
        return (name, sound);
    }
    (name, Sound::silence())
}

fn locate_song(files: &mut Files, item: &Item) -> Option<(PathBuf, LoopPoints)> {
    let log = &mut files.log;
    let mut reference = item.value.as_str();
    let mut loop_start = None;
    let mut loop_end = None;
    if reference.is_none() {
        for setting in item.table(log) {
            match setting.key {
                "file" => reference = setting.text(log),
                "loop_start" => loop_start = setting.number(log, MAX_LOOP_SECONDS),
                "loop_end" => loop_end = setting.number(log, MAX_LOOP_SECONDS),
                _ => setting.report_unknown(log, "a song", SONG_KEYS),
            }
        }
    }
    let reference = item.require(log, reference, "a file, or a table with `file`")?;
    let path = files.locate(item.place, "the song", reference, "it is silent")?;
    Some((path, [loop_start, loop_end]))
}
