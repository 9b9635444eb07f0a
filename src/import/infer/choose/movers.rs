//! Finds the paths of moving platforms and saws, which other engines give as lines, points, bounds or distances.

use rustc_hash::FxHashMap;

use super::Brief;
use crate::import::infer::finding::Inference;
use crate::import::infer::propose::{Proposal, Sense, Thing, has_word};
use crate::import::infer::reading::Reading;
use crate::import::infer::role::{Role, Verdict};
use crate::import::infer::words::split_words;
use crate::import::map::Map;
use crate::level::Value;
use crate::math::{Point, Rect};

/// A platform that is called moving, and says no more, goes this many tiles each way.
const USUAL_TRAVEL_TILES: i32 = 2;
/// Only so many lines are looked among for one that passes through a platform.
const MAX_LINES: usize = 512;
/// A distance below this is in tiles, and any other in pixels.
const MAX_DISTANCE_IN_TILES: i32 = 16;

pub(super) fn find_paths(reading: &mut Reading, proposal: &Proposal, brief: Brief) {
    let by_id = proposal.things.iter().filter_map(|thing| Some((thing.object?.id, thing))).collect();
    let is_open_line = |thing: &&Thing| {
        thing.is_line()
            && thing.sense().is_none_or(|sense| matches!(sense, Sense::Editor | Sense::Inert | Sense::Is(Role::LIFT)))
    };
    let lines =
        proposal.things.iter().filter(is_open_line).filter(|thing| thing.stated.is_none()).take(MAX_LINES).collect();
    let finder = PathFinder { map: proposal.map, tile: brief.tile, by_id, lines };

    for thing in &proposal.things {
        let verdict = reading.verdict(thing.item);
        let is_guessed = verdict.rule.is_guess() || thing.is_corrected;
        let is_platform = thing.object.is_some()
            && (thing.sense() == Some(Sense::Is(Role::Platform))
                || verdict == Verdict::new(Role::ONEWAY, Inference::Name));
        let may_move = is_platform || (is_guessed && [Role::LIFT, Role::SAW, Role::FLYER].contains(&verdict.role));
        if !may_move || thing.is_line() {
            continue;
        }

        let path = finder.stated_path(thing).or_else(|| {
            let line = finder.line_through(thing)?;
            reading.set(line.item, Role::Hint, Inference::Placement);
            Some(points_of(line))
        });
        match path {
            Some(path) => {
                if is_platform {
                    reading.set(thing.item, Role::LIFT, Inference::Property);
                }
                reading.details_mut(thing.item).path = path;
            }
            // A point cannot be ground, so one that is called a platform gets one of ours.
            None if is_platform && thing.is_point() && !brief.is_ours => {
                reading.set(thing.item, Role::LIFT, Inference::Name)
            }
            None if verdict.role == Role::LIFT => finder.give_usual_path(reading, thing),
            None => {}
        }
    }
}

fn points_of(line: &Thing) -> Vec<Point> {
    let Some(object) = line.object else { return Vec::new() };
    let mut points: Vec<Point> =
        object.outline.points.iter().map(|&[x, y]| Point::new(x.round() as i32, y.round() as i32)).collect();
    if object.outline.closed {
        points.extend(points.first().copied());
    }
    points
}

/// Returns a round trip from where something stands to two offsets from there, and back.
fn to_and_fro(first: Point, second: Point) -> Vec<Point> {
    if second == Point::ZERO { vec![Point::ZERO, first] } else { vec![Point::ZERO, first, second, Point::ZERO] }
}

struct PathFinder<'a> {
    map: &'a Map,
    tile: i32,
    by_id: FxHashMap<u32, &'a Thing<'a>>,
    lines: Vec<&'a Thing<'a>>,
}

impl<'a> PathFinder<'a> {
    fn stated_path(&self, thing: &Thing) -> Option<Vec<Point>> {
        self.by_reference(thing).or_else(|| self.by_bounds(thing)).or_else(|| self.by_distance(thing))
    }

    /// Follows a property that refers to a line, or to a place to go to.
    fn by_reference(&self, thing: &Thing) -> Option<Vec<Point>> {
        for (name, value) in thing.properties().iter() {
            let is_reference = matches!(value, Value::Object(_)) || has_word(name, &["path", "route", "destination"]);
            let Some(other) = value.objects().find_map(|id| self.by_id.get(&id)).filter(|_| is_reference) else {
                continue;
            };
            if other.is_line() {
                return Some(points_of(other));
            }
            // A point is as likely to stand for the platform's corner as for its middle, so the nearer line is kept to.
            let rect = thing.rect();
            let from = if other.rect().x == rect.x || other.rect().y == rect.y { rect.corner() } else { rect.center() };
            return Some(vec![from, other.rect().center()]);
        }
        None
    }

    /// Returns the number in the first property whose name has a word of each list.
    fn number(thing: &Thing, words: &[&[&str]]) -> Option<i32> {
        let mut properties = thing.properties().iter();
        let (_, value) = properties.find(|(name, _)| words.iter().all(|words| has_word(name, words)))?;
        Some(value.as_number()?.round().clamp(-(1 << 20), 1 << 20))
    }

    /// Reads bounds such as `boundary_left` or `maxX`. Some engines count heights up from the map's bottom.
    fn by_bounds(&self, thing: &Thing) -> Option<Vec<Point>> {
        let rect = thing.rect();
        let bound = |side: &str, end: &str, axis: &str| {
            Self::number(thing, &[&[side]]).or_else(|| Self::number(thing, &[&[end], &[axis]]))
        };
        let near = rect.grown(self.tile, self.tile);
        let mut first = Point::ZERO;
        let mut second = Point::ZERO;
        if let Some(left) = bound("left", "min", "x")
            && let Some(right) = bound("right", "max", "x")
            && left <= near.right()
            && right >= near.x
        {
            first.x = (right - rect.right()).max(0);
            second.x = (left - rect.x).min(0);
        }
        if let Some(top) = bound("top", "min", "y")
            && let Some(bottom) = bound("bottom", "max", "y")
        {
            let floor = self.map.bounds.bottom();
            let (top, bottom) = if top > bottom { (floor - top, floor - bottom) } else { (top, bottom) };
            first.y = (top - rect.y).min(0);
            second.y = (bottom - rect.bottom()).max(0);
        }
        (first != second).then(|| to_and_fro(first, second))
    }

    /// Reads a distance such as `dx`, `moveY`, `endX` or `range`.
    fn by_distance(&self, thing: &Thing) -> Option<Vec<Point>> {
        const TRAVEL: &[&str] = &["distance", "dist", "range", "travel", "move", "offset", "amplitude"];
        const END: &[&str] = &["end", "target", "to", "dest"];
        let in_pixels = |length: i32| if length.abs() < MAX_DISTANCE_IN_TILES { length * self.tile } else { length };
        let along = |axis: &str, delta: &str, own: i32| {
            let distance = Self::number(thing, &[TRAVEL, &[axis]]).or_else(|| Self::number(thing, &[&[delta]]));
            distance.map(in_pixels).or_else(|| Some(Self::number(thing, &[END, &[axis]])? - own))
        };
        let rect = thing.rect();
        let mut travel = Point::new(along("x", "dx", rect.x).unwrap_or(0), along("y", "dy", rect.y).unwrap_or(0));
        if travel == Point::ZERO {
            let distance = in_pixels(Self::number(thing, &[&["distance", "dist", "range", "travel"]])?);
            travel = if is_vertical(thing) { Point::new(0, -distance) } else { Point::new(distance, 0) };
        }
        (travel != Point::ZERO).then(|| to_and_fro(travel, Point::ZERO))
    }

    /// Finds a line that starts or ends on an object.
    fn line_through(&self, thing: &Thing) -> Option<&'a Thing<'a>> {
        thing.object?;
        let near = thing.rect().grown(self.tile / 2, self.tile / 2);
        self.lines.iter().copied().find(|line| points_of(line).first().is_some_and(|&first| near.contains(first)))
    }

    /// A bare box that is too long or too tall to be a platform is its track. Anything else goes a little to and fro.
    fn give_usual_path(&self, reading: &mut Reading, thing: &Thing) {
        let rect = thing.rect();
        let details = reading.details_mut(thing.item);
        let size = Point::new(3 * self.tile, self.tile / 2);
        if thing.tile.is_none() && rect.h > 2 * self.tile && rect.h > rect.w {
            details.rect = Some(Rect::centered_at(Point::new(rect.center().x, rect.y), size));
            details.path = to_and_fro(Point::new(0, rect.h), Point::ZERO);
        } else if thing.tile.is_none() && rect.w > 6 * self.tile {
            details.rect = Some(Rect::at(rect.corner(), size));
            details.path = to_and_fro(Point::new(rect.w - size.x, 0), Point::ZERO);
        } else {
            let distance = USUAL_TRAVEL_TILES * self.tile;
            let travel = if is_vertical(thing) { Point::new(0, -distance) } else { Point::new(distance, 0) };
            details.path = to_and_fro(travel, -travel);
        }
    }
}

/// Whether a platform's names or properties say that it goes up and down.
fn is_vertical(thing: &Thing) -> bool {
    const WORDS: &[&str] = &["vertical", "elevator", "up", "y"];
    let says_so = |(name, value): (&str, &Value)| {
        value.as_text().is_some_and(|text| has_word(text, WORDS))
            || (value.as_bool() == Some(true) && split_words(name).iter().any(|word| WORDS.contains(&word.as_str())))
    };
    has_word(&thing.names(), WORDS) || thing.properties().iter().any(says_so)
}
