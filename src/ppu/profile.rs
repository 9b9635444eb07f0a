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
    /// 256×240; 64 sprites, 8 and 64 pixels to a line.
    pub const NES: Self = Self::of(256, 240, 64, 8, 64);
    /// 160×144; 40 sprites, 10 and 80 pixels to a line.
    pub const GB: Self = Self::of(160, 144, 40, 10, 80);
    /// 256×224; 128 sprites, 32 and 272 pixels to a line.
    pub const SNES: Self = Self::of(256, 224, 128, 32, 272);
    /// 320×224; 80 sprites, 20 and 320 pixels to a line.
    pub const GENESIS: Self = Self::of(320, 224, 80, 20, 320);
    /// 480×270; 512 sprites, 64 and 1024 pixels to a line.
    pub const WIDE: Self = Self::of(480, 270, 512, 64, 1024);

    pub(crate) const MAX_SCREEN: Point = Point::new(1920, 1080);
    const NAMED: [(&str, Self); 5] =
        [("nes", Self::NES), ("gb", Self::GB), ("snes", Self::SNES), ("genesis", Self::GENESIS), ("wide", Self::WIDE)];

    const fn of(width: i32, height: i32, sprites: u32, line_sprites: u32, line_pixels: u32) -> Self {
        Self { screen: Point::new(width, height), sprites, line_sprites, line_pixels, overflow: Overflow::Flicker }
    }

    /// A screen of any size from 16×16 to 1920×1080, with the limits of [`WIDE`](Self::WIDE) and pixels in proportion.
    pub fn custom(width: i32, height: i32) -> Result<Self, ProfileError> {
        let fits = (16..=Self::MAX_SCREEN.x).contains(&width) && (16..=Self::MAX_SCREEN.y).contains(&height);
        if fits { Ok(Self::sized(Point::new(width, height))) } else { Err(ProfileError::Screen(width, height)) }
    }

    /// [`custom`](Self::custom), with the nearest screen that is allowed.
    pub(crate) fn sized(screen: Point) -> Self {
        let screen = Point::new(screen.x.clamp(16, Self::MAX_SCREEN.x), screen.y.clamp(16, Self::MAX_SCREEN.y));
        Self {
            screen,
            line_pixels: Self::WIDE.line_pixels * screen.x as u32 / Self::WIDE.screen.x as u32,
            ..Self::WIDE
        }
    }

    /// Other limits: sprites on the screen, sprites on a line, and sprite pixels on a line.
    pub const fn with_sprites(self, sprites: u32, line_sprites: u32, line_pixels: u32) -> Self {
        Self { sprites, line_sprites, line_pixels, ..self }
    }

    /// Another way of leaving sprites out.
    pub const fn with_overflow(self, overflow: Overflow) -> Self {
        Self { overflow, ..self }
    }

    /// The screen's width and height.
    pub const fn screen(&self) -> Point {
        self.screen
    }

    /// The most sprites on the screen.
    pub const fn sprites(&self) -> u32 {
        self.sprites
    }

    /// The most sprites on one line.
    pub const fn line_sprites(&self) -> u32 {
        self.line_sprites
    }

    /// The most sprite pixels on one line, clear ones included.
    pub const fn line_pixels(&self) -> u32 {
        self.line_pixels
    }

    /// What happens past the limits.
    pub const fn overflow(&self) -> Overflow {
        self.overflow
    }
}

impl FromStr for Profile {
    type Err = ProfileError;

    fn from_str(text: &str) -> Result<Self, ProfileError> {
        let text = text.to_lowercase();
        let mut parts = text.split(',').map(str::trim);
        let base = parts.next().unwrap_or_default();
        let size =
            base.split_once(['x', '×']).and_then(|(w, h)| Some((w.trim().parse().ok()?, h.trim().parse().ok()?)));
        let mut profile = match (Self::NAMED.iter().find(|(name, _)| *name == base), size) {
            (Some(&(_, profile)), _) => profile,
            (None, Some((width, height))) => Self::custom(width, height)?,
            (None, None) => return Err(ProfileError::Name(base.to_owned())),
        };
        for part in parts {
            match part.split_once('=').map(|(key, value)| (key.trim(), value.trim().parse())) {
                Some(("sprites", Ok(count))) => profile.sprites = count,
                Some(("line", Ok(count))) => profile.line_sprites = count,
                Some(("pixels", Ok(count))) => profile.line_pixels = count,
                None if part == "drop" => profile.overflow = Overflow::Drop,
                None if part == "flicker" => profile.overflow = Overflow::Flicker,
                _ => return Err(ProfileError::Limit(part.to_owned())),
            }
        }
        Ok(profile)
    }
}

/// Text that parses back to the same profile.
impl fmt::Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { screen, sprites, line_sprites, line_pixels, overflow } = *self;
        match Self::NAMED.iter().find(|(_, named)| named.with_overflow(overflow) == *self) {
            Some((name, _)) => f.write_str(name)?,
            None => write!(f, "{}x{},sprites={sprites},line={line_sprites},pixels={line_pixels}", screen.x, screen.y)?,
        }
        f.write_str(if overflow == Overflow::Drop { ",drop" } else { "" })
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
