//! `solve`.

use std::io::IsTerminal;
use std::time::{Duration, Instant};

use tilebeam::TICKS_PER_SECOND;
use tilebeam::internal::Solver;

use super::args::Solve;
use super::setup::Setup;
use super::{Failure, Outcome, progress};

const SHORTENING: Duration = Duration::from_secs(12);

pub(super) fn solve(args: &Solve) -> Outcome {
    let (start, mut setup) = (Instant::now(), args.reading.over(Setup::of(&args.map)));
    let (rom, report) = progress::load(&args.map, &setup.options())?;
    super::warn(&report.warnings);
    setup.level = rom.level_names().nth(rom.level_number()).map(String::from);
    if !rom.level().spawns().iter().any(|spawn| spawn.class == "goal") {
        eprintln!("warning: {} has no goal, so only an objective or a script can end it", args.map.display());
    }
    let (mut solver, limit, live) =
        (Solver::new(&rom), Duration::from_secs_f64(args.seconds), std::io::stderr().is_terminal());
    let effort = |solver: &Solver| {
        format!(
            "{:.1} s, {} ticks played, {} places reached",
            start.elapsed().as_secs_f64(),
            solver.effort().0,
            solver.effort().1
        )
    };
    let (mut said, pause) = (Instant::now(), Duration::from_millis(if live { 100 } else { 2000 }));
    while solver.search(4) && start.elapsed() < limit {
        if said.elapsed() > pause {
            said = Instant::now();
            if live {
                eprint!("\x1b[Ksearching: {}\r", effort(&solver))
            } else {
                eprintln!("searching: {}", effort(&solver))
            }
        }
    }
    // A route is worth more than a tidy one, so this gets only a few seconds.
    let found = start.elapsed();
    while start.elapsed() < limit.min(found + SHORTENING) && solver.shorten() {}
    eprint!("{}", if live { "\x1b[K" } else { "" });
    let (replay, effort) = (solver.replay(), effort(&solver));
    let beside = (replay.is_none() && solver.failure().is_none()).then(|| args.out.with_extension("reached.png"));
    let picture = args.picture.clone().or(beside);
    picture.iter().try_for_each(|path| tilebeam::save_png(&solver.picture(), path).map_err(Failure::of(path)))?;
    let Some(mut replay) = replay else {
        let picture = picture.unwrap_or_default();
        let not_found = format!(
            "a route was not found after {effort}. There may still be one: {} shows where the search got to, and --seconds gives it longer",
            picture.display()
        );
        return Err(Failure::of(&args.map)(solver.failure().unwrap_or(&not_found)));
    };
    replay.setup = setup.text();
    tilebeam::internal::write_whole(&args.out, &replay.to_bytes()).map_err(Failure::of(&args.out))?;
    let (level, seconds) = (setup.level.unwrap_or_default(), replay.ticks() as f64 / f64::from(TICKS_PER_SECOND));
    eprintln!("found a route of {seconds:.1} s through {level} after {effort}");
    Ok(())
}
