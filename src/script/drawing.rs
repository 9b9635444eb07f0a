//! The functions that `on_draw` can call. Each only adds a [`Shape`] to a list.

use rhai::{Dynamic, Map};

use super::actors::picture;
use super::api::{Api, functions};
use super::context::Context;
use super::convert::{FromScript, Turns};
use super::error::{ScriptError, WrongValue};
use super::shapes::{Layers, Raster, Shape, Style};
use crate::math::{Fx, Name, Point, Rect, Vec2, suggestion};
use crate::ppu::Color;
use crate::rules::RulesVersion;
use crate::world::LookEffects;

const MAX_SHAPES: usize = 4096;
const MAX_CHARACTERS: usize = 1024;
const SPRITE_OPTIONS: [&str; 12] = [
    "flip_x", "flip_y", "palette", "age", "pin", "over", "rotation", "scale", "scale_x", "scale_y", "opacity",
    "additive",
];
/// Rules 1 has only this many of them.
const FIRST_SPRITE_OPTIONS: usize = 6;

impl FromScript for Layers {
    fn read(value: &Dynamic) -> Result<Self, WrongValue> {
        if value.is_string() { Name::read(value).map(Self::Named) } else { u32::read(value).map(Self::Numbered) }
    }
}

pub(super) fn alpha_of_percent(percent: u32) -> u8 {
    (percent.min(100) * 255 / 100) as u8
}

/// Hands each option to `set`, and refuses one that is not `allowed`.
pub(super) fn read_options(
    options: &Map,
    allowed: &[&str],
    mut set: impl FnMut(&str, &Dynamic) -> Result<(), WrongValue>,
) -> Result<(), ScriptError> {
    for (name, value) in options {
        if !allowed.contains(&name.as_str()) {
            return Err(ScriptError::unknown("option", name, allowed.iter().copied()));
        }
        set(name, value).map_err(|cause| ScriptError::Option { name: name.to_string(), cause })?;
    }
    Ok(())
}

pub(super) fn read_style(options: &Map, allowed: &[&str]) -> Result<Style, ScriptError> {
    let mut style = Style::default();
    read_options(options, allowed, |name, value| set_option(&mut style, name, value))?;
    Ok(style)
}

fn set_effect(effects: &mut LookEffects, name: &str, value: &Dynamic) -> Result<(), WrongValue> {
    match name {
        "rotation" => effects.turns = Turns::read(value)?.0,
        "scale" => effects.scale = Vec2::new(Fx::read(value)?, Fx::read(value)?),
        "scale_x" => effects.scale.x = Fx::read(value)?,
        "scale_y" => effects.scale.y = Fx::read(value)?,
        "opacity" => effects.opacity = alpha_of_percent(u32::read(value)?),
        _ => effects.additive = bool::read(value)?,
    }
    Ok(())
}

fn set_option(style: &mut Style, name: &str, value: &Dynamic) -> Result<(), WrongValue> {
    match name {
        "color" => style.color = Some(Color::read(value)?),
        "shadow" => style.shadow = Color::read(value)?,
        "scale" => style.scale = i32::read(value)?,
        "align" => {
            let side = Name::read(value)?;
            let index = ["left", "center", "right"].iter().position(|&known| side == known);
            style.align = index.ok_or(WrongValue::Alignment)?;
        }
        "flip_x" => style.flip_x = bool::read(value)?,
        "flip_y" => style.flip_y = bool::read(value)?,
        "pin" => style.pin = bool::read(value)?,
        "palette" => style.palette = u32::read(value)?.min(15) as u8,
        "age" => style.age = Some(u32::read(value)?),
        "over" => style.behind = Some(u32::read(value)?),
        "opacity" => style.opacity = Some(alpha_of_percent(u32::read(value)?)),
        _ => {}
    }
    Ok(())
}

impl Context {
    pub(super) fn add_shape(&mut self, shape: Shape) -> Result<(), ScriptError> {
        if !self.drawing {
            return Err(ScriptError::NotDrawing);
        }
        if self.memory.shapes.len() == MAX_SHAPES {
            return Err(ScriptError::TooManyShapes(MAX_SHAPES));
        }
        self.memory.shapes.push(shape);
        Ok(())
    }

    fn add_text(&mut self, position: Point, text: &Dynamic, options: &Map) -> Result<(), ScriptError> {
        let allowed = ["color", "shadow", "scale", "align", "width"];
        let is_later = self.scripts.vocabulary.includes(RulesVersion::TWO);
        let style = read_style(options, if is_later { &allowed } else { &allowed[..4] })?;
        let mut text: String = self.words()?.translate(&text.to_string()).chars().take(MAX_CHARACTERS).collect();
        if let Some(width) = options.get("width") {
            let width = i32::read(width).map_err(|cause| ScriptError::Option { name: "width".into(), cause })?;
            text = Vec::from_iter(self.rom()?.wrap_text(&text, width / style.scale.max(1))).join("\n");
        }
        self.add_shape(Shape::Text(position, text, style))
    }

    fn add_sprite(&mut self, name: Name, position: Point, options: &Map) -> Result<(), ScriptError> {
        let (first, effects) = SPRITE_OPTIONS.split_at(FIRST_SPRITE_OPTIONS);
        let allowed = if self.scripts.vocabulary.includes(RulesVersion::TWO) { &SPRITE_OPTIONS } else { first };
        let mut style = Style::default();
        read_options(options, allowed, |name, value| {
            if effects.contains(&name) {
                set_effect(style.effects.get_or_insert_default(), name, value)
            } else {
                set_option(&mut style, name, value)
            }
        })?;
        self.add_shape(Shape::Sprite(position, picture(self.rom()?, name)?, style))
    }

    fn add_layer(&mut self, name: Name, scroll: Point, options: &Map) -> Result<(), ScriptError> {
        let known = self.rom.iter().flat_map(|rom| &rom.contents().tile_maps).map(|(name, _)| name.as_str());
        if !known.clone().any(|known| name == known) {
            return Err(ScriptError::UnknownLayer { name: name.to_string(), hint: suggestion(name.as_str(), known) });
        }
        self.add_shape(Shape::Layer(name, scroll, read_style(options, &["color", "opacity", "palette"])?))
    }
}

pub(super) fn register(api: &mut Api) {
    api.heading("Drawing, in `on_draw`");
    functions! { api, since ONE, |context, shared|
        /// Writes any value at a screen pixel, in the interface layer.
        fn text(x: i32, y: i32, value: Dynamic) { context.add_text(Point::new(x, y), &value, &Map::new())? }
        /// The same, with any of `color`, `shadow`, `scale`, and `align`: `"left"`, `"center"` or `"right"`. Rules 2 adds `width`, in pixels, to wrap it at.
        fn text(x: i32, y: i32, value: Dynamic, options: Map) { context.add_text(Point::new(x, y), &value, &options)? }
        /// Fills a box of the screen, in the interface layer.
        fn fill(x: i32, y: i32, w: i32, h: i32, color: Color) { context.add_shape(Shape::Fill(Rect::new(x, y, w, h), color))? }
        /// Adds a sprite with its top-left corner at a screen pixel. It counts against the profile's limits.
        fn sprite(name: Name, x: i32, y: i32) { context.add_sprite(name, Point::new(x, y), &Map::new())? }
        /// The same, with any of `flip_x`, `flip_y`, `palette`, `age` (ticks into its animation), `pin` (never flickers) and `over` (how many layers it is in front of). Rules 2 adds `rotation` in degrees, `scale`, `scale_x` and `scale_y`, all about its middle, `opacity` in percent, and `additive`.
        fn sprite(name: Name, x: i32, y: i32, options: Map) { context.add_sprite(name, Point::new(x, y), &options)? }
        /// Shows one of the manifest's layers behind the level, repeated both ways and scrolled.
        fn layer(name: Name, scroll_x: i32, scroll_y: i32) { context.add_layer(name, Point::new(scroll_x, scroll_y), &Map::new())? }
        /// The same, with any of `color` (a tint), `opacity` in percent and `palette`.
        fn layer(name: Name, scroll_x: i32, scroll_y: i32, options: Map) { context.add_layer(name, Point::new(scroll_x, scroll_y), &options)? }
        /// Makes a palette, from 1 to 13, show one colour in place of another.
        fn swap_color(palette: u32, from: Color, to: Color) { context.add_shape(Shape::Swap(palette.min(15) as u8, from, to))? }
    }

    api.heading("Raster effects, in `on_draw`, for the lines from `top` up to `bottom`");
    functions! { api, since ONE, |context, shared|
        /// Sets the colour behind all layers.
        fn backdrop(top: u32, bottom: u32, color: Color) { context.add_shape(Shape::Lines(top..bottom, Raster::Backdrop(color, color)))? }
        /// The same, as a gradient.
        fn backdrop(top: u32, bottom: u32, from: Color, to: Color) { context.add_shape(Shape::Lines(top..bottom, Raster::Backdrop(from, to)))? }
        /// Multiplies the lines by a colour.
        fn tint(top: u32, bottom: u32, color: Color) { context.add_shape(Shape::Lines(top..bottom, Raster::Tint(color)))? }
        /// Fades the lines some percent of the way to a colour.
        fn fade(top: u32, bottom: u32, color: Color, amount: u32) { context.add_shape(Shape::Lines(top..bottom, Raster::Fade(color.with_alpha(alpha_of_percent(amount)))))? }
        /// Shows layers and sprites that have no palette of their own in this one.
        fn use_palette(top: u32, bottom: u32, palette: u32) { context.add_shape(Shape::Lines(top..bottom, Raster::Palette(palette.min(15) as u8)))? }
        /// Scrolls all layers further.
        fn shift(top: u32, bottom: u32, dx: i32, dy: i32) { context.add_shape(Shape::Lines(top..bottom, Raster::Shift(Layers::All, Point::new(dx, dy))))? }
        /// Scrolls one layer further: by its name in Tiled or in the manifest, or by its number from 0 at the back.
        fn shift(top: u32, bottom: u32, dx: i32, dy: i32, layer: Layers) { context.add_shape(Shape::Lines(top..bottom, Raster::Shift(layer, Point::new(dx, dy))))? }
        /// Leaves all layers out.
        fn hide_layers(top: u32, bottom: u32) { context.add_shape(Shape::Lines(top..bottom, Raster::Hide(Layers::All)))? }
        /// Leaves one layer out, by name or number.
        fn hide_layers(top: u32, bottom: u32, layer: Layers) { context.add_shape(Shape::Lines(top..bottom, Raster::Hide(layer)))? }
        /// Leaves the sprites out.
        fn hide_sprites(top: u32, bottom: u32) { context.add_shape(Shape::Lines(top..bottom, Raster::NoSprites))? }
    }

    api.heading("Colours, which are numbers such as `0xff8800`");
    functions! { api, since ONE, |context, shared|
        /// A colour from channels of 0 to 255.
        fn rgb(red: u32, green: u32, blue: u32) {
            let [red, green, blue] = [red, green, blue].map(|channel| channel.min(255) as u8);
            Color::rgba(red, green, blue, 255)
        }
        /// A colour with an opacity in percent.
        fn sheer(color: Color, opacity: u32) { color.with_alpha(alpha_of_percent(opacity)) }
        /// The colour some percent of the way from one to another.
        fn mix(from: Color, to: Color, amount: i32) { from.mix(to, amount, 100) }
    }
}
