//! How a layer is turned, zoomed or laid flat.
//!
//! Each line of the screen shows a straight path across the layer, which is given by where it starts and how far it goes
//! with each pixel. The same step on every line turns and zooms the layer. Steps that shrink down the screen lay it flat,
//! like the floors of the SNES's Mode 7. `sampler` follows the paths.

use crate::math::{Fx, Point, Vec2};

const HALF: Fx = Fx::ratio(1, 2);

/// The path across a layer that one line of the screen shows.
///
/// Column `x` shows the layer's pixel at `start + step * x`, moved by the layer's scroll and the line's shift.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AffineLine {
    /// The place in the layer that the leftmost pixel shows.
    pub start: Vec2,
    /// How far that place moves from one pixel to the next.
    pub step: Vec2,
}

impl AffineLine {
    /// The path of line `y` of a layer that is neither turned nor zoomed.
    pub(super) fn straight(y: usize) -> Self {
        Self { start: Vec2::new(0, y as i32), step: Vec2::new(1, 0) }
    }

    /// The path of line `y` of a layer that is turned clockwise and zoomed about a point of the screen.
    pub(super) fn turned(y: usize, center: Point, direction: Vec2, scale: Fx) -> Self {
        let cos = direction.x / scale;
        let sin = direction.y / scale;
        // A pixel shows whatever lies under its middle.
        let across = HALF - center.x.into();
        let down = HALF + (y as i32).into() - center.y.into();
        let start_x = Fx::int(center.x) + cos * across + sin * down;
        let start_y = Fx::int(center.y) - sin * across + cos * down;
        Self { start: Vec2::new(start_x, start_y), step: Vec2::new(cos, -sin) }
    }
}

/// Returns the vector of length 1 that points some turns clockwise from the right.
pub(super) fn direction(turns: Fx) -> Vec2 {
    let quarter_turn = Fx::ratio(1, 4);
    Vec2::new((turns + quarter_turn).sin_turns(), turns.sin_turns())
}

/// An eye above a layer that lies flat. Give it to [`Layer::lay_flat`](crate::Layer::lay_flat).
///
/// ```
/// use tilebeam::{FloorCamera, Fx, Point, Vec2};
///
/// // It looks to the right from 20 pixels up, and the horizon is on line 60.
/// let camera = FloorCamera::new(Vec2::ZERO, Fx::ZERO, Fx::int(20), 60);
/// assert_eq!(camera.project(Vec2::new(100, 0), 320), Some((Point::new(160, 100), Fx::int(2))));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FloorCamera {
    /// The place in the layer that it is above.
    pub position: Vec2,
    /// The way that it looks, in turns clockwise from the right.
    pub turns: Fx,
    /// How many of the layer's pixels it is above the layer.
    pub height: Fx,
    /// The line of the screen where the floor begins.
    pub horizon: i32,
    /// The distance at which things have their true size. A smaller one gives a wider view. It starts at 200.
    pub focal_length: Fx,
}

impl FloorCamera {
    /// Makes a camera with the usual focal length.
    pub const fn new(position: Vec2, turns: Fx, height: Fx, horizon: i32) -> Self {
        Self { position, turns, height, horizon, focal_length: Fx::int(200) }
    }

    /// Returns where a place on the floor is on a screen of this width, and how much to scale a sprite that stands
    /// there. A place that is not in front of the camera has neither.
    pub fn project(&self, place: Vec2, screen_width: i32) -> Option<(Point, Fx)> {
        let forward = direction(self.turns);
        let away = place - self.position;
        let depth = away.x * forward.x + away.y * forward.y;
        if depth < Fx::ONE {
            return None;
        }
        let rightwards = away.y * forward.x - away.x * forward.y;
        let scale = self.focal_length / depth;
        let x = Fx::ratio(screen_width, 2) + rightwards * scale;
        let y = Fx::int(self.horizon) + self.height * scale;
        Some((Point::new(x.floor(), y.floor()), scale))
    }

    /// Returns the path of a line that is at or below the horizon. `forward` is the camera's direction.
    pub(super) fn line(&self, y: usize, forward: Vec2, screen_width: i32) -> AffineLine {
        // By similar triangles, a pixel of this line covers this many of the floor's.
        let pixel_size = self.height / (HALF + (y as i32).into() - self.horizon.into());
        let depth = pixel_size * self.focal_length;
        let step = Vec2::new(-forward.y * pixel_size, forward.x * pixel_size);
        let from_middle = HALF - Fx::ratio(screen_width, 2);
        let start_x = self.position.x + forward.x * depth + step.x * from_middle;
        let start_y = self.position.y + forward.y * depth + step.y * from_middle;
        AffineLine { start: Vec2::new(start_x, start_y), step }
    }
}
