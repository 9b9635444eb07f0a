//! Checks the value of one attribute, and rewrites it in its canonical form.
//!
//! Other programs write Tiled's formats too, and spell values more freely than the `tiled` crate accepts.

use super::schema::Kind;
use crate::import::limits::COORDINATE;
use crate::import::log::{Log, Place, quoted};

/// Rewrites the value of the attribute `name`, and returns whether to keep it. Messages call its element `subject`.
pub(super) fn check(log: &mut Log, place: Place, subject: &str, name: &str, kind: Kind, value: &mut Box<str>) -> bool {
    let canonical = match kind {
        Kind::Ignored => return false,
        Kind::Text => return true,
        Kind::Color | Kind::Choice(_) if value.is_empty() => return false,
        Kind::StrictInteger(min, max) | Kind::Integer(min, max) => canonical_integer(value, min, max),
        Kind::Number(min, max) => number_within(value, min, max).map(|number| number.to_string()),
        Kind::Pixels => parse_coordinate(value).map(|number| number.to_string()),
        Kind::Flag => parse_flag(value).map(|flag| u8::from(flag).to_string()),
        Kind::Color => canonical_color(value),
        Kind::Choice(words) => canonical_choice(value, words),
        Kind::Points => canonical_points(value),
    };
    if let Some(canonical) = canonical {
        *value = canonical.into();
        return true;
    }

    let message = format!("the {name} of {subject} is {}, which is not {}", quoted(value), describe(kind));
    match (kind, parse_number(value)) {
        (Kind::StrictInteger(..) | Kind::Points, _) | (Kind::Pixels, Some(_)) => {
            log.error(place, message, "");
            // It is kept but emptied, so that it is not reported a second time as missing.
            *value = "".into();
            true
        }
        (Kind::Number(min, max), Some(number)) => {
            *value = number.clamp(min, max).to_string().into();
            log.warn(place, format!("{message}; using {value}"), "");
            true
        }
        _ => {
            log.warn(place, format!("{message}; using the default"), "");
            false
        }
    }
}

/// Says what a value of some kind should be.
fn describe(kind: Kind) -> String {
    match kind {
        Kind::StrictInteger(min, max) | Kind::Integer(min, max) => format!("a whole number from {min} to {max}"),
        Kind::Number(min, max) => format!("a number from {min} to {max}"),
        Kind::Pixels => format!("a number within {COORDINATE} of 0"),
        Kind::Flag => "0 or 1".into(),
        Kind::Color => "a colour such as #rrggbb".into(),
        Kind::Choice(words) => format!("one of {}", words.join(", ")),
        Kind::Points => format!("a list of x,y within {COORDINATE} pixels"),
        Kind::Text | Kind::Ignored => "text".into(),
    }
}

/// Reads a finite number.
pub(super) fn parse_number(text: &str) -> Option<f64> {
    let number: f64 = text.trim().parse().ok()?;
    number.is_finite().then_some(number)
}

fn number_within(text: &str, min: f64, max: f64) -> Option<f64> {
    parse_number(text).filter(|number| (min..=max).contains(number))
}

fn parse_coordinate(text: &str) -> Option<f64> {
    number_within(text, -COORDINATE, COORDINATE)
}

pub(super) fn parse_flag(text: &str) -> Option<bool> {
    match text.trim().to_ascii_lowercase().as_str() {
        "1" | "true" => Some(true),
        "0" | "false" => Some(false),
        _ => None,
    }
}

/// An integer may be written as a float, such as `16.0`.
fn canonical_integer(text: &str, min: i64, max: i64) -> Option<String> {
    let number = number_within(text, min as f64, max as f64)?;
    if number.fract() != 0.0 {
        return None;
    }
    Some((number as i64).to_string())
}

/// Returns a colour as `#rrggbb` or `#aarrggbb`. It may lack its `#`, or be in the short form of CSS.
pub(super) fn canonical_color(text: &str) -> Option<String> {
    let digits = text.trim().trim_start_matches('#');
    if !digits.bytes().all(|digit| digit.is_ascii_hexdigit()) {
        return None;
    }
    match digits.len() {
        3 => {
            let doubled: String = digits.chars().flat_map(|digit| [digit, digit]).collect();
            Some(format!("#{doubled}"))
        }
        6 | 8 => Some(format!("#{digits}")),
        _ => None,
    }
}

fn canonical_choice(text: &str, words: &[&str]) -> Option<String> {
    let &word = words.iter().find(|word| word.eq_ignore_ascii_case(text.trim()))?;
    Some(word.to_owned())
}

fn canonical_points(text: &str) -> Option<String> {
    let mut points = Vec::new();
    for pair in text.split_whitespace() {
        let (x, y) = pair.split_once(',')?;
        points.push(format!("{},{}", parse_coordinate(x)?, parse_coordinate(y)?));
    }
    Some(points.join(" "))
}
