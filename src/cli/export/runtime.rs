//! Gets the runtime for browsers: from inside this program, from the cache, or by building it.
//!
//! A program without the runtime holds its source instead, so it needs no checkout.

use std::fs;
use std::io;
use std::path::Path;
use std::process::{Command, Stdio};

use xxhash_rust::xxh3::Xxh3Default;

use tilebeam::internal::say;

use super::Site;
use crate::cli::Failure;

/// The path and the contents of each file, as `build.rs` lists them.
pub(super) type Embedded = &'static [(&'static str, &'static [u8])];

const BUILT: Embedded = include!(concat!(env!("OUT_DIR"), "/runtime.rs"));
const SOURCE: Embedded = include!(concat!(env!("OUT_DIR"), "/source.rs"));
const BINDGEN: &[u8] = include_bytes!("../../../web/bindgen.rs");
const TARGET: &str = "wasm32-unknown-unknown";
pub(super) const MODULE: &str = "runtime_bg.wasm";
const FILES: [&str; 2] = ["runtime.js", MODULE];

pub(super) fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// What a runtime runs.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    /// A game whose maps are all Tiled's, and whose sounds are all text for the chip.
    LeanGame,
    Game,
    Lab,
}

impl Kind {
    /// The page knows it by this name, and a runtime that is built in comes from a folder of this name.
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::LeanGame => "lean",
            Self::Game => "game",
            Self::Lab => "lab",
        }
    }

    fn feature(self) -> &'static str {
        match self {
            Self::LeanGame => "web-lean",
            Self::Game => "web",
            Self::Lab => "web-lab",
        }
    }
}

pub(super) fn files(kind: Kind) -> Result<Site, Failure> {
    if !BUILT.is_empty() {
        let own = BUILT.iter().filter(|(path, _)| path.rsplit('/').nth(1) == Some(kind.name()));
        return Ok(own.map(|&(path, bytes)| (file_name(path), bytes.into())).collect());
    }
    let Some(folders) = directories::ProjectDirs::from("", "", "Tilebeam") else {
        return Err(Failure::new("there is no home folder to build the web runtime in"));
    };
    let cache = &folders.cache_dir().join("web");
    let mut hasher = Xxh3Default::new();
    for (_, bytes) in SOURCE {
        hasher.update(bytes);
    }
    let folder = cache.join(format!("{}-{:016x}", kind.name(), hasher.digest()));
    let read = || FILES.into_iter().map(|name| Ok((name, fs::read(folder.join(name))?))).collect::<io::Result<Site>>();
    if let Ok(files) = read() {
        return Ok(files);
    }
    find_tools()?;
    // Two exports at once must not build in the same place.
    let lock =
        fs::create_dir_all(cache).and_then(|()| fs::File::create(cache.join("lock"))).map_err(Failure::about(cache))?;
    lock.lock().map_err(Failure::about(cache))?;
    if read().is_err() {
        say(format_args!("Building the web runtime in {}. That takes some minutes, once.", cache.display()));
        build(cache, &folder, kind).map_err(Failure::about(cache))?;
    }
    read().map_err(Failure::about(&folder))
}

fn find_tools() -> Result<(), Failure> {
    let missing =
        |what: &str, cure: &str| Failure(format!("error: building the web runtime needs {what}\n  help: {cure}"));
    let asked = Command::new("rustc").args(["--print", "target-libdir", "--target", TARGET]).output();
    let answer =
        asked.map_err(|_| missing("Rust", "install it from https://rustup.rs, or use a tilebeam from a release"))?;
    if Path::new(String::from_utf8_lossy(&answer.stdout).trim()).is_dir() {
        return Ok(());
    }
    Err(missing("Rust's WebAssembly target", &format!("run `rustup target add {TARGET}`")))
}

fn source(path: &str) -> io::Result<toml::Table> {
    let (_, bytes) = SOURCE
        .iter()
        .find(|(own, _)| *own == path)
        .ok_or_else(|| io::Error::other(format!("no {path} is built in")))?;
    toml::from_slice(bytes).map_err(io::Error::other)
}

/// Lays out two packages: the library alone, and the tool that finishes it, which must match its wasm-bindgen.
fn unpack(cache: &Path) -> io::Result<()> {
    // Another release may have left a module here that this one has moved, and Rust refuses to find a module twice.
    let modules = cache.join("source/src");
    if modules.exists() {
        fs::remove_dir_all(modules)?;
    }

    let mut manifest = source("Cargo.toml")?;
    let lock = source("Cargo.lock")?;
    manifest.retain(|key, _| !["bin", "example", "test", "bench", "dev-dependencies"].contains(&key));
    let mut packages = lock.get("package").and_then(toml::Value::as_array).into_iter().flatten();
    let bindgen = packages.find(|package| package.get("name") == Some(&"wasm-bindgen".into()));
    let version = bindgen.and_then(|package| package.get("version")?.as_str()).unwrap_or_default();
    let library = format!("{manifest}\n[workspace]\n");
    let tool = format!(
        "package = {{ name = 'bindgen', edition = '2024' }}\nworkspace = {{}}\nprofile.dev.debug = false\n\
         profile.dev.package.bindgen.opt-level = 2\n\
         dependencies.wasm-bindgen-cli-support = '={version}'\n\
         dependencies.wasmparser = '0.245'\n\
         dependencies.wasm-encoder = {{ version = '0.245', features = ['wasmparser'] }}\n"
    );
    let own =
        [("Cargo.toml", library.as_bytes()), ("bindgen/Cargo.toml", tool.as_bytes()), ("bindgen/src/main.rs", BINDGEN)];
    for (path, bytes) in SOURCE.iter().copied().filter(|(path, _)| *path != "Cargo.toml").chain(own) {
        let path = cache.join("source").join(path);
        // Cargo goes by dates, so what has not changed is not written.
        if fs::read(&path).ok().as_deref() != Some(bytes) {
            if let Some(folder) = path.parent() {
                fs::create_dir_all(folder)?;
            }
            fs::write(&path, bytes)?;
        }
    }
    Ok(())
}

fn build(cache: &Path, folder: &Path, kind: Kind) -> io::Result<()> {
    unpack(cache)?;
    let cargo = |package: &str, words: &str| {
        let mut command = Command::new("cargo");
        command.args(words.split(' ')).current_dir(cache.join(package)).env("CARGO_TARGET_DIR", cache.join("target"));
        command.stdout(Stdio::from(io::stderr()));
        command
    };
    let run = |command: &mut Command| match command.status()? {
        status if status.success() => Ok(()),
        _ => Err(io::Error::other("the web runtime did not build; cargo's messages above say why")),
    };
    // The places of panics would otherwise tell every player the name of the author's home folder.
    let home =
        std::env::home_dir().map(|home| format!("\x1f--remap-path-prefix={}=~", home.display())).unwrap_or_default();
    let feature = kind.feature();
    let words = format!(
        "rustc --lib --crate-type cdylib --no-default-features --features {feature} --profile web --target {TARGET}"
    );
    run(cargo("source", &words).env("CARGO_ENCODED_RUSTFLAGS", format!("-Ctarget-feature=+simd128{home}")))?;
    let module = cache.join("target").join(TARGET).join("web/tilebeam.wasm");
    let unfinished = cache.join("unfinished");
    run(cargo("source/bindgen", "run --").arg(module).arg(&unfinished))?;
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    fs::rename(unfinished, folder)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unpacking_leaves_no_module_of_another_release() {
        // A program that has the runtime built in holds no source.
        if SOURCE.is_empty() {
            return;
        }
        let cache = tempfile::tempdir().unwrap();
        let modules = cache.path().join("source/src");
        fs::create_dir_all(&modules).unwrap();
        fs::write(modules.join("kit.rs"), "").unwrap();
        unpack(cache.path()).unwrap();
        assert!(modules.join("kit/mod.rs").exists() && !modules.join("kit.rs").exists());
    }
}
