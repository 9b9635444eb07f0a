//! The host for a desktop: a window, a keyboard, pads, a speaker, a clock and the player's folders.
//!
//! `event_loop.rs` turns what winit reports into host events, and `desktop.rs` is what the frontend calls back.

mod blit;
mod crt;
mod desktop;
mod disk;
mod enlarge;
mod event_loop;
mod pads;
mod reload;
mod screen;
mod speaker;
mod window;

use std::ops::ControlFlow;
use std::path::Path;
use std::time::{Duration, Instant};

pub use disk::DiskStorage;
pub use reload::Reloader;
use winit::error::EventLoopError;
use winit::event_loop::EventLoop;

use super::WindowError;
use crate::apu::TICK_SAMPLES;
use crate::console::{Console, Game};
use crate::files::say;
use crate::frontend::Frontend;
use crate::input::Input;
use crate::inspect::FrameTiming;
use crate::pace::TICKS_PER_SECOND;
use crate::replay::Replay;
use crate::rom::Rom;
use speaker::{DeviceChange, Speaker};

/// Lets a program take part in what happens in a window. Every method has a default.
#[expect(unused_variables, reason = "the names document the arguments")]
pub trait Hooks<G> {
    /// Runs before each frame, and now and then while the window gets no frames.
    fn before_frame(&mut self, frontend: &mut Frontend<G>) {}

    /// Runs after each tick. Breaking closes the window.
    fn after_tick(&mut self, frontend: &mut Frontend<G>) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    /// Runs after each frame has been presented.
    fn after_frame(&mut self, frontend: &Frontend<G>, timing: &FrameTiming) {}

    /// Whether the window is to close now. It is asked even while the game stands still.
    fn wants_to_close(&self) -> bool {
        false
    }

    /// Runs once as the window closes, which is the last chance to write anything. After Cmd+Q on macOS, the program
    /// ends without [`run_window`] ever returning.
    fn closing(&mut self, frontend: &mut Frontend<G>) {}

    /// Runs when a file is dropped on the window.
    fn file_dropped(&mut self, frontend: &mut Frontend<G>, path: &Path) {}

    /// Runs when the player asks to quit. Continuing keeps the window open.
    fn quit(&mut self, frontend: &mut Frontend<G>) -> ControlFlow<()> {
        ControlFlow::Break(())
    }

    /// Powers the running game on again as a replay says; see [`Host`](crate::frontend::Host).
    fn power_on_for(&mut self, replay: &Replay) -> Option<Console<G>> {
        None
    }
}

impl<G> Hooks<G> for () {}

pub(super) fn play<G: Game>(rom: Rom, game: G) -> Result<(), WindowError> {
    let (frontend, warning) = Frontend::resuming(rom, game, &mut DiskStorage::usual());
    if let Some(warning) = warning {
        say(format_args!("warning: {warning}"));
    }
    run_window(frontend, &mut ())?;
    Ok(())
}

/// Does what [`play`](crate::play) does, for a frontend of your own and with hooks. It gives the frontend back at the end.
pub fn run_window<G: Game>(frontend: Frontend<G>, hooks: &mut impl Hooks<G>) -> Result<Frontend<G>, WindowError> {
    let event_loop = EventLoop::new().map_err(|error| WindowError::NoDisplay(describe(&error)))?;
    let mut app = event_loop::App::new(frontend, hooks);
    let ran = event_loop.run_app(&mut app);
    // A loop that has lost its display ends without a word to the app.
    app.close();
    ran.map_err(|error| WindowError::Failed(describe(&error)))?;
    app.finish()
}

/// The cause of an error, without the place in winit's source that comes before it and is of no use to a player.
fn describe(error: &EventLoopError) -> String {
    error.to_string().rsplit(": ").next().unwrap_or_default().to_owned()
}

/// Runs a console for some ticks with no buttons and no window, and plays its sound.
pub fn listen<G: Game>(console: &mut Console<G>, ticks: u64) -> Result<(), WindowError> {
    /// Silence at the end pushes the last of the sound out to the device.
    const SILENT_TICKS: u64 = 12;

    let speaker = Speaker::new();
    let mut queue = speaker.wait_for_device().ok_or(WindowError::NoSound)?;
    let mut due = Instant::now();
    for tick in 0..ticks.saturating_add(SILENT_TICKS) {
        console.step(Input::NONE);
        if let Some(DeviceChange::Opened(new_queue)) = speaker.poll() {
            queue = new_queue;
        }
        queue.push(if tick < ticks { console.samples() } else { &[[0; 2]; TICK_SAMPLES] });
        due += Duration::from_secs(1) / TICKS_PER_SECOND;
        std::thread::sleep(due.saturating_duration_since(Instant::now()));
    }
    Ok(())
}
