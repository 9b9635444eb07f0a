//! `run` online: a game with no window, which goes as fast as the slowest of its computers.

use std::path::PathBuf;
use std::time::Instant;

use tilebeam::internal::{Desync, Ending, FrameTiming, Frontend, Refusal, say, write_whole};
use tilebeam::{Flow, Game};

use super::{NAP, connect, linger};
use crate::cli::args::Play;
use crate::cli::capture::Capture;
use crate::cli::run::DEFAULT_TICKS;
use crate::cli::start::start;
use crate::cli::writers::TimingFile;
use crate::cli::{Failure, Interrupt};

/// Runs what ticks it can, and says whether it has run any.
fn run_ticks(
    frontend: &mut Frontend<Flow>,
    capture: &mut Capture,
    timing_file: &mut Option<TimingFile>,
    epoch: Instant,
) -> bool {
    let mut timing = FrameTiming::default();
    timing.start = epoch.elapsed();
    frontend.receive_online(timing.start);
    let has_advanced = frontend.advance_online();
    while capture.wants_more() && frontend.confirm_online_tick() {
        capture.add_tick(frontend);
        for line in frontend.console().log() {
            say(line);
        }
    }
    if let Some(file) = timing_file.as_mut().filter(|_| has_advanced) {
        timing.ticks = 1;
        timing.update = epoch.elapsed() - timing.start;
        file.add(&timing, None);
    }
    has_advanced
}

/// Writes this side's replay into the current folder, and returns the failure that tells of it.
fn report(desync: &Desync, frontend: &Frontend<Flow>) -> Failure {
    let id = frontend.netplay().map_or(0, |netplay| netplay.own_id());
    let side = if id == 0 { "host".into() } else { format!("guest-{id}") };
    let stem = format!("desync-{}-{side}", desync.tick);
    let mut names =
        [format!("{stem}.tbreplay")].into_iter().chain((2..).map(|number| format!("{stem}-{number}.tbreplay")));
    let path = PathBuf::from(names.find(|name| !std::fs::exists(name).unwrap_or(false)).unwrap_or_default());
    let note = match write_whole(&path, &frontend.recording().to_bytes()) {
        Ok(()) => format!("this side's replay is {}", path.display()),
        Err(error) => format!("{} could not be written: {error}", path.display()),
    };
    Failure::new(desync).with_note(&note).print()
}

pub(in crate::cli) fn run(args: &Play, interrupt: &Interrupt) -> Result<(), Failure> {
    let mut game = start(args, ":meadow", None)?;
    let default_end = game.input_ends_at.unwrap_or(DEFAULT_TICKS);
    connect(args, &mut game, Some(default_end), interrupt)?;
    let frontend = &mut game.frontend;
    let mut capture = Capture::create(args, &game.path, frontend.console().rom(), u64::MAX, interrupt)?.followed()?;
    let mut timing_file = args.timing_csv.as_deref().map(TimingFile::create).transpose()?;
    let epoch = Instant::now();

    let mut outcome = Ok(());
    loop {
        let has_advanced = run_ticks(frontend, &mut capture, &mut timing_file, epoch);
        let must_stop = !capture.wants_more() || frontend.console().game().failure().is_some();
        if must_stop {
            linger(frontend);
        }
        let Some(netplay) = frontend.netplay_mut() else { break };
        netplay.send();
        if !has_advanced {
            netplay.wait(NAP);
        }
        let ending = netplay.ending().cloned();
        if let Some(desync) = netplay.take_desync() {
            outcome = Err(report(&desync, frontend));
        }
        match ending {
            None if !must_stop => continue,
            None | Some(Ending::Refused(Refusal::Ended | Refusal::Desync(_))) => {}
            Some(ending) => outcome = Err(Failure::new(format_args!("{}: {ending}", args.online.other_end()))),
        }
        break;
    }
    frontend.say_goodbye();
    frontend.set_xray(args.xray.map(Into::into));
    let timing_written = timing_file.map_or(Ok(()), TimingFile::finish);
    capture.finish(args, &game.path, frontend).and(timing_written).and(outcome)
}
