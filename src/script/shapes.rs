//! What `on_draw` has asked for, and how that is later put into a scene.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::console::Scene;
use crate::kit::StatusItem;
use crate::math::{Fx, Name, Point, Rect, Vec2};
use crate::ppu::{AffineLine, Color, FloorCamera, Layer, LayerLine, PaletteSlot, Picture, Window};
use crate::world::LookEffects;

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
    Ambient(Color),
    Mosaic(u8),
    /// A window is given by its left and right edges, in the other order if it is their outside that is shown.
    LayerWindow(Layers, [i32; 2]),
    SpriteWindow([i32; 2]),
    ColorWindow([i32; 2]),
}

/// The camera of a layer that lies flat.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Floor {
    pub position: Vec2,
    pub turns: Fx,
    pub height: Fx,
    pub horizon: i32,
    pub focal_length: Option<Fx>,
}

impl Default for Floor {
    fn default() -> Self {
        Self { position: Vec2::ZERO, turns: Fx::ZERO, height: Fx::int(24), horizon: 0, focal_length: None }
    }
}

impl Floor {
    pub(super) fn camera(&self) -> FloorCamera {
        let mut camera = FloorCamera::new(self.position, self.turns, self.height, self.horizon);
        camera.focal_length = self.focal_length.unwrap_or(camera.focal_length);
        camera
    }
}

/// An effect on whole layers.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum LayerEffect {
    Turn { center: Point, turns: Fx, scale: Fx },
    LayFlat(Floor),
    Path { line: u32, start: Vec2, step: Vec2 },
    ShiftColumns(Range<u32>, i32),
    Mosaic(u8),
}

/// A light that belongs to no actor.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Glow {
    pub center: Point,
    pub radius: i32,
    pub core: i32,
    pub color: Color,
    pub is_dithered: bool,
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
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub effects: Option<LookEffects>,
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
    Layers(Layers, LayerEffect),
    Light(Glow),
    /// With a size and a border, it is a panel.
    Icon(Point, Picture, Option<(Point, i32)>, Style),
    /// An item of the status bar.
    Status(Option<Picture>, String),
}

/// Lists what scripts have added to the status bar.
pub(crate) fn status_items(shapes: &[Shape]) -> impl Iterator<Item = StatusItem<'_>> {
    shapes.iter().filter_map(|shape| match shape {
        Shape::Status(icon, text) => Some(StatusItem::Own(*icon, text)),
        _ => None,
    })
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
            Shape::Layers(layers, effect) => {
                for layer in chosen_layers(scene, *layers) {
                    apply_to_layer(layer, effect);
                }
            }
            Shape::Light(glow) => {
                scene.light(glow.center, glow.radius).core(glow.core).color(glow.color).dithered(glow.is_dithered);
            }
            Shape::Icon(position, picture, panel, style) => draw_icon(scene, *position, *picture, *panel, style),
            Shape::Layer(..) | Shape::Status(..) => {}
        }
    }
}

fn draw_text(scene: &mut Scene, position: Point, text: &str, style: &Style) {
    let labels = scene.labels;
    let text = if scene.rom().rules().names_keys_in_text() {
        scene.text(position, labels.fill_in(text, usize::MAX))
    } else {
        scene.text(position, text)
    };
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
    if let Some(effects) = &style.effects {
        effects.apply(sprite);
    }
}

fn draw_icon(scene: &mut Scene, position: Point, picture: Picture, panel: Option<(Point, i32)>, style: &Style) {
    let icon = match panel {
        Some((size, border)) => scene.panel(picture, Rect::at(position, size), border),
        None => scene.icon(picture, position),
    };
    icon.scale(style.scale).opacity(style.opacity.unwrap_or(255));
    if let Some(age) = style.age {
        icon.age(age);
    }
}

fn apply_to_layer(layer: &mut Layer, effect: &LayerEffect) {
    match *effect {
        LayerEffect::Turn { center, turns, scale } => layer.turn(center, turns, scale),
        LayerEffect::LayFlat(floor) => layer.lay_flat(&floor.camera()),
        LayerEffect::Path { line, start, step } => {
            if let Some(path) = layer.affine_lines().get_mut(line as usize) {
                *path = AffineLine { start, step };
            }
        }
        LayerEffect::ShiftColumns(ref pixels, distance) => {
            let [first, end] = [pixels.start, pixels.end].map(|x| x.div_ceil(Layer::COLUMN_WIDTH as u32) as usize);
            for column in layer.columns().iter_mut().take(end).skip(first) {
                *column = column.saturating_add(distance);
            }
        }
        LayerEffect::Mosaic(size) => layer.mosaic = size,
    }
}

fn window([left, right]: [i32; 2]) -> Window {
    if left <= right { Window::inside(left..right) } else { Window::outside(right..left) }
}

fn apply_raster(scene: &mut Scene, lines: &Range<u32>, raster: Raster) {
    let end = (lines.end as usize).min(scene.lines().len());
    let on_screen = (lines.start as usize).min(end)..end;
    match raster {
        Raster::Shift(layers, offset) => change_layer_lines(scene, layers, &on_screen, |line| {
            line.shift = Point::new(line.shift.x.saturating_add(offset.x), line.shift.y.saturating_add(offset.y));
        }),
        Raster::Hide(layers) => change_layer_lines(scene, layers, &on_screen, |line| line.hidden = true),
        Raster::LayerWindow(layers, edges) => {
            change_layer_lines(scene, layers, &on_screen, |line| line.window = window(edges))
        }
        _ => {}
    }
    for (line, step) in scene.lines()[on_screen].iter_mut().zip(0..) {
        match raster {
            Raster::Backdrop(from, to) => line.backdrop = from.mix(to, step, lines.len() as i32 - 1).with_alpha(255),
            Raster::Tint(color) => line.tint = color,
            Raster::Fade(color) => line.fade = color,
            Raster::Palette(palette) => line.palette = palette_slot(palette),
            Raster::NoSprites => line.hide_sprites = true,
            Raster::Ambient(color) => line.ambient = color,
            Raster::Mosaic(size) => line.mosaic = size,
            Raster::SpriteWindow(edges) => line.sprite_window = window(edges),
            Raster::ColorWindow(edges) => line.color_window = window(edges),
            Raster::Shift(..) | Raster::Hide(_) | Raster::LayerWindow(..) => {}
        }
    }
}

fn chosen_layers<'a>(scene: &'a mut Scene, layers: Layers) -> impl Iterator<Item = &'a mut Layer> {
    let is_chosen = move |layer: &Layer, number: u32| match layers {
        Layers::All => true,
        Layers::Numbered(chosen) => chosen == number,
        Layers::Named(chosen) => chosen == layer.name,
    };
    scene.layers_mut().iter_mut().zip(0..).filter_map(move |(layer, number)| is_chosen(layer, number).then_some(layer))
}

fn change_layer_lines(scene: &mut Scene, layers: Layers, lines: &Range<usize>, change: impl Fn(&mut LayerLine)) {
    for layer in chosen_layers(scene, layers) {
        for line in &mut layer.lines()[lines.clone()] {
            change(line);
        }
    }
}
