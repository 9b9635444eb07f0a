//! The wrapping that replays and save states share on the disk.
//!
//! A file is its mark, a version byte, the XXH3-64 checksum of the rest, and then deflated MessagePack with field
//! names. The checksum tells a damaged file from a good one before anything is unpacked.

use std::io::{Read, Write};

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64;

use super::ReplayError;
use crate::console::unpack;

/// The most that a file may unpack to. A day of play takes a quarter of it.
const MAX_BYTES: u64 = 64 << 20;
/// How deeply values may nest, so that a hostile file cannot overflow the stack.
const MAX_DEPTH: usize = 32;

/// One kind of file.
pub(super) struct Envelope {
    /// The bytes that the file starts with.
    pub mark: &'static [u8],
    /// The version that is written. It and all earlier ones are read.
    pub version: u8,
    /// What messages call the file.
    pub kind: &'static str,
}

impl Envelope {
    /// Makes the file that holds `value`.
    pub(super) fn seal(&self, value: &impl Serialize) -> Vec<u8> {
        // None of these steps can fail: our own types always serialise, and they are written to memory.
        let plain = rmp_serde::to_vec_named(value).unwrap_or_default();
        let mut encoder = DeflateEncoder::new(Vec::new(), Compression::default());
        let _ = encoder.write_all(&plain);
        let body = encoder.finish().unwrap_or_default();

        let checksum = xxh3_64(&body).to_le_bytes();
        [self.mark, &[self.version], &checksum, &body].concat()
    }

    /// Reads the value that a file holds.
    pub(super) fn open<T: DeserializeOwned>(&self, bytes: &[u8]) -> Result<T, ReplayError> {
        let damaged = || ReplayError::Damaged(self.kind);
        let after_mark = bytes.strip_prefix(self.mark).ok_or(ReplayError::Foreign(self.kind))?;
        let (&version, after_version) = after_mark.split_first().ok_or_else(damaged)?;
        if version > self.version {
            return Err(ReplayError::Newer(self.kind));
        }
        let (&checksum, body) = after_version.split_first_chunk().ok_or_else(damaged)?;
        if u64::from_le_bytes(checksum) != xxh3_64(body) {
            return Err(damaged());
        }

        let mut plain = Vec::new();
        DeflateDecoder::new(body).take(MAX_BYTES).read_to_end(&mut plain).map_err(|_| damaged())?;
        unpack(&plain, MAX_DEPTH).map_err(|_| damaged())
    }
}
