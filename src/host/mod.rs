//! The platforms that a game runs on. Each is a thin [`Host`](crate::frontend::Host) for the one frontend.
//!
//! No other module names winit, pixels, gilrs, rodio or a browser.

#[cfg(feature = "window")]
pub(crate) mod native;
#[cfg(any(feature = "web", feature = "web-lab"))]
mod web;
