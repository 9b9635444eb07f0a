//! The states that a search has reached.
//!
//! A snapshot of the game is large, and there are millions of states. But the game is deterministic, so a state is
//! stored as the move that leads to it from an earlier one, and only a few of them have a snapshot as well.

use std::collections::VecDeque;
use std::ops::Index;

use rustc_hash::FxHashMap;

use super::moves::Move;
use crate::console::Snapshot;
use crate::flow::Flow;
use crate::input::Buttons;

/// The cache holds about this much, within the two limits below.
const CACHE_BYTES: usize = 400 << 20;
const MIN_SNAPSHOTS: usize = 8;
const MAX_SNAPSHOTS: usize = 20_000;

/// The index of a node in its [`Tree`].
pub(super) type NodeId = u32;

/// A state, as the move that leads to it from its parent.
pub(super) struct Node {
    parent: NodeId,
    pub last_move: Move,
    /// How long it takes to get here from the start of the level.
    pub ticks: u32,
}

pub(super) struct Tree {
    nodes: Vec<Node>,
}

impl Tree {
    /// The first tick of the level.
    pub(super) const ROOT: NodeId = 0;

    pub(super) fn new() -> Self {
        let root = Node { parent: Self::ROOT, last_move: Move { buttons: Buttons::NONE, ticks: 0 }, ticks: 0 };
        Self { nodes: vec![root] }
    }

    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    pub(super) fn add(&mut self, parent: NodeId, last_move: Move) -> NodeId {
        let ticks = self[parent].ticks + u32::from(last_move.ticks);
        self.nodes.push(Node { parent, last_move, ticks });
        self.nodes.len() as NodeId - 1
    }

    /// Forgets all but the oldest `len` nodes.
    pub(super) fn truncate(&mut self, len: usize) {
        self.nodes.truncate(len);
    }

    /// Climbs from `node` to the first node that `can_start_at` accepts, or else to the root. Returns that one, and the
    /// nodes after it on the way back down.
    pub(super) fn path_to(&self, mut node: NodeId, can_start_at: impl Fn(NodeId) -> bool) -> (NodeId, Vec<NodeId>) {
        let mut path = Vec::new();
        while node != Self::ROOT && !can_start_at(node) {
            path.push(node);
            node = self[node].parent;
        }
        path.reverse();
        (node, path)
    }

    /// Returns the buttons of every tick from the start of the level to `node`.
    pub(super) fn buttons_to(&self, node: NodeId) -> Vec<Buttons> {
        let (_, path) = self.path_to(node, |_| false);
        let mut all = Vec::new();
        for step in path {
            let Move { buttons, ticks } = self[step].last_move;
            all.extend(std::iter::repeat_n(buttons, ticks.into()));
        }
        all
    }
}

impl Index<NodeId> for Tree {
    type Output = Node;

    fn index(&self, node: NodeId) -> &Node {
        &self.nodes[node as usize]
    }
}

/// Snapshots of some nodes. When it is full, the oldest makes room for the newest.
pub(super) struct SnapshotCache {
    snapshots: FxHashMap<NodeId, Snapshot<Flow>>,
    oldest_first: VecDeque<NodeId>,
    capacity: usize,
}

impl SnapshotCache {
    pub(super) fn new(bytes_per_snapshot: usize) -> Self {
        let capacity = (CACHE_BYTES / bytes_per_snapshot).clamp(MIN_SNAPSHOTS, MAX_SNAPSHOTS);
        Self { snapshots: FxHashMap::default(), oldest_first: VecDeque::new(), capacity }
    }

    pub(super) fn get(&self, node: NodeId) -> Option<&Snapshot<Flow>> {
        self.snapshots.get(&node)
    }

    pub(super) fn insert(&mut self, node: NodeId, snapshot: Snapshot<Flow>) {
        self.snapshots.insert(node, snapshot);
        self.oldest_first.push_back(node);
        if self.oldest_first.len() > self.capacity
            && let Some(oldest) = self.oldest_first.pop_front()
        {
            self.snapshots.remove(&oldest);
        }
    }
}
