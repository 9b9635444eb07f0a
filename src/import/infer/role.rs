//! What a tile or an object can be to the game, and the verdict that pairs such a role with its reason.

use super::finding::Inference;
use crate::level::Matter;
use crate::math::Name;

/// Terrain of these kinds vanishes in play, when it is collected or broken.
pub(super) const REMOVABLE: Matter = Matter::COIN.union(Matter::BREAKABLE);

/// What something is to the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::import) enum Role {
    /// It is only there to be looked at.
    Scenery,
    /// It is part of the collision, and made of this.
    Terrain(Matter),
    /// It is an actor of this class.
    Actor(Name),
    /// It is one-way in a map that marks other ground, and solid in one that does not. A finished reading has none.
    Platform,
}

impl Role {
    pub(super) const SOLID: Self = Self::Terrain(Matter::SOLID);
    pub(super) const ONEWAY: Self = Self::Terrain(Matter::ONEWAY);
    pub(super) const PLAYER: Self = Self::actor("player");
    pub(super) const GOAL: Self = Self::actor("goal");
    /// An actor with no class is neither seen nor does anything. A second start becomes one.
    pub(super) const CLASSLESS: Self = Self::actor("");

    pub(super) const fn actor(class: &str) -> Self {
        Self::Actor(Name::new(class))
    }

    pub(super) fn is_actor(self) -> bool {
        matches!(self, Self::Actor(_))
    }

    /// Returns whether it is solid terrain of any kind, which includes ice, conveyors and breakable blocks.
    pub(super) fn is_ground(self) -> bool {
        matches!(self, Self::Terrain(matter) if matter.has(Matter::SOLID))
    }
}

/// The decision about one tile, layer or object: what it is, and the rule that says so.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::import) struct Verdict {
    pub role: Role,
    pub rule: Inference,
}

impl Verdict {
    /// The verdict on something that no rule has claimed. Unlike declared scenery, a later rule may still claim it.
    pub(super) const UNMARKED: Self = Self::new(Role::Scenery, Inference::Vocabulary);
    /// The verdict on something that is declared to be scenery, which no other rule can change.
    pub(super) const DECLARED_SCENERY: Self = Self::new(Role::Scenery, Inference::Override);
    /// The verdict on a layer that the options name as solid.
    pub(super) const SOLID_BY_OPTION: Self = Self::new(Role::SOLID, Inference::Override);
    /// The verdict on something that only a word in a name makes solid. Several later rules take this one back.
    pub(super) const SOLID_BY_NAME: Self = Self::new(Role::SOLID, Inference::Name);

    pub(super) const fn new(role: Role, rule: Inference) -> Self {
        Self { role, rule }
    }

    pub(super) fn is_guessed_solid(self) -> bool {
        self.role == Role::SOLID && self.rule.is_guess()
    }
}
