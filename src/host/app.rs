//! The window's event loop.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::{KeyEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::keyboard::PhysicalKey;
use winit::monitor::MonitorHandle;
use winit::window::{Fullscreen, Window, WindowId};

use super::keyboard::{self, Command, Keyboard};
use super::pads::Pads;
use super::screen::Screen;
use super::{FrameTiming, Opened, Watcher, WindowError};
use crate::console::{Console, Game};
use crate::deck::{Deck, Streamer};
use crate::math::Point;
use crate::pace::TICKS_PER_SECOND;

/// How often a paused window looks at the pads and at a file that is loading.
const IDLE: Duration = Duration::from_millis(100);
/// A surface may be stale for a few frames while the window changes. This many in a row is a failure.
const MAX_FAILURES: u32 = 240;

struct Shown {
    screen: Screen,
    window: Arc<Window>,
    size: PhysicalSize<u32>,
    monitor: Option<MonitorHandle>,
}

/// Why the game stands still.
#[derive(Default)]
struct Pauses {
    asked: bool,
    unfocused: bool,
    hidden: bool,
}

pub(super) struct App<'a, G, W> {
    deck: Deck<G>,
    watcher: &'a mut W,
    streamer: Streamer,
    shown: Option<Shown>,
    keyboard: Keyboard,
    alt: bool,
    pads: Pads,
    pauses: Pauses,
    /// A window that has never had the focus cannot have lost it.
    was_focused: bool,
    epoch: Instant,
    work: Duration,
    wake_at: Option<Instant>,
    loading: Option<JoinHandle<Opened<G>>>,
    failures: u32,
    error: Option<String>,
}

fn title<G: Game>(deck: &Deck<G>) -> String {
    let name: String =
        deck.console().rom().title().chars().filter(|character| !character.is_control()).take(100).collect();
    if name.is_empty() { "Tilebeam".into() } else { format!("{name} - Tilebeam") }
}

/// The largest whole multiple of the frame that leaves room around it on the monitor.
fn first_size(frame: Point, monitor: Option<PhysicalSize<u32>>) -> PhysicalSize<u32> {
    let (room, frame) = (
        monitor.filter(|size| size.width > 0).unwrap_or(PhysicalSize::new(1920, 1080)),
        [frame.x as u32, frame.y as u32],
    );
    let scale = (room.width * 9 / 10 / frame[0]).min(room.height * 9 / 10 / frame[1]).max(1);
    PhysicalSize::new(frame[0] * scale, frame[1] * scale)
}

impl<'a, G: Game + 'static, W: Watcher<G>> App<'a, G, W> {
    pub(super) fn new(mut deck: Deck<G>, watcher: &'a mut W) -> Self {
        if !deck.is_announcing() {
            deck.announce(keyboard::HINT, 4 * TICKS_PER_SECOND);
        }
        Self {
            streamer: Streamer::new(deck.console().rom()),
            deck,
            watcher,
            shown: None,
            keyboard: Keyboard::default(),
            alt: false,
            pads: Pads::new(),
            pauses: Pauses::default(),
            was_focused: false,
            epoch: Instant::now(),
            work: Duration::ZERO,
            wake_at: None,
            loading: None,
            failures: 0,
            error: None,
        }
    }

    pub(super) fn finish(self) -> Result<Deck<G>, WindowError> {
        self.error.map_or(Ok(self.deck), |error| Err(WindowError::Failed(error)))
    }

    fn open_window(&mut self, events: &ActiveEventLoop) -> Result<Shown, String> {
        let frame = self.deck.console().rom().profile().screen();
        let monitor = events.primary_monitor().or_else(|| events.available_monitors().next());
        let attributes = Window::default_attributes()
            .with_title(title(&self.deck))
            .with_inner_size(first_size(frame, monitor.map(|monitor| monitor.size())));
        let window = Arc::new(events.create_window(attributes).map_err(|error| error.to_string())?);
        let screen = Screen::new(&window, frame)?;
        self.epoch = Instant::now();
        Ok(Shown { screen, size: window.inner_size(), monitor: window.current_monitor(), window })
    }

    fn fail(&mut self, events: &ActiveEventLoop, error: String) {
        self.error = Some(error);
        events.exit();
    }

    fn latch(&mut self) {
        self.deck.set_input(self.keyboard.add_to(self.pads.input()));
    }

    fn frame(&mut self, events: &ActiveEventLoop) {
        while self.pads.poll() {
            self.latch();
        }
        let Some(shown) = &mut self.shown else { return };
        let start = Instant::now();
        let beat = self.deck.begin_frame(start - self.epoch, self.work);
        self.wake_at = beat.wake_at.map(|at| self.epoch + at);
        let mut timing = FrameTiming { start: start - self.epoch, ..FrameTiming::default() };
        while timing.ticks < beat.ticks && !events.exiting() {
            self.deck.tick();
            timing.ticks += 1;
            if !self.watcher.ticked(&mut self.deck) {
                events.exit();
            }
        }
        timing.update = start.elapsed();
        self.deck.draw(shown.screen.frame_mut());
        self.work = start.elapsed();
        timing.draw = self.work - timing.update;
        self.deck.console().view().into_iter().for_each(|view| self.streamer.look_at(view));

        // A hidden window may never be given the vsync that presenting would wait for.
        let presented = if self.pauses.hidden { Ok(()) } else { shown.screen.present(shown.size) };
        timing.present = start.elapsed() - self.work;
        self.watcher.presented(&self.deck, &timing);
        self.failures = if presented.is_ok() { 0 } else { self.failures + 1 };
        if let Err(error) = presented {
            shown.size = shown.window.inner_size();
            self.wake_at = Some(Instant::now() + Duration::from_millis(10));
            if self.failures > MAX_FAILURES {
                self.fail(events, error);
            }
        }
    }

    fn key(&mut self, events: &ActiveEventLoop, key: &KeyEvent, synthetic: bool) {
        let (PhysicalKey::Code(code), down) = (key.physical_key, key.state.is_pressed()) else { return };
        match keyboard::command(code, self.alt).filter(|_| down) {
            Some(_) if key.repeat || synthetic => {}
            Some(command) => self.obey(events, command),
            None => {
                self.keyboard.set(code, down);
                self.latch();
            }
        }
    }

    fn obey(&mut self, events: &ActiveEventLoop, command: Command) {
        let brief = 2 * TICKS_PER_SECOND;
        match command {
            Command::Quit => events.exit(),
            Command::Help => self.deck.announce(keyboard::HELP, 6 * TICKS_PER_SECOND),
            Command::Restart => self.deck.restart(),
            Command::Pause => self.pauses.asked = !self.pauses.asked,
            Command::SpriteCap => {
                let on = !self.deck.console().sprite_cap();
                self.deck.set_sprite_cap(on);
                self.deck.announce(if on { "Sprite cap on" } else { "Sprite cap off" }, brief);
            }
            Command::Fullscreen => {
                let Some(Shown { window, .. }) = &self.shown else { return };
                window.set_fullscreen(window.fullscreen().is_none().then_some(Fullscreen::Borderless(None)));
                window.set_cursor_visible(window.fullscreen().is_none());
                self.deck.display_changed();
            }
            Command::Screenshot => {
                let path = (1..)
                    .map(|number| PathBuf::from(format!("tilebeam-{number:03}.png")))
                    .find(|path| !path.exists())
                    .unwrap_or_default();
                let saved = crate::import::save_png(&self.deck.screenshot(), &path);
                self.deck.announce(
                    &saved.map_or_else(
                        |error| format!("{}: {error}", path.display()),
                        |()| format!("Saved {}", path.display()),
                    ),
                    brief,
                );
            }
        }
    }

    fn start_loading(&mut self, path: &Path) {
        if let Some(open) = self.watcher.opener().filter(|_| self.loading.is_none()) {
            self.deck.announce(&format!("Loading {}…", path.file_name().unwrap_or_default().display()), u32::MAX);
            let path = path.to_owned();
            self.loading = Some(std::thread::spawn(move || open(&path)));
        }
    }

    fn finish_loading(&mut self, events: &ActiveEventLoop) {
        let Some(loading) = self.loading.take_if(|loading| loading.is_finished()) else { return };
        match loading.join().unwrap_or_else(|_| Err("The file could not be loaded.".into())) {
            Ok((rom, new_game, message)) => {
                self.streamer = Streamer::new(&rom);
                self.deck.insert(Console::new(rom.clone(), new_game(&rom)));
                self.deck.announce(&message, if message.is_empty() { 0 } else { 6 * TICKS_PER_SECOND });
                let Some(shown) = &mut self.shown else { return };
                shown.window.set_title(&title(&self.deck));
                shown.window.focus_window();
                if let Err(error) = shown.screen.set_frame_size(rom.profile().screen()) {
                    self.fail(events, error);
                }
            }
            Err(message) => self.deck.announce(&message, 15 * TICKS_PER_SECOND),
        }
    }
}

impl<G: Game + 'static, W: Watcher<G>> ApplicationHandler for App<'_, G, W> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.shown.is_none() {
            match self.open_window(events) {
                Ok(shown) => self.shown = Some(shown),
                Err(error) => self.fail(events, error),
            }
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match (event, &mut self.shown) {
            (WindowEvent::CloseRequested | WindowEvent::Destroyed, _) => events.exit(),
            (WindowEvent::KeyboardInput { event, is_synthetic, .. }, _) => self.key(events, &event, is_synthetic),
            (WindowEvent::ModifiersChanged(modifiers), _) => self.alt = modifiers.state().alt_key(),
            (WindowEvent::DroppedFile(path), _) => self.start_loading(&path),
            (WindowEvent::Occluded(hidden), _) => self.pauses.hidden = hidden,
            (WindowEvent::Focused(focused), _) => {
                self.was_focused |= focused;
                self.pauses.unfocused = self.was_focused && !focused;
                if !focused {
                    self.keyboard = Keyboard::default();
                    self.latch();
                }
            }
            (WindowEvent::Resized(size), Some(shown)) => shown.size = size,
            (WindowEvent::Moved(_) | WindowEvent::ScaleFactorChanged { .. }, Some(shown))
                if shown.monitor != shown.window.current_monitor() =>
            {
                shown.monitor = shown.window.current_monitor();
                self.deck.display_changed();
            }
            (WindowEvent::RedrawRequested, _) if !events.exiting() => self.frame(events),
            _ => {}
        }
        let minimised = self.shown.as_ref().is_some_and(|shown| shown.size.width == 0 || shown.size.height == 0);
        self.deck.set_paused(self.pauses.asked || self.pauses.unfocused || self.pauses.hidden || minimised);
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        self.finish_loading(events);
        let Some(shown) = &self.shown else { return };
        let now = Instant::now();
        match self.wake_at.filter(|&at| at > now) {
            Some(at) => events.set_control_flow(ControlFlow::WaitUntil(at)),
            None => {
                shown.window.request_redraw();
                // Where redraws stop coming, as for a hidden window on Wayland, this is all that runs.
                events.set_control_flow(ControlFlow::WaitUntil(now + IDLE));
            }
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // Surfaces must go while the connection to the display is still there.
        self.shown = None;
    }
}
