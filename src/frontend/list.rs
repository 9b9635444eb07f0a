//! A panel of rows over the picture, as the options and the menus for playing online have.

use crate::input::Button;
use crate::inspect::ink;
use crate::math::{Point, Rect};
use crate::ppu::Canvas;
use crate::rom::Rom;

/// The panel is at least this many characters wide, if the screen is.
const COLUMNS: i32 = 28;

/// Darkens the picture, and draws a box round an area of it.
pub(super) fn draw_panel(canvas: &mut Canvas, area: Rect) {
    let unit = canvas.unit;
    canvas.fill(canvas.bounds(), ink::INK.with_alpha(150));
    canvas.fill(area.grown(6 * unit, 4 * unit), ink::INK);
    canvas.outline(area.grown(5 * unit, 3 * unit), ink::PAPER);
}

/// Where a row was last drawn.
struct DrawnRow {
    index: usize,
    bar: Rect,
    /// The parts of it that turn a number down and up.
    less: Rect,
    more: Rect,
}

/// It remembers where it has drawn its rows, for the pointer.
#[derive(Default)]
pub(super) struct List {
    rows: Vec<DrawnRow>,
}

impl List {
    /// How many of its rows fitted on the screen.
    pub(super) fn rows_shown(&self) -> usize {
        self.rows.len()
    }

    /// Returns the row at a point of the frame, and the button that a click there stands for.
    pub(super) fn row_at(&self, at: Point) -> Option<(usize, Button)> {
        let row = self.rows.iter().find(|row| row.bar.contains(at))?;
        let button = match at {
            _ if row.less.contains(at) => Button::Left,
            _ if row.more.contains(at) => Button::Right,
            _ => Button::A,
        };
        Some((row.index, button))
    }

    /// Draws a label and a value for each row, on a canvas that has the ROM's font.
    pub(super) fn draw(&mut self, canvas: &mut Canvas, rom: &Rom, heading: &str, texts: &[[String; 2]], cursor: usize) {
        let pitch = canvas.pitch();
        let unit = canvas.unit;
        let row_height = pitch.y + 2 * unit;
        let widest =
            texts.iter().map(|[label, value]| canvas.text_width(label) + pitch.x + canvas.text_width(value)).max();
        let width = widest.unwrap_or(0).max(COLUMNS * pitch.x).min((canvas.size.x / pitch.x - 2) * pitch.x);

        // On a small screen the rows scroll, with the cursor in the middle.
        let rows_that_fit = (canvas.size.y / row_height - 2).max(1) as usize;
        let shown = texts.len().min(rows_that_fit);
        let first = cursor.saturating_sub(shown / 2).min(texts.len() - shown);

        let title_height = row_height + 4 * unit;
        let area =
            Rect::centered_at(canvas.bounds().center(), Point::new(width, title_height + shown as i32 * row_height));
        draw_panel(canvas, area);
        let arrows = [(first > 0, "▲"), (first + shown < texts.len(), "▼")]
            .map(|(is_shown, arrow)| if is_shown { arrow } else { "" })
            .concat();
        let arrows_width = canvas.text_width(&arrows);
        canvas.text(Point::new(area.right() - arrows_width, area.y), ink::DIM, arrows);
        canvas.text(area.corner(), ink::GOLD, rom.shortened(heading, (width - arrows_width) / unit));

        self.rows.clear();
        let mut y = area.y + title_height;
        for (index, [label, value]) in texts.iter().enumerate().skip(first).take(shown) {
            let is_chosen = index == cursor;
            let bar = Rect::new(area.x - 2 * unit, y - unit, area.w + 4 * unit, row_height);
            if is_chosen {
                canvas.fill(bar, ink::GOLD);
            }
            // If both do not fit, the value keeps up to half of the row.
            let value_room = (width - canvas.text_width(label) - pitch.x).max(width / 2);
            let value = rom.shortened(value, value_room / unit).to_string();
            let value_width = canvas.text_width(&value);
            let label = rom.shortened(label, (width - value_width) / unit);
            canvas.text(Point::new(area.x, y), if is_chosen { ink::INK } else { ink::PAPER }, label);
            canvas.text(Point::new(area.right() - value_width, y), if is_chosen { ink::INK } else { ink::DIM }, &value);

            let half = if value.starts_with('◀') { value_width / 2 + pitch.x } else { 0 };
            let middle = area.right() - value_width / 2;
            let less = Rect { x: middle - half, w: half, ..bar };
            self.rows.push(DrawnRow { index, bar, less, more: less.moved(half, 0) });
            y += row_height;
        }
    }
}
