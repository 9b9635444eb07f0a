//! Live reload, and editing the past.

use std::fs;

use tilebeam::internal::Reloader;
use tilebeam::{LoadOptions, Rom};

use crate::support::{edit, eventually, folder, object, repository, tmx, write};
use crate::{FLAT, Seat, feet, in_level, load, play, project};

fn next(reloader: &Reloader) -> Result<Rom, String> {
    eventually("a reload", || reloader.poll()).map(|(rom, _)| rom).map_err(|error| error.to_string())
}

fn watch(path: &std::path::Path) -> (Rom, Reloader) {
    let (rom, report) = LoadOptions::default().load(path).unwrap();
    (rom, Reloader::new(LoadOptions::default(), path, &report))
}

#[test]
fn a_saved_script_sound_image_or_manifest_or_a_new_class_is_taken_up() {
    let manifest = "script = 'a.rhai'\ntitle = 'Old'\n[sounds]\njump = 'a.sfx'\n[sprites]\na = 'a.png'";
    let files = project(manifest, &object(1, "bat", [99, 0, 8, 8], ""), &[("a.rhai", ""), ("a.sfx", "coin")]);
    let path = |name: &str| files.path().join(name);
    fs::copy(repository("roms/template/art/slime.png"), path("a.png")).unwrap();
    let (old, reloader) = watch(files.path());
    let jump = |rom: &Rom| {
        let mut console = in_level(rom);
        play(&mut console, "2 -, 2 a");
        *console.samples()
    };

    write(&path("a.sfx"), "explosin");
    assert!(next(&reloader).unwrap_err().contains("a.sfx:1:1"));
    write(&path("a.sfx"), "explosion");
    assert!(jump(&next(&reloader).unwrap()) != jump(&old));
    write(&path("a.rhai"), "fn on_start() { print(1); }");
    assert_eq!(play(&mut in_level(&next(&reloader).unwrap()), "1 -"), ["1"]);
    write(&path("actors/bat.rhai"), "fn on_start(me) { print(2); }");
    eventually("the class", || (play(&mut in_level(&next(&reloader).ok()?), "1 -") == ["1", "2"]).then_some(()));
    image::RgbaImage::new(5, 7).save(path("a.png")).unwrap();
    let rom = eventually("the image", || next(&reloader).ok());
    assert_eq!(rom.picture_size(rom.picture("a").unwrap()), (5, 7).into());
    edit(&path("tilebeam.toml"), "Old", "Newer");
    eventually("the title", || next(&reloader).ok().filter(|rom| rom.title() == "Newer"));
}

#[test]
fn a_bare_map_saved_in_pieces_or_by_rename_reloads_with_the_hero_in_place() {
    let files = folder(&[("map.tmx", &tmx(&FLAT, "", ""))]);
    let path = files.path().join("map.tmx");
    let (rom, reloader) = watch(&path);
    let mut seat = Seat::new(in_level(&rom));
    seat.play("40 right, 20 -");
    let (place, walled) = (feet(seat.console()), tmx(&FLAT, "", &object(1, "solid", [160, 0, 16, 64], "")));

    write(&path, &walled[..walled.len() / 2]);
    assert!(next(&reloader).unwrap_err().contains("map.tmx:"));
    write(&files.path().join("map.new"), walled);
    fs::rename(files.path().join("map.new"), &path).unwrap();
    seat.frontend.reload(in_level(&next(&reloader).unwrap()));
    assert_eq!((feet(seat.console()), seat.frontend.recording().altered()), (place, Some(60)));
    seat.play("120 right");
    assert_eq!(feet(seat.console()), (155, 64));
}

#[test]
fn editing_the_past_plays_the_same_buttons_with_the_new_jump() {
    let files = project("[hero]\njump_height = 1", "", &[]);
    let mut seat = Seat::new(in_level(&load(&files)));
    seat.play("700 -, 50 right+a, 50 -");
    edit(&files.path().join("tilebeam.toml"), "= 1", "= 3");
    seat.frontend.reload(in_level(&load(&files)));
    seat.tap("KeyT");
    seat.play("599 -");
    let [old, new] = seat.frontend.paths();
    let tiles = |path: &[tilebeam::Point]| (path[0].y - path.iter().map(|at| at.y).min().unwrap() + 8) / 16;
    assert_eq!((old.len(), new.len(), tiles(old), tiles(new)), (600, 600, 1, 3));
    assert!(old[..500] == new[..500] && seat.console().ticks() == 800);
}
