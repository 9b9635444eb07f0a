//! Where the menus lie on the screen, and so what the pointer is on.

use std::ops::Range;

use super::gallery::{PER_PAGE, thumbnail_box};
use super::menus::Entry;
use super::painter::Painter;
use super::{Flow, Screen};
use crate::math::{Point, Rect};
use crate::rom::Project;

const RESULTS_COLUMNS: i32 = 22;
const RESULTS_ROWS: i32 = 6;
/// A menu is this much wider than its longest entry.
const MENU_PADDING_COLUMNS: i32 = 4;
/// An entry that is too long for the screen takes up to this many rows.
pub(super) const MAX_ENTRY_ROWS: usize = 3;
const SLOT_COLUMNS: i32 = 36;
const LEVEL_LIST_COLUMNS: i32 = 36;
/// The list of levels leaves this much of the screen's height for its heading and its frame.
const LEVEL_LIST_SPARE_ROWS: i32 = 4;

pub(super) fn results_panel(painter: &Painter) -> Rect {
    painter.panel(RESULTS_COLUMNS, RESULTS_ROWS, painter.screen.y * 2 / 5)
}

/// The box of a menu, and which of its entries it has room for.
pub(super) struct MenuBox {
    pub panel: Rect,
    pub shown: Range<usize>,
    pub count: usize,
}

impl Flow {
    fn entry_height(&self, painter: &Painter, entry: Entry, width: i32) -> i32 {
        if let Entry::Slot(_) = entry {
            return painter.row_height;
        }
        let rows =
            painter.rom.wrap_text(self.label(painter, entry), width / painter.scale).take(MAX_ENTRY_ROWS).count();
        painter.row_height + (rows.max(1) as i32 - 1) * painter.character.y
    }

    pub(super) fn menu_box(&self, painter: &Painter) -> MenuBox {
        let entries = self.entries(painter.rom);
        let width_of = |entry: Entry| match entry {
            Entry::Slot(_) => SLOT_COLUMNS * painter.character.x,
            _ => painter.text_width(self.label(painter, entry)) + MENU_PADDING_COLUMNS * painter.character.x,
        };
        let width = entries.clone().map(width_of).max().unwrap_or(0).min(painter.width());
        let height_of = |shown: &Range<usize>| -> i32 {
            let entries = entries.clone().skip(shown.start).take(shown.len());
            entries.map(|entry| self.entry_height(painter, entry, width)).sum()
        };

        // On a small screen, the entries that are furthest from the cursor are left out.
        let count = entries.clone().count();
        let mut shown = 0..count;
        while shown.len() > 1 && height_of(&shown) > painter.max_panel_height() - painter.row_height {
            if 2 * self.cursor >= shown.start + shown.end { shown.start += 1 } else { shown.end -= 1 }
        }
        let middle_y = if self.screen == Screen::Title { painter.screen.y * 2 / 3 } else { painter.screen.y * 3 / 5 };
        let height = height_of(&shown);
        MenuBox { panel: painter.panel_of_size(width, height, middle_y), shown, count }
    }

    /// Lists the entries that a menu shows, each with its number and its box.
    pub(super) fn menu_rows(&self, painter: &Painter, menu: &MenuBox) -> impl Iterator<Item = (usize, Entry, Rect)> {
        let mut row = Rect { h: 0, ..menu.panel };
        self.entries(painter.rom).enumerate().skip(menu.shown.start).take(menu.shown.len()).map(
            move |(number, entry)| {
                row = Rect { y: row.bottom(), h: self.entry_height(painter, entry, row.w), ..row };
                (number, entry, row)
            },
        )
    }

    /// Returns the box of the list of levels, and which levels it shows.
    pub(super) fn level_list_panel(&self, project: &Project, painter: &Painter) -> (Rect, Range<usize>) {
        let rows_that_fit = (painter.screen.y / painter.row_height - LEVEL_LIST_SPARE_ROWS).max(1);
        let rows = project.levels.min(rows_that_fit as usize);
        let first_shown = self.cursor.saturating_sub(rows / 2).min(project.levels - rows);
        let panel = painter.panel(LEVEL_LIST_COLUMNS, rows as i32, painter.screen.y / 2 + painter.row_height);
        (panel, first_shown..first_shown + rows)
    }

    /// Returns the number of the entry or the level that lies at a point of the screen, and whether its list scrolls
    /// with the cursor.
    pub(super) fn choice_at(&self, painter: &Painter, at: Point) -> Option<(usize, bool)> {
        let project = painter.rom.project();
        if self.screen == Screen::Levels && project.is_folder {
            let first = self.cursor / PER_PAGE * PER_PAGE;
            let mut shown = first..project.levels.min(first + PER_PAGE);
            return Some((shown.find(|level| thumbnail_box(painter, level - first).contains(at))?, false));
        }
        if self.screen == Screen::Levels {
            let (panel, shown) = self.level_list_panel(project, painter);
            let level = shown.start + panel.contains(at).then(|| ((at.y - panel.y) / painter.row_height) as usize)?;
            return (level <= self.first_unwon_level(painter.rom, project))
                .then_some((level, shown.len() < project.levels));
        }
        let menu = self.menu_box(painter);
        let (number, ..) = self.menu_rows(painter, &menu).find(|(.., row)| row.contains(at))?;
        Some((number, menu.shown.len() < menu.count))
    }
}
