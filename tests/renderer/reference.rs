//! A renderer that works out one pixel at a time, straight from the documentation.

use std::collections::BTreeSet;

use tilebeam::{Color, Flip, Fx, Point, Rect};

use crate::spec::{Frames, Layer, Light, Mark, Spec, Sprite, Window};

/// Premultiplied RGBA.
type Pixel = [u32; 4];

/// What a frame has turned away.
#[derive(Default)]
pub(crate) struct Losses {
    /// The lines that each sprite has lost.
    pub sprites: Vec<Vec<i32>>,
    pub lights: BTreeSet<usize>,
    pub marks: BTreeSet<usize>,
}

fn times(a: u32, b: u32) -> u32 {
    (f64::from(a * b) / 255.0).round() as u32
}

fn premultiplied(color: Color) -> Pixel {
    [color.r, color.g, color.b, 255].map(|channel| times(channel.into(), color.a.into()))
}

fn over(under: Pixel, top: Pixel) -> Pixel {
    std::array::from_fn(|channel| top[channel] + times(under[channel], 255 - top[3]))
}

fn added(a: Pixel, b: Pixel) -> Pixel {
    std::array::from_fn(|channel| (a[channel] + b[channel]).min(255))
}

fn multiplied(a: Pixel, b: Pixel) -> Pixel {
    std::array::from_fn(|channel| times(a[channel], b[channel]))
}

fn faded(pixel: Pixel, opacity: impl Into<u32>) -> Pixel {
    multiplied(pixel, [opacity.into(); 4])
}

fn in_mosaic(at: i32, size: u8) -> i32 {
    at - at % i32::from(size.max(1))
}

impl Window {
    fn shows(&self, x: i32) -> bool {
        self.0.contains(&x) == self.1
    }
}

impl Sprite {
    fn size(&self) -> [f64; 2] {
        let size = self.frames[0].0.size;
        [size.x.into(), size.y.into()]
    }

    fn center(&self) -> [f64; 2] {
        [f64::from(self.at.x) + self.size()[0] / 2.0, f64::from(self.at.y) + self.size()[1] / 2.0]
    }

    fn cos_and_sin(&self) -> [f64; 2] {
        [self.turns + Fx::ratio(1, 4), self.turns].map(|turns| turns.sin_turns().to_f64())
    }

    /// The pixels that the box round it touches.
    fn bounds(&self) -> Rect {
        let [cos, sin] = self.cos_and_sin().map(f64::abs);
        let [w, h] = [0, 1].map(|axis| self.size()[axis] * f64::from(self.scale[axis]) / 256.0);
        let extents = [cos * w + sin * h, sin * w + cos * h];
        let [left, top] = [0, 1].map(|axis| (self.center()[axis] - extents[axis] / 2.0).floor() as i32);
        let [right, bottom] = [0, 1].map(|axis| (self.center()[axis] + extents[axis] / 2.0).ceil() as i32);
        Rect::new(left, top, right - left, bottom - top)
    }

    /// The pixel of its flipped picture that lies under the middle of a screen pixel, if one does.
    fn place(&self, x: i32, y: i32) -> Option<Point> {
        let [cos, sin] = self.cos_and_sin();
        let [dx, dy] = [f64::from(x) + 0.5 - self.center()[0], f64::from(y) + 0.5 - self.center()[1]];
        let along = |axis: usize, factors: [f64; 2]| {
            // The factors have sixteen bits of fraction.
            let [a, b] = factors.map(|factor| (factor * 65536.0 * 256.0 / f64::from(self.scale[axis])).trunc());
            let place = (a * dx + b * dy) / 65536.0 + self.size()[axis] / 2.0;
            (0.0..self.size()[axis]).contains(&place).then_some(place as i32)
        };
        let place = Point::new(along(0, [cos, sin])?, along(1, [-sin, cos])?);
        self.bounds().contains(Point::new(x, y)).then_some(place)
    }
}

impl Light {
    fn area(&self) -> Rect {
        Rect::new(self.center.x, self.center.y, 1, 1).grown(self.radius - 1, self.radius - 1)
    }

    fn at(&self, x: i32, y: i32) -> Pixel {
        let away = Point::new(x, y) - self.center;
        let rim = (self.radius.pow(2) - self.core.min(self.radius).pow(2)).max(1);
        let depth = (self.radius.pow(2) - away.x.pow(2) - away.y.pow(2)).clamp(0, rim);
        let part = ((f64::from(depth) * (255.0 * 65536.0 / f64::from(rim)).ceil() / 65536.0) as u32).min(255);
        let mut level = (part * part).div_ceil(256);
        if self.dithered {
            let order = |x: i32, y: i32| [[0, 2], [3, 1]][y as usize % 2][x as usize % 2];
            let threshold = (4.0 * f64::from(order(x, y)) + f64::from(order(x / 2, y / 2)) + 0.5) / 16.0;
            level = (64 * (f64::from(level) / 64.0 + threshold) as u32).min(255);
        }
        faded(premultiplied(self.color), level)
    }
}

impl Mark {
    fn area(&self) -> Rect {
        let (Self::Box { area, .. } | Self::Picture { area, .. }) = self;
        *area
    }
}

/// The pixel of a picture that a panel shows at `offset`, along one axis.
fn nine_slice(offset: i32, shown: i32, scale: i32, length: i32, border: i32) -> i32 {
    let (offset, shown) = (offset / scale, (shown + scale - 1) / scale);
    let border = border.min((length - 1) / 2).min(shown / 2);
    let middle = (border..length - border).cycle().take((shown - 2 * border) as usize);
    (0..border).chain(middle).chain(length - border..length).nth(offset as usize).unwrap()
}

impl Spec {
    /// The pixel at `at` of a flipped, animated picture under a palette.
    fn sample(&self, frames: &Frames, ticks: u32, flip: Flip, at: Point, palette: Option<u8>) -> Pixel {
        let mut ms = ticks * 1000 / 60 % frames.iter().map(|(_, ms)| ms).sum::<u32>();
        let (image, _) =
            frames.iter().find(|(_, length)| ms.checked_sub(*length).map(|left| ms = left).is_none()).unwrap();
        let shown = if flip.diagonal { Point::new(image.size.y, image.size.x) } else { image.size };
        let (x, y) = (if flip.x { shown.x - 1 - at.x } else { at.x }, if flip.y { shown.y - 1 - at.y } else { at.y });
        let color = image.colors[if flip.diagonal { x * image.size.x + y } else { y * image.size.x + x } as usize];
        let swap = palette.and_then(|slot| self.palettes[usize::from(slot)].iter().rfind(|(from, _)| *from == color));
        premultiplied(swap.map_or(color, |&(_, to)| to))
    }

    fn layer_pixel(&self, layer: &Layer, x: i32, y: i32) -> Option<Pixel> {
        let line = |y: i32| layer.lines.get(y as usize).cloned().unwrap_or_default();
        let palette = layer.palette.or(self.lines[y as usize].palette);
        if line(y).hidden || !line(y).window.shows(x) {
            return None;
        }
        let (x, y) = (in_mosaic(x, layer.mosaic), in_mosaic(y, layer.mosaic));
        let place = layer.paths.get(y as usize).map_or(Point::new(x, y), |path| {
            Point::new((path.start.x + path.step.x * x).floor(), (path.start.y + path.step.y * x).floor())
        });
        let column_shift = Point::new(0, layer.columns.get(x as usize / 8).copied().unwrap_or(0));
        let place = place + layer.scroll + line(y).shift + column_shift;
        let along = |at: i32, length: i32, wraps: bool| {
            if wraps { Some(at.rem_euclid(length)) } else { Some(at).filter(|at| (0..length).contains(at)) }
        };
        let x = along(place.x, layer.size.x * layer.cell.x, layer.wrap[0])?;
        let y = along(place.y, layer.size.y * layer.cell.y, layer.wrap[1])?;
        let (frames, flip) = &layer.tiles[layer.cells[(y / layer.cell.y * layer.size.x + x / layer.cell.x) as usize]?];
        let pixel = self.sample(frames, self.ticks, *flip, Point::new(x % layer.cell.x, y % layer.cell.y), palette);
        Some(multiplied(pixel, faded(premultiplied(layer.tint), layer.opacity)))
    }

    /// The sprites that a line takes, each with the columns that it gets there.
    fn sprites_on_line(&self, y: i32, lost: &mut [Vec<i32>]) -> Vec<(&Sprite, Vec<i32>)> {
        let screen = Rect::new(0, 0, self.screen.x, self.screen.y);
        let on_screen = self.sprites.iter().enumerate().filter(|(_, sprite)| sprite.bounds().overlaps(screen));
        let (mut taken, mut pixels_left) = (Vec::new(), self.limits[2] as usize);
        for (rank, (index, sprite)) in on_screen.enumerate() {
            let bounds = sprite.bounds().intersection(screen);
            if !(bounds.y..bounds.bottom()).contains(&y) {
                continue;
            }
            let mut columns = Vec::from_iter((bounds.x..bounds.right()).filter(|&x| sprite.place(x, y).is_some()));
            let has_room = rank < self.limits[0] as usize && taken.len() < self.limits[1] as usize && pixels_left > 0;
            lost[index].extend((!has_room || columns.len() > pixels_left).then_some(y));
            if has_room {
                columns.truncate(pixels_left);
                pixels_left -= columns.len();
                taken.push((sprite, columns));
            }
        }
        taken
    }

    /// The backdrop, the layers and the sprites at one pixel.
    fn world_pixel(&self, x: i32, y: i32, sprites: &[(&Sprite, Vec<i32>)]) -> Pixel {
        let line = &self.lines[y as usize];
        // From the front, down to the first that is opaque here.
        let mut stack: Vec<(&Sprite, Pixel)> = Vec::new();
        for &(sprite, _) in sprites.iter().filter(|(_, columns)| columns.contains(&x)) {
            let is_hidden = stack.last().is_some_and(|(front, pixel)| pixel[3] == 255 && !front.additive);
            if !is_hidden && !line.hide_sprites && line.sprite_window.shows(x) {
                let (age, palette) = (sprite.age.unwrap_or(self.ticks), sprite.palette.or(line.palette));
                let pixel = self.sample(&sprite.frames, age, sprite.flip, sprite.place(x, y).unwrap(), palette);
                stack.push((sprite, faded(pixel, sprite.opacity)));
            }
        }
        let mut pixel = premultiplied(line.backdrop);
        for depth in 0..=self.layers.len() {
            for &(sprite, top) in stack.iter().rev().filter(|(it, _)| it.priority.min(self.layers.len()) == depth) {
                pixel = if sprite.additive { added(pixel, top) } else { over(pixel, top) };
            }
            if let Some(layer) = self.layers.get(depth)
                && let Some(top) = self.layer_pixel(layer, x, y)
            {
                pixel = if layer.additive { added(pixel, top) } else { over(pixel, top) };
            }
        }
        pixel
    }

    /// Of some things with an index, an area and a weight, those that fit a line that can be covered so many times.
    fn admit(
        &self,
        y: i32,
        things: impl Iterator<Item = (usize, Rect, i32)>,
        covers: i32,
        lost: &mut BTreeSet<usize>,
    ) -> Vec<usize> {
        let (mut admitted, mut left) = (Vec::new(), covers * self.screen.x);
        for (index, area, weight) in things {
            let on_line = area.intersection(Rect::new(0, y, self.screen.x, 1));
            if !on_line.is_empty() {
                left -= (on_line.w * weight).max(16);
                if left >= 0 {
                    admitted.push(index);
                } else {
                    lost.insert(index);
                }
            }
        }
        admitted
    }

    fn mark_pixel(&self, mark: &Mark, x: i32, y: i32) -> Pixel {
        match *mark {
            _ if !mark.area().contains(Point::new(x, y)) => [0; 4],
            Mark::Box { color, .. } => premultiplied(color),
            Mark::Picture { area, ref frames, border, scale, opacity } => {
                let (size, border) = (frames[0].0.size, border.unwrap_or(0));
                let x = nine_slice(x - area.x, area.w, scale, size.x, border);
                let y = nine_slice(y - area.y, area.h, scale, size.y, border);
                faded(self.sample(frames, self.ticks, Flip::default(), Point::new(x, y), None), opacity)
            }
        }
    }

    /// The picture as RGBA bytes, and what was left out of it.
    pub(crate) fn render(&self) -> (Vec<u8>, Losses) {
        let mut losses = Losses { sprites: vec![Vec::new(); self.sprites.len()], ..Losses::default() };
        let sprites = Vec::from_iter((0..self.screen.y).map(|y| self.sprites_on_line(y, &mut losses.sprites)));
        let mut bytes = Vec::new();
        for (y, line) in (0..).zip(&self.lines) {
            let ambient = premultiplied(line.ambient.with_alpha(255));
            let lights = self.lights.iter().enumerate().filter(|_| ambient != [255; 4]);
            let lights = self.admit(y, lights.map(|(index, light)| (index, light.area(), 1)), 8, &mut losses.lights);
            let weight = |mark: &Mark| if matches!(mark, Mark::Box { .. }) { 1 } else { 4 };
            let marks = self.marks.iter().enumerate().rev().map(|(index, mark)| (index, mark.area(), weight(mark)));
            let marks = self.admit(y, marks, 24, &mut losses.marks);
            for x in 0..self.screen.x {
                let source_y = in_mosaic(y, line.mosaic);
                let mut pixel = self.world_pixel(in_mosaic(x, line.mosaic), source_y, &sprites[source_y as usize]);
                let light = lights.iter().fold(ambient, |sum, &index| added(sum, self.lights[index].at(x, y)));
                pixel = multiplied(pixel, light);
                if line.color_window.shows(x) {
                    pixel = over(multiplied(pixel, premultiplied(line.tint.with_alpha(255))), premultiplied(line.fade));
                }
                for &index in marks.iter().rev() {
                    pixel = over(pixel, self.mark_pixel(&self.marks[index], x, y));
                }
                bytes.extend(pixel.map(|channel| channel as u8));
            }
        }
        (bytes, losses)
    }
}
