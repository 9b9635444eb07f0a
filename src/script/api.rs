//! Registers functions together with their lines of the manual, and turns scripts' values into ours.

use std::sync::Arc;

use rhai::{Array, Dynamic, Engine, FnPtr, ImmutableString, Map};

use super::actors::ActorRef;
use super::context::Shared;
use crate::input::{Button, Buttons};
use crate::level::Matter;
use crate::math::{Fx, Name, quoted, suggestion};
use crate::ppu::Color;
use crate::rules::RulesVersion;
use crate::world::Handle;

pub(super) type Outcome<T> = Result<T, Box<rhai::EvalAltResult>>;

/// Places are held within this many pixels, so that no sum of them overflows.
const REACH: f64 = 4_194_304.0;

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

/// A line of the manual: a heading if it has no `doc`, and otherwise a function or a property.
pub(super) struct Entry {
    pub name: &'static str,
    pub arguments: Option<Vec<&'static str>>,
    pub doc: &'static str,
}

pub(super) struct Api {
    pub engine: Engine,
    pub shared: Arc<Shared>,
    pub manual: Vec<Entry>,
    /// The rules of the game. A function that came with later ones is left out, since the game may use its name.
    pub rules: RulesVersion,
}

impl Api {
    pub(super) fn new(engine: Engine, shared: &Arc<Shared>, rules: RulesVersion) -> Self {
        Self { engine, shared: shared.clone(), manual: Vec::new(), rules }
    }

    pub(super) fn heading(&mut self, name: &'static str) {
        self.manual.push(Entry { name, arguments: None, doc: "" });
    }
}

/// Defines functions. `|cx, shared|` names the context and the budget for their bodies, which may use `?` on a `String`.
macro_rules! functions {
    ($api:ident, |$cx:ident, $shared:ident| $(#[doc = $doc:literal] fn $name:ident($($argument:ident: $kind:ty),*) $body:block)*) => {$(
        let arguments = Some(vec![$(stringify!($argument)),*]);
        $api.manual.push($crate::script::api::Entry { name: stringify!($name), arguments, doc: $doc });
        let $shared = $api.shared.clone();
        $api.engine.register_fn(stringify!($name), move |$($argument: rhai::Dynamic),*| -> $crate::script::api::Outcome<rhai::Dynamic> {
            $(let $argument = <$kind as $crate::script::api::Argument>::read(&$argument).map_err(|expected| {
                format!("`{}` of `{}` must be {expected}", stringify!($argument), stringify!($name))
            })?;)*
            $shared.spend(4);
            let $cx = &mut *$shared.lock();
            let _ = &$cx;
            Ok($crate::script::api::Answer::answer($body))
        });
    )*};
}
pub(super) use functions;

/// A value from a script. The error says what was expected.
pub(super) trait Argument: Sized {
    fn read(value: &Dynamic) -> Result<Self, String>;
}

/// A value for a script.
pub(super) trait Answer {
    fn answer(self) -> Dynamic;
}

fn not(expected: &str, value: &Dynamic) -> String {
    let found = match () {
        () if value.is_unit() => "nothing (is a name misspelt, or a field not set yet?)".into(),
        () if value.is_string() || value.is_int() || value.is_float() || value.is_bool() => quoted(&value.to_string()),
        () if value.is::<ActorRef>() => "an actor".into(),
        () => format!("of the type {}", value.type_name().rsplit(':').next().unwrap_or_default()),
    };
    format!("{expected}, and is {found}")
}

fn word<T: Copy>(word: &str, known: &[(&str, T)]) -> Result<T, String> {
    let found = known.iter().find(|(name, _)| name.eq_ignore_ascii_case(word.trim())).map(|&(_, found)| found);
    found.ok_or_else(|| {
        format!("a known word, not {}; {}", quoted(word), suggestion(word, known.iter().map(|&(name, _)| name)))
    })
}

macro_rules! arguments {
    ($($kind:ty: |$value:ident| $body:expr;)*) => {$(
        impl Argument for $kind {
            fn read($value: &Dynamic) -> Result<Self, String> {
                $body
            }
        }
    )*};
}

arguments! {
    Dynamic: |value| Ok(value.clone());
    f64: |value| value.as_float().ok().filter(|number| !number.is_nan()).or(value.as_int().ok().map(|whole| whole as f64)).ok_or_else(|| not("a number", value));
    i32: |value| f64::read(value).map(|number| number.clamp(-REACH, REACH).floor() as i32);
    u32: |value| i32::read(value).map(|number| number.max(0).unsigned_abs());
    Fx: |value| f64::read(value).map(|number| Fx::from_f64(number.clamp(-256.0, 256.0)));
    bool: |value| value.as_bool().map_err(|_| not("true or false", value));
    ImmutableString: |value| value.as_immutable_string_ref().map(|text| text.clone()).map_err(|_| not("text", value));
    Name: |value| value.as_immutable_string_ref().map(|text| Name::new(&text)).map_err(|_| not("text", value));
    Array: |value| value.as_array_ref().map(|items| items.clone()).map_err(|_| not("an array", value));
    Map: |value| value.as_map_ref().map(|members| members.clone()).map_err(|_| not("a map such as #{ a: 1 }", value));
    FnPtr: |value| value.read_lock::<FnPtr>().map(|function| function.clone()).ok_or_else(|| not("a function such as || true", value));
    Option<Handle>: |value| value.read_lock::<ActorRef>().map(|actor| actor.0).ok_or_else(|| not("an actor", value));
    Button: |value| word(&ImmutableString::read(value)?, &Button::NAMES);
    Buttons: |value| ImmutableString::read(value)?.split('+').filter(|name| !name.is_empty()).try_fold(Buttons::NONE, |held, name| Ok(held | word(name, &Button::NAMES)?));
    Matter: |value| ImmutableString::read(value)?.split('+').filter(|name| !name.is_empty()).try_fold(Matter::NONE, |all, name| Ok(all | word(name, &MATTERS)?));
    Color: |value| value.as_int().map(|number| Color::hex(number as u32).with_alpha(!(number >> 24) as u8)).map_err(|_| not("a colour such as 0xff8800", value));
}

/// A colour is `0xRRGGBB`, with its transparency in the byte above.
pub(super) fn color_number(color: Color) -> i64 {
    u32::from_be_bytes([!color.a, color.r, color.g, color.b]).into()
}

macro_rules! answers {
    ($($kind:ty: |$value:pat_param| $body:expr;)*) => {$(
        impl Answer for $kind {
            fn answer(self) -> Dynamic {
                let $value = self;
                $body
            }
        }
    )*};
}

answers! {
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
    Handle: |actor| Dynamic::from(ActorRef(Some(actor)));
}

impl<T: Answer> Answer for Option<T> {
    fn answer(self) -> Dynamic {
        self.map_or(Dynamic::UNIT, T::answer)
    }
}

impl<T: Answer> Answer for Vec<T> {
    fn answer(self) -> Dynamic {
        self.into_iter().map(T::answer).collect::<Array>().into()
    }
}
