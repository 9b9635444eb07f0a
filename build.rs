//! Lists the files that are built into the program: the bundled games, the starter project and the meadow.

use std::fmt::Write;
use std::path::Path;

const BUILT_IN: [&str; 4] = ["roms", "maps/art", "maps/meadow.tmx", "maps/meadow.mml"];

fn list(path: &str, found: &mut Vec<String>) -> std::io::Result<()> {
    if !Path::new(path).is_dir() {
        found.push(path.into());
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

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut found, mut code) = (Vec::new(), String::new());
    for path in BUILT_IN {
        println!("cargo::rerun-if-changed={path}");
        list(path, &mut found)?;
    }
    found.sort();
    for path in found {
        writeln!(code, r#"({path:?}, include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/", {path:?}))),"#)?;
    }
    Ok(std::fs::write(Path::new(&std::env::var("OUT_DIR")?).join("builtin.rs"), format!("&[\n{code}]"))?)
}
