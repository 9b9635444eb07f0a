//! Converts JSON objects to the elements that Tiled's XML has for the same things.
//!
//! Most members become attributes. The rest become children, or are gathered into a child that JSON does without.

use serde_json::value::RawValue;

use super::properties;
use super::scanner::{Members, Scanner, keyword, scalar};
use crate::import::log::{Logged, Place};
use crate::import::tiled::document::node::{Node, Word};
use crate::import::tiled::document::schema;

/// Members that XML has as the attributes of a child. Each pair is the key in JSON and the attribute's name.
type Renames = &'static [(&'static str, &'static str)];

const IMAGE_MEMBERS: Renames =
    &[("image", "source"), ("imagewidth", "width"), ("imageheight", "height"), ("transparentcolor", "trans")];
const DATA_MEMBERS: Renames = &[("encoding", "encoding"), ("compression", "compression")];

/// Gives an empty node the attributes and children that an object's members stand for.
pub(super) fn fill(scanner: &mut Scanner, mut node: Node, mut members: Members) -> Logged<Node> {
    scanner.nested(node.place, |scanner| {
        let image = gather(scanner, &mut members, "image", IMAGE_MEMBERS, node.place);
        if image.get("source").is_some() {
            node.children.push(image);
        }
        let mut data = gather(scanner, &mut members, "data", DATA_MEMBERS, node.place);
        // Only files from before version 1.2 have these three.
        let property_types = members.remove("propertytypes");
        let tile_property_types = members.remove("tilepropertytypes");
        let tile_properties = members.remove("tileproperties");

        for (key, raw) in members {
            match (&*node.name, key.as_str()) {
                (_, "properties") => node.children.push(properties::convert(scanner, raw, property_types)?),
                ("layer", "chunks") => {
                    data.place = scanner.place(raw);
                    data.children = convert_all(scanner, "chunk", raw)?;
                }
                ("layer", "data") => {
                    data.place = scanner.place(raw);
                    data.text = cell_text(scanner, raw)?;
                }
                _ => add_member(scanner, &mut node, key, raw)?,
            }
        }

        // The data has a place of its own only if some member spoke of it.
        let has_data = data.place != node.place;
        if node.name == "layer" && has_data {
            node.children.push(data);
        }
        if let Some(raw) = tile_properties {
            properties::add_to_tiles(scanner, &mut node, raw, tile_property_types)?;
        }
        Ok(node)
    })
}

/// Moves some members into a new element. Its place is that of the first of them, or else its parent's.
fn gather(scanner: &Scanner, members: &mut Members, name: &'static str, renames: Renames, parent: Place) -> Node {
    let (first_key, _) = renames[0];
    let place = members.get(first_key).map_or(parent, |raw| scanner.place(raw));
    let mut child = Node::new(name, place);
    for &(key, attribute) in renames {
        if let Some(raw) = members.remove(key)
            && let Some(value) = scalar(raw)
            && !value.is_empty()
        {
            child.set(attribute, value);
        }
    }
    child
}

/// Adds what one member stands for to a node.
fn add_member(scanner: &mut Scanner, node: &mut Node, key: String, raw: &RawValue) -> Logged<()> {
    let place = scanner.place(raw);
    match (&*node.name, key.as_str()) {
        (_, "layers") => node.children.extend(convert_all(scanner, "layer", raw)?),
        (_, "tilesets") => node.children.extend(convert_all(scanner, "tileset", raw)?),
        (_, "objects") => node.children.extend(convert_all(scanner, "object", raw)?),
        (_, "tiles") => node.children.extend(convert_all(scanner, "tile", raw)?),
        ("template", "tileset") => node.children.push(convert(scanner, "tileset", raw)?),
        ("template", "object") => node.children.push(convert(scanner, "object", raw)?),
        ("tileset", "tileoffset") => node.children.push(convert(scanner, "tileoffset", raw)?),
        ("tile", "objectgroup") => node.children.push(convert(scanner, "objectgroup", raw)?),
        ("tile", "animation") => {
            let mut animation = Node::new("animation", place);
            animation.children = convert_all(scanner, "frame", raw)?;
            node.children.push(animation);
        }
        ("chunk", "data") => node.text = cell_text(scanner, raw)?,
        ("object", "ellipse" | "point" | "capsule") => {
            if raw.get() == "true" {
                node.children.push(Node::new(key, place));
            }
        }
        ("object", "polygon" | "polyline") => node.children.push(convert_polygon(scanner, key, raw)?),
        ("object", "text") => node.children.push(convert(scanner, "text", raw)?),
        ("text", "text") => node.text = scalar(raw).unwrap_or_default(),
        _ => match scalar(raw) {
            Some(value) => node.attributes.push((schema::word(&key), value.into())),
            None if schema::is_attribute(&node.name, &key) => {
                return Err(scanner.report_expected(raw, &format!("one value for `{key}`")));
            }
            // An empty element is enough for validation to decide whether this deserves a warning.
            None => node.children.push(Node::new(key, place)),
        },
    }
    Ok(())
}

/// Converts an object to an element called `name`.
fn convert(scanner: &mut Scanner, name: &'static str, raw: &RawValue) -> Logged<Node> {
    let mut members = scanner.members(raw)?;
    let mut tag = Word::from(name);
    // For these, `type` is no attribute: it says what XML says with the element's name.
    if matches!(name, "layer" | "objectgroup" | "tileset") {
        let kind = members.remove("type").and_then(keyword);
        // JSON has all kinds of layer in one list. In XML, only a tile layer is called `layer`.
        if let Some(kind) = kind
            && name == "layer"
            && kind != "tilelayer"
        {
            tag = schema::word(&kind);
        }
    }
    let node = Node::new(tag, scanner.place(raw));
    fill(scanner, node, members)
}

/// Converts each object in a list to an element called `name`.
fn convert_all(scanner: &mut Scanner, name: &'static str, list: &RawValue) -> Logged<Vec<Node>> {
    let mut nodes = Vec::new();
    for (key, raw) in scanner.entries(list)? {
        let mut node = convert(scanner, name, raw)?;
        // Before 1.2, tiles were the members of an object, under their ids.
        if !key.is_empty() {
            node.set_default("id", key);
        }
        nodes.push(node);
    }
    Ok(nodes)
}

/// Returns cells as the text that XML would have. An array without its brackets is CSV already.
fn cell_text(scanner: &mut Scanner, raw: &RawValue) -> Logged<String> {
    if let Some(rest) = raw.get().strip_prefix('[')
        && let Some(csv) = rest.strip_suffix(']')
    {
        return Ok(csv.to_owned());
    }
    scalar(raw).ok_or_else(|| scanner.report_expected(raw, "an array of tile ids, or Base64"))
}

/// Converts a list of points to an element with an attribute such as `points="0,0 16,8"`.
fn convert_polygon(scanner: &mut Scanner, name: String, raw: &RawValue) -> Logged<Node> {
    let mut points = String::new();
    for (_, point) in scanner.entries(raw)? {
        let members = scanner.members(point)?;
        let coordinate = |axis: &str| members.get(axis).map_or("0", |value| value.get());
        points.extend([coordinate("x"), ",", coordinate("y"), " "]);
    }
    let mut node = Node::new(name, scanner.place(raw));
    node.set("points", points);
    Ok(node)
}
