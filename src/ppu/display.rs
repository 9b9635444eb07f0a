use std::fmt::Display;
use std::sync::Arc;

use super::mark::Marks;
use super::{Art, Color, Font, Layer, Palette, PaletteSlot, Picture, Plane, Sprite, Text};
use crate::math::{Point, Rect};

/// What one line of the screen changes about everything on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The colour behind all layers.
    pub backdrop: Color,
    /// For layers and sprites that have none of their own.
    pub palette: Option<PaletteSlot>,
    /// Multiplies the finished line. Its alpha is ignored.
    pub tint: Color,
    /// Laid over the line after the tint; its alpha says how far the line has faded.
    pub fade: Color,
    /// Leaves the sprites out, as under a status bar.
    pub hide_sprites: bool,
}

impl Line {
    const PLAIN: Self =
        Self { backdrop: Color::BLACK, palette: None, tint: Color::WHITE, fade: Color::CLEAR, hide_sprites: false };
}

/// A cell that shows something other than what its plane holds.
#[derive(Clone, Copy)]
pub(super) struct Edit {
    /// Layer, row, column.
    pub place: (usize, i32, i32),
    pub picture: Option<Picture>,
}

/// Everything that one frame shows. It starts each frame empty, and filling it allocates nothing.
///
/// Games reach it through [`Scene`](crate::Scene). From the back, a line is made of its backdrop, the layers with the
/// sprites between them, its tint and fade, and last the text and boxes.
pub struct DisplayList {
    size: Point,
    pub(super) ticks: u64,
    pub(super) art: Arc<Art>,
    pub(super) lines: Vec<Line>,
    /// One more than is ever shown: what is added past the limit lands there.
    layers: Vec<Layer>,
    layer_count: usize,
    pub(super) edits: Vec<Edit>,
    pub(super) sprites: Vec<Sprite>,
    pub(super) sprites_past_table: u32,
    spare_sprite: Sprite,
    default_priority: u16,
    pub(super) palettes: Vec<Palette>,
    pub(super) marks: Marks,
}

impl DisplayList {
    /// The most layers in a frame.
    pub const MAX_LAYERS: usize = 256;
    /// The most sprites in a frame's table, whatever the profile. Any more count as dropped.
    pub const MAX_SPRITES: usize = 8192;
    const MAX_EDITS: usize = 16_384;

    pub(crate) fn new(size: Point, art: Arc<Art>, font: Arc<Font>) -> Self {
        Self {
            size,
            ticks: 0,
            art,
            lines: vec![Line::PLAIN; size.y as usize],
            layers: (0..=Self::MAX_LAYERS).map(|_| Layer::new(size.y as usize)).collect(),
            layer_count: 0,
            edits: Vec::with_capacity(Self::MAX_EDITS),
            sprites: Vec::with_capacity(Self::MAX_SPRITES),
            sprites_past_table: 0,
            spare_sprite: Sprite::new(None, Point::ZERO, 0),
            default_priority: u16::MAX,
            palettes: (0..PaletteSlot::COUNT).map(|_| Palette::new()).collect(),
            marks: Marks::new(font),
        }
    }

    pub(crate) fn start_frame(&mut self, ticks: u64) {
        self.ticks = ticks;
        self.lines.fill(Line::PLAIN);
        self.layers_mut().iter_mut().for_each(|layer| layer.plane = None);
        self.layer_count = 0;
        self.edits.clear();
        self.sprites.clear();
        self.sprites_past_table = 0;
        self.default_priority = u16::MAX;
        self.palettes.iter_mut().for_each(Palette::clear);
        self.marks.clear();
    }

    /// The screen's width and height.
    pub fn size(&self) -> Point {
        self.size
    }

    /// The room that one character of the game's font takes at scale 1.
    pub fn character_size(&self) -> Point {
        self.marks.font.pitch
    }

    /// How many ticks have run since power-on.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// The raster table, with an entry for each line of the screen.
    pub fn lines(&mut self) -> &mut [Line] {
        &mut self.lines
    }

    /// Sets the backdrop of every line.
    pub fn backdrop(&mut self, color: Color) {
        self.lines.iter_mut().for_each(|line| line.backdrop = color);
    }

    /// One of the frame's palettes, to fill in.
    pub fn palette(&mut self, slot: PaletteSlot) -> &mut Palette {
        &mut self.palettes[slot.index()]
    }

    /// The layers so far, from the back.
    pub fn layers(&self) -> &[Layer] {
        &self.layers[..self.layer_count]
    }

    /// The layers so far, from the back, to change.
    pub fn layers_mut(&mut self) -> &mut [Layer] {
        &mut self.layers[..self.layer_count]
    }

    /// Writes text in the game's font, over everything else. It costs no sprites.
    ///
    /// Use `format_args!` to show numbers without allocating. A frame holds 1024 texts and boxes and 16,384 characters.
    pub fn text(&mut self, at: impl Into<Point>, text: impl Display) -> &mut Text {
        self.marks.text(at.into(), &text)
    }

    /// Fills a box with a colour, over everything but later text and boxes.
    pub fn fill(&mut self, area: Rect, color: Color) {
        self.marks.fill(area, color);
    }

    pub(crate) fn add_layer(&mut self, plane: Option<&Arc<Plane>>) -> &mut Layer {
        let index = self.layer_count;
        self.layer_count = Self::MAX_LAYERS.min(index + 1);
        self.layers[index].reset(plane.filter(|_| index < Self::MAX_LAYERS).cloned());
        &mut self.layers[index]
    }

    /// Changes a cell of the layer that was added last. It is quickest in reading order.
    pub(crate) fn edit_cell(&mut self, cell: Point, picture: Option<Picture>) {
        let edit = Edit { place: (self.layer_count.wrapping_sub(1), cell.y, cell.x), picture };
        match self.edits.binary_search_by_key(&edit.place, |edit| edit.place) {
            Ok(index) => self.edits[index] = edit,
            Err(index) if self.edits.len() < Self::MAX_EDITS => self.edits.insert(index, edit),
            Err(_) => {}
        }
    }

    /// From now on, sprites go between the layers so far and those still to come.
    pub(crate) fn place_sprites_here(&mut self) {
        self.default_priority = self.layer_count as u16;
    }

    #[inline]
    pub(crate) fn add_sprite(&mut self, picture: Option<Picture>, at: Point) -> &mut Sprite {
        if self.sprites.len() == Self::MAX_SPRITES {
            self.sprites_past_table = self.sprites_past_table.saturating_add(1);
            return &mut self.spare_sprite;
        }
        self.sprites.push_mut(Sprite::new(picture, at, self.default_priority))
    }
}
