//! The times when the level stands still: reading, going through a door, and having won.

use tilebeam::{Button, Handle, Input, Level, Point, Vec2};

use super::actors::properties;
use super::particles::Burst;
use super::vocabulary as words;
use super::{Phase, Platformer, Step};

/// Of the fade out, and again of the fade in.
pub(super) const FADE_TICKS: u32 = 14;
pub(super) const CHARACTERS_PER_TICK: usize = 2;
const CHEER_TICKS: u32 = 180;

impl Platformer {
    pub(super) fn page<'a>(&'a self, level: &'a Level, speaker: Option<Handle>, page: usize) -> Option<&'a str> {
        let text = match speaker {
            Some(speaker) => words::TEXT.text(properties(level, self.world.get(speaker)?)),
            None => &self.said,
        };
        text.split("\n\n").map(str::trim).filter(|page| !page.is_empty()).nth(page)
    }

    pub(super) fn start_reading(&mut self, step: &mut Step, speaker: Option<Handle>) {
        if self.phase == Phase::Playing && self.page(step.level, speaker, 0).is_some() {
            self.phase = Phase::Reading { speaker, page: 0, ticks: 0 };
            step.tick.emit("read");
        }
    }

    pub(super) fn read(&mut self, step: &mut Step, speaker: Option<Handle>, page: usize, ticks: u32) {
        let pressed = |button| (0..Input::PLAYERS).any(|player| step.tick.pad(player).pressed(button));
        let length = self.page(step.level, speaker, page).map_or(0, |text| text.chars().count());
        let written = length.div_ceil(CHARACTERS_PER_TICK) as u32;
        self.phase = match [Button::A, Button::B, Button::Up, Button::Start].into_iter().any(pressed) {
            false => Phase::Reading { speaker, page, ticks: ticks.saturating_add(1) },
            true if ticks < written => Phase::Reading { speaker, page, ticks: written },
            true if self.page(step.level, speaker, page + 1).is_some() => {
                Phase::Reading { speaker, page: page + 1, ticks: 0 }
            }
            true => Phase::Playing,
        };
    }

    pub(super) fn pass(&mut self, step: &mut Step, feet: Point, ticks: u32) {
        // The world's fixed point brings up to date what `room_for_hero` asks of it.
        self.deliver(step);
        self.phase = if ticks < 2 * FADE_TICKS { Phase::Passing { feet, ticks: ticks + 1 } } else { Phase::Playing };
        if ticks == FADE_TICKS {
            let feet = self.room_for_hero(step.rom, feet);
            for player in 0..Input::PLAYERS {
                self.player(player)
                    .and_then(|hero| self.world.get_mut(hero))
                    .into_iter()
                    .for_each(|hero| hero.body.teleport(feet));
            }
            self.checkpoint = feet;
            self.arrive(step, feet);
        }
    }

    pub(super) fn celebrate(&mut self, step: &mut Step, ticks: u32) {
        self.deliver(step);
        for player in 0..Input::PLAYERS {
            let Some((handle, hero)) =
                self.player(player).and_then(|handle| Some((handle, self.world.get_mut(handle)?)))
            else {
                continue;
            };
            hero.body.velocity =
                Vec2::new(0, if hero.body.floats { 0.into() } else { self.tuning.fall(hero.body.velocity.y) });
            hero.look.show(step.rom.picture("hero-win"));
            hero.look.age = ticks;
            hero.health.iter_mut().for_each(|health| health.safe_ticks = 0);
            let (center, reach) = (hero.body.rect.center(), step.px(40));
            if ticks.is_multiple_of(12) && ticks < CHEER_TICKS {
                let rng = step.tick.cosmetic_rng();
                let at = center + Point::new(rng.range(-reach..=reach), rng.range(-reach..=0));
                self.particles.burst(step, Burst::Sparks, at);
            }
            if ticks < CHEER_TICKS
                && !self.world.get(handle).is_some_and(|hero| super::movers::has_fallen_out(step.level, hero.body.rect))
            {
                self.world.advance(step.level, handle);
            }
        }
    }
}
