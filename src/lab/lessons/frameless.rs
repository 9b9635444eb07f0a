//! The `frameless` lesson, in which a machine can draw only some of the screen's pixels in each refresh.
//!
//! It can save them up for whole frames, which then come late. Or it can do without frames, and put each pixel on the
//! screen as soon as it is drawn, among older ones. Either way a pixel shows the scene as it was when work on it began.

use std::io::{self, Write};
use std::sync::OnceLock;

use super::lesson::{FrameSource, Lesson, Preset};
use super::setup::Setup;
use super::simulation::{Simulation, SummaryLine, Variant, summarize};
use crate::console::Scene;
use crate::lab::dial::{Dial, HZ};
use crate::lab::view::{
    COARSE_PIXEL, COARSE_SCREEN, CONTENT, Hue, INK, LARGE, MONITOR_GROUND_HEIGHT, Plot, RUN_FRAME_MS, SMALL, Surface,
    running_fox, square_name,
};
use crate::lab::{EPSILON_S, MS_PER_S};
use crate::math::{Point, Rect, Rng};
use crate::ppu::Bitmap;

const BUDGET: Dial =
    Dial::count("budget", "Budget, % of pixels", 10.0, &[2.0, 5.0, 10.0, 20.0, 25.0, 40.0, 50.0, 100.0]);
const SPEED: Dial = Dial::number("speed", "Speed, px/s", 60.0, 0.0..=1000.0, &[0.0, 15.0, 30.0, 60.0, 120.0, 240.0]);
const ORDER: Dial = Dial::choice("order", "Order", &["scatter", "rows"]);

pub(super) const LESSON: Lesson = Lesson {
    name: "frameless",
    title: "Frameless",
    caption: "Too few pixels: whole and late, or fresh and mixed?",
    dials: &[&BUDGET, &SPEED, &ORDER, &HZ],
    presets: &[
        Preset { name: "tenth", values: &[] },
        Preset { name: "quarter", values: &[("budget", 25.0)] },
        Preset { name: "starved", values: &[("budget", 2.0), ("speed", 30.0)] },
        Preset { name: "torn", values: &[("order", 1.0)] },
        Preset { name: "enough", values: &[("budget", 100.0)] },
    ],
    frame_source: FrameSource::None,
    usual_work_s: |_| 0.0,
    max_fps: |scenario| scenario.get(&HZ),
    simulate,
};

/// Pixels are counted in hundredths of the screen. Each hundredth is drawn in one piece.
const PARTS: u64 = 100;
const TITLE_HEIGHT: i32 = 32;
const PANE_PITCH: i32 = COARSE_SCREEN.x * COARSE_PIXEL + 6;
/// The fox leaps this high, each time that he has run this far.
const LEAP: Point = Point::new(62, 18);

/// How a machine spends its budget.
#[derive(Clone, Copy)]
enum Method {
    WholeFrames,
    Frameless,
}

/// A method, and how many parts of the screen it can draw in each refresh.
#[derive(Clone, Copy)]
struct Machine {
    method: Method,
    budget: u64,
}

impl Machine {
    /// Returns the refresh at which work began on what a part of the screen shows during `refresh`. Until a part is
    /// first drawn, it shows the start.
    fn begun_at(self, part: u64, refresh: u64) -> u64 {
        match self.method {
            Method::WholeFrames => {
                // A frame waits for the refresh after its last pixel, and the next is begun then.
                let refreshes_a_frame = PARTS.div_ceil(self.budget);
                let frames_finished = refresh / refreshes_a_frame;
                frames_finished.saturating_sub(1) * refreshes_a_frame
            }
            Method::Frameless => {
                // The machine goes round and round the parts, and has drawn this many by now.
                let drawn = refresh * self.budget;
                let Some(drawn_since_first_turn) = drawn.checked_sub(part + 1) else { return 0 };
                let last_turn = part + drawn_since_first_turn / PARTS * PARTS;
                last_turn / self.budget
            }
        }
    }

    /// Returns the age of each part of the screen during a refresh, in refreshes.
    fn ages(self, refresh: u64) -> impl Iterator<Item = u64> {
        (0..PARTS).map(move |part| refresh - self.begun_at(part, refresh))
    }

    fn mean_age(self, refresh: u64) -> f64 {
        self.ages(refresh).sum::<u64>() as f64 / PARTS as f64
    }

    /// Returns the mean age over a whole round of the pattern, once every part has been drawn.
    fn lasting_mean_age(self) -> f64 {
        let round = PARTS * PARTS.div_ceil(self.budget);
        (round..2 * round).map(|refresh| self.mean_age(refresh)).sum::<f64>() / round as f64
    }
}

struct Frameless {
    hz: f64,
    speed: f64,
    refreshes: u64,
    machines: [Variant<Machine>; 2],
    /// This says which part each pixel of the screen belongs to, row by row.
    parts: Vec<u64>,
    ages_plot: Plot,
    /// These are the frames of the fox's run. Only the window needs them, so they are fetched on first use.
    foxes: OnceLock<Vec<Bitmap>>,
}

fn simulate(setup: &Setup) -> Box<dyn Simulation> {
    let budget = setup.scenario.get(&BUDGET) as u64;
    let hz = setup.scenario.get(&HZ);
    let refreshes = ((setup.seconds + EPSILON_S) * hz) as u64;
    let machines = [
        Variant::new("frames", "Whole frames", Hue::Rust, Machine { method: Method::WholeFrames, budget }),
        Variant::new("frameless", "Frameless", Hue::Navy, Machine { method: Method::Frameless, budget }),
    ];
    let series = machines.iter().map(|machine| {
        let point = |refresh| (refresh as f64 / hz, machine.run.mean_age(refresh) * MS_PER_S / hz);
        machine.series((0..=refreshes).map(point))
    });
    let ages_plot = Plot::over_time("Mean age of the pixels on the screen, ms", setup.seconds, series);
    let parts = divide_screen(setup.scenario.is_on(&ORDER));
    let speed = setup.scenario.get(&SPEED);
    Box::new(Frameless { hz, speed, refreshes, machines, parts, ages_plot, foxes: OnceLock::new() })
}

/// Shares the screen's pixels out among the parts, either from top to bottom or shuffled.
fn divide_screen(in_rows: bool) -> Vec<u64> {
    let count = (COARSE_SCREEN.x * COARSE_SCREEN.y) as u64;
    let mut parts = Vec::from_iter((0..count).map(|pixel| pixel * PARTS / count));
    if !in_rows {
        let mut rng = Rng::new(0);
        for index in 1..parts.len() {
            parts.swap(index, rng.range(0..=index as i32) as usize);
        }
    }
    parts
}

impl Frameless {
    fn in_ms(&self, refreshes: f64) -> f64 {
        refreshes * MS_PER_S / self.hz
    }

    /// Returns the fox's box at the start of a refresh. He leaps along, and comes in again from the left.
    fn fox_at(&self, refresh: u64, size: Point) -> Rect {
        let distance = self.speed * refresh as f64 / self.hz;
        let through_leap = (distance / f64::from(LEAP.x)).fract();
        let height = 4.0 * f64::from(LEAP.y) * through_leap * (1.0 - through_leap);
        let x = (distance + f64::from(size.x)) % f64::from(COARSE_SCREEN.x + size.x) - f64::from(size.x);
        Rect::at(Point::new(x as i32, COARSE_SCREEN.y - MONITOR_GROUND_HEIGHT - size.y - height as i32), size)
    }

    /// Draws each pixel of a machine's screen that shows the fox. The meadow stands still, so its age does not show.
    fn draw_fox(&self, scene: &mut Scene, machine: Machine, refresh: u64, corner: Point) {
        let foxes = self.foxes.get_or_init(|| running_fox(scene.rom()));
        let moments = Vec::from_iter((0..PARTS).map(|part| {
            let begun = machine.begun_at(part, refresh);
            let fox = &foxes[self.in_ms(begun as f64) as usize / RUN_FRAME_MS as usize % foxes.len()];
            (fox, self.fox_at(begun, fox.size()))
        }));
        for (at, &part) in Rect::at(Point::ZERO, COARSE_SCREEN).points().zip(&self.parts) {
            let (fox, place) = moments[part as usize];
            let color = fox.get(at.x - place.x, at.y - place.y);
            if color.a > 0 {
                scene.sprite(square_name(color), corner + at * COARSE_PIXEL);
            }
        }

        let middle = self.fox_at(refresh, foxes[0].size()).center().x.clamp(6, COARSE_SCREEN.x - 6) * COARSE_PIXEL;
        scene.label((corner.x + middle, corner.y), "now", SMALL.centered());
        scene.rect(Rect::new(corner.x + middle, corner.y + 11, 1, 10), INK);
    }
}

impl Simulation for Frameless {
    fn draw(&self, scene: &mut Scene, now_s: f64) {
        let refresh = ((now_s + EPSILON_S) * self.hz) as u64;
        let size = COARSE_SCREEN * COARSE_PIXEL;
        for (column, machine) in self.machines.iter().enumerate() {
            let x = 5 + column as i32 * PANE_PITCH;
            let y = CONTENT.y + 2;
            let corner = Point::new(x, y + TITLE_HEIGHT);
            scene.layer("coarse").scroll = -corner;
            self.draw_fox(scene, machine.run, refresh, corner);

            let text = machine.hue.text_color();
            let age = format!("{:.0} ms", self.in_ms(machine.run.mean_age(refresh)));
            scene.rect(Rect::new(x, y, size.x, TITLE_HEIGHT), machine.hue.color());
            scene.label((x + 4, y), &machine.title, LARGE.color(text));
            scene.label((x + size.x - 4, y), &age, LARGE.color(text).right());
            scene.label((x + size.x - 4, y + 20), "mean age of a pixel now", SMALL.color(text).right());
        }
        let below = CONTENT.y + TITLE_HEIGHT + size.y + 5;
        self.ages_plot.draw(scene, Rect::from_edges(6, below, CONTENT.right() - 2, CONTENT.bottom() - 1), now_s);
    }

    fn next_event_s(&self, now_s: f64) -> Option<f64> {
        Some((((now_s + EPSILON_S) * self.hz).floor() + 1.0) / self.hz)
    }

    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "policy,refresh,real_s,mean_age_ms,newest_ms,oldest_ms")?;
        for Variant { policy, run, .. } in &self.machines {
            for refresh in 0..=self.refreshes {
                let real_s = refresh as f64 / self.hz;
                let mean = self.in_ms(run.mean_age(refresh));
                let newest = self.in_ms(run.ages(refresh).min().unwrap_or(0) as f64);
                let oldest = self.in_ms(run.ages(refresh).max().unwrap_or(0) as f64);
                writeln!(out, "{policy},{refresh},{real_s:.6},{mean:.3},{newest:.3},{oldest:.3}")?;
            }
        }
        Ok(())
    }

    fn plots(&self) -> Vec<Plot> {
        vec![self.ages_plot.clone()]
    }

    fn summary(&self) -> Vec<SummaryLine> {
        summarize(&self.machines, |machine| {
            let age_ms = self.in_ms(machine.lasting_mean_age());
            format!("a pixel is {age_ms:.1} ms old on average, and {:.1} px behind", self.speed * age_ms / MS_PER_S)
        })
    }
}
