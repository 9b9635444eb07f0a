//! The way into the runtime for the timing lab.

use wasm_bindgen::prelude::*;

use super::page::{Page, clock};
use super::{Player, running};
use crate::console::Console;
use crate::frontend::Frontend;
use crate::lab::{Lab, LabError, Scenario};
use crate::math::sort_by_key;
use crate::pace::Pacing;

/// The lesson that a link's query asks for. Sites add words of their own to a link, so only dials are read.
fn scenario_from_query(query: &[String]) -> Result<Option<Scenario>, LabError> {
    let mut pairs = query.as_chunks().0.to_vec();
    // A preset sets many dials, so it goes first and the others change it.
    sort_by_key(&mut pairs, |[name, _]| name != "preset");
    let Some([_, lesson]) = pairs.iter().find(|[name, _]| name == "lesson") else { return Ok(None) };
    let mut scenario = Scenario::new(lesson)?;
    for [name, value] in &pairs {
        if scenario.has_dial(name) {
            scenario.set(name, value)?;
        }
    }
    Ok(Some(scenario))
}

fn query_of_lab(lab: &Lab) -> Vec<String> {
    let mut query = Vec::new();
    for (name, value) in lab.link() {
        query.push(name.into());
        query.push(value);
    }
    query
}

#[wasm_bindgen]
impl Player {
    pub fn lab(page: Page, query: Vec<String>) -> Result<Self, JsError> {
        let lab = scenario_from_query(&query)?.map_or_else(Lab::default, Lab::new).with_clock(clock);
        let frontend = Frontend::new(Console::new(Lab::rom(), lab), Pacing::Auto);
        Ok(Self { running: running::start(page, frontend, Box::new(|_| None), query_of_lab), sound: None })
    }
}
