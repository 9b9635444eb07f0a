//! What the words in a name suggest. These come from how public platformers mark up their levels.

use super::Role;
use crate::level::Matter;
use crate::math::Name;

/// The classes that make terrain, with what each is for.
pub(crate) const TERRAIN: [(&str, Matter, &str); 10] = [
    ("solid", Matter::SOLID, "Stops everything."),
    ("oneway", Matter::ONEWAY, "Stood on from above. Down and A drop through it."),
    ("ladder", Matter::LADDER, "Climbed with Up and Down. Its top can be stood on."),
    ("rope", Matter::ROPE, "Climbed like a ladder, but has no top to stand on."),
    ("hazard", Matter::HAZARD, "Takes a heart."),
    ("water", Matter::WATER, "Swum in, with A for a stroke."),
    ("ice", Matter::SOLID.union(Matter::ICE), "Solid and slippery."),
    ("conveyor", Matter::SOLID.union(Matter::CONVEYOR), "Solid, and carries what stands on it at its `speed`."),
    ("breakable", Matter::SOLID.union(Matter::BREAKABLE), "Solid until hit from below, dashed into or shot."),
    ("coin", Matter::COIN, "Collected by touch. As tiles, coins cost no sprites."),
];

const fn actor(class: &str) -> Role {
    Role::Actor(Name::new(class))
}

/// The first row with a word in the name decides, so "player death zone" is a hazard and "enemy spawn" an enemy.
pub(in crate::import) const SYNONYMS: [(Role, &[&str]); 12] = [
    (
        Role::Terrain(Matter::HAZARD),
        &["hazard", "spike", "lava", "acid", "lethal", "deadly", "death", "kill", "killzone", "danger", "bomb", "trap"],
    ),
    (Role::Terrain(Matter::ONEWAY), &["oneway", "jumpthrough", "jumpthru", "passthrough", "semisolid"]),
    (Role::Terrain(Matter::LADDER), &["ladder", "climb", "climbable"]),
    (Role::Terrain(Matter::ROPE), &["rope"]),
    (Role::Terrain(Matter::WATER), &["water"]),
    (actor("walker"), &["enemy", "enemies", "monster", "slime"]),
    (
        Role::Terrain(Matter::COIN),
        &["coin", "item", "pickup", "collectible", "collectable", "treasure", "gem", "diamond", "fruit"],
    ),
    (actor("checkpoint"), &["checkpoint"]),
    (actor("goal"), &["goal", "exit", "finish", "levelend"]),
    (actor("player"), &["player", "hero", "spawn", "spawnpoint", "start", "levelbegin"]),
    (
        Role::Terrain(Matter::SOLID),
        &["solid", "collision", "collide", "collider", "collidable", "terrain", "ground", "wall", "obstacle", "slope"],
    ),
    (Role::Platform, &["platform"]),
];

/// Words for something that is only there to be looked at.
pub(in crate::import) const DECOR: [&str; 16] = [
    "background",
    "bg",
    "back",
    "backdrop",
    "behind",
    "sky",
    "parallax",
    "decoration",
    "decor",
    "deco",
    "detail",
    "shadow",
    "foreground",
    "fg",
    "front",
    "above",
];
const IN_FRONT: usize = 4;
const COLLISION: [&str; 5] = ["collision", "collide", "collider", "collidable", "mask"];
/// What is walked on, not into, when a map is seen from above.
const FLOOR: [&str; 5] = ["ground", "floor", "terrain", "grass", "below"];

/// The lower-case words of a name, split at anything but letters and at `camelCase`, and each pair of them joined.
pub(super) struct Words(Vec<String>);

impl Words {
    pub(super) fn of<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        let mut words: Vec<String> = Vec::new();
        for name in names {
            let (first, mut previous) = (words.len(), ' ');
            for character in name.chars().take(128) {
                if character.is_alphabetic() {
                    if !previous.is_alphabetic() || (previous.is_lowercase() && character.is_uppercase()) {
                        words.push(String::new());
                    }
                    words.last_mut().into_iter().for_each(|word| word.extend(character.to_lowercase()));
                }
                previous = character;
            }
            let pairs: Vec<String> = words[first..].windows(2).map(<[String]>::concat).collect();
            words.extend(pairs);
        }
        Self(words)
    }

    /// Whether any is one of `known`, or its plural.
    pub(super) fn has(&self, known: &[&str]) -> bool {
        self.0
            .iter()
            .any(|word| known.iter().any(|known| word.strip_prefix(known).is_some_and(|rest| matches!(rest, "" | "s"))))
    }

    pub(super) fn is_decor(&self) -> bool {
        self.has(&DECOR)
    }

    pub(super) fn is_in_front(&self) -> bool {
        self.has(&DECOR[DECOR.len() - IN_FRONT..])
    }

    pub(super) fn is_collision(&self) -> bool {
        self.has(&COLLISION)
    }

    pub(super) fn is_floor(&self) -> bool {
        self.has(&FLOOR) && !self.is_collision()
    }

    pub(super) fn suggestion(&self) -> Option<Role> {
        let decor = self.is_decor() && !self.is_collision();
        let denied = self.has(&["no", "non", "not"]);
        SYNONYMS.iter().find(|(_, known)| self.has(known)).map(|&(role, _)| role).filter(|_| !decor && !denied)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_read_by_whole_words() {
        let role = |name| Words::of([name]).suggestion();
        assert_eq!(role("mainPlayer"), Some(actor("player")));
        assert_eq!(role("One-Way Platforms 2"), Some(Role::Terrain(Matter::ONEWAY)));
        assert_eq!(role("Player Death Zones"), Some(Role::Terrain(Matter::HAZARD)));
        assert_eq!(
            [role("Background"), role("back ground"), role("Ground Decoration"), role("no_collision"), role("restart")],
            [None; 5]
        );
    }
}
