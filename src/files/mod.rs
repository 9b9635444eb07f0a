//! Where bytes come from and go to.

#[cfg_attr(target_family = "wasm", expect(dead_code, reason = "a browser writes no ROMs"))]
mod archive;
mod atomic;
pub(crate) mod limits;
#[cfg_attr(target_family = "wasm", expect(dead_code, reason = "a browser writes no ROMs"))]
mod noted;
mod paths;
pub mod payload;
mod source;
mod text;
#[cfg(feature = "window")]
mod watch;

pub(crate) use archive::Archive;
pub use atomic::write_whole;
pub(crate) use noted::Noted;
pub(crate) use paths::tidy;
pub(crate) use source::{Builtin, Bytes, Disk, Source, Stamp};
pub(crate) use text::decode;
pub use text::decode_text;
#[cfg(feature = "window")]
pub(crate) use watch::Watcher;
