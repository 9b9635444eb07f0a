//! Notices a player who is getting nowhere, which in a stranger's map may well be our fault.

use rustc_hash::FxHashSet;

use crate::console::{Console, Game};
use crate::input::Input;
use crate::math::Point;
use crate::pace::TICKS_PER_SECOND;

/// A place is a square of this many tiles a side.
const PLACE_TILES: i32 = 4;
/// A player is stuck after pressing buttons for this long, or dying so often, without getting to a new place.
const PATIENCE_TICKS: u32 = 15 * TICKS_PER_SECOND;
const PATIENCE_DEATHS: u32 = 3;
/// Nobody wants to be told more often than this in one level.
const MAX_OFFERS: u32 = 2;

#[derive(Default)]
pub(super) struct StuckDetector {
    level: usize,
    places: FxHashSet<Point>,
    ticks_trying: u32,
    deaths: u32,
    offers: u32,
}

impl StuckDetector {
    /// Looks at the tick that has just been run, and says whether this is the moment to offer help.
    pub(super) fn is_stuck<G: Game>(&mut self, console: &Console<G>) -> bool {
        let rom = console.rom();
        if rom.level_number() != self.level {
            *self = Self { level: rom.level_number(), ..Self::default() };
        }
        let has_happened = |event: &str| console.events().iter().any(|emitted| emitted.as_str() == event);
        self.deaths += u32::from(has_happened("death"));
        if has_happened("goal") {
            self.offers = MAX_OFFERS;
        }

        if let Some(hero) = console.game().hero() {
            self.ticks_trying += u32::from(console.input() != Input::NONE);
            let place = hero.rect.center().cell(Point::splat(PLACE_TILES * rom.level().tile()));
            if hero.grounded && self.places.insert(place) {
                self.ticks_trying = 0;
                self.deaths = 0;
            }
        }

        let is_stuck = self.ticks_trying >= PATIENCE_TICKS || self.deaths >= PATIENCE_DEATHS;
        if !is_stuck || self.offers >= MAX_OFFERS {
            return false;
        }
        self.offers += 1;
        self.ticks_trying = 0;
        self.deaths = 0;
        true
    }
}
