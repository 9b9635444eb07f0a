//! A hero's life: joining, dying and coming back. How it moves is in `hero_moves`, and what it meets in `hero_touch`.

use serde::{Deserialize, Serialize};
use tilebeam::{Actor, Button, Buttons, Fx, Handle, Health, Matter, Name, Pad, Point, Rect, Rom};

use super::actors::{Role, looks_left};
use super::direction::OwnState;
use super::hero_attack::Swing;
use super::hero_stances::CLAMBER;
use super::movers::has_fallen_out;
use super::particles::Burst;
use super::vocabulary::{Kind, scaled};
use super::{Context, Platformer, is_default};

/// The jump buffer: a press of the button counts for this many ticks, its own included.
pub(super) const BUFFER_TICKS: u32 = 7;
pub(super) const CLIMB: Name = Name::new("hero-climb");
const RESPAWN_TICKS: u32 = 36;
/// For how long nothing hurts a hero who has just come back.
const FRESH_TICKS: u32 = 60;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Hero {
    pub actor: Handle,
    pub top_down: bool,
    /// Whether any button has been pressed in this life. Until then, nothing hurts and nothing scrolls.
    pub started: bool,
    /// Ticks since the hero stood on something, or more than coyote time once it has jumped.
    pub air_ticks: u32,
    /// For how many more ticks a press of the jump button still counts.
    pub buffer: u32,
    /// Whether letting go of the button still cuts the rise short.
    pub jumping: bool,
    pub has_air_jump: bool,
    pub has_dash: bool,
    /// Ticks for which left and right are not obeyed, after a wall jump.
    pub steer_lock: u32,
    /// Ticks until a ladder can be grabbed, a shot fired or a dash made again.
    pub grab_lock: u32,
    pub shot_lock: u32,
    pub dash_lock: u32,
    /// The height that it has been falling from.
    pub summit: i32,
    /// Ticks since it died.
    pub dead_ticks: u32,
    /// What is left of the velocity that a spring gave it. Nothing weaker takes that away.
    #[serde(default, skip_serializing_if = "is_default")]
    pub thrown: Fx,
    /// Whether it has come back with no safe ground anywhere near, and so hangs in the air until a button is pressed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hovers: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_crouched: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub swing: Option<Swing>,
    /// The blow of a combo that would come next, and for how many more ticks.
    #[serde(default, skip_serializing_if = "is_default")]
    pub next_blow: Option<(usize, u32)>,
    /// It is set while a script has taken over his movement.
    #[serde(default, skip_serializing_if = "is_default")]
    pub own_state: Option<OwnState>,
    /// Whether a script has taken his gravity away. He then moves as on a map that is seen from above.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_weightless: bool,
}

impl Hero {
    pub(super) fn floats(&self) -> bool {
        self.top_down || self.is_weightless
    }

    /// Notes that something other than the jump button has thrown the hero upwards.
    pub(super) fn launch(&mut self) {
        self.air_ticks = u32::MAX;
        self.jumping = false;
        self.has_air_jump = true;
        self.has_dash = true;
    }
}

impl Platformer {
    pub(super) fn hero_mut(&mut self, actor: Handle) -> Option<&mut Hero> {
        self.heroes.iter_mut().flatten().find(|hero| hero.actor == actor)
    }

    pub(super) fn rumble(&self, context: &mut Context, actor: Handle, strength: u8, ticks: u8) {
        if let Some(player) = self.player_of(actor) {
            context.tick.rumble(player, strength, ticks);
        }
    }

    /// The nearest place at or above `feet` where a hero fits. A crate may have been left on a checkpoint.
    pub(super) fn room_for_hero(&self, rom: &Rom, feet: Point) -> Point {
        let level = rom.level();
        let fits = |&feet: &Point| {
            let rect = Rect::standing_at(feet, self.tuning.size);
            let blocked =
                self.world.in_area(rect).any(|(_, actor)| actor.body.blocking == Some(tilebeam::Blocking::Solid));
            !blocked && self.world.matter(level, rect, Matter::SOLID) == Matter::NONE
        };
        (0..8 * level.tile()).map(|up| feet - Point::new(0, up)).find(fits).unwrap_or(feet)
    }

    pub(super) fn new_hero(&mut self, rom: &Rom, feet: Point) -> Option<Hero> {
        let level = rom.level();
        let rect = Rect::standing_at(self.room_for_hero(rom, feet), self.tuning.size);
        let player = level.spawns().iter().find(|spawn| spawn.class == "player");
        let facing = if player.is_some_and(|player| looks_left(rom, player)) { -1 } else { 1 };
        let mut actor = Actor::new("player", rect, Role { kind: Kind::Hero, facing, ..Role::default() });
        actor.body.collides = true;
        actor.body.step = scaled(level.tile(), 4);
        actor.body.slide = scaled(level.tile(), 4);
        actor.health = Some(Health::new(self.tuning.health));
        actor.restless = true;
        actor.look.picture = rom.picture("hero");
        Some(Hero {
            actor: self.world.spawn(actor)?,
            top_down: super::is_top_down(level, rect.center()),
            started: false,
            air_ticks: u32::MAX,
            buffer: 0,
            jumping: false,
            has_air_jump: true,
            has_dash: true,
            steer_lock: 0,
            grab_lock: 0,
            shot_lock: 0,
            dash_lock: 0,
            summit: rect.y,
            dead_ticks: 0,
            thrown: Fx::ZERO,
            hovers: false,
            is_crouched: false,
            swing: None,
            next_blow: None,
            own_state: None,
            is_weightless: false,
        })
    }

    /// Where a hero appears: beside a partner who stands safely, or else at the checkpoint. A racer has no partner.
    fn meeting_place(&self, context: &Context, player: usize) -> Point {
        let stands = |hero: &Actor<Role>| hero.body.contacts.ground || hero.body.floats;
        let mut others = self.players_here().chain(self.players()).filter(|_| !self.is_race());
        let partner = others.find(|&(other, hero)| other != player && stands(hero));
        let safe = |rect: &Rect| self.world.matter(context.level, *rect, Matter::HAZARD) == Matter::NONE;
        partner.map(|(_, hero)| hero.body.rect).filter(safe).map_or(self.checkpoint, Rect::feet)
    }

    /// Gives a player a hero.
    pub(super) fn join(&mut self, context: &mut Context, player: usize) {
        let feet = self.meeting_place(context, player);
        if self.has_other_screens() && self.players_here().next().is_none() {
            self.arrive(context, feet);
        }
        self.heroes[player] = self.new_hero(context.rom, feet);
        context.tick.emit("join");
    }

    /// The buttons that a hero obeys on this tick: a script's, the player's, or none while the camera is away.
    fn pad_for_hero(&mut self, context: &Context, player: usize) -> Pad {
        if self.is_counting_down() {
            return Pad::default();
        }
        match &mut self.steered {
            Some([now, before]) if player == 0 => {
                let pad = Pad::new(*now, *before);
                *before = *now;
                pad
            }
            None if self.shot.pan.is_none() && self.tuning.has_hero => self.pad(context.tick, player),
            _ => Pad::default(),
        }
    }

    pub(super) fn update_hero(&mut self, context: &mut Context, player: usize) {
        let pad = self.pad_for_hero(context, player);
        if let Some(handle) = self.player(player) {
            self.finish_animation(context, handle, false);
        }
        let Some(mut hero) = self.heroes[player].clone() else {
            if pad.pressed(Button::A) || pad.pressed(Button::Start) {
                self.join(context, player);
            }
            return;
        };
        if self.world.get(hero.actor).is_none() {
            return self.await_respawn(context, player, hero);
        }
        hero.started |= pad.buttons() != Buttons::NONE;
        if hero.hovers && !hero.started {
            return;
        }
        let handle = hero.actor;
        let from = self.rect_of(handle).unwrap_or_default();
        let earlier_events = context.tick.events().len();
        let state = self.move_hero(context, &mut hero, pad);
        let events_of_move = earlier_events..context.tick.events().len();
        self.heroes[player] = Some(hero);
        self.touch_what_was_passed(context, handle, from);
        self.show_hero_pose(context, handle, state);
        if context.rom.rules().lets_scripts_own_hero() {
            for index in events_of_move {
                let name = context.tick.events()[index];
                self.announce_to_rules(context, handle, name.as_str());
            }
        }
        self.land_swing(context, handle);
        self.meet_surroundings(context, handle, pad);

        let Some(rect) = self.rect_of(handle) else { return };
        if has_fallen_out(context.level, rect) {
            self.kill_hero(context, handle);
        } else if self.players_here().next().is_some_and(|(lead, _)| lead == player) {
            self.area = context.level.area_at(rect.center()).unwrap_or(self.area);
        } else if !self.camera.view(context.rom).grown(context.px(32), context.px(32)).overlaps(rect)
            && self.shot.pan.is_none()
        {
            self.rejoin(context, handle, player);
        }
        self.keep_in_scroll(context, handle);
    }

    /// Brings a hero who has been left behind to the partner's side.
    fn rejoin(&mut self, context: &mut Context, handle: Handle, player: usize) {
        let feet = self.meeting_place(context, player);
        if self.camera.view(context.rom).contains(feet - Point::new(0, 1)) {
            let feet = self.room_for_hero(context.rom, feet);
            if let Some(actor) = self.world.get_mut(handle) {
                actor.body.teleport(feet);
            }
            self.particles.burst(context, Burst::Puff, feet - Point::new(0, context.px(8)));
        }
    }

    fn await_respawn(&mut self, context: &mut Context, player: usize, hero: Hero) {
        if hero.dead_ticks < RESPAWN_TICKS {
            self.heroes[player] = Some(Hero { dead_ticks: hero.dead_ticks + 1, ..hero });
            return;
        }
        let wanted = self.meeting_place(context, player);
        let safe_place = if context.rom.rules().respawns_on_safe_ground() {
            self.safe_place_near(context, wanted)
        } else {
            Some(wanted)
        };
        let feet = safe_place.unwrap_or(wanted);
        let alone = self.players_here().next().is_none();
        let Some(mut new) = self.new_hero(context.rom, feet) else { return };
        new.hovers = safe_place.is_none();
        if let Some(actor) = self.world.get_mut(new.actor)
            && let Some(health) = &mut actor.health
        {
            health.safe_ticks = FRESH_TICKS;
        }
        self.heroes[player] = Some(new);
        if alone {
            self.arrive(context, feet);
        }
        context.tick.emit("respawn");
    }

    /// Cuts the camera to heroes who are suddenly somewhere else.
    pub(super) fn arrive(&mut self, context: &Context, feet: Point) {
        self.area = context.level.area_at(feet - Point::new(0, 1)).unwrap_or(self.area);
        if self.shot.pan.is_none() || !context.rom.rules().queues_interludes() {
            self.shot.pan = None;
            self.camera.cut();
        }
    }

    /// On a slope a box stands on one corner. This is how far its picture must sink to reach the ground in the middle.
    fn slope_depth(&self, context: &Context, rect: Rect) -> Option<i32> {
        let depth_at = |x: i32| {
            let top = Point::new(x, rect.bottom());
            let hit =
                self.world.cast(context.level, top, top + Point::new(0, rect.w), Matter::SOLID | Matter::ONEWAY)?;
            Some(hit.at.y - top.y)
        };
        let left = depth_at(rect.x)?;
        let middle = depth_at(rect.center().x)?;
        let right = depth_at(rect.right() - 1)?;
        // At the edge of a step, the three are not in a line.
        let is_even_slope = (2 * middle - left - right).abs() <= context.px(3);
        is_even_slope.then_some(middle)
    }

    fn show_hero_pose(&mut self, context: &Context, handle: Handle, pose: Name) {
        let Some(rect) = self.rect_of(handle) else { return };
        let depth = self.slope_depth(context, rect).unwrap_or(0);
        let Some(&mut Hero { swing, own_state, .. }) = self.hero_mut(handle) else { return };
        let Some(actor) = self.world.get_mut(handle) else { return };
        actor.look.offset.y = if actor.body.contacts.ground { depth } else { 0 };
        actor.state.enter(pose);
        match (swing, own_state) {
            _ if actor.data.dressed => {}
            (Some(swing), _) => {
                actor.look.picture = context.rom.picture(swing.pose());
                // The last frame stays if the swing outlasts its animation.
                let length = actor.look.picture.map_or(1, |picture| context.rom.animation_ticks(picture));
                actor.look.age = swing.ticks.min(length - 1);
            }
            (None, Some(own)) => actor.look.show(own.picture.or(actor.look.picture)),
            (None, None) => actor.look.show(context.rom.picture(if pose == CLAMBER { CLIMB } else { pose })),
        }
        actor.look.flip_x = actor.data.facing < 0;
        // The animation waits while the hero hangs still on a ladder.
        if pose == CLIMB && actor.body.rect == actor.last().rect {
            actor.look.age = actor.look.age.saturating_sub(1);
        }
    }

    pub(super) fn kill_hero(&mut self, context: &mut Context, handle: Handle) {
        self.announce_to_rules(context, handle, "death");
        self.rumble(context, handle, 100, 24);
        let Some(center) = self.world.get(handle).map(|actor| actor.body.rect.center()) else { return };
        self.world.remove(handle);
        self.deaths = self.deaths.saturating_add(1);
        self.hit_stop = self.hit_stop.max(4);
        self.camera.shake(12);
        self.particles.burst(context, Burst::Puff, center);
        self.particles.burst(context, Burst::Sparks, center);
        context.tick.emit("death");
    }
}
