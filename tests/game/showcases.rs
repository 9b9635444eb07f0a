//! Every bundled level, played to its goal by its recording.

use tilebeam::{Button, Input, Platformer, sync_test};

use crate::support::{Play, assert_picture, recordings, repository};

#[test]
fn each_recording_has_the_outcomes_that_it_names() {
    for recording in recordings() {
        let mut play = Play::of(&recording.rom());
        (0..recording.script.ticks()).for_each(|tick| play.step(recording.script.at(tick).unwrap()));
        let mut events = play.events.iter();
        for expected in &recording.expect {
            assert!(
                events.any(|event| event == expected),
                "{}: no {expected} where expected in {:?}",
                recording.map,
                play.events
            );
        }
        assert!(recording.never.iter().all(|event| play.count(event) == 0), "{}: {:?}", recording.map, play.events);
        play.run("200 right");
        assert!(play.count("goal") == 1 && play.console.game().is_won(), "{}", recording.map);
        play.step(Button::Start);
        assert_eq!((play.body().rect.feet(), play.console.game().coins()), (play.console.rom().level().start(), 0));
    }
}

#[test]
fn each_recording_passes_the_sync_test() {
    for recording in recordings() {
        let rom = recording.rom();
        let inputs = (0..recording.script.ticks()).map(|tick| Input::from(recording.script.at(tick).unwrap()));
        assert_eq!(sync_test(&rom, Platformer::new(&rom), inputs), Ok(()), "{}", recording.map);
    }
}

#[test]
fn every_showcase_has_a_recording() {
    let maps: Vec<_> = recordings().iter().map(|recording| repository(&recording.map)).collect();
    let showcases = std::fs::read_dir(repository("maps/showcase")).unwrap().map(|entry| entry.unwrap().path());
    showcases
        .filter(|path| path.extension().is_some_and(|extension| extension != "png"))
        .chain([repository("maps/meadow.tmx")])
        .for_each(|path| assert!(maps.contains(&path), "{}", path.display()));
}

#[test]
fn the_built_in_level_looks_as_it_did() {
    let mut play = Play::of(&tilebeam::starter_rom());
    play.run("40 right, 14 right+a");
    assert_picture("meadow", &play.console.screenshot());
}
