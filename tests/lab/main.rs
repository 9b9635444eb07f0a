//! The timing lab.

mod command;
mod controls;
mod files;
mod own_level;
mod paper;
#[path = "../support/program.rs"]
mod program;
mod properties;

use tilebeam::lab::{Results, Scenario};

const LESSONS: [&str; 10] =
    ["loops", "smoothing", "spiral", "vsync", "displays", "latency", "load", "dice", "frameless", "network"];

/// A lesson's name, then `dial=value` pairs.
fn scenario(words: &str) -> Scenario {
    let mut words = words.split_whitespace();
    let mut scenario = Scenario::new(words.next().unwrap()).unwrap();
    words.map(|pair| pair.split_once('=').unwrap()).for_each(|(dial, value)| scenario.set(dial, value).unwrap());
    scenario
}

fn csv(results: &Results) -> String {
    let mut bytes = Vec::new();
    results.write_csv(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

struct Table(Vec<Vec<String>>);

impl Table {
    fn parse(text: &str) -> Self {
        let rows: Vec<Vec<String>> = text.lines().map(|line| line.split(',').map(Into::into).collect()).collect();
        assert!(rows.iter().all(|row| row.len() == rows[0].len()));
        Self(rows)
    }

    fn run(scenario: &Scenario) -> Self {
        Self::parse(&csv(&scenario.run().unwrap()))
    }

    fn of(words: &str) -> Self {
        Self::run(&scenario(words))
    }

    /// One policy's cells in a column. The policy "" stands for every row.
    fn words(&self, policy: &str, column: &str) -> Vec<&str> {
        let place = self.0[0].iter().position(|name| name == column).unwrap();
        self.0[1..].iter().filter(|row| policy.is_empty() || row[0] == policy).map(|row| &*row[place]).collect()
    }

    fn numbers(&self, policy: &str, column: &str) -> Vec<f64> {
        let numbers: Vec<f64> = self.words(policy, column).iter().map(|cell| cell.parse().unwrap()).collect();
        assert!(!numbers.is_empty(), "{policy} has no rows");
        numbers
    }

    fn last(&self, policy: &str, column: &str) -> f64 {
        *self.numbers(policy, column).last().unwrap()
    }

    fn most(&self, policy: &str, column: &str) -> f64 {
        self.numbers(policy, column).into_iter().fold(f64::MIN, f64::max)
    }

    fn sum(&self, policy: &str, column: &str) -> f64 {
        self.numbers(policy, column).iter().sum()
    }

    fn count(&self, policy: &str) -> usize {
        self.words(policy, &self.0[0][0]).len()
    }

    fn outcome(&self, policy: &str) -> &str {
        self.words(policy, "outcome").into_iter().find(|outcome| !outcome.is_empty()).unwrap()
    }
}

#[track_caller]
fn assert_near(got: f64, wanted: f64, within: f64) {
    assert!((got - wanted).abs() <= within, "{got} is not within {within} of {wanted}");
}
