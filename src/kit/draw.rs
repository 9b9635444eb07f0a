//! The kit's picture: level, sprites, the status bar and messages.

use std::fmt::{self, Display, Write};

use tilebeam::{Actor, Color, PaletteSlot, Point, Rect, Rom, Scene, TICKS_PER_SECOND, Text};

use super::actors::Role;
use super::interludes::{CHARACTERS_PER_TICK, FADE_TICKS};
use super::vocabulary::Kind;
use super::{Phase, Platformer};

const INK: Color = Color::hex(0x241a33);
const PAPER: Color = Color::hex(0xfffaf0);
const DIM: Color = Color::hex(0xaeb6cf);
const RED: Color = Color::hex(0xe2444d);
const GOLD: Color = Color::hex(0xffc93c);
/// The stock hero's clothes, and the second player's.
const CLOTHES: [(u32, u32); 3] = [(0x27408c, 0x5f3390), (0x3175cf, 0xa35bcb), (0x52b4ea, 0xff9aa2)];
const SECOND_PLAYER: PaletteSlot = PaletteSlot::new(15);
/// In lines, at scale 1.
const HUD_HEIGHT: i32 = 13;
/// The tag of a sprite that is no actor.
const PARTICLE: u32 = u32::MAX;

fn text_scale(rom: &Rom) -> i32 {
    (rom.profile().screen().y / 200).min(rom.profile().screen().x / 240).max(1)
}

fn repeated(symbol: char, count: i32) -> impl Display {
    fmt::from_fn(move |f| (0..count).try_for_each(|_| f.write_char(symbol)))
}

fn clock(ticks: u32) -> impl Display {
    let seconds = ticks / TICKS_PER_SECOND;
    fmt::from_fn(move |f| write!(f, "{}:{:02}", seconds / 60, seconds % 60))
}

/// The characters of a text, broken into rows of at most `columns`, between words where it can be.
fn wrapped(text: &str, columns: usize) -> impl Iterator<Item = char> {
    let mut column = 0;
    text.char_indices().flat_map(move |(at, character)| {
        let word = || text[at + 1..].chars().take(columns + 1).take_while(|next| !next.is_whitespace()).count();
        let breaks = character == '\n' || (character == ' ' && column + 1 + word() > columns);
        let overflows = !breaks && column == columns;
        column = if breaks { 0 } else { column % columns + 1 };
        overflows.then_some('\n').into_iter().chain([if breaks { '\n' } else { character }])
    })
}

fn is_shown(actor: &Actor<Role>) -> bool {
    let blinks = actor.health.is_some_and(|health| health.safe_ticks % 8 >= 5);
    match actor.data.kind {
        Kind::Gate => !actor.data.on,
        Kind::Crumble | Kind::Goal => actor.data.on,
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
    /// In screen pixels.
    pub(super) fn hud_height(&self, rom: &Rom) -> i32 {
        if self.tuning.hud { HUD_HEIGHT * text_scale(rom) } else { 0 }
    }

    pub(super) fn draw_all(&self, scene: &mut Scene) {
        let rom = scene.rom();
        let free = self.shot.free.map(|center| Rect::centered_at(center, rom.view_size()));
        self.world.draw_level(scene, free.map_or(self.camera.corner(rom), |view| Point::new(view.x, view.y)));
        for (from, to) in CLOTHES {
            scene.palette(SECOND_PLAYER).swap(Color::hex(from), Color::hex(to));
        }
        for player in 0..self.heroes.len() {
            let shown = self.player(player).filter(|&hero| self.world.get(hero).is_some_and(is_shown));
            if let Some(sprite) = shown
                .and_then(|hero| self.world.draw_actor(scene, hero))
                .map(|sprite| sprite.pin())
                .filter(|_| player > 0)
            {
                sprite.palette(SECOND_PLAYER);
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
        self.draw_hud(scene);
        match self.phase {
            Phase::Playing if free.is_some() => panel(scene, 1, false, "Arrows look, Select returns"),
            Phase::Playing => self.draw_prompts(scene),
            Phase::Reading { speaker, page, ticks } => {
                let columns = (scene.size().x / text_scale(rom) / Text::CHARACTER.x - 4).clamp(4, 48) as usize;
                let text = self.page(rom.level(), speaker, page).unwrap_or_default();
                let rows = 1 + wrapped(text, columns).filter(|&character| character == '\n').count() as i32;
                let shown = fmt::from_fn(|f| {
                    wrapped(text, columns).take(ticks as usize * CHARACTERS_PER_TICK).try_for_each(|c| f.write_char(c))
                });
                let inside = frame(scene, Point::new(columns as i32, rows), self.hud_height(rom) + 6 * text_scale(rom));
                scene.text((inside.x, inside.y), shown).color(PAPER).scale(text_scale(rom));
            }
            Phase::Passing { ticks, .. } => {
                let fade = INK.with_alpha((255 - 255 * ticks.abs_diff(FADE_TICKS).min(FADE_TICKS) / FADE_TICKS) as u8);
                scene.lines().iter_mut().for_each(|line| line.fade = fade);
            }
            Phase::Won { ticks } if ticks > 30 => {
                panel(
                    scene,
                    5,
                    true,
                    format_args!("★ Level clear! ★\n\n● {}   {}\n\nStart: play again", self.coins, clock(self.ticks)),
                );
            }
            Phase::Won { .. } => {}
        }
    }

    /// The bar is a split of the screen: on its lines the layers and sprites are off, and the backdrop is its colour.
    fn draw_hud(&self, scene: &mut Scene) {
        let (height, scale) =
            ((self.hud_height(scene.rom()) as usize).min(scene.lines().len()), text_scale(scene.rom()));
        if height == 0 {
            return;
        }
        scene
            .layers_mut()
            .iter_mut()
            .for_each(|layer| layer.lines()[..height].iter_mut().for_each(|line| line.hidden = true));
        scene.lines()[..height].iter_mut().for_each(|line| (line.backdrop, line.hide_sprites) = (INK, true));
        let (width, mut x) = (scene.size().x, 4 * scale);
        let mut put = |scene: &mut Scene, text: &dyn Display, characters: i32, color: Color| {
            scene.text((x, scale), text).color(color).scale(scale);
            x += characters * Text::CHARACTER.x * scale;
        };
        for player in (0..self.heroes.len()).filter(|&player| self.heroes[player].is_some()) {
            let points =
                self.player(player).and_then(|hero| self.world.get(hero)?.health).map_or(0, |health| health.points);
            let (most, color) = (self.tuning.health, if player == 0 { RED } else { Color::hex(CLOTHES[2].1) });
            if most <= 6 {
                put(scene, &repeated('♥', points), points, color);
                put(scene, &repeated('♡', most - points), most - points + 1, DIM);
            } else {
                put(scene, &format_args!("♥{points}"), 4, color);
            }
        }
        put(scene, &'●', 1, GOLD);
        put(scene, &format_args!("{:02}", self.coins), self.coins.max(10).ilog10() as i32 + 2, PAPER);
        put(scene, &repeated('⚷', self.keys.len().min(6) as i32), 0, GOLD);
        scene.text((width - 4 * scale, scale), clock(self.ticks)).color(DIM).scale(scale).right_aligned();
    }

    /// An arrow over whatever Up would use.
    fn draw_prompts(&self, scene: &mut Scene) {
        let (level, scale) = (scene.rom().level(), text_scale(scene.rom()));
        for (_, hero) in self.players() {
            let door = self
                .find_near(hero.body.rect, Kind::Door)
                .filter(|&door| self.world.get(door).and_then(|door| door.origin(level)?.exit).is_some());
            let sign = self.find_near(hero.body.rect, Kind::Sign).filter(|&sign| self.page(level, sign, 0).is_some());
            if let Some(rect) = door.or(sign).and_then(|handle| self.world.get(handle)).map(|actor| actor.body.rect) {
                let at = scene.project((rect.center().x, rect.y))
                    - Point::new(0, (12 + (scene.ticks() / 20 % 2) as i32) * scale);
                scene.text(at, '▲').color(PAPER).shadow(INK).scale(scale).centered();
            }
        }
    }
}

/// Draws a box for some columns and rows of text, centred across at height `y`, and gives its inside.
fn frame(scene: &mut Scene, characters: Point, y: i32) -> Rect {
    let scale = text_scale(scene.rom());
    let size = Point::new(characters.x * Text::CHARACTER.x, characters.y * Text::CHARACTER.y) * scale;
    let inside = Rect::new((scene.size().x - size.x) / 2, y + 5 * scale, size.x, size.y);
    for (margin, color) in [(6, INK), (5, PAPER), (4, INK)] {
        scene.fill(inside.grown((margin + 1) * scale, (margin - 1) * scale), color);
    }
    inside
}

fn panel(scene: &mut Scene, rows: i32, high: bool, text: impl Display) {
    let (scale, height) = (text_scale(scene.rom()), scene.size().y);
    let columns = if high { 20 } else { 27 }.min(scene.size().x / scale / Text::CHARACTER.x);
    let inside = frame(scene, Point::new(columns, rows), if high { height / 6 } else { height - 26 * scale });
    scene.text((inside.center().x, inside.y), text).color(PAPER).scale(scale).centered();
}
