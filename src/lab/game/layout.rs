//! Where everything is that can be clicked, and what it does. Drawing and the pointer both go by this.

use super::Lab;
use crate::input::Button;
use crate::lab::lessons::LESSONS;
use crate::lab::view::{CONTENT, SCREEN};
use crate::math::{Point, Rect};

const MENU: Rect = Rect::new(0, 44, SCREEN.x, 270);
const DIAL_HEIGHT: i32 = 30;
/// Each end of a dial, as far as this, turns it.
pub(super) const ARROW_WIDTH: i32 = 22;
pub(super) const PLAY_ANYWAY: Rect = Rect::new(190, 216, 260, 34);

/// Something that a person can do to the lab, by a button or by a click.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Action {
    /// Opens the lesson with this index.
    Open(usize),
    /// These three are about the dial with this index in the panel.
    Pick(usize),
    TurnDown(usize),
    TurnUp(usize),
    NextPreset,
    Pause,
    Step,
    Slow,
    Again,
    Menu,
    /// In live play, this goes on for as long as it is held. It is -1 for left and 1 for right.
    Run(i32),
    Jump,
}

/// One of the controls under the dials.
pub(super) struct Control {
    pub action: Action,
    pub label: &'static str,
    /// This button does the same.
    pub button: Button,
    pub area: Rect,
}

pub(super) fn menu_row(lesson: usize) -> Rect {
    let pitch = MENU.h / LESSONS.len() as i32;
    Rect::new(MENU.x, MENU.y + lesson as i32 * pitch, MENU.w, pitch)
}

/// Returns one of `count` equal shares of the screen's width.
fn column(index: usize, count: usize, top: i32, bottom: i32) -> Rect {
    let edge = |index: usize| SCREEN.x * index as i32 / count as i32;
    Rect::from_edges(edge(index), top, edge(index + 1), bottom)
}

impl Lab {
    pub(super) fn dial_area(&self, index: usize) -> Rect {
        column(index, self.scenario().panel().len(), CONTENT.bottom(), CONTENT.bottom() + DIAL_HEIGHT + 1)
    }

    pub(super) fn controls(&self) -> Vec<Control> {
        let mut kinds = vec![
            (Action::Menu, "Menu", Button::Select),
            (Action::NextPreset, "Preset", Button::Y),
            (Action::Pause, if self.paused { "Play" } else { "Pause" }, Button::Start),
            (Action::Step, "Step", Button::B),
            (Action::Slow, "Slow", Button::X),
        ];
        if self.is_live() {
            kinds.push((Action::Run(-1), "Left", Button::Left));
            kinds.push((Action::Run(1), "Right", Button::Right));
            kinds.push((Action::Jump, "Jump", Button::A));
        } else {
            kinds.push((Action::Again, "Again", Button::A));
        }

        let mut controls = Vec::new();
        for (index, &(action, label, button)) in kinds.iter().enumerate() {
            let area = column(index, kinds.len(), self.dial_area(0).bottom(), SCREEN.y);
            controls.push(Control { action, label, button, area });
        }
        controls
    }

    /// Lists what can be clicked now. Where two overlap, the first counts.
    pub(super) fn targets(&self) -> Vec<(Rect, Action)> {
        if self.in_menu {
            return (0..LESSONS.len()).map(|lesson| (menu_row(lesson), Action::Open(lesson))).collect();
        }
        let mut targets = Vec::new();
        for index in 0..self.scenario().panel().len() {
            let area = self.dial_area(index);
            targets.push((Rect { w: ARROW_WIDTH, ..area }, Action::TurnDown(index)));
            targets.push((Rect { x: area.right() - ARROW_WIDTH, w: ARROW_WIDTH, ..area }, Action::TurnUp(index)));
            targets.push((area, Action::Pick(index)));
        }
        for control in self.controls() {
            targets.push((control.area, control.action));
        }
        if self.warns {
            targets.push((PLAY_ANYWAY, Action::Pause));
        }
        targets
    }

    pub(super) fn action_at(&self, at: Point) -> Option<Action> {
        self.targets().into_iter().find(|(area, _)| area.contains(at)).map(|(_, action)| action)
    }
}
