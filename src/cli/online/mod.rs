//! The options for playing online, and `relay`. The library knows no sockets, so they are here.

mod address;
mod pages;
mod run;
mod sockets;
mod tcp;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::{Args, value_parser};
pub(super) use run::run;
use sockets::Sockets;
use tilebeam::internal::{
    DEFAULT_INPUT_DELAY, DiskStorage, Frontend, GuestPlan, HostPlan, MAX_INPUT_DELAY, Network, NetworkError, Relay,
    Room, RoomCode, Target, is_stream, pack, saves, say,
};
use tilebeam::{Flow, LoadError, RulesVersion};

use super::args::Play;
use super::start::StartedGame;
use super::{Failure, Interrupt};

/// A program with nothing to do looks at its clock this often.
const NAP: Duration = Duration::from_millis(2);
/// No person is kept waiting by `run`, so it waits long for a program that is only slow.
const PATIENCE_OF_RUN: Duration = Duration::from_secs(5);
/// The relay tidies up each second, even if no packet comes.
const RELAY_NAP: Duration = Duration::from_secs(1);

#[derive(Args)]
#[command(next_help_heading = "Playing online")]
#[group(skip)]
pub(super) struct OnlineOptions {
    /// Wait for players there, on UDP and TCP. 0.0.0.0:7460 is every network that this computer is on
    #[arg(long, value_name = "ADDRESS:PORT", conflicts_with_all = ["join", "replay", "state", "ghost", "console"])]
    host: Option<String>,
    /// Host at a relay [default address: the manifest's]
    #[arg(long, value_name = "ADDRESS:PORT", conflicts_with_all = ["join", "replay", "state", "ghost", "console"])]
    relay: Option<Option<String>>,
    /// Join the game at a host, at a relay, or at the link that a host prints. The game itself is sent from there
    #[arg(long, value_name = "ADDRESS:PORT", conflicts_with_all = ["replay", "state", "ghost", "console"])]
    pub join: Option<String>,
    /// The room's code [host: a new one, which is printed]
    #[arg(long, value_name = "WORD")]
    code: Option<RoomCode>,
    /// Start once there are this many, the host included [play: when the host says so; run: 2]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=4))]
    players: Option<u8>,
    /// How many play at this computer [default: the columns of --input, or 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=4))]
    local: Option<u8>,
    /// Join as a spectator
    #[arg(long, requires = "join", conflicts_with = "local")]
    watch: bool,
    /// Host a race through one level, in place of a game that is played together
    #[arg(long)]
    race: bool,
    /// What the others see you as
    #[arg(long, value_name = "NAME")]
    name: Option<String>,
    /// Ticks between a press and its effect. More make for fewer rollbacks [default: 2]
    #[arg(long, value_name = "TICKS", value_parser = value_parser!(u8).range(0..=i64::from(MAX_INPUT_DELAY)))]
    input_delay: Option<u8>,
}

impl OnlineOptions {
    /// Whether the game is to be online from its start. It refuses options that only such a game has a use for.
    pub(super) fn is_asked_for(&self) -> Result<bool, Failure> {
        let is_built_in = |word: &str| word.strip_prefix(':').is_some_and(|name| name.chars().all(char::is_alphabetic));
        if let Some(game) = self.named_relay().filter(|word| is_built_in(word) || Path::new(word).exists()) {
            return Err(Failure::new(format_args!(
                "--relay takes {game} for its address; put the game before --relay"
            )));
        }
        if self.host.is_some() || self.relay.is_some() || self.join.is_some() {
            return Ok(true);
        }
        let given = [
            ("--code", self.code.is_some()),
            ("--players", self.players.is_some()),
            ("--local", self.local.is_some()),
            ("--race", self.race),
            ("--name", self.name.is_some()),
            ("--input-delay", self.input_delay.is_some()),
        ];
        match given.into_iter().find(|&(_, is_given)| is_given) {
            Some((option, _)) => Err(Failure::new(format_args!("{option} is for a game online; add --host or --join"))),
            None => Ok(false),
        }
    }

    /// The relay that the options name.
    pub(super) fn named_relay(&self) -> Option<&str> {
        self.relay.as_ref()?.as_deref()
    }

    /// What messages call the other end.
    fn other_end(&self) -> &str {
        self.join.as_deref().or(self.named_relay()).unwrap_or("the relay")
    }
}

/// Takes a game online as its options say, and waits until its room is open, or for a guest, until it has the game.
///
/// `default_end` is given for a game with no window. It ends there unless somebody has `--frames`.
pub(super) fn connect(
    args: &Play,
    game: &mut StartedGame,
    default_end: Option<u64>,
    interrupt: &Interrupt,
) -> Result<(), Failure> {
    let options = &args.online;
    let stored_name = || saves::load_settings(&mut DiskStorage::usual()).unwrap_or_default().name;
    let name = options.name.clone().or_else(|| default_end.is_none().then(stored_name)).unwrap_or_default();
    let players = options.local.or(game.columns.map(|columns| columns as u8)).unwrap_or(1);
    let input_delay = options.input_delay.unwrap_or(DEFAULT_INPUT_DELAY);

    if let Some(target) = &options.join {
        warn_of_the_hosts_business(args);
        let (address, linked_code) = address::split_link(target);
        let Some(code) = options.code.clone().or(linked_code) else {
            return Err(Failure::new("--join needs the room's code, which its host has printed; add --code WORD"));
        };
        let players = if options.watch { 0 } else { players };
        let room = call(address).map_err(Failure::new)?;
        game.frontend.join(room, GuestPlan { code, name, players, input_delay, end: args.frames });
    } else {
        let code = options.code.clone().unwrap_or_else(RoomCode::random);
        let mut plan = HostPlan::new(code, &name, game.frontend.console().rom().rules(), options.race);
        plan = HostPlan { players, input_delay, end: args.frames, default_end, starts_with: options.players, ..plan };
        if default_end.is_some() {
            plan.starts_with.get_or_insert(2);
            plan.patience = PATIENCE_OF_RUN;
        }
        return host(args, game, plan, interrupt);
    }
    wait_until(args, &mut game.frontend, interrupt, Frontend::has_online_game)
}

fn warn_of_the_hosts_business(args: &Play) {
    let is_export = args.path.is_some() && args.path == super::export::exported_game();
    let given = [
        ("the path", args.path.is_some() && !is_export),
        ("--players", args.online.players.is_some()),
        ("--race", args.online.race),
        ("--seed", args.seed.is_some()),
        ("--language", args.language.is_some()),
        ("how to read the map", args.map_options.are_given()),
    ];
    for (what, _) in given.into_iter().filter(|&(_, is_given)| is_given) {
        say(format_args!("warning: with --join, {what} has no effect, since the host decides that"));
    }
}

fn host(args: &Play, game: &mut StartedGame, mut plan: HostPlan, interrupt: &Interrupt) -> Result<(), Failure> {
    let options = &args.online;
    let rom = game.frontend.console().rom().clone();
    if usize::from(plan.starts_with.unwrap_or(0).max(plan.players)) > plan.seats {
        let cause = "it plays under rules 1, which has two players; `--rules 2` has four";
        return Err(Failure::about(&game.path)(cause));
    }
    if plan.players > plan.seats_each {
        return Err(Failure::new("a race has one player at each computer"));
    }
    let relay = options.relay.as_ref().map(|named| named.as_deref().or(rom.relay()));
    let no_relay = || Failure::about(&game.path)("its manifest names no relay, so give --relay an address");
    let relay = relay.map(|relay| relay.ok_or_else(no_relay)).transpose()?;
    plan.has_relay = relay.is_some();

    let mut sockets = Sockets::new().map_err(Failure::new)?;
    let mut invitations = Vec::new();
    let mut shown_address = String::new();
    if let Some(relay) = relay {
        sockets.call(relay).map_err(Failure::new)?;
        invitations.push(format!("Friends join with: tilebeam --join {relay} --code {}", plan.code));
        shown_address = relay.into();
    }
    if let Some(address) = &options.host {
        shown_address = sockets.listen(address, Some(plan.code.clone())).map_err(Failure::new)?;
        invitations.push(format!("Friends join with: tilebeam --join {shown_address} --code {}", plan.code));
        invitations.push(format!("Or in a browser: http://{shown_address}/{}/", plan.code));
    }
    invitations.insert(0, format!("Code: {}", plan.code));

    let packed = packed(&game.path, rom.rules())?;
    game.frontend.host(Room { transport: Box::new(sockets), address: shown_address }, plan, packed, options.race)?;
    wait_until(args, &mut game.frontend, interrupt, |frontend| {
        frontend.netplay().is_some_and(|netplay| netplay.is_open())
    })?;
    let is_output_taken =
        [&args.trace, &args.wav, &args.gif, &args.record].into_iter().flatten().any(|path| is_stream(path));
    for line in invitations {
        if is_output_taken { say(line) } else { println!("{line}") }
    }
    Ok(())
}

/// Packs a game for its guests, and warns of any file from outside its folder that they will be sent.
fn packed(game: &Path, rules: RulesVersion) -> Result<Vec<u8>, LoadError> {
    let (rom, report) = pack(game, Target::Native, Some(rules))?;
    for warning in &report.warnings[report.warnings.len() - report.files_from_outside..] {
        say(warning);
    }
    Ok(rom)
}

fn wait_until(
    args: &Play,
    frontend: &mut Frontend<Flow>,
    interrupt: &Interrupt,
    is_ready: fn(&Frontend<Flow>) -> bool,
) -> Result<(), Failure> {
    let started = Instant::now();
    loop {
        frontend.receive_online(started.elapsed());
        if let Some(ending) = frontend.netplay().and_then(|netplay| netplay.ending()) {
            return Err(Failure::new(format_args!("{}: {ending}", args.online.other_end())));
        }
        if is_ready(frontend) || interrupt.has_come() {
            return Ok(());
        }
        send_and_nap(frontend);
    }
}

fn send_and_nap(frontend: &mut Frontend<Flow>) {
    if let Some(netplay) = frontend.netplay_mut() {
        netplay.send();
        netplay.wait(NAP);
    }
}

/// After the last tick, stays until the others have it too.
pub(super) fn linger(frontend: &mut Frontend<Flow>) {
    let started = Instant::now();
    while frontend.netplay().is_some_and(|netplay| netplay.has_reached_end() && netplay.ending().is_none()) {
        frontend.receive_online(started.elapsed());
        send_and_nap(frontend);
    }
}

fn call(address: &str) -> Result<Room, NetworkError> {
    let mut sockets = Sockets::new()?;
    sockets.call(address)?;
    Ok(Room { transport: Box::new(sockets), address: address.into() })
}

/// This computer's network, for the menu of a game.
pub(super) struct SystemNetwork {
    pub game: PathBuf,
    pub rules: RulesVersion,
}

impl Network for SystemNetwork {
    fn call(&mut self, address: &str) -> Result<Room, NetworkError> {
        call(address::split_link(address).0)
    }

    fn listen(&mut self, code: &RoomCode) -> Result<Room, NetworkError> {
        let mut sockets = Sockets::new()?;
        let mut listen = |address| sockets.listen(address, Some(code.clone()));
        // Another game on this computer may have the usual port.
        let address = listen("0.0.0.0").or_else(|_| listen("0.0.0.0:0"))?;
        say(format_args!("Friends join in a browser at http://{address}/{code}/"));
        Ok(Room { transport: Box::new(sockets), address })
    }

    fn pack(&mut self) -> Result<Vec<u8>, LoadError> {
        packed(&self.game, self.rules)
    }
}

#[derive(Args)]
pub(super) struct RelayOptions {
    /// Where to listen, on UDP and TCP. 0.0.0.0:7460 is every network that this computer is on
    #[arg(value_name = "ADDRESS:PORT", default_value = "127.0.0.1:7460")]
    address: String,
    /// The most rooms that it holds at once
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..=10_000))]
    rooms: u32,
}

pub(super) fn relay(args: &RelayOptions) -> Result<(), Failure> {
    let mut sockets = Sockets::new().map_err(Failure::new)?;
    let address = sockets.listen(&args.address, None).map_err(Failure::new)?;
    println!("Relaying at {address}");
    say("Ctrl+C stops it.");
    let mut relay = Relay::new(Box::new(sockets), args.rooms as usize);
    let started = Instant::now();
    loop {
        relay.serve(started.elapsed());
        relay.wait(RELAY_NAP);
    }
}
