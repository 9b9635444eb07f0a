//! The check on an image's size that every decoder makes before it decodes any pixels.

use crate::import::limits::{IMAGE_PIXELS, IMAGE_SIDE, MAP_IMAGE_PIXELS};

#[derive(Debug, thiserror::Error)]
pub(crate) enum SizeError {
    #[error("it is {width}×{height}, and the limits are {IMAGE_SIDE} a side and {IMAGE_PIXELS} pixels")]
    TooLarge { width: u32, height: u32 },
    #[error("with it, the map's images have more than the limit of {MAP_IMAGE_PIXELS} pixels")]
    TotalTooLarge,
}

/// Refuses an image that is too large by itself, or that has more pixels than are left for the map's images.
pub(super) fn check_size(width: u32, height: u32, pixels_left: u64) -> Result<(), SizeError> {
    let pixels = u64::from(width) * u64::from(height);
    if width.max(height) > IMAGE_SIDE || pixels > IMAGE_PIXELS {
        return Err(SizeError::TooLarge { width, height });
    }
    if pixels > pixels_left {
        return Err(SizeError::TotalTooLarge);
    }
    Ok(())
}
