//! A folder is a game.

use std::io::Write;
use std::path::Path;

use tempfile::TempDir;
use tilebeam::internal::{Target, pack};
use tilebeam::{Color, Game};

use crate::sketch::{Opened, Sketch, named, options};
use crate::support::write;

fn short_level() -> Sketch {
    Sketch::field().objects("More", &[named("exit", [96, 144, 16, 32], "")])
}

fn fill(folder: &Path) {
    for file in ["level10.tmx", "Level2.tmx", "level1.tmx", "bonus/level1.tmx"] {
        short_level().save(folder, file);
    }
    write(&folder.join("level3.tmx"), "<map");
    write(&folder.join("secrets.json"), r#"{"password": "hunter2"}"#);
    write(&folder.join(".git/old.tmx"), short_level().tmx());
}

const NAMES: [&str; 4] = ["bonus/level1.tmx", "level1.tmx", "Level2", "level10"];

#[test]
fn its_maps_are_listed_in_natural_order_and_a_broken_one_is_left_out() {
    let folder = TempDir::new().unwrap();
    fill(folder.path());
    let game = Opened::at(folder.path());
    assert_eq!(Vec::from_iter(game.rom.level_names()), NAMES);
    assert_eq!(game.report.warnings.len(), 1);
    assert!(game.report.warnings[0].file.ends_with("level3.tmx") && game.warns("the level is left out"));
}

#[test]
fn any_level_can_be_chosen_and_winning_it_keeps_its_time_and_offers_the_next() {
    let folder = TempDir::new().unwrap();
    fill(folder.path());
    let mut run = Opened::at(folder.path()).play("1 -");
    assert!(run.console.game().hero().is_none());
    // The thumbnails show the dusk behind each level, against the darker ink of the list.
    assert!(run.pixels_of(Color::hex(0x3a3458)) > 4 * 2000);

    run.play("1 right, 1 -, 1 right, 1 a, 40 -, 50 right, 60 -");
    assert_eq!(run.console.rom().level_number(), 2);
    assert!(run.has("goal") && run.has("save"));
    assert!(serde_json::to_value(run.console.game().progress()).unwrap()["best"]["Level2"].is_u64());
    assert_eq!(run.play("1 a, 40 -").console.rom().level_number(), 3);
    assert!(run.play("50 right, 60 -, 1 a, 40 -").console.game().hero().is_none());
}

#[test]
fn a_zip_of_it_and_a_rom_of_it_are_the_same_game_and_the_rom_holds_only_the_maps_files() {
    let folder = TempDir::new().unwrap();
    let maps = folder.path().join("Caves");
    fill(&maps);
    let (packed, _) = pack(&maps, Target::Native, None).unwrap();
    let (rom, _) = options().load_rom(&packed).unwrap();
    assert_eq!((rom.title(), Vec::from_iter(rom.level_names())), ("Caves", NAMES.to_vec()));
    assert!(
        zip::ZipArchive::new(std::io::Cursor::new(&packed))
            .unwrap()
            .file_names()
            .all(|name| !format!("{name:?}").contains("secrets"))
    );

    let path = folder.path().join("Caves.zip");
    let mut zip = zip::ZipWriter::new(std::fs::File::create(&path).unwrap());
    let stored = zip::write::SimpleFileOptions::default();
    zip.add_directory("Caves/", stored).unwrap();
    for file in ["level10.tmx", "Level2.tmx", "art.png"] {
        zip.start_file(format!("Caves/{file}"), stored).unwrap();
        zip.write_all(&std::fs::read(maps.join(file)).unwrap()).unwrap();
    }
    zip.start_file("__MACOSX/Caves/._Level2.tmx", stored).unwrap();
    zip.finish().unwrap();
    let game = Opened::at(&path);
    assert_eq!((game.rom.title(), Vec::from_iter(game.rom.level_names())), ("Caves", vec!["Level2", "level10"]));
    assert_eq!(game.report.warnings, []);
}

#[test]
fn a_folder_with_no_map_that_opens_is_refused() {
    let folder = TempDir::new().unwrap();
    assert!(options().load(folder.path()).unwrap_err().to_string().contains("no map"));
    write(&folder.path().join("one.tmx"), "<map");
    assert!(options().load(folder.path()).unwrap_err().to_string().contains("none of the maps in it can be opened"));
}
