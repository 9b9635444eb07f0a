//! The axis of a chart, with its marks at round numbers.

/// Values this close count as the same, so that rounding neither adds a mark nor loses one.
pub(super) const EPSILON: f64 = 1e-6;

pub(super) struct Axis {
    low: f64,
    high: f64,
    /// The marks are this far apart.
    step: f64,
}

pub(super) struct Mark {
    /// The mark is this far along its axis, from 0 to 1.
    pub fraction: f64,
    pub label: String,
}

impl Axis {
    /// Makes an axis that covers the values from `low` to `high` in about `max_steps` steps, and ends on marks.
    pub(super) fn new(low: f64, high: f64, max_steps: i32) -> Self {
        let span = if high - low > EPSILON { high - low } else { 1.0 };
        let step = round_step(span / f64::from(max_steps.max(1)));
        let first_mark = (low / step + EPSILON).floor();
        let last_mark = ((low + span) / step - EPSILON).ceil();
        Self { low: first_mark * step, high: last_mark * step, step }
    }

    /// Makes an axis from zero that ends exactly at `end`, whether or not there is a mark there.
    pub(super) fn up_to(end: f64, max_steps: i32) -> Self {
        Self { high: end, ..Self::new(0.0, end, max_steps) }
    }

    /// Returns how far along the axis a value lies, from 0 to 1.
    pub(super) fn fraction(&self, value: f64) -> f64 {
        (value - self.low) / (self.high - self.low)
    }

    pub(super) fn marks(&self) -> Vec<Mark> {
        // The step is made a little larger, lest 0.1 come out just under a tenth and get a second decimal.
        let decimals = (-libm::log10(self.step * 1.001).floor()).max(0.0) as usize;
        let steps = ((self.high - self.low) / self.step + EPSILON) as i32;
        let first_mark = (self.low / self.step).round();
        let mut marks = Vec::new();
        for index in 0..=steps {
            let value = (first_mark + f64::from(index)) * self.step;
            marks.push(Mark { fraction: self.fraction(value), label: format!("{value:.decimals$}") });
        }
        marks
    }
}

/// Rounds a step up to 1, 2 or 5 times a power of ten.
fn round_step(step: f64) -> f64 {
    let power = libm::pow(10.0, libm::log10(step).floor());
    for factor in [1.0, 2.0, 5.0] {
        // A step that is only a hair over a round number stays at that number.
        if factor * power >= step * 0.999 {
            return factor * power;
        }
    }
    10.0 * power
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(low: f64, high: f64, max_steps: i32) -> Vec<String> {
        Axis::new(low, high, max_steps).marks().into_iter().map(|mark| mark.label).collect()
    }

    #[test]
    fn an_axis_covers_its_range_in_round_numbers() {
        assert_eq!(labels(0.0, 133.0, 4), ["0", "50", "100", "150"]);
        assert_eq!(labels(-0.25, 0.1, 4), ["-0.3", "-0.2", "-0.1", "0.0", "0.1"]);
        assert_eq!(labels(0.0, 0.0, 1), ["0", "1"]);
    }
}
