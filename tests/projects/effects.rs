//! Light, rotation and the other effects from scripts and from Tiled, and crowds of scripted actors.

use tilebeam::{Bitmap, Color, Game, LoadOptions, RulesVersion};

use crate::support::{folder, object, tmx};
use crate::{FLAT, in_level, load, play, project};

const SCRIPTED: &str = "rules = 2\nprofile = '320x80'\nscript = 'game.rhai'\n[map]\nhud = false";

fn drawn(script: &str) -> Bitmap {
    let mut console = in_level(&load(&project(SCRIPTED, "", &[("game.rhai", script)])));
    play(&mut console, "2 -");
    assert_eq!(console.game().failure(), None);
    console.screenshot()
}

#[test]
fn a_script_makes_darkness_lights_and_windows() {
    let picture = drawn(
        "fn on_draw() {
            backdrop(0, 80, 0xc86432);
            darkness(0, 20, 0x333333);
            light(200, 10, 8, #{ core: 8 });
            fade(20, 30, 0x0000ff, 100);
            color_window(20, 25, 200, 210);
            color_window(25, 30, 210, 200);
        }",
    );
    let places = [(207, 10), (208, 10), (209, 24), (210, 24), (209, 25), (210, 25)];
    let colors = [0xc86432, 0x28140a, 0x0000ff, 0xc86432, 0xc86432, 0x0000ff];
    assert_eq!(places.map(|(x, y)| picture.get(x, y)), colors.map(Color::hex));
}

#[test]
fn half_a_turn_shows_a_sprite_an_actor_and_the_layers_upside_down() {
    let flipped = drawn(r#"fn on_draw() { sprite("hero", 99, 9, #{ flip_x: true, flip_y: true }); }"#);
    assert_eq!(drawn(r#"fn on_draw() { sprite("hero", 99, 9, #{ rotation: -180 }); }"#), flipped);

    let coin = |change: &str| drawn(&format!(r#"fn on_start() {{ let it = create("key", 99, 20); {change} }}"#));
    assert_eq!(coin("it.rotation = 180;"), coin("it.facing = -1; it.flip_y = true;"));
    assert_ne!(coin("it.rotation = 180;"), coin(""));

    let [upright, turned] = ["", "turn_layers(160, 40, 180, 1);"]
        .map(|call| drawn(&format!("fn on_draw() {{ hide_sprites(0, 80); {call} }}")));
    assert!((0..80).all(|y| (0..320).all(|x| turned.get(x, y) == upright.get(319 - x, 79 - y))));
}

#[test]
fn a_dark_map_is_lit_by_the_hero_and_by_lights_that_are_switched_on() {
    let objects = [
        object(1, "light", [152, 24, 16, 16], "radius=1 color=#ff0000"),
        object(2, "light", [232, 24, 16, 16], "radius=1 wait=true"),
        object(3, "trigger", [40, 0, 16, 64], "target=2"),
    ];
    let map = tmx(&FLAT, "darkness=#000000 sky=#808080 lantern=3 hud=false", &objects.concat());
    let files = folder(&[("tilebeam.toml", "rules = 2\nprofile = '320x160'\nlevels = ['a.tmx']"), ("a.tmx", &map)]);
    let mut console = in_level(&load(&files));
    let mut seen_after = |buttons| {
        play(&mut console, buttons);
        let picture = console.screenshot();
        let view = console.view().unwrap();
        [(24, 44), (100, 32), (160, 32), (240, 32)].map(|(x, y)| picture.get(x - view.x, y - view.y))
    };
    assert_eq!(seen_after("2 -"), [0x808080, 0, 0x800000, 0].map(Color::hex));
    assert_eq!(seen_after("20 right")[3], Color::hex(0x808080));

    // Rules 1 knows nothing of darkness.
    let mut options = LoadOptions::default();
    options.rules = Some(RulesVersion::ONE);
    assert_eq!(in_level(&options.load(files.path()).unwrap().0).screenshot().get(100, 2), Color::hex(0x808080));
}

#[test]
fn a_project_that_uses_newer_functions_still_loads_for_its_older_replays() {
    let files = project(SCRIPTED, "", &[("game.rhai", "fn on_draw() { light(0, 0, 9); }")]);
    let mut options = LoadOptions::default();
    options.rules = Some(RulesVersion::ONE);
    let mut console = in_level(&options.load(files.path()).unwrap().0);
    play(&mut console, "2 -");
    assert_eq!(console.game().failure(), None);
}

/// What a burst of bullets from one point prints, or else how it fails.
fn burst(count: u32, touches: &str) -> String {
    let game = format!(
        r#"fn on_start() {{ for i in 0..{count} {{ create("bullet", 100, 56); }} }}
           fn on_tick() {{ if ticks() == 2 || ticks() == 99 {{ print(all("bullet").len()); }} }}"#
    );
    let bullet = format!("{touches}\nfn on_touch(me, other) {{ if other.class == \"player\" {{ me.remove(); }} }}");
    let files = [("game.rhai", game.as_str()), ("actors/bullet.rhai", &bullet)];
    let mut console = in_level(&load(&project(&format!("{SCRIPTED}\nactors = 2100"), "", &files)));
    let said = play(&mut console, if touches.is_empty() { "3 -" } else { "100 right" });
    console.game().failure().map_or(said.join(" "), str::to_owned)
}

#[test]
fn a_crowd_that_says_whom_it_touches_costs_nothing_in_pairs() {
    assert_eq!(burst(200, ""), "200");
    assert_eq!(burst(2000, r#"const TOUCHES = ["player"];"#), "2000 0");
    assert_eq!(burst(20, r#"const TOUCHES = ["coin"];"#), "20 20");
    let failure = burst(600, "");
    assert!(failure.starts_with("actors/bullet.rhai:2:") && failure.contains("`on_touch` took"), "{failure}");
    assert!(failure.contains("const TOUCHES"), "{failure}");
}

#[test]
fn two_classes_that_name_each_other_touch_and_a_misspelt_one_is_warned_of() {
    let class = |others: &str| format!("const TOUCHES = [{others}]; fn on_touch(me, other) {{ print(other.class); }}");
    let game = r#"fn on_start() { for class in ["a", "b", "c"] { create(class, 100, 20); } }"#;
    let (a, b, c) = (class(r#""b", "c""#), class(r#""a""#), class(r#""playr""#));
    let files = [("game.rhai", game), ("actors/a.rhai", &a), ("actors/b.rhai", &b), ("actors/c.rhai", &c)];
    let (rom, report) = LoadOptions::default().load(project(SCRIPTED, "", &files).path()).unwrap();
    assert_eq!(play(&mut in_level(&rom), "1 -"), ["b", "a"]);
    assert!(report.warnings[0].message.contains("TOUCHES has `playr`"), "{:?}", report.warnings);
}
