//! One displayed frame, on any platform.
//!
//! The [`Frontend`] stands between a [`Console`] and a [`Host`]. The host tells it what happens outside, as
//! [`HostEvent`]s, and calls [`run_frame`](Frontend::run_frame) for each frame of the display. The frontend decides how
//! many ticks are due and where their buttons come from, draws the game with its menus and tools, and does all saving,
//! through the host's [`Storage`]. A window and a web page are two hosts, and a test can be a third.
//!
//! | To follow | Read |
//! |---|---|
//! | A frame, from start to end | `frame.rs` |
//! | A key press | `host.rs`, `hotkeys.rs`, `controls.rs` |
//! | What is saved, and when | `requests.rs`, `saves.rs`, `states.rs` |
//! | Rewinding, replays and live reload | `history.rs`, `input_source.rs`, `reload.rs` |
//! | A player's corrections to a map | `correction/` |
//! | A game with others over a network | `online/` |

mod autosave;
mod controls;
mod correction;
mod frame;
mod ghost;
mod help;
mod history;
mod host;
mod hotkeys;
mod input_source;
mod keys;
mod list;
mod notice;
mod online;
mod options;
mod overlay;
mod pointer;
mod power_on;
mod presentation;
mod reload;
mod replaying;
mod requests;
pub mod saves;
mod settings;
mod sound;
mod speed;
mod states;
mod storage;
mod streamer;

pub use frame::FrameReport;
pub use host::{Host, HostEvent};
pub use online::{Network, NetworkError, Room};
pub use presentation::Presentation;
pub use requests::Request;
pub use settings::{Scaling, Settings};
pub use states::StateLoaded;
#[cfg(all(target_family = "wasm", any(feature = "window", feature = "web", feature = "web-lab")))]
pub(crate) use storage::folder as folder_of_saves;
pub use storage::{Export, Storage, StorageError, StorageKey};
pub use streamer::Streamer;

use crate::console::{Console, Game};
use crate::inspect::Xray;
use crate::pace::{Pacer, Pacing, TICKS_PER_SECOND};
use crate::replay::Setup;
use crate::rom::{Rom, Words};
use controls::Controls;
use correction::Correcting;
use history::History;
use notice::Notice;
use online::{Offer, Online};
use options::Options;
use overlay::Overlay;
use replaying::Replaying;
use requests::Requests;
use sound::SoundOutput;
use speed::Speed;
use states::Slots;

/// How far back a GIF and a trial of an edit go.
const RECENT_TICKS: u32 = 10 * TICKS_PER_SECOND;

fn words_of<G: Game>(console: &Console<G>) -> Words<'_> {
    console.rom().words(console.game().tools().map_or(0, |tools| tools.language()))
}

/// Runs a [`Console`] for whatever shows it.
pub struct Frontend<G> {
    console: Console<G>,
    pacer: Pacer,
    settings: Settings,
    controls: Controls,
    speed: Speed,
    history: History<G>,
    /// Starts the game with any setup, if it is a kind of game that has setups.
    power_on: Option<fn(&Setup, &Rom) -> Console<G>>,
    slots: Slots,
    replaying: Option<Replaying<G>>,
    sound: SoundOutput,
    notice: Notice,
    overlay: Overlay,
    requests: Requests,
    /// It is `None` for a game that takes no corrections.
    correcting: Option<Correcting<G>>,
    /// It is `None` for a game that cannot be played online from its menus.
    offer: Option<Offer<G>>,
    /// While it is there, `console` has only the confirmed ticks.
    online: Option<Box<Online<G>>>,
    /// Whether somebody is playing. Only then are the game's `options` and `quit` events obeyed.
    has_player: bool,
    is_in_page: bool,
    /// Whether the player has achieved nothing in this game yet, and has still to be told its keys.
    is_newcomer: bool,
    /// What the last frame's ticks and drawing took, which the pacer allows for.
    last_work: std::time::Duration,
}

impl<G: Game> Frontend<G> {
    /// Takes charge of a console. [`restart`](Self::restart) returns to the state that it has now.
    pub fn new(console: Console<G>, pacing: Pacing) -> Self {
        Self::with_setup(console, pacing, Setup::default())
    }

    /// The same, for a console that was powered on with `setup`. Recordings will say so.
    pub fn with_setup(console: Console<G>, pacing: Pacing, setup: Setup) -> Self {
        Self {
            is_newcomer: setup.progress.is_fresh(),
            history: History::new(&console, setup, false),
            console,
            pacer: Pacer::new(pacing),
            settings: Settings::default(),
            controls: Controls::default(),
            speed: Speed::default(),
            power_on: None,
            slots: Slots::default(),
            replaying: None,
            sound: SoundOutput::default(),
            notice: Notice::default(),
            overlay: Overlay::default(),
            requests: Requests::default(),
            correcting: None,
            offer: None,
            online: None,
            has_player: false,
            is_in_page: false,
            last_work: std::time::Duration::ZERO,
        }
    }

    /// Hands it to a player who has these settings. From now on it keeps a snapshot each second, to rewind quickly by.
    pub fn hand_to_player(&mut self, settings: Settings) {
        self.console.set_sprite_cap(self.console.sprite_cap() && settings.flicker);
        self.requests.settings_base = settings.clone();
        self.settings = settings;
        self.settings.restore_needed_keys();
        self.has_player = true;
        self.history.timeline.takes_keyframes = self.has_tools();
        self.apply_volumes();

        // A project's keys are shown once its first level has begun.
        let needs_hint = self.console.rom().project().is_bare() && !self.is_lab() && !self.is_online();
        if needs_hint && self.controls.has_keyboard && !self.notice.is_showing() {
            self.notice.show(&help::hint(&self.settings, self.words()), 4 * TICKS_PER_SECOND);
        }
    }

    /// Changes to another game, keeping the settings and what is known of the display.
    pub fn change_game(&mut self, console: Console<G>, setup: Setup) {
        self.replace_console(console);
        self.is_newcomer = setup.progress.is_fresh();
        self.history = History::new(&self.console, setup, self.has_player && self.has_tools());
        self.overlay.editor = None;
        if !self.has_tools() {
            self.overlay.inspector.shown = None;
        }
        self.controls.ignore_until_released(&self.settings);
    }

    /// Puts another console in the place of this one, with the player's choices applied to it.
    fn replace_console(&mut self, mut console: Console<G>) {
        console.set_sprite_cap(self.console.sprite_cap());
        self.console = console;
        self.replaying = None;
        self.requests.progress_base = None;
        self.apply_volumes();
    }

    /// Whether the game allows rewinding, save states, the viewers and the drop-down console.
    fn has_tools(&self) -> bool {
        self.console.rom().project().has_tools && !self.is_lab()
    }

    /// The lab has keys of its own, and its clocks must be true whatever speed the player has chosen for games.
    fn is_lab(&self) -> bool {
        self.console.rom().project().is_lab
    }

    fn open_options(&mut self) {
        self.overlay.options = Some(Options::new(self.can_correct(), self.offer.is_some(), self.is_online()));
    }

    /// The game's words, in the player's language.
    fn words(&self) -> Words<'_> {
        words_of(&self.console)
    }

    /// Shows one of the engine's words for a moment.
    fn announce_word(&mut self, key: &str) {
        self.notice.show_briefly(words_of(&self.console).get(key));
    }

    fn apply_volumes(&mut self) {
        if self.settings.mute {
            self.console.set_volumes(0, 0);
        } else {
            self.console.set_volumes(self.settings.music, self.settings.effects);
        }
    }

    /// Applies the settings after the player has changed them, and has them stored.
    fn settings_changed(&mut self) {
        self.apply_volumes();
        self.requests.push(Request::SaveSettings);
    }

    /// The console that is running.
    pub fn console(&self) -> &Console<G> {
        &self.console
    }

    /// Whether the running game was made from the same files and corrections as a ROM.
    pub fn is_running(&self, rom: &Rom) -> bool {
        // The fingerprint of a ROM that loads on demand leaves out files that only its later levels use.
        self.recording().was_made_in(rom) && !rom.loads_levels_on_demand()
    }

    /// What decides how many ticks each frame gets.
    pub fn pacer(&self) -> &Pacer {
        &self.pacer
    }

    /// The player's settings.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Whether the game stands still, for the host, the player or a tool.
    pub fn is_paused(&self) -> bool {
        !self.is_online() && (self.speed.is_paused() || self.overlay.stops_game())
    }

    /// Switches the profile's sprite limits on or off.
    pub fn set_sprite_cap(&mut self, on: bool) {
        self.console.set_sprite_cap(on);
    }

    /// Shows a viewer beside the game, or none.
    pub fn set_xray(&mut self, view: Option<Xray>) {
        self.overlay.inspector.place = if view == Some(Xray::Beam) { self.line_of_hero() } else { 0 };
        self.overlay.inspector.shown = view;
    }

    /// The line of the screen that passes through the hero, or the middle one if there is no hero.
    fn line_of_hero(&self) -> i32 {
        let rom = self.console.rom();
        match (self.console.game().hero(), self.console.view()) {
            (Some(hero), Some(view)) => (hero.rect.center().y - view.y) / rom.shrink(),
            _ => rom.profile().screen().y / 2,
        }
    }

    /// Shows a message over the picture for some ticks, in place of any other. The game knows nothing of it.
    pub fn announce(&mut self, message: &str, ticks: u32) {
        self.notice.show(message, ticks);
    }
}
