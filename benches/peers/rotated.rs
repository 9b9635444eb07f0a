//! Sprites that each have an angle and a scale of their own, against SDL2's software renderer.

use sdl2::pixels::PixelFormatEnum;
use sdl2::rect::Rect;
use sdl2::render::BlendMode;
use sdl2::surface::Surface;
use tilebeam::{Bitmap, Color, Fx, Point, Profile, RomBuilder};

use crate::ours::{difference, painter};
use crate::support::race;
use crate::{FRAMES, ROUNDS};

const SPRITES: i32 = 64;
const SIDE: i32 = 32;

/// Returns a sprite's middle, its angle in degrees, and its side once it is scaled.
fn pose(sprite: i32, frame: usize) -> (Point, i32, i32) {
    let middle = Point::new(40 + sprite % 8 * 57, 30 + sprite / 8 * 30);
    (middle, 7 + sprite * 37 + 5 * frame as i32, 16 + 2 * ((sprite * 5 + frame as i32) % 17))
}

/// Returns our time and SDL2's.
pub(crate) fn race_sdl() -> [f64; 2] {
    let screen = Profile::WIDE.screen();
    let is_inside = |x: i32, y: i32| (2 * x - 31).pow(2) + (2 * y - 31).pow(2) < 33 * 33;
    let quarter = |x: i32, y: i32| Color::hex([0xe2444d, 0xffc93f, 0x55a84b, 0x3175cf][(x / 16 + y / 16 * 2) as usize]);
    let ball = Bitmap::from_fn(SIDE, SIDE, |x, y| if is_inside(x, y) { quarter(x, y) } else { Color::CLEAR });

    let mut rom = RomBuilder::new(Profile::WIDE);
    let picture = rom.add(&ball);
    let mut ours = painter(rom, move |scene, frame| {
        for sprite in (0..SPRITES).rev() {
            let (middle, degrees, side) = pose(sprite, frame);
            let scale = Fx::ratio(side, SIDE);
            scene
                .sprite(picture, middle - Point::new(SIDE / 2, SIDE / 2))
                .rotate(Fx::ratio(degrees, 360))
                .scale(scale, scale);
        }
    });

    let format = PixelFormatEnum::ABGR8888;
    let mut canvas = Surface::new(screen.x as u32, screen.y as u32, format).unwrap().into_canvas().unwrap();
    let creator = canvas.texture_creator();
    let mut texture = creator.create_texture_static(format, SIDE as u32, SIDE as u32).unwrap();
    texture.update(None, &ball.to_rgba(), 4 * SIDE as usize).unwrap();
    texture.set_blend_mode(BlendMode::BLEND);
    let theirs = |canvas: &mut sdl2::render::SurfaceCanvas, frame: usize| {
        canvas.clear();
        for sprite in 0..SPRITES {
            let (middle, degrees, side) = pose(sprite, frame);
            let area = Rect::from_center((middle.x, middle.y), side as u32, side as u32);
            canvas.copy_ex(&texture, None, area, degrees.into(), None, false, false).unwrap();
        }
        canvas.present();
    };

    let mut frame = vec![0; (screen.x * screen.y * 4) as usize];
    for number in 0..FRAMES {
        ours(&mut frame);
        theirs(&mut canvas, number);
        // SDL2 scales and then rotates, so its edges lie a pixel differently.
        assert!(difference(&frame, &canvas.read_pixels(None, format).unwrap()) < 0.08, "frame {number}");
    }
    race(FRAMES, ROUNDS, [&mut |_| ours(&mut frame), &mut |number| theirs(&mut canvas, number)])
}
