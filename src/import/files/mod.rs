//! Gets at files: where they come from, which one a path means, and what their bytes say.

#[cfg_attr(target_family = "wasm", expect(dead_code, reason = "a browser writes no ROMs"))]
mod archive;
mod aseprite;
mod images;
mod locate;
#[cfg_attr(target_family = "wasm", expect(dead_code, reason = "a browser writes no ROMs"))]
mod noted;
mod source;
#[cfg(not(target_family = "wasm"))]
mod svg;
#[cfg(not(target_family = "wasm"))]
mod svg_cost;
mod text;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

pub(super) use archive::Archive;
pub(super) use aseprite::{Aseprite, is_aseprite};
pub(super) use images::ImageCache;
#[cfg(not(target_family = "wasm"))]
pub(super) use images::any_image;
pub(super) use locate::tidy;
pub(super) use noted::Noted;
pub(super) use source::{Builtin, Bytes, Disk, Source, Stamp};
pub(super) use text::decode;
pub use text::decode_text;

use super::log::{Log, Outcome, Place};

/// A file source, with what has been learnt about it and what has gone wrong so far.
pub(super) struct Files<'a> {
    pub source: &'a dyn Source,
    pub log: Log,
    pub images: ImageCache,
    /// How much has been read of what stays in memory whole.
    pub effect_ticks: u64,
    pub sprite_pixels: u64,
    listings: FxHashMap<PathBuf, Arc<locate::Listing>>,
}

impl<'a> Files<'a> {
    pub(super) fn new(source: &'a dyn Source) -> Self {
        Self {
            source,
            log: Log::default(),
            images: ImageCache::default(),
            effect_ticks: 0,
            sprite_pixels: 0,
            listings: FxHashMap::default(),
        }
    }

    pub(super) fn read(&mut self, path: &Path) -> Outcome<(Bytes, Place)> {
        let place = self.log.file(path);
        let bytes =
            self.source.read(path).map_err(|error| self.log.error(place, format!("cannot be read: {error}"), ""))?;
        Ok((bytes, place))
    }

    pub(super) fn read_text(&mut self, path: &Path) -> Outcome<(String, Place)> {
        let (bytes, place) = self.read(path)?;
        let decoded = decode(bytes.into_vec());
        if let Some(encoding) = decoded.guessed {
            self.log.warn(
                place,
                format!("the text is not valid in its own encoding, so it was read as {encoding}"),
                "save it as UTF-8",
            );
        }
        Ok((decoded.text, place))
    }
}
