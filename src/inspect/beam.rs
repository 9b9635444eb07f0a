//! The beam viewer. It shows the picture as far as one line, and all that goes into that line.

use super::panel::{Panel, View, ink};
use super::sprites::{Demand, is_about, on_line, sprite_name};
use crate::console::{Console, Game};
use crate::math::Rect;
use crate::ppu::{Color, Layer, LayerLine, Line, Peeked};

const MAX_LISTED_LAYERS: usize = 12;
/// This is laid over the lines that the beam has not reached.
const NOT_YET_DRAWN: Color = ink::DEEP.with_alpha(225);

/// Draws the viewer. A `line` that has been moved off the screen is wrapped round.
pub(super) fn draw<G: Game>(panel: &mut Panel, view: View, console: &Console<G>, line: &mut i32) {
    *line = line.rem_euclid(view.screen.y);
    let y = *line;
    let list = console.list();
    let sprites: Vec<_> = list.peek_sprites().collect();
    panel.over(view, |canvas| {
        let below = view.rect(Rect::new(0, y + 1, view.screen.x, view.screen.y));
        canvas.fill(below, NOT_YET_DRAWN);
        canvas.fill(Rect { h: canvas.unit, ..below }, ink::GOLD);
        for sprite in on_line(&sprites, y) {
            canvas.outline(view.rect(sprite.rect), ink::AZURE);
        }
    });

    panel.paragraph(ink::GOLD, "The beam");
    panel.pair("[ ] move it", ink::PAPER, format_args!("line {y} / {}", view.screen.y));
    panel.gap();
    let Some((settings, layer_lines)) = list.peek_line(y as usize) else { return };
    list_colors(panel, &settings);
    panel.gap();
    list_layers(panel, list.layers(), &layer_lines, y);
    panel.gap();

    let profile = console.rom().profile();
    let demand = Demand::of_line(&sprites, y, view.screen.x);
    let heading = if settings.hide_sprites { "Sprites (off)" } else { "Sprites" };
    panel.pair(heading, ink::PAPER, format_args!("{} / {}", demand.sprites, profile.line_sprites()));
    panel.pair("Their pixels", ink::PAPER, format_args!("{} / {}", demand.pixels, profile.line_pixels()));
    list_sprites(panel, console, &sprites, y);
}

fn list_colors(panel: &mut Panel, settings: &Line) {
    let hex = |color: Color| format!("#{:02x}{:02x}{:02x}", color.r, color.g, color.b);
    let fade_percent = u32::from(settings.fade.a) * 100 / 255;
    panel.key(settings.backdrop, "Backdrop", hex(settings.backdrop));
    panel.key(settings.tint, "Tint", hex(settings.tint));
    panel.key(settings.fade, "Fade", format_args!("{fade_percent}%"));
}

/// Lists the point of each layer that is shown at the left end of line `y`.
fn list_layers(panel: &mut Panel, layers: &[Layer], layer_lines: &[LayerLine], y: i32) {
    panel.pair("Layers, back first", ink::DIM, "reads from");
    for (index, (layer, line)) in layers.iter().zip(layer_lines).enumerate().take(MAX_LISTED_LAYERS) {
        let name = format!(" {}", index + 1);
        if layer.hidden || line.hidden {
            panel.pair(name, ink::SLATE, "off");
        } else {
            let source_x = layer.scroll.x.saturating_add(line.shift.x);
            let source_y = layer.scroll.y.saturating_add(line.shift.y).saturating_add(y);
            panel.pair(name, ink::PAPER, format_args!("{source_x}, {source_y}"));
        }
    }
}

fn list_sprites<G: Game>(panel: &mut Panel, console: &Console<G>, sprites: &[Peeked], y: i32) {
    for sprite in on_line(sprites, y) {
        let name = format!(" {}", sprite_name(console, sprite.tag).title);
        if lost_line(console, sprite, y) {
            panel.pair(name, ink::RED, "dropped");
        } else {
            panel.pair(name, ink::AZURE, format_args!("x {}", sprite.rect.x));
        }
    }
}

fn lost_line<G: Game>(console: &Console<G>, sprite: &Peeked, y: i32) -> bool {
    console.dropped().sprites().iter().any(|dropped| {
        let first = i32::from(dropped.first_line);
        let lost_lines = first..first + i32::from(dropped.lines);
        is_about(dropped, sprite) && lost_lines.contains(&y)
    })
}
