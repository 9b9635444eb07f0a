use super::art::TRACK;
use super::{CONTENT, Hue, LARGE, SCREEN, SLATE, SMALL, Surface};
use crate::console::Scene;
use crate::math::{Point, Rect};

const PITCH: i32 = TRACK.y + 3;
const PIXELS_PER_SECOND: f64 = 130.0;
const FOX: i32 = 32;
const MAX_FOOTPRINTS: usize = 400;

/// A strip of meadow across the screen, with a name and a number.
pub(in crate::lab) struct Lane<'a> {
    pub name: &'a str,
    pub hue: Hue,
    /// The number to watch, and what it is.
    pub figure: (String, &'a str),
}

/// What some lanes leave of the screen.
pub(in crate::lab) fn below_lanes(count: i32) -> Rect {
    Rect::from_edges(6, CONTENT.y + 4 + count * PITCH, CONTENT.right() - 2, CONTENT.bottom() - 1)
}

/// Says how to read a race, under the last of its lanes.
pub(in crate::lab) fn explain_race(scene: &mut Scene, lanes: i32) {
    let below = below_lanes(lanes);
    let key = "The shadow runs by the wall clock. Each picture leaves a mark.";
    scene.label((below.right() - 2, below.y - 2), key, SMALL.color(SLATE).right());
}

impl Lane<'_> {
    /// Gives the meadow's place.
    pub(in crate::lab) fn draw(&self, scene: &mut Scene, row: i32) -> Rect {
        let track = Point::new(SCREEN.x - 4 - TRACK.x, CONTENT.y + 3 + row * PITCH);
        let text = self.hue.text();
        scene.layer("track").scroll = -track;
        scene.rect(Rect::new(4, track.y, track.x - 4, TRACK.y), self.hue.color());
        scene.label((9, track.y), self.name, LARGE.color(text));
        let (number, meaning) = &self.figure;
        scene.label((9, track.y + 20), number, LARGE.color(text));
        scene.label((14 + LARGE.width(number), track.y + 29), meaning, SMALL.color(text));
        Rect::at(track, TRACK)
    }

    /// Adds a fox who runs by a game's clock, and his shadow, who runs by the wall clock.
    ///
    /// `pictures_s` are the game's times in the pictures so far, the newest first. Each leaves a footprint.
    pub(in crate::lab) fn race(&self, scene: &mut Scene, row: i32, real_s: f64, pictures_s: impl Iterator<Item = f64>) {
        let track = self.draw(scene, row);
        let lap = f64::from(TRACK.x - FOX);
        let mut pictures_s = pictures_s.peekable();
        let x = |at_s: f64| track.x + (at_s * PIXELS_PER_SECOND % lap) as i32;
        let game_s = pictures_s.peek().copied().unwrap_or(0.0);
        for (picture, at_s) in [("big-run", game_s), ("big-shadow", real_s)] {
            scene.sprite(picture, (x(at_s), track.y + 2)).age((at_s * 60.0) as u32);
        }
        let lap_number = format!("lap {}", (game_s * PIXELS_PER_SECOND / lap) as u32 + 1);
        scene.label((track.right() - 4, track.y), &lap_number, LARGE.right());

        let recent = pictures_s.take_while(|at_s| (game_s - at_s) * PIXELS_PER_SECOND < lap - f64::from(FOX));
        for at_s in recent.take(MAX_FOOTPRINTS) {
            scene.sprite("footprint", (x(at_s) + FOX / 2, track.y + 26));
        }
    }
}
