//! Slopes of every angle, and random levels under random buttons.

use proptest::prelude::{ProptestConfig, proptest};
use proptest::test_runner::RngSeed;
use tilebeam::{Blocking, Button, Buttons, Input, Matter, Rng, World};

use crate::support::{Play, object, rom, shape, tmx};

/// Walks right over a hill and back, and checks that the hero never leaves the ground, stalls or turns.
fn walk_over(mut play: Play, far_x: i32, what: &str) -> i32 {
    let mut highest = i32::MAX;
    for (button, side, goal) in [(Button::Right, 1, far_x), (Button::Left, -1, 20)] {
        play.run("20 -");
        for tick in 0.. {
            let before = play.body().rect;
            play.step(button);
            let body = play.body();
            assert!(
                body.contacts.ground && body.contacts.wall == 0 && (tick < 8 || (body.rect.x - before.x) * side > 0),
                "{what}: {body:?}"
            );
            highest = highest.min(body.rect.bottom());
            if (body.rect.x - goal) * side >= 0 {
                break;
            }
        }
    }
    highest
}

#[test]
fn a_hill_of_any_angle_is_walked_smoothly_both_ways() {
    let mut rows = vec![String::new(); 9];
    rows.extend([" @".into(), "#".repeat(110)]);
    for degrees in [5.0f64, 11.0, 26.6, 30.0, 45.0, 52.0, 60.0, 70.0, 76.0, 80.0, 84.0] {
        let run = 64.0 / degrees.to_radians().tan();
        let points = format!("60,160 {},96 {},96 {},160", 60.0 + run, 90.0 + run, 90.0 + 2.0 * run);
        for (class, kind) in [("solid", "polygon"), ("solid", "polyline"), ("oneway", "polyline")] {
            let play = Play::new(&rows, "", &shape(1, class, kind, &points));
            assert_eq!(
                walk_over(play, 110 + 2 * run as i32, &format!("{class} {kind} of {degrees}°")),
                96,
                "{class} {kind} of {degrees}°"
            );
        }
    }
}

#[test]
fn tile_slopes_have_no_seams_and_their_shapes_flip_with_them() {
    let rows = ["", "", "", "        /#\\", "       /###\\", " @   ab#####\\", "##################"];
    assert_eq!(walk_over(Play::new(&rows, "", ""), 250, "tiles"), 48);
    let mirrored = tmx(&rows, "", "").replace(",10,", &format!(",{},", 9u32 | 1 << 31));
    assert_eq!(walk_over(Play::of(&rom(&mirrored)), 250, "flipped tiles"), 48);
}

#[test]
fn a_jump_slides_along_a_sloped_ceiling() {
    let mut play = Play::new(&["###F  ", "##F", "#F", "F@", "######"], "", "");
    let bodies = play.run("20 a");
    assert!(bodies[19].rect.x > bodies[0].rect.x + 16 && bodies[19].rect.y < 20, "{:?}", bodies[19]);
}

/// A room of random tiles, shapes, crates, lifts and enemies, cut in two by a wall one pixel thick at x = 400.
fn random_level(rng: &mut Rng) -> String {
    let tile =
        |rng: &mut Rng| if rng.one_in(5) { b"####=H/\\abF7i>~"[rng.range(0..=14) as usize] as char } else { ' ' };
    let mut rows: Vec<String> = (0..14).map(|_| (0..30).map(|_| tile(rng)).collect()).collect();
    rows[6].replace_range(10..13, " @ ");
    (rows[0], rows[13]) = ("#".repeat(30), "#".repeat(30));
    let mut objects = object(1, "solid", [400, 0, 1, 224], "");
    for id in (2..26).step_by(2) {
        let points: Vec<_> = (0..3).map(|_| format!("{},{}", rng.range(0..=390), rng.range(20..=200))).collect();
        let [x, y] = [rng.range(0..=22) * 16, rng.range(1..=12) * 16];
        objects += &match rng.range(0..=6) {
            0 => shape(id, "solid", "polyline", &points[..2].join(" ")),
            1 => shape(id, "oneway", "polygon", &points.join(" ")),
            2 | 3 => {
                let words = format!("path={} speed={} solid={}", id + 1, rng.range(1..=40), rng.one_in(2));
                object(id, "lift", [x, y, 32, 8], &words) + &*shape(id + 1, "", "polyline", &points.join(" "))
            }
            kind => object(id, ["crate", "walker", "spring"][kind as usize - 4], [x, y, 16, 16], "falls=true"),
        };
    }
    let words = format!(
        "view=side dash=true wall_jump=true double_jump=true health=99 speed={} jump_ticks={}",
        rng.range(4..=100),
        rng.range(5..=30)
    );
    tmx(&rows, &words, &objects)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(2), failure_persistence: None, max_shrink_iters: 0, ..ProptestConfig::default() })]

    #[test]
    fn nothing_ends_a_tick_inside_a_solid_or_passes_through_one(seed: u64) {
        let mut rng = Rng::new(seed);
        let rom = rom(&random_level(&mut rng));
        let (mut play, terrain, mut held) = (Play::of(&rom), World::<()>::new(rom.level(), 0, |_| None), Buttons::NONE);
        for tick in 0..600 {
            for button in [Button::Left, Button::Right, Button::Up, Button::Down, Button::A, Button::X] {
                held = held.with(button, held.contains(button) != rng.one_in(12));
            }
            play.step(Input::from(held));
            let world = play.console.game().world();
            for (handle, actor) in world.iter().filter(|(_, actor)| actor.body.collides) {
                let rect = actor.body.rect;
                let in_block = world.iter().find(|(other, block)| *other != handle && block.body.blocking == Some(Blocking::Solid) && block.body.rect.overlaps(rect));
                assert_eq!(terrain.matter(rom.level(), rect, Matter::SOLID), Matter::NONE, "tick {tick}: {} at {rect:?}", actor.class);
                assert!(in_block.is_none(), "tick {tick}: {} at {rect:?} is in {:?}", actor.class, in_block.map(|(_, block)| (block.class, block.body.rect)));
                assert!(rect.right() <= 400 && rect.y >= 16 && rect.bottom() <= 208, "tick {tick}: {} got out to {rect:?}", actor.class);
            }
        }
    }
}
