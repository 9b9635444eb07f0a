//! Whole frames, through a host that keeps everything in memory. The game is one that a Rust programmer might write.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use tilebeam::internal::{Frontend, HostEvent, Pacing, Setup, StorageKey, saves};
use tilebeam::prelude::*;
use tilebeam::{Flow, Profile, Progress, Replay, RomBuilder, RulesVersion};

use crate::memory_host::{Memory, TestHost};
use crate::project;
use crate::support::{edit, object};

/// Counts presses of A, saves the count at each, and shows it as the red of the screen.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Counter {
    presses: u8,
}

impl Game for Counter {
    fn update(&mut self, tick: &mut Tick) {
        if tick.pad(0).pressed(Button::A) {
            self.presses += 1;
            tick.emit("save");
        }
    }

    fn draw(&self, scene: &mut Scene) {
        scene.backdrop(Color::rgba(self.presses * 50, 0, 0, 255));
    }

    fn save_progress(&self) -> Option<Progress> {
        let mut progress = Progress::default();
        progress.set("presses", self.presses).unwrap();
        Some(progress)
    }
}

fn counter(storage: Memory) -> (TestHost<Counter>, Frontend<Counter>) {
    let console = Console::new(RomBuilder::new(Profile::GB).build(), Counter::default());
    TestHost::connect(console, Setup::default(), storage)
}

#[test]
fn a_key_press_reaches_the_screen_and_the_storage_of_a_rust_game() {
    let (mut host, mut frontend) = counter(Memory::default());
    host.tap(&mut frontend, "KeyZ");
    host.tap(&mut frontend, "KeyZ");
    assert_eq!(host.frame[..4], [100, 0, 0, 255]);

    // The first is stored at once, on frame 1. The second waits until a quarter of a second has gone by.
    let mut stored_on_frame = |frame: u32| {
        while host.frames < frame {
            host.run_frame(&mut frontend);
        }
        saves::load_progress(&mut host.storage, frontend.console().rom()).unwrap().get::<u8>("presses")
    };
    assert_eq!([stored_on_frame(15), stored_on_frame(17)], [Some(1), Some(2)]);
}

#[test]
fn progress_is_not_stored_when_it_is_not_the_players() {
    let (mut host, mut frontend) = counter(Memory::default());
    frontend.set_saves_progress(false);
    host.tap(&mut frontend, "KeyZ");
    assert_eq!((frontend.console().game().presses, host.storage.stored.len()), (1, 0));
}

#[test]
fn a_save_that_fails_is_reported_and_the_game_goes_on() {
    let (mut host, mut frontend) = counter(Memory { is_full: true, ..Memory::default() });
    host.tap(&mut frontend, "KeyZ");
    assert_eq!(host.log, ["warning: your progress could not be saved: memory: it is full"]);
    assert!(!host.has_quit);
}

#[test]
fn a_screenshot_is_exported_and_escape_quits() {
    let (mut host, mut frontend) = counter(Memory::default());
    host.tap(&mut frontend, "KeyZ");
    host.tap(&mut frontend, "F12");
    let picture = image::load_from_memory(&host.storage.exported[0]).unwrap().to_rgb8();
    assert_eq!((picture.dimensions(), picture[(0, 0)].0), ((160, 144), [50, 0, 0]));
    host.tap(&mut frontend, "Escape");
    assert!(host.has_quit);
}

#[test]
fn a_slot_outlives_the_program() {
    let (mut host, mut frontend) = counter(Memory::default());
    for key in ["KeyZ", "KeyZ", "KeyZ", "F8", "KeyZ"] {
        host.tap(&mut frontend, key);
    }
    let (mut host, mut frontend) = counter(host.storage);
    host.tap(&mut frontend, "F9");
    assert_eq!((frontend.console().game().presses, &host.log[..]), (3, &[][..]));
}

#[test]
fn a_slot_plays_under_the_rules_that_it_was_saved_with() {
    let files = project("", "", &[]);
    let setup = Setup { level: Some("one".into()), ..Setup::default() };
    let path = files.path().to_owned();
    let power_on = move |setup: &Setup, rules| -> Console<Flow> {
        setup.power_on(&setup.load_options(Some(rules)).load(&path).unwrap().0)
    };
    let (mut host, mut frontend) =
        TestHost::connect(power_on(&setup, RulesVersion::ONE), setup.clone(), Memory::default());
    host.tap(&mut frontend, "ArrowRight");
    host.tap(&mut frontend, "F8");

    let (mut host, mut frontend) = TestHost::connect(power_on(&setup, RulesVersion::TWO), setup, host.storage);
    host.power_on = Some(Box::new(move |replay| power_on(&replay.setup, replay.rules())));
    host.tap(&mut frontend, "F9");
    assert_eq!(host.log, [""; 0]);
    assert_eq!([frontend.console().rom().rules(), frontend.recording().rules()], [RulesVersion::ONE; 2]);
}

/// Two levels, in each of which A takes a gem and B wins.
fn gem_game() -> Rom {
    let script = r#"fn on_tick() {
        if pressed("a") { saved.gems = (saved.gems ?? []) + [level_name()]; saved.count = (saved.count ?? 0) + 1; }
        if pressed("b") { finish(); }
    }"#;
    let level = crate::support::tmx(&crate::FLAT, "", "");
    let manifest = "levels = ['one.tmx', 'two.tmx']\nscript = 'game.rhai'";
    let files = [("tilebeam.toml", manifest), ("one.tmx", &level), ("two.tmx", &level), ("game.rhai", script)];
    crate::load(&crate::support::folder(&files))
}

fn at_level(rom: &Rom, level: &str) -> (TestHost<Flow>, Frontend<Flow>) {
    let setup = Setup { level: Some(level.into()), ..Setup::default() };
    TestHost::connect(setup.power_on(rom), setup, Memory::default())
}

#[test]
fn loading_an_older_state_takes_away_no_gem_and_locks_no_level() {
    let rom = gem_game();
    let (mut host, mut frontend) = at_level(&rom, "one");
    for key in ["F8", "KeyZ", "KeyX"].into_iter().chain(["KeyQ"; 20]).chain(["KeyZ", "F9", "KeyZ"]) {
        host.tap(&mut frontend, key);
    }
    frontend.finish_saving(&mut host);
    assert_eq!(frontend.console().rom().level_number(), 0);
    let stored = saves::load_progress(&mut host.storage, &rom).unwrap();
    assert_eq!((stored.get("gems"), stored.get("count")), (Some(["one", "two"].map(String::from)), Some(2)));
    assert!(frontend.console().game().progress().best("one").is_some());

    // The recording knows what the game was told, and so still plays back.
    let replay = Replay::from_bytes(&frontend.recording().to_bytes()).unwrap();
    let mut console = replay.setup.power_on(&rom);
    replay.play(&mut console).unwrap();
    assert_eq!(console.hash(), frontend.console().hash());
}

#[test]
fn two_windows_keep_each_others_progress_and_settings() {
    let rom = gem_game();
    let (mut first_host, mut first) = at_level(&rom, "one");
    let (mut second_host, mut second) = at_level(&rom.at_level(1).unwrap(), "two");
    first_host.tap(&mut first, "KeyZ");
    first_host.tap(&mut first, "KeyU");
    second_host.storage = first_host.storage;
    second_host.tap(&mut second, "KeyZ");
    second_host.tap(&mut second, "F2");

    let stored = saves::load_progress(&mut second_host.storage, &rom).unwrap();
    assert_eq!(stored.get("gems"), Some(["one", "two"].map(String::from)));
    let settings = saves::load_settings(&mut second_host.storage).unwrap();
    assert_eq!((settings.mute, settings.flicker), (true, false));
}

/// Plays two thousand ticks of a project's first level, and saves them in a slot.
fn long_game(files: &tempfile::TempDir) -> (Memory, u64) {
    let (mut host, mut frontend) = at_level(&crate::load(files), "one");
    host.tap(&mut frontend, "ArrowRight");
    for _ in 0..2000 {
        frontend.tick();
    }
    frontend.handle(HostEvent::KeyDown { key: "F8", text: "", repeats: false });
    frontend.serve_requests(&mut host);
    (host.storage, frontend.console().hash())
}

/// Presses F9 on a machine that plays a hundred ticks in a frame's spare time.
fn start_loading(files: &tempfile::TempDir, storage: &Memory) -> (TestHost<Flow>, Frontend<Flow>) {
    let (mut host, mut frontend) = at_level(&crate::load(files), "one");
    host.storage = storage.clone();
    host.look = Duration::from_micros(100);
    frontend.handle(HostEvent::KeyDown { key: "F9", text: "", repeats: false });
    host.run_frame(&mut frontend);
    (host, frontend)
}

#[test]
fn a_state_loads_at_once_after_an_edit_that_does_not_concern_it() {
    let files = project("title = 'A'\nscript = 'a.rhai'", "", &[("a.rhai", "fn on_tick() { level.n = ticks(); }")]);
    let (storage, hash) = long_game(&files);
    std::fs::copy(files.path().join("one.tmx"), files.path().join("two.tmx")).unwrap();
    edit(&files.path().join("tilebeam.toml"), "'one.tmx'", "'one.tmx', 'two.tmx'");
    edit(&files.path().join("a.rhai"), "{ ", "{\n    // The time.\n    ");
    edit(&files.path().join("one.tmx"), r#"name="things""#, r#"name="objects""#);
    let (_, frontend) = start_loading(&files, &storage);
    assert_eq!((frontend.is_replaying(), frontend.console().hash()), (false, hash));
}

#[test]
fn a_state_that_must_be_replayed_keeps_the_frames_coming_and_can_be_cancelled() {
    let files = project("title = 'A'", &object(1, "solid", [400, 0, 16, 64], ""), &[]);
    let (storage, hash) = long_game(&files);
    edit(&files.path().join("one.tmx"), r#"x="400""#, r#"x="384""#);

    let (mut host, mut frontend) = start_loading(&files, &storage);
    let first_picture = host.frame.clone();
    host.run_frame(&mut frontend);
    assert!(host.frame != first_picture, "the bar has not moved");
    while frontend.is_replaying() {
        assert_eq!(frontend.console().ticks(), 1);
        host.run_frame(&mut frontend);
    }
    assert!((20..24).contains(&host.frames), "{}", host.frames);
    assert_eq!(frontend.console().hash(), hash);

    let (mut host, mut frontend) = start_loading(&files, &storage);
    host.tap(&mut frontend, "Escape");
    assert_eq!((frontend.is_replaying(), frontend.console().ticks(), host.has_quit), (false, 3, false));
}

#[test]
fn rewinding_from_a_loaded_state_finds_the_way_back_over_several_frames() {
    let files = project("", "", &[]);
    let (mut host, mut frontend) = start_loading(&files, &long_game(&files).0);
    let loaded_at = frontend.console().ticks();
    frontend.handle(HostEvent::KeyDown { key: "KeyB", text: "", repeats: false });
    host.run_frame(&mut frontend);
    assert!(frontend.is_replaying());
    while frontend.console().ticks() > loaded_at - 50 {
        host.run_frame(&mut frontend);
    }
    assert!(host.frames < 60, "{}", host.frames);
    let mut replayed = frontend.recording().setup.power_on(&crate::load(&files));
    frontend.recording().play(&mut replayed).unwrap();
    assert_eq!(replayed.hash(), frontend.console().hash());
}

#[test]
fn a_slot_that_holds_only_a_replay_still_loads() {
    let (mut host, mut frontend) = counter(Memory::default());
    for key in ["KeyZ", "KeyZ", "F8"] {
        host.tap(&mut frontend, key);
    }
    let (_, slot) = host.storage.stored.iter_mut().find(|(key, _)| matches!(key, StorageKey::Slot { .. })).unwrap();
    *slot = frontend.recording().to_bytes();
    let (mut host, mut frontend) = counter(host.storage);
    host.tap(&mut frontend, "F9");
    assert_eq!((frontend.console().game().presses, &host.log[..]), (2, &[][..]));
}

#[test]
fn a_state_that_cannot_be_stored_lasts_while_the_program_runs() {
    let (mut host, mut frontend) = counter(Memory { is_full: true, ..Memory::default() });
    frontend.set_saves_progress(false);
    for key in ["KeyZ", "F8", "KeyZ", "F9"] {
        host.tap(&mut frontend, key);
    }
    assert_eq!(frontend.console().game().presses, 1);
    assert_eq!(host.log, ["warning: slot 1 lasts only until the window is closed: memory: it is full"]);
}

#[test]
fn a_state_is_replayed_from_the_level_that_its_own_game_started_in() {
    let files = project("title = 'A'", &object(1, "solid", [400, 0, 16, 64], ""), &[]);
    let (storage, hash) = long_game(&files);
    edit(&files.path().join("one.tmx"), r#"x="400""#, r#"x="384""#);
    let state = tilebeam::internal::SaveState::from_bytes(storage.stored.values().next().unwrap()).unwrap();

    let rom = crate::load(&files);
    let (mut host, _) = at_level(&rom, "one");
    let mut at_title = Frontend::powering_on(&rom, Pacing::Strict, Setup::default());
    assert_eq!(at_title.start_loading_state(state), Ok(None));
    host.run_frame(&mut at_title);
    assert_eq!(at_title.console().hash(), hash);
}

#[test]
fn a_message_is_not_spent_while_the_options_hide_it() {
    let (mut host, mut frontend) = counter(Memory::default());
    host.run_frame(&mut frontend);
    let plain = host.frame.clone();
    frontend.announce("Read me", 30);
    host.tap(&mut frontend, "F10");
    (0..60).for_each(|_| host.run_frame(&mut frontend));
    host.tap(&mut frontend, "F10");
    assert!(host.frame != plain);
    (0..30).for_each(|_| host.run_frame(&mut frontend));
    assert!(host.frame == plain);
}
