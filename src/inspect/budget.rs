//! What each line is asked for against what it can take, and who lost out to whom.

use std::collections::BTreeMap;

use super::panel::{Panel, View, ink};
use super::sprite_name;
use crate::console::{Console, Game};
use crate::math::{Point, Rect};
use crate::ppu::Peeked;

/// The width of the bars beside the picture, in units. The limit is at two thirds of it.
pub(super) const GUTTER: i32 = 27;

pub(super) fn on_line(sprites: &[Peeked], y: i32) -> impl Iterator<Item = &Peeked> + Clone {
    sprites.iter().filter(move |sprite| (sprite.rect.y..sprite.rect.bottom()).contains(&y))
}

/// How many sprites and pixels a line is asked for.
pub(super) fn demand(sprites: &[Peeked], y: i32, width: i32) -> (u32, u32) {
    let shown = |sprite: &Peeked| (sprite.rect.right().min(width) - sprite.rect.x.max(0)).unsigned_abs();
    (on_line(sprites, y).count() as u32, on_line(sprites, y).map(shown).sum())
}

pub(super) fn draw<G: Game>(panel: &mut Panel, view: View, console: &Console<G>) {
    let profile = console.rom().profile();
    let unit = panel.canvas.unit;
    let sprites: Vec<_> = console.list().peek_sprites().collect();
    let percent = |(count, pixels): (u32, u32)| {
        (count * 100 / profile.line_sprites().max(1)).max(pixels * 100 / profile.line_pixels().max(1))
    };
    let demands: Vec<_> = (0..view.screen.y).map(|y| demand(&sprites, y, view.screen.x)).collect();
    let left = view.area.right() + 2 * unit;
    let full = (GUTTER - 4) * unit * 2 / 3;
    panel.canvas.fill(Rect::new(left, view.area.y, full, view.area.h), ink::INK);
    for (percent, y) in demands.iter().copied().map(percent).zip(0..) {
        let line = view.rect(Rect::new(0, y, 1, 1));
        let color = if percent > 100 {
            ink::RED
        } else if percent >= 75 {
            ink::GOLD
        } else {
            ink::AZURE
        };
        panel.canvas.fill(Rect::new(left, line.y, (percent.min(150) as i32 * full + 99) / 100, line.h.max(1)), color);
    }
    panel.canvas.fill(Rect::new(left + full, view.area.y, 1, view.area.h), ink::PAPER);

    panel.heading("Sprite budget");
    let (worst, &(count, pixels)) =
        demands.iter().enumerate().rev().max_by_key(|&(_, &demand)| percent(demand)).unwrap_or((0, &(0, 0)));
    let mut against = |name: &str, used: u32, most: u32| {
        panel.pair(name, if used > most { ink::RED } else { ink::PAPER }, format_args!("{used} / {most}"))
    };
    against("On the screen", sprites.len() as u32, profile.sprites());
    against(&format!("On line {worst}"), count, profile.line_sprites());
    against("Pixels on it", pixels, profile.line_pixels());
    panel.gap();
    match console.dropped().count() {
        _ if !console.sprite_cap() => panel.say(ink::DIM, "The cap is off; F2 puts it on."),
        0 => panel.say(ink::LIME, "Nothing is dropped."),
        dropped => panel.say(ink::RED, format_args!("{dropped} dropped on this frame")),
    }
    for (lost, number) in console.dropped().sprites().iter().take(40).zip(1..) {
        let Some(sprite) = sprites.iter().find(|sprite| sprite.index == usize::from(lost.index)) else { continue };
        let area = view.rect(sprite.rect);
        panel.over(view, |canvas| {
            canvas.outline(area, ink::RED);
            canvas.label(area.corner() - Point::new(0, canvas.pitch().y), ink::INK, ink::RED, &number.to_string());
        });
        let y = i32::from(lost.first_line);
        let mut crowd = BTreeMap::new();
        let fits_its_line = demands.get(y as usize).is_some_and(|&demand| percent(demand) <= 100);
        let was_shown =
            |other: &&Peeked| console.dropped().sprites().iter().all(|lost| usize::from(lost.index) != other.index);
        let rivals = sprites
            .iter()
            .filter(was_shown)
            .filter(|other| fits_its_line || (other.rect.y..other.rect.bottom()).contains(&y));
        for other in rivals {
            *crowd.entry(sprite_name(console, other.tag).class).or_insert(0) += 1;
        }
        let crowd: Vec<_> = crowd.iter().map(|(class, count)| format!("{count} {class}")).collect();
        let cause = if fits_its_line { "screen full".into() } else { format!("line {y} taken") };
        panel.gap();
        panel.say(ink::PAPER, format_args!("{number} {}, {} lines", sprite_name(console, lost.tag).title, lost.lines));
        panel.say(ink::DIM, format_args!("{cause} by {}", crowd.join(", ")));
    }
}
