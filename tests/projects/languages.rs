//! Fonts, the breaking of rows, and translations.

use std::fs;

use image::{Rgba, RgbaImage};
use proptest::prelude::*;
use tilebeam::internal::{Target, pack, translation_file};
use tilebeam::{Bitmap, Color, LoadOptions, Progress, Rom};

use crate::support::{object, repository, seeded, write};
use crate::trial::{Trial, complaints, write_project};
use crate::{FLAT, Seat, load};

const INK: Color = Color::hex(0xff00ff);

fn writing(text: &str) -> String {
    format!(r#"fn on_draw() {{ text(20, 20, "{text}", #{{ color: 0xff00ff }}); }}"#)
}

fn written(text: &str) -> Bitmap {
    Trial::new("", "", &[("game.rhai", &writing(text))]).picture()
}

/// Counts the pixels of ink in each of some columns, from the start of the text.
fn ink_by_column(rom: &Rom, columns: i32) -> Vec<usize> {
    let mut console = crate::in_level(rom);
    crate::play(&mut console, "1 -");
    let picture = console.screenshot();
    (20..20 + columns).map(|x| (0..60).filter(|&y| picture.get(x, y) == INK).count()).collect()
}

#[test]
fn the_built_in_font_has_the_alphabets_and_tells_their_letters_apart() {
    let text = "Größe déjà Łódź Příliš Őrült Þórður ışığı Ģirts șț Tiếng Việt ừỡặ Ελλάδα ώς Съешь ёж Їжак ђ ひらがな カタカナー。";
    assert_eq!(complaints(&write_project(&FLAT, "", "", &[("game.rhai", &writing(text))])), "");
    let letters = ["e", "é", "è", "ê", "ế", "ề", "ệ", "ё", "ж", "ξ", "か", "が", "カ"];
    let pictures = letters.map(|letter| written(letter).to_rgba());
    for (index, picture) in pictures.iter().enumerate() {
        assert!(!pictures[..index].contains(picture), "{}", letters[index]);
    }
}

#[test]
fn an_accent_may_follow_its_letter() {
    assert!(written("Vie\u{323}\u{302}t e\u{301} и\u{306} か\u{3099}!").to_rgba() == written("Việt é й が!").to_rgba());
}

#[test]
fn check_names_the_letters_that_no_font_has() {
    let sign = object(1, "sign", [64, 48, 16, 16], "text=水");
    let said = complaints(&write_project(&FLAT, "title = 'ש'", &sign, &[("game.rhai", &writing("字"))]));
    for letter in ["水 (U+6C34)", "ש (U+05E9)", "字 (U+5B57)"] {
        assert!(said.contains(letter), "{said}");
    }
}

/// At 8 pixels, the blocks of these fonts are 1 by 5 for `i`, 5 by 6 for `W` and 7 by 8 for `字`, with one pixel after each.
#[test]
fn an_outline_font_is_proportional_and_a_web_export_has_the_same_pixels() {
    for name in ["blocks.ttf", "blocks.otf"] {
        let manifest = format!("[font]\nfile = '{name}'\nsize = 8");
        let folder = write_project(&FLAT, &manifest, "", &[("game.rhai", &writing("iW字"))]);
        write(&folder.path().join(name), fs::read(repository("tests/projects/fonts").join(name)).unwrap());
        assert_eq!(complaints(&folder), "");
        let expected = [5, 0, 6, 6, 6, 6, 6, 0, 8, 8, 8, 8, 8, 8, 8, 0];
        assert_eq!(ink_by_column(&load(&folder), 16), expected, "{name}");
        assert_eq!(load(&folder).text_width("iW 字"), 18);

        let (packed, _) = pack(folder.path(), Target::Web, None).unwrap();
        assert_eq!(ink_by_column(&LoadOptions::default().load_rom(&packed).unwrap().0, 16), expected, "{name}");
    }
}

#[test]
fn a_letter_comes_from_the_first_font_that_has_it() {
    let bdf = "STARTFONT 2.1\r\nFONTBOUNDINGBOX 4 8 0 -1\r\nSTARTCHAR a\r\nENCODING 97\r\nDWIDTH 3 0\r\nBBX 2 2 0 0\r\n\
        BITMAP\r\n80\r\nC0\r\nENDCHAR\r\nENDFONT\r\n";
    let manifest = "[[font]]\nfile = 'a.bdf'\n\
        [[font]]\nfile = 'b.png'\nsize = [8, 8]\ncharacters = 'ab'\nproportional = true\nspacing = 2";
    let folder = write_project(&FLAT, manifest, "", &[("game.rhai", &writing("aba")), ("a.bdf", bdf)]);
    // Each cell of the sheet has a bar of 3 by 4, which starts two pixels in.
    let sheet =
        RgbaImage::from_fn(16, 8, |x, y| Rgba([0, 0, 0, if (2..5).contains(&(x % 8)) && y < 4 { 255 } else { 0 }]));
    sheet.save(folder.path().join("b.png")).unwrap();
    assert_eq!(ink_by_column(&load(&folder), 11), [2, 1, 0, 4, 4, 4, 0, 0, 2, 1, 0]);
}

#[test]
fn a_font_that_cannot_be_used_is_refused_with_the_cause() {
    for (name, contents, cause) in [
        ("a.bdf", "STARTFONT 2.1\nFONT_ASCENT 8\nBBX 1 x 0 0\n", "line 3"),
        ("a.bdf", "STARTFONT 2.1\nFONT_ASCENT 8\n", "no letters"),
        ("a.bdf", "STARTFONT 2.1\nCHARSET_REGISTRY \"JISX0208.1990\"\nCHARSET_ENCODING \"0\"\n", "JISX0208"),
        ("a.ttf", "wOF2", "WOFF"),
        ("a.otf", "OTTO", "cannot be used"),
    ] {
        let manifest = format!("[font]\nfile = '{name}'\nsize = 8");
        let said = complaints(&write_project(&FLAT, &manifest, "", &[(name, contents)]));
        assert!(said.contains(cause) && said.contains(name), "{said}");
    }
}

#[test]
fn japanese_breaks_between_characters_but_not_before_punctuation() {
    let rom = tilebeam::starter_rom();
    let rows: Vec<_> = rom.wrap_text("あいう。「えお」かき", rom.text_width("あいう")).collect();
    assert_eq!(rows, ["あい", "う。", "「え", "お」か", "き"]);
}

const ENGLISH_AND_FRENCH: &str =
    "title = 'Cave'\n[languages]\nen = { name = 'English' }\nfr = { name = 'Français', file = 'fr.toml' }";

#[test]
fn a_translated_game_looks_as_one_that_was_written_in_that_language() {
    let script = |hello: &str, coins: &str| {
        format!(r#"fn on_start() {{ say("{hello}"); }} fn on_draw() {{ text(0, 200, tr("{coins}", #{{ n: 7 }})); }}"#)
    };
    let french = "[texts]\nCave = 'Grotte'\n'Hello' = 'Salut'\n'Coins: {n}' = '{n} pièces'\n[words]\nmusic = 'Musique'";
    let folder = write_project(
        &FLAT,
        ENGLISH_AND_FRENCH,
        "",
        &[("game.rhai", &script("Hello", "Coins: {n}")), ("fr.toml", french)],
    );
    let mut trial = Trial::at_title(&load(&folder), Progress::default());
    // The second row of the title screen is the language.
    assert_eq!(trial.press("down a"), "save");
    let mut trial = trial.next_day();
    trial.press("a");

    let native =
        write_project(&FLAT, "[words]\nmusic = 'Musique'", "", &[("game.rhai", &script("Salut", "{n} pièces"))]);
    let mut native = Trial::at_title(&load(&native), Progress::default());
    native.press("a");
    assert!(trial.picture().to_rgba() == native.picture().to_rgba());

    let english = write_project(&FLAT, "", "", &[("game.rhai", &script("Salut", "{n} pièces"))]);
    let mut english = Trial::at_title(&load(&english), Progress::default());
    english.press("a");
    let [translated, native, english] = [trial, native, english].map(|trial| {
        let mut seat = Seat::new(trial.console);
        seat.tap("F10");
        seat.frame()
    });
    assert!(translated == native && translated != english);
}

#[test]
fn check_finds_what_a_translation_lacks_and_the_file_for_translators_has_it_all() {
    let script = r#"fn on_start() { say("Hi \"you\""); say("Score " + coins()); say(tr("{n} left", #{ n: 1 })); }"#;
    let french = "[texts]\n'{n} left' = 'Il en reste'\nGone = 'Parti'";
    let sign = object(1, "sign", [64, 48, 16, 16], "text=One&#10;&#10;Two speaker=Ann choice1=Yes");
    let folder = write_project(&FLAT, ENGLISH_AND_FRENCH, &sign, &[("game.rhai", script), ("fr.toml", french)]);
    let said = complaints(&folder);
    for part in
        ["lacks {n}", "has no text `Gone`", "lacks 6 of the game's texts", "the engine's words", "cannot be translated"]
    {
        assert!(said.contains(part), "{part}: {said}");
    }

    let file: toml::Table = translation_file(&load(&folder), Some("fr")).parse().unwrap();
    let texts = file["texts"].as_table().unwrap();
    let mut originals: Vec<_> = texts.keys().map(String::as_str).collect();
    originals.sort_unstable();
    assert_eq!(originals, ["Ann", "Cave", "Gone", "Hi \"you\"", "One", "Two", "Yes", "{n} left"]);
    assert_eq!([texts["Gone"].as_str(), file["words"]["start"].as_str()], [Some("Parti"), Some("")]);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn rows_fit_and_lose_nothing_but_spaces(text in "[ a-cé\u{301}あ。\\-\n]{0,80}", width in 12..120) {
        thread_local! { static ROM: Rom = tilebeam::starter_rom(); }
        let rom = ROM.with(Rom::clone);
        let rows: Vec<_> = rom.wrap_text(&text, width).collect();
        prop_assert!(rows.iter().all(|row| rom.text_width(row) <= width), "{:?}", rows);
        prop_assert_eq!(rows.concat().replace(' ', ""), text.replace([' ', '\n'], ""));
    }
}
