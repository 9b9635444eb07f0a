//! Decodes images into bitmaps.
//!
//! [`any_image`] tells a file's format by its content, since names are often wrong, and hands it to `raster`, `aseprite`
//! or `svg`. Each of those checks the image's size before it sets memory aside for the pixels. This module only turns
//! bytes into pixels: `reader` finds the files, keeps the results and reports the errors.

mod aseprite;
mod raster;
mod size;
#[cfg(all_formats)]
mod svg;
#[cfg(all_formats)]
mod svg_cost;

use crate::ppu::Bitmap;
use crate::rules::RulesVersion;
pub(crate) use aseprite::is_aseprite;
pub(super) use aseprite::{Aseprite, Frame, Slice, Tag};

/// Why an image cannot be decoded.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ImageError {
    #[error(transparent)]
    Aseprite(#[from] aseprite::AsepriteError),
    #[error(transparent)]
    Raster(#[from] raster::RasterError),
    #[cfg(all_formats)]
    #[error(transparent)]
    Svg(#[from] svg::SvgError),
    #[cfg(not(all_formats))]
    #[error("it is no PNG")]
    NotPng,
}

/// Decodes an image in any format, unless it has more than `pixels_left` pixels. Of an animation it takes the first frame.
///
/// If a part of the image cannot be drawn, `left_out` is set to words that describe that part.
pub(crate) fn any_image(
    bytes: &[u8],
    pixels_left: u64,
    rules: RulesVersion,
    left_out: &mut Option<&str>,
) -> Result<Bitmap, ImageError> {
    if is_aseprite(bytes) {
        let mut file = Aseprite::read(bytes, 1, pixels_left, rules)?;
        return Ok(file.frames.swap_remove(0).bitmap);
    }
    if let Ok(format) = image::guess_format(bytes) {
        return Ok(raster::decode(bytes, format, pixels_left)?);
    }
    // SVG has no signature, so it is what remains.
    draw_svg(bytes, pixels_left, left_out)
}

#[cfg(all_formats)]
fn draw_svg(bytes: &[u8], pixels_left: u64, left_out: &mut Option<&str>) -> Result<Bitmap, ImageError> {
    Ok(svg::draw(bytes, pixels_left, left_out)?)
}

/// A web export has had its SVG images converted to PNG, so the runtime for browsers does without them.
#[cfg(not(all_formats))]
fn draw_svg(_bytes: &[u8], _pixels_left: u64, _left_out: &mut Option<&str>) -> Result<Bitmap, ImageError> {
    Err(ImageError::NotPng)
}
