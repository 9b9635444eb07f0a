//! Every example has a reference picture.

use tilebeam::{Button, Console, Game};

use crate::support::{assert_picture, repository};

fn check<G: Game>(name: &str, game: G) {
    let mut console = Console::new(tilebeam::starter_rom(), game);
    (0..40).for_each(|_| console.step(Button::Right | Button::Down));
    assert_picture(name, &console.screenshot());
}

#[cfg(feature = "window")]
#[expect(dead_code, reason = "its `main` opens a window")]
mod smallest {
    include!("../../examples/smallest.rs");

    #[test]
    fn looks_as_it_did() {
        super::check("smallest", Walk::default());
    }
}

#[cfg(feature = "window")]
#[expect(dead_code, reason = "its `main` opens a window")]
#[path = "../../examples/raster.rs"]
mod raster;

#[cfg(feature = "window")]
#[test]
fn raster_looks_as_it_did() {
    check("raster", raster::Raster::default());
}

#[cfg(feature = "window")]
#[expect(dead_code, reason = "its `main` opens a window")]
mod actor {
    include!("../../examples/actor.rs");

    #[test]
    fn only_the_bee_behind_the_hero_stings() {
        let (rom, script) = (tilebeam::starter_rom(), || crate::support::inputs("400 -"));
        let mut console = Console::new(rom.clone(), BeeGame::new(&rom));
        script().for_each(|input| console.step(input));
        assert_eq!(console.game().bees.stings, 1);
        assert_eq!(tilebeam::sync_test(&rom, BeeGame::new(&rom), script()), Ok(()));
        super::check("actor", BeeGame::new(&rom));
    }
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
