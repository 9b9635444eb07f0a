//! Builds a game that is written in Rust for browsers. Its program takes the place of the runtime.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

use super::Site;
use super::runtime::{cache_folder, cargo_for_web, find_tools, finish, lock, read_built};
use crate::cli::Failure;

/// The game's own manifest need know nothing of the web, so the profile is given on the command line.
const PROFILE: [&str; 6] =
    ["inherits='release'", "opt-level='z'", "lto=true", "codegen-units=1", "panic='abort'", "strip='debuginfo'"];

/// Returns the name of the program, and its files.
pub(super) fn build(manifest: &Path, example: Option<&str>, bin: Option<&str>) -> Result<(String, Site), Failure> {
    manifest.metadata().map_err(Failure::about(manifest))?;
    find_tools()?;
    let cache = &cache_folder()?;
    let _lock = lock(cache).map_err(Failure::about(cache))?;

    let mut command = cargo_for_web(cache, "build");
    command.arg("--manifest-path").arg(manifest).arg("--message-format=json-render-diagnostics");
    command.args(PROFILE.map(|setting| format!("--config=profile.web.{setting}")));
    command.args(example.map(|name| format!("--example={name}")));
    command.args(bin.map(|name| format!("--bin={name}")));
    let (name, module) =
        only_program(&output_of(&mut command).map_err(Failure::about(manifest))?).map_err(Failure::about(manifest))?;

    let folder = cache.join("program");
    let finished = lock_file(manifest).and_then(|lock| finish(cache, &module, &lock, &folder));
    let files = finished.and_then(|()| read_built(&folder)).map_err(Failure::about(manifest))?;
    Ok((name, files))
}

fn output_of(cargo: &mut Command) -> io::Result<String> {
    let output = cargo.stdout(Stdio::piped()).stderr(Stdio::inherit()).output()?;
    if !output.status.success() {
        return Err(io::Error::other("it did not build for the web; cargo's messages above say why"));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// Finds the name and the file of the one program among what cargo says that it has built.
fn only_program(messages: &str) -> Result<(String, PathBuf), &'static str> {
    let mut programs = Vec::new();
    for message in messages.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok()) {
        if let (Some(name), Some(file)) = (message["target"]["name"].as_str(), message["executable"].as_str()) {
            programs.push((name.to_owned(), PathBuf::from(file)));
        }
    }
    if programs.len() > 1 {
        return Err("it has several programs; choose one with --bin");
    }
    programs.pop().ok_or("it has no program; choose an example with --example")
}

/// Reads the `Cargo.lock` of the workspace that a package is in.
fn lock_file(manifest: &Path) -> io::Result<toml::Table> {
    let mut locate = Command::new("cargo");
    locate.args(["locate-project", "--workspace", "--message-format=plain", "--manifest-path"]).arg(manifest);
    let root = PathBuf::from(output_of(&mut locate)?.trim_end());
    toml::from_slice(&fs::read(root.with_file_name("Cargo.lock"))?).map_err(io::Error::other)
}
