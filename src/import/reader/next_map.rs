//! Finds the map that an exit names. Other engines name it in their own ways, such as `area02`, `MAP2` or just `2`.

use std::path::{Path, PathBuf};

use super::Files;
use super::locate::folded;
use crate::files::tidy;
use crate::import::editors;

const ENDINGS: [&str; 5] = ["tmx", "tmj", "json", "world", "ldtk"];

impl Files<'_> {
    /// Returns the file that an exit in the map `from` means by `name`, if there is one.
    pub(in crate::import) fn next_map(&mut self, from: &Path, name: &str) -> Option<PathBuf> {
        if let Some(sibling) = editors::sibling(self, from, name) {
            return Some(sibling);
        }
        let folder = tidy(from.parent().unwrap_or(Path::new("")));
        let name = name.trim().replace('\\', "/");
        let named = Path::new(name.trim_start_matches('/'));
        let has_ending =
            named.extension().is_some_and(|own| ENDINGS.iter().any(|ending| own.eq_ignore_ascii_case(ending)));
        let written = tidy(&folder.join(named));
        if has_ending && self.source.has(&written) {
            return Some(written);
        }

        // The game may have run from another folder, and with its maps exported to another format.
        let stem = if has_ending { named.file_stem() } else { named.file_name() }?.to_str()?.to_lowercase();
        let own_stem = from.file_stem()?.to_str()?.to_lowercase();
        let mut stems = vec![stem.clone()];
        if let Ok(number) = stem.parse::<u32>() {
            let prefix = own_stem.trim_end_matches(|letter: char| letter.is_ascii_digit());
            let digits = own_stem.len() - prefix.len();
            stems.push(format!("{prefix}{number:0digits$}"));
        }
        let own_ending = from.extension()?.to_str()?.to_lowercase();
        let listing = self.listing(&folder);
        for stem in stems {
            for ending in [own_ending.as_str()].into_iter().chain(ENDINGS) {
                if let Some(file) = listing.get(&folded(&format!("{stem}.{ending}"))) {
                    return Some(folder.join(file));
                }
            }
        }
        None
    }
}
