//! The fields that scripts give to actors, the level, the game and the save, as in `me.count` or `saved["gems"]`.

use std::sync::Arc;

use rhai::{Dynamic, Engine, ImmutableString};

use super::actors::ActorRef;
use super::api::{Api, Manual};
use super::arrays::copy_out;
use super::context::{Context, Deferred, Shared};
use super::data::weigh;
use super::error::{RhaiResult, ScriptError};
use super::limits::MAX_SAVED_WEIGHT;
use super::memory::Owner;
use crate::console::Data;
use crate::math::Name;

/// What it costs of the budget to have the hero's tuning worked out again.
const TUNING_WORK: usize = 40;

/// What a script's `level`, `game`, `saved` and `screen` stand for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Store {
    Level,
    Game,
    Saved,
    Screen,
}

/// Anything that has fields.
#[derive(Clone, Copy)]
enum Holder {
    Actor(ActorRef),
    Store(Store),
}

impl From<ActorRef> for Holder {
    fn from(actor: ActorRef) -> Self {
        Self::Actor(actor)
    }
}

impl From<Store> for Holder {
    fn from(store: Store) -> Self {
        Self::Store(store)
    }
}

impl Context {
    /// The value of a field that a script has set.
    fn own_field(&self, holder: Holder, key: Name) -> Option<&Data> {
        match holder {
            Holder::Actor(actor) => self.memory.fields(actor.handle?)?.get(key),
            Holder::Store(Store::Level) => self.memory.level.fields.get(key),
            Holder::Store(Store::Game) => self.memory.game.fields.get(key),
            Holder::Store(Store::Saved) => self.memory.saved.get(key),
            Holder::Store(Store::Screen) => self.memory.screen.fields.get(key),
        }
    }

    /// The value of a property that an actor's object, or the map, has in Tiled. The map is the one that the hero is
    /// in, or if that lacks the property, the level's first.
    fn tiled_property(&self, holder: Holder, name: &str) -> Option<Data> {
        let rom = self.rom.as_ref()?;
        let level = rom.level();
        let world = self.game.world();
        let (properties, area) = match holder {
            Holder::Actor(actor) => {
                let spawn = world.get(actor.handle?)?.origin(level)?;
                (&spawn.properties, spawn.area)
            }
            Holder::Store(Store::Level) => {
                let here = self.game.area();
                let has_own =
                    rom.rules().treats_maps_as_rooms() && level.areas().get(here)?.properties.get(name).is_some();
                let area = if has_own { here } else { 0 };
                (&level.areas().get(area)?.properties, area)
            }
            Holder::Store(_) => return None,
        };
        Some(Data::of_property(properties.get(name)?, &|id| world.by_id(level, area, id)))
    }

    /// Sets a field, and gives the change in weight.
    fn store_field(&mut self, shared: &Shared, holder: Holder, key: Name, data: Data) -> Result<isize, ScriptError> {
        Ok(match holder {
            Holder::Actor(ActorRef { handle: None, .. }) => 0,
            Holder::Store(Store::Screen) => self.memory.screen.fields.set(key, data),
            Holder::Actor(ActorRef { handle: Some(actor), .. }) => {
                self.memory.state_of(Owner::Actor(actor)).fields.set(key, data)
            }
            Holder::Store(Store::Level) => self.memory.level.fields.set(key, data),
            Holder::Store(Store::Game) => self.memory.game.fields.set(key, data),
            // A script that sets the same value on every tick must not have it written to disk each time.
            Holder::Store(Store::Saved) if self.memory.saved.get(key) == Some(&data) => 0,
            Holder::Store(Store::Saved) => {
                let change = self.memory.saved.set(key, data);
                let weight = self.memory.saved.weight();
                shared.spend(weight / 2);
                if weight > MAX_SAVED_WEIGHT {
                    return Err(ScriptError::SavedTooLarge);
                }
                self.deferred.push(Deferred::Emit(Name::new("save")));
                change
            }
        })
    }
}

/// A field that no script has set has the value of the property in Tiled, or else none.
fn get_field(shared: &Shared, holder: Holder, name: &str) -> RhaiResult<Dynamic> {
    let mut context = shared.lock();
    context.rom()?;
    if let Holder::Actor(actor) = holder {
        if let Some(field) = context.hero_field(actor, name) {
            return Ok(context.get_hero_field(actor.handle, field)?);
        }
        if let Some(value) = actor.handle.and_then(|handle| context.stock_field(handle, name)) {
            return Ok(value);
        }
    }
    if let Some(data) = context.own_field(holder, Name::new(name)) {
        return Ok(copy_out(shared, data));
    }
    Ok(context.tiled_property(holder, name).map_or(Dynamic::UNIT, |data| copy_out(shared, &data)))
}

fn set_field(shared: &Shared, holder: Holder, name: &str, value: &Dynamic) -> RhaiResult<()> {
    if name.len() > Name::MAX_BYTES {
        return Err(ScriptError::FieldNameTooLong.into());
    }
    let mut context = shared.lock();
    context.rom()?;
    match holder {
        Holder::Actor(actor) => {
            if let Some(field) = context.hero_field(actor, name) {
                shared.spend(TUNING_WORK + context.rom()?.level().spawns().len() / 8);
                return Ok(context.set_hero_field(field, name, value)?);
            }
            if let Some(handle) = actor.handle {
                context.set_stock_field(handle, name, value)?;
            }
        }
        Holder::Store(Store::Level) => context.check_level_field(name)?,
        Holder::Store(_) => {}
    }
    let size = weigh(value)?;
    // A value is compared with the one that is saved, item by item.
    let is_saved = matches!(holder, Holder::Store(Store::Saved));
    shared.spend(if is_saved { size.weight / 2 } else { size.copy_work() });
    let change = context.store_field(shared, holder, Name::new(name), Data::of(value)?)?;
    Ok(context.memory.add_weight(change)?)
}

/// Makes a name work after a dot. Rhai would get there through the indexers, but far more slowly.
pub(super) fn register_name(engine: &mut Engine, shared: &Arc<Shared>, manual: &Manual, name: &str) {
    register_accessors::<Store>(engine, shared, name);
    if !manual.has_property(name) {
        register_accessors::<ActorRef>(engine, shared, name);
    }
}

/// Rhai turns `it.name` into a call of `get$name`. A getter takes `&mut`, or `level.n += 1` would use `level` up before
/// its setter is called.
fn register_accessors<T>(engine: &mut Engine, shared: &Arc<Shared>, name: &str)
where
    T: Into<Holder> + Copy + Send + Sync + 'static,
{
    let own = shared.clone();
    let field = name.to_owned();
    engine.register_fn(format!("get${name}"), move |holder: &mut T| get_field(&own, (*holder).into(), &field));
    let own = shared.clone();
    let field = name.to_owned();
    engine.register_fn(format!("set${name}"), move |holder: T, value: Dynamic| {
        set_field(&own, holder.into(), &field, &value)
    });
}

fn register_indexers<T: Into<Holder> + Copy + Send + Sync + 'static>(api: &mut Api) {
    let own = api.shared.clone();
    api.engine.register_fn("index$get$", move |holder: &mut T, name: ImmutableString| {
        get_field(&own, (*holder).into(), &name)
    });
    let own = api.shared.clone();
    api.engine.register_fn("index$set$", move |holder: T, name: ImmutableString, value: Dynamic| {
        set_field(&own, holder.into(), &name, &value)
    });
}

pub(super) fn register(api: &mut Api) {
    api.engine.register_type_with_name::<ActorRef>("actor");
    api.engine.register_type_with_name::<Store>("store");
    register_indexers::<ActorRef>(api);
    register_indexers::<Store>(api);
}
