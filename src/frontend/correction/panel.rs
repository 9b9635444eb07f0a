//! Where everything lies on the screen for corrections, and what its buttons do.

use crate::inspect::text_unit;
use crate::math::{Point, Rect};
use crate::ppu::Font;

/// The panel is this many letters wide.
pub(super) const COLUMNS: i32 = 30;
/// These lengths are in the units of the text, which grow with the window.
const MARGIN: i32 = 6;
const ROW_HEIGHT: i32 = 15;
const GAP: i32 = 2;
const ARROW_WIDTH: i32 = 17;
const CHART_HEIGHT: i32 = 58;

/// What something can be said to be: the word for it in a correction, and on its button.
pub(super) const MEANINGS: [(&str, &str); 18] = [
    ("solid", "Solid"),
    ("oneway", "One-way"),
    ("scenery", "Scenery"),
    ("hazard", "Hazard"),
    ("ladder", "Ladder"),
    ("water", "Water"),
    ("coin", "Coin"),
    ("walker", "Enemy"),
    ("flyer", "Flyer"),
    ("spring", "Spring"),
    ("lift", "Lift"),
    ("breakable", "Breakable"),
    ("key", "Key"),
    ("door", "Lock"),
    ("heart", "Heart"),
    ("checkpoint", "Respawn"),
    ("goal", "Goal"),
    ("hidden", "Hidden"),
];

/// Something that two arrows step through.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dial {
    /// Which of the things at the spot is meant.
    Thing,
    /// Whether a change is to that thing alone, to all like it, or to its whole layer.
    Scope,
    Size,
    Jump,
    Speed,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Action {
    /// Turns a dial one step back, with -1, or on, with 1.
    Turn(Dial, i32),
    /// Says that the thing is the one of [`MEANINGS`] with this index.
    Say(usize),
    StartHere,
    GoalHere,
    NoEnd,
    DoubleJump,
    WallJump,
    Undo,
    UndoAll,
    Restart,
    PlayOn,
}

/// A row of the panel.
enum Row {
    Heading(&'static str),
    Dial(Dial),
    Buttons(Vec<Action>),
}

fn rows() -> Vec<Row> {
    let mut rows = vec![Row::Heading("What is this?"), Row::Dial(Dial::Thing), Row::Dial(Dial::Scope)];
    for first in (0..MEANINGS.len()).step_by(3) {
        rows.push(Row::Buttons((first..first + 3).map(Action::Say).collect()));
    }
    rows.extend([
        Row::Heading("Put here"),
        Row::Buttons(vec![Action::StartHere, Action::GoalHere, Action::NoEnd]),
        Row::Heading("The hero"),
        Row::Dial(Dial::Size),
        Row::Dial(Dial::Jump),
        Row::Dial(Dial::Speed),
        Row::Buttons(vec![Action::DoubleJump, Action::WallJump]),
        Row::Heading(""),
        Row::Buttons(vec![Action::Undo, Action::UndoAll]),
        Row::Buttons(vec![Action::Restart, Action::PlayOn]),
    ]);
    rows
}

/// The parts of a frame of one size.
#[derive(Default)]
pub(super) struct Layout {
    pub panel: Rect,
    pub buttons: Vec<(Action, Rect)>,
    /// The room between each dial's arrows.
    pub dials: Vec<(Dial, Rect)>,
    pub headings: Vec<(&'static str, Rect)>,
    /// The strip along the top that says how the level stands, and the one along the bottom that says what to press.
    pub top: Rect,
    pub bottom: Rect,
    /// Where the level is shown, and the room for the chart of all of it.
    pub level: Rect,
    pub chart: Rect,
}

impl Layout {
    /// Lays out a frame for a game whose screen has the size `screen`.
    pub(super) fn new(frame: Point, screen: Point) -> Self {
        let unit = text_unit(frame);
        let width = (COLUMNS * Font::PITCH.x + 2 * MARGIN) * unit;
        let mut layout = Self { panel: Rect::new(frame.x - width, 0, width, frame.y), ..Self::default() };

        let pitch = (ROW_HEIGHT + GAP) * unit;
        let rows = rows();
        let inside = layout.panel.grown(-MARGIN * unit, 0);
        let mut row_box = Rect { y: (frame.y - rows.len() as i32 * pitch).max(0) / 2, h: ROW_HEIGHT * unit, ..inside };
        for row in rows {
            layout.add_row(row, row_box, unit);
            row_box.y += pitch;
        }

        let left = Rect::new(0, 0, layout.panel.x, frame.y).grown(-MARGIN * unit, -GAP * unit);
        layout.top = Rect { h: pitch, ..left };
        layout.bottom = Rect { y: left.bottom() - 2 * Font::PITCH.y * unit, h: 2 * Font::PITCH.y * unit, ..left };
        layout.chart = Rect { y: layout.bottom.y - (CHART_HEIGHT + GAP) * unit, h: CHART_HEIGHT * unit, ..left };
        layout.level =
            fitted(screen, Rect::from_edges(left.x, layout.top.bottom(), left.right(), layout.chart.y - MARGIN * unit));
        layout
    }

    fn add_row(&mut self, row: Row, rect: Rect, unit: i32) {
        match row {
            Row::Heading(text) => self.headings.push((text, rect)),
            Row::Dial(dial) => {
                let arrow = Rect { w: ARROW_WIDTH * unit, ..rect };
                self.buttons.push((Action::Turn(dial, -1), arrow));
                self.buttons.push((Action::Turn(dial, 1), arrow.moved(rect.w - arrow.w, 0)));
                self.dials.push((dial, rect.grown(-arrow.w, 0)));
            }
            Row::Buttons(actions) => {
                let pitch = (rect.w + GAP * unit) / actions.len() as i32;
                for (action, column) in actions.into_iter().zip(0..) {
                    self.buttons.push((action, Rect { x: rect.x + column * pitch, w: pitch - GAP * unit, ..rect }));
                }
            }
        }
    }

    pub(super) fn button_at(&self, point: Point) -> Option<Action> {
        self.buttons.iter().find(|(_, rect)| rect.contains(point)).map(|(action, _)| *action)
    }

    /// Returns the button that lies next to one in a direction. Up and down go round at the ends.
    pub(super) fn neighbor(&self, from: Action, direction: Point) -> Action {
        let Some(&(_, own)) = self.buttons.iter().find(|(action, _)| *action == from) else { return from };
        let distance = |rect: &Rect| {
            let away = rect.center() - own.center();
            if direction.y == 0 {
                (away.y == 0 && away.x * direction.x > 0).then_some((away.x.abs(), 0))
            } else {
                (away.y != 0).then_some(((away.y * direction.y).rem_euclid(self.panel.h), away.x.abs()))
            }
        };
        let others = self.buttons.iter().filter_map(|(action, rect)| Some((distance(rect)?, *action)));
        others.min_by_key(|(distance, _)| *distance).map_or(from, |(_, action)| action)
    }
}

/// Returns the largest box of the proportions of `size` that fits in the middle of `room`.
pub(super) fn fitted(size: Point, room: Rect) -> Rect {
    let width = room.w.min(size.x * room.h / size.y);
    let height = room.h.min(size.y * room.w / size.x);
    Rect::centered_at(room.center(), Point::new(width.max(1), height.max(1)))
}
