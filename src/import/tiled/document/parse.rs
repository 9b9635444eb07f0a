//! Reads one of Tiled's files into a tree, whether it is XML or JSON.

use std::path::Path;

use super::budget::Budget;
use super::node::Node;
use super::validate::validate;
use super::{json, xml};
use crate::import::log::{Logged, quoted};
use crate::import::reader::{Files, rebased};

/// Reads and validates a file whose root must be `kind`, which is `map`, `tileset` or `template`.
pub(super) fn read_tree(files: &mut Files, budget: &mut Budget, path: &Path, kind: &'static str) -> Logged<Node> {
    let claims = files.source.claims();
    let (text, file) = files.read_text(path)?;
    let log = &mut files.log;
    budget.spend_file_bytes(log, file, text.len())?;
    let mut root = match text.trim_start().chars().next() {
        Some('<') => xml::parse(log, budget, &text, file)?,
        // JSON has no comments, but its reader knows to say so.
        Some('{' | '/') => json::parse(log, budget, &text, file, kind)?,
        Some(_) => return Err(log.error(file, format!("this is neither XML nor JSON, so it is no Tiled {kind}"), "")),
        None => return Err(log.error(file, "the file is empty", "")),
    };
    // The text may take many megabytes, and the tree has its own copy of all that matters.
    drop(text);
    if root.name != kind {
        return Err(log.error(root.place, format!("this is a {}, not a Tiled {kind}", quoted(&root.name)), ""));
    }
    validate(log, &mut root);
    // Any JSON object passes for a tileset with nothing in it. Such a file is no part of the game.
    if kind != "map" && root.children.is_empty() && root.get("tilewidth").is_none() {
        files.source.retract_to(claims);
    }
    if kind != "map" && files.rules.resolves_files_from_their_holder() {
        rebase_file_properties(&mut root, path, files.log.map_path());
    }
    Ok(root)
}

/// A file property is counted from the file that holds it. From here on, all count as the map's own.
fn rebase_file_properties(node: &mut Node, holder: &Path, map: &Path) {
    if node.get("type") == Some("file")
        && let Some(reference) = node.get("value").filter(|reference| !reference.is_empty())
    {
        node.set("value", rebased(reference, holder, map));
    }
    for child in &mut node.children {
        rebase_file_properties(child, holder, map);
    }
}
