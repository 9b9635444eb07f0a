//! Sound, judged from its samples.

mod chip;
mod files;
mod game;
mod signal;
#[path = "../support/mod.rs"]
mod support;

use serde::{Deserialize, Serialize};
use tilebeam::{Console, Game, Input, Profile, RomBuilder, Scene, Sound, Tick};

/// Starts sounds on given ticks. One whose name starts with `song` is music, and any other an effect.
#[derive(Clone, Serialize, Deserialize)]
struct Cues(Vec<(u64, String)>);

impl Game for Cues {
    fn update(&mut self, tick: &mut Tick) {
        let now = tick.number();
        for (_, name) in self.0.iter().filter(|(when, _)| *when == now) {
            if name.starts_with("song") { tick.music(name.as_str()) } else { tick.sound(name.as_str()) }
        }
    }

    fn draw(&self, _: &mut Scene) {}
}

fn console(cues: &[(u64, &str, &Sound)]) -> Console<Cues> {
    let mut rom = RomBuilder::new(Profile::GB);
    for &(_, name, sound) in cues {
        if name.starts_with("song") { rom.music(name, sound) } else { rom.effect(name, sound) }
    }
    Console::new(rom.build(), Cues(cues.iter().map(|&(when, name, _)| (when, name.into())).collect()))
}

/// The left and right channels of the next ticks, from -1 to 1.
fn listen<G: Game>(console: &mut Console<G>, ticks: usize) -> [Vec<f64>; 2] {
    let frames: Vec<_> = (0..ticks)
        .flat_map(|_| {
            console.step(Input::NONE);
            *console.samples()
        })
        .collect();
    [0, 1].map(|side| frames.iter().map(|frame| f64::from(frame[side]) / 32_768.0).collect())
}

fn song(sound: &Sound, ticks: usize) -> [Vec<f64>; 2] {
    listen(&mut console(&[(0, "song", sound)]), ticks)
}
