//! Draws a frame: the game, and over it whatever the game knows nothing of.

use super::keys::{HELP, LAB_HELP};
use super::{Deck, Feed};
use crate::console::{Game, Scene};
use crate::inspect::{Vitals, ink, text_unit};
use crate::math::{Point, Rect};
use crate::ppu::{Canvas, rows};

const FADE_TICKS: u32 = 20;
/// The tools' picture is the window's size, within these.
const TOOLS_SIZE: [Point; 2] = [Point::new(640, 360), Point::new(2048, 1280)];
const GHOST_OPACITY: u32 = 130;

fn draw_message(canvas: &mut Canvas, message: &str, ticks_left: u32) {
    let (size, pitch, margin) = (canvas.size, canvas.pitch(), 3 * canvas.unit);
    let shown =
        rows(message, ((size.x - 2 * margin) / pitch.x) as usize).take(((size.y - 2 * margin) / pitch.y) as usize);
    let (count, opacity) = (shown.clone().count() as i32, 255 * ticks_left.min(FADE_TICKS) / FADE_TICKS);
    let top = size.y - count * pitch.y - 2 * margin;
    canvas.fill(Rect::from_edges(0, top, size.x, size.y), ink::INK.with_alpha(opacity as u8));
    for (row, number) in shown.zip(0..) {
        let x = if count > 3 { margin } else { (size.x - row.chars().count() as i32 * pitch.x) / 2 };
        canvas.text(Point::new(x, top + margin + number * pitch.y), ink::PAPER.with_alpha(opacity as u8), row);
    }
}

fn draw_help(canvas: &mut Canvas, has_tools: bool, is_lab: bool) {
    let sections = [if is_lab { LAB_HELP } else { HELP[0] }, HELP[1], HELP[2], HELP[3]];
    let (pitch, row) = (canvas.pitch(), canvas.pitch().y + 3 * canvas.unit);
    let area =
        Rect::centered_at(canvas.bounds().center(), Point::new(if has_tools { 75 } else { 35 } * pitch.x, 19 * row));
    canvas.fill(canvas.bounds(), ink::DEEP.with_alpha(170));
    canvas.fill(area.grown(2 * pitch.x, row), ink::INK);
    canvas.outline(area.grown(2 * pitch.x, row), ink::PAPER);
    for (column, x) in sections.chunks(2).take(1 + usize::from(has_tools)).zip([0, 38]) {
        let mut at = area.corner() + Point::new(x * pitch.x, 0);
        for (heading, keys) in column {
            canvas.text(at, ink::GOLD, heading);
            for (key, meaning) in *keys {
                at.y += row;
                let end = canvas.text(at, ink::PAPER, format_args!("{key:13}"));
                canvas.text(end, ink::DIM, meaning);
            }
            at.y += 2 * row;
        }
    }
}

impl<G: Game> Deck<G> {
    fn shows_tools(&self) -> bool {
        self.inspector.shown.is_some() || self.helping || self.prompt.is_open
    }

    /// The size of the next frame: the profile's screen, or while a tool is showing, that of the window.
    pub fn frame_size(&self) -> Point {
        let [least, most] = TOOLS_SIZE;
        let times = (self.window.x - 1).div_euclid(most.x).max((self.window.y - 1).div_euclid(most.y)).max(0) + 1;
        let size = Point::new((self.window.x / times).max(least.x), (self.window.y / times).max(least.y));
        if self.shows_tools() { size } else { self.console.rom().profile().screen() }
    }

    /// Draws a frame of [`frame_size`](Self::frame_size); see [`Console::draw`](crate::Console::draw).
    pub fn draw(&mut self, frame: &mut [u8]) {
        let (screen, size) = (self.console.rom().profile().screen(), self.frame_size());
        if !self.shows_tools() {
            self.draw_game(frame);
            return self.draw_notices(frame, screen, (screen.y / 240).min(screen.x / 400).max(1));
        }
        let mut picture = std::mem::take(&mut self.picture);
        picture.resize((screen.x * screen.y * 4) as usize, 0);
        let started = self.clock.map(|clock| clock());
        self.draw_game(&mut picture);
        self.game_drawn_in = self.clock.zip(started).map(|(clock, started)| clock().saturating_sub(started));
        let vitals = Vitals { pacer: &self.pacer, sound: self.sound.as_ref().map(|queue| queue.level()) };
        let canvas = &mut Canvas::new(frame, size, text_unit(size), &self.font);
        self.inspector.draw(canvas, &picture, &self.console, &vitals);
        if self.prompt.is_open {
            self.prompt.draw(canvas);
        }
        if self.helping {
            draw_help(canvas, self.has_tools(), self.is_lab());
        }
        self.picture = picture;
        self.draw_notices(frame, size, text_unit(size));
    }

    fn shows_ghost(&self) -> bool {
        self.console.game().tools().is_none_or(|tools| tools.shows_ghost(self.console.rom()))
    }

    pub(super) fn draw_game(&mut self, frame: &mut [u8]) {
        let runs_ahead =
            matches!(self.feed, Feed::Live) && !self.is_paused() && !self.shows_tools() && !self.holds_tool("KeyB");
        let ahead = if runs_ahead && !self.is_lab() { self.settings.run_ahead.min(2) } else { 0 };
        let (layers, sprites) =
            self.inspector.shown.map_or((0, false), |_| (self.inspector.hidden_layers, self.inspector.hides_sprites));
        let toggle = |scene: &mut Scene| {
            scene
                .layers_mut()
                .iter_mut()
                .take(32)
                .enumerate()
                .for_each(|(index, layer)| layer.hidden |= layers >> index & 1 != 0);
            scene.lines().iter_mut().filter(|_| sprites).for_each(|line| line.hide_sprites = true);
        };
        self.console.ahead(ahead.into(), |console| console.draw_changed(frame, toggle));

        let (rom, Some(view)) = (self.console.rom(), self.console.view()) else { return };
        let shrink = Point::splat(rom.shrink());
        let (canvas, project) = (&mut Canvas::new(frame, rom.profile().screen(), 1, &self.font), |at: Point| {
            at.cell(shrink) - view.corner().cell(shrink)
        });
        let (level, ticks) = super::time::moment(&self.console);
        if let Some(hero) = self.ghost.get(&(level, ticks + u64::from(ahead))).filter(|_| self.shows_ghost()) {
            match hero.look.map(|(picture, age, flipped)| (rom.contents().art.bitmap(picture, age.into()), flipped)) {
                Some((bitmap, flipped)) => {
                    let (size, sheer) = (bitmap.size(), GHOST_OPACITY * 0x0101_0101);
                    let pixel =
                        |at: Point| bitmap.pixel(Point::new(if flipped { size.x - 1 - at.x } else { at.x }, at.y));
                    canvas.stretch(Rect::standing_at(project(hero.rect.feet()), size), size, |at| {
                        crate::ppu::modulate(pixel(at), sheer)
                    });
                }
                None => {
                    canvas.outline(Rect::at(project(hero.rect.corner()), hero.rect.size().cell(shrink)), ink::PAPER)
                }
            }
        }
        for (path, color, unit) in [
            (&self.paths.old, ink::INK, 4),
            (&self.paths.old, ink::ORANGE, 2),
            (&self.paths.new, ink::INK, 4),
            (&self.paths.new, ink::AZURE, 2),
        ] {
            canvas.unit = unit;
            let is_near = |leg: &&[Point]| {
                self.paths.ticks_left > 0
                    && leg.iter().all(|&at| view.contains(at))
                    && leg[0].x.abs_diff(leg[1].x) < 2 * rom.level().tile().unsigned_abs()
            };
            path.windows(2).filter(is_near).for_each(|leg| canvas.line(project(leg[0]), project(leg[1]), color));
        }
    }

    fn draw_notices(&self, frame: &mut [u8], size: Point, unit: i32) {
        let canvas = &mut Canvas::new(frame, size, unit, &self.font);
        let sign = match () {
            () if self.holds_tool("KeyB") => "◀◀",
            () if self.holds_tool("Tab") => "▶▶",
            () if self.stopped || self.paused => "Paused",
            () if matches!(self.feed, Feed::Replay(_) | Feed::Past(..)) && self.is_interactive => "▶ Replay",
            () => "",
        };
        if !sign.is_empty() {
            let x = (size.x - sign.chars().count() as i32 * canvas.pitch().x) / 2;
            canvas.label(Point::new(x, 18 * unit), ink::GOLD, ink::INK, sign);
        }
        self.options.iter().for_each(|options| options.draw(canvas, &self.settings));
        if self.message.1 > 0 && !self.message.0.is_empty() && self.options.is_none() {
            draw_message(canvas, &self.message.0, self.message.1);
        }
    }
}
