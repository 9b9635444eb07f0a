//! What a tile or an object can be to the game, and the verdict that pairs such a role with its reason.

use super::finding::Inference;
use crate::kit::vocabulary;
use crate::level::Matter;
use crate::math::Name;
use crate::rules::RulesVersion;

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
    /// It is a note for the editor or for another engine, such as a patrol's limit, and is not drawn.
    Hint,
    /// It is one-way in a map that marks other ground, and solid in one that does not. A finished reading has none.
    Platform,
}

impl Role {
    pub(super) const SOLID: Self = Self::Terrain(Matter::SOLID);
    pub(super) const ONEWAY: Self = Self::Terrain(Matter::ONEWAY);
    pub(super) const COIN: Self = Self::Terrain(Matter::COIN);
    pub(super) const HAZARD: Self = Self::Terrain(Matter::HAZARD);
    pub(super) const KEY: Self = Self::actor("key");
    pub(super) const DOOR: Self = Self::actor("door");
    pub(super) const LIFT: Self = Self::actor("lift");
    pub(super) const WALKER: Self = Self::actor("walker");
    pub(super) const FLYER: Self = Self::actor("flyer");
    pub(super) const SAW: Self = Self::actor("saw");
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

    /// Returns whether it is one of the stock enemies.
    pub(super) fn is_creature(self) -> bool {
        let Self::Actor(class) = self else { return false };
        vocabulary::find(class, RulesVersion::NEWEST).is_some_and(|class| class.kind.is_enemy())
    }

    /// Returns whether it is something to collect.
    pub(super) fn is_pickup(self) -> bool {
        [Self::COIN, Self::actor("coin"), Self::actor("heart"), Self::KEY].contains(&self)
    }

    /// Returns whether it is plain ground or a platform, which are the roles that the choice of ground hands out.
    pub(super) fn is_plain_footing(self) -> bool {
        matches!(self, Self::SOLID | Self::Platform)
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
