//! The way into the runtime for the web player, which opens whatever files it is given.

use std::path::Path;

use serde_json::json;
use wasm_bindgen::prelude::*;

use super::page::Page;
use super::running::Extras;
use super::{Player, game};
use crate::files::Noted;
use crate::flow::Flow;
use crate::frontend::Frontend;
use crate::import::bundle::{Bundle, correction_files, missing_names, problems_of};
use crate::import::{Loaded, Report, slug};
use crate::replay::{Replay, Setup};

#[wasm_bindgen]
#[derive(Default)]
pub struct Dropped {
    bundle: Bundle,
    loaded: Option<Loaded>,
}

#[wasm_bindgen]
impl Dropped {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add(&mut self, path: &str, bytes: Vec<u8>) -> Result<(), JsError> {
        Ok(self.bundle.add(Path::new(path), bytes)?)
    }

    #[wasm_bindgen(js_name = needsDecoders)]
    pub fn needs_decoders(&self) -> bool {
        cfg!(not(all_formats)) && self.bundle.needs_decoders()
    }

    pub fn load(&mut self) -> String {
        let loaded = self.loaded.insert(self.bundle.load(&Setup::default().playing_options(None)));
        let problems = Vec::from_iter(problems_of(loaded).iter().map(|problem| format!("{problem:#}")));
        let title = loaded.as_ref().ok().map(|(rom, _)| rom.title());
        json!({"title": title, "problems": problems, "missing": missing_names(loaded)}).to_string()
    }

    pub fn play(&mut self, page: Page) -> Result<Player, JsError> {
        let (rom, report) = self.loaded.take().ok_or_else(|| JsError::new("nothing has been loaded"))??;
        let origin = self.bundle.origin()?;
        let power_on = Box::new(move |replay: &Replay| {
            let options = replay.setup.recorded_options(Some(replay.rules()));
            let loaded = options.load_from(&Noted::new(origin.source.clone()), &origin.entry, &mut |_, _, _| {});
            Some(replay.setup.power_on(&loaded.ok()?.0))
        });
        Ok(game::start(page, &rom, &report, power_on, Box::new(Downloads(report.clone())), None))
    }

    #[cfg(all_formats)]
    pub fn pack(&mut self) -> Result<Vec<u8>, JsError> {
        let (rom, _) = self.bundle.load(&Setup::default().load_options(None))?;
        let options = Setup::default().load_options(Some(rom.rules()));
        let target = crate::package::Target::Native;
        Ok(crate::package::pack_origin(self.bundle.origin()?, &options, target, Path::new(rom.title()), None)?)
    }
}

/// What a player can take away from a game, by the report of its loading.
struct Downloads(Report);

impl Extras<Flow> for Downloads {
    fn outline(&self, frontend: &Frontend<Flow>) -> String {
        let mut corrections = Vec::new();
        for (path, text) in correction_files(&self.0, frontend.console().rom()) {
            corrections.push(json!({"path": path, "text": text}));
        }
        json!({"name": slug(frontend.console().rom().title()), "corrections": corrections}).to_string()
    }

    fn files(&self, frontend: &Frontend<Flow>, _kind: &str) -> Result<Vec<(String, Vec<u8>)>, JsError> {
        let name = slug(frontend.console().rom().title());
        Ok(vec![(format!("{name}.tbreplay"), frontend.recording().to_bytes())])
    }
}
