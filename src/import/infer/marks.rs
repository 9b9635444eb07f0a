//! What one tile, layer or object says of itself, before anything else in the map is looked at.

use super::words::{TERRAIN, Words};
use super::{Inference, Role};
use crate::import::map::{Layer, Object, Shape, Tile};
use crate::kit::vocabulary;
use crate::level::{Matter, Properties};
use crate::math::Name;

pub(super) type Mark = Option<(Role, Inference)>;

pub(super) fn terrain_class(class: &str) -> Option<Matter> {
    let name = Name::new(class.trim());
    TERRAIN.iter().find(|(known, ..)| name == *known).map(|&(_, matter, _)| matter)
}

/// A word of the vocabulary, as the whole of a class or a name.
fn exact(word: &str, with_actors: bool) -> Mark {
    let name = Name::new(word.trim());
    let terrain = terrain_class(word).map(Role::Terrain);
    terrain
        .or_else(|| vocabulary::find(name).filter(|_| with_actors).map(|_| Role::Actor(name)))
        .map(|role| (role, Inference::Vocabulary))
}

/// A property such as `collides` or `isSpike`, or a `type` that names something.
fn by_property(properties: &Properties) -> Mark {
    let marks = properties.iter().filter_map(|(name, value)| {
        let words = Words::of([name]);
        let on = value.as_bool().or((value.as_text() == Some("")).then_some(true));
        match (words.suggestion(), on, value.as_text()) {
            _ if words.has(&["nocollide", "nocollision"]) && on == Some(true) => Some(Role::Nothing),
            (Some(Role::Terrain(Matter::SOLID)), Some(false), _) => Some(Role::Nothing),
            (Some(role @ Role::Terrain(_)), Some(true), _) => Some(role),
            (.., Some("static")) if words.has(&["bodytype"]) => Some(Role::Terrain(Matter::SOLID)),
            (.., Some(text))
                if ["type", "class", "kind", "collision"].iter().any(|key| key.eq_ignore_ascii_case(name)) =>
            {
                Words::of([text]).suggestion()
            }
            _ => None,
        }
    });
    // A spike that also collides is a spike.
    let rank = |role: &Role| match role {
        Role::Nothing => 2,
        Role::Terrain(Matter::SOLID) => 1,
        _ => 0,
    };
    marks.min_by_key(rank).map(|role| (role, Inference::Property))
}

fn by_words(words: &Words) -> Mark {
    words.suggestion().map(|role| (role, Inference::Name))
}

/// The property `scenery` says that nothing is to be made of it.
pub(super) fn opted_out(properties: &Properties) -> Mark {
    super::SCENERY.flag(properties).then_some((Role::Nothing, Inference::Override))
}

pub(super) fn of_tile(tile: &Tile) -> Mark {
    let terrain_words =
        || by_words(&Words::of([tile.class.as_str()])).filter(|(role, _)| !matches!(role, Role::Actor(_)));
    opted_out(&tile.properties)
        .or_else(|| exact(&tile.class, true))
        .or_else(|| by_property(&tile.properties))
        .or_else(terrain_words)
}

pub(super) fn layer_words(layer: &Layer) -> Words {
    Words::of([layer.name.as_str(), &layer.class])
}

pub(super) fn of_layer(layer: &Layer) -> Mark {
    if !layer.is_fixed() {
        return Some((Role::Nothing, Inference::Override));
    }
    let words = layer_words(layer);
    let of_group =
        || layer.groups.iter().find_map(|group| exact(group, false).or_else(|| by_words(&Words::of([group.as_str()]))));
    opted_out(&layer.properties)
        .or_else(|| exact(&layer.class, true))
        .or_else(|| exact(&layer.name, false))
        .or_else(|| by_property(&layer.properties))
        .or_else(|| by_words(&words))
        .or_else(|| {
            words
                .has(&["floor", "block"])
                .then_some((Role::Terrain(Matter::SOLID), Inference::Name))
                .filter(|_| !words.is_decor())
        })
        .or_else(|| of_group().filter(|_| !words.is_decor()))
}

pub(super) fn of_object(object: &Object) -> Mark {
    let moves = || object.properties.get(vocabulary::PATH.name).is_some() && Name::new(&object.class) == "platform";
    opted_out(&object.properties)
        .or_else(|| exact(&object.class, true))
        .or_else(|| moves().then_some((Role::Actor(Name::new("lift")), Inference::Property)))
        .or_else(|| by_property(&object.properties))
        .or_else(|| by_words(&Words::of([object.class.as_str()])))
        // A line's name is more often about what follows it than about what it is.
        .or_else(|| {
            by_words(&Words::of([object.name.as_str()]))
                .filter(|(role, _)| !matches!((role, &object.shape), (Role::Actor(_), Shape::Path)))
        })
}
