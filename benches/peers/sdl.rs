//! The scenes on SDL2's software blitter at its fastest: 32-bit surfaces, colour keys, RLE, flips made beforehand.

use sdl2::pixels::{Color, PixelFormatEnum};
use sdl2::rect::Rect;
use sdl2::surface::Surface;

use crate::scenes::{Data, Image, MAP_SIDE};

const KEY: u32 = 0xff00ff;

pub(crate) struct Sdl<'a> {
    data: &'a Data,
    screen: Surface<'static>,
    tiles: Vec<[Surface<'static>; 4]>,
    sprites: Vec<Surface<'static>>,
}

fn blank(width: usize, height: usize) -> Surface<'static> {
    Surface::new(width as u32, height as u32, PixelFormatEnum::RGB888).unwrap()
}

fn surface(image: &Image, width: usize, flips: usize) -> Surface<'static> {
    assert!(!image.contains(&Some(KEY)));
    let height = image.len() / width;
    let mut surface = blank(width, height);
    surface.with_lock_mut(|bytes| {
        for (index, pixel) in bytes.as_chunks_mut().0.iter_mut().enumerate() {
            let (x, y) = (index % width, index / width);
            let (x, y) =
                (if flips & 1 != 0 { width - 1 - x } else { x }, if flips & 2 != 0 { height - 1 - y } else { y });
            *pixel = image[y * width + x].unwrap_or(KEY).to_ne_bytes();
        }
    });
    if image.contains(&None) {
        surface.set_color_key(true, Color::MAGENTA).unwrap();
        surface.enable_RLE();
    }
    surface
}

impl<'a> Sdl<'a> {
    pub(crate) fn new(data: &'a Data) -> Self {
        let width = data.spec.tile as usize;
        Self {
            data,
            screen: blank(data.spec.width as usize, data.spec.height as usize),
            tiles: data.tiles.iter().map(|image| [0, 1, 2, 3].map(|flips| surface(image, width, flips))).collect(),
            sprites: data.sprite_images.iter().map(|image| surface(image, width, 0)).collect(),
        }
    }

    pub(crate) fn draw(&mut self, frame: usize) {
        let spec = self.data.spec;
        let mut blit = |source: &Surface, x, y| drop(source.blit(None, &mut self.screen, Rect::new(x, y, 1, 1)));
        for (layer, cells) in self.data.layers.iter().enumerate() {
            let (left, top) = Data::scroll(layer, frame);
            for row in top / spec.tile..=(top + spec.height - 1) / spec.tile {
                for column in left / spec.tile..=(left + spec.width - 1) / spec.tile {
                    if let Some(cell) = cells[(row % MAP_SIDE * MAP_SIDE + column % MAP_SIDE) as usize] {
                        blit(&self.tiles[cell.tile][cell.flips], column * spec.tile - left, row * spec.tile - top);
                    }
                }
            }
        }
        self.data.sprites_at(frame).for_each(|(image, x, y)| blit(&self.sprites[image], x, y));
    }

    pub(crate) fn rgba(&self) -> Vec<u8> {
        let rgba = |&bytes: &[u8; 4]| (u32::from_ne_bytes(bytes) << 8 | 0xff).to_be_bytes();
        self.screen.with_lock(|bytes| bytes.as_chunks().0.iter().flat_map(rgba).collect())
    }
}
