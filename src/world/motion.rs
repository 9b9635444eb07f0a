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
    fn is_too_long(&self) -> bool {
        self.members().count() > MAX_CHAIN
    }

    fn members(&self) -> impl Iterator<Item = u16> {
        std::iter::successors(Some(self), |link| link.outer).map(|link| link.actor)
    }
}

impl<D> World<D> {
    pub(super) fn list_blocks(&mut self) {
        let mut blocks = std::mem::take(&mut self.scratch.blocks);
        blocks.clear();
        blocks.extend(self.awake().filter_map(|(handle, actor)| {
            Some(Block {
                rect: actor.body.rect,
                blocking: actor.body.blocking?,
                actor: handle.index,
                is_loose: actor.body.collides,
            })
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
            actor.body.apply_contacts(contacts);
        }
        contacts
    }

    /// Moves an actor by its own velocity, as [`move_by`](Self::move_by) does.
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

    /// The level, and the blocks within `reach` other than those that are left out.
    fn space<'a>(&'a mut self, level: &'a Level, reach: Rect, is_left_out: impl Fn(&Block) -> bool) -> Space<'a> {
        let super::Scratch { blocks, near, .. } = &mut self.scratch;
        near.clear();
        near.extend(blocks.iter().filter(|block| block.rect.overlaps(reach) && !is_left_out(block)));
        Space { level, changes: &self.changes, blocks: near }
    }

    fn is_supported(&mut self, level: &Level, index: u16) -> bool {
        self.body_at(index).is_some_and(|body| {
            self.space(level, body.rect.grown(1, 1), |block| block.actor == index).supports(&body, body.rect)
        })
    }

    /// Moves a body along one axis, and says whether it was stopped short. `pusher` is a block that it may be inside of.
    fn step(&mut self, level: &Level, index: u16, step: Step, pusher: Option<u16>, outer: Option<&Chain>) -> bool {
        if step.by == Point::ZERO {
            return false;
        }
        let Some(mut body) = self.body_at(index) else { return false };
        let from = body.rect;
        let stopped = if body.collides {
            let rise = body.step.saturating_add(1);
            let climb = (step.by.x.abs() + 1).saturating_mul(rise).saturating_add(SLOPE_MARGIN);
            let reach = from.union(from.shifted(step.by)).grown(body.slide.saturating_mul(2).saturating_add(1), climb);
            let lifts_load = step.by.y < 0 && body.blocking.is_some() && level.rules.floors_always_hold();
            // A block that rises takes along those that are piled on it, so they are no ceiling to it.
            let is_load = |block: &Block| lifts_load && block.is_loose && block.rect.bottom() == from.y;
            let is_left_out = |block: &Block| block.actor == index || Some(block.actor) == pusher || is_load(block);
            let space = self.space(level, reach, is_left_out);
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
                let went_up = body.rect.y < from.y;
                let corner = if went_up { Rect { x: from.x, ..body.rect } } else { Rect { y: from.y, ..body.rect } };
                let chain = Chain { actor: index, outer };
                self.move_block(level, &chain, blocking, from, corner);
                self.move_block(level, &chain, blocking, corner, body.rect);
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
    fn move_block(&mut self, level: &Level, chain: &Chain, blocking: Blocking, from: Rect, to: Rect) {
        if from == to {
            return;
        }
        self.place(chain.actor, to);
        for block in self.scratch.blocks.iter_mut().filter(|block| block.actor == chain.actor) {
            block.rect = to;
        }
        let swept = from.union(to);
        for position in 0..self.awake.len() {
            let index = self.awake[position];
            let Some(body) = self.awake_at(index).map(|actor| &actor.body) else { continue };
            let is_near = body.collides && body.rect.overlaps(swept.grown(0, 1));
            if !is_near || chain.members().any(|member| member == index) {
                continue;
            }
            let rect = body.rect;
            if blocking == Blocking::Solid && rect.overlaps(swept) && !rect.overlaps(from) {
                self.push_aside(level, chain, index, rect, from, to);
            } else if is_riding(level, body, blocking, from, to) && !chain.is_too_long() {
                self.carry(level, chain, index, rect, from, to);
            }
        }
    }

    /// Pushes the body at `rect` out of the way of a block, and crushes it if it cannot go.
    fn push_aside(&mut self, level: &Level, chain: &Chain, index: u16, rect: Rect, from: Rect, to: Rect) {
        let by = if to.x > from.x {
            Point::new(to.right() - rect.x, 0)
        } else if to.x < from.x {
            Point::new(to.x - rect.right(), 0)
        } else if to.y > from.y {
            Point::new(0, to.bottom() - rect.y)
        } else {
            Point::new(0, to.y - rect.bottom())
        };
        let is_stuck =
            chain.is_too_long() || self.step(level, index, Step { by, sticks: false }, Some(chain.actor), Some(chain));
        if is_stuck && self.body_at(index).is_some_and(|body| body.rect.overlaps(from.union(to))) {
            self.send(self.handle(index), Some(self.handle(chain.actor)), Event::CRUSHED);
        }
    }

    /// Takes the body at `rect` along with the block that it stands on.
    fn carry(&mut self, level: &Level, chain: &Chain, index: u16, rect: Rect, from: Rect, to: Rect) {
        let by = Point::new(to.x - from.x, to.y - rect.bottom());
        // Something that is partly on firm ground stays there when the block slides from under it.
        let under_middle = Rect::new(rect.center().x, rect.bottom(), 1, 1);
        if by.x != 0 && level.touch(under_middle, Matter::SOLID, &self.changes) != Matter::NONE {
            return;
        }
        self.step(level, index, Step { by, sticks: false }, None, Some(chain));
    }
}

/// Whether a body stands on a block that moves between two places, or is scooped up by it on the way.
fn is_riding(level: &Level, body: &Body, blocking: Blocking, from: Rect, to: Rect) -> bool {
    let is_overtaken = to.y < body.rect.bottom() && to.y < from.y && level.rules.floors_always_hold();
    let is_coming_down = body.velocity.y >= Fx::ZERO || is_overtaken;
    let can_stand = !body.floats && is_coming_down && (blocking == Blocking::Solid || !body.drops);
    let is_over_it = body.rect.x < from.right() && from.x < body.rect.right();
    can_stand && is_over_it && (to.y.min(from.y)..=from.y).contains(&body.rect.bottom())
}
