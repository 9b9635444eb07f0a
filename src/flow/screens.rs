//! How the stock screens look.

use std::fmt::{self, Display, Write};

use super::{CHEER_TICKS, FADE_TICKS, Flow, Project, Screen};
use crate::console::Scene;
use crate::kit::{Skin, text_scale, wrapped};
use crate::math::{Point, Rect};
use crate::pace::TICKS_PER_SECOND;
use crate::ppu::Color;
use crate::script;

/// For how long a level's title is shown.
const TITLE_TICKS: u32 = 150;
/// The credits rise a pixel in this many ticks.
const CREDITS_TICKS: u32 = 3;
const ALARM: Color = Color::hex(0x9c2449);

/// Minutes, seconds and hundredths.
fn time(ticks: u32) -> impl Display {
    let seconds = ticks / TICKS_PER_SECOND;
    let hundredths = ticks % TICKS_PER_SECOND * 100 / TICKS_PER_SECOND;
    fmt::from_fn(move |f| write!(f, "{}:{:02}.{hundredths:02}", seconds / 60, seconds % 60))
}

/// The measures and colours that every screen is drawn with.
struct Pen {
    skin: Skin,
    scale: i32,
    /// Of a character.
    pitch: Point,
    /// From one entry of a menu to the next.
    row: i32,
    size: Point,
}

impl Pen {
    fn columns(&self) -> i32 {
        (self.size.x / self.pitch.x - 4).max(4)
    }

    fn centered(&self, scene: &mut Scene, y: i32, text: impl Display, color: Color, scale: i32) {
        scene.text((self.size.x / 2, y), text).color(color).shadow(self.skin.ink).scale(self.scale * scale).centered();
    }

    /// As large as fits, up to `most` times.
    fn heading(&self, scene: &mut Scene, y: i32, text: &str, most: i32) {
        self.centered(
            scene,
            y,
            text,
            self.skin.accent,
            (self.columns() / text.chars().count().max(1) as i32).clamp(1, most),
        );
    }

    /// A box for some rows with its middle at `middle`, kept on the screen.
    fn panel(&self, scene: &mut Scene, columns: i32, rows: i32, middle: i32) -> Rect {
        let size = Point::new(columns.min(self.columns()) * self.pitch.x, rows * self.row);
        let top = (middle - size.y / 2).min(self.size.y - size.y - 8 * self.scale).max(6 * self.scale);
        self.skin.frame_around(scene, Rect::new((self.size.x - size.x) / 2, top, size.x, size.y))
    }

    /// A row of a panel, with something at its left and its right.
    fn pair(&self, scene: &mut Scene, panel: Rect, row: i32, left: impl Display, right: impl Display, color: Color) {
        let y = panel.y + row * self.row + self.scale;
        scene.text((panel.x, y), left).color(color).scale(self.scale);
        scene.text((panel.right(), y), right).color(color).scale(self.scale).right_aligned();
    }

    fn highlight(&self, scene: &mut Scene, panel: Rect, row: i32) {
        scene.fill(
            Rect::new(panel.x, panel.y + row * self.row, panel.w, self.row).grown(2 * self.scale, 0),
            self.skin.accent,
        );
    }
}

impl Flow {
    pub(super) fn draw_screen(&self, scene: &mut Scene, project: &Project) {
        let scale = text_scale(scene.rom());
        let size = scene.size();
        let pitch = scene.character_size() * scale;
        let pen = &Pen { skin: project.skin(), scale, pitch, row: pitch.y + 2 * scale, size };
        if self.is_in_level() {
            self.draw_level(scene, project, pen);
        } else {
            self.draw_backdrop(scene, project, pen);
        }
        match self.screen {
            Screen::Playing => {}
            Screen::Title => self.draw_title(scene, project, pen),
            Screen::Levels => self.draw_levels(scene, project, pen),
            Screen::Credits => self.draw_credits(scene, project, pen),
            Screen::Paused | Screen::GameOver => {
                scene.fill(Rect::at(Point::ZERO, size), pen.skin.ink.with_alpha((self.ticks.min(10) * 16) as u8));
                pen.heading(
                    scene,
                    size.y / 5,
                    project.word(if self.screen == Screen::Paused { "paused" } else { "game_over" }),
                    2,
                );
                self.draw_menu(scene, project, pen, size.y * 3 / 5);
            }
        }
        if let Some((_, ticks)) = self.fade {
            // Bars close from the left, one after another down the screen, and open again in the same way.
            let bar = 12 * scale;
            for top in (0..size.y).step_by(bar as usize) {
                let swept = |ticks: u32| {
                    (size.x * (2 * ticks as i32 * size.y - FADE_TICKS as i32 * top) / (FADE_TICKS as i32 * size.y))
                        .clamp(0, size.x)
                };
                let left = swept(ticks.saturating_sub(FADE_TICKS));
                scene.fill(Rect::new(left, top, swept(ticks) - left, bar), pen.skin.ink);
            }
        }
        if let Some(failure) = &self.memory.failure {
            let top = 8 * scale;
            let columns = pen.columns() as usize;
            scene.fill(Rect::at(Point::ZERO, size), Skin::STOCK.ink.with_alpha(240));
            scene.fill(Rect::new(0, top, size.x, pen.row), ALARM);
            scene.text((2 * pitch.x, top + scale), "Script error").color(Skin::STOCK.paper).scale(scale);
            let (place, cause) = failure.split_once(": ").unwrap_or(("", failure));
            let text = fmt::from_fn(|f| {
                wrapped(place, columns)
                    .chain("\n\n".chars())
                    .chain(wrapped(cause, columns))
                    .chain("\n\n".chars())
                    .chain(wrapped("Mend the script and save it to go on.", columns))
                    .try_for_each(|c| f.write_char(c))
            });
            scene.text((2 * pitch.x, top + 2 * pen.row), text).color(Skin::STOCK.paper).scale(scale);
        }
    }

    fn draw_level(&self, scene: &mut Scene, project: &Project, pen: &Pen) {
        script::draw_back(&self.memory, scene);
        self.platformer.draw_world(scene);
        script::draw_front(&self.memory, scene);
        self.platformer.draw_front(scene, &project.skin());
        if !project.has_menus {
            return self.platformer.draw_result(scene);
        }
        if let Some(lives) = self.lives(project).filter(|_| self.platformer.has_hero()) {
            pen.centered(scene, pen.scale, format_args!("×{lives}"), pen.skin.paper, 1);
        }
        let title = project.titles.get(self.level).filter(|title| !title.is_empty());
        if let Some(title) = title.filter(|_| {
            self.platformer.ticks() < TITLE_TICKS && self.screen == Screen::Playing && self.platformer.is_playing()
        }) {
            let width = (title.chars().count() as i32 + 2) * pen.pitch.x;
            let out =
                (self.platformer.ticks().min(TITLE_TICKS - self.platformer.ticks()) as i32 * width / 12).min(width);
            let tab = Rect::new(out - width, 2 * pen.row, width, pen.row);
            scene.fill(Rect { w: width + 2 * pen.scale, ..tab }, pen.skin.accent);
            scene.fill(tab, pen.skin.ink);
            scene.text((tab.x + pen.pitch.x, tab.y + pen.scale), title).color(pen.skin.paper).scale(pen.scale);
        }
        if self.platformer.won_ticks() > Some(CHEER_TICKS) {
            let panel = pen.panel(scene, 22, 6, pen.size.y * 2 / 5);
            let paper = pen.skin.paper;
            pen.heading(scene, panel.y + pen.scale, project.word("clear"), 1);
            if self.platformer.has_hero() {
                pen.pair(scene, panel, 2, project.word("coins"), self.platformer.coins(), paper);
            }
            pen.pair(scene, panel, 3, project.word("time"), time(self.platformer.ticks()), paper);
            let best = self.best.get(&scene.rom().stage().name).copied().unwrap_or(0);
            let (word, color) = if self.record { ("record", pen.skin.accent) } else { ("best", paper) };
            pen.pair(scene, panel, 4, project.word(word), time(best), color);
            if scene.ticks() % 40 < 28 {
                pen.pair(scene, panel, 5, "", '▶', pen.skin.accent);
            }
        }
    }

    /// The backdrop's map, or else the first level, drifting to and fro.
    fn draw_backdrop(&self, scene: &mut Scene, project: &Project, pen: &Pen) {
        let rom = scene.rom();
        let view = scene.rom().view_size();
        scene.backdrop(pen.skin.ink);
        if let Some(bounds) = rom.level().areas().first().map(|area| area.bounds) {
            let room = u64::from((bounds.w - view.x).max(0).unsigned_abs());
            let along = (scene.ticks() / 3).checked_rem(2 * room).map_or(0, |along| along.min(2 * room - along)) as i32;
            let y = (rom.level().start().y - view.y * 3 / 4)
                .min(bounds.bottom() - view.y)
                .max(bounds.y.min(bounds.bottom() - view.y));
            scene.level((bounds.x + if room < 32 { room as i32 / 2 } else { along }, y));
        }
        let dimming = match self.screen {
            Screen::Title if project.backdrop.is_some() => 0,
            Screen::Title => 72,
            _ => 150,
        };
        for line in scene.lines().iter_mut() {
            line.fade = pen.skin.ink.with_alpha(dimming);
        }
    }

    fn draw_menu(&self, scene: &mut Scene, project: &Project, pen: &Pen, middle: i32) {
        let words = self.entries(scene.rom(), project).map(|entry| project.word(entry));
        let widest = words.clone().map(|word| word.chars().count()).max().unwrap_or(0);
        let panel = pen.panel(scene, widest as i32 + 4, words.clone().count() as i32, middle);
        pen.highlight(scene, panel, self.cursor as i32);
        for (row, word) in words.enumerate() {
            let color = if row == self.cursor { pen.skin.ink } else { pen.skin.paper };
            scene
                .text((panel.center().x, panel.y + row as i32 * pen.row + pen.scale), word)
                .color(color)
                .scale(pen.scale)
                .centered();
        }
    }

    fn draw_title(&self, scene: &mut Scene, project: &Project, pen: &Pen) {
        // As a layer it spends no sprites, which on a small machine it would run out of.
        match scene.rom().picture(project.logo).map(|logo| scene.rom().picture_size(logo)) {
            Some(size) => {
                let bob = (crate::math::Fx::ratio((scene.ticks() % 180) as i32, 180).sin_turns() * 2).round();
                scene.layer("#logo").scroll =
                    Point::new((size.x - pen.size.x) / 2, (size.y / 2 - pen.size.y / 4).min(-4) + bob);
            }
            None => pen.heading(scene, pen.size.y / 6, scene.rom().title(), 3),
        }
        self.draw_menu(scene, project, pen, pen.size.y * 2 / 3);
    }

    fn draw_levels(&self, scene: &mut Scene, project: &Project, pen: &Pen) {
        let rom = scene.rom();
        let rows = project.levels.min((pen.size.y / pen.row - 4).max(1) as usize);
        let first = self.cursor.saturating_sub(rows / 2).min(project.levels - rows);
        let panel = pen.panel(scene, 36, rows as i32, pen.size.y / 2 + pen.row);
        pen.heading(
            scene,
            (panel.y - 3 * pen.row).max(0),
            project.word("levels"),
            if panel.y > 3 * pen.row { 2 } else { 1 },
        );
        pen.highlight(scene, panel, (self.cursor - first) as i32);
        for (number, name) in rom.level_names().enumerate().skip(first).take(rows) {
            let open = number <= self.frontier(rom, project);
            let best = self.best.get(name);
            let title =
                project.titles.get(number).map(String::as_str).filter(|title| !title.is_empty()).unwrap_or(name);
            let room = (panel.w / pen.pitch.x - 11).max(1) as usize;
            let color = [pen.skin.ink.mix(pen.skin.paper, 1, 3), pen.skin.paper, pen.skin.ink]
                [usize::from(open) + usize::from(number == self.cursor)];
            let best = fmt::from_fn(|f| best.iter().try_for_each(|&&best| time(best).fmt(f)));
            pen.pair(
                scene,
                panel,
                (number - first) as i32,
                format_args!("{:>2} {:.room$}", number + 1, if open { title } else { "· · ·" }),
                best,
                color,
            );
        }
    }

    /// They rise until the last words are in the middle. A line that starts with `#` is a heading.
    fn draw_credits(&self, scene: &mut Scene, project: &Project, pen: &Pen) {
        let columns = pen.columns() as usize;
        let height = |line: &str| {
            (1 + wrapped(line, columns).filter(|&c| c == '\n').count() as i32) * pen.pitch.y + 2 * pen.scale
        };
        let whole = project.credits.lines().map(height).sum::<i32>() + pen.size.y * 2 / 3;
        let mut y = pen.size.y * 2 / 3
            - ((self.ticks / CREDITS_TICKS).min(1 << 20) as i32 * pen.scale).min(whole + pen.size.y / 4);
        y = if project.credits.is_empty() { -pen.size.y / 4 } else { y };
        for line in project.credits.lines() {
            let (text, color) =
                line.strip_prefix('#').map_or((line, pen.skin.paper), |heading| (heading, pen.skin.accent));
            if (-height(line)..pen.size.y).contains(&y) {
                pen.centered(
                    scene,
                    y,
                    fmt::from_fn(|f| wrapped(text.trim(), columns).try_for_each(|c| f.write_char(c))),
                    color,
                    1,
                );
            }
            y += height(line);
        }
        pen.heading(scene, y + pen.size.y * 2 / 3, project.word("the_end"), 2);
    }
}
