//! Numbers, arrays, maps and text. Each function does work in proportion to values that have been weighed.

use rhai::{Array, Dynamic, ImmutableString, Map};

use super::api::{Api, Argument, Entry, Outcome, functions};
use super::data::weigh;
use super::sandbox::too_large;
use crate::console::Data;

fn same(a: &Dynamic, b: &Dynamic) -> bool {
    let data = |value| weigh(value).and_then(|_| Data::of(value).ok());
    f64::read(a)
        .ok()
        .zip(f64::read(b).ok())
        .map_or_else(|| data(a).is_some_and(|a| Some(a) == data(b)), |(a, b)| a == b)
}

fn within(index: i64, length: usize) -> Outcome<usize> {
    usize::try_from(index)
        .ok()
        .filter(|&index| index < length)
        .ok_or_else(|| format!("the array has no place {index}").into())
}

fn joined(parts: [&Dynamic; 2]) -> Outcome<String> {
    parts.into_iter().map(|part| weigh(part).map(|_| part.to_string()).ok_or_else(|| too_large().into())).collect()
}

pub(super) fn register(api: &mut Api) {
    api.heading("Numbers. Angles are in degrees, clockwise from the right");
    functions! { api, |cx, shared|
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
            let [value, low, high] = [&number, &least, &most].map(f64::read);
            let held = value.and_then(|value| Ok(value.min(high?).max(low?))).map_err(|expected| format!("each argument of `clamp` must be {expected}"))?;
            if number.is_int() && least.is_int() && most.is_int() { Dynamic::from(held as i64) } else { held.into() }
        }
    }
    let mut note =
        |name, arguments: &[_], doc| api.manual.push(Entry { name, arguments: Some(arguments.to_vec()), doc });
    note("abs", &["number"], "Without its sign.");
    note("sign", &["number"], "-1, 0 or 1.");
    note("min", &["a", "b"], "The lesser.");
    note("max", &["a", "b"], "The greater.");
    note("range", &["from", "to", "step"], "For a `for` loop, where `from..to` is not enough.");

    api.heading("Arrays, maps and text");
    let mut note =
        |name, arguments: &[_], doc| api.manual.push(Entry { name, arguments: Some(arguments.to_vec()), doc });
    note("len", &["value"], "The count of items, members or characters.");
    note(
        "contains",
        &["value", "part"],
        "Whether an array has an item, a map a key, or text a piece. `part in value` is the same.",
    );
    note("push", &["array", "item"], "Adds an item at the end.");
    note("pop", &["array"], "Takes the last item away and gives it.");
    note("insert", &["array", "index", "item"], "Adds an item before another.");
    note("remove", &["value", "place"], "Takes away an array's item or a map's member, and gives it.");
    note("index_of", &["array", "item"], "Where an item first is, or -1.");
    note("sort", &["array"], "Puts numbers in order.");
    note("keys", &["map"], "An array of its keys, in order.");
    note("sub_string", &["text", "start", "count"], "Some of its characters.");
    note("to_upper", &["text"], "In capitals.");
    note("padded", &["number", "digits"], "A whole number as text, with zeros before it.");
    note("to_string", &["value"], "Any value as text. `+` and `` `${value}` `` do the same.");
    note("type_of", &["value"], "Such as `\"i64\"`, `\"f64\"`, `\"string\"`, `\"array\"` or `\"actor\"`.");
    note("print", &["value"], "Writes a line to standard error.");

    let count = |number: i64| usize::try_from(number).unwrap_or(0);
    api.engine
        .register_iterator::<Array>()
        .register_fn("len", |items: Array| items.len() as i64)
        .register_fn("len", |members: Map| members.len() as i64)
        .register_fn("len", |text: &str| text.chars().count() as i64)
        .register_fn("contains", |items: Array, item: Dynamic| items.iter().any(|own| same(own, &item)))
        .register_fn("contains", |members: Map, key: &str| members.contains_key(key))
        .register_fn("contains", |text: &str, piece: &str| text.contains(piece))
        .register_fn("push", |items: &mut Array, item: Dynamic| items.push(item))
        .register_fn("pop", |items: &mut Array| items.pop().unwrap_or_default())
        .register_fn("insert", |items: &mut Array, index: i64, item: Dynamic| {
            within(index, items.len() + 1).map(|index| items.insert(index, item))
        })
        .register_fn("remove", |items: &mut Array, index: i64| {
            within(index, items.len()).map(|index| items.remove(index))
        })
        .register_fn("remove", |members: &mut Map, key: &str| members.remove(key).unwrap_or_default())
        .register_fn("index_of", |items: Array, item: Dynamic| {
            items.iter().position(|own| same(own, &item)).map_or(-1, |index| index as i64)
        })
        .register_fn("sort", |items: &mut Array| {
            items.sort_by(|a, b| {
                a.as_float()
                    .unwrap_or(a.as_int().unwrap_or(0) as f64)
                    .total_cmp(&b.as_float().unwrap_or(b.as_int().unwrap_or(0) as f64))
            })
        })
        .register_fn("keys", |members: Map| members.into_keys().map(|key| key.as_str().into()).collect::<Array>())
        .register_fn("sub_string", move |text: &str, start: i64, length: i64| {
            text.chars().skip(count(start)).take(count(length)).collect::<String>()
        })
        .register_fn("to_upper", |text: &str| text.to_uppercase())
        .register_fn("padded", move |number: i64, digits: i64| {
            format!("{number:0digits$}", digits = count(digits).min(20))
        })
        .register_fn("+", |text: ImmutableString, other: Dynamic| joined([&text.into(), &other]))
        .register_fn("+", |other: Dynamic, text: ImmutableString| joined([&other, &text.into()]))
        .register_fn("+", |a: Array, b: Array| [a, b].concat());
}
