//! Turns Tiled's JSON, from before and after version 1.2, into the tree that its XML would have given.
//!
//! `scanner` takes the text apart one level at a time. `elements` makes a node of each object, and leaves custom
//! properties, which have several forms, to `properties`.

mod elements;
mod properties;
mod scanner;

use serde_json::value::RawValue;

use super::budget::Budget;
use super::node::Node;
use super::schema;
use crate::import::json::json_error;
use crate::import::log::{Log, Logged, Place};
use scanner::{Scanner, keyword};

/// Reads JSON into a tree. `expected` is the kind of file that it is taken for if it does not say.
pub(super) fn parse(log: &mut Log, budget: &mut Budget, text: &str, file: Place, expected: &str) -> Logged<Node> {
    let root: &RawValue = serde_json::from_str(text).map_err(|error| json_error(log, text, file, &error))?;
    let items_before = budget.items;
    let mut scanner = Scanner::new(log, budget, text, file);
    let mut members = scanner.members(root)?;
    if members.contains_key("layerInstances") {
        return Err(log.error(file, "this is one level of an LDtk project", "open the project's .ldtk file"));
    }
    if members.contains_key("jsonVersion") {
        return Err(log.error(file, "this is an LDtk project", "end its name in .ldtk"));
    }
    let kind = members.remove("type").and_then(keyword);
    let name = schema::word(kind.as_deref().unwrap_or(expected));
    let node = Node::new(name, scanner.place(root));
    let tree = elements::fill(&mut scanner, node, members)?;

    // Counting entries has kept the tree within bounds as it grew. What it costs in the end is what its XML would.
    budget.items = items_before;
    budget.spend_items(log, tree.place, tree.items())?;
    Ok(tree)
}
