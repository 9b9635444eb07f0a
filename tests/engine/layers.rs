//! The shape of the source.

use std::path::{Path, PathBuf};

use crate::support::repository;

const LAYERS: [&[&str]; 14] = [
    &["math", "pace"],
    &["input", "ppu", "apu"],
    &["level"],
    &["physics", "rom"],
    &["console"],
    &["world", "replay"],
    &["kit"],
    &["script"],
    &["flow"],
    &["import"],
    &["inspect"],
    &["solve", "lab"],
    &["deck"],
    &["host", "web"],
];

fn sources(path: &Path) -> Vec<PathBuf> {
    match std::fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => Vec::from_iter(path.extension().is_some_and(|extension| extension == "rs").then(|| path.to_owned())),
    }
}

/// Each file of the library with its top module, and its text without comments.
fn modules() -> Vec<(PathBuf, String, String)> {
    let files = sources(&repository("src")).into_iter().filter_map(|path| {
        let module = path.strip_prefix(repository("src")).unwrap().iter().next().unwrap().to_str().unwrap().to_owned();
        let text = std::fs::read_to_string(&path).unwrap();
        let code = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n");
        (!["lib.rs", "main.rs", "cli"].contains(&module.as_str())).then_some((path, module, code))
    });
    files.collect()
}

fn layer(module: &str) -> Option<usize> {
    LAYERS.iter().position(|layer| layer.contains(&module))
}

#[test]
fn a_module_uses_only_the_layers_below_its_own() {
    for (path, module, code) in modules() {
        let own = layer(&module).unwrap_or_else(|| panic!("{module} is in no layer"));
        for used in code.split("crate::").skip(1).map(|rest| rest.split(|c: char| !c.is_alphanumeric()).next().unwrap())
        {
            let allowed =
                used == module || layer(used).is_some_and(|used| used < own) || (module == "host" && used == "Result");
            assert!(allowed, "{} uses crate::{used}", path.display());
        }
        assert!(module == "kit" || !code.contains("tilebeam::"), "{} goes round the layers", path.display());
    }
}

#[test]
fn only_the_host_names_the_platform_and_the_console_has_no_clock_or_files() {
    for (path, module, code) in modules() {
        let mut banned =
            if module == "host" { vec![] } else { vec!["winit", "pixels::", "gilrs", "softbuffer", "rodio"] };
        // A `reference.rs` is a test that keeps a page of the manual in step.
        if layer(&module) < layer("import") && !path.ends_with("reference.rs") {
            banned.extend([
                "Instant",
                "SystemTime",
                "std::fs",
                "std::thread",
                "std::env",
                "collections::HashMap",
                "static mut",
                "thread_local",
            ]);
        }
        banned.iter().for_each(|word| assert!(!code.contains(word), "{} names {word}", path.display()));
    }
}
