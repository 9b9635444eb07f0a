//! The solver.

use tilebeam::Replay;
use tilebeam::internal::Solver;

use crate::in_level;
use crate::support::{object, rom, shape, tmx};

fn route(rows: &[&str], objects: &[String]) -> Option<Replay> {
    let rom = rom(&tmx(rows, "", &objects.concat()));
    let mut solver = Solver::new(&rom);
    solver.search(3000);
    solver.replay().inspect(|replay| {
        let mut console = in_level(&rom);
        replay.play(&mut console).unwrap();
        assert!(console.game().platformer().is_won());
    })
}

#[test]
fn it_fetches_a_key_works_a_switch_rides_a_lift_and_passes_an_enemy() {
    let rows = ["#", "#", "#", "#", "#", "#        @", "######################              ########"];
    let objects = [
        object(1, "key", [32, 40, 16, 16], "key=red"),
        object(2, "door", [200, -200, 16, 296], "key=red"),
        object(3, "switch", [240, 80, 16, 16], "target=4"),
        object(4, "gate", [300, -200, 16, 296], ""),
        object(5, "lift", [352, 96, 48, 8], "path=6"),
        shape(6, "", "polyline", "376,100 552,100"),
        object(7, "walker", [620, 80, 16, 16], ""),
        object(8, "goal", [680, 64, 16, 32], ""),
    ];
    assert!(route(&rows, &objects).is_some());
    assert!(route(&rows, &[&objects[..4], &objects[6..]].concat()).is_none());
}

#[test]
fn a_shortened_route_is_nearly_as_quick_as_running_straight() {
    let rom =
        rom(&tmx(&["", "", "", "", " @", "##########  ##########"], "", &object(1, "goal", [320, 48, 16, 32], "")));
    let mut solver = Solver::new(&rom);
    solver.search(3000);
    while solver.shorten() {}
    // The hero has 291 pixels to go at 1.6 a tick, from a standstill.
    let replay = solver.replay().unwrap();
    assert!((182..210).contains(&replay.ticks()) && replay.play(&mut in_level(&rom)).is_ok(), "{}", replay.ticks());
}

#[test]
fn a_route_holds_even_where_a_script_changes_the_game_as_it_draws() {
    let script = "fn on_draw() { if ticks() % 7 == 0 && hero.x > 40 { hero.x -= 5; } }";
    let files = crate::project("script = 'a.rhai'", &object(1, "goal", [320, 32, 16, 32], ""), &[("a.rhai", script)]);
    let (rom, mut solver) = (crate::load(&files), Solver::new(&crate::load(&files)));
    solver.search(3000);
    while solver.shorten() {}
    let mut console = in_level(&rom);
    assert!(solver.replay().unwrap().play(&mut console).is_ok() && console.game().platformer().is_won());
}
