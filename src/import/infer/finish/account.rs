//! Says honestly how a level stands: how much of it can be reached, and whether its start and its end are sound.

use super::Draft;
use super::end::Plan;
use super::help::Ladder;
use crate::import::infer::finding::{Finding, Inference};
use crate::import::log::{Log, Place};
use crate::math::Point;

/// What the search has found, with whatever help the hero is given.
pub(super) struct Standing {
    floors: usize,
    reached_floors: usize,
    is_complete: bool,
    start_has_floor: bool,
    end_has_route: bool,
    /// The checkpoints that have no safe floor under them, and the doors that lead to such a place.
    perches: Vec<(Place, &'static str)>,
}

impl Standing {
    pub(super) fn of(draft: &Draft, ladder: &mut Ladder, plan: &Plan) -> Self {
        let floors = ladder.course().floors();
        let start = ladder.course().nearest_room(draft.level.start(), 1).unwrap_or(draft.level.start());
        let lands = ladder.course().landing(start).is_some();
        let mut perches = Vec::new();
        for placed in draft.spawns.iter() {
            let (feet, what) = match placed.spawn.exit {
                Some(feet) => (feet, "the place that the door leads to"),
                None if placed.spawn.class == "checkpoint" => (placed.spawn.rect.feet(), "the checkpoint"),
                None => continue,
            };
            // A place that has no room lies in a wall, or beyond what the search looks at.
            if let Some(room) = ladder.course().nearest_room(feet, 1)
                && ladder.course().landing(room).is_none()
            {
                perches.push((placed.place, what));
            }
        }
        let survey = ladder.survey(plan.help);
        Self {
            floors: floors.len(),
            reached_floors: floors.iter().filter(|&&floor| survey.reaches_floor(floor)).count(),
            is_complete: survey.is_complete,
            start_has_floor: lands,
            perches,
            end_has_route: plan.targets.is_empty() || plan.targets.iter().any(|&target| survey.reaches(target)),
        }
    }

    pub(super) fn report(&self, log: &mut Log, draft: &Draft, findings: &mut Vec<Finding>) {
        let percent = (self.reached_floors * 100).checked_div(self.floors).unwrap_or(0);
        let at_least = if self.is_complete { "" } else { "at least " };
        let subject = format!("{at_least}{percent}% of the places to stand");
        findings.push(
            Finding::new(&subject, "reachable from the start", Inference::Route, "")
                .counting(self.reached_floors as u64),
        );

        for &(place, what) in &self.perches {
            let help = "move it over the ground; until then, the hero comes back on the nearest safe floor";
            log.warn(place, format!("{what} has no safe floor under it"), help);
        }

        let start = draft.level.start() - draft.origin;
        let is_in_map = draft.level.area_at(draft.level.start() - Point::new(0, 1)).is_some();
        if !self.start_has_floor && !is_in_map {
            let message = format!("the start, at {},{}, is outside the map", start.x, start.y);
            log.warn(draft.place, message, "look at --start, the map's corrections and its `player`");
        } else if !self.start_has_floor {
            let message = format!("the start, at {},{}, has no safe floor under it", start.x, start.y);
            log.warn(draft.place, message, "move the start, or give what is under it the class `solid`");
        } else if !self.end_has_route && self.is_complete {
            let message = "no route from the start to the end was found";
            if draft.has_unknown_moves() {
                let meaning = "not traced, since the search leaves out upgrades, crouching, ledges and blows";
                findings.push(Finding::new("the way to the end", meaning, Inference::Route, ""));
            } else if draft.has_scripts {
                let meaning = "out of reach, unless a script opens a way";
                findings.push(Finding::new("the end", meaning, Inference::Route, ""));
            } else {
                log.warn(draft.place, message, "`tilebeam solve` tries the real game, and shows how far it gets");
            }
        }
    }
}
