//! The pacer on simulated displays.

use std::time::Duration;

use tilebeam::Rng;
use tilebeam::internal::{PaceMode, Pacer, Pacing};

#[derive(Clone, Copy, Debug)]
enum Display {
    /// Presenting returns at the next refresh.
    Fixed(f64),
    /// It refreshes when asked, but no more often than this.
    Variable(f64),
    NoVsync,
    /// A swapchain with this many images. Each refresh shows the oldest frame in it, and presenting waits for a free one.
    Queued(f64, usize),
}

struct Frame {
    at_s: f64,
    ticks: u32,
    /// The refresh that shows it, counted from power-on, on a fixed or a queued display.
    refresh: i64,
}

struct Bench {
    pacer: Pacer,
    display: Display,
    now_s: f64,
    presented_s: f64,
    work_s: f64,
    slept_s: f64,
    rng: Rng,
    /// The usual greatest lateness of a wake-up.
    jitter_us: i32,
    /// The refresh that shows each frame so far.
    shown: Vec<i64>,
}

impl Bench {
    fn new(pacing: Pacing, display: Display) -> Self {
        Self {
            pacer: Pacer::new(pacing),
            display,
            now_s: 5.0,
            presented_s: 0.0,
            work_s: 0.0,
            slept_s: 0.0,
            rng: Rng::new(9),
            jitter_us: 1500,
            shown: Vec::new(),
        }
    }

    /// How late the system wakes the program: up to 1.5 ms unless that is changed, and now and then twice as much.
    fn jitter_s(&mut self) -> f64 {
        let most_us = if self.rng.one_in(200) { 2 * self.jitter_us } else { self.jitter_us };
        f64::from(self.rng.range(0..=most_us)) / 1e6
    }

    fn run(&mut self, seconds: f64, tick_cost_s: f64) -> Vec<Frame> {
        let (mut frames, end_s) = (Vec::new(), self.now_s + seconds);
        while self.now_s < end_s {
            let (at_s, beat) = (
                self.now_s,
                self.pacer.frame(Duration::from_secs_f64(self.now_s), Duration::from_secs_f64(self.work_s)),
            );
            self.work_s = 0.0002 + tick_cost_s * f64::from(beat.ticks);
            self.now_s += self.work_s;
            let refresh = match self.display {
                Display::Fixed(hz) => (self.now_s * hz).floor() as i64 + 1,
                Display::Queued(hz, _) => ((self.now_s * hz).floor() as i64).max(*self.shown.last().unwrap_or(&0)) + 1,
                _ => 0,
            };
            self.shown.push(refresh);
            self.presented_s = match self.display {
                Display::Fixed(hz) => refresh as f64 / hz,
                Display::Variable(hz) => self.now_s.max(self.presented_s + 1.0 / hz),
                Display::NoVsync => self.now_s,
                // An image is free once the frame after its own is on the screen.
                Display::Queued(hz, images) => {
                    self.now_s.max(self.shown.iter().nth_back(images - 1).map_or(0.0, |&freed| freed as f64 / hz))
                }
            };
            let wake_s = beat.wake_at.map_or(0.0, |at| at.as_secs_f64()).max(self.presented_s);
            self.slept_s += wake_s - self.presented_s;
            self.now_s = if wake_s > self.now_s { wake_s + self.jitter_s() } else { self.now_s };
            frames.push(Frame { at_s, ticks: beat.ticks, refresh });
        }
        frames
    }
}

/// Game time over real time.
fn speed(frames: &[Frame]) -> f64 {
    f64::from(frames[1..].iter().map(|frame| frame.ticks).sum::<u32>())
        / 60.0
        / (frames[frames.len() - 1].at_s - frames[0].at_s)
}

const LIGHT_S: f64 = 0.0003;

#[test]
fn the_game_keeps_its_speed_on_every_display_for_ten_minutes() {
    let rates = [30.0, 50.0, 59.7, 59.94, 60.0, 60.25, 61.0, 75.0, 120.0, 144.0, 165.0, 240.0];
    let fixed = rates.map(|hz| [Display::Fixed(hz), Display::Queued(hz, 3), Display::Queued(hz, 4)]);
    for display in
        fixed.into_iter().flatten().chain([Display::Variable(144.0), Display::Variable(120.0), Display::NoVsync])
    {
        let mut bench = Bench::new(Pacing::Auto, display);
        let frames = bench.run(600.0, LIGHT_S);
        assert!((speed(&frames) - 1.0).abs() < 0.005, "{display:?} runs at {}", speed(&frames));
        assert!(frames.iter().all(|frame| frame.ticks <= 3), "{display:?}");
        assert_eq!(bench.pacer.lag_frames(), 0, "{display:?}");
    }
}

#[test]
fn near_a_multiple_of_sixty_no_frame_is_doubled_or_dropped() {
    for (hz, refreshes) in [(59.94, 1), (60.0, 1), (119.88, 2), (120.0, 2), (240.0, 4)] {
        let mut bench = Bench::new(Pacing::Auto, Display::Fixed(hz));
        let frames = bench.run(600.0, LIGHT_S);
        // The very first frame starts between two refreshes.
        let ticked: Vec<_> = frames[2..].iter().filter(|frame| frame.ticks > 0).collect();
        let uneven =
            ticked.windows(2).position(|pair| pair[1].ticks != 1 || pair[1].refresh - pair[0].refresh != refreshes);
        assert_eq!(uneven, None, "{hz} Hz");
        assert_eq!(bench.pacer.mode(), PaceMode::Locked(refreshes as u32));
        assert!((bench.pacer.refresh_hz().unwrap() / hz - 1.0).abs() < 0.002);
    }
}

#[test]
fn elsewhere_the_process_sleeps_between_ticks() {
    for display in [Display::Fixed(144.0), Display::Variable(165.0), Display::NoVsync] {
        let mut bench = Bench::new(Pacing::Auto, display);
        let frames = bench.run(60.0, LIGHT_S);
        assert!(
            frames.len() < 64 * 60 && bench.slept_s > 30.0,
            "{display:?}: {} frames, {} s asleep",
            frames.len(),
            bench.slept_s
        );
    }
}

#[test]
fn overload_slows_the_game_counts_lag_frames_and_leaves_no_debt() {
    // A tick of 19 ms takes two refreshes at 60 Hz, three at 144 Hz, and its own length with a queue or no vsync.
    for (display, expected) in [
        (Display::Fixed(60.0), 0.5),
        (Display::Fixed(144.0), 0.8),
        (Display::NoVsync, 0.868),
        (Display::Queued(60.0, 3), 0.868),
    ] {
        let mut bench = Bench::new(Pacing::Auto, display);
        bench.run(3.0, LIGHT_S);
        let slow = bench.run(10.0, 0.019);
        assert!(
            slow.iter().all(|frame| frame.ticks <= 1) && (speed(&slow) - expected).abs() < 0.06,
            "{display:?}: {}",
            speed(&slow)
        );
        assert!((bench.pacer.lag_frames() as f64 - 600.0 * (1.0 - speed(&slow))).abs() < 4.0, "{display:?}");
        assert!((speed(&bench.run(2.0, LIGHT_S)) - 1.0).abs() < 0.02, "{display:?}");
    }
}

#[test]
fn a_slow_display_is_not_taken_for_overload() {
    let mut bench = Bench::new(Pacing::Auto, Display::Fixed(30.0));
    let frames = bench.run(20.0, 0.010);
    assert!(frames[4..].iter().all(|frame| frame.ticks == 2));
    assert_eq!(bench.pacer.lag_frames(), 0);
}

#[test]
fn a_suspend_or_a_drag_gives_no_burst() {
    for (display, gap_s) in [Display::Fixed(60.0), Display::Queued(60.0, 3), Display::Fixed(75.0), Display::NoVsync]
        .into_iter()
        .flat_map(|display| [0.08, 0.4, 3600.0].map(|gap| (display, gap)))
    {
        let mut bench = Bench::new(Pacing::Auto, display);
        bench.run(3.0, LIGHT_S);
        bench.now_s += gap_s;
        assert!(bench.run(1.0, LIGHT_S).iter().all(|frame| frame.ticks <= 1), "{display:?} after {gap_s} s");
        assert_eq!(bench.pacer.lag_frames(), 0);
    }
}

#[test]
fn a_change_of_display_is_noticed_without_being_told() {
    let mut bench = Bench::new(Pacing::Auto, Display::Fixed(60.0));
    for (hz, mode) in
        [(144.0, PaceMode::Clock), (120.0, PaceMode::Locked(2)), (50.0, PaceMode::Clock), (60.0, PaceMode::Locked(1))]
    {
        bench.run(3.0, LIGHT_S);
        bench.display = Display::Fixed(hz);
        assert!((speed(&bench.run(20.0, LIGHT_S)) - 1.0).abs() < 0.005, "{hz} Hz");
        assert_eq!(bench.pacer.mode(), mode, "{hz} Hz");
    }
}

#[test]
fn strict_pacing_runs_at_the_display_s_speed() {
    for hz in [50.0, 144.0] {
        let frames = Bench::new(Pacing::Strict, Display::Fixed(hz)).run(10.0, LIGHT_S);
        assert!(frames.iter().all(|frame| frame.ticks == 1) && (speed(&frames) - hz / 60.0).abs() < 0.005);
    }
}

/// For each tick, the longest that a press can have waited to be shown: from just after the tick before read the buttons.
fn press_lags_s(frames: &[Frame], hz: f64) -> Vec<f64> {
    let ticked: Vec<_> = frames.iter().filter(|frame| frame.ticks > 0).collect();
    ticked.windows(2).map(|pair| pair[1].refresh as f64 / hz - pair[0].at_s).collect()
}

/// Starts a queued display at some moment between two refreshes, and lets the pacer settle.
fn settled(hz: f64, images: usize, jitter_us: i32, start: u32) -> Bench {
    let mut bench = Bench::new(Pacing::Auto, Display::Queued(hz, images));
    bench.now_s += (f64::from(start) + 0.5) / 8.0 / hz;
    bench.rng = Rng::new(start.into());
    bench.jitter_us = jitter_us;
    bench.run(1.5, LIGHT_S);
    bench
}

#[test]
fn behind_a_queue_a_press_shows_within_two_refreshes_and_no_frame_is_doubled_or_dropped() {
    for (hz, refreshes) in [(59.94, 1), (60.0, 1), (120.0, 2), (240.0, 4)] {
        for (images, jitter_us, most_slow_ticks) in [(2, 100, 30), (3, 0, 0), (3, 100, 30), (4, 100, 30), (3, 1500, 45)]
        {
            for start in 0..8 {
                let case = format!("{hz} Hz, {images} images, {jitter_us} µs, start {start}");
                let mut bench = settled(hz, images, jitter_us, start);
                let frames = bench.run(600.0, LIGHT_S);
                let ticked: Vec<_> = frames.iter().filter(|frame| frame.ticks > 0).collect();
                let is_uneven = |pair: &[&Frame]| pair[1].ticks != 1 || pair[1].refresh - pair[0].refresh != refreshes;
                assert_eq!(ticked.windows(2).position(is_uneven), None, "{case}");
                // Of 36,000 ticks, only those of the checks wait behind a full queue.
                let slow_ticks = press_lags_s(&frames, hz).iter().filter(|&&lag_s| lag_s > 2.0 / 60.0).count();
                assert!(slow_ticks <= most_slow_ticks, "{case}: {slow_ticks}");
                assert_eq!(bench.pacer.mode(), PaceMode::Locked(refreshes as u32), "{case}");
            }
        }
    }
}

#[test]
fn the_queue_is_drained_from_the_start_with_no_frame_shown_twice() {
    for (images, start) in [3, 4].into_iter().flat_map(|images| (0..8).map(move |start| (images, start))) {
        let shown = settled(60.0, images, 100, start).shown;
        assert!(shown.windows(2).all(|pair| pair[1] == pair[0] + 1), "{images} images, start {start}");
    }
}

#[test]
fn a_queued_display_at_another_rate_is_not_filled_again() {
    for (hz, images) in [(75.0, 3), (75.0, 4), (144.0, 3), (144.0, 4), (165.0, 3)] {
        let frames = settled(hz, images, 500, 0).run(600.0, LIGHT_S);
        let longest_s = frames.iter().map(|frame| frame.refresh as f64 / hz - frame.at_s).fold(0.0, f64::max);
        assert!(longest_s < 1.0 / hz + 0.001, "{hz} Hz, {images} images: {longest_s}");
    }
}

#[test]
fn a_display_slower_than_the_ticks_is_kept_drained_too() {
    let frames = settled(50.0, 3, 0, 0).run(60.0, LIGHT_S);
    assert!(frames.windows(2).all(|pair| pair[1].refresh == pair[0].refresh + 1));
    assert!(press_lags_s(&frames, 50.0).iter().all(|&lag_s| lag_s < 2.0 / 50.0));
}

#[test]
fn a_late_frame_leaves_nothing_behind_in_the_queue() {
    for late_s in [0.009, 0.012, 0.02, 0.04, 0.3] {
        let mut bench = settled(60.0, 3, 100, 0);
        bench.now_s += late_s;
        bench.run(0.1, LIGHT_S);
        bench.run(0.01, 0.012);
        bench.run(0.1, LIGHT_S);
        assert!(press_lags_s(&bench.run(5.0, LIGHT_S), 60.0).iter().all(|&lag_s| lag_s < 2.0 / 60.0), "{late_s} s");
    }
}

#[test]
fn heavy_frames_start_earlier_and_are_all_on_time() {
    let mut bench = settled(60.0, 3, 100, 0);
    bench.run(1.0, 0.012);
    let frames = bench.run(10.0, 0.012);
    assert!(frames.windows(2).all(|pair| pair[1].refresh == pair[0].refresh + 1));
    assert!(press_lags_s(&frames, 60.0).iter().all(|&lag_s| lag_s < 2.0 / 60.0));
}

#[test]
fn a_queued_display_that_slows_down_is_measured_again() {
    let mut bench = settled(60.0, 3, 100, 0);
    bench.display = Display::Queued(50.0, 3);
    bench.shown.clear();
    bench.run(5.0, LIGHT_S);
    assert!((bench.pacer.refresh_hz().unwrap() - 50.0).abs() < 0.1);
    assert!((speed(&bench.run(20.0, LIGHT_S)) - 1.0).abs() < 0.005);
}
