//! Connects a console to a window, a keyboard, pads and a clock. No other module names winit, pixels or gilrs.

mod app;
mod blit;
mod keyboard;
mod pads;
mod screen;

use std::path::Path;
use std::time::Duration;

use winit::event_loop::EventLoop;

use crate::console::{Console, Game};
use crate::deck::Deck;
use crate::pace::Pacing;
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
}

/// What one displayed frame took.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct FrameTiming {
    /// When it started, from the first frame.
    pub start: Duration,
    /// How many ticks it ran.
    pub ticks: u32,
    /// The time in those ticks.
    pub update: Duration,
    /// The time filling and rasterizing the scene.
    pub draw: Duration,
    /// The time handing it to the display, with any wait for vsync.
    pub present: Duration,
}

/// Hears what happens in a window. Every method has a default.
pub trait Watcher<G> {
    /// Called after each tick. Return false to close the window.
    fn ticked(&mut self, _deck: &mut Deck<G>) -> bool {
        true
    }

    /// Called after each frame.
    fn presented(&mut self, _deck: &Deck<G>, _timing: &FrameTiming) {}

    /// What a file dropped on the window is to be opened with. It runs on another thread.
    fn opener(&self) -> Option<Opener<G>> {
        None
    }
}

/// See [`Watcher::opener`].
pub type Opener<G> = Box<dyn FnOnce(&Path) -> Opened<G> + Send>;

/// A ROM, what starts its game, and a message for the player that may be empty; or an error to show.
pub type Opened<G> = Result<(Rom, fn(&Rom) -> G, String), String>;

impl<G> Watcher<G> for () {}

/// Plays a game in a window until the player closes it.
pub fn play<G: Game + 'static>(rom: Rom, game: G) -> crate::Result<()> {
    Ok(play_deck(Deck::new(Console::new(rom, game), Pacing::Auto), &mut ()).map(drop)?)
}

/// [`play`], with a deck of your own and something to watch it. Gives the deck back.
///
/// A program can open a window only once, and on its main thread.
pub fn play_deck<G: Game + 'static>(deck: Deck<G>, watcher: &mut impl Watcher<G>) -> Result<Deck<G>, WindowError> {
    // The cause follows a place in winit's source, which is no use to a player.
    let cause =
        |error: winit::error::EventLoopError| error.to_string().rsplit(": ").next().unwrap_or_default().to_owned();
    let events = EventLoop::new().map_err(|error| WindowError::NoDisplay(cause(error)))?;
    let mut app = app::App::new(deck, watcher);
    events.run_app(&mut app).map_err(|error| WindowError::Failed(cause(error)))?;
    app.finish()
}
