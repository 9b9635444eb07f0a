//! The objects of a level, from which a game makes its actors.

use super::Properties;
use crate::math::{Name, Point, Rect};
use crate::ppu::Picture;

/// An object as its map placed it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Spawn {
    /// The index of its map in [`Level::areas`](crate::Level::areas).
    pub area: usize,
    /// Its id in Tiled; 0 for one that came from a tile layer.
    pub id: u32,
    /// Its class: its own, its tile's, or the stock class that it was taken for.
    pub class: Name,
    /// Its name in Tiled.
    pub name: String,
    /// The box around it, in the level's pixels. For a tile object, the box around what is not transparent.
    pub rect: Rect,
    /// What it looks like, if it brings a picture of its own or had one made to its size.
    pub picture: Option<Picture>,
    /// Whether its tile is flipped left to right. The picture already shows that.
    pub flipped: bool,
    /// Whether the scenery shows it already, so that it is to have no picture at all.
    pub unseen: bool,
    /// The points of a polyline or polygon. A polygon ends with its first point again.
    pub path: Vec<Point>,
    /// For a door, where the feet of whoever goes through it come out.
    pub exit: Option<Point>,
    /// Its custom properties.
    pub properties: Properties,
}
