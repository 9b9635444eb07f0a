//! What `on_draw` has asked for, and how that is later put into a scene.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::console::Scene;
use crate::math::{Name, Point, Rect};
use crate::ppu::{Color, LayerLine, PaletteSlot, Picture};

/// The tag of a sprite that is no actor.
const TAG: u32 = u32::MAX - 1;

/// An effect on a range of the screen's lines.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Raster {
    Backdrop(Color, Color),
    Tint(Color),
    Fade(Color),
    Palette(u8),
    NoSprites,
    Shift(Layers, Point),
    Hide(Layers),
}

/// The layers that an effect is for.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Layers {
    All,
    Numbered(u32),
    Named(Name),
}

/// The options of a text, a sprite or a layer.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Style {
    pub color: Option<Color>,
    pub shadow: Color,
    pub scale: i32,
    /// It is 0 for left, 1 for the middle and 2 for right.
    pub align: usize,
    pub flip_x: bool,
    pub flip_y: bool,
    pub pin: bool,
    pub palette: u8,
    pub age: Option<u32>,
    /// How many layers a sprite is in front of.
    pub behind: Option<u32>,
    pub opacity: Option<u8>,
}

/// One thing that `on_draw` has asked for.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Shape {
    Text(Point, String, Style),
    Fill(Rect, Color),
    Sprite(Point, Picture, Style),
    Layer(Name, Point, Style),
    Swap(u8, Color, Color),
    Lines(Range<u32>, Raster),
}

/// To scripts, palette 0 means none.
fn palette_slot(palette: u8) -> Option<PaletteSlot> {
    (palette > 0).then(|| PaletteSlot::new(palette))
}

/// Draws what lies behind the level.
pub(crate) fn draw_back(shapes: &[Shape], scene: &mut Scene) {
    for shape in shapes {
        if let Shape::Layer(name, scroll, style) = shape {
            let layer = scene.layer(*name);
            layer.scroll = *scroll;
            layer.wrap_x = true;
            layer.wrap_y = true;
            layer.palette = palette_slot(style.palette);
            layer.tint = style.color.unwrap_or(Color::WHITE);
            layer.opacity = style.opacity.unwrap_or(255);
        }
    }
}

/// Draws the rest, once the level and its actors are in the scene.
pub(crate) fn draw_front(shapes: &[Shape], scene: &mut Scene) {
    for shape in shapes {
        match shape {
            Shape::Text(position, text, style) => draw_text(scene, *position, text, style),
            Shape::Fill(area, color) => scene.fill(*area, *color),
            Shape::Sprite(position, picture, style) => draw_sprite(scene, *position, *picture, style),
            Shape::Swap(palette, from, to) => {
                scene.palette(PaletteSlot::new(*palette)).swap(*from, *to);
            }
            Shape::Lines(lines, raster) => apply_raster(scene, lines, *raster),
            Shape::Layer(..) => {}
        }
    }
}

fn draw_text(scene: &mut Scene, position: Point, text: &str, style: &Style) {
    let text = scene.text(position, text);
    text.color(style.color.unwrap_or(Color::WHITE)).shadow(style.shadow).scale(style.scale);
    if style.align == 1 {
        text.centered();
    } else if style.align == 2 {
        text.right_aligned();
    }
}

fn draw_sprite(scene: &mut Scene, position: Point, picture: Picture, style: &Style) {
    let sprite = scene.sprite(picture, position).flip_x(style.flip_x).flip_y(style.flip_y).tag(TAG);
    if let Some(slot) = palette_slot(style.palette) {
        sprite.palette(slot);
    }
    if let Some(age) = style.age {
        sprite.age(age);
    }
    if let Some(layers) = style.behind {
        sprite.priority(layers as usize);
    }
    if style.pin {
        sprite.pin();
    }
}

fn apply_raster(scene: &mut Scene, lines: &Range<u32>, raster: Raster) {
    let end = (lines.end as usize).min(scene.lines().len());
    let on_screen = (lines.start as usize).min(end)..end;
    match raster {
        Raster::Shift(layers, offset) => change_layer_lines(scene, layers, &on_screen, |line| {
            line.shift = Point::new(line.shift.x.saturating_add(offset.x), line.shift.y.saturating_add(offset.y));
        }),
        Raster::Hide(layers) => change_layer_lines(scene, layers, &on_screen, |line| line.hidden = true),
        _ => {}
    }
    for (line, step) in scene.lines()[on_screen].iter_mut().zip(0..) {
        match raster {
            Raster::Backdrop(from, to) => line.backdrop = from.mix(to, step, lines.len() as i32 - 1).with_alpha(255),
            Raster::Tint(color) => line.tint = color,
            Raster::Fade(color) => line.fade = color,
            Raster::Palette(palette) => line.palette = palette_slot(palette),
            Raster::NoSprites => line.hide_sprites = true,
            Raster::Shift(..) | Raster::Hide(_) => {}
        }
    }
}

fn change_layer_lines(scene: &mut Scene, layers: Layers, lines: &Range<usize>, change: impl Fn(&mut LayerLine)) {
    for (layer, number) in scene.layers_mut().iter_mut().zip(0..) {
        let is_chosen = match layers {
            Layers::All => true,
            Layers::Numbered(chosen) => chosen == number,
            Layers::Named(chosen) => chosen == layer.name,
        };
        if is_chosen {
            for line in &mut layer.lines()[lines.clone()] {
                change(line);
            }
        }
    }
}
