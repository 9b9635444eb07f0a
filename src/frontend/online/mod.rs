//! A game with others over a network.
//!
//! The frontend's own console runs only the confirmed ticks. So the recording, the trace and the saves work as they
//! always do, and know nothing of rollbacks. For the picture, the console that [`Netplay`] predicts with takes its place.
//!
//! This file enters and leaves a room, `ticks` runs the game, and the rest is the menu, whose `lobby` is one of its pages.

mod choices;
mod keyboard;
mod lobby;
mod menu;
mod ticks;

use std::io;

pub(super) use menu::OnlineMenu;

use super::history::History;
use super::speed::Speed;
use super::{Frontend, Request};
use crate::apu::Mixer;
use crate::console::{Console, Game};
use crate::flow::Flow;
use crate::import::LoadError;
use crate::input::Buttons;
use crate::net::{self, Arrival, BadCode, Ending, GuestPlan, HostPlan, Member, Netplay, Refusal, RoomCode, Transport};
use crate::pace::Pacing;
use crate::ppu::Profile;
use crate::replay::Setup;
use crate::rom::RomBuilder;
use crate::rules::RulesVersion;

/// Why a room could not be opened or called.
#[derive(Debug, thiserror::Error)]
pub enum NetworkError {
    /// The system refused.
    #[error("{address}: {cause}")]
    Io {
        /// What was to be listened on or called.
        address: String,
        /// What the system said.
        cause: io::Error,
    },
    /// The game cannot be packed.
    #[error(transparent)]
    Game(#[from] LoadError),
    /// What was typed is no code.
    #[error(transparent)]
    Code(#[from] BadCode),
    /// The host has no player, or more than one computer may have in this game.
    #[error("a host needs a player, and here can have no more than {0}")]
    Players(usize),
}

/// A way to a room, and what to tell others of it.
pub struct Room {
    /// What carries its packets.
    pub transport: Box<dyn Transport>,
    /// Where it is, as a guest would type that.
    pub address: String,
}

/// What a platform does for the menu.
pub trait Network {
    /// Calls a host or a relay.
    fn call(&mut self, address: &str) -> Result<Room, NetworkError>;

    /// Waits for guests on this computer. A browser cannot, and is only offered games that have a relay.
    fn listen(&mut self, code: &RoomCode) -> Result<Room, NetworkError>;

    /// Packs the game that is running.
    fn pack(&mut self) -> Result<Vec<u8>, LoadError>;
}

/// Powers on the game in a packed ROM.
type PowerOn<G> = fn(&[u8], &Setup, RulesVersion) -> Result<Console<G>, LoadError>;

/// Everybody loads the same bytes in the same way, the host too.
fn power_on_packed(rom: &[u8], setup: &Setup, rules: RulesVersion) -> Result<Console<Flow>, LoadError> {
    let (rom, _) = setup.recorded_options(Some(rules)).load_rom(rom)?;
    Ok(setup.power_on(&rom))
}

/// The means to go online from the menu.
pub(super) struct Offer<G> {
    network: Box<dyn Network>,
    relay: Option<String>,
    power_on: PowerOn<G>,
}

/// A room that this computer is in.
pub(super) struct Online<G> {
    netplay: Netplay<G>,
    address: String,
    code: RoomCode,
    power_on: PowerOn<G>,
    /// What a guest has asked for, in case it is to try again.
    guest_plan: Option<GuestPlan>,
    /// Whether the console is the room's game yet.
    has_game: bool,
    /// Whether a guest has a game of its own to go back to, and that game once the room's has taken its place.
    has_way_back: bool,
    own_game: Option<(Console<G>, History<G>)>,
    /// Those who were in the room when that was last looked at.
    members: Vec<Member>,
    /// The screen that a spectator looks at.
    watched: usize,
    /// What he held on the last tick.
    held: Buttons,
    mixer: Mixer,
}

impl Frontend<Flow> {
    /// Makes a frontend that has no game, for joining somebody else's.
    pub fn without_game(pacing: Pacing) -> Self {
        Self::powering_on(&RomBuilder::new(Profile::WIDE).build(), pacing, Setup::default())
    }

    /// Gives the options a row that leads online. Games are hosted at the relay, if there is one.
    pub fn offer_online(&mut self, network: Box<dyn Network>, relay: Option<&str>) {
        self.offer = Some(Offer { network, relay: relay.map(String::from), power_on: power_on_packed });
    }

    /// Starts the game again, from its packed form, as the host of a room.
    pub fn host(&mut self, room: Room, plan: HostPlan, rom: Vec<u8>, is_race: bool) -> Result<(), LoadError> {
        let setup = Setup { is_race, ..self.recording().setup.clone() };
        self.open_room(room, plan, rom, setup, power_on_packed)
    }

    /// Asks to be let into a room, and stays with its game whatever happens.
    pub fn join(&mut self, room: Room, plan: GuestPlan) {
        self.knock(room, plan, power_on_packed, false);
    }
}

impl<G: Game> Frontend<G> {
    /// Whether this computer is in a room.
    pub fn is_online(&self) -> bool {
        net::IS_BUILT_IN && self.online.is_some()
    }

    /// Its part in the room's game.
    pub fn netplay(&self) -> Option<&Netplay<G>> {
        self.online.as_ref().filter(|_| net::IS_BUILT_IN).map(|online| &online.netplay)
    }

    /// The room's code, with that.
    pub fn room(&self) -> Option<(&RoomCode, &Netplay<G>)> {
        Some((&self.online.as_ref()?.code, self.netplay()?))
    }

    /// Its part in the room's game, to change.
    pub fn netplay_mut(&mut self) -> Option<&mut Netplay<G>> {
        self.online.as_mut().filter(|_| net::IS_BUILT_IN).map(|online| &mut online.netplay)
    }

    /// Whether the console has the room's game.
    pub fn has_online_game(&self) -> bool {
        self.online.as_ref().is_some_and(|online| online.has_game)
    }

    /// Whether what is achieved in the game is this player's to save. A guest's saves are never touched.
    pub(super) fn is_own_game(&self) -> bool {
        self.netplay().is_none_or(Netplay::is_host) && !self.history.setup.is_race
    }

    fn open_room(
        &mut self,
        room: Room,
        plan: HostPlan,
        rom: Vec<u8>,
        setup: Setup,
        power_on: PowerOn<G>,
    ) -> Result<(), LoadError> {
        let setup = Setup { resumption: None, ..setup };
        let console = power_on(&rom, &setup, self.console.rom().rules())?;
        let own_game = self.swap_game(console, setup);
        let code = plan.code.clone();
        self.enter(Netplay::host(room.transport, plan, rom), room.address, code, power_on);
        if let Some(online) = &mut self.online {
            online.has_game = true;
            online.has_way_back = true;
            // A game that is played together goes on when the room closes, but a race does not.
            online.own_game = self.history.setup.is_race.then_some(own_game);
        }
        Ok(())
    }

    fn knock(&mut self, room: Room, plan: GuestPlan, power_on: PowerOn<G>, has_way_back: bool) {
        let earlier = self.online.take();
        self.enter(Netplay::join(room.transport, plan.clone()), room.address, plan.code.clone(), power_on);
        if let Some(online) = &mut self.online {
            online.guest_plan = Some(plan);
            online.has_way_back = has_way_back;
            online.own_game = earlier.and_then(|earlier| earlier.own_game);
        }
    }

    fn enter(&mut self, netplay: Netplay<G>, address: String, code: RoomCode, power_on: PowerOn<G>) {
        self.speed = Speed::default();
        self.replaying = None;
        self.overlay.close();
        self.overlay.online_menu = Some(OnlineMenu::lobby());
        self.online = Some(Box::new(Online {
            netplay,
            address,
            code,
            power_on,
            guest_plan: None,
            has_game: false,
            has_way_back: false,
            own_game: None,
            members: Vec::new(),
            watched: 0,
            held: Buttons::NONE,
            mixer: Mixer::new(),
        }));
    }

    /// Puts another game in the console, and returns the one that was there. Whatever presses the buttons goes on.
    fn swap_game(&mut self, console: Console<G>, setup: Setup) -> (Console<G>, History<G>) {
        let mut history = History::new(&console, setup, self.has_player);
        std::mem::swap(&mut history.source, &mut self.history.source);
        let before = (self.console.twin(), std::mem::replace(&mut self.history, history));
        self.replace_console(console);
        before
    }

    /// Loads the game that the host has sent, and goes to where it is.
    fn take_arrival(&mut self, Arrival { rom, state }: Arrival) -> Result<(), Ending> {
        let Some(power_on) = self.online.as_ref().map(|online| online.power_on) else { return Ok(()) };
        let replay = state.replay();
        let unplayable = |error: LoadError| Ending::Unplayable(error.to_string().trim_start_matches("error: ").into());
        let console = power_on(&rom, &replay.setup, replay.rules()).map_err(unplayable)?;
        let snapshot = match replay.ticks() {
            0 => console.snapshot(),
            _ => state.snapshot().ok_or_else(|| Ending::Unplayable("the host's snapshot cannot be read".into()))?,
        };
        let own_game = self.swap_game(console, replay.setup.clone());
        self.console.restore(&snapshot);
        self.history.start_timeline(&self.console, replay.clone());
        if let Some(online) = &mut self.online {
            online.has_game = true;
            online.own_game.get_or_insert(own_game);
        }
        Ok(())
    }

    /// Tells the others that this computer is leaving. A host calls this when there will be no more frames.
    pub fn say_goodbye(&mut self) {
        if let Some(netplay) = self.netplay_mut() {
            netplay.end(Refusal::Ended.into());
        }
    }

    /// Leaves the room, for the game that was being played before it.
    pub fn leave_room(&mut self) {
        self.say_goodbye();
        let Some(online) = self.online.take_if(|online| online.has_way_back) else {
            if self.is_online() {
                self.requests.push(Request::Quit);
            }
            return;
        };
        self.overlay.online_menu = None;
        self.controls.ignore_until_released(&self.settings);
        if let Some((console, history)) = online.own_game {
            self.replace_console(console);
            self.history = history;
        }
    }
}
