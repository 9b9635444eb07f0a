//! The stock platformer.
//!
//! It uses only what any game can: every path here starts at `tilebeam::`, and a test compiles it outside the crate.

mod actors;
mod camera;
mod draw;
mod enemies;
mod hero;
mod hero_moves;
mod hero_touch;
mod interludes;
mod movers;
mod particles;
mod props;
mod tuning;
pub(crate) mod vocabulary;

use serde::{Deserialize, Serialize};
use tilebeam::{
    Actor, Button, Camera, Fx, Game, Group, Handle, HeroStatus, Input, Level, Name, PathField, Point, Rect, Rom, Scene,
    Tick, View, World,
};

pub use actors::Role;
use camera::Shot;
use hero::Hero;
use particles::Particles;
use tuning::Tuning;

/// Room in the pool for heroes, shots and what spawners make.
const SPARE_ACTORS: usize = 384;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Phase {
    Playing,
    /// A sign or an actor's `text` is on the screen.
    Reading {
        speaker: Handle,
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
/// To add actors of your own, put it inside your own [`Game`], call its methods from yours, and reach the actors through
/// [`world_mut`](Self::world_mut). Objects of a class that it does not know are actors that it leaves alone.
#[derive(Clone, Serialize, Deserialize)]
pub struct Platformer {
    world: World<Role>,
    tuning: Tuning,
    heroes: [Option<Hero>; Input::PLAYERS],
    camera: Camera,
    shot: Shot,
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
}

/// What every part of the kit needs during a tick.
struct Step<'a, 'b> {
    tick: &'a mut Tick<'b>,
    rom: &'b Rom,
    level: &'b Level,
}

impl Step<'_, '_> {
    /// A length given in sixteenths of a tile, in whole map pixels.
    fn px(&self, sixteenths: i32) -> i32 {
        vocabulary::scaled(self.level.tile(), sixteenths)
    }

    /// A speed given in tiles a second, in map pixels a tick.
    fn speed(&self, tiles_per_second: impl Into<Fx>) -> Fx {
        tuning::per_tick(self.level, tiles_per_second.into())
    }
}

fn is_top_down(level: &Level, at: Point) -> bool {
    level
        .area_at(at)
        .and_then(|area| level.areas().get(area))
        .or(level.areas().first())
        .is_some_and(|area| area.view == View::Top)
}

impl Platformer {
    /// The level at its start.
    pub fn new(rom: &Rom) -> Self {
        let level = rom.level();
        let tuning = Tuning::new(level);
        let mut game = Self {
            world: World::new(level, SPARE_ACTORS, |spawn| actors::from_spawn(rom, spawn)),
            heroes: [None, None],
            camera: Camera::default(),
            shot: Shot::default(),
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
            tuning,
        };
        game.heroes[0] = game.new_hero(rom, level.start());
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

    /// A player's actor, counting players from 0. `None` before the player joins, and between lives.
    pub fn player(&self, player: usize) -> Option<Handle> {
        self.heroes.get(player)?.as_ref().map(|hero| hero.actor).filter(|&actor| self.world.get(actor).is_some())
    }

    /// The camera.
    pub fn camera(&self) -> &Camera {
        &self.camera
    }

    /// How many coins have been collected.
    pub fn coins(&self) -> u32 {
        self.coins
    }

    /// Whether the goal has been reached.
    pub fn is_won(&self) -> bool {
        matches!(self.phase, Phase::Won { .. })
    }

    fn players(&self) -> impl Iterator<Item = (usize, &Actor<Role>)> {
        (0..Input::PLAYERS).filter_map(|player| Some((player, self.world.get(self.player(player)?)?)))
    }

    fn nearest_hero(&self, to: Point) -> Option<Rect> {
        let rects = self.players().map(|(_, hero)| hero.body.rect);
        rects.min_by_key(|rect| rect.center().x.abs_diff(to.x) + rect.center().y.abs_diff(to.y))
    }

    fn play(&mut self, step: &mut Step) {
        self.ticks = self.ticks.saturating_add(1);
        // The camera may be off on a pan, and the heroes' ground must not fall asleep under them.
        let view = self.camera.view(step.rom);
        let lead = self.players().next().map_or(view, |(_, hero)| hero.body.rect);
        self.world.begin_tick(step.level, if view.overlaps(lead) { view } else { view.union(lead) });
        self.run(step, Group::Platforms);
        self.deliver(step);
        self.find_paths(step);
        (0..Input::PLAYERS).for_each(|player| self.update_hero(step, player));
        self.run(step, Group::Characters);
        self.run(step, Group::Attached);
        let mut touches = self.world.touches();
        while let Some((a, b)) = touches.next(&mut self.world) {
            self.touch(step, a, b);
            self.touch(step, b, a);
        }
        self.deliver(step);
    }
}

impl Game for Platformer {
    fn update(&mut self, tick: &mut Tick) {
        let rom = tick.rom();
        let step = &mut Step { rom, level: rom.level(), tick };
        self.keys.reserve_exact(props::MAX_KEYS.saturating_sub(self.keys.len()));
        self.particles.update(step.level);
        self.camera.tremble(rom, step.tick.cosmetic_rng());
        if self.steer_free_camera(step) {
            return;
        }
        match self.phase {
            _ if self.hit_stop > 0 => {
                self.hit_stop -= 1;
                self.buffer_jumps(step);
            }
            Phase::Playing => self.play(step),
            Phase::Reading { speaker, page, ticks } => self.read(step, speaker, page, ticks),
            Phase::Passing { feet, ticks } => self.pass(step, feet, ticks),
            Phase::Won { .. } if (0..Input::PLAYERS).any(|player| step.tick.pad(player).pressed(Button::Start)) => {
                *self = Self::new(rom);
                step.tick.emit("restart");
            }
            Phase::Won { ticks } => {
                self.phase = Phase::Won { ticks: ticks.saturating_add(1) };
                self.celebrate(step, ticks);
            }
        }
        self.aim_camera(rom);
    }

    fn draw(&self, scene: &mut Scene) {
        self.draw_all(scene);
    }

    fn hero(&self) -> Option<HeroStatus> {
        let body = self.world.get(self.player(0)?)?.body;
        Some(HeroStatus::new(body.rect, body.contacts.ground || self.heroes[0].as_ref()?.top_down))
    }
}
