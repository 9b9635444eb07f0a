//! The stock platformer.
//!
//! [`Platformer::play`] is one tick, and shows the order of everything: platforms, heroes, other characters, touches and
//! events. `vocabulary` lists the classes and properties that a map can use, and `actors` sends each class to its code.
//!
//! The kit uses only what any game can. Every path here starts at `tilebeam::`, and a test compiles it outside the crate.
//!
//! Save states hold the names of the fields and variants here, so those that are serialised cannot be renamed.

mod abilities;
mod actors;
mod camera;
mod chaser;
mod commands;
mod direction;
mod draw;
mod enemies;
mod hero;
mod hero_attack;
mod hero_moves;
mod hero_stances;
mod hero_touch;
mod hit_stop;
mod hooks;
mod interludes;
mod journal;
mod lighting;
mod mace;
mod movers;
mod objective;
mod particles;
mod per_player;
mod props;
mod race;
mod respawn;
mod rooms;
mod route;
mod screens;
mod skin;
mod status;
mod talk;
mod tools;
mod tuning;
pub(crate) mod vocabulary;

use std::collections::{BTreeSet, VecDeque};

use serde::{Deserialize, Serialize};
use tilebeam::{
    Actor, Button, Buttons, Camera, Fx, Game, Group, Handle, HeroStatus, Input, Level, Name, PathField, Point,
    Properties, Rect, Rom, Scene, Spawn, Tick, Tools, View, World,
};

pub(crate) use abilities::{MAX_ITEMS, ability};
pub use actors::Role;
pub(crate) use actors::{damage_of, is_spiky};
use camera::CameraPlan;
pub(crate) use commands::Request;
use hero::Hero;
pub(crate) use hero_attack::strike_box;
use hit_stop::MissedButtons;
pub use hooks::Rules;
use interludes::Interlude;
pub(crate) use journal::{Journal, Whereabouts, memory_key};
pub(crate) use particles::Burst;
use particles::Particles;
use per_player::PerPlayer;
use race::Race;
pub(crate) use rooms::title_of;
use screens::Screens;
pub(crate) use skin::{Skin, text_scale, text_scale_of};
pub(crate) use status::StatusItem;
use talk::Talk;
pub(crate) use talk::{Choice, Dialogue, draw_arrow};
pub(crate) use tools::{Abilities, COMMAND_HELP, Command, CommandError};
use tuning::Tuning;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Phase {
    Playing,
    /// An actor's `text` is on the screen, or what a script has said.
    Reading {
        speaker: Option<Handle>,
        page: usize,
        ticks: u32,
    },
    /// The screen fades out, the heroes move to `feet`, and it fades in.
    Passing {
        feet: Point,
        ticks: u32,
    },
    Won {
        ticks: u32,
    },
}

/// A platformer made from a level's classes and properties. `docs/classes.md` lists them.
///
/// To add actors of your own, put it inside your own [`Game`], and update it with your [`Rules`].
/// Objects of a class that it does not know are actors that it leaves alone.
#[derive(Clone, Serialize, Deserialize)]
pub struct Platformer {
    world: World<Role>,
    tuning: Tuning,
    #[serde(with = "per_player")]
    heroes: PerPlayer<Hero>,
    camera: Camera,
    shot: CameraPlan,
    paths: PathField,
    /// Whether a chaser wanted the paths on the last tick.
    hunted: bool,
    particles: Particles,
    phase: Phase,
    /// Ticks for which everything stands still, to give a blow its weight.
    hit_stop: u32,
    /// Where the heroes come back.
    checkpoint: Point,
    /// The map that the first hero was last in.
    area: usize,
    coins: u32,
    keys: Vec<Name>,
    deaths: u32,
    ticks: u32,
    /// How much of the objective is still to do.
    left: Option<u32>,
    said: String,
    /// A song that a script has chosen over the map's.
    song: Option<Name>,
    /// What upgrades, scripts and the console have changed of the hero's properties.
    tuned: Vec<(Name, Fx)>,
    /// The buttons that a script holds for the first hero, on this tick and the last.
    steered: Option<[Buttons; 2]>,
    /// The texts and pans that wait their turn, the oldest first.
    #[serde(default, skip_serializing_if = "VecDeque::is_empty")]
    waiting: VecDeque<Interlude>,
    /// Whether the level has been won, though a text is still being read.
    #[serde(default, skip_serializing_if = "is_default")]
    is_won_while_reading: bool,
    /// What each player has done with the buttons that the level has yet to see, because of hit-stop.
    #[serde(default, skip_serializing_if = "is_default", with = "per_player")]
    missed: PerPlayer<MissedButtons>,
    /// The abilities and the items that have been granted.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    items: Vec<Name>,
    /// The maps that the hero has been in, if the level has several.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    visited: BTreeSet<usize>,
    /// The map whose title was last announced on coming to it, with the level's tick then.
    #[serde(default, skip_serializing_if = "is_default")]
    arrival: Option<(usize, u32)>,
    #[serde(default, skip_serializing_if = "is_default")]
    talk: Talk,
    /// Whether a script has stopped the level.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) is_paused: bool,
    /// Whether the status bar is shown, if a script has overruled the map.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) shows_status: Option<bool>,
    /// Which of the ROM's languages the texts are in.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) language: usize,
    #[serde(default, skip_serializing_if = "is_default")]
    screens: Screens,
    #[serde(default, skip_serializing_if = "is_default")]
    race: Option<Race>,
    /// The player whom a chaser has seen last, and whom the paths lead to.
    #[serde(default, skip_serializing_if = "is_default")]
    quarry: usize,
}

/// A field that came after rules 1 is left out of a snapshot while it has its default, so that old hashes stay the same.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// What every part of the kit needs during a tick.
struct Context<'a, 'b> {
    tick: &'a mut Tick<'b>,
    rom: &'b Rom,
    level: &'b Level,
    rules: &'a mut dyn Rules,
}

impl<'a, 'b> Context<'a, 'b> {
    fn new(tick: &'a mut Tick<'b>, rules: &'a mut dyn Rules) -> Self {
        Self { rom: tick.rom(), level: tick.rom().level(), tick, rules }
    }

    /// A length given in sixteenths of a tile, in whole map pixels.
    fn px(&self, sixteenths: i32) -> i32 {
        vocabulary::scaled(self.level.tile(), sixteenths)
    }

    /// The vertical velocity of something that was moving at `old`, and is pushed upwards at `push`.
    fn pushed_up(&self, old: Fx, push: Fx) -> Fx {
        if self.rom.rules().keeps_stronger_push() { old.min(push) } else { push }
    }

    /// Plays a stock effect for an event that the game has no effect of its own for.
    fn stand_in_sound(&mut self, event: &str, stock: &str) {
        if !self.rom.has_effect(event.into()) {
            self.tick.sound(stock);
        }
    }

    /// A speed given in tiles a second, in map pixels a tick.
    fn speed(&self, tiles_per_second: impl Into<Fx>) -> Fx {
        tuning::per_tick(self.level, tiles_per_second.into())
    }
}

/// Whether a place is seen from above. One that is in no map counts as being in the first.
fn is_top_down(level: &Level, at: Point) -> bool {
    let area = level.area_at(at).unwrap_or(0);
    level.areas().get(area).is_some_and(|area| area.view == View::Top)
}

impl Platformer {
    /// The level at its start.
    pub fn new(rom: &Rom) -> Self {
        Self::with_actors(rom, |spawn| Self::placed_actor(rom, spawn, spawn.class))
    }

    /// The level at its start, with whatever actor `make` gives for each of its objects.
    pub fn with_actors(rom: &Rom, make: impl FnMut(&Spawn) -> Option<Actor<Role>>) -> Self {
        let level = rom.level();
        let tuning = Tuning::new(rom, &[], 0);
        let map = level.areas().first().filter(|_| rom.rules().has_later_map_properties());
        let spare_actors = vocabulary::ACTORS.number(map.map_or(const { &Properties::NONE }, |area| &area.properties));
        let mut game = Self {
            world: World::new(level, spare_actors.round() as usize, make),
            heroes: Default::default(),
            camera: Camera::default(),
            shot: CameraPlan::default(),
            paths: PathField::default(),
            hunted: false,
            particles: Particles::default(),
            phase: Phase::Playing,
            hit_stop: 0,
            checkpoint: level.start(),
            area: level.area_at(level.start() - Point::new(0, 1)).unwrap_or(0),
            coins: 0,
            keys: Vec::new(),
            deaths: 0,
            ticks: 0,
            left: None,
            said: String::new(),
            song: None,
            tuned: Vec::new(),
            steered: None,
            waiting: VecDeque::new(),
            is_won_while_reading: false,
            missed: Default::default(),
            items: Vec::new(),
            visited: BTreeSet::new(),
            arrival: None,
            talk: Talk::default(),
            is_paused: false,
            shows_status: None,
            language: 0,
            screens: Screens::default(),
            race: None,
            quarry: 0,
            tuning,
        };
        game.settle_in_room(rom);
        game.left = game.count_left(level);
        if game.tuning.has_hero {
            game.heroes[0] = game.new_hero(rom, level.start());
        }
        game.aim_camera(rom);
        game
    }

    /// The actors.
    pub fn world(&self) -> &World<Role> {
        &self.world
    }

    /// The actors, to change.
    pub fn world_mut(&mut self) -> &mut World<Role> {
        &mut self.world
    }

    /// A player's actor, counting players from 0. There is none before the player joins, or between lives.
    pub fn player(&self, player: usize) -> Option<Handle> {
        let actor = self.heroes.get(player)?.as_ref()?.actor;
        self.world.get(actor).is_some().then_some(actor)
    }

    /// The camera.
    pub fn camera(&self) -> &Camera {
        &self.camera
    }

    /// How many coins have been collected.
    pub fn coins(&self) -> u32 {
        self.coins
    }

    /// For how many ticks the level has been played.
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// How many lives have been lost.
    pub fn deaths(&self) -> u32 {
        self.deaths
    }

    /// Whether the goal has been reached.
    pub fn is_won(&self) -> bool {
        matches!(self.phase, Phase::Won { .. }) || self.is_won_while_reading
    }

    fn players(&self) -> impl Iterator<Item = (usize, &Actor<Role>)> {
        (0..Input::MAX_PLAYERS).filter_map(|player| Some((player, self.world.get(self.player(player)?)?)))
    }

    /// Returns the player whose hero is nearest to a point.
    pub(crate) fn nearest_player(&self, to: Point) -> Option<usize> {
        let distance = |at: Point| at.x.abs_diff(to.x) + at.y.abs_diff(to.y);
        self.players().min_by_key(|(_, hero)| distance(hero.body.rect.center())).map(|(player, _)| player)
    }

    fn nearest_hero(&self, to: Point) -> Option<Rect> {
        self.rect_of(self.player(self.nearest_player(to)?)?)
    }

    /// Where a player's hero is.
    pub(crate) fn status_of(&self, player: usize) -> Option<HeroStatus> {
        let Actor { body, look, .. } = self.world.get(self.player(player)?)?;
        let mut status = HeroStatus::new(body.rect, body.contacts.ground || self.heroes[player].as_ref()?.top_down);
        status.look = look.picture.map(|picture| (picture, look.age, look.flip_x));
        Some(status)
    }

    /// Runs one tick of a level that is in play.
    fn play(&mut self, context: &mut Context) {
        self.ticks = self.ticks.saturating_add(1);
        self.wake_near_screens(context);
        self.sound_countdown(context);
        context.rules.tick(self, context.tick);
        if self.is_paused {
            return;
        }
        self.take_turns(context, Group::Platforms);
        self.deliver_events(context);
        self.find_paths(context);
        self.update_heroes(context);
        self.take_turns(context, Group::Characters);
        self.take_turns(context, Group::Attached);
        let mut touches = self.world.touches_around_crowd(|actor| context.rules.is_in_crowd(actor.class));
        while let Some((a, b)) = touches.next(&mut self.world) {
            self.meet_on_screen(context, a, b);
        }
        self.deliver_events(context);
        self.update_objective(context);
    }

    /// Runs a tick with rules of your own beside the stock ones. Once the level is won, what comes next is up to you.
    ///
    /// Each event of the tick plays the sound of its name. For the song, give [`music`](Self::music) to [`Tick::music`].
    pub fn update_with(&mut self, tick: &mut Tick, rules: &mut dyn Rules) {
        let earlier = tick.events().len();
        self.advance(&mut Context::new(tick, rules));
        for index in earlier..tick.events().len() {
            tick.sound(tick.events()[index]);
        }
    }

    /// The song of the map that the first hero is in. It stops at the goal.
    pub fn music(&self, rom: &Rom) -> Name {
        if self.is_won() {
            return Name::default();
        }
        let maps_song = rom.level().areas().get(self.area).map(|area| area.music);
        self.song.or(maps_song).unwrap_or_default()
    }

    fn advance(&mut self, context: &mut Context) {
        let rom = context.rom;
        // With room made now, picking up a key or queueing a text never has to allocate.
        self.keys.reserve_exact(props::MAX_KEYS.saturating_sub(self.keys.len()));
        self.waiting.reserve_exact(interludes::USUALLY_WAITING.saturating_sub(self.waiting.len()));
        if !self.is_paused {
            self.particles.update(context.level);
        }
        self.camera.tremble(rom, context.tick.cosmetic_rng());
        self.on_other_screens(rom, |game| game.camera.tremble(rom, context.tick.cosmetic_rng()));
        // A blow on one screen must not freeze the players at another.
        if self.has_other_screens() {
            self.hit_stop = 0;
        }
        if self.steer_free_camera(context) {
            return;
        }
        let is_frozen = self.hit_stop > 0;
        let area = self.area;
        match self.phase {
            _ if is_frozen => self.sit_out_hit_stop(context),
            // The level goes on only from the next tick, so that the press which ends a pause is not also a jump.
            Phase::Playing if self.is_paused => context.rules.tick(self, context.tick),
            Phase::Playing => self.play(context),
            Phase::Reading { speaker, page, ticks } => self.read(context, speaker, page, ticks),
            Phase::Passing { feet, ticks } => self.pass_through_door(context, feet, ticks),
            Phase::Won { ticks } => {
                // The results wait for a pan.
                let is_waiting = self.has_interlude(rom);
                self.phase = Phase::Won { ticks: ticks.saturating_add(u32::from(!is_waiting)) };
                self.celebrate(context, ticks);
            }
        }
        if !is_frozen {
            self.catch_up_with_buttons(context.tick);
        }
        if self.area != area {
            self.enter_room(context);
        }
        self.start_next_interlude(context);
        self.aim_camera(rom);
        self.aim_other_cameras(rom);
    }
}

impl Game for Platformer {
    fn update(&mut self, tick: &mut Tick) {
        let is_over = self.is_won() && !self.has_interlude(tick.rom());
        if is_over && (0..Input::MAX_PLAYERS).any(|player| tick.pad(player).pressed(Button::Start)) {
            *self = Self::new(tick.rom());
            tick.emit("restart");
        } else {
            self.update_with(tick, &mut ());
        }
        tick.music(self.music(tick.rom()));
    }

    fn draw(&self, scene: &mut Scene) {
        self.draw_world(scene);
        self.draw_front(scene, &Skin::STOCK, &mut std::iter::empty());
        self.draw_talk(scene, &Skin::STOCK);
        self.draw_result(scene);
    }

    fn hero(&self) -> Option<HeroStatus> {
        self.status_of(0)
    }

    fn tools(&self) -> Option<&dyn Tools> {
        Some(self)
    }

    fn tools_mut(&mut self) -> Option<&mut dyn Tools> {
        Some(self)
    }

    /// Sums up where the actors that are awake are, their health, and the score. Replays rely on this never changing.
    fn checksum(&self) -> Option<u64> {
        // This is multiplicative hashing, by 2⁶⁴ divided by the golden ratio.
        let mix = |sum: u64, number: u32| (sum.rotate_left(5) ^ u64::from(number)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let mut sum = 0;
        for (_, actor) in self.world.awake() {
            let rect = actor.body.rect;
            let points = actor.health.map_or(0, |health| health.points);
            for number in [rect.x, rect.y, rect.w, rect.h, points] {
                sum = mix(sum, number.cast_unsigned());
            }
        }
        for number in [self.coins, self.deaths, self.keys.len() as u32, self.is_won().into()] {
            sum = mix(sum, number);
        }
        Some(sum)
    }
}
