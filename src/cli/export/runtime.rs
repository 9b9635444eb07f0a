//! Gets the runtime for browsers: from inside this program, from the cache, or by building it.
//!
//! A program without the runtime holds its source instead, so it needs no checkout.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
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

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// What a runtime runs.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    /// A game whose maps are all Tiled's, whose sounds are all text for the chip, and that has no relay.
    LeanGame,
    Game,
    /// Anything that the web player can be given.
    Full,
    Lab,
}

impl Kind {
    /// A runtime that is built in comes from a folder of this name.
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::LeanGame => "lean",
            Self::Game => "game",
            Self::Full => "full",
            Self::Lab => "lab",
        }
    }

    fn feature(self) -> &'static str {
        match self {
            Self::LeanGame => "web-lean",
            Self::Game => "web",
            Self::Full => "web-full",
            Self::Lab => "web-lab",
        }
    }
}

/// Returns where a runtime that is built from this program's source is kept.
fn folder_of(cache: &Path, kind: Kind) -> PathBuf {
    let mut hasher = Xxh3Default::new();
    for (_, bytes) in SOURCE {
        hasher.update(bytes);
    }
    cache.join(format!("{}-{:016x}", kind.name(), hasher.digest()))
}

pub(super) fn is_built(kind: Kind) -> bool {
    !BUILT.is_empty() || cache_folder().is_ok_and(|cache| folder_of(&cache, kind).join(MODULE).exists())
}

pub(super) fn files(kind: Kind) -> Result<Site, Failure> {
    if !BUILT.is_empty() {
        let own = BUILT.iter().filter(|(path, _)| path.rsplit('/').nth(1) == Some(kind.name()));
        return Ok(own.map(|&(path, bytes)| (file_name(path).into(), bytes.into())).collect());
    }
    let cache = &cache_folder()?;
    let folder = folder_of(cache, kind);
    if let Ok(files) = read_built(&folder) {
        return Ok(files);
    }
    find_tools()?;
    let _lock = lock(cache).map_err(Failure::about(cache))?;
    if read_built(&folder).is_err() {
        say(format_args!("Building the web runtime in {}. That takes some minutes, once.", cache.display()));
        build(cache, &folder, kind).map_err(Failure::about(cache))?;
    }
    read_built(&folder).map_err(Failure::about(&folder))
}

pub(super) fn cache_folder() -> Result<PathBuf, Failure> {
    match directories::ProjectDirs::from("", "", "Tilebeam") {
        Some(folders) => Ok(folders.cache_dir().join("web")),
        None => Err(Failure::new("there is no home folder to build the web runtime in")),
    }
}

/// Keeps two exports at once from building in the same place, until the result is dropped.
pub(super) fn lock(cache: &Path) -> io::Result<fs::File> {
    fs::create_dir_all(cache)?;
    let file = fs::File::create(cache.join("lock"))?;
    file.lock()?;
    Ok(file)
}

pub(super) fn read_built(folder: &Path) -> io::Result<Site> {
    FILES.into_iter().map(|name| Ok((name.into(), fs::read(folder.join(name))?))).collect()
}

pub(super) fn find_tools() -> Result<(), Failure> {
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

/// Lays out the library as a package by itself.
fn unpack(cache: &Path) -> io::Result<()> {
    // Another release may have left a module here that this one has moved, and Rust refuses to find a module twice.
    let modules = cache.join("source/src");
    if modules.exists() {
        fs::remove_dir_all(modules)?;
    }

    let mut manifest = source("Cargo.toml")?;
    manifest.retain(|key, _| !["bin", "example", "test", "bench"].contains(&key));
    let library = format!("{manifest}\n[workspace]\n");
    for &(path, bytes) in SOURCE {
        write_if_changed(
            &cache.join("source").join(path),
            if path == "Cargo.toml" { library.as_bytes() } else { bytes },
        )?;
    }
    Ok(())
}

/// Cargo goes by dates, so what has not changed is not written.
fn write_if_changed(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if fs::read(path).ok().as_deref() == Some(bytes) {
        return Ok(());
    }
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    fs::write(path, bytes)
}

/// Makes a command of cargo's that builds in the cache, and keeps standard output clear.
fn cargo(cache: &Path) -> Command {
    let mut command = Command::new("cargo");
    command.env("CARGO_TARGET_DIR", cache.join("target")).stdout(Stdio::from(io::stderr()));
    command
}

/// Makes one that builds for browsers, with the `web` profile.
pub(super) fn cargo_for_web(cache: &Path, subcommand: &str) -> Command {
    // The places of panics would otherwise tell every player the name of the author's home folder.
    let home =
        std::env::home_dir().map(|home| format!("\x1f--remap-path-prefix={}=~", home.display())).unwrap_or_default();
    let mut command = cargo(cache);
    command.args([subcommand, "--profile", "web", "--target", TARGET]);
    command.env("CARGO_ENCODED_RUSTFLAGS", format!("-Ctarget-feature=+simd128{home}"));
    command
}

fn run(command: &mut Command) -> io::Result<()> {
    if command.status()?.success() {
        return Ok(());
    }
    Err(io::Error::other("the web runtime did not build; cargo's messages above say why"))
}

fn build(cache: &Path, folder: &Path, kind: Kind) -> io::Result<()> {
    unpack(cache)?;
    let words = ["--lib", "--crate-type", "cdylib", "--no-default-features", "--features", kind.feature()];
    run(cargo_for_web(cache, "rustc").args(words).current_dir(cache.join("source")))?;
    let module = cache.join("target").join(TARGET).join("web/tilebeam.wasm");
    finish(cache, &module, &source("Cargo.lock")?, folder)
}

/// Turns a compiled module into a runtime in `folder`. The tool that does so must match the module's wasm-bindgen, so
/// it is built for the version in the module's `Cargo.lock`.
pub(super) fn finish(cache: &Path, module: &Path, lock: &toml::Table, folder: &Path) -> io::Result<()> {
    let mut packages = lock.get("package").and_then(toml::Value::as_array).into_iter().flatten();
    let bindgen = packages.find(|package| package.get("name") == Some(&"wasm-bindgen".into()));
    let Some(version) = bindgen.and_then(|package| package.get("version")?.as_str()) else {
        return Err(io::Error::other("it does not depend on tilebeam"));
    };
    let manifest = format!(
        "package = {{ name = 'bindgen', edition = '2024' }}\nworkspace = {{}}\nprofile.dev.debug = false\n\
         profile.dev.package.bindgen.opt-level = 2\n\
         dependencies.wasm-bindgen-cli-support = '={version}'\n\
         dependencies.wasmparser = '0.245'\n\
         dependencies.wasm-encoder = {{ version = '0.245', features = ['wasmparser'] }}\n"
    );
    let tool = cache.join("source/bindgen");
    write_if_changed(&tool.join("Cargo.toml"), manifest.as_bytes())?;
    write_if_changed(&tool.join("src/main.rs"), BINDGEN)?;

    let unfinished = cache.join("unfinished");
    run(cargo(cache).args(["run", "--"]).arg(module).arg(&unfinished).current_dir(tool))?;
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
