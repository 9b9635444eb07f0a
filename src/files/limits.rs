//! How large files may be. Each limit is far above real use, and `docs/limits.md` lists them all.

/// In any one file.
pub(crate) const FILE_BYTES: u64 = 72 << 20;
/// In a `.tbrom`, unpacked.
pub(crate) const ROM_FILES: usize = 50_000;
pub(crate) const ROM_BYTES: u64 = 128 << 20;
