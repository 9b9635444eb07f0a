//! `sound`: one effect or song, outside any game.

use std::path::Path;

use serde::{Deserialize, Serialize};
use tilebeam::internal::{load_sound_with_report, say};
use tilebeam::{Console, Game, Input, Profile, RomBuilder, Scene, Sound, TICKS_PER_SECOND, Tick};

use super::outputs::{self, Kind};
use super::writers::WavFile;
use super::{Failure, Interrupt, args};

/// A game that does nothing but play its one song.
#[derive(Clone, Serialize, Deserialize)]
struct Jukebox;

impl Game for Jukebox {
    fn update(&mut self, tick: &mut Tick) {
        tick.music("only");
    }

    fn draw(&self, _: &mut Scene) {}
}

pub(super) fn sound(args: &args::Sound, interrupt: &Interrupt) -> Result<(), Failure> {
    let what = args.what.join(" ");
    let is_file = Path::new(&what).exists() || (!what.contains('=') && what.contains(['.', '/', '\\']));
    let (sound, warnings, files) = if is_file {
        load_sound_with_report(Path::new(&what))?
    } else {
        (Sound::effect(&what).map_err(Failure::about(Path::new(&what)))?, Vec::new(), Vec::new())
    };
    super::print_warnings(&warnings);
    outputs::check(&[(args.wav.as_deref(), Kind::Wav)], || files.clone())?;
    let mut rom = RomBuilder::new(Profile::GB);
    rom.music("only", &sound);
    let mut console = Console::new(rom.build(), Jukebox);
    let ticks = args.seconds.map_or(sound.ticks(), |seconds| (seconds * f64::from(TICKS_PER_SECOND)).round() as u64);
    say(format_args!("{what} lasts {:.2} s", sound.ticks() as f64 / f64::from(TICKS_PER_SECOND)));
    let Some(path) = &args.wav else {
        return tilebeam::internal::listen(&mut console, ticks).map_err(Failure::new);
    };
    let mut wav = WavFile::create(path)?;
    interrupt.catch();
    while console.ticks() < ticks && !interrupt.has_come() {
        console.step(Input::NONE);
        wav.add(console.samples())?;
    }
    wav.finish()
}
