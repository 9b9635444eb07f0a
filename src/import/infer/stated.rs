//! Reads what an author has said in Tilebeam's own vocabulary. No guess overrules it, under any version of the rules.

use super::finding::Inference;
use super::props::SCENERY;
use super::role::{Role, Verdict};
use super::words::{Words, terrain_class};
use crate::import::LoadOptions;
use crate::import::map::Layer;
use crate::kit::vocabulary;
use crate::level::Properties;
use crate::math::Name;
use crate::rules::RulesVersion;

/// Returns the words of a layer's name and class.
pub(super) fn layer_words(layer: &Layer) -> Words {
    Words::of([layer.name.as_str(), layer.class.as_str()])
}

/// Reads the property `scenery`, which says that nothing is to be made of its owner.
pub(super) fn declared_scenery(properties: &Properties) -> Option<Verdict> {
    SCENERY.flag(properties).then_some(Verdict::DECLARED_SCENERY)
}

/// Matches the whole of a class against the terrain classes and the stock actors.
pub(super) fn by_class(class: &str, rules: RulesVersion) -> Option<Verdict> {
    if let Some(mark) = by_terrain_class(class) {
        return Some(mark);
    }
    let class = Name::new(class.trim());
    let is_stock_actor = vocabulary::find(class, rules).is_some();
    is_stock_actor.then_some(Verdict::new(Role::Actor(class), Inference::Vocabulary))
}

/// Matches the whole of a class or a name against the terrain classes.
pub(super) fn by_terrain_class(class: &str) -> Option<Verdict> {
    let matter = terrain_class(class)?;
    Some(Verdict::new(Role::Terrain(matter), Inference::Vocabulary))
}

/// Matches a class against the game's own classes, which come from its scripts and from the options.
pub(super) fn by_custom_class(class: &str, options: &LoadOptions) -> Option<Verdict> {
    let class = Name::new(class.trim());
    options.actor_classes.contains(&class).then_some(Verdict::new(Role::Actor(class), Inference::Override))
}
