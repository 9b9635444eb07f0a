//! The colours of the stock screens, which a project's manifest may replace.

use crate::kit::Skin;
use crate::rom::Project;

impl Project {
    /// Returns the stock colours, with any that the manifest sets in their places.
    pub(super) fn skin(&self) -> Skin {
        Skin {
            ink: self.colors.ink.unwrap_or(Skin::STOCK.ink),
            paper: self.colors.paper.unwrap_or(Skin::STOCK.paper),
            accent: self.colors.accent.unwrap_or(Skin::STOCK.accent),
        }
    }
}
