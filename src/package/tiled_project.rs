//! Writes the `.tiled-project` file that teaches Tiled the engine's classes and their properties.
//!
//! It is made from the same tables that the importer reads, so the two cannot drift apart.

use serde_json::{Value, json};

use crate::import::ambience;
use crate::import::infer::words::TERRAIN;
use crate::import::infer::{BELT, MAP_PROPS, MASK, SCENERY};
use crate::kit::vocabulary::{self, CLASSES, Holds, Prop};
use crate::rules::RulesVersion;

// Tiled draws the objects of a class in its colour, which is written as #AARRGGBB.
const GREY: &str = "#ffa0a0a4";
const TERRAIN_COLOR: &str = "#ff55a84b";
const ENEMY_COLOR: &str = "#ffe2444d";
const ACTOR_COLOR: &str = "#ffffc93f";
const SCRIPTED_COLOR: &str = "#ffa35bcb";

/// These are the things that can be given a class of terrain or of actor.
const PLACEABLE: &[&str] = &["object", "tile", "layer"];
/// For these properties Tiled is to offer a file chooser.
const FILE_PROPS: [&str; 3] = ["map", "music", "script"];

/// `program` is what Tiled is to run, and `scripted_classes` are the classes of the project's own.
pub(super) fn tiled_project(program: &str, scripted_classes: &[&str]) -> Value {
    let mut types = enum_types();
    types.extend(class_types(scripted_classes));
    for (index, property_type) in types.iter_mut().enumerate() {
        property_type["id"] = json!(index + 1);
    }
    json!({
        "automappingRulesFile": "",
        "commands": [
            command("Play this map", program, "play %mapfile", "F6"),
            command("Check this map", program, "check %mapfile", "F7"),
        ],
        "extensionsPath": "extensions",
        "folders": ["."],
        "propertyTypes": types,
    })
}

fn command(name: &str, program: &str, arguments: &str, shortcut: &str) -> Value {
    json!({
        "name": name,
        "command": program,
        "arguments": arguments,
        "shortcut": shortcut,
        "enabled": true,
        "saveBeforeExecute": true,
        "showOutput": true,
        "workingDirectory": "%mappath",
    })
}

pub(super) fn map_props() -> impl Iterator<Item = &'static Prop> {
    MAP_PROPS
        .iter()
        .chain(vocabulary::map_props(RulesVersion::NEWEST))
        .chain(ambience::props(crate::rules::RulesVersion::NEWEST))
        .chain(vocabulary::hero_props(RulesVersion::NEWEST))
}

fn enum_name(prop_name: &str) -> String {
    format!("{prop_name} choice")
}

/// Returns an enum for each property that holds one of a few words, so that Tiled offers them in a list.
fn enum_types() -> Vec<Value> {
    let class_props = CLASSES.iter().flat_map(|class| class.props_under(RulesVersion::NEWEST));
    let mut choices = Vec::new();
    for prop in class_props.chain(map_props()) {
        if let Holds::Choice(words) = prop.holds {
            choices.push((prop.name, words));
        }
    }
    choices.sort_unstable();
    // Properties of one name have the same words, though their defaults may differ.
    choices.dedup_by_key(|(name, _)| *name);
    choices.into_iter().map(|(name, words)| enum_type(name, words)).collect()
}

fn enum_type(prop_name: &str, words: &[&str]) -> Value {
    json!({
        "name": enum_name(prop_name),
        "type": "enum",
        "storageType": "string",
        "values": words,
        "valuesAsFlags": false,
    })
}

fn class_types(scripted_classes: &[&str]) -> Vec<Value> {
    let mut types = vec![
        class_type("level", GREY, &["map"], map_props()),
        class_type("scenery", GREY, &["layer"], [&SCENERY, &MASK]),
    ];
    for &(name, ..) in &TERRAIN {
        let is_actor_too = vocabulary::find(name.into(), RulesVersion::NEWEST).is_some();
        if !is_actor_too {
            let props = if name == "conveyor" { vec![&BELT] } else { Vec::new() };
            types.push(class_type(name, TERRAIN_COLOR, PLACEABLE, props));
        }
    }
    for class in CLASSES {
        let color = if class.kind.is_enemy() { ENEMY_COLOR } else { ACTOR_COLOR };
        types.push(class_type(
            class.name,
            color,
            PLACEABLE,
            class.props_under(RulesVersion::NEWEST).chain(vocabulary::ANY_ACTOR),
        ));
    }
    for name in scripted_classes {
        types.push(class_type(name, SCRIPTED_COLOR, PLACEABLE, [&vocabulary::REMEMBER]));
    }
    types
}

fn class_type<'a>(name: &str, color: &str, used_as: &[&str], props: impl IntoIterator<Item = &'a Prop>) -> Value {
    let members: Vec<_> = props.into_iter().map(member).collect();
    json!({
        "name": name,
        "type": "class",
        "color": color,
        "drawFill": true,
        "useAs": used_as,
        "members": members,
    })
}

/// Describes one property of a class, with its default value.
fn member(prop: &Prop) -> Value {
    let name = prop.name;
    match prop.holds {
        Holds::Flag(default) => json!({"name": name, "type": "bool", "value": default}),
        Holds::Number { default, .. } => json!({"name": name, "type": "float", "value": default}),
        Holds::Text if FILE_PROPS.contains(&name) => json!({"name": name, "type": "file", "value": ""}),
        Holds::Text => json!({"name": name, "type": "string", "value": ""}),
        Holds::Objects => json!({"name": name, "type": "object", "value": 0}),
        Holds::Choice(words) => {
            json!({"name": name, "type": "string", "propertyType": enum_name(name), "value": words[0]})
        }
    }
}
