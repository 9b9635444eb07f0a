//! What the rules see: matter, boxes, states, wires, camera zones and buttons.

use super::panel::{Panel, View, ink};
use super::{platformer, title};
use crate::console::{Console, Game};
use crate::input::{Button, Input};
use crate::kit::Platformer;
use crate::kit::vocabulary::{Kind, PATH, TARGET};
use crate::level::Matter;
use crate::math::{Point, Rect};
use crate::ppu::{Canvas, Color};
use crate::rom::Rom;

/// The first that a pixel has gives its colour.
const MATTERS: [(Matter, Color, &str); 6] = [
    (Matter::HAZARD, ink::RED, "hazard"),
    (Matter::ICE.union(Matter::CONVEYOR).union(Matter::BREAKABLE), ink::ORCHID, "ice, belt, breakable"),
    (Matter::SOLID, ink::DIM, "solid"),
    (Matter::ONEWAY, ink::LIME, "one-way"),
    (Matter::LADDER.union(Matter::ROPE).union(Matter::COIN), ink::GOLD, "ladder, rope, coin"),
    (Matter::WATER, ink::AZURE, "water"),
];
/// Matter is looked for in squares of this many screen pixels, and then pixel by pixel where there is any.
const SQUARE: i32 = 8;

fn draw_matter(canvas: &mut Canvas, view: View, rom: &Rom, game: Option<&Platformer>, corner: Point) {
    let (level, shrink, unchanged) = (rom.level(), rom.shrink(), Default::default());
    let changes = game.map_or(&unchanged, |game| game.world().changes());
    let matter =
        |area: Rect| level.touch(Rect::at(corner + area.corner() * shrink, area.size() * shrink), Matter::ALL, changes);
    let color = |at: Point| {
        let found = matter(Rect::at(at, Point::splat(1)));
        MATTERS
            .iter()
            .find(|(kinds, ..)| found.has(*kinds))
            .map(|&(kinds, color, _)| color.with_alpha(if kinds == Matter::ONEWAY { 255 } else { 130 }))
    };
    let squares = Rect::at(Point::ZERO, view.screen)
        .cells(Point::splat(SQUARE))
        .points()
        .map(|at| Rect::at(at * SQUARE, Point::splat(SQUARE)));
    for at in squares.filter(|&square| matter(square) != Matter::NONE).flat_map(Rect::points) {
        color(at).into_iter().for_each(|color| canvas.fill(view.rect(Rect::at(at, Point::splat(1))), color));
    }
}

fn draw_actors(canvas: &mut Canvas, view: View, rom: &Rom, game: &Platformer, seen: Rect) {
    let (level, world, shrink) = (rom.level(), game.world(), Point::splat(rom.shrink()));
    let point = |at: Point| view.point(at.cell(shrink) - seen.corner().cell(shrink));
    let rect = |rect: Rect| Rect::at(point(rect.corner()), point(rect.corner() + rect.size()) - point(rect.corner()));
    canvas.outline(rect(game.camera().dead_zone(rom)), ink::AZURE);
    for (_, actor) in world.iter() {
        let Some(spawn) = actor.origin(level) else { continue };
        for target in TARGET.objects(&spawn.properties).filter_map(|id| world.get(world.by_id(level, spawn.area, id)?))
        {
            if actor.body.rect.union(target.body.rect).overlaps(seen) {
                let end = point(target.body.rect.center());
                canvas.line(point(actor.body.rect.center()), end, ink::ORANGE);
                canvas.fill(Rect::centered_at(end, Point::splat(4 * canvas.unit)), ink::ORANGE);
            }
        }
        let route = PATH
            .objects(&spawn.properties)
            .find_map(|id| level.find_spawn(spawn.area, id))
            .map_or(spawn, |index| &level.spawns()[index]);
        for leg in route.path.windows(2).filter(|_| actor.range.overlaps(seen)) {
            let shift = spawn.rect.center() - route.path[0];
            canvas.line(point(leg[0] + shift), point(leg[1] + shift), ink::ORCHID);
        }
    }
    for (_, actor) in world.in_area(seen) {
        let color = match actor.data.kind {
            Kind::Hero => ink::LIME,
            Kind::Room | Kind::Pan => ink::AZURE,
            kind if kind.is_enemy() || kind == Kind::Shot => ink::RED,
            _ => ink::PAPER,
        };
        let (area, state) = (rect(actor.body.rect), actor.state.name());
        canvas.outline(area, color);
        let text = match actor.data.kind {
            Kind::Hero => state.as_str().strip_prefix("hero-").unwrap_or("idle").into(),
            Kind::Coin | Kind::Shot => continue,
            _ => format!("{} {state}", actor.class),
        };
        if !text.trim().is_empty() {
            canvas.label(area.corner() - Point::new(0, canvas.pitch().y), color, ink::INK.with_alpha(210), text.trim());
        }
    }
}

pub(super) fn draw<G: Game>(panel: &mut Panel, view: View, console: &Console<G>) {
    let (rom, game) = (console.rom(), platformer(console.game()));
    if let Some(seen) = console.view() {
        panel.over(view, |canvas| {
            canvas.fill(view.area, ink::DEEP.with_alpha(110));
            draw_matter(canvas, view, rom, game, seen.corner());
            game.into_iter().for_each(|game| draw_actors(canvas, view, rom, game, seen));
        });
    }
    panel.heading("Shapes and states");
    MATTERS.iter().for_each(|&(_, color, name)| panel.key(color, name, ""));
    panel.gap();
    [(ink::ORANGE, "wire to a target"), (ink::ORCHID, "route"), (ink::AZURE, "camera room, dead zone")]
        .into_iter()
        .for_each(|(color, name)| panel.key(color, name, ""));
    panel.gap();
    for player in 0..Input::PLAYERS {
        let Some(strip) = panel.take(panel.canvas.pitch().y) else { break };
        let mut at = panel.canvas.text(strip.corner(), ink::DIM, format_args!("P{}  ", player + 1));
        for ((_, button), sign) in
            Button::NAMES.into_iter().zip(["↑", "↓", "←", "→ ", "A", "B", "X", "Y ", "L", "R ", "Start ", "Sel"])
        {
            at = panel.canvas.text(
                at,
                if console.input().player(player).contains(button) { ink::GOLD } else { ink::SLATE },
                sign,
            );
        }
    }
    panel.gap();
    panel.pair("Tick", ink::PAPER, console.ticks());
    let Some(game) = game else { return };
    panel.pair(
        "Actors awake",
        ink::PAPER,
        format_args!("{} / {}", game.world().awake().count(), game.world().iter().count()),
    );
    if let Some(hero) = game.player(0).and_then(|hero| game.world().get(hero)) {
        let (feet, velocity) = (hero.body.rect.feet(), hero.body.velocity);
        panel.pair("Hero's feet", ink::PAPER, format_args!("{}, {}", feet.x, feet.y));
        panel.pair("Velocity", ink::PAPER, format_args!("{:.2}, {:.2}", velocity.x.to_f64(), velocity.y.to_f64()));
    }
    panel.gap();
    let others = game
        .world()
        .in_area(console.view().unwrap_or_default())
        .filter(|(_, actor)| !matches!(actor.data.kind, Kind::Hero | Kind::Coin | Kind::Shot));
    for (_, actor) in others.filter(|(_, actor)| !actor.class.is_empty()) {
        let health = actor.health.map(|health| format!(" ♥{}", health.points)).unwrap_or_default();
        panel.pair(title(actor, rom.level()), ink::PAPER, format_args!("{}{health}", actor.state.name()));
    }
}
