//! Makes things to give to others.

mod convert;
mod pack;
mod starter;

pub use pack::{Target, pack};
pub use starter::create_project;
