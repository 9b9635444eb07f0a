//! Settings and progress on the disk.

use std::fs;

use tilebeam::Progress;
use tilebeam::internal::{DiskStorage, Settings, StorageError, saves};

use crate::support::folder;
use crate::{load, project};

fn quiet() -> Settings {
    let mut settings = Settings::default();
    settings.music = 30;
    settings
}

#[test]
fn a_damaged_file_is_set_aside_and_a_newer_one_is_left_alone() {
    let files = folder(&[("settings.json", "{\"version\": 1, \"mus")]);
    let (mut disk, read) =
        (DiskStorage::at(files.path()), |name: &str| fs::read_to_string(files.path().join(name)).unwrap());
    assert!(matches!(saves::load_settings(&mut disk), Err(StorageError::SetAside { .. })));
    fs::write(files.path().join("settings.json"), "again").unwrap();
    saves::save_settings(&mut disk, &quiet(), &Default::default()).unwrap();
    assert_eq!(["settings.json.damaged-1", "settings.json.damaged-2"].map(read), ["{\"version\": 1, \"mus", "again"]);
    assert_eq!(saves::load_settings(&mut disk).unwrap(), quiet());

    fs::write(files.path().join("settings.json"), r#"{"version":2}"#).unwrap();
    assert!(matches!(saves::save_settings(&mut disk, &quiet(), &Default::default()), Err(StorageError::Newer { .. })));
    assert_eq!(read("settings.json"), r#"{"version":2}"#);
}

#[test]
fn a_save_that_fails_leaves_the_old_file_whole() {
    let files = folder(&[]);
    let mut disk = DiskStorage::at(files.path());
    saves::save_settings(&mut disk, &quiet(), &Default::default()).unwrap();
    fs::create_dir(files.path().join(format!("settings.json.{}.tmp", std::process::id()))).unwrap();
    assert!(matches!(
        saves::save_settings(&mut disk, &Settings::default(), &Default::default()),
        Err(StorageError::Io { .. })
    ));
    assert_eq!(saves::load_settings(&mut disk).unwrap(), quiet());
}

#[test]
fn whoever_looks_in_the_middle_of_a_save_finds_a_whole_file() {
    let files = folder(&[]);
    let (path, versions) = (files.path().join("save"), [vec![1; 300_000], vec![2; 200_000]]);
    tilebeam::internal::write_whole(&path, &versions[0]).unwrap();
    std::thread::scope(|scope| {
        let writer = scope
            .spawn(|| (0..40).for_each(|round| tilebeam::internal::write_whole(&path, &versions[round % 2]).unwrap()));
        while !writer.is_finished() {
            assert!(versions.contains(&fs::read(&path).unwrap()));
        }
    });
}

#[test]
fn each_game_has_its_own_progress_inside_the_folder_and_best_times_survive() {
    let files = folder(&[]);
    let mut disk = DiskStorage::at(&files.path().join("home"));
    let [one, other] = ["id = '../../out'", "title = 'Other'"].map(|manifest| load(&project(manifest, "", &[])));
    for text in [r#"{"best":{"a":50,"b":70}}"#, r#"{"best":{"a":60,"b":65}}"#] {
        saves::save_progress(&mut disk, &one, serde_json::from_str(text).unwrap(), &Default::default()).unwrap();
    }
    assert_eq!(
        ["a", "b"].map(|level| saves::load_progress(&mut disk, &one).unwrap().best(level)),
        [Some(50), Some(65)]
    );
    assert_eq!(saves::load_progress(&mut disk, &other).unwrap(), Progress::default());
    assert!(files.path().join("home/games/game-out/progress.json").exists());
}
