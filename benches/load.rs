//! Whether cost depends on the size of a level: `cargo bench --bench load`. `docs/performance.md` has the method.

#[path = "../tests/support/mod.rs"]
mod levels;
mod support;

use std::time::Instant;

use levels::{Play, folder, object, rom, tmx};
use support::race;
use tilebeam::{Button, Input};

const FRAMES: usize = 64;
const ROUNDS: usize = 20;

/// Floors every five rows, with the hero on the lowest.
fn floors(side: usize) -> Vec<String> {
    let mut rows: Vec<String> =
        (0..side).map(|y| ["    ", " o  ", "    ", "    ", "##=#"][y % 5].repeat(side / 4)).collect();
    rows[side - 2].replace_range(side / 2..=side / 2, "@");
    rows
}

/// To and fro, so that the camera moves.
fn pace(frame: usize) -> Input {
    if frame < FRAMES / 2 { Button::Right } else { Button::Left }.into()
}

fn map_size() {
    let files = folder(&[("large.tmx", &tmx(&floors(2000), "", ""))]);
    let load = || {
        let start = Instant::now();
        (tilebeam::load(files.path().join("large.tmx")).unwrap(), start.elapsed().as_secs_f64())
    };
    let load_s = (0..3).map(|_| load().1).fold(f64::INFINITY, f64::min);
    let peak_mb = allocation_counter::measure(|| drop(load())).bytes_max as f64 / 1e6;
    let [mut small, mut large] = [rom(&tmx(&floors(100), "", "")), load().0].map(|rom| {
        let (mut play, mut pixels) =
            (Play::of(&rom), vec![0; (rom.profile().screen().x * rom.profile().screen().y * 4) as usize]);
        move |frame| {
            play.console.step(pace(frame));
            play.console.draw(&mut pixels);
        }
    });
    let [small_us, large_us] = race(FRAMES, ROUNDS, [&mut small, &mut large]);
    println!(
        r#"{{"bench":"map","frame_100_us":{small_us:.1},"frame_2000_us":{large_us:.1},"ratio":{:.2},"load_s":{load_s:.2},"load_peak_mb":{peak_mb:.0}}}"#,
        large_us / small_us
    );
}

/// Walkers, one for every eight tiles of floor, from the hero's end of the level on.
fn spread(count: u32) -> Play {
    let mut rows = vec![String::new(); 15];
    (rows[4], rows[9], rows[13], rows[14]) = ("#".repeat(28_000), "#".repeat(28_000), " @".into(), "#".repeat(28_000));
    let walker = |index: u32| {
        object(
            1 + index,
            "walker",
            [64 + index as i32 / 3 * 128, [48, 128, 208][index as usize % 3], 16, 16],
            "damage=0",
        )
    };
    Play::of(&rom(&tmx(&rows, "", &(0..count).map(walker).collect::<String>())))
}

/// 256 actors on one screen: walkers that bump into one another, with crates, hoppers and flyers among them.
fn crowd() -> Play {
    let rows: Vec<String> = (0..17)
        .map(|y| if y % 2 == 0 { "#".repeat(32) } else { format!("{:>16}", if y == 9 { "@" } else { "" }) })
        .collect();
    let actor = |index: u32| {
        let class = ["crate", "hopper", "flyer"].get(index as usize % 16).unwrap_or(&"walker");
        object(1 + index, class, [index as i32 % 32 * 16, 16 + index as i32 / 32 * 32, 15, 16], "damage=0")
    };
    Play::of(&rom(&tmx(&rows, "", &(0..256).map(actor).collect::<String>())))
}

fn actors() {
    let mut plays = [spread(100), spread(10_000), crowd()];
    let [mut few, mut many, mut crowd] = plays.each_mut().map(|play| |_| play.console.step(Input::NONE));
    let [few_us, many_us, crowd_us] = race(FRAMES, ROUNDS, [&mut few, &mut many, &mut crowd]);
    let [few, many, crowd] = plays.map(|play| play.console.game().world().awake().count());
    println!(
        r#"{{"bench":"sleep","tick_100_us":{few_us:.2},"tick_10000_us":{many_us:.2},"ratio":{:.2},"awake":[{few},{many}]}}"#,
        many_us / few_us
    );
    println!(r#"{{"bench":"crowd","tick_us":{crowd_us:.1},"awake":{crowd}}}"#);
}

fn main() {
    map_size();
    actors();
}
