//! The results of a lesson that was run without a window: a table, a chart and a summary.

use std::fmt::{self, Display};
use std::io::{self, Write};

use super::Scenario;
use super::lessons::{Simulation, SummaryLine};
use super::view::Figure;

/// What came of running a [`Scenario`]. It prints as a few lines that sum the run up.
pub struct Results {
    scenario: Scenario,
    simulation: Box<dyn Simulation>,
}

impl Results {
    pub(super) fn new(scenario: &Scenario, simulation: Box<dyn Simulation>) -> Self {
        Self { scenario: scenario.clone(), simulation }
    }

    /// Writes the table: a header, then a row for each frame and loop. Later releases may add columns at the end.
    pub fn write_csv(&self, writer: impl Write) -> io::Result<()> {
        let mut writer = io::BufWriter::new(writer);
        self.simulation.write_csv(&mut writer)?;
        writer.flush()
    }

    /// Draws the labelled chart as an SVG document.
    pub fn chart_svg(&self) -> String {
        self.figure().svg()
    }

    /// Draws the labelled chart as a bitmap of 1280×720 pixels.
    #[cfg(not(target_family = "wasm"))]
    pub fn chart(&self) -> crate::ppu::Bitmap {
        self.figure().bitmap()
    }

    fn figure(&self) -> Figure {
        Figure {
            title: self.scenario.title().into(),
            subtitle: self.scenario.settings(),
            plots: self.simulation.plots(),
        }
    }
}

impl Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.scenario.lesson().name, self.scenario.settings())?;
        for SummaryLine { policy, text } in self.simulation.summary() {
            write!(f, "\n  {policy:<13} {text}")?;
        }
        Ok(())
    }
}

impl fmt::Debug for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Results").field("scenario", &self.scenario).finish_non_exhaustive()
    }
}
