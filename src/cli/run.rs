//! `run`: a game with no window and no pacing.

use tilebeam::Game;
use tilebeam::internal::Streamer;

use super::Failure;
use super::args::Play;
use super::capture::Capture;
use super::start::{StartedGame, start};

/// `run` stops here when nothing else says when.
const DEFAULT_TICKS: u64 = 600;

pub(super) fn run(args: &Play) -> Result<(), Failure> {
    let StartedGame { mut frontend, path, input_ends_at, .. } = start(args, ":meadow", None)?;
    if args.timing_csv.is_some() {
        eprintln!("warning: --timing-csv is for a window, and `run` has no frames to time");
    }
    let ticks = input_ends_at.map_or(DEFAULT_TICKS, |end| end.saturating_sub(frontend.console().ticks()));
    let mut capture = Capture::create(args, frontend.console().rom(), ticks)?;
    let mut streamer = Streamer::new(frontend.console().rom());
    let mut frame = Vec::new();

    while capture.wants_more() && frontend.desync().is_none() && frontend.console().game().failure().is_none() {
        frontend.tick();
        // Every tick is drawn, so that a run does the work that a window would.
        if !capture.draws() {
            let size = frontend.frame_size();
            frame.resize((size.x * size.y * 4) as usize, 0);
            frontend.draw(&mut frame);
        }
        capture.add_tick(&mut frontend);
        for line in frontend.console().log() {
            eprintln!("{line}");
        }
        streamer.follow(frontend.console());
    }
    frontend.set_xray(args.xray.map(Into::into));
    capture.finish(args, &path, &mut frontend)
}
