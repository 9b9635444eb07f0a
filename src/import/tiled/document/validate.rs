//! Holds a tree to the schema, and rewrites it in the one form that the `tiled` crate reads.
//!
//! Validation logs what it finds and goes on, so that one run reports every problem. Whatever the schema does not know
//! is left out with a warning, since it may only come from a newer Tiled.

use super::attribute::{self, canonical_color, parse_flag, parse_number};
use super::node::Node;
use super::schema::{self, Element};
use crate::import::limits;
use crate::import::log::{Log, Place, nearest, quoted};

/// Validates a node and all that is inside it.
pub(super) fn validate(log: &mut Log, node: &mut Node) {
    let Some(element) = schema::element(&node.name) else { return };
    // This is what messages call the element.
    let subject = match node.get("name") {
        Some(name) if !name.is_empty() => format!("{} {}", node.name, quoted(name)),
        _ => format!("<{}>", node.name),
    };
    check_attributes(log, node, element, &subject);
    remove_unknown_children(log, node, element);
    check_repeated_children(log, node, element);
    for child in &mut node.children {
        validate(log, child);
    }
    // Tiled 1.9 alone wrote `class` for tiles and objects.
    if let Some(class) = node.take("class")
        && node.lacks("type")
    {
        node.set("type", class);
    }
    for name in required_attributes(node) {
        if node.get(name).is_none() {
            log.error(node.place, format!("{subject} has no {name}"), "");
        }
    }
    apply_element_rules(log, node, &subject);
}

fn check_attributes(log: &mut Log, node: &mut Node, element: &Element, subject: &str) {
    node.attributes.retain_mut(|(name, value)| {
        if let Some(kind) = element.kind_of(name) {
            return attribute::check(log, node.place, subject, name, kind, value);
        }
        let is_namespace = name.starts_with("xmlns") || name.starts_with("xsi:");
        if !is_namespace {
            warn_of_unknown(log, node.place, "attribute", name, &node.name, element.attribute_names());
        }
        false
    });
}

fn remove_unknown_children(log: &mut Log, node: &mut Node, element: &Element) {
    node.children.retain(|child| {
        let name = &*child.name;
        let is_known = element.children.contains(&name);
        if !is_known && !schema::EDITOR_ONLY.contains(&name) {
            warn_of_unknown(log, child.place, "element", name, &node.name, element.children.iter().copied());
        }
        is_known
    });
}

fn warn_of_unknown<'a>(
    log: &mut Log,
    place: Place,
    what: &str,
    name: &str,
    parent: &str,
    known: impl Iterator<Item = &'a str>,
) {
    // Looking for a similar word is slow, and the warning would not be listed.
    if log.is_flooded() {
        return;
    }
    let help = match nearest(name, known) {
        Some(similar) => format!("did you mean `{similar}`?"),
        None => "it may come from a newer Tiled".into(),
    };
    log.warn(place, format!("the {what} {} in <{parent}> is unknown, and is left out", quoted(name)), help);
}

/// Joins repeated lists of properties, and refuses any other repeated child that there can only be one of.
fn check_repeated_children(log: &mut Log, node: &mut Node, element: &Element) {
    for &name in element.children {
        if schema::may_repeat(&node.name, name) {
            continue;
        }
        let Some(second) = node.children.iter().filter(|child| child.name == name).nth(1) else { continue };
        if name == "properties" {
            let mut joined = Node::new("properties", second.place);
            for list in node.take_children(name) {
                joined.children.extend(list.children);
            }
            node.children.push(joined);
        } else {
            log.error(second.place, format!("<{}> has more than one <{name}>", node.name), "");
        }
    }
}

fn required_attributes(node: &Node) -> &'static [&'static str] {
    match &*node.name {
        "map" if node.get("infinite") == Some("1") => &["tilewidth", "tileheight"],
        "map" => &["width", "height", "tilewidth", "tileheight"],
        "chunk" => &["x", "y", "width", "height"],
        "tile" => &["id"],
        "frame" => &["tileid", "duration"],
        "property" => &["name"],
        _ => &[],
    }
}

/// Applies the rules that only one kind of element has, and fills in the attributes that the crate requires.
fn apply_element_rules(log: &mut Log, node: &mut Node, subject: &str) {
    match &*node.name {
        "map" => {
            check_orientation(log, node);
            node.set_default("version", 0);
            node.set_default("width", 0);
            node.set_default("height", 0);
        }
        "tileoffset" => {
            node.set_default("x", 0);
            node.set_default("y", 0);
        }
        "imagelayer" => {
            // Before Tiled 0.15, an image layer's position was its offset.
            for (old, new) in [("x", "offsetx"), ("y", "offsety")] {
                if let Some(offset) = node.take(old) {
                    node.set_default(new, offset);
                }
            }
        }
        "polygon" | "polyline" if node.lacks("points") => {
            log.warn(node.place, format!("{subject} has no points"), "");
            node.set("points", "0,0");
        }
        "text" => check_limit(log, node.place, "bytes in a text", node.text.len(), limits::TEXT_BYTES),
        "animation" => {
            check_limit(log, node.place, "frames in an animation", node.children.len(), limits::ANIMATION_FRAMES);
        }
        "property" | "item" => check_property(log, node, subject),
        _ => {}
    }
}

/// Logs an error if a limit is passed. Validation goes on either way, so the result is dropped.
fn check_limit(log: &mut Log, place: Place, what: &str, amount: usize, limit: usize) {
    log.limit(place, what, amount as u64, limit as u64).ok();
}

fn check_orientation(log: &mut Log, map: &mut Node) {
    let orientation = map.get("orientation").unwrap_or("orthogonal").trim().to_lowercase();
    if !schema::ORIENTATIONS.contains(&orientation.as_str()) {
        let known = schema::ORIENTATIONS.join(", ");
        log.error(map.place, format!("the orientation {} is not one of {known}", quoted(&orientation)), "");
    }
    map.set("orientation", orientation);
}

/// Rewrites the value of a custom property, or of an item in a list. One that does not fit its type becomes text.
fn check_property(log: &mut Log, node: &mut Node, subject: &str) {
    // Tiled writes a value of several lines as the element's text.
    let text = std::mem::take(&mut node.text);
    let value = node.take("value").map_or(text, String::from);
    let kind = node.get("type").unwrap_or("string").to_owned();
    let is_blank = value.trim().is_empty();
    let canonical = match kind.as_str() {
        "class" | "list" => return,
        "string" | "file" => Some(value.clone()),
        "color" if is_blank => Some("#00000000".into()),
        "color" => canonical_color(&value),
        "bool" if is_blank => Some("false".into()),
        "bool" => parse_flag(&value).map(|flag| flag.to_string()),
        "object" if is_blank => Some("0".into()),
        "object" => value.trim().parse::<u32>().ok().map(|id| id.to_string()),
        "int" | "float" if is_blank => return set_number(node, 0.0),
        "int" | "float" => match parse_number(&value) {
            Some(number) => return set_number(node, number),
            None => None,
        },
        _ => None,
    };
    if let Some(canonical) = canonical {
        node.set("value", canonical);
        return;
    }
    let message =
        format!("the value {} of {subject} cannot be read as {}; it is kept as text", quoted(&value), quoted(&kind));
    log.warn(node.place, message, "");
    node.set("type", "string");
    node.set("value", value);
}

/// Gives a property a number, with whichever type can hold it. The crate's integers have only 32 bits.
fn set_number(property: &mut Node, number: f64) {
    let is_int = number == f64::from(number as i32);
    property.set("type", if is_int { "int" } else { "float" });
    // Adding zero turns -0 into 0.
    property.set("value", number + 0.0);
}
