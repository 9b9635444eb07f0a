//! The shapes viewer, which shows what the rules see: matter, boxes, states, wires, camera zones and buttons.

use super::panel::{Panel, View, ink};
use crate::console::{ActorStyle, Console, Game, LevelDescription, LinkKind};
use crate::input::{Button, Input};
use crate::level::{Changes, Matter};
use crate::math::{Point, Rect};
use crate::ppu::{Canvas, Color};

/// How some kinds of matter are shown.
struct MatterStyle {
    kinds: Matter,
    color: Color,
    name: &'static str,
}

/// A pixel gets the colour of the first of these that it has.
const MATTER_STYLES: [MatterStyle; 6] = [
    MatterStyle { kinds: Matter::HAZARD, color: ink::RED, name: "hazard" },
    MatterStyle {
        kinds: Matter::ICE.union(Matter::CONVEYOR).union(Matter::BREAKABLE),
        color: ink::ORCHID,
        name: "ice, belt, breakable",
    },
    MatterStyle { kinds: Matter::SOLID, color: ink::DIM, name: "solid" },
    MatterStyle { kinds: Matter::ONEWAY, color: ink::LIME, name: "one-way" },
    MatterStyle {
        kinds: Matter::LADDER.union(Matter::ROPE).union(Matter::COIN),
        color: ink::GOLD,
        name: "ladder, rope, coin",
    },
    MatterStyle { kinds: Matter::WATER, color: ink::AZURE, name: "water" },
];

const WIRE_COLOR: Color = ink::ORANGE;
const ROUTE_COLOR: Color = ink::ORCHID;
const CAMERA_COLOR: Color = ink::AZURE;

/// Matter is looked for in squares of this many screen pixels, and then pixel by pixel where there is any.
const SQUARE_PIXELS: i32 = 8;

/// The sign of each of [`Button::NAMES`]. A space ends a group of buttons.
const BUTTON_SIGNS: [&str; 12] = ["↑", "↓", "←", "→ ", "A", "B", "X", "Y ", "L", "R ", "Start ", "Sel"];

pub(super) fn draw<G: Game>(panel: &mut Panel, view: View, console: &Console<G>) {
    let rom = console.rom();
    let camera = console.view();
    let level = console.game().tools().and_then(|tools| tools.describe_level(rom, camera.unwrap_or_default()));
    if let Some(camera) = camera {
        panel.over(view, |canvas| {
            canvas.fill(view.area, ink::DEEP.with_alpha(110));
            draw_matter(canvas, view, console, camera.corner());
            if let Some(level) = &level {
                draw_actors(canvas, MapProjection { view, camera: camera.corner(), shrink: rom.shrink() }, level);
            }
        });
    }

    panel.heading("Shapes and states");
    draw_legend(panel);
    draw_buttons(panel, console.input());
    panel.pair("Tick", ink::PAPER, console.ticks());
    if let Some(level) = &level {
        list_actors(panel, level);
    }
}

/// Paints each pixel of the screen in the colour of its matter. `camera` is the map pixel at the screen's corner.
fn draw_matter<G: Game>(canvas: &mut Canvas, view: View, console: &Console<G>, camera: Point) {
    let level = console.rom().level();
    let shrink = console.rom().shrink();
    let tools = console.game().tools();
    let matter_in = |on_screen: Rect| {
        let on_map = Rect::at(camera + on_screen.corner() * shrink, on_screen.size() * shrink);
        match tools {
            Some(tools) => tools.tile_matter(level, on_map),
            None => level.touch(on_map, Matter::ALL, &Changes::default()),
        }
    };

    let square_size = Point::splat(SQUARE_PIXELS);
    for cell in Rect::at(Point::ZERO, view.screen).cells(square_size).points() {
        let square = Rect::at(cell * SQUARE_PIXELS, square_size);
        if matter_in(square) == Matter::NONE {
            continue;
        }
        for at in square.points() {
            let pixel = Rect::at(at, Point::splat(1));
            if let Some(color) = matter_color(matter_in(pixel)) {
                canvas.fill(view.rect(pixel), color);
            }
        }
    }
}

fn matter_color(matter: Matter) -> Option<Color> {
    let style = MATTER_STYLES.iter().find(|style| matter.has(style.kinds))?;
    // A one-way ledge is so thin that it would be lost if the picture showed through it.
    let alpha = if style.kinds == Matter::ONEWAY { 255 } else { 130 };
    Some(style.color.with_alpha(alpha))
}

/// Turns map pixels into pixels of the canvas.
#[derive(Clone, Copy)]
struct MapProjection {
    view: View,
    /// The map pixel at the screen's top-left corner.
    camera: Point,
    /// How many map pixels make one pixel of the screen, along each side.
    shrink: i32,
}

impl MapProjection {
    fn point(self, on_map: Point) -> Point {
        let shrink = Point::splat(self.shrink);
        self.view.point(on_map.cell(shrink) - self.camera.cell(shrink))
    }

    fn rect(self, on_map: Rect) -> Rect {
        let corner = self.point(on_map.corner());
        let far_corner = self.point(on_map.corner() + on_map.size());
        Rect::at(corner, far_corner - corner)
    }
}

fn draw_actors(canvas: &mut Canvas, projection: MapProjection, level: &LevelDescription) {
    canvas.outline(projection.rect(level.camera_dead_zone), CAMERA_COLOR);
    for link in &level.links {
        let from = projection.point(link.from);
        let to = projection.point(link.to);
        match link.kind {
            LinkKind::Wire => {
                canvas.line(from, to, WIRE_COLOR);
                canvas.fill(Rect::centered_at(to, Point::splat(4 * canvas.unit)), WIRE_COLOR);
            }
            LinkKind::Route => canvas.line(from, to, ROUTE_COLOR),
        }
    }
    for actor in &level.actors {
        let color = match actor.style {
            ActorStyle::Hero => ink::LIME,
            ActorStyle::CameraZone => CAMERA_COLOR,
            ActorStyle::Harmful => ink::RED,
            ActorStyle::Plain => ink::PAPER,
        };
        let area = projection.rect(actor.rect);
        canvas.outline(area, color);
        if !actor.label.is_empty() {
            let above = area.corner() - Point::new(0, canvas.pitch().y);
            canvas.label(above, color, ink::LABEL_PLATE, &actor.label);
        }
    }
}

fn draw_legend(panel: &mut Panel) {
    for style in &MATTER_STYLES {
        panel.key(style.color, style.name, "");
    }
    panel.gap();
    panel.key(WIRE_COLOR, "wire to a target", "");
    panel.key(ROUTE_COLOR, "route", "");
    panel.key(CAMERA_COLOR, "camera room, dead zone", "");
    panel.gap();
}

/// Writes a row of buttons for each player, with those that are held lit up.
fn draw_buttons(panel: &mut Panel, input: Input) {
    for player in 0..Input::MAX_PLAYERS {
        let Some(strip) = panel.take(panel.canvas.pitch().y) else { break };
        let mut at = panel.canvas.text(strip.corner(), ink::DIM, format_args!("P{}  ", player + 1));
        for ((_, button), sign) in Button::NAMES.into_iter().zip(BUTTON_SIGNS) {
            let color = if input.player(player).contains(button) { ink::GOLD } else { ink::SLATE };
            at = panel.canvas.text(at, color, sign);
        }
    }
    panel.gap();
}

fn list_actors(panel: &mut Panel, level: &LevelDescription) {
    panel.pair("Actors awake", ink::PAPER, format_args!("{} / {}", level.awake_actors, level.total_actors));
    if let Some(hero) = &level.hero {
        let velocity = hero.velocity;
        panel.pair("Hero's feet", ink::PAPER, format_args!("{}, {}", hero.feet.x, hero.feet.y));
        panel.pair("Velocity", ink::PAPER, format_args!("{:.2}, {:.2}", velocity.x.to_f64(), velocity.y.to_f64()));
    }
    panel.gap();
    for actor in &level.actors {
        if let Some(title) = &actor.title {
            panel.pair(title, ink::PAPER, &actor.status);
        }
    }
}
