//! Undoes what Tiled's export option *Resolve object types and properties* does to our own classes.
//!
//! It writes every property of a class into everything that has the class, with its default if the author gave it no
//! value. Such a default must not override the manifest, or a layer, as a value that the author chose would. An author
//! never sets every single property by hand, so having them all is how such an export is known.

use super::conversion::Conversion;
use super::values;
use crate::import::defaults::{is_default, props_of};
use crate::level::Properties;
use crate::rules::RulesVersion;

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
