//! The hero fits the level.

use proptest::prelude::*;

use crate::sketch::{FIGURE_COLOR, Opened, Sketch, named, picture, point};
use crate::support::seeded;

fn floor() -> Sketch {
    Sketch::new(40, 20).tiles("Ground", &["########################################"])
}

fn height(sketch: &Sketch) -> i32 {
    sketch.open().play("1 -").hero().h
}

#[test]
fn his_size_comes_from_the_marker_the_doors_or_the_creatures() {
    // The stock hero is 14 sixteenths of a tile tall.
    assert_eq!(height(&floor().objects("Things", &[named("player", [16, 288, 16, 16], "")])), 14);
    assert_eq!(height(&floor().objects("Things", &[named("player", [16, 272, 16, 32], "")])), 28);
    assert_eq!(
        height(&floor().objects("Things", &[point("player", 24, 304), picture("door", 'D', [500, 240, 40, 64], "")])),
        28
    );
    assert_eq!(
        height(&floor().objects("Things", &[point("player", 24, 304), picture("orc", 'c', [300, 240, 64, 64], "")])),
        42
    );
}

#[test]
fn he_stays_small_where_a_large_hero_would_not_get_through() {
    let mut tunnel = vec!["      ####"; 18];
    tunnel.extend(["", ""]);
    let sketch = floor().tiles("solid", &tunnel).objects("Things", &[named("player", [16, 256, 32, 48], "")]);
    assert_eq!(height(&sketch), 14);
}

#[test]
fn he_wears_the_maps_own_figure_but_never_an_editors_letter() {
    let with_marker = |tile: char| {
        floor()
            .objects(
                "Things",
                &[picture("hero", tile, [16, 288, 16, 16], "").replace(r#"name="hero""#, r#"type="Player""#)],
            )
            .open()
    };
    assert!(with_marker('c').play("5 -").pixels_of(FIGURE_COLOR) > 100);
    assert_eq!(with_marker('L').play("5 -").pixels_of(tilebeam::Color::hex(0xff0000)), 0);
}

#[test]
fn a_wide_figure_still_fits_a_shaft_of_one_tile() {
    let level = floor().objects("Things", &[picture("hero", 'c', [16, 288, 20, 16], "")]).open();
    assert_eq!(level.play("1 -").hero().size(), tilebeam::Point::new(13, 16));
}

/// A gap of so many tiles, and then a cliff of so many, with the goal on top.
fn obstacle(gap: usize, cliff: usize, words: &str) -> Opened {
    let far = format!("{}{}", " ".repeat(10 + gap), "#".repeat(30 - gap));
    let lowest = format!("{}{}", "#".repeat(10), &far[10..]);
    let mut rows = vec![far.as_str(); cliff];
    rows.push(&lowest);
    let goal = named("goal", [600, 432 - 16 * cliff as i32, 16, 32], "").replace("name=", "type=");
    let things = [point("player", 24, 464), goal];
    Sketch::new(40, 30).with(words).tiles("solid", &rows).objects("Things", &things).open()
}

#[test]
fn he_gets_the_least_help_that_reaches_the_end() {
    // The stock jump is 3.5 tiles high. The higher ones are 4.4 and 5.4, and a double jump adds three quarters.
    let cases = [
        (3, ""),
        (4, "given a higher jump,"),
        (5, "given a higher jump,"),
        (6, "given a double jump,"),
        (9, "given a wall jump,"),
    ];
    for (cliff, help) in cases {
        let level = obstacle(0, cliff, "");
        assert!(
            if help.is_empty() { !level.says("given") } else { level.says(help) },
            "{cliff}: {:#?}",
            level.report.maps[0].findings
        );
        assert!(level.solve().has("goal"));
    }
}

#[test]
fn the_player_is_told_of_the_help() {
    let gold = tilebeam::Color::hex(0xffc93f);
    let with_help = obstacle(0, 6, "").play("10 -").pixels_of(gold);
    let without = obstacle(0, 3, "").play("10 -").pixels_of(gold);
    assert!(with_help > without + 100, "{with_help} and {without}");
}

#[test]
fn an_author_who_states_the_jump_gets_no_help() {
    let level = obstacle(0, 6, "jump_height=3.5");
    assert!(!level.says("given"));
    assert!(level.warns("no route"));
}

proptest! {
    #![proptest_config(seeded(16))]

    /// The solver plays the real game, and so is an independent judge of the model.
    #[test]
    fn help_is_given_just_where_the_real_game_needs_it(gap in 0..8_usize, cliff in 0..6_usize) {
        let stock_can = obstacle(gap, cliff, "jump_height=3.5").try_solving(1500).is_some();
        let level = obstacle(gap, cliff, "");
        prop_assert!(!(stock_can && level.says("given")), "the stock hero can do it");
        prop_assert!(level.try_solving(20_000).is_some(), "it cannot be done");
    }
}
