//! The state that is shared while one map's layers, objects and tiles are converted.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::document::{ImageData, ImageInfo, Tables};
use crate::import::log::{Logged, Place};
use crate::import::map::{InheritanceBudget, Layout, Sheet, TileCatalogue};
use crate::import::reader::Files;
use crate::math::Point;
use crate::ppu::Bitmap;

/// The map that is being converted, and the tiles and images that have been loaded for it so far.
pub(super) struct Conversion<'a, 'files> {
    pub files: &'a mut Files<'files>,
    pub source: &'a tiled::Map,
    pub tables: &'a Tables,
    pub layout: &'a Layout,
    pub catalogue: TileCatalogue,
    /// The grid of each tileset whose sheet has been looked at, by the tileset's index.
    pub sheets: FxHashMap<usize, Sheet>,
    /// The images that have been asked for, by their index in the tables. A missing one is `None`.
    bitmaps: FxHashMap<usize, Option<Arc<Bitmap>>>,
    inheritance: InheritanceBudget,
}

/// An image that a tileset, a tile or a layer names.
pub(super) struct LoadedImage {
    /// It is `None` if the file is missing.
    pub bitmap: Option<Arc<Bitmap>>,
    /// The size that the image has or, if it is missing, the size that it is said to have.
    pub size: Option<Point>,
}

impl<'a, 'files> Conversion<'a, 'files> {
    pub(super) fn new(
        files: &'a mut Files<'files>,
        source: &'a tiled::Map,
        tables: &'a Tables,
        layout: &'a Layout,
    ) -> Self {
        Self {
            files,
            source,
            tables,
            layout,
            catalogue: TileCatalogue::default(),
            sheets: FxHashMap::default(),
            bitmaps: FxHashMap::default(),
            inheritance: InheritanceBudget::default(),
        }
    }

    /// Pays for names or properties that are about to be handed down.
    pub(super) fn charge_inheritance(&mut self, place: Place, bytes: u64) -> Logged<()> {
        self.inheritance.spend(&mut self.files.log, place, bytes)
    }

    /// Returns an image, decoding it if this is the first time that it is wanted.
    pub(super) fn image(&mut self, image: &tiled::Image) -> Logged<LoadedImage> {
        let index = table_index(image).unwrap_or(0);
        let info = &self.tables.images[index];
        if !self.bitmaps.contains_key(&index) {
            let bitmap = decode(self.files, info)?;
            self.bitmaps.insert(index, bitmap);
        }
        let bitmap = self.bitmaps[&index].clone();
        let size = bitmap.as_ref().map(|bitmap| bitmap.size()).or(info.stated_size);
        Ok(LoadedImage { bitmap, size })
    }

    /// Returns the name of an image's file without its ending. An image that has no file has no name.
    pub(super) fn image_name(&self, image: &tiled::Image) -> String {
        match &self.tables.images[table_index(image).unwrap_or(0)].data {
            ImageData::File(path) => path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            ImageData::Embedded(_) | ImageData::Missing => String::new(),
        }
    }
}

/// Returns the index into [`Tables::images`] that the canonical document has in place of an image's file name.
fn table_index(image: &tiled::Image) -> Option<usize> {
    image.source.file_name()?.to_str()?.parse().ok()
}

/// Decodes an image unless it is missing, and warns if it is not of the size that was stated.
fn decode(files: &mut Files, info: &ImageInfo) -> Logged<Option<Arc<Bitmap>>> {
    let bitmap = match &info.data {
        ImageData::File(path) => files.image(path, info.key)?,
        ImageData::Embedded(bytes) => files.image_from(bytes, info.place, info.key)?,
        ImageData::Missing => return Ok(None),
    };
    let size = bitmap.size();
    if let Some(stated) = info.stated_size
        && stated != size
    {
        let message =
            format!("the image is {}×{}, not {}×{} as stated; going by the image", size.x, size.y, stated.x, stated.y);
        files.log.warn(info.place, message, "open and save it in Tiled");
    }
    Ok(Some(bitmap))
}
