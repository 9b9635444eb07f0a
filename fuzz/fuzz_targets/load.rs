//! Loads the input and plays whatever opens. The first byte says what kind of file the rest is.

#![no_main]

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use tilebeam::prelude::*;
use tilebeam::{LoadOptions, RulesVersion};

/// For each kind of input: the name that it is saved under, and the file that is opened.
const KINDS: [(&str, &str); 7] = [
    ("input", "input"),
    ("input.world", "input.world"),
    ("input", "uses-tileset.tmx"),
    ("input", "uses-template.tmx"),
    ("input", "uses-image.tmx"),
    ("input.ldtk", "input.ldtk"),
    ("input", "uses-level.ldtk"),
];

/// A copy of `beside/` for each process. It lies deep, since the importer looks for lost files in the folders above.
static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = std::env::temp_dir().join(format!("tilebeam-fuzz/{}/a/b/c/d", std::process::id()));
    fs::create_dir_all(&folder).unwrap();
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("beside")).unwrap() {
        let entry = entry.unwrap();
        fs::copy(entry.path(), folder.join(entry.file_name())).unwrap();
    }
    folder
});

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&kind, content)) = data.split_first() else { return };
    let (saved, opened) = KINDS[usize::from(kind) % KINDS.len()];
    fs::write(FOLDER.join(saved), content).unwrap();
    // The rest of the first byte chooses the rules.
    let mut options = LoadOptions::default();
    options.bare_map_rules = if usize::from(kind) / KINDS.len() % 2 == 0 { RulesVersion::NEWEST } else { RulesVersion::ONE };
    match options.load(FOLDER.join(opened)) {
        Ok((rom, _)) => {
            let mut console = Console::new(rom.clone(), Platformer::new(&rom));
            for _ in 0..4 {
                console.step(Button::Right);
            }
            console.screenshot();
        }
        Err(error) => assert!(!error.to_string().is_empty()),
    }
    fs::remove_file(FOLDER.join(saved)).unwrap();
});
