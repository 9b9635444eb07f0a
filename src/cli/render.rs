//! `render`: a map as one picture.

use tilebeam::RenderOptions;
use tilebeam::internal::files_of;

use super::args::Render;
use super::files::has_extension;
use super::outputs::{self, Kind};
use super::{Failure, progress};

const OTHER_PICTURE_FORMATS: [&str; 5] = ["jpg", "jpeg", "gif", "bmp", "webp"];

pub(super) fn render(args: &Render) -> Result<(), Failure> {
    if OTHER_PICTURE_FORMATS.iter().any(|extension| has_extension(&args.out, extension)) {
        return Err(Failure::about(&args.out)("pictures are written as PNG; end the name in .png"));
    }
    outputs::check(&[(Some(&args.out), Kind::Png)], || files_of(&args.map))?;
    let mut options = RenderOptions::default();
    options.no_objects = args.no_objects;
    options.region = args.region;
    options.level.clone_from(&args.level);
    let (picture, warnings) = progress::showing(&args.map, |_| tilebeam::render(&args.map, &options))?;
    super::print_warnings(&warnings);
    tilebeam::save_png(&picture, &args.out).map_err(Failure::about(&args.out))
}
