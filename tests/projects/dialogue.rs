//! Dialogue from Tiled and from scripts.

use proptest::prelude::*;
use tilebeam::{Bitmap, Color};

use crate::support::{object, seeded};
use crate::trial::{Trial, count};

const ACCENT: Color = Color::hex(0xffc93f);

fn talking(steps: &str) -> Trial {
    Trial::new("", "", &[("game.rhai", &format!("fn on_start() {{ sequence([{steps}]); }}"))])
}

/// Returns the middle of the bar that marks a list's cursor.
pub(crate) fn cursor_of(picture: &Bitmap, from_line: i32) -> (i32, i32) {
    let is_bar = |x: i32, y: i32| (x..x + 12).all(|x| picture.get(x, y) == ACCENT);
    let mut places = (from_line..picture.size().y).flat_map(|y| (0..picture.size().x - 12).map(move |x| (x, y)));
    let (x, y) = places.find(|&(x, y)| is_bar(x, y)).expect("there is no cursor");
    (x + 6, y + 6)
}

#[test]
fn the_world_waits_and_the_confirming_press_is_no_jump() {
    let objects =
        [object(1, "sign", [16, 48, 16, 16], "text=Hello speaker=Ann"), object(2, "walker", [200, 48, 16, 16], "")]
            .concat();
    let mut trial = Trial::new("", &objects, &[]);
    assert_eq!(trial.play("1 up, 1 -"), "read");
    let walker = trial.ask(r#"all("walker")[0].x"#);
    trial.play("200 -");
    assert_eq!(trial.ask(r#"all("walker")[0].x"#), walker);
    assert_eq!(trial.play("30 a"), "");
    assert_ne!(trial.ask(r#"all("walker")[0].x"#), walker);
}

#[test]
fn an_answer_in_tiled_switches_on_its_own_target() {
    let objects = [
        object(1, "sign", [16, 48, 16, 16], "text=Well? choice1=Talk target1=2 choice2=Open target2=3"),
        object(2, "speech", [0, 0, 16, 16], "text=Later target=4"),
        object(3, "gate", [128, 0, 16, 64], ""),
        object(4, "upgrade", [16, 48, 16, 16], "wait=true grants=dash"),
    ];
    let mut trial = Trial::new("", &objects.concat(), &[]);
    assert_eq!(trial.press("up down a"), "read answer gate");
    assert_eq!(trial.press("up a a"), "read answer read upgrade");
    trial.assert_in_sync("2 -, 1 up, 40 -, 1 down, 1 a, 9 -");
}

#[test]
fn a_sign_whose_requirement_is_met_is_read_before_another_in_its_place() {
    let objects = [
        object(1, "sign", [16, 48, 16, 16], "text=Before"),
        object(2, "sign", [16, 48, 16, 16], "text=After requires=dash target=3"),
        object(3, "gate", [128, 0, 16, 64], ""),
    ];
    let mut trial = Trial::new("", &objects.concat(), &[]);
    assert_eq!(trial.press("up a"), "read");
    trial.ask(r#"grant("dash")"#);
    assert_eq!(trial.press("up a"), "read gate");
}

#[test]
fn only_the_sign_that_would_be_read_is_drawn() {
    let sign = |id: u32, words: &str| object(id, "sign", [96, 48, 16, 16], &format!("text=Hi {words}"));
    let picture_of = |objects: &[String], line: &str| {
        let mut trial = Trial::new("", &objects.concat(), &[]);
        trial.ask(line);
        trial.picture().to_rgba()
    };
    let both = [sign(1, "sprite=key"), sign(2, "sprite=heart requires=dash")];
    assert!(picture_of(&both, "()") == picture_of(&[sign(1, "sprite=key")], "()"));
    assert!(picture_of(&both, r#"grant("dash")"#) == picture_of(&[sign(1, "sprite=heart")], "()"));
    assert!(picture_of(&both, "()") != picture_of(&[sign(1, "sprite=key facing=left")], "()"));
}

#[test]
fn a_sequence_takes_the_branch_of_the_answer_and_then_goes_on_with_the_level_still() {
    let steps = r#"
        #{ speaker: "Ann", text: "Which?", cancel: true, choices: [
            #{ text: "One", then: [|| print("one"), "Good."] },
            #{ text: "Two", enabled: false, then: || print("two") },
            "Three",
        ] },
        || print(`${answer()}@${ticks()}`)"#;
    let said_after = |buttons: &str| {
        let mut trial = talking(steps);
        trial.play("60 -");
        trial.press(buttons).replace("answer", "").replace("read", "").split_whitespace().collect::<Vec<_>>().join(" ")
    };
    assert_eq!(said_after("a a"), "one 0@1");
    assert_eq!(said_after("down a down a"), "2@1");
    assert_eq!(said_after("up a"), "2@1");
    assert_eq!(said_after("b"), "-1@1");
    talking(steps).assert_in_sync("60 -, 1 a, 30 -, 1 a, 9 -");
}

#[test]
fn a_long_list_scrolls_and_takes_a_click() {
    let rows: Vec<String> = (0..100).map(|number| format!("\"Row {number}\"")).collect();
    let mut trial = talking(&format!("#{{ choices: [{}] }}, || print(answer())", rows.join(",")));
    trial.play("20 -");
    trial.play(&"1 down, 1 -,".repeat(60));
    let (x, y) = cursor_of(&trial.picture(), 14);
    // A row is 13 pixels high.
    assert_eq!(trial.click(x, y - 2 * 13), "58 answer");
}

proptest! {
    #![proptest_config(seeded(10))]

    /// The letter `█` is all ink, so the pixels that the pages show can be counted against the text.
    #[test]
    fn every_letter_of_any_text_is_shown_once(
        words in prop::collection::vec(1..70usize, 1..40),
        profile in prop::sample::select(vec!["gb", "nes", "wide", "96x64"]),
    ) {
        let font = "STARTFONT 2.1\nFONT_ASCENT 9\nFONT_DESCENT 2\nENCODING 9608\nDWIDTH 5 0\nBBX 4 3 0 2\nBITMAP\nF0\nF0\nF0\n";
        let text: Vec<String> = words.iter().map(|&letters| "█".repeat(letters)).collect();
        let script = format!(r#"fn on_start() {{ sequence(["{}", || print("done")]); }}"#, text.join(" "));
        let manifest = format!("profile = '{profile}'\n[font]\nfile = 'a.bdf'\n[menus]\npaper = '#ff00ff'\n[map]\nhud = false");
        let mut trial = Trial::new(&manifest, "", &[("game.rhai", &script), ("a.bdf", font)]);
        let mut shown = 0;
        for _ in 0..2000 {
            trial.play("160 -");
            let picture = trial.picture();
            let is_ink = |x: i32, y: i32| picture.get(x, y) == Color::hex(0xff00ff);
            // The frame is of the same colour, but only one pixel thick.
            let is_letter = |x: i32, y: i32| (0..4).all(|right| (0..3).all(|down| is_ink(x + right, y + down)));
            let size = picture.size();
            shown += (0..size.y - 2).map(|y| (0..size.x - 3).filter(|&x| is_letter(x, y)).count()).sum::<usize>();
            if count(&trial.play("1 a"), "done") == 1 {
                break;
            }
        }
        prop_assert_eq!(shown, words.iter().sum::<usize>());
    }
}
