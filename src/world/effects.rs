//! What an actor's picture can have done to it as it is drawn, and the light that the actor gives.

use serde::{Deserialize, Serialize};

use crate::math::{Fx, Vec2};
use crate::ppu::{Color, Sprite};

/// The part of a [`Look`](crate::Look) that most actors leave alone. None of it changes the actor's body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LookEffects {
    /// How far the picture is rotated clockwise about its middle. One turn is a full circle.
    pub turns: Fx,
    /// How much the picture is scaled about its middle, across and down.
    pub scale: Vec2,
    /// How opaque it is, from 0 to 255.
    pub opacity: u8,
    /// Whether its colours are added to those behind it.
    pub additive: bool,
    /// How far the actor's light reaches in the dark, in map pixels.
    pub light_radius: i32,
    /// The colour of that light.
    pub light_color: Color,
}

impl Default for LookEffects {
    fn default() -> Self {
        Self {
            turns: Fx::ZERO,
            scale: Vec2::new(1, 1),
            opacity: 255,
            additive: false,
            light_radius: 0,
            light_color: Color::WHITE,
        }
    }
}

impl LookEffects {
    pub(crate) fn is_plain(&self) -> bool {
        *self == Self::default()
    }

    pub(crate) fn apply(&self, sprite: &mut Sprite) {
        sprite.rotate(self.turns).scale(self.scale.x, self.scale.y).opacity(self.opacity).additive(self.additive);
    }
}
