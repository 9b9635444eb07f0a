//! A scene as plain data, and a renderer for it that works out one pixel at a time, straight from the documentation.

use tilebeam::{Color, Flip, Point};

/// Premultiplied RGBA.
type Pixel = [u32; 4];

#[derive(Clone, Debug)]
pub(crate) struct Image {
    pub size: Point,
    pub colors: Vec<Color>,
}

/// Images and how many milliseconds each is shown.
pub(crate) type Frames = Vec<(Image, u32)>;

#[derive(Clone, Debug)]
pub(crate) struct Layer {
    pub cell: Point,
    pub size: Point,
    /// Each is `cell` in size once it has been flipped.
    pub tiles: Vec<(Frames, Flip)>,
    pub cells: Vec<Option<usize>>,
    pub scroll: Point,
    pub wrap: [bool; 2],
    pub opacity: u8,
    pub tint: Color,
    pub additive: bool,
    pub palette: Option<u8>,
    /// Shift and whether hidden; empty for none.
    pub lines: Vec<(Point, bool)>,
}

#[derive(Clone, Debug)]
pub(crate) struct Sprite {
    pub frames: Frames,
    pub at: Point,
    pub flip: Flip,
    pub palette: Option<u8>,
    pub priority: usize,
    pub age: Option<u32>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Line {
    pub backdrop: Color,
    pub palette: Option<u8>,
    pub tint: Color,
    pub fade: Color,
    pub hide_sprites: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Spec {
    pub screen: Point,
    /// Sprites on the screen, sprites on a line, and pixels on a line.
    pub limits: [u32; 3],
    pub ticks: u32,
    pub layers: Vec<Layer>,
    pub sprites: Vec<Sprite>,
    pub lines: Vec<Line>,
    pub palettes: Vec<Vec<(Color, Color)>>,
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

fn multiplied(a: Pixel, b: Pixel) -> Pixel {
    std::array::from_fn(|channel| times(a[channel], b[channel]))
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
        let (shift, hidden) = layer.lines.get(y as usize).copied().unwrap_or_default();
        let along = |at: i32, length: i32, wraps: bool| {
            if wraps { Some(at.rem_euclid(length)) } else { Some(at).filter(|at| (0..length).contains(at)) }
        };
        let x = along(x + layer.scroll.x + shift.x, layer.size.x * layer.cell.x, layer.wrap[0])?;
        let row = along(y + layer.scroll.y + shift.y, layer.size.y * layer.cell.y, layer.wrap[1])?;
        let (frames, flip) = &layer.tiles
            [layer.cells[(row / layer.cell.y * layer.size.x + x / layer.cell.x) as usize].filter(|_| !hidden)?];
        let pixel = self.sample(
            frames,
            self.ticks,
            *flip,
            Point::new(x % layer.cell.x, row % layer.cell.y),
            layer.palette.or(self.lines[y as usize].palette),
        );
        Some(multiplied(pixel, multiplied(premultiplied(layer.tint), [layer.opacity.into(); 4])))
    }

    /// The picture as RGBA bytes, and for each sprite, the lines that it lost.
    pub(crate) fn render(&self) -> (Vec<u8>, Vec<Vec<i32>>) {
        let columns =
            |sprite: &Sprite| sprite.at.x.max(0)..(sprite.at.x + sprite.frames[0].0.size.x).min(self.screen.x);
        let rows = |sprite: &Sprite| sprite.at.y.max(0)..(sprite.at.y + sprite.frames[0].0.size.y).min(self.screen.y);
        let on_screen: Vec<_> = self
            .sprites
            .iter()
            .enumerate()
            .filter(|(_, sprite)| !columns(sprite).is_empty() && !rows(sprite).is_empty())
            .collect();
        let (mut bytes, mut lost) = (Vec::new(), vec![Vec::new(); self.sprites.len()]);
        for (y, line) in (0..).zip(&self.lines) {
            let (mut taken, mut pixels_left) = (Vec::new(), self.limits[2] as usize);
            for (rank, &(index, sprite)) in
                on_screen.iter().enumerate().filter(|(_, (_, sprite))| rows(sprite).contains(&y))
            {
                let has_room = rank < self.limits[0] as usize && taken.len() < self.limits[1] as usize;
                let width = if has_room { columns(sprite).len().min(pixels_left) } else { 0 };
                pixels_left -= width;
                lost[index].extend((width < columns(sprite).len()).then_some(y));
                taken
                    .extend((width > 0).then(|| (sprite, columns(sprite).start..columns(sprite).start + width as i32)));
            }
            for x in 0..self.screen.x {
                // From the front, down to the first that is opaque here.
                let mut stack: Vec<(usize, Pixel)> = Vec::new();
                for (sprite, _) in taken.iter().filter(|(_, span)| span.contains(&x) && !line.hide_sprites) {
                    if stack.last().is_none_or(|(_, pixel)| pixel[3] < 255) {
                        let pixel = self.sample(
                            &sprite.frames,
                            sprite.age.unwrap_or(self.ticks),
                            sprite.flip,
                            Point::new(x, y) - sprite.at,
                            sprite.palette.or(line.palette),
                        );
                        stack.push((sprite.priority.min(self.layers.len()), pixel));
                    }
                }
                let mut pixel = premultiplied(line.backdrop);
                for depth in 0..=self.layers.len() {
                    pixel = stack
                        .iter()
                        .rev()
                        .filter(|(priority, _)| *priority == depth)
                        .fold(pixel, |under, &(_, top)| over(under, top));
                    if let Some((layer, top)) =
                        self.layers.get(depth).and_then(|layer| Some((layer, self.layer_pixel(layer, x, y)?)))
                    {
                        pixel = if layer.additive {
                            std::array::from_fn(|channel| (pixel[channel] + top[channel]).min(255))
                        } else {
                            over(pixel, top)
                        };
                    }
                }
                let pixel = over(multiplied(pixel, premultiplied(line.tint.with_alpha(255))), premultiplied(line.fade));
                bytes.extend(pixel.map(|channel| channel as u8));
            }
        }
        (bytes, lost)
    }
}
