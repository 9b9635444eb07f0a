//! What a game keeps from level to level, and in its save slots.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::limits::MAX_TOTAL_WEIGHT;
use super::memory::{Memory, Owner};
use crate::console::{Data, Fields};
use crate::kit::{Journal, Platformer, Whereabouts, memory_key};
use crate::rom::Rom;

/// All that the levels of one game pass on to each other, but for the fields of `game`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Adventure {
    journal: Journal,
    /// The fields that scripts have given to remembered objects, by the names of the level and then of the object.
    fields: BTreeMap<String, BTreeMap<String, Fields>>,
}

impl Adventure {
    /// Notes all that is to outlast a level, which `rom` is open at.
    pub(crate) fn note(&mut self, rom: &Rom, game: &Platformer, memory: &Memory) {
        game.write_journal(rom, &mut self.journal);
        for (&handle, state) in memory.actors.iter().filter(|(_, state)| !state.fields.0.is_empty()) {
            let spawn = game.world().get(handle).and_then(|actor| actor.origin(rom.level()));
            if let Some(key) = spawn.and_then(|spawn| memory_key(rom, spawn)) {
                self.fields.entry(rom.stage().name.clone()).or_default().insert(key, state.fields.clone());
            }
        }
    }

    /// Whether the hero has been given anything that a later level might need.
    pub(crate) fn has_grants(&self) -> bool {
        self.journal.has_grants()
    }

    /// Makes a level that has just begun as it was left.
    pub(crate) fn apply(&self, rom: &Rom, game: &mut Platformer, memory: &mut Memory) {
        game.read_journal(rom, &self.journal);
        let Some(objects) = self.fields.get(&rom.stage().name) else { return };
        for (handle, actor) in game.world().iter() {
            let key = actor.origin(rom.level()).and_then(|spawn| memory_key(rom, spawn));
            if let Some(fields) = key.and_then(|key| objects.get(&key)) {
                memory.weight = (memory.weight + fields.weight()).min(MAX_TOTAL_WEIGHT);
                memory.state_of(Owner::Actor(handle)).fields = fields.clone();
            }
        }
    }
}

/// What is in a save slot. It is stored with the player's progress, as JSON.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SavedGame {
    pub level: String,
    pub place: Whereabouts,
    pub adventure: Adventure,
    /// The fields of `game`.
    pub fields: Fields,
    /// The rest is for the list of slots: the title of the map, the hero's hearts, and the time that has been played.
    pub title: String,
    pub hearts: i32,
    pub ticks: u32,
}

impl SavedGame {
    pub(crate) fn from_data(data: &Data) -> Option<Self> {
        let Data::Map(_) = data else { return None };
        serde_json::to_value(data).and_then(serde_json::from_value).ok()
    }

    pub(crate) fn to_data(&self) -> Data {
        serde_json::to_value(self).and_then(serde_json::from_value).unwrap_or(Data::Nothing)
    }
}
