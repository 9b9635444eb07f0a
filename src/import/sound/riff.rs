//! What symphonia leaves to us in a WAV file: its loop, and sizes that its writer never brought up to date.
//!
//! The file starts with `RIFF`, its size and `WAVE`. Chunks follow, each starting with its name and its size.

use std::ops::Range;

use crate::files::Bytes;
use crate::import::little_endian::u32_at;

const FILE_HEADER_BYTES: usize = 12;
const CHUNK_HEADER_BYTES: usize = 8;
const SIZE_AT: usize = 4;

/// Returns where the first chunk with a name starts.
fn find_chunk(bytes: &[u8], name: &[u8; 4]) -> Option<usize> {
    let mut start = bytes.starts_with(b"RIFF").then_some(FILE_HEADER_BYTES)?;
    while !bytes.get(start..)?.starts_with(name) {
        let size = u32_at(bytes, start + SIZE_AT)? as usize;
        start = size.checked_next_multiple_of(2)?.checked_add(start + CHUNK_HEADER_BYTES)?;
    }
    Some(start)
}

/// Returns the first loop of the `smpl` chunk, in frames.
pub(super) fn first_loop(bytes: &[u8]) -> Option<Range<u64>> {
    const LOOP_COUNT_AT: usize = 36;
    const FIRST_FRAME_AT: usize = 52;
    const LAST_FRAME_AT: usize = 56;
    let chunk = &bytes[find_chunk(bytes, b"smpl")?..];
    if u32_at(chunk, LOOP_COUNT_AT)? == 0 {
        return None;
    }
    Some(u64::from(u32_at(chunk, FIRST_FRAME_AT)?)..u64::from(u32_at(chunk, LAST_FRAME_AT)?) + 1)
}

/// Returns the size that the samples really have, with where their chunk starts, if the stated sizes cannot be true.
fn true_size_of_samples(bytes: &[u8]) -> Option<(usize, u64)> {
    let data = find_chunk(bytes, b"data")?;
    let stated = u64::from(u32_at(bytes, data + SIZE_AT)?);
    let rest = (bytes.len() - data - CHUNK_HEADER_BYTES) as u64;
    let is_within_file = data as u64 + stated <= u64::from(u32_at(bytes, SIZE_AT)?);
    // A recorder that was stopped short, or that wrote to a pipe, has left a size of 0.
    let size = if stated == 0 { rest } else { stated.min(rest) };
    (stated == 0 || !is_within_file).then_some((data, size))
}

/// Corrects a WAV file's sizes if they contradict each other. symphonia has no option to overlook that.
pub(super) fn with_true_sizes(mut bytes: Bytes) -> Bytes {
    // Nothing that is needed is in this chunk, and editors often leave stale sizes inside it. A reader skips `JUNK`.
    if let Some(list) = find_chunk(&bytes, b"LIST") {
        let mut renamed = bytes.into_vec();
        renamed[list..][..4].copy_from_slice(b"JUNK");
        bytes = renamed.into();
    }
    let Some((data, size)) = true_size_of_samples(&bytes) else { return bytes };
    let mut bytes = bytes.into_vec();
    let file_size = (bytes.len() - CHUNK_HEADER_BYTES) as u32;
    bytes[SIZE_AT..][..4].copy_from_slice(&file_size.to_le_bytes());
    bytes[data + SIZE_AT..][..4].copy_from_slice(&(size as u32).to_le_bytes());
    bytes.into()
}
