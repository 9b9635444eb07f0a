//! What is allocated, by a counting allocator.

use std::time::Duration;

use allocation_counter::measure;
use tilebeam::internal::{Frontend, HostEvent, Pacing, Streamer};
use tilebeam::{Button, Console, Input, Platformer};

use crate::support::{folder, recordings, tmx};

#[test]
fn a_frame_allocates_nothing_in_any_bundled_level() {
    for recording in recordings() {
        let rom = recording.rom();
        // Streaming is another thread's work; here all the art is at hand.
        let whole = rom.level().areas().iter().fold(tilebeam::Rect::default(), |whole, area| whole.union(area.bounds));
        let mut frontend = Frontend::new(Console::new(rom.clone(), Platformer::new(&rom)), Pacing::Strict);
        Streamer::prepare(frontend.console(), whole);
        let mut frame = vec![0; (rom.profile().screen().x * rom.profile().screen().y * 4) as usize];
        let mut play = |number: u64, input: Input| {
            frontend.handle(HostEvent::Pads(input));
            (0..frontend.begin_frame(Duration::from_millis(16 * number), Duration::ZERO).ticks)
                .for_each(|_| frontend.tick());
            frontend.draw(&mut frame);
        };
        // The first tick sets the pools aside.
        play(0, recording.script.at(0).unwrap().into());
        let counted = measure(|| {
            (1..recording.script.ticks()).for_each(|number| play(number, recording.script.at(number).unwrap().into()));
            (0..60).for_each(|number| play(recording.script.ticks() + number, Input::NONE.with(1, Button::A)));
        });
        assert_eq!(counted.count_total, 0, "{}", recording.map);
    }
}

#[test]
fn a_map_of_2000_by_2000_loads_within_200_megabytes() {
    let rows: Vec<String> = (0..2000).map(|y| if y % 5 == 4 { "###=" } else { " o  " }.repeat(500)).collect();
    let folder = folder(&[("map.tmx", &tmx(&rows, "", ""))]);
    let counted = measure(|| {
        assert_eq!(tilebeam::load(folder.path().join("map.tmx")).unwrap().level().areas()[0].bounds.w, 32_000)
    });
    assert!(counted.bytes_max < 200_000_000, "{} bytes", counted.bytes_max);
}
