//! The window itself: its size, title, icon and fullscreen state.

use std::sync::Arc;

use winit::dpi::PhysicalSize;
use winit::event_loop::ActiveEventLoop;
use winit::monitor::MonitorHandle;
use winit::window::{Fullscreen, Icon, Window};

use super::screen::{Screen, ScreenError};
use crate::math::Point;
use crate::rom::Rom;

/// The least height to leave on the monitor for the window's frame, in points.
const TITLE_BAR: f64 = 48.0;
const MAX_TITLE_LENGTH: usize = 100;

/// An open window, with what was last known of it. Asking the system each frame would be slow.
pub(super) struct GameWindow {
    /// It comes before the window, since fields are dropped in order and a surface must not outlive its window.
    pub screen: Screen,
    pub window: Arc<Window>,
    pub size: PhysicalSize<u32>,
    monitor: Option<MonitorHandle>,
    pub is_fullscreen: bool,
}

impl GameWindow {
    pub(super) fn open(event_loop: &ActiveEventLoop, rom: &Rom) -> Result<Self, ScreenError> {
        let frame_size = rom.profile().screen();
        let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
        // Wayland does not know a window's scale until it is open, and would take a size in pixels for one in points.
        let scale = monitor.as_ref().map_or(1.0, MonitorHandle::scale_factor);
        let size = first_size(frame_size, monitor.map(|monitor| monitor.size()), scale).to_logical::<f64>(scale);
        let attributes =
            Window::default_attributes().with_title(title(rom)).with_window_icon(icon(rom)).with_inner_size(size);
        let window = Arc::new(event_loop.create_window(attributes)?);
        Ok(Self {
            screen: Screen::new(&window, frame_size)?,
            size: window.inner_size(),
            monitor: window.current_monitor(),
            is_fullscreen: false,
            window,
        })
    }

    /// Takes the title and the icon of another game.
    pub(super) fn show_game(&self, rom: &Rom) {
        self.window.set_title(&title(rom));
        self.window.set_window_icon(icon(rom));
    }

    pub(super) fn set_fullscreen(&mut self, on: bool) {
        self.is_fullscreen = on;
        self.window.set_fullscreen(on.then_some(Fullscreen::Borderless(None)));
        self.window.set_cursor_visible(!on);
    }

    pub(super) fn is_minimised(&self) -> bool {
        self.size.width == 0 || self.size.height == 0
    }

    /// Whether the window is on another monitor than when this was last asked.
    pub(super) fn has_changed_monitor(&mut self) -> bool {
        let monitor = self.window.current_monitor();
        let has_changed = monitor != self.monitor;
        self.monitor = monitor;
        has_changed
    }
}

fn title(rom: &Rom) -> String {
    let name: String = rom.title().chars().filter(|letter| !letter.is_control()).take(MAX_TITLE_LENGTH).collect();
    if name.is_empty() {
        "Tilebeam".into()
    } else if rom.project().is_bare() {
        format!("{name} - Tilebeam")
    } else {
        name
    }
}

fn icon(rom: &Rom) -> Option<Icon> {
    let icon = crate::capture::icon(rom);
    Icon::from_rgba(icon.to_rgba(), icon.size().x as u32, icon.size().y as u32).ok()
}

/// The largest whole multiple of the frame that leaves room around it on the monitor.
fn first_size(frame: Point, monitor: Option<PhysicalSize<u32>>, monitor_scale: f64) -> PhysicalSize<u32> {
    let monitor = monitor.filter(|size| size.width > 0).unwrap_or(PhysicalSize::new(1920, 1080));
    let frame = PhysicalSize::new(frame.x as u32, frame.y as u32);
    let title_bar = (TITLE_BAR * monitor_scale) as u32;
    let usable_height = monitor.height.saturating_sub(title_bar.max(monitor.height / 16));
    let scale = (monitor.width / frame.width).min(usable_height / frame.height).max(1);
    PhysicalSize::new(frame.width * scale, frame.height * scale)
}
