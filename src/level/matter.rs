//! What a pixel of a level can be made of.

use std::ops::{BitAnd, BitOr, BitOrAssign};

use serde::{Deserialize, Serialize};

/// A set of the things that a pixel of a level can be. Join them with `|`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Matter(u16);

impl Matter {
    /// Nothing but air.
    pub const NONE: Self = Self(0);
    /// It stops every body.
    pub const SOLID: Self = Self(1);
    /// The top edge of something that stops only a body coming down on it.
    pub const ONEWAY: Self = Self(1 << 1);
    /// It can be climbed, and its top can be stood on.
    pub const LADDER: Self = Self(1 << 2);
    /// It can be climbed.
    pub const ROPE: Self = Self(1 << 3);
    /// It hurts.
    pub const HAZARD: Self = Self(1 << 4);
    /// It can be swum in.
    pub const WATER: Self = Self(1 << 5);
    /// It is slippery to stand on.
    pub const ICE: Self = Self(1 << 6);
    /// It carries what stands on it.
    pub const CONVEYOR: Self = Self(1 << 7);
    /// A tile that can be broken.
    pub const BREAKABLE: Self = Self(1 << 8);
    /// A tile that can be collected.
    pub const COIN: Self = Self(1 << 9);
    /// The face of a slope so steep that its steps would pass for walls.
    pub(crate) const STEEP: Self = Self(1 << 15);
    /// Every kind.
    pub const ALL: Self = Self(!Self::STEEP.0);

    /// Whether the two sets have a kind in common.
    pub const fn has(self, kinds: Self) -> bool {
        self.0 & kinds.0 != 0
    }

    /// Both sets, for use in constants.
    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(crate) const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl BitOr for Matter {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        self.union(other)
    }
}

impl BitOrAssign for Matter {
    fn bitor_assign(&mut self, other: Self) {
        *self = self.union(other);
    }
}

impl BitAnd for Matter {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}
