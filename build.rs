//! Lists the files that are built into the program.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;

/// What every game may need, and so all that the runtime for browsers has.
const STOCK: [&str; 4] = ["roms/stock", "maps/art", "maps/meadow.tmx", "maps/meadow.mml"];
/// With the stock files, what `export --web` builds that runtime from.
const SOURCE: [&str; 6] = ["Cargo.toml", "Cargo.lock", "build.rs", "examples/smallest.rs", "examples/policy.rs", "src"];
/// Names a folder with a runtime that is built already, to put in the program.
const RUNTIME_VARIABLE: &str = "TILEBEAM_WEB_RUNTIME";

fn list(path: &str, found: &mut Vec<String>) -> std::io::Result<()> {
    if !Path::new(path).is_dir() {
        found.extend(Path::new(path).exists().then(|| path.into()));
        return Ok(());
    }
    for entry in std::fs::read_dir(path)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        // Editors leave these behind.
        if !name.starts_with('.') && !name.ends_with('~') && !name.ends_with(".tiled-session") {
            list(&format!("{path}/{name}"), found)?;
        }
    }
    Ok(())
}

/// Writes `NAME.rs`, a slice of the path and the bytes of each file under `roots`.
fn embed(name: &str, roots: &[&str]) -> Result<(), Box<dyn Error>> {
    let mut found = Vec::new();
    let mut code = String::new();
    for root in roots.iter().filter(|root| Path::new(root).exists()) {
        println!("cargo::rerun-if-changed={root}");
        list(root, &mut found)?;
    }
    found.sort();
    found.dedup();
    for path in found
        .iter()
        .filter(|path| !["src/cli/", "src/host/native/", "src/main.rs"].iter().any(|part| path.starts_with(part)))
    {
        // The package's folder is looked up anew, since it may be moved without this script running again.
        let folder = if Path::new(path).is_absolute() { "" } else { r#"env!("CARGO_MANIFEST_DIR"), "/","# };
        writeln!(code, "({path:?}, include_bytes!(concat!({folder} {path:?}))),")?;
    }
    Ok(std::fs::write(Path::new(&std::env::var("OUT_DIR")?).join(format!("{name}.rs")), format!("&[\n{code}]"))?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let is_web = std::env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family.contains("wasm"));
    embed("builtin", &[&STOCK[..], if is_web { &[] } else { &["roms"] }].concat())?;
    if std::env::var_os("CARGO_FEATURE_CLI").is_none() {
        return Ok(());
    }
    println!("cargo::rerun-if-env-changed={RUNTIME_VARIABLE}");
    let runtime = std::env::var(RUNTIME_VARIABLE).ok().filter(|folder| !folder.is_empty());
    let files: Vec<_> = runtime
        .iter()
        .flat_map(|folder| ["runtime.js", "runtime_bg.wasm"].map(|name| format!("{folder}/{name}")))
        .collect();
    if let Some(missing) = files.iter().find(|file| !Path::new(file).is_file()) {
        return Err(format!("{RUNTIME_VARIABLE} is set, and there is no {missing}").into());
    }
    embed("runtime", &files.iter().map(String::as_str).collect::<Vec<_>>())?;
    embed("source", &if runtime.is_some() { Vec::new() } else { [&STOCK[..], &SOURCE].concat() })?;
    embed("page", &["web/page"])
}
