//! Takes an Aseprite file apart. Pixels stay as they are in the file until a frame needs them.
//!
//! A file is a header followed by frames, and a frame is a header followed by chunks. A cel is the picture that one
//! layer has in one frame.

use std::collections::BTreeMap;

use super::blend::{Mode, Rgba};
use super::fields::Fields;
use super::{AsepriteError, Result, Slice, SliceKey, Tag};
use crate::import::images::size::check_size;
use crate::import::limits::{ANIMATION_FRAMES, DEPTH};
use crate::math::{Point, Rect};

const HEADER_BYTES: usize = 128;
/// A file may have this many layers times frames.
const MAX_CELS: usize = 1 << 17;
/// A slice's position and size are clamped to this, so that sums of them cannot overflow.
const MAX_SLICE_PIXELS: i32 = 1 << 14;

// The types of chunk that say how a file looks.
const OLD_PALETTE: u16 = 0x0004;
const OLD_SIX_BIT_PALETTE: u16 = 0x0011;
const LAYER: u16 = 0x2004;
const CEL: u16 = 0x2005;
const TAGS: u16 = 0x2018;
const PALETTE: u16 = 0x2019;
const SLICE: u16 = 0x2022;
const TILESET: u16 = 0x2023;

// The flags of the header, of a layer, of a tileset and of a slice.
const LAYERS_HAVE_OPACITY: u32 = 1;
const GROUPS_ARE_BLENDED: u32 = 2;
const VISIBLE: u16 = 1;
const BACKGROUND: u16 = 8;
const REFERENCE: u16 = 64;
const LINKS_TO_FILE: u32 = 1;
const HAS_TILES: u32 = 2;
const HAS_CENTER: u32 = 1;
const HAS_PIVOT: u32 = 2;

/// A pixel of an indexed image is one byte, so no more colours than this can be used.
type Palette = [Rgba; 256];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LayerKind {
    Image,
    Group,
    Tilemap { tileset: u32 },
}

pub(super) struct Layer {
    pub kind: LayerKind,
    /// How many groups it lies in. A group's members follow it in the list.
    pub depth: u16,
    pub is_visible: bool,
    /// A reference layer is there for the artist to trace, and is no part of the picture.
    pub is_reference: bool,
    pub is_background: bool,
    pub mode: Mode,
    pub opacity: u8,
}

/// The bits of a tilemap's entry that hold its tile, and those that flip it.
#[derive(Clone, Copy)]
pub(super) struct TileMasks {
    pub bytes: usize,
    pub id: u32,
    pub flip_x: u32,
    pub flip_y: u32,
    pub diagonal: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Image<'a> {
    /// It counts pixels, or for a tilemap, tiles.
    pub size: Point,
    pub data: &'a [u8],
    pub is_compressed: bool,
    pub tiles: Option<TileMasks>,
}

#[derive(Clone, Copy)]
pub(super) struct Cel<'a> {
    pub corner: Point,
    pub opacity: u8,
    /// By how many places it is moved among the layers, in this frame.
    pub z_index: i16,
    pub image: Image<'a>,
}

pub(super) struct Tileset<'a> {
    pub tile: Point,
    /// The tiles, one below another. There are none if they are in another file.
    pub image: Option<Image<'a>>,
}

pub(super) struct FrameData<'a> {
    pub milliseconds: u16,
    pub palette: Palette,
    /// The cels, by the indices of their layers.
    pub cels: BTreeMap<usize, Cel<'a>>,
}

#[derive(Default)]
pub(super) struct Document<'a> {
    pub size: Point,
    /// It is 4 for RGBA, 2 for grey with alpha, and 1 for an index into the palette.
    pub bytes_per_pixel: usize,
    pub transparent_index: u8,
    pub usual_milliseconds: u16,
    pub layers_have_opacity: bool,
    /// Whether a group is flattened by itself, and then blended like a layer.
    pub groups_are_blended: bool,
    pub layers: Vec<Layer>,
    pub tilesets: BTreeMap<u32, Tileset<'a>>,
    pub frames: Vec<FrameData<'a>>,
    pub tags: Vec<Tag>,
    pub slices: Vec<Slice>,
    frame_count: usize,
    has_new_palette: bool,
}

fn read_size(fields: &mut Fields) -> Result<Point> {
    Ok(Point::new(fields.u16()?.into(), fields.u16()?.into()))
}

impl<'a> Document<'a> {
    pub(super) fn read(bytes: &'a [u8], max_frames: usize, pixels_left: u64) -> Result<Self> {
        let mut file = Fields(bytes);
        let mut document = Self::from_header(Fields(file.take(HEADER_BYTES)?))?;
        document.frame_count = document.frame_count.min(max_frames);
        let pixels_each = pixels_left.checked_div(document.frame_count as u64).ok_or(AsepriteError::NoFrames)?;
        check_size(document.size.x.unsigned_abs(), document.size.y.unsigned_abs(), pixels_each)?;
        for _ in 0..document.frame_count {
            document.read_frame(file.block()?)?;
        }
        Ok(document)
    }

    fn from_header(mut header: Fields) -> Result<Self> {
        let _size_and_magic_number = header.take(6)?;
        let frame_count = header.u16()?.into();
        let size = read_size(&mut header)?;
        let bits_per_pixel = header.u16()?;
        let flags = header.u32()?;
        let usual_milliseconds = header.u16()?;
        let _reserved = header.take(8)?;
        if ![8, 16, 32].contains(&bits_per_pixel) {
            return Err(AsepriteError::Unknown("pixel"));
        }
        Ok(Self {
            size,
            bytes_per_pixel: usize::from(bits_per_pixel / 8),
            transparent_index: header.u8()?,
            usual_milliseconds,
            layers_have_opacity: flags & LAYERS_HAVE_OPACITY != 0,
            groups_are_blended: flags & GROUPS_ARE_BLENDED != 0,
            frame_count,
            ..Self::default()
        })
    }

    fn read_frame(&mut self, mut fields: Fields<'a>) -> Result<()> {
        let _magic_number_and_chunk_count = fields.take(4)?;
        let milliseconds = fields.u16()?;
        let _reserved_and_chunk_count = fields.take(6)?;
        // A palette holds from the frame that has it onwards.
        let palette = self.frames.last().map_or([[0; 4]; 256], |before| before.palette);
        let mut frame = FrameData { milliseconds, palette, cels: BTreeMap::new() };
        while !fields.0.is_empty() {
            let mut chunk = fields.block()?;
            match chunk.u16()? {
                LAYER => self.read_layer(chunk)?,
                CEL => self.read_cel(chunk, &mut frame)?,
                PALETTE => {
                    self.has_new_palette = true;
                    read_palette(chunk, &mut frame.palette)?;
                }
                OLD_PALETTE if !self.has_new_palette => read_old_palette(chunk, &mut frame.palette, false)?,
                OLD_SIX_BIT_PALETTE if !self.has_new_palette => read_old_palette(chunk, &mut frame.palette, true)?,
                TILESET => self.read_tileset(chunk)?,
                TAGS => self.read_tags(chunk)?,
                SLICE => self.slices.push(read_slice(chunk)?),
                _ => {}
            }
        }
        self.frames.push(frame);
        Ok(())
    }

    fn read_layer(&mut self, mut chunk: Fields) -> Result<()> {
        let flags = chunk.u16()?;
        let kind = chunk.u16()?;
        let depth = chunk.u16()?;
        let _default_size = chunk.take(4)?;
        let mode = Mode::numbered(chunk.u16()?).ok_or(AsepriteError::Unknown("blend mode"))?;
        let [opacity, ..] = chunk.bytes::<4>()?;
        let _name = chunk.text()?;
        let kind = match kind {
            0 => LayerKind::Image,
            1 => LayerKind::Group,
            2 => LayerKind::Tilemap { tileset: chunk.u32()? },
            _ => return Err(AsepriteError::Unknown("layer")),
        };
        if self.layers.len() * self.frame_count >= MAX_CELS || usize::from(depth) > DEPTH {
            return Err(AsepriteError::LayersTooLarge);
        }
        self.layers.push(Layer {
            kind,
            depth,
            is_visible: flags & VISIBLE != 0,
            is_reference: flags & REFERENCE != 0,
            is_background: flags & BACKGROUND != 0,
            mode,
            opacity,
        });
        Ok(())
    }

    fn read_cel(&self, mut chunk: Fields<'a>, frame: &mut FrameData<'a>) -> Result<()> {
        let layer = usize::from(chunk.u16()?);
        let corner = Point::new(chunk.i16()?.into(), chunk.i16()?.into());
        let opacity = chunk.u8()?;
        let kind = chunk.u16()?;
        let z_index = chunk.i16()?;
        let _reserved = chunk.take(5)?;
        let image = match kind {
            0 | 2 => Image { size: read_size(&mut chunk)?, data: chunk.0, is_compressed: kind == 2, tiles: None },
            // A linked cel shows the image that its layer has in an earlier frame.
            1 => {
                let linked = self.frames.get(usize::from(chunk.u16()?)).and_then(|frame| frame.cels.get(&layer));
                linked.ok_or(AsepriteError::Damaged)?.image
            }
            3 => read_tilemap(chunk)?,
            _ => return Err(AsepriteError::Unknown("cel")),
        };
        if layer >= self.layers.len() {
            return Err(AsepriteError::Damaged);
        }
        frame.cels.insert(layer, Cel { corner, opacity, z_index, image });
        Ok(())
    }

    fn read_tileset(&mut self, mut chunk: Fields<'a>) -> Result<()> {
        let id = chunk.u32()?;
        let flags = chunk.u32()?;
        let count = chunk.u32()?;
        let tile = read_size(&mut chunk)?;
        let _base_index_and_reserved = chunk.take(16)?;
        let _name = chunk.text()?;
        if flags & LINKS_TO_FILE != 0 {
            let _file_and_tileset = chunk.take(8)?;
        }
        let height = i32::try_from(u64::from(count) * tile.y as u64).map_err(|_| AsepriteError::LayersTooLarge)?;
        let mut image = None;
        if flags & HAS_TILES != 0 {
            let length = chunk.u32()?;
            let data = chunk.take(length as usize)?;
            image = Some(Image { size: Point::new(tile.x, height), data, is_compressed: true, tiles: None });
        }
        self.tilesets.insert(id, Tileset { tile, image });
        Ok(())
    }

    fn read_tags(&mut self, mut chunk: Fields) -> Result<()> {
        const REVERSE: u8 = 1;
        const PING_PONG: u8 = 2;
        let count = usize::from(chunk.u16()?);
        let _reserved = chunk.take(8)?;
        for _ in 0..count.min(ANIMATION_FRAMES - self.tags.len()) {
            let numbers = usize::from(chunk.u16()?)..=usize::from(chunk.u16()?);
            let direction = chunk.u8()?;
            let _repeats_and_color = chunk.take(12)?;
            let mut frames: Vec<usize> = numbers.take_while(|&frame| frame < self.frame_count).collect();
            if direction & REVERSE != 0 {
                frames.reverse();
            }
            // The way back leaves out both ends, so that neither is shown twice in a row.
            if direction & PING_PONG != 0 {
                for index in (1..frames.len().saturating_sub(1)).rev() {
                    frames.push(frames[index]);
                }
            }
            self.tags.push(Tag { name: chunk.text()?, frames });
        }
        Ok(())
    }

    /// Takes out whatever would give a picture another outline or another timing than it had under rules 1.
    pub(super) fn forget_what_rules_1_ignored(&mut self) {
        self.usual_milliseconds = 0;
        self.layers_have_opacity = true;
        self.groups_are_blended = false;
        for layer in &mut self.layers {
            layer.is_reference = false;
            layer.is_background = false;
        }
        for cel in self.frames.iter_mut().flat_map(|frame| frame.cels.values_mut()) {
            cel.opacity = u8::MAX;
        }
    }
}

fn read_tilemap(mut chunk: Fields<'_>) -> Result<Image<'_>> {
    let size = read_size(&mut chunk)?;
    let bits = chunk.u16()?;
    if ![8, 16, 32].contains(&bits) {
        return Err(AsepriteError::Unknown("tilemap"));
    }
    let bytes = usize::from(bits / 8);
    let masks =
        TileMasks { bytes, id: chunk.u32()?, flip_x: chunk.u32()?, flip_y: chunk.u32()?, diagonal: chunk.u32()? };
    let _reserved = chunk.take(10)?;
    Ok(Image { size, data: chunk.0, is_compressed: true, tiles: Some(masks) })
}

fn read_palette(mut chunk: Fields, palette: &mut Palette) -> Result<()> {
    const HAS_NAME: u16 = 1;
    let _size = chunk.u32()?;
    let first = chunk.u32()? as usize;
    let last = chunk.u32()? as usize;
    let _reserved = chunk.take(8)?;
    for color in palette.iter_mut().take(last.saturating_add(1)).skip(first) {
        let flags = chunk.u16()?;
        *color = chunk.bytes()?;
        if flags & HAS_NAME != 0 {
            chunk.text()?;
        }
    }
    Ok(())
}

fn read_old_palette(mut chunk: Fields, palette: &mut Palette, has_six_bits: bool) -> Result<()> {
    let widen = |channel: u8| if has_six_bits { (channel << 2) | (channel >> 4) } else { channel };
    let mut index = 0;
    for _ in 0..chunk.u16()? {
        index += usize::from(chunk.u8()?);
        // A count of 0 stands for 256.
        for _ in 0..=chunk.u8()?.wrapping_sub(1) {
            let [r, g, b] = chunk.bytes()?.map(widen);
            if let Some(color) = palette.get_mut(index) {
                *color = [r, g, b, u8::MAX];
            }
            index += 1;
        }
    }
    Ok(())
}

fn read_slice(mut chunk: Fields) -> Result<Slice> {
    let position = |pixels: u32| pixels.cast_signed().clamp(-MAX_SLICE_PIXELS, MAX_SLICE_PIXELS);
    let length = |pixels: u32| pixels.min(MAX_SLICE_PIXELS as u32) as i32;
    let count = chunk.u32()?;
    let flags = chunk.u32()?;
    let _reserved = chunk.u32()?;
    let mut slice = Slice { name: chunk.text()?, keys: Vec::new() };
    for _ in 0..count {
        let first_frame = chunk.u32()? as usize;
        let bounds =
            Rect::new(position(chunk.u32()?), position(chunk.u32()?), length(chunk.u32()?), length(chunk.u32()?));
        let _center = chunk.take(if flags & HAS_CENTER != 0 { 16 } else { 0 })?;
        let _pivot = chunk.take(if flags & HAS_PIVOT != 0 { 8 } else { 0 })?;
        slice.keys.push(SliceKey { first_frame, bounds });
    }
    Ok(slice)
}
