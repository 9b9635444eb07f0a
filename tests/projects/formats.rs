//! A file of each version of each format, as that version wrote it. They must open for ever, and are never made again.

use std::fs;

use tilebeam::Replay;
use tilebeam::internal::SaveState;

use crate::support::repository;
use crate::{Seat, feet, in_level};

#[test]
fn the_project_rom_replay_and_save_state_of_version_1_open() {
    let path = |name: &str| repository("tests/fixtures/1").join(name);
    for game in ["project", "game.tbrom"] {
        let (rom, report) = tilebeam::LoadOptions::default().load(path(game)).unwrap();
        assert_eq!((rom.title(), &report.warnings[..]), ("Fixture", &[][..]));
        let mut console = in_level(&rom);
        Replay::from_bytes(&fs::read(path("run.tbreplay")).unwrap()).unwrap().play(&mut console).unwrap();
        assert!(console.game().platformer().is_won() && console.game().platformer().coins() == 3);

        let mut seat = Seat::new(in_level(&rom));
        seat.frontend
            .load_state(
                &SaveState::from_bytes(&fs::read(path("home/games/game-fixture/slot-1.tbslot")).unwrap()).unwrap(),
            )
            .unwrap();
        assert_eq!((feet(seat.console()), seat.console().game().platformer().coins()), ((37, 60), 3));
    }
}

#[test]
fn the_rom_replay_and_save_state_of_version_2_open() {
    let read = |name: &str| fs::read(repository("tests/fixtures/2").join(name)).unwrap();
    let (rom, _) = tilebeam::LoadOptions::default().load_rom(&read("game.tbrom")).unwrap();
    let replay = Replay::from_bytes(&read("run.tbreplay")).unwrap();
    assert_eq!((rom.rules().number(), replay.rules().number(), replay.setup.level.as_deref()), (1, 1, Some("one")));
    let mut console = in_level(&rom);
    replay.play(&mut console).unwrap();
    assert!(console.game().platformer().is_won() && console.game().platformer().coins() == 3);

    let mut seat = Seat::new(in_level(&rom));
    let loaded = seat.frontend.load_state(&SaveState::from_bytes(&read("slot-1.tbslot")).unwrap()).unwrap();
    assert_eq!((loaded.caveat(), seat.console().ticks(), feet(seat.console())), (None, 279, (5, 64)));
}

#[cfg(feature = "window")]
#[test]
fn the_settings_and_progress_of_version_1_open() {
    use tilebeam::internal::saves;

    let copy = |name: &str| fs::read_to_string(repository("tests/fixtures/1/home").join(name)).unwrap();
    let names = ["settings.json", "games/game-fixture/progress.json"];
    let home = crate::support::folder(&[(names[0], &copy(names[0])), (names[1], &copy(names[1]))]);
    let (mut disk, rom) = (
        tilebeam::internal::DiskStorage::at(home.path()),
        tilebeam::load(repository("tests/fixtures/1/project")).unwrap(),
    );
    let (settings, progress) =
        (saves::load_settings(&mut disk).unwrap(), saves::load_progress(&mut disk, &rom).unwrap());
    assert_eq!(
        (settings.music, settings.scaling, progress.best("one").is_some()),
        (90, tilebeam::internal::Scaling::Fit, true)
    );

    // Nothing that it held is lost when it is written again.
    saves::save_settings(&mut disk, &settings, &Default::default()).unwrap();
    saves::save_progress(&mut disk, &rom, progress, &Default::default()).unwrap();
    for name in names {
        let [old, new] = [copy(name), fs::read_to_string(home.path().join(name)).unwrap()]
            .map(|text| serde_json::from_str::<serde_json::Value>(&text).unwrap());
        assert!(old.as_object().unwrap().iter().all(|(key, value)| key == "version" || new[key] == *value), "{name}");
    }
}
