//! A level as the search sees it: a grid of places for the hero's feet.
//!
//! What a place is like is asked of the level's real collision, with the hero's real box, the first time that the
//! search comes to it. So a huge map costs only as much as the part of it that is explored.

use super::fixtures::Fixtures;
use super::flight::CELLS_PER_TILE;
use crate::level::{Changes, Level, Matter, Spawn, View};
use crate::math::{Grid, Point, Rect};

/// Only this many tiles across and down are looked at, around the point that the course is made for.
const MAX_WINDOW_TILES: Point = Point::new(4096, 1024);
/// A jump may go this many tiles above a map.
const HEADROOM_TILES: i32 = 6;
/// Looking for all places to stand tests at most this many cells. In a larger level it leaves out columns.
const MAX_SCANNED_CELLS: u64 = 400_000;

/// What a hero would meet at one place, as a set of flags.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Place(u16);

impl Place {
    /// The place has been looked at.
    const KNOWN: Self = Self(1);
    /// The hero's box is clear of walls.
    pub(super) const FITS: Self = Self(1 << 1);
    pub(super) const HURTS: Self = Self(1 << 2);
    /// There is solid ground under his feet.
    pub(super) const GROUND: Self = Self(1 << 3);
    /// There is something under his feet that he can also drop through.
    pub(super) const LEDGE: Self = Self(1 << 4);
    /// He can move in all directions, as on a ladder, in water, or in a map that is seen from above.
    pub(super) const FLOATS: Self = Self(1 << 5);
    /// The map is seen from above.
    pub(super) const FLAT: Self = Self(1 << 6);
    /// He touches a spring, a locked door or a door that leads somewhere.
    pub(super) const FIXTURE: Self = Self(1 << 7);
    /// His middle is within a map.
    pub(super) const INSIDE: Self = Self(1 << 8);
    pub(super) const FLOOR: Self = Self(Self::GROUND.0 | Self::LEDGE.0);

    /// Whether it has any of these flags.
    pub(super) fn has(self, flags: Self) -> bool {
        self.0 & flags.0 != 0
    }

    fn add_if(&mut self, flags: Self, applies: bool) {
        if applies {
            self.0 |= flags.0;
        }
    }
}

/// Converts between cells and pixels, for a hero of one size.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    /// The length of a tile in pixels, which need not be a multiple of [`CELLS_PER_TILE`].
    pub tile: i32,
    pub hero: Point,
}

impl Scale {
    /// Returns where the feet are in a cell.
    pub(super) fn feet(self, cell: Point) -> Point {
        let pixel = |cells: i32| (i64::from(cells) * i64::from(self.tile)).div_euclid(CELLS_PER_TILE.into()) as i32;
        Point::new(pixel(cell.x), pixel(cell.y))
    }

    /// Returns the last cell whose feet are neither right of a point nor below it.
    pub(super) fn cell(self, feet: Point) -> Point {
        let cells_per_tile = i64::from(CELLS_PER_TILE);
        let cell = |pixels: i32| ((i64::from(pixels) + 1) * cells_per_tile - 1).div_euclid(self.tile.into()) as i32;
        Point::new(cell(feet.x), cell(feet.y))
    }

    /// Returns the hero's box in a cell. His feet may be up to a cell above the floor, so it is cut short by half a one.
    pub(super) fn body(self, cell: Point) -> Rect {
        let height = (self.hero.y - self.tile / (2 * CELLS_PER_TILE)).max(1);
        Rect::standing_at(self.feet(cell), Point::new(self.hero.x, height))
    }

    /// Returns the cells in which the hero touches a box.
    pub(super) fn cells_touching(self, rect: Rect) -> Rect {
        let first = self.cell(Point::new(rect.x - self.hero.x / 2, rect.y)) + Point::splat(1);
        let last = self.cell(Point::new(rect.right() + self.hero.x / 2 - 1, rect.bottom() + self.hero.y - 1));
        Rect::from_edges(first.x, first.y, last.x + 1, last.y + 1)
    }
}

/// A level, for a hero of one size.
pub(crate) struct Course<'a> {
    level: &'a Level,
    pub(super) scale: Scale,
    pub(super) fixtures: Fixtures,
    places: Grid<Place>,
    /// Whether the level reaches beyond the part that is looked at.
    pub(super) is_cropped: bool,
    /// How many places have been looked at or passed through. Whoever tries many courses budgets with this.
    pub(crate) work: u64,
}

impl<'a> Course<'a> {
    /// Makes a course of a level's collision and of `spawns`, which need not be the level's own yet. Of a huge level, it
    /// takes the part around `focus`.
    pub(crate) fn new(level: &'a Level, spawns: &[Spawn], hero: Point, focus: Point) -> Self {
        let scale = Scale { tile: level.tile(), hero };
        let mut bounds = Rect::default();
        for area in level.areas() {
            bounds = bounds.union(area.bounds);
        }
        let first = scale.cell(bounds.corner()) - Point::new(0, HEADROOM_TILES * CELLS_PER_TILE);
        let last = scale.cell(Point::new(bounds.right(), bounds.bottom()));
        let whole = Rect::from_edges(first.x, first.y, last.x + 1, last.y + 1);
        let window = whole.intersection(Rect::centered_at(scale.cell(focus), MAX_WINDOW_TILES * CELLS_PER_TILE));

        let fixtures = Fixtures::of(level, spawns, scale, window);
        Self { level, scale, fixtures, places: Grid::new(window), is_cropped: window != whole, work: 0 }
    }

    /// Returns the cells that are looked at.
    pub(super) fn window(&self) -> Rect {
        self.places.bounds()
    }

    /// Returns what a hero would meet in a cell. Outside the window, he does not fit.
    #[inline]
    pub(super) fn place(&mut self, cell: Point) -> Place {
        let known = self.places.get(cell);
        if known.has(Place::KNOWN) || !self.window().contains(cell) {
            return known;
        }
        let place = self.look_at(cell);
        self.places.set(cell, place);
        place
    }

    fn touch(&self, rect: Rect, wanted: Matter) -> Matter {
        self.level.touch(rect, wanted, &Changes::default())
    }

    /// Returns the strip of pixels between the feet of one cell and those of the cell below.
    fn strip_below(&self, cell: Point) -> Rect {
        let body = self.scale.body(cell);
        let next_feet = self.scale.feet(cell + Point::new(0, 1));
        Rect::from_edges(body.x, body.bottom(), body.right(), next_feet.y)
    }

    fn look_at(&mut self, cell: Point) -> Place {
        self.work += 1;
        let mut place = Place::KNOWN;
        let body = self.scale.body(cell);
        let area = self.level.area_at(body.center()).map(|area| &self.level.areas()[area]);
        place.add_if(Place::INSIDE, area.is_some());

        // A wall that can be broken counts as open.
        let within = self.touch(body, Matter::ALL);
        if within.has(Matter::SOLID) && !within.has(Matter::BREAKABLE) {
            return place;
        }
        place.add_if(Place::FITS, true);

        let below = self.touch(self.strip_below(cell), Matter::ALL);
        let on_ladder_top = below.has(Matter::LADDER) && !within.has(Matter::LADDER);
        let is_soft = below.has(Matter::ONEWAY | Matter::BREAKABLE) || on_ladder_top;
        place.add_if(Place::GROUND, below.has(Matter::SOLID) && !below.has(Matter::BREAKABLE));
        place.add_if(Place::LEDGE, is_soft || self.fixtures.ledges.get(cell));
        place.add_if(Place::FIXTURE, self.fixtures.touched.get(cell));

        let is_flat = area.is_some_and(|area| area.view == View::Top);
        let middle = Rect::new(body.center().x, body.y, 1, body.h);
        let holds = Matter::LADDER | Matter::ROPE | Matter::WATER;
        place.add_if(Place::FLAT, is_flat);
        place.add_if(Place::FLOATS, is_flat || (within.has(holds) && self.touch(middle, holds) != Matter::NONE));

        if (within | below).has(Matter::HAZARD) {
            // As in the kit, a hazard must reach a little way in at the sides, and hurts when it is stood on.
            let reach_down = if place.has(Place::FLOOR) { self.strip_below(cell).h } else { 0 };
            let hurt_box = Rect { h: body.h + reach_down, ..body.grown(-self.scale.tile / 16, 0) };
            place.add_if(Place::HURTS, self.touch(hurt_box, Matter::HAZARD) != Matter::NONE);
        }
        place
    }

    /// Whether the hero can be in a cell without being hurt.
    pub(super) fn is_safe(&mut self, cell: Point) -> bool {
        let place = self.place(cell);
        place.has(Place::FITS) && !place.has(Place::HURTS)
    }

    /// Returns the nearest place to `feet` where the hero fits, within so many tiles. It prefers to go up.
    pub(crate) fn nearest_room(&mut self, feet: Point, tiles: i32) -> Option<Point> {
        let cell = self.scale.cell(feet);
        for distance in 0..=tiles * CELLS_PER_TILE {
            for (across, down) in [(0, -distance), (-distance, 0), (distance, 0), (0, distance)] {
                let moved = cell + Point::new(across, down);
                if self.place(moved).has(Place::FITS) {
                    return Some(self.scale.feet(moved));
                }
            }
        }
        None
    }

    /// Returns where a hero who is dropped at `feet` comes to rest, unless he is hurt or falls out of the level first.
    pub(crate) fn landing(&mut self, feet: Point) -> Option<Point> {
        let mut cell = self.scale.cell(feet);
        while self.is_safe(cell) {
            if self.place(cell).has(Place::FLOOR) || self.place(cell).has(Place::FLOATS) {
                return Some(self.scale.feet(cell));
            }
            cell.y += 1;
        }
        None
    }

    /// Lists the places inside the level where the hero can safely stand, about one for each tile of floor.
    pub(crate) fn floors(&mut self) -> Vec<Point> {
        let window = self.window();
        let columns_per_sample = (window.area().div_ceil(MAX_SCANNED_CELLS) as i32).max(CELLS_PER_TILE);
        // The samples are taken in the middles of tiles.
        let first_x = window.x + (CELLS_PER_TILE / 2 - window.x).rem_euclid(CELLS_PER_TILE);
        let mut floors = Vec::new();
        for x in (first_x..window.right()).step_by(columns_per_sample as usize) {
            for y in window.y..window.bottom() {
                let cell = Point::new(x, y);
                if self.may_be_floor(cell) && self.is_safe(cell) && self.is_floor(cell) {
                    floors.push(self.scale.feet(cell));
                }
            }
        }
        floors
    }

    /// A quick test that spares most cells from being looked at. Seen from above, one row in each tile is tried.
    fn may_be_floor(&self, cell: Point) -> bool {
        let Some(area) = self.level.area_at(self.scale.body(cell).center()) else { return false };
        if self.level.areas()[area].view == View::Top {
            return cell.y.rem_euclid(CELLS_PER_TILE) == 0;
        }
        self.touch(self.strip_below(cell), Matter::SOLID | Matter::ONEWAY) != Matter::NONE
    }

    /// Whether a cell is somewhere to stand within a map.
    pub(super) fn is_floor(&mut self, cell: Point) -> bool {
        let place = self.place(cell);
        place.has(Place::INSIDE) && (place.has(Place::FLOOR) || place.has(Place::FLAT))
    }
}
