//! Reads what one tile, layer or object says of itself, before anything else in the map is looked at.
//!
//! Such a verdict is called its mark. Each function tries the rules from the strongest to the weakest, and returns `None`
//! if the thing is not marked at all.

use super::synonyms::suggested_role;
use crate::import::infer::finding::Inference;
use crate::import::infer::role::{Role, Verdict};
use crate::import::infer::stated::{by_class, by_terrain_class, declared_scenery, layer_words};
use crate::import::infer::words::Words;
use crate::import::map::{Layer, Object, Shape, Tile};
use crate::kit::vocabulary;
use crate::level::{Properties, Value};
use crate::math::Name;
use crate::rules::RulesVersion;

/// Other engines use a property with one of these names as we use the class.
const CLASS_PROPERTIES: [&str; 4] = ["type", "class", "kind", "collision"];

pub(in crate::import::infer) fn of_tile(tile: &Tile, rules: RulesVersion) -> Option<Verdict> {
    declared_scenery(&tile.properties)
        .or_else(|| by_class(&tile.class, rules))
        .or_else(|| by_properties(&tile.properties))
        .or_else(|| by_name(&tile.class).filter(|mark| !mark.role.is_actor()))
}

pub(in crate::import::infer) fn of_layer(layer: &Layer, rules: RulesVersion) -> Option<Verdict> {
    // A layer with parallax slides against the actors, so they cannot collide with it.
    if !layer.is_fixed() {
        return Some(Verdict::DECLARED_SCENERY);
    }
    declared_scenery(&layer.properties)
        .or_else(|| by_class(&layer.class, rules))
        .or_else(|| by_terrain_class(&layer.name))
        .or_else(|| by_properties(&layer.properties))
        .or_else(|| by_layer_name(layer))
}

pub(super) fn of_object(object: &Object, rules: RulesVersion) -> Option<Verdict> {
    declared_scenery(&object.properties)
        .or_else(|| by_class(&object.class, rules))
        .or_else(|| as_moving_platform(object))
        .or_else(|| by_properties(&object.properties))
        .or_else(|| by_name(&object.class))
        .or_else(|| by_object_name(object))
}

/// Looks for a property such as `collides` or `isSpike`, or for a `type` that names something.
fn by_properties(properties: &Properties) -> Option<Verdict> {
    let roles = properties.iter().filter_map(|(name, value)| role_from_property(name, value));
    let role = roles.min_by_key(|&role| vagueness(role))?;
    Some(Verdict::new(role, Inference::Property))
}

/// Ranks the roles that one thing's properties suggest. The least vague wins, so a spike that also collides is a spike.
fn vagueness(role: Role) -> u8 {
    match role {
        Role::Scenery => 2,
        Role::SOLID => 1,
        _ => 0,
    }
}

fn role_from_property(name: &str, value: &Value) -> Option<Role> {
    let words = Words::of([name]);
    let text = value.as_text();
    // A property with no value is a tag, which is true by being there.
    let is_tag = text == Some("");
    let flag = value.as_bool().or(is_tag.then_some(true));

    if flag == Some(true) && words.has(&["nocollide", "nocollision"]) {
        return Some(Role::Scenery);
    }
    match (suggested_role(&words), flag) {
        (Some(Role::SOLID), Some(false)) => return Some(Role::Scenery),
        (Some(role @ Role::Terrain(_)), Some(true)) => return Some(role),
        _ => {}
    }

    let text = text?;
    if text == "static" && words.has(&["bodytype"]) {
        return Some(Role::SOLID);
    }
    if CLASS_PROPERTIES.iter().any(|known| known.eq_ignore_ascii_case(name)) {
        return suggested_role(&Words::of([text]));
    }
    None
}

/// Looks for a suggestive word anywhere in a name or a class.
fn by_name(name: &str) -> Option<Verdict> {
    by_words(&Words::of([name]))
}

fn by_words(words: &Words) -> Option<Verdict> {
    let role = suggested_role(words)?;
    Some(Verdict::new(role, Inference::Name))
}

/// Goes by the words of a layer, and then by those of the groups around it, the innermost first.
fn by_layer_name(layer: &Layer) -> Option<Verdict> {
    let words = layer_words(layer);
    if let Some(mark) = by_words(&words) {
        return Some(mark);
    }
    if words.is_decor() {
        return None;
    }
    if words.has(&["floor", "block"]) {
        return Some(Verdict::SOLID_BY_NAME);
    }
    layer.groups.iter().find_map(|group| by_terrain_class(group).or_else(|| by_name(group)))
}

fn by_object_name(object: &Object) -> Option<Verdict> {
    let mark = by_name(&object.name)?;
    // A line's name is more often about the actor that follows it than about what the line is.
    let is_route = mark.role.is_actor() && matches!(object.shape, Shape::Path);
    if is_route { None } else { Some(mark) }
}

/// Takes an object of the class `platform` for a lift if it has a path to follow.
fn as_moving_platform(object: &Object) -> Option<Verdict> {
    let has_path = object.properties.get(vocabulary::PATH.name).is_some();
    let moves = has_path && Name::new(&object.class) == "platform";
    moves.then_some(Verdict::new(Role::actor("lift"), Inference::Property))
}
