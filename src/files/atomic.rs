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
    let written =
        fs::File::create(&temporary).and_then(|mut file| file.write_all(bytes).and_then(|()| file.sync_all()));
    written.and_then(|()| fs::rename(&temporary, path)).inspect_err(|_| _ = fs::remove_file(&temporary))
}
