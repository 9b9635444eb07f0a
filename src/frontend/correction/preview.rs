//! A level as some corrections make it, with where the hero can get to in it.

use super::Files;
use crate::console::Console;
use crate::import::{LevelSheet, LoadError, Workbench};
use crate::inspect::{FrozenLevel, ink};
use crate::kit::Platformer;
use crate::level::{Changes, Level, Matter};
use crate::math::{Point, Rect, sort_by_key};
use crate::ppu::{Bitmap, Color};
use crate::reach::{Course, Moves};
use crate::rom::Rom;

/// The chart of the whole level is at most this large, in its own pixels.
const CHART_SIZE: Point = Point::new(420, 56);

/// What the search has to say of a level's end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Outlook {
    Reachable,
    OutOfReach,
    NoGoal,
    /// The level is too large to be searched through.
    Unknown,
}

pub(super) struct Preview {
    pub console: Console<FrozenLevel>,
    pub sheet: LevelSheet,
    /// Where the hero's feet can come to rest, sorted from left to right.
    pub footholds: Vec<Point>,
    pub goals: Vec<Rect>,
    pub outlook: Outlook,
    /// A small picture of the collision within `charted`.
    pub chart: Bitmap,
    pub charted: Rect,
}

/// Returns the colour in which some matter is shown. Where there are several kinds, the one that matters most wins.
pub(super) fn color_of(matter: Matter) -> Option<Color> {
    let colors = [
        (Matter::HAZARD, ink::RED),
        (Matter::SOLID, ink::LIME),
        (Matter::ONEWAY, ink::ORANGE),
        (Matter::LADDER | Matter::ROPE, ink::ORCHID),
        (Matter::WATER, ink::AZURE),
    ];
    colors.into_iter().find(|(kinds, _)| matter.has(*kinds)).map(|(_, color)| color)
}

pub(super) fn matter_in(level: &Level, rect: Rect) -> Matter {
    level.touch(rect, Matter::ALL, &Changes::default())
}

impl Preview {
    /// Imports the level that `running` is open at with some corrections, and stands the hero at `feet`.
    pub(super) fn load(
        workbench: &Workbench,
        running: &Rom,
        files: Files,
        feet: Option<Point>,
    ) -> Result<Self, LoadError> {
        let (rom, sheet) = workbench.preview(running, files)?;
        let level = rom.level();
        let mut platformer = Platformer::new(&rom);
        let hero = platformer.player(0).and_then(|hero| platformer.world().get(hero));
        let size = hero.map_or(Point::splat(level.tile()), |hero| hero.body.rect.size());
        if let Some(feet) = feet {
            platformer.teleport(&rom, feet);
        }

        let survey = Course::new(level, level.spawns(), size, level.start()).survey(level.start(), Moves::of(level));
        let goals: Vec<Rect> =
            level.spawns().iter().filter(|spawn| spawn.class == "goal").map(|goal| goal.rect).collect();
        let outlook = if goals.is_empty() {
            Outlook::NoGoal
        } else if goals.iter().any(|&goal| survey.reaches(goal)) {
            Outlook::Reachable
        } else if survey.is_complete {
            Outlook::OutOfReach
        } else {
            Outlook::Unknown
        };
        let mut footholds: Vec<Point> = survey.footholds.iter().map(|foothold| foothold.feet).collect();
        sort_by_key(&mut footholds, |feet| feet.x);

        let area = level.area_at(feet.unwrap_or(level.start()) - Point::new(0, 1)).unwrap_or(0);
        let charted = level.areas()[area].bounds;
        let chart = draw_chart(level, charted, &footholds);
        let mut console = Console::new(rom.clone(), FrozenLevel { platformer, camera: Point::ZERO });
        console.set_sprite_cap(false);
        Ok(Self { console, sheet, footholds, goals, outlook, chart, charted })
    }

    pub(super) fn level(&self) -> &Level {
        self.console.rom().level()
    }
}

fn draw_chart(level: &Level, bounds: Rect, footholds: &[Point]) -> Bitmap {
    let side = (bounds.w / CHART_SIZE.x).max(bounds.h / CHART_SIZE.y) + 1;
    let size = bounds.size().cell(Point::splat(side));
    let mut chart = Bitmap::from_fn(size.x.max(1), size.y.max(1), |x, y| {
        // In a huge map only the middle of each square is looked at.
        let square = Rect::at(bounds.corner() + Point::new(x, y) * side, Point::splat(side));
        let sample = Rect::centered_at(square.center(), Point::splat(side.min(2 * level.tile())));
        color_of(matter_in(level, sample)).map_or(ink::INK, |color| if color == ink::LIME { ink::SLATE } else { color })
    });
    let width = chart.size().x;
    for &feet in footholds {
        let at = (feet - bounds.corner()).cell(Point::splat(side));
        if chart.bounds().contains(at) {
            chart.pixels_mut()[(at.y * width + at.x) as usize] = ink::GOLD.pixel();
        }
    }
    chart
}
