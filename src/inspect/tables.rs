//! The tables viewer. It shows the frame's sprite table, its palettes, and the tiles of each layer, a page at a time.

use super::panel::{Panel, View, ink};
use super::sprites::{sprite_name, was_dropped};
use crate::console::{Console, Game};
use crate::math::{Point, Rect};
use crate::ppu::{Canvas, DisplayList, Peeked};

// These lengths are in the canvas's units.
const SPRITE_ROW_HEIGHT: i32 = 17;
const INDEX_WIDTH: i32 = 20;
const THUMBNAIL_SIDE: i32 = 16;
const SMALL_THUMBNAIL_SIDE: i32 = 8;
const SWATCH_SIDE: i32 = 9;
const SMALL_SWATCH_SIDE: i32 = 5;
const SWAP_SIDE: i32 = 14;

/// With more tiles or colours than these, the small squares are used.
const MAX_LARGE_THUMBNAILS: usize = 140;
const MAX_LARGE_SWATCHES: usize = 64;
/// The heading takes the room of this many sprites.
const HEADING_ROWS: i32 = 2;

/// Draws the viewer. A `page` that has been turned past either end is wrapped round.
pub(super) fn draw<G: Game>(panel: &mut Panel, view: View, console: &Console<G>, page: &mut i32) {
    let list = console.list();
    let sprites: Vec<_> = list.peek_sprites().collect();
    let rows_that_fit = panel.free.h / (SPRITE_ROW_HEIGHT * panel.canvas.unit);
    let sprites_per_page = (rows_that_fit - HEADING_ROWS).max(1) as usize;

    // The pages of sprites come first, then one of palettes, and then one for each layer.
    let palette_page = sprites.len().div_ceil(sprites_per_page).max(1);
    let pages = palette_page + 1 + list.layers().len();
    *page = page.rem_euclid(pages as i32);
    let page = *page as usize;

    if page < palette_page {
        draw_heading(panel, "Sprite table, front first", page, pages);
        for sprite in sprites.iter().skip(page * sprites_per_page).take(sprites_per_page) {
            draw_sprite_row(panel, view, console, sprite);
        }
    } else if page == palette_page {
        draw_heading(panel, "Palettes", page, pages);
        draw_palettes(panel, list);
    } else {
        let layer = page - palette_page - 1;
        draw_heading(panel, &format!("Tiles of layer {}", layer + 1), page, pages);
        draw_tiles(panel, list, layer);
    }
}

fn draw_heading(panel: &mut Panel, text: &str, page: usize, pages: usize) {
    panel.paragraph(ink::GOLD, text);
    panel.pair("[ ] turn the page", ink::DIM, format_args!("{} / {pages}", page + 1));
    panel.gap();
}

/// Lists a sprite, and labels it with its index in the game's picture.
fn draw_sprite_row<G: Game>(panel: &mut Panel, view: View, console: &Console<G>, sprite: &Peeked) {
    let unit = panel.canvas.unit;
    let Some(row) = panel.take(SPRITE_ROW_HEIGHT * unit) else { return };
    let color = if was_dropped(console, sprite) {
        ink::RED
    } else if sprite.pinned {
        ink::LIME
    } else {
        ink::PAPER
    };

    let square = Rect::new(row.x + INDEX_WIDTH * unit, row.y, THUMBNAIL_SIDE * unit, THUMBNAIL_SIDE * unit);
    panel.canvas.fill(square, ink::SLATE);
    panel.canvas.thumbnail(square, &console.list().peek_picture(sprite));

    let text_y = row.y + 3 * unit;
    let name = sprite_name(console, sprite.tag).title;
    let Point { x, y } = sprite.rect.corner();
    panel.canvas.text(Point::new(row.x, text_y), ink::DIM, format_args!("{:>3}", sprite.index));
    panel.canvas.text(Point::new(square.right() + 4 * unit, text_y), color, format_args!("{name:14.14}{x:>4}{y:>4}"));

    panel.over(view, |canvas| {
        let above = view.point(sprite.rect.corner()) - Point::new(0, canvas.pitch().y);
        canvas.label(above, color, ink::LABEL_PLATE, &sprite.index.to_string());
    });
}

fn draw_palettes(panel: &mut Panel, list: &DisplayList) {
    let [sprite_colors, scenery_colors] = list.peek_colors();
    for (name, colors) in [("Sprites' colours", sprite_colors), ("Scenery's colours", scenery_colors)] {
        panel.pair(name, ink::PAPER, colors.len());
        let side = if colors.len() > MAX_LARGE_SWATCHES { SMALL_SWATCH_SIDE } else { SWATCH_SIDE };
        draw_grid(panel, side, &colors, |canvas, square, &color| canvas.fill(square, color));
    }
    for (slot, swaps) in list.peek_palettes() {
        panel.pair(format_args!("Palette {slot}, top as bottom"), ink::PAPER, swaps.len());
        draw_grid(panel, SWAP_SIDE, &swaps, |canvas, square, &[from, to]| {
            canvas.fill(square, to);
            canvas.fill(Rect { h: square.h / 2, ..square }, from);
        });
    }
}

fn draw_tiles(panel: &mut Panel, list: &DisplayList, layer: usize) {
    let (cell, tiles) = list.peek_tiles(layer).unwrap_or_default();
    panel.pair(format_args!("Cells of {}×{} on screen", cell.x, cell.y), ink::PAPER, tiles.len());
    panel.gap();
    let side = if tiles.len() > MAX_LARGE_THUMBNAILS { SMALL_THUMBNAIL_SIDE } else { THUMBNAIL_SIDE };
    draw_grid(panel, side, &tiles, |canvas, square, tile| {
        canvas.fill(square, ink::SLATE);
        canvas.thumbnail(square, tile);
    });
}

/// Lays squares out in rows for as long as there is room.
fn draw_grid<T>(panel: &mut Panel, side_units: i32, items: &[T], mut draw: impl FnMut(&mut Canvas, Rect, &T)) {
    let side = side_units * panel.canvas.unit;
    let pitch = side + panel.canvas.unit;
    let columns = (panel.free.w / pitch).max(1) as usize;
    for row in items.chunks(columns) {
        let Some(strip) = panel.take(pitch) else { return };
        for (column, item) in row.iter().enumerate() {
            let square = Rect::new(strip.x + column as i32 * pitch, strip.y, side, side);
            draw(panel.canvas, square, item);
        }
    }
    panel.gap();
}
