//! Where bytes come from and go to.
//!
//! The importer never opens a file itself. It asks a [`Source`], which may be the [`Disk`], a ROM's [`Archive`] or the
//! [`Builtin`] files, so a game loads in the same way from each. Wrapping a source in [`Noted`] tells which files a
//! game uses, for packing it and for reloading it when one is saved.

#[cfg_attr(target_family = "wasm", allow(dead_code, reason = "only the web player gathers files and writes ROMs"))]
mod archive;
mod atomic;
pub(crate) mod limits;
mod noted;
mod paths;
pub mod payload;
mod source;
mod terminal;
mod text;
#[cfg(desktop)]
mod watch;

pub(crate) use archive::Archive;
#[cfg(any(test, all(target_family = "wasm", feature = "web")))]
pub(crate) use archive::ArchiveError;
#[cfg(desktop)]
pub(crate) use atomic::clear_abandoned;
pub use atomic::{WholeFile, is_stream, write_whole};
pub(crate) use noted::{FileNote, Noted};
pub(crate) use paths::tidy;
pub(crate) use source::{Builtin, Bytes, Disk, Source, Stamp};
pub use terminal::{harmless, say};
pub(crate) use text::decode;
pub use text::decode_text;
#[cfg(desktop)]
pub(crate) use watch::Watcher;
