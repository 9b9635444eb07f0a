//! Going on in an edited version of the game, and trying the last ten seconds of play against the edit.

use super::Frontend;
use super::RECENT_TICKS;
use super::input_source::InputSource;
use super::overlay::Projection;
use crate::console::{Console, Game};
use crate::input::Input;
use crate::inspect::ink;
use crate::math::Point;
use crate::ppu::{Canvas, Color};
use crate::rom::Rom;

/// The last seconds before an edit, and the way that the hero takes through them.
pub(super) struct EditTrial<G> {
    /// The console at their start, and their inputs.
    before_edit: Option<(Console<G>, Vec<Input>)>,
    /// Whether a button has been pressed since they were kept.
    has_played: bool,
    /// The hero's middle on each tick, before the edit and after it.
    old_path: Vec<Point>,
    new_path: Vec<Point>,
    /// For how many more ticks the paths are shown.
    ticks_left: u32,
}

impl<G> Default for EditTrial<G> {
    fn default() -> Self {
        Self { before_edit: None, has_played: false, old_path: Vec::new(), new_path: Vec::new(), ticks_left: 0 }
    }
}

fn hero_center<G: Game>(console: &Console<G>) -> Option<Point> {
    console.game().hero().map(|hero| hero.rect.center())
}

impl<G: Game> EditTrial<G> {
    pub(super) fn note_input(&mut self, input: Input) {
        self.has_played |= input != Input::NONE;
    }

    pub(super) fn extend_new_path(&mut self, console: &Console<G>) {
        self.new_path.extend(hero_center(console));
    }

    pub(super) fn count_down(&mut self) {
        self.ticks_left = self.ticks_left.saturating_sub(1);
    }

    pub(super) fn hide_paths(&mut self) {
        self.old_path.clear();
        self.new_path.clear();
        self.ticks_left = 0;
    }

    pub(super) fn draw_paths(&self, canvas: &mut Canvas, projection: &Projection, tile_size: i32) {
        if self.ticks_left == 0 {
            return;
        }
        for (path, color) in [(&self.old_path, ink::ORANGE), (&self.new_path, ink::AZURE)] {
            // A wider dark line under each makes it stand out on any art.
            canvas.unit = 4;
            draw_path(canvas, projection, path, ink::INK, tile_size);
            canvas.unit = 2;
            draw_path(canvas, projection, path, color, tile_size);
        }
    }
}

fn draw_path(canvas: &mut Canvas, projection: &Projection, path: &[Point], color: Color, tile_size: i32) {
    for &[from, to] in path.array_windows() {
        let is_in_view = projection.view.contains(from) && projection.view.contains(to);
        let is_teleport = from.x.abs_diff(to.x) >= 2 * tile_size.unsigned_abs();
        if is_in_view && !is_teleport {
            canvas.line(projection.point(from), projection.point(to), color);
        }
    }
}

/// Makes a console with the same game in another ROM, if the game knows how to move.
pub(super) fn try_moving<G: Game>(console: &Console<G>, rom: &Rom, keep_actors: bool) -> Option<Console<G>> {
    let mut game = console.game().clone();
    let opened = game.tools_mut()?.move_to_rom(console.rom(), rom, keep_actors)?;
    Some(console.transplanted(opened, game))
}

/// The same, but a game that does not know how to move is taken as it is.
fn moved<G: Game>(console: &Console<G>, rom: &Rom, keep_actors: bool) -> Console<G> {
    try_moving(console, rom, keep_actors).unwrap_or_else(|| console.transplanted(rom.clone(), console.game().clone()))
}

impl<G: Game> Frontend<G> {
    /// Goes on in an edited version of the game: in the same level afresh, with the hero where it was.
    ///
    /// `power_on` is that version as it starts.
    pub fn reload(&mut self, power_on: Console<G>) {
        // One edit after another is tried against the same ten seconds.
        if self.history.trial.has_played || self.history.trial.before_edit.is_none() {
            self.history.trial.before_edit = Some(self.last_seconds());
            self.history.trial.has_played = false;
        }
        self.history.power_on = power_on.snapshot();
        self.continue_in(moved(&self.console, power_on.rom(), false));
    }

    /// Goes on in a console that no buttons lead to. The recording is kept, and marked as altered.
    pub(super) fn continue_in(&mut self, console: Console<G>) {
        self.replace_console(console);
        let mut recording = self.recording().clone();
        recording.adopt(&self.console);
        self.history.start_timeline(&self.console, recording);
        self.history.timeline.mark_altered(&self.console);
    }

    /// Plays the ten seconds before the last [`reload`](Self::reload) again in the new version, and shows both paths.
    pub fn replay_in_edited_game(&mut self) {
        let Some((start, inputs)) = &self.history.trial.before_edit else {
            self.notice.show_briefly("Save a change to the map first; then T plays your last ten seconds in it");
            return;
        };
        let inputs = inputs.clone();
        let mut unedited = start.twin();
        let mut old_path = Vec::new();
        for &input in &inputs {
            unedited.step(input);
            old_path.extend(hero_center(&unedited));
        }

        self.continue_in(moved(start, self.console.rom(), true));
        self.history.trial.old_path = old_path;
        self.history.trial.ticks_left = inputs.len() as u32 + RECENT_TICKS;
        self.history.source = InputSource::EditTrial { first_tick: self.console.ticks(), inputs };
        self.speed.is_paused_by_player = false;
        self.notice.show_briefly("Orange: before the edit. Blue: after it.");
    }

    /// The hero's middle on each tick of that replay: before the edit, and after it so far.
    pub fn paths(&self) -> [&[Point]; 2] {
        [&self.history.trial.old_path, &self.history.trial.new_path]
    }
}
