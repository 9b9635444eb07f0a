//! The questions about a frame's sprites that several viewers ask.

use crate::console::{Console, Game, SpriteName};
use crate::ppu::{DroppedSprite, Peeked, Profile};

/// Asks the game what a sprite with this tag shows. If it cannot say, the tag's number has to do.
pub(super) fn sprite_name<G: Game>(console: &Console<G>, tag: u32) -> SpriteName {
    let name = console.game().tools().and_then(|tools| tools.sprite_name(console.rom(), tag));
    name.unwrap_or_else(|| SpriteName::plain(format!("tag {tag}")))
}

pub(super) fn crosses_line(sprite: &Peeked, y: i32) -> bool {
    (sprite.rect.y..sprite.rect.bottom()).contains(&y)
}

pub(super) fn on_line(sprites: &[Peeked], y: i32) -> impl Iterator<Item = &Peeked> {
    sprites.iter().filter(move |sprite| crosses_line(sprite, y))
}

/// Whether an entry of the drop report is about this sprite.
pub(super) fn is_about(dropped: &DroppedSprite, sprite: &Peeked) -> bool {
    usize::from(dropped.index) == sprite.index
}

/// Whether the sprite lost any line of the last frame.
pub(super) fn was_dropped<G: Game>(console: &Console<G>, sprite: &Peeked) -> bool {
    console.dropped().sprites().iter().any(|dropped| is_about(dropped, sprite))
}

/// What one line of the screen is asked to show, before any limit is applied.
#[derive(Clone, Copy, Default)]
pub(super) struct Demand {
    pub sprites: u32,
    pub pixels: u32,
}

impl Demand {
    pub(super) fn of_line(sprites: &[Peeked], y: i32, screen_width: i32) -> Self {
        let mut demand = Self::default();
        for sprite in on_line(sprites, y) {
            let left = sprite.rect.x.max(0);
            let right = sprite.rect.right().min(screen_width);
            demand.sprites += 1;
            demand.pixels += (right - left).unsigned_abs();
        }
        demand
    }

    /// Returns it as a percentage of whichever of a line's two limits it strains more.
    pub(super) fn percent(self, profile: &Profile) -> u32 {
        let of_sprites = self.sprites * 100 / profile.line_sprites().max(1);
        let of_pixels = self.pixels * 100 / profile.line_pixels().max(1);
        of_sprites.max(of_pixels)
    }
}
