//! The passes of a tick. Each is a cursor that borrows nothing, so the game can change the world as it goes. Each ends
//! with a commit, when it first gives `None`.

use super::{Actor, Attachment, Event, Group, Handle, World};
use crate::math::Rect;

/// Goes through the awake actors of a group, in the order of the pool. Made by [`World::turns`].
#[derive(Debug)]
#[must_use = "call `next` until it gives `None`"]
pub struct Turns {
    group: Group,
    position: usize,
}

/// Goes through the pairs of awake actors whose bodies overlap. Made by [`World::touches`].
#[derive(Debug)]
#[must_use = "call `next` until it gives `None`"]
pub struct Touches {
    first: usize,
    second: usize,
    /// Where in the sweep the crowd begins, and the width of its widest member.
    crowd: usize,
    widest: i32,
    /// The next member of the crowd to compare with the first, once that has been looked for.
    in_crowd: Option<usize>,
}

/// Goes through the events that were waiting, oldest first. Made by [`World::mail`].
#[derive(Debug)]
#[must_use = "call `next` until it gives `None`"]
pub struct Mail {
    left: usize,
}

impl<D> World<D> {
    /// Starts the update of a group.
    pub fn turns(&self, group: Group) -> Turns {
        Turns { group, position: 0 }
    }

    /// Finds the pairs that overlap now.
    ///
    /// This is sweep and prune: with the boxes sorted by their left edges, each is only compared with the next few.
    pub fn touches(&mut self) -> Touches {
        self.touches_around_crowd(|_| false)
    }

    /// Does the same, but leaves out the pairs whose actors are both in a crowd, such as one of bullets. Those pairs cost
    /// nothing, however many there are.
    pub fn touches_around_crowd(&mut self, is_in_crowd: impl Fn(&Actor<D>) -> bool) -> Touches {
        let mut sweep = std::mem::take(&mut self.scratch.sweep);
        sweep.clear();
        let mut crowd = 0;
        for (handle, actor) in self.awake() {
            sweep.push((actor.body.rect, handle.index));
            if !is_in_crowd(actor) {
                let last = sweep.len() - 1;
                sweep.swap(crowd, last);
                crowd += 1;
            }
        }
        let (others, members) = sweep.split_at_mut(crowd);
        let widest = members.iter().map(|(rect, _)| rect.w).max().unwrap_or(0);
        for part in [others, members] {
            part.sort_unstable_by_key(|&(rect, index)| (rect.x, index));
        }
        self.scratch.sweep = sweep;
        Touches { first: 0, second: 0, crowd, widest, in_crowd: None }
    }

    /// Starts delivering events. Those sent meanwhile wait for the next time, so two actors cannot keep a tick from ending.
    pub fn mail(&self) -> Mail {
        Mail { left: self.events.len() }
    }
}

impl Turns {
    /// The next actor. One with an [`Attachment`] has been moved to its parent; if that is gone, it is removed instead.
    pub fn next<D>(&mut self, world: &mut World<D>) -> Option<Handle> {
        while let Some(&index) = world.awake.get(self.position) {
            self.position += 1;
            let Some(actor) = world.awake_at(index).filter(|actor| actor.group == self.group) else { continue };
            let handle = world.handle(index);
            let Some(Attachment { parent, offset }) = actor.attachment else { return Some(handle) };
            if let Some(feet) = world.get(parent).map(|parent| parent.body.rect.feet() + offset)
                && let Some(actor) = world.get_mut(handle)
            {
                actor.body.rect = Rect::standing_at(feet, actor.body.rect.size());
                return Some(handle);
            }
            world.remove(handle);
        }
        world.commit();
        None
    }
}

impl Touches {
    /// The next pair, each pair once. A pair is skipped if either has been removed meanwhile.
    pub fn next<D>(&mut self, world: &mut World<D>) -> Option<(Handle, Handle)> {
        let (others, members) = world.scratch.sweep.split_at(self.crowd.min(world.scratch.sweep.len()));
        while let Some(&(rect, a)) = others.get(self.first) {
            let pair_with = |other: Rect, b: u16| {
                let touches = other.overlaps(rect) && world.awake_at(a).is_some() && world.awake_at(b).is_some();
                touches.then(|| (world.handle(a.min(b)), world.handle(a.max(b))))
            };
            while let Some(&(other, b)) = others.get(self.second + 1)
                && other.x < rect.right()
            {
                self.second += 1;
                if let Some(pair) = pair_with(other, b) {
                    return Some(pair);
                }
            }
            let leftmost = rect.x.saturating_sub(self.widest);
            let next = self.in_crowd.get_or_insert_with(|| members.partition_point(|(member, _)| member.x <= leftmost));
            while let Some(&(member, b)) = members.get(*next)
                && member.x < rect.right()
            {
                *next += 1;
                if let Some(pair) = pair_with(member, b) {
                    return Some(pair);
                }
            }
            self.in_crowd = None;
            self.first += 1;
            self.second = self.first;
        }
        world.commit();
        None
    }
}

impl Mail {
    /// The next event for an actor that still exists.
    pub fn next<D>(&mut self, world: &mut World<D>) -> Option<Event> {
        while self.left > 0 {
            self.left -= 1;
            if let Some(event) = world.events.pop_front()
                && world.get(event.to).is_some()
            {
                return Some(event);
            }
        }
        world.commit();
        None
    }
}
