//! Loads images, and keeps them so that each is decoded only once.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Files;
use crate::import::images::any_image;
use crate::import::limits;
use crate::import::log::{Logged, Place};
use crate::ppu::{Bitmap, Color};

/// The cache is carried from one map to the next only while it has no more pixels than this.
const MAX_CARRIED_PIXELS: u64 = limits::IMAGE_PIXELS / 4;

/// The images decoded so far, by path and colour key. The maps of a world mostly share theirs.
#[derive(Default)]
pub(in crate::import) struct ImageCache {
    bitmaps: FxHashMap<(PathBuf, Option<Color>), Arc<Bitmap>>,
    /// The pixels decoded since the cache was last emptied, including those of embedded images, which are not kept.
    pixels: u64,
}

impl ImageCache {
    /// Makes room for another map's images.
    pub(in crate::import) fn trim(&mut self) {
        if self.pixels > MAX_CARRIED_PIXELS {
            *self = Self::default();
        }
    }
}

impl Files<'_> {
    /// Returns the image in a file, with the colour `key` made transparent.
    pub(in crate::import) fn image(&mut self, path: &Path, key: Option<Color>) -> Logged<Arc<Bitmap>> {
        let cache_key = (path.to_owned(), key);
        if let Some(bitmap) = self.images.bitmaps.get(&cache_key) {
            return Ok(bitmap.clone());
        }
        let (bytes, place) = self.read(path)?;
        let bitmap = self.image_from(&bytes, place, key)?;
        self.images.bitmaps.insert(cache_key, bitmap.clone());
        Ok(bitmap)
    }

    /// Decodes an image that is in memory already, and reports any problem with it at `place`.
    pub(in crate::import) fn image_from(
        &mut self,
        bytes: &[u8],
        place: Place,
        key: Option<Color>,
    ) -> Logged<Arc<Bitmap>> {
        let pixels_left = limits::MAP_IMAGE_PIXELS.saturating_sub(self.images.pixels);
        let mut left_out = None;
        let mut bitmap = match any_image(bytes, pixels_left, self.rules, &mut left_out) {
            Ok(bitmap) => bitmap,
            Err(cause) => return Err(self.log.error(place, format!("the image cannot be read: {cause}"), "")),
        };
        if let Some(what) = left_out {
            self.log.warn(place, format!("the image's {what} are not drawn"), "export it as PNG");
        }
        if let Some(key) = key {
            make_transparent(&mut bitmap, key);
        }
        self.images.pixels += bitmap.bounds().area();
        Ok(Arc::new(bitmap))
    }
}

fn make_transparent(bitmap: &mut Bitmap, key: Color) {
    let key = key.with_alpha(u8::MAX).pixel();
    for pixel in bitmap.pixels_mut() {
        if *pixel == key {
            *pixel = 0;
        }
    }
}
