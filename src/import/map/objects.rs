use tiled::{HorizontalAlignment, ObjectData, ObjectShape, VerticalAlignment};

use super::tiles::Shelf;
use super::{Affine, Orientation, TileUse, values};
use crate::import::log::{Outcome, Place};
use crate::level::{Outline, Properties};
use crate::ppu::Color;

/// Straight sides in each quarter of an ellipse.
const ARC_STEPS: u32 = 12;

pub(in crate::import) struct TextObject {
    pub text: String,
    pub size: [f64; 2],
    pub pixel_size: i32,
    pub color: Color,
    pub wrap: bool,
    pub bold: bool,
    pub italic: bool,
    pub underline: bool,
    pub strikeout: bool,
    /// How many halves of the spare width and height lie before the text.
    pub align: [i32; 2],
}

pub(in crate::import) enum Shape {
    /// A point, or a rectangle with no size.
    Point,
    /// A rectangle, an ellipse or a capsule.
    Box,
    /// A polygon or a polyline.
    Path,
    /// The transform takes the unit square to where the tile is drawn.
    Tile(TileUse, Affine),
    /// The transform takes the pixels of the text's box to the map's.
    Text(Box<TextObject>, Affine),
}

/// An object, placed in the map's pixels with its layer's offset.
pub(in crate::import) struct Object {
    pub place: Place,
    pub id: u32,
    pub name: String,
    pub class: String,
    pub properties: Properties,
    pub visible: bool,
    pub opacity: f64,
    pub shape: Shape,
    pub outline: Outline,
}

/// Rotation turns an object about its position, after that has been projected.
fn placement(object: &ObjectData, projection: &Affine) -> Affine {
    Affine::translation(projection.apply([object.x.into(), object.y.into()])) * Affine::rotation(object.rotation.into())
}

fn size(object: &ObjectData) -> [f64; 2] {
    match object.shape {
        ObjectShape::Rect { width, height }
        | ObjectShape::Ellipse { width, height }
        | ObjectShape::Capsule { width, height }
        | ObjectShape::Text { width, height, .. } => [width.into(), height.into()],
        _ => [0.0; 2],
    }
}

/// The outline of an object that is not a tile.
pub(super) fn outline(object: &ObjectData, projection: &Affine) -> Outline {
    let [w, h] = size(object);
    let path = |points: &[(f32, f32)], closed| Outline {
        points: points.iter().map(|&(x, y)| [x.into(), y.into()]).collect(),
        closed,
    };
    let own = match &object.shape {
        ObjectShape::Polygon { points } => path(points, true),
        ObjectShape::Polyline { points } => path(points, false),
        ObjectShape::Ellipse { .. } => rounded([w, h], [w / 2.0, h / 2.0]),
        ObjectShape::Capsule { .. } => rounded([w, h], [w.min(h) / 2.0; 2]),
        _ => Outline::rectangle(0.0, 0.0, w, h),
    };
    let transform = placement(object, projection) * Affine { origin: [0.0; 2], ..*projection };
    own.map(|point| transform.apply(point))
}

fn rounded([w, h]: [f64; 2], [rx, ry]: [f64; 2]) -> Outline {
    let centers = [[w - rx, h - ry], [rx, h - ry], [rx, ry], [w - rx, ry]];
    let arcs = centers.into_iter().zip(0..).flat_map(|([x, y], quarter)| {
        (0..=ARC_STEPS).map(move |step| {
            let [cos, sin] = Affine::rotation(90.0 * f64::from(quarter * ARC_STEPS + step) / f64::from(ARC_STEPS)).x;
            [x + rx * cos, y + ry * sin]
        })
    });
    Outline { points: arcs.collect(), closed: true }
}

pub(super) fn read(shelf: &mut Shelf, data: &ObjectData, offset: [f64; 2]) -> Outcome<Object> {
    let info = &shelf.tables.objects[data.id() as usize];
    let projection = Affine::translation(offset) * shelf.layout.projection();
    let mut object = Object {
        place: info.place,
        id: info.id,
        name: data.name.clone(),
        class: data.user_type.clone(),
        properties: values::properties(&data.properties),
        visible: data.visible,
        opacity: data.opacity.into(),
        shape: if size(data) == [0.0; 2] { Shape::Point } else { Shape::Box },
        outline: outline(data, &projection),
    };
    if let Some(wanted) = info.tile {
        let used = shelf.get(wanted, || Some((info.place, format!("object {}", info.id))))?;
        let tile = &shelf.tiles[used.tile];
        shelf.inherit(info.place, tile.class.len() as u64 + values::bytes(&tile.properties))?;
        let tile = &shelf.tiles[used.tile];
        // Before Tiled 0.12, a tile object had no size of its own.
        let or_tile = |own: f64, tile: i32| if own == 0.0 { tile.into() } else { own };
        let size = [or_tile(size(data)[0], tile.size.x), or_tile(size(data)[1], tile.size.y)];
        let corner = Affine::translation([-tile.alignment[0] * size[0], -tile.alignment[1] * size[1]]);
        let hexagonal = shelf.layout.orientation == Orientation::Hexagonal;
        let transform = placement(data, &projection) * corner * tile.transform(size, used.flags, hexagonal);
        object.outline = Outline::rectangle(0.0, 0.0, 1.0, 1.0).map(|point| transform.apply(point));
        object.shape = Shape::Tile(used, transform);
        object.properties.inherit(&tile.properties);
        if object.class.is_empty() {
            object.class.clone_from(&tile.class);
        }
        return Ok(object);
    }
    match &data.shape {
        ObjectShape::Polygon { .. } | ObjectShape::Polyline { .. } => object.shape = Shape::Path,
        &ObjectShape::Text {
            pixel_size,
            wrap,
            color,
            bold,
            italic,
            underline,
            strikeout,
            halign,
            valign,
            ref text,
            ..
        } => {
            let across =
                i32::from(halign == HorizontalAlignment::Center) + 2 * i32::from(halign == HorizontalAlignment::Right);
            let down =
                i32::from(valign == VerticalAlignment::Center) + 2 * i32::from(valign == VerticalAlignment::Bottom);
            let (text, size, pixel_size, color) = (text.clone(), size(data), pixel_size as i32, values::color(color));
            let text = TextObject {
                text,
                size,
                pixel_size,
                color,
                wrap,
                bold,
                italic,
                underline,
                strikeout,
                align: [across, down],
            };
            object.shape = Shape::Text(Box::new(text), placement(data, &projection));
        }
        _ => {}
    }
    Ok(object)
}
