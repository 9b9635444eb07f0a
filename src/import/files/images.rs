//! Decodes images, telling their formats by their content.

use std::io::Cursor;
use std::panic::catch_unwind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use aseprite_loader::binary::chunks::cel::CelContent;
use aseprite_loader::loader::{AsepriteFile, LayerSelection};
use image::{ColorType, ImageDecoder, ImageReader};
use resvg::{tiny_skia, usvg};
use rustc_hash::FxHashMap;

use super::{Files, decode, svg_cost};
use crate::import::limits;
use crate::import::log::{Outcome, Place};
use crate::math::Point;
use crate::ppu::{Bitmap, Color};

const DAMAGED_ASEPRITE: &str = "it is an Aseprite file that is damaged or has tilemap layers; export it as PNG";

/// The images decoded so far, by path and colour key. The maps of a world mostly share theirs.
#[derive(Default)]
pub(in crate::import) struct ImageCache {
    bitmaps: FxHashMap<(PathBuf, Option<Color>), Arc<Bitmap>>,
    pixels: u64,
}

impl ImageCache {
    /// Makes room for another map's images.
    pub(in crate::import) fn trim(&mut self) {
        if self.pixels > limits::IMAGE_PIXELS / 4 {
            *self = Self::default();
        }
    }
}

impl Files<'_> {
    /// The image in a file, with the colour `key` made transparent.
    pub(in crate::import) fn image(&mut self, path: &Path, key: Option<Color>) -> Outcome<Arc<Bitmap>> {
        if let Some(bitmap) = self.images.bitmaps.get(&(path.to_owned(), key)) {
            return Ok(bitmap.clone());
        }
        let (bytes, place) = self.read(path)?;
        let bitmap = self.image_from(&bytes, place, key)?;
        self.images.bitmaps.insert((path.to_owned(), key), bitmap.clone());
        Ok(bitmap)
    }

    pub(in crate::import) fn image_from(
        &mut self,
        bytes: &[u8],
        place: Place,
        key: Option<Color>,
    ) -> Outcome<Arc<Bitmap>> {
        let room = limits::MAP_IMAGE_PIXELS.saturating_sub(self.images.pixels);
        let mut left_out = None;
        let decoded = match image::guess_format(bytes) {
            _ if bytes.get(4..6) == Some(&[0xe0, 0xa5]) => {
                // The crate indexes by numbers in the file, and not all of them can be checked from outside it.
                catch_unwind(|| aseprite(bytes, room)).unwrap_or_else(|_| Err(DAMAGED_ASEPRITE.into()))
            }
            Ok(_) => raster(bytes, room),
            Err(_) => svg(bytes, room, &mut left_out),
        };
        let mut bitmap =
            decoded.map_err(|cause| self.log.error(place, format!("the image cannot be read: {cause}"), ""))?;
        if let Some(what) = left_out {
            self.log.warn(place, format!("the image's {what} are not drawn"), "export it as PNG");
        }
        if let Some(key) = key.map(|key| key.with_alpha(255).pixel()) {
            bitmap.pixels_mut().iter_mut().filter(|pixel| **pixel == key).for_each(|pixel| *pixel = 0);
        }
        self.images.pixels += bitmap.bounds().area();
        Ok(Arc::new(bitmap))
    }
}

/// `room` is how many more pixels the map's images may have.
fn check_size(width: u32, height: u32, room: u64) -> Result<(), String> {
    let pixels = u64::from(width) * u64::from(height);
    if width.max(height) > limits::IMAGE_SIDE || pixels > limits::IMAGE_PIXELS {
        let (side, most) = (limits::IMAGE_SIDE, limits::IMAGE_PIXELS);
        Err(format!("it is {width}×{height}, and the limits are {side} a side and {most} pixels"))
    } else if pixels > room {
        Err(format!("with it, the map's images have more than the limit of {} pixels", limits::MAP_IMAGE_PIXELS))
    } else {
        Ok(())
    }
}

fn from_straight(width: u32, height: u32, rgba: &[u8]) -> Bitmap {
    let mut bitmap = Bitmap::new(width as i32, height as i32);
    for (pixel, &[r, g, b, a]) in bitmap.pixels_mut().iter_mut().zip(rgba.as_chunks().0) {
        *pixel = Color::rgba(r, g, b, a).pixel();
    }
    bitmap
}

fn raster(bytes: &[u8], room: u64) -> Result<Bitmap, String> {
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(|error| error.to_string())?;
    let mut allowed = image::Limits::default();
    allowed.max_alloc = Some(limits::IMAGE_PIXELS * 8);
    reader.limits(allowed);
    let decoder = reader.into_decoder().map_err(|error| error.to_string())?;
    let (width, height) = decoder.dimensions();
    check_size(width, height, room)?;
    if decoder.color_type() == ColorType::Rgba8 {
        // The usual kind is decoded where it will stay, which halves the memory.
        let mut read = Ok(());
        let size = Point::new(width as i32, height as i32);
        let mut bitmap = Bitmap::from_frame(size, |frame| read = decoder.read_image(frame));
        read.map_err(|error| error.to_string())?;
        for pixel in bitmap.pixels_mut() {
            let [r, g, b, a] = pixel.to_le_bytes();
            *pixel = Color::rgba(r, g, b, a).pixel();
        }
        return Ok(bitmap);
    }
    let image = image::DynamicImage::from_decoder(decoder).map_err(|error| error.to_string())?.into_rgba8();
    Ok(from_straight(width, height, &image))
}

/// A file of only the chunks that draw the first frame. The crate sets memory aside for every layer of every frame, and
/// follows user data to any depth.
fn first_aseprite_frame(bytes: &[u8]) -> Option<Vec<u8>> {
    const HEADER: usize = 128;
    const FIRST_CHUNK: usize = HEADER + 16;
    const LAYER: u16 = 0x2004;
    const CEL: u16 = 0x2005;
    const PALETTES: [u16; 3] = [0x0004, 0x0011, 0x2019];
    const BLEND_MODES: u16 = 19;
    let length = |bytes: &[u8]| Some(u32::from_le_bytes(*bytes.first_chunk()?) as usize);
    let word = |bytes: &[u8], at: usize| Some(u16::from_le_bytes(*bytes.get(at..)?.first_chunk()?));

    let mut rest = bytes.get(FIRST_CHUNK..length(bytes.get(HEADER..)?)?.checked_add(HEADER)?)?;
    let (mut kept, mut chunks, mut layers) = (bytes[..FIRST_CHUNK].to_vec(), 0u16, 0);
    while !rest.is_empty() {
        let chunk;
        (chunk, rest) = rest.split_at_checked(length(rest)?)?;
        match word(chunk, 4)? {
            LAYER if word(chunk, 16)? < BLEND_MODES => layers += 1,
            CEL if u32::from(word(chunk, 6)?) < layers => {}
            LAYER | CEL => return None,
            kind if PALETTES.contains(&kind) => {}
            _ => continue,
        }
        kept.extend(chunk);
        chunks = chunks.checked_add(1)?;
    }
    let size = kept.len() as u32;
    kept[..4].copy_from_slice(&size.to_le_bytes());
    kept[6..8].copy_from_slice(&1u16.to_le_bytes());
    // The frame's size, and its count of chunks in the old field and the new.
    kept[HEADER..][..4].copy_from_slice(&(size - HEADER as u32).to_le_bytes());
    kept[HEADER + 6..][..2].copy_from_slice(&chunks.to_le_bytes());
    kept[HEADER + 12..][..4].copy_from_slice(&u32::from(chunks).to_le_bytes());
    Some(kept)
}

/// The first frame, with its visible layers flattened.
fn aseprite(bytes: &[u8], room: u64) -> Result<Bitmap, String> {
    let bytes = first_aseprite_frame(bytes).ok_or(DAMAGED_ASEPRITE)?;
    let file = AsepriteFile::load(&bytes).map_err(|_| DAMAGED_ASEPRITE)?;
    let (width, height) = (u32::from(file.size().0), u32::from(file.size().1));
    check_size(width, height, room)?;
    let frame = file.frames().first().ok_or("it has no frames")?;
    if frame.cels.iter().map(|cel| u64::from(cel.size.0) * u64::from(cel.size.1)).sum::<u64>() > limits::IMAGE_PIXELS {
        return Err(format!("its layers have more than {} pixels", limits::IMAGE_PIXELS));
    }
    let pixel_bytes = file.file.header.color_depth.pixel_size().unwrap_or(0);
    let misfit = file.file.frames[0].cels.iter().flatten().any(|cel| {
        matches!(&cel.content, CelContent::Image(image)
            if !image.compressed && image.data.len() != usize::from(image.width) * usize::from(image.height) * pixel_bytes)
    });
    // The crate leaves tilemap layers out of its list, and then takes each later layer for another.
    if misfit || file.layers().len() != file.file.layers.len() {
        return Err(DAMAGED_ASEPRITE.into());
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
    for cel in &frame.cels {
        let mut pixels = vec![0; usize::from(cel.size.0) * usize::from(cel.size.1) * 4];
        file.load_image(cel.image_index, &mut pixels).map_err(|error| error.to_string())?;
    }
    let mut rgba = vec![0; width as usize * height as usize * 4];
    file.render_frame(0, &mut rgba, &shown).map_err(|error| error.to_string())?;
    Ok(from_straight(width, height, &rgba))
}

fn svg(bytes: &[u8], room: u64, left_out: &mut Option<&str>) -> Result<Bitmap, String> {
    let text = decode(bytes[..bytes.len().min(limits::SVG_BYTES)].to_vec()).text;
    if !text.contains("<svg") {
        let pointer = text.starts_with("version https://git-lfs");
        return Err(if pointer {
            "it is a Git LFS pointer; run `git lfs pull`"
        } else {
            "it is not PNG, JPEG, GIF, BMP, WebP, Aseprite or SVG"
        }
        .into());
    }
    if bytes.len() > limits::SVG_BYTES {
        return Err(format!("an SVG file may have {} bytes", limits::SVG_BYTES));
    }
    let (options, mut resolvers) =
        (usvg::Options { max_depth: limits::DEPTH as u32, ..Default::default() }, usvg::Resolvers::default());
    // An SVG may name other files, which are not for a stranger's map to open.
    resolvers.image_href.resolve_string = Box::new(|_, _, _| None);
    let tree = usvg::Tree::from_str(&text, &options, &resolvers).map_err(|error| error.to_string())?;
    if text.contains("<text") || text.contains("<image") {
        *left_out = Some("text and embedded pictures");
    }
    let size = tree.size().to_int_size();
    check_size(size.width(), size.height(), room)?;
    if !svg_cost::is_affordable(&tree) {
        return Err("it would take too long to draw; export it as PNG".into());
    }
    let mut drawn = false;
    let bitmap = Bitmap::from_frame((size.width() as i32, size.height() as i32).into(), |frame| {
        if let Some(mut pixmap) = tiny_skia::PixmapMut::from_bytes(frame, size.width(), size.height()) {
            resvg::render(&tree, tiny_skia::Transform::identity(), &mut pixmap);
            drawn = true;
        }
    });
    if drawn { Ok(bitmap) } else { Err("it has no size".into()) }
}
