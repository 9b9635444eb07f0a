//! What the runtime asks of the page. `web/page/services.js` answers.

use std::time::Duration;

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    pub type Page;

    #[wasm_bindgen(method)]
    pub fn read(this: &Page, key: &str) -> Option<String>;

    #[wasm_bindgen(method, catch)]
    pub fn write(this: &Page, key: &str, text: &str) -> Result<(), JsValue>;

    #[wasm_bindgen(method, catch)]
    pub fn remove(this: &Page, key: &str) -> Result<(), JsValue>;

    #[wasm_bindgen(method)]
    pub fn download(this: &Page, name: &str, bytes: Vec<u8>);

    #[wasm_bindgen(method)]
    pub fn rumble(this: &Page, player: usize, strength: f32, ms: u32);

    #[wasm_bindgen(method)]
    pub fn log(this: &Page, line: &str);

    #[wasm_bindgen(method, js_name = isHandheld)]
    pub fn is_handheld(this: &Page) -> bool;

    #[wasm_bindgen(method, js_name = canLeave)]
    pub fn can_leave(this: &Page) -> bool;

    #[wasm_bindgen(method)]
    pub fn leave(this: &Page);

    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

/// Converts one of the browser's times, which are in milliseconds.
pub(super) fn duration(ms: f64) -> Duration {
    Duration::try_from_secs_f64(ms / 1000.0).unwrap_or_default()
}

/// The time since the page was opened.
pub(super) fn clock() -> Duration {
    duration(now())
}
