use std::path::{Component, Path, PathBuf};

/// Resolves `.` and `..` in the text of a path, as Tiled does.
pub(crate) fn tidy(path: &Path) -> PathBuf {
    let mut tidied = PathBuf::new();
    for part in path.components() {
        match (part, tidied.components().next_back()) {
            (Component::ParentDir, Some(Component::Normal(_))) => drop(tidied.pop()),
            (Component::CurDir, _) | (Component::ParentDir, Some(Component::RootDir)) => {}
            _ => tidied.push(part),
        }
    }
    tidied
}
