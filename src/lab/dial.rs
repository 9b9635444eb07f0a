//! Dials, which are the settings of a lesson.
//!
//! A dial describes a setting: its name and the values that it takes. The values themselves are kept in a
//! [`Scenario`](super::Scenario). Dials that several lessons share are here, and the others are in their lesson's file.

use std::ops::RangeInclusive;

use super::error::excerpt;
use super::{LabError, names};

pub(super) struct Dial {
    /// This is what a command line or a scenario file calls the dial.
    pub name: &'static str,
    /// This is what the window calls it.
    pub label: &'static str,
    pub default: f64,
    pub kind: Kind,
}

pub(super) enum Kind {
    /// Anything from `min` to `max` can be typed, and the keys move between the `stops`.
    Number { min: f64, max: f64, whole: bool, stops: &'static [f64] },
    /// One word of a list is chosen, and the dial's value is that word's index.
    Choice(&'static [&'static str]),
}

const FPS_STOPS: &[f64] = &[10.0, 12.0, 15.0, 20.0, 24.0, 30.0, 45.0, 50.0, 60.0, 75.0, 90.0, 120.0, 144.0, 240.0];
const WORK_STOPS: &[f64] = &[1.0, 2.0, 4.0, 6.0, 8.0, 12.0, 16.0, 17.0, 18.7, 22.0, 25.0, 30.0, 35.0, 50.0];

pub(super) const FPS: Dial = Dial::number("fps", "Frame rate", 60.0, 1.0..=1000.0, FPS_STOPS);
pub(super) const HZ: Dial =
    Dial::number("hz", "Display, Hz", 60.0, 10.0..=1000.0, &[30.0, 50.0, 59.94, 60.0, 75.0, 120.0, 144.0, 240.0]);
pub(super) const WORK: Dial = Dial::number("work-ms", "Work, ms", 6.0, 0.1..=1000.0, WORK_STOPS);
pub(super) const JITTER: Dial = Dial::number("jitter-ms", "Jitter, ms", 0.0, 0.0..=1000.0, &[0.0, 1.0, 2.0, 5.0, 10.0]);
pub(super) const SPIKE: Dial = Dial::number(
    "spike-ms",
    "Spike, ms",
    0.0,
    0.0..=5000.0,
    &[0.0, 10.0, 25.0, 50.0, 80.0, 100.0, 150.0, 250.0, 500.0],
);
pub(super) const SPIKE_EVERY: Dial =
    Dial::number("spike-every", "Spike every, s", 1.0, 0.01..=3600.0, &[0.1, 0.25, 0.5, 1.0, 1.5, 2.0, 4.0]);

pub(super) const SECONDS: Dial = Dial::number("seconds", "Length, s", 8.0, 0.01..=3600.0, &[]);
pub(super) const SLOW: Dial = Dial::number("slow", "Times slower", 1.0, 1.0..=1000.0, &[1.0, 4.0, 15.0, 60.0]);
pub(super) const BURN: Dial = Dial::choice("burn", "Burn real time", &["off", "on"]);

impl Dial {
    pub(super) const fn number(
        name: &'static str,
        label: &'static str,
        default: f64,
        range: RangeInclusive<f64>,
        stops: &'static [f64],
    ) -> Self {
        let kind = Kind::Number { min: *range.start(), max: *range.end(), whole: false, stops };
        Self { name, label, default, kind }
    }

    /// Makes a dial that takes any whole number from the first of `stops` to the last.
    pub(super) const fn count(name: &'static str, label: &'static str, default: f64, stops: &'static [f64]) -> Self {
        let kind = Kind::Number { min: stops[0], max: stops[stops.len() - 1], whole: true, stops };
        Self { name, label, default, kind }
    }

    /// Makes a dial that takes one of some words. The first is its default.
    pub(super) const fn choice(name: &'static str, label: &'static str, words: &'static [&'static str]) -> Self {
        Self { name, label, default: 0.0, kind: Kind::Choice(words) }
    }

    pub(super) fn allows(&self, value: f64) -> bool {
        match self.kind {
            Kind::Number { min, max, whole, .. } => (min..=max).contains(&value) && (!whole || value.fract() == 0.0),
            Kind::Choice(words) => (0.0..words.len() as f64).contains(&value),
        }
    }

    pub(super) fn parse(&self, text: &str) -> Result<f64, LabError> {
        let value = match self.kind {
            Kind::Number { .. } => parse_number(text),
            Kind::Choice(words) => parse_choice(text, words),
        };
        if let Some(value) = value
            && self.allows(value)
        {
            return Ok(value);
        }
        Err(LabError::Value { name: self.name, value: format!("`{}`", excerpt(text)), wanted: self.describe_values() })
    }

    /// Says in words which values the dial takes.
    pub(super) fn describe_values(&self) -> String {
        match self.kind {
            Kind::Number { min, max, whole: true, .. } => format!("a whole number from {min} to {max}"),
            Kind::Number { min, max, whole: false, .. } => format!("a number from {min} to {max}"),
            Kind::Choice(words) => words.join(" or "),
        }
    }

    /// Writes a value as it would be typed. A number is rounded to three decimals.
    pub(super) fn show(&self, value: f64) -> String {
        match self.kind {
            Kind::Number { .. } => ((value * 1000.0).round() / 1000.0).to_string(),
            Kind::Choice(words) => words[value as usize].into(),
        }
    }

    /// Returns the next stop above `value`, if there is one. A choice wraps round from its last word to its first.
    pub(super) fn turned_up(&self, value: f64) -> Option<f64> {
        match self.kind {
            Kind::Number { stops, .. } => stops.iter().copied().find(|&stop| stop > value),
            Kind::Choice(words) => Some(((value as usize + 1) % words.len()) as f64),
        }
    }

    /// Returns the next stop below `value`, if there is one. A choice wraps round from its first word to its last.
    pub(super) fn turned_down(&self, value: f64) -> Option<f64> {
        match self.kind {
            Kind::Number { stops, .. } => stops.iter().copied().rfind(|&stop| stop < value),
            Kind::Choice(words) => Some(((value as usize + words.len() - 1) % words.len()) as f64),
        }
    }
}

fn parse_number(text: &str) -> Option<f64> {
    let value: f64 = text.trim().parse().ok()?;
    // Adding zero turns -0 into 0.
    Some(value + 0.0)
}

fn parse_choice(text: &str, words: &[&str]) -> Option<f64> {
    let text = names::normalize(text);
    let meant = match text.as_str() {
        "true" | "yes" => "on",
        "false" | "no" => "off",
        other => other,
    };
    let index = words.iter().position(|&word| word == meant)?;
    Some(index as f64)
}
