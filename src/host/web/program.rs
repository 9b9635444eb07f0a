//! The way into the page for a game that is written in Rust. Its `main` runs as the module starts, and calls this.

use wasm_bindgen::prelude::*;

use super::page::Page;
use super::storage::PageStorage;
use super::{Player, running};
use crate::console::Game;
use crate::frontend::Frontend;
use crate::rom::Rom;

// `main` takes no arguments, so the page leaves these where the module can find them.
#[wasm_bindgen(js_namespace = tilebeam)]
extern "C" {
    fn page() -> Page;

    fn start(player: Player);
}

pub(in crate::host) fn play<G: Game>(rom: Rom, game: G) {
    let mut storage = PageStorage::new(page(), &rom);
    let (frontend, _) = Frontend::resuming(rom, game, &mut storage);
    start(running::start(storage, frontend, Box::new(|_| None), Box::new(())));
}
