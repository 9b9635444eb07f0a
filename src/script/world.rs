//! The functions that look at the level and change it.

use rhai::{Dynamic, ImmutableString, Map};

use super::actors::{ActorRef, picture};
use super::api::{Answer, Api, functions};
use super::context::{Context, Shared};
use super::data::MAX_WEIGHT;
use crate::kit::{Burst, Request};
use crate::level::Matter;
use crate::math::{Name, Point, Rect, quoted, suggestion};
use crate::world::Handle;

/// The furthest that a query reaches, in map pixels.
const MAX_REACH: i32 = 4096;
const BURSTS: [(&str, Burst); 5] = [
    ("dust", Burst::Dust),
    ("sparks", Burst::Sparks),
    ("debris", Burst::Debris),
    ("splash", Burst::Splash),
    ("puff", Burst::Puff),
];

fn area(shared: &Shared, x: i32, y: i32, w: i32, h: i32) -> Rect {
    let area = Rect::new(x, y, w.clamp(0, MAX_REACH), h.clamp(0, MAX_REACH));
    shared.spend(20 + area.area() as usize / 128);
    area
}

/// The first pixel of some matter on a line.
fn cast(cx: &Context, shared: &Shared, from: Point, to: Point, matter: Matter) -> Result<Option<Point>, String> {
    let length = from.x.abs_diff(to.x).max(from.y.abs_diff(to.y));
    if length > MAX_REACH.unsigned_abs() {
        return Err(format!("a ray may be {MAX_REACH} pixels long"));
    }
    shared.spend(20 + length as usize / 2);
    Ok(cx.game.world().cast(cx.rom()?.level(), from, to, matter).map(|hit| hit.at))
}

pub(super) fn register(api: &mut Api) {
    api.heading("Finding things");
    functions! { api, |cx, shared|
        /// An array of all actors of a class, awake or asleep.
        fn all(class: Name) {
            let found = cx.game.world().iter().chain(cx.game.world().newborn()).inspect(|_| _ = shared.spend(1)).filter(|(_, actor)| actor.class == class);
            found.map(|(handle, _)| handle).take(MAX_WEIGHT - 1).collect::<Vec<_>>()
        }
        /// The first actor with this name in Tiled. If there is none, it gives one that does not exist.
        fn named(name: ImmutableString) {
            shared.spend(cx.game.world().iter().count());
            Dynamic::from(ActorRef(cx.game.world().by_name(cx.rom()?.level(), &name).next().map(|(handle, _)| handle)))
        }
        /// An array of the actors that overlap a box, given by its top-left corner and size.
        fn within(x: i32, y: i32, w: i32, h: i32) {
            shared.spend(cx.game.world().awake().count() / 4);
            let found = cx.game.world().in_area(area(&shared, x, y, w, h)).inspect(|_| _ = shared.spend(2));
            found.map(|(handle, _)| handle).take(MAX_WEIGHT - 1).collect::<Vec<_>>()
        }
        /// Whether a pixel is of some matter: a class of terrain such as `"solid"`, or several joined by `+`.
        fn is_at(matter: Matter, x: i32, y: i32) {
            cx.game.world().matter(cx.rom()?.level(), area(&shared, x, y, 1, 1), matter) != Matter::NONE
        }
        /// The same for any pixel of a box.
        fn is_at(matter: Matter, x: i32, y: i32, w: i32, h: i32) {
            cx.game.world().matter(cx.rom()?.level(), area(&shared, x, y, w, h), matter) != Matter::NONE
        }
        /// The first pixel of some matter on a line, as `#{ x, y }`, or `()` if there is none.
        fn ray(matter: Matter, x: i32, y: i32, to_x: i32, to_y: i32) {
            let hit = cast(cx, &shared, Point::new(x, y), Point::new(to_x, to_y), matter)?;
            hit.map(|at| Dynamic::from(Map::from([("x".into(), at.x.answer()), ("y".into(), at.y.answer())])))
        }
        /// Whether another actor exists, is within a distance, and has no solid between.
        fn sees(actor: Option<Handle>, other: Option<Handle>, distance: i32) {
            let (from, to) = (cx.actor(actor)?.body.rect.center(), other.and_then(|other| cx.game.world().get(other)));
            let to = to.map(|other| other.body.rect.center()).filter(|&to| crate::math::Vec2::from(to - from).length() <= distance.min(MAX_REACH).into());
            to.map(|to| cast(cx, &shared, from, to, Matter::SOLID)).transpose()? == Some(None)
        }
    }

    api.heading("The level");
    functions! { api, |cx, shared|
        /// The length of a tile in map pixels.
        fn tile_size() { cx.rom()?.level().tile() }
        /// The width of the level's first map, in pixels.
        fn map_width() { cx.rom()?.level().areas().first().map_or(0, |area| area.bounds.w) }
        /// Its height.
        fn map_height() { cx.rom()?.level().areas().first().map_or(0, |area| area.bounds.h) }
        /// Replaces all that the map has in a cell with a sprite of a tile's size and some matter. Either may be `""`.
        fn set_tile(column: i32, row: i32, sprite: Name, matter: Matter) {
            shared.spend(100);
            let rom = cx.rom()?.clone();
            let picture = (!sprite.is_empty()).then(|| picture(&rom, sprite)).transpose()?;
            if !cx.game.world_mut().set_tile(rom.level(), Point::new(column, row), picture, matter) {
                return Err("a level may have 8192 tiles set".into());
            }
        }
        /// Particles: `"dust"`, `"sparks"`, `"debris"`, `"splash"` or `"puff"`.
        fn burst(kind: Name, x: i32, y: i32) {
            let unknown = || format!("there is no burst {}; {}", quoted(kind.as_str()), suggestion(kind.as_str(), BURSTS.map(|(name, _)| name)));
            let &(_, burst) = BURSTS.iter().find(|(name, _)| kind == *name).ok_or_else(unknown)?;
            cx.ask(Request::Burst(burst, Point::new(x, y)))
        }
        /// The coins collected in this level.
        fn coins() { cx.game.coins() }
        /// Gives coins, or takes them.
        fn add_coins(count: i32) { cx.ask(Request::Coins(count)) }
    }

    api.heading("The camera");
    functions! { api, |cx, shared|
        /// Has the camera look at a point until told otherwise. It glides there if the level has a hero, and jumps if not.
        fn camera(x: i32, y: i32) { cx.ask(Request::Camera(Some(Point::new(x, y)))) }
        /// Has it follow the hero again.
        fn camera() { cx.ask(Request::Camera(None)) }
        /// Shakes the picture.
        fn shake(ticks: u32) { cx.ask(Request::Shake(ticks)) }
        /// The map pixel at the left of the screen.
        fn view_x() { cx.game.camera().corner(cx.rom()?).x }
        /// The map pixel at the top.
        fn view_y() { cx.game.camera().corner(cx.rom()?).y }
        /// In screen pixels.
        fn screen_width() { cx.rom()?.profile().screen().x }
        /// In screen pixels.
        fn screen_height() { cx.rom()?.profile().screen().y }
    }
}
