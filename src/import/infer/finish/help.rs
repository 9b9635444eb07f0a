//! The ladder of help for a hero who cannot get to the end. The lowest rung that gets him there is taken.

use super::Draft;
use crate::import::corrections::HeroChanges;
use crate::import::infer::finding::{Finding, Inference};
use crate::import::infer::placed_spawn::PlacedSpawn;
use crate::kit::vocabulary::{KEY, LOCKED, THROW};
use crate::level::{Level, Spawn, Value};
use crate::math::{Fx, Point};
use crate::reach::{Course, Moves, Survey};

/// The searches of one level together look at about this many places, which takes about half a second.
const BUDGET: u64 = 5_000_000;

/// Help is tried at this share of the hero's speed, so that what it makes possible takes no perfect jump.
const SAFE_SPEED: f64 = 0.88;

/// Some help for the hero.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Help {
    /// How many times as high he jumps, and as fast he goes.
    jump: f64,
    speed: f64,
    double_jump: bool,
    wall_jump: bool,
    /// How many times as high the springs throw whose strength the map does not give.
    springs: f64,
    /// Whether the doors that were only guessed to be locked are left open.
    unlocks: bool,
}

const NONE: Help = Help { jump: 1.0, speed: 1.0, double_jump: false, wall_jump: false, springs: 1.0, unlocks: false };
/// From here up, springs are as strong as they get.
const SPRUNG: Help = Help { springs: 1.5, ..NONE };
const DOUBLE: Help = Help { double_jump: true, ..SPRUNG };

const RUNGS: [Help; 12] = [
    NONE,
    SPRUNG,
    Help { springs: 2.25, ..NONE },
    Help { jump: 1.25, ..SPRUNG },
    Help { jump: 1.55, ..SPRUNG },
    DOUBLE,
    Help { wall_jump: true, ..SPRUNG },
    Help { jump: 1.3, ..DOUBLE },
    Help { wall_jump: true, ..DOUBLE },
    Help { jump: 1.3, speed: 1.35, ..DOUBLE },
    Help { jump: 1.75, speed: 1.35, wall_jump: true, ..DOUBLE },
    Help { jump: 2.3, speed: 1.6, wall_jump: true, springs: 2.25, ..DOUBLE },
];

fn is_guessed_spring(placed: &PlacedSpawn) -> bool {
    placed.spawn.class == "spring" && placed.spawn.properties.get(THROW.name).is_none()
}

fn is_guessed_lock(placed: &PlacedSpawn) -> bool {
    placed.spawn.class == "door" && placed.rule.is_guess()
}

impl Help {
    pub(super) const NONE: Self = NONE;

    fn applied_to(self, moves: Moves) -> Moves {
        Moves {
            speed: moves.speed * self.speed,
            double_jump: moves.double_jump || self.double_jump,
            wall_jump: moves.wall_jump || self.wall_jump,
            ..moves.with_higher_jump(self.jump)
        }
    }

    /// Returns the correction that would give the hero the moves that he has with this help.
    pub(super) fn as_correction(self, draft: &Draft) -> HeroChanges {
        let moves = self.applied_to(draft.moves());
        let corrected = draft.corrections.hero;
        HeroChanges {
            size: None,
            jump: corrected.jump.or(Some(self.jump)),
            speed: corrected.speed.or(Some(self.speed)),
            double_jump: Some(moves.double_jump),
            wall_jump: Some(moves.wall_jump),
        }
    }

    fn change_fixture(self, placed: &PlacedSpawn, spawn: &mut Spawn) {
        if is_guessed_spring(placed) && self.springs > 1.0 {
            let height = THROW.number(&spawn.properties) * Fx::from_f64(self.springs);
            spawn.properties.set(THROW.name, Value::Number(height));
        }
        if is_guessed_lock(placed) && self.unlocks {
            spawn.properties.remove(LOCKED.name);
            spawn.properties.remove(KEY.name);
        }
    }

    /// Gives the help, and tells the player and the report of it.
    pub(super) fn give(self, draft: &mut Draft, findings: &mut Vec<Finding>) {
        draft.set_moves(self.applied_to(draft.moves()));
        for index in 0..draft.spawns.len() {
            let placed = &draft.spawns[index];
            if is_guessed_spring(placed) || is_guessed_lock(placed) {
                let mut spawn = placed.spawn.clone();
                self.change_fixture(placed, &mut spawn);
                draft.spawns[index].spawn = spawn;
            }
        }

        let gifts = [
            (self.jump > 1.0, "a higher jump"),
            (self.speed > 1.0, "more speed"),
            (self.double_jump, "a double jump"),
            (self.wall_jump, "a wall jump"),
        ];
        let gifts: Vec<&str> = gifts.into_iter().filter(|(is_given, _)| *is_given).map(|(_, gift)| gift).collect();
        let Some((last, others)) = gifts.split_last() else { return };
        let list = if others.is_empty() { (*last).to_owned() } else { format!("{} and {last}", others.join(", ")) };
        let otherwise = "set the map's `jump_height`, `double_jump` or `wall_jump`";
        let meaning = format!("given {list}, since the end is out of the stock hero's reach");
        findings.push(Finding::new("the hero", &meaning, Inference::Route, otherwise));
        draft.level.advise(&format!("Here you have {list}."));
    }
}

/// Surveys a level with each rung's help, as that is needed.
pub(super) struct Ladder<'a> {
    level: &'a Level,
    spawns: &'a [PlacedSpawn],
    hero_size: Point,
    moves: Moves,
    rungs: Vec<Help>,
    surveys: Vec<(Help, Survey)>,
    /// The course for the last help that changed the level itself, since most rungs can share one.
    course: (Help, Course<'a>),
    work: u64,
}

impl<'a> Ladder<'a> {
    pub(super) fn new(draft: &'a Draft) -> Self {
        let has_springs = draft.spawns.iter().any(is_guessed_spring);
        let mut rungs = vec![NONE];
        if !draft.is_ours && !draft.states_moves() {
            for rung in RUNGS {
                let rung = if has_springs { rung } else { Help { springs: 1.0, ..rung } };
                if !rungs.contains(&rung) {
                    rungs.push(rung);
                }
            }
        }
        let hero_size = draft.hero_size();
        let course = (NONE, course_with(draft.level, draft.spawns, hero_size, NONE));
        Self {
            level: draft.level,
            spawns: draft.spawns,
            hero_size,
            moves: draft.moves(),
            rungs,
            surveys: Vec::new(),
            course,
            work: 0,
        }
    }

    /// Returns the level as the hero with no help finds it.
    pub(super) fn course(&mut self) -> &mut Course<'a> {
        &mut self.course.1
    }

    pub(super) fn survey(&mut self, help: Help) -> &Survey {
        if let Some(index) = self.surveys.iter().position(|(known, _)| *known == help) {
            return &self.surveys[index].1;
        }
        if (self.course.0.springs, self.course.0.unlocks) != (help.springs, help.unlocks) {
            self.course = (help, course_with(self.level, self.spawns, self.hero_size, help));
        }
        let course = &mut self.course.1;
        let work_before = course.work;
        let mut moves = help.applied_to(self.moves);
        if moves != self.moves {
            moves.speed *= SAFE_SPEED;
        }
        let survey = course.survey(self.level.start(), moves);
        self.work += course.work - work_before;
        self.surveys.push((help, survey));
        &self.surveys[self.surveys.len() - 1].1
    }

    /// Returns the most help that may be given. A level that is too large to be searched through gets none.
    pub(super) fn most(&mut self) -> Help {
        if self.survey(NONE).is_complete { self.rungs[self.rungs.len() - 1] } else { NONE }
    }

    /// Returns the least help with which a survey passes a test. If none does, guessed locks are left open.
    pub(super) fn least_help(&mut self, passes: impl Fn(&Survey) -> bool) -> Option<Help> {
        if passes(self.survey(NONE)) {
            return Some(NONE);
        }
        let most = self.most();
        let has_guessed_locks = self.spawns.iter().any(is_guessed_lock);
        for unlocks in [false, true] {
            let most = Help { unlocks, ..most };
            if (unlocks && !has_guessed_locks) || !passes(self.survey(most)) {
                continue;
            }
            for rung in self.rungs.clone() {
                let rung = Help { unlocks, ..rung };
                if self.work <= BUDGET && passes(self.survey(rung)) {
                    return Some(rung);
                }
            }
            return Some(most);
        }
        None
    }
}

fn course_with<'a>(level: &'a Level, spawns: &[PlacedSpawn], hero_size: Point, help: Help) -> Course<'a> {
    let mut fixtures = Vec::new();
    for placed in spawns {
        let mut spawn = placed.spawn.clone();
        help.change_fixture(placed, &mut spawn);
        fixtures.push(spawn);
    }
    Course::new(level, &fixtures, hero_size, level.start())
}
