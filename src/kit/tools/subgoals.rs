//! What the solver needs to know: what the hero can do, what may have to be done before the goal, and how much of that
//! has been.

use tilebeam::{Actor, Level, Point};

use super::super::actors::properties;
use super::super::vocabulary::{self, Kind};
use super::super::{Platformer, Role};

/// Multiplying by this odd number, 2⁶⁴ divided by the golden ratio, spreads each bit over the higher ones.
const HASH_MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

/// The hero's optional moves, which decide what buttons are worth pressing.
#[derive(Clone, Copy)]
pub(crate) struct Abilities {
    pub run: bool,
    pub dash: bool,
    pub shoot: bool,
    pub top_down: bool,
}

/// An actor that may have to be touched or beaten on the way to the goal, and has not been yet.
pub(crate) struct Subgoal {
    /// The index of the actor, which is also that of its spawn.
    pub actor_index: usize,
    pub center: Point,
}

/// How far a level has been got through.
pub(crate) struct Achievements {
    /// This rises as subgoals are reached, their actors are hurt and doors are opened. It is never above zero.
    pub score: i64,
    /// This hash tells one set of achievements from another.
    pub signature: u64,
}

impl Platformer {
    pub(crate) fn abilities(&self) -> Abilities {
        Abilities {
            run: self.tuning.run > self.tuning.walk,
            dash: self.tuning.dash,
            shoot: self.tuning.shoot,
            top_down: self.heroes[0].as_ref().is_some_and(|hero| hero.top_down),
        }
    }

    /// Returns the subgoals that are left, in the order of the actors' pool.
    pub(crate) fn subgoals<'a>(&'a self, level: &'a Level) -> impl Iterator<Item = Subgoal> + 'a {
        let objective = level.areas().first().map_or("", |area| vocabulary::OBJECTIVE.text(&area.properties));
        let actors = self.world.iter().filter(move |(_, actor)| is_subgoal(actor, level, objective));
        actors.map(|(handle, actor)| Subgoal { actor_index: handle.index(), center: actor.body.rect.center() })
    }

    pub(crate) fn achievements(&self, level: &Level) -> Achievements {
        let objective_left = self.left.unwrap_or(0);
        let mut score = -i64::from(objective_left);
        let mut signature = (u64::from(objective_left) << 8) | self.keys.len() as u64;

        // The subgoals come in the same order as the actors, so the two lists are walked side by side.
        let mut subgoals = self.subgoals(level).peekable();
        for (handle, actor) in self.world.iter() {
            let is_subgoal = subgoals.next_if(|subgoal| subgoal.actor_index == handle.index()).is_some();
            let is_shut = matches!(actor.data.kind, Kind::Door | Kind::Gate) && !actor.data.on;
            let work_left = if is_subgoal { actor.health.map_or(1, |health| health.points) } else { is_shut.into() };
            if work_left > 0 {
                score -= i64::from(work_left);
                let entry = ((handle.index() as u64) << 12) ^ work_left as u64;
                signature = (signature.rotate_left(7) ^ entry).wrapping_mul(HASH_MULTIPLIER);
            }
        }
        Achievements { score, signature }
    }
}

/// Whether an actor is a [`Subgoal`] in a level whose `objective` property is as given.
fn is_subgoal(actor: &Actor<Role>, level: &Level, objective: &str) -> bool {
    if actor.origin(level).is_none() {
        return false;
    }
    let properties = properties(level, actor);
    let has_target = || vocabulary::TARGET.objects(properties).next().is_some();
    match actor.data.kind {
        Kind::Key => true,
        Kind::Switch | Kind::Trigger | Kind::Checkpoint => !actor.data.on && has_target(),
        Kind::Coin if objective == "coins" => true,
        kind => {
            (has_target() && kind != Kind::Pan)
                || vocabulary::BOSS.flag(properties)
                || (kind.is_enemy() && objective == "enemies")
        }
    }
}
