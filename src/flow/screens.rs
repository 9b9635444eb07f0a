//! How the stock screens look. Nothing here may allocate, since it runs for every frame.

use std::fmt::{self, Display};

use super::layout::{MAX_ENTRY_ROWS, results_panel};
use super::menus::Entry;
use super::painter::{MARGIN_COLUMNS, Painter, clock_time};
use super::{FADE_TICKS, Flow, Screen};
use crate::console::Scene;
use crate::kit::{Skin, StatusItem, draw_arrow};
use crate::math::{Fx, Point, Rect};
use crate::pace::TICKS_PER_SECOND;
use crate::ppu::Color;
use crate::rom::{Project, Rom};
use crate::script;

/// A level's title is shown for this long, and takes the second time to slide in and again to slide out.
const LEVEL_TITLE_TICKS: u32 = 150;
const LEVEL_TITLE_SLIDE_TICKS: i32 = 12;

/// What a level has to tell its player, such as that the hero has a double jump, is shown for this long.
const ADVICE_TICKS: u32 = 330;

const BLINK_PERIOD_TICKS: u64 = 40;
const BLINK_ON_TICKS: u64 = 28;

/// Behind the pause menu the level grows darker for this long, by so much alpha on each tick.
const DARKEN_TICKS: u32 = 10;
const DARKEN_ALPHA_PER_TICK: u32 = 16;
/// These are the alphas of the ink that is laid over the level behind the title, and behind the other menus.
const TITLE_DIMMING: u8 = 72;
const MENU_DIMMING: u8 = 150;

const DRIFT_TICKS_PER_PIXEL: u64 = 3;
/// A backdrop with less room than this to drift in stands still, in the middle.
const MIN_DRIFT_PIXELS: u64 = 32;

const LOGO_BOB_TICKS: u64 = 180;
const LOGO_BOB_PIXELS: i32 = 2;
const LOGO_TOP_MARGIN: i32 = 4;

/// A level's number and best time take this much of its row.
const NUMBER_AND_TIME_COLUMNS: i32 = 11;
const TIME_COLUMNS: i32 = 8;
/// A save slot's number, hearts and time take this much of its row.
const SLOT_FIGURE_COLUMNS: i32 = 13;

const CREDITS_TICKS_PER_PIXEL: u32 = 3;
/// This keeps the sums from overflowing when the credits are left running.
const MAX_CREDITS_SCROLL: u32 = 1 << 20;

const WIPE_BAR_HEIGHT: i32 = 12;
const ERROR_BANNER_TOP: i32 = 8;
const ERROR_BANNER_COLOR: Color = Color::hex(0x9c2449);
const ERROR_BACKGROUND: Color = Skin::STOCK.ink.with_alpha(240);

impl Flow {
    pub(super) fn draw_screen(&self, scene: &mut Scene, project: &Project) {
        let painter = &self.painter(scene.rom());
        let is_scripted = self.screen.is_scripted(project);
        let is_in_gallery = self.screen == Screen::Levels && project.is_folder;
        script::draw_back(&self.memory.screen_shapes, scene);
        if self.is_in_level() {
            self.draw_level(scene, project, painter);
        } else if !is_in_gallery {
            self.draw_backdrop(scene, project, painter);
        }
        match self.screen {
            _ if is_scripted => script::draw_front(&self.memory.screen_shapes, scene),
            Screen::Playing | Screen::Results => {}
            Screen::Title => self.draw_title(scene, project, painter),
            Screen::Levels if is_in_gallery => self.draw_gallery(scene, project, painter),
            Screen::Levels => self.draw_level_list(scene, project, painter),
            Screen::Credits => self.draw_credits(scene, project, painter),
            Screen::Map => self.draw_chart(scene, painter),
            Screen::Paused => self.draw_menu_over_level(scene, painter, "paused"),
            Screen::GameOver => self.draw_menu_over_level(scene, painter, "game_over"),
            Screen::Slots => self.draw_headed_menu(scene, painter, "slots"),
            Screen::Erase => self.draw_headed_menu(scene, painter, "erase"),
            Screen::ConfirmErase => self.draw_erase_question(scene, painter),
        }
        if is_scripted || self.screen == Screen::Playing {
            self.platformer.draw_talk(scene, &painter.skin);
        }
        if let Some((_, ticks)) = self.fade {
            draw_wipe(scene, painter, ticks);
        }
        if let Some(failure) = &self.memory.failure {
            draw_script_error(scene, painter, failure);
        }
    }

    fn draw_level(&self, scene: &mut Scene, project: &Project, painter: &Painter) {
        script::draw_back(&self.memory.shapes, scene);
        self.platformer.draw_world(scene);
        script::draw_front(&self.memory.shapes, scene);
        let lives = self.lives_left(project).filter(|_| project.has_menus && self.platformer.has_hero());
        let is_styled = painter.rom.rules().styles_interface();
        let lives_item = lives.filter(|_| is_styled).map(StatusItem::Lives);
        let mut items = lives_item.into_iter().chain(script::status_items(&self.memory.shapes));
        self.platformer.draw_front(scene, &painter.skin, &mut items);
        if self.ticks < ADVICE_TICKS && self.screen == Screen::Playing && self.platformer.is_playing() {
            draw_advice(scene, painter);
        }
        if !project.has_menus || self.platformer.is_race() {
            if self.platformer.is_race() || self.level_beyond_goal(scene.rom()).is_none() {
                self.platformer.draw_result(scene);
            }
            return;
        }

        if let Some(lives) = lives.filter(|_| !is_styled) {
            painter.centered(scene, painter.scale, format_args!("×{lives}"), painter.skin.paper, 1);
        }
        let of_level = scene.rom().level_title(self.level).map(|title| (title, self.platformer.ticks()));
        if let Some((title, ticks)) = self.platformer.arrival(scene.rom()).or(of_level)
            && ticks < LEVEL_TITLE_TICKS
            && self.screen == Screen::Playing
            && self.platformer.is_playing()
        {
            draw_level_title(scene, painter, painter.words.translate(title), ticks);
        }
        if self.shows_results(project) && !Screen::Results.is_scripted(project) {
            self.draw_results(scene, project, painter);
        }
    }

    fn draw_results(&self, scene: &mut Scene, project: &Project, painter: &Painter) {
        let Skin { paper, accent, .. } = painter.skin;
        let panel = painter.skin.frame_around(scene, results_panel(painter));
        let clear = painter.shortened(painter.words.get("clear"), panel.w);
        painter.centered(scene, painter.text_y(panel, 0), clear, accent, 1);
        let word = |key| painter.shortened(painter.words.get(key), panel.w - TIME_COLUMNS * painter.character.x);
        if self.platformer.has_hero() {
            painter.row(scene, panel, 2, word("coins"), self.platformer.coins(), paper);
        }
        painter.row(scene, panel, 3, word("time"), clock_time(self.platformer.ticks()), paper);

        let best = self.best.get(&scene.rom().stage().name).copied().unwrap_or(0);
        let (key, color) = if self.record { ("record", accent) } else { ("best", paper) };
        painter.row(scene, panel, 4, word(key), clock_time(best), color);
        if project.is_folder
            && let Some(next) = self.next_level(scene.rom()).and_then(|next| scene.rom().level_names().nth(next))
        {
            painter.row(scene, panel, 5, format_args!("{}: {next:.14}", word("next")), "", accent);
        }
        if scene.ticks() % BLINK_PERIOD_TICKS < BLINK_ON_TICKS {
            painter.row(scene, panel, 5, "", '▶', accent);
        }
    }

    /// Draws the backdrop's map, or else the first level, drifting to and fro.
    fn draw_backdrop(&self, scene: &mut Scene, project: &Project, painter: &Painter) {
        let rom = scene.rom();
        scene.backdrop(painter.skin.ink);
        if let Some(area) = rom.level().areas().first() {
            scene.level(drifting_camera(rom, area.bounds, scene.ticks()));
        }
        let dimming = match self.screen {
            screen if screen.is_scripted(project) => return,
            Screen::Title if project.backdrop.is_some() => 0,
            Screen::Title => TITLE_DIMMING,
            _ => MENU_DIMMING,
        };
        for line in scene.lines().iter_mut() {
            line.fade = painter.skin.ink.with_alpha(dimming);
        }
    }

    fn draw_menu_over_level(&self, scene: &mut Scene, painter: &Painter, heading: &str) {
        let alpha = self.ticks.min(DARKEN_TICKS) * DARKEN_ALPHA_PER_TICK;
        painter.fill_screen(scene, painter.skin.ink.with_alpha(alpha as u8));
        self.draw_headed_menu(scene, painter, heading);
    }

    /// Draws the screen's menu under the word that has the key `heading`, which moves up for a long menu.
    fn draw_headed_menu(&self, scene: &mut Scene, painter: &Painter, heading: &str) {
        let bottom = self.top_of_menu(painter);
        let zoom = if bottom >= 2 * painter.character.y { 2 } else { 1 };
        let y = (painter.screen.y / 5).min(bottom - zoom * painter.character.y).max(0);
        painter.heading(scene, y, bottom, painter.words.get(heading), zoom);
        self.draw_menu(scene, painter);
    }

    /// Asks whether to erase a slot, and shows what is in it.
    fn draw_erase_question(&self, scene: &mut Scene, painter: &Painter) {
        self.draw_headed_menu(scene, painter, "erase_question");
        let slot = self.memory.slot;
        let y = self.menu_box(painter).panel.bottom() + painter.row_height;
        let title =
            painter.shortened(self.label(painter, Entry::Slot(slot)), painter.width() - 2 * painter.character.x);
        painter.centered(scene, y, format_args!("{} {title}", slot + 1), painter.skin.paper, 1);
    }

    /// Returns the line above the menu's frame.
    fn top_of_menu(&self, painter: &Painter) -> i32 {
        self.menu_box(painter).panel.y - 5 * painter.scale
    }

    fn draw_menu(&self, scene: &mut Scene, painter: &Painter) {
        let skin = painter.skin;
        let scale = painter.scale;
        let menu = self.menu_box(painter);
        skin.frame_around(scene, menu.panel);
        for (number, entry, row) in self.menu_rows(painter, &menu) {
            if number == self.cursor {
                scene.fill(row.grown(2 * scale, 0), skin.accent);
            }
            let color = if number == self.cursor { skin.ink } else { skin.paper };
            if let Entry::Slot(slot) = entry {
                self.draw_slot(scene, painter, slot, row.grown(-2 * scale, 0), color);
            } else {
                let label = painter.rom.wrapped(self.label(painter, entry), row.w / scale, MAX_ENTRY_ROWS);
                scene.text((row.center().x, row.y + scale), label).color(color).scale(scale).centered();
            }
            if entry == Entry::Language {
                painter.row(scene, row, 0, '◀', '▶', color);
            }
        }
        let right = menu.panel.right() + 2 * scale;
        if menu.shown.start > 0 {
            draw_arrow(scene, Point::new(right, menu.panel.y), -1, scale, skin.paper);
        }
        if menu.shown.end < menu.count {
            draw_arrow(scene, Point::new(right, menu.panel.bottom() - scale), 1, scale, skin.paper);
        }
    }

    fn draw_slot(&self, scene: &mut Scene, painter: &Painter, slot: u8, row: Rect, color: Color) {
        let title = painter
            .shortened(self.label(painter, Entry::Slot(slot)), row.w - SLOT_FIGURE_COLUMNS * painter.character.x);
        let figures = fmt::from_fn(|f| {
            let Some(saved) = self.memory.saved_game(slot) else { return Ok(()) };
            let seconds = saved.ticks / TICKS_PER_SECOND;
            write!(f, "♥{} {:>2}:{:02}", saved.hearts, seconds / 60, seconds % 60)
        });
        painter.row(scene, row, 0, format_args!("{} {title}", slot + 1), figures, color);
    }

    fn draw_title(&self, scene: &mut Scene, project: &Project, painter: &Painter) {
        let rom = scene.rom();
        let title = painter.words.translate(rom.title());
        match rom.picture(project.logo) {
            Some(logo) => draw_logo(scene, painter, rom.picture_size(logo)),
            None => painter.heading(scene, painter.screen.y / 6, self.top_of_menu(painter), title, 3),
        }
        self.draw_menu(scene, painter);
    }

    /// Draws as many levels as fit, scrolled so that the cursor is near the middle.
    fn draw_level_list(&self, scene: &mut Scene, project: &Project, painter: &Painter) {
        let rom = scene.rom();
        let (panel, shown) = self.level_list_panel(project, painter);
        painter.skin.frame_around(scene, panel);
        let first_shown = shown.start;

        let heading_y = panel.y - 3 * painter.row_height;
        let max_zoom = if heading_y > 0 { 2 } else { 1 };
        painter.heading(scene, heading_y.max(0), panel.y, painter.words.get("levels"), max_zoom);
        painter.highlight(scene, panel, (self.cursor - first_shown) as i32);

        let last_open = self.first_unwon_level(rom, project);
        let title_width = panel.w - NUMBER_AND_TIME_COLUMNS * painter.character.x;
        for (level, name) in rom.level_names().enumerate().skip(first_shown).take(shown.len()) {
            let is_open = level <= last_open;
            let title = if is_open { rom.level_title(level).unwrap_or(name) } else { "· · ·" };
            let title = painter.shortened(painter.words.translate(title), title_width);
            let label = format_args!("{:>2} {title}", level + 1);
            let best_time = fmt::from_fn(|f| match self.best.get(name) {
                Some(&best) => clock_time(best).fmt(f),
                None => Ok(()),
            });
            let color = level_color(&painter.skin, is_open, level == self.cursor);
            painter.row(scene, panel, (level - first_shown) as i32, label, best_time, color);
        }
    }

    /// Draws the credits, which rise until the last words are in the middle. A line that starts with `#` is a heading.
    fn draw_credits(&self, scene: &mut Scene, project: &Project, painter: &Painter) {
        let screen_height = painter.screen.y;
        // There is a gap of this height above the credits, and another before the last words.
        let gap = screen_height * 2 / 3;
        let lines = project.credits.lines().map(|line| match line.strip_prefix('#') {
            Some(heading) => (painter.words.translate(heading).trim(), painter.skin.accent),
            None => (painter.words.translate(line).trim(), painter.skin.paper),
        });
        let text_height: i32 = lines.clone().map(|(text, _)| painter.wrapped_height(text)).sum();
        let final_scroll = text_height + gap + screen_height / 4;
        let scroll = (self.ticks / CREDITS_TICKS_PER_PIXEL).min(MAX_CREDITS_SCROLL) as i32 * painter.scale;

        let mut y = if project.credits.is_empty() { -screen_height / 4 } else { gap - scroll.min(final_scroll) };
        for (text, color) in lines {
            let height = painter.wrapped_height(text);
            if (-height..screen_height).contains(&y) {
                painter.centered(scene, y, painter.wrap(text), color, 1);
            }
            y += height;
        }
        painter.heading(scene, y + gap, y + gap + screen_height / 2, painter.words.get("the_end"), 2);
    }
}

fn level_color(skin: &Skin, is_open: bool, is_selected: bool) -> Color {
    match (is_open, is_selected) {
        (true, true) => skin.ink,
        (false, false) => skin.ink.mix(skin.paper, 1, 3),
        _ => skin.paper,
    }
}

/// Draws a tab that slides in from the left edge as a level starts, and out again.
fn draw_level_title(scene: &mut Scene, painter: &Painter, title: &str, ticks: u32) {
    let width = painter.text_width(title).min(painter.width()) + 2 * painter.character.x;
    let title = painter.shortened(title, painter.width());
    let ticks_from_either_end = ticks.min(LEVEL_TITLE_TICKS - ticks) as i32;
    let shown_width = (ticks_from_either_end * width / LEVEL_TITLE_SLIDE_TICKS).min(width);
    let tab = Rect::new(shown_width - width, 2 * painter.row_height, width, painter.row_height);
    scene.fill(Rect { w: width + 2 * painter.scale, ..tab }, painter.skin.accent);
    scene.fill(tab, painter.skin.ink);
    let corner = (tab.x + painter.character.x, painter.text_y(tab, 0));
    scene.text(corner, title).color(painter.skin.paper).scale(painter.scale);
}

/// Draws the level's advice, if it has any, in a band under the status bar.
fn draw_advice(scene: &mut Scene, painter: &Painter) {
    let advice = &scene.rom().level().advice;
    if advice.is_empty() {
        return;
    }
    let top = 3 * painter.row_height + 2 * painter.scale;
    let band = Rect::new(0, top, painter.screen.x, painter.wrapped_height(advice) + painter.scale);
    scene.fill(band, painter.skin.ink.with_alpha(215));
    painter.centered(scene, top + painter.scale, painter.wrap(advice), painter.skin.accent, 1);
}

/// Returns the corner of a view that goes from side to side of `bounds`, at about the height of the level's start.
fn drifting_camera(rom: &Rom, bounds: Rect, ticks: u64) -> Point {
    let view = rom.view_size();
    let room = u64::from((bounds.w - view.x).max(0).unsigned_abs());
    let drift = if room < MIN_DRIFT_PIXELS {
        room / 2
    } else {
        let round_trip = 2 * room;
        let travelled = ticks / DRIFT_TICKS_PER_PIXEL % round_trip;
        travelled.min(round_trip - travelled)
    };
    let lowest = bounds.bottom() - view.y;
    let y = (rom.level().start().y - view.y * 3 / 4).max(bounds.y).min(lowest);
    Point::new(bounds.x + drift as i32, y)
}

/// Draws the logo as a layer. That way it spends no sprites, which on a small machine it would run out of.
fn draw_logo(scene: &mut Scene, painter: &Painter, size: Point) {
    let phase = Fx::ratio((scene.ticks() % LOGO_BOB_TICKS) as i32, LOGO_BOB_TICKS as i32);
    let bob = (phase.sin_turns() * LOGO_BOB_PIXELS).round();
    let left = (painter.screen.x - size.x) / 2;
    let top = (painter.screen.y / 4 - size.y / 2).max(LOGO_TOP_MARGIN);
    // Scrolling a layer one way moves its picture the other.
    scene.layer("#logo").scroll = Point::new(-left, bob - top);
}

/// Draws the fade. Bars close from the left, one after another down the screen, and open again in the same way.
fn draw_wipe(scene: &mut Scene, painter: &Painter, ticks: u32) {
    let bar_height = WIPE_BAR_HEIGHT * painter.scale;
    for top in (0..painter.screen.y).step_by(bar_height as usize) {
        let left = wipe_edge(painter.screen, top, ticks.saturating_sub(FADE_TICKS));
        let right = wipe_edge(painter.screen, top, ticks);
        scene.fill(Rect::new(left, top, right - left, bar_height), painter.skin.ink);
    }
}

/// Returns how far an edge of the bar at height `top` has come. It crosses the screen in half of [`FADE_TICKS`], and
/// the lowest bar starts that much later than the highest.
fn wipe_edge(screen: Point, top: i32, ticks: u32) -> i32 {
    // Times are counted in a unit small enough to keep them whole.
    let crossing_time = FADE_TICKS as i32 * screen.y;
    let delay = FADE_TICKS as i32 * top;
    let elapsed = 2 * ticks as i32 * screen.y;
    (screen.x * (elapsed - delay) / crossing_time).clamp(0, screen.x)
}

/// It uses the stock colours, since a project's own might make it unreadable.
fn draw_script_error(scene: &mut Scene, painter: &Painter, failure: &str) {
    let scale = painter.scale;
    let left = MARGIN_COLUMNS * painter.character.x;
    let banner = Rect::new(0, ERROR_BANNER_TOP * scale, painter.screen.x, painter.row_height);
    painter.fill_screen(scene, ERROR_BACKGROUND);
    scene.fill(banner, ERROR_BANNER_COLOR);
    let is_level_broken = scene.rom().stage().failure.is_some();
    let heading = if is_level_broken { "The level cannot be loaded" } else { "Script error" };
    scene.text((left, painter.text_y(banner, 0)), heading).color(Skin::STOCK.paper).scale(scale);

    let (place, cause) = failure.split_once(": ").unwrap_or(("", failure));
    let place = painter.wrap(place);
    let cause = painter.wrap(cause);
    let advice =
        if is_level_broken { "Mend the file and save it to go on." } else { "Mend the script and save it to go on." };
    let advice = painter.wrap(advice);
    let corner = (left, banner.y + 2 * painter.row_height);
    scene.text(corner, format_args!("{place}\n\n{cause}\n\n{advice}")).color(Skin::STOCK.paper).scale(scale);
}
