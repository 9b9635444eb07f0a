//! A player's corrections: their file, and the screen on which they are made.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::TempDir;
use tilebeam::internal::{
    Export, Frontend, Host, HostEvent, Pacing, Setup, Storage, StorageError, StorageKey, Target, pack,
};
use tilebeam::{Flow, Game, Point, Replay};

use crate::sketch::{Opened, Sketch, named, options, point};
use crate::support::{inputs, repository, write};

/// A pillar at x = 96 that the author meant as a picture, and that nothing shows to be one.
fn with_pillar() -> Sketch {
    Sketch::field()
        .tiles("Walls", &["      x", "      x", ""])
        .objects("More", &[point("gizmo", 200, 176), named("exit", [600, 144, 16, 32], "")])
}

fn corrected(text: &str) -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let map = with_pillar().save(folder.path(), "map.tmx");
    write(&folder.path().join("map.corrections.toml"), text);
    (folder, map)
}

#[test]
fn a_file_of_the_first_version_means_what_it_did() {
    let (_folder, map) =
        corrected(&std::fs::read_to_string(repository("tests/fixtures/2/map.corrections.toml")).unwrap());
    let level = Opened::at(&map);
    assert_eq!(level.report.warnings, []);
    let mut run = level.play("1 -");
    assert_eq!((run.hero().feet(), run.hero().h), (Point::new(56, 176), 28));
    run.play("120 right");
    assert!(run.has("coin") && run.has("goal"));
    assert!(run.hero().x < 260);
}

#[test]
fn a_wrong_file_is_refused_with_its_place_and_cause() {
    let cases = [
        ("strat = [1, 2]", "map.corrections.toml:1", "unknown field `strat`"),
        ("\n[[change]]\nlayer = 'Walls'\nis = 'sollid'", "map.corrections.toml:4", "did you mean `solid`"),
        ("[hero]\nsize = 900", "map.corrections.toml:2", "from 0.25 to 8"),
        ("[hero]\njump = nan", "map.corrections.toml:2", "from 0.25 to 4"),
        ("goal = [2000000000, 0]", "map.corrections.toml:1", "at most"),
        ("version = 2\nfuture = true", "map.corrections.toml", "format version 2"),
    ];
    for (text, place, cause) in cases {
        let (_folder, map) = corrected(text);
        let error = format!("{:#}", options().load(map).unwrap_err());
        assert!(error.contains(place) && error.contains(cause), "{error}");
    }
    let (_folder, map) = corrected("[[change]]\nlayer = 'Gone'\nis = 'solid'");
    assert!(Opened::at(&map).warns("the correction to layer `Gone` fits nothing"));
}

#[test]
fn corrections_go_into_a_rom() {
    let (_folder, map) = corrected("[[change]]\nlayer = 'Walls'\nis = 'scenery'");
    let (rom, report) = options().load_rom(&pack(&map, Target::Native, None).unwrap().0).unwrap();
    assert!(Opened { rom, report }.play("100 right").hero().x > 120);
}

/// Keeps files beside maps on the disk, unless it is told that it cannot, and all else in memory.
#[derive(Default)]
struct Desk {
    saves: std::collections::BTreeMap<StorageKey, Vec<u8>>,
    is_read_only: bool,
    frame: Vec<u8>,
}

impl Storage for Desk {
    fn name(&self, _: &StorageKey) -> String {
        "the desk".into()
    }

    fn read(&self, key: &StorageKey) -> io::Result<Option<Vec<u8>>> {
        Ok(self.saves.get(key).cloned())
    }

    fn write(&mut self, key: &StorageKey, bytes: &[u8]) -> io::Result<()> {
        match key {
            StorageKey::File(_) if self.is_read_only => Err(io::ErrorKind::PermissionDenied.into()),
            StorageKey::File(path) => std::fs::write(path, bytes),
            _ => {
                self.saves.insert(key.clone(), bytes.into());
                Ok(())
            }
        }
    }

    fn set_aside(&mut self, _: &StorageKey) -> io::Result<String> {
        Err(io::ErrorKind::Unsupported.into())
    }

    fn export(&mut self, _: Export) -> Result<(), StorageError> {
        Ok(())
    }
}

impl Host<Flow> for Desk {
    type Storage = Self;

    const STOPWATCH: fn() -> Duration = || Duration::ZERO;

    fn storage(&mut self) -> &mut Self {
        self
    }

    fn frame_buffer(&mut self, size: Point) -> Option<&mut [u8]> {
        self.frame.resize((size.x * size.y * 4) as usize, 0);
        Some(&mut self.frame)
    }

    fn log(&mut self, _: &str) {}

    fn quit(&mut self, _: &mut Frontend<Flow>) {}
}

struct Player {
    desk: Desk,
    frontend: Frontend<Flow>,
    frames: u32,
}

impl Player {
    fn open(map: &Path, mut desk: Desk) -> Self {
        let Opened { rom, report } = Opened::at(map);
        let mut frontend = Frontend::new(Setup::default().power_on(&rom), Pacing::Strict);
        frontend.offer_corrections(&report, &desk);
        frontend.connect(&mut desk);
        frontend.announce("", 0);
        frontend.handle(HostEvent::WindowSize(Point::new(640, 360)));
        Self { desk, frontend, frames: 0 }
    }

    fn pad(&mut self, script: &str) {
        for input in inputs(script) {
            self.frontend.handle(HostEvent::Pads(input));
            self.frames += 1;
            self.frontend.run_frame(&mut self.desk, Duration::from_secs(1) * self.frames / 60);
        }
    }

    /// Presses each of some buttons, and lets go.
    fn taps(&mut self, buttons: &str) {
        for button in buttons.split(' ') {
            self.pad(&format!("1 {button}, 2 -"));
        }
    }

    fn key(&mut self, key: &str) {
        self.frontend.handle(HostEvent::KeyDown { key, text: "", repeats: false });
        self.frontend.handle(HostEvent::KeyUp(key));
        self.pad("3 -");
    }

    fn click(&mut self, x: i32, y: i32) {
        for is_down in [true, false] {
            self.frontend.handle(HostEvent::Pointer { at: Point::new(x, y), is_down });
        }
        self.pad("3 -");
    }

    fn feet(&self) -> Point {
        self.frontend.console().game().hero().unwrap().rect.feet()
    }

    /// Walks up to the pillar, and says with the pad alone that it is scenery.
    fn pass_the_pillar(&mut self) {
        self.pad("80 right, 5 -");
        assert_eq!(self.feet().x, 91);
        self.taps("start a");
        assert!(self.frontend.is_correcting());
        self.taps("up right right a right right a start");
        assert!(!self.frontend.is_correcting());
        assert_eq!(self.feet().x, 91);
        self.pad("30 right");
        assert!(self.feet().x > 120);
    }
}

#[test]
fn a_pad_corrects_a_tile_and_the_correction_is_found_again_and_goes_into_the_replay() {
    let folder = TempDir::new().unwrap();
    let map = with_pillar().save(folder.path(), "map.tmx");
    let mut player = Player::open(&map, Desk::default());
    player.pass_the_pillar();

    let file = folder.path().join("map.corrections.toml");
    assert!(
        std::fs::read_to_string(&file)
            .unwrap()
            .ends_with("[[change]]\nlayer = \"Walls\"\ntile = \"art:8\"\nis = \"scenery\"\n")
    );
    assert_eq!(std::fs::read_to_string(&map).unwrap(), with_pillar().tmx());
    assert!(Opened::at(&map).play("100 right").hero().x > 120);

    // The replay needs no file, and starts where the player went on from.
    std::fs::remove_file(&file).unwrap();
    let replay = Replay::from_bytes(&player.frontend.recording().to_bytes()).unwrap();
    let (rom, _) = replay.setup.recorded_options(Some(replay.rules())).load(&map).unwrap();
    let mut console = replay.setup.power_on(&rom);
    replay.play(&mut console).unwrap();
    assert_eq!(console.hash(), player.frontend.console().hash());

    player.key("KeyR");
    assert_eq!(player.feet().x, 24);
}

#[test]
fn corrections_that_cannot_lie_beside_the_map_are_kept_with_the_saves() {
    let folder = TempDir::new().unwrap();
    let map = with_pillar().save(folder.path(), "map.tmx");
    let mut player = Player::open(&map, Desk { is_read_only: true, ..Desk::default() });
    player.pass_the_pillar();

    let mut next_day = Player::open(&map, player.desk);
    next_day.pad("100 right");
    assert!(next_day.feet().x > 120);
}

#[test]
fn the_mouse_drops_the_start_changes_the_hero_and_undoes() {
    // In a frame of 640 by 360 the level's 426 pixels are shown 436 wide from x = 6, and the panel's rows are 17 apart.
    let row = |number: i32| 18 + 7 + 17 * number;
    let folder = TempDir::new().unwrap();
    let mut player = Player::open(&with_pillar().save(folder.path(), "map.tmx"), Desk::default());
    player.pad("1 -");
    player.key("KeyF");
    player.click(6 + 300 * 436 / 426, 150);
    player.click(480, row(10));
    player.click(626, row(12));
    player.click(626, row(12));
    player.click(480, row(17));
    player.click(600, row(18));

    assert!(!player.frontend.is_correcting());
    let hero = player.frontend.console().game().hero().unwrap().rect;
    assert_eq!((hero.h, hero.bottom()), (21, 176));
    assert!((299..=301).contains(&hero.center().x), "{hero:?}");
}

#[test]
fn the_screen_is_offered_to_a_player_who_gets_nowhere() {
    let folder = TempDir::new().unwrap();
    let map = with_pillar().save(folder.path(), "map.tmx");
    let has_notice_after = |script: &str| {
        let mut player = Player::open(&map, Desk::default());
        player.pad(script);
        player.desk.frame != player.frontend.game_picture().to_rgba()
    };
    assert!(has_notice_after("1000 right"));
    assert!(!has_notice_after("600 right"));
    assert!(!has_notice_after("1000 -"));
}

#[test]
fn a_click_chooses_a_thumbnail_and_the_row_of_a_menu() {
    let folder = TempDir::new().unwrap();
    for file in ["a.tmx", "b.tmx", "c.tmx"] {
        with_pillar().save(folder.path(), file);
    }
    let mut player = Player::open(folder.path(), Desk::default());
    player.pad("1 -");
    // The screen is 426 by 240, and the list has three columns.
    player.click(355, 60);
    player.pad("60 -");
    assert_eq!(player.frontend.console().rom().level_number(), 2);

    // The third of the pause menu's four rows opens the options, whose first row opens the corrections.
    player.taps("start");
    player.click(213, 150);
    player.pad("6 -");
    player.click(213, 37);
    assert!(player.frontend.is_correcting());
}
