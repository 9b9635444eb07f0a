//! `run`: a game with no window and no pacing.

use std::time::Instant;

use tilebeam::internal::{FrameTiming, Frontend, Streamer, say};
use tilebeam::{Flow, Game};

use super::args::Play;
use super::capture::Capture;
use super::start::{StartedGame, start};
use super::writers::TimingFile;
use super::{Failure, Interrupt};

/// `run` stops here when nothing else says when.
pub(super) const DEFAULT_TICKS: u64 = 600;

fn draw(frontend: &mut Frontend<Flow>, frame: &mut Vec<u8>, streamer: &Streamer) {
    let size = frontend.frame_size();
    frame.resize((size.x * size.y * 4) as usize, 0);
    if streamer.is_running() {
        frontend.draw_without_waiting(frame);
    } else {
        frontend.draw(frame);
    }
}

pub(super) fn run(args: &Play, interrupt: &Interrupt) -> Result<(), Failure> {
    if args.online.is_asked_for()? {
        return super::online::run(args, interrupt);
    }
    let StartedGame { mut frontend, path, input_ends_at, report, .. } = start(args, ":meadow", None)?;
    let ticks = input_ends_at.map_or(DEFAULT_TICKS, |end| end.saturating_sub(frontend.console().ticks()));
    let mut capture = Capture::create(args, &path, frontend.console().rom(), ticks, interrupt)?;
    let mut streamer = Streamer::new(frontend.console().rom());
    let mut frame = Vec::new();
    let mut timing_file = args.timing_csv.as_deref().map(TimingFile::create).transpose()?;
    // A picture before the first tick sets the renderer's memory up, which is no part of any frame's cost.
    draw(&mut frontend, &mut frame, &streamer);
    let epoch = Instant::now();

    while capture.wants_more() && frontend.desync().is_none() && frontend.console().game().failure().is_none() {
        let mut timing = FrameTiming::default();
        timing.ticks = 1;
        timing.start = epoch.elapsed();
        frontend.tick();
        let updated = epoch.elapsed();
        // Every tick is drawn, so that a run does the work that a window would.
        if !capture.draws() || timing_file.is_some() {
            draw(&mut frontend, &mut frame, &streamer);
        }
        if let Some(file) = &mut timing_file {
            timing.update = updated - timing.start;
            timing.draw = epoch.elapsed() - updated;
            file.add(&timing, None);
        }
        capture.add_tick(&mut frontend);
        for line in frontend.console().log() {
            say(line);
        }
        streamer.follow(frontend.console());
    }
    super::print_warnings(&report.later_warnings());
    frontend.set_xray(args.xray.map(Into::into));
    let timing_written = timing_file.map_or(Ok(()), TimingFile::finish);
    capture.finish(args, &path, &mut frontend).and(timing_written)
}
