//! Finds mistakes in how a map is marked up: misspelt classes and properties, wrong values and broken references.

use std::collections::BTreeSet;

use crate::import::infer::finding::Inference;
use crate::import::infer::propose::Lexicon;
use crate::import::infer::role::Role;
use crate::import::infer::rules_1::marks;
use crate::import::infer::words::TERRAIN;
use crate::import::infer::{MAP_PROPS, MASK, PlacedSpawn, Reading, SCENERY};
use crate::import::log::{Log, Place, nearest, quoted};
use crate::import::map::{Layer, Map};
use crate::import::{LoadOptions, ambience};
use crate::kit::vocabulary::{self, Holds, Prop};
use crate::level::{Properties, Value};
use crate::math::Name;
use crate::rules::RulesVersion;

/// A shorter word is one letter away from too many others to be suggested.
const MIN_SUGGESTED_CLASS: usize = 4;

pub(in crate::import) fn lint_markup(
    log: &mut Log,
    map: &Map,
    reading: &Reading,
    spawns: &[PlacedSpawn],
    options: &LoadOptions,
) {
    let map_props = MAP_PROPS
        .iter()
        .chain(vocabulary::map_props(map.rules))
        .chain(vocabulary::hero_props(map.rules))
        .chain(ambience::props(map.rules));
    lint_properties(log, map.place, "the map", &map.properties, map_props);
    for tile in &map.tiles {
        if !tile.class.is_empty() && marks::of_tile(tile, map.rules).is_none() {
            lint_class(log, map, tile.place, &format!("tile {}", tile.id), &tile.class, options);
        }
    }
    check_solid_layers_exist(log, map, options);

    for (layer, layer_reading) in map.layers.iter().zip(&reading.layers) {
        lint_layer(log, map, layer, options);
        for (object, verdict) in layer.objects().iter().zip(&layer_reading.verdicts) {
            let is_understood = verdict.role != Role::Scenery && verdict.rule != Inference::Placement;
            if is_understood || object.class.is_empty() {
                continue;
            }
            if log.is_flooded() {
                return;
            }
            lint_class(log, map, object.place, &format!("object {}", object.id), &object.class, options);
        }
    }

    // Any script may call `darkness`.
    let may_be_dark = !options.actor_classes.is_empty()
        || [ambience::DARKNESS, ambience::SCRIPT].iter().any(|prop| map.properties.get(prop.name).is_some());
    if let Some(light) = spawns.iter().find(|placed| placed.spawn.class == "light")
        && map.rules.has_later_map_properties()
        && !may_be_dark
    {
        log.warn(
            light.place,
            "a light shows only in the dark",
            "give the map the property `darkness`, such as #202040",
        );
    }

    let ids = ObjectIds::of(map, spawns);
    for placed in spawns {
        if log.is_flooded() {
            return;
        }
        if placed.spawn.properties != Properties::NONE {
            lint_spawn(log, placed, &ids, map.rules);
        }
    }
}

fn check_solid_layers_exist(log: &mut Log, map: &Map, options: &LoadOptions) {
    for name in &options.solid_layers {
        if !map.layers.iter().any(|layer| layer.name.eq_ignore_ascii_case(name)) {
            let names: Vec<_> = map.layers.iter().map(|layer| quoted(&layer.name)).collect();
            let message = format!("there is no layer {} to make solid", quoted(name));
            log.error(map.place, message, format!("the layers are {}", names.join(", ")));
        }
    }
}

fn lint_layer(log: &mut Log, map: &Map, layer: &Layer, options: &LoadOptions) {
    let what = format!("layer {}", quoted(&layer.name));
    // `mask` is too short to be suggested, so it is only checked where it is spelt right.
    let has_mask = layer.properties.get(MASK.name).is_some();
    let known: &[Prop] = if has_mask { &[SCENERY, MASK] } else { &[SCENERY] };
    lint_properties(log, layer.place, &what, &layer.properties, known.iter());
    if marks::of_layer(layer, map.rules).is_none() {
        lint_class(log, map, layer.place, &what, &layer.class, options);
    }
}

/// Warns of a class that is nearly one that the game knows.
fn lint_class(log: &mut Log, map: &Map, place: Place, what: &str, class: &str, options: &LoadOptions) {
    let terrain = TERRAIN.iter().map(|(name, ..)| *name);
    let stock = vocabulary::classes(map.rules).map(|class| class.name);
    let scripted = options.actor_classes.iter().map(Name::as_str);
    if let Some(word) = nearest(class.trim(), terrain.chain(stock).chain(scripted))
        && Name::new(class.trim()) != word
        && word.len() >= MIN_SUGGESTED_CLASS
        && !(map.rules.reads_maps_by_play() && Lexicon::default().sense(class).is_some())
    {
        let message = format!("{what} has the class {}, which means nothing to the game", quoted(class));
        log.warn(place, message, format!("did you mean `{word}`?"));
    }
}

/// Warns of each property that is nearly one of `known`, or that is one but has a value that it cannot take.
pub(in crate::import) fn lint_properties<'a>(
    log: &mut Log,
    place: Place,
    what: &str,
    properties: &Properties,
    known: impl Iterator<Item = &'a Prop> + Clone,
) {
    for (name, value) in properties.iter() {
        if let Some(prop) = known.clone().find(|prop| prop.name.eq_ignore_ascii_case(name)) {
            if let Some(expected) = expected_instead(prop, value, properties) {
                let message = format!("the property `{}` of {what} is not {expected}", prop.name);
                log.warn(place, message, "the nearest value or the default is used");
            }
        } else if let Some(word) = nearest(&name.replace([' ', '-'], "_"), known.clone().map(|prop| prop.name)) {
            let message = format!("{what} has the property {}, which means nothing to the game", quoted(name));
            log.warn(place, message, format!("did you mean `{word}`?"));
        }
    }
}

/// Says what a property should hold, if `value` is not that.
fn expected_instead(prop: &Prop, value: &Value, properties: &Properties) -> Option<String> {
    match prop.holds {
        Holds::Flag(_) => value.as_bool().is_none().then(|| "true or false".into()),
        Holds::Number { least, most, .. } => {
            let is_used_as_written = value.as_number() == Some(prop.number(properties));
            (!is_used_as_written).then(|| format!("a number from {least} to {most}"))
        }
        Holds::Text => (!matches!(value, Value::Text(_) | Value::Color(_))).then(|| "text".into()),
        Holds::Choice(words) => {
            let is_choice = |text: &str| text.is_empty() || text.trim().eq_ignore_ascii_case(prop.text(properties));
            (!value.as_text().is_some_and(is_choice)).then(|| format!("one of {}", words.join(", ")))
        }
        Holds::Objects => {
            let is_reference = value.objects().next().is_some() || matches!(value, Value::Object(_) | Value::List(_));
            (!is_reference).then(|| "a reference to an object".into())
        }
    }
}

/// The ids that a property may refer to.
struct ObjectIds {
    all: BTreeSet<u32>,
    spawns: BTreeSet<u32>,
    paths: BTreeSet<u32>,
}

impl ObjectIds {
    fn of(map: &Map, spawns: &[PlacedSpawn]) -> Self {
        let paths = spawns.iter().filter(|placed| placed.spawn.path.len() > 1);
        // An object in another map is looked for once the maps have been joined.
        let elsewhere = || map.links.keys().copied();
        Self {
            all: map.layers.iter().flat_map(Layer::objects).map(|object| object.id).chain(elsewhere()).collect(),
            spawns: spawns.iter().map(|placed| placed.spawn.id).chain(elsewhere()).collect(),
            paths: paths.map(|placed| placed.spawn.id).collect(),
        }
    }
}

fn lint_spawn(log: &mut Log, placed: &PlacedSpawn, ids: &ObjectIds, rules: RulesVersion) {
    let spawn = &placed.spawn;
    let class_name = if spawn.class.is_empty() { "object" } else { spawn.class.as_str() };
    let what = format!("{class_name} {}", spawn.id);
    let of_any_actor = vocabulary::ANY_ACTOR.iter().filter(|_| rules.has_adventure_properties());
    let props = placed.stock.into_iter().flat_map(|class| class.props_under(rules)).chain(of_any_actor);
    // Where the class is only a guess, the properties were meant for another engine.
    if !placed.rule.is_guess() {
        lint_properties(log, placed.place, &what, &spawn.properties, props.clone());
    }

    for (name, value) in spawn.properties.iter() {
        let is_stock = props.clone().any(|prop| prop.holds == Holds::Objects && prop.name.eq_ignore_ascii_case(name));
        if !is_stock && !matches!(value, Value::Object(_)) {
            continue;
        }
        for id in value.objects() {
            let fault = if !ids.all.contains(&id) {
                "which does not exist"
            } else if is_stock && name.eq_ignore_ascii_case(vocabulary::PATH.name) && !ids.paths.contains(&id) {
                "which is no polyline or polygon"
            } else if is_stock && !ids.spawns.contains(&id) {
                "which is terrain or scenery"
            } else {
                continue;
            };
            let message = format!("the property {} of {what} refers to object {id}, {fault}", quoted(name));
            log.warn(placed.place, message, "");
        }
    }
}
