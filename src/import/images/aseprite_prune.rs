//! Cuts an Aseprite file down to the parts that the importer uses, before the `aseprite_loader` crate sees it.
//!
//! The crate trusts its input: it follows user data to any depth, for example. What has been left out cannot hurt it.
//!
//! A file is a header followed by frames, and a frame is a header followed by chunks. The file, each frame and each
//! chunk start with their own size in bytes. A cel is the picture that one layer has in one frame.

use crate::import::little_endian::{u16_at, u32_at};

const FILE_HEADER_BYTES: usize = 128;
const FRAME_HEADER_BYTES: usize = 16;

// The offsets of fields, from the start of the file, frame or chunk that has them.
const SIZE_AT: usize = 0;
const FRAME_COUNT_AT: usize = 6;
const OLD_CHUNK_COUNT_AT: usize = 6;
const NEW_CHUNK_COUNT_AT: usize = 12;
const CHUNK_TYPE_AT: usize = 4;
const LAYER_BLEND_MODE_AT: usize = 16;
const CEL_LAYER_AT: usize = 6;

// The types of chunk.
const OLD_PALETTE: u16 = 0x0004;
const OLD_SIX_BIT_PALETTE: u16 = 0x0011;
const LAYER: u16 = 0x2004;
const CEL: u16 = 0x2005;
const TAGS: u16 = 0x2018;
const PALETTE: u16 = 0x2019;
const SLICE: u16 = 0x2022;

const BLEND_MODE_COUNT: u16 = 19;
/// The crate sets memory aside for every layer of every frame, whether or not it has a cel.
const MAX_CELS: usize = 1 << 17;

/// Returns a copy of the file with at most `max_frames` frames, or `None` if the file is damaged.
pub(super) fn prune(bytes: &[u8], max_frames: usize) -> Option<Vec<u8>> {
    let (header, mut frames) = bytes.split_at_checked(FILE_HEADER_BYTES)?;
    let frame_count = usize::from(u16_at(header, FRAME_COUNT_AT)?).clamp(1, max_frames);
    let mut pruner = Pruner { output: header.to_vec(), frame_count, layer_count: 0, is_animation: max_frames > 1 };
    for _ in 0..frame_count {
        pruner.copy_frame(take_block(&mut frames)?)?;
    }

    let mut file = pruner.output;
    let size = file.len() as u32;
    overwrite(&mut file, SIZE_AT, &size.to_le_bytes());
    overwrite(&mut file, FRAME_COUNT_AT, &(frame_count as u16).to_le_bytes());
    Some(file)
}

/// Takes one frame or chunk off the front of `bytes`.
fn take_block<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let size = u32_at(bytes, SIZE_AT)?;
    bytes.split_off(..size as usize)
}

fn overwrite(bytes: &mut [u8], offset: usize, field: &[u8]) {
    bytes[offset..offset + field.len()].copy_from_slice(field);
}

struct Pruner {
    output: Vec<u8>,
    frame_count: usize,
    /// How many layers have been declared so far.
    layer_count: usize,
    /// Tags and slices are of no use in a still image.
    is_animation: bool,
}

impl Pruner {
    /// Appends a frame with only the chunks that are wanted. It returns `None` if the frame is damaged.
    fn copy_frame(&mut self, frame: &[u8]) -> Option<()> {
        let (header, mut chunks) = frame.split_at_checked(FRAME_HEADER_BYTES)?;
        let start = self.output.len();
        self.output.extend(header);
        let mut chunk_count = 0u16;
        while !chunks.is_empty() {
            let chunk = take_block(&mut chunks)?;
            if self.keeps(chunk)? {
                self.output.extend(chunk);
                chunk_count = chunk_count.checked_add(1)?;
            }
        }

        let copy = &mut self.output[start..];
        let size = copy.len() as u32;
        overwrite(copy, SIZE_AT, &size.to_le_bytes());
        overwrite(copy, OLD_CHUNK_COUNT_AT, &chunk_count.to_le_bytes());
        overwrite(copy, NEW_CHUNK_COUNT_AT, &u32::from(chunk_count).to_le_bytes());
        Some(())
    }

    /// Decides whether to keep a chunk, and counts the layers. It returns `None` if the chunk is damaged.
    fn keeps(&mut self, chunk: &[u8]) -> Option<bool> {
        match u16_at(chunk, CHUNK_TYPE_AT)? {
            LAYER => {
                let blend_mode = u16_at(chunk, LAYER_BLEND_MODE_AT)?;
                if blend_mode >= BLEND_MODE_COUNT || self.layer_count * self.frame_count >= MAX_CELS {
                    return None;
                }
                self.layer_count += 1;
                Some(true)
            }
            CEL => {
                let layer = usize::from(u16_at(chunk, CEL_LAYER_AT)?);
                if layer >= self.layer_count {
                    return None;
                }
                Some(true)
            }
            OLD_PALETTE | OLD_SIX_BIT_PALETTE | PALETTE => Some(true),
            TAGS | SLICE => Some(self.is_animation),
            _ => Some(false),
        }
    }
}
