//! What somebody gets who has no code, or sends what he should not.

use std::time::Duration;

use proptest::prelude::*;
use tilebeam::internal::{Address, Ending, GuestPlan, HostPlan, Netplay, Refusal, Relay, Transport};
use tilebeam::{Rng, RulesVersion};

use crate::game::on_a_floor;
use crate::internet::{Computer, FAIR, FOUL, Internet, STRANGER};
use crate::party::{Party, code, random_script, script};
use crate::support::seeded;
use crate::tampering::{Bare, play_with_changes};

const RELAY: Computer = 100;

fn wrong_plan() -> GuestPlan {
    GuestPlan::new("guess".parse().unwrap(), "")
}

/// Runs one computer beside others until it has an ending, or for a second.
fn ending_of(
    netplay: Netplay<crate::tampering::Tally>,
    internet: &Internet,
    mut others: impl FnMut(),
) -> Option<Ending> {
    let mut bare = Bare::new(netplay);
    for _ in 0..1000 {
        bare.run_frame(internet.now());
        others();
        if bare.netplay.ending().is_some() {
            break;
        }
    }
    bare.netplay.ending().cloned()
}

fn refused(refusal: Refusal) -> Option<Ending> {
    Some(refusal.into())
}

#[test]
fn a_wrong_code_gets_a_small_refusal_and_guesses_run_out() {
    let mut party = on_a_floor("", FAIR);
    party.host(2, script(""));
    let internet = party.internet.clone();
    let mut knock = |own, plan| ending_of(Netplay::join(internet.plug(own, Some(0)), plan), &internet, || party.step());
    for _ in 0..10 {
        assert_eq!(knock(STRANGER, wrong_plan()), refused(Refusal::WrongCode));
    }
    assert_eq!(knock(STRANGER, GuestPlan::new(code(), "")), refused(Refusal::TooManyTries));
    let (_, asked) = internet.0.borrow().sent[&STRANGER];
    let (_, answered) = internet.0.borrow().delivered[&STRANGER];
    assert!(answered * 3 < asked);

    // Others are not held to account for him.
    party.join(1, script(""));
    party.run_to(10);
}

fn answers_to(party: &mut Party, stranger: &mut dyn Transport, packet: &[u8]) -> Vec<Vec<u8>> {
    stranger.send(Address::Upstream, packet);
    party.run(0.1);
    Vec::from_iter(std::iter::from_fn(|| stranger.receive()).map(|(_, answer)| answer))
}

#[test]
fn another_version_and_what_is_malformed_or_oversized_are_refused() {
    let mut party = on_a_floor("", FAIR);
    party.host(2, script(""));
    let mut stranger = party.internet.plug(STRANGER, Some(0));
    let mut answers = |packet: &[u8]| answers_to(&mut party, &mut *stranger, packet);
    assert_eq!(answers(b"TB\x09 anything"), [b"TB\x01"]);
    for packet in [[&b"TB\x01"[..], &[0xc1; 60]].concat(), [&b"TB\x01"[..], &[0; 5000]].concat()] {
        assert!(matches!(&answers(&packet)[..], [answer] if answer.ends_with(b"Malformed")));
    }
    for packet in [&b""[..], b"TB\x09", b"GET / HTTP/1.1", b"TB\x01\xc1"] {
        assert!(answers(packet).is_empty());
    }

    // A guest of another version is told so.
    party.internet.0.borrow_mut().tamper = Some(Box::new(|packet| packet[2] = 9));
    party.join(1, script(""));
    party.run(1.0);
    assert_eq!(party.peers[1].netplay().ending(), refused(Refusal::Version).as_ref());
}

#[test]
fn a_flood_and_copies_of_real_packets_from_elsewhere_leave_the_game_as_it_was() {
    let mut party = on_a_floor("", FAIR);
    party.host(2, random_script(0, 600));
    party.join(1, random_script(1, 600));
    party.run_to(30);
    let seen = std::rc::Rc::new(std::cell::RefCell::new(Vec::new()));
    let tap = seen.clone();
    party.internet.0.borrow_mut().tamper = Some(Box::new(move |packet| tap.borrow_mut().push(packet.clone())));
    party.run(0.5);
    party.internet.0.borrow_mut().tamper = None;

    let mut stranger = party.internet.plug(STRANGER, Some(0));
    let mut rng = Rng::new(0);
    for _ in 0..2000 {
        for _ in 0..20 {
            let seen = seen.borrow();
            stranger.send(Address::Upstream, &seen[rng.range(0..=seen.len() as i32 - 1) as usize]);
        }
        party.step();
    }
    party.assert_all_agree();
    assert_eq!((party.peers[0].stats().waits, party.peers[0].netplay().roster().len()), (0, 2));
    assert!(party.internet.0.borrow().delivered[&STRANGER].0 <= 1500);
}

#[test]
fn a_room_is_full_with_eleven_guests() {
    let mut party = on_a_floor("", FAIR);
    party.host(4, script(""));
    for _ in 0..12 {
        party.join(1, script(""));
        party.run(0.2);
    }
    let endings = Vec::from_iter(party.peers.iter().filter_map(|peer| peer.netplay().ending()));
    assert_eq!((endings, party.peers[0].netplay().roster().len()), (vec![&Refusal::Full.into()], 12));
}

#[test]
fn a_rom_that_is_no_rom_is_refused_with_the_reason() {
    let internet = Internet::new(FAIR, 0);
    let plan = HostPlan::new(code(), "", RulesVersion::TWO, false);
    let mut host = Bare::new(Netplay::host(internet.plug(STRANGER, None), plan, b"PK and no more".to_vec()));
    let mut party = Party { internet, ..on_a_floor("", FAIR) };
    party.join_at(STRANGER, GuestPlan::new(code(), ""), script(""));
    for _ in 0..1000 {
        party.step();
        host.run_frame(party.internet.now());
    }
    let ending = party.peers[0].netplay().ending().unwrap().to_string();
    assert!(ending.contains("game.tbrom: the ROM is damaged"), "{ending}");
}

#[test]
fn a_relay_carries_a_game_to_its_end() {
    let mut party = Party::new(":meadow", FOUL);
    let internet = party.internet.clone();
    let run = |party: &mut Party, relay: &mut Relay, ms| {
        for _ in 0..ms {
            party.step();
            relay.serve(internet.now());
        }
    };
    let mut relay = Relay::new(internet.plug(RELAY, None), 10);
    party.host_at(Some(RELAY), party.plan(2), random_script(0, 3000));
    run(&mut party, &mut relay, 2000);
    party.join_at(RELAY, GuestPlan::new(code(), ""), random_script(1, 3000));
    run(&mut party, &mut relay, 8000);
    party.assert_all_agree();

    party.peers[0].frontend.say_goodbye();
    run(&mut party, &mut relay, 1000);
    assert_eq!(party.peers[1].netplay().ending(), refused(Refusal::Ended).as_ref());
}

#[test]
fn a_relay_limits_its_rooms_and_the_guesses_at_their_codes_and_forgets_silent_ones() {
    let internet = Internet::new(FAIR, 0);
    let mut relay = Relay::new(internet.plug(RELAY, None), 2);
    let mut serve = || {
        internet.pass(Duration::from_millis(1));
        relay.serve(internet.now());
    };
    let open = |own, code: &str| {
        let plan = HostPlan { has_relay: true, ..HostPlan::new(code.parse().unwrap(), "", RulesVersion::TWO, false) };
        Netplay::host(internet.plug(own, Some(RELAY)), plan, vec![0])
    };
    let endings = [(1, "one"), (2, "ONE"), (3, "two"), (4, "three")]
        .map(|(own, code)| ending_of(open(own, code), &internet, &mut serve));
    assert_eq!(endings, [None, refused(Refusal::CodeTaken), None, refused(Refusal::Full)]);

    let guesses = Vec::from_iter(
        (0..11).map(|_| ending_of(Netplay::join(internet.plug(5, Some(RELAY)), wrong_plan()), &internet, &mut serve)),
    );
    assert_eq!(guesses[9..], [refused(Refusal::WrongCode), refused(Refusal::TooManyTries)]);

    internet.pass(Duration::from_secs(20));
    relay.serve(internet.now());
    assert_eq!(relay.rooms(), 0);
}

#[test]
fn the_game_that_is_tampered_with_plays_when_it_is_left_alone() {
    assert!(play_with_changes(&[]) > 50);
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn no_change_to_any_packet_causes_a_panic(changes in prop::collection::vec((0u8..40, 10u8..90, 0u8..3, any::<[u8; 9]>(), 0usize..4), 1..12)) {
        // Most changes put a small number, or the largest that there is, in the place of another.
        let mut bytes = Vec::new();
        for (wait, place, cut, random, kind) in changes {
            let small = [random[0] % 8];
            let added = [&random[..1], &small, b"\xcf\xff\xff\xff\xff\xff\xff\xff\xff", &random][kind];
            bytes.extend([wait, place, cut.max(1), added.len() as u8]);
            bytes.extend(added);
        }
        play_with_changes(&bytes);
    }
}
