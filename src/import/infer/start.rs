//! Finds where the hero starts, and gets things out of walls.

use rustc_hash::FxHashMap;

use super::{Inference, Placed, Survey};
use crate::import::log::Log;
use crate::import::map::Map;
use crate::import::{Finding, LoadOptions};
use crate::kit::vocabulary::{self, CLASSES};
use crate::level::{Changes, Matter, Terrain, View};
use crate::math::{Grid, Point, Rect};

/// Safe ground is sought in a square of this many tiles at a time, and in at most so many squares.
const WINDOW: i32 = 256;
const WINDOWS: usize = 16;
/// How far something inside a wall is moved, at most.
const ESCAPE_TILES: i32 = 6;
const BLOCK_SQUARE_TILES: i32 = 8;
/// An actor is checked against at most this many others in a square, and filed under at most this many squares.
const MAX_BLOCKS: usize = 256;
const GROUND: Matter = Matter::SOLID.union(Matter::ONEWAY);

struct Ground<'a> {
    terrain: &'a Terrain,
    bounds: Rect,
    tile: i32,
    /// Solid actors, filed under each square of [`BLOCK_SQUARE_TILES`] that they touch.
    blocks: FxHashMap<Point, Vec<Rect>>,
}

impl Ground<'_> {
    fn has(&self, rect: Rect, matter: Matter) -> bool {
        self.terrain.touch(rect, matter, &Changes::default()) != Matter::NONE
    }

    fn fits(&self, rect: Rect) -> bool {
        let near = self.squares(rect).filter_map(|square| self.blocks.get(&square));
        !self.has(rect, Matter::SOLID) && !near.flatten().any(|block| block.overlaps(rect))
    }

    fn squares(&self, rect: Rect) -> impl Iterator<Item = Point> + use<> {
        rect.cells(Point::splat(BLOCK_SQUARE_TILES * self.tile)).points().take(MAX_BLOCKS)
    }

    fn add_block(&mut self, rect: Rect) {
        for square in self.squares(rect) {
            let blocks = self.blocks.entry(square).or_default();
            blocks.extend((blocks.len() < MAX_BLOCKS).then_some(rect));
        }
    }

    /// The nearest place that fits, preferring up.
    fn escape(&self, rect: Rect, tiles: i32) -> Option<Rect> {
        let fine =
            (0..=self.tile).map(|distance| [(0, -distance), (-distance / 2, 0), (distance / 2, 0), (0, distance / 2)]);
        let stride = (self.tile / 4).max(1);
        let coarse = (self.tile / stride..=tiles * self.tile / stride)
            .map(|step| step * stride)
            .map(|d| [(0, -d), (-d, 0), (d, 0), (0, d)]);
        let inside = |moved: &Rect| {
            *moved == rect
                || (moved.x >= self.bounds.x && moved.right() <= self.bounds.right() && moved.y < self.bounds.bottom())
        };
        fine.chain(coarse).flatten().map(|(x, y)| rect.moved(x, y)).filter(inside).find(|&moved| self.fits(moved))
    }

    /// Where a box comes to rest if it falls at most `most` pixels.
    fn landing(&self, rect: Rect, most: i32) -> Option<Rect> {
        let below = |depth: i32| Rect::new(rect.x, rect.bottom(), rect.w, depth + 1);
        let (mut low, mut high) = (0, most.max(0));
        self.has(below(high), GROUND).then(|| {
            while low < high {
                let middle = low.midpoint(high);
                if self.has(below(middle), GROUND) { high = middle } else { low = middle + 1 }
            }
            rect.moved(0, low)
        })
    }

    fn is_safe(&self, rect: Rect, dangers: &[Rect]) -> bool {
        let inside = rect.y >= self.bounds.y && rect.bottom() < self.bounds.bottom();
        inside
            && !self.has(rect.grown(self.tile, 1), Matter::HAZARD | Matter::WATER)
            && !dangers.iter().any(|danger| danger.overlaps(rect))
    }

    /// From 0 to 4: room to jump counts for two, and room to walk for one each way.
    fn comfort(&self, rect: Rect) -> i32 {
        let walks = |side: i32| {
            let aside = rect.moved(side * self.tile, -self.tile / 4);
            aside.x >= self.bounds.x
                && aside.right() <= self.bounds.right()
                && self.fits(aside)
                && self.landing(aside, self.tile / 2).is_some()
        };
        let above = rect.moved(0, -self.tile);
        2 * i32::from(self.fits(above) && above.y >= self.bounds.y) + i32::from(walks(-1)) + i32::from(walks(1))
    }

    /// The best place within a window of tiles: in the open space with the most ground, comfortable, and near `wish`.
    fn best_in(&self, window: Rect, size: Point, view: View, wish: Point, dangers: &[Rect]) -> Option<Rect> {
        let box_at = |cell: Point| Rect::standing_at(cell * self.tile + Point::new(self.tile / 2, self.tile), size);
        let (mut seen, mut best) = (Grid::<bool>::new(window), None);
        for seed in window.points() {
            let (mut open, mut places) = (vec![seed], Vec::new());
            while let Some(cell) = open.pop() {
                if !window.contains(cell) || seen.get(cell) {
                    continue;
                }
                seen.set(cell, true);
                if self.fits(box_at(cell)) {
                    let place =
                        if view == View::Top { Some(box_at(cell)) } else { self.landing(box_at(cell), self.tile - 1) };
                    places.extend(place.filter(|&place| self.is_safe(place, dangers)));
                    open.extend([(-1, 0), (1, 0), (0, -1), (0, 1)].map(|side| cell + side.into()));
                }
            }
            let distance = |place: &Rect| {
                4 * u64::from(place.x.abs_diff(wish.x))
                    + u64::from(place.y.abs_diff(wish.y)) * if view == View::Top { 4 } else { 1 }
            };
            let comfort = |place: &Rect| if view == View::Top { 0 } else { self.comfort(*place) };
            let chosen = places.iter().min_by_key(|place| (-comfort(place), distance(place)));
            best = best.max(chosen.map(|place| (comfort(place) >= 3, places.len(), place.x, place.y)));
        }
        best.map(|(.., x, y)| Rect::at(Point::new(x, y), size))
    }

    fn safe_ground(&self, size: Point, view: View, wish: Point, dangers: &[Rect]) -> Option<Rect> {
        let cells = self.bounds.cells(Point::splat(self.tile));
        let around = |at: Point| Rect::centered_at(at, Point::splat(WINDOW)).intersection(cells);
        let grid = cells.cells(Point::splat(WINDOW));
        let others = (grid.x..grid.right()).flat_map(|x| {
            (grid.y..grid.bottom()).rev().map(move |y| Point::new(x, y) * WINDOW + Point::splat(WINDOW / 2))
        });
        let first = Point::new(
            (wish.x / self.tile).max(cells.x + WINDOW / 2).min(cells.center().x),
            (wish.y / self.tile).min(cells.bottom() - WINDOW / 2).max(cells.center().y),
        );
        let mut windows = [first].into_iter().chain(others).take(WINDOWS).map(around);
        windows.find_map(|window| {
            let near: Vec<Rect> = dangers
                .iter()
                .copied()
                .filter(|danger| danger.cells(Point::splat(self.tile)).overlaps(window))
                .take(256)
                .collect();
            self.best_in(window, size, view, wish, &near)
        })
    }
}

fn starts_solid(Placed { spawn, .. }: &Placed) -> bool {
    vocabulary::find(spawn.class).is_some_and(|class| class.starts_solid(&spawn.properties))
}

/// Lifts enemies and crates that were placed a little way into something solid, and leaves out those that are buried.
pub(in crate::import) fn settle(
    log: &mut Log,
    map: &Map,
    terrain: &Terrain,
    spawns: &mut Vec<Placed>,
    tile: i32,
    rules: crate::rules::RulesVersion,
) {
    let mut ground = Ground { terrain, bounds: map.bounds, tile, blocks: FxHashMap::default() };
    let falls = |placed: &Placed| {
        placed.spawn.class != "player"
            && vocabulary::find(placed.spawn.class).is_some_and(|class| class.kind.collides())
    };
    spawns
        .iter()
        .filter(|placed| starts_solid(placed) && !falls(placed))
        .for_each(|placed| ground.add_block(placed.spawn.rect));
    for crates in [true, false] {
        spawns.retain_mut(|placed| {
            if !falls(placed) || starts_solid(placed) != crates {
                return true;
            }
            let rect = placed.spawn.rect;
            let Some(rect) = (if !rules.mends_despite_many_warnings() && log.is_flooded() {
                ground.fits(rect).then_some(rect)
            } else {
                ground.escape(rect, 1)
            }) else {
                log.warn(
                    placed.place,
                    format!("a {} is inside something solid, and is left out", placed.spawn.class),
                    "",
                );
                return false;
            };
            placed.spawn.rect = rect;
            if crates {
                ground.add_block(rect);
            }
            true
        });
    }
}

/// Where the hero's feet start, and whether the map said so.
pub(in crate::import) fn find_start(
    log: &mut Log,
    map: &Map,
    survey: &mut Survey,
    terrain: &Terrain,
    spawns: &[Placed],
    tile: i32,
    options: &LoadOptions,
) -> (Point, Inference) {
    let (mut ground, view) = (Ground { terrain, bounds: map.bounds, tile, blocks: FxHashMap::default() }, survey.view);
    spawns.iter().filter(|placed| starts_solid(placed)).for_each(|placed| ground.add_block(placed.spawn.rect));
    let player = spawns.iter().find(|placed| placed.spawn.class == "player");
    let size = player.map_or(CLASSES[0].stock_size(tile), |player| player.spawn.rect.size());
    let marked = options
        .start
        .map(|feet| (Rect::standing_at(feet, size), Inference::Override))
        .or(player.map(|player| (player.spawn.rect, player.rule)));
    if let Some((rect, rule)) = marked {
        let moved = ground.escape(rect, ESCAPE_TILES);
        if moved.is_none_or(|moved| (moved.x - rect.x).abs() + (moved.y - rect.y).abs() > tile / 2) {
            let place = player.filter(|_| rule != Inference::Override).map_or(map.place, |player| player.place);
            log.warn(
                place,
                "the start is inside a wall; the hero starts at the nearest free place",
                "a point marks where the hero's feet go",
            );
        }
        // A start that was only guessed at must also have safe ground under it.
        let lands = |&moved: &Rect| {
            ground
                .landing(moved, map.bounds.bottom() - moved.bottom())
                .is_some_and(|rest| !ground.has(rest.grown(0, 1), Matter::HAZARD))
        };
        if let Some(moved) = moved.filter(|moved| rule <= Inference::Vocabulary || view == View::Top || lands(moved)) {
            return (moved.feet(), rule);
        }
    }
    let is_enemy = |placed: &&Placed| vocabulary::find(placed.spawn.class).is_some_and(|class| class.kind.is_enemy());
    let dangers: Vec<Rect> =
        spawns.iter().filter(is_enemy).map(|enemy| enemy.spawn.rect.grown(3 * tile, tile)).collect();
    let corner =
        if view == View::Top { map.bounds.center() } else { Point::new(map.bounds.x + 2 * tile, map.bounds.bottom()) };
    let found = ground.safe_ground(size, view, marked.map_or(corner, |(rect, _)| rect.center()), &dangers);
    // With nowhere to stand inside the map, the hero drops onto it from above.
    let feet = found.map_or_else(
        || ground.escape(Rect::centered_at(map.bounds.center(), size), WINDOW).unwrap_or_default().feet(),
        Rect::feet,
    );
    let meaning =
        format!("the start, on the {} ground that could be found", if found.is_some() { "safest" } else { "only" });
    survey.findings.push(Finding::new(
        &format!("the point {},{}", feet.x, feet.y),
        &meaning,
        Inference::Art,
        "give an object the class `player`, or use --start X,Y",
    ));
    (feet, Inference::Art)
}
