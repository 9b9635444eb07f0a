//! Makes a route fit to be watched. The search finds one by wandering; this goes the same way in a hurry.
//!
//! It moves a crowd of states forward in step, a few ticks at a time, and keeps those that are furthest along the route.

use rustc_hash::{FxHashMap, FxHashSet};

use super::moves::Stretch;
use super::{Node, Solver};
use crate::console::{Game, Snapshot};
use crate::flow::Flow;
use crate::input::{Button, Buttons};
use crate::math::Point;

const STEP_TICKS: u8 = 6;
const CROWD: usize = 36;
/// So that the crowd has not all leapt before it finds that it should have waited.
const MOST_IN_A_PLACE: usize = 3;
/// A state is drawn towards where the route is this many ticks later.
const LOOK_AHEAD: usize = 40;

/// A region of the level, and what has been achieved.
type Place = (Point, u64);

struct Runner {
    node: u32,
    /// The last tick at which the route is in a place that this one has reached.
    along: usize,
    snapshot: Snapshot<Flow>,
}

pub(super) struct Polish {
    path: Vec<Point>,
    last_visits: FxHashMap<Place, usize>,
    crowd: Vec<Runner>,
}

impl Solver {
    fn choices(&self) -> Vec<Buttons> {
        let game = self.console.game().platformer();
        if !game.obeys_player() {
            return vec![Buttons::NONE.with(Button::A, !self.console.input().player(0).contains(Button::A))];
        }
        let abilities = game.abilities();
        let sides =
            [Buttons::NONE, Button::Right.into(), Button::Left.into()].map(|side| side.with(Button::B, abilities.run));
        let others = [
            (Buttons::NONE, true),
            (Button::A.into(), !abilities.top_down),
            (Button::X.into(), abilities.dash),
            (Button::Up.into(), true),
            (Button::Down.into(), abilities.top_down),
        ];
        let others = others.into_iter().filter(|&(_, allowed)| allowed);
        let alone =
            [(Button::Down.into(), true), (Button::Down | Button::A, true), (Button::Y.into(), abilities.shoot)];
        let alone = alone.into_iter().filter(|&(_, allowed)| allowed).map(|(buttons, _)| buttons);
        others.flat_map(|(other, _)| sides.map(|side| side | other)).chain(alone).collect()
    }

    fn begin_polish(&mut self) -> Option<Polish> {
        let mut path = Vec::new();
        let mut last_visits = FxHashMap::default();
        self.walk(|_, console| {
            last_visits.extend(super::place(console).map(|(place, _)| (place, path.len())));
            path.push(console.game().hero().map(|hero| hero.rect.center()).unwrap_or_default());
        })?;
        Some(Polish { path, last_visits, crowd: vec![Runner { node: 0, along: 0, snapshot: self.start.clone() }] })
    }

    /// Works a little on shortening the route that has been found. False once there is no more to gain, or no route.
    pub fn shorten(&mut self) -> bool {
        let Some(mut polish) = self.polish.take().or_else(|| self.begin_polish()) else { return false };
        let mut next = Vec::new();
        let mut seen = FxHashSet::default();
        for runner in std::mem::take(&mut polish.crowd) {
            self.console.restore(&runner.snapshot);
            let ticks = self.nodes[runner.node as usize].ticks + u32::from(STEP_TICKS);
            for buttons in self.choices().into_iter().filter(|_| (ticks as usize) < polish.path.len()) {
                let stretch: Stretch = (buttons, STEP_TICKS);
                self.console.restore(&runner.snapshot);
                self.hold(stretch);
                let node = Node { parent: runner.node, stretch, ticks };
                if self.console.game().platformer().is_won() {
                    self.nodes.push(node);
                    self.accept(self.nodes.len() as u32 - 1);
                    self.polish = Some(polish);
                    return false;
                }
                let game = self.console.game().platformer();
                let hero = game.player(0).and_then(|hero| game.world().get(hero)).filter(|_| !self.is_lost());
                let Some((hero, (place, _))) = hero.zip(super::place(&self.console)) else { continue };
                let along = polish.last_visits.get(&place).map_or(runner.along, |&tick| tick.max(runner.along));
                let away = polish.path[(along + LOOK_AHEAD).min(polish.path.len() - 1)] - hero.body.rect.center();
                let hurt = hero.health.map_or(0, |health| health.most - health.points);
                let cost = (hurt, usize::MAX - along, away.x.abs() + away.y.abs());
                // Of two that are alike the first is kept, which is the one with fewer buttons.
                let held = buttons.contains(Button::A) && (!game.obeys_player() || hero.body.velocity.y < 0.into());
                if seen.insert((
                    hero.body.rect.corner().cell(Point::splat(3)),
                    hero.body.velocity.y.signum(),
                    held,
                    place.1,
                    hurt,
                )) {
                    next.push((cost, place, node, along, self.console.snapshot()));
                }
            }
        }
        next.sort_by_key(|(cost, ..)| *cost);
        let mut counts = FxHashMap::<Place, usize>::default();
        for (_, place, node, along, snapshot) in next {
            let count = counts.entry(place).or_default();
            *count += 1;
            if *count <= MOST_IN_A_PLACE && polish.crowd.len() < CROWD {
                self.nodes.push(node);
                polish.crowd.push(Runner { node: self.nodes.len() as u32 - 1, along, snapshot });
            }
        }
        !self.polish.insert(polish).crowd.is_empty()
    }
}
