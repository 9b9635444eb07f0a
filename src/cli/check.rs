//! `check`: the report goes to standard output, and the problems go to standard error.

use std::io::{self, Write};
use std::path::Path;

use serde_json::{Value, json};
use tilebeam::internal::{files_of, harmless, heat_map, say, worst_cost};
use tilebeam::{Finding, MapReport, Part, Problem, Replay, Report, Rom, Severity, View};

use super::args::Check;
use super::files::read_replay;
use super::outputs::{self, Kind};
use super::{Failure, progress};

/// Names longer than this do not widen their column.
const MAX_NAME_WIDTH: usize = 32;

pub(super) fn check(args: &Check) -> Result<(), Failure> {
    outputs::check(&[(args.heat_map.as_deref(), Kind::Png)], || files_of(&args.path))?;
    let replay = args.replay.as_deref().map(read_replay).transpose()?;
    let mut setup = replay.as_ref().map(|replay| replay.setup.clone()).unwrap_or_default();
    args.map_options.apply_to(&mut setup);
    let rules = args.map_options.rules.or(replay.as_ref().map(Replay::rules));

    let options = if replay.is_some() { setup.recorded_options(rules) } else { setup.load_options(rules) };
    let loaded = progress::load(&args.path, &options);
    let problems = match &loaded {
        Ok((_, report)) => &report.warnings,
        Err(error) => error.problems(),
    };
    let game = loaded.as_ref().ok();
    let has_passed = game.is_some() && (problems.is_empty() || !args.strict);

    let printed = if args.json {
        writeln!(io::stdout(), "{}", harmless(report_json(&args.path, has_passed, game, problems)))
    } else {
        print_report(game, problems)
    };
    // A reader that has had enough, such as `head`, is no failure of the map's.
    if let Err(error) = printed
        && error.kind() != io::ErrorKind::BrokenPipe
    {
        return Err(Failure::new(format_args!("the report cannot be written: {error}")));
    }

    if let Some(replay) = &replay
        && let Some(file) = &args.replay
        && let Some((rom, _)) = game
    {
        let (picture, frames) = heat_map(setup.power_on(rom), replay).map_err(Failure::about(file))?;
        say(format_args!(
            "{} plays to its end; {frames} of its {} frames drop sprites",
            file.display(),
            replay.ticks()
        ));
        if let Some(path) = &args.heat_map {
            tilebeam::save_png(&picture, path).map_err(Failure::about(path))?;
        }
    }
    if has_passed { Ok(()) } else { Err(Failure(String::new())) }
}

fn print_report(game: Option<&(Rom, Report)>, problems: &[Problem]) -> io::Result<()> {
    for problem in problems {
        say(format_args!("{problem:#}\n"));
    }
    let mut out = Vec::new();
    if let Some((rom, report)) = game {
        for map in &report.maps {
            write_map(&mut out, map)?;
        }
        writeln!(out, "rules: {}", rom.rules())?;
        let shrunk = if rom.shrink() > 1 { format!(", art at 1/{}", rom.shrink()) } else { String::new() };
        writeln!(out, "profile: {}{shrunk}", rom.profile())?;
        write_costs(&mut out, rom)?;
    }
    let errors = problems.iter().filter(|problem| problem.severity == Severity::Error).count();
    writeln!(out, "{}, {}", counted(errors, "error"), counted(problems.len() - errors, "warning"))?;
    write!(io::stdout(), "{}", harmless(String::from_utf8_lossy(&out)))
}

/// Lists a game's levels, each with its name.
fn levels(rom: &Rom) -> impl Iterator<Item = (&str, Rom)> {
    rom.level_names().enumerate().filter_map(|(number, name)| Some((name, rom.at_level(number)?)))
}

fn write_costs(out: &mut impl Write, rom: &Rom) -> io::Result<()> {
    let screen = rom.profile().screen();
    let screens = |pixels: u64| pixels as f64 / f64::from(screen.x * screen.y);
    let width = rom.level_names().map(|name| name.chars().count()).max().unwrap_or(0).min(MAX_NAME_WIDTH);
    writeln!(out, "worst-case cost of a frame, in screens of pixels drawn:")?;
    for (name, level) in levels(rom) {
        let cost = worst_cost(&level);
        let parts = cost.parts().map(|(part, pixels)| format!("{part} {:.1}", screens(pixels)));
        writeln!(
            out,
            "  {:width$}  {:.1}: {}",
            name.escape_debug().to_string(),
            screens(cost.total()),
            parts.join(", ")
        )?;
    }
    Ok(())
}

fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

fn view_name(view: View) -> &'static str {
    if view == View::Top { "top" } else { "side" }
}

fn write_map(out: &mut impl Write, map: &MapReport) -> io::Result<()> {
    writeln!(out, "{}", map.path.display())?;
    write!(out, "  {}{}", map.orientation, if map.infinite { ", infinite" } else { "" })?;
    write!(out, ", {}×{} cells of {}×{}", map.cells.x, map.cells.y, map.tile.x, map.tile.y)?;
    writeln!(out, ", {}×{} pixels, {} view", map.pixels.x, map.pixels.y, view_name(map.view))?;
    writeln!(out, "  memory: {:.1} MB", map.bytes as f64 / 1e6)?;
    write_parts(out, "tilesets", &map.tilesets)?;
    write_parts(out, "layers", &map.layers)?;
    writeln!(out, "  in the game:")?;
    for finding in &map.findings {
        writeln!(out, "    {}: {} (rule: {})", finding.subject, finding.meaning, finding.rule)?;
        if let Some(otherwise) = &finding.otherwise {
            writeln!(out, "      if not, {otherwise}")?;
        }
    }
    Ok(())
}

fn write_parts(out: &mut impl Write, heading: &str, parts: &[Part]) -> io::Result<()> {
    writeln!(out, "  {heading}:")?;
    let longest_name = parts.iter().map(|part| part.name.chars().count()).max().unwrap_or(0);
    let width = longest_name.min(MAX_NAME_WIDTH);
    for part in parts {
        writeln!(out, "    {:width$}  {}", part.name, part.summary)?;
    }
    Ok(())
}

fn report_json(path: &Path, has_passed: bool, game: Option<&(Rom, Report)>, problems: &[Problem]) -> Value {
    let maps = game.map_or(&[][..], |(_, report)| &report.maps);
    json!({
        "path": path.to_string_lossy(),
        "ok": has_passed,
        "rules": game.map(|(rom, _)| rom.rules().number()),
        "screen": game.map(|(rom, _)| screen_json(rom)),
        "levels": Value::from_iter(game.iter().flat_map(|(rom, _)| levels(rom)).map(|(name, rom)| level_json(name, &rom))),
        "maps": Value::from_iter(maps.iter().map(map_json)),
        "problems": Value::from_iter(problems.iter().map(problem_json)),
    })
}

fn screen_json(rom: &Rom) -> Value {
    json!({
        "profile": rom.profile().to_string(),
        "width": rom.profile().screen().x,
        "height": rom.profile().screen().y,
        "shrink": rom.shrink(),
    })
}

fn level_json(name: &str, rom: &Rom) -> Value {
    let cost = worst_cost(rom);
    json!({"name": name, "worst_cost": Value::from_iter(cost.parts().into_iter().chain([("total", cost.total())]))})
}

fn map_json(map: &MapReport) -> Value {
    json!({
        "path": map.path.to_string_lossy(),
        "orientation": map.orientation,
        "infinite": map.infinite,
        "cells": [map.cells.x, map.cells.y],
        "tile": [map.tile.x, map.tile.y],
        "pixels": [map.pixels.x, map.pixels.y],
        "view": view_name(map.view),
        "bytes": map.bytes,
        "tilesets": Value::from_iter(map.tilesets.iter().map(part_json)),
        "layers": Value::from_iter(map.layers.iter().map(part_json)),
        "findings": Value::from_iter(map.findings.iter().map(finding_json)),
    })
}

fn part_json(part: &Part) -> Value {
    json!({"name": part.name, "summary": part.summary})
}

fn finding_json(finding: &Finding) -> Value {
    json!({
        "subject": finding.subject,
        "count": finding.count,
        "meaning": finding.meaning,
        "rule": finding.rule.to_string(),
        "otherwise": finding.otherwise,
    })
}

fn problem_json(problem: &Problem) -> Value {
    let excerpt = problem.excerpt.as_ref();
    json!({
        "severity": if problem.severity == Severity::Error { "error" } else { "warning" },
        "map": problem.map.to_string_lossy(),
        "file": problem.file.to_string_lossy(),
        "line": excerpt.map(|excerpt| excerpt.line),
        "column": excerpt.map(|excerpt| excerpt.column),
        "excerpt": excerpt.map(|excerpt| &excerpt.text),
        "message": problem.message,
        "help": problem.help,
    })
}
