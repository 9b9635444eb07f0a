//! Converts the objects of Tiled's object layers.

use tiled::{HorizontalAlignment, ObjectData, ObjectShape, VerticalAlignment};

use super::conversion::Conversion;
use super::document::TileRef;
use super::tiles::{self, TileUser};
use super::{shapes, values};
use crate::import::log::Logged;
use crate::import::map::{Affine, Object, Shape, TextObject, property_bytes};
use crate::level::Outline;

/// Converts an object of a layer that is moved by `layer_offset` pixels.
pub(super) fn convert(conversion: &mut Conversion, data: &ObjectData, layer_offset: [f64; 2]) -> Logged<Object> {
    let info = &conversion.tables.objects[data.id() as usize];
    let projection = Affine::translation(layer_offset) * conversion.layout.projection();
    let placement = shapes::placement(data, &projection);
    let mut object = Object {
        place: info.place,
        id: info.id,
        name: data.name.clone(),
        class: data.user_type.clone(),
        properties: conversion.properties(&data.properties, &data.user_type),
        visible: data.visible,
        opacity: f64::from(data.opacity),
        shape: shape(data, placement),
        outline: shapes::outline(data, &projection),
        is_stand_in: false,
    };
    if let Some(wanted) = info.tile {
        show_tile(conversion, &mut object, wanted, shapes::size(data), placement)?;
    }
    Ok(object)
}

/// Makes an object show a tile. It takes the tile's shape, and the tile's class and properties where it has none.
fn show_tile(
    conversion: &mut Conversion,
    object: &mut Object,
    wanted: TileRef,
    [stated_width, stated_height]: [f64; 2],
    placement: Affine,
) -> Logged<()> {
    let user = TileUser::Object { place: object.place, id: object.id };
    let used = tiles::load(conversion, wanted, Some(user))?;
    let tile = conversion.catalogue.get(used.tile);
    let inherited_bytes = tile.class.len() as u64 + property_bytes(&tile.properties);
    conversion.charge_inheritance(object.place, inherited_bytes)?;

    let tile = conversion.catalogue.get(used.tile);
    // Before Tiled 0.12, a tile object had no size of its own.
    let width = if stated_width == 0.0 { f64::from(tile.size.x) } else { stated_width };
    let height = if stated_height == 0.0 { f64::from(tile.size.y) } else { stated_height };
    let to_corner = Affine::translation([-tile.alignment[0] * width, -tile.alignment[1] * height]);
    let within_box = tile.transform([width, height], used.flips, conversion.layout.orientation);
    let transform = placement * to_corner * within_box;

    object.outline = Outline::rectangle(0.0, 0.0, 1.0, 1.0).map(|point| transform.apply(point));
    object.shape = Shape::Tile(used, transform);
    object.properties.inherit(&tile.properties);
    if object.class.is_empty() {
        object.class.clone_from(&tile.class);
    }
    Ok(())
}

/// Returns the shape that an object has unless it shows a tile.
fn shape(data: &ObjectData, placement: Affine) -> Shape {
    let size = shapes::size(data);
    match data.shape {
        ObjectShape::Polygon { .. } | ObjectShape::Polyline { .. } => Shape::Path,
        ObjectShape::Text {
            ref text,
            pixel_size,
            color,
            wrap,
            bold,
            italic,
            underline,
            strikeout,
            halign,
            valign,
            ..
        } => {
            let text = TextObject {
                text: text.clone(),
                size,
                pixel_size: pixel_size as i32,
                color: values::color(color),
                wrap,
                bold,
                italic,
                underline,
                strikeout,
                align: text_alignment(halign, valign),
            };
            Shape::Text(Box::new(text), placement)
        }
        _ if size == [0.0; 2] => Shape::Point,
        _ => Shape::Box,
    }
}

fn text_alignment(horizontal: HorizontalAlignment, vertical: VerticalAlignment) -> [i32; 2] {
    let across = match horizontal {
        HorizontalAlignment::Left | HorizontalAlignment::Justify => TextObject::ALIGN_START,
        HorizontalAlignment::Center => TextObject::ALIGN_CENTER,
        HorizontalAlignment::Right => TextObject::ALIGN_END,
    };
    let down = match vertical {
        VerticalAlignment::Top => TextObject::ALIGN_START,
        VerticalAlignment::Center => TextObject::ALIGN_CENTER,
        VerticalAlignment::Bottom => TextObject::ALIGN_END,
    };
    [across, down]
}
