//! A race: everybody starts together, nobody helps or hinders anybody, and the first at the goal wins.

use std::fmt;

use serde::{Deserialize, Serialize};
use tilebeam::{Handle, Point, Scene, TICKS_PER_SECOND};

use super::status::clock;
use super::{Context, Platformer, Skin, text_scale};

const COUNTDOWN_TICKS: u32 = 3 * TICKS_PER_SECOND;
const DIGIT_SCALE: i32 = 4;

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Race {
    /// The player who has reached the goal, counting from 0.
    winner: Option<usize>,
}

impl Platformer {
    /// Makes a level that has not begun into a race.
    pub(crate) fn begin_race(&mut self) {
        self.race = Some(Race::default());
    }

    pub(crate) fn is_race(&self) -> bool {
        self.race.is_some()
    }

    pub(crate) fn race_winner(&self) -> Option<usize> {
        self.race?.winner
    }

    /// Whether the racers must still wait at the start.
    pub(super) fn is_counting_down(&self) -> bool {
        self.is_race() && self.ticks <= COUNTDOWN_TICKS
    }

    /// What the level's clock says.
    pub(super) fn clock_ticks(&self) -> u32 {
        if self.is_race() { self.ticks.saturating_sub(COUNTDOWN_TICKS) } else { self.ticks }
    }

    pub(super) fn sound_countdown(&self, context: &mut Context) {
        if self.is_counting_down() && self.ticks.is_multiple_of(TICKS_PER_SECOND) {
            context.tick.sound(if self.ticks == COUNTDOWN_TICKS { "confirm" } else { "blip" });
        }
    }

    /// Notes that a hero has touched the goal.
    pub(super) fn finish_race(&mut self, hero: Handle) {
        let player = self.player_of(hero);
        if let Some(race) = &mut self.race {
            race.winner = race.winner.or(player);
        }
    }

    /// Takes a racer through a door, while the others run on.
    pub(super) fn race_through_door(&mut self, context: &mut Context, hero: Handle, feet: Point) {
        let feet = self.room_for_hero(context.rom, feet);
        if let Some(hero) = self.world.get_mut(hero) {
            hero.body.teleport(feet);
        }
        self.checkpoint = feet;
        self.arrive(context, feet);
    }

    pub(super) fn draw_countdown(&self, scene: &mut Scene, skin: &Skin) {
        if self.is_counting_down() {
            let seconds = (COUNTDOWN_TICKS - self.ticks).div_ceil(TICKS_PER_SECOND).max(1);
            let at = Point::new(scene.size().x / 2, scene.size().y / 3);
            let scale = DIGIT_SCALE * text_scale(scene.rom());
            scene.text(at, seconds).color(skin.accent).shadow(skin.ink).scale(scale).centered();
        }
    }

    pub(super) fn draw_winner(&self, scene: &mut Scene) {
        let rom = scene.rom();
        let width = scene.size().x / text_scale(rom) - rom.text_width("★  0 ★");
        let word = |key| rom.shortened(rom.words(self.language).get(key), width);
        let heading = fmt::from_fn(|f| match self.race_winner() {
            Some(player) => write!(f, "{} {}", word("winner"), player.saturating_add(1)),
            None => write!(f, "{}", word("clear")),
        });
        let text = format_args!("★ {heading} ★\n\n{}\n\n{}", clock(self.clock_ticks()), word("play_again"));
        Skin::STOCK.panel(scene, 5, true, text);
    }
}
