//! Makes the use of an array cost the same at any size.
//!
//! Rhai copies one of its own arrays whenever it is read from a field or given to a function, and measures it after each
//! change. So a heavy array is held as a [`List`] instead, which shares its items with its copies and knows its own weight.
//! A script cannot tell the two apart. A list holds only plain [`Data`], so it turns back into one of Rhai's arrays if it is
//! given anything else, such as a function.

use std::any::TypeId;
use std::sync::Arc;

use rhai::{Array, Dynamic, Engine, EvalAltResult, Module, Position};

use super::actors::ActorRef;
use super::api::Api;
use super::context::Shared;
use super::data::weigh;
use super::error::{RhaiResult, ScriptError};
use crate::console::{Data, List};

/// What it costs of the budget to change an item of a list.
const CHANGE_WORK: usize = 6;

/// Whether a value would come back from [`Data`] just as it is.
fn is_plain(value: &Dynamic) -> bool {
    if let Ok(items) = value.as_array_ref() {
        items.iter().all(is_plain)
    } else if let Ok(members) = value.as_map_ref() {
        members.values().all(is_plain)
    } else {
        !value.is_char() && value.read_lock::<ActorRef>().is_none_or(|actor| actor.handle.is_some())
    }
}

fn plain_data(value: &Dynamic) -> Option<Data> {
    Data::of(value).ok().filter(|_| is_plain(value))
}

/// Turns the heavy arrays in a value, which must have been weighed, into lists.
pub(super) fn share_arrays(value: &mut Dynamic) {
    if let Ok(mut members) = value.as_map_mut() {
        for member in members.values_mut() {
            share_arrays(member);
        }
        return;
    }
    if value.is_array()
        && let Some(data) = plain_data(value)
    {
        *value = data.value();
    }
}

/// The items of an array of either kind.
pub(super) fn items_of(value: &Dynamic) -> Option<Array> {
    match value.read_lock::<List>() {
        Some(list) => Some(list.iter().map(Data::value).collect()),
        None => value.as_array_ref().ok().map(|items| items.clone()),
    }
}

/// A value with Rhai's arrays in place of lists, so that it can be shown.
pub(super) fn spelt_out(value: &Dynamic) -> Dynamic {
    if let Some(items) = items_of(value) {
        return items.iter().map(spelt_out).collect::<Array>().into();
    }
    let mut value = value.clone();
    if let Ok(mut members) = value.as_map_mut() {
        for member in members.values_mut() {
            *member = spelt_out(member);
        }
    }
    value
}

/// Gives a script a copy of some data, and charges for it.
pub(super) fn copy_out(shared: &Shared, data: &Data) -> Dynamic {
    let value = data.value();
    if matches!(data, Data::Text(_) | Data::List(_) | Data::Map(_)) {
        shared.spend(weigh(&value).map_or(data.weight(), |size| size.copy_work()));
    }
    value
}

/// Takes the items of an array of either kind, for a function that goes through them all, and charges for that.
pub(super) fn take_items(shared: &Shared, array: &Dynamic) -> Array {
    if let Some(list) = array.read_lock::<List>() {
        shared.spend(list.weight() / 2);
    }
    items_of(array).unwrap_or_default()
}

/// The place that an index stands for. As in Rhai's arrays, -1 is the last.
fn place(list: &List, index: &Dynamic) -> RhaiResult<usize> {
    let index = index
        .as_int()
        .map_err(|found| EvalAltResult::ErrorMismatchDataType("i64".into(), found.into(), Position::NONE))?;
    let from_start = if index < 0 { index + list.len() as i64 } else { index };
    match usize::try_from(from_start) {
        Ok(place) if place < list.len() => Ok(place),
        _ => Err(EvalAltResult::ErrorArrayBounds(list.len(), index, Position::NONE).into()),
    }
}

/// Puts an item into a list, at a place or else at the end.
fn store(shared: &Shared, array: &mut Dynamic, place: Option<usize>, item: &Dynamic) -> Result<(), ScriptError> {
    shared.spend(CHANGE_WORK + weigh(item)?.copy_work());
    if let Some(data) = plain_data(item)
        && let Some(mut list) = array.write_lock::<List>()
    {
        match place {
            Some(place) => list.set(place, data),
            None => list.push(data),
        }
        return Ok(());
    }
    let mut items = take_items(shared, array);
    match place {
        Some(place) => items[place] = item.clone(),
        None => items.push(item.clone()),
    }
    *array = items.into();
    Ok(())
}

/// Joins two arrays. If the first is a list, the cost is only that of the second, so `a += [item]` is as cheap as `push`.
fn join(shared: &Shared, mut first: Dynamic, second: &Dynamic) -> Result<Dynamic, ScriptError> {
    for item in take_items(shared, second) {
        if let Ok(mut items) = first.as_array_mut() {
            items.push(item);
            continue;
        }
        store(shared, &mut first, None, &item)?;
    }
    Ok(first)
}

/// Registers a function that is given its arguments as they are, so that it can change the first from a list to an array.
pub(super) fn register_raw(
    engine: &mut Engine,
    name: &str,
    types: &[TypeId],
    function: impl Fn(&mut Dynamic, &[&mut Dynamic]) -> RhaiResult<Dynamic> + Send + Sync + 'static,
) {
    engine.register_raw_fn(name, types, move |_, arguments| match arguments {
        [first, others @ ..] => function(first, others),
        [] => Ok(Dynamic::UNIT),
    });
}

pub(super) fn register(api: &mut Api) {
    api.engine.register_type_with_name::<List>("array");
    register_access(&mut api.engine, &api.shared);
    register_operators(&mut api.engine, &api.shared);
    register_loops(&mut api.engine, &api.shared);
}

fn register_access(engine: &mut Engine, shared: &Arc<Shared>) {
    let list = TypeId::of::<List>();
    let any = TypeId::of::<Dynamic>();
    engine.register_fn("len", |list: List| list.len() as i64);

    let own = shared.clone();
    engine.register_fn("index$get$", move |list: &mut List, index: Dynamic| -> RhaiResult<Dynamic> {
        let item = list.get(place(list, &index)?);
        Ok(item.map_or(Dynamic::UNIT, |item| copy_out(&own, item)))
    });
    let own = shared.clone();
    register_raw(engine, "index$set$", &[list, any, any], move |array, others| {
        let place = array.read_lock::<List>().map(|list| place(&list, others[0])).transpose()?;
        Ok(store(&own, array, place, others[1])?.into())
    });
    let own = shared.clone();
    register_raw(engine, "push", &[list, any], move |array, others| Ok(store(&own, array, None, others[0])?.into()));
    let own = shared.clone();
    engine.register_fn("pop", move |list: &mut List| {
        own.spend(CHANGE_WORK);
        list.pop().map_or(Dynamic::UNIT, |item| copy_out(&own, &item))
    });
}

fn register_operators(engine: &mut Engine, shared: &Arc<Shared>) {
    let list = TypeId::of::<List>();
    let array = TypeId::of::<Array>();
    let any = TypeId::of::<Dynamic>();
    for types in [[array, array], [array, list], [list, array], [list, list]] {
        let own = shared.clone();
        register_raw(engine, "+", &types, move |first, others| Ok(join(&own, first.clone(), others[0])?));
    }
    // Rhai finds its own arrays unequal to anything of another type, as in `level.grid == ()`, and will not compare two.
    for operator in ["==", "!=", "<", "<=", ">", ">="] {
        for types in [[list, any], [any, list]] {
            register_raw(engine, operator, &types, move |first, others| {
                let is_array = |value: &Dynamic| value.is_array() || value.is::<List>();
                if is_array(first) && is_array(others[0]) {
                    let signature = format!("{operator} (array, array)");
                    return Err(EvalAltResult::ErrorFunctionNotFound(signature, Position::NONE).into());
                }
                Ok((operator == "!=").into())
            });
        }
    }
    for name in ["to_string", "to_debug", "print"] {
        let own = shared.clone();
        engine.register_fn(name, move |list: List| {
            own.spend(list.weight() / 2);
            spelt_out(&Dynamic::from(list)).to_string()
        });
    }
}

fn register_loops(engine: &mut Engine, shared: &Arc<Shared>) {
    let shared = shared.clone();
    let mut module = Module::new();
    module.set_iter(TypeId::of::<List>(), move |array| {
        let list = array.cast::<List>();
        let shared = shared.clone();
        Box::new((0..list.len()).filter_map(move |index| Some(copy_out(&shared, list.get(index)?))))
    });
    engine.register_global_module(module.into());
}
