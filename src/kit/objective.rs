//! What must be done before the goal appears.

use tilebeam::{Level, Matter};

use super::actors::properties;
use super::particles::Burst;
use super::vocabulary::{self, Kind};
use super::{Context, Phase, Platformer};

/// What is left is counted this seldom, since it means looking at every actor.
const COUNT_TICKS: u32 = 10;

impl Platformer {
    /// How many coins, enemies or bosses of the map's own are left, if that is the objective.
    pub(super) fn count_left(&self, level: &Level) -> Option<u32> {
        let placed = || self.world.iter().map(|(_, actor)| actor).filter(|actor| actor.origin(level).is_some());
        let count = match vocabulary::OBJECTIVE.text(&level.areas().first()?.properties) {
            "coins" => {
                placed().filter(|actor| actor.data.kind == Kind::Coin).count()
                    + self.world.tiles_left(level, Matter::COIN)
            }
            "enemies" => placed().filter(|actor| actor.data.kind.is_enemy()).count(),
            "boss" => placed().filter(|actor| vocabulary::BOSS.flag(properties(level, actor))).count(),
            _ => return None,
        };
        Some(count as u32)
    }

    pub(super) fn update_objective(&mut self, context: &mut Context) {
        if self.left.is_none() || !self.ticks.is_multiple_of(COUNT_TICKS) {
            return;
        }
        self.left = self.count_left(context.level).filter(|&left| left > 0);
        if self.left.is_none() {
            let goal =
                self.world.iter().find(|(_, actor)| actor.data.kind == Kind::Goal).map(|(_, goal)| goal.body.rect);
            context.tick.emit("objective");
            match goal {
                Some(goal) => self.particles.burst(context, Burst::Sparks, goal.center()),
                None => self.reach_goal(context),
            }
        }
    }

    pub(super) fn reach_goal(&mut self, context: &mut Context) {
        if self.is_won() {
            return;
        }
        if matches!(self.phase, Phase::Reading { .. }) && context.rom.rules().queues_interludes() {
            self.is_won_while_reading = true;
        } else {
            self.phase = Phase::Won { ticks: 0 };
        }
        context.tick.emit("goal");
    }
}
