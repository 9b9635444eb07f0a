//! The way into the runtime for the page that a host serves.

use wasm_bindgen::prelude::*;

use super::network::PageNetwork;
use super::page::Page;
use super::storage::PageStorage;
use super::{Player, running};
use crate::frontend::{Frontend, Network};
use crate::net::GuestPlan;
use crate::pace::Pacing;

#[wasm_bindgen]
impl Player {
    pub fn join(page: Page, address: &str, code: &str, name: &str, watches: bool) -> Result<Self, JsError> {
        let mut frontend = Frontend::without_game(Pacing::Auto);
        let storage = PageStorage::new(page.clone(), frontend.console().rom());
        let mut plan = GuestPlan::new(code.parse()?, name);
        plan.players = u8::from(!watches);
        let mut network = PageNetwork(page, Vec::new());
        frontend.join(network.call(address)?, plan);
        frontend.offer_online(Box::new(network), None);
        Ok(running::start(storage, frontend, Box::new(|_| None), Box::new(())))
    }
}
