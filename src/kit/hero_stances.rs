//! Crouching, and hanging from a ledge.

use tilebeam::{Button, Fx, Matter, Name, Rect, Vec2};

use super::hero_moves::{Motion, beside};
use super::{Context, Platformer};

pub(super) const CROUCH: Name = Name::new("hero-crouch");
pub(super) const CRAWL: Name = Name::new("hero-crawl");
pub(super) const HANG: Name = Name::new("hero-hang");
/// Climbing onto a ledge has no picture of its own, and takes the one for ladders.
pub(super) const CLAMBER: Name = Name::new("hero-clamber");

/// Unless his sprite says otherwise, a hero who crouches keeps this part of his height.
const CROUCH_HEIGHT: Fx = Fx::ratio(3, 5);
pub(super) const CRAWL_PACE: Fx = Fx::ratio(1, 2);
/// He catches a ledge that his head has passed by up to this many sixteenths of a tile.
const GRAB_SLACK: i32 = 4;
/// This is in tiles a second.
const CLAMBER_SPEED: i32 = 7;
/// After letting go he cannot grab for this long, and after climbing up he steps onto the ledge for this long.
const RELEASE_TICKS: u32 = 12;
const STEP_TICKS: u32 = 5;

impl Platformer {
    fn crouch_height(&self, context: &Context) -> i32 {
        let standing = self.tuning.size.y;
        let drawn = context.rom.picture(CROUCH).and_then(|picture| context.rom.hitbox(picture));
        let drawn_height = drawn.map(|hitbox| hitbox.h).filter(|&height| height < standing);
        drawn_height.unwrap_or((CROUCH_HEIGHT * standing).floor().max(1))
    }

    /// Lowers the hero's box while Down is held, and raises it again as soon as there is room.
    pub(super) fn update_crouch(&self, context: &Context, motion: &mut Motion) {
        let rect = motion.body.rect;
        let is_on_foot = motion.body.contacts.ground && !motion.hero.top_down && motion.hero.own_state.is_none();
        let wants_to = self.tuning.moves.crouch && is_on_foot && motion.pad.held(Button::Down);
        if wants_to == motion.hero.is_crouched {
            return;
        }
        let height = if wants_to { self.crouch_height(context) } else { self.tuning.size.y };
        let resized = Rect::new(rect.x, rect.bottom() - height, rect.w, height);
        if wants_to || !self.touches_matter(context, resized, Matter::SOLID) {
            motion.body.rect = resized;
            motion.hero.is_crouched = wants_to;
        }
    }

    /// Whether there is a corner of the terrain at the height `top`, beside a box, with room to climb onto it.
    fn is_ledge(&self, context: &Context, rect: Rect, side: i32, top: i32) -> bool {
        let is_in = |area: Rect, matter: Matter| self.world.tile_matter(context.level, area).has(matter);
        let corner = Rect { y: top, h: 1, ..beside(rect, side, 1) };
        let above = Rect { y: top - rect.h, ..rect.union(beside(rect, side, rect.w / 2)) };
        is_in(corner, Matter::SOLID) && !is_in(above, Matter::SOLID) && !is_in(above, Matter::HAZARD)
    }

    /// Catches a ledge that the hero is pressing against as he falls past it, and says whether he has.
    pub(super) fn grab_ledge(&mut self, context: &mut Context, motion: &mut Motion) -> bool {
        let rect = motion.body.rect;
        let side = motion.pad.x();
        let is_falling = !motion.body.contacts.ground && motion.body.velocity.y >= Fx::ZERO;
        let is_free = motion.hero.grab_lock == 0 && !motion.hero.is_crouched && motion.hero.swing.is_none();
        if !self.tuning.moves.ledge_grab || !is_falling || !is_free || side == 0 || motion.pad.held(Button::Down) {
            return false;
        }
        let mut heights = rect.y - context.px(GRAB_SLACK)..=rect.y + motion.body.velocity.y.floor() + 1;
        let Some(top) = heights.find(|&top| self.is_ledge(context, rect, side, top)) else { return false };
        let hanging = Rect { y: top, ..rect };
        // With his feet on the ground, or nearly, he has no need to hang.
        let with_room_below = Rect { h: rect.h + context.px(GRAB_SLACK), ..hanging };
        if self.touches_matter(context, with_room_below, Matter::SOLID) {
            return false;
        }
        motion.body.teleport(hanging.feet());
        motion.body.velocity = Vec2::ZERO;
        motion.facing = side;
        motion.hero.launch();
        context.tick.emit("grab");
        true
    }

    /// Moves a hero who is on a ledge, and gives his state for as long as he stays on it.
    pub(super) fn hold_ledge(&self, context: &Context, motion: &mut Motion) -> Option<Name> {
        let rect = motion.body.rect;
        let pad = motion.pad;
        if motion.state == CLAMBER {
            return self.clamber(context, motion);
        }
        if motion.state != HANG {
            return None;
        }
        let holds = self.tuning.moves.ledge_grab && self.is_ledge(context, rect, motion.facing, rect.y);
        if !holds || pad.held(Button::Down) || pad.x() == -motion.facing || motion.hero.buffer > 0 {
            motion.hero.grab_lock = RELEASE_TICKS;
            // He can jump from here as from the ground.
            motion.hero.air_ticks = 0;
            return None;
        }
        motion.body.velocity = Vec2::ZERO;
        Some(if pad.held(Button::Up) { CLAMBER } else { HANG })
    }

    fn clamber(&self, context: &Context, motion: &mut Motion) -> Option<Name> {
        let wall = beside(motion.body.rect, motion.facing, 1);
        if self.touches_matter(context, wall, Matter::SOLID) && !motion.body.contacts.ceiling {
            motion.body.velocity = Vec2::new(Fx::ZERO, -context.speed(CLAMBER_SPEED));
            return Some(CLAMBER);
        }
        motion.body.velocity = Vec2::new(context.speed(CLAMBER_SPEED) * motion.facing, Fx::ZERO);
        motion.hero.steer_lock = STEP_TICKS;
        motion.hero.grab_lock = RELEASE_TICKS;
        None
    }
}
