//! What outlasts a level: the hero's abilities and items, the rooms that he has seen, and the objects that are remembered.
//!
//! A journal is also the heart of a saved game, which must still fit after the author has edited the game. So it names
//! levels and maps by their files and objects by their ids, and measures places from the corner of their map.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use tilebeam::{Actor, Blocking, Fx, Handle, Level, Name, Point, Rect, Rom, Spawn, Timers};

use super::actors::{ON, Role, properties};
use super::particles::Burst;
use super::vocabulary::{self, Kind};
use super::{Context, Platformer, is_default};

/// A save point says that it has saved for this long, and does not save again until the hero has been away as long.
pub(super) const SAVED_TICKS: u32 = 60;
/// This is the state of a save point since it last saved.
pub(super) const SAVED: Name = Name::new("saved");
/// What a remembered object has switched on is followed through this many pans and texts.
const MAX_RELAYS: u32 = 8;
/// A place in a saved game counts for no more than this many pixels from its map's corner.
const MAX_OFFSET: i32 = 1 << 22;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Journal {
    /// What has been granted, and the hero's properties that have been set.
    items: Vec<Name>,
    tuned: Vec<(Name, f64)>,
    /// These are by the names of their levels, and then of their maps or objects.
    visited: BTreeMap<String, BTreeSet<String>>,
    objects: BTreeMap<String, BTreeMap<String, Memento>>,
}

/// How a remembered object was left. A game may have thousands, so a saved game holds only what is not the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Memento {
    #[serde(skip_serializing_if = "is_default")]
    is_gone: bool,
    #[serde(skip_serializing_if = "is_default")]
    on: bool,
    #[serde(skip_serializing_if = "is_default")]
    power: i32,
    /// A switch that is held or timed goes off again by these.
    #[serde(skip_serializing_if = "is_default")]
    wait: u32,
    #[serde(skip_serializing_if = "is_default")]
    timers: Timers,
    /// How far a crate has been pushed.
    #[serde(skip_serializing_if = "is_default")]
    moved: Point,
}

/// Where the hero was when the game was saved, and what he had in that level.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Whereabouts {
    map: String,
    feet: Point,
    pub coins: u32,
    keys: Vec<Name>,
    pub ticks: u32,
}

fn bounded(offset: Point) -> Point {
    Point::new(offset.x.clamp(-MAX_OFFSET, MAX_OFFSET), offset.y.clamp(-MAX_OFFSET, MAX_OFFSET))
}

fn level_name(rom: &Rom) -> &str {
    rom.level_names().nth(rom.level_number()).unwrap_or_default()
}

/// Returns the name that an object is remembered by, unless it is not remembered.
pub(crate) fn memory_key(rom: &Rom, spawn: &Spawn) -> Option<String> {
    let is_upgrade = spawn.class == "upgrade" || spawn.properties.get(vocabulary::GRANTS.name).is_some();
    if !rom.rules().has_adventure_properties() || !(is_upgrade || vocabulary::REMEMBER.flag(&spawn.properties)) {
        return None;
    }
    let map = rom.level().areas().get(spawn.area)?;
    // An actor that was painted as a tile has no id.
    let Point { x, y } = spawn.rect.corner() - map.bounds.corner();
    Some(if spawn.id == 0 { format!("{}@{x},{y}", map.name) } else { format!("{}#{}", map.name, spawn.id) })
}

impl Journal {
    pub(crate) fn has_grants(&self) -> bool {
        !self.items.is_empty()
    }
}

impl Memento {
    fn of(actor: &Actor<Role>) -> Self {
        let role = &actor.data;
        let is_sensor = matches!(role.kind, Kind::Switch | Kind::Trigger);
        Self {
            is_gone: false,
            on: role.on,
            power: role.power,
            wait: if is_sensor { role.wait } else { 0 },
            timers: if is_sensor { actor.timers } else { Timers::default() },
            moved: if role.kind == Kind::Crate { actor.body.rect.corner() - role.home } else { Point::ZERO },
        }
    }
}

impl Platformer {
    /// Returns the actor that each of the level's objects has become, by the object's index, if it is still there.
    fn placed_actors(&self) -> BTreeMap<usize, Handle> {
        self.world.iter().filter_map(|(handle, actor)| Some((actor.origin_index()?, handle))).collect()
    }

    /// Notes in a journal all that is to outlast this level.
    pub(crate) fn write_journal(&self, rom: &Rom, journal: &mut Journal) {
        if !rom.rules().has_adventure_properties() {
            return;
        }
        journal.items.clone_from(&self.items);
        journal.tuned = self.tuned.iter().map(|&(name, value)| (name, value.to_f64())).collect();
        let level = rom.level();
        for map in self.visited.iter().filter_map(|&area| level.areas().get(area)) {
            journal.visited.entry(level_name(rom).into()).or_default().insert(map.name.clone());
        }
        let placed = self.placed_actors();
        for (index, spawn) in level.spawns().iter().enumerate() {
            if let Some(key) = memory_key(rom, spawn) {
                let actor = placed.get(&index).and_then(|&handle| self.world.get(handle));
                let memento = actor.map_or(Memento { is_gone: true, ..Memento::default() }, Memento::of);
                journal.objects.entry(level_name(rom).into()).or_default().insert(key, memento);
            }
        }
    }

    /// Makes a level that has just begun as a journal says.
    pub(crate) fn read_journal(&mut self, rom: &Rom, journal: &Journal) {
        if *journal == Journal::default() {
            return;
        }
        self.items = journal.items.iter().copied().take(super::abilities::MAX_ITEMS).collect();
        for prop in vocabulary::hero_props(rom.rules()) {
            if let Some(&(_, value)) = journal.tuned.iter().find(|(name, _)| *name == prop.name) {
                self.tune(rom, prop, Some(Fx::from_f64(value)));
            }
        }
        self.fit_hearts(true);

        let level = rom.level();
        for (area, map) in level.areas().iter().enumerate() {
            if journal.visited.get(level_name(rom)).is_some_and(|maps| maps.contains(&map.name)) {
                self.visited.insert(area);
            }
        }
        let Some(mementos) = journal.objects.get(level_name(rom)) else { return };
        for (index, handle) in self.placed_actors() {
            if let Some(key) = memory_key(rom, &level.spawns()[index])
                && let Some(memento) = mementos.get(&key)
            {
                self.restore(rom, handle, memento);
            }
        }
        self.left = self.count_left(level);
    }

    /// Puts an object as it was left, with no sound or particles.
    fn restore(&mut self, rom: &Rom, handle: Handle, memento: &Memento) {
        let Some(actor) = self.world.get_mut(handle) else { return };
        let is_sensor = matches!(actor.data.kind, Kind::Switch | Kind::Trigger | Kind::Checkpoint | Kind::Savepoint);
        if memento.is_gone || (is_sensor && memento.on) {
            self.power_targets(rom, handle, MAX_RELAYS);
        }
        if memento.is_gone {
            return self.world.remove(handle);
        }
        let Some(actor) = self.world.get_mut(handle) else { return };
        let moved = bounded(memento.moved);
        actor.body.rect = actor.body.rect.moved(moved.x, moved.y);
        actor.data.power = memento.power.clamp(0, u16::MAX.into());
        actor.data.wait = memento.wait;
        actor.timers = memento.timers;
        // A platform that has given way and is due back is simply back.
        let comes_back =
            actor.data.kind == Kind::Crumble && vocabulary::RETURN.ticks(properties(rom.level(), actor)) > 0;
        if !comes_back {
            self.set_quietly(rom, handle, memento.on);
        }
    }

    /// Switches on again whatever an object had switched on, or else the gate behind a defeated boss would stay shut
    /// for ever. What is remembered itself needs no such help.
    fn power_targets(&mut self, rom: &Rom, from: Handle, relays: u32) {
        let level = rom.level();
        let Some(spawn) = self.world.get(from).and_then(|actor| actor.origin(level)) else { return };
        for id in vocabulary::TARGET.objects(&spawn.properties) {
            let Some(target) = self.world.by_id(level, spawn.area, id) else { continue };
            let Some(actor) = self.world.get_mut(target) else { continue };
            let own = properties(level, actor);
            let is_relay = matches!(actor.data.kind, Kind::Pan | Kind::Sign | Kind::Speech);
            if !is_relay && actor.origin(level).is_some_and(|spawn| memory_key(rom, spawn).is_some()) {
                continue;
            }
            actor.data.power += 1;
            let is_first = actor.data.power == 1;
            let opens = actor.data.power >= vocabulary::NEEDS.number(own).round();
            match actor.data.kind {
                _ if is_relay && is_first && relays > 0 => self.power_targets(rom, target, relays - 1),
                Kind::Gate => self.set_quietly(rom, target, opens != vocabulary::OPEN.flag(own)),
                Kind::Door => self.set_quietly(rom, target, true),
                Kind::Breakable if is_first && relays > 0 => {
                    self.power_targets(rom, target, relays - 1);
                    self.world.remove(target);
                }
                Kind::Custom => self.world.send(target, None, ON),
                kind if kind.can_wait() => actor.data.on = vocabulary::WAIT.flag(own),
                _ => {}
            }
        }
    }

    /// Sets whether an actor is on, and gives it the picture and the solidity that go with that.
    fn set_quietly(&mut self, rom: &Rom, handle: Handle, on: bool) {
        let Some(actor) = self.world.get_mut(handle).filter(|actor| actor.data.on != on) else { return };
        actor.data.on = on;
        let has_own_art = actor.origin(rom.level()).is_some_and(|spawn| spawn.picture.is_some());
        let mut picture = None;
        match actor.data.kind {
            Kind::Gate => actor.body.blocking = (!on).then_some(Blocking::Solid),
            Kind::Crumble if !on => {
                actor.body.blocking = None;
                actor.state.enter(super::movers::GONE);
            }
            Kind::Door if on => {
                actor.body.blocking = None;
                if actor.data.dressed && actor.origin(rom.level()).is_some_and(|spawn| spawn.exit.is_none()) {
                    actor.look.picture = None;
                }
                picture = Some("door");
            }
            Kind::Switch if on => {
                actor.look.flip_x = has_own_art;
                picture = Some("switch-on");
            }
            Kind::Checkpoint if on => picture = Some("checkpoint-on"),
            Kind::Savepoint if on => picture = Some("savepoint-on"),
            _ => {}
        }
        if let Some(picture) = picture.filter(|_| !actor.data.dressed) {
            actor.look.show(rom.picture(picture));
        }
    }

    /// Returns where the hero is, or if he is in the air or in a tight spot, where he would come back.
    pub(crate) fn whereabouts(&self, level: &Level) -> Whereabouts {
        let stands = |hero: &&Actor<Role>| {
            (hero.body.contacts.ground || hero.body.floats) && hero.body.rect.h >= self.tuning.size.y
        };
        let hero = self.players().next().map(|(_, hero)| hero).filter(stands);
        let is_at_savepoint = hero.is_some_and(|hero| self.find_near(hero.body.rect, Kind::Savepoint).is_some());
        let feet = hero.filter(|_| !is_at_savepoint).map_or(self.checkpoint, |hero| hero.body.rect.feet());
        let map = level.areas().get(level.area_at(feet - Point::new(0, 1)).unwrap_or(self.area));
        Whereabouts {
            map: map.map(|map| map.name.clone()).unwrap_or_default(),
            feet: feet - map.map_or(Point::ZERO, |map| map.bounds.corner()),
            coins: self.coins,
            keys: self.keys.clone(),
            ticks: self.ticks,
        }
    }

    /// Puts the hero of a level that has just begun where a saved game has him. If that map is gone or has shrunk, he
    /// stays at the level's start.
    pub(crate) fn return_to(&mut self, rom: &Rom, place: &Whereabouts) {
        self.coins = place.coins;
        self.keys = place.keys.iter().copied().take(super::props::MAX_KEYS).collect();
        self.ticks = place.ticks;
        let Some(map) = rom.level().areas().iter().find(|map| map.name == place.map) else { return };
        let feet = map.bounds.corner() + bounded(place.feet);
        if !map.bounds.contains(feet - Point::new(0, 1)) {
            return;
        }
        self.checkpoint = feet;
        self.teleport(rom, feet);
        self.arrival = rom.level().area_at(feet - Point::new(0, 1)).map(|area| (area, self.ticks));
        if let Some(savepoint) = self.find_near(Rect::standing_at(feet, self.tuning.size), Kind::Savepoint) {
            self.set_quietly(rom, savepoint, true);
            if let Some(actor) = self.world.get_mut(savepoint) {
                actor.data.wait = SAVED_TICKS;
            }
        }
    }

    /// Heals the heroes, and announces `savepoint`, on which a whole game saves itself.
    pub(super) fn touch_savepoint(&mut self, context: &mut Context, handle: Handle) {
        let Some(actor) = self.world.get_mut(handle) else { return };
        if std::mem::replace(&mut actor.data.wait, SAVED_TICKS) > 0 {
            return;
        }
        let rect = actor.body.rect;
        if !actor.data.on {
            self.set_quietly(context.rom, handle, true);
            self.signal(context.level, handle, ON);
        }
        if let Some(actor) = self.world.get_mut(handle) {
            actor.state = Default::default();
            actor.state.enter(SAVED);
        }
        self.checkpoint = rect.feet();
        self.fit_hearts(true);
        self.particles.burst(context, Burst::Sparks, rect.center());
        context.tick.emit("savepoint");
        context.stand_in_sound("savepoint", "checkpoint");
    }

    pub(super) fn update_savepoint(&mut self, handle: Handle) {
        if let Some(actor) = self.world.get_mut(handle) {
            actor.data.wait = actor.data.wait.saturating_sub(1);
        }
    }
}
