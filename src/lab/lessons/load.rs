//! What sprites really cost this machine to draw, with and without an old console's limits.

use std::io::{self, Write};
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::{Frames, Lesson, Setup, Take};
use crate::console::{Console, Game, Scene, Tick};
use crate::import::starter_rom;
use crate::lab::dial::Dial;
use crate::lab::view::{CONTENT, Hue, LARGE, Plot, SMALL, Series, Surface};
use crate::lab::{Clock, SLACK_S, STEP_S};
use crate::math::{Point, Rect};
use crate::ppu::Profile;
use crate::rom::{Rom, RomBuilder};

const SPRITES: Dial =
    Dial::count("sprites", "Sprites", 48.0, &[1.0, 12.0, 24.0, 30.0, 48.0, 96.0, 192.0, 512.0, 1024.0, 2048.0, 4096.0]);
const MACHINE: Dial = Dial::words("machine", "Limits of", &["nes", "gb", "snes", "genesis"]);
const MACHINES: [Profile; 4] = [Profile::NES, Profile::GB, Profile::SNES, Profile::GENESIS];

pub(super) const LESSON: Lesson = Lesson {
    name: "load",
    title: "Constant load",
    caption: "A sprite cap holds the cost down. Flicker pays.",
    dials: &[&SPRITES, &MACHINE],
    presets: &[
        ("flicker", &[]),
        ("just-fits", &[("sprites", 24.0)]),
        ("sixteen-bit", &[("sprites", 96.0), ("machine", 2.0)]),
        ("swarm", &[("sprites", 4096.0)]),
    ],
    frames: Frames::None,
    work_s: |_| 0.0,
    rate: |_| 0.0,
    run,
};

pub(in crate::lab) const FIELD: Point = Point::new(256, 96);
const SIZE: i32 = 16;
const CAST: [&str; 6] = ["flyer", "coin", "hero-run", "walker", "hopper", "chaser"];
const COUNTS: [u32; 10] = [0, 24, 96, 256, 512, 1024, 1536, 2048, 3072, 4096];
const POLICIES: [(&str, &str, Hue); 2] = [("uncapped", "No cap", Hue::Rust), ("capped", "Capped", Hue::Navy)];
/// The quickest of this many counts, since whatever else the machine does can only add time.
const REPEATS: usize = 7;
/// The parade is back where it began after this many ticks.
const LAP: u32 = (FIELD.x - SIZE) as u32;

/// The golden share of a lap, which spreads any number of marchers well and keeps the front ones clear of each other.
const STRIDE: u32 = 149;

/// Marchers in rows, so that a sprite which the cap turns away loses all of its lines.
#[derive(Clone, Serialize, Deserialize)]
struct Parade {
    count: u32,
    tick: u32,
}

impl Parade {
    fn draw_at(&self, scene: &mut Scene, corner: Point, shown: impl Fn(u32) -> bool) {
        let cast = CAST.map(|name| scene.rom().picture(name));
        let rows = CAST.len() as u32;
        for index in (0..self.count).filter(|&index| shown(index)) {
            let row = index % rows;
            let place = index / rows;
            let x = (place * STRIDE + row * 7 + self.tick) % LAP;
            if let Some(picture) = cast[row as usize] {
                scene.sprite(picture, corner + Point::new(x as i32, row as i32 * SIZE)).age(self.tick);
            }
        }
    }
}

impl Game for Parade {
    fn update(&mut self, _: &mut Tick) {
        self.tick += 1;
    }

    fn draw(&self, scene: &mut Scene) {
        self.draw_at(scene, Point::ZERO, |_| true);
    }
}

struct Cost {
    sprites: u32,
    dropped: usize,
    draw_us: Option<f64>,
}

struct Load {
    count: u32,
    rom: Rom,
    /// For each of the [`POLICIES`].
    costs: [Vec<Cost>; 2],
    /// For each tick of a lap, which sprites the renderer turned away. Only the window asks.
    dropped: OnceLock<Vec<Vec<bool>>>,
}

fn measure(rom: &Rom, sprites: u32, capped: bool, clock: Option<&Clock>) -> Cost {
    let mut console = Console::new(rom.clone(), Parade { count: sprites, tick: 0 });
    console.set_sprite_cap(capped);
    let mut frame = vec![0; (FIELD.x * FIELD.y * 4) as usize];
    console.draw(&mut frame);
    let times = clock.into_iter().cycle().take(REPEATS).map(|clock| {
        let start = clock();
        console.draw(std::hint::black_box(&mut frame));
        clock().saturating_sub(start)
    });
    let draw_us = times.min().map(|time| time.as_secs_f64() * 1e6);
    Cost { sprites, dropped: console.dropped().count(), draw_us }
}

fn run(setup: &Setup) -> Box<dyn Take> {
    let count = setup.scenario.get(&SPRITES) as u32;
    let limits = MACHINES[setup.scenario.get(&MACHINE) as usize];
    let mut rom = RomBuilder::from_rom(&starter_rom());
    rom.profile(Profile::sized(FIELD).with_sprites(limits.sprites(), limits.line_sprites(), limits.line_pixels()));
    let rom = rom.build();
    let counts = std::collections::BTreeSet::from_iter(COUNTS.into_iter().chain([count]));
    let costs = [false, true].map(|capped| counts.iter().map(|&it| measure(&rom, it, capped, setup.clock)).collect());
    Box::new(Load { count, rom, costs, dropped: OnceLock::new() })
}

impl Load {
    fn dropped(&self, tick: u32) -> &[bool] {
        let lap = self.dropped.get_or_init(|| {
            let mut console = Console::new(self.rom.clone(), Parade { count: self.count, tick: 0 });
            let ticks = (0..LAP).map(|_| {
                // Sprites are given their lines before any line is drawn, so no pixels are needed.
                console.draw(&mut []);
                let mut dropped = vec![false; self.count as usize];
                for sprite in console.dropped().sprites().iter() {
                    dropped[usize::from(sprite.index)] = true;
                }
                console.step(crate::input::Input::NONE);
                dropped
            });
            ticks.collect()
        });
        &lap[(tick % LAP) as usize]
    }

    fn dialled(&self) -> impl Iterator<Item = &Cost> {
        self.costs.iter().flatten().filter(|cost| cost.sprites == self.count)
    }

    fn plot(&self, y_label: &'static str, value: impl Fn(&Cost) -> Option<f64>) -> Plot {
        let series = POLICIES.iter().zip(&self.costs).map(|(&(_, title, hue), costs)| {
            Series::new(title, hue, costs.iter().filter_map(|cost| Some((cost.sprites.into(), value(cost)?))))
        });
        Plot::new(y_label, "Sprites asked for", COUNTS[COUNTS.len() - 1].into(), series)
    }

    fn costs_plot(&self) -> Plot {
        self.plot("Time to draw, µs, measured on this machine", |cost| cost.draw_us)
    }
}

impl Cost {
    fn shown(&self) -> usize {
        self.sprites as usize - self.dropped
    }

    fn time(&self) -> String {
        self.draw_us.map_or("no clock".into(), |draw_us| format!("{draw_us:.0} µs"))
    }
}

impl Take for Load {
    fn draw(&self, scene: &mut Scene, now_s: f64) {
        let parade = Parade { count: self.count, tick: ((now_s + SLACK_S) / STEP_S) as u32 };
        let dropped = self.dropped(parade.tick);
        for (((_, title, hue), cost), row) in POLICIES.iter().zip(self.dialled()).zip(0..) {
            let x = 4;
            let y = CONTENT.y + 3 + row * (FIELD.y + 37);
            scene.layer("field").scroll = Point::new(-x, -y - 34);
            parade.draw_at(scene, Point::new(x, y + 34), |index| row == 0 || !dropped[index as usize]);
            scene.rect(Rect::new(x, y, FIELD.x, 34), hue.color());
            scene.label((x + 4, y), title, LARGE.color(hue.text()));
            scene.label((x + FIELD.x - 4, y), &cost.time(), LARGE.color(hue.text()).right());
            let shown = format!("{} of {} sprites in each picture", cost.shown(), self.count);
            scene.label((x + 4, y + 21), &shown, SMALL.color(hue.text()));
        }
        self.costs_plot().draw(scene, Rect::new(272, CONTENT.y + 4, 364, CONTENT.h - 6), f64::INFINITY);
    }

    fn next_s(&self, now_s: f64) -> Option<f64> {
        Some(now_s + STEP_S)
    }

    fn work_s(&self, _: f64) -> Option<f64> {
        self.dialled().next()?.draw_us.map(|draw_us| draw_us / 1e6)
    }

    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "policy,sprites,shown,dropped,draw_us")?;
        for ((policy, ..), costs) in POLICIES.iter().zip(&self.costs) {
            for cost in costs {
                let draw_us = cost.draw_us.map_or_else(String::new, |draw_us| format!("{draw_us:.1}"));
                writeln!(out, "{policy},{},{},{},{draw_us}", cost.sprites, cost.shown(), cost.dropped)?;
            }
        }
        Ok(())
    }

    fn plots(&self) -> Vec<Plot> {
        let share = |cost: &Cost| (cost.sprites > 0).then(|| 100.0 * cost.shown() as f64 / f64::from(cost.sprites));
        vec![self.costs_plot(), self.plot("Share of the sprites in each picture, %", share)]
    }

    fn summary(&self) -> Vec<(String, String)> {
        let lines = POLICIES.iter().zip(self.dialled()).map(|((policy, ..), cost)| {
            (policy.to_string(), format!("{} of {} sprites shown, {}", cost.shown(), self.count, cost.time()))
        });
        lines.collect()
    }
}
