//! The functions for the effects of 16-bit machines: turned and flat layers, windows, mosaic, light and the interface.

use rhai::{Dynamic, Map};

use super::actors::picture;
use super::api::{Api, functions};
use super::context::{Context, Shared};
use super::convert::{Distance, FromScript, ToScript, Turns};
use super::drawing::{read_options, read_style};
use super::error::ScriptError;
use super::shapes::{Floor, Glow, LayerEffect, Layers, Raster, Shape};
use crate::math::{Fx, Name, Point, Vec2};
use crate::ppu::Color;

/// What an effect costs of the budget if it fills a table that has an entry for each line.
const TABLE_WORK: usize = 500;

fn read_floor(camera: &Map) -> Result<Floor, ScriptError> {
    let mut floor = Floor::default();
    read_options(camera, &["x", "y", "angle", "height", "horizon", "focal_length"], |name, value| {
        match name {
            "x" => floor.position.x = Distance::read(value)?.0,
            "y" => floor.position.y = Distance::read(value)?.0,
            "angle" => floor.turns = Turns::read(value)?.0,
            "height" => floor.height = Distance::read(value)?.0,
            "horizon" => floor.horizon = i32::read(value)?,
            _ => floor.focal_length = Some(Distance::read(value)?.0),
        }
        Ok(())
    })?;
    Ok(floor)
}

fn read_glow(center: Point, radius: i32, options: &Map) -> Result<Glow, ScriptError> {
    let mut glow = Glow { center, radius, core: 0, color: Color::WHITE, is_dithered: false };
    read_options(options, &["color", "core", "dither"], |name, value| {
        match name {
            "color" => glow.color = Color::read(value)?,
            "core" => glow.core = i32::read(value)?,
            _ => glow.is_dithered = bool::read(value)?,
        }
        Ok(())
    })?;
    Ok(glow)
}

fn mosaic_size(size: u32) -> u8 {
    size.try_into().unwrap_or(u8::MAX)
}

impl Context {
    fn change_layers(&mut self, shared: &Shared, layers: Layers, effect: LayerEffect) -> Result<(), ScriptError> {
        if matches!(effect, LayerEffect::Turn { .. } | LayerEffect::LayFlat(_)) {
            shared.spend(TABLE_WORK);
        }
        self.add_shape(Shape::Layers(layers, effect))
    }

    /// With a size and a border, it is a panel.
    fn add_icon(
        &mut self,
        name: Name,
        at: Point,
        panel: Option<(Point, i32)>,
        options: &Map,
    ) -> Result<(), ScriptError> {
        let style = read_style(options, &["scale", "opacity", "age"])?;
        self.add_shape(Shape::Icon(at, picture(self.rom()?, name)?, panel, style))
    }

    fn floor_point(&self, camera: &Map, place: Vec2) -> Result<Dynamic, ScriptError> {
        let width = self.rom()?.profile().screen().x;
        let Some((at, scale)) = read_floor(camera)?.camera().project(place, width) else { return Ok(Dynamic::UNIT) };
        let members = [("x", at.x.to_script()), ("y", at.y.to_script()), ("scale", scale.to_script())];
        Ok(Map::from_iter(members.map(|(name, value)| (name.into(), value))).into())
    }
}

pub(super) fn register(api: &mut Api) {
    register_layers(api);
    register_lines(api);

    api.heading("The interface, in `on_draw`, over the world and in the order of the calls with `text` and `fill`");
    functions! { api, since TWO, |context, shared|
        /// Shows a sprite's picture with its top-left corner at a screen pixel. It is not charged as a sprite.
        fn icon(name: Name, x: i32, y: i32) { context.add_icon(name, Point::new(x, y), None, &Map::new())? }
        /// The same, with any of `scale` (a whole number), `opacity` in percent and `age`.
        fn icon(name: Name, x: i32, y: i32, options: Map) { context.add_icon(name, Point::new(x, y), None, &options)? }
        /// Fills a box with a picture that is cut into nine slices, `border` pixels from its edges.
        fn panel(name: Name, x: i32, y: i32, w: i32, h: i32, border: i32) { context.add_icon(name, Point::new(x, y), Some((Point::new(w, h), border)), &Map::new())? }
        /// The same, with the options of an icon.
        fn panel(name: Name, x: i32, y: i32, w: i32, h: i32, border: i32, options: Map) { context.add_icon(name, Point::new(x, y), Some((Point::new(w, h), border)), &options)? }
    }
}

fn register_layers(api: &mut Api) {
    api.heading("Turning layers, in `on_draw`. A `layer` is a name or a number, and without one, all are meant");
    functions! { api, since TWO, |context, shared|
        /// Turns the layers clockwise and zooms them, about a screen pixel.
        fn turn_layers(x: i32, y: i32, degrees: Turns, scale: Fx) {
            context.change_layers(shared, Layers::All, LayerEffect::Turn { center: Point::new(x, y), turns: degrees.0, scale })?
        }
        /// The same, for one layer.
        fn turn_layers(x: i32, y: i32, degrees: Turns, scale: Fx, layer: Layers) {
            context.change_layers(shared, layer, LayerEffect::Turn { center: Point::new(x, y), turns: degrees.0, scale })?
        }
        /// Lays a layer flat, as a floor. The camera has any of `x` and `y` on the layer, `angle`, `height`, `horizon` (a line of the screen) and `focal_length`.
        fn lay_flat(camera: Map, layer: Layers) { context.change_layers(shared, layer, LayerEffect::LayFlat(read_floor(&camera)?))? }
        /// Where a place on that floor is on the screen, as `#{ x, y, scale }`, or `()` if it is behind the camera.
        fn floor_point(camera: Map, x: Distance, y: Distance) { context.floor_point(&camera, Vec2::new(x.0, y.0))? }
        /// Makes one line of the screen show a path across a layer, which starts at `x`, `y` and moves by `dx`, `dy` with each pixel.
        fn affine_line(line: u32, x: Distance, y: Distance, dx: Fx, dy: Fx, layer: Layers) {
            context.change_layers(shared, layer, LayerEffect::Path { line, start: Vec2::new(x.0, y.0), step: Vec2::new(dx, dy) })?
        }
        /// Scrolls the layers further down, in the columns of 8 pixels that lie from `left` up to `right` on the screen.
        fn shift_columns(left: u32, right: u32, dy: i32) { context.change_layers(shared, Layers::All, LayerEffect::ShiftColumns(left..right, dy))? }
        /// The same, for one layer.
        fn shift_columns(left: u32, right: u32, dy: i32, layer: Layers) { context.change_layers(shared, layer, LayerEffect::ShiftColumns(left..right, dy))? }
        /// Shows one layer as squares of this many pixels.
        fn layer_mosaic(size: u32, layer: Layers) { context.change_layers(shared, layer, LayerEffect::Mosaic(mosaic_size(size)))? }
    }
}

fn register_lines(api: &mut Api) {
    api.heading(
        "Light, mosaic and windows, in `on_draw`. A window whose `left` is the greater shows all but what lies between",
    );
    functions! { api, since TWO, |context, shared|
        /// Leaves the lines only this colour of light, except where a light falls.
        fn darkness(top: u32, bottom: u32, color: Color) { context.add_shape(Shape::Lines(top..bottom, Raster::Ambient(color)))? }
        /// Lights the darkness round a screen pixel.
        fn light(x: i32, y: i32, radius: i32) { context.add_shape(Shape::Light(read_glow(Point::new(x, y), radius, &Map::new())?))? }
        /// The same, with any of `color`, `core` (the radius up to which it is at its brightest) and `dither`.
        fn light(x: i32, y: i32, radius: i32, options: Map) { context.add_shape(Shape::Light(read_glow(Point::new(x, y), radius, &options)?))? }
        /// Shows the layers and sprites on these lines as squares of this many pixels.
        fn mosaic(top: u32, bottom: u32, size: u32) { context.add_shape(Shape::Lines(top..bottom, Raster::Mosaic(mosaic_size(size))))? }
        /// Shows the layers only from `left` up to `right`.
        fn layer_window(top: u32, bottom: u32, left: i32, right: i32) { context.add_shape(Shape::Lines(top..bottom, Raster::LayerWindow(Layers::All, [left, right])))? }
        /// The same, for one layer.
        fn layer_window(top: u32, bottom: u32, left: i32, right: i32, layer: Layers) { context.add_shape(Shape::Lines(top..bottom, Raster::LayerWindow(layer, [left, right])))? }
        /// The same, for the sprites.
        fn sprite_window(top: u32, bottom: u32, left: i32, right: i32) { context.add_shape(Shape::Lines(top..bottom, Raster::SpriteWindow([left, right])))? }
        /// The same, for the tint and the fade.
        fn color_window(top: u32, bottom: u32, left: i32, right: i32) { context.add_shape(Shape::Lines(top..bottom, Raster::ColorWindow([left, right])))? }
    }
}
