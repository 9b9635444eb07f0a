//! Holds a tree to the schema, and rewrites each value in the one form that the tiled crate reads.

use super::Node;
use super::schema::{self, Kind};
use crate::import::limits::{self, COORDINATE};
use crate::import::log::{Log, Place, nearest, quoted};

/// Elements that a parent may hold many of.
const REPEATED: [&str; 10] =
    ["property", "item", "tileset", "tile", "frame", "layer", "imagelayer", "group", "object", "chunk"];

pub(super) fn validate(log: &mut Log, node: &mut Node) {
    let Some(element) = schema::element(&node.name) else { return };
    let subject = match node.get("name").filter(|name| !name.is_empty()) {
        Some(name) => format!("{} {}", node.name, quoted(name)),
        None => format!("<{}>", node.name),
    };
    let place = node.place;
    let tag = node.name.clone();
    node.attributes.retain_mut(|(name, value)| match element.attributes().find(|(known, _)| known == name) {
        Some(&(_, kind)) => canonical(log, place, &subject, name, kind, value),
        None => {
            if !name.starts_with("xmlns") && !name.starts_with("xsi:") {
                unknown(log, place, "attribute", name, &tag, element.attributes().map(|(known, _)| *known));
            }
            false
        }
    });
    node.children.retain(|child| {
        let known = element.children.contains(&&*child.name);
        if !known && !schema::EDITOR_ONLY.contains(&&*child.name) {
            unknown(log, child.place, "element", &child.name, &tag, element.children.iter().copied());
        }
        known
    });
    single_children(log, node, element.children);
    for child in &mut node.children {
        validate(log, child);
    }
    // Tiled 1.9 alone wrote `class` for tiles and objects.
    if let Some(class) = node.take("class").filter(|_| node.get("type").is_none_or(str::is_empty)) {
        node.set("type", class);
    }
    complete(log, node, &subject);
}

fn unknown<'a>(log: &mut Log, place: Place, what: &str, name: &str, tag: &str, known: impl Iterator<Item = &'a str>) {
    if log.is_flooded() {
        return;
    }
    let help = nearest(name, known)
        .map_or("it may come from a newer Tiled".into(), |known| format!("did you mean `{known}`?"));
    log.warn(place, format!("the {what} {} in <{tag}> is unknown, and is left out", quoted(name)), help);
}

/// Joins repeated lists of properties, and refuses any other child that there can only be one of.
fn single_children(log: &mut Log, node: &mut Node, allowed: &[&str]) {
    let is_list = |name: &str| REPEATED.contains(&name) || (name == "objectgroup" && node.name != "tile");
    for &name in allowed.iter().filter(|name| !is_list(name)) {
        let Some(second) = node.children.iter().filter(|child| child.name == name).nth(1) else { continue };
        if name == "properties" {
            let mut all = Node::new("properties", second.place);
            all.children =
                node.children.extract_if(.., |child| child.name == name).flat_map(|list| list.children).collect();
            node.children.push(all);
        } else {
            log.error(second.place, format!("<{}> has more than one <{name}>", node.name), "");
        }
    }
}

fn number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

fn flag(text: &str) -> Option<bool> {
    match text.trim().to_ascii_lowercase().as_str() {
        "1" | "true" => Some(true),
        "0" | "false" => Some(false),
        _ => None,
    }
}

fn color(text: &str) -> Option<String> {
    let digits = text.trim().trim_start_matches('#');
    match digits.len() {
        _ if !digits.bytes().all(|digit| digit.is_ascii_hexdigit()) => None,
        3 => Some(digits.chars().fold("#".into(), |all, digit| format!("{all}{digit}{digit}"))),
        6 | 8 => Some(format!("#{digits}")),
        _ => None,
    }
}

/// Rewrites a value, and says whether to keep it.
fn canonical(log: &mut Log, place: Place, subject: &str, name: &str, kind: Kind, value: &mut Box<str>) -> bool {
    let whole =
        |low: i64, high: i64| number(value).filter(|n| n.fract() == 0.0 && (low as f64..=high as f64).contains(n));
    let read = match kind {
        Kind::Ignored => return false,
        Kind::Text => return true,
        Kind::Color | Kind::Choice(_) if value.is_empty() => return false,
        Kind::Count(low, high) | Kind::Whole(low, high) => whole(low, high).map(|number| (number as i64).to_string()),
        Kind::Number(low, high) => {
            number(value).filter(|number| (low..=high).contains(number)).map(|number| number.to_string())
        }
        Kind::Pixels => number(value).filter(|number| number.abs() <= COORDINATE).map(|number| number.to_string()),
        Kind::Flag => flag(value).map(|flag| u8::from(flag).to_string()),
        Kind::Color => color(value),
        Kind::Choice(words) => {
            words.iter().find(|word| word.eq_ignore_ascii_case(value.trim())).map(|&word| word.into())
        }
        Kind::Points => points(value),
    };
    if let Some(read) = read {
        *value = read.into();
        return true;
    }
    let expected = match kind {
        Kind::Count(low, high) | Kind::Whole(low, high) => format!("a whole number from {low} to {high}"),
        Kind::Number(low, high) => format!("a number from {low} to {high}"),
        Kind::Flag => "0 or 1".into(),
        Kind::Color => "a colour such as #rrggbb".into(),
        Kind::Choice(words) => format!("one of {}", words.join(", ")),
        Kind::Points => format!("a list of x,y within {COORDINATE} pixels"),
        _ => format!("a number within {COORDINATE} of 0"),
    };
    let message = format!("the {name} of {subject} is {}, which is not {expected}", quoted(value));
    match (kind, number(value)) {
        (Kind::Count(..) | Kind::Points, _) | (Kind::Pixels, Some(_)) => {
            log.error(place, message, "");
            // Kept in a form that reads as nothing, so that it is not reported a second time as missing.
            *value = "".into();
            true
        }
        (Kind::Number(low, high), Some(number)) => {
            *value = number.clamp(low, high).to_string().into();
            log.warn(place, format!("{message}; using {value}"), "");
            true
        }
        _ => {
            log.warn(place, format!("{message}; using the default"), "");
            false
        }
    }
}

fn points(text: &str) -> Option<String> {
    let coordinate = |text| number(text).filter(|number| number.abs() <= COORDINATE);
    let point =
        |pair| str::split_once(pair, ',').and_then(|(x, y)| Some(format!("{},{}", coordinate(x)?, coordinate(y)?)));
    Some(text.split_whitespace().map(point).collect::<Option<Vec<_>>>()?.join(" "))
}

/// The rules that involve more than one value.
fn complete(log: &mut Log, node: &mut Node, subject: &str) {
    let required: &[&str] = match &*node.name {
        "map" if node.get("infinite") == Some("1") => &["tilewidth", "tileheight"],
        "map" => &["width", "height", "tilewidth", "tileheight"],
        "chunk" => &["x", "y", "width", "height"],
        "tile" => &["id"],
        "frame" => &["tileid", "duration"],
        "property" => &["name"],
        _ => &[],
    };
    for name in required.iter().filter(|name| node.get(name).is_none()) {
        log.error(node.place, format!("{subject} has no {name}"), "");
    }
    match &*node.name {
        "map" => {
            let orientation = node.get("orientation").unwrap_or("orthogonal").trim().to_lowercase();
            if !schema::ORIENTATIONS.contains(&orientation.as_str()) {
                log.error(
                    node.place,
                    format!(
                        "the orientation {} is not one of {}",
                        quoted(&orientation),
                        schema::ORIENTATIONS.join(", ")
                    ),
                    "",
                );
            }
            node.set("orientation", orientation);
            for name in ["version", "width", "height"] {
                node.set_default(name, 0);
            }
        }
        "tileoffset" => {
            for name in ["x", "y"] {
                node.set_default(name, 0);
            }
        }
        // Before Tiled 0.15, these were the offset.
        "imagelayer" => {
            for (old, new) in [("x", "offsetx"), ("y", "offsety")] {
                if let Some(offset) = node.take(old) {
                    node.set_default(new, offset);
                }
            }
        }
        "polygon" | "polyline" if node.get("points").is_none_or(str::is_empty) => {
            log.warn(node.place, format!("{subject} has no points"), "");
            node.set("points", "0,0");
        }
        "text" => _ = log.limit(node.place, "bytes in a text", node.text.len() as u64, limits::TEXT_BYTES as u64),
        "animation" => {
            let frames = node.children.len() as u64;
            _ = log.limit(node.place, "frames in an animation", frames, limits::ANIMATION_FRAMES as u64);
        }
        "property" | "item" => property(log, node, subject),
        _ => {}
    }
}

fn property(log: &mut Log, node: &mut Node, subject: &str) {
    let text = std::mem::take(&mut node.text);
    let value = node.take("value").map_or(text, String::from);
    let kind = node.get("type").unwrap_or("string").to_owned();
    let blank = value.trim().is_empty();
    let read = match kind.as_str() {
        "class" | "list" => return,
        "string" | "file" => Some(value.clone()),
        "color" if blank => Some("#00000000".into()),
        "color" => color(&value),
        "bool" => flag(&value).or(blank.then_some(false)).map(|flag| flag.to_string()),
        "object" => value.trim().parse().ok().or(blank.then_some(0u32)).map(|id| id.to_string()),
        "int" | "float" => number(&value).or(blank.then_some(0.0)).map(|number| {
            // The crate's integers have 32 bits.
            node.set("type", if number == f64::from(number as i32) { "int" } else { "float" });
            (number + 0.0).to_string()
        }),
        _ => None,
    };
    if read.is_none() {
        log.warn(
            node.place,
            format!(
                "the value {} of {subject} cannot be read as {}; it is kept as text",
                quoted(&value),
                quoted(&kind)
            ),
            "",
        );
        node.set("type", "string");
    }
    node.set("value", read.unwrap_or(value));
}
