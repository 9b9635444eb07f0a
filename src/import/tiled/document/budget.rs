//! Counts what has been read of a map, so that the limits hold for all of its files together.

use crate::import::limits;
use crate::import::log::{Log, Logged, Place};

/// Each method adds to one count, and logs an error at `place` if that passes its limit.
#[derive(Default)]
pub(super) struct Budget {
    /// The elements and attributes so far, as `Node::own_items` counts them.
    pub items: usize,
    file_bytes: u64,
    json_scanned_bytes: u64,
    xml_cells: u64,
}

impl Budget {
    pub(super) fn spend_items(&mut self, log: &mut Log, place: Place, items: usize) -> Logged<()> {
        self.items += items;
        log.limit(place, "elements and attributes", self.items as u64, limits::ITEMS as u64)
    }

    pub(super) fn spend_file_bytes(&mut self, log: &mut Log, place: Place, bytes: usize) -> Logged<()> {
        self.file_bytes += bytes as u64;
        log.limit(place, "bytes in the map with its tilesets and templates", self.file_bytes, limits::FILE_BYTES)
    }

    pub(super) fn spend_json_bytes(&mut self, log: &mut Log, place: Place, bytes: usize) -> Logged<()> {
        self.json_scanned_bytes += bytes as u64;
        let what = "bytes of JSON, counting each once for each level of nesting";
        log.limit(place, what, self.json_scanned_bytes, limits::JSON_SCANNED_BYTES)
    }

    pub(super) fn spend_xml_cell(&mut self, log: &mut Log, place: Place) -> Logged<()> {
        self.xml_cells += 1;
        log.limit(place, "cells written as <tile>", self.xml_cells, limits::XML_CELLS)
    }
}
