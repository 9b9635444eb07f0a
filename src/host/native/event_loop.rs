//! The window's event loop. It turns what winit reports into [`HostEvent`]s, and runs a frame at each redraw.

use std::time::{Duration, Instant};

use winit::application::ApplicationHandler;
use winit::dpi::PhysicalPosition;
use winit::event::{KeyEvent, MouseButton, MouseScrollDelta, TouchPhase, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::keyboard::{KeyCode, PhysicalKey};
use winit::window::WindowId;

use super::desktop::Desktop;
use super::speaker::{DeviceChange, Speaker};
use super::window::GameWindow;
use super::{Hooks, WindowError};
use crate::console::Game;
use crate::files::say;
use crate::frontend::{Frontend, HostEvent, Streamer};
use crate::math::Point;
use crate::rom::Rom;

/// How often a window that gets no redraws looks at the pads and runs the hooks.
const IDLE_INTERVAL: Duration = Duration::from_millis(100);
/// Online, one that has had no redraw for this long runs its game without them, at the shorter interval.
const REDRAWS_MISSED: Duration = Duration::from_millis(60);
const UNSEEN_INTERVAL: Duration = Duration::from_millis(10);
/// How long to wait after a frame that could not be presented, which has not waited for vsync.
const RETRY_INTERVAL: Duration = Duration::from_millis(10);
/// A notch of the mouse's wheel scrolls by this many pixels.
const NOTCH_PIXELS: f32 = 60.0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Focus {
    /// Some window managers never give the focus, and the game must run under them too.
    NeverHad,
    Has,
    Lost,
}

pub(super) struct App<'a, G, H> {
    frontend: Frontend<G>,
    desktop: Desktop<'a, H>,
    speaker: Speaker,
    /// The ROM that the window's title and the streamer are for.
    rom: Rom,
    is_alt_held: bool,
    /// Where in the window the mouse or a finger last was, and whether it is pressed.
    pointer: PhysicalPosition<f64>,
    is_pointer_down: bool,
    focus: Focus,
    /// When the next frame is due, if vsync does not set the pace.
    wake_at: Option<Instant>,
    last_frame_at: Instant,
}

impl<'a, G: Game, H: Hooks<G>> App<'a, G, H> {
    pub(super) fn new(mut frontend: Frontend<G>, hooks: &'a mut H) -> Self {
        let rom = frontend.console().rom().clone();
        let mut desktop = Desktop::new(hooks, Streamer::new(&rom));
        frontend.connect(&mut desktop);
        Self {
            frontend,
            desktop,
            speaker: Speaker::new(),
            rom,
            is_alt_held: false,
            pointer: PhysicalPosition::default(),
            is_pointer_down: false,
            focus: Focus::NeverHad,
            wake_at: None,
            last_frame_at: Instant::now(),
        }
    }

    /// Finishes all that is being written, unless that has been done or there never was a window.
    pub(super) fn close(&mut self) {
        // Surfaces must go while the connection to the display is still there.
        if self.desktop.window.take().is_none() {
            return;
        }
        self.frontend.serve_requests(&mut self.desktop);
        self.frontend.finish_saving(&mut self.desktop);
        self.desktop.hooks.closing(&mut self.frontend);
        self.frontend.say_goodbye();
        while let Some(export) = self.desktop.storage.wait_for_export() {
            if let Err(error) = export {
                say(format_args!("warning: {error}"));
            }
        }
    }

    /// Gives the frontend back.
    pub(super) fn finish(mut self) -> Result<Frontend<G>, WindowError> {
        self.frontend.handle(HostEvent::SoundDevice(None));
        match self.desktop.error {
            Some(error) => Err(WindowError::Failed(error.to_string())),
            None => Ok(self.frontend),
        }
    }

    /// Takes in what winit sends no events for, and does what the player has asked for.
    fn poll(&mut self) {
        while let Some(held) = self.desktop.pads.poll() {
            self.frontend.handle(HostEvent::Pads(held));
        }
        match self.speaker.poll() {
            Some(DeviceChange::Opened(queue)) => self.frontend.handle(HostEvent::SoundDevice(Some(queue))),
            Some(DeviceChange::Lost) => self.frontend.handle(HostEvent::SoundDevice(None)),
            None => {}
        }
        self.frontend.serve_requests(&mut self.desktop);
        self.desktop.hooks.before_frame(&mut self.frontend);
        self.desktop.is_closing |= self.desktop.hooks.wants_to_close();
        self.update_window();
    }

    /// Brings the window and the frontend up to date with each other.
    fn update_window(&mut self) {
        let Some(window) = &mut self.desktop.window else { return };
        if !self.rom.is_same(self.frontend.console().rom()) {
            self.rom = self.frontend.console().rom().clone();
            self.desktop.streamer = Streamer::new(&self.rom);
            window.show_game(&self.rom);
        }
        let wants_fullscreen = self.frontend.settings().fullscreen;
        if window.is_fullscreen != wants_fullscreen {
            window.set_fullscreen(wants_fullscreen);
            self.frontend.handle(HostEvent::DisplayChanged);
        }
        let is_unwatched = self.focus == Focus::Lost || self.desktop.is_hidden || window.is_minimised();
        self.frontend.handle(HostEvent::Paused(is_unwatched));
        self.frontend.handle(HostEvent::WindowSize(Point::new(window.size.width as i32, window.size.height as i32)));
    }

    fn run_frame(&mut self) {
        self.poll();
        if self.desktop.is_closing {
            return;
        }
        let now = self.desktop.epoch.elapsed();
        let report = self.frontend.run_frame(&mut self.desktop, now);
        self.last_frame_at = Instant::now();
        self.desktop.streamer.follow(self.frontend.console());
        self.desktop.hooks.after_frame(&self.frontend, &report.timing);

        self.wake_at = report.wake_at.map(|time| self.desktop.epoch + time);
        if self.desktop.failed_frames > 0 {
            self.wake_at = Some(Instant::now() + RETRY_INTERVAL);
        }
    }

    /// `is_synthetic` marks a key that was already down when the window got the focus.
    fn key_changed(&mut self, event: &KeyEvent, is_synthetic: bool) {
        let PhysicalKey::Code(code) = event.physical_key else { return };
        // winit names its keys as the W3C does.
        let name = format!("{code:?}");
        if !event.state.is_pressed() {
            self.frontend.handle(HostEvent::KeyUp(&name));
            return;
        }
        let is_for_another_window = is_synthetic || (self.is_alt_held && code == KeyCode::Tab);
        if is_for_another_window {
            return;
        }
        // Alt with Enter is the other usual way to go fullscreen.
        let key = if self.is_alt_held && code == KeyCode::Enter { "F11" } else { &name };
        let text = event.text.as_deref().unwrap_or_default();
        self.frontend.handle(HostEvent::KeyDown { key, text, repeats: event.repeat });
    }

    fn pointer_changed(&mut self, position: PhysicalPosition<f64>, is_down: bool) {
        let Some(window) = &self.desktop.window else { return };
        self.pointer = position;
        self.is_pointer_down = is_down;
        let at = window.screen.frame_point(position, window.size, self.frontend.presentation());
        self.frontend.handle(HostEvent::Pointer { at, is_down });
    }

    fn wheel_turned(&mut self, delta: MouseScrollDelta) {
        let by = match delta {
            MouseScrollDelta::LineDelta(x, y) => Point::new((x * NOTCH_PIXELS) as i32, (y * NOTCH_PIXELS) as i32),
            MouseScrollDelta::PixelDelta(by) => Point::new(by.x as i32, by.y as i32),
        };
        // winit says which way the content is to move, and the view goes the other.
        self.frontend.handle(HostEvent::Scroll(-by));
    }

    fn focus_changed(&mut self, has_focus: bool) {
        if has_focus {
            self.focus = Focus::Has;
            return;
        }
        if self.focus == Focus::Has {
            self.focus = Focus::Lost;
        }
        self.frontend.handle(HostEvent::KeysReleased);
    }
}

impl<G: Game, H: Hooks<G>> ApplicationHandler for App<'_, G, H> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.desktop.window.is_some() {
            return;
        }
        match GameWindow::open(event_loop, &self.rom) {
            Ok(window) => self.desktop.window = Some(window),
            Err(error) => self.desktop.fail(error),
        }
        // The time that opening took is not the game's.
        self.desktop.epoch = Instant::now();
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(window) = &mut self.desktop.window else { return };
        match event {
            WindowEvent::RedrawRequested => self.run_frame(),
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => self.key_changed(&event, is_synthetic),
            WindowEvent::CursorMoved { position, .. } => self.pointer_changed(position, self.is_pointer_down),
            WindowEvent::MouseInput { state, button: MouseButton::Left, .. } => {
                self.pointer_changed(self.pointer, state.is_pressed())
            }
            WindowEvent::Touch(touch) => {
                self.pointer_changed(touch.location, matches!(touch.phase, TouchPhase::Started | TouchPhase::Moved))
            }
            WindowEvent::MouseWheel { delta, .. } => self.wheel_turned(delta),
            WindowEvent::ModifiersChanged(modifiers) => self.is_alt_held = modifiers.state().alt_key(),
            WindowEvent::Focused(has_focus) => self.focus_changed(has_focus),
            WindowEvent::Occluded(is_hidden) => self.desktop.is_hidden = is_hidden,
            WindowEvent::Resized(size) => window.size = size,
            WindowEvent::Moved(_) | WindowEvent::ScaleFactorChanged { .. } if window.has_changed_monitor() => {
                self.frontend.handle(HostEvent::DisplayChanged);
            }
            WindowEvent::DroppedFile(path) => {
                window.window.focus_window();
                self.desktop.hooks.file_dropped(&mut self.frontend, &path);
            }
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.desktop.is_closing = true,
            _ => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.poll();
        if self.desktop.is_closing {
            event_loop.exit();
            return;
        }
        let Some(window) = &self.desktop.window else { return };
        let now = Instant::now();
        match self.wake_at {
            Some(time) if time > now => event_loop.set_control_flow(ControlFlow::WaitUntil(time)),
            // Wayland holds redraws back until the last frame has been shown, which one that failed never will be.
            _ if self.desktop.failed_frames > 0 => {
                self.run_frame();
                event_loop.set_control_flow(ControlFlow::Poll);
            }
            _ => {
                window.window.request_redraw();
                // Where redraws stop coming, as for a hidden window on Wayland, this is all that runs.
                let interval = if self.frontend.is_online() { UNSEEN_INTERVAL } else { IDLE_INTERVAL };
                event_loop.set_control_flow(ControlFlow::WaitUntil(now + interval));
                if self.frontend.is_online() && now > self.last_frame_at + REDRAWS_MISSED {
                    let now = self.desktop.epoch.elapsed();
                    self.frontend.update(&mut self.desktop, now);
                }
            }
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.close();
    }
}
