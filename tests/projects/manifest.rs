//! `tilebeam.toml`, and the pictures and map properties that go with it.

use image::{Rgba, RgbaImage};
use serde_json::Value;
use tilebeam::{Bitmap, Color, Rect};

use crate::support::{folder, object, repository, tmx, write};
use crate::{FLAT, feet, in_level, load, play, project};

const COLORS: [[u8; 4]; 3] = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255]];

/// Three frames of 8×8 and 50 ms in [`COLORS`], a tag `spin` that goes to and fro, and a slice.
fn aseprite() -> Vec<u8> {
    let words = |words: &[u16]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
    let sized = |parts: &[&[u8]]| [&(parts.concat().len() as u32 + 4).to_le_bytes()[..], &parts.concat()].concat();
    let layer = sized(&[&words(&[0x2004, 1, 0, 0, 0, 0, 0, 255, 0, 0])]);
    let tags = sized(&[&words(&[0x2018, 1, 0, 0, 0, 0, 0, 2]), &[2], &[0; 12], &words(&[4]), b"spin"]);
    let slice = sized(&[&words(&[0x2022, 1, 0, 0, 0, 0, 0, 6]), b"hitbox", &words(&[0, 0, 1, 0, 2, 0, 5, 0, 6, 0])]);
    let frame = |color: [u8; 4], others: &[&[u8]]| {
        let cel = sized(&[&words(&[0x2005, 0, 0, 0]), &[255], &[0; 9], &words(&[8, 8]), &color.repeat(64)]);
        let count = others.len() as u16 + 1;
        sized(&[&words(&[0xf1fa, count, 50, 0, count, 0]), &others.concat(), &cel])
    };
    let mut header = words(&[0xa5e0, 3, 8, 8, 32, 1]);
    header.resize(124, 0);
    sized(&[&header, &frame(COLORS[0], &[&layer, &tags, &slice]), &frame(COLORS[1], &[]), &frame(COLORS[2], &[])])
}

fn color_at(picture: &Bitmap, x: i32, y: i32) -> Option<usize> {
    COLORS.iter().position(|&[r, g, b, a]| picture.get(x, y) == Color::rgba(r, g, b, a))
}

#[test]
fn sheets_and_aseprite_tags_animate_and_slices_are_hitboxes() {
    let manifest = "script = 'a.rhai'
        [sprites]
        a = 'a.aseprite'
        b = { file = 'b.png', size = [8, 8], ms = 50, frames = [0, 1, 2], hitbox = [0, 1, 2, 3], animations = { back = [2, 1] } }";
    let script = r#"fn on_draw() { sprite("a-spin", 0, 0); sprite("b", 10, 0); sprite("b-back", 20, 0); }"#;
    let files = folder(&[("tilebeam.toml", manifest), ("a.rhai", script)]);
    write(&files.path().join("a.aseprite"), aseprite());
    RgbaImage::from_fn(24, 8, |x, _| Rgba(COLORS[x as usize / 8])).save(files.path().join("b.png")).unwrap();
    let rom = load(&files);
    let hitboxes = ["a-spin", "b"].map(|name| rom.hitbox(rom.picture(name).unwrap()));
    assert_eq!(hitboxes, [Some(Rect::new(1, 2, 5, 6)), Some(Rect::new(0, 1, 2, 3))]);
    let mut console = in_level(&rom);
    let seen = ["1 -", "3 -", "3 -", "3 -", "3 -"].map(|script| {
        play(&mut console, script);
        [4, 14, 24].map(|x| color_at(&console.screenshot(), x, 4).unwrap())
    });
    assert_eq!(seen, [[0, 0, 2], [1, 1, 1], [2, 2, 2], [1, 0, 1], [0, 1, 2]]);
}

#[test]
fn a_font_of_the_games_own_sets_its_text() {
    let manifest = "script = 'a.rhai'\n[font]\nfile = 'font.png'\nsize = [4, 4]\ncharacters = 'aé'";
    let script = r#"fn on_draw() { text(0, 0, "éa", #{ color: 0xff0000 }); }"#;
    let files = folder(&[("tilebeam.toml", manifest), ("a.rhai", script)]);
    let font = RgbaImage::from_fn(8, 4, |x, y| Rgba([255 * u8::from([(1, 1), (6, 3)].contains(&(x, y))); 4]));
    font.save(files.path().join("font.png")).unwrap();
    let mut console = in_level(&load(&files));
    play(&mut console, "1 -");
    let picture = console.screenshot();
    let inked = (0..256).map(|at| (at % 16, at / 16)).filter(|&(x, y)| color_at(&picture, x, y) == Some(0));
    assert_eq!(inked.collect::<Vec<_>>(), [(5, 1), (2, 3)]);
}

#[test]
fn the_manifest_tunes_the_hero_and_a_map_has_the_last_word() {
    let height = |words: &str| {
        let level = tmx(&[&["", "", "", ""], &FLAT[..]].concat(), words, "");
        let files = project("[hero]\njump_height = 2", "", &[("one.tmx", &level)]);
        let mut console = in_level(&load(&files));
        play(&mut console, "2 -");
        let bottoms = (0..60).map(|_| (play(&mut console, "1 a"), feet(&console).1).1);
        (128 - bottoms.min().unwrap() + 8) / 16
    };
    assert_eq!([height(""), height("jump_height=5")], [2, 5]);
}

#[test]
fn map_properties_give_a_gradient_a_ripple_and_a_palette_cycle() {
    let picture = |properties: &[(&str, &str)], ticks: u32| {
        let list: String =
            properties.iter().map(|(name, value)| format!(r#"<property name="{name}" value="{value}"/>"#)).collect();
        let level = tmx(&FLAT, "", "").replacen("<properties>", &format!("<properties>{list}"), 1);
        let mut console = in_level(&load(&project("profile = 'gb'", "", &[("one.tmx", &level)])));
        play(&mut console, &format!("{ticks} -"));
        console.screenshot()
    };
    let (plain, sky) = (picture(&[], 1), picture(&[("sky", "#000000 #00008f")], 1));
    assert_eq!([20, 40].map(|y| sky.get(150, y)), [20, 40].map(Color::hex));
    let ground = (0..144).rfind(|&y| plain.get(80, y) != plain.get(150, 20)).unwrap();
    let Color { r, g, b, .. } = plain.get(80, ground);
    let cycle = [("cycle", &*format!("#{r:02x}{g:02x}{b:02x} #ff0000")), ("cycle_ticks", "10")];
    assert_eq!([5, 15, 25].map(|ticks| color_at(&picture(&cycle, ticks), 80, ground)), [None, Some(0), None]);
    assert_ne!(picture(&[("ripple", "4")], 1), plain);
}

#[test]
fn a_mistake_is_given_its_line_and_a_suggestion() {
    for (manifest, line, cure) in [
        ("titel = 'A'", 2, "did you mean `title`"),
        ("[hero]\n\njump_hieght = 3", 4, "did you mean `jump_height`"),
        ("[menus]\naccent = 7", 3, "text"),
        ("[sprites]\na = 'gone.png'", 3, "gone.png"),
        ("title = “A”", 2, "straight quotes"),
        ("version = 2\nnovelty = 1", 2, "newer Tilebeam"),
    ] {
        let files = project(manifest, "", &[]);
        let error = tilebeam::LoadOptions::default().load(files.path());
        let problems = error.map_or_else(|error| error.problems().to_vec(), |(_, report)| report.warnings);
        let said = format!("{:#}", problems[0]);
        assert!(said.contains(&format!("tilebeam.toml:{line}:")) && said.contains(cure), "{said}");
    }
}

#[test]
fn a_scripted_class_is_no_misspelling() {
    let files = project("", &object(1, "coins", [0, 0, 8, 8], "own=1"), &[("actors/coins.rhai", "")]);
    assert_eq!(tilebeam::LoadOptions::default().load(files.path()).unwrap().1.warnings, []);
}

#[test]
fn a_new_project_teaches_tiled_the_whole_vocabulary_and_overwrites_nothing() {
    let files = folder(&[("used/levels/second.tmx", "mine")]);
    assert!(tilebeam::internal::create_project(files.path().join("used"), Default::default(), "tilebeam").is_err());
    assert_eq!(std::fs::read_dir(files.path().join("used")).unwrap().count(), 1);

    let name = "Zoë's game";
    tilebeam::internal::create_project(files.path().join(name), Default::default(), "tilebeam").unwrap();
    assert_eq!(tilebeam::load(files.path().join(name)).unwrap().title(), name);
    let text = std::fs::read_to_string(files.path().join(format!("{name}/{name}.tiled-project"))).unwrap();
    assert_eq!(serde_json::from_str::<Value>(&text).unwrap()["commands"][0]["arguments"], "play %mapfile");
    let manual = std::fs::read_to_string(repository("docs/classes.md")).unwrap();
    let words: Vec<_> = manual
        .lines()
        .filter_map(|line| line.strip_prefix("| `").or(line.strip_prefix("### `"))?.split('`').next())
        .collect();
    let missing: Vec<_> = words.iter().filter(|word| !text.contains(&format!(r#""name": "{word}""#))).collect();
    assert!(words.len() > 60 && missing.is_empty(), "{missing:?}");
}
