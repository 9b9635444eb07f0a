//! Sees to it that a level can be played to an end, once its maps have been joined.
//!
//! `end` finds the level's exit, or gives it one. `help` finds the least that the hero must be given to get there.
//! `account` then says how much of the level can be reached, and warns of what cannot.

mod account;
mod end;
mod help;

use super::choose::{HeroFit, Sign};
use super::finding::{Finding, Inference};
use super::placed_spawn::PlacedSpawn;
use super::reading::Item;
use crate::import::corrections::{Corrections, End, HeroChanges};
use crate::import::log::{Log, Place};
use crate::kit::vocabulary::{self, HAS_HERO, OBJECTIVE};
use crate::level::{Level, Properties, Spawn, Value};
use crate::math::{Fx, Point, Rect};
use crate::reach::Moves;
use help::Ladder;

/// A level whose collision is complete, with all that is known of it. Everything is in the level's pixels.
pub(in crate::import) struct Draft<'a> {
    pub level: &'a mut Level,
    pub spawns: &'a mut Vec<PlacedSpawn>,
    /// Each sign, with the index of the map that it is in.
    pub signs: Vec<(usize, Sign)>,
    pub coins: Vec<Rect>,
    pub hero: HeroFit,
    /// The corrections to its first map.
    pub corrections: &'a Corrections,
    /// Where its first map lies, and where that was written.
    pub origin: Point,
    pub place: Place,
    /// Whether it was made for Tilebeam. Such a level is given no end and no help.
    pub is_ours: bool,
    /// Whether scripts may do what the search knows nothing of, such as ending the level or moving a wall.
    pub has_scripts: bool,
}

/// What has been decided about a level as a whole.
#[derive(Default)]
pub(in crate::import) struct Ending {
    pub findings: Vec<Finding>,
    /// The things that make up its end, each with the index of its map.
    pub used: Vec<(usize, Item)>,
    /// The hero's moves, as a correction would give them.
    pub hero: HeroChanges,
}

impl Draft<'_> {
    fn properties(&self) -> &Properties {
        &self.level.areas()[0].properties
    }

    fn player(&self) -> Option<&Spawn> {
        self.spawns.iter().find(|placed| placed.is_player()).map(|placed| &placed.spawn)
    }

    fn hero_size(&self) -> Point {
        self.player().map_or(self.hero.size, |player| player.rect.size())
    }

    /// Whether the author or the player has said how the hero moves.
    fn states_moves(&self) -> bool {
        let props = [vocabulary::JUMP_HEIGHT, vocabulary::DOUBLE_JUMP, vocabulary::WALL_JUMP, vocabulary::DASH];
        let states = |properties: &Properties| props.iter().any(|prop| properties.get(prop.name).is_some());
        self.corrections.hero.changes_moves()
            || states(self.properties())
            || self.player().is_some_and(|player| states(&player.properties))
    }

    /// Whether the hero has moves that the search does not model, or can find some.
    fn has_unknown_moves(&self) -> bool {
        let props = [vocabulary::CROUCH, vocabulary::LEDGE_GRAB, vocabulary::ATTACK];
        let maps = self.level.areas().iter().map(|map| &map.properties);
        let mut holders = maps.chain(self.player().map(|player| &player.properties));
        holders.any(|properties| props.iter().any(|prop| prop.flag(properties)))
            || self.spawns.iter().any(|placed| placed.spawn.class == "upgrade")
    }

    /// Returns the hero's moves before any help.
    fn moves(&self) -> Moves {
        let player = self.player().map_or(const { &Properties::NONE }, |player| &player.properties);
        let stated = Moves::stated(player, self.properties());
        let is_enlarged = self.hero.scale > 1.0 && stated == Moves::stated(&Properties::NONE, &Properties::NONE);
        self.corrections.hero.applied_to(if is_enlarged { self.hero.moves() } else { stated })
    }

    /// Writes the hero's moves where the kit reads them, as far as they differ from what is there.
    fn set_moves(&mut self, moves: Moves) {
        let player = self.player().map_or(const { &Properties::NONE }, |player| &player.properties);
        let old = Moves::stated(player, self.properties());
        let number = |number: f64| Value::Number(Fx::from_f64(number));
        let changes = [
            (vocabulary::WALK_SPEED, old.speed != moves.speed, number(moves.speed)),
            (vocabulary::JUMP_HEIGHT, old.jump_height != moves.jump_height, number(moves.jump_height)),
            (vocabulary::JUMP_TICKS, old.jump_ticks != moves.jump_ticks, number(moves.jump_ticks)),
            (vocabulary::DOUBLE_JUMP, old.double_jump != moves.double_jump, Value::Bool(moves.double_jump)),
            (vocabulary::WALL_JUMP, old.wall_jump != moves.wall_jump, Value::Bool(moves.wall_jump)),
        ];
        for (prop, has_changed, value) in changes {
            if has_changed {
                self.level.set_property(prop.name, value);
                for player in self.spawns.iter_mut().filter(|placed| placed.is_player()) {
                    player.spawn.properties.remove(prop.name);
                }
            }
        }
    }

    /// Adds a goal. If the map's art shows the place already, it has no picture.
    fn add_goal(&mut self, rect: Rect, is_unseen: bool, next_map: Option<(Place, String)>) {
        let area = self.level.area_at(rect.center()).unwrap_or(0);
        let mut spawn = Spawn { area, class: "goal".into(), rect, unseen: is_unseen, ..Spawn::default() };
        let mut place = self.place;
        if let Some((written_at, name)) = next_map {
            spawn.properties.set(vocabulary::NEXT.name, Value::Text(name));
            place = written_at;
        }
        let stock = vocabulary::find(spawn.class, crate::rules::RulesVersion::NEWEST);
        self.spawns.push(PlacedSpawn { spawn, place, rule: Inference::Route, stock });
    }

    /// Returns the box of our flag, standing at `feet`.
    fn flag_at(&self, feet: Point) -> Rect {
        Rect::standing_at(feet, Point::new(vocabulary::scaled(self.hero.unit, 12), 2 * self.hero.unit))
    }

    fn goals(&self) -> Vec<Rect> {
        self.spawns.iter().filter(|placed| placed.spawn.class == "goal").map(|placed| placed.spawn.rect).collect()
    }
}

/// Gives a level its end and its hero his moves.
pub(in crate::import) fn finish(log: &mut Log, mut draft: Draft) -> Ending {
    let mut ending = Ending::default();
    if !HAS_HERO.flag(draft.properties()) {
        return ending;
    }
    if let Some(end) = draft.corrections.goal {
        draft.spawns.retain(|placed| placed.spawn.class != "goal");
        draft.level.set_property(OBJECTIVE.name, Value::Text(if end == End::None { "none" } else { "goal" }.into()));
        if let End::At(feet) = end {
            draft.add_goal(draft.flag_at(feet + draft.origin), false, None);
            ending.findings.push(Finding::new(
                &format!("the point {},{}", feet.x, feet.y),
                "goal",
                Inference::Override,
                "",
            ));
        }
    }

    let (plan, standing) = {
        let mut ladder = Ladder::new(&draft);
        let plan = end::plan(&draft, &mut ladder);
        let standing = account::Standing::of(&draft, &mut ladder, &plan);
        (plan, standing)
    };
    let help = plan.help;
    end::carry_out(log, &mut draft, plan, &mut ending);
    ending.hero = help.as_correction(&draft);
    help.give(&mut draft, &mut ending.findings);
    standing.report(log, &draft, &mut ending.findings);
    ending
}
