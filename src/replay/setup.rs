//! How a game was powered on.
//!
//! A replay is only right if it starts where its recording did. Besides the game's files, the rules and the buttons,
//! everything that can change a tick is in a [`Setup`], and every host writes the same one.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::console::Progress;
use crate::level::View;
use crate::math::Point;
use crate::ppu::Profile;

/// A start further from the origin than this would overflow the fixed-point numbers of the physics.
const MAX_COORDINATE: i32 = 1 << 28;

/// Everything but the files, the rules and the buttons that can change a tick.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Setup {
    /// The name of a built-in game, such as `:foxfire`. Other paths mean nothing on another computer, and are not kept.
    pub built_in: Option<String>,
    /// The level that the game starts in, past its title screen.
    pub level: Option<String>,
    /// The machine, in place of the game's own.
    pub profile: Option<Profile>,
    /// From where the maps are seen, in place of the guess.
    pub view: Option<View>,
    /// Where the hero's feet start, in place of the guess.
    pub start: Option<Point>,
    /// The layers that are solid, in place of the guess.
    pub solid_layers: Vec<String>,
    /// The seed of the game's random numbers.
    pub seed: u64,
    /// What the player had saved.
    pub progress: Progress,
    /// The files of the corrections that were in force, by the names of their maps.
    pub corrections: BTreeMap<String, String>,
    /// Where the hero had got to when the level was corrected, if the player went on from there.
    pub resumption: Option<Resumption>,
    /// Whether the players race through one level, in place of playing together.
    pub is_race: bool,
}

/// A place and a time part of the way through a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Resumption {
    /// Where the hero's feet are.
    pub feet: Point,
    /// What the level's clock says.
    pub ticks: u32,
}

/// Saved numbers are never NaN, since they come from JSON, so a setup is always equal to itself.
impl Eq for Setup {}

/// A setup in the form that replays keep it in, which is JSON.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct StoredSetup {
    built_in: Option<String>,
    level: Option<String>,
    profile: Option<String>,
    top_down: Option<bool>,
    start: Option<[i32; 2]>,
    solid: Vec<String>,
    seed: u64,
    progress: Progress,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    corrections: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    resumption: Option<Resumption>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    race: bool,
}

/// Whether a name is that of a built-in game. A stranger's replay must not be able to name any other file.
fn is_built_in(name: &str) -> bool {
    name.strip_prefix(':').is_some_and(|name| name.chars().all(char::is_alphanumeric))
}

impl Setup {
    /// Writes it as a replay keeps it.
    pub(super) fn to_json(&self) -> String {
        let stored = StoredSetup {
            built_in: self.built_in.clone(),
            level: self.level.clone(),
            profile: self.profile.map(|profile| profile.to_string()),
            top_down: self.view.map(|view| view == View::Top),
            start: self.start.map(|start| [start.x, start.y]),
            solid: self.solid_layers.clone(),
            seed: self.seed,
            progress: self.progress.clone(),
            corrections: self.corrections.clone(),
            resumption: self.resumption,
            race: self.is_race,
        };
        serde_json::to_string(&stored).unwrap_or_default()
    }

    /// Reads it from a replay. One that a Rust program made need not have a setup, and gets the default.
    pub(super) fn from_json(json: &str) -> Self {
        let stored: StoredSetup = serde_json::from_str(json).unwrap_or_default();
        let clamp = |coordinate: i32| coordinate.clamp(-MAX_COORDINATE, MAX_COORDINATE);
        Self {
            built_in: stored.built_in.filter(|name| is_built_in(name)),
            level: stored.level,
            profile: stored.profile.and_then(|profile| profile.parse().ok()),
            view: stored.top_down.map(|is_top_down| if is_top_down { View::Top } else { View::Side }),
            start: stored.start.map(|[x, y]| Point::new(clamp(x), clamp(y))),
            solid_layers: stored.solid,
            seed: stored.seed,
            progress: stored.progress,
            corrections: stored.corrections,
            is_race: stored.race,
            resumption: stored
                .resumption
                .map(|Resumption { feet, ticks }| Resumption { feet: Point::new(clamp(feet.x), clamp(feet.y)), ticks }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_part_of_a_setup_comes_back_from_a_replay() {
        let mut progress = Progress::default();
        progress.set("gems", [1, 2]).unwrap();
        let setup = Setup {
            built_in: Some(":foxfire".into()),
            level: Some("cave".into()),
            profile: Some("nes,line=3,drop".parse().unwrap()),
            view: Some(View::Top),
            start: Some(Point::new(-4, 90)),
            solid_layers: vec!["walls".into()],
            seed: u64::MAX,
            progress,
            corrections: [("cave".into(), "version = 1".into())].into(),
            resumption: Some(Resumption { feet: Point::new(3, 4), ticks: 5 }),
            is_race: true,
        };
        assert_eq!(Setup::from_json(&setup.to_json()), setup);
    }

    #[test]
    fn a_strangers_setup_names_no_file_and_no_place_out_of_range() {
        let setup = Setup::from_json(r#"{"built_in": ":../secret", "start": [2147483647, -2147483648]}"#);
        assert_eq!(setup.built_in, None);
        assert_eq!(setup.start, Some(Point::new(1 << 28, -(1 << 28))));
    }
}
