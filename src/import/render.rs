//! Draws a whole map as one picture, a screenful at a time.

use std::path::Path;
use std::sync::Arc;

use super::bake::{self, Plan};
use super::log::{Log, Logged};
use super::tiled::world_file;
use super::{LoadError, Problem, limits};
use crate::files::Disk;
use crate::import::reader::Files;
use crate::math::{Point, Rect};
use crate::ppu::{Bitmap, Color, DisplayList, Ppu, Profile};
use crate::rom::Scenery;

/// The picture is drawn a screen of this size at a time.
const SCREEN: Point = Point::new(1024, 512);

/// What [`render`] draws.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct RenderOptions {
    /// Leaves out tile objects and text.
    pub no_objects: bool,
    /// In map pixels; it may reach outside the map. Without it, the picture holds the whole map.
    pub region: Option<Rect>,
}

/// Draws a map or a world as Tiled's image export does, with the renderer that plays it: 1:1, transparent where empty,
/// visible layers only, without parallax, and at the first frame of each animation. Also gives the warnings.
pub fn render(path: impl AsRef<Path>, options: &RenderOptions) -> Result<(Bitmap, Vec<Problem>), LoadError> {
    super::logged(Files::new(&Disk::HERE, crate::rules::RulesVersion::NEWEST), |files| {
        let mut parts = Vec::new();
        let mut whole = Rect::default();
        for (path, origin) in world_file::maps_of(files, path.as_ref())? {
            let map = super::tiled::read_map(files, &path)?;
            let bounds = map.picture_bounds().shifted(origin);
            let scenery = bake::scenery(&mut files.log, &map, &Plan::as_drawn(&map, !options.no_objects))?;
            parts.push((scenery, origin, bounds));
            whole = whole.union(bounds);
        }
        let region = check_size(&mut files.log, path.as_ref(), options.region.unwrap_or(whole))?;
        let parts: Vec<_> = parts.iter().map(|(scenery, origin, bounds)| (scenery, *origin, *bounds)).collect();
        Ok(draw(&parts, region))
    })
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
