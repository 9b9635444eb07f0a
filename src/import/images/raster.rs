//! Decodes PNG through the `png` crate, and JPEG, GIF, BMP and WebP through the `image` crate.
//!
//! `image` reads PNG too, but does not pass on the option to overlook a stale checksum, as Tiled and browsers do.

use std::io::{self, Cursor};

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};
use png::{BitDepth, ColorType, DecodingError, Transformations};

use super::size::{SizeError, check_size};
use crate::import::limits;
use crate::math::Point;
use crate::ppu::{Bitmap, Color};

/// The deepest kind of image has four channels of 16 bits.
const MAX_BYTES: u64 = limits::IMAGE_PIXELS * 8;

/// A decoder's own words are for its programmers, so these say only what the user can act on.
#[derive(Debug, thiserror::Error)]
pub(crate) enum RasterError {
    #[error("it is cut short; copy or save it again")]
    CutShort,
    #[error("it is damaged; save it again from an image editor")]
    Damaged,
    #[error("it is not PNG, or a usual kind of JPEG, GIF, BMP or WebP; save it as PNG")]
    Unsupported,
    #[error("it would take more than {MAX_BYTES} bytes to decode")]
    TooCostly,
    #[error(transparent)]
    Size(#[from] SizeError),
}

impl From<io::Error> for RasterError {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::UnexpectedEof { Self::CutShort } else { Self::Damaged }
    }
}

impl From<DecodingError> for RasterError {
    fn from(error: DecodingError) -> Self {
        match error {
            DecodingError::IoError(error) => error.into(),
            DecodingError::LimitsExceeded => Self::TooCostly,
            DecodingError::Format(_) | DecodingError::Parameter(_) => Self::Damaged,
        }
    }
}

impl From<ImageError> for RasterError {
    fn from(error: ImageError) -> Self {
        match error {
            ImageError::IoError(error) => error.into(),
            ImageError::Limits(_) => Self::TooCostly,
            ImageError::Unsupported(_) => Self::Unsupported,
            _ => Self::Damaged,
        }
    }
}

pub(super) fn decode(bytes: &[u8], format: ImageFormat, pixels_left: u64) -> Result<Bitmap, RasterError> {
    match format {
        ImageFormat::Png => decode_png(bytes, pixels_left),
        // A web export has had its other images converted to PNG.
        _ if cfg!(not(all_formats)) => Err(RasterError::Unsupported),
        _ => decode_other(bytes, format, pixels_left),
    }
}

fn decode_other(bytes: &[u8], format: ImageFormat, pixels_left: u64) -> Result<Bitmap, RasterError> {
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut allowed = image::Limits::default();
    allowed.max_alloc = Some(MAX_BYTES);
    reader.limits(allowed);
    let decoder = reader.into_decoder()?;
    let (width, height) = decoder.dimensions();
    check_size(width, height, pixels_left)?;
    let image = DynamicImage::from_decoder(decoder)?.into_rgba8();
    Ok(premultiplied(width, height, &image))
}

fn decode_png(bytes: &[u8], pixels_left: u64) -> Result<Bitmap, RasterError> {
    let mut decoder = png::Decoder::new_with_limits(Cursor::new(bytes), png::Limits { bytes: MAX_BYTES as usize });
    decoder.ignore_checksums(true);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    // Every pixel comes as grey or as RGB, with alpha, in 8 or 16 bits a channel.
    decoder.set_transformations(Transformations::EXPAND | Transformations::ALPHA);
    let (width, height) = decoder.read_header_info()?.size();
    check_size(width, height, pixels_left)?;
    let mut reader = decoder.read_info()?;
    // The decoder panics on a palette that is not made of up to 256 whole colours.
    if reader.info().palette.as_ref().is_some_and(|palette| palette.len() % 3 != 0 || palette.len() > 3 * 256) {
        return Err(RasterError::Damaged);
    }
    let (colors, depth) = reader.output_color_type();

    // The usual kind is decoded straight into the bitmap. Having no copy halves the memory.
    if (colors, depth) == (ColorType::Rgba, BitDepth::Eight) {
        let mut result = Ok(());
        let size = Point::new(width as i32, height as i32);
        let mut bitmap = Bitmap::from_frame(size, |frame| result = reader.next_frame(frame).map(drop));
        result?;
        for pixel in bitmap.pixels_mut() {
            let [r, g, b, a] = pixel.to_le_bytes();
            *pixel = Color::rgba(r, g, b, a).pixel();
        }
        return Ok(bitmap);
    }

    let mut samples = vec![0; reader.output_buffer_size().ok_or(RasterError::TooCostly)?];
    reader.next_frame(&mut samples)?;
    if depth == BitDepth::Sixteen {
        let rounded = |&pair: &[u8; 2]| ((u32::from(u16::from_be_bytes(pair)) + 128) / 257) as u8;
        samples = samples.as_chunks().0.iter().map(rounded).collect();
    }
    if colors == ColorType::GrayscaleAlpha {
        samples = samples.as_chunks().0.iter().flat_map(|&[grey, alpha]| [grey, grey, grey, alpha]).collect();
    }
    Ok(premultiplied(width, height, &samples))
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
