//! `run`: a game with no window and no pacing.

use tilebeam::Game;
use tilebeam::internal::{Streamer, say};

use super::args::Play;
use super::capture::Capture;
use super::start::{StartedGame, start};
use super::{Failure, Interrupt};

/// `run` stops here when nothing else says when.
const DEFAULT_TICKS: u64 = 600;

pub(super) fn run(args: &Play, interrupt: &Interrupt) -> Result<(), Failure> {
    let StartedGame { mut frontend, path, input_ends_at, .. } = start(args, ":meadow", None)?;
    if args.timing_csv.is_some() {
        say("warning: --timing-csv is for a window, and `run` has no frames to time");
    }
    let ticks = input_ends_at.map_or(DEFAULT_TICKS, |end| end.saturating_sub(frontend.console().ticks()));
    let mut capture = Capture::create(args, &path, frontend.console().rom(), ticks, interrupt)?;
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
            say(line);
        }
        streamer.follow(frontend.console());
    }
    frontend.set_xray(args.xray.map(Into::into));
    capture.finish(args, &path, &mut frontend)
}
