//! Spreads out from the start, through every walk, climb and jump that the hero can make.
//!
//! Two heroes in the air at one place differ only in their [`Lift`], and the one with more can do all that the other
//! can. So the search keeps only the most lift that it has seen in each cell, and takes the states with the most first.
//! That way it comes to a cell only a few times, though millions of different jumps pass through it.

use super::course::{Course, Place};
use super::flight::{Flight, Lift, Moves};
use super::queue::{Motion, Queue, State};
use super::survey::{Foothold, Survey, Visit};
use crate::math::{Grid, Name, Point};

/// One search stops after this many states, which takes about a tenth of a second.
const MAX_STATES: usize = 900_000;
/// A jump still works this many cells past the end of a ledge.
const COYOTE_CELLS: i32 = 2;
/// As in the kit, a second jump and a jump off a wall rise by these parts of the first. Steering back to the wall
/// costs a little of the kit's four fifths.
const AIR_JUMP: f64 = 0.75;
const WALL_JUMP: f64 = 0.7;

const UP: Point = Point::new(0, -1);
const DOWN: Point = Point::new(0, 1);
const SIDES: [Point; 2] = [Point::new(-1, 0), Point::new(1, 0)];

/// The best states that one cell has seen.
#[derive(Clone, Copy, Default, PartialEq)]
struct Best {
    has_rested: bool,
    /// The most lift, by whether he rises and then by whether he has his second jump.
    lifts: [[Option<Lift>; 2]; 2],
}

impl Best {
    /// Notes a motion, and returns whether it can do anything that none before it could.
    fn improve(&mut self, motion: Motion) -> bool {
        let Motion::Flying { has_air_jump, lift } = motion else {
            return !std::mem::replace(&mut self.has_rested, true);
        };
        let [without_jump, with_jump] = &mut self.lifts[usize::from(lift > 0)];
        if *with_jump >= Some(lift) || (!has_air_jump && *without_jump >= Some(lift)) {
            return false;
        }
        *(if has_air_jump { with_jump } else { without_jump }) = Some(lift);
        true
    }
}

struct Search<'a, 'level> {
    course: &'a mut Course<'level>,
    moves: Moves,
    flight: Flight,
    /// The keys that have been found.
    keys: &'a [Name],
    best: Grid<Best>,
    queue: Queue,
    survey: Survey,
    /// The state that is being expanded.
    current: State,
}

impl Course<'_> {
    /// Finds where a hero with these moves can get to from `feet`.
    pub(crate) fn survey(&mut self, feet: Point, moves: Moves) -> Survey {
        // Each key that is found opens doors, so the search is made again with it.
        let mut keys = Vec::new();
        loop {
            let survey = Search::run(self, feet, moves, &keys);
            let keys_before = keys.len();
            for key in &self.fixtures.keys {
                let is_needed = self.fixtures.locks.iter().any(|lock| lock.key == key.key);
                if is_needed && !keys.contains(&key.key) && survey.first_visit(key.cells).is_some() {
                    keys.push(key.key);
                }
            }
            if keys.len() == keys_before || !survey.is_complete {
                return survey;
            }
        }
    }
}

impl<'a, 'level> Search<'a, 'level> {
    fn run(course: &'a mut Course<'level>, feet: Point, moves: Moves, keys: &'a [Name]) -> Survey {
        let start = course.nearest_room(feet, 1).unwrap_or(feet);
        let start = course.scale.cell(start);
        let mut search = Self {
            moves,
            flight: Flight::new(&moves),
            keys,
            best: Grid::new(course.window()),
            queue: Queue::default(),
            survey: Survey::new(course.scale, course.window(), start),
            current: State { motion: Motion::Resting, visit: 0 },
            course,
        };
        search.step_to(start);
        while search.survey.visits.len() < MAX_STATES
            && let Some(state) = search.queue.pop()
        {
            search.current = state;
            let cell = search.survey.visits[state.visit as usize].cell;
            match state.motion {
                Motion::Resting => search.expand_rest(cell),
                Motion::Flying { has_air_jump, lift } => search.expand_flight(cell, has_air_jump, lift),
            }
        }
        search.course.work += search.survey.visits.len() as u64;
        search.survey.is_complete = search.queue.is_empty() && !search.course.is_cropped;
        search.survey
    }

    /// Whether the hero can enter a cell: he fits, is not hurt, and is not stopped by a locked door.
    #[inline]
    fn is_open(&mut self, cell: Point) -> bool {
        let place = self.course.place(cell);
        if !place.has(Place::FITS) || place.has(Place::HURTS) {
            return false;
        }
        let mut locks = self.course.fixtures.locks.iter();
        !place.has(Place::FIXTURE) || !locks.any(|lock| lock.cells.contains(cell) && !self.keys.contains(&lock.key))
    }

    /// Queues a state that follows from the current one, unless its cell has seen one as good.
    fn push(&mut self, cell: Point, motion: Motion) {
        let mut best = self.best.get(cell);
        if !best.improve(motion) {
            return;
        }
        self.best.set(cell, best);

        let parent = self.current.visit;
        let steps = self.survey.visits[parent as usize].steps + 1;
        let visit = self.survey.add(Visit { cell, parent, steps });
        if motion == Motion::Resting && self.course.is_floor(cell) {
            self.survey.footholds.push(Foothold { feet: self.course.scale.feet(cell), steps });
        }
        self.queue.push(State { motion, visit }, self.current.motion);
    }

    fn leap(&mut self, cell: Point, tiles: f64, has_air_jump: bool) {
        let lift = self.flight.launch(tiles);
        self.push(cell, Motion::Flying { has_air_jump, lift });
    }

    fn supports(&mut self, cell: Point) -> bool {
        let place = self.course.place(cell);
        place.has(Place::FLOOR) || place.has(Place::FLOATS)
    }

    /// Walks or climbs into a cell, and starts to fall if there is nothing in it to rest on.
    fn step_to(&mut self, cell: Point) {
        if self.supports(cell) {
            self.push(cell, Motion::Resting);
        } else {
            self.push(cell, Motion::Flying { has_air_jump: self.moves.double_jump, lift: 0 });
        }
    }

    /// Returns the open cell to one side. As in the kit, a step of one cell up is no obstacle.
    fn beside(&mut self, cell: Point, side: Point) -> Option<Point> {
        if self.is_open(cell + side) {
            return Some(cell + side);
        }
        let is_step = self.is_open(cell + UP) && self.is_open(cell + side + UP);
        is_step.then_some(cell + side + UP)
    }

    fn expand_rest(&mut self, cell: Point) {
        let place = self.course.place(cell);
        for side in SIDES {
            if let Some(next) = self.beside(cell, side) {
                self.walk(next, side);
            }
        }
        if place.has(Place::FLOATS) && self.is_open(cell + UP) {
            self.step_to(cell + UP);
        }
        if !place.has(Place::GROUND) && self.is_open(cell + DOWN) {
            self.step_to(cell + DOWN);
        }
        if !place.has(Place::FLAT) {
            self.leap(cell, self.moves.jump_height, self.moves.double_jump);
        }
        self.use_fixtures(cell);
    }

    /// Walks into a cell. The hero follows a slope down, and at a ledge he can still jump a little way past it.
    fn walk(&mut self, cell: Point, side: Point) {
        if self.supports(cell) {
            return self.push(cell, Motion::Resting);
        }
        if self.is_open(cell + DOWN) && self.supports(cell + DOWN) {
            return self.push(cell + DOWN, Motion::Resting);
        }
        self.step_to(cell);
        for distance in 0..COYOTE_CELLS {
            let beyond = cell + side * distance;
            if !self.is_open(beyond) {
                break;
            }
            self.leap(beyond, self.moves.jump_height, self.moves.double_jump);
        }
    }

    fn use_fixtures(&mut self, cell: Point) {
        if !self.course.place(cell).has(Place::FIXTURE) {
            return;
        }
        let fixtures = &self.course.fixtures;
        let spring = fixtures.springs.iter().find(|spring| spring.cells.contains(cell));
        let passage = fixtures.passages.iter().find(|passage| passage.cells.contains(cell));
        let exit = passage.map(|passage| passage.exit);
        if let Some(spring) = spring {
            // A spring's height counts from its foot, and the hero may have touched its top.
            let touched_at = f64::from(spring.cells.bottom() - cell.y) / f64::from(spring.cells.h);
            self.leap(cell, (spring.height - touched_at).max(0.25), self.moves.double_jump);
        }
        if let Some(exit) = exit
            && self.current.motion == Motion::Resting
            && self.is_open(exit)
        {
            self.step_to(exit);
        }
    }

    fn expand_flight(&mut self, cell: Point, has_air_jump: bool, lift: Lift) {
        if self.course.place(cell).has(Place::FLOATS) {
            self.push(cell, Motion::Resting);
        }
        if lift > 0 {
            // Letting go of the button ends the rise.
            self.push(cell, Motion::Flying { has_air_jump, lift: 0 });
        } else {
            self.use_fixtures(cell);
            self.fly(cell, 1, has_air_jump, self.flight.after_one_cell(lift));
            self.leap_in_air(cell, has_air_jump);
        }

        let (down, next_lift) = self.flight.step(lift);
        self.fly(cell, down, has_air_jump, next_lift);
        for side in SIDES {
            if let Some(next) = self.beside(cell, side) {
                self.fly(next, down, has_air_jump, next_lift);
            }
        }
    }

    fn leap_in_air(&mut self, cell: Point, has_air_jump: bool) {
        if has_air_jump {
            self.leap(cell, self.moves.jump_height * AIR_JUMP, false);
        }
        if !self.moves.wall_jump {
            return;
        }
        for side in SIDES {
            // The unseen walls at the level's ends are not for climbing.
            let is_in_level = self.course.place(cell + side * 2).has(Place::INSIDE);
            if is_in_level && !self.course.place(cell + side).has(Place::FITS) {
                self.leap(cell, self.moves.jump_height * WALL_JUMP, has_air_jump);
            }
        }
    }

    /// Goes some cells down, or up if that is negative, until a floor or a ceiling is in the way.
    fn fly(&mut self, mut cell: Point, down: i32, has_air_jump: bool, mut lift: Lift) {
        for _ in 0..-down {
            if !self.is_open(cell + UP) {
                lift = 0;
                break;
            }
            cell += UP;
        }
        for _ in 0..down {
            if self.course.place(cell).has(Place::FLOOR) {
                break;
            }
            if !self.is_open(cell + DOWN) {
                return;
            }
            cell += DOWN;
        }
        if lift <= 0 && self.course.place(cell).has(Place::FLOOR) {
            self.push(cell, Motion::Resting);
        } else {
            self.push(cell, Motion::Flying { has_air_jump, lift });
        }
    }
}
