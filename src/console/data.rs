//! Plain values with names: what scripts keep from one tick to the next, and games from one sitting to the next.
//!
//! They hold no functions or references, so they can be cloned into a snapshot and written as JSON. `script` turns them
//! into Rhai's values and back.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::math::Name;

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
    List(Vec<Data>),
    Actor {
        #[serde(rename = "$actor")]
        actor: ActorId,
    },
    Map(BTreeMap<String, Data>),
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
