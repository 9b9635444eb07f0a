//! Reads the MessagePack of snapshots, replays and save states.
//!
//! Natively that is the job of rmp-serde. But its reader is compiled anew for each type that is read, with every form that
//! MessagePack could give that type, which would be a tenth of the web runtime. The reader here takes only the forms that we
//! write, and has all its parsing in one function.

use serde::de::DeserializeOwned;

/// Reads a value that nests no deeper than `max_depth`. The error says what did not fit.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn unpack<T: DeserializeOwned>(bytes: &[u8], max_depth: usize) -> Result<T, String> {
    let mut reader = rmp_serde::Deserializer::from_read_ref(bytes);
    reader.set_max_depth(max_depth);
    T::deserialize(&mut reader).map_err(|error| error.to_string())
}

#[cfg(target_family = "wasm")]
pub(crate) fn unpack<T: DeserializeOwned>(bytes: &[u8], max_depth: usize) -> Result<T, String> {
    T::deserialize(&mut small::Reader::new(bytes, max_depth)).map_err(|error| error.to_string())
}

#[cfg(any(test, target_family = "wasm"))]
mod small;
