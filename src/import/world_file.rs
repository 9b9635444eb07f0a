//! Which maps a file stands for, and where each lies: one for a map, and any number for a world.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::limits;
use super::log::{Outcome, Place, quoted};
use super::tiled::document::json_error;
use crate::files::tidy;
use crate::import::reader::Files;
use crate::math::Point;

#[derive(Deserialize)]
struct World {
    #[serde(default)]
    maps: Vec<Entry>,
    #[serde(default)]
    patterns: Vec<Pattern>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    file_name: String,
    #[serde(default)]
    x: f64,
    #[serde(default)]
    y: f64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Pattern {
    regexp: String,
    multiplier_x: Option<f64>,
    multiplier_y: Option<f64>,
    #[serde(default)]
    offset_x: f64,
    #[serde(default)]
    offset_y: f64,
}

/// The maps, each with the place of its pixel 0,0. There is at least one.
pub(super) fn maps_of(files: &mut Files, path: &Path) -> Outcome<Vec<(PathBuf, Point)>> {
    if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("world")) {
        return Ok(vec![(path.to_owned(), Point::ZERO)]);
    }
    files.log.enter_map(path);
    let (text, file) = files.read_text(path)?;
    files.log.limit(file, "bytes in a world file", text.len() as u64, 4 << 20)?;
    let world: World = serde_json::from_str(&text).map_err(|error| json_error(&mut files.log, &text, file, &error))?;
    files.log.limit(
        file,
        "maps and patterns",
        (world.maps.len() + world.patterns.len()) as u64,
        limits::MAPS as u64,
    )?;
    let place_of = |quoted: &str| text.find(quoted).map_or(file, |offset| file.at(offset));
    let mut maps = Vec::new();
    for Entry { file_name, x, y } in &world.maps {
        let place = place_of(file_name);
        if let Some(path) = files.locate(place, "the map", file_name, "the world goes without it") {
            maps.push((path, origin(files, place, [*x, *y])?));
        }
    }
    let folder = tidy(path.parent().unwrap_or(Path::new("")));
    for pattern in &world.patterns {
        let place = place_of("\"regexp\"");
        let regex = regex_lite::RegexBuilder::new(&pattern.regexp)
            .size_limit(1 << 16)
            .build()
            .map_err(|error| error.to_string());
        let regex = regex.and_then(|regex| {
            if regex.captures_len() == 3 { Ok(regex) } else { Err("it needs two groups, for x and y".into()) }
        });
        let regex = regex.map_err(|cause| {
            files.log.error(place, format!("the pattern {} cannot be used: {cause}", quoted(&pattern.regexp)), "")
        })?;
        for name in files.listing(&folder).values() {
            let path = folder.join(name);
            let Some(groups) = regex.captures(name).filter(|_| maps.iter().all(|(known, _)| *known != path)) else {
                continue;
            };
            let [x, y] =
                [1, 2].map(|group| groups.get(group).and_then(|digits| digits.as_str().parse().ok()).unwrap_or(0.0));
            let at = [
                x * pattern.multiplier_x.unwrap_or(1.0) + pattern.offset_x,
                y * pattern.multiplier_y.unwrap_or(1.0) + pattern.offset_y,
            ];
            maps.push((path, origin(files, place, at)?));
            files.log.limit(place, "maps", maps.len() as u64, limits::MAPS as u64)?;
        }
    }
    if maps.is_empty() {
        return Err(files.log.error(file, "the world has no maps", ""));
    }
    Ok(maps)
}

fn origin(files: &mut Files, place: Place, [x, y]: [f64; 2]) -> Outcome<Point> {
    files.log.limit(
        place,
        "pixels from the world's origin to a map",
        x.abs().max(y.abs()) as u64,
        limits::COORDINATE as u64,
    )?;
    Ok(Point::new(x as i32, y as i32))
}
