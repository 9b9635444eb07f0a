//! The smallest game: the arrow keys move a sprite.

use serde::{Deserialize, Serialize};
use tilebeam::prelude::*;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Walk {
    at: Vec2,
}

impl Game for Walk {
    fn update(&mut self, tick: &mut Tick) {
        self.at += tick.pad(0).direction();
    }

    fn draw(&self, scene: &mut Scene) {
        scene.backdrop(Color::hex(0x52b4ea));
        scene.sprite("hero", self.at);
    }
}

fn main() -> tilebeam::Result<()> {
    tilebeam::play(tilebeam::starter_rom(), Walk::default())
}
