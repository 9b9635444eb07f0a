//! Works on paths as text, without looking at the disk.

use std::path::{Component, Path, PathBuf};

/// Resolves `.` and `..` in the text of a path, as Tiled does.
pub(crate) fn tidy(path: &Path) -> PathBuf {
    let mut tidied = PathBuf::new();
    for part in path.components() {
        let previous = tidied.components().next_back();
        match (part, previous) {
            (Component::ParentDir, Some(Component::Normal(_))) => {
                tidied.pop();
            }
            (Component::CurDir, _) | (Component::ParentDir, Some(Component::RootDir)) => {}
            _ => tidied.push(part),
        }
    }
    tidied
}
