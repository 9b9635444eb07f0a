//! A box that moves, and what it has run into.

use serde::{Deserialize, Serialize};

use crate::math::{Fx, Point, Rect, Vec2};

/// What a body ran into on its last move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Contacts {
    /// It ended the move standing on something.
    pub ground: bool,
    /// It was stopped going up.
    pub ceiling: bool,
    /// It was stopped going left (-1) or right (1).
    pub wall: i32,
}

/// How a body stops others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Blocking {
    /// It stops them from every side.
    Solid,
    /// It stops them only when they come down on its top.
    Oneway,
}

/// A box with a velocity, and how it deals with what it meets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Body {
    /// Where it is, in the level's pixels.
    pub rect: Rect,
    /// Its velocity, in pixels a tick.
    pub velocity: Vec2,
    /// Whether terrain and blocking bodies stop, carry and crush it.
    pub collides: bool,
    /// How it stops others.
    pub blocking: Option<Blocking>,
    /// The highest step that it walks up or down without stopping or leaving the ground, in pixels.
    pub step: i32,
    /// How far it slides aside to get round a corner or along a slope that it meets going up, in pixels.
    pub slide: i32,
    /// Whether it passes down through one-way platforms and the tops of ladders.
    pub drops: bool,
    /// Whether there is no such thing as ground for it, as when it flies or is seen from above.
    pub floats: bool,
    /// What it ran into on its last move.
    pub contacts: Contacts,
    /// The fraction of a pixel that it has still to move.
    remainder: Vec2,
}

impl Body {
    /// The furthest that one move goes along an axis, in pixels.
    pub const MAX_MOVE: i32 = 4096;

    /// A body at rest that touches nothing.
    pub fn new(rect: Rect) -> Self {
        Self { rect, ..Self::default() }
    }

    /// Puts the body somewhere else, at rest.
    pub fn teleport(&mut self, feet: Point) {
        let rect = Rect::standing_at(feet, self.rect.size());
        *self = Self { rect, velocity: Vec2::ZERO, remainder: Vec2::ZERO, contacts: Contacts::default(), ..*self };
    }

    /// Gives the whole pixels of a move, and keeps the fraction for the next.
    pub(crate) fn whole_pixels(&mut self, by: Vec2) -> Point {
        let limit = Fx::int(Self::MAX_MOVE);
        let total = self.remainder + Vec2::new(by.x.clamp(-limit, limit), by.y.clamp(-limit, limit));
        let whole = Point::new(total.x.round(), total.y.round());
        self.remainder = total - whole.into();
        whole
    }

    /// Notes what a move ran into, and takes away the speed towards that.
    pub(crate) fn apply_contacts(&mut self, contacts: Contacts) {
        self.contacts = contacts;
        if contacts.wall != 0 {
            self.remainder.x = Fx::ZERO;
            if self.velocity.x.signum() == contacts.wall {
                self.velocity.x = Fx::ZERO;
            }
        }
        if (contacts.ground && self.velocity.y >= Fx::ZERO) || (contacts.ceiling && self.velocity.y < Fx::ZERO) {
            self.remainder.y = Fx::ZERO;
            self.velocity.y = Fx::ZERO;
        }
    }
}
