//! The `loops` lesson on a teacher's level.

use tilebeam::lab::{Lab, Scenario};
use tilebeam::{Console, Input, LoadOptions, RulesVersion};

use crate::{Table, csv, scenario};

/// Puts a scenario on a level that is drawn with `#` for ground and `^` for spikes, `S` for the start and `G` for the goal.
fn on_level(words: &str, tile: usize, rows: &[&str]) -> Result<(Scenario, String), String> {
    let mut objects = String::new();
    for (y, row) in rows.iter().enumerate() {
        for (x, cell) in row.chars().enumerate() {
            let Some(index) = "#^SG".find(cell) else { continue };
            let class = ["solid", "hazard", "player", "goal"][index];
            let (id, x, y) = (1 + y * 100 + x, x * tile, y * tile);
            objects += &format!(r#"<object id="{id}" type="{class}" x="{x}" y="{y}" width="{tile}" height="{tile}"/>"#);
        }
    }
    let (width, height) = (rows[0].len(), rows.len());
    let map = format!(
        r#"<map orientation="orthogonal" width="{width}" height="{height}" tilewidth="{tile}" tileheight="{tile}">
        <properties><property name="view" value="side"/></properties><objectgroup name="all">{objects}</objectgroup></map>"#
    );
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("level.tmx");
    std::fs::write(&path, map).unwrap();
    let mut options = LoadOptions::default();
    options.bare_map_rules = RulesVersion::NEWEST;

    let mut scenario = scenario(words);
    let note = scenario.set_level(&options.load(path).unwrap().0).map_err(|error| error.to_string())?;
    Ok((scenario, note))
}

fn outcomes(scenario: &Scenario) -> [String; 3] {
    let table = Table::parse(&csv(&scenario.run().unwrap()));
    ["frame", "delta", "fixed"].map(|policy| {
        let first = table.words(policy, "outcome").into_iter().find(|outcome| !outcome.is_empty());
        first.unwrap_or_default().to_owned()
    })
}

/// The wall is three tiles high. He jumps 3.19 tiles at 60 frames a second, and 2.81 at 20.
const WALL: [&str; 7] = [
    "                      ",
    "                      ",
    "  G                   ",
    "######                ",
    "######                ",
    "######     ^       S  ",
    "######################",
];

#[test]
fn the_recorded_player_clears_the_spikes_and_the_wall_unless_the_steps_are_long() {
    for tile in [8, 16, 21, 64] {
        let (as_designed, note) = on_level("loops fps=60", tile, &WALL).unwrap();
        assert!(note.ends_with("to reach the level's goal."), "{note}");
        assert_eq!(outcomes(&as_designed), ["made it"; 3], "{tile}");
        let (slow, _) = on_level("loops fps=20 seconds=12", tile, &WALL).unwrap();
        assert_eq!(outcomes(&slow), ["made it", "missed", "made it"], "{tile}");
    }
}

#[test]
fn a_goal_out_of_reach_is_said_to_be_and_a_level_with_no_way_is_refused() {
    let high = [
        "            G",
        "           ##",
        "           ##",
        "           ##",
        "S          ##",
        "           ##",
        "#############",
    ];
    let (scenario, note) = on_level("loops fps=60", 16, &high).unwrap();
    assert!(note.contains("as far on as he can get"), "{note}");
    assert_eq!(outcomes(&scenario), ["made it"; 3]);

    let cell = ["#####   ", "#####   ", "##S##  G", "########"];
    assert_eq!(on_level("loops", 16, &cell).unwrap_err(), "the fox can get nowhere from its start");
    assert!(on_level("vsync", 16, &WALL).unwrap_err().contains("`vsync` is no lesson that takes a level"));
}

#[test]
fn each_pane_scrolls_over_the_level_by_its_own_fox() {
    let mut scenario = scenario("loops fps=20");
    scenario.set_level(&tilebeam::starter_rom()).unwrap();
    let mut console = Console::new(scenario.rom(), Lab::new(scenario));
    (0..240).for_each(|_| console.step(Input::NONE));
    let picture = console.screenshot();
    let strip = |x: i32, y: i32| Vec::from_iter((0..100).map(|along| picture.get(x + along, y + 98)));
    // The frame-counted fox is far behind, and the two with accumulators are together.
    assert_ne!(strip(5, 75), strip(5, 210));
    assert_eq!(picture.get(320, 150), picture.get(320, 290), "a pane has strayed into the gap beside it");
}
