//! Raster effects: every one is a table with an entry for each line of the screen.
//!
//! A sky gradient, clouds that drift in bands, a lake that mirrors the shore and ripples, a palette that changes at the
//! waterline, and a status bar. Left and right scroll.

use serde::{Deserialize, Serialize};
use tilebeam::prelude::*;

const BAR: usize = 14;
const SKY: i32 = 110;
const WATERLINE: i32 = 176;
/// The map row that is at the top of the screen.
const CAMERA_Y: i32 = 88;
const INK: Color = Color::hex(0x241a33);
const GREENS: [Color; 3] = [Color::hex(0x2b7550), Color::hex(0x55a84b), Color::hex(0xa6d957)];
const BLUES: [Color; 3] = [Color::hex(0x27408c), Color::hex(0x3175cf), Color::hex(0x52b4ea)];

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Raster {
    camera_x: i32,
}

impl Game for Raster {
    fn update(&mut self, tick: &mut Tick) {
        self.camera_x = (self.camera_x + 2 * tick.pad(0).x()).clamp(0, 1900);
    }

    fn draw(&self, scene: &mut Scene) {
        scene.level((self.camera_x, CAMERA_Y));
        let time = (scene.ticks() % 1_000_000) as i32;

        for (index, layer) in scene.layers_mut().iter_mut().enumerate() {
            for (line, y) in layer.lines().iter_mut().zip(0..) {
                let depth = y - WATERLINE;
                if depth > 0 {
                    // The lake shows the lines above it, upside down and swaying.
                    let sway = Fx::ratio(6 * depth - time, 80).sin_turns() * (1 + depth / 20);
                    line.shift = Point::new(sway.round(), -3 * depth);
                } else if index == 0 {
                    // The first layer is the sky. Its upper band drifts faster than its lower.
                    line.shift.x = time / if y < 42 { 4 } else { 10 };
                }
                line.hidden = (y as usize) < BAR;
            }
        }

        let underwater = PaletteSlot::new(0);
        for (green, blue) in GREENS.into_iter().zip(BLUES) {
            scene.palette(underwater).swap(green, blue);
        }
        for (line, y) in scene.lines().iter_mut().zip(0..) {
            if y > WATERLINE {
                line.palette = Some(underwater);
                line.fade = BLUES[0].with_alpha((70 + 2 * (y - WATERLINE)) as u8);
            } else {
                line.tint = Color::hex(0xa35bcb).mix(Color::hex(0xffd9a8), y / 4 * 4, SKY);
            }
        }

        for line in &mut scene.lines()[..BAR] {
            (line.backdrop, line.tint, line.hide_sprites) = (INK, Color::WHITE, true);
        }
        scene.text((4, 1), "Raster effects   ← → scroll");
        scene.sprite("hero", scene.project((120, 240)));
    }
}

fn main() -> tilebeam::Result<()> {
    tilebeam::play(tilebeam::starter_rom(), Raster::default())
}
