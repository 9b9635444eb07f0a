//! Tells whether a property of one of our classes has its default value.
//!
//! An editor may write a default as if the author had chosen it. It must then be dropped, or it would override what the
//! manifest or a layer says.

use super::ambience;
use super::infer::{MAP_PROPS, MASK, SCENERY};
use crate::kit::vocabulary::{self, Holds, Prop};
use crate::level::Value;
use crate::math::Fx;
use crate::rules::RulesVersion;

/// The class that a project's maps have.
pub(super) const MAP_CLASS: &str = "level";

/// Lists the properties that mean something to a class.
pub(super) fn props_of(class: &str, rules: RulesVersion) -> Vec<&'static Prop> {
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

pub(super) fn is_default(prop: &Prop, value: &Value) -> bool {
    match prop.holds {
        Holds::Flag(default) => value.as_bool() == Some(default),
        Holds::Number { default, .. } => value.as_number() == Some(Fx::from_f64(default)),
        Holds::Text => value.as_text() == Some(""),
        Holds::Choice(words) => value.as_text().is_some_and(|text| text.eq_ignore_ascii_case(words[0])),
        Holds::Objects => value.objects().next().is_none(),
    }
}
