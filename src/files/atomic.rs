//! Replaces a file in one step, by writing a temporary file beside it and renaming that.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

/// Writes a file so that it is either the old one or the new, whole, even if the process is killed or the disk fills.
pub fn write_whole(path: impl AsRef<Path>, bytes: &[u8]) -> io::Result<()> {
    // A link is followed rather than replaced, and something like /dev/stdout is simply written to.
    let path = &fs::canonicalize(&path).unwrap_or_else(|_| path.as_ref().to_owned());
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return fs::write(path, bytes);
    }
    let temporary = path.with_added_extension(format!("{}.tmp", std::process::id()));
    let result = write_to_disk(&temporary, bytes).and_then(|()| fs::rename(&temporary, path));
    if result.is_err() {
        // If this fails too, the first error is still the one to report.
        fs::remove_file(&temporary).ok();
    }
    result
}

/// Waits until the bytes are really on the disk, or a power cut after the rename could leave an empty file.
fn write_to_disk(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = fs::File::create(path)?;
    file.write_all(bytes)?;
    file.sync_all()
}
