//! The manual's examples and links.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tilebeam::Sound;

use crate::BINARY;
use crate::support::{folder, repository, write};

fn pages() -> Vec<(PathBuf, String)> {
    let paths =
        fs::read_dir(repository("docs")).unwrap().map(|entry| entry.unwrap().path()).chain([repository("README.md")]);
    paths.filter_map(|path| Some((path.clone(), fs::read_to_string(path).ok()?.replace('\r', "")))).collect()
}

fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    page.split("```").skip(1).step_by(2).filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

fn copy(from: &Path, to: &Path) {
    match fs::read_dir(from) {
        Ok(entries) => {
            entries.map(|entry| entry.unwrap().file_name()).for_each(|name| copy(&from.join(&name), &to.join(&name)))
        }
        Err(_) => write(to, fs::read(from).unwrap()),
    }
}

/// The arguments of a line that needs no window or speaker.
fn arguments(line: &str) -> Option<Vec<&str>> {
    let pieces = line.trim().strip_prefix("tilebeam ")?.split(['"', '\'']).zip([false, true].into_iter().cycle());
    let words =
        pieces.flat_map(|(piece, quoted)| if quoted { vec![piece] } else { piece.split_whitespace().collect() });
    Some(words.take_while(|word| *word != "#").collect::<Vec<_>>()).filter(|words| {
        ["run", "render", "check", "new", "pack", "solve"].contains(&words[0])
            || (words[0] == "sound" && words.contains(&"--wav"))
            || words.contains(&"--headless")
    })
}

#[test]
fn the_commands_work() {
    let mut count = 0;
    for (path, page) in pages() {
        let lines: Vec<_> = blocks(&page, "sh").into_iter().flat_map(str::lines).filter_map(arguments).collect();
        let scratch = folder(&[]);
        for name in ["maps", "roms", "examples"].into_iter().filter(|_| !lines.is_empty()) {
            copy(&repository(name), &scratch.path().join(name));
        }
        for words in lines {
            let output = Command::new(BINARY).args(&words).current_dir(&scratch).output().unwrap();
            assert!(
                output.status.success(),
                "{}: {words:?}: {}",
                path.display(),
                String::from_utf8_lossy(&output.stderr)
            );
            count += 1;
        }
    }
    assert!(count > 15, "{count}");
}

#[test]
fn the_scripts_compile_the_sounds_play_and_the_manifests_parse() {
    type Check = fn(&str) -> Result<(), String>;
    let compiles = |text: &str| {
        // The test of the recipes runs one that imports another, with that other.
        if text.contains("\nimport ") {
            return Ok(());
        }
        let load = |manifest, name| {
            tilebeam::load(folder(&[("tilebeam.toml", manifest), ("a.rhai", ""), (name, text)]).path())
        };
        let name = if text.contains("(me") && text.contains("fn on_") { "actors/a.rhai" } else { "a.rhai" };
        load("rules = 2\nscript = 'a.rhai'", name)
            .or_else(|_| load("rules = 2\nscript = 'a.rhai'", "a.rhai"))
            .map(drop)
            .map_err(|error| error.to_string())
    };
    let checks: [(&str, Check); 4] = [
        ("rhai", compiles),
        ("mml", |text| Sound::mml(text).map(drop).map_err(|error| error.to_string())),
        ("sfx", |text| Sound::effect(text).map(drop).map_err(|error| error.to_string())),
        ("toml", |text| text.parse::<toml::Table>().map(drop).map_err(|error| error.to_string())),
    ];
    let pages = pages();
    for (language, check) in checks {
        let examples: Vec<_> = pages.iter().flat_map(|(_, page)| blocks(page, language)).collect();
        assert!(!examples.is_empty(), "{language}");
        examples.into_iter().for_each(|text| assert_eq!(check(text), Ok(()), "{text}"));
    }
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let anchor = |heading: &str| {
        heading.trim().to_lowercase().replace(' ', "-").replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), "")
    };
    let mut broken = Vec::new();
    for (path, page) in pages() {
        let prose: String = page.split("```").step_by(2).collect();
        for link in
            prose.split("](").skip(1).filter_map(|rest| rest.split(')').next()).filter(|link| !link.contains("://"))
        {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has = |text: String| {
                text.lines().any(|line| line.starts_with('#') && anchor(line.trim_start_matches('#')) == heading)
            };
            if !target.exists() || (!heading.is_empty() && !fs::read_to_string(&target).is_ok_and(has)) {
                broken.push(format!("{}: {link}", path.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}
