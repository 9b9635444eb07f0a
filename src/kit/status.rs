//! The status bar.

use std::fmt::{self, Display};

use tilebeam::{Color, Name, Picture, Point, Rom, Scene, TICKS_PER_SECOND};

use super::draw::CLOTHES;
use super::tuning::map_with;
use super::vocabulary::{self, HUD_ITEMS, HUD_STYLE, STATUS_ITEMS};
use super::{Platformer, Skin, text_scale};

const RED: Color = Color::hex(0xe2444d);
/// The height of the status bar in lines, and the room at each of its ends, at scale 1.
const HEIGHT: i32 = 13;
const MARGIN: i32 = 4;
/// Under rules 1, more hearts than this are shown as a number. More keys than this are not shown.
const MAX_SYMBOLS: i32 = 6;

/// Something that a game adds to the status bar.
pub(crate) enum StatusItem<'a> {
    Own(Option<Picture>, &'a str),
    Lives(u32),
}

/// This formats without making a `String`, so that drawing a frame allocates nothing.
pub(super) fn clock(ticks: u32) -> impl Display {
    let seconds = ticks / TICKS_PER_SECOND;
    fmt::from_fn(move |f| write!(f, "{}:{:02}", seconds / 60, seconds % 60))
}

fn digits(number: u32) -> i32 {
    number.max(1).ilog10() as i32 + 1
}

/// Fills the bar from left to right. What has no room is left out, so that nothing overlaps.
struct Bar<'a, 'b> {
    scene: &'a mut Scene<'b>,
    scale: i32,
    height: i32,
    x: i32,
    right: i32,
    shadow: Color,
}

impl Bar<'_, '_> {
    /// Takes some room, and returns where it starts.
    fn take(&mut self, width: i32) -> Option<i32> {
        let left = self.x;
        self.x = self.x.saturating_add(width.saturating_mul(self.scale));
        (self.x <= self.right).then_some(left)
    }

    fn gap(&mut self) {
        self.take(self.scene.character_size().x);
    }

    fn text(&mut self, text: impl Display, width: i32, color: Color) {
        if let Some(x) = self.take(width) {
            self.scene.text((x, self.scale), text).color(color).shadow(self.shadow).scale(self.scale);
        }
    }

    /// Adds a text whose characters are about as wide as digits.
    fn figures(&mut self, text: impl Display, characters: i32, color: Color) {
        self.text(text, characters * self.scene.character_size().x, color);
    }

    fn icon(&mut self, picture: Picture) {
        let size = self.scene.rom().picture_size(picture);
        if let Some(x) = self.take(size.x + 1) {
            let y = ((self.height - size.y * self.scale) / 2).max(0);
            self.scene.icon(picture, Point::new(x, y)).scale(self.scale);
        }
    }

    fn own_sprite(&self, name: &str) -> Option<Picture> {
        let rom = self.scene.rom();
        rom.picture(name).filter(|_| rom.rules().styles_interface())
    }

    /// Adds the game's sprite of some name, or if it has none, a symbol from the font.
    fn symbol(&mut self, sprite: &str, symbol: &str, color: Color) {
        match self.own_sprite(sprite) {
            Some(picture) => self.icon(picture),
            None => self.text(symbol, self.scene.rom().text_width(symbol), color),
        }
    }

    /// Adds a heart for each point if they fit in `room`, and otherwise one heart and a number.
    fn hearts(&mut self, points: i32, most: i32, room: i32, [full, empty]: [Color; 2]) {
        let rom = self.scene.rom();
        let heart_width =
            self.own_sprite("hud-heart").map_or(rom.text_width("♥"), |heart| rom.picture_size(heart).x + 1);
        let is_styled = rom.rules().styles_interface();
        let fits = if is_styled { most.saturating_mul(heart_width * self.scale) <= room } else { most <= MAX_SYMBOLS };
        if fits {
            for heart in 0..most {
                if heart < points {
                    self.symbol("hud-heart", "♥", full);
                } else {
                    self.symbol("hud-heart-empty", "♡", empty);
                }
            }
        } else if is_styled {
            self.symbol("hud-heart", "♥", full);
            self.figures(format_args!("{points}/{most}"), 2 * digits(most.unsigned_abs()) + 1, full);
        } else {
            self.figures(format_args!("♥{points}"), 1 + digits(most.unsigned_abs()).max(2), full);
        }
        self.gap();
    }
}

impl Platformer {
    /// Returns the height in screen pixels of the status bar, in either of its styles.
    pub(super) fn status_height(&self, rom: &Rom) -> i32 {
        let height = if rom.rules().styles_interface() { HEIGHT.max(rom.character_size().y + 2) } else { HEIGHT };
        if self.shows_status.unwrap_or(self.tuning.hud) { height * text_scale(rom) } else { 0 }
    }

    /// Returns how many lines of the screen the bar takes from the level.
    pub(super) fn hud_height(&self, rom: &Rom) -> i32 {
        let map = vocabulary::if_known(rom, map_with(rom, self.area, &HUD_STYLE));
        if HUD_STYLE.text(map) == "overlay" { 0 } else { self.status_height(rom) }
    }

    pub(super) fn draw_status(&self, scene: &mut Scene, skin: &Skin, more: &mut dyn Iterator<Item = StatusItem>) {
        let rom = scene.rom();
        let height = self.status_height(rom);
        if height == 0 {
            return;
        }
        let covered = self.hud_height(rom);
        clear_lines(scene, covered, skin.ink);

        let scale = text_scale(rom);
        let shadow = if covered == 0 { skin.ink } else { Color::CLEAR };
        let right = scene.size().x - MARGIN * scale;
        let mut bar = Bar { scene, scale, height, x: MARGIN * scale, right, shadow };
        let stated = HUD_ITEMS.text(vocabulary::if_known(rom, map_with(rom, self.area, &HUD_ITEMS)));
        let items = vocabulary::listed(stated).chain(STATUS_ITEMS.into_iter().filter(|_| stated.is_empty()));
        if items.clone().any(|item| item.eq_ignore_ascii_case("time")) {
            bar.scene
                .text((right, scale), clock(self.clock_ticks()))
                .color(skin.dim())
                .shadow(shadow)
                .scale(scale)
                .right_aligned();
            let characters = digits(self.ticks / TICKS_PER_SECOND / 60) + 3;
            bar.right -= characters * rom.character_size().x * scale;
        }
        for item in items.take(STATUS_ITEMS.len()) {
            self.draw_status_item(&mut bar, skin, item);
        }
        for item in more {
            bar.gap();
            match item {
                StatusItem::Lives(lives) => bar.figures(format_args!("×{lives}"), 1 + digits(lives), skin.paper),
                StatusItem::Own(icon, text) => {
                    if let Some(icon) = icon {
                        bar.icon(icon);
                    }
                    bar.text(text, rom.text_width(text), skin.paper);
                }
            }
        }
    }

    fn draw_status_item(&self, bar: &mut Bar, skin: &Skin, item: &str) {
        match Name::new(item).as_str() {
            "hearts" => {
                let players = (0..self.heroes.len()).filter(|&player| self.heroes[player].is_some());
                let room = bar.scene.size().x / (1 + players.clone().count() as i32);
                for player in players {
                    let health = self.player(player).and_then(|hero| self.world.get(hero)?.health);
                    let most = health.map_or(0, |health| health.most).max(self.tuning.health);
                    let color = if player == 0 { RED } else { Color::hex(CLOTHES[player][2]) };
                    bar.hearts(health.map_or(0, |health| health.points), most, room, [color, skin.dim()]);
                }
            }
            "coins" => {
                bar.symbol("hud-coin", "●", skin.accent);
                bar.figures(format_args!("{:02}", self.coins), digits(self.coins).max(2), skin.paper);
                bar.gap();
            }
            "keys" => {
                for _ in self.keys.iter().take(MAX_SYMBOLS as usize) {
                    bar.symbol("hud-key", "⚷", skin.accent);
                }
            }
            "objective" => {
                if let Some(left) = self.left {
                    bar.figures(format_args!(" ★{left}"), 2 + digits(left), skin.paper);
                }
            }
            _ => {}
        }
    }
}

/// The bar is a split of the screen: on its lines the layers and sprites are off, and the backdrop is its colour.
fn clear_lines(scene: &mut Scene, height: i32, color: Color) {
    let height = (height as usize).min(scene.lines().len());
    if height == 0 {
        return;
    }
    for layer in scene.layers_mut().iter_mut() {
        for line in layer.lines()[..height].iter_mut() {
            line.hidden = true;
        }
    }
    for line in scene.lines()[..height].iter_mut() {
        line.backdrop = color;
        line.hide_sprites = true;
        line.ambient = Color::WHITE;
    }
}
