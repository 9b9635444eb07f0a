//! Gets at files: which one a path means, and what its bytes say.

mod locate;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::images::ImageCache;
use super::log::{Log, Logged, Place};
use crate::files::{Bytes, Source, decode};
use crate::rules::RulesVersion;

/// A file source, with what has been learnt about it and what has gone wrong so far.
pub(super) struct Files<'a> {
    pub source: &'a dyn Source,
    /// The rules under which the files are understood.
    pub rules: RulesVersion,
    pub log: Log,
    pub images: ImageCache,
    /// How much has been read of what stays in memory whole.
    pub effect_ticks: u64,
    pub sprite_pixels: u64,
    /// How many misplaced files there have been.
    searches: usize,
    listings: FxHashMap<PathBuf, Arc<locate::Listing>>,
}

impl<'a> Files<'a> {
    pub(super) fn new(source: &'a dyn Source, rules: RulesVersion) -> Self {
        Self {
            source,
            rules,
            log: Log::default(),
            images: ImageCache::default(),
            effect_ticks: 0,
            sprite_pixels: 0,
            searches: 0,
            listings: FxHashMap::default(),
        }
    }

    pub(super) fn read(&mut self, path: &Path) -> Logged<(Bytes, Place)> {
        let place = self.log.file(path);
        let bytes =
            self.source.read(path).map_err(|error| self.log.error(place, format!("cannot be read: {error}"), ""))?;
        Ok((bytes, place))
    }

    pub(super) fn read_text(&mut self, path: &Path) -> Logged<(String, Place)> {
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
