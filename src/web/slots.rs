//! Save states in a browser. What is stored is the replay that leads to each, since the code that reads a snapshot would
//! be a tenth of the runtime. Until the page is closed, the snapshots themselves are at hand too.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::page::Page;
use crate::console::{Console, Snapshot};
use crate::deck::{Deck, stored};
use crate::flow::{Flow, Progress};
use crate::replay::{Replay, ReplayError};

#[derive(Default)]
pub(super) struct Slots(BTreeMap<u8, (Snapshot<Flow>, Replay)>);

fn key(deck: &Deck<Flow>, number: u8) -> String {
    format!("{}/slot-{number}", stored::folder(deck.console().rom()))
}

/// What a replay is to say of how its game was powered on, in the form that the `tilebeam` command uses.
pub(super) fn setup(progress: &Progress) -> String {
    serde_json::json!({ "progress": progress }).to_string()
}

fn reach(deck: &Deck<Flow>, text: &str) -> Result<(Snapshot<Flow>, Replay), ReplayError> {
    #[derive(Default, serde::Deserialize)]
    struct Setup {
        progress: Progress,
    }

    let (replay, rom) = (Replay::from_bytes(&BASE64_STANDARD.decode(text).unwrap_or_default())?, deck.console().rom());
    let Setup { progress } = serde_json::from_str(&replay.setup).unwrap_or_default();
    let rom = rom.at_level(0).unwrap_or_else(|| rom.clone());
    let mut console = Console::new(rom.clone(), Flow::new(&rom, progress));
    replay.play(&mut console)?;
    Ok((console.snapshot(), replay))
}

/// Either way, they give what to tell the player.
impl Slots {
    pub(super) fn save(&mut self, page: &Page, deck: &mut Deck<Flow>, number: u8) -> Result<String, String> {
        self.0.insert(number, (deck.console().snapshot(), deck.recording().clone()));
        let lasts = deck.recording().altered().is_none()
            && page.keep_text(&key(deck, number), &BASE64_STANDARD.encode(deck.recording().to_bytes())).is_ok();
        Ok(format!("Saved in slot {number}{}", if lasts { "" } else { ", until the page is closed" }))
    }

    pub(super) fn load(&mut self, page: &Page, deck: &mut Deck<Flow>, number: u8) -> Result<String, String> {
        let (snapshot, replay) = match self.0.remove(&number) {
            Some(known) => known,
            None => {
                let text = page.text(&key(deck, number)).ok_or(format!("Slot {number} is empty"))?;
                reach(deck, &text).map_err(|error| format!("Slot {number}: {error}"))?
            }
        };
        deck.go_to(&snapshot, replay.clone());
        self.0.insert(number, (snapshot, replay));
        Ok(format!("Loaded slot {number}"))
    }
}
