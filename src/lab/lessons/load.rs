//! The `load` lesson, which shows what sprites really cost this machine to draw, with and without an old console's
//! limits.
//!
//! Unlike the others, it simulates nothing: it times the engine's own renderer on crowds of several sizes.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::sync::OnceLock;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::lesson::{FrameSource, Lesson, Preset};
use super::setup::Setup;
use super::simulation::{Simulation, SummaryLine, Variant, summarize};
use crate::console::{Console, Game, Scene, Tick};
use crate::import::starter_rom;
use crate::input::Input;
use crate::lab::dial::Dial;
use crate::lab::view::{CONTENT, FIELD, Hue, LARGE, Plot, SMALL, Surface};
use crate::lab::{Clock, EPSILON_S, STEP_S};
use crate::math::{Point, Rect};
use crate::ppu::Profile;
use crate::rom::{Rom, RomBuilder};

const SPRITES: Dial =
    Dial::count("sprites", "Sprites", 48.0, &[1.0, 12.0, 24.0, 30.0, 48.0, 96.0, 192.0, 512.0, 1024.0, 2048.0, 4096.0]);
const MACHINE: Dial = Dial::choice("machine", "Limits of", &["nes", "gb", "snes", "genesis"]);
/// These are the profiles that the words of [`MACHINE`] stand for.
const MACHINES: [Profile; 4] = [Profile::NES, Profile::GB, Profile::SNES, Profile::GENESIS];

pub(in crate::lab) const LESSON: Lesson = Lesson {
    name: "load",
    title: "Constant load",
    caption: "A sprite cap holds the cost down. Flicker pays.",
    dials: &[&SPRITES, &MACHINE],
    presets: &[
        Preset { name: "flicker", values: &[] },
        Preset { name: "just-fits", values: &[("sprites", 24.0)] },
        Preset { name: "sixteen-bit", values: &[("sprites", 96.0), ("machine", 2.0)] },
        Preset { name: "swarm", values: &[("sprites", 4096.0)] },
    ],
    frame_source: FrameSource::None,
    usual_work_s: |_| 0.0,
    max_fps: |_| 0.0,
    simulate,
};

/// Crowds of these sizes are measured for the chart, as well as the one that the dial asks for.
const CROWD_SIZES: [u32; 10] = [0, 24, 96, 256, 512, 1024, 1536, 2048, 3072, 4096];
/// The quickest of this many timings counts, since whatever else the machine does can only add time.
const TIMINGS: usize = 3;
/// A browser's clock moves in steps of up to a millisecond, so each timing is of as many drawings as fill this time.
const BATCH: Duration = Duration::from_millis(2);
const MAX_BATCH_DRAWINGS: u32 = 1 << 12;
/// A clock that gives the same time this often has stopped.
const MAX_SAME_READINGS: u32 = 1 << 20;
const US_PER_S: f64 = 1e6;
const BYTES_PER_PIXEL: i32 = 4;

const SPRITE_SIZE: i32 = 16;
/// Each row of the crowd is made of one of these pictures.
const ROW_PICTURES: [&str; 6] = ["flyer", "coin", "hero-run", "walker", "hopper", "chaser"];
/// The crowd moves a pixel a tick, and is back where it began after this many.
const LAP: u32 = (FIELD.x - SPRITE_SIZE) as u32;
/// Each sprite in a row is this far on from the one before. It is the golden share of a lap, which spreads any number
/// of sprites well and keeps the first few clear of each other.
const STRIDE: u32 = 149;
/// Each row is this far on from the one above, so that the sprites do not stand in columns.
const ROW_STAGGER: u32 = 7;

const TITLE_HEIGHT: i32 = 34;
const PANE_PITCH: i32 = TITLE_HEIGHT + FIELD.y + 3;

/// A game of sprites that march in rows, so that a sprite which the cap turns away loses all of its lines.
#[derive(Clone, Serialize, Deserialize)]
struct Crowd {
    count: u32,
    tick: u32,
}

impl Crowd {
    /// Draws the sprites whose indices `is_shown` accepts.
    fn draw_at(&self, scene: &mut Scene, corner: Point, is_shown: impl Fn(u32) -> bool) {
        let pictures = ROW_PICTURES.map(|name| scene.rom().picture(name));
        let rows = ROW_PICTURES.len() as u32;
        for index in 0..self.count {
            if !is_shown(index) {
                continue;
            }
            let row = index % rows;
            let index_in_row = index / rows;
            let x = (index_in_row * STRIDE + row * ROW_STAGGER + self.tick) % LAP;
            if let Some(picture) = pictures[row as usize] {
                scene.sprite(picture, corner + Point::new(x as i32, row as i32 * SPRITE_SIZE)).age(self.tick);
            }
        }
    }
}

impl Game for Crowd {
    fn update(&mut self, _: &mut Tick) {
        self.tick += 1;
    }

    fn draw(&self, scene: &mut Scene) {
        self.draw_at(scene, Point::ZERO, |_| true);
    }
}

/// What it took to draw one crowd.
struct Cost {
    sprites: u32,
    dropped: usize,
    /// Without a clock, there is no time to give.
    draw_us: Option<f64>,
}

impl Cost {
    fn measure(rom: &Rom, sprites: u32, capped: bool, clock: Option<&Clock>) -> Self {
        let mut console = Console::new(rom.clone(), Crowd { count: sprites, tick: 0 });
        console.set_sprite_cap(capped);
        let mut frame = vec![0; (FIELD.x * FIELD.y * BYTES_PER_PIXEL) as usize];
        // This first drawing finds the dropped sprites and warms the caches, so it is not timed.
        console.draw(&mut frame);
        let draw_us = clock.map(|clock| time_drawing(&mut console, &mut frame, clock).as_secs_f64() * US_PER_S);
        Self { sprites, dropped: console.dropped().count(), draw_us }
    }

    fn shown(&self) -> usize {
        self.sprites as usize - self.dropped
    }

    /// Returns the share of the sprites that are shown. An empty crowd has none.
    fn shown_percent(&self) -> Option<f64> {
        if self.sprites == 0 {
            return None;
        }
        Some(100.0 * self.shown() as f64 / f64::from(self.sprites))
    }

    fn describe_time(&self) -> String {
        match self.draw_us {
            Some(draw_us) => format!("{draw_us:.0} µs"),
            None => "no clock".into(),
        }
    }
}

fn time_drawing(console: &mut Console<Crowd>, frame: &mut [u8], clock: &Clock) -> Duration {
    let mut quickest = Duration::MAX;
    for _ in 0..TIMINGS {
        // A batch starts just as the clock moves, and ends with the drawing during which it moves again. However coarse
        // the clock is, the batch's time is then wrong by less than one drawing.
        let Some(start) = next_reading(clock) else { return Duration::ZERO };
        let mut drawings = 0;
        let mut elapsed = Duration::ZERO;
        while elapsed < BATCH && drawings < MAX_BATCH_DRAWINGS {
            console.draw(std::hint::black_box(&mut *frame));
            drawings += 1;
            elapsed = clock().saturating_sub(start);
        }
        quickest = quickest.min(elapsed / drawings);
    }
    quickest
}

/// Waits for a clock to move, and returns what it then reads.
fn next_reading(clock: &Clock) -> Option<Duration> {
    let first = clock();
    (0..MAX_SAME_READINGS).map(|_| clock()).find(|&reading| reading != first)
}

/// The costs of every crowd, either with the cap or without it.
struct Measurements {
    capped: bool,
    /// They go from the smallest crowd to the largest.
    costs: Vec<Cost>,
    /// The crowd that the dial asks for has this index.
    dialled_index: usize,
}

impl Measurements {
    fn take(rom: &Rom, dialled_sprites: u32, capped: bool, clock: Option<&Clock>) -> Self {
        let mut sizes = BTreeSet::from(CROWD_SIZES);
        sizes.insert(dialled_sprites);
        let mut costs = Vec::new();
        for sprites in sizes {
            costs.push(Cost::measure(rom, sprites, capped, clock));
        }
        let dialled_index = costs.partition_point(|cost| cost.sprites < dialled_sprites);
        Self { capped, costs, dialled_index }
    }

    fn dialled(&self) -> &Cost {
        &self.costs[self.dialled_index]
    }
}

struct Load {
    sprites: u32,
    rom: Rom,
    variants: [Variant<Measurements>; 2],
    /// For each tick of a lap, this says which sprites the cap turns away. Only the window needs it, so it is worked
    /// out on first use.
    dropped: OnceLock<Vec<Vec<bool>>>,
}

fn simulate(setup: &Setup) -> Box<dyn Simulation> {
    let sprites = setup.scenario.get(&SPRITES) as u32;
    let limits = MACHINES[setup.scenario.get(&MACHINE) as usize];
    let mut rom = RomBuilder::from_rom(&starter_rom());
    rom.profile(Profile::sized(FIELD).with_sprites(limits.sprites(), limits.line_sprites(), limits.line_pixels()));
    let rom = rom.build();
    let variants = [
        Variant::new("uncapped", "No cap", Hue::Rust, Measurements::take(&rom, sprites, false, setup.clock)),
        Variant::new("capped", "Capped", Hue::Navy, Measurements::take(&rom, sprites, true, setup.clock)),
    ];
    Box::new(Load { sprites, rom, variants, dropped: OnceLock::new() })
}

impl Load {
    /// Returns, for each sprite, whether the cap turns it away on a tick.
    fn dropped_on(&self, tick: u32) -> &[bool] {
        let lap = self.dropped.get_or_init(|| self.find_dropped_in_lap());
        &lap[(tick % LAP) as usize]
    }

    fn find_dropped_in_lap(&self) -> Vec<Vec<bool>> {
        let mut console = Console::new(self.rom.clone(), Crowd { count: self.sprites, tick: 0 });
        let mut lap = Vec::new();
        for _ in 0..LAP {
            // Sprites are given their lines before any line is drawn, so no pixels are needed.
            console.draw(&mut []);
            let mut dropped = vec![false; self.sprites as usize];
            for sprite in console.dropped().sprites().iter() {
                dropped[usize::from(sprite.index)] = true;
            }
            lap.push(dropped);
            console.step(Input::NONE);
        }
        lap
    }

    /// Plots some value of each cost against the size of the crowd, leaving out the costs that have none.
    fn plot(&self, y_label: &'static str, value_of: impl Fn(&Cost) -> Option<f64>) -> Plot {
        let mut series = Vec::new();
        for variant in &self.variants {
            let mut points = Vec::new();
            for cost in &variant.run.costs {
                if let Some(value) = value_of(cost) {
                    points.push((f64::from(cost.sprites), value));
                }
            }
            series.push(variant.series(points));
        }
        let [.., largest_crowd] = CROWD_SIZES;
        Plot::new(y_label, "Sprites asked for", largest_crowd.into(), series)
    }

    fn times_plot(&self) -> Plot {
        self.plot("Time to draw, µs, measured on this machine", |cost| cost.draw_us)
    }
}

impl Simulation for Load {
    fn draw(&self, scene: &mut Scene, now_s: f64) {
        let crowd = Crowd { count: self.sprites, tick: ((now_s + EPSILON_S) / STEP_S) as u32 };
        let dropped = self.dropped_on(crowd.tick);
        for (row, variant) in self.variants.iter().enumerate() {
            let x = 4;
            let y = CONTENT.y + 3 + row as i32 * PANE_PITCH;
            let field = Point::new(x, y + TITLE_HEIGHT);
            scene.layer("field").scroll = -field;
            // The lab's own screen drops no sprites, so those that the cap would drop are left out here.
            crowd.draw_at(scene, field, |index| !variant.run.capped || !dropped[index as usize]);

            let cost = variant.run.dialled();
            let text = variant.hue.text_color();
            scene.rect(Rect::new(x, y, FIELD.x, TITLE_HEIGHT), variant.hue.color());
            scene.label((x + 4, y), &variant.title, LARGE.color(text));
            scene.label((x + FIELD.x - 4, y), &cost.describe_time(), LARGE.color(text).right());
            let shown = format!("{} of {} sprites in each picture", cost.shown(), cost.sprites);
            scene.label((x + 4, y + 21), &shown, SMALL.color(text));
        }
        self.times_plot().draw(scene, Rect::new(272, CONTENT.y + 4, 364, CONTENT.h - 6), f64::INFINITY);
    }

    fn next_event_s(&self, now_s: f64) -> Option<f64> {
        Some(now_s + STEP_S)
    }

    fn work_s(&self, _now_s: f64) -> Option<f64> {
        let [uncapped, _] = &self.variants;
        let draw_us = uncapped.run.dialled().draw_us?;
        Some(draw_us / US_PER_S)
    }

    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "policy,sprites,shown,dropped,draw_us")?;
        for Variant { policy, run, .. } in &self.variants {
            for cost in &run.costs {
                let draw_us = cost.draw_us.map_or_else(String::new, |draw_us| format!("{draw_us:.1}"));
                writeln!(out, "{policy},{},{},{},{draw_us}", cost.sprites, cost.shown(), cost.dropped)?;
            }
        }
        Ok(())
    }

    fn plots(&self) -> Vec<Plot> {
        vec![self.times_plot(), self.plot("Share of the sprites in each picture, %", Cost::shown_percent)]
    }

    fn summary(&self) -> Vec<SummaryLine> {
        summarize(&self.variants, |measurements| {
            let cost = measurements.dialled();
            format!("{} of {} sprites shown, {}", cost.shown(), cost.sprites, cost.describe_time())
        })
    }
}
