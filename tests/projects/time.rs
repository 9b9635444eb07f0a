//! Replays, rewinding, save states and speed.

use tilebeam::internal::SaveState;
use tilebeam::{Replay, ReplayError};

use crate::support::{edit, inputs, object};
use crate::{Seat, feet, in_level, load, project};

const RUN: &str = "30 right, 20 right+a, 70 right";

#[test]
fn a_replay_is_small_and_names_the_first_tick_at_which_an_edited_map_differs() {
    let files = project("title = 'A'", &object(1, "solid", [400, 0, 16, 64], ""), &[]);
    let (rom, script) = (load(&files), "3600 right");
    let bytes = Replay::record(&mut in_level(&rom), inputs(script)).to_bytes();
    let replay = Replay::from_bytes(&bytes).unwrap();
    assert!(bytes.len() < 2000 && replay.game() == "A" && replay.play(&mut in_level(&rom)).is_ok(), "{}", bytes.len());

    edit(&files.path().join("one.tmx"), r#"x="400""#, r#"x="100""#);
    let mut console = in_level(&rom);
    let passes = inputs(script).position(|input| (console.step(input), feet(&console).0 + 5 > 100).1).unwrap();
    let error = replay.play(&mut in_level(&load(&files))).unwrap_err();
    assert!(error.to_string().contains(&format!("tick {passes}: its files have been edited")), "{error}");
}

#[test]
fn foreign_newer_and_damaged_files_and_other_games_are_refused() {
    let [mut seat, mut other] =
        ["title = 'A'", "title = 'B'"].map(|title| Seat::new(in_level(&load(&project(title, "", &[])))));
    seat.play(RUN);
    let (replay, state, hash) =
        (seat.frontend.recording().to_bytes(), seat.frontend.save_state(), seat.console().hash());
    assert_eq!(Replay::from_bytes(&state), Err(ReplayError::Foreign("replay")));
    assert_eq!(Replay::from_bytes(&[&replay[..8], &[3], &replay[9..]].concat()), Err(ReplayError::Newer("replay")));
    assert!((8..replay.len()).all(|end| Replay::from_bytes(&replay[..end]) == Err(ReplayError::Damaged("replay"))));
    assert_eq!(SaveState::from_bytes(&replay).err(), Some(ReplayError::Foreign("save state")));
    assert_eq!(SaveState::from_bytes(&state[..state.len() - 1]).err(), Some(ReplayError::Damaged("save state")));
    assert_eq!(seat.console().hash(), hash);
    assert!(matches!(
        other.frontend.load_state(&SaveState::from_bytes(&state).unwrap()),
        Err(ReplayError::OtherGame { .. })
    ));
    assert!(matches!(
        other.frontend.play_replay(Replay::from_bytes(&replay).unwrap()),
        Err(ReplayError::OtherGame { .. })
    ));
}

#[test]
fn a_save_state_outlives_an_edit_whole_or_else_as_a_place() {
    let files = project("title = 'A'", &object(1, "solid", [400, 0, 16, 64], ""), &[]);
    let mut seat = Seat::new(in_level(&load(&files)));
    seat.play(RUN);
    for (from, to, is_whole) in [("400", "384", true), ("384", "48", false)] {
        edit(&files.path().join("one.tmx"), &format!(r#"x="{from}""#), &format!(r#"x="{to}""#));
        let mut later = Seat::new(in_level(&load(&files)));
        let caveat =
            later.frontend.load_state(&SaveState::from_bytes(&seat.frontend.save_state()).unwrap()).unwrap().caveat();
        assert_eq!([caveat.is_none(), later.frontend.recording().altered().is_none()], [is_whole; 2]);
        assert_eq!((feet(later.console()), later.console().ticks()), (feet(seat.console()), 120));
    }
}

#[test]
fn a_loaded_state_can_be_rewound() {
    let rom = load(&project("", "", &[]));
    let [mut first, mut second] = [(); 2].map(|()| Seat::new(in_level(&rom)));
    first.play(RUN);
    second.frontend.load_state(&SaveState::from_bytes(&first.frontend.save_state()).unwrap()).unwrap();
    [&mut first, &mut second].into_iter().for_each(|seat| seat.frontend.rewind(75));
    assert_eq!((second.console().ticks(), second.console().hash()), (45, first.console().hash()));
}

#[test]
fn a_player_takes_over_in_mid_replay_and_the_recording_holds_both_parts() {
    let rom = load(&project("", "", &[]));
    let mut seat = Seat::new(in_level(&rom));
    seat.frontend.play_replay(Replay::record(&mut in_level(&rom), inputs(RUN))).unwrap();
    seat.play("40 -, 10 left, 30 -");
    let expected = Replay::record(&mut in_level(&rom), inputs("30 right, 10 right+a, 10 left, 30 -"));
    assert_eq!(*seat.frontend.recording(), expected);
}

#[test]
fn a_ghost_is_drawn_where_its_hero_was_and_changes_nothing() {
    let rom = load(&project("", "", &[]));
    let (mut racing, mut alone, mut earlier) = (Seat::new(in_level(&rom)), Seat::new(in_level(&rom)), in_level(&rom));
    racing.frontend.race(in_level(&rom), &Replay::record(&mut earlier, inputs("60 right"))).unwrap();
    racing.play("60 -");
    alone.play("60 -");
    let (with, without, width) = (racing.frame(), alone.frame(), rom.profile().screen().x);
    let columns: Vec<_> =
        (0..with.len()).filter(|&at| with[at] != without[at]).map(|at| at as i32 / 4 % width).collect();
    let expected = feet(&earlier).0 - racing.console().view().unwrap().x;
    assert!(columns.len() > 100 && columns.iter().all(|x| x.abs_diff(expected) < 16), "{columns:?}");
    assert_eq!(racing.console().hash(), alone.console().hash());
}

#[test]
fn keys_pause_step_slow_hurry_and_rewind() {
    let mut seat = Seat::new(in_level(&load(&project("", "", &[]))));
    let keys = ["Tab", "KeyB", "KeyP", "Period", "KeyP", "Minus", "Minus", "Minus", "Minus"];
    let gone = keys.map(|key| {
        let before = seat.console().ticks() as i64;
        seat.hold(key, "20 -");
        seat.console().ticks() as i64 - before
    });
    assert_eq!(gone, [80, -40, 0, 1, 20, 15, 10, 5, 20]);
}

#[test]
fn five_minutes_of_256_actors_rewind_within_64_megabytes() {
    let walker =
        |index: u32| object(1 + index, "flyer", [64 + index as i32 % 32 * 12, index as i32 / 32 * 4, 8, 8], "damage=0");
    let rom = load(&project("", &(0..256).map(walker).collect::<String>(), &[]));
    let counted = allocation_counter::measure(|| {
        let mut seat = Seat::new(in_level(&rom));
        seat.play("77 -");
        let early = seat.console().hash();
        seat.play("18000 -");
        seat.frontend.rewind(18_000);
        assert_eq!(seat.console().hash(), early);
    });
    assert!(counted.bytes_max < 64_000_000, "{} bytes", counted.bytes_max);
}

#[test]
fn the_last_ten_seconds_lead_up_to_now() {
    let mut seat = Seat::new(in_level(&load(&project("", "", &[]))));
    seat.play(&format!("655 -, {RUN}"));
    let (mut past, inputs) = seat.frontend.last_seconds();
    assert_eq!((past.ticks(), inputs.len()), (175, 600));
    inputs.into_iter().for_each(|input| past.step(input));
    assert_eq!(past.hash(), seat.console().hash());
}
