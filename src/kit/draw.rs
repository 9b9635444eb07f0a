//! The kit's picture: level, sprites, the status bar and messages.

use std::fmt::{self, Display, Write};

use tilebeam::{Actor, Color, Handle, PaletteSlot, Point, Rect, Rom, Scene, TICKS_PER_SECOND};

use super::actors::Role;
use super::interludes::{CHARACTERS_PER_TICK, FADE_TICKS};
use super::vocabulary::Kind;
use super::{Phase, Platformer};

const RED: Color = Color::hex(0xe2444d);
/// Each colour of the stock hero's clothes, with the one that the second player wears instead.
const CLOTHES: [(u32, u32); 3] = [(0x27408c, 0x5f3390), (0x3175cf, 0xa35bcb), (0x52b4ea, 0xff9aa2)];
const SECOND_PLAYER: PaletteSlot = PaletteSlot::new(15);
/// The height of the status bar in lines, at scale 1.
const HUD_HEIGHT: i32 = 13;
/// The tag of a sprite that is no actor.
const PARTICLE: u32 = u32::MAX;

/// The colours of the status bar, messages and menus.
#[derive(Clone, Copy)]
pub(crate) struct Skin {
    pub ink: Color,
    pub paper: Color,
    pub accent: Color,
}

impl Skin {
    pub(crate) const STOCK: Self =
        Self { ink: Color::hex(0x241a33), paper: Color::hex(0xfffaf0), accent: Color::hex(0xffc93f) };

    pub(crate) fn dim(&self) -> Color {
        self.ink.mix(self.paper, 2, 3)
    }

    /// Draws a box for some columns and rows of text, centred across at height `y`, and gives its inside.
    fn frame(&self, scene: &mut Scene, characters: Point, y: i32) -> Rect {
        let scale = text_scale(scene.rom());
        let pitch = scene.character_size();
        let size = Point::new(characters.x * pitch.x, characters.y * pitch.y) * scale;
        self.frame_around(scene, Rect::new((scene.size().x - size.x) / 2, y + 5 * scale, size.x, size.y))
    }

    pub(crate) fn frame_around(&self, scene: &mut Scene, inside: Rect) -> Rect {
        let scale = text_scale(scene.rom());
        for (margin, color) in [(6, self.ink), (5, self.paper), (4, self.ink)] {
            scene.fill(inside.grown((margin + 1) * scale, (margin - 1) * scale), color);
        }
        inside
    }

    fn panel(&self, scene: &mut Scene, rows: i32, high: bool, text: impl Display) {
        let scale = text_scale(scene.rom());
        let height = scene.size().y;
        let columns = if high { 20 } else { 27 }.min(scene.size().x / scale / scene.character_size().x);
        let inside = self.frame(scene, Point::new(columns, rows), if high { height / 6 } else { height - 26 * scale });
        scene.text((inside.center().x, inside.y), text).color(self.paper).scale(scale).centered();
    }
}

pub(crate) fn text_scale(rom: &Rom) -> i32 {
    (rom.profile().screen().y / 200).min(rom.profile().screen().x / 240).max(1)
}

/// This and `clock` format without making a `String`, so that drawing a frame allocates nothing.
fn repeated(symbol: char, count: i32) -> impl Display {
    fmt::from_fn(move |f| {
        for _ in 0..count {
            f.write_char(symbol)?;
        }
        Ok(())
    })
}

fn clock(ticks: u32) -> impl Display {
    let seconds = ticks / TICKS_PER_SECOND;
    fmt::from_fn(move |f| write!(f, "{}:{:02}", seconds / 60, seconds % 60))
}

/// The characters of a text, broken into rows of at most `columns`, between words where it can be.
pub(crate) fn wrapped(text: &str, columns: usize) -> impl Iterator<Item = char> {
    let mut column = 0;
    text.char_indices().flat_map(move |(at, character)| {
        let word = || text[at + 1..].chars().take(columns + 1).take_while(|next| !next.is_whitespace()).count();
        let breaks = character == '\n' || (character == ' ' && column + 1 + word() > columns);
        let overflows = !breaks && column == columns;
        column = if breaks { 0 } else { column % columns + 1 };
        overflows.then_some('\n').into_iter().chain([if breaks { '\n' } else { character }])
    })
}

fn is_shown(actor: &Actor<Role>, objective_met: bool) -> bool {
    let blinks = actor.health.is_some_and(|health| health.safe_ticks % 8 >= 5);
    match actor.data.kind {
        Kind::Gate => !actor.data.on,
        Kind::Crumble => actor.data.on,
        Kind::Goal => actor.data.on && objective_met,
        _ => !blinks,
    }
}

/// The sprite table's order, which is also who is in front and who is dropped last.
fn rank(kind: Kind) -> usize {
    match kind {
        Kind::Shot | Kind::Custom => 0,
        _ if kind.is_enemy() => 0,
        Kind::Door | Kind::Sign | Kind::Checkpoint | Kind::Goal | Kind::Spawner | Kind::Switch => 2,
        _ => 1,
    }
}

impl Platformer {
    /// The height of the status bar in screen pixels.
    pub(super) fn hud_height(&self, rom: &Rom) -> i32 {
        if self.tuning.hud { HUD_HEIGHT * text_scale(rom) } else { 0 }
    }

    pub(crate) fn draw_world(&self, scene: &mut Scene) {
        let free = self.shot.free.map(|center| Rect::centered_at(center, scene.rom().view_size()));
        self.draw_world_from(scene, free.map_or(self.camera.corner(scene.rom()), |view| Point::new(view.x, view.y)));
    }

    pub(crate) fn draw_world_from(&self, scene: &mut Scene, corner: Point) {
        let is_shown = |actor: &Actor<Role>| is_shown(actor, self.left.is_none());
        let rom = scene.rom();
        self.world.draw_level(scene, corner);
        for (from, to) in CLOTHES {
            scene.palette(SECOND_PLAYER).swap(Color::hex(from), Color::hex(to));
        }
        for player in 0..self.heroes.len() {
            if let Some(hero) = self.player(player)
                && self.world.get(hero).is_some_and(is_shown)
                && let Some(sprite) = self.world.draw_actor(scene, hero)
            {
                sprite.pin();
                if player > 0 {
                    sprite.palette(SECOND_PLAYER);
                }
            }
        }
        // Pictures may be larger than their actors. Sleepers are drawn too, for the free camera and the ends of doors.
        let near = scene.view().unwrap_or_default().grown(2 * rom.level().tile(), 2 * rom.level().tile());
        for place in 0..3 {
            for (handle, actor) in self.world.in_area(near) {
                if actor.data.kind != Kind::Hero && rank(actor.data.kind) == place && is_shown(actor) {
                    self.world.draw_actor(scene, handle);
                }
            }
        }
        self.particles.draw(scene, PARTICLE);
        self.draw_lights(scene);
    }

    /// Draws the status bar, and whatever there is to read.
    pub(crate) fn draw_front(&self, scene: &mut Scene, skin: &Skin) {
        self.draw_hud(scene, skin);
        match self.phase {
            Phase::Playing if self.shot.free.is_some() => skin.panel(scene, 1, false, "Arrows look, Select returns"),
            Phase::Playing => self.draw_prompts(scene, skin),
            Phase::Reading { speaker, page, ticks } => {
                let text = self.page(scene.rom().level(), speaker, page).unwrap_or_default();
                self.draw_speech(scene, skin, text, ticks as usize * CHARACTERS_PER_TICK);
            }
            Phase::Passing { ticks, .. } => {
                let ticks_from_darkest = ticks.abs_diff(FADE_TICKS).min(FADE_TICKS);
                let fade = skin.ink.with_alpha((255 - 255 * ticks_from_darkest / FADE_TICKS) as u8);
                for line in scene.lines() {
                    line.fade = fade;
                }
            }
            Phase::Won { .. } => {}
        }
    }

    /// Draws a box that fits all of a text, with as many of its characters as have been `typed` so far.
    fn draw_speech(&self, scene: &mut Scene, skin: &Skin, text: &str, typed: usize) {
        let scale = text_scale(scene.rom());
        let columns = (scene.size().x / scale / scene.character_size().x - 4).clamp(4, 48) as usize;
        let rows = 1 + wrapped(text, columns).filter(|&character| character == '\n').count() as i32;
        let shown = fmt::from_fn(|f| {
            for character in wrapped(text, columns).take(typed) {
                f.write_char(character)?;
            }
            Ok(())
        });
        let inside = skin.frame(scene, Point::new(columns as i32, rows), self.hud_height(scene.rom()) + 6 * scale);
        scene.text((inside.x, inside.y), shown).color(skin.paper).scale(scale);
    }

    /// For how many ticks the level has been won.
    pub(crate) fn won_ticks(&self) -> Option<u32> {
        if let Phase::Won { ticks } = self.phase { Some(ticks) } else { self.is_won_while_reading.then_some(0) }
    }

    pub(crate) fn draw_result(&self, scene: &mut Scene) {
        if self.won_ticks() > Some(30) {
            let text =
                format_args!("★ Level clear! ★\n\n● {}   {}\n\nStart: play again", self.coins, clock(self.ticks));
            Skin::STOCK.panel(scene, 5, true, text);
        }
    }

    /// The bar is a split of the screen: on its lines the layers and sprites are off, and the backdrop is its colour.
    fn draw_hud(&self, scene: &mut Scene, skin: &Skin) {
        let height = (self.hud_height(scene.rom()) as usize).min(scene.lines().len());
        let scale = text_scale(scene.rom());
        if height == 0 {
            return;
        }
        for layer in scene.layers_mut().iter_mut() {
            for line in layer.lines()[..height].iter_mut() {
                line.hidden = true;
            }
        }
        for line in scene.lines()[..height].iter_mut() {
            line.backdrop = skin.ink;
            line.hide_sprites = true;
            line.ambient = Color::WHITE;
        }
        let width = scene.size().x;
        let mut x = 4 * scale;
        let mut put = |scene: &mut Scene, text: &dyn Display, characters: i32, color: Color| {
            scene.text((x, scale), text).color(color).scale(scale);
            x += characters * scene.character_size().x * scale;
        };
        for player in (0..self.heroes.len()).filter(|&player| self.heroes[player].is_some()) {
            let points =
                self.player(player).and_then(|hero| self.world.get(hero)?.health).map_or(0, |health| health.points);
            let most = self.tuning.health;
            let color = if player == 0 { RED } else { Color::hex(CLOTHES[2].1) };
            if most <= 6 {
                put(scene, &repeated('♥', points), points, color);
                put(scene, &repeated('♡', most - points), most - points + 1, skin.dim());
            } else {
                put(scene, &format_args!("♥{points}"), 4, color);
            }
        }
        put(scene, &'●', 1, skin.accent);
        put(scene, &format_args!("{:02}", self.coins), self.coins.max(10).ilog10() as i32 + 2, skin.paper);
        put(scene, &repeated('⚷', self.keys.len().min(6) as i32), self.keys.len().min(6) as i32, skin.accent);
        if let Some(left) = self.left {
            put(scene, &format_args!(" ★{left}"), 0, skin.paper);
        }
        scene.text((width - 4 * scale, scale), clock(self.ticks)).color(skin.dim()).scale(scale).right_aligned();
    }

    /// Draws an arrow over whatever Up would use.
    fn draw_prompts(&self, scene: &mut Scene, skin: &Skin) {
        let level = scene.rom().level();
        let scale = text_scale(scene.rom());
        let leads_somewhere = |&door: &Handle| self.world.get(door).and_then(|door| door.origin(level)?.exit).is_some();
        let has_text = |&sign: &Handle| self.page(level, Some(sign), 0).is_some();
        for (_, hero) in self.players() {
            let door = self.find_near(hero.body.rect, Kind::Door).filter(leads_somewhere);
            let sign = self.find_near(hero.body.rect, Kind::Sign).filter(has_text);
            if let Some(usable) = door.or(sign)
                && let Some(rect) = self.rect_of(usable)
            {
                let bob = (scene.ticks() / 20 % 2) as i32;
                let at = scene.project((rect.center().x, rect.y)) - Point::new(0, (12 + bob) * scale);
                scene.text(at, '▲').color(skin.paper).shadow(skin.ink).scale(scale).centered();
            }
        }
    }
}
