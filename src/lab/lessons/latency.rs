//! A press, followed to the screen.

use std::collections::VecDeque;
use std::io::{self, Write};

use super::swap::next_refresh_s;
use super::{Entrant, Frames, Lesson, Setup, Take, most};
use crate::console::Scene;
use crate::input::{Button, Input, Latch};
use crate::lab::dial::{Dial, FPS, WORK};
use crate::lab::view::{CONTENT, Hue, INK, LARGE, PALE, Plot, SLATE, SMALL, Surface};
use crate::math::Rect;

const BUFFERS: Dial = Dial::count("buffers", "Buffers", 2.0, &[2.0, 3.0, 4.0]);
const LAG: Dial = Dial::count("lag", "Game lag, ticks", 1.0, &[0.0, 1.0, 2.0, 3.0]);
const TAP: Dial = Dial::number("tap-ms", "Tap, ms", 10.0, (0.1, 1000.0), &[2.0, 5.0, 10.0, 15.0, 20.0, 40.0, 80.0]);

pub(super) const LESSON: Lesson = Lesson {
    name: "latency",
    title: "From press to picture",
    caption: "One press, five pipelines: where does the time go?",
    dials: &[&FPS, &WORK, &BUFFERS, &LAG, &TAP],
    presets: &[
        ("console", &[("seconds", 16.0), ("slow", 15.0)]),
        ("cinematic", &[("fps", 30.0)]),
        ("esports", &[("fps", 240.0), ("work-ms", 2.0), ("lag", 0.0)]),
        ("heavy", &[("work-ms", 16.0)]),
    ],
    frames: Frames::Own,
    work_s: |scenario| scenario.get_s(&WORK),
    rate: |scenario| scenario.get(&FPS),
    run,
};

/// Each stage's column, its name and its colour.
const STAGES: [(&str, &str, Hue); 6] = [
    ("poll_ms", "wait for poll", Hue::Grey),
    ("lag_ms", "game's own lag", Hue::Black),
    ("update_ms", "update", Hue::Sky),
    ("draw_ms", "draw", Hue::Navy),
    ("queue_ms", "wait for vsync", Hue::Amber),
    ("scan_ms", "scan-out to mid-screen", Hue::Rust),
];
const UPDATE_SHARE: f64 = 1.0 / 3.0;
/// A late poll leaves this much in hand.
const MARGIN_S: f64 = 0.001;
const FRAMES_PER_PRESS: f64 = 16.0;
/// Its multiples spread presses evenly over the frame, however few there are.
const GOLDEN: f64 = 0.618_033_988_749_895;
const BARS: Rect = Rect::new(130, CONTENT.y + 16, 360, 36);
const TAPS_SHOWN: usize = 15;

#[derive(Clone, Copy)]
struct Pipeline {
    /// Refreshes for each picture.
    interval: f64,
    buffers: usize,
    polls_late: bool,
    runs_ahead: u32,
}

/// A game that shows the count of presses that it was given some ticks ago.
#[derive(Clone)]
struct Laggard(VecDeque<usize>);

impl Laggard {
    fn update(&mut self, presses: usize) -> usize {
        self.0.push_back(presses);
        self.0.pop_front().unwrap_or(presses)
    }
}

struct Press {
    at_s: f64,
    /// When each of the [`STAGES`] ended, from the press.
    ends_s: [f64; STAGES.len()],
    /// Whether a tap at this moment is seen by reading the button, and through the engine's latch.
    seen: [bool; 2],
}

impl Press {
    fn total_ms(&self) -> f64 {
        self.ends_s[STAGES.len() - 1] * 1000.0
    }

    fn stages_s(&self) -> impl Iterator<Item = (f64, f64)> {
        std::iter::once(0.0).chain(self.ends_s).zip(self.ends_s)
    }
}

fn tap(is_down_at_poll: bool) -> [bool; 2] {
    let mut latch = Latch::default();
    latch.set(Button::A.into());
    if !is_down_at_poll {
        latch.set(Input::NONE);
    }
    [is_down_at_poll, latch.tick() != Input::NONE]
}

fn simulate(setup: &Setup, pipeline: Pipeline, times_s: &[f64]) -> Vec<Press> {
    let scenario = setup.scenario;
    let mut work = setup.work();
    let period_s = 1.0 / scenario.get(&FPS);
    let mut game = Laggard(vec![0; scenario.get(&LAG) as usize].into());
    let mut presses = Vec::new();
    let mut polls_s = Vec::new();
    // When each back buffer comes free. They start full, as they are once a game has run for a while.
    let mut free_s =
        VecDeque::from_iter((0..pipeline.buffers - 1).map(|place| place as f64 * pipeline.interval * period_s));
    let mut ready_s = 0.0;
    let mut last_work_s = scenario.get_s(&WORK);
    while presses.len() < times_s.len() {
        let earliest_s = free_s.back().map_or(0.0, |shown_s| shown_s + pipeline.interval * period_s);
        let start_s = free_s.pop_front().map_or(ready_s, |free_s| free_s.max(ready_s));
        let due_s = |ready_s: f64| next_refresh_s(ready_s.max(earliest_s), period_s);
        // A late poll can only guess this frame's work from the last.
        let latest_s = due_s(start_s + last_work_s) - last_work_s - MARGIN_S;
        let poll_s = if pipeline.polls_late { latest_s.max(start_s) } else { start_s };
        let Some(work_s) = work(poll_s) else { break };

        let pressed = times_s.partition_point(|&at_s| at_s <= poll_s);
        polls_s.resize(pressed, poll_s);
        let real = game.update(pressed);
        let mut copy = game.clone();
        let shown = (0..pipeline.runs_ahead).fold(real, |_, _| copy.update(pressed));

        let updated_s = poll_s + work_s * UPDATE_SHARE * f64::from(1 + pipeline.runs_ahead);
        ready_s = updated_s + work_s * (1.0 - UPDATE_SHARE);
        last_work_s = work_s;
        let shown_s = due_s(ready_s);
        free_s.push_back(shown_s);
        for (&at_s, &seen_s) in times_s.iter().zip(&polls_s).take(shown).skip(presses.len()) {
            let ends_s =
                [seen_s, poll_s, updated_s, ready_s, shown_s, shown_s + period_s / 2.0].map(|end_s| end_s - at_s);
            presses.push(Press { at_s, ends_s, seen: tap(seen_s < at_s + scenario.get_s(&TAP)) });
        }
    }
    presses
}

struct Latency {
    pipelines: [Entrant<Vec<Press>>; 5],
    period_s: f64,
    longest_ms: f64,
}

fn run(setup: &Setup) -> Box<dyn Take> {
    let period_s = 1.0 / setup.scenario.get(&FPS);
    let buffers = setup.scenario.get(&BUFFERS) as usize;
    // Presses move about over two frames, which is one of the pipeline at half rate.
    let time_s =
        |press: u32| (f64::from(press) * FRAMES_PER_PRESS + 2.0 * (f64::from(press + 1) * GOLDEN).fract()) * period_s;
    let times_s = Vec::from_iter((0..).map(time_s).take_while(|&at_s| setup.includes(at_s)));
    let plain = Pipeline { interval: 1.0, buffers, polls_late: false, runs_ahead: 0 };
    let pipelines = [
        ("plain", "Plain", Hue::Grey, plain),
        ("half-rate", "Half rate", Hue::Rust, Pipeline { interval: 2.0, ..plain }),
        ("queued", "+1 buffer", Hue::Amber, Pipeline { buffers: buffers + 1, ..plain }),
        ("late", "Late poll", Hue::Sky, Pipeline { polls_late: true, ..plain }),
        ("run-ahead", "Run-ahead", Hue::Navy, Pipeline { runs_ahead: 1, ..plain }),
    ];
    let pipelines =
        pipelines.map(|(policy, title, hue, it)| Entrant::new(policy, title, hue, simulate(setup, it, &times_s)));
    let longest_ms = most(pipelines.iter().flat_map(|entrant| &entrant.run).map(Press::total_ms));
    Box::new(Latency { pipelines, period_s, longest_ms })
}

fn mean_ms(presses: &[Press]) -> f64 {
    presses.iter().map(Press::total_ms).sum::<f64>() / presses.len().max(1) as f64
}

fn taps_seen(presses: &[Press], reader: usize) -> String {
    format!("{} of {}", presses.iter().filter(|press| press.seen[reader]).count(), presses.len())
}

impl Latency {
    fn x(&self, after_s: f64) -> i32 {
        BARS.x + (after_s * 1000.0 / self.longest_ms * f64::from(BARS.w)).round() as i32
    }

    fn draw_row(&self, scene: &mut Scene, entrant: &Entrant<Vec<Press>>, press: &Press, y: i32, now_s: f64) {
        let since_s = (now_s - press.at_s).max(0.0);
        scene.label((8, y + 6), &entrant.title, LARGE);
        for ((from_s, to_s), (.., hue)) in press.stages_s().zip(STAGES) {
            let bar = |to_s: f64| Rect::from_edges(self.x(from_s), y + 7, self.x(to_s), y + 29);
            scene.rect(bar(to_s), hue.color().with_alpha(40));
            scene.rect(bar(to_s.min(since_s).max(from_s)), hue.color());
        }
        let arrived = since_s * 1000.0 >= press.total_ms();
        let (picture, rise) = if arrived { ("big-jump", 3) } else { ("big-stand", 0) };
        scene.sprite(picture, (self.x(press.total_ms() / 1000.0) + 2, y + 2 - rise));
        scene.label((634, y + 1), &format!("{:.0} ms", press.total_ms().min(since_s * 1000.0)), LARGE.right());
        scene.label((634, y + 22), &format!("mean {:.1} ms", mean_ms(&entrant.run)), SMALL.right());
        scene.rect(Rect::new(4, y + BARS.h - 1, 632, 1), PALE);
    }
}

impl Take for Latency {
    fn draw(&self, scene: &mut Scene, now_s: f64) {
        let key = STAGES.map(|(_, name, hue)| (hue.color(), name));
        scene.legend(Rect::new(56, CONTENT.y + 3, 584, 11), key);
        let plain = &self.pipelines[0].run;
        let foot = BARS.y + 5 * BARS.h;
        let current = plain.partition_point(|press| press.at_s <= now_s).saturating_sub(1);
        for (entrant, row) in self.pipelines.iter().zip(0..) {
            if let Some(press) = entrant.run.get(current) {
                self.draw_row(scene, entrant, press, BARS.y + row * BARS.h, now_s);
            }
        }
        let Some(press) = plain.get(current) else { return };
        scene.rect(Rect::new(BARS.x - 2, BARS.y, 2, 5 * BARS.h + 4), INK);
        scene.label((BARS.x - 4, foot + 3), &format!("press {}", current + 1), SMALL.right());
        let first_s = next_refresh_s(press.at_s, self.period_s) - press.at_s;
        let refreshes = (0..24).map(|count| self.x(first_s + f64::from(count) * self.period_s));
        for x in refreshes.take_while(|&x| x <= BARS.right()) {
            scene.rect(Rect::new(x, BARS.y, 1, 5 * BARS.h + 4), SLATE.with_alpha(110));
            if self.x(self.period_s) - BARS.x > 34 {
                scene.label((x.max(BARS.x + 16), foot + 3), "vsync", SMALL.color(SLATE).centered());
            }
        }
        for (reader, (name, y)) in [("Polled taps", foot + 20), ("Latched taps", foot + 46)].into_iter().enumerate() {
            scene.label((8, y), name, LARGE);
            let page = plain[current / TAPS_SHOWN * TAPS_SHOWN..].iter().take(TAPS_SHOWN);
            for (press, x) in page.zip((166..).step_by(21)) {
                let (mark, hue) = if press.seen[reader] { ("✓", Hue::Sky) } else { ("×", Hue::Rust) };
                scene.rect(Rect::new(x, y + 1, 19, 21), hue.color());
                scene.label((x + 5, y), mark, LARGE.color(hue.text()));
            }
            scene.label((634, y), &taps_seen(plain, reader), LARGE.right());
        }
    }

    fn next_s(&self, now_s: f64) -> Option<f64> {
        // From the end of one stage to the next, in whichever pipeline that comes first.
        let presses = self.pipelines.iter().flat_map(|entrant| &entrant.run);
        let moments_s = presses.flat_map(|press| press.ends_s.map(|end_s| press.at_s + end_s + 1e-7));
        moments_s.filter(|&at_s| at_s > now_s + 1e-6).reduce(f64::min)
    }

    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(
            out,
            "policy,press,real_s,latency_ms,{},tap_polled,tap_latched",
            STAGES.map(|stage| stage.0).join(",")
        )?;
        for Entrant { policy, run, .. } in &self.pipelines {
            for (number, press) in run.iter().enumerate() {
                write!(out, "{policy},{number},{:.6},{:.3}", press.at_s, press.total_ms())?;
                for (from_s, to_s) in press.stages_s() {
                    write!(out, ",{:.3}", (to_s - from_s).max(0.0) * 1000.0)?;
                }
                writeln!(out, ",{},{}", u8::from(press.seen[0]), u8::from(press.seen[1]))?;
            }
        }
        Ok(())
    }

    fn plots(&self) -> Vec<Plot> {
        let ranked = self.pipelines.iter().map(|entrant| {
            let mut times_ms = Vec::from_iter(entrant.run.iter().map(Press::total_ms));
            times_ms.sort_by(f64::total_cmp);
            let shares = (1..).map(|rank| 100.0 * f64::from(rank) / entrant.run.len() as f64);
            let mut series = entrant.series(shares.zip(times_ms)).stepped();
            series.name += &format!(": mean {:.1}", mean_ms(&entrant.run));
            series
        });
        vec![Plot::new("From press to picture, ms", "Presses, from the quickest to the slowest, %", 100.0, ranked)]
    }

    fn summary(&self) -> Vec<(String, String)> {
        let lines = self.pipelines.iter().map(|Entrant { policy, run, .. }| {
            let polled = taps_seen(run, 0);
            let latched = taps_seen(run, 1);
            (policy.clone(), format!("mean {:.1} ms, taps seen {polled}, or {latched} with a latch", mean_ms(run)))
        });
        lines.collect()
    }
}
