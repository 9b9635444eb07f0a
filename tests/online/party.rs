//! Several computers on that network, each with a whole frontend and a display of its own.
#![allow(dead_code, reason = "the benchmark uses only a part of this")]

use std::fmt::Write;
use std::time::Duration;

use tilebeam::internal::{
    Frontend, GuestPlan, HostPlan, NetStats, Netplay, Pacing, Room, RoomCode, Setup, Target, pack,
};
use tilebeam::{Console, Flow, Game, InputScript, Rng, Rom};

use crate::internet::{Computer, Internet, Weather};
use crate::memory_host::{Memory, TestHost};

pub(crate) fn code() -> RoomCode {
    "secret".parse().unwrap()
}

/// Reads an input file whose lines are parted by commas.
pub(crate) fn script(lines: &str) -> InputScript {
    lines.replace(',', "\n").parse().unwrap()
}

/// Buttons that change about six times a second, with Start among them now and then.
pub(crate) fn random_script(seed: u64, ticks: u64) -> InputScript {
    let mut rng = Rng::new(seed);
    let mut text = String::new();
    for _ in 0..ticks / 5 {
        write!(
            text,
            "{} {}",
            rng.range(1..=20),
            ["right", "right", "right", "left", "up", "down"][rng.range(0..=5) as usize]
        )
        .unwrap();
        for (button, one_in) in [("a", 2), ("b", 3), ("x", 8), ("y", 30), ("start", 400)] {
            if rng.range(1..=one_in) == 1 {
                write!(text, "+{button}").unwrap();
            }
        }
        text.push('\n');
    }
    text.parse().unwrap()
}

pub(crate) struct Peer {
    pub frontend: Frontend<Flow>,
    pub host: TestHost<Flow>,
    /// A peer that is asleep runs no frames.
    pub is_asleep: bool,
    pub draws: bool,
    /// How many ticks each frame has shown since the game started.
    pub ticks_shown: Vec<u64>,
    period: Duration,
    next_frame: Duration,
}

impl Peer {
    pub(crate) fn netplay(&self) -> &Netplay<Flow> {
        self.frontend.netplay().unwrap()
    }

    pub(crate) fn stats(&self) -> NetStats {
        self.netplay().stats()
    }

    pub(crate) fn hashes(&self) -> &[u64] {
        self.host.hashes.as_ref().unwrap()
    }

    /// Where the left edge of a player's hero is in the confirmed game.
    pub(crate) fn hero_x(&self, player: usize) -> Option<i32> {
        Some(self.frontend.console().game().tools()?.hero_of(player)?.rect.x)
    }

    fn shown(&self) -> Option<u64> {
        let netplay = self.frontend.netplay().filter(|netplay| netplay.has_started() && netplay.ending().is_none())?;
        Some(self.frontend.console().ticks() + netplay.stats().predicted_ticks)
    }

    fn run_frame(&mut self, now: Duration) {
        let before = self.shown();
        if self.draws {
            self.frontend.run_frame(&mut self.host, now);
        } else {
            self.frontend.update(&mut self.host, now);
        }
        self.ticks_shown.extend(before.zip(self.shown()).map(|(before, after)| after.saturating_sub(before)));
    }
}

/// The host is computer 0, and the guests follow in the order of their coming.
pub(crate) struct Party {
    pub internet: Internet,
    pub peers: Vec<Peer>,
    pub rom: Rom,
    pub packed: Vec<u8>,
    pub setup: Setup,
}

impl Party {
    /// Loads a game, which starts in its first level if it has a title screen. Nobody is there yet.
    pub(crate) fn new(game: &str, weather: Weather) -> Self {
        let (packed, _) = pack(game, Target::Native, None).unwrap();
        let has_levels = [":foxfire", ":duskbell", ":template", ":adventure"].contains(&game);
        let setup = Setup { level: has_levels.then(|| "1".into()), seed: 7, ..Setup::default() };
        let (rom, _) = setup.load_options(None).load_rom(&packed).unwrap();
        Self { internet: Internet::new(weather, 1), peers: Vec::new(), rom, packed, setup }
    }

    /// Adds a computer. No two displays have quite the same rate.
    pub(crate) fn add(&mut self, frontend: Frontend<Flow>) -> &mut Peer {
        let number = self.peers.len();
        let period = Duration::from_micros([16_667, 16_683, 16_650, 16_700][number % 4]);
        let next_frame = self.internet.now() + Duration::from_millis(5 * number as u64);
        let host = TestHost { hashes: Some(Vec::new()), ..TestHost::new(Memory::default()) };
        self.peers.push(Peer {
            frontend,
            host,
            is_asleep: false,
            draws: false,
            ticks_shown: Vec::new(),
            period,
            next_frame,
        });
        &mut self.peers[number]
    }

    pub(crate) fn room(&self, upstream: Option<Computer>) -> Room {
        Room { transport: self.internet.plug(self.peers.len() as Computer, upstream), address: "somewhere".into() }
    }

    pub(crate) fn plan(&self, starts_with: u8) -> HostPlan {
        HostPlan {
            starts_with: Some(starts_with),
            ..HostPlan::new(code(), "Host", self.rom.rules(), self.setup.is_race)
        }
    }

    pub(crate) fn host_at(&mut self, relay: Option<Computer>, plan: HostPlan, buttons: InputScript) -> &mut Peer {
        let mut frontend = Frontend::powering_on(&self.rom, Pacing::Strict, self.setup.clone());
        frontend.play_script(buttons);
        let plan = HostPlan { has_relay: relay.is_some(), ..plan };
        frontend.host(self.room(relay), plan, self.packed.clone(), self.setup.is_race).unwrap();
        self.add(frontend)
    }

    pub(crate) fn host(&mut self, starts_with: u8, buttons: InputScript) -> &mut Peer {
        self.host_at(None, self.plan(starts_with), buttons)
    }

    pub(crate) fn join_at(&mut self, upstream: Computer, plan: GuestPlan, buttons: InputScript) -> &mut Peer {
        let mut frontend = Frontend::without_game(Pacing::Strict);
        frontend.play_script(buttons);
        frontend.join(self.room(Some(upstream)), plan);
        self.add(frontend)
    }

    pub(crate) fn join(&mut self, players: u8, buttons: InputScript) -> &mut Peer {
        self.join_at(0, GuestPlan { players, ..GuestPlan::new(code(), "") }, buttons)
    }

    /// Lets a millisecond pass.
    pub(crate) fn step(&mut self) {
        self.internet.pass(Duration::from_millis(1));
        let now = self.internet.now();
        for peer in self.peers.iter_mut().filter(|peer| peer.next_frame <= now) {
            peer.next_frame += peer.period;
            if !peer.is_asleep {
                peer.run_frame(now);
            }
        }
    }

    pub(crate) fn run(&mut self, seconds: f64) {
        for _ in 0..(seconds * 1000.0) as u64 {
            self.step();
        }
    }

    /// Runs until the host has confirmed some ticks, which must take no longer than they should and a minute.
    pub(crate) fn run_to(&mut self, ticks: u64) {
        let limit = self.internet.now() + Duration::from_secs(60 + ticks / 60);
        while self.peers[0].frontend.console().ticks() < ticks {
            assert!(self.internet.now() < limit, "it has stopped at tick {}", self.peers[0].frontend.console().ticks());
            self.step();
        }
    }

    /// Returns one console that has never been online, as it is at power-on.
    pub(crate) fn local_console(&self) -> Console<Flow> {
        self.setup.power_on(&self.rom)
    }

    /// Checks that the peers' hashes are those of such a console, when it is given the host's recording.
    pub(crate) fn assert_all_agree(&self) {
        let recording = self.peers[0].frontend.recording();
        let mut local = self.local_console();
        let mut expected = Vec::new();
        while let Some(input) = recording.input(local.ticks()) {
            local.step(input);
            expected.push(local.hash());
        }
        for (number, peer) in self.peers.iter().enumerate() {
            assert!(peer.host.log.iter().all(|line| !line.contains("desync")), "{number}: {:?}", peer.host.log);
            let first = peer.frontend.console().ticks() as usize - peer.hashes().len();
            let pairs = Vec::from_iter(peer.hashes().iter().zip(&expected[first..]));
            assert!(pairs.len() > 30, "peer {number} has confirmed {} ticks", pairs.len());
            assert_eq!(pairs.iter().position(|(own, expected)| own != expected), None, "peer {number}");
        }
    }
}
