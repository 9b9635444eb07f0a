//! What the runtime asks of the page, and the player's saves, which the page keeps.

use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

use crate::deck::stored::{self, Unreadable};

#[wasm_bindgen]
extern "C" {
    pub type Page;

    #[wasm_bindgen(method)]
    fn read(this: &Page, key: &str) -> Option<String>;

    #[wasm_bindgen(method, catch)]
    fn write(this: &Page, key: &str, text: &str) -> Result<(), JsValue>;

    #[wasm_bindgen(method, js_name = download)]
    pub fn offer(this: &Page, name: &str, bytes: Vec<u8>);

    #[wasm_bindgen(method)]
    pub fn rumble(this: &Page, player: usize, strength: f32, ms: u32);

    #[wasm_bindgen(method)]
    pub fn log(this: &Page, line: &str);

    #[wasm_bindgen(method, js_name = isHandheld)]
    pub fn is_handheld(this: &Page) -> bool;

    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

pub(super) fn duration(ms: f64) -> Duration {
    Duration::try_from_secs_f64(ms / 1000.0).unwrap_or_default()
}

pub(super) fn clock() -> Duration {
    duration(now())
}

/// Errors are what to tell the player.
impl Page {
    pub(super) fn text(&self, key: &str) -> Option<String> {
        self.read(&format!("tilebeam/{key}"))
    }

    pub(super) fn keep_text(&self, key: &str, text: &str) -> Result<(), String> {
        self.write(&format!("tilebeam/{key}"), text).map_err(|_| "This browser will not keep the save".into())
    }

    /// One that is damaged is set aside under another key.
    pub(super) fn value<T: Serialize + DeserializeOwned + Default>(&self, key: &str) -> Result<T, String> {
        let Some(text) = self.text(key) else { return Ok(T::default()) };
        stored::parse(&text).or_else(|error| {
            let Unreadable::Damaged(cause) = error else {
                return Err("A save from a later release is left alone".into());
            };
            let mut names = (1..).map(|number| format!("{key}.damaged-{number}"));
            let aside = names.find(|name| self.text(name).is_none()).unwrap_or_default();
            self.keep_text(&aside, &text)?;
            self.keep(key, T::default())?;
            Err(format!("A damaged save has been set aside as {aside}: {cause}"))
        })
    }

    fn keep(&self, key: &str, value: impl Serialize) -> Result<(), String> {
        self.keep_text(key, &stored::text(value).map_err(|error| error.to_string())?)
    }

    /// Stores what `change` makes of the stored value. Reading it first is what keeps a damaged or newer one safe.
    pub(super) fn update<T: Serialize + DeserializeOwned + Default>(
        &self,
        key: &str,
        change: impl FnOnce(T) -> T,
    ) -> Result<(), String> {
        self.keep(key, change(self.value(key).or_else(|_| self.value(key))?))
    }
}
