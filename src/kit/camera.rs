//! Decides what the camera does: follow, keep to a room, scroll by itself, pan, or go where the player steers it.

use serde::{Deserialize, Serialize};
use tilebeam::{Button, Follow, Fx, Handle, Level, Point, Properties, Rect, Rom, Vec2};

use super::actors::{ON, properties};
use super::tuning::per_tick;
use super::vocabulary::{self as words, Kind, scaled};
use super::{Phase, Platformer, Step};

/// In sixteenths of a tile.
const DEAD_ZONE: Point = Point::new(12, 40);
const LOOK_AHEAD: i32 = 36;
/// The free camera's speed in tiles a second; B trebles it.
const FREE_SPEED: i32 = 16;
/// In pixels, around the view of a game that has no map.
const SHAKING_ROOM: i32 = 16;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Shot {
    /// The `pan` object being visited, and for how many ticks the camera has been there.
    pub pan: Option<(Handle, u32)>,
    /// Where the free camera is looking, while it is in use.
    pub free: Option<Point>,
    /// Where a script has the camera look.
    pub held: Option<Point>,
    /// In pixels a tick.
    scrolling: Vec2,
}

impl Platformer {
    /// Select stops the game and lets the player look around. Says whether that is going on.
    pub(super) fn steer_free_camera(&mut self, step: &Step) -> bool {
        let pad = step.tick.pad(0);
        if pad.pressed(Button::Select) && self.phase == Phase::Playing && self.tuning.has_hero {
            self.shot.free = self.shot.free.xor(Some(self.camera.view(step.rom).center()));
        }
        let Some(center) = &mut self.shot.free else { return false };
        let whole = step.level.areas().iter().fold(Rect::default(), |whole, area| whole.union(area.bounds));
        let (speed, view) =
            (step.speed(FREE_SPEED * if pad.held(Button::B) { 3 } else { 1 }).round(), step.rom.view_size());
        let hold = |at: i32, start: i32, length: i32, view: i32| {
            if length < view { start + length / 2 } else { at.clamp(start + view / 2, start + length - view / 2) }
        };
        *center = Point::new(
            hold(center.x + pad.x() * speed, whole.x, whole.w, view.x),
            hold(center.y + pad.y() * speed, whole.y, whole.h, view.y),
        );
        true
    }

    /// The map that the hero is in, widened over the maps that carry on from it beside, above and below the hero.
    fn open_bounds(&self, level: &Level, at: Point, view_width: i32) -> Rect {
        let Some(own) = level.areas().get(self.area).map(|area| area.bounds) else { return Rect::default() };
        let at = Point::new(at.x.min(own.right() - 1).max(own.x), at.y.min(own.bottom() - 1).max(own.y));
        let next = |x: i32, y: i32| level.area_at(Point::new(x, y)).map_or(own, |area| level.areas()[area].bounds);
        let (left, right) = (next(own.x - 1, at.y).x, next(own.right(), at.y).right());
        // Above and below, there must be map across the whole view, or the inner corner of an L would show nothing.
        let [a, b] = [at.x - view_width * 2 / 3, at.x + view_width * 2 / 3].map(|x| x.min(right - 1).max(left));
        let top = next(a, own.y - 1).y.max(next(b, own.y - 1).y);
        let bottom = next(a, own.bottom()).bottom().min(next(b, own.bottom()).bottom());
        Rect::new(left, top, right - left, bottom - top)
    }

    pub(super) fn aim_camera(&mut self, rom: &Rom) {
        let level = rom.level();
        let unmapped = level.areas().is_empty().then(|| Point::new(rom.view_size().x / 2, rom.view_size().y / 2));
        if let Some(center) = self.shot.held.or(unmapped) {
            let anywhere = Rect::centered_at(center, rom.view_size()).grown(SHAKING_ROOM, SHAKING_ROOM);
            let bounds = level
                .area_at(center)
                .or((!level.areas().is_empty()).then_some(self.area))
                .map_or(anywhere, |area| level.areas()[area].bounds);
            // With no hero to come back to, the camera goes straight there.
            if self.tuning.has_hero {
                let covered = self.hud_height(rom) * rom.shrink();
                self.camera.pan_to(rom, center, Rect::new(bounds.x, bounds.y - covered, bounds.w, bounds.h + covered));
            } else {
                self.camera.cut_to(rom, center, bounds);
            }
            return;
        }
        let Some(lead) = self.players().next().map(|(_, hero)| hero.body) else { return };
        let rects = self.players().map(|(_, hero)| hero.body.rect).fold(Rect::default(), Rect::union);
        // Two players share the view for as long as both fit in it.
        let together = rects.w < rom.view_size().x * 2 / 3 && rects.h < rom.view_size().y / 2;
        let target = if together { rects.center() } else { lead.rect.center() };
        let rooms = self
            .world
            .in_area(Rect::centered_at(lead.rect.center(), Point::new(1, 1)))
            .filter(|(_, actor)| actor.data.kind == Kind::Room);
        let room = rooms
            .min_by_key(|(handle, room)| (i64::from(room.body.rect.w) * i64::from(room.body.rect.h), *handle))
            .map(|(_, room)| room);
        let settings = room
            .map(|room| properties(level, room))
            .or(level.areas().get(self.area).map(|area| &area.properties))
            .unwrap_or(const { &Properties::NONE });
        let covered = self.hud_height(rom) * rom.shrink();
        let under_hud = |bounds: Rect| Rect::new(bounds.x, bounds.y - covered, bounds.w, bounds.h + covered);
        let open = under_hud(self.open_bounds(level, target, rom.view_size().x));
        let bounds = match room.map(|room| under_hud(room.body.rect)) {
            Some(room) if words::LOCK.flag(settings) => Rect::centered_at(room.center(), rom.view_size()),
            room => room.unwrap_or(open),
        };
        if let Some((pan, _)) = self.shot.pan {
            return self.pan(rom, pan, open);
        }

        let mut follow = Follow::new(target - Point::new(0, covered / 2), bounds);
        let length = |sixteenths: i32, view: i32| scaled(level.tile(), sixteenths).min(view / 6);
        follow.dead_zone = Point::new(
            length(DEAD_ZONE.x, rom.view_size().x),
            length(if lead.floats { DEAD_ZONE.x } else { DEAD_ZONE.y }, rom.view_size().y),
        );
        follow.look_ahead = if lead.floats { 0 } else { length(LOOK_AHEAD, rom.view_size().x) };
        follow.settle = lead.contacts.ground;
        let before = self.camera.is_placed().then(|| self.camera.view(rom));
        self.shot.scrolling = Vec2::new(
            per_tick(level, words::SCROLL_X.number(settings)),
            per_tick(level, words::SCROLL_Y.number(settings)),
        );
        self.camera.follow(rom, follow);
        if let Some(before) = before.filter(|_| self.shot.scrolling != Vec2::ZERO) {
            let moving = self.phase == Phase::Playing
                && self.hit_stop == 0
                && self.heroes.iter().flatten().any(|hero| hero.started);
            self.camera.scroll(rom, before, self.shot.scrolling, bounds, moving);
        }
    }

    fn pan(&mut self, rom: &Rom, pan: Handle, open: Rect) {
        let (level, actor) = (rom.level(), self.world.get(pan));
        let Some((center, hold)) =
            actor.map(|actor| (actor.body.rect.center(), words::HOLD.ticks(properties(level, actor))))
        else {
            self.shot.pan = None;
            return;
        };
        let bounds = level.area_at(center).map_or(open, |area| open.union(level.areas()[area].bounds));
        if let Some((_, ticks)) = self.shot.pan.filter(|_| self.camera.pan_to(rom, center, bounds)) {
            self.shot.pan = (ticks < hold).then_some((pan, ticks + 1));
            if ticks == 0 {
                self.signal(level, pan, ON);
            }
        }
    }

    /// Where the screen scrolls by itself, its edges push the hero along, and being left behind is fatal.
    pub(super) fn keep_in_scroll(&mut self, step: &mut Step, handle: Handle) {
        let Some(rect) = self.world.get(handle).map(|hero| hero.body.rect).filter(|_| self.shot.pan.is_none()) else {
            return;
        };
        let (view, scrolling) = (self.camera.view(step.rom), self.shot.scrolling);
        let outside = (view.x - rect.x).max(0) + (view.right() - rect.right()).min(0);
        // At the end of the scroll, the way on is open.
        let pushed = outside != 0
            && scrolling.x != Fx::ZERO
            && (outside.signum() == scrolling.x.signum() || self.camera.is_scrolling());
        if pushed {
            self.world.move_by(step.level, handle, Vec2::new(outside, 0));
        }
        let lost = |rect: Rect| {
            (pushed && !rect.overlaps(Rect { y: rect.y, ..view }))
                || (scrolling.y != Fx::ZERO && rect.y > view.bottom() + rect.h)
        };
        if self.world.get(handle).is_some_and(|hero| lost(hero.body.rect)) {
            self.kill_hero(step, handle);
        }
    }
}
