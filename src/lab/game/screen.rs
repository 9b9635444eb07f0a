//! Draws the menu, and the header and dials that surround every lesson.

use crate::console::Scene;
use crate::lab::Scenario;
use crate::lab::dial::BURN;
use crate::lab::lessons::LESSONS;
use crate::lab::view::{CONTENT, GOLD, INK, LARGE, PALE, PAPER, SCREEN, SLATE, SMALL, Surface, TextStyle};
use crate::math::Rect;

const KEYS: &str = "↑↓ pick dial  ←→ turn it  V preset  Enter pause  X step  C slow motion  Z again  Backspace menu";
const LIVE_KEYS: &str =
    "←→ run  Z jump  ↑↓ pick dial  Q E turn it  V preset  Enter pause  X step  C slow  Backspace menu";
const MENU_KEYS: &str = "↑↓ choose   Enter or Z open   F11 fullscreen   Esc quit";
const PAD_KEYS: &str =
    "On a pad: D-pad or L R dials   Y preset   Start pause   B step   X slow motion   A again   Select menu";

const MENU_TOP: i32 = 46;
const MENU_ROW_PITCH: i32 = 35;
const PROGRESS_BAR_HEIGHT: i32 = 2;

/// What the header and the dials show of the lab's state.
pub(super) struct Status {
    pub selected_dial: usize,
    pub paused: bool,
    pub live: bool,
    pub slowdown: f64,
    pub has_clock: bool,
    pub real_fps: Option<f64>,
    /// This goes from 0 at the start of the lesson to 1 at its end.
    pub progress: f64,
}

pub(super) fn draw_menu(scene: &mut Scene, selected: usize) {
    scene.backdrop(INK);
    let heading = TextStyle { scale: 3, ..LARGE.color(PAPER) };
    scene.label((20, 6), "The timing lab", heading);
    scene.label((SCREEN.x - 20, 16), "Frame time against real time", LARGE.color(PALE).right());

    for (index, lesson) in LESSONS.iter().enumerate() {
        let y = MENU_TOP + index as i32 * MENU_ROW_PITCH;
        let is_selected = index == selected;
        if is_selected {
            scene.rect(Rect::new(54, y, SCREEN.x - 74, MENU_ROW_PITCH - 1), GOLD);
            scene.sprite("big-run", (18, y + 1));
        }
        let title_color = if is_selected { INK } else { PAPER };
        let caption_color = if is_selected { INK } else { PALE };
        scene.label((62, y), &format!("{} {}", index + 1, lesson.title), LARGE.color(title_color));
        scene.label((86, y + 21), lesson.caption, SMALL.color(caption_color));
        scene.label((SCREEN.x - 28, y + 6), lesson.name, LARGE.color(caption_color).right());
    }

    scene.label((SCREEN.x / 2, 333), MENU_KEYS, SMALL.color(PAPER).centered());
    scene.label((SCREEN.x / 2, 346), PAD_KEYS, SMALL.color(PALE).centered());
}

/// Draws the title, caption, dials and keys. They go over the lesson, and so hide whatever strays out of it.
pub(super) fn draw_hud(scene: &mut Scene, scenario: &Scenario, status: &Status) {
    draw_header(scene, scenario, status);
    draw_panel(scene, scenario, status);
}

fn draw_header(scene: &mut Scene, scenario: &Scenario, status: &Status) {
    let lesson = scenario.lesson();
    scene.rect(Rect::new(0, 0, SCREEN.x, CONTENT.y), INK);
    let progress_width = (status.progress * f64::from(SCREEN.x)) as i32;
    scene.rect(Rect::new(0, CONTENT.y - PROGRESS_BAR_HEIGHT, progress_width, PROGRESS_BAR_HEIGHT), GOLD);

    let title = format!("{} {}", scenario.lesson_index() + 1, scenario.title());
    scene.label((6, 0), &title, LARGE.color(GOLD));
    let caption = scenario.caption.as_deref().unwrap_or(lesson.caption);
    if LARGE.width(caption) <= SCREEN.x - 8 {
        scene.label((6, 20), caption, LARGE.color(PAPER));
    } else {
        scene.label((6, 26), caption, SMALL.color(PAPER));
    }

    let preset = match scenario.preset() {
        Some(index) => format!("Preset: {}", lesson.presets[index].name),
        None => String::new(),
    };
    scene.label((SCREEN.x - 6, 0), &preset, SMALL.color(PALE).right());
    scene.label((SCREEN.x - 6, 10), &describe_playback(scenario, status), SMALL.color(GOLD).right());
}

/// Says how playback differs from the usual: whether it burns real time, and whether it is paused or slowed.
fn describe_playback(scenario: &Scenario, status: &Status) -> String {
    let mut notes = Vec::new();
    if scenario.is_on(&BURN) && !status.has_clock {
        notes.push("No clock to burn".into());
    } else if let Some(fps) = status.real_fps {
        notes.push(format!("Window: {fps:.0} fps"));
    }
    if status.paused {
        notes.push("PAUSED".into());
    } else if status.slowdown > 1.0 {
        notes.push(format!("{}× slower", status.slowdown));
    }
    notes.join("  ")
}

fn draw_panel(scene: &mut Scene, scenario: &Scenario, status: &Status) {
    let top = CONTENT.bottom();
    scene.rect(Rect::from_edges(0, top, SCREEN.x, SCREEN.y), INK);

    let panel = scenario.panel();
    let pitch = SCREEN.x / panel.len() as i32;
    for (index, dial) in panel.into_iter().enumerate() {
        let left = index as i32 * pitch;
        let middle = left + pitch / 2;
        let is_selected = index == status.selected_dial;
        let background = if is_selected { GOLD } else { SLATE.with_alpha(110) };
        let text = if is_selected { INK } else { PAPER };
        scene.rect(Rect::new(left + 2, top + 2, pitch - 3, 32), background);
        scene.label((middle, top + 3), dial.label, SMALL.color(text).centered());
        scene.label((middle, top + 12), &dial.show(scenario.get(dial)), LARGE.color(text).centered());
    }

    let keys = if status.live { LIVE_KEYS } else { KEYS };
    scene.label((SCREEN.x / 2, top + 35), keys, SMALL.color(PALE).centered());
}
