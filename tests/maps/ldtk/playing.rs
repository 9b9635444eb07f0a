//! What a project's values, entities, fields and worlds are to the game.

use tilebeam::internal::{Target, pack};
use tilebeam::prelude::*;
use tilebeam::{Color, Flow, Fx, InputScript, Point, Progress, Rect, Spawn};

use super::*;

const FLAT: [&str; 5] =
    ["................", "................", "................", "................", "################"];

/// A level of 16×5 cells with a floor.
fn room(name: &str, cast: &[Value]) -> Value {
    level(name, [16, 5], &[entities(cast), int_grid(&FLAT)])
}

fn placed(level: Value, x: i32, depth: i32) -> Value {
    with(level, json!({"worldX": x, "worldDepth": depth}))
}

fn player() -> Value {
    entity("Player", [1, 3], &[])
}

fn start(rom: &Rom) -> Console<Flow> {
    Console::new(rom.clone(), Flow::in_level(rom, Progress::default()))
}

/// Plays some buttons, and returns the events.
pub(super) fn play(console: &mut Console<Flow>, buttons: &str) -> Vec<String> {
    let script: InputScript = buttons.replace(',', "\n").parse().unwrap();
    let mut events = Vec::new();
    for tick in 0..script.ticks() {
        console.step(script.input_at(tick).unwrap());
        events.extend(console.events().iter().map(ToString::to_string));
    }
    events
}

fn feet(console: &Console<Flow>) -> Point {
    console.game().platformer().hero().unwrap().rect.feet()
}

/// Returns the name of the map that the hero is in, and where his feet are in it.
fn whereabouts(console: &Console<Flow>) -> (String, Point) {
    let level = console.rom().level();
    let area = &level.areas()[level.area_at(feet(console) - Point::new(0, 1)).unwrap()];
    (area.name.clone(), feet(console) - area.bounds.corner())
}

fn meanings(report: &Report) -> Vec<String> {
    let counted = report.maps[0].findings.iter().filter(|finding| finding.subject.contains(" in layer"));
    counted.map(|finding| format!("{} {}", finding.subject.split(' ').next().unwrap(), finding.meaning)).collect()
}

fn spawn<'a>(rom: &'a Rom, class: &str) -> &'a Spawn {
    rom.level().spawns().iter().find(|spawn| spawn.class == class).unwrap_or_else(|| panic!("no {class}"))
}

#[test]
fn the_names_of_values_are_our_words_or_evidence() {
    let grid = int_grid(&["..........ss", "......H.....", "...oo.H.....", "####dddd####"]);
    let (_, report) = open(&one_level([12, 4], &[entities(&[entity("player", [1, 2], &[])]), grid]));
    assert_eq!(meanings(&report), ["2 ladder", "2 coin", "12 solid", "1 player"]);
}

#[test]
fn values_with_no_names_are_the_ground_and_the_tiles_over_them_are_not() {
    let planks: Vec<Value> = (0..12).flat_map(|x| [tile(2, 8 * x, 8), tile(2, 8 * x, 24)]).collect();
    let grid = int_grid(&["............", "............", "............", "............", "111111111111"]);
    let (rom, _) = open(&one_level([12, 5], &[entities(&[entity("player", [1, 0], &[])]), tiles(&planks), grid]));
    let mut console = start(&rom);
    play(&mut console, "60 -");
    assert_eq!(feet(&console), Point::new(12, 32));
}

#[test]
fn a_value_fills_its_cell_whatever_is_drawn_there_and_on_any_grid() {
    let sunk = json!({"__tilesetDefUid": TILESET, "autoLayerTiles": [tile(0, 8, 36), tile(1, 8, 16)]});
    let coarse = with(int_grid(&["........", "....#...", "########"]), json!({"__gridSize": 12}));
    for (ground, floor, wall) in [(with(int_grid(&FLAT), sunk), 32, 128), (coarse, 24, 48)] {
        let cast = [entity("player", [1, 0], &[]), entity("goal", [8, -9], &[])];
        let (rom, _) = open(&one_level([16, 5], &[entities(&cast), ground, tiles(&[])]));
        let mut console = start(&rom);
        play(&mut console, "60 -");
        assert_eq!(feet(&console), Point::new(12, floor));
        play(&mut console, "240 right");
        assert_eq!(console.game().platformer().hero().unwrap().rect.right(), wall);
    }
}

#[test]
fn a_ladder_goes_on_through_a_thin_floor_but_not_a_thick_one() {
    for (above, top) in [("......", 16), ("######", 31)] {
        let grid = int_grid(&["......", above, "######", ".H....", ".H....", "######"]);
        let cast = [entity("player", [1, 4], &[]), entity("goal", [5, 4], &[])];
        let mut console = start(&open(&one_level([6, 6], &[entities(&cast), grid])).0);
        play(&mut console, "120 up");
        assert_eq!(feet(&console).y, top);
    }
}

#[test]
fn a_ladder_that_is_laid_across_a_floor_goes_through_it_but_not_through_the_ground_at_its_foot() {
    let grid = int_grid(&["......", "######", "######", "......", "######", "......"]);
    let ladder = with(entity("Ladder", [1, 4], &[]), json!({"height": 32}));
    let cast = [entity("player", [1, 3], &[]), entity("goal", [5, 3], &[]), ladder];
    let mut console = start(&open(&one_level([6, 6], &[entities(&cast), grid])).0);
    play(&mut console, "120 up");
    assert_eq!(feet(&console).y, 8);
    play(&mut console, "180 down");
    assert_eq!(feet(&console).y, 32);
}

#[test]
fn values_that_fill_the_level_are_walls_and_open_space_whatever_their_layer_is_called() {
    // With a floor it is seen from above, and with a background from the side.
    for (open_space, y) in [("_", 16), ("~", 32)] {
        for name in ["Terrain", "Collisions"] {
            let inside = ["#", &open_space.repeat(6), "#"].concat();
            let grid =
                with(int_grid(&["########", &inside, &inside, &inside, "########"]), json!({"__identifier": name}));
            let cast = [entity("player", [2, 1], &[]), entity("goal", [1, 3], &[])];
            let mut console = start(&open(&one_level([8, 5], &[entities(&cast), grid])).0);
            play(&mut console, "120 right");
            let hero = console.game().platformer().hero().unwrap().rect;
            assert_eq!((hero.right(), hero.bottom()), (56, y), "{open_space} {name}");
        }
    }
}

#[test]
fn what_only_a_hidden_grid_has_gets_stock_pictures() {
    let screen = |row: &str| {
        let floor: Vec<Value> = (0..16).map(|x| tile(1, 8 * x, 32)).collect();
        let art = layer("Art", "AutoLayer", json!({"__tilesetDefUid": TILESET, "autoLayerTiles": floor}));
        let grid = int_grid(&[FLAT[0], FLAT[0], FLAT[0], row, FLAT[4]]);
        let cast = [player(), entity("goal", [15, 3], &[])];
        start(&open(&one_level([16, 5], &[entities(&cast), art, grid])).0).screenshot().to_rgba()
    };
    let plain = screen(FLAT[0]);
    for row in ["......H.........", "......o........."] {
        let changed: Vec<Vec<u8>> =
            screen(row).chunks(4).zip(plain.chunks(4)).filter(|(a, b)| a != b).map(|(a, _)| a.to_vec()).collect();
        assert!(changed.len() > 8 && changed.iter().any(|pixel| *pixel != changed[0]), "{row}");
    }
}

#[test]
fn the_int_grid_says_how_long_a_tile_is() {
    let with_grid = |layer: Value, side: i32| with(layer, json!({"__gridSize": side}));
    let layers =
        [with_grid(entities(&[player()]), 2), with_grid(entities(&[]), 2), int_grid(&FLAT), with_grid(tiles(&[]), 64)];
    assert_eq!(open(&one_level([16, 5], &layers)).0.level().tile(), 8);
}

#[test]
fn a_grid_that_means_nothing_is_hidden_if_the_level_has_other_art() {
    let notes = with(int_grid(&["......ss........"]), json!({"__identifier": "Extras"}));
    let floor: Vec<Value> = (0..16).map(|x| tile(0, 8 * x, 32)).collect();
    let painted = with(int_grid(&FLAT), json!({"__tilesetDefUid": TILESET, "autoLayerTiles": floor}));
    for (ground, is_shown) in [(int_grid(&FLAT), true), (painted, false)] {
        let (rom, _) = open(&one_level([16, 5], &[entities(&[player()]), notes.clone(), ground]));
        let screen = start(&rom).screenshot().to_rgba();
        assert_eq!(screen.chunks(4).any(|pixel| pixel == [0, 255, 255, 255]), is_shown);
    }
}

#[test]
fn tags_and_custom_data_say_what_tiles_and_entities_are() {
    let tagged = |identifier: &str, column: i32, tag: &str| {
        with(entity(identifier, [column, 3], &[]), json!({"def": {"tags": [tag]}}))
    };
    let cast = [player(), tagged("Goblin", 5, "shooter"), tagged("Gloop", 7, "Enemy"), tagged("Exit", 15, "trigger")];
    let layers = [entities(&cast), tiles(&[tile(0, 24, 0), tile(1, 32, 0), tile(2, 40, 0)]), int_grid(&FLAT)];
    let mut project = one_level([16, 5], &layers);
    project["defs"]["tilesets"][0]["enumTags"] =
        json!([{"enumValueId": "Shiny", "tileIds": [0]}, {"enumValueId": "Ice", "tileIds": [0]}]);
    project["defs"]["tilesets"][0]["customData"] =
        json!([{"tileId": 1, "data": "spikes"}, {"tileId": 2, "data": "{\"type\": \"ladder\"}"}]);
    let (_, report) = open(&project);
    assert_eq!(
        meanings(&report),
        ["16 solid", "1 ice", "1 hazard", "1 ladder", "1 player", "1 shooter", "1 walker", "`Exit` goal"]
    );
}

#[test]
fn fields_of_every_type_become_properties() {
    use tilebeam::Value::{Bool, List, Number, Text};
    let fields = [
        field("name", "String", json!("well")),
        field("depth", "Int", json!(3)),
        field("wet", "Bool", json!(true)),
        field("paint", "Color", json!("#FF8800")),
        field("loot", "Array<LocalEnum.Item>", json!(["Meat", null, "Gold"])),
        field("unset", "FilePath", Value::Null),
        field("spot", "Point", json!({"cx": 9, "cy": 1})),
        field("round", "Array<Point>", json!([{"cx": 8, "cy": 3}, {"cx": 8, "cy": 0}])),
    ];
    let looped = json!({"def": {"fieldDefs": [{"uid": 7, "editorDisplayMode": "PointPathLoop"}]}});
    let level = room("One", &[player(), with(entity("Well", [4, 3], &fields), looped)]);
    let level = with(level, json!({"fieldInstances": [field("Title", "String", json!("The yard"))]}));
    let (rom, report) = open(&project("Free", &[level]));
    assert_eq!((rom.title(), report.warnings), ("The yard", vec![]));

    let well = spawn(&rom, "well");
    let get = |name| well.properties.get(name).cloned();
    assert_eq!((well.name.as_str(), well.rect), ("well", Rect::new(32, 24, 8, 8)));
    assert_eq!([get("depth"), get("wet"), get("unset")], [Some(Number(Fx::from(3))), Some(Bool(true)), None]);
    assert_eq!(get("paint"), Some(tilebeam::Value::Color(Color::hex(0xff8800))));
    assert_eq!(get("loot"), Some(List(vec![Text("Meat".into()), Text("Gold".into())])));
    let referred =
        |name| &rom.level().spawns()[rom.level().find_spawn(0, get(name).unwrap().objects().next().unwrap()).unwrap()];
    assert_eq!(referred("spot").rect, Rect::new(76, 12, 0, 0));
    assert_eq!(referred("path").path, [(36, 28), (68, 28), (68, 4), (36, 28)].map(Point::from));
}

#[test]
fn a_field_that_is_left_at_our_default_does_not_overrule_the_manifest() {
    let distance = |entered: Value| {
        let speed = with(field("speed", "Float", json!(6)), json!({"realEditorValues": entered}));
        let folder = Folder::new();
        folder.write_ldtk(&project("Free", &[room("One", &[entity("player", [1, 3], &[speed])])]));
        let manifest = folder.write("tilebeam.toml", "rules = 2\nlevels = ['game.ldtk']\n[hero]\nspeed = 2");
        let mut console = start(&tilebeam::load(manifest).unwrap());
        play(&mut console, "60 right");
        (feet(&console).x - 12 + 4) / 8
    };
    assert_eq!(
        [distance(json!([])), distance(json!([null])), distance(json!([{"id": "V_Float", "params": [6]}]))],
        [2, 2, 6]
    );
}

#[test]
fn an_icon_gets_our_picture_and_an_entity_keeps_its_own() {
    let icon = json!({"__tile": {"tilesetUid": ICONS, "x": 0, "y": 0, "w": 16, "h": 16}});
    let own = json!({"__tile": {"tilesetUid": TILESET, "x": 16, "y": 0, "w": 8, "h": 8}, "height": 16});
    let ladder = with(entity("Ladder", [12, 3], &[]), json!({"height": 32}));
    let screen_with = |ladder: Value| {
        let cast = [
            player(),
            with(entity("spring", [5, 3], &[]), icon.clone()),
            with(entity("key", [8, 3], &[]), own.clone()),
            ladder,
        ];
        let (rom, report) = open(&project("Free", &[room("One", &cast)]));
        assert_eq!(report.warnings, []);
        assert_eq!((spawn(&rom, "spring").picture, spawn(&rom, "key").rect), (None, Rect::new(64, 16, 8, 16)));
        start(&rom).screenshot().to_rgba()
    };
    let painted = screen_with(with(ladder.clone(), icon.clone()));
    let unseen = screen_with(with(ladder, json!({"def": {"hollow": true}})));
    assert_eq!(painted.chunks(4).filter(|pixel| *pixel == [0, 0, 255, 255]).count(), 8 * 16);
    let changed = painted.chunks(4).zip(unseen.chunks(4)).filter(|(a, b)| a != b).count();
    assert!((64..=8 * 32).contains(&changed), "{changed}");
}

#[test]
fn the_rooms_of_a_world_adjoin_and_a_switch_opens_a_gate_in_another() {
    let gate = with(entity("gate", [4, 3], &[]), json!({"height": 32}));
    let arrival = |target: &[Value]| {
        let first = room("One", &[player(), entity("switch", [5, 3], target)]);
        let second = room("Two", &[gate.clone(), entity("goal", [12, 3], &[])]);
        let (rom, _) = open(&project("GridVania", &[first, placed(second, 128, 0)]));
        let mut console = start(&rom);
        let has_won = play(&mut console, "400 right").contains(&"goal".to_owned());
        (whereabouts(&console).0, has_won)
    };
    assert_eq!(arrival(&[]), ("Two".into(), false));
    assert_eq!(
        arrival(&[field("target", "Array<EntityRef>", json!([reference("Two", "gate4")]))]),
        ("Two".into(), true)
    );
}

#[test]
fn depths_lie_apart_and_a_teleporter_leads_between_them() {
    let teleporter = |column, level, iid| {
        entity("Teleport", [column, 3], &[field("destination", "EntityRef", reference(level, iid))])
    };
    let cellar = placed(room("Cellar", &[teleporter(9, "Hall", "Teleport1")]), 0, -1);
    let levels =
        [room("Hall", &[player(), teleporter(1, "Cellar", "Teleport9")]), cellar, placed(room("Vault", &[]), 128, -1)];
    let (rom, report) = open(&project("Free", &levels));
    assert_eq!(report.warnings, []);
    let mut console = start(&rom);
    play(&mut console, "10 -, 2 up, 90 -");
    assert_eq!(whereabouts(&console), ("Cellar".into(), Point::new(76, 32)));
    play(&mut console, "90 right");
    assert_eq!(whereabouts(&console).0, "Vault");
}

#[test]
fn a_door_that_names_a_level_comes_out_at_the_door_that_leads_back() {
    for name in ["map", "LevelIdentifier"] {
        let door = |column, level: &str| entity("Door", [column, 3], &[field(name, "String", json!(level))]);
        let levels = [room("Hall", &[player(), door(1, "Attic")]), placed(room("Attic", &[door(11, "Hall")]), 999, 0)];
        let mut console = start(&open(&project("Free", &levels)).0);
        play(&mut console, "10 -, 2 up, 90 -");
        assert_eq!(whereabouts(&console), ("Attic".into(), Point::new(92, 32)), "{name}");
    }
}

#[test]
fn the_levels_of_a_linear_world_follow_one_another_unless_a_goal_names_one() {
    for (fields, next) in [(vec![], "Two"), (vec![field("map", "String", json!("three"))], "Three")] {
        let levels = [
            room("One", &[player(), entity("goal", [5, 3], &fields)]),
            room("Two", &[player()]),
            room("Three", &[player()]),
        ];
        let (rom, _) = open(&project("LinearHorizontal", &levels));
        assert_eq!(Vec::from_iter(rom.level_names()), ["One", "Two", "Three"]);
        let mut console = start(&rom);
        play(&mut console, "60 right, 400 -");
        assert_eq!(whereabouts(&console).0, next);
    }
}

#[test]
fn several_worlds_open_and_a_level_or_a_room_can_be_asked_for() {
    let levels = [room("Hall", &[player()]), placed(room("Yard", &[]), 128, 0), room("Hall", &[]), room("Roof", &[])];
    let mut project = project("Free", &levels);
    let levels = std::mem::take(project["levels"].as_array_mut().unwrap());
    project["worlds"] = json!([
        {"identifier": "Castle", "worldLayout": "Free", "levels": levels[..2]},
        {"identifier": "Tower", "worldLayout": "LinearVertical", "levels": levels[2..]},
    ]);
    let folder = Folder::new();
    let path = folder.write_ldtk(&project);
    for (wanted, number, room) in [("castle", 0, "Hall"), ("Yard", 0, "Yard"), ("Roof", 2, "Roof")] {
        let mut options = newest_rules();
        options.level = Some(wanted.into());
        let (rom, _) = options.load(&path).unwrap();
        assert_eq!(Vec::from_iter(rom.level_names()), ["Castle", "Hall-2", "Roof"]);
        assert_eq!((rom.level_number(), whereabouts(&start(&rom)).0.as_str()), (number, room));
    }

    // A folder lists them too, and passes over the backups that LDtk keeps beside a project.
    folder.write("game/backups/old.ldtk", project.to_string());
    let (rom, _) = newest_rules().load(folder.path("")).unwrap();
    assert_eq!(Vec::from_iter(rom.level_names()), ["Castle", "Hall-2", "Roof"]);
    let manifest = folder.write("tilebeam.toml", "rules = 2\nlevels = ['game.ldtk#Roof', 'game.ldtk#Castle']");
    assert_eq!(Vec::from_iter(tilebeam::load(manifest).unwrap().level_names()), ["Roof", "Castle"]);
}

#[test]
fn each_level_has_corrections_of_its_own_which_can_name_a_value() {
    let folder = Folder::new();
    let path = folder.write_ldtk(&project("LinearHorizontal", &[room("One", &[player()]), room("Two", &[player()])]));
    folder.write("game.Two.corrections.toml", "[[change]]\nlayer = 'Grid'\ntile = 'Grid:1'\nis = 'ice'");
    let (_, report) = newest_rules().load(path).unwrap();
    let grounds: Vec<&str> = report.maps.iter().map(|map| map.findings[0].meaning.as_str()).collect();
    assert_eq!((grounds, &report.warnings), (vec!["solid", "ice"], &vec![]));
}

#[test]
fn a_project_with_a_level_in_a_file_of_its_own_is_packed_whole() {
    let folder = Folder::new();
    let [project, second] = sample();
    folder.write("two.ldtkl", second);
    let path = folder.write("game.ldtk", project);
    let (rom, _) = newest_rules().load(&path).unwrap();
    for target in [Target::Native, Target::Web] {
        let (packed, _) = newest_rules().load_rom(&pack(&path, target, None).unwrap().0).unwrap();
        assert_eq!(packed.level().areas().len(), 2);
        assert!(start(&packed).screenshot() == start(&rom).screenshot());
    }
}
