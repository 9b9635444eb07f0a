//! Writes a bitmap as a PNG.

use std::io;
use std::path::Path;

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder};

use crate::ppu::Bitmap;

/// For a picture with more pixels than this, speed matters more than size.
const HUGE_PIXELS: u64 = 1 << 20;

/// Writes a bitmap as a PNG file, whole or not at all.
pub fn save_png(bitmap: &Bitmap, path: impl AsRef<Path>) -> io::Result<()> {
    crate::files::write_whole(path, &encode_png(bitmap)?)
}

/// Returns the bytes of a PNG file that holds the bitmap.
pub fn encode_png(bitmap: &Bitmap) -> io::Result<Vec<u8>> {
    let width = bitmap.size().x as u32;
    let height = bitmap.size().y as u32;
    let is_huge = bitmap.bounds().area() > HUGE_PIXELS;
    let compression = if is_huge { CompressionType::Level(1) } else { CompressionType::Default };

    let mut bytes = Vec::new();
    // Pixel art packs best unfiltered.
    let encoder = PngEncoder::new_with_quality(&mut bytes, compression, FilterType::NoFilter);
    encoder.write_image(&bitmap.to_rgba(), width, height, ExtendedColorType::Rgba8).map_err(io::Error::other)?;
    Ok(bytes)
}
