//! Faults in play, each run from its input file through the command. Rules 1 must keep the fault.

use serde_json::Value;

use crate::input;
use crate::program::tilebeam;
use crate::support::folder;

struct Run {
    ticks: Vec<Value>,
    said: String,
}

impl Run {
    /// Runs a folder's map or project under rules 1, and under rules 2.
    fn both(name: &str) -> [Self; 2] {
        let game = if input(name).join("tilebeam.toml").exists() { ". --level 1" } else { "map.tmx" };
        [1, 2].map(|rules| {
            let scratch = folder(&[]);
            let trace = scratch.path().join("trace.jsonl");
            let line = format!("run {game} --rules {rules} --input input.txt --trace {}", trace.display());
            let (status, _, said) = tilebeam(&input(name), &line);
            assert_eq!(status, 0, "{said}");
            let text = std::fs::read_to_string(trace).unwrap();
            Self { ticks: text.lines().map(|line| serde_json::from_str(line).unwrap()).collect(), said }
        })
    }

    fn count(&self, event: &str) -> usize {
        self.ticks.iter().flat_map(|tick| tick["events"].as_array().unwrap()).filter(|name| *name == event).count()
    }

    fn feet(&self) -> Vec<i64> {
        self.ticks.iter().filter_map(|tick| Some(tick["hero"]["y"].as_i64()? + tick["hero"]["h"].as_i64()?)).collect()
    }
}

#[test]
fn a_pan_opens_its_gate_though_the_hero_dies_during_it() {
    let runs = Run::both("pan-death-softlock");
    assert!(runs[1].count("death") > 0);
    assert_eq!(runs.map(|run| run.count("gate")), [0, 1]);
}

#[test]
fn two_texts_are_read_in_turn() {
    assert_eq!(Run::both("two-texts-one-lost").map(|run| run.count("read")), [1, 2]);
}

#[test]
fn a_dash_that_is_pressed_in_hit_stop_comes_after_it() {
    assert_eq!(Run::both("press-lost-in-hit-stop").map(|run| run.count("dash")), [0, 1]);
}

#[test]
fn climbing_down_ends_on_a_one_way_floor() {
    let [old, new] = Run::both("ladder-through-oneway");
    assert_eq!((old.count("death"), new.count("death")), (1, 0));
    assert_eq!(new.feet().last(), Some(&176));
}

#[test]
fn a_rising_lift_catches_a_hero_who_hops_on_it() {
    // The lift rises 160 pixels a second from y = 450, for 81 ticks.
    let [old, new] = Run::both("lift-hop-falls-through").map(|run| *run.feet().last().unwrap());
    assert!(old > 400, "{old}");
    assert_eq!(new, 450 - 216);
}

#[test]
fn a_second_jump_does_not_cut_a_spring_short() {
    let [old, new] = Run::both("spring-cut-by-double-jump").map(|run| run.feet().into_iter().min().unwrap());
    assert_eq!(old, 190);
    assert!(new <= 144, "{new}");
}

#[test]
fn a_checkpoint_over_a_pit_costs_one_life_and_is_warned_of() {
    let [old, new] = Run::both("checkpoint-over-pit");
    assert_eq!((old.count("game-over"), new.count("death")), (1, 1));
    assert_eq!(new.ticks.last().unwrap()["hero"]["grounded"], true);
    assert!(new.said.contains("map.tmx:") && new.said.contains("the checkpoint has no safe floor"), "{}", new.said);
}

#[test]
fn lifts_keep_in_step_wherever_the_camera_has_been() {
    let [old, new] = Run::both("lifts-out-of-step");
    assert!(old.said.contains("narrowest gap 176") && new.said.contains("narrowest gap 96"), "{}", new.said);
}
