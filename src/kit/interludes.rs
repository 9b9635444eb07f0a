//! The times when the player is not in charge: reading, watching a pan, going through a door, and having won.
//!
//! Only one can be going on at a time, so a text or a pan that is switched on meanwhile joins a queue.

use serde::{Deserialize, Serialize};
use tilebeam::{Button, Handle, Input, Level, Point, Rom, Vec2};

use super::actors::properties;
use super::particles::Burst;
use super::talk::Dialogue;
use super::vocabulary;
use super::{Context, Phase, Platformer};

/// The fade out takes this long, and so does the fade in.
pub(super) const FADE_TICKS: u32 = 14;
pub(super) const CHARACTERS_PER_TICK: usize = 2;
const CHEER_TICKS: u32 = 180;

/// Room for so many to wait is set aside.
pub(super) const USUALLY_WAITING: usize = 16;
/// No more than this many wait, with speeches of this many bytes in all.
const MAX_WAITING: usize = 4096;
const MAX_WAITING_BYTES: usize = 1 << 20;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Interlude {
    /// The `text` of a sign or a trigger.
    Text(Handle),
    /// What a game or a script says.
    Speech(String),
    Pan(Handle),
    Dialogue(Box<Dialogue>),
}

impl Interlude {
    fn bytes(&self) -> usize {
        match self {
            Self::Speech(text) => text.len(),
            Self::Dialogue(dialogue) => dialogue.bytes(),
            Self::Text(_) | Self::Pan(_) => 0,
        }
    }
}

impl Platformer {
    /// Starts an interlude, or if it is not its turn, has it wait.
    pub(super) fn request_interlude(&mut self, context: &mut Context, interlude: Interlude) {
        // A racer must not be able to stop the others by reading a sign.
        if self.is_race() && matches!(interlude, Interlude::Text(_)) {
            return;
        }
        if !context.rom.rules().queues_interludes() {
            return self.start_interlude(context, interlude);
        }
        let bytes: usize = self.waiting.iter().map(Interlude::bytes).sum();
        if self.waiting.len() < MAX_WAITING && bytes < MAX_WAITING_BYTES {
            self.waiting.push_back(interlude);
        } else {
            context.tick.log("warning: too many texts and pans are waiting, so one is left out");
            if let Interlude::Dialogue(dialogue) = interlude
                && dialogue.ticket > 0
            {
                self.talk.ended.push(dialogue.ticket);
            }
        }
        self.start_next_interlude(context);
    }

    pub(super) fn start_next_interlude(&mut self, context: &mut Context) {
        while matches!(self.phase, Phase::Playing | Phase::Won { .. })
            && self.shot.pan.is_none()
            && let Some(interlude) = self.waiting.pop_front()
        {
            self.start_interlude(context, interlude);
        }
    }

    fn start_interlude(&mut self, context: &mut Context, interlude: Interlude) {
        match interlude {
            Interlude::Text(speaker) => self.start_reading(context, Some(speaker)),
            Interlude::Speech(text) => {
                self.said = text;
                self.start_reading(context, None);
            }
            Interlude::Pan(pan) => self.shot.pan = Some((pan, 0)),
            Interlude::Dialogue(dialogue) => {
                self.talk.dialogue = Some(dialogue);
                self.start_reading(context, None);
            }
        }
    }

    /// Whether a text or a pan is going on or waiting, so that the level must not be left yet.
    pub(crate) fn has_interlude(&self, rom: &Rom) -> bool {
        let is_going_on = matches!(self.phase, Phase::Reading { .. }) || self.shot.pan.is_some();
        rom.rules().queues_interludes() && (is_going_on || !self.waiting.is_empty())
    }

    /// Drops every text and pan, since the level is being left for a screen that may have its own.
    pub(crate) fn drop_interludes(&mut self) {
        self.waiting.clear();
        self.shot.pan = None;
        self.talk.dialogue = None;
        if self.is_reading() {
            self.phase =
                if std::mem::take(&mut self.is_won_while_reading) { Phase::Won { ticks: 0 } } else { Phase::Playing };
        }
    }

    pub(crate) fn has_speech_waiting(&self) -> bool {
        self.waiting.iter().any(|interlude| matches!(interlude, Interlude::Speech(_) | Interlude::Dialogue(_)))
    }

    pub(super) fn page<'a>(&'a self, level: &'a Level, speaker: Option<Handle>, page: usize) -> Option<&'a str> {
        let text = match speaker {
            Some(speaker) => vocabulary::TEXT.text(properties(level, self.world.get(speaker)?)),
            None => &self.said,
        };
        text.split("\n\n").map(str::trim).filter(|page| !page.is_empty()).nth(page)
    }

    fn start_reading(&mut self, context: &mut Context, speaker: Option<Handle>) {
        if self.talks(context.rom) {
            return self.start_talk(context, speaker);
        }
        let can_read = self.phase == Phase::Playing || context.rom.rules().queues_interludes();
        if can_read && self.page(context.level, speaker, 0).is_some() {
            self.is_won_while_reading = self.is_won();
            self.phase = Phase::Reading { speaker, page: 0, ticks: 0 };
            context.tick.emit("read");
        }
    }

    /// Runs a tick of reading. What follows the first lines here is the way of rules 1.
    pub(super) fn read(&mut self, context: &mut Context, speaker: Option<Handle>, page: usize, ticks: u32) {
        if self.talks(context.rom) {
            return self.update_talk(context);
        }
        let pressed = |button| (0..Input::MAX_PLAYERS).any(|player| self.pad(context.tick, player).pressed(button));
        let length = self.page(context.level, speaker, page).map_or(0, |text| text.chars().count());
        let written = length.div_ceil(CHARACTERS_PER_TICK) as u32;
        let wants_more = [Button::A, Button::B, Button::Up, Button::Start].into_iter().any(pressed)
            || context.tick.pointer().released();
        self.phase = if !wants_more {
            Phase::Reading { speaker, page, ticks: ticks.saturating_add(1) }
        } else if ticks < written {
            // The first press shows the rest of the page at once.
            Phase::Reading { speaker, page, ticks: written }
        } else if self.page(context.level, speaker, page + 1).is_some() {
            Phase::Reading { speaker, page: page + 1, ticks: 0 }
        } else if std::mem::take(&mut self.is_won_while_reading) {
            Phase::Won { ticks: 0 }
        } else {
            Phase::Playing
        };
    }

    pub(super) fn pass_through_door(&mut self, context: &mut Context, feet: Point, ticks: u32) {
        // Delivering also settles the world, so that `room_for_hero` sees where the actors are now.
        self.deliver_events(context);
        self.phase = if ticks < 2 * FADE_TICKS { Phase::Passing { feet, ticks: ticks + 1 } } else { Phase::Playing };
        if ticks == FADE_TICKS {
            let feet = self.room_for_hero(context.rom, feet);
            for player in 0..Input::MAX_PLAYERS {
                if let Some(handle) = self.player(player)
                    && let Some(hero) = self.world.get_mut(handle)
                {
                    hero.body.teleport(feet);
                }
            }
            self.checkpoint = feet;
            self.arrive(context, feet);
            self.on_other_screens(context.rom, |game| game.arrive(context, feet));
        }
    }

    pub(super) fn celebrate(&mut self, context: &mut Context, ticks: u32) {
        self.deliver_events(context);
        for player in 0..Input::MAX_PLAYERS {
            let Some(handle) = self.player(player) else { continue };
            let Some(hero) = self.world.get_mut(handle) else { continue };
            hero.body.velocity =
                Vec2::new(0, if hero.body.floats { 0.into() } else { self.tuning.fall(hero.body.velocity.y) });
            hero.look.show(context.rom.picture("hero-win"));
            hero.look.age = ticks;
            if let Some(health) = &mut hero.health {
                health.safe_ticks = 0;
            }
            let has_fallen_out = super::movers::has_fallen_out(context.level, hero.body.rect);
            let center = hero.body.rect.center();
            let reach = context.px(40);
            if ticks.is_multiple_of(12) && ticks < CHEER_TICKS {
                let rng = context.tick.cosmetic_rng();
                let at = center + Point::new(rng.range(-reach..=reach), rng.range(-reach..=0));
                self.particles.burst(context, Burst::Sparks, at);
            }
            if ticks < CHEER_TICKS && !has_fallen_out {
                self.world.advance(context.level, handle);
            }
        }
    }
}
