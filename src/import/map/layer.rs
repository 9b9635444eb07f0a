//! Layers, and the cells, objects or image that each one holds.

use super::cut::Cut;
use super::object::Object;
use crate::import::log::Place;
use crate::level::Properties;
use crate::math::{Grid, Point};
use crate::ppu::Blend;

/// A layer, with all that it takes from the groups around it.
pub(in crate::import) struct Layer {
    pub place: Place,
    pub name: String,
    pub class: String,
    /// The names and classes of its groups, the innermost first.
    pub groups: Vec<String>,
    pub properties: Properties,
    pub visible: bool,
    /// How far the layer is moved, in pixels.
    pub offset: [f64; 2],
    /// How many pixels the layer scrolls for each pixel that the camera moves.
    pub parallax: [f64; 2],
    /// The red, green, blue and opacity that the layer is multiplied by, each from 0 to 1.
    pub tint: [f64; 4],
    pub blend: Blend,
    pub content: Content,
}

/// An empty, visible layer that is not moved, tinted or blended.
impl Default for Layer {
    fn default() -> Self {
        Self {
            place: Place::default(),
            name: String::new(),
            class: String::new(),
            groups: Vec::new(),
            properties: Properties::default(),
            visible: true,
            offset: [0.0; 2],
            parallax: [1.0; 2],
            tint: [1.0; 4],
            blend: Blend::Normal,
            content: Content::Nothing,
        }
    }
}

impl Layer {
    /// Returns the cells, if this is a tile layer.
    pub(in crate::import) fn cells(&self) -> Option<&Grid<u32>> {
        match &self.content {
            Content::Tiles { cells, .. } => Some(cells),
            _ => None,
        }
    }

    /// Returns the variants that the cells show. Only a tile layer has any.
    pub(in crate::import) fn used(&self) -> &[Used] {
        match &self.content {
            Content::Tiles { used, .. } => used,
            _ => &[],
        }
    }

    /// Returns the objects. Only an object layer has any.
    pub(in crate::import) fn objects(&self) -> &[Object] {
        match &self.content {
            Content::Objects(objects) => objects,
            _ => &[],
        }
    }

    /// Returns whether the layer scrolls with the actors.
    pub(in crate::import) fn is_fixed(&self) -> bool {
        self.parallax == [1.0; 2]
    }

    /// Returns the offset, rounded to the nearest pixel.
    pub(in crate::import) fn shift(&self) -> Point {
        let [x, y] = self.offset.map(|offset| (offset + 0.5).floor() as i32);
        Point::new(x, y)
    }

    /// Returns what the layer's premultiplied pixels are multiplied by, for something with an `opacity` of its own.
    /// The four factors are packed like a pixel.
    pub(in crate::import) fn factors(&self, opacity: f64) -> u32 {
        let [red, green, blue, alpha] = self.tint;
        let premultiply = |channel: f64| (channel * alpha * opacity * 255.0).round() as u8;
        u32::from_le_bytes([red, green, blue, 1.0].map(premultiply))
    }
}

/// What a layer holds.
pub(in crate::import) enum Content {
    Tiles {
        /// Each cell is an index into `Map::variants`, or 0 if it is empty.
        cells: Grid<u32>,
        /// The variants that the cells show, in the order in which a scan meets them.
        used: Vec<Used>,
    },
    /// The objects are in the order in which they are drawn.
    Objects(Vec<Object>),
    Image {
        cut: Cut,
        size: Point,
        repeat_x: bool,
        repeat_y: bool,
    },
    /// The layer is an image layer with no image.
    Nothing,
}

impl Content {
    /// Makes the content of a tile layer, counting how often each variant is shown. Every cell must be below
    /// `variant_count`.
    pub(in crate::import) fn from_cells(cells: Grid<u32>, variant_count: usize) -> Self {
        const NOT_SEEN: usize = usize::MAX;
        let mut used = Vec::new();
        let mut index_in_used = vec![NOT_SEEN; variant_count];
        cells.scan(|cell, variant| {
            let index = &mut index_in_used[variant as usize];
            if *index == NOT_SEEN {
                *index = used.len();
                used.push(Used { variant, count: 0, first: cell });
            }
            used[*index].count += 1;
        });
        Self::Tiles { cells, used }
    }
}

/// How often a layer shows one variant, which is one tile flipped one way.
pub(in crate::import) struct Used {
    /// An index into `Map::variants`.
    pub variant: u32,
    pub count: u64,
    /// The first cell that shows it.
    pub first: Point,
}
