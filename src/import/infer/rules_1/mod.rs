//! How rules 1 reads a map: the first rule that matches wins. It is frozen, and is kept only so that old games and
//! replays play as they did. To learn how maps are read today, see `propose` and `choose`.

mod ground;
mod landmarks;
pub(super) mod marks;
mod safe_ground;
mod start;
mod synonyms;
mod verdicts;
mod visibility;

pub(in crate::import) use start::choose_start;

use super::finding::Inference;
use super::reading::{MarkerArt, Reading};
use super::role::{Role, Verdict};
use super::{summary, view};
use crate::import::LoadOptions;
use crate::import::map::Map;

/// Decides what each tile and object of a map is. Each step sees the verdicts of those before it, so the order matters.
pub(in crate::import) fn interpret(map: &Map, options: &LoadOptions) -> Reading {
    let mut reading = Reading::blank(map);
    let layer_marks = verdicts::layer_marks(map, options);
    let may_guess_ground = options.solid_layers.is_empty();

    visibility::choose_shown_layers(&mut reading, map);
    verdicts::apply_marks(&mut reading, map, &layer_marks, options);
    if !may_guess_ground {
        ground::drop_guessed_solids(&mut reading);
    }

    view::choose_view(&mut reading, map, options);
    ground::drop_floors_seen_from_above(&mut reading, map);
    ground::drop_painted_sky(&mut reading, map);
    ground::resolve_platforms(&mut reading);
    if may_guess_ground {
        ground::guess_missing_ground(&mut reading, map, &layer_marks);
        view::look_from_above_if_groundless(&mut reading, map);
    }

    landmarks::keep_one_start(&mut reading, map);
    landmarks::take_lone_flag_as_goal(&mut reading, map);
    // A stranger's start is usually a marker for the editor, and the stock hero can run and jump.
    let is_guessed_start = |verdict: Verdict| verdict.role == Role::PLAYER && verdict.rule > Inference::Vocabulary;
    if reading.verdicts().any(is_guessed_start) {
        reading.marker_art = MarkerArt::Hidden;
    }
    summary::add_findings(&mut reading, map);
    reading
}
