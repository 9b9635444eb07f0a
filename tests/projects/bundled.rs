//! Every bundled game, played to its goal.
//!
//! `tests/wins/GAME/LEVEL.input` has buttons that win a level. With `TILEBEAM_BLESS` set, the replay beside it is
//! recorded from them again.

use std::fs;
use std::path::{Path, PathBuf};
use tilebeam::internal::{SaveState, Setup};

use proptest::prelude::*;
use tilebeam::{Console, Flow, Input, InputScript, LoadOptions, Progress, Replay, Rom, sync_test};

use crate::support::{inputs, repository, seeded};
use crate::{Seat, in_level, play};

/// The last two have no goal.
const GAMES: [&str; 8] = ["foxfire", "duskbell", "nebula", "template", "adventure", "meadow", "testcart", "menu"];

fn built_in(game: &str) -> Rom {
    let (rom, report) = LoadOptions::default().load(format!(":{game}")).unwrap();
    assert_eq!(report.warnings, [], "{game}");
    rom
}

fn script(path: &Path) -> Vec<Input> {
    let text = fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    let script: InputScript = text.parse().unwrap();
    (0..script.ticks()).map(|tick| script.input_at(tick).unwrap()).collect()
}

/// Each level of a game that is for playing, with its buttons' file.
fn levels(game: &str) -> Vec<(Rom, PathBuf)> {
    let rom = built_in(game);
    let named = rom.level_names().enumerate().filter(|&(_, name)| name != "title");
    let folder = repository(&if game == "meadow" { "tests/recordings".into() } else { format!("tests/wins/{game}") });
    named.map(|(number, name)| (rom.at_level(number).unwrap(), folder.join(name).with_extension("input"))).collect()
}

#[test]
fn every_level_has_a_replay_that_wins_it() {
    for (game, (rom, path)) in
        GAMES[..GAMES.len() - 2].iter().flat_map(|game| levels(game).into_iter().map(move |level| (game, level)))
    {
        let file = repository("tests/wins").join(game).join(path.file_name().unwrap()).with_extension("tbreplay");
        if std::env::var_os("TILEBEAM_BLESS").is_some() {
            let mut replay = Replay::record(&mut in_level(&rom), script(&path));
            let level = path.file_stem().unwrap().to_str();
            replay.setup =
                Setup { built_in: Some(format!(":{game}")), level: level.map(String::from), ..Setup::default() };
            fs::write(&file, replay.to_bytes()).unwrap();
        }
        let (replay, mut console) = (Replay::from_bytes(&fs::read(&file).unwrap()).unwrap(), in_level(&rom));
        assert_eq!(replay.play(&mut console), Ok(()), "{}", file.display());
        assert!(console.game().platformer().is_won(), "{}", file.display());
    }
}

#[test]
fn every_game_passes_the_sync_test() {
    for (rom, path) in GAMES.iter().flat_map(|game| levels(game)) {
        // The openings, and the whole of the fight with the boss.
        let length = if path.ends_with("roost.input") { usize::MAX } else { 500 };
        let outcome =
            sync_test(&rom, Flow::in_level(&rom, Progress::default()), script(&path).into_iter().take(length));
        assert_eq!(outcome, Ok(()), "{}", path.display());
    }
}

#[test]
fn the_shooter_flickers_the_test_cartridge_runs_and_the_menu_names_real_games() {
    for game in ["nebula", "testcart"] {
        let (rom, path) = levels(game).remove(0);
        let mut console = in_level(&rom);
        let frames = script(&path).into_iter().take(3000).filter(|&input| {
            console.step(input);
            console.screenshot();
            console.dropped().count() > 0
        });
        assert!(frames.count() > 20 && tilebeam::Game::failure(console.game()).is_none(), "{game}");
    }
    let menu = built_in("menu");
    let chosen = (0..5)
        .flat_map(|entry| play(&mut in_level(&menu), &format!("60 -,{} 1 a, 60 -", "1 down, 9 -,".repeat(entry))));
    let games: Vec<_> = chosen.filter_map(|event| Some(event.strip_prefix("open-")?.to_owned())).collect();
    assert_eq!(games, ["foxfire", "duskbell", "nebula", "testcart", "meadow"]);
}

proptest! {
    #![proptest_config(seeded(3))]

    #[test]
    fn rewinding_or_restoring_at_any_tick_gives_the_hashes_of_an_uninterrupted_run(seed: u64) {
        let mut rng = tilebeam::Rng::new(seed);
        for game in GAMES {
            let mut levels = levels(game);
            let (rom, path) = levels.swap_remove(rng.range(0..=levels.len() as i32 - 1) as usize);
            // From the title, or else in the level.
            let (start, before): (fn(&Rom, Progress) -> Flow, _) =
                if rng.one_in(3) { (Flow::new, "9 -, 1 a, 30 -") } else { (Flow::in_level, "1 -") };
            let power_on = || Console::with_seed(rom.clone(), start(&rom, Progress::default()), seed);
            let buttons: Vec<_> = inputs(before).chain(script(&path)).take(1500).collect();
            let mut straight = power_on();
            let hashes: Vec<_> = buttons.iter().map(|&input| (straight.step(input), straight.hash()).1).collect();

            let mut frontend = Seat::new(power_on()).frontend;
            let replay = Replay::record(&mut power_on(), buttons.iter().copied());
            frontend.play_replay(replay.clone()).unwrap();
            for round in 0..12 {
                let tick = rng.range(1..=buttons.len() as i32) as u64;
                frontend.rewind(frontend.console().ticks().saturating_sub(tick));
                while frontend.console().ticks() < tick {
                    frontend.tick();
                }
                let mut checked = vec![(tick, frontend.console().hash())];
                if round % 3 == 0 {
                    let mut other = Seat::new(power_on()).frontend;
                    other.load_state(&SaveState::from_bytes(&frontend.save_state()).unwrap()).unwrap();
                    let mut console = power_on();
                    console.restore(&other.console().snapshot());
                    buttons[tick as usize..].iter().take(90).for_each(|&input| console.step(input));
                    checked.push((console.ticks(), console.hash()));
                }
                for (tick, hash) in checked {
                    prop_assert_eq!(hash, hashes[tick as usize - 1], "{} at tick {}", path.display(), tick);
                }
            }
            prop_assert_eq!(frontend.desync(), None);
        }
    }
}
