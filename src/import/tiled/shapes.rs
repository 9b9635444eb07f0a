//! The geometry of Tiled's objects, whether they lie on a map or are a tile's collision shapes.

use tiled::{ObjectData, ObjectShape};

use crate::import::map::{Affine, rounded_rectangle};
use crate::level::Outline;

/// Returns the transform that turns an object about its position and moves it there. The position is projected first,
/// so the rotation happens in pixels.
pub(super) fn placement(object: &ObjectData, projection: &Affine) -> Affine {
    let position = projection.apply([f64::from(object.x), f64::from(object.y)]);
    Affine::translation(position) * Affine::rotation(f64::from(object.rotation))
}

/// Returns an object's width and height. They are zero for a point, a polygon and a polyline.
pub(super) fn size(object: &ObjectData) -> [f64; 2] {
    match object.shape {
        ObjectShape::Rect { width, height }
        | ObjectShape::Ellipse { width, height }
        | ObjectShape::Capsule { width, height }
        | ObjectShape::Text { width, height, .. } => [f64::from(width), f64::from(height)],
        _ => [0.0; 2],
    }
}

/// Returns the outline of an object that is not a tile, in pixels.
pub(super) fn outline(object: &ObjectData, projection: &Affine) -> Outline {
    let [width, height] = size(object);
    let own_outline = match &object.shape {
        ObjectShape::Polygon { points } => Outline { points: widen(points), closed: true },
        ObjectShape::Polyline { points } => Outline { points: widen(points), closed: false },
        ObjectShape::Ellipse { .. } => rounded_rectangle([width, height], [width / 2.0, height / 2.0]),
        ObjectShape::Capsule { .. } => rounded_rectangle([width, height], [width.min(height) / 2.0; 2]),
        _ => Outline::rectangle(0.0, 0.0, width, height),
    };
    let transform = placement(object, projection) * projection.without_translation();
    own_outline.map(|point| transform.apply(point))
}

fn widen(points: &[(f32, f32)]) -> Vec<[f64; 2]> {
    points.iter().map(|&(x, y)| [f64::from(x), f64::from(y)]).collect()
}
