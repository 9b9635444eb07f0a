//! Moves actors. The order of the steps matters throughout, so they are kept together here.

use super::{Event, Handle, World};
use crate::level::{Level, Matter};
use crate::math::{Fx, Point, Rect, Vec2};
use crate::physics::{Block, Blocking, Body, Contacts, Space};

/// How many blocking bodies can push one another in a row. The next is crushed.
const MAX_CHAIN: usize = 12;
/// More than any slope lifts a body for each pixel across.
const SLOPE_MARGIN: i32 = 16;

/// One step along one axis.
#[derive(Clone, Copy)]
struct Step {
    by: Point,
    /// Whether the body follows the ground down.
    sticks: bool,
}

/// The blocking bodies that are in the middle of a move, the outermost first.
#[derive(Clone, Copy)]
struct Chain<'a> {
    actor: u16,
    outer: Option<&'a Chain<'a>>,
}

impl Chain<'_> {
    fn members(&self) -> impl Iterator<Item = u16> {
        std::iter::successors(Some(self), |link| link.outer).map(|link| link.actor)
    }
}

impl<D> World<D> {
    pub(super) fn list_blocks(&mut self) {
        let mut blocks = std::mem::take(&mut self.scratch.blocks);
        blocks.clear();
        blocks.extend(self.awake().filter_map(|(handle, actor)| {
            Some(Block { rect: actor.body.rect, blocking: actor.body.blocking?, actor: handle.index })
        }));
        self.scratch.blocks = blocks;
    }

    /// Moves an actor across and then up or down, and says what it ran into. The fraction of a pixel is carried over.
    ///
    /// A body that collides walks over slopes and stops at solids, losing its speed towards them. A body that blocks
    /// carries what stands on it and pushes what is in its way; what cannot give way gets [`Event::CRUSHED`].
    pub fn move_by(&mut self, level: &Level, handle: Handle, by: Vec2) -> Contacts {
        let Some(actor) = self.get_mut(handle) else { return Contacts::default() };
        let whole = actor.body.whole_pixels(by);
        let body = actor.body;
        let falls = !body.floats && by.y >= Fx::ZERO;
        let sticks = falls && body.contacts.ground;
        let wall = self.step(level, handle.index, Step { by: Point::new(whole.x, 0), sticks }, None, None);
        let stopped = self.step(level, handle.index, Step { by: Point::new(0, whole.y), sticks: false }, None, None);
        let ground = body.collides && (stopped && whole.y > 0 || falls && self.is_supported(level, handle.index));
        let contacts =
            Contacts { ground, ceiling: stopped && whole.y < 0, wall: if wall { whole.x.signum() } else { 0 } };
        if let Some(actor) = self.get_mut(handle) {
            actor.body.settle(contacts);
        }
        contacts
    }

    /// [`move_by`](Self::move_by) the actor's own velocity.
    pub fn advance(&mut self, level: &Level, handle: Handle) -> Contacts {
        self.move_by(level, handle, self.get(handle).map_or(Vec2::ZERO, |actor| actor.body.velocity))
    }

    /// Whether anything that collides overlaps `area`, apart from one actor. A solid should not appear there if so.
    pub fn is_occupied(&self, area: Rect, except: Handle) -> bool {
        self.in_area(area).any(|(handle, actor)| handle != except && actor.body.collides)
    }

    fn body_at(&self, index: u16) -> Option<Body> {
        self.get(self.handle(index)).map(|actor| actor.body)
    }

    /// The level, and the blocks within `reach` other than those `left_out`.
    fn space<'a>(&'a mut self, level: &'a Level, reach: Rect, left_out: [Option<u16>; 2]) -> Space<'a> {
        let super::Scratch { blocks, near, .. } = &mut self.scratch;
        near.clear();
        near.extend(blocks.iter().filter(|block| block.rect.overlaps(reach) && !left_out.contains(&Some(block.actor))));
        Space { level, changes: &self.changes, blocks: near }
    }

    fn is_supported(&mut self, level: &Level, index: u16) -> bool {
        self.body_at(index).is_some_and(|body| {
            self.space(level, body.rect.grown(1, 1), [Some(index), None]).supports(&body, body.rect)
        })
    }

    /// Says whether the body was stopped short. `pusher` is a block that it may be inside of.
    fn step(&mut self, level: &Level, index: u16, step: Step, pusher: Option<u16>, outer: Option<&Chain>) -> bool {
        let Some(mut body) = self.body_at(index).filter(|_| step.by != Point::ZERO) else { return false };
        let from = body.rect;
        let stopped = if body.collides {
            let climb = (step.by.x.abs() + 1) * (body.step + 1) + SLOPE_MARGIN;
            let reach = from.union(from.shifted(step.by)).grown(2 * body.slide + 1, climb);
            let space = self.space(level, reach, [Some(index), pusher]);
            if step.by.x == 0 {
                space.move_y(&mut body, step.by.y)
            } else {
                space.move_x(&mut body, step.by.x, step.sticks)
            }
        } else {
            body.rect = from.shifted(step.by);
            false
        };
        match body.blocking {
            // A slope may have moved it both ways, and those around it feel one axis at a time.
            Some(blocking) => {
                let corner = Rect { x: from.x, ..body.rect };
                let corner = if body.rect.y < from.y { corner } else { Rect { y: from.y, ..body.rect } };
                let chain = Chain { actor: index, outer };
                self.shove(level, &chain, blocking, from, corner);
                self.shove(level, &chain, blocking, corner, body.rect);
            }
            None => self.place(index, body.rect),
        }
        stopped
    }

    fn place(&mut self, index: u16, rect: Rect) {
        if let Some(actor) = self.get_mut(self.handle(index)) {
            actor.body.rect = rect;
        }
    }

    /// Moves a block along one axis, with what it carries and pushes.
    fn shove(&mut self, level: &Level, chain: &Chain, blocking: Blocking, from: Rect, to: Rect) {
        if from == to {
            return;
        }
        self.place(chain.actor, to);
        for block in self.scratch.blocks.iter_mut().filter(|block| block.actor == chain.actor) {
            block.rect = to;
        }
        let by = to.corner() - from.corner();
        let swept = from.union(to);
        let too_deep = chain.members().count() > MAX_CHAIN;
        for position in 0..self.awake.len() {
            let index = self.awake[position];
            let near = |body: &&Body| body.collides && body.rect.overlaps(swept.grown(0, 1));
            let Some(&body) = self.awake_at(index).map(|actor| &actor.body).filter(near) else { continue };
            if chain.members().any(|member| member == index) {
                continue;
            }
            let rect = body.rect;
            let stands = !body.floats && body.velocity.y >= Fx::ZERO && (blocking == Blocking::Solid || !body.drops);
            let across = rect.x < from.right() && from.x < rect.right();
            if blocking == Blocking::Solid && rect.overlaps(swept) && !rect.overlaps(from) {
                let away = match (by.x.signum(), by.y.signum()) {
                    (1, _) => Point::new(to.right() - rect.x, 0),
                    (-1, _) => Point::new(to.x - rect.right(), 0),
                    (_, 1) => Point::new(0, to.bottom() - rect.y),
                    _ => Point::new(0, to.y - rect.bottom()),
                };
                let stopped = too_deep
                    || self.step(level, index, Step { by: away, sticks: false }, Some(chain.actor), Some(chain));
                if stopped && self.body_at(index).is_some_and(|body| body.rect.overlaps(swept)) {
                    self.send(self.handle(index), Some(self.handle(chain.actor)), Event::CRUSHED);
                }
            } else if stands && across && !too_deep && (to.y.min(from.y)..=from.y).contains(&rect.bottom()) {
                // Something partly on firm ground stays there when the block slides from under it.
                let grounded = by.x != 0
                    && level.touch(Rect::new(rect.center().x, rect.bottom(), 1, 1), Matter::SOLID, &self.changes)
                        != Matter::NONE;
                if !grounded {
                    self.step(
                        level,
                        index,
                        Step { by: Point::new(by.x, to.y - rect.bottom()), sticks: false },
                        None,
                        Some(chain),
                    );
                }
            }
        }
    }
}
