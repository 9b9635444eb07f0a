//! Draws a dialogue.

use tilebeam::{Color, Picture, Point, Rect, Scene};

use super::super::interludes::CHARACTERS_PER_TICK;
use super::super::{Phase, Platformer, Skin};
use super::layout::{GAP, Layout, List, fitted, note_room};
use super::{Lines, Row};

/// The arrow that asks for a press moves up and down once in this many ticks.
const BOB_TICKS: u64 = 40;

impl Platformer {
    /// Draws the dialogue that is being read, if there is one.
    pub(crate) fn draw_talk(&self, scene: &mut Scene, skin: &Skin) {
        let rom = scene.rom();
        let Phase::Reading { speaker, page, ticks } = self.phase else { return };
        if !self.talks(rom) {
            return;
        }
        let lines = self.lines(rom, speaker);
        let layout = Layout::new(self, rom, lines, page);
        let typed = (ticks as usize).saturating_mul(CHARACTERS_PER_TICK);
        let is_written = typed >= layout.characters();
        let list = layout.list.as_ref().filter(|_| is_written);

        if let Some(panel) = layout.panel {
            skin.frame_around(scene, panel);
            let top = draw_speaker(scene, skin, &layout, lines.speaker);
            let choice = list.and_then(|list| Some((list, lines.choices().nth(self.talk.cursor)?)));
            match choice.and_then(|(list, choice)| description(scene, &layout, list, &choice)) {
                // The question stays if there is room for both.
                Some(about) if layout.has_room_below(top, about) => {
                    draw_rows(scene, skin.paper, &layout, top, layout.shown_rows(), typed);
                    let below = top + layout.shown_rows().count() as i32 * layout.line_height;
                    draw_description(scene, skin.dim(), &layout, below, about);
                }
                Some(about) => draw_description(scene, skin.paper, &layout, top, about),
                None => draw_rows(scene, skin.paper, &layout, top, layout.shown_rows(), typed),
            }
            if is_written && list.is_none() {
                let bob = (scene.ticks() * 2 / BOB_TICKS % 2) as i32;
                let corner = Point::new(panel.right(), panel.bottom() + (bob - 2) * layout.scale);
                draw_arrow(scene, corner, 1, layout.scale, skin.accent);
            }
        }
        if let Some(list) = list {
            self.draw_list(scene, skin, &layout, list, lines);
        }
    }

    fn draw_list(&self, scene: &mut Scene, skin: &Skin, layout: &Layout, list: &List, lines: Lines) {
        let rom = scene.rom();
        let scale = layout.scale;
        skin.frame_around(scene, list.panel);
        let mut bar = Rect { h: list.row_height, ..list.rows };
        for (number, choice) in lines.choices().enumerate().skip(list.shown.start).take(list.shown.len()) {
            let is_chosen = number == self.talk.cursor;
            if is_chosen {
                scene.fill(bar, if choice.is_disabled { skin.ink.mix(skin.paper, 1, 4) } else { skin.accent });
            }
            let color = match (choice.is_disabled, is_chosen) {
                (true, _) => skin.ink.mix(skin.paper, 1, 2),
                (false, true) => skin.ink,
                (false, false) => skin.paper,
            };
            let inside = bar.grown(-GAP * scale / 2, 0);
            if let Some(icon) = rom.picture(choice.icon).filter(|_| !choice.icon.is_empty()) {
                let size = fitted(rom, icon, 2 * layout.line_height);
                draw_picture(scene, icon, Rect::at(Point::new(inside.x, bar.center().y - size.y / 2), size));
            }
            let y = bar.y + (bar.h - layout.line_height) / 2;
            let room = room_for_text(scene, layout, list, &choice);
            let labels = scene.labels;
            if rom.text_width(choice.text) <= room {
                scene
                    .text((inside.x + list.indent, y), labels.fill_in(choice.text, usize::MAX))
                    .color(color)
                    .scale(scale);
            } else {
                scene.text((inside.x + list.indent, y), rom.shortened(choice.text, room)).color(color).scale(scale);
            }
            let note = rom.shortened(choice.note, inside.w / scale / 2);
            scene.text((inside.right(), y), note).color(color).scale(scale).right_aligned();
            bar.y += list.row_height;
        }

        let middle = list.panel.center().x;
        if list.shown.start > 0 {
            draw_arrow(scene, Point::new(middle, list.rows.y - 3 * scale), -1, scale, skin.accent);
        }
        if list.shown.end < list.count {
            draw_arrow(scene, Point::new(middle, list.rows.bottom() + 2 * scale), 1, scale, skin.accent);
        }
    }
}

/// Returns the width that a choice's text has in its row, before scaling.
fn room_for_text(scene: &Scene, layout: &Layout, list: &List, choice: &Row) -> i32 {
    let row = (list.rows.w - list.indent) / layout.scale - GAP;
    row - note_room(scene.rom(), choice).min(row / 2 + GAP)
}

/// Returns what the box says of a choice: its description, or its whole text if the list has had to shorten that.
fn description<'a>(scene: &Scene, layout: &Layout, list: &List, choice: &Row<'a>) -> Option<&'a str> {
    if !choice.about.is_empty() {
        return Some(choice.about);
    }
    Some(choice.text).filter(|text| scene.rom().text_width(text) > room_for_text(scene, layout, list, choice))
}

/// Draws the portrait and the name, and returns the top of the text.
fn draw_speaker(scene: &mut Scene, skin: &Skin, layout: &Layout, name: &str) -> i32 {
    if let Some((picture, place)) = layout.portrait {
        draw_picture(scene, picture, place);
    }
    let area = layout.text_area;
    if name.is_empty() {
        return area.y;
    }
    let name = scene.rom().shortened(name, area.w / layout.scale);
    scene.text(area.corner(), name).color(skin.accent).scale(layout.scale);
    area.y + layout.line_height
}

/// Draws as much of a picture as fits in a box. A panel with no border does just that.
fn draw_picture(scene: &mut Scene, picture: Picture, place: Rect) {
    scene.panel(picture, place, 0);
}

/// Draws the first `typed` characters of some rows.
fn draw_rows<'a>(
    scene: &mut Scene,
    color: Color,
    layout: &Layout,
    mut y: i32,
    rows: impl Iterator<Item = &'a str>,
    mut typed: usize,
) {
    let labels = scene.labels;
    for row in rows {
        scene.text((layout.text_area.x, y), labels.fill_in(row, typed)).color(color).scale(layout.scale);
        typed = typed.saturating_sub(row.chars().count());
        y += layout.line_height;
    }
}

/// Draws as many rows of a text as the box has room for. If there are more, the last ends in an ellipsis.
fn draw_description<'a>(scene: &mut Scene, color: Color, layout: &Layout<'a>, top: i32, text: &'a str) {
    let room = (((layout.text_area.bottom() - top) / layout.line_height).max(1) as usize).min(layout.rows_in_box());
    let rows = layout.rows_of(text);
    let Some(last) = rows.clone().nth(room - 1).filter(|_| rows.clone().nth(room).is_some()) else {
        return draw_rows(scene, color, layout, top, rows, usize::MAX);
    };
    draw_rows(scene, color, layout, top, rows.take(room - 1), usize::MAX);
    let rest = &text[last.as_ptr().addr() - text.as_ptr().addr()..];
    let shortened = scene.rom().shortened(rest, layout.text_area.w / layout.scale);
    let y = top + (room as i32 - 1) * layout.line_height;
    scene.text((layout.text_area.x, y), shortened).color(color).scale(layout.scale);
}

/// Draws a small triangle whose base has its middle at `base`. It points down for a `direction` of 1, and up for -1.
pub(crate) fn draw_arrow(scene: &mut Scene, base: Point, direction: i32, scale: i32, color: Color) {
    for step in 0..3 {
        let half_width = (2 - step) * scale;
        scene.fill(
            Rect::new(base.x - half_width, base.y + direction * step * scale, 2 * half_width + scale, scale),
            color,
        );
    }
}
