//! Holds the real renderer to the reference on random scenes.

use proptest::prelude::{ProptestConfig, prop_assert_eq, proptest};
use proptest::test_runner::RngSeed;
use tilebeam::{
    AffineLine, Bitmap, Blend, Color, Flip, Fx, Overflow, PaletteSlot, Picture, Point, Profile, Rect, Rng, RomBuilder,
    Scene, Vec2,
};

use crate::console;
use crate::spec::{Frames, Image, Layer, LayerLine, Light, Line, Mark, Spec, Sprite, Window};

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

    fn opacity(&mut self) -> u8 {
        if self.rarely() { self.rng.range(0..=255) as u8 } else { 255 }
    }

    fn mosaic(&mut self) -> u8 {
        if self.rarely() && self.rng.one_in(2) { self.rng.range(0..=9) as u8 } else { 1 }
    }

    fn window(&mut self) -> Window {
        let edges = self.point(-10, 100);
        if self.rarely() { Window(edges.x..edges.y, self.rng.one_in(2)) } else { Window::default() }
    }

    fn vector(&mut self, most: i32) -> Vec2 {
        let mut part = || Fx::ratio(self.rng.range(-most << 16..=most << 16), 1 << 16);
        Vec2::new(part(), part())
    }

    /// A table of some length, or more often an empty one.
    fn table<T>(&mut self, length: i32, entry: impl Fn(&mut Self) -> T) -> Vec<T> {
        (0..if self.rarely() { length } else { 0 }).map(|_| entry(self)).collect()
    }

    fn light(&mut self) -> Light {
        let (radius, core) = (self.rng.range(1..=60), self.rng.range(0..=30));
        Light { center: self.point(-30, 110), radius, core, color: self.any(), dithered: self.rng.one_in(2) }
    }

    fn mark(&mut self) -> Mark {
        let (at, size) = (self.point(-30, 60), self.point(0, 120));
        let area = Rect::new(at.x, at.y, size.x, size.y);
        if self.rng.one_in(2) {
            return Mark::Box { area, color: if self.rng.one_in(9) { self.opaque() } else { self.any() } };
        }
        let (own, scale) = (self.point(1, 14), self.rng.range(1..=3));
        let border = self.rng.one_in(2).then(|| self.rng.range(0..=6));
        let area = if border.is_some() { area } else { Rect { w: own.x * scale, h: own.y * scale, ..area } };
        Mark::Picture { area, frames: self.frames(own), border, scale, opacity: self.opacity() }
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

    fn layer(&mut self, screen: Point) -> Layer {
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
            opacity: self.opacity(),
            tint: if self.rarely() { self.any() } else { Color::WHITE },
            additive: self.rarely() && self.rng.one_in(2),
            palette: self.slot(),
            mosaic: self.mosaic(),
            lines: self.table(screen.y, |dice| LayerLine {
                shift: dice.point(-20, 20),
                hidden: dice.rng.one_in(8),
                window: dice.window(),
            }),
            paths: self.table(screen.y, |dice| {
                let longest = if dice.rng.one_in(4) { 90 } else { 2 };
                AffineLine { start: dice.vector(200), step: dice.vector(longest) }
            }),
            columns: self.table((screen.x + 7) / 8, |dice| dice.rng.range(-99..=99)),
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
            let turns = match dice.rarely() {
                true if dice.rng.one_in(3) => Fx::ratio(dice.rng.range(0..=7), 8),
                true => dice.vector(2).x,
                false => Fx::ZERO,
            };
            let scale = if dice.rarely() { [0; 2].map(|_| dice.rng.range(1..=600)) } else { [256; 2] };
            let (opacity, additive) = (dice.opacity(), dice.rarely() && dice.rng.one_in(2));
            Sprite {
                frames: dice.frames(size),
                at: dice.point(-30, 90),
                flip,
                palette: dice.slot(),
                priority,
                age,
                turns,
                scale,
                opacity,
                additive,
            }
        };
        let line = |dice: &mut Self| Line {
            backdrop: dice.any(),
            palette: dice.slot(),
            tint: if dice.rarely() { dice.any() } else { Color::WHITE },
            fade: if dice.rarely() { dice.any() } else { Color::CLEAR },
            hide_sprites: dice.rarely() && dice.rng.one_in(3),
            ambient: if dice.rarely() { dice.any() } else { Color::WHITE },
            mosaic: dice.mosaic(),
            sprite_window: dice.window(),
            color_window: dice.window(),
        };
        let overlays = if self.rng.one_in(4) { 90 } else { 3 };
        Spec {
            screen,
            limits: [30, 6, 120].map(|most| if self.rng.one_in(2) { self.rng.range(0..=most) as u32 } else { 100_000 }),
            ticks: self.rng.range(0..=40) as u32,
            layers: (0..self.rng.range(0..=4)).map(|_| self.layer(screen)).collect(),
            sprites: (0..self.rng.range(0..=crowd)).map(|_| sprite(self)).collect(),
            lines: (0..screen.y).map(|_| line(self)).collect(),
            lights: self.table(overlays, Self::light),
            marks: self.table(overlays, Self::mark),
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

fn window(Window(columns, is_inside): &Window) -> tilebeam::Window {
    if *is_inside { tilebeam::Window::inside(columns.clone()) } else { tilebeam::Window::outside(columns.clone()) }
}

fn add_layer(scene: &mut Scene, name: &str, source: &Layer) {
    let layer = scene.layer(name);
    (layer.scroll, [layer.wrap_x, layer.wrap_y]) = (source.scroll, source.wrap);
    (layer.opacity, layer.tint, layer.mosaic) = (source.opacity, source.tint, source.mosaic);
    layer.palette = source.palette.map(PaletteSlot::new);
    layer.blend = if source.additive { Blend::Add } else { Blend::Normal };
    for (y, own) in source.lines.iter().enumerate() {
        let line = &mut layer.lines()[y];
        (line.shift, line.hidden, line.window) = (own.shift, own.hidden, window(&own.window));
    }
    if !source.paths.is_empty() {
        layer.affine_lines().copy_from_slice(&source.paths);
    }
    if !source.columns.is_empty() {
        layer.columns().copy_from_slice(&source.columns);
    }
}

fn add_sprite(scene: &mut Scene, picture: Picture, source: &Sprite) {
    let [across, down] = source.scale.map(|scale| Fx::ratio(scale, 256));
    let sprite = scene.sprite(picture, source.at).flip_x(source.flip.x).flip_y(source.flip.y).priority(source.priority);
    sprite.rotate(source.turns).scale(across, down).opacity(source.opacity).additive(source.additive);
    if let Some(slot) = source.palette {
        sprite.palette(PaletteSlot::new(slot));
    }
    if let Some(age) = source.age {
        sprite.age(age);
    }
}

fn add_mark(scene: &mut Scene, picture: Option<Picture>, mark: &Mark) {
    match *mark {
        Mark::Box { area, color } => scene.fill(area, color),
        Mark::Picture { area, border, scale, opacity, .. } => {
            let icon = match border {
                Some(border) => scene.panel(picture.unwrap(), area, border),
                None => scene.icon(picture.unwrap(), area.corner()),
            };
            icon.scale(scale).opacity(opacity);
        }
    }
}

/// A console that shows the scene.
fn showing(spec: Spec) -> tilebeam::Console<crate::Still> {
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
    let mut add = |frames: &Frames| picture(&mut rom, frames, Flip::default());
    let pictures = Vec::from_iter(spec.sprites.iter().map(|sprite| add(&sprite.frames)));
    let icon_of = |mark: &Mark| if let Mark::Picture { frames, .. } = mark { Some(add(frames)) } else { None };
    let icons = Vec::from_iter(spec.marks.iter().map(icon_of));
    console(rom, move |scene| {
        for (index, layer) in spec.layers.iter().enumerate() {
            add_layer(scene, &index.to_string(), layer);
        }
        for (sprite, &picture) in spec.sprites.iter().zip(&pictures) {
            add_sprite(scene, picture, sprite);
        }
        for (mark, &picture) in spec.marks.iter().zip(&icons) {
            add_mark(scene, picture, mark);
        }
        for light in &spec.lights {
            scene.light(light.center, light.radius).core(light.core).color(light.color).dithered(light.dithered);
        }
        for (line, own) in scene.lines().iter_mut().zip(&spec.lines) {
            (line.backdrop, line.palette, line.tint) = (own.backdrop, own.palette.map(PaletteSlot::new), own.tint);
            (line.fade, line.hide_sprites, line.ambient, line.mosaic) =
                (own.fade, own.hide_sprites, own.ambient, own.mosaic);
            (line.sprite_window, line.color_window) = (window(&own.sprite_window), window(&own.color_window));
        }
        for (swaps, slot) in spec.palettes.iter().zip(0..) {
            swaps.iter().for_each(|&(from, to)| _ = scene.palette(PaletteSlot::new(slot)).swap(from, to));
        }
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 0, ..ProptestConfig::default() })]

    #[test]
    fn the_renderer_equals_the_reference(seed: u64) {
        let spec = Dice { rng: Rng::new(seed), calm: [3, 10, 100_000][(seed % 3) as usize] }.spec();
        let ((expected, losses), width, ticks) = (spec.render(), spec.screen.x as usize, spec.ticks);
        let (mut console, mut frame) = (showing(spec), vec![0xaa; expected.len()]);
        // An earlier frame must leave nothing behind. After several, palettes have been baked.
        (0..1 + seed % 2 * 5).for_each(|_| console.draw(&mut frame));
        (0..ticks).for_each(|_| console.step(tilebeam::Input::NONE));
        console.draw(&mut frame);

        let first_wrong = frame.iter().zip(&expected).position(|(got, wanted)| got != wanted).map(|byte| (byte / 4 % width, byte / 4 / width));
        prop_assert_eq!(first_wrong, None);
        let report = console.dropped();
        let dropped = Vec::from_iter(report.sprites().iter().map(|lost| (lost.index.into(), lost.first_line.into(), lost.lines.into())));
        let lost = Vec::from_iter(losses.sprites.iter().enumerate().filter_map(|(index, lines)| Some((index, *lines.first()?, lines.len()))));
        prop_assert_eq!(dropped, lost);
        prop_assert_eq!((report.lights(), report.interface()), (losses.lights.len(), losses.marks.len()));
    }
}
