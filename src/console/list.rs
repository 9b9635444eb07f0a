//! A list that costs the same to copy, read, change or weigh at any length.
//!
//! It is a persistent vector: a shallow tree whose branches are shared between copies. A change to one copy replaces only
//! the path to that item, so a script's `level.grid[i] = 1` leaves the grids of earlier snapshots as they were.

use std::sync::Arc;

use rpds::VectorSync;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::data::{Data, MAX_DEPTH};

/// A node of the tree has two to this power of branches. With more, a change would have more to copy.
const BRANCH_BITS: u8 = 4;

#[derive(Clone, Debug, PartialEq)]
struct Contents {
    items: VectorSync<Data>,
    /// The sum of the items' weights.
    weight: usize,
    /// How many of the items have each depth. It tells the list's depth when the deepest item is taken away.
    depths: [u32; MAX_DEPTH + 1],
}

impl Contents {
    fn count_in(&mut self, item: &Data) {
        self.weight += item.weight();
        self.depths[item.depth().min(MAX_DEPTH)] += 1;
    }

    fn count_out(&mut self, item: &Data) {
        self.weight -= item.weight();
        self.depths[item.depth().min(MAX_DEPTH)] -= 1;
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct List(Arc<Contents>);

impl List {
    pub(crate) fn len(&self) -> usize {
        self.0.items.len()
    }

    pub(crate) fn get(&self, index: usize) -> Option<&Data> {
        self.0.items.get(index)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Data> {
        (0..self.len()).filter_map(|index| self.get(index))
    }

    pub(crate) fn to_vec(&self) -> Vec<Data> {
        self.iter().cloned().collect()
    }

    pub(crate) fn weight(&self) -> usize {
        1 + self.0.weight
    }

    pub(crate) fn depth(&self) -> usize {
        self.0.depths.iter().rposition(|&count| count > 0).map_or(0, |deepest| deepest + 1)
    }

    pub(crate) fn push(&mut self, item: Data) {
        let contents = Arc::make_mut(&mut self.0);
        contents.count_in(&item);
        contents.items.push_back_mut(item);
    }

    pub(crate) fn pop(&mut self) -> Option<Data> {
        let last = self.0.items.last()?.clone();
        let contents = Arc::make_mut(&mut self.0);
        contents.count_out(&last);
        contents.items.drop_last_mut();
        Some(last)
    }

    /// Replaces an item, if there is one at that place.
    pub(crate) fn set(&mut self, index: usize, item: Data) {
        if index < self.len() {
            let contents = Arc::make_mut(&mut self.0);
            contents.count_in(&item);
            let old = std::mem::replace(&mut contents.items[index], item);
            contents.count_out(&old);
        }
    }
}

impl FromIterator<Data> for List {
    fn from_iter<I: IntoIterator<Item = Data>>(items: I) -> Self {
        let empty = VectorSync::new_with_bits(BRANCH_BITS);
        let mut list = Self(Arc::new(Contents { items: empty, weight: 0, depths: [0; MAX_DEPTH + 1] }));
        for item in items {
            list.push(item);
        }
        list
    }
}

impl Serialize for List {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(&self.0.items)
    }
}

impl<'de> Deserialize<'de> for List {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Vec::deserialize(deserializer)?.into_iter().collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn list(json: &str) -> List {
        serde_json::from_str(json).unwrap()
    }

    #[test]
    fn the_weight_and_the_depth_follow_every_change() {
        let mut changing = list("[1, [2, [3]], 4]");
        assert_eq!((changing.weight(), changing.depth()), (7, 3));
        changing.set(1, Data::Whole(0));
        assert_eq!((changing.weight(), changing.depth()), (4, 1));
        changing.push(Data::List(list("[5]")));
        assert_eq!((changing.weight(), changing.depth()), (6, 2));
        changing.pop();
        assert_eq!(changing, list("[1, 0, 4]"));
    }

    #[test]
    fn a_change_leaves_copies_as_they_were() {
        let original: List = (0..1000).map(Data::Whole).collect();
        let mut copy = original.clone();
        copy.set(700, Data::Nothing);
        assert_eq!(original.get(700), Some(&Data::Whole(700)));
        assert_eq!(copy.get(700), Some(&Data::Nothing));
    }
}
