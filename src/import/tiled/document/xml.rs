use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::{Budget, Node, schema};
use crate::import::limits;
use crate::import::log::{Logged, Place};
use crate::import::reader::Files;

/// More attributes than any element of any Tiled has.
const MAX_ATTRIBUTES: usize = 128;

/// Reads XML into a tree. A document type is skipped, so entities are never expanded.
pub(super) fn parse(files: &mut Files, budget: &mut Budget, text: &str, file: Place) -> Logged<Node> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut open: Vec<Node> = Vec::new();
    let mut root = None;
    loop {
        let place = file.at(reader.buffer_position() as usize);
        let mut malformed = |place, cause: &dyn std::fmt::Display| {
            files.log.error(place, format!("this is not well-formed XML: {cause}"), "")
        };
        let event =
            reader.read_event().map_err(|error| malformed(file.at(reader.error_position() as usize), &error))?;
        let mut add_text = |text: &str| {
            if let Some(node) = open.last_mut().filter(|node| schema::has_text(&node.name)) {
                node.text.push_str(text);
            }
        };
        match event {
            Event::Start(_) if root.is_some() => return Err(malformed(place, &"a second document follows the first")),
            Event::Start(tag) => {
                let node = element(&tag, place).map_err(|cause| malformed(place, &cause))?;
                open.push(node);
                files.log.limit(place, "levels of nesting", open.len() as u64, limits::DEPTH as u64)?;
            }
            Event::End(_) => {
                let Some(mut node) = open.pop() else { continue };
                if is_cell(&node, open.last()) {
                    budget.xml_cells += 1;
                    files.log.limit(node.place, "cells written as <tile>", budget.xml_cells, limits::XML_CELLS)?;
                } else {
                    budget.spend(files, node.place, node.own_items())?;
                }
                if node.name != "data" && node.name != "chunk" && node.text.contains('\r') {
                    node.text = node.text.replace("\r\n", "\n").replace('\r', "\n");
                }
                match open.last_mut() {
                    // A node for each cell would take a hundred times the memory of the layer.
                    Some(parent) if is_cell(&node, Some(parent)) => {
                        parent.text.extend([node.get("gid").unwrap_or("0"), ","])
                    }
                    Some(parent) => parent.children.push(node),
                    None => root = Some(node),
                }
            }
            Event::Text(text) => add_text(str::from_utf8(&text).unwrap_or_default()),
            Event::CData(text) => add_text(str::from_utf8(&text).unwrap_or_default()),
            Event::GeneralRef(name) => {
                add_text(
                    &unescape(&format!("&{};", String::from_utf8_lossy(&name)))
                        .map_err(|error| malformed(place, &error))?,
                );
            }
            Event::Eof => break,
            _ => {}
        }
    }
    root.ok_or_else(|| {
        let inside = open.last().map(|node| format!(" inside <{}>", node.name)).unwrap_or_default();
        files.log.error(file.at(text.len()), format!("the file is cut short: it ends{inside}"), "")
    })
}

fn is_cell(node: &Node, parent: Option<&Node>) -> bool {
    node.name == "tile" && parent.is_some_and(|parent| parent.name == "data" || parent.name == "chunk")
}

fn element(tag: &BytesStart, place: Place) -> Result<Node, String> {
    let mut node = Node::new(schema::word(&String::from_utf8_lossy(tag.name().as_ref())), place);
    for attribute in tag.attributes() {
        let attribute = attribute.map_err(|error| error.to_string())?;
        let value = unescape(&String::from_utf8_lossy(&attribute.value)).map_err(|error| error.to_string())?.into();
        node.attributes.push((schema::word(&String::from_utf8_lossy(attribute.key.as_ref())), value));
        if node.attributes.len() > MAX_ATTRIBUTES {
            return Err(format!("an element has more than {MAX_ATTRIBUTES} attributes"));
        }
    }
    Ok(node)
}
