//! From `new` to a ROM, and the files that a run writes.

use std::fs::{self, File};
use std::io::BufReader;

use image::AnimationDecoder;

use crate::support::{edit, folder, object, tmx, write};
use crate::{tilebeam, trace};

#[test]
fn a_new_project_is_edited_checked_packed_and_played_from_another_folder() {
    let (home, away) = (folder(&[]), folder(&[]));
    let run = |arguments: &str| tilebeam(home.path(), arguments);
    assert_eq!([run("new game").0, run("new game").0], [0, 1]);
    edit(&home.path().join("game/tilebeam.toml"), "jump_height", "jump_hight");
    let (status, _, errors) = run("check game");
    assert!(status == 1 && errors.contains("did you mean `jump_height`"), "{errors}");
    edit(&home.path().join("game/tilebeam.toml"), "jump_hight", "jump_height");
    edit(&home.path().join("game/actors/slime.rhai"), "me.vy = -3.5;", "me.vy = -3.5; emit(\"mine\");");
    for line in [
        "check game --strict",
        "solve game --level first --out win.tbreplay --seconds 600",
        "run game --replay win.tbreplay --trace folder.jsonl",
        "pack game --out game.tbrom",
    ] {
        assert_eq!(run(line).0, 0, "{line}");
    }

    let expected = trace(&home.path().join("folder.jsonl"));
    for name in ["game.tbrom", "win.tbreplay"] {
        fs::copy(home.path().join(name), away.path().join(name)).unwrap();
    }
    drop(home);
    assert_eq!(tilebeam(away.path(), "run game.tbrom --replay win.tbreplay --trace rom.jsonl").0, 0);
    let has = |event: &str| expected.iter().any(|tick| tick["events"].as_array().unwrap().contains(&event.into()));
    assert!(trace(&away.path().join("rom.jsonl")) == expected && has("mine") && has("goal"));
}

#[test]
fn a_recording_plays_back_with_its_options_until_the_map_is_edited() {
    let level = tmx(&["", "", "", " @", "################"], "", &object(1, "solid", [200, 0, 16, 64], ""));
    let files = folder(&[("map.tmx", &level), ("keys.txt", "100 right")]);
    let run = |arguments: &str| tilebeam(files.path(), arguments);
    run("run map.tmx --input keys.txt --record a.tbreplay --trace a.jsonl --seed 9 --start 60,64 --profile gb");
    assert_eq!(run("run map.tmx --replay a.tbreplay --trace b.jsonl").0, 0);
    assert_eq!(trace(&files.path().join("a.jsonl")), trace(&files.path().join("b.jsonl")));
    edit(&files.path().join("map.tmx"), r#"x="200""#, r#"x="100""#);
    for line in ["run map.tmx --replay a.tbreplay", "check map.tmx --replay a.tbreplay"] {
        let (status, _, errors) = run(line);
        assert!(status == 1 && errors.contains("a.tbreplay: the game parts from the replay at tick 2"), "{errors}");
    }
}

#[test]
fn a_solve_that_fails_says_not_found_and_draws_where_it_got() {
    let level = tmx(&["", " @", "###                    ###"], "", &object(1, "goal", [384, 0, 16, 32], ""));
    let files = folder(&[("map.tmx", &level)]);
    let (status, _, errors) = tilebeam(files.path(), "solve map.tmx --out a.tbreplay --seconds 0.3");
    assert!(status == 1 && errors.contains("not found") && !errors.contains("impossible"), "{errors}");
    assert!(image::open(files.path().join("a.reached.png")).is_ok() && !files.path().join("a.tbreplay").exists());
}

#[test]
fn sound_is_the_same_on_every_run_and_a_gif_lasts_as_long_as_the_game() {
    let files = folder(&[("keys.txt", "60 right\n60 right+a")]);
    tilebeam(files.path(), "run --input keys.txt --wav a.wav");
    tilebeam(files.path(), "run --input keys.txt --wav b.wav --gif a.gif");
    let [first, second] = ["a.wav", "b.wav"].map(|name| fs::read(files.path().join(name)).unwrap());
    let wav = hound::WavReader::new(&first[..]).unwrap();
    assert_eq!(
        (wav.duration(), wav.spec().sample_rate, wav.spec().channels, wav.spec().bits_per_sample),
        (96_000, 48_000, 2, 16)
    );
    assert!(first == second && wav.into_samples::<i16>().any(|sample| sample.unwrap() > 2000));

    let gif = image::codecs::gif::GifDecoder::new(BufReader::new(File::open(files.path().join("a.gif")).unwrap()));
    let delays: Vec<_> =
        gif.unwrap().into_frames().map(|frame| std::time::Duration::from(frame.unwrap().delay()).as_millis()).collect();
    // Browsers slow down any frame that is shorter than 20 ms.
    assert!(delays.iter().sum::<u128>().abs_diff(2000) <= 20 && delays.iter().all(|&delay| delay >= 20), "{delays:?}");
}

#[test]
fn the_sound_command_writes_an_effect_and_places_a_mistake() {
    let files = folder(&[]);
    assert_eq!(tilebeam(files.path(), "sound coin length=0.5 release=0 --wav a.wav").0, 0);
    assert_eq!(hound::WavReader::open(files.path().join("a.wav")).unwrap().duration(), 24_000);
    write(&files.path().join("a.mml"), "pulse1: c\npulse2: d z");
    let (status, _, errors) = tilebeam(files.path(), "sound a.mml --wav b.wav");
    assert!(status == 1 && errors.contains("a.mml:2:11"), "{errors}");
}
