//! The values that scripts can keep from one tick to the next.

use rhai::{Array, Dynamic, ImmutableString, Map};

use super::actors::ActorRef;
use super::arrays::spelt_out;
use super::error::ScriptError;
use super::limits::MAX_WEIGHT;
use super::steps::function_of;
use crate::console::{Data, Fields, List, MAX_DEPTH, key_weight, text_weight};
use crate::level::Value;
use crate::math::Name;
use crate::world::Handle;

/// What a field weighs on top of its value.
const FIELD_WEIGHT: usize = 4;
/// An array that weighs more than this is held as a [`List`], which need not be copied. `arrays` has the reasons.
pub(super) const HEAVIEST_COPIED: usize = 32;

#[derive(Clone, Copy, Default)]
pub(super) struct Size {
    /// What it counts towards the limits on memory.
    pub weight: usize,
    /// The part of that which a copy shares with the original.
    shared: usize,
}

impl Size {
    /// What a copy costs of the budget.
    pub(super) fn copy_work(self) -> usize {
        (self.weight - self.shared) / 2
    }
}

/// Gives a value's size. One that is past the limits is refused without looking at more of it than they allow.
pub(super) fn weigh(value: &Dynamic) -> Result<Size, ScriptError> {
    let mut size = Size::default();
    add_size(value, 0, &mut size)?;
    Ok(size)
}

fn add_size(value: &Dynamic, depth: usize, size: &mut Size) -> Result<(), ScriptError> {
    let mut deepest = depth;
    if let Some(list) = value.read_lock::<List>() {
        size.weight += list.weight();
        size.shared += list.weight() - 1;
        deepest += list.depth();
    } else {
        size.weight += value.as_immutable_string_ref().map_or(1, |text| text_weight(&text));
    }
    if deepest > MAX_DEPTH || size.weight > MAX_WEIGHT {
        return Err(ScriptError::ValueTooLarge);
    }
    if let Ok(items) = value.as_array_ref() {
        for item in items.iter() {
            add_size(item, depth + 1, size)?;
        }
    } else if let Ok(members) = value.as_map_ref() {
        for (key, member) in members.iter() {
            size.weight += key_weight(key);
            add_size(member, depth + 1, size)?;
        }
    } else if let Some(function) = function_of(value) {
        for captured in function.curry() {
            add_size(captured, depth + 1, size)?;
        }
    }
    Ok(())
}

impl Data {
    /// Copies a script's value, which must have been weighed, into the game's state.
    pub(super) fn of(value: &Dynamic) -> Result<Self, ScriptError> {
        if let Ok(whole) = value.as_int() {
            return Ok(Self::Whole(whole));
        }
        if let Ok(number) = value.as_float() {
            // The bits of a NaN differ from one processor to another.
            return if number.is_finite() { Ok(Self::Number(number)) } else { Err(ScriptError::NotFinite(number)) };
        }
        Ok(if let Ok(flag) = value.as_bool() {
            Self::Flag(flag)
        } else if value.is_unit() {
            Self::Nothing
        } else if value.is_string() || value.is_char() {
            Self::Text(value.to_string())
        } else if let Some(list) = value.read_lock::<List>() {
            Self::List(list.clone())
        } else if let Ok(items) = value.as_array_ref() {
            Self::List(items.iter().map(Self::of).collect::<Result<_, _>>()?)
        } else if let Ok(members) = value.as_map_ref() {
            if members.contains_key("$actor") {
                return Err(ScriptError::ReservedKey);
            }
            let mut kept = std::collections::BTreeMap::new();
            for (key, member) in members.iter() {
                kept.insert(key.to_string(), Self::of(member)?);
            }
            Self::Map(kept)
        } else if let Some(actor) = value.read_lock::<ActorRef>() {
            actor.handle.map_or(Self::Nothing, |actor| Self::Actor { actor: actor.into() })
        } else {
            return Err(ScriptError::NotData);
        })
    }

    pub(super) fn value(&self) -> Dynamic {
        match self {
            Self::Nothing => Dynamic::UNIT,
            Self::Flag(flag) => (*flag).into(),
            Self::Whole(whole) => (*whole).into(),
            Self::Number(number) => (*number).into(),
            Self::Text(text) => ImmutableString::from(text).into(),
            Self::List(items) if items.weight() > HEAVIEST_COPIED => Dynamic::from(items.clone()),
            Self::List(items) => items.iter().map(Self::value).collect::<Array>().into(),
            Self::Actor { actor } => Dynamic::from(ActorRef::of(Some((*actor).into()))),
            Self::Map(members) => {
                members.iter().map(|(key, member)| (key.into(), member.value())).collect::<Map>().into()
            }
        }
    }

    /// Converts a property from Tiled. `object` finds the actor that has an id.
    pub(super) fn of_property(value: &Value, object: &dyn Fn(u32) -> Option<Handle>) -> Self {
        match value {
            Value::Bool(flag) => Self::Flag(*flag),
            Value::Number(number) if *number == number.floor().into() => Self::Whole(number.floor().into()),
            Value::Number(number) => Self::Number(number.to_f64()),
            Value::Text(text) => Self::Text(text.clone()),
            Value::Color(color) => Self::Whole(super::convert::color_number(*color)),
            Value::Object(id) => object(*id).map_or(Self::Nothing, |actor| Self::Actor { actor: actor.into() }),
            Value::List(items) => Self::List(items.iter().map(|item| Self::of_property(item, object)).collect()),
            Value::Class(members) => {
                Self::Map(members.iter().map(|(key, member)| (key.into(), Self::of_property(member, object))).collect())
            }
        }
    }
}

impl Fields {
    pub(super) fn get(&self, name: Name) -> Option<&Data> {
        self.0.get(&name)
    }

    /// Sets a field, and gives the change in weight.
    pub(super) fn set(&mut self, name: Name, data: Data) -> isize {
        let weight = |data: &Data| (FIELD_WEIGHT + data.weight()) as isize;
        weight(&data) - self.0.insert(name, data).as_ref().map_or(0, weight)
    }

    pub(super) fn weight(&self) -> usize {
        self.0.values().map(|data| FIELD_WEIGHT + data.weight()).sum()
    }

    pub(crate) fn describe(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|(name, data)| format!("{name}={}", spelt_out(&data.value())))
    }
}
