use std::fmt::{self, Display};
use std::io::{self, Write};

use super::Scenario;
use super::lessons::Take;
use super::view::Figure;

/// What came of running a [`Scenario`]. It prints as a few lines that sum the run up.
pub struct Results {
    scenario: Scenario,
    take: Box<dyn Take>,
}

impl Results {
    pub(super) fn new(scenario: &Scenario, take: Box<dyn Take>) -> Self {
        Self { scenario: scenario.clone(), take }
    }

    /// Writes the table: a header, then a row for each frame and loop. Later releases may add columns at the end.
    pub fn write_csv(&self, writer: impl Write) -> io::Result<()> {
        let mut writer = io::BufWriter::new(writer);
        self.take.write_csv(&mut writer)?;
        writer.flush()
    }

    /// The labelled chart, as an SVG document.
    pub fn chart_svg(&self) -> String {
        self.figure().svg()
    }

    /// The labelled chart, 1280×720.
    #[cfg(not(target_family = "wasm"))]
    pub fn chart(&self) -> crate::ppu::Bitmap {
        self.figure().bitmap()
    }

    fn figure(&self) -> Figure {
        Figure { title: self.scenario.title().into(), subtitle: self.scenario.settings(), plots: self.take.plots() }
    }
}

impl Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.scenario.lesson().name, self.scenario.settings())?;
        self.take.summary().iter().try_for_each(|(name, line)| write!(f, "\n  {name:<13} {line}"))
    }
}

impl fmt::Debug for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Results").field("scenario", &self.scenario).finish_non_exhaustive()
    }
}
