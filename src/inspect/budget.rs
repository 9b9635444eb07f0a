//! The budget viewer. It shows what each line is asked for against what it can take, and which sprites lost out to
//! which.

use std::collections::BTreeMap;

use super::panel::{Panel, View, ink};
use super::sprites::{Demand, crosses_line, is_about, sprite_name, was_dropped};
use crate::console::{Console, Game};
use crate::math::{Point, Rect};
use crate::ppu::{Canvas, DroppedSprite, Peeked, Profile};

/// The width of the strip beside the picture that holds the bars, in the canvas's units.
pub(super) const GUTTER: i32 = 27;
const GUTTER_MARGIN: i32 = 2;
/// A bar turns gold at the first of these percentages of the limit, and is cut off at the second.
const WARNING_PERCENT: u32 = 75;
const LONGEST_BAR_PERCENT: i32 = 150;
const MAX_LISTED_DROPS: usize = 40;

pub(super) fn draw<G: Game>(panel: &mut Panel, view: View, console: &Console<G>) {
    let profile = console.rom().profile();
    let sprites: Vec<_> = console.list().peek_sprites().collect();
    let demands: Vec<_> = (0..view.screen.y).map(|y| Demand::of_line(&sprites, y, view.screen.x)).collect();
    draw_bars(panel.canvas, view, &demands, profile);

    panel.heading("Sprite budget");
    let (worst_line, worst) = busiest_line(&demands, profile);
    show_usage(panel, "On the screen", sprites.len() as u32, profile.sprites());
    show_usage(panel, &format!("On line {worst_line}"), worst.sprites, profile.line_sprites());
    show_usage(panel, "Pixels on it", worst.pixels, profile.line_pixels());
    panel.gap();

    let drops = console.dropped().count();
    if !console.sprite_cap() {
        panel.paragraph(ink::DIM, "The cap is off; F2 puts it on.");
    } else if drops == 0 {
        panel.paragraph(ink::LIME, "Nothing is dropped.");
    } else {
        panel.paragraph(ink::RED, format_args!("{drops} dropped on this frame"));
    }

    for (count, what) in
        [(console.dropped().lights(), "lights"), (console.dropped().interface(), "texts, boxes and icons")]
    {
        if count > 0 {
            panel.paragraph(ink::PAPER, format_args!("{count} are {what}"));
        }
    }

    for (index, dropped) in console.dropped().sprites().iter().take(MAX_LISTED_DROPS).enumerate() {
        let Some(sprite) = sprites.iter().find(|sprite| is_about(dropped, sprite)) else { continue };
        let number = index + 1;
        let area = view.rect(sprite.rect);
        panel.over(view, |canvas| {
            canvas.outline(area, ink::RED);
            let above = area.corner() - Point::new(0, canvas.pitch().y);
            canvas.label(above, ink::INK, ink::RED, &number.to_string());
        });
        let name = sprite_name(console, dropped.tag).title;
        panel.gap();
        panel.paragraph(ink::PAPER, format_args!("{number} {name}, {} lines", dropped.lines));
        panel.paragraph(ink::DIM, explain_drop(console, dropped, &sprites, &demands));
    }
}

/// Draws a bar beside each line of the picture, and a rule where the limit is.
fn draw_bars(canvas: &mut Canvas, view: View, demands: &[Demand], profile: &Profile) {
    let left = view.area.right() + GUTTER_MARGIN * canvas.unit;
    let longest_width = (GUTTER - 2 * GUTTER_MARGIN) * canvas.unit;
    let limit_width = longest_width * 100 / LONGEST_BAR_PERCENT;
    canvas.fill(Rect::new(left, view.area.y, limit_width, view.area.h), ink::INK);
    for (y, demand) in demands.iter().enumerate() {
        let percent = demand.percent(profile);
        let color = match percent {
            0..WARNING_PERCENT => ink::AZURE,
            WARNING_PERCENT..=100 => ink::GOLD,
            _ => ink::RED,
        };
        // The width is rounded up, so that even a small demand shows.
        let shown_percent = percent.min(LONGEST_BAR_PERCENT as u32) as i32;
        let width = (shown_percent * limit_width + 99) / 100;
        let line = view.rect(Rect::new(0, y as i32, 1, 1));
        canvas.fill(Rect::new(left, line.y, width, line.h.max(1)), color);
    }
    canvas.fill(Rect::new(left + limit_width, view.area.y, 1, view.area.h), ink::PAPER);
}

/// Returns the topmost of the lines that are asked for the most, with its demand.
fn busiest_line(demands: &[Demand], profile: &Profile) -> (usize, Demand) {
    // Of equals, `max_by_key` gives the last, so the lines are walked from the bottom.
    let bottom_up = demands.iter().copied().enumerate().rev();
    bottom_up.max_by_key(|(_, demand)| demand.percent(profile)).unwrap_or_default()
}

fn show_usage(panel: &mut Panel, name: &str, used: u32, limit: u32) {
    let color = if used > limit { ink::RED } else { ink::PAPER };
    panel.pair(name, color, format_args!("{used} / {limit}"));
}

/// Says which limit a sprite ran into and what took its room, such as "line 80 taken by 3 coin, 5 walker".
fn explain_drop<G: Game>(
    console: &Console<G>,
    dropped: &DroppedSprite,
    sprites: &[Peeked],
    demands: &[Demand],
) -> String {
    let y = i32::from(dropped.first_line);
    // If its line had room, then it was the limit for the whole screen.
    let line_had_room = demands.get(y as usize).is_some_and(|demand| demand.percent(console.rom().profile()) <= 100);

    let mut count_by_class = BTreeMap::new();
    for other in sprites {
        let competes = line_had_room || crosses_line(other, y);
        if competes && !was_dropped(console, other) {
            *count_by_class.entry(sprite_name(console, other.tag).class).or_insert(0) += 1;
        }
    }
    let rivals: Vec<_> = count_by_class.iter().map(|(class, count)| format!("{count} {class}")).collect();
    let rivals = rivals.join(", ");
    if line_had_room { format!("screen full by {rivals}") } else { format!("line {y} taken by {rivals}") }
}
