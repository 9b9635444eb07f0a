//! The versions of the rules, and every difference between them.
//!
//! A replay is only a list of buttons, so it plays back truly only if the engine does exactly what it did when the
//! replay was made. Each change to how games play therefore belongs to a version of the rules, and the old way stays.
//! A [`Rom`](crate::Rom) carries its version, and the importer, the kit and scripts ask it.
//!
//! Each difference is a method here, named for what it changes, with the reason in its comment. A new stock class, sprite
//! or script function needs none, since it carries the version that it came with. `docs/contributing.md` has the steps.

use std::fmt;
use std::str::FromStr;

/// A version of the rules: of how maps are understood, how the platformer moves, and what scripts can do.
///
/// A released version never changes. The default is [`ONE`](Self::ONE), so that a program keeps its behaviour until it
/// asks for a later one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RulesVersion(u32);

/// A version of the rules that this release does not have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this release has the rules 1 to {}", RulesVersion::NEWEST)]
#[non_exhaustive]
pub struct UnknownRules;

impl RulesVersion {
    /// The rules of release 1.
    pub const ONE: Self = Self(1);
    /// The rules that followed them.
    pub const TWO: Self = Self(2);
    /// The latest rules of this release, which `tilebeam new` gives to a project.
    pub const NEWEST: Self = Self::TWO;

    /// The version with this number.
    pub const fn new(number: u32) -> Result<Self, UnknownRules> {
        if Self::ONE.0 <= number && number <= Self::NEWEST.0 { Ok(Self(number)) } else { Err(UnknownRules) }
    }

    /// The number by which manifests, files and `--rules` name it.
    pub const fn number(self) -> u32 {
        self.0
    }

    /// Whether it is `other` or a later version. A script function uses this to say when it was added.
    pub(crate) const fn includes(self, other: Self) -> bool {
        self.0 >= other.0
    }

    pub(crate) const fn newer_of(self, other: Self) -> Self {
        if self.includes(other) { self } else { other }
    }
}

/// The differences.
impl RulesVersion {
    /// Whether the importer still mends a map once it has more warnings than it lists: whether it looks for misplaced
    /// files, and lifts actors out of walls. Rules 1 gave up there, so an unrelated warning could remove an enemy.
    pub(crate) const fn mends_despite_many_warnings(self) -> bool {
        self.includes(Self::TWO)
    }

    /// Whether a map is read by trying which way of reading it can be played, and is given an end, help for its hero
    /// and its player's corrections. Rules 1 takes the first rule that matches, however absurd the result.
    pub(crate) const fn reads_maps_by_play(self) -> bool {
        self.includes(Self::TWO)
    }

    /// Whether a missing file is also looked for in the folders beside the map's own.
    pub(crate) const fn searches_sibling_folders(self) -> bool {
        self.includes(Self::TWO)
    }

    /// Whether a locked door with the map's own art vanishes when it is opened, with the other pieces of the same
    /// door. Under rules 1 it still looked shut, and each piece took a key.
    #[doc(hidden)]
    pub const fn opens_doors_in_pieces(self) -> bool {
        self.includes(Self::TWO)
    }

    /// Whether texts, pans and speeches wait their turn. Under rules 1 one was lost to another, or to a death or a door.
    #[doc(hidden)]
    pub const fn queues_interludes(self) -> bool {
        self.includes(Self::TWO)
    }

    /// Whether every press that comes during hit-stop counts once it is over. Rules 1 kept only those of the jump button.
    #[doc(hidden)]
    pub const fn keeps_presses_in_hit_stop(self) -> bool {
        self.includes(Self::TWO)
    }

    /// Whether one-way floors and lifts hold a body that is climbing, rising slowly, or coming at a slope from the side.
    #[doc(hidden)]
    pub const fn floors_always_hold(self) -> bool {
        self.includes(Self::TWO)
    }

    /// Whether a jump, a blow or a stroke leaves alone a hero who is already rising faster than it would throw him.
    #[doc(hidden)]
    pub const fn keeps_stronger_push(self) -> bool {
        self.includes(Self::TWO)
    }

    /// Whether a hero whose checkpoint has no safe floor comes back on the nearest one that there is.
    #[doc(hidden)]
    pub const fn respawns_on_safe_ground(self) -> bool {
        self.includes(Self::TWO)
    }

    /// Whether a platform that wakes makes up the time that it has slept. Under rules 1, its place depended on the camera.
    #[doc(hidden)]
    pub const fn keeps_paths_in_step(self) -> bool {
        self.includes(Self::TWO)
    }

    /// Whether a hero who is so fast that he goes clean through a trigger, a checkpoint or a goal still touches it.
    #[doc(hidden)]
    pub const fn touches_what_is_passed(self) -> bool {
        self.includes(Self::TWO)
    }

    /// Whether a script's class has its accents composed, as a keyboard types them, however its file's name is stored.
    pub(crate) const fn composes_class_names(self) -> bool {
        self.includes(Self::TWO)
    }

    /// Whether a map's `darkness`, `lantern`, `dither` and `actors` mean anything. An older game may use those names.
    #[doc(hidden)]
    pub const fn has_later_map_properties(self) -> bool {
        self.includes(Self::TWO)
    }

    /// Whether the properties in `kit/vocabulary/adventure.rs` mean anything, such as `attack`, `remember` and `speaker`.
    /// An older game may use those names.
    #[doc(hidden)]
    pub const fn has_adventure_properties(self) -> bool {
        self.includes(Self::TWO)
    }

    /// Whether a text is shown a few rows at a time. Under rules 1 a page was a paragraph, however long.
    #[doc(hidden)]
    pub const fn pages_long_texts(self) -> bool {
        self.includes(Self::TWO)
    }

    /// Whether `{a}` in a text stands for the key of button A.
    #[doc(hidden)]
    pub const fn names_keys_in_text(self) -> bool {
        self.includes(Self::TWO)
    }

    /// Whether the status bar and the boxes take sprites such as `hud-heart` and `ui-frame`, and make room for all they hold.
    #[doc(hidden)]
    pub const fn styles_interface(self) -> bool {
        self.includes(Self::TWO)
    }

    /// Whether each map of a level has its own script and properties, and is noted as visited. Under rules 1 only the
    /// first map's counted.
    #[doc(hidden)]
    pub const fn treats_maps_as_rooms(self) -> bool {
        self.includes(Self::TWO)
    }

    /// Whether Select is left to a game that has no tools. Under rules 1 it opened the free camera all the same.
    #[doc(hidden)]
    pub const fn leaves_select_to_game(self) -> bool {
        self.includes(Self::TWO)
    }

    /// Whether the hero's script hears of his moves, can take away his gravity, and keeps its sprite on him when he is hurt.
    #[doc(hidden)]
    pub const fn lets_scripts_own_hero(self) -> bool {
        self.includes(Self::TWO)
    }

    /// Whether coins, signs and the like move by the velocity that a script gives them.
    pub(crate) const fn moves_inert_actors(self) -> bool {
        self.includes(Self::TWO)
    }

    /// Whether a script is stopped when it sets a property to no effect.
    pub(crate) const fn refuses_idle_writes(self) -> bool {
        self.includes(Self::TWO)
    }

    /// Whether a class's constant `TOUCHES` says whom it touches.
    pub(crate) const fn reads_touches(self) -> bool {
        self.includes(Self::TWO)
    }

    /// Whether a script is refused if it has a call such as `push(level.items, 1)`, which has no effect.
    pub(crate) const fn refuses_changes_to_copies(self) -> bool {
        self.includes(Self::TWO)
    }

    /// Whether an Aseprite file's reference layers are left out and its cels' opacities obeyed. Those change outlines,
    /// and so the shapes of hazards and actors.
    pub(crate) const fn draws_aseprite_in_full(self) -> bool {
        self.includes(Self::TWO)
    }

    /// Whether a file property in a template, a tileset or a manifest is counted from that file, rather than from the map.
    pub(crate) const fn resolves_files_from_their_holder(self) -> bool {
        self.includes(Self::TWO)
    }

    /// Whether the defaults that Tiled's export has written into a map count as unset.
    pub(crate) const fn drops_resolved_defaults(self) -> bool {
        self.includes(Self::TWO)
    }

    /// How many players there can be. Rules 1 has no buttons for a third.
    #[doc(hidden)]
    pub const fn players(self) -> usize {
        if self.includes(Self::TWO) { 4 } else { 2 }
    }

    /// Whether any player can pause and steer the menus, and whether chasers and actors' scripts go by the nearest hero.
    /// Under rules 1 those all went by the first player.
    #[doc(hidden)]
    pub const fn treats_players_alike(self) -> bool {
        self.includes(Self::TWO)
    }

    /// Whether a recording's loop tag may be a time. Under rules 1 such a tag was ignored.
    pub(crate) const fn reads_loop_tags_as_times(self) -> bool {
        self.includes(Self::TWO)
    }
}

impl Default for RulesVersion {
    fn default() -> Self {
        Self::ONE
    }
}

impl fmt::Display for RulesVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for RulesVersion {
    type Err = UnknownRules;

    fn from_str(text: &str) -> Result<Self, UnknownRules> {
        let number = text.trim().parse().map_err(|_| UnknownRules)?;
        Self::new(number)
    }
}
