//! `solve`: runs the solver for a while, and writes the route that it finds.

use std::io::IsTerminal;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use tilebeam::TICKS_PER_SECOND;
use tilebeam::internal::{Setup, Solver, files_of, say, write_whole};

use super::args::Solve;
use super::files::plain_setup;
use super::outputs::{self, Kind};
use super::{Failure, Interrupt, progress};

/// Having a route is worth more than having a tidy one, so shortening it gets only this long.
const SHORTENING_TIME: Duration = Duration::from_secs(12);
/// How many rounds the solver searches between two looks at the clock.
const ROUNDS_AT_ONCE: u32 = 4;

pub(super) fn solve(args: &Solve, interrupt: &Interrupt) -> Result<(), Failure> {
    let picture = picture_path(args);
    outputs::check(&[(Some(&args.out), Kind::Replay), (Some(&picture), Kind::Png)], || files_of(&args.map))?;
    let start = Instant::now();
    let mut setup = plain_setup(&args.map);
    args.map_options.apply_to(&mut setup);
    let (rom, report) = progress::load(&args.map, &setup.load_options(args.map_options.rules))?;
    super::print_warnings(&report.warnings);
    // The name of a room says where the hero starts, which that of its level would not.
    let is_room = |wanted: &String| rom.level().areas().iter().any(|area| area.name.eq_ignore_ascii_case(wanted));
    setup.level = setup.level.filter(is_room).or_else(|| rom.level_names().nth(rom.level_number()).map(String::from));
    if !Solver::can_end(&rom) {
        return Err(Failure::about(&args.map)(
            "there is nothing to reach: the level has no goal, no objective and no script",
        ));
    }

    let mut solver = Solver::new(&rom);
    interrupt.catch();
    search(&mut solver, start, Duration::from_secs_f64(args.seconds), interrupt);
    let effort = describe_effort(&solver, start);
    if let Some(path) = &args.picture {
        tilebeam::save_png(&solver.picture(), path).map_err(Failure::about(path))?;
    }

    let Some(mut replay) = solver.replay() else { return Err(explain_failure(args, &solver, &effort)) };
    replay.setup = Setup { corrections: replay.setup.corrections, ..setup.clone() };
    write_whole(&args.out, &replay.to_bytes()).map_err(Failure::about(&args.out))?;
    let seconds = replay.ticks() as f64 / f64::from(TICKS_PER_SECOND);
    say(format_args!("found a route of {seconds:.1} s through {} after {effort}", setup.level.unwrap_or_default()));
    Ok(())
}

/// Searches until there is a route or `limit` has passed since `start`, and then shortens the route.
fn search(solver: &mut Solver, start: Instant, limit: Duration, interrupt: &Interrupt) {
    let is_terminal = std::io::stderr().is_terminal();
    let report_interval = Duration::from_millis(if is_terminal { 100 } else { 2000 });
    let mut last_report = Instant::now();
    while solver.search(ROUNDS_AT_ONCE) && start.elapsed() < limit && !interrupt.has_come() {
        if last_report.elapsed() > report_interval {
            last_report = Instant::now();
            if is_terminal {
                progress::rewrite_line(&format!("searching: {}", describe_effort(solver, start)));
            } else {
                say(format_args!("searching: {}", describe_effort(solver, start)));
            }
        }
    }
    let limit = limit.min(start.elapsed() + SHORTENING_TIME);
    while start.elapsed() < limit && !interrupt.has_come() && solver.shorten() {}
    if is_terminal {
        progress::rewrite_line("");
    }
}

fn picture_path(args: &Solve) -> PathBuf {
    args.picture.clone().unwrap_or_else(|| args.out.with_extension("reached.png"))
}

fn describe_effort(solver: &Solver, start: Instant) -> String {
    let (ticks, places) = solver.effort();
    format!("{:.1} s, {ticks} ticks played, {places} places reached", start.elapsed().as_secs_f64())
}

/// Says why there is no route. If the search merely ran out of time, a picture shows how far it got.
fn explain_failure(args: &Solve, solver: &Solver, effort: &str) -> Failure {
    if let Some(failure) = solver.failure() {
        return Failure::about(&args.map)(failure);
    }
    let picture = picture_path(args);
    if args.picture.is_none()
        && let Err(error) = tilebeam::save_png(&solver.picture(), &picture)
    {
        return Failure::about(&picture)(error);
    }
    Failure::about(&args.map)(format!(
        "a route was not found after {effort}. There may still be one: {} shows where the search got to, and \
         --seconds gives it longer",
        picture.display()
    ))
}
