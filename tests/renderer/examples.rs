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

#[test]
fn no_example_lacks_a_picture() {
    for example in std::fs::read_dir(repository("examples")).unwrap() {
        let picture = repository("tests/pictures").join(example.unwrap().file_name()).with_extension("png");
        assert!(picture.exists() || std::env::var_os("TILEBEAM_BLESS").is_some(), "{} is missing", picture.display());
    }
}
