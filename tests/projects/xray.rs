//! The viewers and the console.

use tilebeam::Replay;
use tilebeam::internal::{HostEvent, Xray};

use crate::support::{assert_picture, inputs, object};
use crate::{Seat, feet, in_level, load, project};

const VIEWS: [Xray; 5] = [Xray::Budget, Xray::Shapes, Xray::Tables, Xray::Beam, Xray::Profiler];

fn crowded(profile: &str) -> tilebeam::Rom {
    let coins: String =
        (0..9).map(|index| object(1 + index, "coin", [64 + 16 * index as i32, 16, 16, 16], "")).collect();
    let wired =
        object(20, "switch", [48, 48, 16, 16], "target=21") + object(21, "gate", [128, 32, 16, 32], "").as_str();
    load(&project(&format!("profile = '{profile}'"), &(coins + wired.as_str()), &[]))
}

#[test]
fn no_viewer_changes_the_game_at_any_profile_or_window_size() {
    for (profile, window) in [("gb", (320, 200)), ("nes", (1280, 720)), ("wide", (3840, 2160)), ("snes", (700, 1100))] {
        let rom = crowded(profile);
        let (mut watched, mut plain, mut frames) = (Seat::new(in_level(&rom)), in_level(&rom), Vec::new());
        watched.frontend.handle(HostEvent::WindowSize(window.into()));
        for key in ["F3", "F4", "Digit1", "Digit0", "F5", "BracketRight", "F6", "BracketLeft", "F7", "F1"] {
            watched.hold(key, "3 right");
            let frame = watched.frame();
            assert!(!frames.contains(&frame), "{key} shows nothing new at {profile}");
            frames.push(frame);
        }
        (0..watched.console().ticks()).for_each(|_| plain.step(tilebeam::Button::Right));
        assert_eq!((watched.console().hash(), watched.frontend.recording().altered()), (plain.hash(), None));
    }
}

#[test]
fn the_viewers_look_as_they_did() {
    let mut seat = Seat::new(in_level(&crowded("nes")));
    seat.frontend.handle(HostEvent::WindowSize((640, 360).into()));
    seat.play("10 right");
    // This takes away the hint that a new player is given.
    seat.frontend.announce("", 0);
    for view in VIEWS {
        seat.frontend.set_xray(Some(view));
        assert_picture(&format!("xray-{view:?}").to_lowercase(), &seat.frontend.screenshot());
    }
}

#[test]
fn the_console_inspects_moves_spawns_tunes_and_evaluates_and_marks_the_recording() {
    let rom = crowded("nes");
    let mut seat = Seat::new(in_level(&rom));
    seat.play("5 -");
    assert!(seat.frontend.command("inspect 21").starts_with("gate #21: box 16×32 at 128,32"));
    seat.frontend.command("teleport 200 64");
    seat.frontend.command("spawn coin 400 10");
    seat.frontend.command("set speed 15");
    assert_eq!(seat.frontend.command(r#"all("coin").len() + hero.x"#), "210");
    assert!(seat.frontend.command("set sped 1").contains("did you mean `speed`"));
    assert!(seat.frontend.command("loop {}").contains("too long"));
    seat.play("30 right");
    let before = feet(seat.console()).0;
    seat.play("10 right");
    assert_eq!((feet(seat.console()).0 - before, seat.frontend.recording().altered()), (40, Some(5)));
    assert!(seat.frontend.recording().play(&mut in_level(&rom)).unwrap_err().to_string().contains("altered"));
}

#[test]
fn a_heat_map_marks_only_a_replay_that_drops_sprites() {
    let [(full, dropping), (roomy, none)] = ["nes", "nes,line=64,pixels=512"].map(|profile| {
        let rom = crowded(profile);
        tilebeam::internal::heat_map(in_level(&rom), &Replay::record(&mut in_level(&rom), inputs("20 -"))).unwrap()
    });
    assert_eq!((dropping, none), (20, 0));
    // The coins lie in the second row of tiles.
    let differs = |y: i32| (64..208).any(|x| full.get(x, y) != roomy.get(x, y));
    assert_eq!([30, 40].map(differs), [true, false]);
}
