//! The menu, and what surrounds every lesson.

use super::surface::Type;
use super::{GOLD, INK, LARGE, PALE, PAPER, SCREEN, SLATE, SMALL, Surface};
use crate::console::Scene;
use crate::lab::Scenario;
use crate::lab::dial::BURN;
use crate::lab::lessons::LESSONS;
use crate::math::Rect;

/// The part of the screen that a lesson draws in.
pub(in crate::lab) const CONTENT: Rect = Rect::new(0, 44, SCREEN.x, 270);

const KEYS: &str = "↑↓ pick dial  ←→ turn it  V preset  Enter pause  X step  C slow motion  Z again  Backspace menu";
const LIVE_KEYS: &str =
    "←→ run  Z jump  ↑↓ pick dial  Q E turn it  V preset  Enter pause  X step  C slow  Backspace menu";
const MENU_KEYS: &str = "↑↓ choose   Enter or Z open   F11 fullscreen   Esc quit";
const PAD_KEYS: &str =
    "On a pad: D-pad or L R dials   Y preset   Start pause   B step   X slow motion   A again   Select menu";

pub(in crate::lab) struct Status {
    pub dial: usize,
    pub paused: bool,
    pub live: bool,
    pub slow: f64,
    pub has_clock: bool,
    pub real_fps: Option<f64>,
    pub progress: f64,
}

pub(in crate::lab) fn menu(scene: &mut Scene, chosen: usize) {
    scene.backdrop(INK);
    let heading = Type { scale: 3, ..LARGE.color(PAPER) };
    scene.label((20, 6), "The timing lab", heading);
    scene.label((SCREEN.x - 20, 16), "Frame time against real time", LARGE.color(PALE).right());
    for ((place, lesson), y) in LESSONS.iter().enumerate().zip((46..).step_by(35)) {
        let (title, caption) = if place == chosen { (INK, INK) } else { (PAPER, PALE) };
        if place == chosen {
            scene.rect(Rect::new(54, y, SCREEN.x - 74, 34), GOLD);
            scene.sprite("big-run", (18, y + 1));
        }
        scene.label((62, y), &format!("{} {}", place + 1, lesson.title), LARGE.color(title));
        scene.label((86, y + 21), lesson.caption, SMALL.color(caption));
        scene.label((SCREEN.x - 28, y + 6), lesson.name, LARGE.color(caption).right());
    }
    scene.label((SCREEN.x / 2, 333), MENU_KEYS, SMALL.color(PAPER).centered());
    scene.label((SCREEN.x / 2, 346), PAD_KEYS, SMALL.color(PALE).centered());
}

/// The title, caption, dials and keys. They go over the lesson, and so hide whatever strays out of it.
pub(in crate::lab) fn surround(scene: &mut Scene, scenario: &Scenario, status: &Status) {
    let lesson = scenario.lesson();
    scene.rect(Rect::new(0, 0, SCREEN.x, CONTENT.y), INK);
    scene.rect(Rect::new(0, CONTENT.y - 2, (status.progress * f64::from(SCREEN.x)) as i32, 2), GOLD);
    scene.label((6, 0), &format!("{} {}", scenario.number() + 1, scenario.title()), LARGE.color(GOLD));
    let caption = scenario.caption.as_deref().unwrap_or(lesson.caption);
    let (style, y) = if LARGE.width(caption) <= SCREEN.x - 8 { (LARGE, 20) } else { (SMALL, 26) };
    scene.label((6, y), caption, style.color(PAPER));

    let preset = scenario.preset().map(|place| format!("Preset: {}", lesson.presets[place].0));
    let burning = match status.real_fps {
        _ if scenario.is_on(&BURN) && !status.has_clock => Some("No clock to burn".into()),
        fps => fps.map(|fps| format!("Window: {fps:.0} fps")),
    };
    let pace = if status.paused {
        Some("PAUSED".into())
    } else {
        (status.slow > 1.0).then(|| format!("{}× slower", status.slow))
    };
    let state = Vec::from_iter([burning, pace].into_iter().flatten()).join("  ");
    scene.label((SCREEN.x - 6, 0), &preset.unwrap_or_default(), SMALL.color(PALE).right());
    scene.label((SCREEN.x - 6, 10), &state, SMALL.color(GOLD).right());

    let top = CONTENT.bottom();
    let panel = scenario.panel();
    scene.rect(Rect::from_edges(0, top, SCREEN.x, SCREEN.y), INK);
    let pitch = SCREEN.x / panel.len() as i32;
    for ((place, dial), x) in panel.into_iter().enumerate().zip((0..).step_by(pitch as usize)) {
        let (back, label, value) =
            if place == status.dial { (GOLD, INK, INK) } else { (SLATE.with_alpha(110), PAPER, PAPER) };
        scene.rect(Rect::new(x + 2, top + 2, pitch - 3, 32), back);
        scene.label((x + pitch / 2, top + 3), dial.label, SMALL.color(label).centered());
        scene.label((x + pitch / 2, top + 12), &dial.show(scenario.get(dial)), LARGE.color(value).centered());
    }
    scene.label((SCREEN.x / 2, top + 35), if status.live { LIVE_KEYS } else { KEYS }, SMALL.color(PALE).centered());
}
