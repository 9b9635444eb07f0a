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
        let path = Path::new(points);
        if self.rest > 0 {
            self.rest -= 1;
        } else {
            self.along += distance;
        }
        for _ in 0..path.round {
            if self.along < path.span(self.leg).length() {
                break;
            }
            self.along -= path.span(self.leg).length();
            self.leg = (self.leg + 1) % path.round;
            if path.has_ends() && self.leg.is_multiple_of(path.legs) && pause > 0 {
                self.along = Fx::ZERO;
                self.rest = pause;
            }
        }
        self.place(path)
    }

    /// Does what advancing by `speed` on each of `ticks` would, in a time that does not depend on how many they are.
    pub(super) fn skip(&mut self, points: &[Point], speed: Fx, pause: u32, mut ticks: u32) -> Point {
        let path = Path::new(points);
        let one_way = path.length(0..path.legs);
        if speed <= Fx::ZERO || one_way == Fx::ZERO {
            return self.place(path);
        }
        if !path.has_ends() || pause == 0 {
            let distance = speed * i32::try_from(ticks).unwrap_or(i32::MAX);
            let round = path.length(0..path.round);
            return self.advance(points, distance - round * (distance / round).floor(), 0);
        }
        ticks %= ticks_to_cover(one_way, speed).saturating_add(pause).saturating_mul(2);
        while ticks > 0 {
            let rested = ticks.min(self.rest);
            self.rest -= rested;
            ticks -= rested;
            let next_end = (self.leg / path.legs + 1) * path.legs;
            let moving = ticks.min(ticks_to_cover(path.length(self.leg..next_end) - self.along, speed).max(1));
            if moving > 0 {
                self.advance(points, speed * i32::try_from(moving).unwrap_or(i32::MAX), pause);
            }
            ticks -= moving;
        }
        self.place(path)
    }

    fn place(&self, path: Path) -> Point {
        let gone = path.span(self.leg).with_length(self.along);
        path.point(self.leg) - path.points[0] + Point::new(gone.x.round(), gone.y.round())
    }
}

fn ticks_to_cover(distance: Fx, speed: Fx) -> u32 {
    let whole = (distance / speed).floor();
    whole.unsigned_abs() + u32::from(speed * whole < distance)
}

/// A path of two or more points. A closed one is gone round, and an open one is gone along and back.
#[derive(Clone, Copy)]
struct Path<'a> {
    points: &'a [Point],
    /// How many straight parts it has, and how many of them make a round trip.
    legs: usize,
    round: usize,
}

impl<'a> Path<'a> {
    fn new(points: &'a [Point]) -> Self {
        let legs = points.len() - 1;
        Self { points, legs, round: if points[0] == points[legs] { legs } else { 2 * legs } }
    }

    fn has_ends(self) -> bool {
        self.round > self.legs
    }

    fn point(self, index: usize) -> Point {
        let index = index % self.round;
        self.points[if index <= self.legs { index } else { self.round - index }]
    }

    fn span(self, leg: usize) -> Vec2 {
        Vec2::from(self.point(leg + 1) - self.point(leg))
    }

    fn length(self, legs: std::ops::Range<usize>) -> Fx {
        let mut length = Fx::ZERO;
        for leg in legs {
            length += self.span(leg).length();
        }
        length
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn skipping_gives_what_advancing_tick_by_tick_does() {
        let mut rng = tilebeam::Rng::new(3);
        for _ in 0..500 {
            let mut points: Vec<Point> =
                (0..rng.range(2..=5)).map(|_| Point::new(rng.range(-90..=90), rng.range(-90..=90))).collect();
            if rng.one_in(3) {
                points.push(points[0]);
            }
            let speed = Fx::ratio(rng.range(1..=50), 7);
            let pause = [0, 1, 30][rng.range(0..=2) as usize];
            let mut stepped = Route::default();
            let mut skipped = Route::default();
            for _ in 0..3 {
                let ticks = rng.range(1..=900).unsigned_abs();
                let place = (0..ticks).fold(None, |_, _| Some(stepped.advance(&points, speed, pause)));
                assert_eq!(Some(skipped.skip(&points, speed, pause, ticks)), place);
                assert_eq!(skipped.rest, stepped.rest);
            }
        }
    }
}
