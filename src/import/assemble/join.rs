//! Makes one level of a level's parts, and under rules 2 sees that it can be played to an end.

use std::collections::BTreeMap;
use std::path::Path;

use rustc_hash::FxHashMap;

use super::part::Part;
use crate::import::corrections::HeroChanges;
use crate::import::editors;
use crate::import::infer::{self, Draft, PlacedSpawn};
use crate::import::log::{Log, quoted};
use crate::level::Level;
use crate::math::Rect;

/// What a level is finished with.
#[derive(Clone, Copy)]
pub(super) struct Finishing {
    /// How many of the parts belong to the level's world, as opposed to lying behind doors.
    pub maps_in_world: usize,
    /// The part that the hero is to start in, if that has been asked for.
    pub home: Option<usize>,
    pub tile: i32,
    pub is_ours: bool,
    pub has_scripts: bool,
    pub is_played: bool,
}

/// Moves each part to its origin, and makes one level of them all. It takes the parts' areas and spawns, and adds to
/// their reports.
pub(super) fn join(log: &mut Log, parts: &mut [Part], finishing: Finishing) -> (Level, Option<HeroChanges>) {
    // The hero starts in the map of the world whose start is the most clearly marked.
    let clearest = || parts[..finishing.maps_in_world].iter().min_by_key(|part| part.start.rule);
    let home = finishing.home.and_then(|home| parts.get(home)).or_else(clearest).unwrap_or(&parts[0]);
    let start = home.start.feet + home.origin;
    let bounds: Vec<Rect> = parts.iter().map(|part| part.area.bounds.shifted(part.origin)).collect();

    for part in parts[..finishing.maps_in_world].iter_mut().filter(|part| part.choice.is_some()) {
        if part.start.feet + part.origin != start {
            part.report.findings.retain(|finding| Some(finding) != part.start.finding.as_ref());
        }
    }

    let mut areas = Vec::new();
    let mut spawns = Vec::new();
    for (index, part) in parts.iter_mut().enumerate() {
        let mut area = std::mem::take(&mut part.area);
        area.bounds = bounds[index];
        area.terrain.place(part.origin, infer::edge_walls(area.bounds, area.view, &bounds, finishing.tile));
        if part.choice.is_some() && !finishing.is_ours {
            // The walls that reach a map's top have been carried on upwards, and must not stand in a map above it.
            for &above in bounds.iter().filter(|other| other.bottom() <= area.bounds.y) {
                area.terrain.clear(above);
            }
        }
        areas.push(area);
        for mut placed in std::mem::take(&mut part.spawns) {
            placed.spawn.area = index;
            placed.spawn.rect = placed.spawn.rect.shifted(part.origin);
            for point in &mut placed.spawn.path {
                *point += part.origin;
            }
            spawns.push(placed);
        }
    }

    let mut level = Level::new(areas, Vec::new(), finishing.tile);
    level.set_start(start);
    level.links = links(log, parts);
    let hero = if finishing.is_played { finish(log, &mut level, &mut spawns, parts, finishing) } else { None };
    level.set_spawns(spawns.into_iter().map(|placed| placed.spawn).collect());
    (level, hero)
}

/// Finds the area of each object that another map refers to, and warns of those whose maps are not in the level.
fn links(log: &mut Log, parts: &[Part]) -> BTreeMap<(usize, u32), usize> {
    let areas: FxHashMap<&Path, usize> =
        parts.iter().enumerate().map(|(area, part)| (part.path.as_path(), area)).collect();
    let mut links = BTreeMap::new();
    for (area, part) in parts.iter().enumerate() {
        for (&id, map) in &part.links {
            if let Some(&other) = areas.get(map.as_path()) {
                links.insert((area, id), other);
            } else {
                let name = quoted(&editors::name_of(map));
                let message = format!("a reference to an object in {name} has no effect, since that is another level");
                log.warn(part.place, message, "only a door can lead there");
            }
        }
    }
    links
}

/// Gives the level its end and its hero's moves, and completes the reports. Returns what the hero has come to be, in
/// the terms of a correction.
fn finish(
    log: &mut Log,
    level: &mut Level,
    spawns: &mut Vec<PlacedSpawn>,
    parts: &mut [Part],
    finishing: Finishing,
) -> Option<HeroChanges> {
    let hero = parts[0].choice.as_ref()?.hero;
    let mut signs = Vec::new();
    let mut coins = Vec::new();
    for (index, part) in parts.iter().enumerate() {
        let Some(choice) = &part.choice else { continue };
        coins.extend(choice.coins.iter().map(|coin| coin.shifted(part.origin)));
        for sign in &choice.signs {
            // Within a world, what names another map is only the way to it.
            if finishing.maps_in_world == 1 || sign.next_map.is_none() {
                let mut sign = sign.clone();
                sign.rect = sign.rect.shifted(part.origin);
                signs.push((index, sign));
            }
        }
    }
    // Maps behind doors lie far off, so their signs would always seem the furthest.
    let is_in_world = |(index, _): &(usize, _)| *index < finishing.maps_in_world;
    if signs.iter().any(is_in_world) {
        signs.retain(is_in_world);
    }

    let Part { corrections, origin, place, .. } = &parts[0];
    let Finishing { is_ours, has_scripts, .. } = finishing;
    let draft =
        Draft { level, spawns, signs, coins, hero, corrections, origin: *origin, place: *place, is_ours, has_scripts };
    let ending = infer::finish(log, draft);

    parts[0].report.findings.extend(ending.findings);
    for (index, Part { choice, report, .. }) in parts.iter_mut().enumerate() {
        let unused = choice
            .iter()
            .flat_map(|choice| &choice.unused)
            .filter(|unused| !ending.used.contains(&(index, unused.item)));
        report.findings.extend(infer::unused_findings(unused.map(|unused| unused.description.as_str())));
    }
    Some(HeroChanges { size: Some(hero.scale), ..ending.hero })
}
