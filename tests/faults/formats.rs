//! Files that other programs open, and what must not leave the user's machine or reach their terminal.

use std::fs;
use std::path::Path;

use tilebeam::{Color, RenderOptions, RulesVersion};

use crate::program::tilebeam;
use crate::support::{edit, folder, repository, tmx, write};
use crate::{input, options};

fn first_pixel(map: &str) -> Color {
    tilebeam::render(input(map), &RenderOptions::default()).unwrap_or_else(|error| panic!("{error}")).0.get(0, 0)
}

#[test]
fn aseprite_files_look_as_they_do_in_aseprite() {
    for name in ["cel-opacity", "reference-layer", "palette-257", "hidden-tilemap"] {
        assert_eq!(first_pixel(&format!("aseprite/ase-{name}.tmx")), Color::hex(0xff0000), "{name}");
    }
    let Color { r, g, b, .. } = first_pixel("aseprite/ase-blend-color.tmx");
    assert!(r.abs_diff(198) <= 1 && g.abs_diff(98) <= 1 && b == g, "{r},{g},{b}");
}

#[test]
fn a_groups_blend_mode_has_no_effect_and_is_warned_of() {
    let (picture, warnings) = tilebeam::render(input("tiled/group-mode.tmx"), &RenderOptions::default()).unwrap();
    assert_eq!(picture.get(0, 0), Color::hex(0x0000ff));
    assert!(warnings[0].message.contains("the blend mode of group `g` has no effect"));
}

#[test]
fn a_file_property_is_counted_from_the_template_or_the_manifest_that_holds_it() {
    let (status, _, said) = tilebeam(&input("tiled/door"), "check levels/world1/one.tmx --strict");
    assert_eq!(status, 0, "{said}");

    let manifest = "rules = 2\nlevels = ['a/b/one.tmx']\n[map]\nmusic = 'music/song.mml'";
    let song = fs::read_to_string(repository("maps/meadow.mml")).unwrap();
    let game =
        folder(&[("tilebeam.toml", manifest), ("a/b/one.tmx", &tmx(&["@", "#"], "", "")), ("music/song.mml", &song)]);
    let (rom, report) = options(RulesVersion::TWO).load(game.path()).unwrap();
    assert_eq!(report.warnings, []);
    assert!(!rom.level().areas()[0].music.is_empty());
}

#[test]
fn the_defaults_of_a_resolved_export_do_not_override_the_manifest() {
    let scratch = folder(&[("keys.txt", "40 right")]);
    assert_eq!(tilebeam(scratch.path(), "new game").0, 0);
    fs::copy(input("tiled/resolved-first.tmx"), scratch.path().join("game/levels/first.tmx")).unwrap();
    edit(&scratch.path().join("game/tilebeam.toml"), "speed = 6 ", "speed = 12");
    let (_, trace, _) = tilebeam(scratch.path(), "run game --level 1 --input keys.txt --trace t.jsonl");
    let last = fs::read_to_string(scratch.path().join("t.jsonl")).unwrap().lines().last().unwrap().to_owned();
    assert!(trace.is_empty() && last.contains(r#""x":169"#), "{last}");
    assert!(!tilebeam::load(scratch.path().join("game")).unwrap().level().areas()[0].music.is_empty());

    // A default that the author has typed is still a choice.
    let manifest = "rules = 2\nlevels = ['one.tmx']\n[hero]\nspeed = 12";
    let game = folder(&[("tilebeam.toml", manifest), ("one.tmx", &tmx(&["@", "#"], "speed=6 dash=false", ""))]);
    let rom = tilebeam::load(game.path()).unwrap();
    assert_eq!(rom.level().areas()[0].properties.get("speed").unwrap().as_text(), Some("6"));
}

#[test]
fn a_png_with_a_stale_checksum_opens_and_one_that_is_cut_short_says_so() {
    assert_eq!(first_pixel("png-bad-checksum/map.tmx"), Color::hex(0xff0000));

    let scratch = folder(&[("map.tmx", &fs::read_to_string(input("png-bad-checksum/map.tmx")).unwrap())]);
    write(&scratch.path().join("t.png"), &fs::read(input("png-bad-checksum/t.png")).unwrap()[..50]);
    assert!(tilebeam(scratch.path(), "check map.tmx").2.contains("t.png: the image cannot be read: it is cut short"));
}

#[test]
fn a_name_matches_whichever_way_its_accents_are_composed() {
    let map = fs::read_to_string(input("png-bad-checksum/map.tmx")).unwrap();
    for (written, stored) in [("d\u{e9}cor/\u{e9}.png", "de\u{301}cor/e\u{301}.png"), ("e\u{301}.png", "\u{e9}.png")] {
        let scratch = folder(&[("map.tmx", &map.replace("t.png", written))]);
        write(&scratch.path().join(stored), fs::read(input("png-bad-checksum/t.png")).unwrap());
        assert_eq!(tilebeam(scratch.path(), "pack map.tmx -o o.tbrom").0, 0);
        for game in ["map.tmx", "o.tbrom"] {
            let (_, _, said) = tilebeam(scratch.path(), &format!("check {game}"));
            assert!(!said.contains("image"), "{said}");
        }
    }
}

/// Returns the left channel of what `sound` writes.
fn samples_of(sound: &Path, more: &str) -> (Vec<i16>, String) {
    let scratch = folder(&[]);
    let (status, _, said) = tilebeam(scratch.path(), &format!("sound {} --wav o.wav {more}", sound.display()));
    assert_eq!(status, 0, "{said}");
    let mut reader = hound::WavReader::open(scratch.path().join("o.wav")).unwrap();
    (reader.samples().step_by(2).map(Result::unwrap).collect(), said)
}

#[test]
fn a_wav_whose_sizes_are_stale_plays_whole() {
    let stale = input("wav-data-size-too-big/s.wav");
    let (samples, _) = samples_of(&stale, "");
    assert_eq!(samples.len(), 2 * 48_000);

    let scratch = folder(&[]);
    for size in [[0; 4], [255; 4]] {
        let mut bytes = fs::read(&stale).unwrap();
        bytes[4..8].copy_from_slice(&size);
        bytes[40..44].copy_from_slice(&size);
        write(&scratch.path().join("s.wav"), bytes);
        assert!(samples_of(&scratch.path().join("s.wav"), "").0 == samples, "{size:?}");
    }
}

#[test]
fn a_loop_tag_may_be_a_time() {
    let (samples, said) = samples_of(&input("ogg-loop-tag-as-time/s.ogg"), "--seconds 4");
    let second = |number: usize| &samples[number * 48_000 + 1000..][..40_000];
    let differ = |a: usize, b: usize| second(a).iter().zip(second(b)).any(|(a, b)| a.abs_diff(*b) > 200);
    assert!(differ(0, 2) && !differ(1, 2) && !differ(1, 3) && !said.contains("warning"), "{said}");

    let map = tmx(&["@", "#"], &format!("music={}", input("ogg-loop-tag-as-time/s.ogg").display()), "");
    let (_, report) = options(RulesVersion::ONE).load(folder(&[("a.tmx", &map)]).path().join("a.tmx")).unwrap();
    assert!(report.warnings[0].message.contains("`LOOPSTART=00:01.000` is not understood"));
}

#[test]
fn a_comment_a_null_and_a_no_break_space_are_named() {
    let cases = [
        ("variant-json-comment", "map.json", "map.json:1:1: this is a comment"),
        ("variant-json-null-x", "map.json", "`x` is null"),
        ("variant-toml-nbsp", ".", "no-break space"),
    ];
    for (name, game, message) in cases {
        let (_, _, said) = tilebeam(&input(name), &format!("check {game}"));
        assert!(said.contains(message), "{said}");
    }
}

fn names_in(rom: &Path) -> String {
    format!("{:?}", Vec::from_iter(zip::ZipArchive::new(fs::File::open(rom).unwrap()).unwrap().file_names()))
}

#[test]
fn a_file_that_is_not_what_it_is_named_as_stays_out_of_a_rom() {
    let scratch = folder(&[]);
    let rom = scratch.path().join("o.tbrom");
    let (status, _, said) = tilebeam(&input("outside"), &format!("pack game/a.tmx -o {}", rom.display()));
    assert_eq!((status, names_in(&rom).contains("notes")), (0, false), "{said}");

    // A level that is left out takes with it whatever it has named.
    let thief = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
        <imagelayer name="a"><image source="../key.png"/></imagelayer></map>"#;
    let maps = folder(&[("game/a.tmx", &tmx(&["@", "#"], "", "")), ("game/b.tmx", thief), ("key.png", "secret")]);
    let (status, _, said) = tilebeam(maps.path(), &format!("pack game -o {}", rom.display()));
    assert_eq!((status, names_in(&rom).contains("key"), names_in(&rom).contains("b.tmx")), (0, false, false), "{said}");
    for outside in ["terrain.tsx", "terrain.png"] {
        assert!(said.contains(&format!("{outside}: it lies outside the game's folder")), "{said}");
    }
}

#[test]
fn no_control_character_reaches_the_terminal() {
    let is_clean = |text: &str| !text.contains(|letter: char| letter.is_control() && letter != '\n');
    let (status, _, said) = tilebeam(&input("escapes"), "run .");
    assert!(status == 1 && said.contains("RED") && is_clean(&said), "{said:?}");

    let map = tmx(&["@", "#"], "", "").replace(r#"name="tiles""#, "name='\u{9b}2J\u{7f}'");
    let script = r#"fn on_start() { print("\x1b[2J\r"); }"#;
    let game =
        folder(&[("tilebeam.toml", "levels = ['a.tmx']\nscript = 'a.rhai'"), ("a.tmx", &map), ("a.rhai", script)]);
    for line in ["run . --level 1 --frames 2", "check .", "check . --json"] {
        let (status, out, said) = tilebeam(game.path(), line);
        assert!(status == 0 && is_clean(&out) && is_clean(&said), "{out:?} {said:?}");
        assert!(out.contains("2J") || said.contains("2J"));
    }
}

#[test]
fn a_palette_with_part_of_a_colour_is_refused_in_plain_words() {
    let scratch = folder(&[("map.tmx", &fs::read_to_string(input("png-bad-checksum/map.tmx")).unwrap())]);
    fs::copy(input("odd-palette.png"), scratch.path().join("t.png")).unwrap();
    assert!(tilebeam(scratch.path(), "check map.tmx").2.contains("t.png: the image cannot be read: it is damaged"));
}

#[test]
fn a_private_json_file_that_is_named_as_a_tileset_stays_out_of_a_rom() {
    let map = tmx(&["@", "#"], "", "").replace("<layer", r#"<tileset firstgid="999" source="../key.json"/><layer"#);
    let files = folder(&[("game/a.tmx", &map), ("key.json", r#"{"token": "secret"}"#)]);
    assert_eq!(tilebeam(files.path(), "pack game/a.tmx -o a.tbrom").0, 0);
    assert!(!names_in(&files.path().join("a.tbrom")).contains("key.json"));
}

#[test]
fn a_class_and_a_level_are_found_whichever_way_their_accents_are_composed() {
    let map = tmx(&["@ ", "##"], "", &crate::support::object(1, "b\u{e9}b\u{e9}", [16, 0, 16, 16], ""));
    let files = folder(&[
        ("tilebeam.toml", "rules = 2\nlevels = ['\u{e9}.tmx']"),
        ("e\u{301}.tmx", &map),
        ("actors/be\u{301}be\u{301}.rhai", "fn on_start(me) { print(\"born\"); go_to(\"\u{e9}\"); }"),
    ]);
    let (status, _, said) = tilebeam(files.path(), "run . --level \u{e9} --frames 5");
    assert_eq!((status, said.trim()), (0, "born"));
}

#[test]
fn a_mistake_in_the_arguments_prints_no_control_character() {
    let (status, _, said) = tilebeam(folder(&[]).path(), "check a.tmx b\u{9b}2J.tmx");
    assert!(status == 2 && said.contains(r"b\u009b2J.tmx"), "{said}");
}
