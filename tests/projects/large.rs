//! Projects with so many levels that each is loaded when it is needed.

use std::fs;

use tempfile::TempDir;
use tilebeam::internal::{Frontend, Pacing, Reloader, SaveState, Setup, StateLoaded, Streamer};
use tilebeam::{Game, LoadOptions, Rect, Replay, Report, Rom};

use crate::support::{edit, eventually, folder, inputs, object, repository, tmx, write};
use crate::{FLAT, in_level, load, play};

const LEVELS: usize = 20;

/// Each level has a title, a tile of its own as a coin, and a goal. The sixth has a script and a song too.
fn large_project() -> TempDir {
    let names: Vec<String> = (0..LEVELS).map(|number| format!("{number}.tmx")).collect();
    let manifest = format!("rules = 2\ntitle = 'Large'\nlevels = {names:?}");
    let files = folder(&[("tilebeam.toml", &manifest), ("5.rhai", "fn on_start() { print(`five`); }")]);
    fs::copy(repository("tests/sound/files/tone.ogg"), files.path().join("tone.ogg")).unwrap();
    for (number, name) in names.iter().enumerate() {
        let coin =
            format!(r#"<object id="1" type="coin" gid="{}" x="300" y="32" width="16" height="16"/>"#, number + 1);
        let extras = if number == 5 { "script=5.rhai music=tone.ogg" } else { "" };
        let objects = [coin, object(2, "goal", [64, 32, 16, 32], "")].concat();
        write(&files.path().join(name), tmx(&FLAT, &format!("title=Number{number} {extras}"), &objects));
    }
    files
}

fn options() -> LoadOptions {
    Setup::default().playing_options(None)
}

fn on_demand(files: &TempDir) -> (Rom, Report) {
    options().load(files.path()).unwrap()
}

#[test]
fn it_plays_looks_and_sounds_as_if_every_level_had_been_loaded_at_once() {
    let files = large_project();
    let (rom, report) = on_demand(&files);
    assert_eq!(report.maps.len(), 1);
    let [mut early, mut late] = [load(&files), rom].map(|rom| in_level(&rom.at_level(3).unwrap()));
    let mut log = Vec::new();
    for (tick, input) in inputs(&["40 right, 60 -, 1 a, 30 -"; 4].join(",")).enumerate() {
        early.step(input);
        late.step(input);
        log.extend_from_slice(late.log());
        assert!(early.samples() == late.samples() && early.events() == late.events(), "tick {tick}");
        assert!(tick % 10 > 0 || early.screenshot() == late.screenshot(), "tick {tick}");
    }
    assert_eq!((late.rom().level_number(), &log[..]), (7, &["five".to_owned()][..]));
}

#[test]
fn a_replay_or_a_state_passes_between_the_two_ways_of_loading() {
    let files = large_project();
    let roms = [load(&files), on_demand(&files).0].map(|rom| rom.at_level(9).unwrap());
    for (from, to) in [(0, 1), (1, 0), (1, 1)] {
        let replay = Replay::record(&mut in_level(&roms[from]), inputs("20 right"));
        replay.play(&mut in_level(&roms[to])).unwrap();

        let [mut saved, mut loaded] = [from, to].map(|way| Frontend::new(in_level(&roms[way]), Pacing::Strict));
        saved.tick();
        let state = SaveState::from_bytes(&saved.save_state()).unwrap();
        assert_eq!(loaded.load_state(&state), Ok(StateLoaded::Whole));
        assert!(loaded.game_picture() == saved.game_picture());
    }
}

#[test]
fn a_broken_level_stops_the_game_only_when_it_is_reached_or_asked_for() {
    let files = large_project();
    write(&files.path().join("1.tmx"), "<map");
    edit(&files.path().join("tilebeam.toml"), "title =", "script = '5.rhai'\ntitle =");
    let mut console = in_level(&on_demand(&files).0);
    play(&mut console, "40 right, 60 -, 1 a, 30 -");
    assert!(console.game().failure().unwrap().contains("1.tmx:1:"), "{:?}", console.game().failure());
    console.screenshot();

    let mut options = options();
    options.level = Some("1.tmx".into());
    assert!(options.load(files.path()).unwrap_err().to_string().contains("1.tmx:1:"));
}

#[test]
fn the_problems_of_later_levels_are_found_in_the_background() {
    let files = large_project();
    edit(&files.path().join("17.tmx"), r#"type="goal""#, r#"type="gaol""#);
    let (_, report) = on_demand(&files);
    assert_eq!(report.warnings, []);
    let reloader = Reloader::new(options(), files.path(), &report);
    let problems = eventually("the warning", || Some(reloader.later_problems()).filter(|found| !found.is_empty()));
    assert!(problems.iter().all(|problem| problem.file.ends_with("17.tmx")), "{problems:?}");
}

#[test]
fn a_save_loads_only_the_level_that_it_touches() {
    let files = large_project();
    let path = |name: &str| files.path().join(name);
    let (rom, report) = on_demand(&files);
    let level = |rom: &Rom, number| std::ptr::from_ref(rom.at_level(number).unwrap().level());
    let before = [4, 5].map(|number| level(&rom, number));
    let reloader = Reloader::new(options(), files.path(), &report);
    reloader.follow(&in_level(&rom.at_level(5).unwrap()));
    let next = || eventually("a reload", || reloader.poll()).map(|(rom, _)| rom);

    write(&path("5.rhai"), "fn on_start() { print(55); }");
    let edited = next().unwrap();
    assert_eq!([level(&edited, 4) == before[0], level(&edited, 5) == before[1]], [true, false]);
    assert_eq!(play(&mut in_level(&edited.at_level(5).unwrap()), "1 -"), ["55"]);

    // The level that is being played must load, or the last good version goes on.
    edit(&path("5.tmx"), "</map>", "<!--");
    assert!(next().unwrap_err().to_string().contains("5.tmx:"));
    edit(&path("5.tmx"), "<!--", "</map>");
    assert!(next().is_ok());

    edit(&path("tilebeam.toml"), "Large", "Larger");
    assert_eq!(next().unwrap().title(), "Larger");
}

#[test]
fn art_that_is_not_ready_is_covered_by_a_fade_and_then_shown() {
    let files = large_project();
    let rom = load(&files).at_level(2).unwrap();
    let mut frontend = Frontend::new(in_level(&rom), Pacing::Strict);
    let size = frontend.frame_size();
    let mut frame = vec![0; (size.x * size.y * 4) as usize];
    // The bottom row has nothing of the interface in it.
    let brightness = |frame: &[u8]| frame[frame.len() - 4..][..3].iter().map(|&byte| u32::from(byte)).sum::<u32>();

    frontend.draw_without_waiting(&mut frame);
    assert_eq!((brightness(&frame), Streamer::held(frontend.console()).next()), (0, Some(false)));
    Streamer::prepare(frontend.console(), Rect::new(0, 0, size.x, size.y));
    let mut steps = vec![0];
    for _ in 0..10 {
        frontend.draw_without_waiting(&mut frame);
        steps.push(brightness(&frame));
    }
    assert!(steps.is_sorted() && steps[5] > 0 && steps[5] < steps[10], "{steps:?}");
    assert!(frame == frontend.game_picture().to_rgba());
}
