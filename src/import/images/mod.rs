//! Decodes images, telling their formats by their content.

mod aseprite;
#[cfg(not(target_family = "wasm"))]
mod svg;
#[cfg(not(target_family = "wasm"))]
mod svg_cost;

use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use image::{ColorType, ImageDecoder, ImageReader};
use rustc_hash::FxHashMap;

use super::reader::Files;
use crate::import::limits;
use crate::import::log::{Logged, Place};
use crate::math::Point;
use crate::ppu::{Bitmap, Color};
pub(super) use aseprite::Aseprite;
pub(crate) use aseprite::is_aseprite;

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
    pub(in crate::import) fn image(&mut self, path: &Path, key: Option<Color>) -> Logged<Arc<Bitmap>> {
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
    ) -> Logged<Arc<Bitmap>> {
        let room = limits::MAP_IMAGE_PIXELS.saturating_sub(self.images.pixels);
        let mut left_out = None;
        let decoded = any_image(bytes, room, &mut left_out);
        let mut bitmap =
            decoded.map_err(|cause| self.log.error(place, format!("the image cannot be read: {cause}"), ""))?;
        if let Some(what) = left_out {
            self.log.warn(place, format!("the image's {what} are not drawn"), "export it as PNG");
        }
        if let Some(key) = key.map(|key| key.with_alpha(255).pixel()) {
            for pixel in bitmap.pixels_mut().iter_mut().filter(|pixel| **pixel == key) {
                *pixel = 0;
            }
        }
        self.images.pixels += bitmap.bounds().area();
        Ok(Arc::new(bitmap))
    }
}

/// `room` is how many more pixels the map's images may have.
pub(super) fn check_size(width: u32, height: u32, room: u64) -> Result<(), String> {
    let pixels = u64::from(width) * u64::from(height);
    if width.max(height) > limits::IMAGE_SIDE || pixels > limits::IMAGE_PIXELS {
        let side = limits::IMAGE_SIDE;
        let most = limits::IMAGE_PIXELS;
        Err(format!("it is {width}×{height}, and the limits are {side} a side and {most} pixels"))
    } else if pixels > room {
        Err(format!("with it, the map's images have more than the limit of {} pixels", limits::MAP_IMAGE_PIXELS))
    } else {
        Ok(())
    }
}

pub(super) fn from_straight(width: u32, height: u32, rgba: &[u8]) -> Bitmap {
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

pub(crate) fn any_image(bytes: &[u8], room: u64, left_out: &mut Option<&str>) -> Result<Bitmap, String> {
    match image::guess_format(bytes) {
        _ if is_aseprite(bytes) => Aseprite::read(bytes, 1, room).map(|mut file| file.frames.swap_remove(0).0),
        Ok(_) => raster(bytes, room),
        #[cfg(not(target_family = "wasm"))]
        Err(_) => svg::draw(bytes, room, left_out),
        #[cfg(target_family = "wasm")]
        Err(_) => Err(left_out.insert("it is no PNG").to_string()),
    }
}
