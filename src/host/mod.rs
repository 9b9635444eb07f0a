//! Connects a console to a window, a keyboard, pads, a speaker, a clock and the player's folders.
//!
//! No other module names winit, pixels, gilrs or rodio.

mod app;
mod blit;
mod chores;
mod locker;
mod pads;
mod reload;
mod screen;
mod speaker;

use std::path::Path;
use std::time::{Duration, Instant};

pub use locker::{Locker, LockerError};
pub use reload::Reloader;
use winit::event_loop::EventLoop;

use crate::console::{Console, Game};
use crate::deck::Deck;
use crate::input::Input;
use crate::inspect::FrameTiming;
use crate::pace::{Pacing, TICKS_PER_SECOND};
use crate::rom::Rom;

/// Why a game could not be shown.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WindowError {
    /// There is no display to put a window on.
    #[error("there is no display to open a window on ({0}); `tilebeam run` plays without one")]
    NoDisplay(String),
    /// The window could not be made or drawn in.
    #[error("the window failed: {0}")]
    Failed(String),
    /// There is nothing to [`listen`] on.
    #[error("there is no sound device to play on; --wav writes a file instead")]
    #[doc(hidden)]
    NoSound,
}

/// Hears what happens in a window. Every method has a default.
pub trait Watcher<G> {
    /// Called after each tick. Return false to close the window.
    fn ticked(&mut self, _deck: &mut Deck<G>) -> bool {
        true
    }

    /// Called after each frame.
    fn presented(&mut self, _deck: &Deck<G>, _timing: &FrameTiming) {}

    /// Called before each frame, and now and then while the game is paused.
    fn prepare(&mut self, _deck: &mut Deck<G>) {}

    /// Called when a file is dropped on the window.
    fn dropped(&mut self, _deck: &mut Deck<G>, _path: &Path) {}

    /// Called when the player asks to quit. Return false to keep the window open.
    fn quitting(&mut self, _deck: &mut Deck<G>) -> bool {
        true
    }
}

impl<G> Watcher<G> for () {}

/// Plays a game in a window until the player closes it. A program can do that once, and only on its main thread.
pub fn play<G: Game>(rom: Rom, game: G) -> crate::Result<()> {
    Ok(play_deck(Deck::new(Console::new(rom, game), Pacing::Auto), &mut ()).map(drop)?)
}

/// [`play`], with a deck of your own and something to watch it. Gives the deck back.
///
/// A program can open a window only once, and on its main thread.
pub fn play_deck<G: Game>(deck: Deck<G>, watcher: &mut impl Watcher<G>) -> Result<Deck<G>, WindowError> {
    // The cause follows a place in winit's source, which is no use to a player.
    let cause =
        |error: winit::error::EventLoopError| error.to_string().rsplit(": ").next().unwrap_or_default().to_owned();
    let events = EventLoop::new().map_err(|error| WindowError::NoDisplay(cause(error)))?;
    let mut app = app::App::new(deck, watcher);
    events.run_app(&mut app).map_err(|error| WindowError::Failed(cause(error)))?;
    app.finish()
}

/// Runs a console for some ticks with no buttons and no window, and plays its sound.
pub fn listen<G: Game>(console: &mut Console<G>, ticks: u64) -> Result<(), WindowError> {
    let (speaker, tick) = (speaker::Speaker::new(), Duration::from_secs(1) / TICKS_PER_SECOND);
    let mut queue = speaker.first_news().ok_or(WindowError::NoSound)?;
    let mut due = Instant::now();
    // The silence at the end pushes the last of the sound out to the device.
    for number in 0..ticks.saturating_add(12) {
        console.step(Input::NONE);
        queue = speaker.news().flatten().unwrap_or(queue);
        queue.push(if number < ticks { console.samples() } else { &[[0; 2]; crate::apu::TICK_SAMPLES] });
        due += tick;
        std::thread::sleep(due.saturating_duration_since(Instant::now()));
    }
    Ok(())
}
