//! Profiles, which give the size of the screen and the limits on sprites.
//!
//! Some are modelled on real consoles, and any other can be built from its numbers or parsed from text. The renderer sizes
//! its buffers from a profile, and `evaluate` enforces its limits.

use std::fmt;
use std::str::FromStr;

use crate::math::Point;

/// What happens to the sprites of a line that has too many.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Overflow {
    /// The last in the table are left out, as the hardware did.
    Drop,
    /// A different few are left out on each frame, so all stay visible. Pinned sprites never take a turn.
    #[default]
    Flicker,
}

/// The limits of a machine: its screen, and how many sprites it can show.
///
/// A custom profile is built from its numbers or parsed from text:
///
/// ```
/// use tilebeam::{Overflow, Profile};
///
/// let built = Profile::custom(320, 180)?.with_sprites(96, 12, 200).with_overflow(Overflow::Drop);
/// assert_eq!("320x180,sprites=96,line=12,pixels=200,drop".parse(), Ok(built));
/// assert_eq!("nes".parse(), Ok(Profile::NES));
/// # Ok::<(), tilebeam::ProfileError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Profile {
    screen: Point,
    sprites: u32,
    line_sprites: u32,
    line_pixels: u32,
    overflow: Overflow,
}

/// Why a profile cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ProfileError {
    /// The screen is too small or too large.
    #[error("a screen of {0}×{1} is not between 16×16 and 1920×1080")]
    Screen(i32, i32),
    /// The text names no profile.
    #[error("`{0}` is no profile; use nes, gb, snes, genesis, wide, or a size such as 320x180")]
    Name(String),
    /// A part after a comma is not understood.
    #[error("`{0}` is no limit; use sprites=N, line=N, pixels=N, drop or flicker")]
    Limit(String),
}

impl Profile {
    /// The screen is 256×240 and takes 64 sprites. A line takes 8 sprites and 64 of their pixels.
    pub const NES: Self = Self::preset(256, 240, 64, 8, 64);
    /// The screen is 160×144 and takes 40 sprites. A line takes 10 sprites and 80 of their pixels.
    pub const GB: Self = Self::preset(160, 144, 40, 10, 80);
    /// The screen is 256×224 and takes 128 sprites. A line takes 32 sprites and 272 of their pixels.
    pub const SNES: Self = Self::preset(256, 224, 128, 32, 272);
    /// The screen is 320×224 and takes 80 sprites. A line takes 20 sprites and 320 of their pixels.
    pub const GENESIS: Self = Self::preset(320, 224, 80, 20, 320);
    /// The screen is 480×270 and takes 512 sprites. A line takes 64 sprites and 1024 of their pixels.
    pub const WIDE: Self = Self::preset(480, 270, 512, 64, 1024);

    pub(crate) const MAX_SCREEN: Point = Point::new(1920, 1080);
    /// The least width, and the least height, of a screen.
    const MIN_SIDE: i32 = 16;
    /// This pairs each built-in profile with its name in text.
    const NAMED: [(&str, Self); 5] =
        [("nes", Self::NES), ("gb", Self::GB), ("snes", Self::SNES), ("genesis", Self::GENESIS), ("wide", Self::WIDE)];

    const fn preset(width: i32, height: i32, sprites: u32, line_sprites: u32, line_pixels: u32) -> Self {
        Self { screen: Point::new(width, height), sprites, line_sprites, line_pixels, overflow: Overflow::Flicker }
    }

    /// Makes a profile with a screen of any size from 16×16 to 1920×1080. It has the limits of [`WIDE`](Self::WIDE),
    /// except that the pixels on a line are in proportion to the width.
    pub fn custom(width: i32, height: i32) -> Result<Self, ProfileError> {
        let width_fits = (Self::MIN_SIDE..=Self::MAX_SCREEN.x).contains(&width);
        let height_fits = (Self::MIN_SIDE..=Self::MAX_SCREEN.y).contains(&height);
        if !width_fits || !height_fits {
            return Err(ProfileError::Screen(width, height));
        }
        Ok(Self::sized(Point::new(width, height)))
    }

    /// Does the same as [`custom`](Self::custom), but takes the nearest screen that is allowed instead of failing.
    pub(crate) fn sized(screen: Point) -> Self {
        let width = screen.x.clamp(Self::MIN_SIDE, Self::MAX_SCREEN.x);
        let height = screen.y.clamp(Self::MIN_SIDE, Self::MAX_SCREEN.y);
        let line_pixels = Self::WIDE.line_pixels * width as u32 / Self::WIDE.screen.x as u32;
        Self { screen: Point::new(width, height), line_pixels, ..Self::WIDE }
    }

    /// Returns the profile with other limits: sprites on the screen, sprites on a line, and sprite pixels on a line.
    pub const fn with_sprites(self, sprites: u32, line_sprites: u32, line_pixels: u32) -> Self {
        Self { sprites, line_sprites, line_pixels, ..self }
    }

    /// Returns the profile with another way of leaving sprites out.
    pub const fn with_overflow(self, overflow: Overflow) -> Self {
        Self { overflow, ..self }
    }

    /// Returns the width of a pixel to its height on the television that a screen of this size was made for.
    pub(crate) fn pixel_shape(&self) -> Point {
        match (self.screen.x, self.screen.y) {
            (256, 224 | 240) => Point::new(8, 7),
            (320, 224) => Point::new(32, 35),
            _ => Point::splat(1),
        }
    }

    /// Returns the screen's width and height.
    pub const fn screen(&self) -> Point {
        self.screen
    }

    /// Returns the most sprites that the screen can show.
    pub const fn sprites(&self) -> u32 {
        self.sprites
    }

    /// Returns the most sprites that one line can show.
    pub const fn line_sprites(&self) -> u32 {
        self.line_sprites
    }

    /// Returns the most sprite pixels that one line can show, clear ones included.
    pub const fn line_pixels(&self) -> u32 {
        self.line_pixels
    }

    /// Returns the most pixels of lights that one line can show, which is enough to cover it 8 times.
    pub(super) const fn line_light_pixels(&self) -> u32 {
        8 * self.screen.x as u32
    }

    /// Returns the most pixels of text, boxes, icons and panels that one line can show, which is enough to cover it 24
    /// times.
    pub(super) const fn line_interface_pixels(&self) -> u32 {
        24 * self.screen.x as u32
    }

    /// Returns what happens to the sprites past the limits.
    pub const fn overflow(&self) -> Overflow {
        self.overflow
    }
}

impl FromStr for Profile {
    type Err = ProfileError;

    fn from_str(text: &str) -> Result<Self, ProfileError> {
        let text = text.to_lowercase();
        let mut parts = text.split(',').map(str::trim);
        let mut profile = parse_base(parts.next().unwrap_or_default())?;
        for part in parts {
            match part {
                "drop" => profile.overflow = Overflow::Drop,
                "flicker" => profile.overflow = Overflow::Flicker,
                _ => set_limit(&mut profile, part)?,
            }
        }
        Ok(profile)
    }
}

/// Reads the part before the first comma, which is the name of a profile or the size of a screen.
fn parse_base(text: &str) -> Result<Profile, ProfileError> {
    if let Some(&(_, profile)) = Profile::NAMED.iter().find(|(name, _)| *name == text) {
        return Ok(profile);
    }
    match parse_size(text) {
        Some(size) => Profile::custom(size.x, size.y),
        None => Err(ProfileError::Name(text.to_owned())),
    }
}

/// Reads a size such as `320x180`.
fn parse_size(text: &str) -> Option<Point> {
    let (width, height) = text.split_once(['x', '×'])?;
    let width = width.trim().parse().ok()?;
    let height = height.trim().parse().ok()?;
    Some(Point::new(width, height))
}

/// Applies a part such as `line=12` to a profile.
fn set_limit(profile: &mut Profile, part: &str) -> Result<(), ProfileError> {
    let not_a_limit = || ProfileError::Limit(part.to_owned());
    let (key, value) = part.split_once('=').ok_or_else(not_a_limit)?;
    let count: u32 = value.trim().parse().map_err(|_| not_a_limit())?;
    match key.trim() {
        "sprites" => profile.sprites = count,
        "line" => profile.line_sprites = count,
        "pixels" => profile.line_pixels = count,
        _ => return Err(not_a_limit()),
    }
    Ok(())
}

/// Writes text that parses back to the same profile.
impl fmt::Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { screen, sprites, line_sprites, line_pixels, overflow } = *self;
        match Self::NAMED.iter().find(|(_, named)| named.with_overflow(overflow) == *self) {
            Some((name, _)) => f.write_str(name)?,
            None => write!(f, "{}x{},sprites={sprites},line={line_sprites},pixels={line_pixels}", screen.x, screen.y)?,
        }
        if overflow == Overflow::Drop {
            f.write_str(",drop")?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_round_trips_and_mistakes_are_named() {
        for text in ["gb", "nes,drop", "300x200,sprites=9,line=3,pixels=40"] {
            assert_eq!(text.parse::<Profile>().unwrap().to_string(), text);
        }
        assert_eq!("NES, line=4".parse::<Profile>().unwrap().line_sprites(), 4);
        assert_eq!("8x8".parse::<Profile>(), Err(ProfileError::Screen(8, 8)));
        assert_eq!("nes,line=".parse::<Profile>(), Err(ProfileError::Limit("line=".into())));
        assert_eq!("n64".parse::<Profile>(), Err(ProfileError::Name("n64".into())));
    }
}
