//! Applies a template to an object. A template is an object in a file of its own, which others take their defaults from.

use rustc_hash::FxHashMap;

use super::node::Node;
use super::tables::TileRef;

/// Every object has its own values of these attributes.
const NOT_INHERITED: [&str; 3] = ["id", "x", "y"];

pub(super) struct Template {
    pub object: Node,
    pub tile: Option<TileRef>,
}

impl Template {
    /// Fills in the attributes, the shape and the properties that an object leaves to its template.
    pub(super) fn apply_to(&self, object: &mut Node) {
        for (name, value) in &self.object.attributes {
            // Tiled, too, takes an empty name or class for none.
            if !NOT_INHERITED.contains(&&**name) && object.lacks(name) {
                object.take(name);
                object.attributes.push((name.clone(), value.clone()));
            }
        }
        let has_own_shape = object.children.iter().any(|child| child.name != "properties");
        for child in &self.object.children {
            if child.name == "properties" {
                inherit_properties(object, child);
            } else if !has_own_shape {
                object.children.push(child.clone());
            }
        }
    }
}

/// Gives an object, or a property that is a class, those of the `inherited` properties that it lacks.
fn inherit_properties(owner: &mut Node, inherited: &Node) {
    let Some(own) = owner.child_mut("properties") else {
        owner.children.push(inherited.clone());
        return;
    };
    let mut index_by_name = FxHashMap::default();
    for (index, property) in own.children.iter().enumerate() {
        if let Some(name) = property.get("name") {
            index_by_name.insert(name.to_owned(), index);
        }
    }
    for property in &inherited.children {
        let Some(&index) = property.get("name").and_then(|name| index_by_name.get(name)) else {
            own.children.push(property.clone());
            continue;
        };
        // A class is inherited member by member.
        if let Some(members) = property.child("properties") {
            inherit_properties(&mut own.children[index], members);
        }
    }
}
