//! The parts of the engine that know nothing of the platformer.

mod actors;
mod layers;
mod memory;
mod pacer;
mod state;
#[path = "../support/mod.rs"]
mod support;

/// The kit, compiled outside the crate: it must need nothing that a user cannot reach.
#[expect(dead_code, unreachable_pub, unused_imports, reason = "it only has to compile")]
#[path = "../../src/kit/mod.rs"]
mod kit;
