//! A scene as plain data.

use std::ops::Range;

use tilebeam::{AffineLine, Color, Flip, Fx, Point, Rect};

#[derive(Clone, Debug)]
pub(crate) struct Image {
    pub size: Point,
    pub colors: Vec<Color>,
}

/// Images and how many milliseconds each is shown.
pub(crate) type Frames = Vec<(Image, u32)>;

/// Some columns, and whether it is their inside that is shown.
#[derive(Clone, Debug, Default)]
pub(crate) struct Window(pub Range<i32>, pub bool);

#[derive(Clone, Debug, Default)]
pub(crate) struct LayerLine {
    pub shift: Point,
    pub hidden: bool,
    pub window: Window,
}

#[derive(Clone, Debug)]
pub(crate) struct Layer {
    pub cell: Point,
    pub size: Point,
    /// Each is `cell` in size once it has been flipped.
    pub tiles: Vec<(Frames, Flip)>,
    pub cells: Vec<Option<usize>>,
    pub scroll: Point,
    pub wrap: [bool; 2],
    pub opacity: u8,
    pub tint: Color,
    pub additive: bool,
    pub palette: Option<u8>,
    pub mosaic: u8,
    /// These three are empty if they are not used.
    pub lines: Vec<LayerLine>,
    pub paths: Vec<AffineLine>,
    pub columns: Vec<i32>,
}

#[derive(Clone, Debug)]
pub(crate) struct Sprite {
    pub frames: Frames,
    pub at: Point,
    pub flip: Flip,
    pub palette: Option<u8>,
    pub priority: usize,
    pub age: Option<u32>,
    pub turns: Fx,
    /// In 256ths, across and down.
    pub scale: [i32; 2],
    pub opacity: u8,
    pub additive: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub backdrop: Color,
    pub palette: Option<u8>,
    pub tint: Color,
    pub fade: Color,
    pub hide_sprites: bool,
    pub ambient: Color,
    pub mosaic: u8,
    pub sprite_window: Window,
    pub color_window: Window,
}

#[derive(Clone, Debug)]
pub(crate) struct Light {
    pub center: Point,
    pub radius: i32,
    pub core: i32,
    pub color: Color,
    pub dithered: bool,
}

/// Something in the interface layer. A picture that has no border is an icon, whose area is its own size times `scale`.
#[derive(Clone, Debug)]
pub(crate) enum Mark {
    Box { area: Rect, color: Color },
    Picture { area: Rect, frames: Frames, border: Option<i32>, scale: i32, opacity: u8 },
}

#[derive(Clone, Debug)]
pub(crate) struct Spec {
    pub screen: Point,
    /// Sprites on the screen, sprites on a line, and pixels on a line.
    pub limits: [u32; 3],
    pub ticks: u32,
    pub layers: Vec<Layer>,
    pub sprites: Vec<Sprite>,
    pub lines: Vec<Line>,
    pub palettes: Vec<Vec<(Color, Color)>>,
    pub lights: Vec<Light>,
    pub marks: Vec<Mark>,
}
