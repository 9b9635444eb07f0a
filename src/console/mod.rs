//! The console, which is a pure function: a state and one tick's buttons give the next state, and a state gives a picture.
//!
//! It has no clock, files or threads. Whatever drives it (a window, a test, a replay) gets the same game.

mod scene;
mod snapshot;
mod sync;
mod tick;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use scene::{Image, Scene};
pub use snapshot::{Snapshot, SnapshotError};
pub use sync::{SyncError, sync_test};
pub use tick::Tick;

use crate::input::Input;
use crate::math::{Name, Rect, Rng};
use crate::ppu::{Bitmap, DisplayList, DropReport, Ppu};
use crate::rom::Rom;

/// A game's state and rules.
///
/// All that changes must be in the value itself, and be kept by both `Clone` and serde: snapshots and hashes come from
/// those. Keep clocks, globals and `HashMap` iteration out of it. [`sync_test`] finds out whether you have.
pub trait Game: Clone + Serialize + DeserializeOwned {
    /// Advances the game by one tick, a sixtieth of a second.
    fn update(&mut self, tick: &mut Tick);

    /// Describes the picture. It is called once for each frame shown, which may follow several ticks.
    fn draw(&self, scene: &mut Scene);

    /// Player 1, for traces and tools.
    fn hero(&self) -> Option<HeroStatus> {
        None
    }
}

/// Where a game's hero is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HeroStatus {
    /// The collision box, in map pixels.
    pub rect: Rect,
    /// Whether the hero stands on something.
    pub grounded: bool,
}

impl HeroStatus {
    /// A hero in `rect`.
    pub const fn new(rect: Rect, grounded: bool) -> Self {
        Self { rect, grounded }
    }
}

#[derive(Clone, Serialize, Deserialize)]
struct State<G> {
    ticks: u64,
    input: Input,
    rng: Rng,
    cosmetic_rng: Rng,
    game: G,
}

/// Runs a [`Game`] with a [`Rom`], one tick at a time.
///
/// ```
/// use tilebeam::prelude::*;
///
/// let rom = tilebeam::starter_rom();
/// let mut console = Console::new(rom.clone(), Platformer::new(&rom));
/// let start = console.game().hero().unwrap().rect;
/// for _ in 0..30 {
///     console.step(Button::Right);
/// }
/// assert!(console.game().hero().unwrap().rect.x > start.x);
/// assert_eq!(console.screenshot().size(), rom.profile().screen());
/// ```
pub struct Console<G> {
    rom: Rom,
    state: State<G>,
    events: Vec<Name>,
    list: DisplayList,
    ppu: Ppu,
    sprite_cap: bool,
    view: Option<Rect>,
}

impl<G: Game> Console<G> {
    /// Powers on, with seed 0.
    pub fn new(rom: Rom, game: G) -> Self {
        Self::with_seed(rom, game, 0)
    }

    /// Powers on with a seed for the random numbers.
    pub fn with_seed(rom: Rom, game: G, seed: u64) -> Self {
        let (rng, cosmetic_rng) = (Rng::new(seed), Rng::new(!seed));
        Self {
            state: State { ticks: 0, input: Input::NONE, rng, cosmetic_rng, game },
            events: Vec::with_capacity(Tick::MAX_EVENTS),
            list: DisplayList::new(rom.profile().screen(), rom.contents().art.clone()),
            ppu: Ppu::new(rom.profile(), true),
            sprite_cap: true,
            view: None,
            rom,
        }
    }

    /// Runs one tick with these buttons held.
    pub fn step(&mut self, input: impl Into<Input>) {
        let State { ticks, input: held, rng, cosmetic_rng, game } = &mut self.state;
        let before = std::mem::replace(held, input.into());
        self.events.clear();
        let events = &mut self.events;
        game.update(&mut Tick { rom: &self.rom, number: *ticks, input: *held, before, rng, cosmetic_rng, events });
        *ticks = ticks.wrapping_add(1);
    }

    /// Draws the game into `frame`: four bytes a pixel, RGBA, row by row. Alpha is premultiplied, and below 255 only
    /// where a game makes its backdrop transparent. A short `frame` gets the lines that fit.
    pub fn draw(&mut self, frame: &mut [u8]) {
        self.list.start_frame(self.state.ticks);
        let mut scene = Scene::new(&mut self.list, &self.rom);
        self.state.game.draw(&mut scene);
        self.view = scene.view();
        self.ppu.draw(&self.list, frame);
    }

    /// Draws the game into a new bitmap.
    pub fn screenshot(&mut self) -> Bitmap {
        Bitmap::from_frame(self.rom.profile().screen(), |frame| self.draw(frame))
    }

    /// The sprites that were dropped from the last picture.
    pub fn dropped(&self) -> &DropReport {
        self.ppu.report()
    }

    /// Switches the profile's sprite limits on or off. That changes pictures only, never the game.
    pub fn set_sprite_cap(&mut self, on: bool) {
        if on != self.sprite_cap {
            (self.sprite_cap, self.ppu) = (on, Ppu::new(self.rom.profile(), on));
        }
    }

    /// Whether the profile's sprite limits apply.
    pub fn sprite_cap(&self) -> bool {
        self.sprite_cap
    }

    /// The game as it is now.
    pub fn game(&self) -> &G {
        &self.state.game
    }

    /// The cartridge.
    pub fn rom(&self) -> &Rom {
        &self.rom
    }

    /// How many ticks have run since power-on.
    pub fn ticks(&self) -> u64 {
        self.state.ticks
    }

    /// What the last tick announced with [`Tick::emit`].
    pub fn events(&self) -> &[Name] {
        &self.events
    }

    /// The part of the level that the last picture showed, if it showed any.
    pub fn view(&self) -> Option<Rect> {
        self.view
    }

    /// A copy of the whole state.
    pub fn snapshot(&self) -> Snapshot<G> {
        Snapshot(self.state.clone())
    }

    /// Goes back, or forward, to a snapshot that was taken with the same ROM.
    pub fn restore(&mut self, snapshot: &Snapshot<G>) {
        self.state.clone_from(&snapshot.0);
        self.events.clear();
    }

    /// A fingerprint of the whole state, the same on every platform: XXH3-64 of its MessagePack form.
    pub fn hash(&self) -> u64 {
        snapshot::hash(&self.state)
    }

    /// Lays text and boxes over a finished picture, without the game knowing.
    pub(crate) fn overlay(&mut self, frame: &mut [u8], describe: impl FnOnce(&mut DisplayList)) {
        self.list.start_frame(self.state.ticks);
        describe(&mut self.list);
        self.ppu.draw_marks(&self.list, frame);
    }
}
