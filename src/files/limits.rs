//! How large files may be. Each limit is far above real use, and `docs/limits.md` lists them all.

/// No one file may be larger than this.
pub(crate) const FILE_BYTES: u64 = 72 << 20;
/// A `.tbrom` may hold this many files, and this many bytes once they are unpacked.
pub(crate) const ROM_FILES: usize = 50_000;
pub(crate) const ROM_BYTES: u64 = 128 << 20;
