//! Draws a frame: the game, and over it whatever the game knows nothing of.
//!
//! A plain frame has the size of the console's screen. While a tool is showing, the frame has the window's size
//! instead, so that the tool's text is crisp, and the game is enlarged into it.

use std::time::Duration;

use super::correction::Editor;
use super::hotkeys::{FAST_FORWARD_KEY, REWIND_KEY};
use super::input_source::InputSource;
use super::online::OnlineMenu;
use super::options::Options;
use super::{Frontend, help, words_of};
use crate::console::{Game, Scene};
use crate::inspect::{Inspector, Prompt, Vitals, Xray, draw_network, ink, text_unit};
use crate::math::{Point, Rect};
use crate::ppu::{Bitmap, Canvas, Font};

const MIN_TOOLS_SIZE: Point = Point::new(640, 360);
const MAX_TOOLS_SIZE: Point = Point::new(2048, 1280);
/// Over a plain frame, text is enlarged once for each time that this fits into the screen.
const NOTICE_SCREEN: Point = Point::new(400, 240);
const MAX_RUN_AHEAD: u8 = 2;

/// Everything that can cover the game.
pub(super) struct Overlay {
    pub options: Option<Options>,
    pub online_menu: Option<OnlineMenu>,
    pub editor: Option<Editor>,
    pub shows_help: bool,
    pub inspector: Inspector,
    pub prompt: Prompt,
    pub window_size: Point,
    /// The host's clock, by which the profiler leaves its own drawing out of the game's.
    pub stopwatch: Option<fn() -> Duration>,
    /// What the game's part of the last frame took, if a tool was drawn too.
    pub game_draw_time: Option<Duration>,
    font: Font,
    /// Where the game is drawn before a tool enlarges it.
    game_frame: Vec<u8>,
}

impl Default for Overlay {
    fn default() -> Self {
        Self {
            options: None,
            online_menu: None,
            editor: None,
            shows_help: false,
            inspector: Inspector::default(),
            prompt: Prompt::default(),
            window_size: Point::new(1280, 720),
            stopwatch: None,
            game_draw_time: None,
            font: Font::built_in(),
            game_frame: Vec::new(),
        }
    }
}

impl Overlay {
    /// Whether something is open that the game must wait for.
    pub(super) fn stops_game(&self) -> bool {
        self.shows_help
            || self.prompt.is_open
            || self.shows_menu()
            || self.editor.is_some()
            || self.inspector.shown == Some(Xray::Beam)
    }

    pub(super) fn shows_menu(&self) -> bool {
        self.options.is_some() || self.online_menu.is_some()
    }

    pub(super) fn shows_tools(&self) -> bool {
        self.inspector.shown.is_some() || self.shows_help || self.prompt.is_open || self.editor.is_some()
    }

    /// Closes the help, the options and any viewer, and says whether one of them was open.
    pub(super) fn close(&mut self) -> bool {
        let was_open = self.shows_help || self.options.is_some() || self.inspector.shown.is_some();
        self.shows_help = false;
        self.options = None;
        self.inspector.shown = None;
        was_open
    }

    /// The size of a frame with tools. A very large window gets a whole fraction of its size, to bound the cost.
    fn tools_size(&self) -> Point {
        let last_pixel = self.window_size - Point::splat(1);
        let times_over = last_pixel.cell(MAX_TOOLS_SIZE);
        let divisor = times_over.x.max(times_over.y).max(0) + 1;
        let width = (self.window_size.x / divisor).max(MIN_TOOLS_SIZE.x);
        let height = (self.window_size.y / divisor).max(MIN_TOOLS_SIZE.y);
        Point::new(width, height)
    }

    /// Takes out of a scene the layers and sprites that the player has hidden in a viewer.
    fn hide_parts(&self, scene: &mut Scene) {
        if self.inspector.shown.is_none() {
            return;
        }
        for (layer, bit) in scene.layers_mut().iter_mut().zip(0..u32::BITS) {
            layer.hidden |= self.inspector.hidden_layers & (1 << bit) != 0;
        }
        if self.inspector.hides_sprites {
            for line in scene.lines() {
                line.hide_sprites = true;
            }
        }
    }
}

/// Finds where a place in the level is on the screen.
pub(super) struct Projection {
    /// The part of the level that the screen shows.
    pub view: Rect,
    /// How many of the level's pixels make one of the screen's, each way.
    shrink: Point,
}

impl Projection {
    pub(super) fn point(&self, at: Point) -> Point {
        at.cell(self.shrink) - self.view.corner().cell(self.shrink)
    }

    pub(super) fn rect(&self, rect: Rect) -> Rect {
        Rect::at(self.point(rect.corner()), rect.size().cell(self.shrink))
    }
}

impl<G: Game> Frontend<G> {
    fn screen_size(&self) -> Point {
        self.console.rom().profile().screen()
    }

    /// The size of the next frame: the profile's screen, or while a tool is showing, that of the window.
    pub fn frame_size(&self) -> Point {
        if self.overlay.shows_tools() { self.overlay.tools_size() } else { self.screen_size() }
    }

    /// Draws a frame of [`frame_size`](Self::frame_size); see [`Console::draw`](crate::Console::draw).
    pub fn draw(&mut self, frame: &mut [u8]) {
        self.with_shown_console(|frontend| frontend.draw_frame(frame));
    }

    fn draw_frame(&mut self, frame: &mut [u8]) {
        let size = self.frame_size();
        let screen = self.screen_size();
        if let Some(editor) = &mut self.overlay.editor {
            editor.draw(&mut Canvas::new(frame, size, text_unit(size), &self.overlay.font), screen);
        } else if self.overlay.shows_tools() {
            self.draw_with_tools(frame, size);
            self.draw_notices(frame, size, text_unit(size));
        } else {
            self.draw_game(frame);
            let times = size.cell(NOTICE_SCREEN);
            self.draw_notices(frame, size, times.x.min(times.y).max(1));
        }
    }

    /// Does as [`draw`](Self::draw) does, but covers art that is not ready with a fade. A [`Streamer`](super::Streamer)
    /// must be following the console, or the art will never come.
    pub fn draw_without_waiting(&mut self, frame: &mut [u8]) {
        self.with_shown_console(|frontend| {
            frontend.console.set_waits_for_scenery(false);
            frontend.draw_frame(frame);
            frontend.console.set_waits_for_scenery(true);
        });
    }

    /// Draws the game alone.
    pub fn game_picture(&mut self) -> Bitmap {
        self.console.screenshot()
    }

    /// Draws the game with any ghost and paths, or if a viewer is showing, the whole frame.
    pub fn screenshot(&mut self) -> Bitmap {
        if self.overlay.inspector.shown.is_some() || self.is_correcting() {
            Bitmap::from_frame(self.frame_size(), |frame| self.draw(frame))
        } else {
            Bitmap::from_frame(self.screen_size(), |frame| {
                self.with_shown_console(|frontend| frontend.draw_game(frame))
            })
        }
    }

    fn draw_with_tools(&mut self, frame: &mut [u8], size: Point) {
        let screen = self.screen_size();
        let mut game_frame = std::mem::take(&mut self.overlay.game_frame);
        game_frame.resize((screen.x * screen.y * 4) as usize, 0);
        if let Some(stopwatch) = self.overlay.stopwatch {
            let started = stopwatch();
            self.draw_game(&mut game_frame);
            self.overlay.game_draw_time = Some(stopwatch().saturating_sub(started));
        } else {
            self.draw_game(&mut game_frame);
        }

        let vitals = Vitals { pacer: &self.pacer, sound: self.sound.queue.as_ref().map(|queue| queue.level()) };
        let canvas = &mut Canvas::new(frame, size, text_unit(size), &self.overlay.font);
        self.overlay.inspector.draw(canvas, &game_frame, &self.console, &vitals);
        if let Some(netplay) = self.netplay().filter(|_| self.overlay.inspector.shown.is_some()) {
            draw_network(canvas, netplay.stats());
        }
        if self.overlay.prompt.is_open {
            self.overlay.prompt.draw(canvas);
        }
        if self.overlay.shows_help {
            // The game's own font may be the only one that has the letters of its words.
            let rom = self.console.rom();
            let has_own_words = !rom.project().languages.is_empty() || !rom.project().words.is_empty();
            let font = if has_own_words { &rom.contents().font } else { &self.overlay.font };
            let canvas = &mut Canvas::new(frame, size, text_unit(size), font);
            // Where it cannot quit, Escape only closes things, and the lab lists its own key for pausing.
            let is_left_out =
                |key: &str| (key == "Escape" && !self.requests.can_quit) || (key == "KeyP" && self.is_lab());
            let has_hotkey = &|key: &str| self.has_hotkey(key) && !is_left_out(key);
            let sheet = help::Sheet { settings: &self.settings, words: self.words(), has_hotkey };
            sheet.draw(canvas, self.has_tools(), self.is_lab());
        }
        self.overlay.game_frame = game_frame;
    }

    /// How many ticks ahead the picture is. Run-ahead hides a display's lag by showing what the held buttons will do.
    fn run_ahead(&self) -> u8 {
        let is_live = matches!(self.history.source, InputSource::Players);
        let is_running = !self.is_paused() && !self.holds_tool_key(REWIND_KEY);
        if is_live && is_running && !self.overlay.shows_tools() && !self.is_lab() && !self.is_online() {
            self.settings.run_ahead.min(MAX_RUN_AHEAD)
        } else {
            0
        }
    }

    /// Draws the console's screen, with the ghost and the paths of an edit on it.
    fn draw_game(&mut self, frame: &mut [u8]) {
        let ticks_ahead = self.run_ahead();
        self.console.set_labels(self.button_labels());
        let screen = self.own_screen();
        let hide_parts = |scene: &mut Scene| self.overlay.hide_parts(scene);
        self.console.ahead(ticks_ahead.into(), |console| {
            console.through_screen(screen, |console| console.draw_changed(frame, hide_parts));
        });

        let Some(view) = self.console.view() else { return };
        let rom = self.console.rom();
        let projection = Projection { view, shrink: Point::splat(rom.shrink()) };
        let canvas = &mut Canvas::new(frame, self.screen_size(), 1, &self.overlay.font);
        self.history.ghost.draw(canvas, &projection, &self.console, ticks_ahead);
        self.history.trial.draw_paths(canvas, &projection, rom.level().tile());
    }

    /// The sign at the top of the picture that says why time is not running as usual.
    fn time_sign(&self) -> Option<&str> {
        if self.holds_tool_key(REWIND_KEY) {
            Some("◀◀")
        } else if self.holds_tool_key(FAST_FORWARD_KEY) {
            Some("▶▶")
        } else if self.speed.is_paused() {
            Some(self.words().get("paused"))
        } else if self.history.source.is_recording() && self.has_player {
            Some("▶ Replay")
        } else {
            None
        }
    }

    fn draw_notices(&mut self, frame: &mut [u8], size: Point, unit: i32) {
        let rom = self.console.rom();
        let canvas = &mut Canvas::new(frame, size, unit, &rom.contents().font);
        if let Some(sign) = self.time_sign() {
            canvas.label(Point::new((size.x - canvas.text_width(sign)) / 2, 18 * unit), ink::GOLD, ink::INK, sign);
        }
        if let Some(replaying) = &self.replaying {
            replaying.draw(canvas);
        }
        if let Some(options) = &mut self.overlay.options {
            return options.draw(canvas, &self.settings, rom, words_of(&self.console));
        }
        if let Some(menu) = self.overlay.online_menu.as_mut().filter(|_| crate::net::IS_BUILT_IN) {
            menu.draw(canvas, rom, words_of(&self.console));
        }
        self.notice.draw(canvas, rom);
    }
}
