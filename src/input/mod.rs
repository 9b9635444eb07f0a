//! The buttons that players hold, which are all that a game learns of the outside world.
//!
//! Start with `buttons` and `players`, which have the types that a game reads. `latch` turns the host's key events into one input for
//! each tick without losing short taps, and `script` reads a recording of buttons that is written as text.

mod buttons;
mod labels;
mod latch;
mod players;
mod pointer;
mod script;

pub use buttons::{Button, Buttons, Pad};
pub use labels::ButtonLabels;
pub(crate) use labels::{MAX_LABEL_LETTERS, placeholder};
pub use latch::Latch;
pub use players::Input;
pub(crate) use players::Screens;
pub use pointer::Pointer;
pub(crate) use pointer::PointerState;
pub use script::{InputScript, InputScriptError};
