//! A teacher's level as a course. The fox knows its ground, its platforms and its hazards, and nothing that moves.

use std::fmt;
use std::panic::AssertUnwindSafe;

use super::Course;
use super::picture::{Zoom, paint};
use super::route::{self, MOVE_S};
use crate::lab::hero::{HALF_WIDTH, HEIGHT, Hero, Keys};
use crate::lab::{EPSILON_S, LabError};
use crate::level::{Changes, Matter, View};
use crate::math::{Point, Rect};
use crate::ppu::Bitmap;
use crate::rom::Rom;

/// The fox has his usual size where tiles have this one.
const USUAL_TILE: f64 = 16.0;
/// Of a larger level, only this many tiles around the start are used.
const MAX_TILES: Point = Point::new(512, 128);
/// He is at the flag within this many tiles of it.
const FLAG_REACH_TILES: f64 = 0.75;
/// An attempt is given up this long after the recorded player's last press.
const PATIENCE_S: f64 = 1.0;
const FOOTHOLDS: Matter = Matter::SOLID.union(Matter::ONEWAY);

pub(in crate::lab) struct OwnLevel {
    /// Nothing changes a ROM, so a panic cannot leave it half changed.
    rom: AssertUnwindSafe<Rom>,
    bounds: Rect,
    pub zoom: Zoom,
    /// This shows the bounds, at the zoom.
    pub picture: Bitmap,
    /// The recorded player ends up with his feet here. There is no flag while his route is being looked for.
    pub flag: Option<Point>,
    /// The recorded player holds each of these for [`MOVE_S`].
    moves: Vec<Keys>,
    /// Whether the flag stands at the level's own goal, rather than as near to it as the fox can get.
    pub reaches_goal: bool,
}

impl OwnLevel {
    /// Takes the level that a ROM is open at, and finds a route through it for the recorded player.
    pub(in crate::lab) fn new(rom: &Rom) -> Result<Self, LabError> {
        let level = rom.level();
        if level.areas().first().is_none_or(|area| area.view != View::Side) {
            return Err(LabError::Level("it is not seen from the side, and the lesson is about jumping"));
        }
        let whole = level.areas().iter().map(|area| area.bounds).reduce(Rect::union).unwrap_or_default();
        let bounds = whole.intersection(Rect::centered_at(level.start(), MAX_TILES * level.tile()));
        let zoom = Zoom::for_tile(level.tile());
        let mut own = Self {
            rom: AssertUnwindSafe(rom.clone()),
            bounds,
            zoom,
            picture: Bitmap::new(1, 1),
            flag: None,
            moves: Vec::new(),
            reaches_goal: false,
        };

        let goal = level.spawns().iter().find(|spawn| spawn.class.as_str() == "goal").map(|spawn| spawn.rect);
        let route = route::find(&own, goal).ok_or(LabError::Level("the fox can get nowhere from its start"))?;
        own.flag = Some(route.end);
        own.moves = route.moves;
        own.reaches_goal = route.reaches_goal;
        own.picture = paint(rom, bounds, zoom);
        Ok(own)
    }

    /// Returns how long the recorded player takes.
    pub(in crate::lab) fn route_s(&self) -> f64 {
        self.moves.len() as f64 * MOVE_S
    }

    pub(super) fn tile(&self) -> i32 {
        self.rom.level().tile()
    }

    /// Returns the fox's box, were his feet at a place.
    fn body_at(&self, x: f64, y: f64) -> Rect {
        let width = (2.0 * HALF_WIDTH * self.size()).round() as i32;
        let height = (HEIGHT * self.size()).round() as i32;
        Rect::new(x.round() as i32 - width / 2, y.ceil() as i32 - height, width, height)
    }

    fn touches(&self, area: Rect, matter: Matter) -> bool {
        self.rom.level().touch(area, matter, &Changes::default()) != Matter::NONE
    }

    fn fits(&self, x: f64, y: f64) -> bool {
        !self.touches(self.body_at(x, y), Matter::SOLID)
    }

    /// Returns the highest ground that his feet would meet on their way down from one height to another.
    fn ground_between(&self, x: f64, from_y: f64, to_y: f64) -> Option<i32> {
        let body = self.body_at(x, from_y);
        let last_row = (to_y.floor() as i32).min(self.bounds.bottom());
        (body.bottom()..=last_row).find(|&row| self.touches(Rect::new(body.x, row, body.w, 1), FOOTHOLDS))
    }
}

impl Course for OwnLevel {
    fn bounds(&self) -> Rect {
        self.bounds
    }

    fn start(&self) -> Point {
        self.rom.level().start()
    }

    fn size(&self) -> f64 {
        f64::from(self.tile()) / USUAL_TILE
    }

    fn recorded_keys(&self, hero: &Hero) -> Keys {
        let index = ((hero.age_s + EPSILON_S) / MOVE_S) as usize;
        self.moves.get(index).copied().unwrap_or_default()
    }

    fn has_recording_ended(&self, hero: &Hero) -> bool {
        hero.age_s > self.route_s() + PATIENCE_S
    }

    /// He goes a pixel at a time, up slopes, until he meets a wall.
    fn run(&self, hero: &mut Hero, dx: f64) {
        let target_x = (hero.x + dx).clamp(self.bounds.x.into(), self.bounds.right().into());
        while hero.x != target_x {
            let x = target_x.clamp(hero.x - 1.0, hero.x + 1.0);
            let climbs: &[f64] = if hero.is_on_ground() { &[0.0, 1.0, 2.0] } else { &[0.0] };
            let Some(climb) = climbs.iter().find(|&climb| self.fits(x, hero.y - climb)) else { return };
            hero.x = x;
            hero.y -= climb;
        }
    }

    fn fall(&self, hero: &mut Hero, dy: f64) -> bool {
        let target_y = hero.y + dy;
        if dy < 0.0 {
            while hero.y > target_y {
                let y = target_y.max(hero.y - 1.0);
                if !self.fits(hero.x, y) {
                    hero.fall_speed = 0.0;
                    break;
                }
                hero.y = y;
            }
            return false;
        }

        let ground = self.ground_between(hero.x, hero.y, target_y);
        hero.y = target_y;
        let Some(ground) = ground else { return false };
        let body = self.body_at(hero.x, target_y);
        if body.y > ground && !self.touches(body, FOOTHOLDS) {
            hero.tunnelled = true;
            return false;
        }
        hero.y = ground.into();
        hero.fall_speed = 0.0;
        true
    }

    fn is_at_flag(&self, hero: &Hero) -> bool {
        let reach = FLAG_REACH_TILES * f64::from(self.tile());
        self.flag.is_some_and(|flag| (hero.x - f64::from(flag.x)).hypot(hero.y - f64::from(flag.y)) <= reach)
    }

    fn is_lost(&self, hero: &Hero, _landed: bool) -> bool {
        let has_fallen_out = hero.y > f64::from(self.bounds.bottom());
        has_fallen_out || self.touches(self.body_at(hero.x, hero.y), Matter::HAZARD)
    }
}

/// A level is the same as another only if they are one.
impl PartialEq for OwnLevel {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl fmt::Debug for OwnLevel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OwnLevel").field("bounds", &self.bounds).finish_non_exhaustive()
    }
}
