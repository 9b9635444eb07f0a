//! Turns scripts' values into ours, and ours into theirs.

use std::ops::BitOr;

use rhai::{Array, Dynamic, FnPtr, ImmutableString, Map};

use super::actors::ActorRef;
use super::arrays::items_of;
use super::error::{ScriptError, WrongValue};
use crate::console::List;
use crate::input::{Button, Buttons};
use crate::level::Matter;
use crate::math::{Fx, Name, Rect, quoted, suggestion};
use crate::ppu::Color;
use crate::world::Handle;

/// Places are held within this many pixels, so that no sum of them overflows.
const MAX_COORDINATE: f64 = 4_194_304.0;
/// Speeds are held within this many pixels a tick.
const MAX_SPEED: f64 = 256.0;

pub(super) const MATTERS: [(&str, Matter); 10] = [
    ("solid", Matter::SOLID),
    ("oneway", Matter::ONEWAY),
    ("ladder", Matter::LADDER),
    ("rope", Matter::ROPE),
    ("hazard", Matter::HAZARD),
    ("water", Matter::WATER),
    ("ice", Matter::ICE),
    ("conveyor", Matter::CONVEYOR),
    ("breakable", Matter::BREAKABLE),
    ("coin", Matter::COIN),
];

/// A type that a script's value can be read as.
pub(super) trait FromScript: Sized {
    fn read(value: &Dynamic) -> Result<Self, WrongValue>;
}

/// A type that can be given to a script.
pub(super) trait ToScript {
    fn to_script(self) -> Dynamic;
}

/// Reads an argument of a function, with an error that names both.
pub(super) fn argument<T: FromScript>(
    value: &Dynamic,
    function: &'static str,
    argument: &'static str,
) -> Result<T, ScriptError> {
    T::read(value).map_err(|cause| ScriptError::Argument { function, argument, cause })
}

fn wrong_type(expected: &'static str, value: &Dynamic) -> WrongValue {
    let found = if value.is_unit() {
        "nothing (is a name misspelt, or a field not set yet?)".into()
    } else if value.is_string() || value.is_int() || value.is_float() || value.is_bool() {
        quoted(&value.to_string())
    } else if value.is::<ActorRef>() {
        "an actor".into()
    } else if value.is::<List>() {
        "of the type array".into()
    } else {
        format!("of the type {}", value.type_name().rsplit(':').next().unwrap_or_default())
    };
    WrongValue::Type { expected, found }
}

fn look_up<T: Copy>(word: &str, known: &[(&str, T)]) -> Result<T, WrongValue> {
    match known.iter().find(|(name, _)| name.eq_ignore_ascii_case(word.trim())) {
        Some(&(_, found)) => Ok(found),
        None => {
            Err(WrongValue::Word { word: word.into(), hint: suggestion(word, known.iter().map(|&(name, _)| name)) })
        }
    }
}

/// Reads words that are joined by `+`, such as `"right+a"`, and adds them to `set`.
fn read_set<Set, T>(value: &Dynamic, mut set: Set, known: &[(&str, T)]) -> Result<Set, WrongValue>
where
    Set: BitOr<T, Output = Set>,
    T: Copy,
{
    for word in ImmutableString::read(value)?.split('+') {
        if !word.is_empty() {
            set = set | look_up(word, known)?;
        }
    }
    Ok(set)
}

impl FromScript for Dynamic {
    fn read(value: &Dynamic) -> Result<Self, WrongValue> {
        Ok(value.clone())
    }
}

impl FromScript for f64 {
    fn read(value: &Dynamic) -> Result<Self, WrongValue> {
        if let Ok(whole) = value.as_int() {
            return Ok(whole as f64);
        }
        match value.as_float() {
            Ok(number) if !number.is_nan() => Ok(number),
            _ => Err(wrong_type("a number", value)),
        }
    }
}

impl FromScript for i32 {
    fn read(value: &Dynamic) -> Result<Self, WrongValue> {
        Ok(f64::read(value)?.clamp(-MAX_COORDINATE, MAX_COORDINATE).floor() as i32)
    }
}

impl FromScript for u32 {
    fn read(value: &Dynamic) -> Result<Self, WrongValue> {
        Ok(i32::read(value)?.max(0).unsigned_abs())
    }
}

impl FromScript for Fx {
    fn read(value: &Dynamic) -> Result<Self, WrongValue> {
        Ok(Fx::from_f64(f64::read(value)?.clamp(-MAX_SPEED, MAX_SPEED)))
    }
}

/// A place or a length that keeps its fraction.
pub(super) struct Distance(pub Fx);

impl FromScript for Distance {
    fn read(value: &Dynamic) -> Result<Self, WrongValue> {
        Ok(Self(Fx::from_f64(f64::read(value)?.clamp(-MAX_COORDINATE, MAX_COORDINATE))))
    }
}

/// An angle that a script has given in degrees.
pub(super) struct Turns(pub Fx);

impl FromScript for Turns {
    fn read(value: &Dynamic) -> Result<Self, WrongValue> {
        Ok(Self(Fx::from_f64(f64::read(value)?.clamp(-1e9, 1e9) / 360.0)))
    }
}

impl FromScript for bool {
    fn read(value: &Dynamic) -> Result<Self, WrongValue> {
        value.as_bool().map_err(|_| wrong_type("true or false", value))
    }
}

impl FromScript for ImmutableString {
    fn read(value: &Dynamic) -> Result<Self, WrongValue> {
        let text = value.as_immutable_string_ref().map_err(|_| wrong_type("text", value))?;
        Ok(text.clone())
    }
}

impl FromScript for Name {
    fn read(value: &Dynamic) -> Result<Self, WrongValue> {
        let text = value.as_immutable_string_ref().map_err(|_| wrong_type("text", value))?;
        Ok(Name::new(&text))
    }
}

impl FromScript for Array {
    fn read(value: &Dynamic) -> Result<Self, WrongValue> {
        items_of(value).ok_or_else(|| wrong_type("an array", value))
    }
}

impl FromScript for Map {
    fn read(value: &Dynamic) -> Result<Self, WrongValue> {
        let members = value.as_map_ref().map_err(|_| wrong_type("a map such as #{ a: 1 }", value))?;
        Ok(members.clone())
    }
}

impl FromScript for FnPtr {
    fn read(value: &Dynamic) -> Result<Self, WrongValue> {
        let function = value.read_lock::<FnPtr>().ok_or_else(|| wrong_type("a function such as || true", value))?;
        Ok(function.clone())
    }
}

impl FromScript for Option<Handle> {
    fn read(value: &Dynamic) -> Result<Self, WrongValue> {
        let actor = value.read_lock::<ActorRef>().ok_or_else(|| wrong_type("an actor", value))?;
        Ok(actor.handle)
    }
}

impl FromScript for Button {
    fn read(value: &Dynamic) -> Result<Self, WrongValue> {
        look_up(&ImmutableString::read(value)?, &Button::NAMES)
    }
}

impl FromScript for Buttons {
    fn read(value: &Dynamic) -> Result<Self, WrongValue> {
        read_set(value, Buttons::NONE, &Button::NAMES)
    }
}

impl FromScript for Matter {
    fn read(value: &Dynamic) -> Result<Self, WrongValue> {
        read_set(value, Matter::NONE, &MATTERS)
    }
}

impl FromScript for Color {
    fn read(value: &Dynamic) -> Result<Self, WrongValue> {
        let number = value.as_int().map_err(|_| wrong_type("a colour such as 0xff8800", value))?;
        let transparency = (number >> 24) as u8;
        Ok(Color::hex(number as u32).with_alpha(255 - transparency))
    }
}

/// A colour is `0xRRGGBB`, with its transparency in the byte above.
pub(super) fn color_number(color: Color) -> i64 {
    u32::from_be_bytes([255 - color.a, color.r, color.g, color.b]).into()
}

pub(super) fn map_of<const N: usize>(members: [(&str, Dynamic); N]) -> Dynamic {
    Map::from_iter(members.map(|(key, value)| (key.into(), value))).into()
}

/// Implements [`ToScript`] for each type, by the expression beside it.
macro_rules! to_script {
    ($($kind:ty: |$value:pat_param| $body:expr;)*) => {$(
        impl ToScript for $kind {
            fn to_script(self) -> Dynamic {
                let $value = self;
                $body
            }
        }
    )*};
}

to_script! {
    (): |()| Dynamic::UNIT;
    Dynamic: |value| value;
    bool: |flag| flag.into();
    i64: |whole| whole.into();
    i32: |whole| i64::from(whole).into();
    u32: |whole| i64::from(whole).into();
    f64: |number| number.into();
    Fx: |number| number.to_f64().into();
    Name: |name| ImmutableString::from(name.as_str()).into();
    String: |text| text.into();
    Color: |color| color_number(color).into();
    &str: |text| ImmutableString::from(text).into();
    Rect: |rect| map_of([("x", rect.x), ("y", rect.y), ("w", rect.w), ("h", rect.h)].map(|(key, value)| (key, value.to_script())));
    Handle: |actor| Dynamic::from(ActorRef::of(Some(actor)));
}

impl<T: ToScript> ToScript for Option<T> {
    fn to_script(self) -> Dynamic {
        self.map_or(Dynamic::UNIT, T::to_script)
    }
}

impl<T: ToScript> ToScript for Vec<T> {
    fn to_script(self) -> Dynamic {
        self.into_iter().map(T::to_script).collect::<Array>().into()
    }
}
