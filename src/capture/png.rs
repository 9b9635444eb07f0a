use std::io;
use std::path::Path;

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder};

use crate::ppu::Bitmap;

/// Writes a bitmap as a PNG file.
pub fn save_png(bitmap: &Bitmap, path: impl AsRef<Path>) -> io::Result<()> {
    std::fs::write(path, encode_png(bitmap)?)
}

/// The bytes of that file.
pub fn encode_png(bitmap: &Bitmap) -> io::Result<Vec<u8>> {
    let size = bitmap.size();
    let mut bytes = Vec::new();
    // Pixel art packs best unfiltered, and for a huge picture speed matters more than size.
    let effort = if bitmap.bounds().area() > 1 << 20 { CompressionType::Level(1) } else { CompressionType::Default };
    let encoder = PngEncoder::new_with_quality(&mut bytes, effort, FilterType::NoFilter);
    encoder
        .write_image(&bitmap.to_rgba(), size.x as u32, size.y as u32, ExtendedColorType::Rgba8)
        .map_err(io::Error::other)?;
    Ok(bytes)
}
