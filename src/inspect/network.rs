//! The figures of a game online, which lie over the corner of any viewer.

use super::ink;
use crate::math::{Point, Rect};
use crate::net::NetStats;
use crate::ppu::Canvas;

const COLUMNS: i32 = 26;

pub(crate) fn draw_network(canvas: &mut Canvas, stats: NetStats) {
    let rows = [
        ("Ping", format!("{} ms", stats.ping_ms)),
        ("Input delay", format!("{} ticks", stats.input_delay)),
        ("Predicted", format!("{} ticks", stats.predicted_ticks)),
        ("Rollbacks", stats.rollbacks.to_string()),
        ("The last one", format!("{} ticks", stats.last_rollback_ticks)),
        ("Spent waiting", format!("{} ticks", stats.waits)),
    ];
    let pitch = canvas.pitch();
    let margin = 4 * canvas.unit;
    let size = Point::new(COLUMNS * pitch.x, rows.len() as i32 * pitch.y);
    let area = Rect::at(Point::new(2 * margin, canvas.size.y - size.y - 2 * margin), size);
    canvas.fill(area.grown(margin, margin), ink::INK);
    for (row, (name, value)) in rows.iter().enumerate() {
        let y = area.y + row as i32 * pitch.y;
        canvas.text(Point::new(area.x, y), ink::DIM, name);
        canvas.text(Point::new(area.right() - canvas.text_width(value), y), ink::PAPER, value);
    }
}
