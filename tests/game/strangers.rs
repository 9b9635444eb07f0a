//! What is made of levels that were not drawn for us, and what `check` finds in those that were.

use tilebeam::{Bitmap, Color, Inference, LoadOptions, Matter, Point, Rect, Report, Rom, View, World};

use crate::support::{Play, folder, object, properties, tmx};

/// A map whose tiles are, from 1: sky, brick, a ramp, a small flower, and grass. `layers` are names with rows of digits.
fn load(tiles: &str, layers: &[(&str, &[&str])], objects: &str, options: &LoadOptions) -> (Rom, Report) {
    let (width, height) = (layers[0].1[0].len(), layers[0].1.len());
    let layer = |(name, rows): &(&str, &[&str])| {
        let cells: String =
            rows.concat().chars().map(|digit| format!("{},", digit.to_digit(10).unwrap_or(0))).collect();
        format!(r#"<layer name="{name}" width="{width}" height="{height}"><data encoding="csv">{cells}</data></layer>"#)
    };
    let map = format!(
        r#"<map orientation="orthogonal" width="{width}" height="{height}" tilewidth="16" tileheight="16">
        <tileset firstgid="1" name="t" tilewidth="16" tileheight="16"><image source="t.png"/>{tiles}</tileset>{}{objects}</map>"#,
        layers.iter().map(layer).collect::<String>()
    );
    let folder = folder(&[("map.tmx", &map)]);
    let sheet = Bitmap::from_fn(80, 16, |x, y| match x / 16 {
        0 => Color::hex(0x6090f0),
        1 => Color::hex(0x904020),
        2 if x % 16 + y >= 15 => Color::hex(0x904020),
        3 if y > 11 && x % 16 / 4 == 1 => Color::WHITE,
        4 => Color::hex(0x50a030),
        _ => Color::CLEAR,
    });
    tilebeam::save_png(&sheet, folder.path().join("t.png")).unwrap();
    options.load(folder.path().join("map.tmx")).unwrap()
}

fn matter(rom: &Rom, x: i32, y: i32) -> Matter {
    World::<()>::new(rom.level(), 0, |_| None).matter(rom.level(), Rect::new(x, y, 1, 1), Matter::ALL)
}

fn rule(report: &Report, meaning: &str) -> Option<Inference> {
    report.maps[0].findings.iter().find(|finding| finding.meaning.starts_with(meaning)).map(|finding| finding.rule)
}

const HILL: &[&str] = &["........", "........", "........", "...432..", "22222222"];
const LEDGE: &[&str] = &["........", ".22.....", "........", "........", "........"];

#[test]
fn ground_is_found_by_each_rule_in_its_order() {
    let shaped = r#"<tile id="1"><objectgroup><object x="0" y="0" width="16" height="16"/></objectgroup></tile>"#;
    let collides = format!(r#"<tile id="1">{}</tile>"#, properties("collides=true"));
    let cases = [
        ("", "SOLID", Inference::Vocabulary, true),
        (&collides, "Ground", Inference::Property, false),
        (shaped, "Terrain 1", Inference::Name, true),
        (shaped, "main", Inference::Shapes, false),
        ("", "background", Inference::Art, true),
    ];
    for (tiles, name, expected, ramp_is_solid) in cases {
        let (rom, report) = load(tiles, &[(name, HILL)], "", &LoadOptions::default());
        assert_eq!(
            (rule(&report, "solid"), matter(&rom, 8, 70), matter(&rom, 78, 62) == Matter::SOLID),
            (Some(expected), Matter::SOLID, ramp_is_solid),
            "{name}"
        );
        // A guessed tile keeps to what it shows.
        assert_eq!(matter(&rom, 66, 50) == Matter::SOLID, expected == Inference::Vocabulary, "{name}");
    }
}

#[test]
fn painted_sky_is_not_ground_and_the_start_is_inside_rather_than_on_the_roof() {
    let rows = ["2222222222", "2111111112", "2111111112", "2111111112", "2111111112", "2222222222"];
    let (rom, _) = load("", &[("Tile Layer 1", &rows)], "", &LoadOptions::default());
    assert_eq!((matter(&rom, 40, 40), rom.level().start()), (Matter::NONE, Point::new(40, 80)));
}

#[test]
fn platforms_are_one_way_only_beside_other_ground() {
    let options = LoadOptions::default();
    assert_eq!(matter(&load("", &[("ground", HILL), ("Platforms", LEDGE)], "", &options).0, 20, 16), Matter::ONEWAY);
    assert_eq!(matter(&load("", &[("Platforms", LEDGE)], "", &options).0, 20, 16), Matter::SOLID);
}

#[test]
fn a_collision_layer_over_art_is_hidden_and_alone_decides() {
    let mask = ["........", "........", "........", "........", "11111111"];
    let (rom, report) = load("", &[("ground", HILL), ("Collision", &mask)], "", &LoadOptions::default());
    let mut play = Play::of(&rom);
    let (picture, view) = (play.console.screenshot(), play.console.view().unwrap());
    assert_eq!(
        (picture.get(100 - view.x, 72 - view.y), matter(&rom, 88, 56), rule(&report, "a collision mask")),
        (Color::hex(0x904020), Matter::NONE, Some(Inference::Art))
    );
}

#[test]
fn names_give_the_start_pickups_and_hazards_and_options_override_them() {
    let objects = r#"<objectgroup name="Items"><object id="1" x="20" y="30"/></objectgroup><objectgroup name="misc">
        <object id="2" name="Player Spawn" x="110" y="20"/><object id="3" type="KillZone" x="0" y="0" width="8" height="8"/></objectgroup>"#;
    let (rom, _) = load("", &[("ground", HILL), ("stuff", LEDGE)], objects, &LoadOptions::default());
    assert_eq!(
        (rom.level().start(), rom.level().spawns()[0].class.as_str(), matter(&rom, 4, 4)),
        (Point::new(110, 20), "coin", Matter::HAZARD)
    );
    let mut options = LoadOptions::default();
    (options.solid_layers, options.start) = (vec!["Stuff".into()], Some(Point::new(30, 16)));
    let (rom, _) = load("", &[("ground", HILL), ("stuff", LEDGE)], objects, &options);
    assert_eq!(
        (rom.level().start(), matter(&rom, 20, 20), matter(&rom, 8, 70)),
        (Point::new(30, 16), Matter::SOLID, Matter::NONE)
    );
}

#[test]
fn a_meadow_from_above_is_walked_in_eight_directions() {
    let (rom, _) = load("", &[("Tile Layer 1", &["555555555555"; 12])], "", &LoadOptions::default());
    let bodies = Play::of(&rom).run("10 up+left, 30 up+left");
    let moved = bodies[39].rect.center() - bodies[9].rect.center();
    assert_eq!((rom.level().areas()[0].view, moved), (View::Top, Point::new(-34, -34)));
}

#[test]
fn slips_in_the_markup_are_all_reported() {
    let mut objects = [
        object(1, "chekpoint", [0, 0, 8, 8], ""),
        object(2, "switch", [0, 0, 8, 8], "target=77 mdoe=hold"),
        object(3, "spring", [0, 0, 8, 8], "height=high"),
        object(4, "player", [16, 64, 16, 16], ""),
    ]
    .concat();
    objects.extend((0..9).map(|index| object(10 + index, "coin", [index as i32 * 16, 32, 16, 16], "")));
    let map = tmx(&["", "", "", "##########", "##########", "##########"], "jump_hieght=4 profile=nes", &objects);
    let (_, report) = LoadOptions::default().load(folder(&[("map.tmx", &map)]).path().join("map.tmx")).unwrap();
    let text: String = report.warnings.iter().map(ToString::to_string).collect();
    for expected in [
        "did you mean `checkpoint`",
        "did you mean `mode`",
        "did you mean `jump_height`",
        "object 77, which does not exist",
        "`height` of spring 3 is not a number",
        "start is inside a wall",
        "at y=32 from x=0 to 64, 5 sprites",
    ] {
        assert!(text.contains(expected), "no `{expected}` in {text}");
    }
}

#[test]
fn a_lone_flag_is_the_goal_of_a_map_that_has_none() {
    let (flag, goal) =
        (|id, words| object(id, "Flag", [48, 16, 16, 16], words), object(9, "goal", [96, 16, 16, 16], ""));
    let wins = |objects: &[&str]| {
        let mut play = Play::new(&["", " @", "########"], "", &objects.concat());
        play.run("25 right");
        play.count("goal") == 1
    };
    let (one, other, plain) = (flag(1, ""), flag(2, ""), flag(1, "scenery=true"));
    assert_eq!(
        [wins(&[&one]), wins(&[&one, &other]), wins(&[&one, &goal]), wins(&[&plain])],
        [true, false, false, false]
    );
}
