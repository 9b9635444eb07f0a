//! Buttons: their edges, the latch that keeps short taps, and the text form of a recording.

mod buttons;
mod latch;
mod script;

pub use buttons::{Button, Buttons, Input, Pad};
pub use latch::Latch;
pub use script::{InputScript, InputScriptError};
