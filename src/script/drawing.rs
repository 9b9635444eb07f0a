//! What `on_draw` can ask for, and how that is later put into a scene.

use std::ops::Range;

use rhai::{Dynamic, Map};
use serde::{Deserialize, Serialize};

use super::actors::picture;
use super::api::{Api, Argument, functions};
use super::context::Context;
use super::memory::Memory;
use crate::console::Scene;
use crate::math::{Name, Point, Rect, quoted, suggestion};
use crate::ppu::{Color, PaletteSlot, Picture};

const MAX_SHAPES: usize = 4096;
const MAX_CHARACTERS: usize = 1024;
/// The tag of a sprite that is no actor.
const TAG: u32 = u32::MAX - 1;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) enum Raster {
    Backdrop(Color, Color),
    Tint(Color),
    Fade(Color),
    Palette(u8),
    NoSprites,
    Shift(Layers, Point),
    Hide(Layers),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) enum Layers {
    All,
    Numbered(u32),
    Named(Name),
}

impl Argument for Layers {
    fn read(value: &Dynamic) -> Result<Self, String> {
        Name::read(value).map(Self::Named).or_else(|_| u32::read(value).map(Self::Numbered))
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Style {
    color: Option<Color>,
    shadow: Color,
    scale: i32,
    /// 0 for left, 1 for the middle and 2 for right.
    align: usize,
    flip_x: bool,
    flip_y: bool,
    pin: bool,
    palette: u8,
    age: Option<u32>,
    behind: Option<u32>,
    opacity: Option<u8>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Shape {
    Text(Point, String, Style),
    Fill(Rect, Color),
    Sprite(Point, Picture, Style),
    Layer(Name, Point, Style),
    Swap(u8, Color, Color),
    Lines(Range<u32>, Raster),
}

fn percent(percent: u32) -> u8 {
    (percent.min(100) * 255 / 100) as u8
}

fn style(options: &Map, allowed: &[&str]) -> Result<Style, String> {
    let mut style = Style::default();
    for (name, value) in options {
        let set = |style: &mut Style| -> Result<(), String> {
            match name.as_str() {
                "color" => style.color = Some(Color::read(value)?),
                "shadow" => style.shadow = Color::read(value)?,
                "scale" => style.scale = i32::read(value)?,
                "align" => {
                    let side = Name::read(value)?;
                    style.align = ["left", "center", "right"]
                        .iter()
                        .position(|&known| side == known)
                        .ok_or("left, center or right")?;
                }
                "flip_x" => style.flip_x = bool::read(value)?,
                "flip_y" => style.flip_y = bool::read(value)?,
                "pin" => style.pin = bool::read(value)?,
                "palette" => style.palette = u32::read(value)?.min(15) as u8,
                "age" => style.age = Some(u32::read(value)?),
                "over" => style.behind = Some(u32::read(value)?),
                _ => style.opacity = Some(percent(u32::read(value)?)),
            }
            Ok(())
        };
        if !allowed.contains(&name.as_str()) {
            return Err(format!("there is no option {}; {}", quoted(name), suggestion(name, allowed.iter().copied())));
        }
        set(&mut style).map_err(|expected| format!("the option `{name}` must be {expected}"))?;
    }
    Ok(style)
}

impl Context {
    fn show(&mut self, shape: Shape) -> Result<(), String> {
        match () {
            () if !self.drawing => Err("this draws, so it belongs in `on_draw`".into()),
            () if self.memory.shapes.len() == MAX_SHAPES => {
                Err(format!("a frame may have {MAX_SHAPES} things drawn by scripts"))
            }
            () => {
                self.memory.shapes.push(shape);
                Ok(())
            }
        }
    }

    fn write(&mut self, at: Point, text: &Dynamic, options: &Map) -> Result<(), String> {
        let style = style(options, &["color", "shadow", "scale", "align"])?;
        self.show(Shape::Text(at, text.to_string().chars().take(MAX_CHARACTERS).collect(), style))
    }

    fn stamp(&mut self, name: Name, at: Point, options: &Map) -> Result<(), String> {
        let style = style(options, &["flip_x", "flip_y", "palette", "age", "pin", "over"])?;
        self.show(Shape::Sprite(at, picture(self.rom()?, name)?, style))
    }

    fn lay(&mut self, name: Name, scroll: Point, options: &Map) -> Result<(), String> {
        let known = || self.rom.iter().flat_map(|rom| &rom.contents().tile_maps).map(|(name, _)| name.as_str());
        if !known().any(|known| name == known) {
            return Err(format!(
                "the manifest has no layer {}; {}",
                quoted(name.as_str()),
                suggestion(name.as_str(), known())
            ));
        }
        self.show(Shape::Layer(name, scroll, style(options, &["color", "opacity", "palette"])?))
    }
}

pub(super) fn register(api: &mut Api) {
    api.heading("Drawing, in `on_draw`");
    functions! { api, |cx, shared|
        /// Writes any value at a screen pixel, over everything.
        fn text(x: i32, y: i32, value: Dynamic) { cx.write(Point::new(x, y), &value, &Map::new())? }
        /// The same, with any of `color`, `shadow`, `scale`, and `align`: `"left"`, `"center"` or `"right"`.
        fn text(x: i32, y: i32, value: Dynamic, options: Map) { cx.write(Point::new(x, y), &value, &options)? }
        /// Fills a box of the screen, over everything but later text and boxes.
        fn fill(x: i32, y: i32, w: i32, h: i32, color: Color) { cx.show(Shape::Fill(Rect::new(x, y, w, h), color))? }
        /// Adds a sprite with its top-left corner at a screen pixel. It counts against the profile's limits.
        fn sprite(name: Name, x: i32, y: i32) { cx.stamp(name, Point::new(x, y), &Map::new())? }
        /// The same, with any of `flip_x`, `flip_y`, `palette`, `age` (ticks into its animation), `pin` (never flickers) and `over` (how many layers it is in front of).
        fn sprite(name: Name, x: i32, y: i32, options: Map) { cx.stamp(name, Point::new(x, y), &options)? }
        /// Shows one of the manifest's layers behind the level, repeated both ways and scrolled.
        fn layer(name: Name, scroll_x: i32, scroll_y: i32) { cx.lay(name, Point::new(scroll_x, scroll_y), &Map::new())? }
        /// The same, with any of `color` (a tint), `opacity` in percent and `palette`.
        fn layer(name: Name, scroll_x: i32, scroll_y: i32, options: Map) { cx.lay(name, Point::new(scroll_x, scroll_y), &options)? }
        /// Makes a palette, from 1 to 13, show one colour in place of another.
        fn swap_color(palette: u32, from: Color, to: Color) { cx.show(Shape::Swap(palette.min(15) as u8, from, to))? }
    }

    api.heading("Raster effects, in `on_draw`, for the lines from `top` up to `bottom`");
    functions! { api, |cx, shared|
        /// Sets the colour behind all layers.
        fn backdrop(top: u32, bottom: u32, color: Color) { cx.show(Shape::Lines(top..bottom, Raster::Backdrop(color, color)))? }
        /// The same, as a gradient.
        fn backdrop(top: u32, bottom: u32, from: Color, to: Color) { cx.show(Shape::Lines(top..bottom, Raster::Backdrop(from, to)))? }
        /// Multiplies the lines by a colour.
        fn tint(top: u32, bottom: u32, color: Color) { cx.show(Shape::Lines(top..bottom, Raster::Tint(color)))? }
        /// Fades the lines some percent of the way to a colour.
        fn fade(top: u32, bottom: u32, color: Color, amount: u32) { cx.show(Shape::Lines(top..bottom, Raster::Fade(color.with_alpha(percent(amount)))))? }
        /// Shows layers and sprites that have no palette of their own in this one.
        fn use_palette(top: u32, bottom: u32, palette: u32) { cx.show(Shape::Lines(top..bottom, Raster::Palette(palette.min(15) as u8)))? }
        /// Scrolls all layers further.
        fn shift(top: u32, bottom: u32, dx: i32, dy: i32) { cx.show(Shape::Lines(top..bottom, Raster::Shift(Layers::All, Point::new(dx, dy))))? }
        /// Scrolls one layer further: by its name in Tiled or in the manifest, or by its number from 0 at the back.
        fn shift(top: u32, bottom: u32, dx: i32, dy: i32, layer: Layers) { cx.show(Shape::Lines(top..bottom, Raster::Shift(layer, Point::new(dx, dy))))? }
        /// Leaves all layers out.
        fn hide_layers(top: u32, bottom: u32) { cx.show(Shape::Lines(top..bottom, Raster::Hide(Layers::All)))? }
        /// Leaves one layer out, by name or number.
        fn hide_layers(top: u32, bottom: u32, layer: Layers) { cx.show(Shape::Lines(top..bottom, Raster::Hide(layer)))? }
        /// Leaves the sprites out.
        fn hide_sprites(top: u32, bottom: u32) { cx.show(Shape::Lines(top..bottom, Raster::NoSprites))? }
    }

    api.heading("Colours, which are numbers such as `0xff8800`");
    functions! { api, |cx, shared|
        /// A colour from channels of 0 to 255.
        fn rgb(red: u32, green: u32, blue: u32) {
            let [red, green, blue] = [red, green, blue].map(|channel| channel.min(255) as u8);
            Color::rgba(red, green, blue, 255)
        }
        /// A colour with an opacity in percent.
        fn sheer(color: Color, opacity: u32) { color.with_alpha(percent(opacity)) }
        /// The colour some percent of the way from one to another.
        fn mix(from: Color, to: Color, amount: i32) { from.mix(to, amount, 100) }
    }
}

fn slot(palette: u8) -> Option<PaletteSlot> {
    (palette > 0).then(|| PaletteSlot::new(palette))
}

/// What lies behind the level.
pub(crate) fn draw_back(memory: &Memory, scene: &mut Scene) {
    for shape in &memory.shapes {
        if let Shape::Layer(name, scroll, style) = shape {
            let layer = scene.layer(*name);
            (layer.scroll, layer.wrap_x, layer.wrap_y, layer.palette) = (*scroll, true, true, slot(style.palette));
            (layer.tint, layer.opacity) = (style.color.unwrap_or(Color::WHITE), style.opacity.unwrap_or(255));
        }
    }
}

/// The rest, once the level and its actors are in the scene.
pub(crate) fn draw_front(memory: &Memory, scene: &mut Scene) {
    for shape in &memory.shapes {
        match shape {
            Shape::Text(at, text, style) => {
                let text = scene
                    .text(*at, text)
                    .color(style.color.unwrap_or(Color::WHITE))
                    .shadow(style.shadow)
                    .scale(style.scale);
                match style.align {
                    1 => _ = text.centered(),
                    2 => _ = text.right_aligned(),
                    _ => {}
                }
            }
            Shape::Fill(area, color) => scene.fill(*area, *color),
            Shape::Sprite(at, picture, style) => {
                let sprite = scene.sprite(*picture, *at).flip_x(style.flip_x).flip_y(style.flip_y).tag(TAG);
                slot(style.palette).into_iter().for_each(|slot| _ = sprite.palette(slot));
                style.age.into_iter().for_each(|age| _ = sprite.age(age));
                style.behind.into_iter().for_each(|layers| _ = sprite.priority(layers as usize));
                if style.pin {
                    sprite.pin();
                }
            }
            Shape::Swap(palette, from, to) => _ = scene.palette(PaletteSlot::new(*palette)).swap(*from, *to),
            Shape::Lines(lines, raster) => draw_lines(scene, lines, *raster),
            Shape::Layer(..) => {}
        }
    }
}

fn draw_lines(scene: &mut Scene, lines: &Range<u32>, raster: Raster) {
    let end = (lines.end as usize).min(scene.lines().len());
    let shown = (lines.start as usize).min(end)..end;
    if let Raster::Shift(only, _) | Raster::Hide(only) = raster {
        let layers = scene.layers_mut().iter_mut().zip(0..).filter(|(layer, number)| match only {
            Layers::All => true,
            Layers::Numbered(only) => only == *number,
            Layers::Named(only) => only == layer.name,
        });
        for line in layers.flat_map(|(layer, _)| &mut layer.lines()[shown.clone()]) {
            match raster {
                Raster::Shift(_, by) => {
                    line.shift = Point::new(line.shift.x.saturating_add(by.x), line.shift.y.saturating_add(by.y))
                }
                _ => line.hidden = true,
            }
        }
    }
    for (line, step) in scene.lines()[shown].iter_mut().zip(0..) {
        match raster {
            Raster::Backdrop(from, to) => line.backdrop = from.mix(to, step, lines.len() as i32 - 1).with_alpha(255),
            Raster::Tint(color) => line.tint = color,
            Raster::Fade(color) => line.fade = color,
            Raster::Palette(palette) => line.palette = slot(palette),
            Raster::NoSprites => line.hide_sprites = true,
            Raster::Shift(..) | Raster::Hide(_) => {}
        }
    }
}
