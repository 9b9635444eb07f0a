//! Whole games: manifests, menus, scripts, ROMs, and the tools that work on them.

mod adventure;
mod arrays;
mod bundled;
mod dialogue;
mod effects;
mod flow;
mod formats;
mod hero;
mod host;
mod languages;
#[cfg(feature = "window")]
mod large;
mod library;
mod manifest;
#[path = "../support/host.rs"]
mod memory_host;
mod options;
mod recipes;
#[cfg(feature = "window")]
mod reload;
mod roms;
mod sandbox;
mod screens;
mod scripts;
mod solve;
#[cfg(feature = "window")]
mod storage;
#[path = "../support/mod.rs"]
mod support;
mod time;
mod tools;
mod trial;
mod xray;

use std::time::Duration;

use support::{folder, inputs, tmx};
use tempfile::TempDir;
use tilebeam::internal::{Frontend, HostEvent, Pacing, Settings};
use tilebeam::{Console, Flow, Game, Progress, Rom};

/// A floor at y = 64, with the hero's feet at x = 24.
const FLAT: [&str; 5] = ["", "", "", " @", "##############################"];

/// A project of one flat level with these objects, and further files.
fn project(manifest: &str, objects: &str, files: &[(&str, &str)]) -> TempDir {
    let (manifest, level) = (format!("levels = ['one.tmx']\n{manifest}"), tmx(&FLAT, "", objects));
    folder(&[&[("tilebeam.toml", manifest.as_str()), ("one.tmx", &level)], files].concat())
}

fn load(folder: &TempDir) -> Rom {
    tilebeam::load(folder.path()).unwrap_or_else(|error| panic!("{error}"))
}

fn in_level(rom: &Rom) -> Console<Flow> {
    Console::new(rom.clone(), Flow::in_level(rom, Progress::default()))
}

/// Plays a script whose lines are parted by commas, and gives what was printed and the events, in order.
fn play(console: &mut Console<Flow>, script: &str) -> Vec<String> {
    let said = inputs(script).flat_map(|input| {
        console.step(input);
        console.log().iter().cloned().chain(console.events().iter().map(ToString::to_string)).collect::<Vec<_>>()
    });
    said.collect()
}

fn feet(console: &Console<Flow>) -> (i32, i32) {
    let feet = console.game().hero().expect("there is no hero").rect.feet();
    (feet.x, feet.y)
}

/// A frontend in a player's hands, on a 60 Hz display.
struct Seat {
    frontend: Frontend<Flow>,
    frames: u32,
}

impl Seat {
    fn new(console: Console<Flow>) -> Self {
        let mut frontend = Frontend::new(console, Pacing::Strict);
        frontend.hand_to_player(Settings::default());
        frontend.announce("", 0);
        Self { frontend, frames: 0 }
    }

    /// Holds a pad's buttons for some frames.
    fn play(&mut self, script: &str) {
        for input in inputs(script) {
            self.frontend.handle(HostEvent::Pads(input));
            self.frames += 1;
            let beat = self.frontend.begin_frame(Duration::from_secs(1) * self.frames / 60, Duration::ZERO);
            (0..beat.ticks).for_each(|_| self.frontend.tick());
        }
    }

    fn tap(&mut self, key: &str) {
        self.hold(key, "1 -");
    }

    fn hold(&mut self, key: &str, script: &str) {
        self.frontend.handle(HostEvent::KeyDown { key, text: "", repeats: false });
        self.play(script);
        self.frontend.handle(HostEvent::KeyUp(key));
    }

    fn console(&self) -> &Console<Flow> {
        self.frontend.console()
    }

    fn frame(&mut self) -> Vec<u8> {
        let mut frame = vec![0; (self.frontend.frame_size().x * self.frontend.frame_size().y * 4) as usize];
        self.frontend.draw(&mut frame);
        frame
    }
}
