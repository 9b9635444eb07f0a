//! Fetches a file from the host, a chunk at a time.
//!
//! The guest asks for each chunk, and asks again if it does not come. Only so many are asked for at once, so a slow or
//! lossy link is given less.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::files::limits::FILE_BYTES;

pub(super) const CHUNK_BYTES: usize = 1100;
/// One request names up to this many chunks. Their packets then fit in the buffer of any system's socket.
pub(super) const MAX_CHUNKS_WANTED: usize = 48;
const MAX_IN_FLIGHT: usize = 96;
const ASK_AGAIN_AFTER: Duration = Duration::from_millis(500);

/// Returns a chunk of a file.
pub(super) fn chunk(file: &[u8], number: u32) -> Option<&[u8]> {
    file.chunks(CHUNK_BYTES).nth(number as usize)
}

/// The host has named a size that no game has.
#[derive(Debug)]
pub(super) struct TooLarge;

#[derive(Default)]
pub(super) struct Download {
    /// It has its whole length once any chunk has come.
    bytes: Vec<u8>,
    /// The first chunk that has never been asked for.
    next: u32,
    /// The chunks that are awaited, each with the time when it was last asked for.
    in_flight: BTreeMap<u32, Duration>,
}

impl Download {
    fn chunks(&self) -> u32 {
        self.bytes.len().div_ceil(CHUNK_BYTES).max(1) as u32
    }

    /// Returns the chunks to ask for now.
    pub(super) fn wanted(&mut self, now: Duration) -> Vec<u32> {
        let overdue = self.in_flight.iter().filter(|&(_, &asked)| now >= asked + ASK_AGAIN_AFTER);
        let mut wanted: Vec<u32> = overdue.map(|(&number, _)| number).take(MAX_CHUNKS_WANTED).collect();
        let room = (MAX_CHUNKS_WANTED - wanted.len()).min(MAX_IN_FLIGHT - self.in_flight.len());
        for number in (self.next..self.chunks()).take(room) {
            wanted.push(number);
            self.next += 1;
        }
        self.in_flight.extend(wanted.iter().map(|&number| (number, now)));
        wanted
    }

    /// Takes in a chunk of a file that has `size` bytes.
    pub(super) fn add(&mut self, size: u32, number: u32, cargo: &[u8]) -> Result<(), TooLarge> {
        if u64::from(size) > FILE_BYTES {
            return Err(TooLarge);
        }
        if self.bytes.is_empty() {
            self.bytes = vec![0; size as usize];
        }
        if let Some(place) = self.bytes.chunks_mut(CHUNK_BYTES).nth(number as usize)
            && place.len() == cargo.len()
            && self.in_flight.remove(&number).is_some()
        {
            place.copy_from_slice(cargo);
        }
        Ok(())
    }

    pub(super) fn percent(&self) -> u32 {
        (self.next - self.in_flight.len() as u32) * 100 / self.chunks()
    }

    /// Returns the file, if all of it has come.
    pub(super) fn finished(&self) -> Option<&[u8]> {
        (self.next == self.chunks() && self.in_flight.is_empty()).then_some(&self.bytes)
    }
}
