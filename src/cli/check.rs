//! `check`: the report on standard output, and the problems on standard error.

use std::fmt::{self, Write as _};
use std::io::Write as _;

use serde_json::{Value, json};
use tilebeam::{MapReport, Part, Problem, Report, Rom, Severity, View};

use super::args::Check;
use super::setup::{Setup, read_replay};
use super::{Failure, Outcome, progress};

pub(super) fn check(args: &Check) -> Outcome {
    let (replay, setup) = args.replay.as_deref().map(read_replay).transpose()?.unzip();
    let setup: Setup = args.reading.over(setup.unwrap_or_default());
    let loaded = progress::load(&args.path, &setup.options());
    let problems = loaded.as_ref().map_or_else(|error| error.problems(), |(_, report)| &report.warnings);
    let passed = loaded.is_ok() && (problems.is_empty() || !args.strict);
    let output = if args.json {
        let (rom, report) = loaded.as_ref().ok().map(|(rom, report)| (rom, report)).unzip();
        let maps: Vec<_> = report.iter().flat_map(|report| &report.maps).map(map_json).collect();
        let screen = rom.map(|rom| json!({"profile": rom.profile().to_string(), "width": rom.profile().screen().x, "height": rom.profile().screen().y, "shrink": rom.shrink()}));
        let problems: Vec<_> = problems.iter().map(problem_json).collect();
        format!(
            "{}\n",
            json!({"path": args.path.to_string_lossy(), "ok": passed, "screen": screen, "maps": maps, "problems": problems})
        )
    } else {
        problems.iter().for_each(|problem| eprintln!("{problem:#}\n"));
        let mut text = String::new();
        loaded
            .iter()
            .try_for_each(|(rom, report)| describe(&mut text, rom, report))
            .map_err(Failure::of(&args.path))?;
        let errors = problems.iter().filter(|problem| problem.severity == Severity::Error).count();
        format!("{text}{}, {}\n", counted(errors, "error"), counted(problems.len() - errors, "warning"))
    };
    // A reader that has had enough, such as `head`, is no failure of the map's.
    let _ = std::io::stdout().write_all(output.as_bytes());
    if let Some(((replay, file), (rom, _))) = replay.zip(args.replay.as_ref()).zip(loaded.as_ref().ok()) {
        let (picture, frames) =
            tilebeam::internal::heat_map(setup.power_on(rom), &replay).map_err(Failure::of(file))?;
        eprintln!("{} plays to its end; {frames} of its {} frames drop sprites", file.display(), replay.ticks());
        args.heat_map.iter().try_for_each(|path| tilebeam::save_png(&picture, path).map_err(Failure::of(path)))?;
    }
    if passed { Ok(()) } else { Err(Failure(String::new())) }
}

fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

fn view_name(view: View) -> &'static str {
    if view == View::Top { "top" } else { "side" }
}

fn describe(out: &mut String, rom: &Rom, report: &Report) -> fmt::Result {
    for map in &report.maps {
        let MapReport { cells, tile, pixels, orientation, .. } = map;
        writeln!(out, "{}", map.path.display())?;
        let infinite = if map.infinite { ", infinite" } else { "" };
        writeln!(
            out,
            "  {orientation}{infinite}, {}×{} cells of {}×{}, {}×{} pixels, {} view",
            cells.x,
            cells.y,
            tile.x,
            tile.y,
            pixels.x,
            pixels.y,
            view_name(map.view)
        )?;
        writeln!(out, "  memory: {:.1} MB", map.bytes as f64 / 1e6)?;
        for (heading, parts) in [("tilesets", &map.tilesets), ("layers", &map.layers)] {
            writeln!(out, "  {heading}:")?;
            let width = parts.iter().map(|part| part.name.chars().count()).max().unwrap_or(0).min(32);
            parts.iter().try_for_each(|Part { name, summary, .. }| writeln!(out, "    {name:width$}  {summary}"))?;
        }
        writeln!(out, "  in the game:")?;
        for finding in &map.findings {
            writeln!(out, "    {}: {} (rule: {})", finding.subject, finding.meaning, finding.rule)?;
            finding.otherwise.iter().try_for_each(|otherwise| writeln!(out, "      if not, {otherwise}"))?;
        }
    }
    let shrunk = if rom.shrink() > 1 { format!(", art at 1/{}", rom.shrink()) } else { String::new() };
    writeln!(out, "profile: {}{shrunk}", rom.profile())
}

fn map_json(map: &MapReport) -> Value {
    let parts = |parts: &[Part]| {
        parts.iter().map(|part| json!({"name": part.name, "summary": part.summary})).collect::<Vec<_>>()
    };
    let findings = map.findings.iter().map(|found| json!({"subject": found.subject, "meaning": found.meaning, "rule": found.rule.to_string(), "otherwise": found.otherwise}));
    json!({
        "path": map.path.to_string_lossy(),
        "orientation": map.orientation,
        "infinite": map.infinite,
        "cells": [map.cells.x, map.cells.y],
        "tile": [map.tile.x, map.tile.y],
        "pixels": [map.pixels.x, map.pixels.y],
        "view": view_name(map.view),
        "bytes": map.bytes,
        "tilesets": parts(&map.tilesets),
        "layers": parts(&map.layers),
        "findings": findings.collect::<Vec<_>>(),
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
