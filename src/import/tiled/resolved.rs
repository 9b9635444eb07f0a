//! Undoes what Tiled's export option *Resolve object types and properties* does to our own classes.
//!
//! It writes every property of a class into everything that has the class, with its default if the author gave it no
//! value. Such a default must not override the manifest, or a layer, as a value that the author chose would. An author
//! never sets every single property by hand, so having them all is how such an export is known.

use super::conversion::Conversion;
use super::values;
use crate::import::ambience;
use crate::import::infer::{MAP_PROPS, MASK, SCENERY};
use crate::kit::vocabulary::{self, Holds, Prop};
use crate::level::{Properties, Value};
use crate::math::Fx;
use crate::rules::RulesVersion;

/// The class that a project's maps have in Tiled.
pub(super) const MAP_CLASS: &str = "level";

fn props_of(class: &str, rules: RulesVersion) -> Vec<&'static Prop> {
    match class {
        MAP_CLASS => MAP_PROPS
            .iter()
            .chain(vocabulary::map_props(rules))
            .chain(ambience::props(rules))
            .chain(vocabulary::hero_props(rules))
            .collect(),
        "scenery" => vec![&SCENERY, &MASK],
        _ => {
            let of_any_actor = vocabulary::ANY_ACTOR.iter().filter(|_| rules.has_adventure_properties());
            let class = vocabulary::find(class.into(), RulesVersion::NEWEST);
            class.map_or(Vec::new(), |class| class.props_under(rules).chain(of_any_actor).collect())
        }
    }
}

fn is_default(prop: &Prop, value: &Value) -> bool {
    match prop.holds {
        Holds::Flag(default) => value.as_bool() == Some(default),
        Holds::Number { default, .. } => value.as_number() == Some(Fx::from_f64(default)),
        Holds::Text => value.as_text() == Some(""),
        Holds::Choice(words) => value.as_text() == Some(words[0]),
        Holds::Objects => value.objects().next().is_none(),
    }
}

impl Conversion<'_, '_> {
    /// Converts the properties of something that has a class.
    pub(super) fn properties(&self, source: &tiled::Properties, class: &str) -> Properties {
        let mut properties = values::properties(source);
        if source.len() < 2 || !self.files.rules.drops_resolved_defaults() {
            return properties;
        }
        // The Tiled project may have been made by the first release, which knew of fewer properties.
        let props = props_of(class, RulesVersion::ONE);
        if props.len() >= 2 && props.iter().all(|prop| properties.get(prop.name).is_some()) {
            for prop in props_of(class, RulesVersion::NEWEST) {
                if properties.get(prop.name).is_some_and(|value| is_default(prop, value)) {
                    properties.remove(prop.name);
                }
            }
        }
        properties
    }
}
