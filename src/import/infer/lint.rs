//! Finds slips in how a map is marked up.

use std::collections::BTreeSet;

use super::words::TERRAIN;
use super::{Inference, MAP_PROPS, MASK, Placed, Role, SCENERY, Survey};
use crate::import::LoadOptions;
use crate::import::log::{Log, Place, nearest, quoted};
use crate::import::map::Map;
use crate::import::screen::Screen;
use crate::kit::vocabulary::{self, CLASSES, Holds, Prop};
use crate::level::{Properties, Value};
use crate::math::{Name, Point, Rect};
use crate::rom::RomBuilder;

fn class_slip(log: &mut Log, place: Place, what: &str, class: &str, own: &[Name]) {
    let known = || {
        TERRAIN
            .iter()
            .map(|(name, ..)| *name)
            .chain(CLASSES.iter().map(|class| class.name))
            .chain(own.iter().map(Name::as_str))
    };
    // Short words are one letter from too many others.
    let slip = nearest(class.trim(), known()).filter(|word| Name::new(class.trim()) != *word && word.len() >= 4);
    if let Some(word) = slip {
        log.warn(
            place,
            format!("{what} has the class {}, which means nothing to the game", quoted(class)),
            format!("did you mean `{word}`?"),
        );
    }
}

pub(in crate::import) fn property_slips<'a>(
    log: &mut Log,
    place: Place,
    what: &str,
    properties: &Properties,
    known: impl Iterator<Item = &'a Prop> + Clone,
) {
    for (name, value) in properties.iter() {
        let Some(prop) = known.clone().find(|prop| prop.name.eq_ignore_ascii_case(name)) else {
            if let Some(word) = nearest(&name.replace([' ', '-'], "_"), known.clone().map(|prop| prop.name)) {
                log.warn(
                    place,
                    format!("{what} has the property {}, which means nothing to the game", quoted(name)),
                    format!("did you mean `{word}`?"),
                );
            }
            continue;
        };
        let expected = match prop.holds {
            Holds::Flag(_) if value.as_bool().is_none() => "true or false".into(),
            Holds::Number { least, most, .. } if value.as_number() != Some(prop.number(properties)) => {
                format!("a number from {least} to {most}")
            }
            Holds::Text if !matches!(value, Value::Text(_) | Value::Color(_)) => "text".into(),
            Holds::Choice(words)
                if value.as_text().is_none_or(|text| {
                    !text.is_empty() && !text.trim().eq_ignore_ascii_case(prop.text(properties))
                }) =>
            {
                format!("one of {}", words.join(", "))
            }
            Holds::Objects
                if value.objects().next().is_none() && !matches!(value, Value::Object(_) | Value::List(_)) =>
            {
                "a reference to an object".into()
            }
            _ => continue,
        };
        log.warn(
            place,
            format!("the property `{}` of {what} is not {expected}", prop.name),
            "the nearest value or the default is used",
        );
    }
}

pub(in crate::import) fn lint(log: &mut Log, map: &Map, survey: &Survey, spawns: &[Placed], options: &LoadOptions) {
    property_slips(
        log,
        map.place,
        "the map",
        &map.properties,
        MAP_PROPS.iter().chain(vocabulary::MAP_PROPS).chain(vocabulary::HERO).chain(crate::import::looks::PROPS),
    );
    for tile in map.tiles.iter().filter(|tile| !tile.class.is_empty() && super::marks::of_tile(tile).is_none()) {
        class_slip(log, tile.place, &format!("tile {}", tile.id), &tile.class, &options.actor_classes);
    }
    for name in
        options.solid_layers.iter().filter(|name| !map.layers.iter().any(|layer| layer.name.eq_ignore_ascii_case(name)))
    {
        let names: Vec<_> = map.layers.iter().map(|layer| quoted(&layer.name)).collect();
        log.error(
            map.place,
            format!("there is no layer {} to make solid", quoted(name)),
            format!("the layers are {}", names.join(", ")),
        );
    }
    for (layer, roles) in map.layers.iter().zip(&survey.roles) {
        let what = format!("layer {}", quoted(&layer.name));
        property_slips(
            log,
            layer.place,
            &what,
            &layer.properties,
            [SCENERY, MASK].iter().filter(|prop| prop.name.len() > 4 || layer.properties.get(prop.name).is_some()),
        );
        if super::marks::of_layer(layer).is_none() {
            class_slip(log, layer.place, &what, &layer.class, &options.actor_classes);
        }
        for (object, _) in layer
            .objects()
            .iter()
            .zip(roles)
            .filter(|(object, (role, _))| *role == Role::Nothing && !object.class.is_empty())
        {
            if log.is_flooded() {
                return;
            }
            class_slip(log, object.place, &format!("object {}", object.id), &object.class, &options.actor_classes);
        }
    }

    let ids: BTreeSet<u32> = map.layers.iter().flat_map(|layer| layer.objects()).map(|object| object.id).collect();
    let paths: BTreeSet<u32> =
        spawns.iter().filter(|placed| placed.spawn.path.len() > 1).map(|placed| placed.spawn.id).collect();
    let actors: BTreeSet<u32> = spawns.iter().map(|placed| placed.spawn.id).collect();
    for Placed { spawn, place, rule } in spawns.iter().filter(|placed| placed.spawn.properties != Properties::NONE) {
        if log.is_flooded() {
            return;
        }
        let (class, what) = (
            vocabulary::find(spawn.class),
            format!(
                "{} {}",
                Some(spawn.class.as_str()).filter(|class| !class.is_empty()).unwrap_or("object"),
                spawn.id
            ),
        );
        let props = class.map_or(&[][..], |class| class.props);
        if *rule <= Inference::Vocabulary {
            property_slips(log, *place, &what, &spawn.properties, props.iter());
        }
        for (name, value) in spawn.properties.iter() {
            let ours = props.iter().any(|prop| prop.holds == Holds::Objects && prop.name.eq_ignore_ascii_case(name));
            for id in value.objects().filter(|_| ours || matches!(value, Value::Object(_))) {
                let lack = match () {
                    () if !ids.contains(&id) => "which does not exist",
                    () if ours && name.eq_ignore_ascii_case(vocabulary::PATH.name) && !paths.contains(&id) => {
                        "which is no polyline or polygon"
                    }
                    () if ours && !actors.contains(&id) => "which is terrain or scenery",
                    () => continue,
                };
                log.warn(*place, format!("the property {} of {what} refers to object {id}, {lack}", quoted(name)), "");
            }
        }
    }
}

/// Finds the stretches of rows where what the map places, with the hero, is more than a line can show.
pub(in crate::import) fn lint_sprites(log: &mut Log, map: &Map, spawns: &[Placed], rom: &RomBuilder, machine: &Screen) {
    let Screen { profile, shrink, .. } = *machine;
    let (screen, hero_width) = (profile.screen(), rom.size_of(None, "hero").x);
    let seen = spawns.iter().map(|placed| &placed.spawn).filter(|spawn| spawn.class != "player").map(|spawn| {
        let size = rom.size_of(spawn.picture, vocabulary::find(spawn.class).map_or("", |class| class.picture));
        (Rect::standing_at(spawn.rect.feet().cell(Point::splat(shrink)), size).corner(), size)
    });
    let mut sprites: Vec<(Point, Point)> = seen.filter(|(_, size)| size.x > 0).collect();
    sprites.sort_unstable_by_key(|(at, _)| (at.y, at.x));
    let (mut crowded, mut clear_from, mut live) = (Vec::new(), i32::MIN, Vec::new());
    // A crowd is at its worst on some sprite's top row.
    for arrivals in sprites.chunk_by(|a, b| a.0.y == b.0.y) {
        let y = arrivals[0].0.y;
        live.retain(|(at, size): &(Point, Point)| at.y + size.y > y);
        live.extend(arrivals);
        if y < clear_from || crowded.len() == 8 {
            continue;
        }
        live.sort_by_key(|(at, _)| at.x);
        let (mut first, mut pixels) = (0, hero_width);
        for (last, (at, size)) in live.iter().enumerate() {
            pixels += size.x.min(screen.x);
            while live[first].0.x + live[first].1.x <= at.x - screen.x {
                pixels -= live[first].1.x.min(screen.x);
                first += 1;
            }
            let count = last - first + 2;
            if count as u32 > profile.line_sprites() || pixels as u32 > profile.line_pixels() {
                let (from, to, limits) = (
                    live[first].0.x * shrink,
                    (at.x + size.x) * shrink,
                    (profile.line_sprites(), profile.line_pixels()),
                );
                crowded.push(format!("at y={} from x={from} to {to}, {count} sprites with the hero need {pixels} pixels of a line, which holds {} and {}", y * shrink, limits.0, limits.1));
                clear_from = y + size.y;
                break;
            }
        }
    }
    crowded.iter().for_each(|message| {
        log.warn(
            map.place,
            message,
            "some will flicker; spread them out, or paint coins as tiles, which cost no sprites",
        )
    });
}
