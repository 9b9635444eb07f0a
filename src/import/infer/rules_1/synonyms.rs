//! What the words in a name suggest under rules 1.

use crate::import::infer::role::Role;
use crate::import::infer::words::{NEGATIONS, Words};
use crate::level::Matter;

/// The words that suggest each role. The first row with a word in the name decides, so "player death zone" is a hazard
/// and "enemy spawn" an enemy.
const SYNONYMS: [(Role, &[&str]); 12] = [
    (
        Role::Terrain(Matter::HAZARD),
        &["hazard", "spike", "lava", "acid", "lethal", "deadly", "death", "kill", "killzone", "danger", "bomb", "trap"],
    ),
    (Role::ONEWAY, &["oneway", "jumpthrough", "jumpthru", "passthrough", "semisolid"]),
    (Role::Terrain(Matter::LADDER), &["ladder", "climb", "climbable"]),
    (Role::Terrain(Matter::ROPE), &["rope"]),
    (Role::Terrain(Matter::WATER), &["water"]),
    (Role::actor("walker"), &["enemy", "enemies", "monster", "slime"]),
    (
        Role::Terrain(Matter::COIN),
        &["coin", "item", "pickup", "collectible", "collectable", "treasure", "gem", "diamond", "fruit"],
    ),
    (Role::actor("checkpoint"), &["checkpoint"]),
    (Role::GOAL, &["goal", "exit", "finish", "levelend"]),
    (Role::PLAYER, &["player", "hero", "spawn", "spawnpoint", "start", "levelbegin"]),
    (
        Role::SOLID,
        &["solid", "collision", "collide", "collider", "collidable", "terrain", "ground", "wall", "obstacle", "slope"],
    ),
    (Role::Platform, &["platform"]),
];

/// Returns the role that some words suggest. A decoration's name suggests none, unless it also names collision.
pub(super) fn suggested_role(words: &Words) -> Option<Role> {
    let is_only_decor = words.is_decor() && !words.is_collision();
    if is_only_decor || words.has(&NEGATIONS) {
        return None;
    }
    let &(role, _) = SYNONYMS.iter().find(|(_, synonyms)| words.has(synonyms))?;
    Some(role)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_read_by_whole_words() {
        let role = |name| suggested_role(&Words::of([name]));
        assert_eq!(role("mainPlayer"), Some(Role::actor("player")));
        assert_eq!(role("One-Way Platforms 2"), Some(Role::Terrain(Matter::ONEWAY)));
        assert_eq!(role("Player Death Zones"), Some(Role::Terrain(Matter::HAZARD)));
        for name in ["Background", "back ground", "Ground Decoration", "no_collision", "restart"] {
            assert_eq!(role(name), None, "{name}");
        }
    }
}
