//! The hero's further moves, and what scripts can do with him. His box is 10 by 14, and his feet start at 24,64.

use image::{Rgba, RgbaImage};
use proptest::prelude::*;
use tempfile::TempDir;
use tilebeam::Game;

use crate::FLAT;
use crate::support::{object, seeded};
use crate::trial::{Files, Trial, count, write_project};

/// Returns how far his feet rise in a jump with the button held.
fn jump_height(trial: &mut Trial) -> i32 {
    let floor = trial.feet().1;
    let mut highest = floor;
    for _ in 0..90 {
        trial.play("1 a");
        highest = highest.min(trial.feet().1);
    }
    trial.play("5 -");
    floor - highest
}

fn dummy(x: i32, words: &str) -> String {
    object(1, "walker", [x, 48, 16, 16], &format!("speed=0 health=9 {words}"))
}

/// A project whose hero has frames of 64 by 16 and 100 ms, and the same box as ever.
fn drawn_hero(sheet: &str, objects: &str, files: Files) -> TempDir {
    let manifest = format!(
        "[hero]\nattack = true\n[sprites.hero]\nfile = 'hero.png'\nsize = [64, 16]\nhitbox = [10, 2, 10, 14]\n{sheet}"
    );
    let folder = write_project(&FLAT, &manifest, objects, files);
    RgbaImage::from_fn(256, 16, |x, _| Rgba([x as u8, 0, 0, 255])).save(folder.path().join("hero.png")).unwrap();
    folder
}

#[test]
fn a_script_sets_his_tuning_and_gives_it_back() {
    let mut trial = Trial::new("", "", &[]);
    assert_eq!(trial.ask("[hero.jump_height, hero.speed, hero.dash, hero.max_health]"), "[3.5, 6, false, 3]");
    let usual = jump_height(&mut trial);
    trial.ask("hero.jump_height = 1.75; hero.max_health = 7; hero.dash = true;");
    assert!((jump_height(&mut trial) - usual / 2).abs() <= 2);
    assert_eq!(count(&trial.play("1 x"), "dash"), 1);

    trial.play("40 -");
    trial.ask("hero.jump_height = ()");
    assert_eq!(jump_height(&mut trial), usual);
    assert_eq!(trial.ask("[hero.health, hero.max_health]"), "[3, 7]");
}

#[test]
fn he_comes_back_at_the_respawn_point_with_what_he_was_given() {
    let mut trial = Trial::new("", "", &[]);
    // Nothing hurts him until a button has been pressed.
    trial.play("1 right");
    trial.ask("hero.respawn_x = 200; hero.max_health = 5; hero.hurt(9);");
    assert_eq!(count(&trial.play("90 -"), "respawn"), 1);
    assert_eq!((trial.feet(), trial.ask("hero.health")), ((200, 64), "5".into()));
}

#[test]
fn an_animation_plays_once_reports_its_frames_and_gives_way_to_the_stock_poses() {
    let script = r#"
        fn on_tick(me) { if pressed("y") { me.play("hero-wave"); } }
        fn on_frame(me, frame) { if me.playing { print(frame); } }
        fn on_event(me, name) { if name == "animation-end" { print("ended"); } }"#;
    let sheet = "animations = { idle = [0], run = [0, 1], wave = [1, 2, 3] }";
    let mut trial = Trial::of(&drawn_hero(sheet, "", &[("actors/player.rhai", script)]));
    // Three frames of 100 ms are 18 ticks.
    assert_eq!(trial.play("1 y, 16 right"), "0 1 2");
    assert_eq!(trial.ask("hero.sprite"), "hero-wave");
    assert_eq!(trial.play("3 right"), "ended animation-end");
    assert_eq!(trial.ask("hero.sprite"), "hero-run");

    trial.ask(r#"hero.sprite = "hero-wave""#);
    trial.play("60 right");
    assert_eq!(trial.ask("let was = hero.sprite; hero.sprite = (); was"), "hero-wave");
    trial.play("1 right");
    assert_eq!(trial.ask("hero.sprite"), "hero-run");
    trial.assert_in_sync("2 -, 1 y, 30 right");
}

#[test]
fn a_script_takes_over_his_movement_until_it_hands_back_or_he_is_hurt() {
    let mut trial = Trial::new("", "", &[]);
    trial.ask(r#"hero.take_over("slide"); hero.vx = 2;"#);
    trial.play("10 left+a");
    assert_eq!((trial.feet(), trial.ask("hero.state")), ((44, 64), "slide".into()));
    trial.ask("hero.hand_back()");
    trial.play("40 left");
    assert!(trial.feet().0 < 24);

    trial.ask(r#"hero.take_over("slide"); hero.hurt(1);"#);
    trial.play("60 -");
    assert_eq!(count(&trial.play("1 a"), "jump"), 1);
    assert!(trial.ask(r#"create("coin", 0, 0).take_over("x")"#).contains("hero"));
}

#[test]
fn without_gravity_he_stays_where_a_jump_has_taken_him() {
    let mut trial = Trial::new("", "", &[]);
    trial.ask("hero.gravity = false");
    assert_eq!(trial.play("5 a, 60 -"), "jump");
    let height = trial.feet().1;
    trial.play("60 -");
    assert!(height < 64 && trial.feet().1 == height);
    trial.ask("hero.gravity = true");
    assert_eq!(trial.play("60 -"), "land");
}

#[test]
fn he_crawls_through_a_gap_and_cannot_stand_up_in_it() {
    // The roof leaves ten pixels, and he is eight high when he crouches.
    let roof = object(1, "solid", [48, 0, 48, 54], "");
    let mut upright = Trial::new("", &roof, &[]);
    upright.play("120 down+right");
    assert_eq!(upright.feet().0, 43);

    let mut trial = Trial::new("[hero]\ncrouch = true", &roof, &[]);
    trial.play("60 down+right, 10 -");
    assert_eq!(trial.ask("[hero.x > 53, hero.h]"), "[true, 8]");
    trial.play("90 right");
    assert_eq!(trial.ask("[hero.x > 101, hero.h]"), "[true, 14]");
}

#[test]
fn he_catches_a_ledge_that_is_too_high_to_jump_onto() {
    // The wall is four tiles high, and a jump rises three and a half.
    let rows = ["", "", "  #####", "  #####", "  #####", " @#####", "#######"];
    let mut without = Trial::on(&rows, "", "", &[]);
    without.play("90 right+a, 30 up");
    assert_eq!(without.feet().1, 96);

    let mut trial = Trial::on(&rows, "[hero]\nledge_grab = true", "", &[]);
    assert_eq!(count(&trial.play("60 right+a, 60 -"), "grab"), 1);
    assert_eq!(trial.feet(), (27, 32 + 14));
    trial.play("20 up, 30 -");
    assert!(trial.feet().0 > 32 && trial.feet().1 == 32, "{:?}", trial.feet());
}

#[test]
fn the_last_blow_of_a_combo_does_double_and_a_late_press_starts_again() {
    // The wall keeps the enemy from being pushed out of reach.
    let objects = [dummy(32, ""), object(2, "solid", [48, 0, 16, 64], "")].concat();
    let health_after = |buttons: &str| {
        let mut trial = Trial::new("[hero]\nattack = true", &objects, &[]);
        trial.play(buttons);
        trial.ask(r#"all("walker")[0].health"#)
    };
    assert_eq!(health_after(&"1 b, 21 -,".repeat(3)), "5");
    assert_eq!(health_after(&"1 b, 60 -,".repeat(3)), "6");
    assert_eq!(health_after("1 up+b, 60 -"), "9");

    let mut trial = Trial::new("[hero]\nattack = true", "", &[]);
    let blows = ["1 b, 19 -", "1 b, 19 -", "1 b, 5 -", "60 -"].map(|buttons| {
        trial.play(buttons);
        trial.ask("hero.blow")
    });
    assert_eq!(blows, ["0", "0", "3", "0"]);
}

#[test]
fn a_struck_enemy_is_safe_for_as_long_as_it_says() {
    let objects = [dummy(32, "safe_seconds=2"), object(2, "solid", [48, 0, 16, 64], "")].concat();
    let mut trial = Trial::new("[hero]\nattack = true", &objects, &[]);
    assert_eq!(count(&trial.play(&"1 b, 49 -,".repeat(4)), "hit"), 2);
}

#[test]
fn a_blow_hits_where_and_when_the_sprite_says() {
    // The box reaches from 30 to 40 pixels beyond his own, whose right edge is at 29, in the third frame alone.
    let sheet = "animations = { idle = [0], attack = [1, 2, 3] }\nstrikes = { 3 = [50, 4, 10, 8] }";
    let hits_by =
        |x: i32, buttons: &str| count(&Trial::of(&drawn_hero(sheet, &dummy(x, ""), &[])).play(buttons), "hit");
    assert_eq!([hits_by(56, "1 b, 10 -"), hits_by(56, "1 b, 14 -")], [0, 1]);
    assert_eq!([hits_by(32, "1 b, 30 -"), hits_by(80, "1 b, 30 -")], [0, 0]);
}

#[test]
fn a_downward_blow_bounces_off_spikes() {
    let rows = ["", " @", "", "", "", "^^^^", "####"];
    let mut trial = Trial::on(&rows, "[hero]\nattack = true", "", &[]);
    let said = trial.play("8 -, 1 down+b, 22 -");
    assert_eq!(said, "attack bounce");
    assert!(trial.feet().1 < 64);
}

#[test]
fn without_stomp_landing_on_an_enemy_hurts_the_hero() {
    let rows = ["", " @", "", "", "####"];
    let first_event = |manifest| Trial::on(&rows, manifest, &dummy(16, ""), &[]).play("1 right, 19 -");
    assert!(first_event("").contains("stomp"));
    assert_eq!(first_event("[hero]\nstomp = false"), "hurt");
}

#[test]
fn a_write_that_nothing_would_read_is_an_error_that_says_what_to_do() {
    let mut trial = Trial::new("", &dummy(200, ""), &[]);
    for (line, cure) in [
        (r#"let it = all("walker")[0]; it.vx = 3;"#, "`pace`"),
        ("hero.pace = 2", "`speed`"),
        (r#"hero.state = "fly""#, "`take_over`"),
        ("level.hud = false", "`show_status`"),
        ("hero.attacking = true", "attacking"),
        (r#"hero.dash = "yes""#, "dash"),
    ] {
        let reply = trial.ask(line);
        assert!(reply.contains(cure), "{line}: {reply}");
    }
    assert_eq!(
        trial.ask(r#"let it = all("walker")[0]; it.damage = 2; it.speed = 1.5; [it.damage, it.speed]"#),
        "[2, 1.5]"
    );
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn with_every_move_he_never_ends_up_in_a_wall(presses in prop::collection::vec((1..25u32, 0..10usize), 60)) {
        const BUTTONS: [&str; 10] =
            ["right", "left", "right+a", "left+a", "down+right", "down+left", "up", "b+down", "x", "down+a"];
        let rows = ["############", "#          #", "#   ##   # #", "#    #     #", "##   #  ## #", "#@         #", "############"];
        let moves = "[hero]\ncrouch = true\nledge_grab = true\nattack = true\ndash = true\ndouble_jump = true";
        let mut trial = Trial::on(&rows, moves, &object(1, "solid", [48, 80, 32, 6], ""), &[]);
        for (ticks, button) in presses {
            trial.play(&format!("{ticks} {}", BUTTONS[button]));
            let rect = trial.console.game().hero().unwrap().rect;
            let is_in_wall = |x: i32, y: i32| rows[y as usize / 16].as_bytes()[x as usize / 16] == b'#';
            for (x, y) in [(0, 0), (rect.w - 1, 0), (0, rect.h - 1), (rect.w - 1, rect.h - 1)] {
                prop_assert!(!is_in_wall(rect.x + x, rect.y + y), "{:?}", rect);
            }
            prop_assert!(!rect.overlaps(tilebeam::Rect::new(48, 80, 32, 6)), "{:?}", rect);
        }
    }
}
