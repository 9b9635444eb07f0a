//! How much time and memory scripts may take.

/// The work that all scripts together may do in a tick: some tens of milliseconds.
pub(super) const BUDGET: i64 = 1_000_000;
/// The most that one value may weigh. A number weighs 1, as do 16 bytes of text; a member of a map weighs 4 more.
pub(super) const MAX_WEIGHT: usize = 1 << 17;
/// The most that all of `saved` may weigh.
pub(super) const MAX_SAVED_WEIGHT: usize = 8192;
/// The most actors that a search finds.
pub(super) const MAX_FOUND: usize = 8191;
/// The most that all fields and sequences together may weigh.
pub(super) const MAX_TOTAL_WEIGHT: usize = 1 << 18;
