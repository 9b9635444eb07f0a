//! Every example of a game has a reference picture.
#![cfg(feature = "window")]
#![expect(dead_code, reason = "each example's `main` opens a window")]

#[path = "../../examples/actor.rs"]
mod actor;
#[path = "../../examples/raster.rs"]
mod raster;
#[path = "../../examples/smallest.rs"]
mod smallest;

use tilebeam::{Button, Console, Game};

use crate::support::{assert_picture, inputs, repository};

fn check<G: Game>(name: &str, game: G) {
    let mut console = Console::new(tilebeam::starter_rom(), game);
    (0..40).for_each(|_| console.step(Button::Right | Button::Down));
    assert_picture(name, &console.screenshot());
}

#[test]
fn they_look_as_they_did() {
    check("smallest", smallest::Walk::default());
    check("raster", raster::Raster::default());
    check("actor", actor::BeeGame::new(&tilebeam::starter_rom()));
}

#[test]
fn only_the_bee_behind_the_hero_stings_and_the_game_is_in_sync() {
    let rom = tilebeam::starter_rom();
    let mut console = Console::new(rom.clone(), actor::BeeGame::new(&rom));
    let stings =
        inputs("1 down, 400 -").filter(|&input| (console.step(input), console.events().contains(&"hurt".into())).1);
    assert_eq!(stings.count(), 1);
    assert_eq!(tilebeam::sync_test(&rom, actor::BeeGame::new(&rom), inputs("90 -, 60 left")), Ok(()));
}

#[test]
fn no_example_of_a_game_lacks_a_picture() {
    let examples = std::fs::read_dir(repository("examples")).unwrap().map(|example| example.unwrap());
    let is_game = |path| std::fs::read_to_string(path).is_ok_and(|text: String| text.contains("impl Game for"));
    for example in examples.filter(|example| is_game(example.path())) {
        let picture = repository("tests/pictures").join(example.file_name()).with_extension("png");
        assert!(picture.exists() || std::env::var_os("TILEBEAM_BLESS").is_some(), "{} is missing", picture.display());
    }
}
