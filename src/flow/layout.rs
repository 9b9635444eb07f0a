//! Where the menus lie on the screen, and so what a click on them means.
//!
//! A click is turned into the presses that would choose the same thing. The game itself sees only buttons, so a replay
//! needs nothing else.

use std::ops::Range;

use super::gallery::{PER_PAGE, thumbnail_box};
use super::painter::Painter;
use super::{Flow, Screen};
use crate::input::Button;
use crate::math::{Point, Rect};
use crate::rom::{Project, Rom};

const RESULTS_COLUMNS: i32 = 22;
const RESULTS_ROWS: i32 = 6;
/// A menu is this much wider than its longest entry.
const MENU_PADDING_COLUMNS: i32 = 4;
const LEVEL_LIST_COLUMNS: i32 = 36;
/// The list of levels leaves this much of the screen's height for its heading and its frame.
const LEVEL_LIST_SPARE_ROWS: i32 = 4;

pub(super) fn results_panel(painter: &Painter) -> Rect {
    painter.panel(RESULTS_COLUMNS, RESULTS_ROWS, painter.screen.y * 2 / 5)
}

fn row_at(painter: &Painter, panel: Rect, at: Point) -> Option<usize> {
    panel.contains(at).then(|| ((at.y - panel.y) / painter.row_height) as usize)
}

impl Flow {
    pub(super) fn menu_panel(&self, rom: &Rom, painter: &Painter) -> Rect {
        let words = self.entries(rom, rom.project()).map(|entry| rom.project().word(entry.name()));
        let longest = words.clone().map(|word| word.chars().count()).max().unwrap_or(0);
        let middle_y = if self.screen == Screen::Title { painter.screen.y * 2 / 3 } else { painter.screen.y * 3 / 5 };
        painter.panel(longest as i32 + MENU_PADDING_COLUMNS, words.count() as i32, middle_y)
    }

    /// Returns the box of the list of levels, and which levels it shows.
    pub(super) fn level_list_panel(&self, project: &Project, painter: &Painter) -> (Rect, Range<usize>) {
        let rows_that_fit = (painter.screen.y / painter.row_height - LEVEL_LIST_SPARE_ROWS).max(1);
        let rows = project.levels.min(rows_that_fit as usize);
        let first_shown = self.cursor.saturating_sub(rows / 2).min(project.levels - rows);
        let panel = painter.panel(LEVEL_LIST_COLUMNS, rows as i32, painter.screen.y / 2 + painter.row_height);
        (panel, first_shown..first_shown + rows)
    }

    /// Returns the presses that choose what lies at a point of the screen, if anything does.
    pub(super) fn presses_to_choose(&self, rom: &Rom, at: Point) -> Option<Vec<Button>> {
        let project = rom.project();
        let painter = &Painter::new(rom);
        let mut directions = [Button::Up, Button::Down];
        let chosen = match self.screen {
            _ if self.fade.is_some() => return None,
            Screen::Playing if self.shows_results(project) && results_panel(painter).contains(at) => self.cursor,
            Screen::Playing => return None,
            Screen::Credits => self.cursor,
            Screen::Levels if project.is_folder => {
                directions = [Button::Left, Button::Right];
                let first = self.cursor / PER_PAGE * PER_PAGE;
                let mut shown = first..project.levels.min(first + PER_PAGE);
                shown.find(|level| thumbnail_box(painter, level - first).contains(at))?
            }
            Screen::Levels => {
                let (panel, shown) = self.level_list_panel(project, painter);
                let level = shown.start + row_at(painter, panel, at)?;
                (level <= self.first_unwon_level(rom, project)).then_some(level)?
            }
            Screen::Title | Screen::Paused | Screen::GameOver => row_at(painter, self.menu_panel(rom, painter), at)?,
        };
        let [back, on] = directions;
        let mut presses = vec![if chosen < self.cursor { back } else { on }; chosen.abs_diff(self.cursor)];
        presses.push(Button::A);
        Some(presses)
    }
}
