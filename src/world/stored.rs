//! Checks a world as it is read. A snapshot may be a stranger's, and a world trusts its own indices.

use std::collections::VecDeque;

use serde::Deserialize;

use super::sleep::Sleepers;
use super::{Event, Scratch, Slot, World};
use crate::level::Changes;

/// The fields of a [`World`].
#[derive(Deserialize)]
pub(super) struct StoredWorld<D> {
    slots: Vec<Slot<D>>,
    capacity: usize,
    free: Vec<u16>,
    awake: Vec<u16>,
    pending: Vec<u16>,
    sleepers: Sleepers,
    events: VecDeque<Event>,
    changes: Changes,
}

#[derive(Debug, thiserror::Error)]
#[error("its lists of actors do not fit together")]
pub(super) struct Inconsistent;

impl<D> TryFrom<StoredWorld<D>> for World<D> {
    type Error = Inconsistent;

    fn try_from(stored: StoredWorld<D>) -> Result<Self, Inconsistent> {
        let StoredWorld { slots, capacity, free, awake, pending, sleepers, events, changes } = stored;
        let has_room = slots.len() <= capacity && capacity <= Self::MAX_ACTORS;
        let mut indices = free.iter().chain(&awake).chain(&pending);
        let are_slots = indices.all(|&index| usize::from(index) < slots.len());
        if !has_room || !are_slots || !sleepers.fits(slots.len(), capacity) {
            return Err(Inconsistent);
        }
        Ok(Self { slots, capacity, free, awake, pending, sleepers, events, changes, scratch: Scratch::default() })
    }
}
