use std::io::{Read, Write};

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64;

use super::ReplayError;

/// Unpacked. A day of play is a quarter of it.
const MAX_BYTES: u64 = 64 << 20;
const MAX_DEPTH: usize = 32;

/// A kind of file: its mark, a version byte, the XXH3-64 of the rest, and deflated MessagePack with field names.
pub(super) struct Envelope {
    pub magic: &'static [u8],
    pub version: u8,
    pub what: &'static str,
}

impl Envelope {
    pub(super) fn seal(&self, value: &impl Serialize) -> Vec<u8> {
        // Our own types always serialise, and memory is always written to.
        let mut packer = DeflateEncoder::new(Vec::new(), Compression::default());
        let _ = packer.write_all(&rmp_serde::to_vec_named(value).unwrap_or_default());
        let body = packer.finish().unwrap_or_default();
        [self.magic, &[self.version], &xxh3_64(&body).to_le_bytes(), &body].concat()
    }

    pub(super) fn open<T: DeserializeOwned>(&self, bytes: &[u8]) -> Result<T, ReplayError> {
        let damaged = || ReplayError::Damaged(self.what);
        let (&version, rest) =
            bytes.strip_prefix(self.magic).ok_or(ReplayError::Foreign(self.what))?.split_first().ok_or_else(damaged)?;
        if version > self.version {
            return Err(ReplayError::Newer(self.what));
        }
        let (_, body) = rest
            .split_first_chunk()
            .filter(|&(sum, body)| u64::from_le_bytes(*sum) == xxh3_64(body))
            .ok_or_else(damaged)?;
        let mut plain = Vec::new();
        DeflateDecoder::new(body).take(MAX_BYTES).read_to_end(&mut plain).map_err(|_| damaged())?;
        let mut reader = rmp_serde::Deserializer::from_read_ref(&plain);
        reader.set_max_depth(MAX_DEPTH);
        T::deserialize(&mut reader).map_err(|_| damaged())
    }
}
