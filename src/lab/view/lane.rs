//! Lanes, in which each loop's fox races a shadow that runs by the wall clock.

use super::art::{BIG_FOX_SIZE, TRACK, animation_age};
use super::style::{CONTENT, Hue, LARGE, SCREEN, SLATE, SMALL};
use super::surface::Surface;
use crate::console::Scene;
use crate::math::{Point, Rect};

const LANE_PITCH: i32 = TRACK.y + 3;
const PIXELS_PER_SECOND: f64 = 130.0;
/// The fox runs this far before he starts again from the left.
const LAP_PX: f64 = (TRACK.x - BIG_FOX_SIZE) as f64;
/// Footprints are kept this far behind the fox, so that they are gone before he comes round to them.
const TRAIL_PX: f64 = LAP_PX - BIG_FOX_SIZE as f64;
const MAX_FOOTPRINTS: usize = 400;

/// A strip of meadow across the screen, with a name and a number.
pub(in crate::lab) struct Lane<'a> {
    pub name: &'a str,
    pub hue: Hue,
    /// This is the number to watch.
    pub value: &'a str,
    /// This says what the number is.
    pub value_label: &'a str,
}

impl Lane<'_> {
    /// Draws the lane with nobody in it, and returns where its meadow is.
    pub(in crate::lab) fn draw(&self, scene: &mut Scene, row: usize) -> Rect {
        let track = Point::new(SCREEN.x - 4 - TRACK.x, CONTENT.y + 3 + row as i32 * LANE_PITCH);
        let text = self.hue.text_color();
        scene.layer("track").scroll = -track;
        scene.rect(Rect::new(4, track.y, track.x - 4, TRACK.y), self.hue.color());
        scene.label((9, track.y), self.name, LARGE.color(text));
        scene.label((9, track.y + 20), self.value, LARGE.color(text));
        scene.label((14 + LARGE.width(self.value), track.y + 29), self.value_label, SMALL.color(text));
        Rect::at(track, TRACK)
    }

    /// Draws the lane with a fox who runs by a game's clock, and his shadow, who runs by the wall clock.
    ///
    /// `game_times_s` are the game's times in the pictures so far, the newest first. Each leaves a footprint.
    pub(in crate::lab) fn draw_race(
        &self,
        scene: &mut Scene,
        row: usize,
        real_s: f64,
        game_times_s: impl Iterator<Item = f64>,
    ) {
        let track = self.draw(scene, row);
        let x_at = |at_s: f64| track.x + (at_s * PIXELS_PER_SECOND % LAP_PX) as i32;
        let mut game_times_s = game_times_s.peekable();
        let game_s = game_times_s.peek().copied().unwrap_or(0.0);

        scene.sprite("big-run", (x_at(game_s), track.y + 2)).age(animation_age(game_s));
        scene.sprite("big-shadow", (x_at(real_s), track.y + 2)).age(animation_age(real_s));
        let lap = (game_s * PIXELS_PER_SECOND / LAP_PX) as u32 + 1;
        scene.label((track.right() - 4, track.y), &format!("lap {lap}"), LARGE.right());

        let trail = game_times_s.take_while(|at_s| (game_s - at_s) * PIXELS_PER_SECOND < TRAIL_PX);
        for at_s in trail.take(MAX_FOOTPRINTS) {
            scene.sprite("footprint", (x_at(at_s) + BIG_FOX_SIZE / 2, track.y + 26));
        }
    }
}

/// Returns the part of the screen that is left for a lesson under its lanes.
pub(in crate::lab) fn below_lanes(lanes: usize) -> Rect {
    Rect::from_edges(6, CONTENT.y + 4 + lanes as i32 * LANE_PITCH, CONTENT.right() - 2, CONTENT.bottom() - 1)
}

/// Says how to read a race, under the last of its lanes.
pub(in crate::lab) fn explain_race(scene: &mut Scene, lanes: usize) {
    let below = below_lanes(lanes);
    let key = "The shadow runs by the wall clock. Each picture leaves a mark.";
    scene.label((below.right() - 2, below.y - 2), key, SMALL.color(SLATE).right());
}
