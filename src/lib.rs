//! A 2D retro tile engine: Tiled maps, one fixed step for each frame, and a scanline renderer whose cost is bounded by the
//! screen, the layers and the sprite cap.
//!
//! A [`Game`] is a value with two methods. A [`Console`] runs it with a [`Rom`], and [`play`] puts that in a window.
//!
//! ```no_run
#![doc = include_str!("../examples/smallest.rs")]
//! ```
//!
//! | To | See |
//! |---|---|
//! | Play a Tiled map as a platformer | [`load`], [`Platformer`] |
//! | Draw layers, sprites, text and raster effects | [`Scene`], [`DisplayList`] |
//! | Have actors, physics and a camera in a game of your own | [`World`], [`Body`], [`Camera`] |
//! | Make art in code | [`RomBuilder`] |
//! | Test a game | [`Console`], [`InputScript`], [`sync_test`] |
//! | Play a whole project, with its menus and scripts | [`Flow`] |
//!
//! Without default features, the library needs no window, pad or sound crates.

// The kit reaches the engine by the same paths as any game.
extern crate self as tilebeam;

mod apu;
mod capture;
mod console;
mod files;
mod flow;
mod frontend;
mod host;
mod import;
mod input;
mod inspect;
mod kit;
pub mod lab;
mod level;
mod math;
mod net;
mod pace;
#[cfg(all_formats)]
mod package;
mod physics;
mod ppu;
mod reach;
mod replay;
mod rom;
mod rules;
mod script;
mod solve;
mod world;

pub use apu::{SAMPLE_RATE, Sound, SoundError, TICK_SAMPLES};
pub use capture::save_png;
pub use console::{
    Console, Game, HeroStatus, PictureRef, Progress, ProgressError, Reply, Scene, Snapshot, SnapshotError, SyncError,
    Tick, Tools, sync_test,
};
pub use flow::Flow;
#[cfg(feature = "window")]
pub use host::{WindowError, play};
pub use import::{
    Excerpt, Finding, Inference, LoadError, LoadOptions, MapReport, Part, Problem, RenderOptions, Report, Severity,
    load, load_sound, render, starter_rom,
};
pub use input::{Button, Buttons, Input, InputScript, InputScriptError, Pad, Pointer};
pub use kit::{Platformer, Role, Rules};
pub use level::{Area, Level, Matter, Properties, Spawn, Value, View};
pub use math::{Fx, Name, Point, Rect, Rng, Vec2};
pub use pace::TICKS_PER_SECOND;
pub use physics::{Blocking, Body, Contacts, RayHit};
pub use ppu::{
    AffineLine, Bitmap, Blend, Color, DisplayList, DropReport, DroppedSprite, Flip, FloorCamera, Icon, Layer,
    LayerLine, Light, Line, Overflow, Palette, PaletteSlot, Picture, Profile, ProfileError, Sprite, Text, Window,
};
pub use replay::{Replay, ReplayError};
pub use rom::{Rom, RomBuilder};
pub use rules::{RulesVersion, UnknownRules};
pub use world::{
    Actor, Attachment, Camera, Event, Follow, Group, Handle, Health, Look, LookEffects, Mail, Past, PathField,
    StateMachine, Timers, Touches, Turns, World,
};

/// What the `tilebeam` command and the tests need. It is no part of the library's promise, and may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::apu::{SoundDrain, SoundQueue};
    pub use crate::capture::{GifWriter, encode_png, icon, icon_of_side};
    pub use crate::console::{ActorDescription, ActorStyle, LevelDescription, Link, LinkKind, Motion, SpriteName};
    pub use crate::files::{WholeFile, decode_text, harmless, is_stream, payload, say, write_whole};
    pub use crate::frontend::{
        Export, FrameReport, Frontend, Host, HostEvent, Network, NetworkError, Presentation, Request, Room, Scaling,
        Settings, StateLoaded, Storage, StorageError, StorageKey, Streamer, saves,
    };
    #[cfg(desktop)]
    pub use crate::host::native::{DiskStorage, Hooks, Reloader, listen, run_window};
    pub use crate::import::{files_of, load_sound_with_report};
    pub use crate::input::{ButtonLabels, Latch};
    pub use crate::inspect::{FrameTiming, Xray, heat_map, worst_cost};
    pub use crate::math::{quoted, suggestion};
    pub use crate::net::{
        Address, Arrival, BadCode, DEFAULT_INPUT_DELAY, DEFAULT_PORT, Desync, Ending, Guesses, GuestPlan, HostPlan,
        MAX_INPUT_DELAY, MAX_PACKET_BYTES, Member, NetStats, Netplay, Presence, Refusal, Relay, RoomCode, Transport,
    };
    pub use crate::pace::{FramePlan, PaceMode, Pacer, Pacing};
    #[cfg(all_formats)]
    pub use crate::package::{Target, pack};
    #[cfg(not(target_family = "wasm"))]
    pub use crate::package::{Template, create_project, translation_file};
    pub use crate::ppu::Cost;
    pub use crate::replay::{Resumption, SaveState, Setup};
    pub use crate::rom::{Words, paragraphs};
    pub use crate::solve::Solver;
}

/// The manual's Rust examples are tests too.
#[cfg(doctest)]
#[doc = include_str!("../docs/rust.md")]
struct Manual;

/// What most games need.
pub mod prelude {
    pub use crate::{
        Actor, Button, Color, Console, Fx, Game, Group, Handle, Input, Matter, Name, PaletteSlot, Platformer, Point,
        Rect, Rom, Scene, Tick, Vec2, World,
    };
}

/// Whatever can stop a game from starting, for `main` to return.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A map did not open.
    #[error(transparent)]
    Load(#[from] LoadError),
    /// A profile is wrong.
    #[error(transparent)]
    Profile(#[from] ProfileError),
    /// An effect or a song is wrong.
    #[error(transparent)]
    Sound(#[from] SoundError),
    /// The window did not open.
    #[cfg(feature = "window")]
    #[error(transparent)]
    Window(#[from] WindowError),
}

/// The message itself, since this is what a `main` that fails prints.
impl std::fmt::Debug for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        std::fmt::Display::fmt(self, f)
    }
}

/// A result whose error is an [`Error`].
pub type Result<T> = std::result::Result<T, Error>;
