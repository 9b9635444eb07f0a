//! The functions that go through an array with a function of the script's, and the other later ones for collections.

use std::any::TypeId;

use rhai::{Array, Dynamic, FnPtr, Map, NativeCallContext};

use super::api::Api;
use super::arrays::take_items;
use super::context::Shared;
use super::convert::argument;
use super::data::weigh;
use super::error::RhaiResult;
use super::library::are_equal;
use crate::console::List;
use crate::math::sort_by;
use crate::rules::RulesVersion;

/// What it costs of the budget to call a script's function for one item.
const CALL_WORK: usize = 12;

/// One call of one of these functions: the array's items, and the arguments after it.
struct Call<'a> {
    name: &'static str,
    shared: &'a Shared,
    rhai: &'a NativeCallContext<'a>,
    items: Array,
    arguments: &'a [&'a mut Dynamic],
}

impl Call<'_> {
    /// Calls the function that is the first argument.
    fn apply<const N: usize>(&self, values: [Dynamic; N]) -> RhaiResult<Dynamic> {
        let function: FnPtr = argument(self.arguments[0], self.name, "function")?;
        self.shared.spend(CALL_WORK + weigh(self.arguments[0])?.copy_work());
        let result = function.call_raw(self.rhai, None, values)?;
        self.shared.spend(weigh(&result)?.copy_work());
        Ok(result)
    }

    fn holds_for(&self, item: &Dynamic) -> RhaiResult<bool> {
        Ok(argument(&self.apply([item.clone()])?, self.name, "what the function gives")?)
    }

    /// Returns the first item for which the function gives `wanted`.
    fn first_giving(&self, wanted: bool) -> RhaiResult<Option<&Dynamic>> {
        for item in &self.items {
            if self.holds_for(item)? == wanted {
                return Ok(Some(item));
            }
        }
        Ok(None)
    }
}

fn map(call: &mut Call) -> RhaiResult<Dynamic> {
    let results: RhaiResult<Array> = call.items.iter().map(|item| call.apply([item.clone()])).collect();
    Ok(results?.into())
}

fn filter(call: &mut Call) -> RhaiResult<Dynamic> {
    let mut kept = Array::new();
    for item in &call.items {
        if call.holds_for(item)? {
            kept.push(item.clone());
        }
    }
    Ok(kept.into())
}

fn reduce(call: &mut Call) -> RhaiResult<Dynamic> {
    call.items.iter().try_fold(call.arguments[1].clone(), |sum, item| call.apply([sum, item.clone()]))
}

/// Numbers go by their size, and come before texts, which go by their characters.
fn sort_by_function(call: &mut Call) -> RhaiResult<Dynamic> {
    let mut keyed = Vec::new();
    for item in &call.items {
        let key = call.apply([item.clone()])?;
        let number: f64 =
            if key.is_string() { f64::INFINITY } else { argument(&key, call.name, "what the function gives")? };
        keyed.push((number, key.into_immutable_string().unwrap_or_default(), item.clone()));
    }
    sort_by(&mut keyed, |a, b| a.0.total_cmp(&b.0).then_with(|| a.1.cmp(&b.1)));
    call.items = keyed.into_iter().map(|(.., item)| item).collect();
    Ok(Dynamic::UNIT)
}

fn shuffle(call: &mut Call) -> RhaiResult<Dynamic> {
    let rng = &mut call.shared.lock().rng;
    for last in (1..call.items.len()).rev() {
        call.items.swap(last, rng.range(0..=last as i32) as usize);
    }
    Ok(Dynamic::UNIT)
}

fn slice(call: &mut Call) -> RhaiResult<Dynamic> {
    let start: u32 = argument(call.arguments[0], call.name, "start")?;
    let count: u32 = argument(call.arguments[1], call.name, "count")?;
    Ok(call.items.iter().skip(start as usize).take(count as usize).cloned().collect::<Array>().into())
}

/// One of these functions: its name, its arguments, whether it changes the array, what it does, and its line of the manual.
type Transform = (&'static str, &'static [&'static str], bool, fn(&mut Call) -> RhaiResult<Dynamic>, &'static str);

const TRANSFORMS: [Transform; 10] = [
    (
        "map",
        &["array", "function"],
        false,
        map,
        "An array of what a function such as `\\|n\\| n * 2` gives for each item.",
    ),
    ("filter", &["array", "function"], false, filter, "An array of the items for which it gives true."),
    (
        "find",
        &["array", "function"],
        false,
        |call| Ok(call.first_giving(true)?.cloned().unwrap_or_default()),
        "The first of those, or `()`.",
    ),
    (
        "some",
        &["array", "function"],
        false,
        |call| Ok(call.first_giving(true)?.is_some().into()),
        "Whether it gives true for any item.",
    ),
    (
        "every",
        &["array", "function"],
        false,
        |call| Ok(call.first_giving(false)?.is_none().into()),
        "Whether it gives true for all of them.",
    ),
    (
        "reduce",
        &["array", "function", "start"],
        false,
        reduce,
        "Gives a function the result so far and each item in turn, as for a sum.",
    ),
    (
        "sort",
        &["array", "function"],
        true,
        sort_by_function,
        "Puts the items in order of the number or the text that it gives for each.",
    ),
    (
        "reverse",
        &["array"],
        true,
        |call| {
            call.items.reverse();
            Ok(Dynamic::UNIT)
        },
        "Puts the items in the opposite order.",
    ),
    ("shuffle", &["array"], true, shuffle, "Puts them in a random order."),
    ("slice", &["array", "start", "count"], false, slice, "An array of some of its items."),
];

pub(super) fn register(api: &mut Api) {
    if !api.has(RulesVersion::TWO) {
        return;
    }
    api.heading("More for arrays and maps, which `==` also compares. Rules 2");
    let kinds = [TypeId::of::<Array>(), TypeId::of::<List>()];
    for (name, arguments, changes_array, function, doc) in TRANSFORMS {
        api.document_function(name, arguments, doc);
        for kind in kinds {
            let shared = api.shared.clone();
            let mut types = vec![TypeId::of::<Dynamic>(); arguments.len()];
            types[0] = kind;
            api.engine.register_raw_fn(name, types, move |rhai, values| {
                let [array, arguments @ ..] = values else { return Ok(Dynamic::UNIT) };
                let items = take_items(&shared, array);
                shared.spend(items.len());
                let mut call = Call { name, shared: &shared, rhai: &rhai, items, arguments };
                let result = function(&mut call)?;
                if changes_array {
                    **array = call.items.into();
                }
                Ok(result)
            });
        }
    }

    api.document_function("values", &["map"], "An array of its members, in the order of their keys.");
    api.engine.register_fn("values", |members: Map| members.into_values().collect::<Array>());
    let [array, list] = kinds;
    let map = TypeId::of::<Map>();
    for types in [[array, array], [array, list], [list, array], [list, list], [map, map]] {
        for (operator, if_equal) in [("==", true), ("!=", false)] {
            let shared = api.shared.clone();
            api.engine.register_raw_fn(operator, types, move |_, values| {
                shared.spend(weigh(values[0])?.weight);
                Ok(are_equal(values[0], values[1]) == if_equal)
            });
        }
    }
}
