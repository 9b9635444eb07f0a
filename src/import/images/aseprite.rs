//! Reads the files of the Aseprite editor: their frames with the visible layers flattened, their tags and their slices.

use aseprite_loader::binary::chunks::cel::CelContent;
use aseprite_loader::binary::chunks::tags::AnimationDirection;
use aseprite_loader::loader::{AsepriteFile, LayerSelection, LoadImageError};

use super::aseprite_prune::prune;
use super::raster::premultiplied;
use super::size::{SizeError, check_size};
use crate::import::limits::{ANIMATION_FRAMES, IMAGE_PIXELS};
use crate::import::little_endian::u16_at;
use crate::math::Rect;
use crate::ppu::Bitmap;

const MAGIC_NUMBER: u16 = 0xa5e0;
const MAGIC_NUMBER_AT: usize = 4;
const RGBA_BYTES: usize = 4;
/// A slice's position and size are clamped to this, so that sums of them cannot overflow.
const MAX_SLICE_PIXELS: i32 = 1 << 14;

#[derive(Debug, thiserror::Error)]
pub(crate) enum AsepriteError {
    #[error("it is an Aseprite file that is damaged or has tilemap layers; export it as PNG")]
    Damaged,
    #[error("it has no frames")]
    NoFrames,
    #[error("its layers have more than {IMAGE_PIXELS} pixels")]
    LayersTooLarge,
    #[error(transparent)]
    Size(#[from] SizeError),
    #[error(transparent)]
    Cel(#[from] LoadImageError),
}

/// What the importer takes from an Aseprite file. It has at least one frame.
pub(in crate::import) struct Aseprite {
    pub frames: Vec<Frame>,
    pub tags: Vec<Tag>,
    pub slices: Vec<Slice>,
}

pub(in crate::import) struct Frame {
    pub bitmap: Bitmap,
    pub milliseconds: u32,
}

/// A tag names an animation.
pub(in crate::import) struct Tag {
    pub name: String,
    /// The numbers of its frames, in the order in which they play.
    pub frames: Vec<usize>,
}

/// A slice is a named rectangle, which may change from frame to frame.
pub(in crate::import) struct Slice {
    pub name: String,
    keys: Vec<SliceKey>,
}

struct SliceKey {
    first_frame: usize,
    bounds: Rect,
}

impl Slice {
    /// Returns the rectangle in a frame. The frames before the first key have that key's rectangle.
    pub(in crate::import) fn bounds_in(&self, frame: usize) -> Option<Rect> {
        let latest = self.keys.iter().rfind(|key| key.first_frame <= frame);
        let key = latest.or(self.keys.first())?;
        Some(key.bounds)
    }
}

pub(crate) fn is_aseprite(bytes: &[u8]) -> bool {
    u16_at(bytes, MAGIC_NUMBER_AT) == Some(MAGIC_NUMBER)
}

impl Aseprite {
    /// Reads up to `max_frames` frames, which may have `pixels_left` pixels in all.
    pub(in crate::import) fn read(bytes: &[u8], max_frames: usize, pixels_left: u64) -> Result<Self, AsepriteError> {
        // The crate indexes by numbers in the file, and not all of them can be checked from outside it.
        let result = std::panic::catch_unwind(|| {
            let pruned = prune(bytes, max_frames).ok_or(AsepriteError::Damaged)?;
            Self::parse(&pruned, pixels_left)
        });
        result.unwrap_or(Err(AsepriteError::Damaged))
    }

    fn parse(bytes: &[u8], pixels_left: u64) -> Result<Self, AsepriteError> {
        let file = AsepriteFile::load(bytes).map_err(|_| AsepriteError::Damaged)?;
        check_sizes(&file, pixels_left)?;
        check_cels(&file)?;
        Ok(Self { frames: render_frames(&file)?, tags: read_tags(&file), slices: read_slices(&file) })
    }
}

fn check_sizes(file: &AsepriteFile, pixels_left: u64) -> Result<(), AsepriteError> {
    let frame_count = file.frames().len() as u64;
    if frame_count == 0 {
        return Err(AsepriteError::NoFrames);
    }
    let (width, height) = file.size();
    check_size(width.into(), height.into(), pixels_left / frame_count)?;

    // A cel may be far larger than the canvas.
    let mut cel_pixels = 0;
    for cel in file.frames().iter().flat_map(|frame| &frame.cels) {
        let (width, height) = cel.size;
        cel_pixels += u64::from(width) * u64::from(height);
    }
    if cel_pixels > IMAGE_PIXELS {
        return Err(AsepriteError::LayersTooLarge);
    }
    Ok(())
}

/// Checks what the crate takes for granted when it draws a frame.
fn check_cels(file: &AsepriteFile) -> Result<(), AsepriteError> {
    let raw = &file.file;
    let bytes_per_pixel = raw.header.color_depth.pixel_size().unwrap_or(0);
    for frame in &raw.frames {
        for cel in frame.cels.iter().flatten() {
            if let CelContent::Image(image) = &cel.content
                && !image.compressed
                && image.data.len() != usize::from(image.width) * usize::from(image.height) * bytes_per_pixel
            {
                return Err(AsepriteError::Damaged);
            }
        }
    }
    // The crate leaves tilemap layers out of its list, and then takes each later layer for another.
    if file.layers().len() != raw.layers.len() {
        return Err(AsepriteError::Damaged);
    }
    // The only way to learn whether a cel can be unpacked is to unpack it.
    for cel in file.frames().iter().flat_map(|frame| &frame.cels) {
        file.load_image(cel.image_index, &mut rgba_buffer(cel.size))?;
    }
    Ok(())
}

fn rgba_buffer((width, height): (u16, u16)) -> Vec<u8> {
    vec![0; usize::from(width) * usize::from(height) * RGBA_BYTES]
}

/// Selects the layers that Aseprite shows. Left to itself, the crate would draw the members of a hidden group.
fn visible_layers(file: &AsepriteFile) -> LayerSelection {
    let mut mask = Vec::new();
    // A group's members follow it in the list, at a greater depth.
    let mut hidden_depth = None;
    for (chunk, layer) in file.file.layers.iter().zip(file.layers()) {
        let is_in_hidden_group = hidden_depth.is_some_and(|depth| depth < chunk.child_level);
        if !is_in_hidden_group {
            hidden_depth = if layer.visible { None } else { Some(chunk.child_level) };
        }
        mask.push(layer.visible && !is_in_hidden_group);
    }
    LayerSelection::Mask(mask)
}

fn render_frames(file: &AsepriteFile) -> Result<Vec<Frame>, AsepriteError> {
    let (width, height) = file.size();
    let layers = visible_layers(file);
    let mut frames = Vec::new();
    for (index, frame) in file.frames().iter().enumerate() {
        let mut rgba = rgba_buffer(file.size());
        file.render_frame(index, &mut rgba, &layers)?;
        let bitmap = premultiplied(width.into(), height.into(), &rgba);
        frames.push(Frame { bitmap, milliseconds: frame.duration.into() });
    }
    Ok(frames)
}

fn read_tags(file: &AsepriteFile) -> Vec<Tag> {
    let frame_count = file.frames().len();
    let mut tags = Vec::new();
    for tag in file.tags().iter().take(ANIMATION_FRAMES) {
        let numbers = tag.range.clone().map(usize::from);
        let mut frames: Vec<_> = numbers.take_while(|&frame| frame < frame_count).collect();
        if matches!(tag.direction, AnimationDirection::Reverse | AnimationDirection::PingPongReverse) {
            frames.reverse();
        }
        // The way back leaves out both ends, so that neither is shown twice in a row.
        if matches!(tag.direction, AnimationDirection::PingPong | AnimationDirection::PingPongReverse) {
            for index in (1..frames.len().saturating_sub(1)).rev() {
                frames.push(frames[index]);
            }
        }
        tags.push(Tag { name: tag.name.clone(), frames });
    }
    tags
}

fn read_slices(file: &AsepriteFile) -> Vec<Slice> {
    let position = |pixels: i32| pixels.clamp(-MAX_SLICE_PIXELS, MAX_SLICE_PIXELS);
    let length = |pixels: u32| pixels.min(MAX_SLICE_PIXELS as u32) as i32;
    let mut slices = Vec::new();
    for slice in file.slices() {
        let mut keys = Vec::new();
        for key in &slice.slice_keys {
            let bounds = Rect::new(position(key.x), position(key.y), length(key.width), length(key.height));
            keys.push(SliceKey { first_frame: key.frame_number as usize, bounds });
        }
        slices.push(Slice { name: slice.name.to_owned(), keys });
    }
    slices
}
