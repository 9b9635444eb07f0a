use std::fs;
use std::io::{self, Read};
use std::path::Path;

use crate::import::limits;

/// Somewhere that files come from.
pub(in crate::import) trait Source: Send + Sync {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    fn has(&self, path: &Path) -> bool;

    /// The names in a folder, in no order.
    fn list(&self, folder: &Path) -> Vec<String>;
}

pub(in crate::import) struct Disk;

impl Source for Disk {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        // Looked at before it is opened, since opening a pipe can wait for ever.
        let metadata = fs::metadata(path)?;
        if !metadata.is_file() {
            return Err(io::Error::other(if metadata.is_dir() {
                "it is a folder"
            } else {
                "it is not a regular file"
            }));
        }
        if metadata.len() > limits::FILE_BYTES {
            return Err(io::Error::other(format!(
                "it has {} bytes, and the limit is {}",
                metadata.len(),
                limits::FILE_BYTES
            )));
        }
        let mut bytes = Vec::with_capacity(metadata.len() as usize);
        fs::File::open(path)?.take(metadata.len()).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn has(&self, path: &Path) -> bool {
        path.is_file()
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        let entries =
            fs::read_dir(if folder.as_os_str().is_empty() { Path::new(".") } else { folder }).into_iter().flatten();
        entries.flatten().take(1 << 16).filter_map(|entry| entry.file_name().into_string().ok()).collect()
    }
}

/// The files inside the program.
pub(in crate::import) struct Builtin;

macro_rules! files {
    ($($path:literal),* $(,)?) => {
        &[$(($path, include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $path)))),*]
    };
}

const BUILTIN: &[(&str, &[u8])] = files![
    "maps/meadow.tmx",
    "maps/art/hills.png",
    "maps/art/mountains.png",
    "maps/art/scenery.png",
    "maps/art/scenery.tsx",
    "maps/art/sky.png",
    "maps/art/terrain.png",
    "maps/art/terrain.tsx",
    "maps/art/woods.png",
    "roms/stock/bits.png",
    "roms/stock/bits.tsx",
    "roms/stock/sprites-small.png",
    "roms/stock/sprites.png",
    "roms/stock/sprites.tsx",
    "roms/stock/stock.tmx",
    "roms/stock/tall-small.png",
    "roms/stock/tall.png",
    "roms/stock/tall.tsx",
];

impl Source for Builtin {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let file = BUILTIN.iter().find(|(name, _)| Path::new(name) == path);
        file.map(|(_, bytes)| bytes.to_vec()).ok_or_else(|| io::ErrorKind::NotFound.into())
    }

    fn has(&self, path: &Path) -> bool {
        BUILTIN.iter().any(|(name, _)| Path::new(name) == path)
    }

    fn list(&self, _: &Path) -> Vec<String> {
        Vec::new()
    }
}
