//! What the words in a name suggest. The lists come from how public platformers mark up their levels.
//!
//! A word only proposes. The next map will have other words, and those are left to how things are placed.

use std::fmt;

use rustc_hash::FxHashMap;

use crate::import::infer::role::Role;
use crate::import::infer::words::{NEGATIONS, split_words};
use crate::level::Matter;

/// What a name suggests that its owner is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::import) enum Sense {
    /// It has this role in the game.
    Is(Role),
    /// It is the hero, so its picture and its size may be his.
    Hero,
    /// It is the place where he starts.
    Start,
    /// It ends the level.
    Exit,
    /// It is a door or a flag, which ends the level if nothing is marked more clearly.
    Doorway,
    /// It bars the way until a key is found.
    Lock,
    /// It is a layer of actors of several kinds.
    Cast,
    /// It is a note for the editor or the engine. If it has a picture, that is an icon.
    Editor,
    /// It does something that Tilebeam has no guess for. Its picture is the map's own art.
    Inert,
    /// It is there to be looked at, unless it lies among the ground.
    Prop,
}

impl fmt::Display for Sense {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Is(role) => return role.fmt(f),
            Self::Hero => "the hero",
            Self::Start => "the start",
            Self::Exit => "the exit",
            Self::Doorway => "a door or a flag",
            Self::Lock => "a lock",
            Self::Cast => "a layer of actors",
            Self::Editor => "a hint for the editor",
            Self::Inert => "nothing that acts",
            Self::Prop => "decoration",
        })
    }
}

const fn terrain(matter: Matter) -> Sense {
    Sense::Is(Role::Terrain(matter))
}

const fn actor(class: &str) -> Sense {
    Sense::Is(Role::actor(class))
}

/// The first row with a word in the name decides, so "player death zone" is a hazard and "enemy spawn" an enemy.
#[rustfmt::skip]
pub(in crate::import) const LEXICON: &[(Sense, &[&str])] = &[
    (Sense::Editor, &[
        "waypoint", "constraint", "limit", "camera", "cam", "editor", "debug", "reverse", "turnaround", "navigation",
        "navmesh", "patrolpoint", "patrolroute", "patrolpath", "destination", "prompt",
    ]),
    (Sense::Inert, &[
        "path", "route", "track", "text", "label", "note", "comment", "hint", "tutorial", "dialog", "dialogue",
        "message", "npc", "light", "sound", "audio", "music", "particle", "emitter", "button", "lever", "switch",
        "shop",
    ]),
    (terrain(Matter::HAZARD), &[
        "hazard", "spike", "lava", "acid", "lethal", "deadly", "death", "deathzone", "deadzone", "kill", "killzone",
        "killbox", "danger", "dangerous", "bomb", "trap", "hurt", "harmful", "thorn", "laser", "pincho", "espinho",
        "stachel", "stacheln", "trampa", "falle", "piege",
    ]),
    (actor("saw"), &["saw", "sawblade", "blade", "buzzsaw"]),
    (Sense::Is(Role::ONEWAY), &[
        "oneway", "onesided", "jumpthrough", "jumpthru", "passthrough", "dropthrough", "semisolid", "semi",
    ]),
    (terrain(Matter::LADDER), &["ladder", "climb", "climbable", "escalera", "escada", "leiter", "leitern", "echelle"]),
    (terrain(Matter::ROPE), &["rope"]),
    (terrain(Matter::WATER), &["water", "swim", "agua", "wasser"]),
    (actor("spring"), &[
        "spring", "springboard", "trampoline", "bounce", "bouncer", "bouncy", "bouncepad", "jumppad", "launcher",
        "launchpad", "trampolin", "trampolim",
    ]),
    (actor("crumble"), &["crumble", "crumbling", "fallingplatform", "fallingblock", "fragile"]),
    (actor("lift"), &["moving", "movingplatform", "lift", "elevator", "mover"]),
    (terrain(Matter::SOLID.union(Matter::BREAKABLE)), &["breakable", "destructible", "destroyable"]),
    (actor("checkpoint"), &["checkpoint", "savepoint", "respawn", "gamesaver", "savegame", "savestation"]),
    (Sense::Exit, &[
        "goal", "exit", "finish", "levelend", "endlevel", "nextlevel", "nextmap", "victory", "salida", "saida", "ziel",
        "ausgang", "sortie", "uscita",
    ]),
    (Sense::Lock, &["lock", "locked", "keyhole", "keydoor"]),
    (Sense::Doorway, &[
        "door", "doorway", "gate", "portal", "flag", "flagpole", "trophy", "puerta", "porta", "porte", "tuer", "tür",
        "bandera", "teleport", "teleporter", "warp",
    ]),
    (actor("key"), &["key", "keycard", "llave", "chave", "schluessel", "schlüssel"]),
    (actor("flyer"), &[
        "flyer", "flying", "fly", "bird", "bat", "bee", "wasp", "hornet", "moth", "ghost", "eagle", "crow", "owl",
        "vulture", "drone",
    ]),
    (actor("hopper"), &["hopper", "frog", "toad", "rabbit", "bunny"]),
    (actor("shooter"), &["shooter", "turret", "cannon", "archer"]),
    (actor("walker"), &[
        "enemy", "monster", "mob", "foe", "baddie", "baddy", "creature", "boss", "slime", "blob", "goomba", "koopa",
        "zombie", "skeleton", "goblin", "orc", "troll", "demon", "alien", "robot", "guard", "spider", "snail", "snake",
        "crab", "rat", "worm", "beetle", "bug", "turtle", "pig", "boar", "wolf", "opossum", "imp", "enemigo", "inimigo",
        "gegner", "ennemi", "nemico", "nemici",
    ]),
    (Sense::Hero, &["player", "hero", "protagonist", "jugador", "jogador", "spieler", "joueur", "giocatore"]),
    (actor("heart"), &["heart", "health", "potion", "medkit", "healthpack"]),
    (terrain(Matter::COIN), &[
        "coin", "item", "pickup", "collectible", "collectable", "treasure", "loot", "gem", "jewel", "diamond", "ruby",
        "emerald", "fruit", "cherry", "apple", "banana", "berry", "strawberry", "carrot", "ring", "star", "bonus",
        "powerup", "moneda", "moeda", "muenze", "muenzen", "münze", "münzen",
    ]),
    (Sense::Is(Role::SOLID), &[
        "solid", "collision", "collide", "collider", "collidable", "terrain", "ground", "floor", "wall", "obstacle",
        "slope", "suelo", "chao", "boden", "terreno", "pared", "paredes", "parede", "colision", "colisiones", "colisao",
        "kollision",
    ]),
    (Sense::Is(Role::Platform), &[
        "platform", "ledge", "shelf", "plataforma", "plattform", "plattformen", "plateforme", "piattaforma",
    ]),
    (Sense::Exit, &["end", "endpoint", "win", "transition"]),
    (Sense::Start, &["start", "startpoint", "spawn", "spawnpoint", "begin", "levelbegin", "entrance", "entry"]),
    (Sense::Cast, &["entity", "actor", "character"]),
    (Sense::Editor, &["patrol", "marker", "node"]),
    (Sense::Prop, &[
        "tree", "palm", "bush", "plant", "flower", "grass", "rock", "stone", "fence", "sign", "torch", "lamp", "candle",
        "window", "barrel", "crate", "box", "chest", "statue", "banner", "chain", "vine", "cloud", "house", "table",
        "ship", "fireplace", "campfire", "web", "cobweb",
    ]),
    // These are mostly adjectives, as in "dead tree", so they count only where nothing else does.
    (terrain(Matter::HAZARD), &["dead", "poison", "pit", "fire"]),
];

/// Beside the word for a creature, these say that it is where creatures turn, as in `enemy_walls`.
const LIMIT_WORDS: [&str; 11] =
    ["wall", "collision", "collider", "bound", "boundary", "border", "block", "blocker", "stop", "turn", "edge"];
/// Beside the word for the hero, these say that it is what he collides with.
const COLLISION_WORDS: [&str; 4] = ["collision", "collider", "wall", "ground"];

/// Beside the word for a hazard, these say that it is where one may come from, as in `FireSpawner`.
const SOURCE_WORDS: [&str; 4] = ["spawner", "starter", "generator", "source"];
/// These take back the word after them as "no" does, as in `stopFire`.
const REMEDIES: [&str; 4] = ["stop", "anti", "ignore", "without"];

/// Returns the words of a name in the singular, and each two neighbours joined. A word after "no" is left out.
fn terms(name: &str) -> Vec<String> {
    let words = split_words(name);
    let mut terms = Vec::new();
    for (index, word) in words.iter().enumerate() {
        let before = index.checked_sub(1).map(|before| words[before].as_str());
        if before.is_some_and(|before| NEGATIONS.contains(&before) || REMEDIES.contains(&before)) {
            continue;
        }
        let joined = before.map(|before| format!("{before}{word}"));
        for term in [Some(word.clone()), joined].into_iter().flatten() {
            if let Some(stem) = term.strip_suffix("ies") {
                terms.push(format!("{stem}y"));
            }
            terms.extend(term.strip_suffix("es").filter(|stem| stem.ends_with(['s', 'x', 'h'])).map(str::to_owned));
            terms.extend(term.strip_suffix('s').map(str::to_owned));
            terms.push(term);
        }
    }
    terms
}

/// Whether a name has any of some words, or the plural of one.
pub(in crate::import::infer) fn has_word(name: &str, words: &[&str]) -> bool {
    terms(name).iter().any(|term| words.contains(&term.as_str()))
}

/// Looks names up. A map has few different names, so each is worked out only once.
#[derive(Default)]
pub(in crate::import::infer) struct Lexicon {
    known: FxHashMap<String, Option<Sense>>,
}

impl Lexicon {
    /// Returns what a name suggests.
    pub(in crate::import::infer) fn sense(&mut self, name: &str) -> Option<Sense> {
        if let Some(&sense) = self.known.get(name) {
            return sense;
        }
        let sense = look_up(name);
        self.known.insert(name.to_owned(), sense);
        sense
    }
}

fn look_up(name: &str) -> Option<Sense> {
    let terms = terms(name);
    let has = |words: &[&str]| terms.iter().any(|term| words.contains(&term.as_str()));
    let letters = split_words(name).concat();
    if letters.contains("donttouch") || letters.contains("donottouch") {
        return Some(terrain(Matter::HAZARD));
    }
    let &(sense, _) = LEXICON.iter().find(|(_, words)| has(words))?;
    match sense {
        Sense::Is(role) if role.is_creature() && has(&LIMIT_WORDS) => Some(Sense::Editor),
        Sense::Is(role) if role.is_creature() && has(&["trigger", "room", "zone", "arena", "web"]) => {
            Some(Sense::Inert)
        }
        Sense::Is(Role::HAZARD) if has(&SOURCE_WORDS) => Some(Sense::Inert),
        Sense::Hero if has(&["end"]) => Some(Sense::Exit),
        Sense::Hero if has(&COLLISION_WORDS) => Some(Sense::Is(Role::SOLID)),
        // A sign only points the way.
        Sense::Exit if has(&["sign"]) => Some(Sense::Doorway),
        Sense::Doorway if has(&["start", "entrance", "entry", "spawn"]) => Some(Sense::Start),
        _ => Some(sense),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_read_by_whole_words_and_by_what_stands_beside_them() {
        let cases = [
            ("mainPlayer", Some(Sense::Hero)),
            ("One-Way Platforms 2", Some(Sense::Is(Role::ONEWAY))),
            ("Player Death Zones", Some(terrain(Matter::HAZARD))),
            ("Enemies", Some(actor("walker"))),
            ("enemy_no_patrol", Some(actor("walker"))),
            ("enemy_walls", Some(Sense::Editor)),
            ("platform_end", Some(Sense::Is(Role::Platform))),
            ("exitSign", Some(Sense::Doorway)),
            ("no_collision", None),
            ("restart", None),
            ("antiLava", None),
            ("Spike Spawner", Some(Sense::Inert)),
            ("Dead Trees", Some(Sense::Prop)),
            ("Dead", Some(terrain(Matter::HAZARD))),
            ("Don't Touch", Some(terrain(Matter::HAZARD))),
            ("BossTrigger", Some(Sense::Inert)),
            ("PlayerEnd", Some(Sense::Exit)),
            ("Enemigos", Some(actor("walker"))),
        ];
        for (name, sense) in cases {
            assert_eq!(look_up(name), sense, "{name}");
        }
    }
}
