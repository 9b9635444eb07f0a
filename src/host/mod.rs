//! The platforms that a game runs on. Each is a thin [`Host`](crate::frontend::Host) for the one frontend.
//!
//! No other module names winit, pixels, gilrs, rodio or a browser.

#[cfg(desktop)]
pub(crate) mod native;
#[cfg(all(target_family = "wasm", any(feature = "window", feature = "web", feature = "web-lab")))]
mod web;

/// Why a game could not be shown.
#[cfg(feature = "window")]
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WindowError {
    /// There is no display to put a window on.
    #[error("there is no display to open a window on ({0}); `tilebeam run` plays without one")]
    NoDisplay(String),
    /// The window could not be made or drawn in.
    #[error("the window failed: {0}")]
    Failed(String),
    /// There is nothing to listen on.
    #[error("there is no sound device to play on; --wav writes a file instead")]
    #[doc(hidden)]
    NoSound,
}

/// Plays a game in a window until the player closes it. A program can do that once, and only on its main thread.
///
/// If the game has [progress to save](crate::Game::save_progress), it is first given what the player has stored.
///
/// In a program that `tilebeam export Cargo.toml --web` has built, it hands the game to the page and returns at once.
#[cfg(feature = "window")]
pub fn play<G: crate::console::Game>(rom: crate::rom::Rom, game: G) -> crate::Result<()> {
    #[cfg(desktop)]
    native::play(rom, game)?;
    #[cfg(not(desktop))]
    web::program::play(rom, game);
    Ok(())
}
