//! A ghost: the hero of a replay, drawn beside the player's to race against.
//!
//! The replay is played once, ahead of time, and only its hero is kept. So a ghost costs a frame one small picture.

use std::collections::BTreeMap;

use super::Frontend;
use super::overlay::Projection;
use crate::console::{Console, Game, HeroStatus};
use crate::inspect::ink;
use crate::math::{Point, Rect};
use crate::ppu::{Canvas, modulate};
use crate::replay::{Replay, ReplayError};

/// Multiplying every channel of a pixel by this leaves about half of it.
const HALF_TRANSPARENT: u32 = u32::from_le_bytes([130; 4]);

/// A level and the ticks into it. A ghost keeps in step by this, whatever time goes in menus and restarts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Moment {
    level: usize,
    ticks: u64,
}

impl Moment {
    fn of<G: Game>(console: &Console<G>) -> Self {
        let level_ticks = console.game().tools().and_then(|tools| tools.level_ticks());
        Self { level: console.rom().level_number(), ticks: level_ticks.unwrap_or(console.ticks()) }
    }
}

#[derive(Default)]
pub(super) struct Ghost {
    heroes: BTreeMap<Moment, HeroStatus>,
}

impl Ghost {
    /// Draws it as it is `ticks_ahead` of the console, since the picture may be run ahead.
    pub(super) fn draw<G: Game>(
        &self,
        canvas: &mut Canvas,
        projection: &Projection,
        console: &Console<G>,
        ticks_ahead: u8,
    ) {
        let mut moment = Moment::of(console);
        moment.ticks += u64::from(ticks_ahead);
        let Some(hero) = self.heroes.get(&moment) else { return };
        if console.game().tools().is_some_and(|tools| !tools.shows_ghost(console.rom())) {
            return;
        }
        let Some((picture, age, is_flipped)) = hero.look else {
            canvas.outline(projection.rect(hero.rect), ink::PAPER);
            return;
        };
        let bitmap = console.rom().contents().art.bitmap(picture, age.into());
        let size = bitmap.size();
        let place = Rect::standing_at(projection.point(hero.rect.feet()), size);
        canvas.stretch(place, size, |at| {
            let x = if is_flipped { size.x - 1 - at.x } else { at.x };
            modulate(bitmap.pixel(Point::new(x, at.y)), HALF_TRANSPARENT)
        });
    }
}

impl<G: Game> Frontend<G> {
    /// Shows the hero of a replay beside the player's. `console` is the replay's, just powered on.
    pub fn race(&mut self, mut console: Console<G>, replay: &Replay) -> Result<(), ReplayError> {
        replay.belongs_to(&console)?;
        let mut heroes = BTreeMap::new();
        while replay.step(&mut console) {
            replay.verify(&console)?;
            if let Some(hero) = console.game().hero() {
                heroes.insert(Moment::of(&console), hero);
            }
        }
        self.history.ghost = Ghost { heroes };
        Ok(())
    }
}
