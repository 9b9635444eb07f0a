//! Whole games on a bad network.

use tilebeam::internal::{Ending, HostEvent, Presence, Refusal, saves};
use tilebeam::{Button, Buttons, Replay};

use crate::internet::{FAIR, FOUL, Weather};
use crate::party::{Party, random_script, script};
use crate::support::{folder, object, tmx};

/// Four players press random buttons, with round trips of 150 ms. `TILEBEAM_MINUTES` says for how long.
fn four_play(game: &str) {
    let ticks = std::env::var("TILEBEAM_MINUTES").map_or(900, |minutes| minutes.parse::<u64>().unwrap() * 3600);
    let mut party = Party::new(game, FOUL);
    party.host(4, random_script(0, ticks));
    for seed in 1..4 {
        party.join(1, random_script(seed, ticks));
    }
    party.run_to(ticks);
    party.assert_all_agree();

    for (number, peer) in party.peers.iter().enumerate() {
        // A guest hears of the start half a round trip late, and takes some seconds to fall into step.
        let frames = &peer.ticks_shown[300..];
        let speed = frames.iter().sum::<u64>() as f64 / frames.len() as f64;
        let hitches = frames.iter().filter(|&&ticks| ticks != 1).count();
        println!(
            "{game} peer {number}: speed {speed:.4}, {hitches} of {} frames not of one tick, {:?}",
            frames.len(),
            peer.stats()
        );
        assert!(speed >= 0.99 && hitches * 100 <= frames.len(), "peer {number}");
        assert!(peer.stats().rollbacks > ticks / 20 && peer.netplay().seats().count() == 1);
    }
    // Each seat's buttons are those that its player pressed, on the very ticks.
    for (number, peer) in party.peers.iter().enumerate() {
        let seat = peer.netplay().seats().next().unwrap();
        let pressed = random_script(number as u64, ticks);
        let recorded = |tick| party.peers[0].frontend.recording().input(tick).map(|input| input.player(seat));
        assert!((0..ticks).all(|tick| recorded(tick) == pressed.at(tick)), "peer {number}");
    }
}

macro_rules! four_play {
    ($($game:ident),*) => {$(
        #[test]
        fn $game() {
            super::four_play(concat!(":", stringify!($game)));
        }
    )*};
}

mod four_players_agree_at_full_speed_in {
    four_play!(foxfire, duskbell, nebula, testcart, meadow, template, adventure);
}

/// A long, flat floor with some objects on it.
pub(crate) fn on_a_floor(objects: &str, weather: Weather) -> Party {
    let files = folder(&[("floor.tmx", &tmx(&["", "", "", "", " @", &"#".repeat(400)], "objective=none", objects))]);
    Party::new(files.path().join("floor.tmx").to_str().unwrap(), weather)
}

#[test]
fn a_players_own_hero_answers_two_ticks_after_the_press_however_far_the_host_is() {
    let mut party = on_a_floor("", FOUL);
    party.host(2, script(""));
    party.join(1, script(""));
    party.run_to(200);
    let left = |party: &mut Party| {
        let shown = party.peers[1].frontend.netplay_mut().unwrap().predicted().unwrap();
        (shown.ticks(), shown.input().player(1))
    };
    let (pressed_at, _) = left(&mut party);
    party.peers[1].frontend.handle(HostEvent::Pads(Button::Right.into()));
    while left(&mut party).1 == Buttons::NONE {
        party.step();
    }
    assert_eq!(left(&mut party).0, pressed_at + 3);
    assert!(party.peers[1].frontend.console().ticks() < pressed_at, "it was confirmed, and not predicted");
}

#[test]
fn latecomers_join_from_a_snapshot_in_any_mix_and_each_has_the_whole_replay() {
    let mut party = Party::new(":foxfire", FOUL);
    party.host(1, random_script(0, 2000));
    party.run_to(200);
    party.join(2, script("2000 right | left")).draws = true;
    party.join(0, script(""));
    party.run_to(700);
    party.join(3, random_script(1, 2000));
    party.run_to(1200);
    party.join(1, script(""));
    party.run_to(1700);
    party.assert_all_agree();

    let seats = Vec::from_iter(party.peers.iter().map(|peer| Vec::from_iter(peer.netplay().seats())));
    assert_eq!(seats, [vec![0], vec![1, 2], vec![], vec![3], vec![]]);
    let input = party.peers[2].frontend.console().input();
    assert_eq!([0, 1, 2, 3].map(|player| input.screen(player)), [0, 1, 1, 3].map(Some));
    assert_eq!([input.player(1), input.player(2)], [Button::Right.into(), Button::Left.into()]);
    assert_eq!(party.peers[0].stats().waits, 0);

    let latecomer = &party.peers[3];
    assert!(latecomer.hashes().len() < 1000);
    let mut local = party.local_console();
    Replay::from_bytes(&latecomer.frontend.recording().to_bytes()).unwrap().play(&mut local).unwrap();
    assert_eq!(local.hash(), latecomer.frontend.console().hash());

    // The one who came last has been waiting for a seat.
    party.peers[3].frontend.say_goodbye();
    party.run(3.0);
    assert_eq!(Vec::from_iter(party.peers[4].netplay().seats()), [3]);
}

#[test]
fn one_who_drops_out_leaves_the_others_playing_and_can_come_back() {
    let mut party = on_a_floor("", FOUL);
    party.host(3, script(""));
    party.join(1, script("9000 right"));
    party.run(2.0);
    party.join(1, script(""));
    party.run_to(100);
    let presence = |party: &Party| {
        party.peers[2].netplay().roster().iter().find(|member| member.seats == [1]).map(|member| member.presence)
    };

    // For a short while, his hero stands and waits.
    party.internet.0.borrow_mut().unplugged.insert(1);
    party.run(3.0);
    assert_eq!(presence(&party), Some(Presence::Away));
    assert!(party.peers[0].stats().waits <= 20 && party.peers[2].frontend.console().ticks() > 240);
    let stood_at = party.peers[0].hero_x(1);
    party.internet.0.borrow_mut().unplugged.clear();
    party.run(3.0);
    assert!(presence(&party) == Some(Presence::Playing) && party.peers[0].hero_x(1) > stood_at);
    party.assert_all_agree();

    // After a long one, he has gone, and comes back as a latecomer.
    party.peers[1].is_asleep = true;
    party.run(12.0);
    assert_eq!((presence(&party), party.peers[2].hero_x(1)), (None, None));
    party.peers[1].is_asleep = false;
    while party.peers[1].netplay().has_started() {
        party.step();
    }
    party.peers[1].host.hashes = Some(Vec::new());
    party.run(5.0);
    assert!(presence(&party) == Some(Presence::Playing) && party.peers[0].hero_x(1) > party.peers[0].hero_x(0));
    party.assert_all_agree();
}

#[test]
fn guests_are_told_when_the_host_leaves_or_vanishes_and_its_own_game_goes_on() {
    for (says_so, ending) in [(true, Ending::Refused(Refusal::Ended)), (false, Ending::Lost)] {
        let mut party = on_a_floor("", FAIR);
        party.host(2, script(""));
        party.join(1, script(""));
        party.run_to(60);
        if says_so {
            party.peers[0].frontend.leave_room();
        }
        party.peers[0].is_asleep = !says_so;
        party.run(13.0);
        assert_eq!(party.peers[1].netplay().ending(), Some(&ending));
        assert_eq!(party.peers[0].frontend.console().ticks() > 800 && party.peers[0].hero_x(1).is_none(), says_so);
    }
}

#[test]
fn a_desync_is_reported_with_its_tick_and_leaves_a_replay_on_each_side() {
    let mut party = on_a_floor("", FOUL);
    party.host(3, script(""));
    party.join(1, script(""));
    party.join(1, script(""));
    party.run_to(100);
    let tick = party.peers[1].frontend.console().ticks();
    party.peers[1].frontend.command("add_coins(1)");
    party.run(2.0);
    for peer in &party.peers[..2] {
        assert!(
            matches!(&peer.host.log[..], [line] if line.ends_with(&format!("at tick {tick}"))),
            "{:?}",
            peer.host.log
        );
        assert!(Replay::from_bytes(&peer.host.storage.exported[0]).unwrap().ticks() > tick);
    }
    assert_eq!(party.peers[1].netplay().ending(), Some(&Refusal::Desync(tick).into()));
    assert!(party.peers[2].netplay().ending().is_none() && party.peers[2].frontend.console().ticks() > 190);
}

#[test]
fn each_sound_and_rumble_happens_once_however_often_its_tick_is_run() {
    // The first player jumps ten times where he stands. The second stops and starts, so guesses about him keep failing,
    // and runs over five coins into a walker.
    let coins = String::from_iter((1..=5).map(|id| object(id, "coin", [60 * id as i32 + 40, 64, 16, 16], "")));
    let mut party = on_a_floor(&[coins, object(9, "walker", [420, 64, 16, 16], "speed=0")].concat(), FOUL);
    party.host(2, script(&"50 -, 5 a,".repeat(10)));
    party.join(1, script(&"7 right, 3 -,".repeat(44)));
    party.run_to(700);

    let mut local = party.local_console();
    let mut events = Vec::new();
    while let Some(input) = party.peers[0].frontend.recording().input(local.ticks()) {
        local.step(input);
        events.extend(local.events().iter().copied().filter(|&event| local.rom().has_effect(event)));
    }
    let count = |name: &str| events.iter().filter(|event| **event == name).count();
    assert!(count("jump") == 10 && count("coin") == 5 && count("hurt") > 0, "{events:?}");
    for peer in &party.peers {
        assert!(peer.stats().rollbacks >= 10);
        assert_eq!(peer.stats().sounds, events.len() as u64);
    }
    assert_eq!([party.peers[0].host.rumbles, party.peers[1].host.rumbles], [0, count("hurt")]);
}

#[test]
fn the_hosts_progress_is_played_with_and_saved_and_a_guests_is_never_touched() {
    let level = tmx(&["", " @", "########"], "", &object(1, "goal", [80, 16, 16, 16], ""));
    let game = "fn on_tick() { if ticks() == 1 { saved.visits += 1; } }";
    let manifest = "rules = 2\nid = 'shared'\nlevels = ['one.tmx']\nscript = 'game.rhai'";
    let files = folder(&[("tilebeam.toml", manifest), ("one.tmx", &level), ("game.rhai", game)]);
    let mut party = Party::new(files.path().to_str().unwrap(), FOUL);
    party.setup.level = Some("one".into());
    party.setup.progress.set("visits", 41).unwrap();
    party.host(2, script(""));
    party.join(1, script("60 right"));
    party.run_to(300);
    for peer in &mut party.peers {
        peer.frontend.finish_saving(&mut peer.host);
    }

    let stored = saves::load_progress(&mut party.peers[0].host.storage, &party.rom).unwrap();
    assert_eq!(stored, party.peers[1].frontend.console().game().progress());
    assert!(stored.get::<i64>("visits") == Some(42) && serde_json::json!(stored)["best"]["one"].is_number());
    assert!(party.peers[1].host.storage.stored.is_empty());
}

#[test]
fn tools_that_change_the_past_are_off_and_a_window_without_focus_plays_on() {
    let mut party = on_a_floor("", FAIR);
    party.host(2, script("900 right"));
    party.join(1, script(""));
    party.run_to(60);
    for key in ["F8", "KeyR", "KeyP", "KeyB", "Tab", "Minus", "F9", "Backquote", "F6", "F1"] {
        party.peers[0].frontend.handle(HostEvent::KeyDown { key, text: "", repeats: false });
    }
    party.peers[0].frontend.handle(HostEvent::Paused(true));
    party.run(2.0);
    assert!((178..=182).contains(&party.peers[0].frontend.console().ticks()));
    assert!(party.peers[0].host.storage.stored.is_empty());
    party.assert_all_agree();
}
