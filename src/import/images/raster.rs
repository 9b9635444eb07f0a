//! Decodes PNG, JPEG, GIF, BMP and WebP, through the `image` crate.

use std::io::{self, Cursor};

use image::{ColorType, DynamicImage, ImageDecoder, ImageReader};

use super::size::{SizeError, check_size};
use crate::import::limits;
use crate::math::Point;
use crate::ppu::{Bitmap, Color};

/// The deepest kind of image has four channels of 16 bits.
const MAX_BYTES_PER_PIXEL: u64 = 8;

#[derive(Debug, thiserror::Error)]
pub(crate) enum RasterError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Decode(#[from] image::ImageError),
    #[error(transparent)]
    Size(#[from] SizeError),
}

pub(super) fn decode(bytes: &[u8], pixels_left: u64) -> Result<Bitmap, RasterError> {
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    let mut allowed = image::Limits::default();
    allowed.max_alloc = Some(limits::IMAGE_PIXELS * MAX_BYTES_PER_PIXEL);
    reader.limits(allowed);
    let decoder = reader.into_decoder()?;
    let (width, height) = decoder.dimensions();
    check_size(width, height, pixels_left)?;
    if decoder.color_type() == ColorType::Rgba8 {
        return decode_in_place(decoder, Point::new(width as i32, height as i32));
    }
    let image = DynamicImage::from_decoder(decoder)?.into_rgba8();
    Ok(premultiplied(width, height, &image))
}

/// Decodes 8-bit RGBA, which is the usual kind, straight into the bitmap. Having no copy halves the memory.
fn decode_in_place(decoder: impl ImageDecoder, size: Point) -> Result<Bitmap, RasterError> {
    let mut result = Ok(());
    let mut bitmap = Bitmap::from_frame(size, |frame| result = decoder.read_image(frame));
    result?;
    for pixel in bitmap.pixels_mut() {
        let [r, g, b, a] = pixel.to_le_bytes();
        *pixel = Color::rgba(r, g, b, a).pixel();
    }
    Ok(bitmap)
}

/// Makes a bitmap, whose colours are premultiplied by their alpha, from RGBA bytes whose colours are not.
pub(super) fn premultiplied(width: u32, height: u32, rgba: &[u8]) -> Bitmap {
    let mut bitmap = Bitmap::new(width as i32, height as i32);
    let (colors, _) = rgba.as_chunks();
    for (pixel, &[r, g, b, a]) in bitmap.pixels_mut().iter_mut().zip(colors) {
        *pixel = Color::rgba(r, g, b, a).pixel();
    }
    bitmap
}
