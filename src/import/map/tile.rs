//! Tiles, the ways in which they can be flipped, and where that makes them appear.

use std::sync::Arc;

use super::affine::Affine;
use super::cut::Cut;
use super::layout::Orientation;
use crate::import::log::Place;
use crate::level::{Outline, Properties};
use crate::math::Point;

/// A tile's pictures, each with the milliseconds for which it is shown. A still tile has one.
pub(in crate::import) type Frames = Arc<[(Cut, u32)]>;

/// What a tile is first of all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::import) enum TileKind {
    Picture,
    /// It is a value in a grid that says what each cell is, and its picture is whatever has been drawn there. So as ground
    /// it fills its cell.
    Value,
    /// It is such a value, and its picture is only the colour that the editor shows for it.
    Swatch,
}

/// One tile of a tileset, with everything that it takes from the tileset.
pub(in crate::import) struct Tile {
    pub place: Place,
    /// An index into `Map::tilesets`. It is `None` for the placeholder of a tile that belongs to no tileset.
    pub tileset: Option<usize>,
    /// The tile's number within its tileset.
    pub id: u32,
    pub kind: TileKind,
    pub frames: Frames,
    /// The size of the tile's own picture, in pixels.
    pub size: Point,
    /// Whether a cell shows the tile at the size of the map's grid, instead of at its own size.
    pub grid_sized: bool,
    pub class: String,
    /// The name of its image file without the ending, if it has a file to itself.
    pub image_name: String,
    pub properties: Properties,
    /// The collision shapes in the tile's pixels, each with its class.
    pub shapes: Vec<(Outline, String)>,
    /// Which point of a tile object is its position, as fractions of its width and height.
    pub alignment: [f64; 2],
    /// How far the picture is drawn from where it would otherwise be, in the tile's pixels.
    pub offset: Point,
    /// Whether the picture keeps its proportions when it is drawn in a box of another shape.
    pub keeps_aspect: bool,
}

impl Tile {
    /// The duration of a frame that never gives way to another.
    pub(in crate::import) const FOREVER_MS: u32 = 1 << 30;

    /// Makes a tile of no tileset, which has a picture and nothing more.
    pub(in crate::import) fn still(place: Place, cut: Cut, size: Point) -> Self {
        Self {
            place,
            tileset: None,
            id: 0,
            kind: TileKind::Picture,
            frames: [(cut, Self::FOREVER_MS)].into(),
            size,
            grid_sized: false,
            class: String::new(),
            image_name: String::new(),
            properties: Properties::default(),
            shapes: Vec::new(),
            alignment: [0.0; 2],
            offset: Point::ZERO,
            keeps_aspect: false,
        }
    }

    /// Gives it another still picture.
    pub(in crate::import) fn show(&mut self, cut: Cut) {
        self.frames = [(cut, Self::FOREVER_MS)].into();
    }

    /// Whether it is a value in a grid that says what each cell is.
    pub(in crate::import) fn is_value(&self) -> bool {
        self.kind != TileKind::Picture
    }

    /// Returns the transform that takes the unit square to where the tile is drawn, in a box of `size` whose top-left
    /// corner is the origin.
    pub(in crate::import) fn transform(&self, size: [f64; 2], flips: Flips, orientation: Orientation) -> Affine {
        let [box_width, box_height] = size;
        let own_width = f64::from(self.size.x);
        let own_height = f64::from(self.size.y);
        let mut scale_x = box_width / own_width;
        let mut scale_y = box_height / own_height;
        if self.keeps_aspect {
            scale_x = scale_x.min(scale_y);
            scale_y = scale_x;
        }

        let mut center_x = box_width / 2.0 + f64::from(self.offset.x) * scale_x;
        let mut center_y = box_height / 2.0 + f64::from(self.offset.y) * scale_y;
        let flip = if orientation == Orientation::Hexagonal {
            flips.hexagonal_rotation() * flips.mirror()
        } else if flips.diagonal {
            // The width and the height swap, and the bottom-left corner stays where it was.
            let shift = (box_height - box_width) / 2.0;
            center_x += shift;
            center_y += shift;
            flips.mirror() * Affine::TRANSPOSE
        } else {
            flips.mirror()
        };

        let center_on_origin = Affine::translation([-0.5; 2]);
        let stretch = Affine::scale([own_width * scale_x, own_height * scale_y]);
        Affine::translation([center_x, center_y]) * flip * stretch * center_on_origin
    }
}

/// How a cell or an object flips and turns its tile.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::import) struct Flips {
    pub horizontal: bool,
    pub vertical: bool,
    /// Swaps the tile's axes, before the other flips. On a hexagonal map it turns the tile by 60° instead.
    pub diagonal: bool,
    /// Turns the tile by 120°. It has no effect unless the map is hexagonal.
    pub hexagonal_120: bool,
}

impl Flips {
    fn mirror(self) -> Affine {
        let sign = |flipped: bool| if flipped { -1.0 } else { 1.0 };
        Affine::scale([sign(self.horizontal), sign(self.vertical)])
    }

    fn hexagonal_rotation(self) -> Affine {
        let mut degrees = 0.0;
        if self.diagonal {
            degrees += 60.0;
        }
        if self.hexagonal_120 {
            degrees += 120.0;
        }
        Affine::rotation(degrees)
    }
}

/// A tile as a cell or an object shows it.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::import) struct TileUse {
    /// An index into `Map::tiles`.
    pub tile: usize,
    pub flips: Flips,
}

impl TileUse {
    /// Returns whether the tile's left and right are swapped.
    pub(in crate::import) fn is_mirrored(self) -> bool {
        self.flips.horizontal
    }
}

/// What the report says about a tileset.
pub(in crate::import) struct Tileset {
    pub name: String,
    /// The size of its tiles, in pixels.
    pub tile: Point,
    /// The number of its tiles. It is `None` for a sheet that the map does not use, whose image was therefore not read.
    pub count: Option<u32>,
}
