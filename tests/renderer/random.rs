//! Holds the real renderer to the reference on random scenes.

use proptest::prelude::{ProptestConfig, prop_assert_eq, proptest};
use proptest::test_runner::RngSeed;
use tilebeam::{Bitmap, Blend, Color, Flip, Overflow, PaletteSlot, Picture, Point, Profile, Rng, RomBuilder};

use crate::console;
use crate::reference::{Frames, Image, Layer, Line, Spec, Sprite};

struct Dice {
    rng: Rng,
    /// How rare effects are. Without them, the renderer takes its quickest routes.
    calm: u32,
}

impl Dice {
    fn rarely(&mut self) -> bool {
        self.rng.one_in(self.calm)
    }

    fn opaque(&mut self) -> Color {
        Color::hex((self.rng.range(0..=39) as u32).wrapping_mul(0x9e37_79b1) >> 8)
    }

    fn any(&mut self) -> Color {
        self.opaque().with_alpha(self.rng.range(0..=255) as u8)
    }

    fn point(&mut self, low: i32, high: i32) -> Point {
        Point::new(self.rng.range(low..=high), self.rng.range(low..=high))
    }

    fn size(&mut self) -> Point {
        let usual = [8, 16, 16, 32, 24][self.rng.range(0..=4) as usize];
        if self.rng.one_in(2) { Point::new(usual, usual) } else { self.point(1, 70) }
    }

    fn slot(&mut self) -> Option<u8> {
        self.rarely().then(|| self.rng.range(0..=2) as u8)
    }

    fn frames(&mut self, size: Point) -> Frames {
        let frame = |dice: &mut Self| {
            let (holes, translucent) = (dice.rng.one_in(2), dice.rarely());
            let color = |_| {
                if holes && dice.rng.one_in(3) {
                    Color::CLEAR
                } else if translucent && dice.rng.one_in(2) {
                    dice.any()
                } else {
                    dice.opaque()
                }
            };
            (Image { size, colors: (0..size.x * size.y).map(color).collect() }, dice.rng.range(1..=200) as u32)
        };
        (0..if self.rng.one_in(4) { 3 } else { 1 }).map(|_| frame(self)).collect()
    }

    fn layer(&mut self, height: i32) -> Layer {
        let (cell, size, gaps) = (self.size(), self.point(1, 20), self.rng.one_in(2));
        let tile = |dice: &mut Self| {
            let flip = Flip { x: dice.rng.one_in(2), y: dice.rng.one_in(2), diagonal: dice.rng.one_in(2) };
            let frames = dice.frames(if flip.diagonal { Point::new(cell.y, cell.x) } else { cell });
            [(frames.clone(), flip), (frames, Flip { y: !flip.y, ..flip })]
        };
        let tiles: Vec<_> = (0..self.rng.range(1..=2)).flat_map(|_| tile(self)).collect();
        Layer {
            cells: (0..size.x * size.y)
                .map(|_| {
                    Some(self.rng.range(0..=tiles.len() as i32 - 1) as usize).filter(|_| !(gaps && self.rng.one_in(2)))
                })
                .collect(),
            scroll: if self.rng.one_in(4) { self.point(-100_000, 100_000) } else { self.point(-40, 90) },
            wrap: [self.rng.one_in(2), self.rng.one_in(2)],
            opacity: if self.rarely() { self.rng.range(0..=255) as u8 } else { 255 },
            tint: if self.rarely() { self.any() } else { Color::WHITE },
            additive: self.rarely() && self.rng.one_in(2),
            palette: self.slot(),
            lines: (0..if self.rarely() { height } else { 0 })
                .map(|_| (self.point(-20, 20), self.rng.one_in(8)))
                .collect(),
            cell,
            size,
            tiles,
        }
    }

    fn spec(&mut self) -> Spec {
        let (screen, small, crowd) =
            (self.point(16, 90), self.rng.one_in(2), if self.rng.one_in(4) { 200 } else { 20 });
        let sprite = |dice: &mut Self| {
            let size = if small { dice.point(1, 9) } else { dice.size() };
            let flip = Flip { x: dice.rarely(), y: dice.rng.one_in(2), diagonal: false };
            let (priority, age) = (
                if dice.rarely() { dice.rng.range(0..=4) as usize } else { 9 },
                dice.rng.one_in(2).then(|| dice.rng.range(0..=99) as u32),
            );
            Sprite { frames: dice.frames(size), at: dice.point(-30, 90), flip, palette: dice.slot(), priority, age }
        };
        let line = |dice: &mut Self| Line {
            backdrop: dice.any(),
            palette: dice.slot(),
            tint: if dice.rarely() { dice.any() } else { Color::WHITE },
            fade: if dice.rarely() { dice.any() } else { Color::CLEAR },
            hide_sprites: dice.rarely() && dice.rng.one_in(3),
        };
        Spec {
            screen,
            limits: [30, 6, 120].map(|most| if self.rng.one_in(2) { self.rng.range(0..=most) as u32 } else { 100_000 }),
            ticks: self.rng.range(0..=40) as u32,
            layers: (0..self.rng.range(0..=4)).map(|_| self.layer(screen.y)).collect(),
            sprites: (0..self.rng.range(0..=crowd)).map(|_| sprite(self)).collect(),
            lines: (0..screen.y).map(|_| line(self)).collect(),
            palettes: (0..3).map(|_| (0..20).map(|_| (self.opaque(), self.opaque())).collect()).collect(),
        }
    }
}

fn picture(rom: &mut RomBuilder, frames: &Frames, flip: Flip) -> Picture {
    let bitmap = |Image { size, colors }: &Image| {
        Bitmap::from_fn(size.x, size.y, |x, y| colors[(y * size.x + x) as usize]).flipped(flip)
    };
    let frames: Vec<_> = frames.iter().map(|(image, ms)| (rom.add(&bitmap(image)), *ms)).collect();
    rom.animate(&frames).unwrap()
}

/// The picture, and each dropped sprite's index, first lost line and count of lost lines.
fn draw(spec: Spec) -> (Vec<u8>, Vec<(usize, i32, usize)>) {
    let [sprites, line_sprites, line_pixels] = spec.limits;
    let profile =
        Profile::custom(spec.screen.x, spec.screen.y).unwrap().with_sprites(sprites, line_sprites, line_pixels);
    let mut rom = RomBuilder::new(profile.with_overflow(Overflow::Drop));
    for (index, layer) in spec.layers.iter().enumerate() {
        let tiles: Vec<_> = layer.tiles.iter().map(|(frames, flip)| picture(&mut rom, frames, *flip)).collect();
        rom.tile_map(&*index.to_string(), layer.cell, layer.size, |x, y| {
            layer.cells[(y * layer.size.x + x) as usize].map(|tile| tiles[tile])
        });
    }
    let pictures: Vec<_> =
        spec.sprites.iter().map(|sprite| picture(&mut rom, &sprite.frames, Flip::default())).collect();
    let (ticks, mut frame) = (spec.ticks, vec![0xaa; (spec.screen.x * spec.screen.y * 4) as usize]);
    let mut console = console(rom, move |scene| {
        for (index, source) in spec.layers.iter().enumerate() {
            let layer = scene.layer(&*index.to_string());
            (layer.scroll, [layer.wrap_x, layer.wrap_y], layer.opacity, layer.tint) =
                (source.scroll, source.wrap, source.opacity, source.tint);
            (layer.palette, layer.blend) =
                (source.palette.map(PaletteSlot::new), if source.additive { Blend::Add } else { Blend::Normal });
            source
                .lines
                .iter()
                .enumerate()
                .for_each(|(y, &own)| (layer.lines()[y].shift, layer.lines()[y].hidden) = own);
        }
        for (source, &picture) in spec.sprites.iter().zip(&pictures) {
            let sprite =
                scene.sprite(picture, source.at).flip_x(source.flip.x).flip_y(source.flip.y).priority(source.priority);
            source.palette.into_iter().for_each(|slot| _ = sprite.palette(PaletteSlot::new(slot)));
            source.age.into_iter().for_each(|age| _ = sprite.age(age));
        }
        for (line, own) in scene.lines().iter_mut().zip(&spec.lines) {
            (line.backdrop, line.palette, line.tint, line.fade, line.hide_sprites) =
                (own.backdrop, own.palette.map(PaletteSlot::new), own.tint, own.fade, own.hide_sprites);
        }
        for (swaps, slot) in spec.palettes.iter().zip(0..) {
            swaps.iter().for_each(|&(from, to)| _ = scene.palette(PaletteSlot::new(slot)).swap(from, to));
        }
    });
    // An earlier frame must leave nothing behind.
    console.draw(&mut frame);
    (0..ticks).for_each(|_| console.step(tilebeam::Input::NONE));
    console.draw(&mut frame);
    (
        frame,
        console
            .dropped()
            .sprites()
            .iter()
            .map(|lost| (lost.index.into(), lost.first_line.into(), lost.lines.into()))
            .collect(),
    )
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 0, ..ProptestConfig::default() })]

    #[test]
    fn the_renderer_equals_the_reference(seed: u64) {
        let spec = Dice { rng: Rng::new(seed), calm: [3, 10, 100_000][(seed % 3) as usize] }.spec();
        let ((expected, lost), width) = (spec.render(), spec.screen.x as usize);
        let (frame, dropped) = draw(spec);
        let first_wrong = frame.iter().zip(&expected).position(|(got, wanted)| got != wanted).map(|byte| (byte / 4 % width, byte / 4 / width));
        prop_assert_eq!(first_wrong, None);
        let lost: Vec<_> = lost.iter().enumerate().filter_map(|(index, lines)| Some((index, *lines.first()?, lines.len()))).collect();
        prop_assert_eq!(dropped, lost);
    }
}
