//! Confirms a route that has been found, and turns it into a replay or a picture.

use super::Solver;
use super::regions::cell_size;
use super::tree::NodeId;
use crate::console::{Console, Game};
use crate::flow::Flow;
use crate::input::Input;
use crate::inspect::{Overview, ink};
use crate::math::{Point, Rect};
use crate::pace::TICKS_PER_SECOND;
use crate::ppu::{Bitmap, Color};
use crate::replay::Replay;

const REACHED_COLOR: Color = ink::AZURE.with_alpha(120);
const ROUTE_WIDTH: i32 = 2;
const OUTLINE_WIDTH: i32 = 4;
/// A hero who moves this many of the picture's pixels in one tick has gone through a door, so no line is drawn.
const DOOR_JUMP_PIXELS: u32 = 40;

impl Solver {
    /// Plays the moves that lead to `end` on a console of its own, which leaves no drawing out. It calls `visit` after
    /// each tick, and stops at the goal.
    pub(super) fn play_route(&self, end: NodeId, mut visit: impl FnMut(Input, &Console<Flow>)) {
        let mut console = self.console.twin();
        console.restore(&self.start);
        for buttons in self.tree.buttons_to(end) {
            if console.game().platformer().is_won() {
                break;
            }
            console.step(buttons);
            visit(buttons.into(), &console);
        }
    }

    /// Takes a node as the end of the route, if the way to it wins the game as a player would see it. Returns whether
    /// it does.
    pub(super) fn accept_route(&mut self, end: NodeId) -> bool {
        let mut wins = false;
        self.play_route(end, |_, console| wins = console.game().platformer().is_won());
        if wins {
            self.route_end = Some(end);
        }
        wins
    }

    /// Returns the route, if one has been found. It starts from [`Flow::in_level`] with no progress.
    pub fn replay(&self) -> Option<Replay> {
        let mut inputs = Vec::new();
        self.play_route(self.route_end?, |input, _| inputs.push(input));
        let mut console = self.console.twin();
        console.restore(&self.start);
        Some(Replay::record(&mut console, inputs))
    }

    /// Draws the level with the route over it. If there is no route, it shows the places that were reached.
    pub fn picture(&self) -> Bitmap {
        let rom = self.console.rom().at_level(self.start.level()).unwrap_or_else(|| self.console.rom().clone());
        let mut overview = Overview::new(&rom);
        let Some(end) = self.route_end else {
            let size = cell_size(rom.level());
            for cell in self.regions.cells() {
                overview.fill(Rect::at(cell.times(size), size), REACHED_COLOR);
            }
            return overview.finish("Not found. Blue: reached");
        };

        let mut path = Vec::new();
        self.play_route(end, |_, console| {
            if let Some(hero) = console.game().hero() {
                path.push(overview.point(hero.rect.center()));
            }
        });
        draw_path(&mut overview, &path, ink::INK, OUTLINE_WIDTH);
        draw_path(&mut overview, &path, ink::GOLD, ROUTE_WIDTH);
        let seconds = path.len() as f64 / f64::from(TICKS_PER_SECOND);
        overview.finish(&format!("Route of {seconds:.1} s"))
    }
}

fn draw_path(overview: &mut Overview, path: &[Point], color: Color, width: i32) {
    let mut canvas = overview.canvas();
    canvas.unit = width;
    for &[from, to] in path.array_windows() {
        let distance = from.x.abs_diff(to.x).max(from.y.abs_diff(to.y));
        if distance < DOOR_JUMP_PIXELS {
            canvas.line(from, to, color);
        }
    }
}
