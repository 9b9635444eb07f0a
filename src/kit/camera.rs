//! Decides what the camera does: follow, keep to a room, scroll by itself, pan, or go where the player steers it.

use serde::{Deserialize, Serialize};
use tilebeam::{Actor, Button, Follow, Fx, Handle, Point, Properties, Rect, Rom, Vec2};

use super::actors::{ON, Role, properties};
use super::tuning::per_tick;
use super::vocabulary::{self, Kind, scaled};
use super::{Context, Phase, Platformer};

/// How far the hero can move before the camera does, and how far it looks ahead, in sixteenths of a tile.
const DEAD_ZONE: Point = Point::new(12, 40);
const LOOK_AHEAD: i32 = 36;
/// The free camera's speed in tiles a second; B trebles it.
const FREE_SPEED: i32 = 16;
/// The margin in pixels around the view of a game that has no map.
const SHAKING_ROOM: i32 = 16;

/// Whatever takes the camera away from following the heroes.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct CameraPlan {
    /// The `pan` object being visited, and for how many ticks the camera has been there.
    pub pan: Option<(Handle, u32)>,
    /// Where the free camera is looking, while it is in use.
    pub free: Option<Point>,
    /// Where a script has the camera look.
    pub held: Option<Point>,
    /// How fast the screen scrolls by itself, in pixels a tick.
    pub scrolling: Vec2,
}

/// The centre nearest to `center` for a view that is to stay within an edge of a map.
fn keep_within(center: i32, start: i32, length: i32, view: i32) -> i32 {
    if length < view { start + length / 2 } else { center.clamp(start + view / 2, start + length - view / 2) }
}

impl Platformer {
    /// Lets the player look around while Select has stopped the game, and says whether that is going on.
    pub(super) fn steer_free_camera(&mut self, context: &Context) -> bool {
        let pad = context.tick.pad(0);
        let has_tools = context.rom.has_tools() || !context.rom.rules().leaves_select_to_game();
        let is_offered = self.tuning.has_hero && has_tools && !self.has_other_screens();
        if pad.pressed(Button::Select) && self.phase == Phase::Playing && is_offered {
            self.shot.free = match self.shot.free {
                Some(_) => None,
                None => Some(self.camera.view(context.rom).center()),
            };
        }
        let Some(center) = &mut self.shot.free else { return false };
        let whole = context.level.areas().iter().fold(Rect::default(), |whole, area| whole.union(area.bounds));
        let speed = context.speed(FREE_SPEED * if pad.held(Button::B) { 3 } else { 1 }).round();
        let view = context.rom.view_size();
        center.x = keep_within(center.x + pad.x() * speed, whole.x, whole.w, view.x);
        center.y = keep_within(center.y + pad.y() * speed, whole.y, whole.h, view.y);
        true
    }

    /// The map that the hero is in, widened over the maps that carry on from it beside, above and below the hero.
    fn open_bounds(&self, rom: &Rom, at: Point, view_width: i32) -> Rect {
        let level = rom.level();
        let Some(map) = level.areas().get(self.area) else { return Rect::default() };
        let own = map.bounds;
        if vocabulary::CONFINE_CAMERA.flag(vocabulary::if_known(rom, &map.properties)) {
            return own;
        }
        let at = Point::new(at.x.min(own.right() - 1).max(own.x), at.y.min(own.bottom() - 1).max(own.y));
        let map_at = |x: i32, y: i32| level.area_at(Point::new(x, y)).map_or(own, |area| level.areas()[area].bounds);
        let left = map_at(own.x - 1, at.y).x;
        let right = map_at(own.right(), at.y).right();
        // Above and below, there must be map across the whole view, or the inner corner of an L would show nothing.
        let [a, b] = [at.x - view_width * 2 / 3, at.x + view_width * 2 / 3].map(|x| x.min(right - 1).max(left));
        let top = map_at(a, own.y - 1).y.max(map_at(b, own.y - 1).y);
        let bottom = map_at(a, own.bottom()).bottom().min(map_at(b, own.bottom()).bottom());
        Rect::new(left, top, right - left, bottom - top)
    }

    /// Extends bounds upwards by what the status bar covers, so that the top of the map can be seen below the bar.
    fn allow_for_hud(&self, rom: &Rom, bounds: Rect) -> Rect {
        let covered = self.hud_height(rom) * rom.shrink();
        Rect::new(bounds.x, bounds.y - covered, bounds.w, bounds.h + covered)
    }

    /// Moves the camera for this tick.
    pub(super) fn aim_camera(&mut self, rom: &Rom) {
        if let Some((pan, ticks)) = self.shot.pan
            && rom.rules().queues_interludes()
        {
            // Others wait for it, so it goes on though the hero is dead or a script holds the camera.
            let view = self.camera.view(rom);
            let open = self.allow_for_hud(rom, self.open_bounds(rom, view.center(), view.w));
            self.visit_pan(rom, pan, ticks, open);
        } else if let Some(center) = self.shot.held {
            self.look_at(rom, center);
        } else if rom.level().areas().is_empty() {
            self.look_at(rom, Point::new(rom.view_size().x / 2, rom.view_size().y / 2));
        } else {
            self.follow_heroes(rom);
        }
    }

    /// Moves the other screens' cameras. Where the first is taken away from the heroes, they go along with it.
    pub(super) fn aim_other_cameras(&mut self, rom: &Rom) {
        let is_away = self.shot.pan.is_some() || self.shot.held.is_some();
        let center = self.camera.view(rom).center();
        self.on_other_screens(rom, |game| if is_away { game.look_at(rom, center) } else { game.follow_heroes(rom) });
    }

    fn look_at(&mut self, rom: &Rom, center: Point) {
        let level = rom.level();
        let bounds = match level.areas().get(level.area_at(center).unwrap_or(self.area)) {
            Some(area) => area.bounds,
            None => Rect::centered_at(center, rom.view_size()).grown(SHAKING_ROOM, SHAKING_ROOM),
        };
        // With no hero to come back to, the camera goes straight there.
        if self.tuning.has_hero {
            self.camera.pan_to(rom, center, self.allow_for_hud(rom, bounds));
        } else {
            self.camera.cut_to(rom, center, bounds);
        }
    }

    /// The smallest `room` object that holds a point.
    fn room_at(&self, point: Point) -> Option<&Actor<Role>> {
        let actors = self.world.in_area(Rect::centered_at(point, Point::new(1, 1)));
        let rooms = actors.filter(|(_, actor)| actor.data.kind == Kind::Room);
        let size = |room: &Actor<Role>| i64::from(room.body.rect.w) * i64::from(room.body.rect.h);
        let (_, smallest) = rooms.min_by_key(|(handle, room)| (size(room), *handle))?;
        Some(smallest)
    }

    fn follow_heroes(&mut self, rom: &Rom) {
        let level = rom.level();
        let view = rom.view_size();
        let Some(lead) = self.players_here().next().map(|(_, hero)| hero.body) else { return };
        let all_heroes = self.players_here().map(|(_, hero)| hero.body.rect).fold(Rect::default(), Rect::union);
        // The players at one screen share its view for as long as they fit in it.
        let are_together = all_heroes.w < view.x * 2 / 3 && all_heroes.h < view.y / 2;
        let target = if are_together { all_heroes.center() } else { lead.rect.center() };
        let open = self.allow_for_hud(rom, self.open_bounds(rom, target, view.x));
        if let Some((pan, ticks)) = self.shot.pan {
            self.visit_pan(rom, pan, ticks, open);
            return;
        }

        // A room has bounds and settings of its own, in place of the map's.
        let mut bounds = open;
        let mut settings = level.areas().get(self.area).map_or(const { &Properties::NONE }, |area| &area.properties);
        if let Some(room) = self.room_at(lead.rect.center()) {
            settings = properties(level, room);
            bounds = self.allow_for_hud(rom, room.body.rect);
            if vocabulary::LOCK.flag(settings) {
                bounds = Rect::centered_at(bounds.center(), view);
            }
        }

        let covered = self.hud_height(rom) * rom.shrink();
        let mut follow = Follow::new(target - Point::new(0, covered / 2), bounds);
        let length = |sixteenths: i32, view_length: i32| scaled(level.tile(), sixteenths).min(view_length / 6);
        follow.dead_zone.x = length(DEAD_ZONE.x, view.x);
        follow.dead_zone.y = length(if lead.floats { DEAD_ZONE.x } else { DEAD_ZONE.y }, view.y);
        follow.look_ahead = if lead.floats { 0 } else { length(LOOK_AHEAD, view.x) };
        follow.settle = lead.contacts.ground;
        let view_before = self.camera.is_placed().then(|| self.camera.view(rom));
        self.camera.follow(rom, follow);

        self.shot.scrolling.x = per_tick(level, vocabulary::SCROLL_X.number(settings));
        self.shot.scrolling.y = per_tick(level, vocabulary::SCROLL_Y.number(settings));
        if let Some(view_before) = view_before
            && self.shot.scrolling != Vec2::ZERO
        {
            let has_started = self.heroes.iter().flatten().any(|hero| hero.started);
            let is_moving = self.phase == Phase::Playing && self.hit_stop == 0 && has_started;
            self.camera.scroll(rom, view_before, self.shot.scrolling, bounds, is_moving);
        }
    }

    /// Glides to a `pan` object, switches on its targets on arrival, and stays for its `hold`.
    fn visit_pan(&mut self, rom: &Rom, pan: Handle, ticks_there: u32, open: Rect) {
        let level = rom.level();
        let Some(actor) = self.world.get(pan) else {
            self.shot.pan = None;
            return;
        };
        let center = actor.body.rect.center();
        let hold_ticks = vocabulary::HOLD.ticks(properties(level, actor));
        let bounds = level.area_at(center).map_or(open, |area| open.union(level.areas()[area].bounds));
        let has_arrived = self.camera.pan_to(rom, center, bounds);
        if has_arrived {
            self.shot.pan = (ticks_there < hold_ticks).then_some((pan, ticks_there + 1));
            if ticks_there == 0 {
                self.signal(level, pan, ON);
            }
        }
    }

    /// Where the screen scrolls by itself, its edges push the hero along, and being left behind is fatal.
    pub(super) fn keep_in_scroll(&mut self, context: &mut Context, handle: Handle) {
        let Some(rect) = self.rect_of(handle) else { return };
        if self.shot.pan.is_some() {
            return;
        }
        let view = self.camera.view(context.rom);
        let scrolling = self.shot.scrolling;
        let way_back_in = (view.x - rect.x).max(0) + (view.right() - rect.right()).min(0);
        // At the end of the scroll, the way on is open.
        let is_behind = way_back_in.signum() == scrolling.x.signum();
        let is_pushed = way_back_in != 0 && scrolling.x != Fx::ZERO && (is_behind || self.camera.is_scrolling());
        if is_pushed {
            self.world.move_by(context.level, handle, Vec2::new(way_back_in, 0));
        }

        let Some(rect) = self.rect_of(handle) else { return };
        let is_squeezed_out = is_pushed && !rect.overlaps(Rect { y: rect.y, ..view });
        let has_fallen_behind = scrolling.y != Fx::ZERO && rect.y > view.bottom() + rect.h;
        if is_squeezed_out || has_fallen_behind {
            self.kill_hero(context, handle);
        }
    }
}
