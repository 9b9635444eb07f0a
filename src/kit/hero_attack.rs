//! The hero's melee attack.
//!
//! A swing is not a state of its own: he goes on falling or rising during it, and only his picture changes. That picture
//! says how long the swing lasts, and where each of its frames hits.

use serde::{Deserialize, Serialize};
use tilebeam::{Actor, Button, Fx, Handle, Matter, Name, Picture, Point, Rect, Rom, Scene, Sprite};

use super::actors::Role;
use super::hero::CLIMB;
use super::hero_moves::{DASH, HURT, IDLE, Motion, beside};
use super::hero_stances::{CLAMBER, HANG};
use super::particles::Burst;
use super::vocabulary::{Kind, scaled};
use super::{Context, Platformer};

const COMBO_POSES: [Name; 3] = [Name::new("hero-attack"), Name::new("hero-attack2"), Name::new("hero-attack3")];
const UP_POSE: Name = Name::new("hero-attack-up");
const DOWN_POSE: Name = Name::new("hero-attack-down");

/// A swing lasts as long as its animation, within these bounds, or the usual time if the hero has no such pose.
const SWING_TICKS: std::ops::RangeInclusive<u32> = 10..=120;
const USUAL_SWING_TICKS: u32 = 15;
/// A press within this many ticks after a swing makes the combo's next blow.
const COMBO_TICKS: u32 = 16;
/// With no hit boxes in the sprite, a swing hits on these of its ticks, this many sixteenths of a tile from the body.
const STOCK_STRIKE_TICKS: std::ops::Range<u32> = 3..12;
const STOCK_REACH: i32 = 18;
/// An enemy that states no time of its own is safe for this long, which lets each blow of a combo land.
const SAFE_TICKS: u32 = 6;
/// A blow pushes an enemy by this many sixteenths of a tile.
const PUSH: i32 = 3;
/// The bounce from a downward blow, as a part of the jump's height.
const BOUNCE: Fx = Fx::ratio(4, 5);
/// One swing hits no more than this many actors.
const MAX_STRUCK: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Aim {
    Ahead,
    Up,
    Down,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Swing {
    aim: Aim,
    /// Which blow of the combo it is, counting from 0.
    blow: usize,
    pub ticks: u32,
    /// Whether the button has been pressed again, for the next swing.
    is_followed: bool,
    has_bounced: bool,
    struck: [Option<Handle>; MAX_STRUCK],
}

impl Swing {
    pub(super) fn pose(&self) -> Name {
        match self.aim {
            Aim::Ahead => COMBO_POSES[self.blow % COMBO_POSES.len()],
            Aim::Up => UP_POSE,
            Aim::Down => DOWN_POSE,
        }
    }

    fn length(&self, rom: &Rom) -> u32 {
        match rom.picture(self.pose()).filter(|&pose| Some(pose) != rom.picture(IDLE)) {
            Some(pose) => rom.animation_ticks(pose).clamp(*SWING_TICKS.start(), *SWING_TICKS.end()),
            None => USUAL_SWING_TICKS,
        }
    }

    /// Returns the box that it hits now, if the hero's picture has none of its own to offer.
    fn stock_box(&self, rom: &Rom, hero: &Actor<Role>) -> Option<Rect> {
        let has_own = hero.look.picture.is_some_and(|picture| rom.has_strikes(picture));
        if has_own || !STOCK_STRIKE_TICKS.contains(&self.ticks) {
            return None;
        }
        let reach = scaled(rom.level().tile(), STOCK_REACH);
        let body = hero.body.rect;
        let wide = body.grown(reach / 4, 0);
        Some(match self.aim {
            Aim::Ahead => beside(body, hero.data.facing, reach),
            Aim::Up => Rect { y: body.y - reach, h: reach, ..wide },
            Aim::Down => Rect { y: body.bottom(), h: reach, ..wide },
        })
    }
}

/// Returns the part of the level that an actor's picture hits in its present frame.
pub(crate) fn strike_box(rom: &Rom, actor: &Actor<Role>) -> Option<Rect> {
    let picture = actor.look.picture?;
    let strike = rom.strike(picture, actor.look.age)?;
    let anchor = rom.hitbox(picture).unwrap_or(Rect::at(Point::ZERO, rom.picture_size(picture) * rom.shrink()));
    let feet = actor.body.rect.feet() + actor.look.offset;
    let left = feet.x - anchor.w / 2;
    let x = if actor.look.flip_x { left + anchor.right() - strike.right() } else { left + strike.x - anchor.x };
    Some(Rect::new(x, feet.y + strike.y - anchor.bottom(), strike.w, strike.h))
}

impl Platformer {
    /// Moves any swing on by a tick, and starts the next one if the player has asked for it.
    pub(super) fn update_swing(&mut self, context: &mut Context, motion: &mut Motion, state: Name) {
        let hero = &mut *motion.hero;
        hero.next_blow = hero.next_blow.and_then(|(blow, ticks)| Some((blow, ticks.checked_sub(1)?)));
        if !self.tuning.moves.attack || matches!(state, HURT | DASH | CLIMB | HANG | CLAMBER) {
            hero.swing = None;
            return;
        }
        let mut starts = motion.pad.pressed(Button::B);
        if let Some(swing) = &mut hero.swing {
            swing.ticks += 1;
            swing.is_followed |= starts;
            if swing.ticks < swing.length(context.rom) {
                return;
            }
            starts = swing.is_followed;
            let goes_on = swing.aim == Aim::Ahead && (swing.blow as i32) + 1 < self.tuning.moves.combo;
            hero.next_blow = goes_on.then_some((swing.blow + 1, COMBO_TICKS));
            hero.swing = None;
        }
        if !starts {
            return;
        }

        let aim = match motion.pad.y() {
            -1 => Aim::Up,
            1 if !motion.body.contacts.ground => Aim::Down,
            _ => Aim::Ahead,
        };
        let blow = hero.next_blow.take().filter(|_| aim == Aim::Ahead).map_or(0, |(blow, _)| blow);
        hero.swing = Some(Swing { aim, blow, ticks: 0, is_followed: false, has_bounced: false, struck: [None; _] });
        if motion.pad.x() != 0 {
            motion.facing = motion.pad.x();
        }
        context.tick.emit("attack");
        context.stand_in_sound("attack", "dash");
    }

    fn swing_of(&self, hero: Handle) -> Option<Swing> {
        self.heroes.iter().flatten().find(|other| other.actor == hero)?.swing
    }

    /// Returns which blow of the combo a hero is in the middle of, counting from 0.
    pub(crate) fn blow(&self, hero: Handle) -> Option<usize> {
        Some(self.swing_of(hero)?.blow)
    }

    /// Returns the part of the level that a hero's swing hits on this tick.
    pub(crate) fn reach_of_swing(&self, rom: &Rom, hero: Handle) -> Option<Rect> {
        let swing = self.swing_of(hero)?;
        let actor = self.world.get(hero)?;
        strike_box(rom, actor).or(swing.stock_box(rom, actor))
    }

    /// Lets a hero's swing hit whatever it reaches on this tick.
    pub(super) fn land_swing(&mut self, context: &mut Context, hero: Handle) {
        let Some(mut swing) = self.swing_of(hero) else { return };
        let Some(reach) = self.reach_of_swing(context.rom, hero) else { return };
        let mut is_springy = self.smash(context, reach) || self.touches_matter(context, reach, Matter::HAZARD);

        let mut reached = [None; 4 * MAX_STRUCK];
        let within = self.world.awake().filter(|(_, actor)| actor.body.rect.overlaps(reach) && can_be_struck(actor));
        for (slot, (handle, _)) in reached.iter_mut().zip(within) {
            *slot = Some(handle);
        }
        for other in reached.into_iter().flatten() {
            let Some(actor) = self.world.get(other) else { continue };
            is_springy |= actor.health.is_some() || matches!(actor.data.kind, Kind::Saw | Kind::Mace);
            // One that is still safe from an earlier hit may yet be struck later in the swing.
            let is_safe = actor.health.is_some_and(|health| health.safe_ticks > 0);
            if !is_safe
                && !swing.struck.contains(&Some(other))
                && let Some(free) = swing.struck.iter_mut().find(|slot| slot.is_none())
            {
                *free = Some(other);
                self.strike(context, hero, other, &swing);
            }
        }

        if is_springy && swing.aim == Aim::Down && !swing.has_bounced {
            swing.has_bounced = true;
            self.bounce_from_blow(context, hero, reach);
        }
        // A script may have hurt him meanwhile, which has ended the swing.
        if let Some(own) = self.hero_mut(hero).and_then(|hero| hero.swing.as_mut()) {
            *own = swing;
        }
    }

    fn strike(&mut self, context: &mut Context, hero: Handle, other: Handle, swing: &Swing) {
        // A script that makes its actor safe on hearing this has parried the blow.
        self.announce_to_rules(context, other, "struck");
        let Some(actor) = self.world.get(other) else { return };
        let center = actor.body.rect.center();
        match actor.data.kind {
            Kind::Switch => self.press(context, hero, other),
            Kind::Shot => {
                self.particles.burst(context, Burst::Sparks, center);
                self.world.remove(other);
            }
            _ if actor.health.is_some_and(|health| health.safe_ticks == 0) => {
                let is_light = actor.data.kind.is_enemy() && !super::actors::is_boss(context.level, actor);
                let moves = &self.tuning.moves;
                let is_last = moves.combo > 1 && swing.blow as i32 + 1 == moves.combo;
                self.hurt_enemy_for(context, other, moves.attack_damage * if is_last { 2 } else { 1 }, SAFE_TICKS);
                let facing = self.world.get(hero).map_or(0, |hero| hero.data.facing);
                if is_light && swing.aim == Aim::Ahead && self.world.get(other).is_some() {
                    self.world.move_by(context.level, other, Point::new(facing * context.px(PUSH), 0).into());
                }
            }
            _ => {}
        }
    }

    fn bounce_from_blow(&mut self, context: &mut Context, hero: Handle, reach: Rect) {
        let Some(actor) = self.world.get_mut(hero).filter(|actor| !actor.body.floats) else { return };
        actor.body.velocity.y =
            context.pushed_up(actor.body.velocity.y, self.tuning.leap(self.tuning.jump_height * BOUNCE));
        actor.body.contacts.ground = false;
        if let Some(hero) = self.hero_mut(hero) {
            hero.launch();
        }
        self.particles.burst(context, Burst::Sparks, reach.center());
        context.tick.emit("bounce");
        context.stand_in_sound("bounce", "stomp");
    }

    /// Draws the stock arc for each swing whose sprite has no hit boxes, and so presumably no blade.
    pub(super) fn draw_slashes(&self, scene: &mut Scene, tag: u32) {
        let rom = scene.rom();
        for hero in self.heroes.iter().flatten() {
            if let Some(swing) = hero.swing
                && let Some(actor) = self.world.get(hero.actor)
                && let Some(reach) = swing.stock_box(rom, actor)
                && let Some(picture) = rom.picture("slash")
            {
                draw_slash(scene, picture, reach, &swing, actor.data.facing).tag(tag);
            }
        }
    }
}

fn draw_slash<'a>(scene: &'a mut Scene, picture: Picture, reach: Rect, swing: &Swing, facing: i32) -> &'a mut Sprite {
    let place = Rect::centered_at(scene.project(reach.center()), scene.rom().picture_size(picture));
    let sprite = scene.sprite(picture, place.corner()).age(swing.ticks - STOCK_STRIKE_TICKS.start);
    match swing.aim {
        Aim::Ahead => sprite.flip_x(facing < 0).flip_y(swing.blow % 2 == 1),
        Aim::Up => sprite.rotate(Fx::ratio(-1, 4)),
        Aim::Down => sprite.rotate(Fx::ratio(1, 4)),
    }
}

fn can_be_struck(actor: &Actor<Role>) -> bool {
    match actor.data.kind {
        Kind::Hero | Kind::Room | Kind::Trigger | Kind::Pan | Kind::Light | Kind::Speech => false,
        // The hero's own shots are `on`.
        Kind::Shot => !actor.data.on,
        _ => true,
    }
}
