//! The stock classes and their properties: the one list that the kit, `check` and `docs/classes.md` all go by.

mod adventure;

pub(crate) use adventure::*;
use serde::{Deserialize, Serialize};
use tilebeam::{Color, Fx, Name, Point, Properties, RulesVersion, Value};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Kind {
    /// Not a stock class: the kit leaves it alone.
    #[default]
    Custom,
    /// A player's actor, as opposed to the object that says where it starts.
    Hero,
    Shot,
    Player,
    Coin,
    Heart,
    Key,
    Door,
    Switch,
    Gate,
    Spring,
    Crate,
    Breakable,
    Lift,
    Crumble,
    Checkpoint,
    Goal,
    Sign,
    Trigger,
    Spawner,
    Walker,
    Hopper,
    Flyer,
    Shooter,
    Chaser,
    /// An enemy with no ways of its own, for scripts to steer.
    Foe,
    Room,
    Pan,
    Saw,
    Light,
    Upgrade,
    Savepoint,
    Speech,
    Mace,
}

impl Kind {
    pub(crate) fn is_enemy(self) -> bool {
        matches!(self, Self::Walker | Self::Hopper | Self::Flyer | Self::Shooter | Self::Chaser | Self::Foe)
    }

    /// Whether it has the property `wait`, and so can be switched on and off.
    pub(crate) fn can_wait(self) -> bool {
        matches!(self, Self::Lift | Self::Spawner | Self::Goal | Self::Light | Self::Upgrade)
    }

    /// Whether terrain stops it.
    pub(crate) fn collides(self) -> bool {
        self.is_enemy() || matches!(self, Self::Hero | Self::Player | Self::Crate)
    }
}

/// What a property holds, with its default and its range.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Holds {
    Flag(bool),
    Number {
        default: f64,
        least: f64,
        most: f64,
    },
    Text,
    /// The first is the default.
    Choice(&'static [&'static str]),
    Objects,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Prop {
    pub name: &'static str,
    pub holds: Holds,
    pub doc: &'static str,
}

/// The texts go into the manual and into the definitions for editors. A web export is the smaller without them.
const fn documented(doc: &'static str) -> &'static str {
    if cfg!(target_family = "wasm") { "" } else { doc }
}

const fn flag(name: &'static str, default: bool, doc: &'static str) -> Prop {
    Prop { name, holds: Holds::Flag(default), doc: documented(doc) }
}

const fn number(name: &'static str, default: f64, [least, most]: [f64; 2], doc: &'static str) -> Prop {
    Prop { name, holds: Holds::Number { default, least, most }, doc: documented(doc) }
}

const fn other(name: &'static str, holds: Holds, doc: &'static str) -> Prop {
    Prop { name, holds, doc: documented(doc) }
}

impl Prop {
    pub(crate) fn flag(&self, properties: &Properties) -> bool {
        properties.get(self.name).and_then(Value::as_bool).unwrap_or(self.holds == Holds::Flag(true))
    }

    pub(crate) fn number(&self, properties: &Properties) -> Fx {
        let Holds::Number { default, least, most } = self.holds else { return Fx::ZERO };
        let value = properties.get(self.name).and_then(Value::as_number);
        value.map_or(Fx::from_f64(default), |value| value.clamp(Fx::from_f64(least), Fx::from_f64(most)))
    }

    /// A number of seconds, in ticks.
    pub(crate) fn ticks(&self, properties: &Properties) -> u32 {
        (self.number(properties) * tilebeam::TICKS_PER_SECOND as i32).round().unsigned_abs()
    }

    pub(crate) fn text<'a>(&self, properties: &'a Properties) -> &'a str {
        let text = properties.get(self.name).and_then(Value::as_text).unwrap_or_default();
        match self.holds {
            Holds::Choice(words) => {
                words.iter().find(|word| word.eq_ignore_ascii_case(text.trim())).unwrap_or(&words[0])
            }
            _ => text,
        }
    }

    /// A colour, or a text such as `#ff8800`. Tiled writes a colour that is unset as a transparent one.
    pub(crate) fn color(&self, properties: &Properties) -> Option<Color> {
        match properties.get(self.name)? {
            Value::Color(color) => Some(*color).filter(|color| color.a > 0),
            value => u32::from_str_radix(value.as_text()?.trim().trim_start_matches('#'), 16).ok().map(Color::hex),
        }
    }

    pub(crate) fn objects<'a>(&self, properties: &'a Properties) -> impl Iterator<Item = u32> + use<'a> {
        properties.get(self.name).into_iter().flat_map(Value::objects)
    }
}

const SPEEDS: [f64; 2] = [0.0, 120.0];
const SECONDS: [f64; 2] = [0.0, 3600.0];

pub(crate) const WALK_SPEED: Prop = number("speed", 6.0, SPEEDS, "Walking speed, in tiles a second.");
pub(crate) const JUMP_HEIGHT: Prop = number("jump_height", 3.5, [0.25, 64.0], "How high a held jump goes, in tiles.");
pub(crate) const JUMP_TICKS: Prop =
    number("jump_ticks", 22.0, [4.0, 240.0], "Ticks from the ground to the top of a held jump. It sets gravity too.");
pub(crate) const HERO_HEALTH: Prop = number("health", 3.0, [1.0, 99.0], "Hearts.");
pub(crate) const RUN: Prop = flag("run", false, "Holding B runs.");
pub(crate) const RUN_SPEED: Prop = number("run_speed", 9.0, SPEEDS, "Running speed, in tiles a second.");
pub(crate) const DOUBLE_JUMP: Prop = flag("double_jump", false, "A jumps once more in the air.");
pub(crate) const WALL_JUMP: Prop = flag("wall_jump", false, "The hero slides down walls, and A jumps off them.");
pub(crate) const DASH: Prop =
    flag("dash", false, "X dashes in the direction held, once between landings. A dash breaks blocks.");
pub(crate) const SHOOT: Prop =
    flag("shoot", false, "B or Y shoots. Shots defeat enemies, break blocks and throw switches.");
pub(crate) const HERO: &[Prop] =
    &[WALK_SPEED, JUMP_HEIGHT, JUMP_TICKS, HERO_HEALTH, RUN, RUN_SPEED, DOUBLE_JUMP, WALL_JUMP, DASH, SHOOT];

pub(crate) const HUD: Prop = flag("hud", true, "Shows hearts, coins, keys and time in a bar at the top.");
pub(crate) const HAS_HERO: Prop =
    flag("hero", true, "Whether there is a stock hero. Without one, a script runs the game.");
pub(crate) const OBJECTIVE: Prop = other(
    "objective",
    Holds::Choice(&["goal", "coins", "enemies", "boss", "none"]),
    "What must all be gone before the goal appears. A level with no goal ends then. With `none`, no end is guessed.",
);
pub(crate) const BOSS: Prop = flag("boss", false, "Counts for the objective `boss`.");
pub(crate) const SCROLL_X: Prop = number(
    "scroll_x",
    0.0,
    [-60.0, 60.0],
    "Scrolls by itself to the right, in tiles a second, pushing the hero along.",
);
pub(crate) const SCROLL_Y: Prop = number(
    "scroll_y",
    0.0,
    [-60.0, 60.0],
    "Scrolls by itself downwards, in tiles a second; negative for up. Falling off the screen is fatal.",
);
pub(crate) const TARGET: Prop = other("target", Holds::Objects, "What it switches on: an object, or a list of them.");
pub(crate) const VALUE: Prop = number("value", 1.0, [0.0, 1e6], "How many it is worth.");
pub(crate) const KEY: Prop = other("key", Holds::Text, "A word that a key and its door share.");
pub(crate) const LOCKED: Prop = flag("locked", false, "Needs a key, or to be switched on. Giving `key` locks it too.");
pub(crate) const TO: Prop = other("to", Holds::Objects, "The object in this map that it leads to.");
pub(crate) const MAP: Prop = other("map", Holds::Text, "The map file that it leads to.");
pub(crate) const NEXT: Prop = other("map", Holds::Text, "The map file that is played next, under rules 2.");
pub(crate) const AT: Prop =
    other("at", Holds::Text, "The name of the object in that map to arrive at; otherwise, that map's start.");
pub(crate) const MODE: Prop = other(
    "mode",
    Holds::Choice(&["once", "toggle", "hold"]),
    "Stays on, changes at each touch, or is on only while a hero or a crate is on it.",
);
pub(crate) const RESET: Prop = number("seconds", 0.0, SECONDS, "Goes off again after this long; 0 for never.");
pub(crate) const OPEN: Prop = flag("open", false, "Starts open, and closes when switched on.");
pub(crate) const NEEDS: Prop = number("needs", 1.0, [1.0, 1000.0], "How many things must switch it on.");
pub(crate) const THROW: Prop = number("height", 6.0, [0.25, 128.0], "How high it throws, in tiles.");
pub(crate) const PATH: Prop = other(
    "path",
    Holds::Objects,
    "A polyline to follow to and fro, or a polygon to go round, measured from where it stands.",
);
pub(crate) const PATH_SPEED: Prop = number("speed", 2.5, SPEEDS, "In tiles a second.");
pub(crate) const PAUSE: Prop = number("pause", 0.5, SECONDS, "Seconds of rest at each end.");
pub(crate) const SOLID: Prop =
    flag("solid", false, "Solid from all sides, so that it pushes and crushes; otherwise one-way.");
pub(crate) const WAIT: Prop = flag("wait", false, "Does nothing until it is switched on.");
pub(crate) const DELAY: Prop = number("delay", 0.5, SECONDS, "Seconds from being stood on to giving way.");
pub(crate) const RETURN: Prop = number("seconds", 2.5, SECONDS, "Comes back after this long; 0 for never.");
pub(crate) const TEXT: Prop = other("text", Holds::Text, "What it says. An empty line starts a new page.");
pub(crate) const ONCE: Prop =
    flag("once", true, "Works only the first time. Otherwise it switches off again when the hero leaves.");
pub(crate) const EVENT: Prop = other("event", Holds::Text, "A name to put among the tick's events.");
pub(crate) const SPAWNS: Prop = other(
    "spawns",
    Holds::Choice(&["walker", "hopper", "flyer", "shooter", "chaser", "coin", "heart", "crate"]),
    "What it makes.",
);
pub(crate) const EVERY: Prop = number("every", 2.5, [0.1, 3600.0], "Seconds between one and the next.");
pub(crate) const LIMIT: Prop = number("limit", 3.0, [1.0, 64.0], "The most of its own that exist at once.");
pub(crate) const ENEMY_SPEED: Prop = number("speed", 2.0, SPEEDS, "In tiles a second.");
pub(crate) const CHASE_SPEED: Prop = number("speed", 4.0, SPEEDS, "In tiles a second.");
pub(crate) const SHOT_SPEED: Prop = number("speed", 6.0, SPEEDS, "Of its shots, in tiles a second.");
pub(crate) const HEALTH: Prop = number("health", 1.0, [1.0, 999.0], "Hits to defeat it.");
pub(crate) const DAMAGE: Prop = number("damage", 1.0, [0.0, 99.0], "Hearts that its touch takes.");
pub(crate) const SPIKY: Prop = flag("spiky", false, "Hurts a hero who lands on it.");
pub(crate) const FACING: Prop = other("facing", Holds::Choice(&["left", "right"]), "The way that it starts.");
pub(crate) const SIGHT: Prop =
    number("sight", 8.0, [0.0, 19.0], "How far it sees the hero, in tiles. Walls block its view.");
pub(crate) const FALLS: Prop = flag("falls", false, "Walks off ledges rather than turning.");
pub(crate) const HOP: Prop = number("height", 2.0, [0.25, 64.0], "How high it hops, in tiles.");
pub(crate) const LOCK: Prop = flag("lock", false, "Holds the camera still on the room's middle.");
pub(crate) const HOLD: Prop = number("seconds", 1.0, SECONDS, "How long the camera stays.");

/// No light reaches further than this many tiles.
pub(crate) const LIGHT_TILES: i32 = 16;
const RADII: [f64; 2] = [0.0, LIGHT_TILES as f64];
pub(crate) const RADIUS: Prop = number("radius", 4.0, RADII, "How far it reaches, in tiles.");
pub(crate) const COLOR: Prop = other("color", Holds::Text, "Its colour, such as `#ffc93f`; otherwise white.");
pub(crate) const LANTERN: Prop =
    number("lantern", 5.0, RADII, "How far the hero's own light reaches in the darkness, in tiles. Rules 2.");
pub(crate) const DITHER: Prop = flag("dither", false, "Lights fade out in a pattern of dots, not smoothly. Rules 2.");
pub(crate) const ACTORS: Prop =
    number("actors", 384.0, [16.0, 60_000.0], "Room for this many actors beyond those that are placed. Rules 2.");

/// The properties of a map that the kit reads, apart from those of [`HERO`].
pub(crate) const MAP_PROPS: &[Prop] = &[OBJECTIVE, HUD, HAS_HERO, SCROLL_X, SCROLL_Y];

/// How large an object of a class is. Lengths are in sixteenths of a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Size {
    /// This, unless it has a picture of its own.
    Fixed(i32, i32),
    /// As drawn, with the stock picture repeated to fill it; this for a point.
    Drawn(i32, i32),
}

pub(crate) struct Class {
    pub name: &'static str,
    pub kind: Kind,
    pub size: Size,
    /// Empty for one that is not seen.
    pub picture: &'static str,
    pub props: &'static [Prop],
    /// The rules that it came with. Under earlier ones its name means nothing, since an older game may use it.
    pub since: RulesVersion,
    #[cfg_attr(target_family = "wasm", expect(dead_code, reason = "it is for the manual and for editors"))]
    pub doc: &'static str,
}

const fn class(
    name: &'static str,
    kind: Kind,
    size: Size,
    picture: &'static str,
    props: &'static [Prop],
    doc: &'static str,
) -> Class {
    Class { name, kind, size, picture, props, since: RulesVersion::ONE, doc: documented(doc) }
}

use Size::{Drawn, Fixed};

pub(crate) const CLASSES: &[Class] = &[
    class(
        "player",
        Kind::Player,
        Fixed(10, 14),
        "",
        HERO,
        "Where the hero starts. Its properties can be set on the map instead.",
    ),
    class("goal", Kind::Goal, Fixed(12, 32), "goal", &[WAIT, NEXT], "Ends the level."),
    class("coin", Kind::Coin, Fixed(12, 16), "coin", &[VALUE, TARGET], "Collected by touch."),
    class("heart", Kind::Heart, Fixed(12, 16), "heart", &[VALUE, TARGET], "Gives back health."),
    class("key", Kind::Key, Fixed(12, 16), "key", &[KEY, TARGET], "Opens one locked door."),
    class(
        "door",
        Kind::Door,
        Fixed(16, 32),
        "door",
        &[LOCKED, KEY, TO, MAP, AT],
        "With `to` or `map`, Up goes through it. Without, it is a wall until it is unlocked.",
    ),
    class(
        "switch",
        Kind::Switch,
        Fixed(14, 8),
        "switch",
        &[TARGET, MODE, RESET],
        "Pressed by a hero, a crate or a shot.",
    ),
    class(
        "gate",
        Kind::Gate,
        Drawn(16, 16),
        "gate",
        &[OPEN, NEEDS],
        "A wall that opens while it is switched on. It does not close on anything.",
    ),
    class("spring", Kind::Spring, Fixed(14, 10), "spring", &[THROW], "Throws whatever lands on it."),
    class("crate", Kind::Crate, Drawn(16, 16), "crate", &[], "A solid that falls and can be pushed."),
    class(
        "breakable",
        Kind::Breakable,
        Drawn(16, 16),
        "breakable",
        &[TARGET],
        "A block that breaks when hit from below, dashed into or shot.",
    ),
    class(
        "lift",
        Kind::Lift,
        Drawn(48, 8),
        "platform",
        &[PATH, PATH_SPEED, PAUSE, SOLID, WAIT],
        "A moving platform. A polyline of this class is its own path.",
    ),
    class(
        "crumble",
        Kind::Crumble,
        Drawn(16, 8),
        "crumble",
        &[DELAY, RETURN, PATH, PATH_SPEED, PAUSE],
        "A one-way platform that gives way.",
    ),
    class(
        "checkpoint",
        Kind::Checkpoint,
        Fixed(12, 16),
        "checkpoint",
        &[TARGET],
        "Where the hero comes back, once touched.",
    ),
    class("sign", Kind::Sign, Fixed(16, 16), "sign", &[TEXT], "Up reads it, and so does switching it on."),
    class(
        "trigger",
        Kind::Trigger,
        Drawn(16, 16),
        "",
        &[TARGET, ONCE, EVENT, TEXT],
        "An unseen area that switches things on when a hero enters.",
    ),
    class("spawner", Kind::Spawner, Fixed(16, 16), "spawner", &[SPAWNS, EVERY, LIMIT, WAIT, FACING], "Makes actors."),
    class(
        "walker",
        Kind::Walker,
        Fixed(12, 11),
        "walker",
        &[ENEMY_SPEED, FALLS, HEALTH, DAMAGE, SPIKY, BOSS, FACING, TARGET],
        "Walks, and turns at walls, ledges and other enemies.",
    ),
    class(
        "hopper",
        Kind::Hopper,
        Fixed(12, 11),
        "hopper",
        &[ENEMY_SPEED, HOP, SIGHT, HEALTH, DAMAGE, SPIKY, BOSS, FACING, TARGET],
        "Hops on the spot, and at a hero that it sees.",
    ),
    class(
        "flyer",
        Kind::Flyer,
        Fixed(12, 11),
        "flyer",
        &[ENEMY_SPEED, PATH, PAUSE, HEALTH, DAMAGE, SPIKY, BOSS, FACING, TARGET],
        "Follows its path, or flies two tiles each way.",
    ),
    class(
        "shooter",
        Kind::Shooter,
        Fixed(12, 12),
        "shooter",
        &[SHOT_SPEED, EVERY, SIGHT, HEALTH, DAMAGE, SPIKY, BOSS, FACING, TARGET],
        "Stands, and shoots at a hero that it sees.",
    ),
    class(
        "chaser",
        Kind::Chaser,
        Fixed(12, 11),
        "chaser",
        &[CHASE_SPEED, SIGHT, HEALTH, DAMAGE, SPIKY, BOSS, FACING, TARGET],
        "Once it has seen a hero, finds its way round walls and up ledges, until it has lost sight for four seconds.",
    ),
    class(
        "room",
        Kind::Room,
        Drawn(16, 16),
        "",
        &[LOCK, SCROLL_X, SCROLL_Y],
        "Keeps the camera inside while the hero is. Of several, the smallest counts.",
    ),
    class(
        "pan",
        Kind::Pan,
        Drawn(16, 16),
        "",
        &[HOLD, TARGET],
        "When switched on, the camera goes to it, it switches on its own target, and the camera returns.",
    ),
    Class {
        since: RulesVersion::TWO,
        ..class(
            "saw",
            Kind::Saw,
            Fixed(12, 14),
            "saw",
            &[PATH, PATH_SPEED, PAUSE, DAMAGE],
            "Hurts at a touch, cannot be defeated, and follows its path if it has one.",
        )
    },
    Class {
        since: RulesVersion::TWO,
        ..class(
            "light",
            Kind::Light,
            Drawn(2, 2),
            "",
            &[RADIUS, COLOR, WAIT],
            "Lights the map's `darkness` around its middle.",
        )
    },
    UPGRADE,
    SAVEPOINT,
    SPEECH,
    MACE,
];

/// The stock classes that exist under some rules.
pub(crate) fn classes(rules: RulesVersion) -> impl Iterator<Item = &'static Class> + Clone {
    CLASSES.iter().filter(move |class| class.since.number() <= rules.number())
}

/// The stock class of this name, if there is one under these rules.
pub(crate) fn find(name: Name, rules: RulesVersion) -> Option<&'static Class> {
    classes(rules).find(|class| class.name == name.as_str())
}

/// What a class of a game's own can be built on: a stock class, or a plain enemy.
pub(crate) fn find_base(name: Name, rules: RulesVersion) -> Option<&'static Class> {
    const FOE: Class =
        class("enemy", Kind::Foe, Fixed(12, 12), "walker", &[HEALTH, DAMAGE, SPIKY, BOSS, FACING, TARGET], "");
    find(name, rules).or((name == FOE.name).then_some(&FOE))
}

pub(crate) fn is_locked(door: &Properties) -> bool {
    LOCKED.flag(door) || !KEY.text(door).is_empty()
}

/// A length in sixteenths of a tile, in whole pixels.
pub(crate) fn scaled(tile: i32, sixteenths: i32) -> i32 {
    ((tile * sixteenths + 8) / 16).max(1)
}

impl Class {
    /// Lists the properties that mean something to it under some rules.
    pub(crate) fn props_under(&self, rules: RulesVersion) -> impl Iterator<Item = &'static Prop> + Clone + use<> {
        let later = if rules.has_adventure_properties() { later_props(self.kind) } else { [&[][..]; _] };
        self.props.iter().chain(later.into_iter().flatten())
    }

    /// Whether an object of this class stops others from every side when the level starts.
    pub(crate) fn starts_solid(&self, properties: &Properties) -> bool {
        match self.kind {
            Kind::Crate | Kind::Breakable => true,
            Kind::Gate => !OPEN.flag(properties),
            Kind::Lift => SOLID.flag(properties),
            Kind::Door => {
                is_locked(properties) && TO.objects(properties).next().is_none() && MAP.text(properties).is_empty()
            }
            _ => false,
        }
    }

    pub(crate) fn stock_size(&self, tile: i32) -> Point {
        let (Fixed(w, h) | Drawn(w, h)) = self.size;
        Point::new(scaled(tile, w), scaled(tile, h))
    }
}
