//! A camera's path through Foxfire's first level, against SDL2's software blitter.
//!
//! SDL2 is given the tiles and the whole background images, each as the quickest kind of surface that shows it right. It is
//! also given each frame's list of them ready made, while our time includes finding them.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use sdl2::pixels::{Color, PixelFormatEnum};
use sdl2::rect::Rect;
use sdl2::render::BlendMode;
use sdl2::surface::Surface;
use tilebeam::{Bitmap, Point, RomBuilder};

use crate::ours::painter;
use crate::support::race;
use crate::{FRAMES, ROUNDS};

const KEY: [u8; 4] = [255, 0, 255, 0];

/// An opaque cell is a bare copy. Any other is run-length encoded, with a colour key unless it needs blending.
fn surface(bitmap: &Bitmap) -> Surface<'static> {
    let rgba = bitmap.to_rgba();
    let (pixels, _) = rgba.as_chunks::<4>();
    let is_translucent = pixels.iter().any(|pixel| ![0, 255].contains(&pixel[3]));
    let format = if is_translucent { PixelFormatEnum::ARGB8888 } else { PixelFormatEnum::RGB888 };
    let mut surface = Surface::new(bitmap.size().x as u32, bitmap.size().y as u32, format).unwrap();
    surface.with_lock_mut(|bytes| {
        for (target, &[red, green, blue, alpha]) in bytes.as_chunks_mut().0.iter_mut().zip(pixels) {
            *target = if alpha == 0 && !is_translucent { KEY } else { [blue, green, red, alpha] };
        }
    });
    if is_translucent {
        surface.set_blend_mode(BlendMode::BLEND).unwrap();
        surface.enable_RLE();
    } else if pixels.iter().any(|pixel| pixel[3] == 0) {
        surface.set_color_key(true, Color::MAGENTA).unwrap();
        surface.enable_RLE();
    }
    surface
}

/// Returns our time and SDL2's.
pub(crate) fn race_sdl() -> [f64; 2] {
    let rom = tilebeam::load(":foxfire").unwrap();
    let screen = rom.profile().screen();
    let room = rom.level().areas()[0].bounds.size() - screen;
    let camera = move |frame: usize| Point::new(room.x * frame as i32 / FRAMES as i32, room.y - frame as i32 % 32);

    let cells = Arc::new(Mutex::new(Vec::new()));
    let noted = cells.clone();
    let mut note_cells = painter(RomBuilder::from_rom(&rom), move |scene, frame| {
        scene.level(camera(frame));
        *noted.lock().unwrap() = (0..scene.layers().len()).flat_map(|layer| scene.peek_pictures(layer)).collect();
    });
    let mut frame = vec![0; (screen.x * screen.y * 4) as usize];
    let mut surfaces = Vec::new();
    let mut numbers = HashMap::new();
    let mut blits: Vec<Vec<(Point, usize)>> = Vec::new();
    for _ in 0..FRAMES {
        note_cells(&mut frame);
        let numbered = |(at, bitmap): (Point, Bitmap)| {
            let number = numbers.entry(bitmap.to_rgba()).or_insert_with(|| {
                surfaces.push(surface(&bitmap));
                surfaces.len() - 1
            });
            (at, *number)
        };
        blits.push(cells.lock().unwrap().drain(..).map(numbered).collect());
    }

    let mut ours = painter(RomBuilder::from_rom(&rom), move |scene, frame| scene.level(camera(frame)));
    let mut target = Surface::new(screen.x as u32, screen.y as u32, PixelFormatEnum::RGB888).unwrap();
    let theirs = |target: &mut Surface, number: usize| {
        for &(at, surface) in &blits[number] {
            surfaces[surface].blit(None, target, Rect::new(at.x, at.y, 1, 1)).unwrap();
        }
    };
    for number in 0..FRAMES {
        ours(&mut frame);
        theirs(&mut target, number);
        // SDL2 rounds differently when it blends.
        let is_near = |(ours, theirs): (&[u8], &[u8])| (0..3).all(|at| ours[at].abs_diff(theirs[2 - at]) <= 3);
        assert!(target.with_lock(|bytes| frame.chunks(4).zip(bytes.chunks(4)).all(is_near)), "frame {number}");
    }
    race(FRAMES, ROUNDS, [&mut |_| ours(&mut frame), &mut |number| theirs(&mut target, number)])
}
