//! The window's event loop.

use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::{KeyEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::keyboard::PhysicalKey;
use winit::monitor::MonitorHandle;
use winit::window::{Fullscreen, Icon, Window, WindowId};

use super::chores::{Chores, tell};
use super::pads::Pads;
use super::screen::Screen;
use super::speaker::Speaker;
use super::{Locker, Watcher, WindowError};
use crate::console::Game;
use crate::deck::{Chore, Deck, Settings, Streamer};
use crate::input::Input;
use crate::inspect::FrameTiming;
use crate::math::Point;
use crate::rom::Rom;

/// How often a window that gets no redraws looks at the pads and the watcher.
const IDLE: Duration = Duration::from_millis(100);
/// A surface may be stale for a few frames while the window changes. This many in a row is a failure.
const MAX_FAILURES: u32 = 240;

/// The height to leave on the monitor for the window's frame, at the least.
const TITLE_BAR: u32 = 48;

struct Shown {
    screen: Screen,
    window: Arc<Window>,
    size: PhysicalSize<u32>,
    monitor: Option<MonitorHandle>,
    fullscreen: bool,
}

pub(super) struct App<'a, G, W> {
    deck: Deck<G>,
    watcher: &'a mut W,
    /// The ROM that the title and the streamer are for.
    rom: Rom,
    streamer: Streamer,
    shown: Option<Shown>,
    alt: bool,
    pads: Pads,
    speaker: Speaker,
    chores: Chores,
    /// `None` until the window has had the focus, since until then it cannot have lost it.
    focused: Option<bool>,
    hidden: bool,
    epoch: Instant,
    work: Duration,
    wake_at: Option<Instant>,
    failures: u32,
    error: Option<String>,
}

fn title(rom: &Rom) -> String {
    let name: String = rom.title().chars().filter(|character| !character.is_control()).take(100).collect();
    match name.as_str() {
        "" => "Tilebeam".into(),
        _ if rom.project().is_bare() => format!("{name} - Tilebeam"),
        _ => name,
    }
}

fn icon(rom: &Rom) -> Option<Icon> {
    let icon = crate::capture::icon(rom);
    Icon::from_rgba(icon.to_rgba(), icon.size().x as u32, icon.size().y as u32).ok()
}

/// The largest whole multiple of the frame that leaves room around it on the monitor.
fn first_size(frame: Point, monitor: Option<PhysicalSize<u32>>) -> PhysicalSize<u32> {
    let room = monitor.filter(|size| size.width > 0).unwrap_or(PhysicalSize::new(1920, 1080));
    let frame = [frame.x as u32, frame.y as u32];
    let scale =
        (room.width / frame[0]).min(room.height.saturating_sub(TITLE_BAR.max(room.height / 16)) / frame[1]).max(1);
    PhysicalSize::new(frame[0] * scale, frame[1] * scale)
}

fn clock() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}

impl<'a, G: Game, W: Watcher<G>> App<'a, G, W> {
    pub(super) fn new(mut deck: Deck<G>, watcher: &'a mut W) -> Self {
        let (chores, rom) = (Chores::new(Locker::usual()), deck.console().rom().clone());
        let settings = chores.locker.as_ref().map_or_else(|| Ok(Settings::default()), Locker::settings);
        let settings = settings.map_err(|error| tell(&mut deck, Err(error.into()))).unwrap_or_default();
        deck.welcome(settings);
        Self {
            streamer: Streamer::new(&rom),
            rom,
            deck,
            watcher,
            shown: None,
            alt: false,
            pads: Pads::new(),
            speaker: Speaker::new(),
            chores,
            focused: None,
            hidden: false,
            epoch: Instant::now(),
            work: Duration::ZERO,
            wake_at: None,
            failures: 0,
            error: None,
        }
    }

    pub(super) fn finish(mut self) -> Result<Deck<G>, WindowError> {
        self.chores.finished(true).into_iter().for_each(|outcome| tell(&mut self.deck, outcome));
        self.deck.set_sound(None);
        self.error.map_or(Ok(self.deck), |error| Err(WindowError::Failed(error)))
    }

    fn open_window(&mut self, events: &ActiveEventLoop) -> Result<Shown, String> {
        let frame = self.rom.profile().screen();
        let monitor = events.primary_monitor().or_else(|| events.available_monitors().next());
        let size = first_size(frame, monitor.map(|monitor| monitor.size()));
        let attributes = Window::default_attributes()
            .with_title(title(&self.rom))
            .with_window_icon(icon(&self.rom))
            .with_inner_size(size);
        let window = Arc::new(events.create_window(attributes).map_err(|error| error.to_string())?);
        let screen = Screen::new(&window, frame)?;
        self.epoch = Instant::now();
        Ok(Shown { screen, size: window.inner_size(), monitor: window.current_monitor(), fullscreen: false, window })
    }

    fn fail(&mut self, events: &ActiveEventLoop, error: String) {
        self.error = Some(error);
        events.exit();
    }

    /// Takes in what has happened outside, and does what the player has asked for.
    fn attend(&mut self, events: &ActiveEventLoop) {
        while self.pads.poll() {
            self.deck.set_input(self.pads.input());
        }
        self.speaker.news().into_iter().for_each(|queue| self.deck.set_sound(queue));
        self.chores.finished(false).into_iter().for_each(|outcome| tell(&mut self.deck, outcome));
        while let Some(chore) = self.deck.next_chore() {
            if chore == Chore::Quit && self.watcher.quitting(&mut self.deck) {
                events.exit();
            }
            let outcome = self.chores.run(&mut self.deck, chore);
            tell(&mut self.deck, outcome);
        }
        self.watcher.prepare(&mut self.deck);
        let Some(shown) = &mut self.shown else { return };
        if !self.rom.is_same(self.deck.console().rom()) {
            self.rom = self.deck.console().rom().clone();
            self.streamer = Streamer::new(&self.rom);
            shown.window.set_title(&title(&self.rom));
            shown.window.set_window_icon(icon(&self.rom));
        }
        if shown.fullscreen != self.deck.settings().fullscreen {
            shown.fullscreen ^= true;
            shown.window.set_fullscreen(shown.fullscreen.then_some(Fullscreen::Borderless(None)));
            shown.window.set_cursor_visible(!shown.fullscreen);
            self.deck.display_changed();
        }
        let minimised = shown.size.width == 0 || shown.size.height == 0;
        self.deck.set_paused(self.focused == Some(false) || self.hidden || minimised);
        self.deck.set_window_size(Point::new(shown.size.width as i32, shown.size.height as i32));
    }

    fn frame(&mut self, events: &ActiveEventLoop) {
        self.attend(events);
        let Some(shown) = &mut self.shown else { return };
        let start = Instant::now();
        let beat = self.deck.begin_frame(start - self.epoch, self.work);
        self.wake_at = beat.wake_at.map(|at| self.epoch + at);
        let mut timing = FrameTiming { start: start - self.epoch, ..FrameTiming::default() };
        while timing.ticks < beat.ticks && !events.exiting() {
            self.deck.tick();
            timing.ticks += 1;
            for player in (0..Input::PLAYERS).filter(|_| self.deck.settings().rumble) {
                self.pads.rumble(player, self.deck.console().rumble(player));
            }
            if !self.watcher.ticked(&mut self.deck) {
                events.exit();
            }
        }
        timing.update = start.elapsed();
        if let Err(error) = shown.screen.set_frame_size(self.deck.frame_size()) {
            return self.fail(events, error);
        }
        self.deck.draw(shown.screen.frame_mut());
        self.work = start.elapsed();
        timing.draw = self.work - timing.update;
        self.streamer.follow(self.deck.console());

        // A hidden window may never be given the vsync that presenting would wait for.
        let presented =
            if self.hidden { Ok(()) } else { shown.screen.present(shown.size, self.deck.settings().scaling) };
        timing.present = start.elapsed() - self.work;
        self.deck.end_frame(&timing, clock);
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

    fn key(&mut self, key: &KeyEvent, synthetic: bool) {
        let (PhysicalKey::Code(code), down) = (key.physical_key, key.state.is_pressed()) else { return };
        // winit's names are the W3C's.
        let name = format!("{code:?}");
        let name = if self.alt && down && name == "Enter" { "F11" } else { &name };
        // A key that was down before the window had the focus, or with Alt, was meant for something else.
        if !down || !(synthetic || self.alt && name == "Tab") {
            self.deck.set_key(name, down, key.repeat, key.text.as_deref().unwrap_or_default());
        }
    }
}

impl<G: Game, W: Watcher<G>> ApplicationHandler for App<'_, G, W> {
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
            (WindowEvent::KeyboardInput { event, is_synthetic, .. }, _) => self.key(&event, is_synthetic),
            (WindowEvent::ModifiersChanged(modifiers), _) => self.alt = modifiers.state().alt_key(),
            (WindowEvent::DroppedFile(path), Some(shown)) => {
                shown.window.focus_window();
                self.watcher.dropped(&mut self.deck, &path);
            }
            (WindowEvent::Occluded(hidden), _) => self.hidden = hidden,
            (WindowEvent::Focused(focused), _) => {
                self.focused = Some(focused).filter(|_| focused || self.focused.is_some());
                if !focused {
                    self.deck.release_keys();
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
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        self.attend(events);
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
