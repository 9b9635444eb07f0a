//! The ways into the runtime for games.

use base64::prelude::{BASE64_STANDARD, Engine};
use wasm_bindgen::prelude::*;

use super::browser::PowerOn;
use super::network::PageNetwork;
use super::page::Page;
use super::running::Extras;
use super::storage::PageStorage;
use super::{Player, running};
use crate::capture::encode_png;
use crate::console::Console;
use crate::flow::Flow;
use crate::frontend::{Frontend, saves};
use crate::import::{LoadError, LoadOptions, Report};
use crate::pace::Pacing;
use crate::replay::{Replay, Setup};
use crate::rom::Rom;

/// Powers on the game in a packed ROM, with the setup and the rules of a replay.
fn power_on_for(packed: &[u8], replay: &Replay) -> Result<Console<Flow>, LoadError> {
    let (rom, _) = replay.setup.recorded_options(Some(replay.rules())).load_rom(packed)?;
    Ok(replay.setup.power_on(&rom))
}

/// Starts a game that has been loaded, with the player's progress and corrections.
pub(super) fn start(
    page: Page,
    rom: &Rom,
    report: &Report,
    power_on: PowerOn<Flow>,
    extras: Box<dyn Extras<Flow>>,
    network: Option<PageNetwork>,
) -> Player {
    for warning in &report.warnings {
        page.log(&warning.to_string());
    }
    let mut storage = PageStorage::new(page, rom);
    let progress = saves::load_progress(&mut storage, rom);
    let setup = Setup { progress: progress.as_ref().cloned().unwrap_or_default(), ..Setup::default() };
    let mut frontend = Frontend::powering_on(rom, Pacing::Auto, setup);
    if let Err(error) = progress {
        frontend.show_warning(&error);
    }
    frontend.offer_corrections(report, &storage);
    if let Some(network) = network {
        frontend.offer_online(Box::new(network), rom.relay());
    }
    running::start(storage, frontend, power_on, extras)
}

#[wasm_bindgen]
impl Player {
    pub fn game(page: Page, packed: Vec<u8>) -> Result<Self, JsError> {
        let options = LoadOptions { loads_levels_on_demand: true, ..LoadOptions::default() };
        let (rom, report) = options.load_rom(&packed)?;
        let has_relay = crate::net::IS_BUILT_IN && rom.relay().is_some();
        let network = has_relay.then(|| PageNetwork(page.clone(), packed.clone()));
        let power_on = Box::new(move |replay: &Replay| power_on_for(&packed, replay).ok());
        Ok(start(page, &rom, &report, power_on, Box::new(()), network))
    }
}

/// Plays a replay, and gives the hash after each tick and then the last picture.
#[wasm_bindgen(js_name = playBack)]
pub fn play_back(packed: &[u8], replay: &[u8]) -> Result<Vec<String>, JsError> {
    let replay = Replay::from_bytes(replay)?;
    let mut console = power_on_for(packed, &replay)?;
    let mut lines = Vec::new();
    while replay.step(&mut console) {
        lines.push(format!("{:016x}", console.hash()));
    }
    lines.push(BASE64_STANDARD.encode(encode_png(&console.screenshot())?));
    Ok(lines)
}
