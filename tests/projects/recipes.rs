//! Plays each recipe of `docs/recipes.md`, as the page has it.

use crate::FLAT;
use crate::support::object;
use crate::trial::{Trial, complaints, count, write_project};

const PAGE: &str = include_str!("../../docs/recipes.md");

/// Starts a flat level with the files of a recipe, and these objects.
fn cook(heading: &str, objects: &str) -> Trial {
    let page = PAGE.replace('\r', "");
    let recipe = page.split("\n## ").find(|part| part.lines().next() == Some(heading)).expect(heading);
    let blocks = recipe.split("```rhai\n// ").skip(1).filter_map(|block| block.split("```").next());
    let files: Vec<_> = blocks.filter_map(|block| block.split_once('\n')).collect();
    let folder = write_project(&FLAT, "[hero]\nattack = true", objects, &files);
    assert_eq!(complaints(&folder), "");
    Trial::of(&folder)
}

fn at(class: &str, x: i32, words: &str) -> String {
    object(1, class, [x, 48, 16, 16], words)
}

#[test]
fn every_recipe_has_a_test() {
    for heading in PAGE.lines().filter_map(|line| line.strip_prefix("## ")) {
        assert!(include_str!("recipes.rs").contains(&format!("cook({heading:?}")), "{heading}");
    }
}

#[test]
fn a_glide() {
    // A plain jump is over in under 50 ticks.
    let mut trial = cook("A glide", "");
    assert_eq!(trial.play("70 a"), "jump");
    assert_eq!(trial.play("40 -"), "land");
}

#[test]
fn a_ground_pound() {
    let mut trial = cook("A ground pound", &at("walker", 40, "speed=0"));
    assert_eq!(count(&trial.play("15 a, 1 down, 15 -"), "defeat"), 1);
    assert_eq!(count(&trial.play("9 -, 1 a"), "jump"), 1);
}

#[test]
fn a_power_that_wears_off() {
    let mut trial = cook("A power that wears off", &at("feather", 48, ""));
    trial.play("30 right, 250 -");
    assert_eq!(trial.ask("hero.jump_height"), "6");
    trial.play("60 -");
    assert_eq!(trial.ask("hero.jump_height"), "3.5");
}

#[test]
fn an_enemy_with_a_shield() {
    for (facing, defeats) in [(-1, 0), (1, 1)] {
        let mut trial = cook("An enemy with a shield", &at("guard", 34, "speed=0"));
        trial.ask(&format!(r#"let guard = all("guard")[0]; guard.facing = {facing};"#));
        assert_eq!(count(&trial.play("1 b, 30 -"), "defeat"), defeats);
    }
}

#[test]
fn a_shop() {
    let mut trial = cook("A shop", &at("merchant", 16, ""));
    trial.ask("add_coins(30)");
    trial.press("up a a up a down a b");
    assert_eq!(trial.ask("[coins(), hero.lamp, hero.max_health]"), "[20, 5, 3]");
}

#[test]
fn an_inventory() {
    let mut trial = cook("An inventory", "");
    trial.ask(r#"grant("rope"); grant("potion"); hero.health = 1;"#);
    trial.press("r down a");
    assert_eq!(trial.ask("[hero.health, items()]"), r#"[3, ["rope"]]"#);
}

#[test]
fn a_counter_in_the_status_bar() {
    let mut trial = cook("A counter in the status bar", "");
    trial.play("1 a, 25 -, 1 a, 25 -");
    let mut plain = Trial::new("", "", &[("game.rhai", r#"fn on_draw() { status("Jumps 2"); }"#)]);
    plain.play("1 a, 25 -, 1 a, 25 -");
    assert!(trial.picture().to_rgba() == plain.picture().to_rgba());
}

#[test]
fn a_button_to_click() {
    let mut trial = cook("A button to click", "");
    assert_eq!([trial.click(80, 25), trial.click(30, 25)], ["", "options"]);
}

#[test]
fn code_that_several_scripts_share() {
    let mut trial = cook("Code that several scripts share", &at("walker", 200, "speed=0"));
    trial.ask(r#"all("walker")[0].hurt(1)"#);
    trial.play("90 -");
    assert_eq!(
        trial.ask(r#"all("coin").map(|coin| [sign(coin.x - 208), coin.grounded])"#),
        "[[-1, true], [0, true], [1, true]]"
    );
}
