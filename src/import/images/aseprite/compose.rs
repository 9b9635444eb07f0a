//! Flattens the layers of one frame into a picture.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::Read;
use std::ops::Range;
use std::rc::Rc;

use flate2::read::ZlibDecoder;

use super::blend::{Mode, Rgba, blend, times};
use super::document::{Cel, Document, FrameData, Image, Layer, LayerKind, TileMasks};
use super::{AsepriteError, Result};
use crate::import::images::raster::premultiplied;
use crate::import::limits::IMAGE_PIXELS;
use crate::math::{Point, Rect, sort_by_key};
use crate::ppu::Bitmap;

const CLEAR: Rgba = [0; 4];
/// A small tilemap or an empty group can cover the whole canvas, so painting has a limit beside that of unpacking.
const MAX_PAINTED_PIXELS: u64 = 4 * IMAGE_PIXELS;

pub(super) struct Composer<'a> {
    document: &'a Document<'a>,
    /// The pixels of the tilesets that have been unpacked, by their ids.
    tilesets: BTreeMap<u32, Rc<Cow<'a, [u8]>>>,
    unpacked_pixels: u64,
    painted_pixels: u64,
}

fn spend(spent: &mut u64, size: Point, most: u64) -> Result<()> {
    *spent += Rect::at(Point::ZERO, size).area();
    if *spent <= most { Ok(()) } else { Err(AsepriteError::LayersTooLarge) }
}

/// Returns the index of a pixel among those of an image of some width.
fn index_of(at: Point, width: i32) -> usize {
    at.y as usize * width as usize + at.x as usize
}

/// Returns which of a tileset's pixels an entry of a tilemap shows, at a point within its tile.
fn pixel_of_tile(entry: u32, masks: TileMasks, tile: Point, within: Point) -> Option<usize> {
    let x = if entry & masks.flip_x == 0 { within.x } else { tile.x - 1 - within.x };
    let y = if entry & masks.flip_y == 0 { within.y } else { tile.y - 1 - within.y };
    let source = if entry & masks.diagonal == 0 { Point::new(x, y) } else { Point::new(y, x) };
    let id = (entry & masks.id).checked_shr(masks.id.trailing_zeros())? as usize;
    let first = id.checked_mul(tile.x as usize * tile.y as usize)?;
    first.checked_add(index_of(source, tile.x)).filter(|_| source.x < tile.x && source.y < tile.y)
}

impl<'a> Composer<'a> {
    pub(super) fn new(document: &'a Document<'a>) -> Self {
        Self { document, tilesets: BTreeMap::new(), unpacked_pixels: 0, painted_pixels: 0 }
    }

    pub(super) fn flatten(&mut self, frame: usize) -> Result<Bitmap> {
        let document = self.document;
        let canvas = self.compose(&document.frames[frame], 0..document.layers.len())?;
        Ok(premultiplied(document.size.x.unsigned_abs(), document.size.y.unsigned_abs(), canvas.as_flattened()))
    }

    /// Returns the layers that lie within a group.
    fn members(&self, group: usize) -> Range<usize> {
        let layers = &self.document.layers;
        let count = layers[group + 1..].iter().take_while(|layer| layer.depth > layers[group].depth).count();
        group + 1..group + 1 + count
    }

    /// Lists those of some layers that are to be painted, from the bottom up. A group that is blended counts as one.
    fn painting_order(&self, frame: &FrameData, layers: Range<usize>) -> Vec<usize> {
        let mut order = Vec::new();
        let mut index = layers.start;
        while index < layers.end {
            let layer = &self.document.layers[index];
            let is_shown = layer.is_visible && !layer.is_reference;
            let is_opened = layer.kind == LayerKind::Group && is_shown && !self.document.groups_are_blended;
            if is_shown && !is_opened {
                order.push(index);
            }
            index = if layer.kind == LayerKind::Group && !is_opened { self.members(index).end } else { index + 1 };
        }
        sort_by_key(&mut order, |&index| {
            let z_index = frame.cels.get(&index).map_or(0, |cel| cel.z_index);
            (index as i32 + i32::from(z_index), z_index)
        });
        order
    }

    fn compose(&mut self, frame: &FrameData<'a>, layers: Range<usize>) -> Result<Vec<Rgba>> {
        let document = self.document;
        let mut canvas = vec![CLEAR; index_of(Point::new(0, document.size.y), document.size.x)];
        for index in self.painting_order(frame, layers) {
            let layer = &document.layers[index];
            if layer.kind == LayerKind::Group {
                // Its own canvas is held while its members are painted, so that counts as unpacked too.
                spend(&mut self.painted_pixels, document.size, MAX_PAINTED_PIXELS)?;
                spend(&mut self.unpacked_pixels, document.size, IMAGE_PIXELS)?;
                let group = self.compose(frame, self.members(index))?;
                self.unpacked_pixels -= group.len() as u64;
                for (back, front) in canvas.iter_mut().zip(group) {
                    *back = blend(layer.mode, *back, front, layer.opacity);
                }
            } else if let Some(cel) = frame.cels.get(&index) {
                self.paint_cel(&mut canvas, frame, layer, cel)?;
            }
        }
        Ok(canvas)
    }

    fn unpack(&mut self, image: Image<'a>) -> Result<Cow<'a, [u8]>> {
        spend(&mut self.unpacked_pixels, image.size, IMAGE_PIXELS)?;
        let bytes_each = image.tiles.map_or(self.document.bytes_per_pixel, |masks| masks.bytes);
        let length = index_of(Point::new(0, image.size.y), image.size.x) * bytes_each;
        if !image.is_compressed {
            return image.data.get(..length).map(Cow::Borrowed).ok_or(AsepriteError::Damaged);
        }
        let mut bytes = vec![0; length];
        ZlibDecoder::new(image.data).read_exact(&mut bytes).map_err(|_| AsepriteError::Damaged)?;
        Ok(Cow::Owned(bytes))
    }

    /// Returns the size of a tileset's tiles, and their pixels.
    fn tileset(&mut self, id: u32) -> Result<(Point, Rc<Cow<'a, [u8]>>)> {
        let tileset = self.document.tilesets.get(&id).ok_or(AsepriteError::Damaged)?;
        if !self.tilesets.contains_key(&id) {
            let pixels = self.unpack(tileset.image.ok_or(AsepriteError::ExternalTileset)?)?;
            self.tilesets.insert(id, Rc::new(pixels));
        }
        Ok((tileset.tile, self.tilesets[&id].clone()))
    }

    fn paint_cel(&mut self, canvas: &mut [Rgba], frame: &FrameData, layer: &Layer, cel: &Cel<'a>) -> Result<()> {
        let document = self.document;
        let color = |pixels: &[u8], index: usize| match pixels.chunks_exact(document.bytes_per_pixel).nth(index) {
            Some(&[r, g, b, a]) => [r, g, b, a],
            Some(&[grey, a]) => [grey, grey, grey, a],
            Some(&[entry]) if entry != document.transparent_index || layer.is_background => {
                frame.palette[usize::from(entry)]
            }
            _ => CLEAR,
        };
        let size = cel.image.size;
        let data = self.unpack(cel.image)?;
        let (LayerKind::Tilemap { tileset }, Some(masks)) = (layer.kind, cel.image.tiles) else {
            return self.paint(canvas, layer, cel, size, |at| color(&data, index_of(at, size.x)));
        };
        let (tile, pixels) = self.tileset(tileset)?;
        let whole = |tiles: i32, side: i32| tiles.saturating_mul(side).min(1 << 20);
        self.paint(canvas, layer, cel, Point::new(whole(size.x, tile.x), whole(size.y, tile.y)), |at| {
            let cell = at.cell(tile);
            let mut entry = [0; 4];
            entry[..masks.bytes].copy_from_slice(&data[index_of(cell, size.x) * masks.bytes..][..masks.bytes]);
            let index = pixel_of_tile(u32::from_le_bytes(entry), masks, tile, at - cell.times(tile));
            index.map_or(CLEAR, |index| color(&pixels, index))
        })
    }

    /// Blends a cel of some size into the canvas. `pixel` gives its colour at a point within it.
    fn paint(
        &mut self,
        canvas: &mut [Rgba],
        layer: &Layer,
        cel: &Cel,
        size: Point,
        pixel: impl Fn(Point) -> Rgba,
    ) -> Result<()> {
        let document = self.document;
        let covered = Rect::at(cel.corner, size).intersection(Rect::at(Point::ZERO, document.size));
        spend(&mut self.painted_pixels, covered.size(), MAX_PAINTED_PIXELS)?;
        let has_opacity = document.layers_have_opacity && !layer.is_background;
        let opacity = if has_opacity { times(layer.opacity, cel.opacity) } else { cel.opacity };
        let is_grey = document.bytes_per_pixel == 2;
        let mode = if layer.is_background || (is_grey && layer.mode.needs_color()) { Mode::Normal } else { layer.mode };
        for at in covered.points() {
            let back = &mut canvas[index_of(at, document.size.x)];
            *back = blend(mode, *back, pixel(at - cel.corner), opacity);
        }
        Ok(())
    }
}
