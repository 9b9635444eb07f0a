//! The `network` lesson, in which two players share a game over a link that is slow, uneven and lossy.
//!
//! The delay cannot be removed, so each method chooses where it shows: in the game's speed, in the player's own fox, in a
//! friend who is seen late, or in one who jumps when a guess is corrected.

mod link;
mod methods;

use std::io::{self, Write};

use link::{Conditions, newest_arrivals};
use methods::{SPEED, Sight};

use super::lesson::{FrameSource, Lesson, Preset};
use super::setup::Setup;
use super::simulation::{Simulation, SummaryLine, Variant, summarize};
use crate::console::Scene;
use crate::lab::dial::Dial;
use crate::lab::view::{Hue, Plot, SLATE, SMALL, Surface, animation_age, below_lanes};
use crate::lab::{EPSILON_S, MS_PER_S};
use crate::pace::TICKS_PER_SECOND;

const DELAY: Dial =
    Dial::number("delay-ms", "Delay, ms", 100.0, 0.0..=1000.0, &[0.0, 17.0, 33.0, 50.0, 100.0, 150.0, 250.0]);
const JITTER: Dial = Dial::number("jitter-ms", "Jitter, ms", 0.0, 0.0..=1000.0, &[0.0, 17.0, 33.0, 50.0, 100.0]);
const LOSS: Dial = Dial::number("loss", "Loss, %", 0.0, 0.0..=100.0, &[0.0, 2.0, 10.0, 25.0, 50.0, 75.0]);

pub(super) const LESSON: Lesson = Lesson {
    name: "network",
    title: "Network",
    caption: "Two players, far apart: where does the delay go?",
    dials: &[&DELAY, &JITTER, &LOSS],
    presets: &[
        Preset { name: "ocean", values: &[] },
        Preset { name: "town", values: &[("delay-ms", 17.0)] },
        Preset { name: "wifi", values: &[("delay-ms", 33.0), ("jitter-ms", 100.0), ("loss", 25.0)] },
        Preset { name: "satellite", values: &[("delay-ms", 250.0)] },
        Preset { name: "sofa", values: &[("delay-ms", 0.0)] },
    ],
    frame_source: FrameSource::None,
    usual_work_s: |_| 0.0,
    max_fps: |_| HZ,
    simulate,
};

const HZ: f64 = TICKS_PER_SECOND as f64;
const TICK_MS: f64 = MS_PER_S / HZ;
const WHOSE: [&str; 2] = ["you", "friend"];

struct Network {
    methods: [Variant<Vec<Sight>>; 4],
    /// Where each fox would be with no network between them.
    shadows: [Vec<i32>; 2],
    plot: Plot,
}

fn simulate(setup: &Setup) -> Box<dyn Simulation> {
    let ticks = ((setup.seconds + EPSILON_S) * HZ) as usize + 1;
    let dial = |dial| setup.scenario.get(dial);
    let conditions =
        Conditions { delay: dial(&DELAY) / TICK_MS, jitter: dial(&JITTER) / TICK_MS, loss: dial(&LOSS) / 100.0 };
    let links = [0, 1].map(|seed| newest_arrivals(conditions, ticks, seed));
    // Those that wait do so for as long as a packet takes on average.
    let usual_delay = (conditions.delay + conditions.jitter / 2.0).round() as usize;
    let methods = [
        Variant::new("lockstep", "Lockstep", Hue::Rust, methods::wait(&links, 0)),
        Variant::new("delay", "Input delay", Hue::Amber, methods::wait(&links, usual_delay)),
        Variant::new("snapshots", "Snapshots", Hue::Sky, methods::snapshots(&links, usual_delay)),
        Variant::new("rollback", "Rollback", Hue::Navy, methods::rollback(&links)),
    ];
    let shadows = [0, 1].map(|player| methods::path(player, ticks));
    let series = methods.iter().map(|method| {
        let points = errors(&method.run, &shadows[1]).enumerate().map(|(tick, error)| (tick as f64 / HZ, error));
        method.series(points)
    });
    let plot = Plot::over_time("From your friend to his shadow, px", setup.seconds, series);
    Box::new(Network { methods, shadows, plot })
}

/// Lists how far the friend is shown from his shadow on each tick.
fn errors(sights: &[Sight], shadow: &[i32]) -> impl Iterator<Item = f64> {
    sights.iter().zip(shadow).map(|(sight, &shadow)| f64::from(sight.foxes[1].abs_diff(shadow)))
}

/// Draws a fox at the end of its way so far, facing as it last moved.
fn draw_fox(scene: &mut Scene, sprite: &str, way: impl DoubleEndedIterator<Item = i32> + Clone, left: i32, top: i32) {
    let Some(x) = way.clone().next_back() else { return };
    let faces_left = way.rev().find(|&before| before != x).is_some_and(|before| before > x);
    // Its legs go by the ground that it has covered, so they stop when it does.
    let age = animation_age(f64::from(x / SPEED) / HZ);
    scene.sprite(sprite, (left + x, top)).age(age).flip_x(faces_left);
}

impl Simulation for Network {
    fn draw(&self, scene: &mut Scene, now_s: f64) {
        let tick = (((now_s + EPSILON_S) * HZ) as usize).min(self.shadows[0].len() - 1);
        for (row, method) in self.methods.iter().enumerate() {
            let sight = method.run[tick];
            let lag = format!("{:.0} ms", sight.lag as f64 * TICK_MS);
            let speed = format!("lag, at {}% speed", 100 * sight.game_ticks / (tick + 1));
            let track = method.lane(&lag, &speed).draw(scene, row);
            for (player, whose) in WHOSE.into_iter().enumerate() {
                let left = track.x + 2 + player as i32 * track.w / 2;
                draw_fox(
                    scene,
                    "big-run",
                    method.run[..=tick].iter().map(|sight| sight.foxes[player]),
                    left,
                    track.y + 2,
                );
                draw_fox(scene, "big-shadow", self.shadows[player][..=tick].iter().copied(), left, track.y + 2);
                scene.label((left + track.w / 2 - 6, track.y), whose, SMALL.color(SLATE).right());
            }
        }
        let below = below_lanes(self.methods.len());
        scene.label(
            (below.right() - 2, below.y - 2),
            "Your screen. Shadows: with no network.",
            SMALL.color(SLATE).right(),
        );
        self.plot.draw(scene, below, now_s);
    }

    fn next_event_s(&self, now_s: f64) -> Option<f64> {
        Some((((now_s + EPSILON_S) * HZ).floor() + 1.0) / HZ)
    }

    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "policy,tick,real_s,game_ticks,lag_ms,own_x,friend_x,friend_true_x")?;
        for Variant { policy, run, .. } in &self.methods {
            for (tick, Sight { foxes: [own, friend], lag, game_ticks }) in run.iter().enumerate() {
                let real_s = tick as f64 / HZ;
                let lag_ms = *lag as f64 * TICK_MS;
                writeln!(
                    out,
                    "{policy},{tick},{real_s:.6},{game_ticks},{lag_ms:.3},{own},{friend},{}",
                    self.shadows[1][tick]
                )?;
            }
        }
        Ok(())
    }

    fn plots(&self) -> Vec<Plot> {
        vec![self.plot.clone()]
    }

    fn summary(&self) -> Vec<SummaryLine> {
        summarize(&self.methods, |sights| {
            let count = sights.len() as f64;
            let speed = 100.0 * sights.last().map_or(0, |last| last.game_ticks) as f64 / count;
            let lag_ms = sights.iter().map(|sight| sight.lag as f64 * TICK_MS).sum::<f64>() / count;
            let error = errors(sights, &self.shadows[1]).sum::<f64>() / count;
            let leap = sights
                .array_windows()
                .map(|[before, after]| before.foxes[1].abs_diff(after.foxes[1]))
                .max()
                .unwrap_or(0);
            format!(
                "{speed:.0}% speed and {lag_ms:.0} ms of lag; your friend is {error:.0} px off, and moves up to {leap} px at once"
            )
        })
    }
}
