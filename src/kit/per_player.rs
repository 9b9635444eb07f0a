//! Stores a list that has a place for each player. Empty places after the second are left out, so that a state of rules 1
//! keeps its hash.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use tilebeam::Input;

pub(super) type PerPlayer<T> = [Option<T>; Input::MAX_PLAYERS];

pub(super) fn serialize<T: Serialize, S: Serializer>(list: &PerPlayer<T>, serializer: S) -> Result<S::Ok, S::Error> {
    let used = list.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
    list[..used.max(Input::PLAYERS)].serialize(serializer)
}

pub(super) fn deserialize<'de, T, D>(deserializer: D) -> Result<PerPlayer<T>, D::Error>
where
    T: Deserialize<'de>,
    D: Deserializer<'de>,
{
    let mut list = Vec::<Option<T>>::deserialize(deserializer)?;
    list.resize_with(list.len().max(Input::MAX_PLAYERS), || None);
    list.try_into().map_err(|_| D::Error::custom("there are more than four players"))
}
