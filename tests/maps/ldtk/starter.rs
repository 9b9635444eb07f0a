//! The project that `new --editor ldtk` makes.

use std::collections::BTreeSet;
use std::fs;

use tilebeam::internal::{Template, create_project};
use tilebeam::{Console, Flow, Progress};

use super::playing::play;
use super::*;

fn made(template: Template) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    create_project(folder.path().join("game"), template, "tilebeam").unwrap();
    folder
}

fn read(folder: &tempfile::TempDir, file: &str) -> Value {
    serde_json::from_slice(&fs::read(folder.path().join("game").join(file)).unwrap()).unwrap()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

/// Collects the values of a member, wherever it is.
fn collect<'a>(value: &'a Value, name: &str, found: &mut Vec<&'a Value>) {
    found.extend(value.get(name));
    let members = value.as_object().into_iter().flat_map(|members| members.values());
    members.chain(value.as_array().into_iter().flatten()).for_each(|child| collect(child, name, found));
}

#[test]
fn it_has_all_that_the_schema_requires_and_its_numbers_agree() {
    let project = read(&made(Template::LdtkPlatformer), "game.ldtk");
    // That crate's types are generated from LDtk's schema.
    serde_json::from_value::<ldtk2::Ldtk>(project.clone()).unwrap();

    let mut uids = Vec::new();
    collect(&project, "uid", &mut uids);
    // A group of IntGrid values is numbered within its layer.
    let distinct: BTreeSet<u64> = uids.iter().map(|uid| uid.as_u64().unwrap()).collect();
    assert_eq!(distinct.len(), uids.len() - 1);
    assert!(distinct.last() < project["nextUid"].as_u64().as_ref());
    let mut used = Vec::new();
    ["defUid", "layerDefUid", "levelId"].iter().for_each(|name| collect(&project, name, &mut used));
    assert!(used.len() > 30 && used.iter().all(|uid| distinct.contains(&uid.as_u64().unwrap())));
}

#[test]
fn it_knows_every_class_and_property_that_the_tiled_project_does() {
    let for_ldtk = read(&made(Template::LdtkPlatformer), "game.ldtk");
    let for_tiled = read(&made(Template::Platformer), "game.tiled-project");
    let names = |items: &Value, key: &str| -> BTreeSet<String> {
        list(items).iter().map(|item| item[key].to_string()).collect()
    };
    let terrain = list(&for_ldtk["defs"]["layers"]).iter().find(|layer| layer["identifier"] == "terrain").unwrap();
    let painted =
        &names(&terrain["intGridValues"], "identifier") | &names(&terrain["intGridValuesGroups"], "identifier");
    for class in
        list(&for_tiled["propertyTypes"]).iter().filter(|class| class["type"] == "class" && class["name"] != "scenery")
    {
        let entity = list(&for_ldtk["defs"]["entities"]).iter().find(|entity| entity["identifier"] == class["name"]);
        let fields = if class["name"] == "level" {
            Some(&for_ldtk["defs"]["levelFields"])
        } else {
            entity.map(|entity| &entity["fieldDefs"])
        };
        match fields {
            Some(fields) => {
                assert_eq!(names(fields, "identifier"), names(&class["members"], "name"), "{}", class["name"])
            }
            None => assert!(painted.contains(&class["name"].to_string()), "{}", class["name"]),
        }
    }
}

#[test]
fn the_buttons_that_win_the_tiled_starter_win_it_too() {
    let folder = made(Template::LdtkPlatformer);
    let (rom, report) = LoadOptions::default().load(folder.path().join("game")).unwrap();
    assert_eq!(report.warnings, []);
    assert_eq!(Vec::from_iter(rom.level_names()), ["first", "second"]);
    for (number, buttons) in
        [include_str!("../../wins/template/first.input"), include_str!("../../wins/template/second.input")]
            .iter()
            .enumerate()
    {
        let rom = rom.at_level(number).unwrap();
        let mut console = Console::new(rom.clone(), Flow::in_level(&rom, Progress::default()));
        let buttons: Vec<&str> = buttons.lines().filter(|line| !line.starts_with('#')).collect();
        assert!(play(&mut console, &buttons.join(",")).contains(&"goal".to_owned()));
    }
}
