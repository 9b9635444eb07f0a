//! Aseprite files: frames with their visible layers flattened, tags and slices.

use aseprite_loader::binary::chunks::cel::CelContent;
use aseprite_loader::binary::chunks::tags::AnimationDirection;
use aseprite_loader::loader::{AsepriteFile, LayerSelection};

use super::{check_size, from_straight};
use crate::import::limits;
use crate::math::Rect;
use crate::ppu::Bitmap;

const DAMAGED: &str = "it is an Aseprite file that is damaged or has tilemap layers; export it as PNG";
/// The crate sets memory aside for every layer of every frame.
const MAX_CELS: usize = 1 << 17;

pub(in crate::import) struct Aseprite {
    /// Each with its milliseconds. There is at least one.
    pub frames: Vec<(Bitmap, u32)>,
    /// Each with its frames in the order that they play.
    pub tags: Vec<(String, Vec<usize>)>,
    /// Each with the frames from which it has a new box.
    pub slices: Vec<(String, Vec<(usize, Rect)>)>,
}

pub(crate) fn is_aseprite(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&[0xe0, 0xa5])
}

/// A file of only the chunks that we use, from the first `most` frames. The crate follows user data to any depth.
fn pruned(bytes: &[u8], most: usize) -> Option<Vec<u8>> {
    const HEADER: usize = 128;
    const FRAME_HEADER: usize = 16;
    const LAYER: u16 = 0x2004;
    const CEL: u16 = 0x2005;
    const PALETTES: [u16; 3] = [0x0004, 0x0011, 0x2019];
    const TAGS_AND_SLICES: [u16; 2] = [0x2018, 0x2022];
    const BLEND_MODES: u16 = 19;
    let length = |bytes: &[u8]| Some(u32::from_le_bytes(*bytes.first_chunk()?) as usize);
    let word = |bytes: &[u8], at: usize| Some(u16::from_le_bytes(*bytes.get(at..)?.first_chunk()?));

    let (header, mut frames) = bytes.split_at_checked(HEADER)?;
    let mut kept = header.to_vec();
    let mut layers = 0;
    let count = usize::from(word(header, 6)?).clamp(1, most);
    for _ in 0..count {
        let frame;
        (frame, frames) = frames.split_at_checked(length(frames)?)?;
        let start = kept.len();
        let (head, mut rest) = frame.split_at_checked(FRAME_HEADER)?;
        let mut chunks = 0u16;
        kept.extend(head);
        while !rest.is_empty() {
            let chunk;
            (chunk, rest) = rest.split_at_checked(length(rest)?)?;
            match word(chunk, 4)? {
                LAYER if word(chunk, 16)? < BLEND_MODES && layers * count < MAX_CELS => layers += 1,
                CEL if usize::from(word(chunk, 6)?) < layers => {}
                LAYER | CEL => return None,
                kind if PALETTES.contains(&kind) || (most > 1 && TAGS_AND_SLICES.contains(&kind)) => {}
                _ => continue,
            }
            kept.extend(chunk);
            chunks = chunks.checked_add(1)?;
        }
        // The frame's size, and its count of chunks in the old field and the new.
        let size = (kept.len() - start) as u32;
        kept[start..][..4].copy_from_slice(&size.to_le_bytes());
        kept[start + 6..][..2].copy_from_slice(&chunks.to_le_bytes());
        kept[start + 12..][..4].copy_from_slice(&u32::from(chunks).to_le_bytes());
    }
    let size = kept.len() as u32;
    kept[..4].copy_from_slice(&size.to_le_bytes());
    kept[6..8].copy_from_slice(&(count as u16).to_le_bytes());
    Some(kept)
}

impl Aseprite {
    /// The first `most` frames, which may have `room` pixels in all.
    pub(in crate::import) fn read(bytes: &[u8], most: usize, room: u64) -> Result<Self, String> {
        // The crate indexes by numbers in the file, and not all of them can be checked from outside it.
        std::panic::catch_unwind(|| Self::parse(&pruned(bytes, most).ok_or(DAMAGED)?, room))
            .unwrap_or_else(|_| Err(DAMAGED.into()))
    }

    fn parse(bytes: &[u8], room: u64) -> Result<Self, String> {
        let file = AsepriteFile::load(bytes).map_err(|_| DAMAGED)?;
        let width = u32::from(file.size().0);
        let height = u32::from(file.size().1);
        let count = file.frames().len();
        check_size(width, height, room.checked_div(count as u64).ok_or("it has no frames")?)?;
        let cels = || file.frames().iter().flat_map(|frame| &frame.cels);
        if cels().map(|cel| u64::from(cel.size.0) * u64::from(cel.size.1)).sum::<u64>() > limits::IMAGE_PIXELS {
            return Err(format!("its layers have more than {} pixels", limits::IMAGE_PIXELS));
        }
        let pixel_bytes = file.file.header.color_depth.pixel_size().unwrap_or(0);
        let misfit = file.file.frames.iter().flat_map(|frame| frame.cels.iter().flatten()).any(|cel| {
            matches!(&cel.content, CelContent::Image(image)
                if !image.compressed && image.data.len() != usize::from(image.width) * usize::from(image.height) * pixel_bytes)
        });
        // The crate leaves tilemap layers out of its list, and then takes each later layer for another.
        if misfit || file.layers().len() != file.file.layers.len() {
            return Err(DAMAGED.into());
        }
        // The crate would draw the members of a hidden group.
        let mut hidden_level = None;
        let shown = file.file.layers.iter().zip(file.layers()).map(|(chunk, layer)| {
            hidden_level = hidden_level.filter(|&level| level < chunk.child_level);
            hidden_level = hidden_level.or((!layer.visible).then_some(chunk.child_level));
            hidden_level.is_none()
        });
        let shown = LayerSelection::Mask(shown.collect());
        // Drawing a frame takes it for granted that every cel can be unpacked.
        for cel in cels() {
            let mut pixels = vec![0; usize::from(cel.size.0) * usize::from(cel.size.1) * 4];
            file.load_image(cel.image_index, &mut pixels).map_err(|error| error.to_string())?;
        }
        let frames = file.frames().iter().enumerate().map(|(index, frame)| {
            let mut rgba = vec![0; width as usize * height as usize * 4];
            file.render_frame(index, &mut rgba, &shown).map_err(|error| error.to_string())?;
            Ok((from_straight(width, height, &rgba), frame.duration.into()))
        });
        let tags = file.tags().iter().take(limits::ANIMATION_FRAMES).map(|tag| {
            let mut order: Vec<_> = tag.range.clone().map(usize::from).take_while(|&frame| frame < count).collect();
            if matches!(tag.direction, AnimationDirection::Reverse | AnimationDirection::PingPongReverse) {
                order.reverse();
            }
            if matches!(tag.direction, AnimationDirection::PingPong | AnimationDirection::PingPongReverse) {
                order.extend(order.clone().into_iter().skip(1).rev().skip(1));
            }
            (tag.name.clone(), order)
        });
        let side = |side: u32| side.min(1 << 14) as i32;
        let slices = file.slices().iter().map(|slice| {
            let keys = slice.slice_keys.iter().map(|key| {
                (
                    key.frame_number as usize,
                    Rect::new(
                        key.x.clamp(-1 << 14, 1 << 14),
                        key.y.clamp(-1 << 14, 1 << 14),
                        side(key.width),
                        side(key.height),
                    ),
                )
            });
            (slice.name.to_owned(), keys.collect())
        });
        Ok(Self { frames: frames.collect::<Result<_, String>>()?, tags: tags.collect(), slices: slices.collect() })
    }
}
