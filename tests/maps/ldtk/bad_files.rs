//! A project that is wrong gets a message that names the file, the place and the cause.

use super::*;
use crate::support::letters;

/// Returns all that loading has to say.
fn complaints(folder: &Folder, text: &str) -> String {
    match newest_rules().load(folder.write("game.ldtk", text)) {
        Ok((_, report)) => report.warnings.iter().map(|warning| format!("{warning}\n")).collect(),
        Err(error) => error.to_string(),
    }
}

fn plain() -> Value {
    one_level([2, 2], &[entities(&[entity("player", [0, 0], &[])]), tiles(&[tile(0, 8, 0)]), int_grid(&["..", "##"])])
}

#[test]
fn each_wrong_value_is_named_with_its_line() {
    let huge_field = json!([field("note", "String", json!("a".repeat(1 << 20)))]);
    for (pointer, value, severity, cause) in [
        ("/jsonVersion", json!("2.0.0"), "error", "saved by LDtk 2.0, and the newest that is known is 1.5"),
        ("/jsonVersion", json!("1.10.0"), "warning", "saved by LDtk 1.10"),
        ("/jsonVersion", json!("new"), "error", "`new` is no version"),
        ("/levels/0/pxWid", json!(1e9), "error", "expected a number from 0 to 4194304"),
        ("/levels/0/pxWid", json!(4_000_000), "error", "too many columns or rows"),
        ("/levels/0/layerInstances", Value::Null, "error", "level `One` has no layers"),
        (
            "/levels/0/layerInstances/0/entityInstances/0/fieldInstances",
            huge_field,
            "error",
            "too many bytes in a field",
        ),
        (
            "/levels/0/layerInstances/0/entityInstances/0/defUid",
            json!(9),
            "warning",
            "does not define the entity `player`",
        ),
        ("/levels/0/layerInstances/1/__gridSize", json!(0), "error", "expected a number from 1 to 4096"),
        ("/levels/0/layerInstances/1/__type", json!("Voxels"), "warning", "unknown type `Voxels`"),
        ("/levels/0/layerInstances/1/__tilesetDefUid", json!(9), "warning", "has no tileset"),
        ("/levels/0/layerInstances/1/gridTiles/0/src/0", json!(64), "warning", "outside its tileset's image"),
        ("/levels/0/layerInstances/1/gridTiles/0/px", json!("here"), "error", "a value is wrong"),
        ("/levels/0/layerInstances/2/intGridCsv", json!([1, 1, 1]), "error", "has 3 cells, not 2×2"),
        ("/levels/0/layerInstances/2/intGridCsv/0", json!(77), "warning", "the value 77, which it does not define"),
        ("/levels/0/layerInstances/2/__cWid", json!(1 << 20), "error", "expected a number from"),
        ("/defs/tilesets/0/relPath", json!("gone.png"), "warning", "the image `gone.png` is missing"),
        ("/defs/tilesets/0/pxWid", json!(64), "warning", "is 32×8, not 64×8"),
    ] {
        let mut project = plain();
        *project.pointer_mut(pointer).unwrap() = value;
        let said = complaints(&Folder::new(), &serde_json::to_string_pretty(&project).unwrap());
        let (before, after) = said.split_once("game.ldtk:").unwrap_or_else(|| panic!("{pointer}: {said}"));
        let has_line = after.starts_with(|digit: char| digit.is_ascii_digit());
        assert!(before.starts_with(severity) && has_line && after.contains(cause), "{pointer}: {said}");
    }
}

#[test]
fn a_mistake_is_placed_in_the_file_that_has_it() {
    let folder = Folder::new();
    let [project, second] = sample();
    assert!(complaints(&folder, &project).contains("the level `two.ldtkl` is missing; the game goes without it"));
    folder.write("two.ldtkl", second.replace("\"iid\":\"Two\"", "\"iid\":\"Other\""));
    assert!(complaints(&folder, &project).contains("not the project's level `Two`"));
    assert!(tilebeam::load(folder.path("two.ldtkl")).unwrap_err().to_string().contains("open the project's .ldtk"));
    folder.write("two.ldtkl", ["\n\n", &second[..40]].concat());
    assert!(complaints(&folder, &project).contains("two.ldtkl:3:40: the file is cut short"));

    let text = serde_json::to_string_pretty(&plain())
        .unwrap()
        .replace("\"height\": 8,\n              \"iid\"", "\"height\": -8,\n\"iid\"");
    let line = text.lines().position(|line| line.contains("-8")).unwrap() + 1;
    assert!(complaints(&folder, &text).contains(&format!("game.ldtk:{line}:")));
    for (text, cause) in
        [("", "cut short"), ("[1]", "expected"), ("{}", "no LDtk project"), ("<map/>", "not valid JSON")]
    {
        assert!(complaints(&folder, text).contains(cause), "{text}");
    }
}

#[test]
fn a_small_file_that_asks_for_too_much_is_refused() {
    let speck =
        json!({"__tile": {"tilesetUid": TILESET, "x": 0, "y": 0, "w": 1, "h": 1}, "width": 99_999, "height": 99_999});
    for (mode, cause) in [("Repeat", "too many tiles"), ("Stretch", "too many different pixels")] {
        let vast = with(with(entity("Thing", [0, 0], &[]), speck.clone()), json!({"def": {"tileRenderMode": mode}}));
        let said = complaints(&Folder::new(), &one_level([2, 2], &[entities(&[vast])]).to_string());
        assert!(said.contains(cause), "{said}");
    }
    let said = complaints(&Folder::new(), &project("Free", &vec![level("One", [1, 1], &[]); 1025]).to_string());
    assert!(said.contains("the limit is 1024"), "{said}");
}

#[test]
fn what_can_have_no_effect_gets_a_message() {
    let leading = |class: &str, fields: &[Value]| {
        let first = level("One", [2, 2], &[entities(&[entity(class, [0, 0], fields)]), int_grid(&["..", "##"])]);
        let second = level("Cave", [2, 2], &[entities(&[entity("gate", [0, 0], &[])])]);
        complaints(&Folder::new(), &project("LinearHorizontal", &[first, second]).to_string())
    };
    assert!(leading("door", &[field("map", "String", json!("Caves"))]).contains("did you mean `Cave`?"));
    assert!(
        leading("switch", &[field("target", "EntityRef", reference("Cave", "gate0"))])
            .contains("that is another level")
    );
    assert!(leading("switch", &[field("target", "EntityRef", reference("One", "gone"))]).contains("does not exist"));
    assert!(leading("coin", &[field("shine", "Gradient", json!(1))]).contains("unknown type `Gradient`"));
}

#[test]
fn a_missing_image_is_a_placeholder() {
    let text = plain().to_string().replace("t.png", "gone.png");
    assert_eq!(letters(&Folder::new().render("game.ldtk", text).0), ".M/RR");
}
