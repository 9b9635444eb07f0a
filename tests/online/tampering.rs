//! A short game between a host, a relay and two guests, whose packets are changed on the way as some bytes say.
//!
//! The packets keep their tokens unless those are hit, so the changes reach everything behind the door.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use tilebeam::internal::{GuestPlan, HostPlan, Netplay, Relay, RoomCode};
use tilebeam::{Button, Console, Game, Input, Profile, Replay, RomBuilder, RulesVersion, Scene, Tick};

use crate::internet::{FAIR, Internet};

const RELAY: u8 = 9;
const FRAMES: u32 = 90;

/// The least game that has a state.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Tally(i32);

impl Game for Tally {
    fn update(&mut self, tick: &mut Tick) {
        self.0 += (0..Input::MAX_PLAYERS).map(|player| tick.pad(player).x()).sum::<i32>();
    }

    fn draw(&self, _: &mut Scene) {}
}

/// One computer, with no frontend.
pub(crate) struct Bare {
    pub netplay: Netplay<Tally>,
    pub console: Console<Tally>,
    recording: Replay,
}

impl Bare {
    pub(crate) fn new(netplay: Netplay<Tally>) -> Self {
        let mut console = Console::new(RomBuilder::new(Profile::GB).build(), Tally::default());
        Self { netplay, recording: Replay::record(&mut console, []), console }
    }

    pub(crate) fn run_frame(&mut self, now: Duration) {
        self.netplay.receive(now, &self.console, &self.recording);
        // Every game here starts from the lobby, so a guest has the state already.
        self.netplay.arrival();
        for _ in 0..self.netplay.pace(1) {
            self.netplay
                .advance(&self.console, &mut |tick| if tick % 20 < 10 { Button::Left } else { Button::Right }.into());
            while let Some(input) = self.netplay.next_confirmed() {
                self.console.step(input);
                self.netplay.confirm(&self.console);
            }
        }
        self.netplay.send();
    }
}

/// Changes packets. Each change is some bytes: how many packets to let by, where in the next to cut, how many bytes to
/// cut out there, how many to put in, and those.
fn tamperer(changes: &[u8]) -> impl FnMut(&mut Vec<u8>) + use<> {
    let mut changes = changes.to_vec();
    move |packet| match changes[..] {
        [0, place, cut, added, ..] => {
            let end = (4 + usize::from(added % 16)).min(changes.len());
            let start = usize::from(place) % packet.len();
            packet.splice(start..(start + usize::from(cut % 16)).min(packet.len()), changes.drain(..end).skip(4));
        }
        [1..=u8::MAX, ..] => changes[0] -= 1,
        _ => {}
    }
}

/// Returns how many ticks the host has confirmed.
pub(crate) fn play_with_changes(changes: &[u8]) -> u64 {
    let internet = Internet::new(FAIR, 0);
    internet.0.borrow_mut().tamper = Some(Box::new(tamperer(changes)));
    let code: RoomCode = "word".parse().unwrap();
    let plan =
        HostPlan { starts_with: Some(3), has_relay: true, ..HostPlan::new(code.clone(), "", RulesVersion::TWO, false) };
    let mut relay = Relay::new(internet.plug(RELAY, None), 1);
    let mut peers = vec![Bare::new(Netplay::host(internet.plug(0, Some(RELAY)), plan, vec![7; 3000]))];
    for frame in 0..FRAMES {
        if frame == 6 {
            for (own, upstream) in [(1, 0), (2, RELAY)] {
                peers.push(Bare::new(Netplay::join(
                    internet.plug(own, Some(upstream)),
                    GuestPlan::new(code.clone(), ""),
                )));
            }
        }
        internet.pass(Duration::from_millis(16));
        relay.serve(internet.now());
        for peer in &mut peers {
            peer.run_frame(internet.now());
        }
    }
    peers[0].console.ticks()
}
