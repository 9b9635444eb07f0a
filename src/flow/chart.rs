//! The map screen, which shows the rooms that the hero has been in.

use super::Flow;
use super::painter::Painter;
use crate::console::{Game, Scene};
use crate::kit::title_of;
use crate::math::{Point, Rect};
use crate::rom::Chart;

const BLINK_PERIOD_TICKS: u32 = 40;
const BLINK_ON_TICKS: u32 = 28;
const BACKGROUND_ALPHA: u8 = 200;
/// While few rooms are known, they are drawn up to this many times as large.
const MAX_ZOOM: i32 = 3;
/// These are the sides of the marks, in pixels.
const HERO_MARK: i32 = 5;
const SAVEPOINT_MARK: i32 = 1;

impl Flow {
    pub(super) fn draw_chart(&self, scene: &mut Scene, painter: &Painter) {
        let rom = painter.rom;
        let skin = painter.skin;
        let level = rom.level();
        let rooms = &rom.stage().chart.rooms;
        let here = self.platformer.area();
        painter.fill_screen(scene, skin.ink.with_alpha(BACKGROUND_ALPHA));
        let paper = skin.frame_around(scene, Chart::room_on(painter.screen, painter.scale));

        let title = title_of(rom, here).map_or(painter.words.get("map"), |title| painter.words.translate(title));
        painter.centered(scene, 2 * painter.scale, painter.shortened(title, painter.width()), skin.accent, 1);
        let visited = (0..rooms.len()).filter(|&area| self.platformer.has_visited(area)).count();
        let footer = Rect { y: painter.screen.y - painter.row_height - painter.scale, ..paper };
        let key = scene.labels.fill_in("{b}", usize::MAX);
        let [back, counted] = ["back", "rooms"].map(|word| painter.shortened(painter.words.get(word), paper.w / 3));
        let count = format_args!("{counted} {visited}/{}", rooms.len());
        painter.row(scene, footer, 0, format_args!("{key}: {back}"), count, skin.dim());

        let Some(page) = rooms.get(here).map(|room| room.page) else { return };
        let is_shown =
            |area: usize| self.platformer.has_visited(area) && rooms.get(area).is_some_and(|room| room.page == page);
        let shown = rooms.iter().enumerate().filter(|&(area, _)| is_shown(area)).map(|(_, room)| room);
        let known = shown.clone().fold(Rect::default(), |known, room| known.union(room.place));
        let zoom = (paper.w / known.w.max(1)).min(paper.h / known.h.max(1)).clamp(1, MAX_ZOOM);
        let on_screen = |at: Point| paper.center() + (at - known.center()) * zoom;
        for room in shown {
            scene.icon(room.picture, on_screen(room.place.corner())).scale(zoom);
        }

        let mut mark = |area: usize, at: Point, side: i32, color| {
            let middle = on_screen(rooms[area].project(level.areas()[area].bounds, at));
            let dot = Rect::centered_at(middle, Point::splat((side + zoom) * painter.scale));
            scene.fill(dot.grown(painter.scale, painter.scale), skin.ink);
            scene.fill(dot, color);
        };
        // The hero's mark is the larger, so that it shows as a ring around a save point at which he stands.
        if let Some(hero) = self.platformer.hero().filter(|_| self.ticks % BLINK_PERIOD_TICKS < BLINK_ON_TICKS) {
            mark(here, hero.rect.center(), HERO_MARK, skin.paper);
        }
        for savepoint in level.spawns().iter().filter(|spawn| spawn.class == "savepoint" && is_shown(spawn.area)) {
            mark(savepoint.area, savepoint.rect.center(), SAVEPOINT_MARK, skin.accent);
        }
    }
}
