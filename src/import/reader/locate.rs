//! Finds the file that a path in a map means.
//!
//! The path was right on its author's computer. Since then the files may have been moved, or copied to a system on
//! which letter case matters, so a file that is not where the path says is searched for nearby.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Files;
use crate::files::tidy;
use crate::import::log::{Place, quoted};
use crate::import::{editors, limits};
use crate::math::{decomposed, sort_by};

/// A search tries at most this many of a path's last parts.
const MAX_SUFFIX_PARTS: usize = 6;
/// A search looks into at most this many subfolders of each folder.
const MAX_SUBFOLDERS: usize = 256;
/// No file system has longer paths.
const MAX_PATH_BYTES: usize = 4096;

/// The names in a folder, under their [`folded`] forms.
pub(super) type Listing = BTreeMap<String, String>;

/// Returns a name in lower case, with each accent apart from its letter. macOS stores names in that way, and other
/// systems mostly with the two as one character.
pub(in crate::import) fn folded(name: &str) -> String {
    decomposed(&name.to_lowercase())
}

/// Returns `reference`, which is written in the file `holder`, as the map `map` would have to write it.
pub(in crate::import) fn rebased(reference: &str, holder: &Path, map: &Path) -> String {
    let target = tidy(&folder_of(holder).join(local_path(reference)));
    let mut way_up = PathBuf::new();
    for folder in folder_of(map).ancestors() {
        if let Ok(way_down) = target.strip_prefix(folder) {
            return way_up.join(way_down).to_string_lossy().replace('\\', "/");
        }
        if folder.ends_with("..") {
            break;
        }
        way_up.push("..");
    }
    reference.to_owned()
}

fn folder_of(file: &Path) -> PathBuf {
    tidy(file.parent().unwrap_or(Path::new("")))
}

/// Turns a path from any system, or a `file://` address, into a local path with forward slashes.
fn local_path(reference: &str) -> String {
    let end = reference.floor_char_boundary(MAX_PATH_BYTES);
    let slashed = reference[..end].replace('\\', "/");
    let path = slashed.strip_prefix("file://").unwrap_or(&slashed);
    // Merely looking at a network path would hand the player's credentials to a stranger's server.
    if path.starts_with("//") {
        return path.trim_start_matches('/').to_owned();
    }
    path.to_owned()
}

/// Returns the help for a missing file, which says where it was looked for.
fn describe_search(written: &Path, near: &[PathBuf]) -> String {
    let mut folders = Vec::new();
    for folder in near {
        folders.push(Path::new(".").join(folder).display().to_string());
    }
    format!("looked for {}, and in any letter case in, above and below {}", written.display(), folders.join(" and "))
}

impl Files<'_> {
    /// Returns the file that `reference`, which is written at `place`, means.
    ///
    /// It warns if the file is somewhere else or is missing. The warning calls the file `what`, and for a missing file
    /// it ends with `consequence`.
    pub(in crate::import) fn locate(
        &mut self,
        place: Place,
        what: &str,
        reference: &str,
        consequence: &str,
    ) -> Option<PathBuf> {
        if let Some((file, part)) = editors::split(reference) {
            return Some(editors::joined(&self.locate_file(place, what, file, consequence)?, part));
        }
        self.locate_file(place, what, reference, consequence)
    }

    fn locate_file(&mut self, place: Place, what: &str, reference: &str, consequence: &str) -> Option<PathBuf> {
        let path = local_path(reference);
        let folder = folder_of(self.log.path(place));
        let written = tidy(&folder.join(&path));
        if self.source.has(&written) {
            return Some(written);
        }

        let parts: Vec<&str> = path.split('/').filter(|part| !matches!(*part, "" | ".")).collect();
        if !path.is_ascii()
            && let Some(found) = self.follow(if path.starts_with('/') { Path::new("/") } else { &folder }, &parts)
            && decomposed(&found.to_string_lossy()) == decomposed(&written.to_string_lossy())
        {
            return Some(found);
        }

        // The reference may be in a tileset or a template, whose folder need not be the map's.
        let mut near = vec![folder.clone(), folder_of(self.log.map_path())];
        near.dedup();
        if self.may_search()
            && let Some(found) = self.follow(&folder, &parts).or_else(|| self.search(&near, &parts))
        {
            let message = format!("{what} {} is not there; using {} instead", quoted(reference), found.display());
            self.log.warn(place, message, "correct the path, or the map may not open on another computer");
            return Some(found);
        }
        let message = format!("{what} {} is missing; {consequence}", quoted(reference));
        self.log.about_missing(&written, |log| log.warn(place, message, describe_search(&written, &near)));
        None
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

    /// Looks for a file in the folders `near`, in their parents, in their subfolders, and then beside them.
    fn search(&mut self, near: &[PathBuf], parts: &[&str]) -> Option<PathBuf> {
        // Only what follows the last `..` says anything about the folders that the file is in.
        let parts = parts.rsplit(|&part| part == "..").next()?;
        let file_name = *parts.last()?;
        let parents: Vec<_> = near.iter().map(|folder| tidy(&folder.join(".."))).collect();

        // The more of the path that matches, the likelier it is the right file, so the longest suffix is tried first.
        for start in parts.len().saturating_sub(MAX_SUFFIX_PARTS)..parts.len() {
            for folder in near.iter().chain(&parents) {
                if let Some(found) = self.follow(folder, &parts[start..]) {
                    return Some(found);
                }
            }
        }
        let children = self.subfolders(near);
        if let Some(found) = self.find_in(&children, file_name) {
            return Some(found);
        }
        if !self.rules.searches_sibling_folders() {
            return None;
        }

        // Maps often lie in `assets/maps`, and their art in `assets/images` or a folder within that.
        let siblings = self.subfolders(&parents);
        if let Some(found) = self.find_in(&siblings, file_name) {
            return Some(found);
        }
        let mut within_siblings = self.subfolders(&siblings);
        within_siblings.truncate(MAX_SUBFOLDERS);
        self.find_in(&within_siblings, file_name)
    }

    fn subfolders(&mut self, folders: &[PathBuf]) -> Vec<PathBuf> {
        let mut subfolders = Vec::new();
        for folder in folders {
            let listing = self.listing(folder);
            // A listing does not say which names are folders, so any name without a dot is taken for one.
            let names = listing.values().filter(|name| !name.contains('.'));
            subfolders.extend(names.take(MAX_SUBFOLDERS).map(|name| folder.join(name)));
        }
        subfolders
    }

    fn find_in(&mut self, folders: &[PathBuf], file_name: &str) -> Option<PathBuf> {
        folders.iter().find_map(|folder| self.follow(folder, &[file_name]))
    }

    /// Follows a path from a folder, in any letter case, and returns the file at its end if there is one.
    fn follow(&mut self, folder: &Path, parts: &[&str]) -> Option<PathBuf> {
        let mut path = folder.to_owned();
        for &part in parts {
            if part == ".." {
                path.push(part);
            } else {
                let listing = self.listing(&path);
                path.push(listing.get(&folded(part))?);
            }
            path = tidy(&path);
        }
        self.source.has(&path).then_some(path)
    }

    /// Returns the names in a folder.
    pub(in crate::import) fn listing(&mut self, folder: &Path) -> Arc<Listing> {
        if let Some(listing) = self.listings.get(folder) {
            return listing.clone();
        }
        let mut names = self.source.list(folder);
        // Of two names that differ only in case, the same one must win on every system.
        sort_by(&mut names, Ord::cmp);
        let listing: Listing = names.into_iter().map(|name| (folded(&name), name)).collect();
        let listing = Arc::new(listing);
        self.listings.insert(folder.to_owned(), listing.clone());
        listing
    }
}
