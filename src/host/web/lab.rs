//! The way into the runtime for the timing lab.

use serde_json::json;
use wasm_bindgen::prelude::*;

use super::page::{Page, clock};
use super::running::Extras;
use super::storage::PageStorage;
use super::{Player, running};
use crate::console::Console;
use crate::frontend::Frontend;
use crate::lab::{Lab, LabError};
use crate::pace::Pacing;

/// The lab's text and files. It holds what could not be followed in the link that the lab was opened by.
struct LabPage(Vec<LabError>);

impl Extras<Lab> for LabPage {
    fn outline(&self, frontend: &Frontend<Lab>) -> String {
        let lab = frontend.console().game();
        let notices = Vec::from_iter(self.0.iter().map(LabError::to_string));
        json!({"link": lab.link(), "notices": notices, "screen": lab.outline()}).to_string()
    }

    fn files(&self, frontend: &Frontend<Lab>, kind: &str) -> Result<Vec<(String, Vec<u8>)>, JsError> {
        let lab = frontend.console().game();
        let bytes = if kind == "csv" { lab.csv()? } else { lab.chart_svg().into_bytes() };
        Ok(vec![(format!("{}.{kind}", lab.lesson_name()), bytes)])
    }
}

#[wasm_bindgen]
impl Player {
    pub fn lab(page: Page, query: Vec<String>) -> Self {
        let (lab, errors) = Lab::from_link(query.as_chunks().0);
        let rom = Lab::rom();
        let storage = PageStorage::new(page, &rom);
        let frontend = Frontend::new(Console::new(rom, lab.with_clock(clock)), Pacing::Auto);
        running::start(storage, frontend, Box::new(|_| None), Box::new(LabPage(errors)))
    }
}
