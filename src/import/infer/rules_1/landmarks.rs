//! Decides which one of a map's things is its start, and whether a flag is its goal.

use super::marks;
use crate::import::infer::finding::Inference;
use crate::import::infer::reading::Reading;
use crate::import::infer::role::{Role, Verdict};
use crate::import::infer::stated::declared_scenery;
use crate::import::map::{Map, Object};
use crate::math::sort_by;

/// The position of a verdict in a reading.
#[derive(Clone, Copy)]
struct ItemIndex {
    layer: usize,
    item: usize,
}

/// Orders the things that might be the start. The least is the best, and the fields are compared in this order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct StartRank {
    rule: Inference,
    is_marked_only_by_layer: bool,
    /// The object that was made first has the lowest id. A tile counts as 0.
    object_id: u32,
}

impl StartRank {
    /// Ranks a start. `object` is `None` if it is a tile.
    fn new(map: &Map, rule: Inference, object: Option<&Object>) -> Self {
        Self {
            rule,
            is_marked_only_by_layer: object.is_some_and(|object| marks::of_object(object, map.rules).is_none()),
            object_id: object.map_or(0, |object| object.id),
        }
    }
}

/// Of several things that might be the start, keeps the best marked, and of equals the one that was made first.
pub(super) fn keep_one_start(reading: &mut Reading, map: &Map) {
    let mut starts = Vec::new();
    for (layer, decided) in reading.layers.iter().enumerate() {
        for (item, verdict) in decided.verdicts.iter().enumerate() {
            if verdict.role == Role::PLAYER {
                let object = map.layers[layer].objects().get(item);
                starts.push((StartRank::new(map, verdict.rule, object), ItemIndex { layer, item }));
            }
        }
    }
    sort_by(&mut starts, |(a, _), (b, _)| a.cmp(b));

    for (_, index) in starts.into_iter().skip(1) {
        let verdict = &mut reading.layers[index.layer].verdicts[index.item];
        // What has the class `player` must not be left standing in the scenery, but a wrong guess may be.
        verdict.role = if verdict.rule == Inference::Vocabulary { Role::CLASSLESS } else { Role::Scenery };
    }
}

/// Flags are often mere decoration, so one counts as the goal only if it is the map's only flag, nothing else is said of
/// it, and the map has no other goal.
pub(super) fn take_lone_flag_as_goal(reading: &mut Reading, map: &Map) {
    let flags = find_flags(map);
    let [flag] = flags[..] else { return };
    let layer = &map.layers[flag.layer];
    let is_marked = marks::of_object(&layer.objects()[flag.item], map.rules).is_some();
    let is_in_scenery = declared_scenery(&layer.properties).is_some();
    if !is_marked && !is_in_scenery && !reading.has_role(Role::GOAL) {
        reading.layers[flag.layer].verdicts[flag.item] = Verdict::new(Role::GOAL, Inference::Name);
    }
}

/// Finds the objects whose whole name or class is "flag".
fn find_flags(map: &Map) -> Vec<ItemIndex> {
    let mut flags = Vec::new();
    for (index, layer) in map.layers.iter().enumerate() {
        for (item, object) in layer.objects().iter().enumerate() {
            if object.name.eq_ignore_ascii_case("flag") || object.class.eq_ignore_ascii_case("flag") {
                flags.push(ItemIndex { layer: index, item });
            }
        }
    }
    flags
}
