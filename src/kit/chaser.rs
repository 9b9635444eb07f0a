//! The enemy that finds its way to the hero. All chasers share one search, which spreads out from the hero.

use tilebeam::{Body, Fx, Handle, Point, Rect};

use super::{Context, Platformer};

/// Tiles that the chasers' shared search looks at on each tick.
const PATH_BUDGET: usize = 48;
const CHASER_JUMP_TILES: i32 = 3;
/// How long a chaser keeps hunting a hero that it cannot see.
const MEMORY_TICKS: u32 = 240;

impl Platformer {
    /// Spends this tick's budget on the way to the hero, if any chaser is after him.
    pub(super) fn find_paths(&mut self, context: &Context) {
        let quarry = self.players().find(|&(player, _)| player == self.quarry);
        let Some(goal) = quarry.or(self.players().next()).map(|(_, hero)| hero.body.rect.center()) else { return };
        if self.hunted {
            self.hunted = false;
            let jump = (!super::is_top_down(context.level, goal)).then_some(CHASER_JUMP_TILES);
            self.paths.search(&self.world, context.level, goal, jump, PATH_BUDGET);
        }
    }

    /// Where a path goes up or down and then sideways, the sideways part is taken first if it can be: on foot for as long
    /// as there is ground, so that the jump is short, and in the air at the top of a jump that has gone too high.
    fn cut_corner(&self, context: &Context, body: &Body, at: Point, way: Point) -> Point {
        let from = |tiles: Point| self.paths.direction(context.level, at + tiles * context.level.tile());
        let turn = (1..=CHASER_JUMP_TILES).map_while(|tiles| from(way * tiles)).find(|next| *next != way);
        let is_open = |side: &Point| side.x != 0 && from(*side).is_some_and(|next| next.x != -side.x);
        let whole_tile = Rect { x: at.x - at.x.rem_euclid(context.level.tile()), w: context.level.tile(), ..body.rect };
        let can_go = |side: &Point| {
            if body.contacts.ground { self.has_ground_ahead(context, whole_tile, side.x) } else { way.y > 0 }
        };
        turn.filter(is_open).filter(can_go).unwrap_or(way)
    }

    /// The direction that the search gives for a chaser that counts as being `at` a point.
    fn way_by_path(&self, context: &Context, body: &Body, at: Point) -> Option<Point> {
        let own_tile = self.paths.direction(context.level, at);
        if body.floats {
            return own_tile;
        }
        // On a slope, its feet are in a solid tile, which has no direction.
        let tile_above = at - Point::new(0, context.level.tile());
        let way = own_tile.or_else(|| self.paths.direction(context.level, tile_above))?;
        Some(if way.y == 0 { way } else { self.cut_corner(context, body, at, way) })
    }

    /// The direction straight to the hero, unless that leads over a ledge.
    fn way_by_sight(&self, context: &Context, body: &Body, hero: Point) -> Point {
        let toward = hero - body.rect.center();
        if body.floats {
            Point::new(toward.x.signum(), toward.y.signum())
        } else if self.has_ground_ahead(context, body.rect, toward.x.signum()) {
            Point::new(toward.x.signum(), 0)
        } else {
            Point::ZERO
        }
    }

    pub(super) fn chase(&mut self, context: &mut Context, handle: Handle) {
        let seen = self.seen_hero(context, handle);
        let Some(actor) = self.world.get(handle) else { return };
        let body = actor.body;
        let center = body.rect.center();
        let tile = context.level.tile();
        if seen.is_some() && actor.data.wait == 0 {
            context.tick.emit("alert");
        }
        if let Some(player) = seen.and_then(|hero| self.nearest_player(hero))
            && context.rom.rules().treats_players_alike()
        {
            self.quarry = player;
        }
        let memory = if seen.is_some() { MEMORY_TICKS } else { actor.data.wait.saturating_sub(1) };

        // Its feet decide which tile it is in, or it would turn for a ledge before it had cleared it.
        let at = if body.floats { center } else { Point::new(center.x, body.rect.bottom() - 1) };
        let mut way = Point::ZERO;
        if memory > 0 {
            self.hunted = true;
            way = self.way_by_path(context, &body, at).unwrap_or_default();
        }
        if way == Point::ZERO
            && let Some(hero) = seen
        {
            way = self.way_by_sight(context, &body, hero);
        }
        let is_at_ledge = way.x != 0 && body.contacts.ground && !self.has_ground_ahead(context, body.rect, way.x);
        let must_jump_gap =
            is_at_ledge && self.paths.direction(context.level, at + way * tile).is_some_and(|next| next.y <= 0);

        let Some(actor) = self.world.get_mut(handle) else { return };
        let speed = actor.data.speed;
        let velocity = &mut actor.body.velocity;
        // Going up or down, it lines up with its tile so as to fit through a gap.
        let line_up = |at: i32| Fx::int(tile / 2 - at.rem_euclid(tile)).clamp(-speed, speed);
        velocity.x = if way.x == 0 && way.y != 0 { line_up(center.x) } else { speed * way.x };
        if body.floats {
            velocity.y = if way.y == 0 && way.x != 0 { line_up(center.y) } else { speed * way.y };
        } else if must_jump_gap || (way.y < 0 && body.contacts.ground && velocity.x.abs() < speed) {
            velocity.y = self.tuning.leap(Fx::int(CHASER_JUMP_TILES * tile + tile / 2)) - self.tuning.gravity;
        }
        actor.data.wait = memory;
        if way.x != 0 {
            actor.data.facing = way.x;
        } else if way.y == 0 {
            actor.look.age = 0;
        }
    }
}
