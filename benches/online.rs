//! What playing online costs: `cargo bench --bench online`. `docs/performance.md` has the method.

#[path = "../tests/online/internet.rs"]
mod internet;
#[path = "../tests/support/host.rs"]
mod memory_host;
#[path = "../tests/online/party.rs"]
mod party;
#[path = "../tests/online/tampering.rs"]
#[expect(dead_code, reason = "only its bare computers are used here")]
mod tampering;

use std::fs;
use std::io::{BufRead, BufReader};
use std::net::{Ipv4Addr, UdpSocket};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use party::{Party, random_script};
use tampering::Bare;
use tilebeam::internal::{Address, GuestPlan, HostPlan, MAX_PACKET_BYTES, Netplay, RoomCode, Transport};
use tilebeam::{Replay, RulesVersion};

const ROLLBACK_TICKS: u64 = 8;
const ROUNDS: usize = 7;
/// What IPv4 and UDP add to each packet.
const HEADER_BYTES: usize = 28;
const ROOMS: u8 = 40;
const FRAME: Duration = Duration::from_micros(16_667);

/// Returns the microseconds of a plain tick and of a rollback, along the winning replay of a level.
fn rollback_in(replay: &Replay) -> [f64; 2] {
    let (rom, _) = replay.setup.recorded_options(Some(replay.rules())).load(":foxfire").unwrap();
    let stretches = replay.ticks() / ROLLBACK_TICKS;
    let mut least = vec![[Duration::MAX; 2]; stretches as usize];
    for _ in 0..ROUNDS {
        let [mut plain, mut predicted] = [(); 2].map(|()| replay.setup.power_on(&rom));
        for (stretch, [least_plain, least_rollback]) in (0..).zip(&mut least) {
            let inputs = (0..ROLLBACK_TICKS).filter_map(|tick| replay.input(stretch * ROLLBACK_TICKS + tick));
            let inputs = Vec::from_iter(inputs);
            let confirmed = plain.snapshot();

            let start = Instant::now();
            for &input in &inputs {
                plain.step(input);
            }
            *least_plain = start.elapsed().min(*least_plain);

            let start = Instant::now();
            predicted.restore(&confirmed);
            for &input in &inputs {
                predicted.step(input);
            }
            *least_rollback = start.elapsed().min(*least_rollback);
        }
    }
    let mean_us =
        |kind: usize| least.iter().map(|times| times[kind].as_secs_f64()).sum::<f64>() * 1e6 / stretches as f64;
    [mean_us(0) / ROLLBACK_TICKS as f64, mean_us(1)]
}

fn rollback() {
    let mut levels = Vec::new();
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/wins/foxfire")).unwrap() {
        if let Ok(replay) = Replay::from_bytes(&fs::read(entry.unwrap().path()).unwrap()) {
            levels.push((rollback_in(&replay), replay.setup.level.unwrap()));
        }
    }
    levels.sort_by(|a, b| b.0[0].total_cmp(&a.0[0]));
    for ([tick_us, rollback_us], level) in levels {
        let ratio = rollback_us / tick_us;
        println!(
            r#"{{"bench":"rollback","level":"{level}","tick_us":{tick_us:.1},"rollback_us":{rollback_us:.1},"ticks":{ratio:.2}}}"#
        );
    }
}

fn traffic(players: u8) {
    const SECONDS: usize = 30;
    let mut party = Party::new(":foxfire", internet::FOUL);
    party.host(players, random_script(0, 3600)).host.hashes = None;
    for seed in 1..players {
        party.join(1, random_script(seed.into(), 3600)).host.hashes = None;
    }
    party.run_to(60);
    party.internet.0.borrow_mut().sent.clear();
    party.internet.0.borrow_mut().delivered.clear();
    let start = Instant::now();
    party.run(SECONDS as f64);
    let frame_us = start.elapsed().as_secs_f64() * 1e6 / (60 * SECONDS * usize::from(players)) as f64;

    let wires = party.internet.0.borrow();
    let kb_per_s = |(packets, bytes): (usize, usize)| (bytes + packets * HEADER_BYTES) as f64 / SECONDS as f64 / 1e3;
    let [guest_up, guest_down, host_up] = [wires.sent[&1], wires.delivered[&1], wires.sent[&0]].map(kb_per_s);
    println!(
        r#"{{"bench":"traffic","players":{players},"guest_up_kb_s":{guest_up:.1},"guest_down_kb_s":{guest_down:.1},"host_up_kb_s":{host_up:.1},"frame_us":{frame_us:.0}}}"#
    );
}

struct Udp(UdpSocket);

impl Transport for Udp {
    fn send(&mut self, _: Address, packet: &[u8]) {
        self.0.send(packet).unwrap();
    }

    fn receive(&mut self) -> Option<(Address, Vec<u8>)> {
        let mut buffer = [0; MAX_PACKET_BYTES];
        let length = self.0.recv(&mut buffer).ok()?;
        Some((Address::Upstream, buffer[..length].to_vec()))
    }
}

/// Runs each computer's frames for some time, spread evenly as those of real players are.
fn play(peers: &mut [Bare], epoch: Instant, time: Duration) {
    let start = Instant::now();
    let gap = FRAME / peers.len() as u32;
    for turn in 0..time.div_duration_f64(gap) as usize {
        std::thread::sleep((gap * turn as u32).saturating_sub(start.elapsed()));
        peers[turn % peers.len()].run_frame(epoch.elapsed());
    }
}

/// Rooms of four play through a real relay, whose time on the processor is read from Linux.
fn relay() {
    let mut relay = Command::new(env!("CARGO_BIN_EXE_tilebeam"))
        .args(["relay", "127.0.0.1:0"])
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let line = BufReader::new(relay.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    // Each room has an address of its own, since one address may open only a few.
    let call = |room: u8| {
        let socket = UdpSocket::bind((Ipv4Addr::new(127, 0, 1, room), 0)).unwrap();
        socket.connect(line.rsplit(' ').next().unwrap()).unwrap();
        socket.set_nonblocking(true).unwrap();
        Box::new(Udp(socket))
    };
    let code = |room: u8| room.to_string().parse::<RoomCode>().unwrap();
    let epoch = Instant::now();
    let mut peers = Vec::new();
    for room in 1..=ROOMS {
        let plan = HostPlan {
            has_relay: true,
            starts_with: Some(4),
            ..HostPlan::new(code(room), "", RulesVersion::TWO, false)
        };
        peers.push(Bare::new(Netplay::host(call(room), plan, vec![0])));
    }
    play(&mut peers, epoch, Duration::from_secs(1));
    for room in (1..=ROOMS).cycle().take(3 * usize::from(ROOMS)) {
        peers.push(Bare::new(Netplay::join(call(room), GuestPlan::new(code(room), ""))));
    }
    play(&mut peers, epoch, Duration::from_secs(2));

    let busy_s = || {
        let figures = fs::read_to_string(format!("/proc/{}/schedstat", relay.id())).unwrap();
        figures.split(' ').next().unwrap().parse::<f64>().unwrap() / 1e9
    };
    let ticks = |peers: &[Bare]| peers.iter().map(|peer| peer.console.ticks()).min().unwrap_or(0);
    let (busy_before, ticks_before) = (busy_s(), ticks(&peers));
    play(&mut peers, epoch, Duration::from_secs(10));
    let game_s = (ticks(&peers) - ticks_before) as f64 / 60.0;
    let share = (busy_s() - busy_before) / game_s;
    let rooms_per_core = f64::from(ROOMS) / share;
    println!(
        r#"{{"bench":"relay","rooms":{ROOMS},"game_s":{game_s:.1},"share_of_core":{share:.3},"rooms_per_core":{rooms_per_core:.0}}}"#
    );
    relay.kill().unwrap();
    relay.wait().unwrap();
}

fn main() {
    rollback();
    traffic(2);
    traffic(4);
    if cfg!(target_os = "linux") {
        relay();
    }
}
