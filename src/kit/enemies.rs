//! Enemies. On each tick one senses the hero and the ground, decides on a velocity, and moves.

use tilebeam::{Body, Fx, Handle, Matter, Name, Point, Rect, Vec2};

use super::actors::properties;
use super::particles::Burst;
use super::vocabulary::{self as words, Kind};
use super::{Platformer, Step};

/// Tiles that the chasers' shared search looks at on each tick.
const PATH_BUDGET: usize = 48;
const CHASER_JUMP_TILES: i32 = 3;
/// How long a chaser keeps hunting a hero that it cannot see.
const MEMORY_TICKS: u32 = 240;
const HOP_REST_TICKS: u32 = 50;
/// A shooter shows that it is about to fire for this long.
const AIM_TICKS: u32 = 20;
const FLYER_RANGE_TILES: i32 = 2;
const FLYER_BOB_TICKS: i32 = 96;
const SAFE_TICKS: u32 = 20;

impl Platformer {
    pub(super) fn update_enemy(&mut self, step: &mut Step, handle: Handle) {
        match self.kind(handle) {
            Kind::Flyer if self.try_route(step, handle) => {
                let actor = self.world.get_mut(handle).filter(|actor| actor.body.velocity.x != Fx::ZERO);
                actor.into_iter().for_each(|actor| actor.data.facing = actor.body.velocity.x.signum());
            }
            kind => {
                match kind {
                    Kind::Walker => self.walk(step, handle),
                    Kind::Hopper => self.hop(step, handle),
                    Kind::Flyer => self.fly(step, handle),
                    Kind::Shooter => self.aim(step, handle),
                    Kind::Chaser => self.chase(step, handle),
                    _ => {}
                }
                self.drop_and_move(step, handle);
            }
        }
        if let Some(actor) = self.world.get_mut(handle) {
            // A tile that is flipped in the map already faces left.
            actor.look.flip_x = (actor.data.facing < 0) != actor.origin(step.level).is_some_and(|spawn| spawn.flipped);
        }
    }

    /// The nearest hero, if it is within sight and no wall is between.
    fn seen_hero(&self, step: &Step, handle: Handle) -> Option<Point> {
        let actor = self.world.get(handle)?;
        let (eye, sight) =
            (actor.body.rect.center(), words::SIGHT.number(properties(step.level, actor)) * step.level.tile());
        let hero = self.nearest_hero(eye)?.center();
        let away = Vec2::from(hero - eye);
        let near = away.x * away.x + away.y * away.y <= sight * sight;
        (near && self.world.cast(step.level, eye, hero, Matter::SOLID).is_none()).then_some(hero)
    }

    /// Whether there is safe ground just past one side of a box.
    fn has_ground_ahead(&self, step: &Step, rect: Rect, side: i32) -> bool {
        // On a slope, only a corner of the box is on the ground.
        let ahead =
            Rect::new(if side < 0 { rect.x - 1 } else { rect.right() }, rect.bottom() - 1, 1, rect.w + step.px(3));
        let found =
            self.world.matter(step.level, ahead, Matter::SOLID | Matter::ONEWAY | Matter::LADDER | Matter::HAZARD);
        found != Matter::NONE && !found.has(Matter::HAZARD)
    }

    fn walk(&mut self, step: &Step, handle: Handle) {
        let Some(actor) = self.world.get(handle) else { return };
        let (body, facing) = (&actor.body, actor.data.facing);
        let at_ledge = body.contacts.ground
            && !self.has_ground_ahead(step, body.rect, facing)
            && !words::FALLS.flag(properties(step.level, actor));
        let (turns, trapped) =
            (at_ledge || body.contacts.wall == facing, at_ledge && !self.has_ground_ahead(step, body.rect, -facing));
        let Some(actor) = self.world.get_mut(handle) else { return };
        if turns && !trapped {
            actor.data.facing = -facing;
        }
        actor.body.velocity.x = if trapped { Fx::ZERO } else { actor.data.speed * actor.data.facing };
    }

    pub(super) fn turn_from(&mut self, walker: Handle, other: Handle) {
        let other_x = self.world.get(other).map(|other| other.body.rect.center().x);
        if let Some((actor, other_x)) = self.world.get_mut(walker).zip(other_x) {
            let order = (actor.body.rect.center().x, walker).cmp(&(other_x, other));
            actor.data.facing = order as i32;
        }
    }

    fn hop(&mut self, step: &mut Step, handle: Handle) {
        let Some(actor) = self.world.get_mut(handle) else { return };
        let resting = actor.body.contacts.ground || (actor.body.floats && actor.data.wait >= HOP_REST_TICKS / 2);
        actor.data.wait += u32::from(resting || actor.body.floats);
        if resting {
            actor.body.velocity = Vec2::ZERO;
        }
        let leaps = actor.data.wait > HOP_REST_TICKS;
        let seen = leaps.then(|| self.seen_hero(step, handle)).flatten();
        if let Some(actor) = self.world.get_mut(handle).filter(|_| leaps) {
            let toward = seen.map_or(Vec2::ZERO, |hero| Vec2::from(hero - actor.body.rect.center()));
            let rise = self.tuning.leap(words::HOP.number(properties(step.level, actor)) * step.level.tile())
                - self.tuning.gravity;
            actor.body.velocity = if actor.body.floats {
                toward.with_length(actor.data.speed * 2)
            } else {
                Vec2::new(actor.data.speed * toward.x.signum(), rise)
            };
            actor.data.wait = 0;
            if toward.x != Fx::ZERO {
                actor.data.facing = toward.x.signum();
            }
        }
        self.show(
            step,
            handle,
            if resting { const { Name::new("hopper") } } else { const { Name::new("hopper-jump") } },
        );
    }

    fn fly(&mut self, step: &Step, handle: Handle) {
        let Some(actor) = self.world.get_mut(handle) else { return };
        let (role, body) = (&mut actor.data, &mut actor.body);
        if (body.rect.x - role.home.x) * role.facing >= FLYER_RANGE_TILES * step.level.tile()
            || body.contacts.wall == role.facing
        {
            role.facing = -role.facing;
        }
        let bob =
            Fx::ratio((actor.state.ticks() % FLYER_BOB_TICKS as u32) as i32, FLYER_BOB_TICKS).sin_turns() * step.px(5);
        body.velocity = Vec2::new(
            role.speed * role.facing,
            (role.home.y + bob.round() - body.rect.y).clamp(-step.px(1), step.px(1)),
        );
    }

    fn aim(&mut self, step: &mut Step, handle: Handle) {
        let seen = self.seen_hero(step, handle);
        let Some(actor) = self.world.get_mut(handle) else { return };
        let (every, mouth) = (words::EVERY.ticks(properties(step.level, actor)), actor.body.rect.center());
        let warning = every.saturating_sub(AIM_TICKS);
        actor.data.wait = if seen.is_some() { actor.data.wait + 1 } else { (actor.data.wait + 1).min(warning) };
        let (aiming, speed) = (actor.data.wait > warning, actor.data.speed);
        if let Some(hero) = seen {
            actor.data.facing = if hero.x < mouth.x { -1 } else { 1 };
            if actor.data.wait >= every {
                actor.data.wait = 0;
                self.fire(step, handle, mouth, Vec2::from(hero - mouth).with_length(speed));
            }
        }
        self.show(
            step,
            handle,
            if aiming { const { Name::new("shooter-fire") } } else { const { Name::new("shooter") } },
        );
    }

    /// Spends this tick's budget on the way to the first hero, if any chaser is after it.
    pub(super) fn find_paths(&mut self, step: &Step) {
        let goal = self.players().next().map(|(_, hero)| hero.body.rect.center());
        if let Some(goal) = goal.filter(|_| std::mem::take(&mut self.hunted)) {
            let jump = (!super::is_top_down(step.level, goal)).then_some(CHASER_JUMP_TILES);
            self.paths.search(&self.world, step.level, goal, jump, PATH_BUDGET);
        }
    }

    /// Where a path goes up or down and then sideways, the sideways part is taken first if it can be: on foot for as long
    /// as there is ground, so that the jump is short, and in the air at the top of a jump that has gone too high.
    fn cut_corner(&self, step: &Step, body: &Body, at: Point, way: Point) -> Point {
        let from = |tiles: Point| self.paths.direction(step.level, at + tiles * step.level.tile());
        let turn = (1..=CHASER_JUMP_TILES).map_while(|tiles| from(way * tiles)).find(|next| *next != way);
        let is_open = |side: &Point| side.x != 0 && from(*side).is_some_and(|next| next.x != -side.x);
        let whole_tile = Rect { x: at.x - at.x.rem_euclid(step.level.tile()), w: step.level.tile(), ..body.rect };
        let can_go = |side: &Point| {
            if body.contacts.ground { self.has_ground_ahead(step, whole_tile, side.x) } else { way.y > 0 }
        };
        turn.filter(is_open).filter(can_go).unwrap_or(way)
    }

    fn chase(&mut self, step: &mut Step, handle: Handle) {
        let seen = self.seen_hero(step, handle);
        let Some(actor) = self.world.get(handle) else { return };
        let (body, tile) = (actor.body, step.level.tile());
        let (center, memory) =
            (body.rect.center(), if seen.is_some() { MEMORY_TICKS } else { actor.data.wait.saturating_sub(1) });
        if seen.is_some() && actor.data.wait == 0 {
            step.tick.emit("alert");
        }
        self.hunted |= memory > 0;
        // Its feet decide which tile it is in, or it would turn for a ledge before it had cleared it.
        let at = if body.floats { center } else { Point::new(center.x, body.rect.bottom() - 1) };
        let way = self
            .paths
            .direction(step.level, at)
            .or_else(|| self.paths.direction(step.level, at - Point::new(0, tile)).filter(|_| !body.floats));
        let way = way.map(|way| if body.floats || way.y == 0 { way } else { self.cut_corner(step, &body, at, way) });
        let straight = seen.map(|hero| {
            Point::new((hero.x - center.x).signum(), if body.floats { (hero.y - center.y).signum() } else { 0 })
        });
        let straight = straight.filter(|way| body.floats || self.has_ground_ahead(step, body.rect, way.x));
        let way = way.filter(|&way| way != Point::ZERO).or(straight).filter(|_| memory > 0).unwrap_or_default();

        let goes_on = || self.paths.direction(step.level, at + way * tile).is_some_and(|next| next.y <= 0);
        let at_gap = way.x != 0 && body.contacts.ground && !self.has_ground_ahead(step, body.rect, way.x) && goes_on();

        let Some(actor) = self.world.get_mut(handle) else { return };
        let (speed, velocity) = (actor.data.speed, &mut actor.body.velocity);
        // Going up or down, it lines up with its tile so as to fit through a gap.
        let line_up = |at: i32| Fx::int(tile / 2 - at.rem_euclid(tile)).clamp(-speed, speed);
        velocity.x = if way.x == 0 && way.y != 0 { line_up(center.x) } else { speed * way.x };
        if body.floats {
            velocity.y = if way.y == 0 && way.x != 0 { line_up(center.y) } else { speed * way.y };
        } else if at_gap || (way.y < 0 && body.contacts.ground && velocity.x.abs() < speed) {
            velocity.y = self.tuning.leap(Fx::int(CHASER_JUMP_TILES * tile + tile / 2)) - self.tuning.gravity;
        }
        actor.data.wait = memory;
        if way.x != 0 {
            actor.data.facing = way.x;
        } else if way.y == 0 {
            actor.look.age = 0;
        }
    }

    pub(super) fn hurt_enemy(&mut self, step: &mut Step, handle: Handle, damage: i32) {
        let Some(actor) = self.world.get_mut(handle) else { return };
        let Some(health) = actor.health.as_mut().and_then(|health| health.hurt(damage, SAFE_TICKS).then_some(*health))
        else {
            return;
        };
        let center = actor.body.rect.center();
        self.hit_stop = self.hit_stop.max(2);
        if health.points == 0 {
            self.finish(step, handle, Burst::Puff, "defeat");
        } else {
            self.particles.burst(step, Burst::Sparks, center);
            step.tick.emit("hit");
            self.foretell(step, handle, "hit");
        }
    }
}
