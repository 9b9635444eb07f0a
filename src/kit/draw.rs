//! The kit's picture: the level, its sprites and its messages. `status` draws the bar, and `talk` the dialogue.

use std::fmt::{self, Write};

use tilebeam::{Actor, Color, Handle, Input, PaletteSlot, Point, Rect, Rom, Scene};

use super::actors::Role;
use super::interludes::{CHARACTERS_PER_TICK, FADE_TICKS};
use super::journal::{SAVED, SAVED_TICKS};
use super::status::{StatusItem, clock};
use super::vocabulary::{Kind, scaled};
use super::{Phase, Platformer, Skin, text_scale};

/// The three shades of the stock hero's clothes, for each player.
pub(super) const CLOTHES: [[u32; 3]; Input::MAX_PLAYERS] = [
    [0x27408c, 0x3175cf, 0x52b4ea],
    [0x5f3390, 0xa35bcb, 0xff9aa2],
    [0x1d5a3c, 0x3f9b47, 0x9bdc5a],
    [0x8c3a1d, 0xe07b28, 0xffd257],
];
/// The tag of a sprite that is no actor.
const PARTICLE: u32 = u32::MAX;

/// The characters of a text, broken into rows of at most `columns`, between words where it can be. Rules 1 has its
/// speeches so.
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

/// Returns the palette of any player but the first. They are the last ones, which a game is least likely to use.
fn palette_of(player: usize) -> PaletteSlot {
    PaletteSlot::new(16 - player as u8)
}

fn is_shown(actor: &Actor<Role>, objective_met: bool) -> bool {
    let blinks = actor.health.is_some_and(|health| health.safe_ticks % 8 >= 5);
    match actor.data.kind {
        Kind::Gate => !actor.data.on,
        Kind::Crumble | Kind::Upgrade => actor.data.on,
        Kind::Goal => actor.data.on && objective_met,
        _ => !blinks,
    }
}

/// Returns the line of the level that an actor reaches up to. Ears and hats stand out above its box.
fn top_of(rom: &Rom, actor: &Actor<Role>) -> i32 {
    const HEADROOM: i32 = 6;
    let above = actor.look.picture.and_then(|picture| rom.hitbox(picture)).map_or(0, |hitbox| hitbox.y);
    actor.body.rect.y - above.clamp(0, scaled(rom.level().tile(), HEADROOM))
}

/// The sprite table's order, which is also who is in front and who is dropped last.
fn rank(role: &Role) -> usize {
    let kind = role.kind;
    match kind {
        _ if role.is_behind => 2,
        Kind::Shot | Kind::Custom | Kind::Mace => 0,
        _ if kind.is_enemy() => 0,
        Kind::Door | Kind::Sign | Kind::Checkpoint | Kind::Goal | Kind::Spawner | Kind::Switch | Kind::Savepoint => 2,
        _ => 1,
    }
}

impl Platformer {
    pub(crate) fn draw_world(&self, scene: &mut Scene) {
        let free = self.shot.free.map(|center| Rect::centered_at(center, scene.rom().view_size()));
        self.draw_world_from(scene, free.map_or(self.camera.corner(scene.rom()), |view| Point::new(view.x, view.y)));
    }

    pub(crate) fn draw_world_from(&self, scene: &mut Scene, corner: Point) {
        let is_shown = |actor: &Actor<Role>| is_shown(actor, self.left.is_none());
        let rom = scene.rom();
        self.world.draw_level(scene, corner);
        for player in (1..Input::MAX_PLAYERS).filter(|&player| player == 1 || self.heroes[player].is_some()) {
            for (from, to) in CLOTHES[0].into_iter().zip(CLOTHES[player]) {
                scene.palette(palette_of(player)).swap(Color::hex(from), Color::hex(to));
            }
        }
        for player in 0..self.heroes.len() {
            if let Some(hero) = self.player(player)
                && self.world.get(hero).is_some_and(is_shown)
                && let Some(sprite) = self.world.draw_actor(scene, hero)
            {
                sprite.pin();
                if player > 0 {
                    sprite.palette(palette_of(player));
                }
            }
        }
        self.draw_slashes(scene, PARTICLE);
        // Pictures may be larger than their actors. Sleepers are drawn too, for the free camera and the ends of doors.
        let near = scene.view().unwrap_or_default().grown(2 * rom.level().tile(), 2 * rom.level().tile());
        for place in 0..3 {
            for (handle, actor) in self.world.in_area(near) {
                if actor.data.kind != Kind::Hero
                    && rank(&actor.data) == place
                    && is_shown(actor)
                    && !self.is_superseded(rom, actor)
                {
                    self.world.draw_actor(scene, handle);
                }
            }
        }
        self.particles.draw(scene, PARTICLE);
        self.draw_chains(scene, near, PARTICLE);
        self.draw_lights(scene);
    }

    /// Draws the status bar with some `more` items in it, and the level's prompts and fades.
    pub(crate) fn draw_front(&self, scene: &mut Scene, skin: &Skin, more: &mut dyn Iterator<Item = StatusItem>) {
        let words = scene.rom().words(self.language);
        self.draw_status(scene, skin, more);
        match self.phase {
            Phase::Playing if self.shot.free.is_some() => skin.panel(scene, 1, false, words.get("look")),
            Phase::Playing if self.is_paused => {}
            Phase::Playing => {
                self.draw_player_numbers(scene, skin);
                self.draw_prompts(scene, skin);
                self.draw_countdown(scene, skin);
            }
            Phase::Reading { .. } if self.talks(scene.rom()) => {}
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

    pub(crate) fn shows_result(&self) -> bool {
        self.won_ticks() > Some(30)
    }

    pub(crate) fn draw_result(&self, scene: &mut Scene) {
        if self.shows_result() && self.is_race() {
            self.draw_winner(scene);
        } else if self.shows_result() {
            let rom = scene.rom();
            let width = scene.size().x / text_scale(rom) - rom.text_width("★  ★");
            let [clear, again] =
                ["clear", "play_again"].map(|key| rom.shortened(rom.words(self.language).get(key), width));
            let text = format_args!("★ {clear} ★\n\n● {}   {}\n\n{again}", self.coins, clock(self.ticks));
            Skin::STOCK.panel(scene, 5, true, text);
        }
    }

    /// Puts each player's number over his hero, where there are enough of them to be mixed up. A game's own hero may
    /// look the same for all.
    fn draw_player_numbers(&self, scene: &mut Scene, skin: &Skin) {
        if !self.has_other_screens() && self.players().count() <= Input::PLAYERS {
            return;
        }
        let rom = scene.rom();
        let scale = text_scale(rom);
        let mut taken = [Rect::default(); Input::MAX_PLAYERS];
        for (player, hero) in self.players() {
            let head = scene.project((hero.body.rect.center().x, top_of(rom, hero)));
            // The number of a hero who is elsewhere stays at the edge, on his side.
            let margin = rom.character_size() * scale;
            let x = head.x.min(scene.size().x - margin.x).max(margin.x);
            let y = (head.y - margin.y).min(scene.size().y - margin.y).max(self.status_height(rom));
            // Numbers that would cover each other stand in a row, which grows towards the middle of the screen.
            let step = if x < scene.size().x / 2 { margin.x } else { -margin.x };
            let mut place = Rect::new(x, y, margin.x, margin.y);
            while taken.iter().any(|other| other.overlaps(place)) {
                place.x += step;
            }
            taken[player] = place;
            let color = Color::hex(CLOTHES[player][2]);
            scene.text(place.corner(), player + 1).color(color).shadow(skin.ink).scale(scale).centered();
        }
    }

    /// Draws an arrow over whatever Up would use.
    fn draw_prompts(&self, scene: &mut Scene, skin: &Skin) {
        let rom = scene.rom();
        let level = rom.level();
        let scale = text_scale(rom);
        let leads_somewhere = |&door: &Handle| self.world.get(door).and_then(|door| door.origin(level)?.exit).is_some();
        let has_text = |&sign: &Handle| self.page(level, Some(sign), 0).is_some();
        for (_, hero) in self.players() {
            let door = self.find_near(hero.body.rect, Kind::Door).filter(leads_somewhere);
            let offer = self.offer_at(rom, hero.body.rect);
            let sign = self.sign_at(rom, hero.body.rect).filter(has_text);
            if let Some(usable) = door.or(self.usable_at(hero.body.rect)).or(offer).or(sign)
                && let Some(actor) = self.world.get(usable)
            {
                let rect = actor.body.rect;
                let is_styled = rom.rules().styles_interface();
                let top = if is_styled { top_of(rom, actor).min(top_of(rom, hero)) } else { rect.y };
                let bob = (scene.ticks() / 20 % 2) as i32;
                let at = scene.project((rect.center().x, top)) - Point::new(0, (12 + bob) * scale);
                if Some(usable) == offer {
                    let price = format_args!("▲ ●{}", self.price(rom, usable));
                    scene.text(at, price).color(skin.accent).shadow(skin.ink).scale(scale).centered();
                } else {
                    scene.text(at, '▲').color(skin.paper).shadow(skin.ink).scale(scale).centered();
                }
            }
        }
        self.draw_saved_signs(scene, skin);
    }

    /// Says so over a save point that has just saved.
    fn draw_saved_signs(&self, scene: &mut Scene, skin: &Skin) {
        let rom = scene.rom();
        let scale = text_scale(rom);
        let word = rom.words(self.language).get("saved");
        for (_, actor) in self.world.awake().filter(|(_, actor)| actor.data.kind == Kind::Savepoint) {
            if actor.state.is(SAVED) && actor.state.ticks() < SAVED_TICKS {
                let rise = (14 + actor.state.ticks().min(16) as i32 / 2) * scale;
                let at = scene.project((actor.body.rect.center().x, actor.body.rect.y)) - Point::new(0, rise);
                let half_width = (rom.text_width(word) * scale / 2).min(scene.size().x / 2);
                let x = at.x.min(scene.size().x - half_width).max(half_width);
                let word = rom.shortened(word, scene.size().x / scale);
                scene.text((x, at.y), word).color(skin.accent).shadow(skin.ink).scale(scale).centered();
            }
        }
    }
}
