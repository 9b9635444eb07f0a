//! The settings that lessons have. Those that only one lesson has are in its own file.

use super::LabError;
use super::error::{excerpt, spelt};

pub(super) struct Dial {
    pub name: &'static str,
    /// What the window calls it.
    pub label: &'static str,
    pub default: f64,
    pub kind: Kind,
}

pub(super) enum Kind {
    /// Anything in `range` can be typed, and the keys move between `stops`.
    Number { range: (f64, f64), whole: bool, stops: &'static [f64] },
    /// The value is the word's place in the list.
    Words(&'static [&'static str]),
}

const RATES: &[f64] = &[10.0, 12.0, 15.0, 20.0, 24.0, 30.0, 45.0, 50.0, 60.0, 75.0, 90.0, 120.0, 144.0, 240.0];
const WORKS: &[f64] = &[1.0, 2.0, 4.0, 6.0, 8.0, 12.0, 16.0, 17.0, 18.7, 22.0, 25.0, 30.0, 35.0, 50.0];
pub(super) const DISPLAY_RATES: [f64; 5] = [50.0, 59.94, 60.0, 75.0, 144.0];

pub(super) const FPS: Dial = Dial::number("fps", "Frame rate", 60.0, (1.0, 1000.0), RATES);
pub(super) const HZ: Dial =
    Dial::number("hz", "Display, Hz", 60.0, (10.0, 1000.0), &[30.0, 50.0, 59.94, 60.0, 75.0, 120.0, 144.0, 240.0]);
pub(super) const WORK: Dial = Dial::number("work-ms", "Work, ms", 6.0, (0.1, 1000.0), WORKS);
pub(super) const JITTER: Dial =
    Dial::number("jitter-ms", "Jitter, ms", 0.0, (0.0, 1000.0), &[0.0, 1.0, 2.0, 5.0, 10.0]);
pub(super) const SPIKE: Dial = Dial::number(
    "spike-ms",
    "Spike, ms",
    0.0,
    (0.0, 5000.0),
    &[0.0, 10.0, 25.0, 50.0, 80.0, 100.0, 150.0, 250.0, 500.0],
);
pub(super) const EVERY: Dial =
    Dial::number("spike-every", "Spike every, s", 1.0, (0.01, 3600.0), &[0.1, 0.25, 0.5, 1.0, 1.5, 2.0, 4.0]);

pub(super) const SECONDS: Dial = Dial::number("seconds", "Length, s", 8.0, (0.01, 3600.0), &[]);
pub(super) const SLOW: Dial = Dial::number("slow", "Times slower", 1.0, (1.0, 1000.0), &[1.0, 4.0, 15.0, 60.0]);
pub(super) const BURN: Dial = Dial::words("burn", "Burn real time", &["off", "on"]);

impl Dial {
    pub(super) const fn number(
        name: &'static str,
        label: &'static str,
        default: f64,
        range: (f64, f64),
        stops: &'static [f64],
    ) -> Self {
        Self { name, label, default, kind: Kind::Number { range, whole: false, stops } }
    }

    /// A whole number, from the first of `stops` to the last.
    pub(super) const fn count(name: &'static str, label: &'static str, default: f64, stops: &'static [f64]) -> Self {
        Self {
            name,
            label,
            default,
            kind: Kind::Number { range: (stops[0], stops[stops.len() - 1]), whole: true, stops },
        }
    }

    pub(super) const fn words(name: &'static str, label: &'static str, words: &'static [&'static str]) -> Self {
        Self { name, label, default: 0.0, kind: Kind::Words(words) }
    }

    pub(super) fn allows(&self, value: f64) -> bool {
        match self.kind {
            Kind::Number { range: (low, high), whole, .. } => {
                (low..=high).contains(&value) && (!whole || value.fract() == 0.0)
            }
            Kind::Words(words) => (0.0..words.len() as f64).contains(&value),
        }
    }

    pub(super) fn parse(&self, text: &str) -> Result<f64, LabError> {
        let value = match self.kind {
            // Adding zero turns -0 into 0.
            Kind::Number { .. } => text.trim().parse().ok().map(|value: f64| value + 0.0),
            Kind::Words(words) => {
                let text = spelt(text);
                let meant = match text.as_str() {
                    "true" | "yes" => "on",
                    "false" | "no" => "off",
                    other => other,
                };
                words.iter().position(|&word| word == meant).map(|place| place as f64)
            }
        };
        value.filter(|&value| self.allows(value)).ok_or_else(|| LabError::Value {
            name: self.name,
            value: format!("`{}`", excerpt(text)),
            wanted: self.wanted(),
        })
    }

    pub(super) fn wanted(&self) -> String {
        match self.kind {
            Kind::Number { range: (low, high), whole, .. } => {
                format!("a {}number from {low} to {high}", if whole { "whole " } else { "" })
            }
            Kind::Words(words) => words.join(" or "),
        }
    }

    pub(super) fn show(&self, value: f64) -> String {
        match self.kind {
            Kind::Number { .. } => ((value * 1000.0).round() / 1000.0).to_string(),
            Kind::Words(words) => words[value as usize].into(),
        }
    }

    /// The next stop above or below `value`, if there is one.
    pub(super) fn turned(&self, value: f64, up: bool) -> Option<f64> {
        match self.kind {
            Kind::Number { stops, .. } if up => stops.iter().copied().find(|&stop| stop > value),
            Kind::Number { stops, .. } => stops.iter().copied().rfind(|&stop| stop < value),
            Kind::Words(words) => Some(((value as usize + if up { 1 } else { words.len() - 1 }) % words.len()) as f64),
        }
    }
}
