//! Reads the files of the Aseprite editor: their frames as the editor shows them, their tags and their slices.
//!
//! `document` takes a file apart with the help of `fields`, `compose` flattens the layers of a frame, and `blend` mixes
//! two pixels. They follow the file specification in Aseprite's own repository.

mod blend;
mod compose;
mod document;
mod fields;

use super::size::SizeError;
use crate::import::limits::IMAGE_PIXELS;
use crate::import::little_endian::u16_at;
use crate::math::Rect;
use crate::ppu::Bitmap;
use crate::rules::RulesVersion;
use compose::Composer;
use document::Document;

const MAGIC_NUMBER: u16 = 0xa5e0;
const MAGIC_NUMBER_AT: usize = 4;

#[derive(Debug, thiserror::Error)]
pub(crate) enum AsepriteError {
    #[error("it is an Aseprite file that is damaged or cut short")]
    Damaged,
    #[error("it has a kind of {0} that this release does not know; export it as PNG")]
    Unknown(&'static str),
    #[error("a tilemap layer's tiles are in another file; export it as PNG")]
    ExternalTileset,
    #[error("it has no frames")]
    NoFrames,
    #[error("it has too many layers or cels, or they have more than {IMAGE_PIXELS} pixels")]
    LayersTooLarge,
    #[error(transparent)]
    Size(#[from] SizeError),
}

type Result<T> = std::result::Result<T, AsepriteError>;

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

    /// Does the same, but the frames before the first key have none.
    pub(in crate::import) fn bounds_since_first_key(&self, frame: usize) -> Option<Rect> {
        Some(self.keys.iter().rfind(|key| key.first_frame <= frame)?.bounds)
    }
}

pub(crate) fn is_aseprite(bytes: &[u8]) -> bool {
    u16_at(bytes, MAGIC_NUMBER_AT) == Some(MAGIC_NUMBER)
}

impl Aseprite {
    /// Reads up to `max_frames` frames, which may have `pixels_left` pixels in all.
    pub(in crate::import) fn read(
        bytes: &[u8],
        max_frames: usize,
        pixels_left: u64,
        rules: RulesVersion,
    ) -> Result<Self> {
        let mut document = Document::read(bytes, max_frames, pixels_left)?;
        if !rules.draws_aseprite_in_full() {
            document.forget_what_rules_1_ignored();
        }
        let mut composer = Composer::new(&document);
        let mut frames = Vec::new();
        for (index, frame) in document.frames.iter().enumerate() {
            let milliseconds = if frame.milliseconds > 0 { frame.milliseconds } else { document.usual_milliseconds };
            frames.push(Frame { bitmap: composer.flatten(index)?, milliseconds: milliseconds.into() });
        }
        Ok(Self { frames, tags: document.tags, slices: document.slices })
    }
}
