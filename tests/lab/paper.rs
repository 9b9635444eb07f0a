//! Answers worked out on paper.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use tilebeam::lab::{Policy, STEP_S, Stage};

use crate::{Table, assert_near, csv, scenario};

#[test]
fn at_20_fps_counted_frames_run_at_a_third_and_the_accumulator_runs_three_updates() {
    let table = Table::of("loops fps=20 seconds=30");
    assert_eq!((table.count("frame"), table.last("frame", "real_s"), table.last("frame", "game_s")), (600, 30.0, 10.0));
    for (policy, updates) in [("delta", 1.0), ("fixed", 3.0), ("interpolated", 3.0)] {
        assert_eq!(table.numbers(policy, "updates"), [updates; 600]);
        assert_eq!(table.numbers(policy, "game_s"), table.numbers(policy, "real_s"));
    }
}

#[test]
fn the_delta_time_jump_loses_half_a_step_of_its_takeoff_speed() {
    // 360² / (2 × 1200) - 360 × dt / 2, against a ledge of 48.
    for (fps, jump_px, outcome) in
        [(240, 53.25, "made it"), (60, 51.0, "made it"), (30, 48.0, "made it"), (20, 45.0, "missed")]
    {
        let table = Table::of(&format!("loops fps={fps}"));
        assert_eq!((table.most("delta", "jump_px"), table.outcome("delta")), (jump_px, outcome));
        assert_eq!((table.most("frame", "jump_px"), table.outcome("frame")), (51.0, "made it"));
    }
}

#[test]
fn a_long_step_carries_the_delta_time_fox_through_the_plank() {
    // He falls 12, 36 and 72 pixels. The plank is 48 down and 6 thick, and he is 14 tall.
    assert_eq!(Table::of("loops fps=10").outcome("delta"), "fell through");
    // Even from standing, he sinks 1200 × dt² pixels: 33 in a sixth of a second, and 16 in 0.117.
    let spiked = Table::of("loops preset=spikes");
    assert_eq!([spiked.outcome("delta"), spiked.outcome("fixed")], ["fell through", "made it"]);
    assert_eq!(Table::of("loops fps=60 spike-ms=100").outcome("delta"), "made it");
}

#[test]
fn at_45_fps_the_accumulator_judders_and_blending_does_not() {
    // He runs 2 pixels a tick from x = 16, and a frame is 4/3 of a tick.
    let table = Table::of("loops fps=45");
    assert_eq!(table.numbers("fixed", "x")[..6], [18.0, 20.0, 24.0, 26.0, 28.0, 32.0]);
    assert_eq!(table.numbers("interpolated", "x")[..4], [16.667, 19.333, 22.0, 24.667]);
    let table = Table::of("loops fps=45 extrapolate=on");
    assert_eq!(table.numbers("extrapolated", "x")[..4], [18.667, 21.333, 24.0, 26.667]);
}

#[test]
fn a_spike_is_taken_at_once_or_spread_or_dropped() {
    let table = Table::of("smoothing work-ms=20 jitter-ms=0 spike-ms=100 spike-every=2 average=4 fps=25 seconds=3");
    assert_eq!(["raw", "average", "governed"].map(|policy| table.most(policy, "step_ms")), [120.0, 45.0, 40.0]);
    // The late frame takes three beats of 40 ms and is worth one.
    assert_eq!(["raw", "average", "governed"].map(|policy| table.last(policy, "game_s")), [3.0, 3.0, 2.92]);
}

#[test]
fn dear_updates_spiral_unless_clamped() {
    // Each update of 25 ms earns one and a half more.
    let table = Table::of("spiral update-ms=25 draw-ms=0 seconds=60");
    let updates = table.numbers("unclamped", "updates");
    assert!(updates.len() < 25 && table.last("unclamped", "updates") > 700.0);
    updates.array_windows().for_each(|[before, after]| assert_near(*after, before * 1.5, 1.0));
    assert_eq!([table.most("clamped", "updates"), table.last("clamped", "frame_ms")], [3.0, 75.0]);
    assert_near(table.last("clamped", "game_s") / table.last("clamped", "real_s"), 50.0 / 75.0, 0.002);

    let recovering = Table::of("spiral update-ms=10 spike-ms=250 spike-every=4 seconds=7");
    assert_eq!([recovering.most("unclamped", "updates"), recovering.last("unclamped", "updates")], [15.0, 1.0]);
}

#[test]
fn with_work_of_18_7_ms_double_buffering_halves_and_only_vsync_off_tears() {
    let table = Table::of("vsync hz=60 work-ms=18.7 seconds=10");
    // 10 s / 18.7 ms = 534.8.
    assert_eq!(["off", "double", "triple", "adaptive"].map(|policy| table.count(policy)), [534, 300, 534, 534]);
    assert_eq!(["double", "triple", "adaptive"].map(|policy| table.sum(policy, "torn")), [0.0; 3]);
    // One swap in 25 falls in the vertical blank.
    assert_near(table.sum("off", "torn") / 534.0, 0.96, 0.01);
}

#[test]
fn quick_work_is_held_to_the_display_unless_vsync_is_off() {
    let table = Table::of("vsync hz=60 work-ms=4 seconds=1");
    assert_eq!(["off", "double", "triple", "adaptive"].map(|policy| table.count(policy)), [250, 60, 60, 60]);
    // The first refresh, at 16.7 ms, shows the fourth picture of three buffers and the first of two.
    assert_eq!([table.numbers("triple", "start_s")[0], table.numbers("double", "start_s")[0]], [0.012, 0.0]);
}

#[test]
fn strict_pacing_follows_the_display_and_the_pacer_keeps_time() {
    for (hz, strict) in [(50.0, 0.8333), (59.94, 0.999), (60.0, 1.0), (75.0, 1.25), (144.0, 2.4)] {
        let table = Table::of(&format!("displays hz={hz} seconds=60"));
        assert_near(table.last("", "strict_game_s") / table.last("", "real_s"), strict, 0.0001);
        assert_near(table.sum("", "ticks"), 3600.0, 5.0);
        assert_eq!(table.most("", "ticks"), if hz < 59.0 { 2.0 } else { 1.0 });
        assert_eq!(table.words("", "mode").last() == Some(&"locked"), (59.0..=60.0).contains(&hz));
    }
}

#[test]
fn latency_is_three_frames_and_each_remedy_takes_off_its_share() {
    let (table, frame_ms) = (Table::of("latency seconds=160"), 1000.0 / 60.0);
    let mean_ms = |policy| table.sum(policy, "latency_ms") / table.count(policy) as f64;
    // Half a frame to the poll, one of the game's own, one to the swap, and half to mid-screen.
    for (policy, frames) in [("plain", 3.0), ("half-rate", 5.5), ("queued", 4.0), ("run-ahead", 2.0)] {
        assert_near(mean_ms(policy), frames * frame_ms, 0.1);
    }
    // The swap follows the poll by 6 ms of work and 1 of margin.
    assert_near(mean_ms("late"), 2.0 * frame_ms + 7.0, 0.1);
    // Running ahead has nothing to remove from a game with no lag of its own.
    let prompt = Table::of("latency lag=0");
    assert_eq!(prompt.numbers("run-ahead", "latency_ms"), prompt.numbers("plain", "latency_ms"));
}

#[test]
fn a_tap_of_10_ms_meets_three_polls_in_five_and_the_latch_keeps_all() {
    let table = Table::of("latency tap-ms=10 seconds=160");
    assert_near(table.sum("plain", "tap_polled"), 360.0, 3.0);
    assert_eq!(table.sum("plain", "tap_latched"), 600.0);
}

#[test]
fn the_cap_passes_what_fits_the_lines_and_the_table() {
    // Six rows of sprites 16 wide: 4 fit the NES's 64 pixels, 5 the Game Boy's 80, and 17 the SNES's 272.
    for (machine, most) in [("nes", 24.0), ("gb", 30.0), ("snes", 102.0), ("genesis", 80.0)] {
        let table = Table::of(&format!("load machine={machine}"));
        assert_eq!([table.most("capped", "shown"), table.most("uncapped", "dropped")], [most, 0.0], "{machine}");
        assert!(table.words("", "draw_us").iter().all(|cell| cell.is_empty()));
    }
}

#[test]
fn the_cost_of_drawing_is_read_from_the_clock() {
    let readings = AtomicU64::new(0);
    let clock = move || Duration::from_micros(37 * readings.fetch_add(1, Ordering::Relaxed));
    let table = Table::parse(&csv(&scenario("load").run_with_clock(clock).unwrap()));
    assert!(table.numbers("", "draw_us").iter().all(|&draw_us| draw_us == 37.0));
}

#[test]
fn a_coarse_clock_still_gives_the_cost_of_drawing() {
    // Time goes on by 7 µs from one reading to the next, and the clock shows it in a browser's steps.
    for step_us in [100, 1000] {
        let readings = AtomicU64::new(0);
        let clock = move || Duration::from_micros(7 * readings.fetch_add(1, Ordering::Relaxed) / step_us * step_us);
        let table = Table::parse(&csv(&scenario("load sprites=1").run_with_clock(clock).unwrap()));
        for draw_us in table.numbers("", "draw_us") {
            assert_near(draw_us, 7.0, 0.1);
        }
    }
}

#[test]
fn frameless_pixels_are_fresher_than_whole_frames() {
    // With a tenth of the pixels, a frame takes ten refreshes and is then shown for ten, so it is from 10 to 19 refreshes
    // old. Without frames, a tenth of the screen is one refresh old, a tenth is two, and so on up to ten.
    let table = Table::of("frameless budget=10 hz=50 seconds=2");
    let settled = |policy, column| table.numbers(policy, column)[20..100].to_vec();
    assert_eq!(
        settled("frames", "mean_age_ms")[..11],
        [200., 220., 240., 260., 280., 300., 320., 340., 360., 380., 200.]
    );
    assert_eq!(settled("frames", "newest_ms"), settled("frames", "oldest_ms"));
    for (column, ms) in [("newest_ms", 20.0), ("mean_age_ms", 110.0), ("oldest_ms", 200.0)] {
        assert_eq!(settled("frameless", column), [ms; 80], "{column}");
    }

    // 40% makes a frame in three refreshes, for a mean age of 4. The scatter has 40%, 40% and 20% of ages 1, 2 and 3.
    let summary = scenario("frameless budget=40 hz=50 speed=100").run().unwrap().to_string();
    assert!(summary.contains("80.0 ms old on average, and 8.0 px behind\n"), "{summary}");
    assert!(summary.ends_with("36.0 ms old on average, and 3.6 px behind"), "{summary}");
    let enough = Table::of("frameless budget=100");
    assert_eq!(enough.numbers("frames", "mean_age_ms"), enough.numbers("frameless", "mean_age_ms"));
}

#[test]
fn a_roll_for_each_frame_follows_the_frame_rate() {
    // Each count is allowed four standard deviations.
    for (fps, per_frame) in [(15, 225.0), (144, 2160.0)] {
        let table = Table::of(&format!("dice fps={fps} chance=5 spike-ms=0 seconds=300"));
        for (policy, bees) in [("designed", 900.0), ("second", 900.0), ("frame", per_frame)] {
            assert_near(table.last(policy, "bees"), bees, 4.0 * f64::sqrt(bees));
        }
    }
}

#[test]
fn sound_stops_for_as_long_as_a_frame_outlasts_the_buffer() {
    let silent_ms = |buffer_ms: u32| {
        Table::of(&format!("dice fps=50 spike-ms=100 spike-every=2 buffer-ms={buffer_ms} seconds=7"))
            .sum("frame", "silent_ms")
    };
    // Three frames take 120 ms.
    assert_eq!([50, 119, 120].map(silent_ms), [210.0, 3.0, 0.0]);
}

struct Twice;

impl Policy for Twice {
    fn frame(&mut self, _: f64, stage: &mut Stage) {
        [STEP_S, f64::NAN, -1.0, STEP_S].into_iter().for_each(|dt_s| stage.update(dt_s));
        stage.show(f64::NAN);
    }
}

#[test]
fn a_policy_of_ones_own_runs_beside_the_others_and_its_name_stays_text() {
    let loops = scenario("loops fps=20 seconds=6");
    let table = Table::parse(&csv(&loops.compare("twice", &mut Twice).unwrap()));
    assert_eq!((table.last("twice", "game_s"), table.outcome("twice"), table.count("fixed")), (4.0, "made it", 120));

    let results = loops.compare("=SUM(1,\"<b>\")", &mut Twice).unwrap();
    assert!(csv(&results).contains("\n\"'=SUM(1,\"\"<b>\"\")\",0,0.050000,"));
    assert!(results.chart_svg().contains("=SUM(1,&quot;&lt;b&gt;&quot;)"));
    assert!(scenario("vsync").compare("twice", &mut Twice).is_err());
}

#[test]
fn each_way_of_networking_pays_for_the_delay_in_its_own_coin() {
    // 100 ms is six ticks. For the first 50 ticks both players run right, at three pixels a tick.
    let table = Table::of("network delay-ms=100 seconds=1");
    let at_tick_48 =
        |policy| ["game_ticks", "lag_ms", "own_x", "friend_x"].map(|column| table.numbers(policy, column)[48]);
    // Lockstep runs a tick on every seventh: 6, 13, and so on up to 48.
    assert_eq!(at_tick_48("lockstep"), [7.0, 100.0, 21.0, 21.0]);
    assert_eq!(at_tick_48("delay"), [49.0, 100.0, 129.0, 129.0]);
    assert_eq!(at_tick_48("snapshots"), [49.0, 0.0, 147.0, 111.0]);
    assert_eq!(at_tick_48("rollback"), [49.0, 33.333, 141.0, 141.0]);

    // The friend turns at tick 55, at 165. The news takes six ticks, of which two are hidden, so four are guessed wrong.
    let friend = Table::of("network delay-ms=100 seconds=2").numbers("rollback", "friend_x");
    assert_eq!(friend[60..=61], [177.0, 150.0]);

    let cut_off = Table::of("network loss=100 seconds=1");
    assert_eq!(
        ["lockstep", "delay", "rollback"].map(|policy| cut_off.numbers(policy, "game_ticks")[60]),
        [0.0, 6.0, 61.0]
    );
}
