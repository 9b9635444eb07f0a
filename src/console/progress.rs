//! What a player keeps from one sitting to the next.
//!
//! Progress is an input of a game, like the buttons: it is handed over before the first tick, and a replay records it.
//! The console never touches a file. A game emits the event `save`, and the frontend stores its progress.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::merge::merge_maps;
use super::{Data, Fields};
use crate::math::Name;

/// What a player keeps from one sitting to the next: best times, and values that the game has saved.
///
/// ```
/// let mut progress = tilebeam::Progress::default();
/// progress.set("high_score", 1200)?;
/// assert_eq!(progress.get::<u32>("high_score"), Some(1200));
/// # Ok::<(), tilebeam::ProgressError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// The fewest ticks for each level that has been won.
    pub(crate) best: BTreeMap<String, u32>,
    /// What scripts have put in `saved`, and Rust games have [`set`](Self::set).
    pub(crate) saved: Fields,
    /// The games in the save slots, by their numbers. A slot that has been erased holds nothing.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) slots: BTreeMap<String, Data>,
    /// The code of the language that the player has chosen.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) language: Option<String>,
}

/// Why a value cannot be saved.
#[derive(Debug, thiserror::Error)]
#[error("the value cannot be saved as JSON: {0}")]
pub struct ProgressError(serde_json::Error);

impl Progress {
    /// The fewest ticks in which a level has been won.
    pub fn best(&self, level: &str) -> Option<u32> {
        self.best.get(level).copied()
    }

    /// The value that was saved under a name, if there is one and it is a `T`. Scripts see it as `saved.NAME`.
    pub fn get<T: DeserializeOwned>(&self, name: impl Into<Name>) -> Option<T> {
        let data = self.saved.0.get(&name.into())?;
        serde_json::to_value(data).and_then(serde_json::from_value).ok()
    }

    /// Saves a value under a name. It may be anything that JSON can hold, with whole numbers that fit an `i64`.
    pub fn set(&mut self, name: impl Into<Name>, value: impl Serialize) -> Result<(), ProgressError> {
        let data = serde_json::to_value(value).and_then(serde_json::from_value).map_err(ProgressError)?;
        self.saved.0.insert(name.into(), data);
        Ok(())
    }

    /// Has the game start in the language with this code.
    #[doc(hidden)]
    pub fn choose_language(&mut self, code: &str) {
        self.language = Some(code.into());
    }

    /// Whether nothing has been achieved.
    pub(crate) fn is_fresh(&self) -> bool {
        self.best.is_empty() && self.saved.0.is_empty() && self.slots.is_empty()
    }

    /// This progress, with whatever of an `earlier` one it has not bettered or replaced.
    pub(crate) fn after(mut self, earlier: Self) -> Self {
        keep_best_times(&mut self.best, &earlier.best);
        self.saved.fill_from(earlier.saved);
        for (number, game) in earlier.slots {
            self.slots.entry(number).or_insert(game);
        }
        self.language = self.language.or(earlier.language);
        self
    }

    /// What is to be stored in place of `stored`, by a game that has come to this progress from `base`.
    pub(crate) fn merged_into(mut self, stored: Self, base: &Self) -> Self {
        keep_best_times(&mut self.best, &stored.best);
        // A game that gives only some of its values does not mean the others to go.
        self.saved.fill_from(base.saved.clone());
        self.saved.0 = merge_maps(Some(&base.saved.0), self.saved.0, stored.saved.0);
        // A slot is never mixed from two games. It stays as it is stored, unless this game has written to it.
        for (number, game) in stored.slots {
            if self.slots.get(&number).is_none_or(|own| Some(own) == base.slots.get(&number)) {
                self.slots.insert(number, game);
            }
        }
        if self.language == base.language {
            self.language = stored.language;
        }
        self
    }
}

/// The fewest ticks for each level that has been won, by the level's name.
pub(crate) type BestTimes = BTreeMap<String, u32>;

pub(crate) fn keep_best_times(best: &mut BestTimes, others: &BestTimes) {
    for (level, &ticks) in others {
        let best = best.entry(level.clone()).or_insert(ticks);
        *best = ticks.min(*best);
    }
}
