//! The functions that look at the level and change it.

use rhai::{Dynamic, ImmutableString, Map};

use super::actors::{ActorRef, picture};
use super::api::{Api, functions};
use super::context::{Context, Shared};
use super::convert::{ToScript, map_of};
use super::error::ScriptError;
use super::limits::MAX_FOUND;
use crate::kit::{Burst, Request, title_of};
use crate::level::{Area, Matter};
use crate::math::{Name, Point, Rect, Vec2};
use crate::world::Handle;

/// The furthest that a query reaches, in map pixels.
const MAX_REACH: i32 = 4096;
pub(super) const BURSTS: [(&str, Burst); 5] = [
    ("dust", Burst::Dust),
    ("sparks", Burst::Sparks),
    ("debris", Burst::Debris),
    ("splash", Burst::Splash),
    ("puff", Burst::Puff),
];

/// Makes a box to search, and charges the budget for its size.
fn area(shared: &Shared, x: i32, y: i32, w: i32, h: i32) -> Rect {
    let area = Rect::new(x, y, w.clamp(0, MAX_REACH), h.clamp(0, MAX_REACH));
    shared.spend(20 + area.area() as usize / 128);
    area
}

/// The first pixel of some matter on a line.
fn cast(
    context: &Context,
    shared: &Shared,
    from: Point,
    to: Point,
    matter: Matter,
) -> Result<Option<Point>, ScriptError> {
    let length = from.x.abs_diff(to.x).max(from.y.abs_diff(to.y));
    if length > MAX_REACH.unsigned_abs() {
        return Err(ScriptError::RayTooLong(MAX_REACH));
    }
    shared.spend(20 + length as usize / 2);
    Ok(context.game.world().cast(context.rom()?.level(), from, to, matter).map(|hit| hit.at))
}

fn can_see(context: &Context, shared: &Shared, from: Point, to: Point, distance: i32) -> Result<bool, ScriptError> {
    let is_near = Vec2::from(to - from).length() <= distance.min(MAX_REACH).into();
    Ok(is_near && cast(context, shared, from, to, Matter::SOLID)?.is_none())
}

/// Collects actors, up to the limit. Each candidate costs `work`, whether or not it is an actor.
fn collect_actors(shared: &Shared, work: usize, candidates: impl Iterator<Item = Option<Handle>>) -> Vec<Handle> {
    let mut found = Vec::new();
    for candidate in candidates {
        shared.spend(work);
        found.extend(candidate);
        if found.len() == MAX_FOUND {
            break;
        }
    }
    found
}

pub(super) fn register(api: &mut Api) {
    api.heading("Finding things");
    functions! { api, since ONE, |context, shared|
        /// An array of all actors of a class, awake or asleep.
        fn all(class: Name) {
            let actors = context.game.world().iter().chain(context.game.world().newborn());
            collect_actors(shared, 1, actors.map(|(handle, actor)| (actor.class == class).then_some(handle)))
        }
        /// The first actor with this name in Tiled. If there is none, it gives one that does not exist.
        fn named(name: ImmutableString) {
            shared.spend(context.game.world().iter().count());
            Dynamic::from(ActorRef::of(context.game.world().by_name(context.rom()?.level(), &name).next().map(|(handle, _)| handle)))
        }
        /// An array of the actors that overlap a box, given by its top-left corner and size.
        fn within(x: i32, y: i32, w: i32, h: i32) {
            shared.spend(context.game.world().awake().count() / 4);
            let actors = context.game.world().in_area(area(shared, x, y, w, h));
            collect_actors(shared, 2, actors.map(|(handle, _)| Some(handle)))
        }
        /// Whether a pixel is of some matter: a class of terrain such as `"solid"`, or several joined by `+`.
        fn is_at(matter: Matter, x: i32, y: i32) {
            context.game.world().matter(context.rom()?.level(), area(shared, x, y, 1, 1), matter) != Matter::NONE
        }
        /// The same for any pixel of a box.
        fn is_at(matter: Matter, x: i32, y: i32, w: i32, h: i32) {
            context.game.world().matter(context.rom()?.level(), area(shared, x, y, w, h), matter) != Matter::NONE
        }
        /// The first pixel of some matter on a line, as `#{ x, y }`, or `()` if there is none.
        fn ray(matter: Matter, x: i32, y: i32, to_x: i32, to_y: i32) {
            let hit = cast(context, shared, Point::new(x, y), Point::new(to_x, to_y), matter)?;
            hit.map(|at| Dynamic::from(Map::from([("x".into(), at.x.to_script()), ("y".into(), at.y.to_script())])))
        }
        /// Whether another actor exists, is within a distance, and has no solid between.
        fn sees(actor: Option<Handle>, other: Option<Handle>, distance: i32) {
            let from = context.actor(actor)?.body.rect.center();
            match other.and_then(|other| context.game.world().get(other)) {
                Some(other) => can_see(context, shared, from, other.body.rect.center(), distance)?,
                None => false,
            }
        }
    }

    api.heading("The level");
    functions! { api, since ONE, |context, shared|
        /// The length of a tile in map pixels.
        fn tile_size() { context.rom()?.level().tile() }
        /// The width of the level's first map, in pixels.
        fn map_width() { context.rom()?.level().areas().first().map_or(0, |area| area.bounds.w) }
        /// Its height.
        fn map_height() { context.rom()?.level().areas().first().map_or(0, |area| area.bounds.h) }
        /// Replaces all that the map has in a cell with a sprite of a tile's size and some matter. Either may be `""`.
        fn set_tile(column: i32, row: i32, sprite: Name, matter: Matter) {
            shared.spend(100);
            let rom = context.rom()?.clone();
            let picture = (!sprite.is_empty()).then(|| picture(&rom, sprite)).transpose()?;
            if !context.game.world_mut().set_tile(rom.level(), Point::new(column, row), picture, matter) {
                return Err(ScriptError::TooManyTiles.into());
            }
        }
        /// Particles: `"dust"`, `"sparks"`, `"debris"`, `"splash"` or `"puff"`.
        fn burst(kind: Name, x: i32, y: i32) {
            let unknown = || ScriptError::unknown("burst", kind.as_str(), BURSTS.iter().map(|(name, _)| *name));
            let &(_, burst) = BURSTS.iter().find(|(name, _)| kind == *name).ok_or_else(unknown)?;
            context.request(Request::Burst(burst, Point::new(x, y)))
        }
        /// The coins collected in this level.
        fn coins() { context.game.coins() }
        /// Gives coins, or takes them.
        fn add_coins(count: i32) { context.request(Request::Coins(count)) }
    }

    functions! { api, since TWO, |context, shared|
        /// The name of the map that the hero is in: that of its file, without the ending.
        fn map_name() { context.rom()?.level().areas().get(context.game.area()).map_or("", |map| &map.name) }
        /// The box of that map in the level, as `#{ x, y, w, h }`.
        fn map_box() { context.rom()?.level().areas().get(context.game.area()).map(|map| map.bounds).unwrap_or_default() }
        /// An array of the level's maps, each as `#{ name, title, visited, box }`.
        fn maps() {
            let rom = context.rom()?;
            let areas = rom.level().areas();
            shared.spend(20 * areas.len());
            let describe = |(index, map): (usize, &Area)| {
                let visited = context.game.has_visited(index);
                let title = title_of(rom, index).unwrap_or_default().to_script();
                map_of([("name", map.name.as_str().to_script()), ("title", title), ("visited", visited.into()), ("box", map.bounds.to_script())])
            };
            areas.iter().enumerate().map(describe).collect::<Vec<_>>()
        }
    }

    api.heading("The camera");
    functions! { api, since ONE, |context, shared|
        /// Has the camera look at a point until told otherwise. It glides there if the level has a hero, and jumps if not.
        fn camera(x: i32, y: i32) { context.request(Request::Camera(Some(Point::new(x, y)))) }
        /// Has it follow the hero again.
        fn camera() { context.request(Request::Camera(None)) }
        /// Shakes the picture.
        fn shake(ticks: u32) { context.request(Request::Shake(ticks)) }
        /// The map pixel at the left of the screen.
        fn view_x() { context.game.camera().corner(context.rom()?).x }
        /// The map pixel at the top.
        fn view_y() { context.game.camera().corner(context.rom()?).y }
        /// In screen pixels.
        fn screen_width() { context.rom()?.profile().screen().x }
        /// In screen pixels.
        fn screen_height() { context.rom()?.profile().screen().y }
    }
}
