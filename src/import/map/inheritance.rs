//! Bounds the memory that inherited names and properties take.
//!
//! An object gets a copy of its tile's properties, and a layer a copy of its group's. So a small file can ask for any
//! number of copies of a large value, and a reader has to pay for each copy before it makes it.

use crate::import::limits;
use crate::import::log::{Log, Logged, Place};
use crate::level::{Properties, Value};

/// The rough cost of a flag, a number, a colour or a reference to an object.
const PLAIN_VALUE_BYTES: u64 = 64;
/// The rough cost of a text or a list, before its contents.
const HEAP_VALUE_BYTES: u64 = 96;
/// The rough cost of a class, before its members. Even one member takes a whole node of a tree.
const CLASS_BYTES: u64 = 640;

/// Counts the bytes that have been handed down so far in one map.
#[derive(Default)]
pub(in crate::import) struct InheritanceBudget {
    spent_bytes: u64,
}

impl InheritanceBudget {
    /// Pays for a copy that is about to be made, and fails if that passes the limit.
    pub(in crate::import) fn spend(&mut self, log: &mut Log, place: Place, bytes: u64) -> Logged<()> {
        self.spent_bytes += bytes;
        log.limit(place, "bytes of inherited properties", self.spent_bytes, limits::INHERITED_BYTES)
    }
}

/// Returns roughly how much memory a copy of the properties takes.
pub(in crate::import) fn property_bytes(properties: &Properties) -> u64 {
    properties.iter().map(|(name, value)| name.len() as u64 + value_bytes(value)).sum()
}

fn value_bytes(value: &Value) -> u64 {
    match value {
        Value::Text(text) => HEAP_VALUE_BYTES + text.len() as u64,
        Value::List(items) => HEAP_VALUE_BYTES + items.iter().map(value_bytes).sum::<u64>(),
        Value::Class(members) => CLASS_BYTES + property_bytes(members),
        _ => PLAIN_VALUE_BYTES,
    }
}
