//! The list of a folder's levels: pages of thumbnails, each with its name and its best time.

use super::Flow;
use super::painter::{Painter, clock_time};
use crate::console::{Scene, Tick};
use crate::input::Button;
use crate::math::{Point, Rect};
use crate::ppu::Color;
use crate::rom::Project;

const COLUMNS: usize = Project::GALLERY.x as usize;
pub(super) const PER_PAGE: usize = COLUMNS * Project::GALLERY.y as usize;

/// Returns the box of the thumbnail in one place of a page.
pub(super) fn thumbnail_box(painter: &Painter, place: usize) -> Rect {
    let size = Project::thumbnail_size(painter.screen);
    let top = painter.row_height * 3 / 2;
    let cell = Point::new(painter.screen.x, painter.screen.y - top).cell(Project::GALLERY);
    let card_height = size.y + painter.row_height + 2 * painter.scale;
    let column = (place % COLUMNS) as i32;
    let row = (place / COLUMNS) as i32;
    let corner = Point::new(column * cell.x + (cell.x - size.x) / 2, top + row * cell.y + (cell.y - card_height) / 2);
    Rect::at(corner, size)
}

impl Flow {
    pub(super) fn move_in_gallery(&mut self, tick: &mut Tick, project: &Project) {
        let pad = tick.menu_pad();
        let last = project.levels - 1;
        let before = self.cursor;
        if pad.pressed(Button::Right) {
            self.cursor = if before == last { 0 } else { before + 1 };
        } else if pad.pressed(Button::Left) {
            self.cursor = before.checked_sub(1).unwrap_or(last);
        } else if pad.pressed(Button::Down) && before / COLUMNS < last / COLUMNS {
            self.cursor = (before + COLUMNS).min(last);
        } else if pad.pressed(Button::Up) {
            self.cursor = before.checked_sub(COLUMNS).unwrap_or(before);
        }
        if self.cursor != before {
            tick.sound("blip");
        }
    }

    pub(super) fn draw_gallery(&self, scene: &mut Scene, project: &Project, painter: &Painter) {
        let rom = scene.rom();
        let skin = painter.skin;
        let scale = painter.scale;
        scene.backdrop(skin.ink);

        let margin = painter.character.x;
        let heading_y = painter.row_height / 2;
        let title_columns = (painter.screen.x / painter.character.x - 14).max(1) as usize;
        scene
            .text((margin, heading_y), format_args!("{:.title_columns$}", rom.title()))
            .color(skin.accent)
            .scale(scale);
        let position = format_args!("{} of {}", self.cursor + 1, project.levels);
        scene.text((painter.screen.x - margin, heading_y), position).color(skin.dim()).scale(scale).right_aligned();

        let first = self.cursor / PER_PAGE * PER_PAGE;
        for (level, name) in rom.level_names().enumerate().skip(first).take(PER_PAGE) {
            let frame = thumbnail_box(painter, level - first);
            let is_chosen = level == self.cursor;
            // Scrolling a layer one way moves its picture the other.
            scene.layer(Project::thumbnail(level)).scroll = -frame.corner();
            let (color, width) =
                if is_chosen { (skin.accent, 2 * scale) } else { (skin.ink.mix(skin.paper, 1, 3), scale) };
            draw_border(scene, frame, width, color);

            // A name that is too long keeps its end, where its number is.
            let name_or_title = scene.rom().level_title(level).unwrap_or(name);
            let columns = (painter.screen.x / Project::GALLERY.x / painter.character.x - 1).max(1) as usize;
            let cut = name_or_title.char_indices().rev().nth(columns - 1).map_or(0, |(at, _)| at);
            let color = if is_chosen { skin.accent } else { skin.paper };
            scene
                .text((frame.center().x, frame.bottom() + 3 * scale), &name_or_title[cut..])
                .color(color)
                .scale(scale)
                .centered();

            if let Some(&best) = self.best.get(name) {
                let bar = Rect { y: frame.bottom() - painter.character.y, h: painter.character.y, ..frame };
                scene.fill(bar, skin.ink.with_alpha(200));
                scene
                    .text((bar.center().x, bar.y), format_args!("★ {}", clock_time(best)))
                    .color(skin.paper)
                    .scale(scale)
                    .centered();
            }
        }
    }
}

fn draw_border(scene: &mut Scene, inside: Rect, width: i32, color: Color) {
    let outside = inside.grown(width, width);
    scene.fill(Rect { h: width, ..outside }, color);
    scene.fill(Rect { y: inside.bottom(), h: width, ..outside }, color);
    scene.fill(Rect { w: width, ..outside }, color);
    scene.fill(Rect { x: inside.right(), w: width, ..outside }, color);
}
