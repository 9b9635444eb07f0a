//! Replaces a file in one step, by writing a temporary file beside it and renaming that.
//!
//! A process holds a lock on its temporary file. One that nobody has locked was left by a process that was killed, and
//! is cleared away by the next to come by.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// A file that is being written. It is either the old one or the new, whole, even if the process is killed or the disk
/// fills. If it is dropped before it is finished, the old one stays.
pub struct WholeFile {
    file: File,
    path: PathBuf,
    stage: Stage,
}

enum Stage {
    /// The new file is growing under this temporary name.
    Hidden(PathBuf),
    /// The new file is growing under its own name. The old one, if there was one, waits under a temporary name.
    Shown { old: Option<PathBuf> },
    /// It is finished, or it is a stream, and there is nothing to undo.
    Settled,
}

/// Whether a path is a pipe or a device, or stands for one of the process's own outputs, as `/dev/stdout` does.
pub fn is_stream(path: &Path) -> bool {
    let is_own_output =
        ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"].iter().any(|own| path.starts_with(own));
    is_own_output || path.metadata().is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
}

/// Returns the name of the file that a temporary one was to become, if `name` is that of a temporary one.
fn meant_name(name: &str) -> Option<&str> {
    let (meant, process) = name.strip_suffix(".tmp")?.rsplit_once('.')?;
    process.parse::<u32>().is_ok().then_some(meant)
}

/// Removes the abandoned temporary files in the folder of `path` that were meant for a name that passes a test.
pub(crate) fn clear_abandoned(path: &Path, is_ours: impl Fn(&str) -> bool) {
    let Ok(entries) = fs::read_dir(path.with_file_name(".")) else { return };
    for entry in entries.flatten() {
        if entry.file_name().to_str().and_then(meant_name).is_some_and(&is_ours)
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(file) = File::open(entry.path())
            && file.try_lock().is_ok()
        {
            // It does no harm if it stays.
            fs::remove_file(entry.path()).ok();
        }
    }
}

fn create_locked(path: &Path) -> io::Result<File> {
    loop {
        let file = File::create_new(path)?;
        // A file system that has no locks cannot have its files taken for abandoned either.
        file.lock().ok();
        // Another process may have cleared it away before it was locked.
        if path.try_exists()? {
            return Ok(file);
        }
    }
}

impl WholeFile {
    /// Starts to write a file. A link is followed rather than replaced, and a stream is simply written to.
    pub fn create(path: &Path) -> io::Result<Self> {
        if is_stream(path) {
            return Ok(Self {
                file: File::options().append(true).open(path)?,
                path: path.into(),
                stage: Stage::Settled,
            });
        }
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let old = path.metadata().ok();
        match &old {
            Some(old) if old.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
            Some(old) if old.permissions().readonly() => return Err(io::ErrorKind::PermissionDenied.into()),
            _ => {}
        }
        clear_abandoned(&path, |meant| path.file_name().is_some_and(|name| name == meant));
        let temporary = path.with_added_extension(format!("{}.tmp", std::process::id()));
        let file = create_locked(&temporary)?;
        if let Some(old) = old {
            // Not every file system has permissions.
            file.set_permissions(old.permissions()).ok();
        }
        Ok(Self { file, path, stage: Stage::Hidden(temporary) })
    }

    /// Gives the file its name at once, so that another program can follow it as it grows. If it is dropped before it
    /// is finished, the old one still comes back; but a process that is killed leaves as much as it had written.
    pub fn show(&mut self) -> io::Result<()> {
        let Stage::Hidden(temporary) = &self.stage else { return Ok(()) };
        // The leading zero keeps this name apart from that of the new file.
        let old = self.path.with_added_extension(format!("0{}.tmp", std::process::id()));
        let old = self.path.try_exists()?.then_some(old);
        if let Some(old) = &old {
            fs::rename(&self.path, old)?;
        }
        let temporary = temporary.clone();
        self.stage = Stage::Shown { old };
        fs::rename(temporary, &self.path)
    }

    /// Puts the file in the place of the old one.
    pub fn finish(mut self) -> io::Result<()> {
        match &self.stage {
            Stage::Hidden(temporary) => {
                // The bytes must really be on the disk, or a power cut after the rename could leave an empty file.
                self.file.sync_all()?;
                fs::rename(temporary, &self.path)?;
            }
            Stage::Shown { old: Some(old) } => {
                self.file.sync_all()?;
                // If it stays, the next to write here clears it away.
                fs::remove_file(old).ok();
            }
            Stage::Shown { old: None } | Stage::Settled => {}
        }
        self.stage = Stage::Settled;
        Ok(())
    }

    /// Returns another handle to the file, for a writer that will not give back what it is given.
    pub fn handle(&self) -> io::Result<File> {
        self.file.try_clone()
    }
}

impl Drop for WholeFile {
    fn drop(&mut self) {
        let undone = match &self.stage {
            Stage::Hidden(temporary) => fs::remove_file(temporary),
            Stage::Shown { old: Some(old) } => fs::rename(old, &self.path),
            Stage::Shown { old: None } => fs::remove_file(&self.path),
            Stage::Settled => Ok(()),
        };
        // If this fails too, the first error is still the one to report.
        undone.ok();
    }
}

/// Writes some bytes as a [`WholeFile`].
pub fn write_whole(path: impl AsRef<Path>, bytes: &[u8]) -> io::Result<()> {
    let mut whole = WholeFile::create(path.as_ref())?;
    whole.file.write_all(bytes)?;
    whole.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_is_shown_as_it_grows_gives_way_to_the_old_one_unless_it_is_finished() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("log");
        let start = |text: &str| {
            let mut whole = WholeFile::create(&path).unwrap();
            whole.show().unwrap();
            whole.file.write_all(text.as_bytes()).unwrap();
            assert_eq!(fs::read_to_string(&path).unwrap(), text);
            whole
        };
        let contents = || {
            let entries = fs::read_dir(&folder).unwrap();
            Vec::from_iter(entries.map(|entry| fs::read_to_string(entry.unwrap().path()).unwrap()))
        };
        drop(start("first"));
        assert!(contents().is_empty());
        start("second").finish().unwrap();
        drop(start("third"));
        assert_eq!(contents(), ["second"]);
        start("fourth").finish().unwrap();
        assert_eq!(contents(), ["fourth"]);
    }
}
