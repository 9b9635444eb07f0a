//! Lets a game add to the kit: the hooks that it is called by, and what it may ask for.

use tilebeam::{Actor, Buttons, Event, Handle, Name, Point, Rect, Rom, Tick, Vec2};

use super::actors::{self, Role};
use super::particles::Burst;
use super::vocabulary::{self as words, Kind};
use super::{Phase, Platformer, Step};

/// Rules of your own, for [`Platformer::update_with`] to call in the course of a tick. Every method has a default.
///
/// Whatever they change must be in your game's own state or the platformer's. `examples/actor.rs` adds an actor.
#[expect(unused_variables, reason = "the names document the arguments")]
pub trait Rules {
    /// Called at the start of each tick on which the level moves.
    fn tick(&mut self, game: &mut Platformer, tick: &mut Tick) {}

    /// Called for each actor that is awake, before any stock behaviour of its own.
    fn turn(&mut self, game: &mut Platformer, tick: &mut Tick, actor: Handle) {}

    /// Called both ways round for two actors that overlap. If either call gives false, the kit ignores the touch.
    fn touch(&mut self, game: &mut Platformer, tick: &mut Tick, actor: Handle, other: Handle) -> bool {
        true
    }

    /// Called when an actor is sent an event, and just before it is collected, broken, hit, hurt, defeated or killed.
    fn event(&mut self, game: &mut Platformer, tick: &mut Tick, actor: Handle, name: Name, from: Option<Handle>) {}
}

impl Rules for () {}

/// What scripts ask of the kit.
pub(crate) enum Request {
    Hurt(Handle, i32, Option<Point>),
    Move(Handle),
    Fire(Handle, Vec2),
    Signal(Handle, Name),
    Burst(Burst, Point),
    Shake(u32),
    Say(String),
    Coins(i32),
    /// The hero's buttons, in place of the player's.
    Steer(Option<Buttons>),
    Camera(Option<Point>),
    Music(Name),
    Win,
}

impl Platformer {
    /// An actor of a stock class that stands at `feet`, to change and then spawn. `None` for `player` and unknown classes.
    pub fn stock_actor(rom: &Rom, class: impl Into<Name>, feet: Point) -> Option<Actor<Role>> {
        let class = words::find_base(class.into()).filter(|class| class.kind != Kind::Player)?;
        let rect = Rect::standing_at(feet, class.stock_size(rom.level().tile()));
        Some(actors::stock(rom, class, rect, &tilebeam::Properties::NONE))
    }

    /// Moves an actor by its velocity, with the level's gravity unless it floats. One that falls out of the level is removed.
    pub fn fall_and_move(&mut self, tick: &mut Tick, actor: Handle) {
        self.drop_and_move(&mut Step::new(tick, &mut ()), actor);
    }

    /// Hurts a hero or an enemy as the kit would, with knockback from `from` and a spell of safety.
    pub fn hurt(&mut self, tick: &mut Tick, actor: Handle, damage: i32, from: Point) {
        self.perform(tick, &mut (), Request::Hurt(actor, damage, Some(from)));
    }

    pub(crate) fn perform(&mut self, tick: &mut Tick, rules: &mut dyn Rules, request: Request) {
        let step = &mut Step::new(tick, rules);
        let center = |game: &Self, handle| {
            game.world.get(handle).map_or(Point::ZERO, |actor: &Actor<Role>| actor.body.rect.center())
        };
        match request {
            Request::Hurt(hero, damage, from) if self.kind(hero) == Kind::Hero => {
                let facing = self.world.get(hero).map_or(0, |hero| hero.data.facing);
                self.hurt_hero(step, hero, damage, from.unwrap_or(center(self, hero) + Point::new(facing, 0)));
            }
            Request::Hurt(actor, damage, _) => self.hurt_enemy(step, actor, damage),
            Request::Move(actor) => self.drop_and_move(step, actor),
            Request::Fire(actor, velocity) => self.fire(step, actor, center(self, actor), velocity),
            Request::Signal(actor, name) => self.signal(step.level, actor, name),
            Request::Burst(burst, at) => self.particles.burst(step, burst, at),
            Request::Shake(ticks) => self.camera.shake(ticks),
            Request::Say(text) if matches!(self.phase, Phase::Reading { speaker: None, .. }) => {
                let room = self.said.len() < 1 << 16;
                self.said.extend(["\n\n", &text].into_iter().filter(|_| room));
            }
            Request::Say(text) => {
                self.said = text;
                self.start_reading(step, None);
            }
            Request::Coins(more) => self.coins = self.coins.saturating_add_signed(more),
            Request::Steer(buttons) => {
                self.steered = buttons.map(|now| [now, self.steered.map_or(Buttons::NONE, |[_, before]| before)])
            }
            Request::Camera(center) => self.shot.held = center,
            Request::Music(song) => self.song = Some(song),
            Request::Win => self.win(step),
        }
    }

    /// Tells the rules of what is about to befall an actor.
    pub(super) fn foretell(&mut self, step: &mut Step, actor: Handle, name: &str) {
        step.rules.event(self, step.tick, actor, name.into(), None);
    }

    pub(super) fn pass_on(&mut self, step: &mut Step, event: Event) {
        step.rules.event(self, step.tick, event.to, event.name, event.from);
    }
}
