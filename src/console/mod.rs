//! The console, which is a pure function: a state and one tick's buttons give the next state, and a state gives a picture.
//!
//! It has no clock, files or threads. Whatever drives it (a window, a test, a replay) gets the same game.

mod curtain;
mod data;
mod description;
mod list;
mod merge;
mod progress;
mod scene;
mod scenery_cache;
mod snapshot;
mod sync;
mod tick;
mod tools;
mod unpack;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub(crate) use data::{ActorId, Data, Fields, MAX_DEPTH, key_weight, text_weight};
pub use description::{ActorDescription, ActorStyle, LevelDescription, Link, LinkKind, Motion, SpriteName};
pub(crate) use list::List;
pub(crate) use progress::{BestTimes, keep_best_times};
pub use progress::{Progress, ProgressError};
pub(crate) use scene::{DEFAULT_BACKDROP, MAX_AREAS};
pub use scene::{PictureRef, Scene};
pub(crate) use scenery_cache::SceneryCache;
pub use snapshot::{Snapshot, SnapshotError};
pub use sync::{SyncError, sync_test};
pub use tick::Tick;
pub use tools::{Reply, Tools};
pub(crate) use unpack::unpack;

use curtain::Curtain;

use crate::apu::{Mixer, Sequencer, TICK_SAMPLES};
use crate::input::{ButtonLabels, Input, PointerState};
use crate::math::{Name, Rect, Rng};
use crate::ppu::{Bitmap, Cost, DisplayList, DropReport, Picture, Ppu};
use crate::rom::Rom;

/// A game's state and rules.
///
/// All that changes must be in the value itself, and be kept by both `Clone` and serde: snapshots and hashes come from
/// those. Keep clocks, globals and `HashMap` iteration out of it. [`sync_test`] finds out whether you have.
pub trait Game: Clone + Serialize + DeserializeOwned + Send + 'static {
    /// Advances the game by one tick, a sixtieth of a second.
    fn update(&mut self, tick: &mut Tick);

    /// Describes the picture. It is called once for each frame shown, which may follow several ticks.
    fn draw(&self, scene: &mut Scene);

    /// Where player 1 is, for traces and tools.
    fn hero(&self) -> Option<HeroStatus> {
        None
    }

    /// Why the game has stopped, if it has met an error.
    fn failure(&self) -> Option<&str> {
        None
    }

    /// What replays compare, tick by tick. Without it they compare the whole state, and so cannot outlive a new field.
    fn checksum(&self) -> Option<u64> {
        None
    }

    /// What is to be kept from one sitting to the next. [`play`](crate::play) stores it after each tick on which the game
    /// emits the event `save`.
    fn save_progress(&self) -> Option<Progress> {
        None
    }

    /// Takes on what was stored in earlier sittings. [`play`](crate::play) calls this once, before the first tick.
    #[expect(unused_variables, reason = "the name documents the argument")]
    fn load_progress(&mut self, progress: Progress) {}

    /// What the game shows to the X-ray viewers and to ghosts. A game with a [`Platformer`](crate::Platformer) inside can
    /// pass on the platformer's.
    fn tools(&self) -> Option<&dyn Tools> {
        None
    }

    /// The same, for the drop-down console and whatever else changes the game from outside.
    fn tools_mut(&mut self) -> Option<&mut dyn Tools> {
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
    /// Its picture, how long that has been showing, and whether it is flipped; for a ghost.
    #[doc(hidden)]
    pub look: Option<(Picture, u32, bool)>,
}

impl HeroStatus {
    /// A hero in `rect`.
    pub const fn new(rect: Rect, grounded: bool) -> Self {
        Self { rect, grounded, look: None }
    }
}

/// All that changes from tick to tick.
#[derive(Clone, Serialize, Deserialize)]
struct State<G> {
    ticks: u64,
    input: Input,
    rng: Rng,
    cosmetic_rng: Rng,
    #[serde(default)]
    level: usize,
    #[serde(default)]
    sequencer: Sequencer,
    game: G,
    /// This is the rest of `input`, which is stored as its buttons alone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pointer: Option<PointerState>,
}

impl<G> State<G> {
    fn input(&self) -> Input {
        let mut input = self.input;
        input.pointer = self.pointer;
        input
    }
}

/// What a tick tells the outside world, apart from its state.
#[derive(Default)]
struct Outputs {
    events: Vec<Name>,
    /// The effects that were started.
    sounds: Vec<Name>,
    /// For each player, a strength and a count of ticks.
    rumbles: [(u8, u8); Input::MAX_PLAYERS],
    log: Vec<String>,
    /// Whether nobody will look at the pictures, so that work which only serves them may be left out.
    unseen: bool,
}

impl Outputs {
    /// Makes outputs that a tick can fill without allocating.
    fn with_room() -> Self {
        let list = || Vec::with_capacity(Tick::MAX_EVENTS);
        Self { events: list(), sounds: list(), ..Self::default() }
    }

    fn clear(&mut self) {
        self.events.clear();
        self.sounds.clear();
        self.rumbles = Default::default();
        self.log.clear();
    }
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
    /// The cartridge, open at each of its levels.
    roms: Vec<Rom>,
    state: State<G>,
    outputs: Outputs,
    /// It is made when sound is first asked for.
    mixer: Option<Box<Mixer>>,
    volumes: [f32; 2],
    /// What is playing while the game stands still for its volumes to be set.
    audition: Option<Sequencer>,
    labels: ButtonLabels,
    list: DisplayList,
    scenery: SceneryCache,
    /// Whether a picture waits for scenery that is not ready. If not, the curtain covers the gap.
    waits_for_scenery: bool,
    curtain: Curtain,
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
        let rng = Rng::new(seed);
        let cosmetic_rng = Rng::new(!seed);
        Self {
            state: State {
                ticks: 0,
                input: Input::NONE,
                rng,
                cosmetic_rng,
                level: rom.level_number(),
                sequencer: Sequencer::default(),
                game,
                pointer: None,
            },
            outputs: Outputs::with_room(),
            mixer: None,
            volumes: [1.0; 2],
            audition: None,
            labels: ButtonLabels::default(),
            list: DisplayList::new(rom.profile().screen(), rom.contents().art.clone(), rom.contents().font.clone()),
            scenery: SceneryCache::new(&rom),
            waits_for_scenery: true,
            curtain: Curtain::default(),
            ppu: Ppu::new(rom.profile(), true),
            sprite_cap: true,
            view: None,
            roms: (0..).map_while(|number| rom.at_level(number)).collect(),
        }
    }

    /// Runs one tick with these buttons held.
    pub fn step(&mut self, input: impl Into<Input>) {
        let before = self.state.input();
        let players = self.rom().rules().players();
        let State { ticks, input: held, rng, cosmetic_rng, level, sequencer, game, pointer } = &mut self.state;
        *held = input.into().of_first(players);
        *pointer = held.pointer;
        self.audition = None;
        self.outputs.clear();
        sequencer.advance();
        let roms = &self.roms[..];
        let outputs = &mut self.outputs;
        let number = *ticks;
        let input = *held;
        game.update(&mut Tick { roms, level, sequencer, number, input, before, rng, cosmetic_rng, outputs });
        *ticks = ticks.wrapping_add(1);
    }

    /// Draws the game into `frame`: four bytes a pixel, RGBA, row by row. Alpha is premultiplied, and below 255 only
    /// where a game makes its backdrop transparent. A short `frame` gets the lines that fit.
    pub fn draw(&mut self, frame: &mut [u8]) {
        self.draw_changed(frame, |_| {});
    }

    /// Draws the game, with a change to the picture that the game knows nothing of.
    pub(crate) fn draw_changed(&mut self, frame: &mut [u8], change: impl FnOnce(&mut Scene)) {
        let rom = self.roms.get(self.state.level).unwrap_or(&self.roms[0]);
        self.list.start_frame(self.state.ticks);
        self.list.use_art(&rom.contents().art);
        let mut scene = Scene::new(&mut self.list, rom, &self.scenery, self.waits_for_scenery);
        scene.labels = self.labels;
        self.state.game.draw(&mut scene);
        change(&mut scene);
        self.view = scene.view();
        let lacks_scenery = scene.lacks_scenery();
        if !self.waits_for_scenery {
            self.curtain.draw(&mut self.list, lacks_scenery);
        }
        self.ppu.draw(&self.list, frame);
    }

    /// The sound of the last tick, left and right, at 48 kHz. Ask once after each tick that is to be heard.
    pub fn samples(&mut self) -> &[[i16; 2]; TICK_SAMPLES] {
        let mixer = self.mixer.get_or_insert_with(|| Box::new(Mixer::new()));
        let rom = self.roms.get(self.state.level).unwrap_or(&self.roms[0]);
        let sequencer = self.audition.as_ref().unwrap_or(&self.state.sequencer);
        mixer.tick(rom.sounds_with(sequencer.song()), sequencer, self.volumes)
    }

    /// Lets the music go on for a tick while the game stands still, perhaps with an effect. The state does not change.
    pub(crate) fn audition(&mut self, effect: Option<Name>) {
        let sequencer = self.audition.get_or_insert_with(|| self.state.sequencer.clone());
        sequencer.advance();
        if let Some(effect) = effect {
            sequencer.effect(&self.roms[0].contents().sounds, effect);
        }
    }

    /// Mixes a tick of other sound than the state's own, with this console's instruments and volumes.
    pub(crate) fn mix<'a>(&self, mixer: &'a mut Mixer, sequencer: &Sequencer) -> &'a [[i16; 2]; TICK_SAMPLES] {
        mixer.tick(self.rom().sounds_with(sequencer.song()), sequencer, self.volumes)
    }

    /// The song that the game wants, and the effects that its last tick started.
    pub(crate) fn sounds(&self) -> (Name, &[Name]) {
        (self.state.sequencer.wanted_song(), &self.outputs.sounds)
    }

    /// Says what texts are to call the buttons. That changes pictures only, never the game.
    pub(crate) fn set_labels(&mut self, labels: ButtonLabels) {
        self.labels = labels;
    }

    /// Sets how loud music and effects are, in percent. That changes samples only, never the game.
    pub fn set_volumes(&mut self, music: u8, effects: u8) {
        // The fraction is squared, since that is nearer to how loudness is heard.
        self.volumes =
            [music, effects].map(|percent| f32::from(percent.min(100))).map(|percent| percent * percent / 1e4);
    }

    /// Draws the game into a new bitmap.
    pub fn screenshot(&mut self) -> Bitmap {
        Bitmap::from_frame(self.rom().profile().screen(), |frame| self.draw(frame))
    }

    /// What was dropped from the last picture.
    pub fn dropped(&self) -> &DropReport {
        self.ppu.report()
    }

    /// What the last picture has cost.
    #[doc(hidden)]
    pub fn cost(&self) -> Cost {
        self.ppu.cost(&self.list)
    }

    /// Switches the profile's sprite limits on or off. That changes pictures only, never the game.
    pub fn set_sprite_cap(&mut self, on: bool) {
        if on != self.sprite_cap {
            self.sprite_cap = on;
            self.ppu = Ppu::new(self.rom().profile(), on);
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

    /// The cartridge, open at the level that is being played.
    pub fn rom(&self) -> &Rom {
        self.roms.get(self.state.level).unwrap_or(&self.roms[0])
    }

    /// How many ticks have run since power-on.
    pub fn ticks(&self) -> u64 {
        self.state.ticks
    }

    /// What the last tick announced with [`Tick::emit`].
    pub fn events(&self) -> &[Name] {
        &self.outputs.events
    }

    /// What the last tick wrote with [`Tick::log`].
    pub fn log(&self) -> &[String] {
        &self.outputs.log
    }

    /// The strength in percent and the ticks that the last tick asked of a player's pad; zero if it did not.
    #[doc(hidden)]
    pub fn rumble(&self, player: usize) -> (u8, u8) {
        self.outputs.rumbles.get(player).copied().unwrap_or_default()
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
        self.outputs.clear();
    }

    /// A fingerprint of the whole state, the same wherever the state is: XXH3-64 of its MessagePack form.
    pub fn hash(&self) -> u64 {
        snapshot::hash(&self.state)
    }

    /// The hash, and the number of bytes that it was made from.
    pub(crate) fn measured_hash(&self) -> (u64, usize) {
        snapshot::measured_hash(&self.state)
    }

    /// Takes on the state of another console that has the same ROM.
    pub(crate) fn copy_state_of(&mut self, other: &Self) {
        self.state.clone_from(&other.state);
        self.outputs.clear();
    }

    /// Draws the picture of the players at one of the game's screens, with `draw`. The state does not change.
    pub(crate) fn through_screen(&mut self, screen: usize, draw: impl FnOnce(&mut Self)) {
        if screen == 0 {
            return draw(self);
        }
        let state = self.state.clone();
        let outputs = std::mem::take(&mut self.outputs);
        self.edit(|game, tick| game.tools_mut().map(|tools| tools.look_through(tick, screen)));
        draw(self);
        self.state = state;
        self.outputs = outputs;
    }

    /// Takes on the view of another console's last picture, so that art is streamed for that.
    pub(crate) fn copy_view_of(&mut self, other: &Self) {
        self.view = other.view;
    }

    /// What a replay keeps of this tick.
    pub(crate) fn checksum(&self) -> u64 {
        let State { rng, level, game, .. } = &self.state;
        game.checksum().map_or_else(|| self.hash(), |own| snapshot::hash(&(own, rng, level)))
    }

    /// Lets scripts skip `on_draw`. One that changes the game there then plays differently.
    pub(crate) fn set_unseen(&mut self, unseen: bool) {
        self.outputs.unseen = unseen;
    }

    /// The buttons of the last tick.
    #[doc(hidden)]
    pub fn input(&self) -> Input {
        self.state.input()
    }

    /// Another console in the same state.
    pub(crate) fn twin(&self) -> Self {
        Self { scenery: self.scenery.clone(), ..self.transplanted(self.rom().clone(), self.state.game.clone()) }
    }

    /// A console at the same tick, with the same buttons, random numbers and sounds, and another cartridge and game.
    pub(crate) fn transplanted(&self, rom: Rom, game: G) -> Self {
        let mut twin = Self::new(rom, game);
        let State { ticks, input, rng, cosmetic_rng, sequencer, pointer, .. } = &self.state;
        let state = &mut twin.state;
        state.ticks = *ticks;
        state.input = *input;
        state.pointer = *pointer;
        state.rng = rng.clone();
        state.cosmetic_rng = cosmetic_rng.clone();
        state.sequencer = sequencer.clone();
        twin.set_sprite_cap(self.sprite_cap);
        twin
    }

    /// Run-ahead: lets `look` see the game as it would be if the buttons stayed as they are for some ticks, and goes back.
    pub(crate) fn ahead(&mut self, ticks: u32, look: impl FnOnce(&mut Self)) {
        if ticks == 0 {
            return look(self);
        }
        let state = self.state.clone();
        let outputs = std::mem::take(&mut self.outputs);
        for _ in 0..ticks {
            self.step(self.state.input());
        }
        look(self);
        self.state = state;
        self.outputs = outputs;
    }

    pub(crate) fn set_waits_for_scenery(&mut self, waits: bool) {
        self.waits_for_scenery = waits;
    }

    /// The scenery that has been baked so far.
    pub(crate) fn scenery(&self) -> &SceneryCache {
        &self.scenery
    }

    /// The last picture as the game described it.
    pub(crate) fn list(&self) -> &DisplayList {
        &self.list
    }

    /// Lets a tool change the game between two ticks.
    pub(crate) fn edit<T>(&mut self, change: impl FnOnce(&mut G, &mut Tick) -> T) -> T {
        let input = self.state.input();
        let State { ticks, rng, cosmetic_rng, level, sequencer, game, .. } = &mut self.state;
        self.outputs.clear();
        let roms = &self.roms[..];
        let outputs = &mut self.outputs;
        let number = *ticks;
        change(game, &mut Tick { roms, level, sequencer, number, input, before: input, rng, cosmetic_rng, outputs })
    }
}
