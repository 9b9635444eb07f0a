//! A slowed beam scans out the buffers.

use std::io::{self, Write};

use super::swap::{ACTIVE, Chain, Swap};
use super::{Entrant, Frames, Lesson, Setup, Take};
use crate::console::Scene;
use crate::lab::SLACK_S;
use crate::lab::dial::{EVERY, HZ, JITTER, SPIKE, WORK};
use crate::lab::view::{
    CONTENT, GOLD, Hue, INK, LARGE, MONITOR, MOVER_WIDTH, PALE, PAPER, Plot, SLATE, SMALL, Surface,
};
use crate::math::{Point, Rect};

pub(super) const LESSON: Lesson = Lesson {
    name: "vsync",
    title: "Vsync and tearing",
    caption: "Follow the beam: a swap in mid-scan tears the image.",
    dials: &[&WORK, &HZ, &JITTER, &SPIKE, &EVERY],
    presets: &[
        ("just-late", &[("work-ms", 18.7), ("seconds", 2.0), ("slow", 60.0), ("spike-every", 0.1)]),
        ("in-time", &[("work-ms", 12.0)]),
        ("very-fast", &[("work-ms", 4.0)]),
        ("uneven", &[("work-ms", 12.0), ("jitter-ms", 10.0)]),
        ("fast-display", &[("hz", 144.0)]),
    ],
    frames: Frames::Own,
    work_s: |scenario| scenario.get_s(&WORK),
    rate: |scenario| 1.0 / scenario.get_s(&WORK),
    run,
};

const PIXELS_PER_SECOND: f64 = 840.0;
const STEPS_PER_REFRESH: f64 = 8.0;
/// The view is this much of a refresh ahead, so that it opens on pictures and not on four dark screens.
const HEAD_START: f64 = 0.875;
const TIMELINE: Rect = Rect::new(70, CONTENT.y + 198, 564, 72);

struct Vsync {
    chains: [Entrant<Chain>; 4],
    seconds: f64,
    /// How much time the timeline shows.
    span_s: f64,
}

fn run(setup: &Setup) -> Box<dyn Take> {
    let period_s = 1.0 / setup.scenario.get(&HZ);
    let work_s = setup.scenario.get_s(&WORK);
    let chains = [
        ("off", "Vsync off", Hue::Rust, Swap::Off),
        ("double", "Double", Hue::Navy, Swap::Double),
        ("triple", "Triple", Hue::Sky, Swap::Triple),
        ("adaptive", "Adaptive", Hue::Amber, Swap::Adaptive),
    ];
    let chains =
        chains.map(|(policy, title, hue, swap)| Entrant::new(policy, title, hue, Chain::new(setup, swap, period_s)));
    Box::new(Vsync { chains, seconds: setup.seconds, span_s: (7.0 * period_s.max(work_s)).min(30.0 * work_s) })
}

/// Each line shows what the front buffer held when the beam last passed it.
fn draw_monitor(scene: &mut Scene, chain: &Chain, corner: Point, now_s: f64) {
    let scan_s = chain.scan_start_s(now_s);
    let line_s = chain.period_s * ACTIVE / f64::from(MONITOR.y);
    let beam = ((now_s - scan_s) / line_s) as i32;
    let earlier_s = chain.scan_start_s(scan_s - 4.0 * SLACK_S);
    let front = |y: i32| chain.front(if y < beam { scan_s } else { earlier_s } + f64::from(y) * line_s);
    let pushed = |y: i32| {
        let drawn_s = front(y).map_or(0.0, |place| chain.drawn[place].start_s);
        (drawn_s * PIXELS_PER_SECOND).round() as i32 % (MONITOR.x - MOVER_WIDTH)
    };
    scene.layer("monitor").scroll = -corner;
    let mover = scene.layer("mover");
    mover.scroll = -corner;
    for (line, y) in mover.lines()[corner.y as usize..].iter_mut().zip(0..MONITOR.y) {
        line.shift.x = -pushed(y);
    }
    // What is left of the scan before is nearly dark, or the beam itself would look like a tear.
    if beam < MONITOR.y {
        scene.rect(Rect::new(corner.x, corner.y + beam, MONITOR.x, MONITOR.y - beam), INK.with_alpha(205));
        scene.rect(Rect::new(corner.x - 2, corner.y + beam, MONITOR.x + 4, 2), GOLD);
    }
    let tears = Vec::from_iter((1..MONITOR.y).filter(|&y| y != beam && front(y) != front(y - 1)));
    for &y in &tears {
        scene.rect(Rect::new(corner.x, corner.y + y - 1, MONITOR.x, 2), Hue::Rust.color());
    }
    if let Some(&y) = tears.first() {
        // The label keeps to the side where it does not hide the pillar.
        let left =
            corner.x + if pushed(y).max(pushed(y - 1)) + MOVER_WIDTH > MONITOR.x - 52 { 0 } else { MONITOR.x - 52 };
        let top = corner.y + (y - 10).clamp(0, MONITOR.y - 20);
        scene.rect(Rect::new(left, top, 52, 20), Hue::Rust.color());
        scene.label((left + 3, top - 1), "tear", LARGE.color(PAPER));
    }
}

/// Which picture each buffer holds, and how far the one being drawn has got.
fn draw_buffers(scene: &mut Scene, Entrant { run: chain, hue, .. }: &Entrant<Chain>, corner: Point, now_s: f64) {
    let front = chain.front(now_s);
    let back = chain.drawn.partition_point(|picture| picture.start_s <= now_s + SLACK_S).saturating_sub(1);
    let done = chain.drawn.get(back).map_or(0.0, |it| ((now_s - it.start_s) / (it.ready_s - it.start_s)).min(1.0));
    let mut buffers = vec![("front", front, 1.0), (if done < 1.0 { "back" } else { "waits" }, Some(back), done)];
    if chain.swap == Swap::Triple {
        let spare = back.checked_sub(1).filter(|&spare| Some(spare) > front);
        buffers.insert(1, ("next", spare, if spare.is_some() { 1.0 } else { 0.0 }));
    }
    let pitch = (MONITOR.x + 2) / buffers.len() as i32;
    for ((name, place, done), x) in buffers.into_iter().zip((corner.x..).step_by(pitch as usize)) {
        let number = place.map_or("-".into(), |place| ((place + 1) % 100).to_string());
        scene.label((x, corner.y), &format!("{name} {number}"), SMALL);
        scene.rect(Rect::new(x, corner.y + 11, pitch - 2, 6), PALE);
        scene.rect(Rect::new(x, corner.y + 11, (done * f64::from(pitch - 2)) as i32, 6), hue.color());
    }
}

impl Vsync {
    fn draw_timeline(&self, scene: &mut Scene, entrant: &Entrant<Chain>, y: i32, now_s: f64) {
        let chain = &entrant.run;
        let from_s = (now_s - self.span_s).max(0.0);
        let x = |at_s: f64| {
            TIMELINE.x + ((at_s.clamp(from_s, now_s.max(from_s)) - from_s) / self.span_s * f64::from(TIMELINE.w)) as i32
        };
        scene.label((TIMELINE.x - 6, y + 2), &entrant.title, SMALL.right());
        let first = chain.drawn.partition_point(|picture| picture.shown_s < from_s);
        let begun = chain.drawn.iter().enumerate().skip(first).take_while(|(_, picture)| picture.start_s < now_s);
        for (place, picture) in begun.take(40) {
            let work = Rect::from_edges(x(picture.start_s) + 1, y + 2, x(picture.ready_s), y + 14);
            let wasted = picture.shown_s <= now_s && !chain.was_shown(place);
            scene.rect(work, if wasted { PALE } else { entrant.hue.color() });
            if work.w > 14 {
                let style = SMALL.color(if wasted { INK } else { entrant.hue.text() }).centered();
                scene.label((work.center().x, work.y), &((place + 1) % 100).to_string(), style);
            }
        }
        let earlier = |&scan_s: &f64| (scan_s > 0.0).then(|| chain.scan_start_s(scan_s - 4.0 * SLACK_S));
        let scans = std::iter::successors(Some(chain.scan_start_s(now_s)), earlier);
        for scan_s in scans.take_while(|&scan_s| scan_s >= from_s).take(60) {
            scene.rect(Rect::new(x(scan_s) - 1, y, 2, 17), INK);
        }
    }
}

impl Take for Vsync {
    fn draw(&self, scene: &mut Scene, now_s: f64) {
        let now_s = (now_s + HEAD_START * self.chains[0].run.period_s).min(self.seconds);
        for (entrant, place) in self.chains.iter().zip(0..) {
            let x = 4 + place * (MONITOR.x + 8);
            let y = CONTENT.y + 2;
            let text = entrant.hue.text();
            scene.rect(Rect::new(x, y, MONITOR.x, 21), entrant.hue.color());
            scene.label((x + MONITOR.x / 2, y - 1), &entrant.title, LARGE.color(text).centered());
            draw_monitor(scene, &entrant.run, Point::new(x, y + 21), now_s);
            draw_buffers(scene, entrant, Point::new(x, y + 22 + MONITOR.y), now_s);
            let figures = [format!("{:.1} fps", entrant.run.fps()), format!("{:.0}% torn", entrant.run.torn_percent())];
            for (figure, down) in figures.iter().zip([40, 60]) {
                scene.label((x + MONITOR.x / 2, y + MONITOR.y + down), figure, LARGE.centered());
            }
            self.draw_timeline(scene, entrant, TIMELINE.y + 17 * place, now_s);
        }
        let key = "Boxes: the game draws a picture (pale: never shown).  Black bars: the beam starts a scan.";
        scene.label((TIMELINE.x, TIMELINE.y - 13), key, SMALL.color(SLATE));
    }

    fn next_s(&self, now_s: f64) -> Option<f64> {
        Some(now_s + self.chains[0].run.period_s / STEPS_PER_REFRESH)
    }

    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "policy,frame,real_s,torn,start_s,ready_s")?;
        for Entrant { policy, run, .. } in &self.chains {
            for (number, picture) in run.shown().enumerate() {
                let start_s = picture.start_s;
                let ready_s = picture.ready_s;
                let torn = u8::from(picture.torn);
                writeln!(out, "{policy},{number},{:.6},{torn},{start_s:.6},{ready_s:.6}", picture.shown_s)?;
            }
        }
        Ok(())
    }

    fn plots(&self) -> Vec<Plot> {
        let gaps = self.chains.iter().map(|entrant| {
            let times = entrant.run.shown().map(|picture| picture.shown_s);
            let gaps = times.clone().zip(times.skip(1)).map(|(from_s, to_s)| (to_s, (to_s - from_s) * 1000.0));
            let mut series = entrant.series(gaps).stepped();
            series.name += &format!(": {:.1} fps, {:.0}% torn", entrant.run.fps(), entrant.run.torn_percent());
            series
        });
        vec![Plot::over_time("Time between new pictures, ms", self.seconds, gaps).apart()]
    }

    fn summary(&self) -> Vec<(String, String)> {
        let lines = self.chains.iter().map(|Entrant { policy, run, .. }| {
            (policy.clone(), format!("{:.1} pictures a second, {:.0}% torn", run.fps(), run.torn_percent()))
        });
        lines.collect()
    }
}
