//! The timing lab: lessons on frame time against real time.
//!
//! A [`Scenario`] names a lesson and sets its dials. [`Scenario::run`] simulates it and gives [`Results`] to save, and a
//! [`Lab`] is a game that shows it. Displays and load are simulated, so the numbers are the same on every machine.
//!
//! ```
//! use tilebeam::lab::Scenario;
//!
//! let mut scenario = Scenario::new("loops")?;
//! scenario.set("fps", "20")?;
//! scenario.set("seconds", "3")?;
//! let mut csv = Vec::new();
//! scenario.run()?.write_csv(&mut csv)?;
//! // After three seconds, a game that counts frames has lived through one.
//! assert!(String::from_utf8(csv)?.contains("\nframe,59,3.000000,1.000000,1,"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! To try a loop of your own, implement [`Policy`] and give it to [`Scenario::compare`].

mod course;
mod dial;
mod error;
mod file;
mod game;
mod hero;
mod lessons;
mod names;
mod policy;
mod results;
mod scenario;
mod stage;
mod view;
mod workload;

pub use error::LabError;
pub use game::Lab;
pub use policy::Policy;
pub use results::Results;
pub use scenario::Scenario;
pub use stage::Stage;

/// The length of the fixed step, which is one tick, in seconds.
pub const STEP_S: f64 = 1.0 / crate::pace::TICKS_PER_SECOND as f64;

/// Times this close count as the same. In floating point, three sixtieths can come to a hair more than a twentieth.
const EPSILON_S: f64 = 1e-9;

const MS_PER_S: f64 = 1000.0;

/// A function that reads real time, from any fixed origin.
type Clock = dyn Fn() -> std::time::Duration + Send + Sync;
