//! Plain values with names: what scripts keep from one tick to the next, and games from one sitting to the next.
//!
//! They hold no functions or references, so they can be cloned into a snapshot and written as JSON. `script` turns them
//! into Rhai's values and back.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::list::List;
use crate::math::Name;

/// How deeply lists and maps may be nested.
pub(crate) const MAX_DEPTH: usize = 16;

/// The weight of a text. Weight is the measure of size in which scripts' limits are given, and a number weighs 1.
pub(crate) fn text_weight(text: &str) -> usize {
    1 + text.len() / 16
}

/// What a member of a map weighs on top of its value.
pub(crate) fn key_weight(key: &str) -> usize {
    4 + key.len() / 16
}

/// The two numbers of an actor's [`Handle`](crate::Handle), which belongs to a higher layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ActorId {
    pub index: u16,
    pub generation: u32,
}

/// One value. It is stored without a tag, so that a saved game is plain JSON.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum Data {
    Nothing,
    Flag(bool),
    Whole(i64),
    Number(f64),
    Text(String),
    List(List),
    Actor {
        #[serde(rename = "$actor")]
        actor: ActorId,
    },
    Map(BTreeMap<String, Data>),
}

impl Data {
    pub(crate) fn weight(&self) -> usize {
        match self {
            Self::Text(text) => text_weight(text),
            Self::List(items) => items.weight(),
            Self::Map(members) => {
                1 + members.iter().map(|(key, member)| key_weight(key) + member.weight()).sum::<usize>()
            }
            _ => 1,
        }
    }

    /// How many lists and maps are around its innermost value.
    pub(crate) fn depth(&self) -> usize {
        match self {
            Self::List(items) => items.depth(),
            Self::Map(members) => members.values().map(|member| 1 + member.depth()).max().unwrap_or(0),
            _ => 0,
        }
    }
}

/// Values by their names.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Fields(pub BTreeMap<Name, Data>);

impl Fields {
    /// Takes on those of `other`'s fields that it lacks.
    pub(crate) fn fill_from(&mut self, other: Self) {
        for (name, data) in other.0 {
            self.0.entry(name).or_insert(data);
        }
    }
}
