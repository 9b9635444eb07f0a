//! Finds the file that a path in a map means, as it was on its author's computer.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Files;
use crate::files::tidy;
use crate::import::limits;
use crate::import::log::{Place, quoted};

/// How many of a path's last folders are tried near the map, and in how many of the map's neighbouring folders.
const SUFFIXES: usize = 6;
const NEIGHBOURS: usize = 256;
/// No file system has longer paths.
const MAX_PATH: usize = 4096;

/// The names in a folder, under their lower-case forms.
pub(super) type Listing = BTreeMap<String, String>;

fn folder_of(file: &Path) -> PathBuf {
    tidy(file.parent().unwrap_or(Path::new("")))
}

impl Files<'_> {
    /// The file that `reference`, written at `place`, means. Warns of any guess; warns with `consequence` if it is lost.
    pub(in crate::import) fn locate(
        &mut self,
        place: Place,
        what: &str,
        reference: &str,
        consequence: &str,
    ) -> Option<PathBuf> {
        let slashed = reference[..reference.floor_char_boundary(MAX_PATH)].replace('\\', "/");
        let slashed = slashed.strip_prefix("file://").unwrap_or(&slashed);
        let folder = folder_of(self.log.path(place));
        // Merely looking at a network path would hand the player's credentials to a stranger's server.
        let written =
            tidy(&folder.join(if slashed.starts_with("//") { slashed.trim_start_matches('/') } else { slashed }));
        if self.source.has(&written) {
            return Some(written);
        }
        let parts: Vec<&str> = slashed.split('/').filter(|part| !matches!(*part, "" | ".")).collect();
        let mut near = vec![folder.clone(), folder_of(self.log.map_path())];
        near.dedup();
        let above: Vec<_> = near.iter().map(|folder| tidy(&folder.join(".."))).collect();
        let found = if !self.may_search() {
            None
        } else {
            self.follow(&folder, &parts).or_else(|| self.search(&near, &above, &parts))
        };
        match &found {
            Some(found) => {
                let message = format!("{what} {} is not there; using {} instead", quoted(reference), found.display());
                self.log.warn(place, message, "correct the path, or the map may not open on another computer");
            }
            None => {
                let shown = |folder: &PathBuf| Path::new(".").join(folder).display().to_string();
                let near = near.iter().map(shown).collect::<Vec<_>>().join(" and ");
                let looked =
                    format!("looked for {}, and in any letter case in, above and below {near}", written.display());
                self.log.warn(place, format!("{what} {} is missing; {consequence}", quoted(reference)), looked);
            }
        }
        found
    }

    /// Counts a search for a misplaced file, and says whether it is to be made. A search looks into hundreds of folders.
    fn may_search(&mut self) -> bool {
        self.searches += 1;
        if self.rules.mends_despite_many_warnings() {
            self.searches <= limits::SEARCHES
        } else {
            !self.log.is_flooded()
        }
    }

    /// Tries the path's last parts, the more the better, in the folders near the map and then in those under them.
    fn search(&mut self, near: &[PathBuf], above: &[PathBuf], parts: &[&str]) -> Option<PathBuf> {
        let parts = parts.rsplit(|&part| part == "..").next()?;
        let name = &parts[parts.len().checked_sub(1)?..];
        let suffixes = (parts.len().saturating_sub(SUFFIXES)..parts.len()).map(|start| &parts[start..]);
        let mut tries = suffixes.flat_map(|suffix| near.iter().chain(above).map(move |folder| (folder, suffix)));
        tries.find_map(|(folder, suffix)| self.follow(folder, suffix)).or_else(|| {
            near.iter().find_map(|folder| {
                let listing = self.listing(folder);
                let mut folders = listing.values().filter(|name| !name.contains('.')).take(NEIGHBOURS);
                folders.find_map(|below| self.follow(&folder.join(below), name))
            })
        })
    }

    /// Follows a path from a folder, in any letter case.
    fn follow(&mut self, folder: &Path, parts: &[&str]) -> Option<PathBuf> {
        let mut path = folder.to_owned();
        for &part in parts {
            let name =
                if part == ".." { part.to_owned() } else { self.listing(&path).get(&part.to_lowercase())?.clone() };
            path = tidy(&path.join(name));
        }
        self.source.has(&path).then_some(path)
    }

    pub(in crate::import) fn listing(&mut self, folder: &Path) -> Arc<Listing> {
        let list = || {
            let mut names = self.source.list(folder);
            names.sort();
            Arc::new(names.into_iter().map(|name| (name.to_lowercase(), name)).collect())
        };
        self.listings.entry(folder.to_owned()).or_insert_with(list).clone()
    }
}
