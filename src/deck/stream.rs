use std::sync::mpsc::{SyncSender, sync_channel};

use crate::console::{Console, Game, SceneryCache};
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
    views: Option<SyncSender<(Rom, SceneryCache, Rect)>>,
    /// The level and the half-screen that the view was last in.
    place: Option<(usize, Point)>,
}

impl Streamer {
    /// Starts the thread, if the ROM has more than one map. It ends when the streamer is dropped.
    pub fn new(rom: &Rom) -> Self {
        let (sender, views) = sync_channel(1);
        let several = rom.level().areas().len() > 1 || rom.level_names().len() > 1;
        let start = || {
            std::thread::Builder::new()
                .name("art".into())
                .spawn(move || views.iter().for_each(|(rom, cache, view)| Self::bake(&rom, &cache, view)))
        };
        Self { views: (several && start().is_ok()).then_some(sender), place: None }
    }

    /// Goes by what a console last showed. It never waits.
    pub fn follow<G: Game>(&mut self, console: &Console<G>) {
        let (Some(view), rom) = (console.view(), console.rom()) else { return };
        let place = Some((rom.level_number(), view.corner().cell(Point::new(view.w / 2 + 1, view.h / 2 + 1))));
        if place != self.place
            && self
                .views
                .as_ref()
                .is_some_and(|views| views.try_send((rom.clone(), console.scenery().clone(), view)).is_ok())
        {
            self.place = place;
        }
    }

    /// Does on this thread what [`follow`](Self::follow) asks of the other: bakes what is near `view` or behind a door
    /// near it, the nearest first, and lets go of what is far.
    pub fn prepare<G: Game>(console: &Console<G>, view: Rect) {
        Self::bake(console.rom(), console.scenery(), view);
    }

    fn bake(rom: &Rom, cache: &SceneryCache, view: Rect) {
        let (level, shelves) = (rom.level(), cache.level(rom.level_number()));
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
        within(FAR_SCREENS).filter(|(near, _)| !near).for_each(|(_, shelf)| shelf.evict());
        (0..=NEAR_SCREENS).flat_map(within).filter(|(near, _)| *near).for_each(|(_, shelf)| drop(shelf.get()));
        // The next level's first map is made ready too, and those of all other levels go.
        for (number, _) in rom.contents().stages.iter().enumerate().filter(|&(number, _)| number != rom.level_number())
        {
            let kept = usize::from(number == rom.level_number() + 1);
            cache.level(number).iter().take(kept).for_each(|shelf| drop(shelf.get()));
            cache.level(number).iter().skip(kept).for_each(|shelf| shelf.evict());
        }
    }

    /// For each of the level's areas, whether its art is in memory.
    pub fn held<G: Game>(console: &Console<G>) -> impl Iterator<Item = bool> {
        console.scenery().level(console.rom().level_number()).iter().map(|shelf| shelf.is_ready())
    }
}
