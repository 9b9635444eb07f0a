//! Tilebeam.
mod console;
mod input;
mod level;
mod math;
mod pace;
mod physics;
mod ppu;
mod rom;

pub use console::{Console, Game, HeroStatus, Image, Scene, Snapshot, SnapshotError, SyncError, Tick, sync_test};
pub use input::{Button, Buttons, Input, InputScript, InputScriptError, Latch, Pad};
pub use level::{Area, Level, Matter, Properties, Spawn, Value, View};
pub use math::{Fx, Name, Point, Rect, Rng, Vec2};
pub use pace::{Beat, PaceMode, Pacer, Pacing, TICKS_PER_SECOND};
pub use physics::{Blocking, Body, Contacts, RayHit};
pub use ppu::{
    Bitmap, Blend, Color, DisplayList, DropReport, DroppedSprite, Flip, Layer, LayerLine, Line, Overflow, Palette,
    PaletteSlot, Picture, Profile, ProfileError, Sprite, Text,
};
pub use rom::{Rom, RomBuilder};
