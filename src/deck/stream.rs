use std::sync::mpsc::{SyncSender, sync_channel};

use crate::math::{Point, Rect};
use crate::rom::Rom;

/// Art is baked once its map is this many screens away, and let go past the second.
const NEAR_SCREENS: i32 = 2;
const FAR_SCREENS: i32 = 4;

/// Bakes the art of the maps around the camera on a thread of its own, and lets that of far maps go.
///
/// It changes how long a frame takes and how much memory is used, and nothing else: art that is not ready when it is
/// needed is baked on the spot, and a game's rules never read it.
pub struct Streamer {
    views: Option<SyncSender<Rect>>,
    /// The half-screen that the view was last in.
    place: Option<Point>,
}

impl Streamer {
    /// Starts the thread, if the ROM has more than one map. It ends when the streamer is dropped.
    pub fn new(rom: &Rom) -> Self {
        let (sender, views) = sync_channel(1);
        let (own, several) = (rom.clone(), rom.level().areas().len() > 1);
        let start = || {
            std::thread::Builder::new()
                .name("art".into())
                .spawn(move || views.iter().for_each(|view| Self::prepare(&own, view)))
        };
        Self { views: (several && start().is_ok()).then_some(sender), place: None }
    }

    /// Says what the screen shows; see [`Console::view`](crate::Console::view). It never waits.
    pub fn look_at(&mut self, view: Rect) {
        let place = Some(view.corner().cell(Point::new(view.w / 2 + 1, view.h / 2 + 1)));
        if place != self.place && self.views.as_ref().is_some_and(|views| views.try_send(view).is_ok()) {
            self.place = place;
        }
    }

    /// Does on this thread what [`look_at`](Self::look_at) asks of the other: bakes what is near `view` or behind a door
    /// near it, the nearest first, and lets go of what is far.
    pub fn prepare(rom: &Rom, view: Rect) {
        let (level, shelves) = (rom.level(), &rom.contents().scenery);
        let within = |screens: i32| {
            let around = view.grown(screens * view.w, screens * view.h);
            let exits =
                level.spawns().iter().filter(|spawn| spawn.rect.overlaps(around)).filter_map(|spawn| spawn.exit);
            let places: Vec<Rect> =
                exits.map(|exit| Rect::centered_at(exit, view.size() * 2)).chain([around]).collect();
            level
                .areas()
                .iter()
                .map(move |area| places.iter().any(|place| place.overlaps(area.bounds)))
                .zip(shelves.iter())
        };
        within(FAR_SCREENS).filter(|(near, _)| !near).for_each(|(_, shelf)| shelf.let_go());
        (0..=NEAR_SCREENS).flat_map(within).filter(|(near, _)| *near).for_each(|(_, shelf)| drop(shelf.get()));
    }

    /// For each of the level's areas, whether its art is in memory.
    pub fn held(rom: &Rom) -> impl Iterator<Item = bool> {
        rom.contents().scenery.iter().map(|shelf| shelf.is_held())
    }
}
