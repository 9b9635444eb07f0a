//! Objects: the shapes, tiles and texts that lie anywhere on a map, apart from its grid.

use super::affine::Affine;
use super::tile::TileUse;
use crate::import::log::Place;
use crate::level::{Outline, Properties};
use crate::ppu::Color;

/// The number of straight sides in each quarter of an ellipse.
const ARC_STEPS: u32 = 12;

/// An object, placed in the map's pixels. Its layer's offset is already included.
pub(in crate::import) struct Object {
    pub place: Place,
    /// The number by which properties refer to the object.
    pub id: u32,
    pub name: String,
    pub class: String,
    pub properties: Properties,
    pub visible: bool,
    /// It runs from 0 to 1.
    pub opacity: f64,
    pub shape: Shape,
    pub outline: Outline,
    /// Whether the editor shows a picture of its own in the place of one that the game is to have.
    pub is_stand_in: bool,
}

impl Object {
    /// Makes a visible object that has no name, class or properties.
    pub(in crate::import) fn bare(place: Place, id: u32, shape: Shape, outline: Outline) -> Self {
        Self {
            place,
            id,
            name: String::new(),
            class: String::new(),
            properties: Properties::default(),
            visible: true,
            opacity: 1.0,
            shape,
            outline,
            is_stand_in: false,
        }
    }
}

/// What kind of thing an object is.
pub(in crate::import) enum Shape {
    /// A point, or a rectangle with no size.
    Point,
    /// A rectangle, an ellipse or a capsule.
    Box,
    /// A polygon or a polyline.
    Path,
    /// A tile. The transform takes the unit square to where it is drawn.
    Tile(TileUse, Affine),
    /// A text. The transform takes the pixels of the text's box to the map's.
    Text(Box<TextObject>, Affine),
}

/// The words and the style of a text object.
pub(in crate::import) struct TextObject {
    pub text: String,
    /// The width and height of the text's box.
    pub size: [f64; 2],
    /// The height of the font, in pixels.
    pub pixel_size: i32,
    pub color: Color,
    pub wrap: bool,
    pub bold: bool,
    pub italic: bool,
    pub underline: bool,
    pub strikeout: bool,
    /// How many halves of the box's spare width and height lie before the text.
    pub align: [i32; 2],
}

impl TextObject {
    /// The [`align`](Self::align) of a text at the left or the top of its box.
    pub(in crate::import) const ALIGN_START: i32 = 0;
    /// The [`align`](Self::align) of a text in the middle of its box.
    pub(in crate::import) const ALIGN_CENTER: i32 = 1;
    /// The [`align`](Self::align) of a text at the right or the bottom of its box.
    pub(in crate::import) const ALIGN_END: i32 = 2;
}

/// Returns the outline of a rectangle at the origin whose corners are quarters of an ellipse with the given radii.
/// With radii of half the size, that is an ellipse.
pub(in crate::import) fn rounded_rectangle([width, height]: [f64; 2], [radius_x, radius_y]: [f64; 2]) -> Outline {
    let right = width - radius_x;
    let bottom = height - radius_y;
    // The corners go clockwise from the bottom right, as the angle does.
    let corner_centers = [[right, bottom], [radius_x, bottom], [radius_x, radius_y], [right, radius_y]];

    let mut points = Vec::new();
    for (quarter, [center_x, center_y]) in corner_centers.into_iter().enumerate() {
        for step in 0..=ARC_STEPS {
            let degrees = 90.0 * f64::from(quarter as u32 * ARC_STEPS + step) / f64::from(ARC_STEPS);
            let [cos, sin] = Affine::rotation(degrees).x;
            points.push([center_x + radius_x * cos, center_y + radius_y * sin]);
        }
    }
    Outline { points, closed: true }
}
