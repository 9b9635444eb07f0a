//! Plays a long recording out of sight, a slice in each frame, so that the window stays alive and can show how far it is.
//!
//! That is needed for a save state whose snapshot an edit has spoilt, and to rewind to where no keyframe is near.

use std::time::Duration;

use super::hotkeys::REWIND_KEY;
use super::states::Loading;
use super::{Frontend, Host};
use crate::console::{Console, Game, Snapshot};
use crate::inspect::ink;
use crate::math::{Point, Rect};
use crate::ppu::Canvas;

/// How much of each frame goes to playing.
const SLICE: Duration = Duration::from_millis(10);
/// A rewind that must play no more ticks than this is done within its frame.
const MAX_TICKS_AT_ONCE: u64 = 120;

enum Purpose<G> {
    Load(Box<Loading<G>>),
    /// It has snapshots from half of the way, and half again, which make the next steps back short.
    Rewind(Vec<Snapshot<G>>),
}

pub(super) struct Replaying<G> {
    played: Console<G>,
    first_tick: u64,
    last_tick: u64,
    purpose: Purpose<G>,
}

impl<G: Game> Replaying<G> {
    /// Starts to play a state's replay, on a console that has just been powered on.
    pub(super) fn to_load(played: Console<G>, loading: Loading<G>) -> Self {
        let last_tick = loading.state.replay.ticks();
        Self { first_tick: played.ticks(), last_tick, played, purpose: Purpose::Load(Box::new(loading)) }
    }

    /// Draws a bar in the middle of the frame.
    pub(super) fn draw(&self, canvas: &mut Canvas) {
        let (heading, hint) = match self.purpose {
            Purpose::Load(_) => ("Replaying your game", "Esc cancels"),
            Purpose::Rewind(_) => ("Finding the way back", "Keep holding"),
        };
        let pitch = canvas.pitch();
        let size = Point::new((22 * pitch.x).min(canvas.size.x), 5 * pitch.y);
        let panel = Rect::centered_at(canvas.size.cell(Point::splat(2)), size);
        canvas.fill(panel.grown(canvas.unit, canvas.unit), ink::GOLD);
        canvas.fill(panel, ink::INK);
        for (text, half_rows, color) in [(heading, 1, ink::PAPER), (hint, 7, ink::PAPER.with_alpha(160))] {
            let left = panel.center().x - text.len() as i32 * pitch.x / 2;
            canvas.text(Point::new(left, panel.y + half_rows * pitch.y / 2), color, text);
        }

        let bar = Rect::centered_at(panel.center(), Point::new(panel.w - 2 * pitch.x, pitch.y / 2));
        let done = self.played.ticks() - self.first_tick;
        let filled = bar.w as u64 * done / (self.last_tick - self.first_tick).max(1);
        canvas.fill(bar, ink::PAPER.with_alpha(48));
        canvas.fill(Rect { w: filled as i32, ..bar }, ink::GOLD);
    }
}

impl<G: Game> Frontend<G> {
    /// Whether a recording is being played out of sight, while the game waits.
    pub fn is_replaying(&self) -> bool {
        self.replaying.is_some()
    }

    /// Goes back some ticks, or if that would hold up the frame, starts to.
    pub(super) fn rewind_without_waiting(&mut self, ticks: u64) {
        let last_tick = self.console.ticks().saturating_sub(ticks);
        if self.history.timeline.ticks_to_reach(last_tick) <= MAX_TICKS_AT_ONCE {
            self.rewind(ticks);
            return;
        }
        let mut played = self.console.twin();
        self.history.timeline.restore_before(&mut played, last_tick);
        let purpose = Purpose::Rewind(Vec::new());
        self.replaying = Some(Replaying { first_tick: played.ticks(), last_tick, played, purpose });
    }

    /// Plays one frame's slice of whatever is being replayed, and acts on it if that was the last.
    pub(super) fn catch_up(&mut self, host: &mut impl Host<G>) {
        let Some(Replaying { mut played, first_tick, last_tick, mut purpose }) = self.replaying.take() else { return };
        if matches!(purpose, Purpose::Rewind(_)) && !self.holds_tool_key(REWIND_KEY) {
            return;
        }
        let deadline = host.now() + SLICE;
        let mut is_on_track = true;
        while is_on_track && played.ticks() < last_tick && host.now() < deadline {
            is_on_track = match &mut purpose {
                Purpose::Load(loading) => loading.step(&mut played),
                Purpose::Rewind(on_the_way) => {
                    let halfway = on_the_way.last().map_or(first_tick, Snapshot::ticks).midpoint(last_tick + 1);
                    let has_stepped = self.recording().step(&mut played);
                    if played.ticks() == halfway {
                        on_the_way.push(played.snapshot());
                    }
                    has_stepped
                }
            };
        }

        if is_on_track && played.ticks() < last_tick {
            self.replaying = Some(Replaying { played, first_tick, last_tick, purpose });
            return;
        }
        match purpose {
            Purpose::Load(loading) => self.finish_loading_slot(host, *loading, is_on_track.then(|| played.snapshot())),
            Purpose::Rewind(on_the_way) => self.rewind_to(last_tick, &on_the_way),
        }
    }
}
