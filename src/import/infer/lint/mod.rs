//! Warns of what is probably a mistake in a map. Nothing here changes how the map plays.

mod adventure;
mod crowding;
mod markup;

pub(in crate::import) use adventure::{lint_adventure, lint_grant, lint_letters, shown_texts};
pub(in crate::import) use crowding::lint_crowded_lines;
pub(in crate::import) use markup::{lint_markup, lint_properties};
