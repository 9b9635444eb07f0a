//! How the hero moves. The order matters, and the feel lives in the constants, so it is all kept together.
//!
//! A hero's state is named after its picture.

use tilebeam::{Body, Button, Fx, Matter, Name, Pad, Point, Rect, Vec2};

use super::hero::{BUFFER_TICKS, CLIMB, Hero};
use super::hero_stances::{CRAWL, CRAWL_PACE, CROUCH, HANG};
use super::particles::Burst;
use super::vocabulary::Kind;
use super::{Context, Platformer};

/// Coyote time: a jump still works this many ticks after walking off a ledge.
const COYOTE_TICKS: u32 = 6;

/// Ticks to reach walking speed, to stop from it, and to lose it in a skid.
const ACCELERATE_TICKS: i32 = 7;
const STOP_TICKS: i32 = 5;
const SKID_TICKS: i32 = 4;
const AIR_TICKS: i32 = 9;
const ICE_TICKS: i32 = 40;

/// Gravity's strength once the button is let go, just past the top with it held, and for the rest of the fall.
const CUT_GRAVITY: Fx = Fx::int(3);
const HANG_GRAVITY: Fx = Fx::ratio(3, 5);
const FALL_GRAVITY: Fx = Fx::ratio(13, 10);
/// A jump in the air and a jump off a wall rise by these parts of the jump's height.
const AIR_JUMP: Fx = Fx::ratio(3, 4);
const WALL_JUMP: Fx = Fx::ratio(4, 5);
const WALL_LOCK_TICKS: u32 = 9;

/// These speeds are in tiles a second.
const WALL_SLIDE_SPEED: i32 = 4;
const CLIMB_SPEED: i32 = 4;
const SINK_SPEED: i32 = 2;
const STROKE_SPEED: i32 = 7;
const PUSH_SPEED: i32 = 3;
const DASH_SPEED: i32 = 18;
const SHOT_SPEED: i32 = 18;

const DASH_TICKS: u32 = 10;
const DASH_LOCK_TICKS: u32 = 20;
const SHOT_LOCK_TICKS: u32 = 12;
const GRAB_LOCK_TICKS: u32 = 12;
const STUN_TICKS: u32 = 14;

pub(super) const IDLE: Name = Name::new("hero");
const RUN: Name = Name::new("hero-run");
const SKID: Name = Name::new("hero-skid");
const PUSH: Name = Name::new("hero-push");
const JUMP: Name = Name::new("hero-jump");
const FALL: Name = Name::new("hero-fall");
const WALL: Name = Name::new("hero-wall");
const SWIM: Name = Name::new("hero-swim");
pub(super) const DASH: Name = Name::new("hero-dash");
pub(super) const HURT: Name = Name::new("hero-hurt");

const CLIMBABLE: Matter = Matter::LADDER.union(Matter::ROPE);

/// One tick of one hero, worked on apart from the world.
pub(super) struct Motion<'a> {
    pub hero: &'a mut Hero,
    pub body: Body,
    pub facing: i32,
    pub pad: Pad,
    pub state: Name,
    state_ticks: u32,
}

impl Motion<'_> {
    /// The direction that is held, or else the one that the hero faces.
    fn held_or_facing(&self) -> Vec2 {
        let held = self.pad.direction();
        if held == Vec2::ZERO { Vec2::new(self.facing, 0) } else { held }
    }
}

fn middle_column(rect: Rect) -> Rect {
    Rect::new(rect.center().x, rect.y, 1, rect.h)
}

fn row_below(rect: Rect) -> Rect {
    Rect::new(rect.x, rect.bottom(), rect.w, 1)
}

/// The strip of some width just outside one side of a box.
pub(super) fn beside(rect: Rect, side: i32, width: i32) -> Rect {
    Rect::new(if side < 0 { rect.x - width } else { rect.right() }, rect.y, width, rect.h)
}

impl Platformer {
    pub(super) fn touches_matter(&self, context: &Context, area: Rect, matter: Matter) -> bool {
        self.world.matter(context.level, area, matter) != Matter::NONE
    }

    /// Moves the hero for a tick, and gives its new state.
    pub(super) fn move_hero(&mut self, context: &mut Context, hero: &mut Hero, pad: Pad) -> Name {
        let handle = hero.actor;
        let Some(actor) = self.world.get(handle) else { return IDLE };
        let body = actor.body;
        let facing = actor.data.facing;
        let state = actor.state.name();
        let state_ticks = actor.state.ticks();
        // The kit leaves `floats` as it finds it here, so if that has changed, a script has changed it.
        if context.rom.rules().lets_scripts_own_hero() && body.floats != hero.floats() {
            hero.is_weightless = body.floats;
        }
        hero.top_down = super::is_top_down(context.level, body.rect.center());
        for lock in
            [&mut hero.buffer, &mut hero.steer_lock, &mut hero.grab_lock, &mut hero.shot_lock, &mut hero.dash_lock]
        {
            *lock = lock.saturating_sub(1);
        }
        if pad.pressed(Button::A) {
            hero.buffer = BUFFER_TICKS;
        }
        hero.air_ticks = hero.air_ticks.saturating_add(1);
        if body.contacts.ground || hero.floats() || state == CLIMB || state == SWIM {
            hero.has_air_jump = true;
            hero.has_dash = true;
        }
        if body.contacts.ground {
            hero.air_ticks = 0;
        }
        let mut motion = Motion { hero, body, facing, pad, state, state_ticks };
        motion.body.floats = motion.hero.floats();
        motion.body.drops = false;

        self.update_crouch(context, &mut motion);
        let state = self.choose_velocity(context, &mut motion);
        self.keep_throw(&mut motion, state, body.velocity.y);
        if motion.hero.own_state.is_none() {
            self.update_swing(context, &mut motion, state);
            if state != HURT {
                self.shoot(context, &mut motion);
            }
        }
        let Motion { body, facing, hero, .. } = motion;
        if let Some(actor) = self.world.get_mut(handle) {
            actor.body = body;
            actor.data.facing = facing;
        }
        let drift = Vec2::new(self.conveyor_drift(context, body.rect, body.contacts.ground), 0);
        let contacts = self.world.move_by(context.level, handle, body.velocity + drift);
        if context.rom.rules().floors_always_hold()
            && let Some(actor) = self.world.get_mut(handle)
        {
            // Dropping was for this move alone. A lift that comes up before the next is to find him.
            actor.body.drops = false;
        }
        let Some(rect) = self.rect_of(handle) else { return state };

        if contacts.ceiling {
            self.smash(context, Rect::new(rect.x, rect.y - 1, rect.w, 1));
        }
        if contacts.ground && !body.contacts.ground {
            self.land(context, hero, rect, body.velocity.y);
        }
        hero.summit = if contacts.ground || body.velocity.y <= Fx::ZERO { rect.y } else { hero.summit };
        if state == SKID && context.tick.number().is_multiple_of(3) {
            self.particles.burst(context, Burst::Trail, rect.feet());
        }
        match state {
            IDLE | RUN | SKID | JUMP | FALL if hero.is_crouched => {
                if pad.x() == 0 {
                    CROUCH
                } else {
                    CRAWL
                }
            }
            IDLE | RUN | SKID if !contacts.ground && !hero.floats() => FALL,
            JUMP | FALL | WALL if contacts.ground => IDLE,
            IDLE | RUN if self.push(context, rect, pad, hero.top_down) => PUSH,
            _ => state,
        }
    }

    /// Lets a spring's throw run its course, unless the hero has been stopped or has chosen to stop. `old_speed` is his
    /// vertical velocity before this tick.
    fn keep_throw(&self, motion: &mut Motion, state: Name, old_speed: Fx) {
        let thrown = motion.hero.thrown;
        let velocity = &mut motion.body.velocity;
        let flies_on = matches!(state, JUMP | FALL | WALL | HURT) || (state == DASH && velocity.y < Fx::ZERO);
        motion.hero.thrown =
            if flies_on && old_speed <= thrown { (thrown + self.tuning.gravity).min(Fx::ZERO) } else { Fx::ZERO };
        if motion.hero.thrown < Fx::ZERO {
            velocity.y = velocity.y.min(motion.hero.thrown);
        }
    }

    fn shoot(&mut self, context: &mut Context, motion: &mut Motion) {
        let pad = motion.pad;
        // A hero who can do both strikes with B, and shoots only with Y.
        let is_asked = pad.pressed(Button::Y) || (pad.pressed(Button::B) && !self.tuning.moves.attack);
        if !self.tuning.shoot || motion.hero.shot_lock > 0 || !is_asked {
            return;
        }
        motion.hero.shot_lock = SHOT_LOCK_TICKS;
        let aim = if motion.hero.top_down { motion.held_or_facing() } else { Vec2::new(motion.facing, 0) };
        self.fire(context, motion.hero.actor, motion.body.rect.center(), aim.with_length(context.speed(SHOT_SPEED)));
    }

    /// A quick landing raises dust, and one from higher than a jump also shakes the pad.
    fn land(&mut self, context: &mut Context, hero: &Hero, rect: Rect, speed: Fx) {
        if speed <= self.tuning.max_fall / 2 {
            return;
        }
        self.particles.burst(context, Burst::Dust, rect.feet());
        context.tick.emit("land");
        if speed >= self.tuning.max_fall && rect.y - hero.summit > self.tuning.jump_height.round() * 5 / 4 {
            self.rumble(context, hero.actor, 35, 6);
        }
    }

    /// Tries each way of moving in turn. The first that applies sets the velocity, and gives the hero's state.
    fn choose_velocity(&mut self, context: &mut Context, motion: &mut Motion) -> Name {
        let stun = (motion.state == HURT && motion.state_ticks < STUN_TICKS).then_some(HURT);
        if let Some(state) = motion.hero.own_state.map(|own| own.name).or(stun) {
            if !motion.body.floats {
                motion.body.velocity.y = self.tuning.fall(motion.body.velocity.y);
            }
            return state;
        }
        if let Some(state) = self.hold_ledge(context, motion) {
            return state;
        }
        let is_swinging = motion.hero.swing.is_some();
        if motion.pad.x() != 0 && motion.hero.steer_lock == 0 && motion.state != DASH && !is_swinging {
            motion.facing = motion.pad.x();
        }
        if self.dash(context, motion) {
            return DASH;
        }
        if motion.hero.floats() {
            let state = self.walk_top_down(motion);
            // A hero who is seen from the side can still push off upwards.
            return if !motion.hero.top_down && self.jump(context, motion) { JUMP } else { state };
        }
        if self.climb(context, motion) {
            return CLIMB;
        }
        let center = motion.body.rect.center();
        let in_water = self.touches_matter(context, Rect::new(center.x, center.y, 1, 1), Matter::WATER);
        let rising = motion.state == JUMP && motion.hero.jumping && motion.body.velocity.y < Fx::ZERO;
        if in_water && !rising {
            return self.swim(context, motion);
        }
        let pace = if is_swinging && motion.body.contacts.ground {
            Fx::ZERO
        } else if motion.hero.is_crouched {
            CRAWL_PACE
        } else {
            Fx::ONE
        };
        let ground_state = self.steer(context, motion, pace);
        if self.jump(context, motion) {
            return JUMP;
        }
        if self.grab_ledge(context, motion) {
            return HANG;
        }
        self.fall(context, motion).unwrap_or(ground_state)
    }

    /// Applies left and right, and gives the state for a hero on the ground.
    fn steer(&self, context: &Context, motion: &mut Motion, pace: Fx) -> Name {
        let direction = motion.pad.x();
        let speed = motion.body.velocity.x;
        let grounded = motion.body.contacts.ground;
        let top = if motion.pad.held(Button::B) { self.tuning.run } else { self.tuning.walk } * pace;
        let skids = direction != 0 && speed.signum() == -direction;
        let ticks = if !grounded {
            AIR_TICKS
        } else if self.touches_matter(context, row_below(motion.body.rect), Matter::ICE) {
            ICE_TICKS
        } else if skids {
            SKID_TICKS
        } else if direction == 0 {
            STOP_TICKS
        } else {
            ACCELERATE_TICKS
        };
        if motion.hero.steer_lock == 0 {
            motion.body.velocity.x = speed.approach(top * direction, self.tuning.walk.max(context.speed(1)) / ticks);
        }
        if skids && (speed.abs() > self.tuning.walk / 2 || motion.state == SKID) {
            SKID
        } else if direction == 0 {
            IDLE
        } else {
            RUN
        }
    }

    /// The side on which there is a wall within `reach`, the one that the hero faces first.
    fn wall_side(&self, context: &Context, motion: &Motion, reach: i32) -> Option<i32> {
        let rect = motion.body.rect.grown(0, -motion.body.rect.h / 4);
        // The unseen walls at the level's ends are not for climbing.
        let is_wall = |wall: Rect| {
            context.level.area_at(wall.center()).is_some() && self.touches_matter(context, wall, Matter::SOLID)
        };
        [motion.facing, -motion.facing]
            .into_iter()
            .find(|&side| self.tuning.wall_jump && is_wall(beside(rect, side, reach)))
    }

    fn take_off(&mut self, context: &mut Context, motion: &mut Motion, share: Fx) {
        let leap = self.tuning.leap(self.tuning.jump_height * share);
        motion.body.velocity.y = context.pushed_up(motion.body.velocity.y, leap);
        motion.body.contacts.ground = false;
        motion.hero.buffer = 0;
        motion.hero.air_ticks = u32::MAX;
        motion.hero.jumping = true;
        self.particles.burst(context, Burst::Dust, motion.body.rect.feet());
        context.tick.emit("jump");
    }

    fn jump(&mut self, context: &mut Context, motion: &mut Motion) -> bool {
        if motion.hero.buffer == 0 {
            return false;
        }
        let rect = motion.body.rect;
        let grounded = motion.body.contacts.ground;
        // Down with jump drops through a one-way platform.
        if grounded && motion.pad.held(Button::Down) && !self.touches_matter(context, row_below(rect), Matter::SOLID) {
            motion.body.drops = true;
            motion.body.contacts.ground = false;
            motion.body.velocity.y = Fx::ONE;
            motion.hero.buffer = 0;
            motion.hero.air_ticks = u32::MAX;
            return false;
        }
        if motion.hero.air_ticks <= COYOTE_TICKS {
            self.take_off(context, motion, Fx::ONE);
        } else if let Some(side) = self.wall_side(context, motion, context.px(3)) {
            motion.body.velocity.x = self.tuning.run * -side;
            motion.facing = -side;
            motion.hero.steer_lock = WALL_LOCK_TICKS;
            self.take_off(context, motion, WALL_JUMP);
        } else if self.tuning.double_jump && motion.hero.has_air_jump && motion.pad.pressed(Button::A) {
            // A jump that would add nothing to a spring's throw is kept for later.
            if motion.hero.thrown < self.tuning.leap(self.tuning.jump_height * AIR_JUMP) {
                return false;
            }
            motion.hero.has_air_jump = false;
            self.take_off(context, motion, AIR_JUMP);
        } else {
            return false;
        }
        true
    }

    /// Applies gravity, and gives the state for a hero in the air.
    fn fall(&self, context: &Context, motion: &mut Motion) -> Option<Name> {
        let speed = motion.body.velocity.y;
        let held = motion.pad.held(Button::A);
        let strength = if speed < Fx::ZERO && motion.hero.jumping && !held {
            CUT_GRAVITY
        } else if speed < Fx::ZERO {
            Fx::ONE
        } else if motion.hero.jumping && held && speed < self.tuning.gravity * 2 {
            HANG_GRAVITY
        } else {
            FALL_GRAVITY
        };
        let slides =
            speed >= Fx::ZERO && motion.pad.x() != 0 && self.wall_side(context, motion, 1) == Some(motion.pad.x());
        let limit = if slides { context.speed(WALL_SLIDE_SPEED) } else { self.tuning.max_fall };
        motion.body.velocity.y = (speed + self.tuning.gravity * strength).min(limit);
        if motion.body.contacts.ground {
            motion.hero.jumping = false;
            None
        } else if slides {
            Some(WALL)
        } else if speed < Fx::ZERO {
            Some(JUMP)
        } else {
            Some(FALL)
        }
    }

    /// Grabs or climbs a ladder or a rope, and says whether the hero is on one.
    fn climb(&mut self, context: &mut Context, motion: &mut Motion) -> bool {
        let rect = motion.body.rect;
        let pad = motion.pad;
        let grounded = motion.body.contacts.ground;
        let within = self.world.matter(context.level, middle_column(rect), CLIMBABLE);
        let on_top = grounded
            && self.touches_matter(context, row_below(middle_column(rect)), Matter::LADDER)
            && !self.touches_matter(context, row_below(middle_column(rect)), Matter::SOLID);
        let holds = within != Matter::NONE && !(grounded && pad.y() >= 0);
        let reaches_up = holds && pad.y() < 0;
        let reaches_down = pad.y() > 0 && (on_top || (holds && motion.state != JUMP));
        let grabs = motion.hero.grab_lock == 0 && (reaches_up || reaches_down);
        if !(grabs || (motion.state == CLIMB && holds)) {
            if motion.state == CLIMB {
                motion.body.velocity.y = Fx::ZERO;
            }
            return false;
        }
        if motion.hero.buffer > 0 {
            // Letting go is a jump from solid ground, or with Down held, a drop.
            motion.hero.grab_lock = GRAB_LOCK_TICKS;
            motion.hero.air_ticks = if pad.y() > 0 && !grounded { u32::MAX } else { 0 };
            return false;
        }
        let speed = context.speed(CLIMB_SPEED);
        // The hero is drawn to the middle, so as to fit through the hole that a ladder leads to.
        let edge = |x: i32| i32::from(self.touches_matter(context, Rect::new(x, rect.y, 1, rect.h + 1), CLIMBABLE));
        let across = if pad.x() != 0 { speed * pad.x() / 2 } else { Fx::int(edge(rect.right() - 1) - edge(rect.x)) };
        let rope_ends = within == Matter::ROPE
            && pad.y() < 0
            && !self.touches_matter(context, Rect::new(rect.center().x, rect.y, 1, 1), CLIMBABLE);
        motion.body.velocity = Vec2::new(across, if rope_ends { Fx::ZERO } else { speed * pad.y() });
        motion.body.contacts.ground = false;
        motion.hero.jumping = false;
        if on_top {
            motion.body.velocity.y = motion.body.velocity.y.max(Fx::ONE);
        }
        motion.body.drops =
            !context.rom.rules().floors_always_hold() || self.climbs_through_floor(context, &motion.body);
        true
    }

    /// Whether a climber goes down through whatever he would stand on. He does only if the ladder goes on below it, and
    /// never through a lift.
    fn climbs_through_floor(&self, context: &Context, body: &Body) -> bool {
        let way = Rect { h: body.velocity.y.floor() + 1, ..row_below(body.rect) };
        let end_of_way = Rect::new(way.center().x, way.bottom() - 1, 1, 1);
        let is_lift_top = |other: &Body| other.blocking.is_some() && other.rect.y >= way.y && other.rect.overlaps(way);
        body.velocity.y > Fx::ZERO
            && self.touches_matter(context, end_of_way, CLIMBABLE)
            && !self.world.awake().any(|(_, actor)| is_lift_top(&actor.body))
    }

    fn swim(&mut self, context: &mut Context, motion: &mut Motion) -> Name {
        let rect = motion.body.rect;
        if motion.state != SWIM && motion.body.velocity.y > context.speed(STROKE_SPEED) {
            self.particles.burst(context, Burst::Splash, rect.center());
            context.tick.emit("splash");
        }
        self.steer(context, motion, Fx::ratio(2, 3));
        motion.hero.jumping = false;
        let above_head = Rect::new(rect.center().x, rect.y - context.px(4), 1, 1);
        // At the surface, a stroke is a jump out of the water.
        if motion.hero.buffer > 0 && !self.touches_matter(context, above_head, Matter::WATER | Matter::SOLID) {
            self.take_off(context, motion, AIR_JUMP);
            return JUMP;
        }
        let speed = motion.body.velocity.y;
        let target = context.speed(SINK_SPEED + 2 * SINK_SPEED * motion.pad.y());
        motion.body.velocity.y =
            speed.approach(target, if speed > target { context.speed(2) } else { context.speed(1) / 3 });
        if std::mem::take(&mut motion.hero.buffer) > 0 {
            motion.body.velocity.y = context.pushed_up(motion.body.velocity.y, -context.speed(STROKE_SPEED));
            context.tick.emit("swim");
        }
        SWIM
    }

    fn dash(&mut self, context: &mut Context, motion: &mut Motion) -> bool {
        if self.tuning.dash && motion.hero.has_dash && motion.hero.dash_lock == 0 && motion.pad.pressed(Button::X) {
            motion.body.velocity = motion.held_or_facing().with_length(context.speed(DASH_SPEED));
            motion.hero.has_dash = false;
            motion.hero.dash_lock = DASH_LOCK_TICKS;
            motion.hero.jumping = false;
            self.camera.shake(4);
            context.tick.emit("dash");
        } else if motion.state != DASH {
            return false;
        } else if motion.state_ticks >= DASH_TICKS || (motion.hero.buffer > 0 && motion.body.contacts.ground) {
            motion.body.velocity = motion.body.velocity.with_length(self.tuning.run * 5 / 4);
            return false;
        }
        let rect = motion.body.rect;
        let velocity = motion.body.velocity;
        let ahead = |speed: Fx| speed.round() + speed.signum();
        self.smash(context, rect.union(rect.moved(ahead(velocity.x), ahead(velocity.y))));
        self.particles.burst(context, Burst::Trail, rect.center());
        true
    }

    /// Walks in eight directions, on a map that is seen from above.
    fn walk_top_down(&self, motion: &mut Motion) -> Name {
        let top = if motion.pad.held(Button::B) { self.tuning.run } else { self.tuning.walk };
        let target = motion.pad.direction().with_length(top);
        let velocity = &mut motion.body.velocity;
        let change = self.tuning.walk / SKID_TICKS;
        *velocity = Vec2::new(velocity.x.approach(target.x, change), velocity.y.approach(target.y, change));
        if target == Vec2::ZERO { IDLE } else { RUN }
    }

    /// Shoves a crate or tries a door that the hero is walking into, and says whether there is a crate.
    fn push(&mut self, context: &mut Context, rect: Rect, pad: Pad, top_down: bool) -> bool {
        let direction = Point::new(pad.x(), if top_down && pad.x() == 0 { pad.y() } else { 0 });
        let ahead = rect.moved(direction.x, direction.y);
        if let Some(door) = self.find_near(ahead, Kind::Door)
            && self.world.get(door).is_some_and(|door| door.body.blocking.is_some())
        {
            self.try_door(context, door);
        }
        if direction == Point::ZERO {
            return false;
        }
        let Some(pushed) = self.find_near(ahead, Kind::Crate) else { return false };
        // One with nothing under it is left to fall, or it would skate over a hole of its own width.
        let rests = |body: Body| {
            body.floats
                || self.touches_matter(context, row_below(body.rect), Matter::SOLID | Matter::ONEWAY | Matter::LADDER)
        };
        if self.world.get(pushed).is_some_and(|actor| rests(actor.body)) {
            self.world.move_by(context.level, pushed, Vec2::from(direction) * context.speed(PUSH_SPEED));
        }
        true
    }
}
