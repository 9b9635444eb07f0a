//! The progress of a platform or a flyer along its path.

use serde::{Deserialize, Serialize};
use tilebeam::{Fx, Level, Point, Spawn, Vec2};

use super::vocabulary;

/// How far along its path something is.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Route {
    /// Which straight part of the path it is on. The count goes on through the way back.
    leg: usize,
    /// How far along that leg it is, in pixels.
    along: Fx,
    /// For how many more ticks it waits at an end.
    rest: u32,
}

impl Route {
    /// The points of the path that an object names, or else of its own shape.
    pub(super) fn points<'a>(level: &'a Level, spawn: &'a Spawn) -> &'a [Point] {
        let named = vocabulary::PATH.objects(&spawn.properties).find_map(|id| level.find_spawn(spawn.area, id));
        &named.map_or(spawn, |index| &level.spawns()[index]).path
    }

    /// Goes `distance` further, and gives the place, measured from the path's first point.
    pub(super) fn advance(&mut self, points: &[Point], distance: Fx, pause: u32) -> Point {
        let legs = points.len() - 1;
        // A closed path is gone round, and an open one is gone along and back.
        let round = if points[0] == points[legs] { legs } else { 2 * legs };
        let point = |index: usize| points[if index % round <= legs { index % round } else { round - index % round }];
        let span = |leg: usize| Vec2::from(point(leg + 1) - point(leg));
        if self.rest > 0 {
            self.rest -= 1;
        } else {
            self.along += distance;
        }
        for _ in 0..round {
            if self.along < span(self.leg).length() {
                break;
            }
            self.along -= span(self.leg).length();
            self.leg = (self.leg + 1) % round;
            if round > legs && self.leg.is_multiple_of(legs) && pause > 0 {
                self.along = Fx::ZERO;
                self.rest = pause;
            }
        }
        let gone = span(self.leg).with_length(self.along);
        point(self.leg) - points[0] + Point::new(gone.x.round(), gone.y.round())
    }
}
