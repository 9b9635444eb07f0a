//! Draws the screen for corrections.

use super::editor::{Editor, Scope, carried};
use super::panel::{Action, Dial, Layout, MEANINGS, fitted};
use super::preview::{Outlook, Preview, color_of, matter_in};
use crate::inspect::ink;
use crate::math::{Point, Rect};
use crate::ppu::{Canvas, Color};

/// The collision is shown in squares of this many of the game's screen pixels.
const SAMPLE_PIXELS: i32 = 2;
const COLLISION_ALPHA: u8 = 70;
const OPAQUE: u32 = 0xff00_0000;

const KEY: [(Color, &str); 6] = [
    (ink::LIME, "solid"),
    (ink::ORANGE, "one-way"),
    (ink::RED, "hazard"),
    (ink::ORCHID, "ladder"),
    (ink::AZURE, "water"),
    (ink::GOLD, "reachable"),
];

/// Writes text in the middle of a box, cut short if it does not fit.
fn centered(canvas: &mut Canvas, rect: Rect, color: Color, text: &str) {
    let pitch = canvas.pitch();
    let columns = text.chars().count().min((rect.w / pitch.x).max(0) as usize);
    let at = Rect::centered_at(rect.center(), Point::new(columns as i32 * pitch.x, pitch.y)).corner();
    canvas.text(at, color, format_args!("{text:.columns$}"));
}

impl Editor {
    pub(in crate::frontend) fn draw(&mut self, canvas: &mut Canvas, game_screen: Point) {
        let screen = self.preview.as_ref().map_or(game_screen, |preview| preview.console.rom().profile().screen());
        self.layout = Layout::new(canvas.size, screen);
        canvas.fill(canvas.bounds(), ink::DEEP);
        if let Some(preview) = &mut self.preview {
            preview.console.edit(|level, _| level.camera = self.camera.corner());
            self.frame.resize((screen.x * screen.y * 4) as usize, 0);
            preview.console.draw(&mut self.frame);
            let (pixels, _) = self.frame.as_chunks();
            canvas.stretch(self.layout.level, screen, |at| {
                u32::from_le_bytes(pixels[(at.y * screen.x + at.x) as usize]) | OPAQUE
            });
        }
        if let Some(preview) = &self.preview {
            canvas.clip = self.layout.level;
            self.draw_collision(canvas, preview);
            self.draw_things(canvas, preview);
            self.draw_marks(canvas, preview);
            canvas.clip = canvas.bounds();
            self.draw_chart(canvas, preview);
        }
        self.draw_strips(canvas);
        self.draw_panel(canvas);
    }

    /// Returns where a box of the level lies on the canvas.
    fn shown(&self, rect: Rect) -> Rect {
        let corner = carried(rect.corner(), self.camera, self.layout.level);
        Rect::at(corner, carried(rect.corner() + rect.size(), self.camera, self.layout.level) - corner)
    }

    /// Tints what the hero collides with, and draws its top edge in full colour.
    fn draw_collision(&self, canvas: &mut Canvas, preview: &Preview) {
        let side = SAMPLE_PIXELS * preview.console.rom().shrink();
        let squares = self.camera.cells(Point::splat(side));
        for x in squares.x..squares.right() {
            let mut above = None;
            for y in squares.y - 1..squares.bottom() {
                let square = Rect::at(Point::new(x, y) * side, Point::splat(side));
                let color = color_of(matter_in(preview.level(), square));
                if let Some(tint) = color {
                    canvas
                        .fill(self.shown(square), if color == above { tint.with_alpha(COLLISION_ALPHA) } else { tint });
                }
                above = color;
            }
        }
    }

    /// Outlines the objects, most of which have no picture, and lights up all that a change would cover.
    fn draw_things(&self, canvas: &mut Canvas, preview: &Preview) {
        let chosen = self.pointed().map(|(pointed, _, thing)| ((pointed.map, pointed.layer), self.target_of(thing)));
        for (map, sheet) in preview.sheet.maps.iter().enumerate() {
            for (index, layer) in sheet.layers.iter().enumerate() {
                for (thing, rect) in layer.things_in(self.camera.shifted(-sheet.origin)) {
                    let thing = &layer.things[thing];
                    let rect = self.shown(rect.shifted(sheet.origin));
                    let is_chosen = chosen
                        .as_ref()
                        .is_some_and(|(layer, target)| *layer == (map, index) && *target == self.target_of(thing));
                    if is_chosen {
                        canvas.fill(rect, ink::PAPER.with_alpha(60));
                        canvas.outline(rect, ink::PAPER);
                    } else if thing.rect.is_some() {
                        canvas.outline(rect, ink::PAPER.with_alpha(90));
                    }
                }
            }
        }
    }

    /// Marks where the hero can stand, the start, the goals and the spot.
    fn draw_marks(&self, canvas: &mut Canvas, preview: &Preview) {
        let unit = canvas.unit;
        let on_canvas = |at: Point| carried(at, self.camera, self.layout.level);
        let first = preview.footholds.partition_point(|feet| feet.x < self.camera.x);
        for &feet in preview.footholds[first..].iter().take_while(|feet| feet.x < self.camera.right()) {
            canvas.fill(Rect::standing_at(on_canvas(feet) - Point::new(0, unit), Point::splat(2 * unit)), ink::GOLD);
        }

        let goal = preview.goals.first().map(|goal| (goal.feet(), "Goal"));
        for (feet, name) in [Some((preview.level().start(), "Start")), goal].into_iter().flatten() {
            if self.camera.grown(0, 1).contains(feet) {
                let width = name.len() as i32 * canvas.pitch().x;
                let y = on_canvas(feet).y.min(self.layout.level.bottom() - 14 * unit);
                canvas.label(Point::new(on_canvas(feet).x - width / 2, y + 3 * unit), ink::INK, ink::GOLD, name);
            }
        }

        let spot = on_canvas(self.spot);
        for (grown, color) in [(unit, ink::INK), (0, ink::PAPER)] {
            canvas.fill(Rect::centered_at(spot, Point::new(13 * unit, unit)).grown(grown, grown), color);
            canvas.fill(Rect::centered_at(spot, Point::new(unit, 13 * unit)).grown(grown, grown), color);
        }
    }

    fn draw_chart(&self, canvas: &mut Canvas, preview: &Preview) {
        let area = fitted(preview.chart.size(), self.layout.chart);
        canvas.stretch(area, preview.chart.size(), |at| preview.chart.pixel(at));
        canvas.clip = area;
        let on_chart = |at: Point| carried(at, preview.charted, area);
        for goal in &preview.goals {
            canvas.fill(Rect::centered_at(on_chart(goal.center()), Point::splat(4 * canvas.unit)), ink::PAPER);
        }
        let corner = on_chart(self.camera.corner());
        let view = Rect::at(corner, on_chart(self.camera.corner() + self.camera.size()) - corner);
        canvas.outline(view.intersection(area), ink::PAPER);
        canvas.clip = canvas.bounds();
    }

    fn draw_strips(&self, canvas: &mut Canvas) {
        let Layout { top, bottom, .. } = self.layout;
        let pitch = canvas.pitch();
        let (color, outlook) = match self.preview.as_ref().map(|preview| preview.outlook) {
            _ if self.is_busy => (ink::DIM, "Working…"),
            Some(Outlook::Reachable) => (ink::LIME, "The end can be reached"),
            Some(Outlook::OutOfReach) => (ink::RED, "The end is out of reach"),
            Some(Outlook::NoGoal) => (ink::DIM, "There is no goal"),
            Some(Outlook::Unknown) | None => (ink::DIM, "The level is too large to search"),
        };
        let y = top.center().y - pitch.y / 2;
        canvas.text(Point::new(top.x, y), ink::GOLD, "Correct this level");
        canvas.text(Point::new(top.right() - outlook.chars().count() as i32 * pitch.x, y), color, outlook);

        canvas.clip = bottom;
        let mut at = bottom.corner();
        for (color, name) in KEY {
            canvas.fill(Rect::new(at.x, at.y + 3 * canvas.unit, 5 * canvas.unit, 5 * canvas.unit), color);
            at = canvas.text(at + Point::new(8 * canvas.unit, 0), ink::DIM, format_args!("{name}  "));
        }
        let keys = if self.steering.focus.is_some() {
            "The directions pick, jump presses, and run points again"
        } else {
            "Click, or move the cross and press jump. Drag to scroll."
        };
        // A file's name matters more than its folders, so a long status keeps its end.
        let columns = (bottom.w / pitch.x).max(1) as usize;
        let cut = self.status.char_indices().rev().nth(columns - 1).map_or(0, |(at, _)| at);
        let (color, line) = if self.status.is_empty() || self.steering.focus.is_some() {
            (ink::SLATE, keys)
        } else {
            (ink::DIM, &self.status[cut..])
        };
        canvas.text(bottom.corner() + Point::new(0, pitch.y), color, line);
        canvas.clip = canvas.bounds();
    }

    fn draw_panel(&self, canvas: &mut Canvas) {
        canvas.fill(self.layout.panel, ink::INK);
        for &(heading, rect) in &self.layout.headings {
            canvas.text(rect.corner() + Point::new(0, 4 * canvas.unit), ink::GOLD, heading);
        }
        for &(dial, rect) in &self.layout.dials {
            centered(canvas, rect, ink::PAPER, &self.reading_of(dial));
        }
        for &(action, rect) in &self.layout.buttons {
            let (label, is_on) = self.face_of(action);
            let (plate, letters) = match (self.can(action), is_on) {
                (false, _) => (ink::DEEP, ink::SLATE),
                (true, true) => (ink::GOLD, ink::INK),
                (true, false) if self.steering.hover == Some(action) => (ink::DIM, ink::INK),
                (true, false) => (ink::SLATE, ink::PAPER),
            };
            canvas.fill(rect, plate);
            centered(canvas, rect, letters, label);
            if self.steering.focus == Some(action) {
                canvas.outline(rect.grown(canvas.unit, canvas.unit), ink::PAPER);
                canvas.outline(rect, ink::PAPER);
            }
        }
    }

    /// Returns what a button says, and whether it is lit.
    fn face_of(&self, action: Action) -> (&'static str, bool) {
        let hero = self.hero_now();
        match action {
            Action::Turn(_, step) => (if step < 0 { "◀" } else { "▶" }, false),
            Action::Say(index) => {
                let (word, label) = MEANINGS[index];
                (label, self.pointed().is_some_and(|(.., thing)| thing.meaning == word))
            }
            Action::StartHere => ("Start", false),
            Action::GoalHere => ("Goal", false),
            Action::NoEnd => ("No end", self.has_no_end()),
            Action::DoubleJump => ("Double jump", hero.double_jump == Some(true)),
            Action::WallJump => ("Wall jump", hero.wall_jump == Some(true)),
            Action::Undo => ("Undo", false),
            Action::UndoAll => ("Undo all", false),
            Action::Restart => ("Restart", false),
            Action::PlayOn => ("Play on", false),
        }
    }

    fn reading_of(&self, dial: Dial) -> String {
        let hero = self.hero_now();
        let times = |name: &str, factor: Option<f64>| format!("{name} ×{}", factor.unwrap_or(1.0));
        match (dial, self.pointed()) {
            (Dial::Size, _) => times("Size", hero.size),
            (Dial::Jump, _) => times("Jump", hero.jump),
            (Dial::Speed, _) => times("Speed", hero.speed),
            (Dial::Thing, None) => "Nothing is here".to_owned(),
            (Dial::Scope, None) => String::new(),
            (Dial::Thing, Some((_, layer, thing))) => format!("{layer:.12}: {}", thing.label),
            (Dial::Scope, Some((.., thing))) => match self.scope() {
                Scope::Itself if thing.rect.is_some() => "Only this one",
                Scope::Itself => "Every such tile",
                Scope::Kind => "All like it",
                Scope::Layer => "The whole layer",
            }
            .to_owned(),
        }
    }
}
