//! LDtk's projects, from small ones of our own.

mod bad_files;
mod drawing;
mod playing;
mod starter;

use std::path::PathBuf;

use serde_json::{Value, json};
use tilebeam::{Bitmap, LoadOptions, RenderOptions, Report, Rom, RulesVersion};

use crate::support::Folder;

/// The tileset `t.png`, whose four tiles are red, green, blue and white.
const TILESET: i64 = 1;
const ICONS: i64 = 2;
/// The letters that stand for IntGrid values from 1 on, with their names. A `.` is an empty cell.
const VALUES: [(char, Option<&str>, &str); 8] = [
    ('#', Some("walls"), "#FF0000"),
    ('d', Some("dirt"), "#00FF00"),
    ('H', Some("Ladder"), "#0000FF"),
    ('1', None, "#FFFFFF"),
    ('o', Some("coin"), "#FFFF00"),
    ('s', Some("stopFire"), "#00FFFF"),
    ('_', Some("floor"), "#808080"),
    ('~', Some("background"), "#404040"),
];

/// Returns a JSON object with some members added or replaced.
pub(crate) fn with(mut object: Value, members: Value) -> Value {
    object.as_object_mut().unwrap().extend(members.as_object().unwrap().clone());
    object
}

/// A layer of 8×8 cells. Its member `def` has whatever its definition is to have, for [`project`] to move there.
fn layer(name: &str, kind: &str, members: Value) -> Value {
    with(json!({"__identifier": name, "__type": kind, "__cWid": 1, "__cHei": 1, "__gridSize": 8, "def": {}}), members)
}

fn tile(id: i32, x: i32, y: i32) -> Value {
    json!({"px": [x, y], "src": [8 * id, 0], "t": id, "f": 0})
}

fn tiles(tiles: &[Value]) -> Value {
    layer("Tiles", "Tiles", json!({"__tilesetDefUid": TILESET, "gridTiles": tiles}))
}

fn int_grid(rows: &[&str]) -> Value {
    let number = |letter| VALUES.iter().position(|value| value.0 == letter).map_or(0, |index| index + 1);
    let cells: Vec<usize> = rows.concat().chars().map(number).collect();
    let values: Vec<Value> = VALUES
        .iter()
        .map(|&(letter, name, color)| json!({"value": number(letter), "identifier": name, "color": color}))
        .collect();
    let members =
        json!({"__cWid": rows[0].len(), "__cHei": rows.len(), "intGridCsv": cells, "def": {"intGridValues": values}});
    layer("Grid", "IntGrid", members)
}

/// An entity of one cell, whose `iid` is its identifier and its column. Its `def` is like a layer's.
fn entity(identifier: &str, [column, row]: [i32; 2], fields: &[Value]) -> Value {
    json!({
        "__identifier": identifier, "iid": format!("{identifier}{column}"), "__grid": [column, row], "__pivot": [0.5, 1],
        "px": [8 * column + 4, 8 * row + 8], "width": 8, "height": 8, "fieldInstances": fields, "def": {},
    })
}

fn entities(entities: &[Value]) -> Value {
    layer("Entities", "Entities", json!({"entityInstances": entities}))
}

fn field(name: &str, kind: &str, value: Value) -> Value {
    json!({"__identifier": name, "__type": kind, "__value": value, "defUid": 7})
}

fn reference(level: &str, iid: &str) -> Value {
    json!({"entityIid": iid, "levelIid": level})
}

/// A level of so many cells, whose `iid` is its name. The frontmost layer comes first.
fn level(name: &str, [columns, rows]: [i32; 2], layers: &[Value]) -> Value {
    json!({"identifier": name, "iid": name, "pxWid": 8 * columns, "pxHei": 8 * rows, "layerInstances": layers})
}

/// Makes a project, with a definition for each layer and each entity of its levels.
fn project(layout: &str, levels: &[Value]) -> Value {
    let mut levels = levels.to_vec();
    let (mut layers, mut kinds) = (Vec::new(), Vec::new());
    for layer in levels.iter_mut().flat_map(|level| level["layerInstances"].as_array_mut().unwrap()) {
        let definition = json!({"uid": layers.len(), "__type": layer["__type"], "gridSize": layer["__gridSize"]});
        layer["layerDefUid"] = json!(layers.len());
        layers.push(with(definition, layer.as_object_mut().unwrap().remove("def").unwrap()));
        for entity in layer.get_mut("entityInstances").and_then(Value::as_array_mut).into_iter().flatten() {
            let definition = json!({"uid": kinds.len(), "width": 8, "height": 8});
            entity["defUid"] = json!(kinds.len());
            kinds.push(with(definition, entity.as_object_mut().unwrap().remove("def").unwrap()));
        }
    }
    let tilesets = json!([
        {"uid": TILESET, "identifier": "t", "relPath": "t.png", "tileGridSize": 8, "pxWid": 32, "pxHei": 8},
        {"uid": ICONS, "identifier": "Internal_Icons", "relPath": null, "embedAtlas": "LdtkIcons", "tileGridSize": 16},
    ]);
    let definitions = json!({"layers": layers, "entities": kinds, "tilesets": tilesets});
    json!({"jsonVersion": "1.5.3", "worldLayout": layout, "defs": definitions, "levels": levels})
}

fn one_level(size: [i32; 2], layers: &[Value]) -> Value {
    project("Free", &[level("One", size, layers)])
}

/// A world that has a little of everything, as the project and the file of its second level.
pub(crate) fn sample() -> [String; 2] {
    let picture = json!({"__tile": {"tilesetUid": TILESET, "x": 4, "y": 0, "w": 12, "h": 8}, "width": 20});
    let sliced = json!({"def": {"tileRenderMode": "NineSlice", "nineSliceBorders": [2, 3, 2, 3], "tags": ["enemy"]}});
    let fields = [
        field("patrol", "Array<Point>", json!([{"cx": 3, "cy": 0}])),
        field("target", "EntityRef", reference("Two", "Gate1")),
        field("speed", "Float", json!(2.5)),
    ];
    let cast = [entity("Player", [0, 1], &[]), with(with(entity("Thing", [2, 1], &fields), picture), sliced)];
    let stacked = [tile(0, 0, 16), with(tile(1, 3, 14), json!({"f": 3, "a": 0.5})), tile(3, 8, 0)];
    let ground =
        with(int_grid(&["....", "...H", "#d1o"]), json!({"__tilesetDefUid": TILESET, "autoLayerTiles": stacked}));
    let far = with(
        tiles(&[tile(2, 16, 0)]),
        json!({"__gridSize": 16, "__pxTotalOffsetX": 3, "def": {"parallaxFactorX": 0.5}}),
    );
    let background =
        json!({"bgRelPath": "t.png", "__bgPos": {"cropRect": [1, 0, 9, 8], "scale": [3, 3], "topLeftPx": [0, 0]}});
    let gate = with(
        with(entity("Gate", [1, 0], &[]), json!({"__tile": {"tilesetUid": TILESET, "srcRect": [8, 0]}})),
        json!({"def": {"tileRenderMode": "Cover"}}),
    );
    let second = with(
        level("Two", [2, 2], &[entities(&[gate]), int_grid(&["..", "##"])]),
        json!({"worldX": 32, "worldY": 8, "worldDepth": 1}),
    );
    let mut project =
        project("GridVania", &[with(level("One", [4, 3], &[entities(&cast), ground, far]), background), second]);
    project["defs"]["tilesets"][0]["enumTags"] = json!([{"enumValueId": "spike", "tileIds": [3]}]);
    project["defs"]["tilesets"][0]["customData"] =
        json!([{"tileId": 3, "data": "frames = 1, 2\nms = 50\nshape = 0,8 8,0 8,8"}]);
    let own_file = project["levels"][1].to_string();
    project["levels"][1] =
        with(project["levels"][1].take(), json!({"layerInstances": null, "externalRelPath": "two.ldtkl"}));
    [project.to_string(), own_file]
}

impl Folder {
    fn write_ldtk(&self, project: &Value) -> PathBuf {
        self.write("game.ldtk", serde_json::to_string_pretty(project).unwrap())
    }

    #[track_caller]
    fn draw_ldtk(&self, project: &Value, change: impl FnOnce(&mut RenderOptions)) -> Bitmap {
        let mut options = RenderOptions::default();
        change(&mut options);
        let (picture, warnings) =
            tilebeam::render(self.write_ldtk(project), &options).unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(warnings, []);
        picture
    }
}

fn newest_rules() -> LoadOptions {
    let mut options = LoadOptions::default();
    options.bare_map_rules = RulesVersion::NEWEST;
    options
}

#[track_caller]
fn open(project: &Value) -> (Rom, Report) {
    newest_rules().load(Folder::new().write_ldtk(project)).unwrap_or_else(|error| panic!("{error}"))
}
