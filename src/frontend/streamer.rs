//! Bakes the art of a large world before the camera gets there.

use std::sync::mpsc::{Sender, channel};

use crate::console::{Console, Game, SceneryCache};
use crate::math::{Point, Rect};
use crate::rom::Rom;

/// Art is baked once its map is this many screens away.
const NEAR_SCREENS: i32 = 2;
/// It is let go once its map is further away than this.
const FAR_SCREENS: i32 = 4;
/// The levels beyond this many of a level's goals are kept ready.
const MAX_GOALS_PREPARED: usize = 3;

/// Bakes the art of the maps around the camera on a thread of its own, and lets that of far maps go.
///
/// It also loads the levels that may come next. It changes no tick, since a game's rules never read the art.
pub struct Streamer {
    /// The way to the thread, if there is one.
    jobs: Option<Sender<Job>>,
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

    /// The levels that may come next: the one that follows in the list, and those that goals lead to.
    fn next_levels(&self) -> Vec<usize> {
        let mut levels = vec![self.rom.level_number() + 1];
        levels.extend(self.rom.stage().next_levels.values().take(MAX_GOALS_PREPARED));
        levels
    }

    /// Does the job, or as much of it as is done when `is_overtaken` first says that a newer one is waiting.
    fn run(&self, mut is_overtaken: impl FnMut() -> bool) {
        let maps = self.cache.level(&self.rom);
        for (map, is_near) in maps.iter().zip(self.maps_within(FAR_SCREENS)) {
            if !is_near {
                map.evict();
            }
        }
        // Of the other levels, only the first maps of those that may come next are kept ready.
        let next_levels = self.next_levels();
        for level in (0..self.rom.level_names().len()).filter(|&level| level != self.rom.level_number()) {
            let kept = usize::from(next_levels.contains(&level));
            for map in self.cache.level_so_far(level).iter().skip(kept) {
                map.evict();
            }
        }

        // The nearest maps are baked first. Asking for a map's art is what bakes it.
        for screens in 0..=NEAR_SCREENS {
            for (map, is_near) in maps.iter().zip(self.maps_within(screens)) {
                if is_near && !is_overtaken() {
                    map.get();
                }
            }
        }
        for rom in next_levels.into_iter().filter_map(|level| self.rom.at_level(level)) {
            if !is_overtaken()
                && let Some(map) = self.cache.level(&rom).first()
            {
                map.get();
            }
        }
    }
}

/// Starts the thread that does the jobs. It ends when the sender is dropped.
fn start_thread() -> Option<Sender<Job>> {
    let (sender, jobs) = channel::<Job>();
    let work = move || {
        let mut newer = None;
        while let Some(job) = newer.take().or_else(|| jobs.recv().ok()) {
            job.run(|| {
                newer = jobs.try_iter().last().or(newer.take());
                newer.is_some()
            });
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

    /// Whether it has a thread, so that a frame need not wait for art.
    pub fn is_running(&self) -> bool {
        self.jobs.is_some()
    }

    /// Gives the thread a job whenever the console's view has moved by half a screen. It never waits.
    pub fn follow<G: Game>(&mut self, console: &Console<G>) {
        let Some(jobs) = &self.jobs else { return };
        let Some(view) = console.view() else { return };
        let half_screen = Point::new(view.w / 2 + 1, view.h / 2 + 1);
        let place = Some((console.rom().level_number(), view.corner().cell(half_screen)));
        if place != self.last_place && jobs.send(Job::new(console, view)).is_ok() {
            self.last_place = place;
        }
    }

    /// Does on this thread what [`follow`](Self::follow) asks of the other: bakes what is near `view` or behind a door
    /// near it, the nearest first, and lets go of what is far.
    pub fn prepare<G: Game>(console: &Console<G>, view: Rect) {
        Job::new(console, view).run(|| false);
    }

    /// For each of the level's areas, whether its art is in memory.
    pub fn held<G: Game>(console: &Console<G>) -> impl Iterator<Item = bool> {
        console.scenery().level(console.rom()).iter().map(|map| map.is_ready())
    }
}
