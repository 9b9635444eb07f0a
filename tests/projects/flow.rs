//! The stock menus and objectives.

use tilebeam::{Console, Flow, Game, Progress};

use crate::support::{folder, object, tmx};
use crate::{FLAT, feet, in_level, load, play};

const CHOOSE: &str = "1 a, 40 -";
const WIN: &str = "60 right, 60 -";

fn game(manifest: &str, words: &str, objects: &str) -> tilebeam::Rom {
    let level = tmx(&FLAT, words, &(object(1, "goal", [80, 32, 16, 32], "") + objects));
    let manifest = format!("levels = ['one.tmx', 'two.tmx']\n{manifest}");
    load(&folder(&[("tilebeam.toml", &manifest), ("one.tmx", &level), ("two.tmx", &level)]))
}

/// The level that is being played, if one is.
fn level(console: &Console<Flow>) -> Option<usize> {
    console.game().hero().map(|_| console.rom().level_number())
}

#[test]
fn a_game_goes_from_its_title_through_its_levels_to_the_credits_and_back() {
    let rom = game("", "", "");
    let mut console = Console::new(rom.clone(), Flow::new(&rom, Progress::default()));
    let visited = ["30 right", CHOOSE, WIN, CHOOSE, WIN, "1 a, 60 -", CHOOSE, CHOOSE].map(|script| {
        play(&mut console, script);
        level(&console)
    });
    assert_eq!(visited, [None, Some(0), Some(0), Some(1), Some(1), None, None, Some(0)]);
}

#[test]
fn only_a_better_time_is_kept_and_winning_opens_the_next_level() {
    let (rom, mut progress, mut bests) = (game("", "", ""), Progress::default(), Vec::new());
    let select = |progress: &Progress, moves: &str| {
        let mut console = Console::new(rom.clone(), Flow::new(&rom, progress.clone()));
        play(&mut console, &format!("{moves}, {CHOOSE}"));
        level(&console)
    };
    assert_eq!(select(&progress, "1 down, 1 a, 1 down"), Some(0));
    for wait in [20, 30, 5] {
        let mut console = Console::new(rom.clone(), Flow::in_level(&rom, progress));
        assert!(play(&mut console, &format!("{wait} -, {WIN}")).contains(&"save".into()));
        progress = console.game().progress();
        bests.push(progress.best("one").unwrap());
    }
    assert_eq!((bests[1], bests[2], progress.best("two")), (bests[0], bests[0] - 15, None));
    assert_eq!([select(&progress, "1 -"), select(&progress, "1 down, 1 a, 1 up")], [Some(1), Some(0)]);
}

#[test]
fn pause_holds_the_level_and_offers_a_restart_and_the_options() {
    let mut console = in_level(&game("", "", ""));
    play(&mut console, "20 right, 1 start");
    let (place, ticks) = (feet(&console), console.game().platformer().ticks());
    assert_eq!(play(&mut console, "30 right, 1 down, 1 -, 1 down, 1 a"), ["options"]);
    assert_eq!((feet(&console), console.game().platformer().ticks()), (place, ticks));
    play(&mut console, &format!("1 up, {CHOOSE}"));
    assert!(place.0 > 24 && feet(&console) == (24, 64));
}

#[test]
fn the_last_life_ends_the_game_and_it_can_be_tried_again() {
    let mut console =
        in_level(&game("lives = 2\n[hero]\nhealth = 1", "", &object(2, "walker", [40, 48, 16, 16], "speed=0")));
    let ends: Vec<_> =
        play(&mut console, &["20 right, 200 -"; 2].join(",")).into_iter().filter(|event| event != "hurt").collect();
    assert_eq!(ends, ["death", "respawn", "death", "game-over"]);
    play(&mut console, CHOOSE);
    assert_eq!((feet(&console), console.game().platformer().deaths()), ((24, 64), 0));
}

#[test]
fn the_goal_waits_for_the_objective() {
    let cases = [
        ("objective=coins", object(2, "coin", [160, 48, 16, 16], ""), "60 right"),
        ("objective=boss", object(2, "walker", [170, 48, 16, 16], "boss=true speed=0"), "2 right, 30 right+a, 20 -"),
    ];
    for (words, wanted, getting) in cases {
        let mut console = in_level(&game("", words, &wanted));
        assert!(play(&mut console, "62 right").is_empty() && feet(&console).0 > 100);
        let events = play(&mut console, &format!("{getting}, 150 left"));
        assert!(events.contains(&"objective".into()) && events.contains(&"goal".into()), "{words}: {events:?}");
    }
}

#[test]
fn the_menus_take_the_manifests_words_and_colours_and_accented_letters_show() {
    let title = |manifest: &str| {
        let rom = game(manifest, "", "");
        Console::new(rom.clone(), Flow::new(&rom, Progress::default())).screenshot()
    };
    let pictures = ["e", "é", "è", "ß", "Ł", "ñ", "あ"].map(|word| title(&format!("[words]\nstart = '{word}'")));
    assert!((1..7).all(|index| !pictures[..index].contains(&pictures[index])));
    assert!(title("[menus]\naccent = '#123456'").to_rgba().chunks(4).any(|pixel| pixel == [0x12, 0x34, 0x56, 255]));
}
