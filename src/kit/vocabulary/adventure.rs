//! The classes and properties for adventures: more moves, things to find, a world that remembers, and dialogue.
//!
//! They all came with rules 2, and mean nothing to an older game, which may have its own uses for their names.

use tilebeam::{Properties, Rom, RulesVersion};

use super::Size::{Drawn, Fixed};
use super::{Class, DAMAGE, HERO, Holds, Kind, MAP_PROPS, Prop, RADII, TARGET, TEXT, WAIT, class, flag, number, other};

const SAFE_TIMES: [f64; 2] = [0.0, 60.0];

pub(crate) const CROUCH: Prop = flag("crouch", false, "Down crouches, and the hero crawls through low gaps. Rules 2.");
pub(crate) const LEDGE_GRAB: Prop =
    flag("ledge_grab", false, "The hero catches a ledge that he falls past. Up climbs it, and A jumps. Rules 2.");
pub(crate) const ATTACK: Prop = flag(
    "attack",
    false,
    "B strikes: ahead, upwards with Up, and in the air downwards with Down, which bounces. Rules 2.",
);
pub(crate) const COMBO: Prop =
    number("combo", 3.0, [1.0, 3.0], "How many blows follow one another. The last of several does double. Rules 2.");
pub(crate) const ATTACK_DAMAGE: Prop = number("attack_damage", 1.0, [1.0, 999.0], "What a blow takes. Rules 2.");
pub(crate) const STOMP: Prop =
    flag("stomp", true, "Landing on an enemy, or dashing into one, hurts it rather than the hero. Rules 2.");
pub(crate) const LAMP: Prop =
    number("lamp", 0.0, RADII, "How far his light reaches, in tiles, where that is more than `lantern`. Rules 2.");
pub(crate) const HERO_SAFE: Prop =
    number("safe_seconds", 1.5, SAFE_TIMES, "For how long nothing hurts him after a hit. Rules 2.");
const LATER_HERO: &[Prop] = &[CROUCH, LEDGE_GRAB, ATTACK, COMBO, ATTACK_DAMAGE, STOMP, LAMP, HERO_SAFE];

pub(crate) const HUD_STYLE: Prop = other(
    "hud_style",
    Holds::Choice(&["bar", "overlay"]),
    "Whether the status bar has lines of its own, or lies over the level. Rules 2.",
);
pub(crate) const HUD_ITEMS: Prop = other(
    "hud_items",
    Holds::Text,
    "What the status bar shows, in order: any of `hearts`, `coins`, `keys`, `objective` and `time`. Rules 2.",
);
pub(crate) const STATUS_ITEMS: [&str; 5] = ["hearts", "coins", "keys", "objective", "time"];
pub(crate) const REVIVE: Prop = flag(
    "revive",
    false,
    "Its defeated enemies are back when the hero returns from another map, but for a `boss` and those with `remember`. Rules 2.",
);
pub(crate) const CONFINE_CAMERA: Prop = flag(
    "confine_camera",
    false,
    "The view stays inside this map, as in a `room`, and never shows part of the next one. Rules 2.",
);
pub(crate) const MAP_COLOR: Prop = other("map_color", Holds::Text, "Its colour on the map screen. Rules 2.");

pub(crate) const REMEMBER: Prop = flag(
    "remember",
    false,
    "Stays as it was left when the level is played again or a saved game is loaded: gone, open, pressed or pushed. Rules 2.",
);
pub(crate) const SPRITE: Prop =
    other("sprite", Holds::Text, "One of the manifest's sprites, to show in place of its own. Rules 2.");
/// Every actor has these, whatever its class.
pub(crate) const ANY_ACTOR: &[Prop] = &[REMEMBER, SPRITE];

pub(crate) const ENEMY_SAFE: Prop = number(
    "safe_seconds",
    0.33,
    SAFE_TIMES,
    "For how long nothing hurts it after a hit. If this is not set, a blow gives it only a tenth of a second. Rules 2.",
);
pub(crate) const REQUIRES: Prop = other(
    "requires",
    Holds::Text,
    "It works only for a hero who has all of these abilities and items, such as `dash moonstone`. Rules 2.",
);
const GATE_REQUIRES: Prop = other(
    "requires",
    Holds::Text,
    "It opens for a hero who comes to it with all of these abilities and items. Rules 2.",
);
const GATE_TEXT: Prop = other("text", Holds::Text, "What it says to a hero who lacks them. Rules 2.");
const AFTERWARDS: Prop = other("target", Holds::Objects, "What it switches on once it has been read. Rules 2.");

pub(crate) const LOOKS: Prop = other("facing", Holds::Choice(&["right", "left"]), "The way that it looks. Rules 2.");
pub(crate) const SPEAKER: Prop = other("speaker", Holds::Text, "The name over its text. Rules 2.");
pub(crate) const PORTRAIT: Prop = other("portrait", Holds::Text, "The sprite beside its text. Rules 2.");
/// Each answer that can be offered, with what it switches on.
pub(crate) const CHOICES: [[Prop; 2]; 4] = [
    [
        other("choice1", Holds::Text, "An answer to offer after the text. Rules 2."),
        other("target1", Holds::Objects, "What that answer switches on, such as a `speech`. Rules 2."),
    ],
    [other("choice2", Holds::Text, "A second answer."), other("target2", Holds::Objects, "What that switches on.")],
    [other("choice3", Holds::Text, "A third answer."), other("target3", Holds::Objects, "What that switches on.")],
    [other("choice4", Holds::Text, "A fourth answer."), other("target4", Holds::Objects, "What that switches on.")],
];

pub(crate) const GRANTS: Prop = other(
    "grants",
    Holds::Text,
    "`heart` for one more, a property of the hero such as `dash`, or a word of your own for an item. Unset, it is a heart.",
);
pub(crate) const AMOUNT: Prop =
    number("value", 1.0, [0.0, 1000.0], "How much it adds to his hearts, or to a number such as `lamp`.");
pub(crate) const PRICE: Prop =
    number("price", 0.0, [0.0, 1e6], "With a price, it is not collected by touch: Up buys it for coins.");
pub(crate) const LENGTH: Prop = number("length", 3.0, [0.5, 16.0], "Of its chain, in tiles.");
pub(crate) const SWING: Prop =
    number("swing", 60.0, [0.0, 360.0], "How many degrees it swings to each side. With 360 it goes round instead.");
pub(crate) const PERIOD: Prop =
    number("seconds", 3.0, [0.25, 3600.0], "The time for a swing there and back, or for one turn.");
pub(crate) const PHASE: Prop =
    number("phase", 0.0, [0.0, 1.0], "How much of that time has passed when the level starts.");
pub(crate) const CLOCKWISE: Prop = flag("clockwise", true, "The way that it turns, or first swings.");

const fn since_two(class: Class) -> Class {
    Class { since: RulesVersion::TWO, ..class }
}

pub(super) const UPGRADE: Class = since_two(class(
    "upgrade",
    Kind::Upgrade,
    Fixed(12, 16),
    "upgrade",
    &[GRANTS, AMOUNT, PRICE, TEXT, WAIT, TARGET],
    "Gives the hero an ability, a heart or an item for the rest of the game. It is always remembered.",
));
pub(super) const SAVEPOINT: Class = since_two(class(
    "savepoint",
    Kind::Savepoint,
    Fixed(14, 16),
    "savepoint",
    &[TARGET],
    "At a touch it heals the hero, becomes his checkpoint, and saves the game.",
));
pub(super) const SPEECH: Class = since_two(class(
    "speech",
    Kind::Speech,
    Drawn(2, 2),
    "",
    &[TEXT],
    "Unseen, and read only when it is switched on: the next part of a conversation.",
));
pub(super) const MACE: Class = since_two(class(
    "mace",
    Kind::Mace,
    Drawn(2, 2),
    "",
    &[LENGTH, SWING, PERIOD, PHASE, CLOCKWISE, DAMAGE],
    "A ball on a chain that swings or turns about the object's middle. It hurts at a touch, and cannot be defeated.",
));

/// Returns the properties of a kind of actor that are not in its class's own list.
pub(super) fn later_props(kind: Kind) -> [&'static [Prop]; 2] {
    const ANSWERS: &[Prop] = CHOICES.as_flattened();
    match kind {
        Kind::Player => [LATER_HERO, &[LOOKS]],
        Kind::Gate => [&[GATE_REQUIRES, GATE_TEXT], &[]],
        Kind::Sign => [&[LOOKS, SPEAKER, PORTRAIT, REQUIRES, AFTERWARDS], ANSWERS],
        Kind::Speech => [&[SPEAKER, PORTRAIT, REQUIRES, AFTERWARDS], ANSWERS],
        Kind::Trigger => [&[SPEAKER, PORTRAIT, REQUIRES], ANSWERS],
        Kind::Upgrade => [&[SPEAKER, PORTRAIT], &[]],
        _ if kind.is_enemy() => [&[ENEMY_SAFE], &[]],
        _ => [&[]; _],
    }
}

/// Lists the hero's properties under some rules.
pub(crate) fn hero_props(rules: RulesVersion) -> impl Iterator<Item = &'static Prop> + Clone {
    HERO.iter().chain(if rules.has_adventure_properties() { LATER_HERO } else { &[] })
}

/// Lists the other properties of a map that the kit reads under some rules.
pub(crate) fn map_props(rules: RulesVersion) -> impl Iterator<Item = &'static Prop> + Clone {
    const LATER: &[Prop] = &[HUD_STYLE, HUD_ITEMS, REVIVE, CONFINE_CAMERA, MAP_COLOR];
    MAP_PROPS.iter().chain(if rules.has_adventure_properties() { LATER } else { &[] })
}

/// Returns some properties to read those of this file from, or none under rules that do not have them.
pub(crate) fn if_known<'a>(rom: &Rom, properties: &'a Properties) -> &'a Properties {
    if rom.rules().has_adventure_properties() { properties } else { const { &Properties::NONE } }
}

/// Returns the words of a property that lists some.
pub(crate) fn listed(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|letter: char| letter == ',' || letter.is_whitespace()).filter(|word| !word.is_empty())
}
