//! Lists the files that are built into the program, and names the conditions that it is compiled under.
//!
//! Each list is written to `OUT_DIR` as a Rust slice of paths and `include_bytes!`, for the crate to `include!`. The
//! library takes the built-in games. The `tilebeam` command also takes what it needs to export a game for the web: the
//! page, and either a runtime for browsers or the source to build one from.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs, io};

/// These are the files that any game may need, and so all that a game's runtime for browsers has.
const STOCK: [&str; 1] = ["roms/stock"];
/// The level that the library starts people off with, and that the lab shows.
const MEADOW: [&str; 3] = ["maps/art", "maps/meadow.tmx", "maps/meadow.mml"];
/// With those, these are what `export --web` builds that runtime from.
const SOURCE: [&str; 6] = ["Cargo.toml", "Cargo.lock", "build.rs", "examples/smallest.rs", "examples/policy.rs", "src"];
/// That runtime has no use for these parts of the source.
const NATIVE_ONLY: [&str; 3] = ["src/cli/", "src/host/native/", "src/main.rs"];
/// This names a folder with the runtimes that are built already, to put in the program.
const RUNTIME_VARIABLE: &str = "TILEBEAM_WEB_RUNTIME";
const RUNTIME_KINDS: [&str; 4] = ["lean", "game", "full", "lab"];
const RUNTIME_FILES: [&str; 2] = ["runtime.js", "runtime_bg.wasm"];

fn main() -> Result<(), Box<dyn Error>> {
    let is_web = env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family.contains("wasm"));
    define("desktop", !is_web && has_feature("WINDOW"));
    define("all_formats", !is_web || has_feature("WEB_FULL"));
    define("lab_page", is_web && has_feature("WEB_LAB"));

    let mut builtin = STOCK.to_vec();
    if !is_web || !has_feature("WEB") || has_feature("WEB_LAB") {
        builtin.extend(MEADOW);
    }
    if !is_web {
        builtin.push("roms");
    }
    embed("builtin", &builtin)?;

    if !is_web && has_feature("CLI") {
        let runtime = prebuilt_runtime()?;
        let source = if runtime.is_empty() { [&STOCK[..], &MEADOW, &SOURCE].concat() } else { Vec::new() };
        embed("runtime", &runtime)?;
        embed("source", &source)?;
        embed("page", &["web/page", "roms/menu/art"])?;
    }
    Ok(())
}

fn has_feature(name: &str) -> bool {
    env::var_os(format!("CARGO_FEATURE_{name}")).is_some()
}

/// Gives a condition a short name, for `#[cfg(NAME)]`.
fn define(name: &str, holds: bool) {
    println!("cargo::rustc-check-cfg=cfg({name})");
    if holds {
        println!("cargo::rustc-cfg={name}");
    }
}

/// Returns the paths of the runtime's files, or no paths if no runtime has been named.
fn prebuilt_runtime() -> Result<Vec<String>, Box<dyn Error>> {
    println!("cargo::rerun-if-env-changed={RUNTIME_VARIABLE}");
    let folder = env::var(RUNTIME_VARIABLE).unwrap_or_default();
    if folder.is_empty() {
        return Ok(Vec::new());
    }
    let mut files = Vec::new();
    for file in RUNTIME_KINDS.iter().flat_map(|kind| RUNTIME_FILES.map(|name| format!("{folder}/{kind}/{name}"))) {
        if !Path::new(&file).is_file() {
            return Err(format!("{RUNTIME_VARIABLE} is set, and there is no {file}").into());
        }
        files.push(file);
    }
    Ok(files)
}

/// Writes `NAME.rs`, a slice of the path and the bytes of each file under `roots`.
fn embed(name: &str, roots: &[impl AsRef<str>]) -> Result<(), Box<dyn Error>> {
    let mut paths = Vec::new();
    for root in roots {
        let root = root.as_ref();
        if Path::new(root).exists() {
            println!("cargo::rerun-if-changed={root}");
            find_files(root, &mut paths)?;
        }
    }
    paths.retain(|path| !NATIVE_ONLY.iter().any(|part| path.starts_with(part)));
    paths.sort();
    paths.dedup();

    let mut entries = String::new();
    for path in paths {
        // The package's folder is looked up anew, since it may be moved without this script running again.
        let folder = if Path::new(&path).is_absolute() { "" } else { r#"env!("CARGO_MANIFEST_DIR"), "/","# };
        writeln!(entries, "({path:?}, include_bytes!(concat!({folder} {path:?}))),")?;
    }
    let output = Path::new(&env::var("OUT_DIR")?).join(format!("{name}.rs"));
    fs::write(output, format!("&[\n{entries}]"))?;
    Ok(())
}

/// Adds the file at `path` to `found`, or if that is a folder, all the files under it.
fn find_files(path: &str, found: &mut Vec<String>) -> io::Result<()> {
    if Path::new(path).is_dir() {
        for entry in fs::read_dir(path)? {
            let name = entry?.file_name().to_string_lossy().into_owned();
            if !is_left_by_editor(&name) {
                find_files(&format!("{path}/{name}"), found)?;
            }
        }
    } else if Path::new(path).exists() {
        found.push(path.into());
    }
    Ok(())
}

fn is_left_by_editor(name: &str) -> bool {
    name.starts_with('.') || name.ends_with('~') || name.ends_with(".tiled-session")
}
