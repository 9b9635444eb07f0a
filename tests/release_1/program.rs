//! A game as somebody wrote it against release 1. It must compile and play as it stands, so it is never edited.
//!
//! It has no `checksum` of its own, so its replays compare the whole state, with every field of the platformer.

use std::path::Path;

use serde::{Deserialize, Serialize};
use tilebeam::prelude::*;
use tilebeam::{HeroStatus, Rules};

#[derive(Clone, Default, Serialize, Deserialize)]
struct Tally {
    touches: u32,
    events: u32,
}

impl Rules for Tally {
    fn touch(&mut self, _: &mut Platformer, _: &mut Tick, _: Handle, _: Handle) -> bool {
        self.touches += 1;
        true
    }

    fn event(&mut self, _: &mut Platformer, _: &mut Tick, _: Handle, _: Name, _: Option<Handle>) {
        self.events += 1;
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct OldGame {
    level: Platformer,
    tally: Tally,
    pads: [u32; Input::PLAYERS],
}

impl Game for OldGame {
    fn update(&mut self, tick: &mut Tick) {
        self.level.update_with(tick, &mut self.tally);
        self.pads[0] += u32::from(tick.pad(0).pressed(Button::A));
        tick.music(self.level.music(tick.rom()));
    }

    fn draw(&self, scene: &mut Scene) {
        self.level.draw(scene);
    }

    fn hero(&self) -> Option<HeroStatus> {
        self.level.hero()
    }
}

pub(crate) fn power_on(map: &Path) -> Console<OldGame> {
    let rom = tilebeam::load(map).unwrap();
    let game = OldGame { level: Platformer::new(&rom), tally: Tally::default(), pads: [0, 0] };
    Console::new(rom, game)
}
