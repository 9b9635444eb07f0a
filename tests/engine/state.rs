//! Snapshots, the sync test, and input through the frontend.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use tilebeam::internal::{Frontend, HostEvent, Pacing};
use tilebeam::prelude::*;
use tilebeam::{Profile, RomBuilder, Snapshot, SnapshotError, SyncError, sync_test};

use crate::support::{inputs, repository};

#[derive(Clone, Default, Serialize, Deserialize)]
struct Counter {
    presses: u32,
    held: u32,
    releases: u32,
    luck: i32,
}

impl Game for Counter {
    fn update(&mut self, tick: &mut Tick) {
        let pad = tick.pad(0);
        self.presses += u32::from(pad.pressed(Button::A));
        self.held += u32::from(pad.held(Button::A));
        self.releases += u32::from(pad.released(Button::A));
        self.luck = tick.rng().range(0..=1000);
    }

    fn draw(&self, scene: &mut Scene) {
        scene.text((0, 0), self.luck);
    }
}

/// Keeps a count outside its snapshot, which shows from the third tick on in its rules or in its picture alone.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Leaky {
    in_rules: bool,
    score: u32,
    #[serde(skip)]
    leak: u32,
}

impl Game for Leaky {
    fn update(&mut self, _: &mut Tick) {
        self.leak += 1;
        self.score += self.leak / 3 * u32::from(self.in_rules);
    }

    fn draw(&self, scene: &mut Scene) {
        scene.text((0, 0), self.leak / 3);
    }
}

fn blank() -> Rom {
    RomBuilder::new(Profile::GB).build()
}

#[test]
fn a_sound_game_passes_the_sync_test_and_a_leaky_one_fails_it() {
    let script = || inputs("3 a, 2 -, 4 a");
    assert_eq!(sync_test(&blank(), Counter::default(), script()), Ok(()));
    assert_eq!(sync_test(&blank(), Leaky { in_rules: true, ..Leaky::default() }, script()), Err(SyncError::State(2)));
    assert_eq!(sync_test(&blank(), Leaky::default(), script()), Err(SyncError::Picture(2)));
}

#[test]
fn a_snapshot_of_format_1_still_opens() {
    let mut console = Console::with_seed(blank(), Counter::default(), 7);
    inputs("3 a, 2 -, 4 a").for_each(|input| console.step(input));
    let path = repository("tests/fixtures/counter-1.tbstate");
    if std::env::var_os("TILEBEAM_BLESS").is_some() && !path.exists() {
        std::fs::write(&path, console.snapshot().to_bytes().unwrap()).unwrap();
    }
    let mut restored = Console::new(blank(), Counter::default());
    assert_ne!(restored.hash(), console.hash());
    restored.restore(&Snapshot::from_bytes(&std::fs::read(path).unwrap()).unwrap());
    assert_eq!(
        (restored.hash(), restored.ticks(), restored.game().presses, restored.game().held),
        (console.hash(), 9, 2, 7)
    );
}

#[test]
fn foreign_newer_and_damaged_snapshots_are_refused() {
    let bytes = Console::new(blank(), Counter::default()).snapshot().to_bytes().unwrap();
    let error = |bytes: &[u8]| Snapshot::<Counter>::from_bytes(bytes).err();
    assert_eq!(error(b"GIF89a"), Some(SnapshotError::Foreign));
    assert_eq!(error(&[&bytes[..7], &[2], &bytes[8..]].concat()), Some(SnapshotError::Newer(2)));
    assert!((8..bytes.len()).all(|length| error(&bytes[..length]) == Some(SnapshotError::Damaged)));
    assert!(matches!(Snapshot::<Leaky>::from_bytes(&bytes), Err(SnapshotError::State(_))));
}

#[test]
fn a_tap_shorter_than_a_tick_counts_once_whether_its_frame_runs_no_ticks_or_three() {
    for (hz, ticks_seen) in [(20, 3), (60, 1), (240, 0)] {
        let (mut frontend, mut taps, mut seen) =
            (Frontend::new(Console::new(blank(), Counter::default()), Pacing::Auto), 0, false);
        for frame in 0..10 * hz {
            let tapped = frame % (hz / 4 + 1) == 1 && frame < 9 * hz;
            if tapped {
                frontend.handle(HostEvent::Pads(Button::A.into()));
                frontend.handle(HostEvent::Pads(Input::NONE));
                taps += 1;
            }
            let ticks = frontend.begin_frame(Duration::from_secs(1) * frame / hz, Duration::ZERO).ticks;
            seen |= tapped && ticks == ticks_seen;
            (0..ticks).for_each(|_| frontend.tick());
        }
        let Counter { presses, held, releases, .. } = *frontend.console().game();
        assert_eq!((presses, held, releases, seen), (taps, taps, taps, true), "{hz} Hz");
    }
}

#[test]
fn a_pause_runs_no_ticks_keeps_no_taps_and_leaves_the_screenshot_alone() {
    let mut frontend = Frontend::new(Console::new(blank(), Counter::default()), Pacing::Auto);
    frontend.begin_frame(Duration::ZERO, Duration::ZERO);
    let (before, mut frame) = (frontend.screenshot(), vec![0; 160 * 144 * 4]);
    frontend.handle(HostEvent::Paused(true));
    frontend.handle(HostEvent::Pads(Button::A.into()));
    frontend.handle(HostEvent::Pads(Input::NONE));
    assert_eq!(frontend.begin_frame(Duration::from_millis(20), Duration::ZERO).ticks, 0);
    frontend.draw(&mut frame);
    assert!(frame != before.to_rgba() && frontend.screenshot() == before);
    frontend.handle(HostEvent::Paused(false));
    assert_eq!(frontend.begin_frame(Duration::from_millis(45), Duration::ZERO).ticks, 1);
    frontend.tick();
    assert_eq!(frontend.console().game().presses, 0);
}
