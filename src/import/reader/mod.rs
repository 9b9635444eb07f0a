//! Gives the rest of the importer its files.
//!
//! One [`Files`] is passed through a whole load. It reads bytes, text and images from a [`Source`], such as the disk or
//! an archive, and carries the log in which every step reports its problems. `locate` finds the file that a path in a
//! map means, and `image_cache` sees that an image is decoded only once.

mod image_cache;
mod locate;
mod next_map;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::ldtk;
use super::log::{Log, Logged, Place};
use crate::files::{Bytes, Source, decode};
use crate::rules::RulesVersion;
use image_cache::ImageCache;
#[cfg(any(test, all(target_family = "wasm", feature = "web")))]
pub(super) use locate::folded;
pub(super) use locate::rebased;

/// A file source, with what has been learnt about it and what has gone wrong so far.
pub(super) struct Files<'a> {
    pub source: &'a dyn Source,
    /// The rules under which the files are understood.
    pub rules: RulesVersion,
    /// The project's manifest, if there is one.
    pub manifest: Option<PathBuf>,
    pub log: Log,
    pub images: ImageCache,
    /// The LDtk project that was read last.
    pub ldtk_project: Option<Arc<ldtk::Project>>,
    /// Whether maps are read to be drawn whole, and not to be played.
    pub is_for_picture: bool,
    /// The length of all sound effects and samples so far. It is limited because they stay in memory decoded.
    pub effect_ticks: u64,
    /// Whether any file so far is a recording or one of LDtk's, which the lean runtime for browsers cannot read.
    pub needs_full_runtime: bool,
    /// The pixels in all of the manifest's sprites so far.
    pub sprite_pixels: u64,
    /// The corrections that are in force, as their files, by the names of their maps.
    pub corrections: BTreeMap<String, String>,
    /// The file of each map that has been read, by that name.
    pub maps: BTreeMap<String, PathBuf>,
    /// The hash of each file that corrections were read from.
    pub corrected_files: BTreeMap<PathBuf, u64>,
    /// How many misplaced files there have been.
    searches: usize,
    /// The folders that have been listed, so that none is listed twice.
    listings: FxHashMap<PathBuf, Arc<locate::Listing>>,
}

impl<'a> Files<'a> {
    pub(super) fn new(source: &'a dyn Source, rules: RulesVersion) -> Self {
        Self {
            source,
            rules,
            manifest: None,
            log: Log::default(),
            images: ImageCache::default(),
            ldtk_project: None,
            is_for_picture: false,
            effect_ticks: 0,
            needs_full_runtime: false,
            sprite_pixels: 0,
            corrections: BTreeMap::new(),
            maps: BTreeMap::new(),
            corrected_files: BTreeMap::new(),
            searches: 0,
            listings: FxHashMap::default(),
        }
    }

    /// Turns the sum of the hashes of all files that were read into the game's fingerprint. Corrections count by what they
    /// say, so that it makes no difference whether they come from a file or from a replay.
    pub(super) fn fingerprint(&self, sum_of_files: u64) -> u64 {
        let without_corrections = self.corrected_files.values().fold(sum_of_files, |sum, &hash| sum.wrapping_sub(hash));
        self.corrections.values().fold(without_corrections, |sum, text| sum.wrapping_add(xxh3_64(text.as_bytes())))
    }

    /// Returns a file's bytes, and the place at which to report problems with it.
    pub(super) fn read(&mut self, path: &Path) -> Logged<(Bytes, Place)> {
        let place = self.log.file(path);
        let error = match self.source.read(path) {
            Ok(bytes) => return Ok((bytes, place)),
            Err(error) => error,
        };
        let refuse = |log: &mut Log| log.error(place, format!("cannot be read: {error}"), "");
        Err(if self.source.has(path) { refuse(&mut self.log) } else { self.log.about_missing(path, refuse) })
    }

    /// Does the same as [`read`](Self::read) for text in any encoding, and warns if that had to be guessed.
    pub(super) fn read_text(&mut self, path: &Path) -> Logged<(String, Place)> {
        let (bytes, place) = self.read(path)?;
        let decoded = decode(bytes.into_vec());
        if let Some(encoding) = decoded.guessed {
            let message = format!("the text is not valid in its own encoding, so it was read as {encoding}");
            self.log.warn(place, message, "save it as UTF-8");
        }
        Ok((decoded.text, place))
    }
}
