//! The picture as far as one line, and all that goes into that line.

use super::budget::{demand, on_line};
use super::panel::{Panel, View, ink};
use super::sprite_name;
use crate::console::{Console, Game};
use crate::math::Rect;
use crate::ppu::Color;

pub(super) fn draw<G: Game>(panel: &mut Panel, view: View, console: &Console<G>, line: &mut i32) {
    *line = line.rem_euclid(view.screen.y);
    let y = *line;
    let list = console.list();
    let profile = console.rom().profile();
    let sprites: Vec<_> = list.peek_sprites().collect();
    panel.over(view, |canvas| {
        let below = view.rect(Rect::new(0, y + 1, view.screen.x, view.screen.y));
        canvas.fill(below, ink::DEEP.with_alpha(225));
        canvas.fill(Rect { h: canvas.unit, ..below }, ink::GOLD);
        for sprite in on_line(&sprites, y) {
            canvas.outline(view.rect(sprite.rect), ink::AZURE);
        }
    });
    panel.say(ink::GOLD, "The beam");
    panel.pair("[ ] move it", ink::PAPER, format_args!("line {y} / {}", view.screen.y));
    panel.gap();
    let Some((settings, shifts)) = list.peek_line(y as usize) else { return };
    let hex = |color: Color| format!("#{:02x}{:02x}{:02x}", color.r, color.g, color.b);
    panel.key(settings.backdrop, "Backdrop", hex(settings.backdrop));
    panel.key(settings.tint, "Tint", hex(settings.tint));
    panel.key(settings.fade, "Fade", format_args!("{}%", u32::from(settings.fade.a) * 100 / 255));
    panel.gap();
    panel.pair("Layers, back first", ink::DIM, "reads from");
    for ((layer, own), number) in list.layers().iter().zip(shifts).zip(1..).take(12) {
        let at =
            [layer.scroll.x.saturating_add(own.shift.x), layer.scroll.y.saturating_add(own.shift.y).saturating_add(y)];
        let (color, text) = if layer.hidden || own.hidden {
            (ink::SLATE, "off".into())
        } else {
            (ink::PAPER, format!("{}, {}", at[0], at[1]))
        };
        panel.pair(format_args!(" {number}"), color, text);
    }
    panel.gap();
    let (count, pixels) = demand(&sprites, y, view.screen.x);
    panel.pair(
        if settings.hide_sprites { "Sprites (off)" } else { "Sprites" },
        ink::PAPER,
        format_args!("{count} / {}", profile.line_sprites()),
    );
    panel.pair("Their pixels", ink::PAPER, format_args!("{pixels} / {}", profile.line_pixels()));
    for sprite in on_line(&sprites, y) {
        let covers = |first: u16, lines: u16| (i32::from(first)..i32::from(first) + i32::from(lines)).contains(&y);
        let dropped = console
            .dropped()
            .sprites()
            .iter()
            .any(|lost| usize::from(lost.index) == sprite.index && covers(lost.first_line, lost.lines));
        let (color, text) =
            if dropped { (ink::RED, "dropped".into()) } else { (ink::AZURE, format!("x {}", sprite.rect.x)) };
        panel.pair(format_args!(" {}", sprite_name(console, sprite.tag).title), color, text);
    }
}
