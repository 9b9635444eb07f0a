//! Warns of what is probably a mistake in a map. Nothing here changes how the map plays.

mod crowding;
mod markup;

pub(in crate::import) use crowding::lint_crowded_lines;
pub(in crate::import) use markup::{lint_markup, lint_properties};
