//! What a level's objects do for a route.
//!
//! The search knows nothing of time, so whatever moves is taken to be everywhere that it can go. A lift is a ledge all
//! along its path, and so is a crate wherever it can be pushed. Gates count as open, since something will open them.

use super::course::Scale;
use super::flight::CELLS_PER_TILE;
use crate::kit::vocabulary::{self, Kind};
use crate::level::{Changes, Level, Matter, Spawn};
use crate::math::{Grid, Name, Point, Rect};
use crate::rules::RulesVersion;

/// A crate is followed for this many tiles to each side.
const MAX_PUSH_TILES: i32 = 32;
/// Objects mark at most this many cells, which bounds the work for a map with thousands of long lifts.
const MAX_MARKED_CELLS: u64 = 1 << 20;
/// At most this many springs, doors and keys count, of each kind.
const MAX_OF_A_KIND: usize = 256;

/// A spring, with the cells in which the hero touches it.
pub(super) struct Spring {
    pub cells: Rect,
    /// How high it throws, in tiles.
    pub height: f64,
}

/// A key, or a door that is a wall until its key has been found.
pub(super) struct Keyed {
    pub cells: Rect,
    pub key: Name,
}

/// A door that leads somewhere.
pub(super) struct Passage {
    pub cells: Rect,
    pub exit: Point,
}

pub(super) struct Fixtures {
    /// The cells in which an object can be under the hero's feet.
    pub ledges: Grid<bool>,
    /// The cells in which he touches a spring, a lock or a passage.
    pub touched: Grid<bool>,
    pub springs: Vec<Spring>,
    pub keys: Vec<Keyed>,
    pub locks: Vec<Keyed>,
    pub passages: Vec<Passage>,
    scale: Scale,
    marked_cells: u64,
}

/// Returns the points of the path that an object names, or else of its own shape.
fn path_of<'a>(spawns: &'a [Spawn], spawn: &'a Spawn) -> &'a [Point] {
    let Some(id) = vocabulary::PATH.objects(&spawn.properties).next() else { return &spawn.path };
    let named = spawns.iter().find(|other| other.area == spawn.area && other.id == id);
    &named.unwrap_or(spawn).path
}

impl Fixtures {
    pub(super) fn of(level: &Level, spawns: &[Spawn], scale: Scale, window: Rect) -> Self {
        let mut fixtures = Self {
            ledges: Grid::new(window),
            touched: Grid::new(window),
            springs: Vec::new(),
            keys: Vec::new(),
            locks: Vec::new(),
            passages: Vec::new(),
            scale,
            marked_cells: 0,
        };
        for spawn in spawns {
            if fixtures.marked_cells > MAX_MARKED_CELLS {
                break;
            }
            fixtures.add(level, spawns, spawn);
        }
        // A door that has no key is opened by something else.
        let keys = &fixtures.keys;
        fixtures.locks.retain(|lock| keys.iter().any(|key| key.key == lock.key));
        fixtures
    }

    fn add(&mut self, level: &Level, spawns: &[Spawn], spawn: &Spawn) {
        let Some(class) = vocabulary::find(spawn.class, RulesVersion::NEWEST) else { return };
        let cells = self.scale.cells_touching(spawn.rect);
        let key = Name::new(vocabulary::KEY.text(&spawn.properties));
        match class.kind {
            Kind::Lift | Kind::Crumble => self.add_lift(spawn.rect, path_of(spawns, spawn)),
            Kind::Gate | Kind::Breakable => self.add_ledge(spawn.rect),
            Kind::Crate => self.add_crate(level, spawn.rect),
            Kind::Key if self.keys.len() < MAX_OF_A_KIND => self.keys.push(Keyed { cells, key }),
            Kind::Spring if self.springs.len() < MAX_OF_A_KIND => {
                self.springs.push(Spring { cells, height: vocabulary::THROW.number(&spawn.properties).to_f64() });
                self.mark_touched(cells);
            }
            Kind::Door if class.starts_solid(&spawn.properties) && self.locks.len() < MAX_OF_A_KIND => {
                self.add_ledge(spawn.rect);
                self.locks.push(Keyed { cells, key });
                self.mark_touched(cells);
            }
            Kind::Door if self.passages.len() < MAX_OF_A_KIND => {
                if let Some(feet) = spawn.exit {
                    self.passages.push(Passage { cells, exit: self.scale.cell(feet) });
                    self.mark_touched(cells);
                }
            }
            _ => {}
        }
    }

    fn mark_touched(&mut self, cells: Rect) {
        let cells = cells.intersection(self.touched.bounds());
        self.marked_cells += cells.area();
        for cell in cells.points().take(MAX_MARKED_CELLS as usize) {
            self.touched.set(cell, true);
        }
    }

    /// Marks the top of a box as somewhere to stand.
    fn add_ledge(&mut self, rect: Rect) {
        let row = self.scale.cell(rect.corner()).y;
        let cells = Rect { y: row, h: 1, ..self.scale.cells_touching(rect) }.intersection(self.ledges.bounds());
        self.marked_cells += 1 + cells.area();
        for cell in cells.points() {
            self.ledges.set(cell, true);
        }
    }

    fn add_lift(&mut self, rect: Rect, path: &[Point]) {
        self.add_ledge(rect);
        let stride = i64::from(self.scale.tile / CELLS_PER_TILE).max(1);
        for &[from, to] in path.array_windows() {
            let leg = to - from;
            let strides = i64::from(leg.x.abs().max(leg.y.abs())) / stride + 1;
            for done in 1..=strides {
                if self.marked_cells > MAX_MARKED_CELLS {
                    return;
                }
                let part = |length: i32| (i64::from(length) * done / strides) as i32;
                self.add_ledge(rect.shifted(from - path[0]).moved(part(leg.x), part(leg.y)));
            }
        }
    }

    /// Pushes a crate each way, over any edges, until it meets a wall or falls out of the level.
    fn add_crate(&mut self, level: &Level, rect: Rect) {
        let stride = (self.scale.tile / CELLS_PER_TILE).max(1);
        let meets = |rect: Rect, matter: Matter| level.touch(rect, matter, &Changes::default()) != Matter::NONE;
        for side in [-1, 1] {
            let mut pushed = rect;
            for _ in 0..MAX_PUSH_TILES * CELLS_PER_TILE {
                let below = Rect::new(pushed.x, pushed.bottom(), pushed.w, stride);
                if !meets(below, Matter::SOLID | Matter::ONEWAY) {
                    pushed = pushed.moved(0, stride);
                    continue;
                }
                self.add_ledge(pushed);
                pushed = pushed.moved(side * stride, 0);
                if meets(pushed, Matter::SOLID) {
                    break;
                }
            }
        }
    }
}
