//! A whole level in one picture, to draw routes and heat over.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::panel::ink;
use crate::console::{Console, Game, Scene, Tick};
use crate::kit::Platformer;
use crate::math::{Point, Rect};
use crate::ppu::{Bitmap, Canvas, Color, Font};
use crate::replay::{Replay, ReplayError};
use crate::rom::Rom;

/// A larger level is shrunk until it has no more than this.
const MAX_PIXELS: u64 = 1 << 24;
/// Of a level that is larger still, only this many screens around the start are drawn.
const MAX_SCREENS: i32 = 48;

#[derive(Clone, Serialize, Deserialize)]
struct Tour(Platformer, Point);

impl Game for Tour {
    fn update(&mut self, _: &mut Tick) {}

    fn draw(&self, scene: &mut Scene) {
        scene.flatten();
        self.0.draw_world_from(scene, self.1);
    }
}

pub(crate) struct Overview {
    frame: Vec<u8>,
    size: Point,
    /// The part of the level that it shows, and how many map pixels make one of its own.
    bounds: Rect,
    scale: i32,
    font: Font,
}

impl Overview {
    /// The level at its start, dimmed, without the layers that scroll at speeds of their own.
    pub(crate) fn new(rom: &Rom) -> Self {
        let view = rom.view_size();
        let level = rom.level();
        let whole =
            level.areas().iter().map(|area| area.bounds).reduce(Rect::union).unwrap_or(Rect::at(Point::ZERO, view));
        let bounds = whole.intersection(Rect::centered_at(level.start(), view * (2 * MAX_SCREENS)));
        let thinning = (1..)
            .find(|&step: &i32| bounds.area() / u64::from((step * rom.shrink()).unsigned_abs()).pow(2) <= MAX_PIXELS)
            .unwrap_or(1);
        let scale = thinning * rom.shrink();
        let size = Point::new((bounds.w / scale).max(1), (bounds.h / scale).max(1));
        let mut overview =
            Self { frame: vec![0; (size.x * size.y * 4) as usize], size, bounds, scale, font: Font::built_in() };
        let mut console = Console::new(rom.clone(), Tour(crate::script::start_level(rom), Point::ZERO));
        console.set_sprite_cap(false);
        for corner in
            Rect::at(Point::ZERO, bounds.size()).cells(view).points().map(|at| bounds.corner() + at.times(view))
        {
            console.edit(|tour, _| tour.1 = corner);
            let area = overview.rect(Rect::at(corner, view));
            let picture = console.screenshot();
            overview.canvas().stretch(area, picture.size(), |at| picture.pixel(at));
        }
        let mut canvas = overview.canvas();
        canvas.fill(canvas.bounds(), ink::DEEP.with_alpha(150));
        overview
    }

    pub(crate) fn canvas(&mut self) -> Canvas<'_> {
        Canvas::new(&mut self.frame, self.size, 2, &self.font)
    }

    pub(crate) fn point(&self, at: Point) -> Point {
        (at - self.bounds.corner()).cell(Point::splat(self.scale))
    }

    pub(crate) fn rect(&self, rect: Rect) -> Rect {
        let corner = self.point(rect.corner());
        Rect::at(corner, self.point(rect.corner() + rect.size()) - corner)
    }

    pub(crate) fn fill(&mut self, area: Rect, color: Color) {
        let area = self.rect(area);
        self.canvas().fill(area, color);
    }

    pub(crate) fn finish(mut self, caption: &str) -> Bitmap {
        self.canvas().label(Point::splat(4), ink::PAPER, ink::INK, caption);
        Bitmap::from_frame(self.size, |frame| frame.copy_from_slice(&self.frame))
    }
}

/// Plays a replay on a console that has just been powered on, and paints where sprites were dropped over the level that
/// dropped the most. Also gives how many frames of the replay dropped any.
pub fn heat_map<G: Game>(mut console: Console<G>, replay: &Replay) -> Result<(Bitmap, u64), ReplayError> {
    replay.belongs_to(&console)?;
    let mut heat = BTreeMap::<usize, BTreeMap<(i32, i32), u32>>::new();
    let mut frames = 0;
    let screen = console.rom().profile().screen();
    let mut frame = vec![0; (screen.x * screen.y * 4) as usize];
    while let Some(input) = replay.input(console.ticks()) {
        console.step(input);
        replay.verify(&console)?;
        console.draw(&mut frame);
        let rom = console.rom();
        let lost = console.dropped().sprites();
        frames += u64::from(!lost.is_empty());
        let cells = heat.entry(rom.level_number()).or_default();
        for sprite in console
            .list()
            .peek_sprites()
            .filter(|sprite| lost.iter().any(|lost| usize::from(lost.index) == sprite.index))
        {
            let at = console.view().unwrap_or_default().corner() + sprite.rect.center() * rom.shrink();
            let cell = at.cell(Point::splat(rom.level().tile()));
            *cells.entry((cell.x, cell.y)).or_default() += 1;
        }
    }
    let (level, cells) = heat
        .into_iter()
        .max_by_key(|(_, cells)| cells.values().map(|&count| u64::from(count)).sum::<u64>())
        .unwrap_or_default();
    let rom = console.rom().at_level(level).unwrap_or_else(|| console.rom().clone());
    let mut overview = Overview::new(&rom);
    let most = cells.values().copied().max().unwrap_or(1);
    let tile = rom.level().tile();
    for ((x, y), count) in cells {
        let share = (u64::from(count) * 100 / u64::from(most)) as i32;
        overview.fill(
            Rect::new(x * tile, y * tile, tile, tile),
            ink::GOLD.mix(ink::RED, share, 100).with_alpha(110 + share as u8),
        );
    }
    Ok((overview.finish(&format!("{frames} of {} frames drop", replay.ticks())), frames))
}
