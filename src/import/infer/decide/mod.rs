//! Decides what a map's layers, tiles and objects mean, and records why.
//!
//! Each function here only reads its input and gives plain data. None writes to the log or the ROM, so a decision can be
//! made, looked at and thrown away. There are three results:
//!
//! - [`interpret`] gives a [`Reading`]: the view, the layers that are shown, and a verdict on each tile and object.
//! - [`plan_baking`] says which of a reading's pictures stay in the scenery.
//! - [`choose_start`] gives the hero's [`Start`]. It comes last, as it needs the terrain that is built from the reading.

mod bake_plan;
mod ground;
mod landmarks;
mod layer_art;
pub(super) mod marks;
mod reading;
mod safe_ground;
mod start;
mod summary;
mod verdicts;
mod view;
mod visibility;

pub(in crate::import) use bake_plan::plan_baking;
pub(super) use reading::LayerReading;
pub(in crate::import) use reading::Reading;
pub(in crate::import) use start::{Start, choose_start};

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
    summary::add_findings(&mut reading, map);
    reading
}
