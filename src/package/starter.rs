//! Makes a new project: the files of a template, a project for the editor that knows the whole vocabulary, and the
//! definitions for editors of scripts.

use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::{Path, PathBuf};

use super::ldtk_project::add_vocabulary;
use super::tiled_project::tiled_project;
use crate::files::{Builtin, tidy, write_whole};
use crate::import::{MANIFEST, slug};

/// An editor's language server for Rhai reads the files that this names.
const RHAI_SETTINGS: &str =
    "# For editors that complete Rhai. The game does not read this file.\n[source]\ninclude = [\"**/*.rhai\"]\n";

/// A game that a new project can start from.
#[derive(Clone, Copy, Default)]
pub enum Template {
    /// Two levels that are played one after the other.
    #[default]
    Platformer,
    /// A world of rooms with a sword, an upgrade, a conversation and saving.
    Adventure,
    /// The same two levels as a project for LDtk.
    LdtkPlatformer,
}

impl Template {
    fn folder(self) -> &'static str {
        match self {
            Self::Platformer | Self::LdtkPlatformer => "roms/template/",
            Self::Adventure => "roms/adventure/",
        }
    }
}

/// This is what the template's manifest has in the place of a title.
const PLACEHOLDER_TITLE: &str = "\"My game\"";
/// An id begins with this much of the title. The rest is random, since games on one site share a browser's storage.
const MAX_ID_TITLE_CHARS: usize = 24;
/// These files take the place of the platformer's maps and tilesets in a project for LDtk.
const LDTK_FOLDER: &str = "roms/template-ldtk/";
const LDTK_FILE: &str = "game.ldtk";
/// Each pair is some words of the platformer's manifest, and those that it has instead in a project for LDtk.
const LDTK_WORDS: [(&str, &str); 3] = [
    (r#"["levels/first.tmx", "levels/second.tmx"]"#, r#"["game.ldtk"] # all its levels, in order"#),
    ("A map can have properties", "A level has fields"),
    ("and Tiled", "and LDtk"),
];

/// Makes a small playable game in a folder, which is created if need be. `program` is how Tiled is to start `tilebeam`.
///
/// If any of its files is there already, nothing is written.
pub fn create_project(folder: impl AsRef<Path>, template: Template, program: &str) -> io::Result<()> {
    let files = project_files(folder.as_ref(), template, program)?;
    for (path, _) in &files {
        // Unlike `exists`, this also sees a link that leads nowhere.
        if path.symlink_metadata().is_ok() {
            let message = format!("{} is there already, so nothing was written; choose another folder", path.display());
            return Err(io::Error::new(io::ErrorKind::AlreadyExists, message));
        }
    }
    for (written, (path, bytes)) in files.iter().enumerate() {
        if let Err(error) = write_new(path, bytes) {
            // Half a project is of no use, and would be in the way of a second try.
            for (path, _) in &files[..written] {
                fs::remove_file(path).ok();
            }
            return Err(error);
        }
    }
    Ok(())
}

fn write_new(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if let Some(parent) = path.parent() {
        fs::create_dir_all(parent)?;
    }
    write_whole(path, bytes)
}

/// Returns the path and the contents of each file to be written. The game is named after its folder.
fn project_files(folder: &Path, template: Template, program: &str) -> io::Result<Vec<(PathBuf, Vec<u8>)>> {
    let whole_path = tidy(&std::path::absolute(folder)?);
    let name = whole_path.file_name().map_or("game".into(), |name| name.to_string_lossy());

    let is_for_ldtk = matches!(template, Template::LdtkPlatformer);
    let mut files = Vec::new();
    let mut scripted_classes = Vec::new();
    for &(path, bytes) in Builtin::FILES {
        let Some(path) = path.strip_prefix(template.folder()) else { continue };
        if is_for_ldtk && (path.ends_with(".tmx") || path.ends_with(".tsx")) {
            continue;
        }
        if let Some(class) = scripted_class(path) {
            scripted_classes.push(class);
        }
        let contents = if path == MANIFEST { manifest(bytes, &name, is_for_ldtk) } else { bytes.to_vec() };
        files.push((folder.join(path), contents));
    }

    if is_for_ldtk {
        files.extend(ldtk_files(folder, &scripted_classes)?);
    } else {
        let for_tiled = serde_json::to_vec_pretty(&tiled_project(program, &scripted_classes))?;
        files.push((folder.join(format!("{name}.tiled-project")), for_tiled));
    }
    files.push((folder.join("tilebeam.d.rhai"), crate::script::definitions().into()));
    files.push((folder.join("Rhai.toml"), RHAI_SETTINGS.into()));
    Ok(files)
}

/// Returns the class that a file defines, if it is an actor's script.
fn scripted_class(path: &str) -> Option<&str> {
    path.strip_prefix("actors/")?.strip_suffix(".rhai")
}

fn ldtk_files(folder: &Path, scripted_classes: &[&str]) -> io::Result<Vec<(PathBuf, Vec<u8>)>> {
    let mut files = Vec::new();
    for &(path, bytes) in Builtin::FILES {
        let Some(path) = path.strip_prefix(LDTK_FOLDER) else { continue };
        let mut contents = bytes.to_vec();
        if path == LDTK_FILE {
            let mut project = serde_json::from_slice(bytes)?;
            add_vocabulary(&mut project, scripted_classes);
            contents = serde_json::to_vec_pretty(&project)?;
        }
        files.push((folder.join(path), contents));
    }
    Ok(files)
}

/// Returns a template's manifest as a new project has it.
fn manifest(template: &[u8], title: &str, is_for_ldtk: bool) -> Vec<u8> {
    let mut text = String::from_utf8_lossy(template).into_owned();
    if is_for_ldtk {
        for (old, new) in LDTK_WORDS {
            text = text.replacen(old, new, 1);
        }
    }
    let quoted = toml::Value::from(title).to_string();
    // The standard library seeds each of these at random.
    let random = RandomState::new().hash_one(title) as u32;
    let id = format!("{}-{random:08x}", slug(title).chars().take(MAX_ID_TITLE_CHARS).collect::<String>());
    let title_and_id =
        format!("{quoted}\nid = \"{id}\" # saves are filed under this, so keep it when the title changes");
    text.replacen(PLACEHOLDER_TITLE, &title_and_id, 1).into_bytes()
}
