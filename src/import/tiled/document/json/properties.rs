//! Converts custom properties, which JSON has in two forms.
//!
//! Since Tiled 1.2 they are an array of descriptions, such as `[{"name": "lives", "type": "int", "value": 3}]`. Before
//! that they were an object, such as `{"lives": 3}`, with the types in a second object. The value of a class still has
//! the old form, but without the types.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::scanner::{Members, Scanner, is_array, is_object, scalar};
use crate::import::log::Logged;
use crate::import::tiled::document::node::Node;

/// Converts properties in either form to a `<properties>` element. `types` is the old form's second object.
pub(super) fn convert(scanner: &mut Scanner, raw: &RawValue, types: Option<&RawValue>) -> Logged<Node> {
    let types = match types {
        Some(types) if is_object(types) => scanner.members(types)?,
        _ => Members::new(),
    };
    let mut node = Node::new("properties", scanner.place(raw));
    for (name, entry) in scanner.entries(raw)? {
        if is_array(raw) {
            node.children.push(convert_description(scanner, "property", entry)?);
        } else {
            let mut property = Node::new("property", scanner.place(entry));
            set_value(scanner, &mut property, scalar_member(&types, &name), Some(entry))?;
            property.set("name", name);
            node.children.push(property);
        }
    }
    Ok(node)
}

/// Gives a tileset's tiles the properties that files from before 1.2 keep apart from them, by tile id.
pub(super) fn add_to_tiles(
    scanner: &mut Scanner,
    tileset: &mut Node,
    properties_by_id: &RawValue,
    types_by_id: Option<&RawValue>,
) -> Logged<()> {
    let types_by_id = match types_by_id {
        Some(types) => scanner.members(types)?,
        None => Members::new(),
    };
    let mut index_by_id = BTreeMap::new();
    for (index, child) in tileset.children.iter().enumerate() {
        if child.name == "tile"
            && let Some(id) = child.get("id")
        {
            index_by_id.insert(id.to_owned(), index);
        }
    }

    for (id, raw) in scanner.entries(properties_by_id)? {
        let properties = convert(scanner, raw, types_by_id.get(&id).copied())?;
        if let Some(&index) = index_by_id.get(&id) {
            tileset.children[index].children.push(properties);
        } else {
            let mut tile = Node::new("tile", properties.place);
            tile.set("id", id);
            tile.children.push(properties);
            tileset.children.push(tile);
        }
    }
    Ok(())
}

fn scalar_member(members: &Members, key: &str) -> Option<String> {
    scalar(members.get(key)?)
}

/// Converts an object with a `name`, a `type` and a `value` to an element called `tag`.
fn convert_description(scanner: &mut Scanner, tag: &'static str, raw: &RawValue) -> Logged<Node> {
    let members = scanner.members(raw)?;
    let mut node = Node::new(tag, scanner.place(raw));
    set_value(scanner, &mut node, scalar_member(&members, "type"), members.get("value").copied())?;
    if let Some(name) = scalar_member(&members, "name") {
        node.set("name", name);
    }
    Ok(node)
}

/// Converts an item of a list, which is either a description or a bare value.
fn convert_item(scanner: &mut Scanner, list: &Node, raw: &RawValue) -> Logged<Node> {
    let is_description = is_object(raw) && scanner.members(raw)?.contains_key("value");
    scanner.nested(list.place, |scanner| {
        if is_description {
            return convert_description(scanner, "item", raw);
        }
        let mut item = Node::new("item", scanner.place(raw));
        set_value(scanner, &mut item, None, Some(raw))?;
        Ok(item)
    })
}

/// Gives a property or an item its type and its value. An object is a class and an array is a list, whatever is stated.
fn set_value(
    scanner: &mut Scanner,
    node: &mut Node,
    stated_type: Option<String>,
    value: Option<&RawValue>,
) -> Logged<()> {
    match value {
        Some(object) if is_object(object) => {
            let members = scanner.nested(node.place, |scanner| convert(scanner, object, None))?;
            node.children.push(members);
            node.set("type", "class");
        }
        Some(array) if is_array(array) => {
            for (_, raw) in scanner.entries(array)? {
                let item = convert_item(scanner, node, raw)?;
                node.children.push(item);
            }
            node.set("type", "list");
        }
        _ => {
            node.set("type", stated_type.as_deref().unwrap_or(implied_type(value)));
            if let Some(text) = value.and_then(scalar) {
                node.attributes.push(("value".into(), text.into()));
            }
        }
    }
    Ok(())
}

/// Tells the type of a scalar by its first byte.
fn implied_type(value: Option<&RawValue>) -> &'static str {
    match value.and_then(|value| value.get().bytes().next()) {
        Some(b't' | b'f') => "bool",
        Some(b'-' | b'0'..=b'9') => "float",
        _ => "string",
    }
}
