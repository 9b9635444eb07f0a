//! Draws a whole map as one picture, a screenful at a time.

use std::path::Path;
use std::sync::Arc;

use super::bake::{self, Plan};
use super::editors::{self, PlacedMap};
use super::log::{Log, Logged, quoted};
use super::{LoadError, Problem, level_position, limits};
use crate::files::Disk;
use crate::import::reader::Files;
use crate::math::{Point, Rect, suggestion};
use crate::ppu::{Bitmap, Color, DisplayList, Ppu, Profile};
use crate::rom::Scenery;

/// The picture is drawn a screen of this size at a time.
const SCREEN: Point = Point::new(1024, 512);
/// This many pixels are left between the levels of one file.
const LEVEL_GAP: i32 = 32;

/// What [`render`] draws.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct RenderOptions {
    /// Leaves out tile objects, entities and text.
    pub no_objects: bool,
    /// In map pixels; it may reach outside the map. Without it, the picture holds the whole map.
    pub region: Option<Rect>,
    /// The name of the one map to draw, of a world or an LDtk project.
    pub level: Option<String>,
}

/// Draws a map, a world or an LDtk project as its editor's image export does, with the renderer that plays it: 1:1, transparent where empty,
/// visible layers only, without parallax, and at the first frame of each animation. Also gives the warnings.
pub fn render(path: impl AsRef<Path>, options: &RenderOptions) -> Result<(Bitmap, Vec<Problem>), LoadError> {
    super::logged(Files::new(&Disk::HERE, crate::rules::RulesVersion::NEWEST), |files| {
        files.is_for_picture = true;
        let mut parts = Vec::new();
        let mut whole = Rect::default();
        for maps in levels_to_draw(files, path.as_ref(), options.level.as_deref())? {
            // Levels that follow one another are drawn side by side.
            let corner = if whole.is_empty() { Point::ZERO } else { Point::new(whole.right() + LEVEL_GAP, 0) };
            let left = if whole.is_empty() { 0 } else { maps.iter().map(|map| map.origin.x).min().unwrap_or(0) };
            for PlacedMap { path, origin, .. } in maps {
                let map = editors::read_map(files, &path)?;
                let origin = origin + corner - Point::new(left, 0);
                let bounds = map.picture_bounds().shifted(origin);
                let scenery = bake::scenery(&mut files.log, &map, &Plan::as_drawn(&map, !options.no_objects))?;
                parts.push((scenery, origin, bounds));
                whole = whole.union(bounds);
            }
            files.log.limit(
                files.log.map(),
                "pixels across all levels",
                whole.w as u64,
                4 * limits::COORDINATE as u64,
            )?;
        }
        let region = check_size(&mut files.log, path.as_ref(), options.region.unwrap_or(whole))?;
        let parts: Vec<_> = parts.iter().map(|(scenery, origin, bounds)| (scenery, *origin, *bounds)).collect();
        Ok(draw(&parts, region))
    })
}

/// Lists the maps of each level in a file, or else of the one world or the one map that is `wanted`.
fn levels_to_draw(files: &mut Files, path: &Path, wanted: Option<&str>) -> Logged<Vec<Vec<PlacedMap>>> {
    let mut levels = Vec::new();
    for level in editors::levels_of(files, path)? {
        let maps = editors::maps_of(files, &level.path)?;
        let is_wanted = wanted.is_some_and(|wanted| wanted.eq_ignore_ascii_case(&editors::name_of(&level.path)));
        if is_wanted && !level.rooms.iter().any(|room| wanted.is_some_and(|wanted| room.eq_ignore_ascii_case(wanted))) {
            return Ok(vec![maps]);
        }
        levels.push(maps);
    }
    let Some(wanted) = wanted else { return Ok(levels) };

    let mut maps: Vec<PlacedMap> = levels.into_iter().flatten().collect();
    let names: Vec<String> = maps.iter().map(|map| editors::name_of(&map.path)).collect();
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    let Some(index) = level_position(&names, wanted) else {
        let place = files.log.enter_map(path);
        return Err(files.log.error(place, format!("there is no level {}", quoted(wanted)), suggestion(wanted, names)));
    };
    Ok(vec![vec![PlacedMap { origin: Point::ZERO, ..maps.swap_remove(index) }]])
}

fn check_size(log: &mut Log, path: &Path, region: Rect) -> Logged<Rect> {
    let place = log.enter_map(path);
    if region.is_empty() || region.area() > limits::RENDER_PIXELS {
        let message = format!(
            "the picture would be {}×{}; it must have from 1 to {} pixels",
            region.w,
            region.h,
            limits::RENDER_PIXELS
        );
        return Err(log.error(place, message, "choose a part of the map with --region=X,Y,W,H"));
    }
    Ok(region)
}

/// Draws a region of some maps, each given by its scenery, its origin and its bounds.
pub(super) fn draw(parts: &[(&Scenery, Point, Rect)], region: Rect) -> Bitmap {
    let profile = Profile::sized(Point::new(region.w.min(SCREEN.x), region.h.min(SCREEN.y)));
    let screen = profile.screen();
    let mut list = DisplayList::new(screen, Arc::default(), Arc::new(crate::ppu::Font::built_in()));
    let mut ppu = Ppu::new(&profile, true);
    let mut picture = Bitmap::new(region.w, region.h);
    for corner in picture.bounds().cells(screen).points().map(|at| at.times(screen)) {
        let view = Rect::at(region.corner() + corner, screen);
        // Each map of a world is drawn alone, so that its repeating layers can be kept within it.
        for (scenery, origin, bounds) in parts {
            let shown = if parts.len() == 1 { view } else { view.intersection(*bounds) }.intersection(region);
            if shown.is_empty() {
                continue;
            }
            list.start_frame(0);
            list.backdrop(Color::CLEAR);
            for source in &scenery.layers {
                let layer = list.add_layer(Some(&source.plane));
                layer.scroll = view.corner() - *origin - source.offset;
                layer.wrap_x = source.wrap_x;
                layer.wrap_y = source.wrap_y;
                layer.blend = source.blend;
            }
            let frame = Bitmap::from_frame(screen, |frame| ppu.draw(&list, frame));
            for y in shown.y..shown.bottom() {
                let target = &mut picture.row_mut(y - region.y)[(shown.x - region.x) as usize..][..shown.w as usize];
                crate::ppu::Blend::Normal.apply(target, &frame.row(y - view.y)[(shown.x - view.x) as usize..]);
            }
        }
    }
    picture
}
