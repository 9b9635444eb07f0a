//! What must hold whatever the dials say. The dials are drawn from fixed seeds.

use tilebeam::lab::{Lab, Scenario};
use tilebeam::{Console, Input, Rng};

use crate::{Table, assert_near, csv, scenario};

fn uneven(rng: &mut Rng) -> String {
    format!("spike-ms={} spike-every=0.{}", rng.range(0..=300), rng.range(1..=9))
}

#[test]
fn the_accumulator_keeps_time_and_makes_the_same_jump_at_any_frame_rate() {
    let mut rng = Rng::new(1);
    for _ in 0..40 {
        let table = Table::of(&format!("loops fps={}.{} {}", rng.range(10..=240), rng.range(0..=99), uneven(&mut rng)));
        for (real_s, game_s) in table.numbers("fixed", "real_s").into_iter().zip(table.numbers("fixed", "game_s")) {
            assert_near(real_s - game_s, 1.0 / 120.0, 1.0 / 120.0 + 2e-6);
        }
        assert_eq!((table.most("fixed", "jump_px"), table.outcome("fixed")), (51.0, "made it"));
    }
}

#[test]
fn a_synchronised_display_never_tears_or_outruns_its_rate() {
    let mut rng = Rng::new(2);
    for _ in 0..40 {
        let (hz, work_ms, jitter_ms) = (rng.range(30..=240), rng.range(1..=40), rng.range(0..=10));
        let table = Table::of(&format!("vsync hz={hz} work-ms={work_ms} jitter-ms={jitter_ms} {}", uneven(&mut rng)));
        for policy in ["double", "triple", "adaptive"] {
            let times_s = table.numbers(policy, "real_s");
            assert!(times_s.array_windows().all(|[from_s, to_s]| to_s - from_s > 1.0 / f64::from(hz) - 2e-6));
            assert!(times_s.iter().zip(table.numbers(policy, "ready_s")).all(|(&shown_s, ready_s)| shown_s >= ready_s));
            assert_eq!(table.sum(policy, "torn"), 0.0);
        }
    }
}

type Dials = Vec<(String, [String; 2])>;

/// Each lesson, with the ends of each of its dials as `--list` gives them.
fn ranges() -> Vec<(String, Dials)> {
    let catalogue = Scenario::catalogue();
    let lessons = catalogue.split("\n\n").map(|block| {
        let dials = block.lines().filter_map(|line| {
            let (low, high) = line.split_once("number from ")?.1.split_once(" to ")?;
            Some((line.trim().split_once('=')?.0.to_owned(), [low.to_owned(), high.to_owned()]))
        });
        (block.split(':').next().unwrap().to_owned(), dials.filter(|(dial, _)| dial != "seconds").collect())
    });
    lessons.collect()
}

#[test]
fn dials_at_their_ends_give_numbers_charts_and_whole_pictures() {
    let (rom, mut rng) = (Lab::rom(), Rng::new(3));
    assert_eq!(ranges().len(), crate::LESSONS.len());
    for (lesson, dials) in ranges() {
        for seconds in ["0.01", "0.3", "0.3", "1.1", "1.1", "2.5"] {
            let ends = dials.iter().map(|(dial, ends)| format!(" {dial}={}", ends[rng.range(0..=1) as usize]));
            let words = format!("{lesson} seconds={seconds}{} slow=1", ends.collect::<String>());
            let results = scenario(&words).run().unwrap();
            for text in [csv(&results), results.chart_svg(), results.to_string()] {
                assert!(!text.contains("NaN") && !text.contains("inf"), "{words}");
            }
            let mut console = Console::new(rom.clone(), Lab::new(scenario(&words)));
            for _ in 0..3 {
                (0..55).for_each(|_| console.step(Input::NONE));
                console.screenshot();
                assert_eq!(console.dropped().count(), 0, "{words}");
            }
        }
    }
}
