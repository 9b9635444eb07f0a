//! Numbers, arrays, maps and text. Each function does work in proportion to values that have been weighed.

use std::any::TypeId;

use rhai::{Array, Dynamic, ImmutableString, Map};

use super::api::{Api, functions};
use super::arrays::{register_raw, spelt_out, take_items};
use super::context::Shared;
use super::convert::FromScript;
use super::data::weigh;
use super::error::{RhaiResult, ScriptError};
use crate::console::{Data, List};
use crate::math::sort_by;

/// Whether two values are equal. A whole number equals the same number with a fraction.
pub(super) fn are_equal(a: &Dynamic, b: &Dynamic) -> bool {
    if let Ok(a) = f64::read(a)
        && let Ok(b) = f64::read(b)
    {
        return a == b;
    }
    let data = |value| weigh(value).and_then(|_| Data::of(value));
    matches!((data(a), data(b)), (Ok(a), Ok(b)) if a == b)
}

fn checked_index(index: &Dynamic, length: usize) -> RhaiResult<usize> {
    let index = index.as_int().unwrap_or(-1);
    match usize::try_from(index) {
        Ok(index) if index < length => Ok(index),
        _ => Err(ScriptError::NoSuchIndex(index).into()),
    }
}

fn join_as_text(shared: &Shared, first: &Dynamic, second: &Dynamic) -> RhaiResult<String> {
    for value in [first, second] {
        let size = weigh(value)?;
        shared.spend(size.weight / 2 - size.copy_work());
    }
    Ok(format!("{}{}", spelt_out(first), spelt_out(second)))
}

fn index_of(items: &Array, item: &Dynamic) -> Option<usize> {
    items.iter().position(|own| are_equal(own, item))
}

/// Whatever is not a number is sorted as 0.
fn sort_key(value: &Dynamic) -> f64 {
    value.as_float().unwrap_or(value.as_int().unwrap_or(0) as f64)
}

pub(super) fn register(api: &mut Api) {
    register_numbers(api);
    document_collections(api);
    register_collections(api);
    register_whole_array_functions(api);
}

fn register_numbers(api: &mut Api) {
    api.heading("Numbers. Angles are in degrees, clockwise from the right");
    functions! { api, since ONE, |context, shared|
        /// The same on every machine, as are the others here.
        fn sin(degrees: f64) { libm::sin((degrees % 360.0).to_radians()) }
        /// The cosine.
        fn cos(degrees: f64) { libm::cos((degrees % 360.0).to_radians()) }
        /// The direction of a vector.
        fn angle(dx: f64, dy: f64) { libm::atan2(dy, dx).to_degrees() }
        /// The square root.
        fn sqrt(number: f64) { libm::sqrt(number) }
        /// A number to a power.
        fn pow(number: f64, power: f64) { libm::pow(number, power) }
        /// The whole number at or below.
        fn floor(number: f64) { number.floor() as i64 }
        /// The nearest whole number.
        fn round(number: f64) { number.round() as i64 }
        /// A whole number as one with a fraction, since `1 / 2` is 0.
        fn float(number: f64) { number }
        /// The nearest number within a range. It is whole if all three are.
        fn clamp(number: Dynamic, least: Dynamic, most: Dynamic) {
            let read = |value| f64::read(value).map_err(ScriptError::ClampArgument);
            let held = read(&number)?.min(read(&most)?).max(read(&least)?);
            if number.is_int() && least.is_int() && most.is_int() { Dynamic::from(held as i64) } else { held.into() }
        }
    }
    // These come from Rhai's own packages.
    api.document_function("abs", &["number"], "Without its sign.");
    api.document_function("sign", &["number"], "-1, 0 or 1.");
    api.document_function("min", &["a", "b"], "The lesser.");
    api.document_function("max", &["a", "b"], "The greater.");
    api.document_function("range", &["from", "to", "step"], "For a `for` loop, where `from..to` is not enough.");
}

fn document_collections(api: &mut Api) {
    api.heading("Arrays, maps and text");
    api.document_function("len", &["value"], "The count of items, members or characters.");
    api.document_function(
        "contains",
        &["value", "part"],
        "Whether an array has an item, a map a key, or text a piece. `part in value` is the same.",
    );
    api.document_function("push", &["array", "item"], "Adds an item at the end.");
    api.document_function("pop", &["array"], "Takes the last item away and gives it.");
    api.document_function("insert", &["array", "index", "item"], "Adds an item before another.");
    api.document_function("remove", &["value", "place"], "Takes away an array's item or a map's member, and gives it.");
    api.document_function("index_of", &["array", "item"], "Where an item first is, or -1.");
    api.document_function("sort", &["array"], "Puts numbers in order.");
    api.document_function("keys", &["map"], "An array of its keys, in order.");
    api.document_function("sub_string", &["text", "start", "count"], "Some of its characters.");
    api.document_function("to_upper", &["text"], "In capitals.");
    api.document_function("padded", &["number", "digits"], "A whole number as text, with zeros before it.");
    api.document_function("to_string", &["value"], "Any value as text. `+` and `` `${value}` `` do the same.");
    api.document_function(
        "type_of",
        &["value"],
        "Such as `\"i64\"`, `\"f64\"`, `\"string\"`, `\"array\"` or `\"actor\"`.",
    );
    api.document_function("print", &["value"], "Writes a line to standard error.");
}

/// These are registered directly, since they change their first argument or differ by its type.
fn register_collections(api: &mut Api) {
    let count = |number: i64| usize::try_from(number).unwrap_or(0);
    let own = api.shared.clone();
    api.engine
        .register_iterator::<Array>()
        .register_fn("len", |items: Array| items.len() as i64)
        .register_fn("len", |members: Map| members.len() as i64)
        .register_fn("len", |text: &str| text.chars().count() as i64)
        .register_fn("contains", |members: Map, key: &str| members.contains_key(key))
        .register_fn("contains", |text: &str, piece: &str| text.contains(piece))
        .register_fn("push", |items: &mut Array, item: Dynamic| items.push(item))
        .register_fn("pop", |items: &mut Array| items.pop().unwrap_or_default())
        .register_fn("remove", |members: &mut Map, key: &str| members.remove(key).unwrap_or_default())
        .register_fn("keys", |members: Map| members.into_keys().map(|key| key.as_str().into()).collect::<Array>())
        .register_fn("sub_string", move |text: &str, start: i64, length: i64| {
            text.chars().skip(count(start)).take(count(length)).collect::<String>()
        })
        .register_fn("to_upper", |text: &str| text.to_uppercase())
        .register_fn("padded", move |number: i64, digits: i64| {
            format!("{number:0digits$}", digits = count(digits).min(20))
        })
        .register_fn("+", move |text: ImmutableString, other: Dynamic| join_as_text(&own, &text.into(), &other));
    let own = api.shared.clone();
    api.engine.register_fn("+", move |other: Dynamic, text: ImmutableString| join_as_text(&own, &other, &text.into()));
}

/// These go through all of an array's items, so for a list they copy the items out first.
fn register_whole_array_functions(api: &mut Api) {
    type Function = fn(&mut Array, &[&mut Dynamic]) -> RhaiResult<Dynamic>;
    let whole = TypeId::of::<i64>();
    let any = TypeId::of::<Dynamic>();
    let changing: [(&str, &[TypeId], Function); 3] = [
        ("insert", &[whole, any], |items, arguments| {
            let index = checked_index(arguments[0], items.len() + 1)?;
            items.insert(index, arguments[1].clone());
            Ok(Dynamic::UNIT)
        }),
        ("remove", &[whole], |items, arguments| Ok(items.remove(checked_index(arguments[0], items.len())?))),
        ("sort", &[], |items, _| {
            sort_by(items, |a, b| sort_key(a).total_cmp(&sort_key(b)));
            Ok(Dynamic::UNIT)
        }),
    ];
    for (name, types, function) in changing {
        for kind in [TypeId::of::<Array>(), TypeId::of::<List>()] {
            let own = api.shared.clone();
            register_raw(&mut api.engine, name, &[&[kind], types].concat(), move |array, arguments| {
                let mut items = take_items(&own, array);
                let result = function(&mut items, arguments)?;
                *array = items.into();
                Ok(result)
            });
        }
    }

    let as_number = |index: Option<usize>| index.map_or(-1, |index| index as i64);
    api.engine.register_fn("contains", |items: Array, item: Dynamic| index_of(&items, &item).is_some());
    api.engine.register_fn("index_of", move |items: Array, item: Dynamic| as_number(index_of(&items, &item)));
    let own = api.shared.clone();
    let search = move |list: List, item: Dynamic| index_of(&take_items(&own, &Dynamic::from(list)), &item);
    let search_again = search.clone();
    api.engine.register_fn("contains", move |list: List, item: Dynamic| search(list, item).is_some());
    api.engine.register_fn("index_of", move |list: List, item: Dynamic| as_number(search_again(list, item)));
}
