//! A ball on a chain that swings or turns. Its place depends only on the level's clock, so sleeping cannot upset it.

use tilebeam::{Actor, Fx, Handle, Point, Properties, Rect, Rom, Scene, Vec2};

use super::actors::{Role, properties};
use super::vocabulary::{self, Kind, scaled};
use super::{Context, Platformer};

/// With no hitbox in its sprite, the ball is this many sixteenths of a tile wide.
const BALL_SIDE: i32 = 12;
/// The links of the chain are this many sixteenths of a tile apart.
const LINK_SPACING: i32 = 6;

/// Returns where the ball is from its pivot, after some ticks of the level.
fn offset_at(properties: &Properties, tile: i32, ticks: u32) -> Point {
    let period = vocabulary::PERIOD.ticks(properties).max(1);
    let phase = Fx::ratio((ticks % period) as i32, period as i32) + vocabulary::PHASE.number(properties);
    let swing = vocabulary::SWING.number(properties) / 360;
    // Angles are in turns, clockwise from straight down.
    let clockwise = if swing == Fx::ONE { phase } else { swing * phase.sin_turns() };
    let angle = if vocabulary::CLOCKWISE.flag(properties) { clockwise } else { -clockwise };
    let length = vocabulary::LENGTH.number(properties) * tile;
    Point::new((-length * angle.sin_turns()).round(), (length * (angle + Fx::ratio(1, 4)).sin_turns()).round())
}

/// Makes a mace of an actor whose box lies at the pivot.
pub(super) fn hang_from_pivot(rom: &Rom, actor: &mut Actor<Role>, pivot: Point, properties: &Properties) {
    let tile = rom.level().tile();
    let picture = actor.look.picture.or(rom.picture("mace"));
    let hitbox = picture.and_then(|picture| rom.hitbox(picture));
    let side = scaled(tile, BALL_SIDE);
    let size = hitbox.map_or(Point::splat(side), Rect::size);
    actor.look.picture = picture;
    if let Some(picture) = picture.filter(|_| hitbox.is_none()) {
        // A picture stands on its box, and this one is to be centred on it.
        actor.look.offset.y = (rom.picture_size(picture).y * rom.shrink() - side) / 2;
    }
    actor.data.home = pivot;
    actor.body.rect = Rect::centered_at(pivot + offset_at(properties, tile, 0), size);
    let radius = (vocabulary::LENGTH.number(properties) * tile).round();
    actor.range = Rect::centered_at(pivot, size).grown(radius, radius);
}

impl Platformer {
    pub(super) fn update_mace(&mut self, context: &Context, handle: Handle) {
        let Some(actor) = self.world.get_mut(handle) else { return };
        let offset = offset_at(properties(context.level, actor), context.level.tile(), self.ticks);
        actor.body.rect = Rect::centered_at(actor.data.home + offset, actor.body.rect.size());
    }

    pub(super) fn draw_chains(&self, scene: &mut Scene, near: Rect, tag: u32) {
        let rom = scene.rom();
        let maces = self.world.awake().filter(|(_, actor)| actor.data.kind == Kind::Mace && actor.range.overlaps(near));
        for (_, mace) in maces.filter(|(_, mace)| !mace.look.hidden) {
            let chain = mace.body.rect.center() - mace.data.home;
            let links = (Vec2::from(chain).length() / scaled(rom.level().tile(), LINK_SPACING)).round().max(1);
            for link in 0..links {
                let pivot = rom.picture("pivot").filter(|_| link == 0);
                let Some(picture) = pivot.or(rom.picture("chain")) else { continue };
                let middle = mace.data.home + Point::new(chain.x * link / links, chain.y * link / links);
                let place = Rect::centered_at(scene.project(middle), rom.picture_size(picture));
                scene.sprite(picture, place.corner()).tag(tag);
            }
        }
    }
}
