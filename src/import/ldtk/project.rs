//! Parses a project's definitions, and makes an index of its worlds and levels.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::bounded::Located;
use super::schema::{self, Definitions, LevelHeading, Uid};
use crate::import::json::json_error;
use crate::import::log::{Log, Logged, Place, quoted};
use crate::import::reader::Files;
use crate::import::{editors, limits};
use crate::math::{Point, Rect};

/// The newest version of LDtk whose files are known, as its major and minor numbers.
const NEWEST: [u32; 2] = [1, 5];
const USUAL_GRID: i32 = 16;
const MAX_NAME_CHARS: usize = 100;

/// The text of a file. Every value that is parsed is a slice of it.
pub(super) struct Document {
    pub text: String,
    file: Place,
}

impl Document {
    pub(super) fn read(files: &mut Files, path: &Path) -> Logged<Self> {
        let (text, file) = files.read_text(path)?;
        Ok(Self { text, file })
    }

    fn range_of(&self, slice: &str) -> Range<usize> {
        let start = slice.as_ptr().addr() - self.text.as_ptr().addr();
        start..start + slice.len()
    }

    pub(super) fn place(&self, slice: &str) -> Place {
        self.file.at(self.range_of(slice).start)
    }

    pub(super) fn place_of(&self, located: &Located) -> Place {
        self.file.at(located.address - self.text.as_ptr().addr())
    }

    pub(super) fn parse<'a, T: Deserialize<'a>>(&self, log: &mut Log, slice: &'a str) -> Logged<T> {
        serde_json::from_str(slice).map_err(|error| json_error(log, slice, self.place(slice), &error))
    }
}

pub(super) struct World {
    /// No other world or level of the project has this name.
    pub name: String,
    /// Whether its levels adjoin. Otherwise they follow one another.
    pub is_joined: bool,
    /// Its levels' places in [`Project::levels`].
    pub levels: Range<usize>,
}

pub(super) struct LevelEntry {
    /// No other level or world of the project has this name.
    pub name: String,
    pub place: Place,
    /// Where it lies in its world, in pixels.
    pub bounds: Rect,
    pub depth: i32,
    pub contents: Contents,
}

/// Where a level's layers are written.
pub(super) enum Contents {
    /// In these bytes of the project's own text.
    Within(Range<usize>),
    File(PathBuf),
}

pub(in crate::import) struct Project {
    pub(super) path: PathBuf,
    pub(super) document: Document,
    pub(super) definitions: Definitions,
    pub(super) default_grid: i32,
    /// The place of each entity's definition in the list, by its number.
    pub(super) entity_by_uid: FxHashMap<Uid, usize>,
    /// Each has at least one level, and there is at least one.
    pub(super) worlds: Vec<World>,
    pub(super) levels: Vec<LevelEntry>,
    pub(super) level_by_iid: FxHashMap<String, usize>,
}

impl Project {
    /// Returns the project that holds a map or a world. The last one is kept, since its levels are read one by one.
    pub(super) fn open(files: &mut Files, part: &Path) -> Logged<Arc<Self>> {
        let path = editors::file_of(part);
        if let Some(project) = files.ldtk_project.as_ref().filter(|project| project.path == path) {
            return Ok(project.clone());
        }
        files.log.enter_map(&path);
        files.needs_full_runtime = true;
        let project = Arc::new(Self::read(files, path)?);
        files.ldtk_project = Some(project.clone());
        Ok(project)
    }

    fn read(files: &mut Files, path: PathBuf) -> Logged<Self> {
        let document = Document::read(files, &path)?;
        check_version(&mut files.log, &document)?;
        let root: schema::Root = document.parse(&mut files.log, &document.text)?;

        let mut index = Index::default();
        if root.worlds.is_empty() {
            index.add_world(files, &document, "World", root.world_layout.as_deref(), &root.levels)?;
        }
        for world in root.worlds.iter() {
            index.add_world(files, &document, &world.identifier, world.world_layout.as_deref(), &world.levels)?;
        }
        if index.levels.is_empty() {
            return Err(files.log.error(document.file, "the project has no levels", ""));
        }
        // Levels have been named first, since it is their names that doors and players ask for.
        let Index { mut worlds, levels, level_by_iid, mut names } = index;
        for world in &mut worlds {
            world.name = unused_name(&mut names, &world.name);
        }

        let definitions = root.defs;
        let default_grid = root.default_grid_size.map_or(USUAL_GRID, |side| side.0);
        let entity_by_uid =
            definitions.entities.iter().enumerate().map(|(index, entity)| (entity.uid, index)).collect();
        Ok(Self { path, document, definitions, default_grid, entity_by_uid, worlds, levels, level_by_iid })
    }

    /// Returns the path by which a level is read as a map.
    pub(super) fn path_of(&self, level: usize) -> PathBuf {
        editors::joined(&self.path, &self.levels[level].name)
    }

    pub(super) fn level_named(&self, name: &str) -> Option<usize> {
        self.levels.iter().position(|level| level.name.eq_ignore_ascii_case(name.trim()))
    }
}

/// Refuses what is no project, or is of a later major version. A later minor version only adds to the format.
fn check_version(log: &mut Log, document: &Document) -> Logged<()> {
    let version: schema::Version = document.parse(log, &document.text)?;
    let Some(written) = version.json_version.map(RawValue::get) else {
        return Err(log.error(document.file, "this is no LDtk project, since it has no `jsonVersion`", ""));
    };
    let place = document.place(written);
    let text: String = document.parse(log, written)?;
    let mut numbers = text.split('.').map(|number| number.parse::<u32>().ok());
    let Some((major, minor)) = numbers.next().flatten().zip(numbers.next().flatten()) else {
        return Err(log.error(place, format!("{} is no version such as 1.5.3", quoted(&text)), ""));
    };

    let [newest_major, newest_minor] = NEWEST;
    let too_new =
        format!("it was saved by LDtk {major}.{minor}, and the newest that is known is {newest_major}.{newest_minor}");
    if major > newest_major {
        return Err(log.error(place, too_new, "use a newer Tilebeam"));
    }
    if [major, minor] > NEWEST {
        log.warn(place, too_new, "whatever that has added is left out");
    }
    Ok(())
}

/// The worlds and levels so far.
#[derive(Default)]
struct Index {
    worlds: Vec<World>,
    levels: Vec<LevelEntry>,
    level_by_iid: FxHashMap<String, usize>,
    /// The names that have been given, in lower case.
    names: FxHashSet<String>,
}

impl Index {
    fn add_world(
        &mut self,
        files: &mut Files,
        document: &Document,
        name: &str,
        layout: Option<&str>,
        levels: &[&RawValue],
    ) -> Logged<()> {
        let first = self.levels.len();
        for level in levels {
            self.add_level(files, document, level.get())?;
        }
        let is_joined = match layout {
            Some("Free" | "GridVania") => true,
            Some("LinearHorizontal" | "LinearVertical") | None => false,
            Some(other) => {
                let message = format!("the layout {} is unknown; the levels are played in order", quoted(other));
                files.log.warn(document.file, message, "it may come from a newer LDtk");
                false
            }
        };
        if self.levels.len() > first {
            self.worlds.push(World { name: name.to_owned(), is_joined, levels: first..self.levels.len() });
        }
        Ok(())
    }

    fn add_level(&mut self, files: &mut Files, document: &Document, text: &str) -> Logged<()> {
        let place = document.place(text);
        files.log.limit(place, "levels", self.levels.len() as u64 + 1, limits::MAPS as u64)?;
        let heading: LevelHeading = document.parse(&mut files.log, text)?;
        let contents = match &heading.external_rel_path {
            Some(reference) => {
                // A stranger's world is worth playing without a room, but an author must not ship one so.
                let is_required = files.manifest.is_some();
                let consequence =
                    if is_required { "the game cannot do without it" } else { "the game goes without it" };
                let Some(path) = files.locate(place, "the level", reference, consequence) else {
                    if is_required {
                        files.log.harden(place);
                    }
                    return Ok(());
                };
                Contents::File(path)
            }
            None => Contents::Within(document.range_of(text)),
        };
        if let Some(iid) = heading.iid {
            self.level_by_iid.insert(iid, self.levels.len());
        }
        let corner = Point::new(heading.world_x.0, heading.world_y.0);
        self.levels.push(LevelEntry {
            name: unused_name(&mut self.names, &heading.identifier),
            place,
            bounds: Rect::at(corner, Point::new(heading.px_wid.0, heading.px_hei.0)),
            depth: heading.world_depth,
            contents,
        });
        Ok(())
    }
}

/// Makes an identifier fit to be a part of a path. If it has been given before, as in another world, it gets a number.
fn unused_name(given: &mut FxHashSet<String>, identifier: &str) -> String {
    let safe = |letter: char| if letter.is_alphanumeric() { letter } else { '_' };
    let mut stem: String = identifier.chars().take(MAX_NAME_CHARS).map(safe).collect();
    if stem.is_empty() {
        stem.push('_');
    }
    let mut name = stem.clone();
    let mut number = 1;
    while !given.insert(name.to_lowercase()) {
        number += 1;
        name = format!("{stem}-{number}");
    }
    name
}
