//! The shape of the source, which docs/architecture.md draws.

use std::path::{Path, PathBuf};

use crate::support::repository;

/// From the bottom up. A module may use only those in earlier rows, so no two can use each other.
const LAYERS: &[&[&str]] = &[
    &["math", "pace", "rules"],
    &["input", "ppu", "apu"],
    &["level"],
    &["physics", "rom"],
    &["console"],
    &["world", "replay"],
    &["kit"],
    &["script", "reach"],
    &["flow"],
    &["files"],
    &["import", "capture", "net"],
    &["package", "inspect"],
    &["solve", "lab"],
    &["frontend"],
    &["host"],
];

struct Source {
    /// Its path under `src`, with forward slashes.
    path: String,
    /// The top module that it belongs to.
    module: String,
    /// Its text without comments.
    code: String,
}

impl Source {
    fn must_not_name(&self, words: &[&str]) {
        for word in words {
            assert!(!self.code.contains(word), "{} names {word}", self.path);
        }
    }
}

fn rust_files(folder: &Path, found: &mut Vec<PathBuf>) {
    for entry in std::fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            rust_files(&path, found);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            found.push(path);
        }
    }
}

/// The files of the library whose paths start so. There must be some, or a check of them would be of nothing.
fn sources(prefix: &str) -> Vec<Source> {
    let mut files = Vec::new();
    rust_files(&repository("src"), &mut files);
    let mut sources = Vec::new();
    for file in files {
        let path = file.strip_prefix(repository("src")).unwrap().to_str().unwrap().replace('\\', "/");
        let module = path.split(['/', '.']).next().unwrap().to_owned();
        if path.starts_with(prefix) && !["lib", "main", "cli"].contains(&module.as_str()) {
            let text = std::fs::read_to_string(&file).unwrap();
            let lines: Vec<_> = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
            sources.push(Source { path, module, code: lines.join("\n") });
        }
    }
    assert!(!sources.is_empty(), "there is no src/{prefix}");
    sources
}

fn layer(module: &str) -> Option<usize> {
    LAYERS.iter().position(|layer| layer.contains(&module))
}

#[test]
fn a_module_uses_only_the_layers_below_its_own() {
    for Source { path, module, code } in sources("") {
        let own = layer(&module).unwrap_or_else(|| panic!("{module} is in no layer"));
        for rest in code.split("crate::").skip(1) {
            let used = rest.split(|letter: char| !letter.is_alphanumeric()).next().unwrap();
            let is_below = layer(used).is_some_and(|used| used < own);
            assert!(used == module || is_below || (module == "host" && used == "Result"), "{path} uses crate::{used}");
        }
        assert!(module == "kit" || !code.contains("tilebeam::"), "{path} goes round the layers");
    }
}

#[test]
fn only_the_hosts_name_a_platform() {
    for source in sources("") {
        if !source.path.starts_with("host/native/") {
            source.must_not_name(&["winit", "pixels::", "gilrs", "softbuffer", "rodio"]);
        }
        if !source.path.starts_with("host/web/") {
            source.must_not_name(&["wasm_bindgen"]);
        }
    }
}

#[test]
fn what_runs_a_tick_has_no_clock_no_files_and_no_chance_order() {
    for source in sources("") {
        // A `reference.rs` is a test that keeps a page of the manual in step.
        if layer(&source.module) < layer("files") && !source.path.ends_with("reference.rs") {
            source.must_not_name(&[
                "Instant",
                "SystemTime",
                "std::fs",
                "std::thread",
                "std::env",
                "collections::HashMap",
            ]);
        }
    }
}

#[test]
fn no_state_depends_on_the_width_of_a_pointer() {
    for module in ["console/", "world/", "kit/", "script/", "flow/"] {
        for source in sources(module) {
            source.must_not_name(&["size_of"]);
        }
    }
}

#[test]
fn the_clock_the_disk_and_the_network_are_reached_only_through_the_host() {
    for source in sources("frontend/").into_iter().chain(sources("net/")) {
        source.must_not_name(&["Instant", "SystemTime", "std::fs", "std::env", "println!", "UdpSocket", "TcpStream"]);
    }
}

#[test]
fn nothing_is_global_or_downcast() {
    for source in sources("") {
        source.must_not_name(&["static mut", "thread_local", "dyn Any", "any::Any", "downcast"]);
    }
}

#[test]
fn nothing_in_a_rom_can_change() {
    for source in sources("rom/") {
        source.must_not_name(&["Mutex", "RwLock", "Cell<", "Atomic"]);
    }
}

#[test]
fn only_the_tiled_reader_names_the_tiled_crate() {
    for source in sources("") {
        if !source.path.starts_with("import/tiled/") {
            source.must_not_name(&["use tiled", " tiled::", "<tiled::", "(tiled::", "&tiled::"]);
        }
    }
}
