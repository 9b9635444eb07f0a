//! What the rules can ask about an animation: how long it is, which frame it is at, and where that frame strikes.

use super::Rom;
use crate::math::Rect;
use crate::pace::TICKS_PER_SECOND;
use crate::ppu::Picture;

/// A picture that never changes, and was given no time either, counts as lasting this long.
const STILL_MS: u64 = 200;

/// What a project's sprite says of an animation, beyond its pictures.
#[derive(Clone, Hash)]
pub(crate) struct Clip {
    pub milliseconds: u64,
    /// For each frame, the part of it that hits, in map pixels from its top-left corner.
    pub strikes: Vec<Option<Rect>>,
}

impl Rom {
    /// For how many ticks a picture's animation runs before it starts again.
    #[doc(hidden)]
    pub fn animation_ticks(&self, picture: Picture) -> u32 {
        let contents = self.contents();
        let stated = contents.clips.get(&picture).map(|clip| clip.milliseconds);
        let milliseconds = contents.art.milliseconds(picture).or(stated).unwrap_or(STILL_MS);
        (milliseconds * u64::from(TICKS_PER_SECOND)).div_ceil(1000).clamp(1, u32::MAX.into()) as u32
    }

    /// Which frame of its animation a picture shows after some ticks, counting from 0.
    pub(crate) fn animation_frame(&self, picture: Picture, age: u32) -> usize {
        self.contents().art.frame(picture, age.into())
    }

    /// Whether any frame of a picture has a part that hits.
    #[doc(hidden)]
    pub fn has_strikes(&self, picture: Picture) -> bool {
        self.contents().clips.get(&picture).is_some_and(|clip| clip.strikes.iter().any(Option::is_some))
    }

    /// The part of a picture that hits after some ticks, in map pixels from its top-left corner.
    #[doc(hidden)]
    pub fn strike(&self, picture: Picture, age: u32) -> Option<Rect> {
        *self.contents().clips.get(&picture)?.strikes.get(self.animation_frame(picture, age))?
    }
}
