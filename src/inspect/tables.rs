//! The frame's sprite table, its palettes, and the tiles of each layer, a page at a time.

use super::panel::{Panel, View, ink};
use super::sprite_name;
use crate::console::{Console, Game};
use crate::math::{Point, Rect};
use crate::ppu::{Canvas, Color};

/// Lays squares out in rows for as long as there is room.
fn grid<T>(panel: &mut Panel, side: i32, items: &[T], mut draw: impl FnMut(&mut Canvas, Rect, &T)) {
    let pitch = side + panel.canvas.unit;
    for row in items.chunks((panel.free.w / pitch).max(1) as usize) {
        let Some(strip) = panel.take(pitch) else { return };
        for (item, column) in row.iter().zip(0..) {
            draw(panel.canvas, Rect::new(strip.x + column * pitch, strip.y, side, side), item);
        }
    }
    panel.gap();
}

pub(super) fn draw<G: Game>(panel: &mut Panel, view: View, console: &Console<G>, page: &mut i32) {
    let list = console.list();
    let unit = panel.canvas.unit;
    let row = 17 * panel.canvas.unit;
    let sprites: Vec<_> = list.peek_sprites().collect();
    let rows = (panel.free.h / row - 2).max(1) as usize;
    let sprite_pages = sprites.len().div_ceil(rows).max(1);
    let pages = sprite_pages + 1 + list.layers().len();
    *page = page.rem_euclid(pages as i32);
    let mut heading = |text: &str| {
        panel.say(ink::GOLD, text);
        panel.pair("[ ] turn the page", ink::DIM, format_args!("{} / {pages}", *page + 1));
        panel.gap();
    };
    match (*page as usize).checked_sub(sprite_pages) {
        None => {
            heading("Sprite table, front first");
            for sprite in sprites.iter().skip(*page as usize * rows).take(rows) {
                let Some(strip) = panel.take(row) else { break };
                let canvas = &mut *panel.canvas;
                let square = Rect::new(strip.x + 20 * unit, strip.y, 16 * unit, 16 * unit);
                canvas.fill(square, ink::SLATE);
                canvas.thumbnail(square, &list.peek_picture(sprite));
                let dropped = console.dropped().sprites().iter().any(|lost| usize::from(lost.index) == sprite.index);
                let color = if dropped {
                    ink::RED
                } else if sprite.pinned {
                    ink::LIME
                } else {
                    ink::PAPER
                };
                let name = sprite_name(console, sprite.tag).title;
                canvas.text(strip.corner() + Point::new(0, 3 * unit), ink::DIM, format_args!("{:>3}", sprite.index));
                canvas.text(
                    Point::new(square.right() + 4 * unit, strip.y + 3 * unit),
                    color,
                    format_args!("{name:14.14}{:>4}{:>4}", sprite.rect.x, sprite.rect.y),
                );
                panel.over(view, |canvas| {
                    canvas.label(
                        view.point(sprite.rect.corner()) - Point::new(0, canvas.pitch().y),
                        color,
                        ink::INK.with_alpha(210),
                        &sprite.index.to_string(),
                    )
                });
            }
        }
        Some(0) => {
            heading("Palettes");
            for (name, colors) in ["Sprites' colours", "Scenery's colours"].into_iter().zip(list.peek_colors()) {
                panel.pair(name, ink::PAPER, colors.len());
                grid(panel, if colors.len() > 64 { 5 } else { 9 } * unit, &colors, |canvas, square, &color: &Color| {
                    canvas.fill(square, color)
                });
            }
            for (slot, swaps) in list.peek_palettes() {
                panel.pair(format_args!("Palette {slot}, top as bottom"), ink::PAPER, swaps.len());
                grid(panel, 14 * unit, &swaps, |canvas, square, &[from, to]| {
                    canvas.fill(square, to);
                    canvas.fill(Rect { h: square.h / 2, ..square }, from);
                });
            }
        }
        Some(layer) => {
            heading(&format!("Tiles of layer {layer}"));
            let (cell, tiles) = list.peek_tiles(layer - 1).unwrap_or_default();
            panel.pair(format_args!("Cells of {}×{} on screen", cell.x, cell.y), ink::PAPER, tiles.len());
            panel.gap();
            grid(panel, if tiles.len() > 140 { 8 } else { 16 } * unit, &tiles, |canvas, square, tile| {
                canvas.fill(square, ink::SLATE);
                canvas.thumbnail(square, tile);
            });
        }
    }
}
