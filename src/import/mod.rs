//! Files in, a [`Rom`] out. All irregular work is done here, once.
//!
//! `document` makes any mix of Tiled's files into canonical TMX for the tiled crate, and `map` makes the crate's result
//! into what Tiled means by it. Then `infer` works out what is solid and what acts, and `bake` turns the rest into grids.

mod assemble;
mod bake;
mod document;
mod files;
mod infer;
mod limits;
mod log;
mod map;
mod png;
mod problem;
#[cfg(test)]
mod reference;
mod render;
mod report;
mod screen;
mod stock;
mod world_file;

use std::path::Path;
use std::sync::Arc;

pub use files::decode_text;
use files::{Builtin, Disk, Files, Source};
pub use infer::Rule;
use log::Outcome;
pub use png::save_png;
pub use problem::{Excerpt, LoadError, Problem, Severity};
pub use render::{RenderOptions, render};
pub use report::{Finding, MapReport, Part, Report};

use crate::level::View;
use crate::math::{Name, Point};
use crate::ppu::Profile;
use crate::rom::Rom;

/// How to load a map. Each option overrides what the map says or suggests.
///
/// ```
/// use tilebeam::{LoadOptions, Profile};
///
/// let mut options = LoadOptions::default();
/// options.profile = Some(Profile::NES);
/// let (rom, report) = options.load("maps/meadow.tmx")?;
/// assert_eq!(rom.profile().screen().x, 256);
/// assert!(report.maps[0].findings.iter().any(|finding| finding.meaning == "solid"));
/// # Ok::<(), tilebeam::LoadError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct LoadOptions {
    /// The machine. Without one, the map's `profile` property decides, or else its tile size.
    pub profile: Option<Profile>,
    /// From where the maps are seen.
    pub view: Option<View>,
    /// Where the hero's feet start, in the first map's pixels.
    pub start: Option<Point>,
    /// The names of layers that are solid. If there are any, nothing else is guessed to be.
    pub solid_layers: Vec<String>,
    /// Classes of your own. A tile object of one becomes an actor with its picture, instead of scenery.
    pub actor_classes: Vec<Name>,
}

impl LoadOptions {
    /// Loads a Tiled map, as TMX or JSON, or a `.world`.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<(Rom, Report), LoadError> {
        self.load_with_progress(path, |_, _, _| {})
    }

    /// [`load`](Self::load), calling `progress` before each map with its file, how many are done and how many are known of.
    pub fn load_with_progress(
        &self,
        path: impl AsRef<Path>,
        mut progress: impl FnMut(&Path, usize, usize),
    ) -> Result<(Rom, Report), LoadError> {
        self.load_from(&(Arc::new(Disk) as _), path.as_ref(), &mut progress)
    }

    /// Loads the built-in level.
    pub fn load_starter(&self) -> Result<(Rom, Report), LoadError> {
        self.load_from(&(Arc::new(Builtin) as _), Path::new("maps/meadow.tmx"), &mut |_, _, _| {})
    }

    fn load_from(
        &self,
        source: &Arc<dyn Source>,
        path: &Path,
        progress: &mut dyn FnMut(&Path, usize, usize),
    ) -> Result<(Rom, Report), LoadError> {
        let ((rom, maps), warnings) =
            logged(Files::new(&**source), |files| assemble::assemble(files, source, path, self, progress))?;
        Ok((rom, Report { maps, warnings }))
    }
}

/// Loads a Tiled map, as TMX or JSON, or a `.world`. To see the warnings, use [`LoadOptions::load`].
pub fn load(path: impl AsRef<Path>) -> Result<Rom, LoadError> {
    LoadOptions::default().load(path).map(|(rom, _)| rom)
}

/// The built-in level, with the stock sprites.
pub fn starter_rom() -> Rom {
    LoadOptions::default().load_starter().expect("the built-in level is part of the program, and a test loads it").0
}

/// Runs `work`, and gives its result with the warnings, or every problem if there was an error.
fn logged<T>(mut files: Files, work: impl FnOnce(&mut Files) -> Outcome<T>) -> Result<(T, Vec<Problem>), LoadError> {
    let outcome = work(&mut files).and_then(|value| files.log.checkpoint().map(|()| value));
    let problems = files.log.into_problems(files.source);
    match outcome {
        Ok(value) => Ok((value, problems)),
        Err(_) => Err(LoadError { problems }),
    }
}
