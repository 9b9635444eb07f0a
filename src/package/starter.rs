//! Makes a new project: the files of `roms/template`, and a Tiled project that knows the whole vocabulary.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use serde_json::{Value, json};

use crate::files::Builtin;
use crate::import::ambience;
use crate::import::infer::words::TERRAIN;
use crate::import::infer::{BELT, MAP_PROPS, MASK, SCENERY};
use crate::kit::vocabulary::{self, CLASSES, Holds, Prop};

const TEMPLATE: &str = "roms/template/";
/// What the template's manifest has in the place of a title.
const TITLE: &str = "\"My game\"";

fn member(prop: &Prop) -> Value {
    let (kind, value) = match prop.holds {
        Holds::Flag(default) => ("bool", json!(default)),
        Holds::Number { default, .. } => ("float", json!(default)),
        Holds::Text if ["map", "music", "script"].contains(&prop.name) => ("file", json!("")),
        Holds::Text => ("string", json!("")),
        Holds::Objects => ("object", json!(0)),
        Holds::Choice(words) => {
            return json!({"name": prop.name, "type": "string", "propertyType": format!("{} choice", prop.name), "value": words[0]});
        }
    };
    json!({"name": prop.name, "type": kind, "value": value})
}

/// `program` is what Tiled is to run, and `scripted` are the classes of the project's own.
fn tiled_project<'a>(program: &str, scripted: impl Iterator<Item = &'a str>) -> Value {
    let of_map: Vec<_> =
        MAP_PROPS.iter().chain(vocabulary::MAP_PROPS).chain(ambience::PROPS).chain(vocabulary::HERO).collect();
    let mut choices: Vec<_> = CLASSES
        .iter()
        .flat_map(|class| class.props)
        .chain(of_map.iter().copied())
        .filter_map(|prop| {
            let Holds::Choice(words) = prop.holds else { return None };
            Some((prop.name, words))
        })
        .collect();
    choices.sort_unstable();
    choices.dedup();
    let class = |name: &str, color: &str, uses: &[&str], props: Vec<&Prop>| json!({"name": name, "type": "class", "color": color, "drawFill": true, "useAs": uses, "members": props.into_iter().map(member).collect::<Vec<_>>()});
    let placed = ["object", "tile", "layer"];
    let types = choices
        .into_iter()
        .map(|(name, words)| json!({"name": format!("{name} choice"), "type": "enum", "storageType": "string", "values": words, "valuesAsFlags": false}))
        .chain([class("level", "#ffa0a0a4", &["map"], of_map), class("scenery", "#ffa0a0a4", &["layer"], vec![&SCENERY, &MASK])])
        .chain(TERRAIN.iter().filter(|(name, ..)| vocabulary::find((*name).into(), crate::rules::RulesVersion::NEWEST).is_none()).map(|&(name, ..)| {
            class(name, "#ff55a84b", &placed, if name == "conveyor" { vec![&BELT] } else { Vec::new() })
        }))
        .chain(CLASSES.iter().map(|own| class(own.name, if own.kind.is_enemy() { "#ffe2444d" } else { "#ffffc93f" }, &placed, own.props.iter().collect())))
        .chain(scripted.map(|name| class(name, "#ffa35bcb", &placed, Vec::new())));
    let types = types.zip(1..).map(|(mut own, id)| {
        own["id"] = json!(id);
        own
    });
    let command = |name: &str, arguments: &str, shortcut: &str| json!({"name": name, "command": program, "arguments": arguments, "shortcut": shortcut, "enabled": true, "saveBeforeExecute": true, "showOutput": true, "workingDirectory": "%mappath"});
    json!({
        "automappingRulesFile": "",
        "commands": [command("Play this map", "play %mapfile", "F6"), command("Check this map", "check %mapfile", "F7")],
        "extensionsPath": "extensions",
        "folders": ["."],
        "propertyTypes": types.collect::<Vec<_>>(),
    })
}

/// Makes a small playable game in a folder, which is created if need be. `program` is how Tiled is to start `tilebeam`.
///
/// If any of its files is there already, nothing is written.
pub fn create_project(folder: impl AsRef<Path>, program: &str) -> io::Result<()> {
    let folder = folder.as_ref();
    let name = crate::files::tidy(&std::path::absolute(folder)?)
        .file_name()
        .map_or("game".into(), |name| name.to_string_lossy().into_owned());
    let template = || Builtin::FILES.iter().filter_map(|&(path, bytes)| Some((path.strip_prefix(TEMPLATE)?, bytes)));
    let scripted = template().filter_map(|(path, _)| path.strip_prefix("actors/")?.strip_suffix(".rhai"));
    let titled = |bytes| {
        String::from_utf8_lossy(bytes).replacen(TITLE, &toml::Value::from(name.as_str()).to_string(), 1).into_bytes()
    };
    let mut files: Vec<_> = template()
        .map(|(path, bytes)| {
            (folder.join(path), if path == crate::import::MANIFEST { titled(bytes) } else { bytes.to_vec() })
        })
        .collect();
    files.push((
        folder.join(format!("{name}.tiled-project")),
        serde_json::to_vec_pretty(&tiled_project(program, scripted))?,
    ));
    if let Some((path, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        let message = format!("{} is there already, so nothing was written; choose another folder", path.display());
        return Err(io::Error::new(io::ErrorKind::AlreadyExists, message));
    }
    files.iter().try_for_each(|(path, bytes)| {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::File::create_new(path)?.write_all(bytes)
    })
}
