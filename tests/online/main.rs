//! Playing with others: on a simulated network, and between real programs on loopback.

mod forged;
mod game;
mod internet;
mod loopback;
#[path = "../support/host.rs"]
mod memory_host;
mod menu;
mod party;
mod players;
#[path = "../support/program.rs"]
mod program;
mod strangers;
#[path = "../support/mod.rs"]
mod support;
mod tampering;
