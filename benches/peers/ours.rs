//! The scenes as a Tilebeam game, through the API that any game uses.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tilebeam::{
    Bitmap, Color, Console, Flip, Game, Input, Overflow, PaletteSlot, Picture, Point, Profile, RomBuilder, Scene, Tick,
};

use crate::scenes::{Data, Image, MAP_SIDE};

const LAYERS: [&str; 4] = ["0", "1", "2", "3"];

#[derive(Clone, Serialize, Deserialize)]
struct Bench {
    frame: usize,
    effects: bool,
    sprites: Vec<Picture>,
    #[serde(skip)]
    data: Option<Arc<Data>>,
}

impl Game for Bench {
    fn update(&mut self, tick: &mut Tick) {
        self.frame = tick.number() as usize % crate::FRAMES;
    }

    fn draw(&self, scene: &mut Scene) {
        let Some(data) = &self.data else { return };
        for (index, name) in LAYERS.into_iter().enumerate().take(data.spec.layers) {
            let layer = scene.layer(name);
            (layer.scroll, layer.wrap_x, layer.wrap_y) = (Data::scroll(index, self.frame).into(), true, true);
        }
        for (image, x, y) in data.sprites_at(self.frame).rev() {
            let sprite = scene.sprite(self.sprites[image], (x, y));
            if self.effects {
                sprite.priority(1 + image % data.spec.layers);
            }
        }
        if self.effects {
            self.add_effects(data, scene);
        }
    }
}

impl Bench {
    fn add_effects(&self, data: &Data, scene: &mut Scene) {
        for layer in scene.layers_mut() {
            for (y, line) in layer.lines().iter_mut().enumerate() {
                line.shift.x = ((y + self.frame) % 16).abs_diff(8) as i32;
            }
        }
        if let Some(layer) = scene.layers_mut().get_mut(2) {
            layer.opacity = 128;
        }
        let colors: [Color; 16] = std::array::from_fn(|index| Color::hex(data.colors[index]));
        for slot in 0..4 {
            scene.palette(PaletteSlot::new(slot)).cycle(&colors, u64::from(slot) + 1);
        }
        for (y, line) in scene.lines().iter_mut().enumerate() {
            (line.palette, line.fade) = (Some(PaletteSlot::new(y as u8 % 4)), Color::BLACK.with_alpha(64));
        }
    }
}

pub(crate) struct Ours {
    console: Console<Bench>,
    pub frame: Vec<u8>,
}

impl Ours {
    pub(crate) fn new(data: &Arc<Data>, overflow: Overflow, effects: bool) -> Self {
        let spec = data.spec;
        let profile = Profile::custom(spec.width, spec.height).unwrap().with_overflow(overflow);
        let mut rom = RomBuilder::new(profile.with_sprites(u32::MAX, spec.line_cap, spec.line_cap * spec.tile as u32));
        let bitmap = |image: &Image| {
            let color = |x, y| image[(y * spec.tile + x) as usize].map_or(Color::CLEAR, Color::hex);
            Bitmap::from_fn(spec.tile, image.len() as i32 / spec.tile, color)
        };
        for (cells, name) in data.layers.iter().zip(LAYERS) {
            let mut add = |cell: crate::scenes::Cell| {
                let flip = Flip { x: cell.flips & 1 != 0, y: cell.flips & 2 != 0, diagonal: false };
                rom.add(&bitmap(&data.tiles[cell.tile]).flipped(flip))
            };
            let pictures: Vec<_> = cells.iter().map(|cell| cell.map(&mut add)).collect();
            let (cell, size) = (Point::new(spec.tile, spec.tile), Point::new(MAP_SIDE, MAP_SIDE));
            rom.tile_map(name, cell, size, |column, row| pictures[(row * MAP_SIDE + column) as usize]);
        }
        let sprites = data.sprite_images.iter().map(|image| rom.add(&bitmap(image))).collect();
        let game = Bench { frame: 0, effects, sprites, data: Some(data.clone()) };
        Self { console: Console::new(rom.build(), game), frame: vec![0; (spec.width * spec.height * 4) as usize] }
    }

    /// Frames must be asked for in order, round and round.
    pub(crate) fn draw(&mut self, frame: usize) {
        self.console.step(Input::NONE);
        assert_eq!(self.console.game().frame, frame);
        self.console.draw(&mut self.frame);
    }

    pub(crate) fn dropped(&self) -> usize {
        self.console.dropped().count()
    }
}

type Paint = Arc<dyn Fn(&mut Scene, usize) + Send + Sync>;

/// A game that is nothing but a function from a frame's number to its picture.
#[derive(Clone, Serialize, Deserialize)]
struct Painter {
    frame: usize,
    #[serde(skip)]
    paint: Option<Paint>,
}

impl Game for Painter {
    fn update(&mut self, tick: &mut Tick) {
        self.frame = tick.number() as usize % crate::FRAMES;
    }

    fn draw(&self, scene: &mut Scene) {
        if let Some(paint) = &self.paint {
            paint(scene, self.frame);
        }
    }
}

/// Returns a function that draws the next frame into a buffer, going round and round.
pub(crate) fn painter(
    rom: RomBuilder,
    paint: impl Fn(&mut Scene, usize) + Send + Sync + 'static,
) -> impl FnMut(&mut [u8]) {
    let mut console = Console::new(rom.build(), Painter { frame: 0, paint: Some(Arc::new(paint)) });
    move |frame| {
        console.step(Input::NONE);
        console.draw(frame);
        assert_eq!(console.dropped().count(), 0);
    }
}

/// Returns the share of the pixels in which two RGBA pictures differ.
pub(crate) fn difference(a: &[u8], b: &[u8]) -> f64 {
    let differing = a.chunks(4).zip(b.chunks(4)).filter(|(a, b)| a[..3] != b[..3]).count();
    differing as f64 / (a.len() / 4) as f64
}
