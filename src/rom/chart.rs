//! The pictures from which the map screen is put together.

use crate::math::{Point, Rect};
use crate::ppu::Picture;

/// The maps of a level, drawn small. A level with only one map has none.
#[derive(Clone, Default)]
pub(crate) struct Chart {
    /// There is one for each area of the level.
    pub rooms: Vec<ChartRoom>,
}

#[derive(Clone, Copy)]
pub(crate) struct ChartRoom {
    /// The maps of a world share page 0. Each map that only doors lead to has a page of its own.
    pub page: usize,
    /// Where the picture goes on its page.
    pub place: Rect,
    pub picture: Picture,
}

impl Chart {
    /// Returns the part of a screen that the rooms may take. The rest is for a frame, and for a row of text at each end.
    pub(crate) fn room_on(screen: Point, text_scale: i32) -> Rect {
        Rect::at(Point::ZERO, screen).grown(-12 * text_scale, -23 * text_scale)
    }
}

impl ChartRoom {
    /// Returns where a point of a map that has these bounds is on its page.
    pub(crate) fn project(&self, bounds: Rect, at: Point) -> Point {
        let along = |offset: i32, length: i32, drawn: i32| {
            (i64::from(offset.clamp(0, length)) * i64::from(drawn) / i64::from(length.max(1))) as i32
        };
        let offset = at - bounds.corner();
        self.place.corner()
            + Point::new(along(offset.x, bounds.w, self.place.w), along(offset.y, bounds.h, self.place.h))
    }
}
