//! Bakes the art of a large world before the camera gets there.

use std::sync::mpsc::{SyncSender, sync_channel};

use crate::console::{Console, Game, SceneryCache};
use crate::math::{Point, Rect};
use crate::rom::Rom;

/// Art is baked once its map is this many screens away.
const NEAR_SCREENS: i32 = 2;
/// It is let go once its map is further away than this.
const FAR_SCREENS: i32 = 4;

/// Bakes the art of the maps around the camera on a thread of its own, and lets that of far maps go.
///
/// It changes how long a frame takes and how much memory is used, and nothing else: art that is not ready when it is
/// needed is baked on the spot, and a game's rules never read it.
pub struct Streamer {
    /// The way to the thread, if there is one.
    jobs: Option<SyncSender<Job>>,
    /// The level and the half-screen of the last job.
    last_place: Option<(usize, Point)>,
}

/// The work of getting a level's art ready for one view.
struct Job {
    rom: Rom,
    cache: SceneryCache,
    view: Rect,
}

impl Job {
    fn new<G: Game>(console: &Console<G>, view: Rect) -> Self {
        Self { rom: console.rom().clone(), cache: console.scenery().clone(), view }
    }

    /// For each map of the level, whether it is within some screens of the view, or behind a door that is.
    fn maps_within(&self, screens: i32) -> Vec<bool> {
        let level = self.rom.level();
        let around = self.view.grown(screens * self.view.w, screens * self.view.h);
        let mut places = vec![around];
        for spawn in level.spawns() {
            if let Some(exit) = spawn.exit
                && spawn.rect.overlaps(around)
            {
                places.push(Rect::centered_at(exit, self.view.size() * 2));
            }
        }
        level.areas().iter().map(|area| places.iter().any(|place| place.overlaps(area.bounds))).collect()
    }

    fn run(&self) {
        let current = self.rom.level_number();
        let maps = self.cache.level(current);
        for (map, is_near) in maps.iter().zip(self.maps_within(FAR_SCREENS)) {
            if !is_near {
                map.evict();
            }
        }
        // The nearest maps are baked first. Asking for a map's art is what bakes it.
        for screens in 0..=NEAR_SCREENS {
            for (map, is_near) in maps.iter().zip(self.maps_within(screens)) {
                if is_near {
                    map.get();
                }
            }
        }
        // Of the other levels, only the first map of the next one is kept ready.
        for level in (0..self.rom.level_names().len()).filter(|&level| level != current) {
            for (index, map) in self.cache.level(level).iter().enumerate() {
                if level == current + 1 && index == 0 {
                    map.get();
                } else {
                    map.evict();
                }
            }
        }
    }
}

/// Starts the thread that does the jobs. It ends when the sender is dropped.
fn start_thread() -> Option<SyncSender<Job>> {
    let (sender, jobs) = sync_channel::<Job>(1);
    let work = move || {
        for job in jobs {
            job.run();
        }
    };
    std::thread::Builder::new().name("art".into()).spawn(work).ok()?;
    Some(sender)
}

impl Streamer {
    /// Starts the thread, if the ROM has more than one map. It ends when the streamer is dropped.
    pub fn new(rom: &Rom) -> Self {
        let has_several_maps = rom.level().areas().len() > 1 || rom.level_names().len() > 1;
        Self { jobs: if has_several_maps { start_thread() } else { None }, last_place: None }
    }

    /// Gives the thread a job whenever the console's view has moved by half a screen. It never waits.
    pub fn follow<G: Game>(&mut self, console: &Console<G>) {
        let Some(jobs) = &self.jobs else { return };
        let Some(view) = console.view() else { return };
        let half_screen = Point::new(view.w / 2 + 1, view.h / 2 + 1);
        let place = Some((console.rom().level_number(), view.corner().cell(half_screen)));
        if place != self.last_place && jobs.try_send(Job::new(console, view)).is_ok() {
            self.last_place = place;
        }
    }

    /// Does on this thread what [`follow`](Self::follow) asks of the other: bakes what is near `view` or behind a door
    /// near it, the nearest first, and lets go of what is far.
    pub fn prepare<G: Game>(console: &Console<G>, view: Rect) {
        Job::new(console, view).run();
    }

    /// For each of the level's areas, whether its art is in memory.
    pub fn held<G: Game>(console: &Console<G>) -> impl Iterator<Item = bool> {
        console.scenery().level(console.rom().level_number()).iter().map(|map| map.is_ready())
    }
}
