//! Draws the menu, and the header and dials that surround every lesson.

use super::Lab;
use super::layout::{ARROW_WIDTH, Action, PLAY_ANYWAY, menu_row};
use crate::console::Scene;
use crate::input::Button;
use crate::lab::dial::BURN;
use crate::lab::lessons::LESSONS;
use crate::lab::view::{CONTENT, GOLD, INK, LARGE, PALE, PAPER, SCREEN, SLATE, SMALL, Surface, TextStyle};
use crate::math::Rect;
use crate::ppu::Color;

pub(super) const WARNING: [&str; 2] =
    ["This lesson flickers on purpose.", "Flicker can bring on a seizure or a migraine."];
const MENU_HINT: &str = "Click a lesson, or choose it with ↑ ↓ and open it with {a}";
const PROGRESS_BAR_HEIGHT: i32 = 2;
const BUTTON_FACE: Color = SLATE.with_alpha(110);

/// Puts what the player's keys are called in the place of each button that a text names in braces.
fn with_keys(scene: &Scene, text: &str) -> String {
    scene.labels.fill_in(text, usize::MAX).to_string()
}

pub(super) fn draw_menu(scene: &mut Scene, selected: usize) {
    scene.backdrop(INK);
    let heading = TextStyle { scale: 3, ..LARGE.color(PAPER) };
    scene.label((20, 6), "The timing lab", heading);
    scene.label((SCREEN.x - 20, 16), "Frame time against real time", LARGE.color(PALE).right());

    for (index, lesson) in LESSONS.iter().enumerate() {
        let Rect { y, h, .. } = menu_row(index);
        let is_selected = index == selected;
        if is_selected {
            scene.rect(Rect::new(54, y, SCREEN.x - 74, h - 1), GOLD);
            scene.sprite("big-run", (18, y - 1));
        }
        let title_color = if is_selected { INK } else { PAPER };
        let name_color = if is_selected { INK } else { PALE };
        scene.label((84, y + 2), &(index + 1).to_string(), LARGE.color(title_color).right());
        scene.label((96, y + 2), lesson.title, LARGE.color(title_color));
        scene.label((SCREEN.x - 28, y + 2), lesson.name, LARGE.color(name_color).right());
    }

    if let Some(lesson) = LESSONS.get(selected) {
        scene.label((SCREEN.x / 2, 318), lesson.caption, LARGE.color(GOLD).centered());
    }
    scene.label((SCREEN.x / 2, 345), &with_keys(scene, MENU_HINT), SMALL.color(PAPER).centered());
}

/// Stands in the place of a lesson that flickers, until it is told to play.
pub(super) fn draw_warning(scene: &mut Scene) {
    let [heading, reason] = WARNING;
    scene.label((SCREEN.x / 2, 130), heading, LARGE.centered());
    scene.label((SCREEN.x / 2, 160), reason, LARGE.color(SLATE).centered());
    scene.rect(PLAY_ANYWAY, GOLD);
    scene.label((SCREEN.x / 2, PLAY_ANYWAY.y + 5), &with_keys(scene, "Play it ({start})"), LARGE.centered());
}

/// Draws the title, caption, dials and controls. They go over the lesson, and so hide whatever strays out of it.
pub(super) fn draw_hud(scene: &mut Scene, lab: &Lab) {
    draw_header(scene, lab);
    scene.rect(Rect::from_edges(0, CONTENT.bottom(), SCREEN.x, SCREEN.y), INK);
    draw_dials(scene, lab);
    draw_controls(scene, lab);
}

fn draw_header(scene: &mut Scene, lab: &Lab) {
    let scenario = lab.scenario();
    let lesson = scenario.lesson();
    scene.rect(Rect::new(0, 0, SCREEN.x, CONTENT.y), INK);
    let progress_width = (lab.now_s / lab.length_s() * f64::from(SCREEN.x)) as i32;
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
    scene.label((SCREEN.x - 6, 10), &describe_playback(lab), SMALL.color(GOLD).right());
}

/// Says how playback differs from the usual: whether it burns real time, and whether it is paused or slowed.
pub(super) fn describe_playback(lab: &Lab) -> String {
    let mut notes = Vec::new();
    if lab.scenario().is_on(&BURN) && lab.clock.is_none() {
        notes.push("No clock to burn".into());
    } else if let Some(fps) = lab.real_fps() {
        notes.push(format!("Window: {fps:.0} fps"));
    }
    if lab.paused {
        notes.push("PAUSED".into());
    } else if lab.slowdown() > 1.0 {
        notes.push(format!("{}× slower", lab.slowdown()));
    }
    notes.join("  ")
}

fn draw_dials(scene: &mut Scene, lab: &Lab) {
    for (index, dial) in lab.scenario().panel().into_iter().enumerate() {
        let area = lab.dial_area(index);
        let middle = area.center().x;
        let is_selected = index == lab.dial;
        let text = if is_selected { INK } else { PAPER };
        scene.rect(
            Rect::new(area.x + 1, area.y + 1, area.w - 2, area.h - 1),
            if is_selected { GOLD } else { BUTTON_FACE },
        );
        scene.label((middle, area.y + 1), dial.label, SMALL.color(text).centered());

        let value = dial.show(lab.scenario().get(dial));
        if LARGE.width(&value) <= area.w - ARROW_WIDTH {
            scene.label((middle, area.y + 10), &value, LARGE.color(text).centered());
        } else {
            scene.label((middle, area.y + 16), &value, SMALL.color(text).centered());
        }

        // An arrow fades when the dial is at its last stop that way.
        let color_of = |action| if lab.turned(action).is_some() { text } else { text.with_alpha(60) };
        scene.label((area.x + 3, area.y + 16), "◀", SMALL.color(color_of(Action::TurnDown(index))));
        scene.label((area.right() - 3, area.y + 16), "▶", SMALL.color(color_of(Action::TurnUp(index))).right());
    }
}

fn draw_controls(scene: &mut Scene, lab: &Lab) {
    for control in lab.controls() {
        let area = control.area;
        let (button, _) = Button::NAMES[control.button as usize];
        let key = with_keys(scene, &format!("{{{button}}}"));
        let left = area.center().x - SMALL.width(&format!("{} {key}", control.label)) / 2;
        scene.rect(Rect::new(area.x + 1, area.y + 1, area.w - 2, area.h - 2), BUTTON_FACE);
        scene.label((left, area.y + 2), control.label, SMALL.color(PAPER));
        scene.label((left + SMALL.width(control.label) + SMALL.width(" "), area.y + 2), &key, SMALL.color(PALE));
    }
}
