//! The display list, which describes everything that one frame shows.
//!
//! A game fills it in afresh on every frame, and `beam` turns it into pixels. Every table in it has a fixed limit and is
//! allocated once, which is what bounds the cost of a frame.

use std::fmt::Display;
use std::sync::Arc;

use super::light::Lights;
use super::mark::Marks;
use super::{Art, Color, Font, Icon, Layer, Light, Palette, PaletteSlot, Picture, Plane, Sprite, Text, Window};
use crate::math::{Point, Rect};

/// What one line of the screen changes about everything on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The colour behind all layers.
    pub backdrop: Color,
    /// The palette for layers and sprites that have none of their own.
    pub palette: Option<PaletteSlot>,
    /// Multiplies the finished line. Its alpha is ignored.
    pub tint: Color,
    /// This is laid over the line after the tint. Its alpha says how far the line has faded.
    pub fade: Color,
    /// Leaves the sprites out, as under a status bar.
    pub hide_sprites: bool,
    /// The light that falls where no [`Light`] does. White, as it starts, leaves nothing for lights to do.
    pub ambient: Color,
    /// Shows the layers and sprites as squares of this many pixels, each in the colour of its top-left one.
    pub mosaic: u8,
    /// Where the sprites are shown.
    pub sprite_window: Window,
    /// Where the tint and the fade apply.
    pub color_window: Window,
}

impl Line {
    const PLAIN: Self = Self {
        backdrop: Color::BLACK,
        palette: None,
        tint: Color::WHITE,
        fade: Color::CLEAR,
        hide_sprites: false,
        ambient: Color::WHITE,
        mosaic: 1,
        sprite_window: Window::ALL,
        color_window: Window::ALL,
    };
}

/// Identifies a cell of a layer. The order of the fields sorts addresses by layer, and then in reading order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct CellAddress {
    layer: usize,
    row: i32,
    pub column: i32,
}

impl CellAddress {
    /// Returns its row and its column, which sort as the cells of one layer do.
    #[inline(always)]
    pub(super) fn in_layer(self) -> (i32, i32) {
        (self.row, self.column)
    }
}

/// A cell that shows something other than what its plane holds, for one frame.
#[derive(Clone, Copy)]
pub(super) struct CellEdit {
    pub address: CellAddress,
    pub picture: Option<Picture>,
}

/// Everything that one frame shows. It starts each frame empty, and filling it allocates nothing.
///
/// Games reach it through [`Scene`](crate::Scene). From the back, a line is made of its backdrop, the layers with the
/// sprites between them, its mosaic, its light, its tint and fade, and last the interface: text, boxes, icons and panels.
pub struct DisplayList {
    size: Point,
    pub(super) ticks: u64,
    /// The pictures that the sprites use. Each layer's plane has art of its own.
    pub(super) art: Arc<Art>,
    pub(super) lines: Vec<Line>,
    /// This has one more layer than is ever shown. Whatever is added past the limit lands there.
    layers: Vec<Layer>,
    layer_count: usize,
    /// These are kept sorted by address.
    edits: Vec<CellEdit>,
    pub(super) sprites: Vec<Sprite>,
    /// How many sprites were added after the table was full.
    pub(super) sprites_past_table: u32,
    /// This is handed out when the table is full, so that a game always has a sprite to adjust. It is never drawn.
    spare_sprite: Sprite,
    /// The priority that each new sprite starts with.
    default_priority: u16,
    pub(super) palettes: Vec<Palette>,
    pub(super) lights: Lights,
    pub(super) marks: Marks,
}

impl DisplayList {
    /// The most layers in a frame.
    pub const MAX_LAYERS: usize = 256;
    /// The most sprites in a frame's table, whatever the profile. Any more count as dropped.
    pub const MAX_SPRITES: usize = 8192;
    const MAX_EDITS: usize = 16_384;
    /// A sprite with this priority is in front of every layer.
    const IN_FRONT_OF_ALL: u16 = u16::MAX;

    pub(crate) fn new(size: Point, art: Arc<Art>, font: Arc<Font>) -> Self {
        Self {
            size,
            ticks: 0,
            art,
            lines: vec![Line::PLAIN; size.y as usize],
            layers: (0..=Self::MAX_LAYERS).map(|_| Layer::new(size)).collect(),
            layer_count: 0,
            edits: Vec::with_capacity(Self::MAX_EDITS),
            sprites: Vec::with_capacity(Self::MAX_SPRITES),
            sprites_past_table: 0,
            spare_sprite: Sprite::new(None, Point::ZERO, 0),
            default_priority: Self::IN_FRONT_OF_ALL,
            palettes: (0..PaletteSlot::COUNT).map(|_| Palette::new()).collect(),
            lights: Lights::new(),
            marks: Marks::new(font),
        }
    }

    /// Empties the list for the frame that is `ticks` from power-on.
    pub(crate) fn start_frame(&mut self, ticks: u64) {
        self.ticks = ticks;
        self.lines.fill(Line::PLAIN);
        for layer in self.layers_mut() {
            layer.plane = None;
        }
        self.layer_count = 0;
        self.edits.clear();
        self.sprites.clear();
        self.sprites_past_table = 0;
        self.default_priority = Self::IN_FRONT_OF_ALL;
        for palette in &mut self.palettes {
            palette.clear();
        }
        self.lights.clear();
        self.marks.clear();
    }

    /// Says which pictures the frame's sprites use.
    pub(crate) fn use_art(&mut self, art: &Arc<Art>) {
        if !Arc::ptr_eq(&self.art, art) {
            self.art = art.clone();
        }
    }

    /// Returns the screen's width and height.
    pub fn size(&self) -> Point {
        self.size
    }

    /// Returns the room that one character of the game's font takes at scale 1.
    pub fn character_size(&self) -> Point {
        self.marks.letters.font.pitch
    }

    /// Returns how many ticks have run since power-on.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// Returns the raster table, which has an entry for each line of the screen.
    pub fn lines(&mut self) -> &mut [Line] {
        &mut self.lines
    }

    /// Sets the backdrop of every line.
    pub fn backdrop(&mut self, color: Color) {
        for line in &mut self.lines {
            line.backdrop = color;
        }
    }

    /// Sets the ambient light of every line, which is what is left where no [`light`](Self::light) falls.
    pub fn darkness(&mut self, ambient: Color) {
        for line in &mut self.lines {
            line.ambient = ambient;
        }
    }

    /// Adds a light round a screen pixel. It shows only in [`darkness`](Self::darkness), and a frame holds 1024.
    pub fn light(&mut self, center: impl Into<Point>, radius: i32) -> &mut Light {
        self.lights.add(center.into(), radius)
    }

    /// Returns one of the frame's palettes, to fill in.
    pub fn palette(&mut self, slot: PaletteSlot) -> &mut Palette {
        &mut self.palettes[slot.index()]
    }

    /// Returns the layers so far, from the back to the front.
    pub fn layers(&self) -> &[Layer] {
        &self.layers[..self.layer_count]
    }

    /// Returns the layers so far, from the back to the front, so that they can be changed.
    pub fn layers_mut(&mut self) -> &mut [Layer] {
        &mut self.layers[..self.layer_count]
    }

    /// Writes text in the game's font, in the interface layer. It costs no sprites.
    ///
    /// Use `format_args!` to show numbers without allocating. The layer holds 1024 things and 16,384 characters.
    pub fn text(&mut self, at: impl Into<Point>, text: impl Display) -> &mut Text {
        self.marks.text(at.into(), &text)
    }

    /// Fills a box with a colour, in the interface layer.
    pub fn fill(&mut self, area: Rect, color: Color) {
        self.marks.fill(area, color);
    }

    /// Adds a picture to the interface layer. With a `size`, it is a panel.
    pub(crate) fn add_icon(
        &mut self,
        picture: Option<Picture>,
        at: Point,
        size: Option<Point>,
        border: i32,
    ) -> &mut Icon {
        self.marks.icon(Icon::new(picture, at, size, border))
    }

    /// Adds a layer in front of those so far. Past the limit, it returns a spare layer that is never drawn.
    pub(crate) fn add_layer(&mut self, plane: Option<&Arc<Plane>>) -> &mut Layer {
        let index = self.layer_count;
        self.layer_count = Self::MAX_LAYERS.min(index + 1);
        let plane = if index < Self::MAX_LAYERS { plane.cloned() } else { None };
        self.layers[index].reset(plane);
        &mut self.layers[index]
    }

    /// Changes a cell of the layer that was added last. Edits past the limit are ignored.
    ///
    /// It is quickest to edit cells in reading order, because each edit then goes at the end of the sorted list.
    pub(crate) fn edit_cell(&mut self, cell: Point, picture: Option<Picture>) {
        // With no layer yet, the index wraps round to one that is never drawn.
        let layer = self.layer_count.wrapping_sub(1);
        let address = CellAddress { layer, row: cell.y, column: cell.x };
        let edit = CellEdit { address, picture };
        match self.edits.binary_search_by_key(&address, |edit| edit.address) {
            Ok(index) => self.edits[index] = edit,
            Err(index) if self.edits.len() < Self::MAX_EDITS => self.edits.insert(index, edit),
            Err(_) => {}
        }
    }

    /// Returns the edits of one layer, in reading order.
    pub(super) fn edits_in_layer(&self, layer: usize) -> &[CellEdit] {
        let rest = &self.edits[self.edits.partition_point(|edit| edit.address.layer < layer)..];
        &rest[..rest.partition_point(|edit| edit.address.layer == layer)]
    }

    /// Returns the edits of one row of one layer, from left to right.
    #[inline(always)]
    pub(super) fn edits_in_row(&self, layer: usize, row: i32) -> &[CellEdit] {
        let row_start = CellAddress { layer, row, column: i32::MIN };
        let row_end = CellAddress { layer, row, column: i32::MAX };
        let first = self.edits.partition_point(|edit| edit.address < row_start);
        let rest = &self.edits[first..];
        let count = rest.partition_point(|edit| edit.address <= row_end);
        &rest[..count]
    }

    /// Makes the sprites that are added after this call go between the layers so far and those still to come.
    pub(crate) fn place_sprites_here(&mut self) {
        self.default_priority = self.layer_count as u16;
    }

    /// Adds a sprite behind those so far. Past the limit, it counts as dropped and a spare sprite is returned.
    #[inline]
    pub(crate) fn add_sprite(&mut self, picture: Option<Picture>, at: Point) -> &mut Sprite {
        if self.sprites.len() == Self::MAX_SPRITES {
            self.sprites_past_table = self.sprites_past_table.saturating_add(1);
            return &mut self.spare_sprite;
        }
        self.sprites.push_mut(Sprite::new(picture, at, self.default_priority))
    }
}
