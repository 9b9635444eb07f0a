//! What a game can have the kit do. Rust games call these methods, and scripts queue a [`Request`].

use tilebeam::{Actor, Buttons, Handle, Name, Point, Rect, Rom, Tick, Vec2};

use super::actors::{self, Role};
use super::interludes::Interlude;
use super::particles::Burst;
use super::vocabulary::{self, Kind};
use super::{Context, Dialogue, Phase, Platformer, Rules};

/// No more is added to a speech that already has this many bytes.
const MAX_SPEECH_BYTES: usize = 1 << 16;

/// What scripts ask of the kit.
pub(crate) enum Request {
    Hurt(Handle, i32, Option<Point>),
    Move(Handle),
    Fire(Handle, Vec2),
    Signal(Handle, Name),
    Burst(Burst, Point),
    Shake(u32),
    Say(String),
    Talk(Box<Dialogue>),
    Coins(i32),
    /// The hero's buttons, in place of the player's.
    Steer(Option<Buttons>),
    Camera(Option<Point>),
    Music(Name),
    Win,
}

impl Platformer {
    /// An actor of a stock class that stands at `feet`, to change and then spawn. There is none for `player`, or for
    /// a class that the kit does not know.
    pub fn stock_actor(rom: &Rom, class: impl Into<Name>, feet: Point) -> Option<Actor<Role>> {
        let class = vocabulary::find_base(class.into(), rom.rules()).filter(|class| class.kind != Kind::Player)?;
        let rect = Rect::standing_at(feet, class.stock_size(rom.level().tile()));
        Some(actors::stock(rom, class, rect, &tilebeam::Properties::NONE))
    }

    /// Moves an actor by its velocity, with the level's gravity unless it floats. One that falls out of the level is removed.
    pub fn fall_and_move(&mut self, tick: &mut Tick, actor: Handle) {
        self.drop_and_move(&mut Context::new(tick, &mut ()), actor);
    }

    /// Hurts a hero or an enemy as the kit would, with knockback from `from` and a spell of safety.
    pub fn hurt(&mut self, tick: &mut Tick, actor: Handle, damage: i32, from: Point) {
        self.perform(tick, &mut (), Request::Hurt(actor, damage, Some(from)));
    }

    /// Ends the level as its goal would, with the event `goal`.
    pub fn win(&mut self, tick: &mut Tick) {
        self.perform(tick, &mut (), Request::Win);
    }

    /// Stops the level and shows a text until the player has read it. An empty line starts a new page.
    ///
    /// It waits for any other text, pan or door to end. Under rules 1 it is lost to those, and once the level is won.
    pub fn say(&mut self, tick: &mut Tick, text: impl Into<String>) {
        self.perform(tick, &mut (), Request::Say(text.into()));
    }

    /// Shakes the picture for some ticks.
    pub fn shake(&mut self, ticks: u32) {
        self.camera.shake(ticks);
        self.shake_other_screens(ticks);
    }

    /// Gives coins, or with a negative count takes them. The total never goes below 0.
    pub fn add_coins(&mut self, count: i32) {
        self.coins = self.coins.saturating_add_signed(count);
    }

    pub(crate) fn perform(&mut self, tick: &mut Tick, rules: &mut dyn Rules, request: Request) {
        let context = &mut Context::new(tick, rules);
        let center = |game: &Self, handle| {
            game.world.get(handle).map_or(Point::ZERO, |actor: &Actor<Role>| actor.body.rect.center())
        };
        match request {
            Request::Hurt(hero, damage, from) if self.kind(hero) == Kind::Hero => {
                let facing = self.world.get(hero).map_or(0, |hero| hero.data.facing);
                self.hurt_hero(context, hero, damage, from.unwrap_or(center(self, hero) + Point::new(facing, 0)));
            }
            Request::Hurt(actor, damage, _) => self.hurt_enemy(context, actor, damage),
            Request::Move(actor) => self.drop_and_move(context, actor),
            Request::Fire(actor, velocity) => self.fire(context, actor, center(self, actor), velocity),
            Request::Signal(actor, name) => self.signal(context.level, actor, name),
            Request::Burst(burst, at) => self.particles.burst(context, burst, at),
            Request::Shake(ticks) => self.shake(ticks),
            Request::Say(text) => self.speak(context, text),
            Request::Talk(dialogue) => self.request_interlude(context, Interlude::Dialogue(dialogue)),
            Request::Coins(more) => self.add_coins(more),
            Request::Steer(buttons) => {
                let before = self.steered.map_or(Buttons::NONE, |[_, before]| before);
                self.steered = buttons.map(|now| [now, before]);
            }
            Request::Camera(center) => self.shot.held = center,
            Request::Music(song) => self.song = Some(song),
            Request::Win => self.reach_goal(context),
        }
    }

    /// Shows a text in its turn. Rules 1 has no turns, and adds it as further pages to one that is being shown.
    fn speak(&mut self, context: &mut Context, text: String) {
        if context.rom.rules().queues_interludes() || !matches!(self.phase, Phase::Reading { speaker: None, .. }) {
            self.request_interlude(context, Interlude::Speech(text));
        } else if self.said.len() < MAX_SPEECH_BYTES {
            self.said.push_str("\n\n");
            self.said.push_str(&text);
        }
    }
}
