//! The importer, from files on disk to pixels, spawns and messages.

mod bad_files;
mod features;
mod formats;
mod ldtk;
mod mending;
mod mutation;
mod oracle;
mod support;
