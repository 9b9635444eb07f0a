//! The benchmark's scenes as plain data, for both renderers to draw. `docs/performance.md` describes them.

use tilebeam::Rng;

pub(crate) const MAP_SIDE: i32 = 64;
pub(crate) const IMAGES: usize = 64;
pub(crate) const SPRITE_HEIGHT: i32 = 16;

#[derive(Clone, Copy)]
pub(crate) struct Spec {
    pub name: &'static str,
    pub width: i32,
    pub height: i32,
    pub tile: i32,
    pub layers: usize,
    pub sprites: usize,
    pub line_cap: u32,
}

pub(crate) const SPECS: [Spec; 3] = [
    Spec { name: "nes", width: 256, height: 240, tile: 8, layers: 1, sprites: 64, line_cap: 16 },
    Spec { name: "snes", width: 256, height: 224, tile: 16, layers: 4, sprites: 128, line_cap: 32 },
    Spec { name: "wide", width: 480, height: 270, tile: 16, layers: 4, sprites: 512, line_cap: 64 },
];

/// `0xRRGGBB` or nothing, row by row, one tile wide.
pub(crate) type Image = Vec<Option<u32>>;

#[derive(Clone, Copy)]
pub(crate) struct Cell {
    pub tile: usize,
    /// Bit 0 flips across, bit 1 down.
    pub flips: usize,
}

pub(crate) struct Data {
    pub spec: Spec,
    pub colors: Vec<u32>,
    /// The opaque ones, then the masked ones.
    pub tiles: Vec<Image>,
    pub sprite_images: Vec<Image>,
    pub layers: Vec<Vec<Option<Cell>>>,
    /// Image, x and y. Later ones are in front.
    pub sprites: Vec<(usize, i32, i32)>,
}

impl Data {
    pub(crate) fn new(spec: Spec, worst: bool) -> Self {
        let mut rng = Rng::new(1);
        let mut r = |n: i32| (rng.next_u64() % n as u64) as usize;
        let colors: Vec<u32> = (1..=255).map(|_| r(1 << 24) as u32).collect();
        let mut image = |height: i32, masked: bool| -> Image {
            let rows = (0..height).flat_map(|_| {
                let mut row: Image = (0..spec.tile).map(|_| Some(colors[r(255)])).collect();
                if masked {
                    let (start, count) = (r(spec.tile), r(5 * spec.tile / 8 + 1));
                    (start..start + count).for_each(|x| row[x % spec.tile as usize] = None);
                }
                row
            });
            rows.collect()
        };
        let tiles = (0..2 * IMAGES).map(|index| image(spec.tile, index >= IMAGES)).collect();
        let sprite_images = (0..IMAGES).map(|_| image(SPRITE_HEIGHT, true)).collect();
        let mut cell = |layer: usize| {
            let (empty, tile, flip) = (r(2) == 1, r(64), r(12));
            let cell = Cell {
                tile: if layer == 0 { tile } else { IMAGES + tile },
                flips: if flip < 3 { flip + 1 } else { 0 },
            };
            (layer == 0 || worst || !empty).then_some(cell)
        };
        let layers = (0..spec.layers).map(|layer| (0..MAP_SIDE * MAP_SIDE).map(|_| cell(layer)).collect()).collect();
        let count = if worst { spec.sprites * 10 } else { spec.sprites };
        let sprites =
            (0..count).map(|_| (r(64), r(spec.width - spec.tile + 1) as i32, r(spec.height - 15) as i32)).collect();
        Self { spec, colors, tiles, sprite_images, layers, sprites }
    }

    pub(crate) fn scroll(layer: usize, frame: usize) -> (i32, i32) {
        let x = (frame * (layer + 1)) as i32;
        (x, x / 2)
    }

    /// The sprites of a frame, from the back. Frames are fewer than the ranges, so one subtraction is the modulo.
    pub(crate) fn sprites_at(&self, frame: usize) -> impl DoubleEndedIterator<Item = (usize, i32, i32)> {
        let moved = move |at: i32, range: i32| at + frame as i32 - range * i32::from(at + frame as i32 >= range);
        let (across, down) = (self.spec.width - self.spec.tile + 1, self.spec.height - 15);
        self.sprites.iter().map(move |&(image, x, y)| (image, moved(x, across), moved(y, down)))
    }
}
