//! The host for browsers. `web/runtime.d.ts` documents what it gives to JavaScript, and `web/page` is its other half.
#![expect(unreachable_pub, reason = "wasm-bindgen exports only what is `pub`")]

mod page;
mod show;
mod slots;

use base64::prelude::{BASE64_STANDARD, Engine};
use page::{Page, clock, duration};
use serde_json::json;
use show::{Show, progress_key};
use wasm_bindgen::prelude::*;

use crate::apu::{SoundDrain, SoundQueue};
use crate::console::{Console, Game};
use crate::flow::{Flow, Progress};
use crate::import::{LoadOptions, encode_png};
use crate::input::{Button, Buttons, Input};
use crate::lab::{Lab, LabError, Scenario};
use crate::math::Point;
use crate::replay::Replay;

enum Either {
    Game(Box<Show<Flow>>),
    Lab(Box<Show<Lab>>),
}

/// Does the same with a show of either kind.
macro_rules! either {
    ($either:expr, |$show:ident| $body:expr) => {
        match $either {
            Either::Game($show) => $body,
            Either::Lab($show) => $body,
        }
    };
}

#[wasm_bindgen]
pub struct Player {
    show: Either,
    pixels: Vec<u8>,
    size: Point,
    drain: Option<SoundDrain>,
}

fn buttons(bits: u32) -> Buttons {
    Button::NAMES
        .into_iter()
        .zip(0..)
        .fold(Buttons::NONE, |held, ((_, button), bit)| held.with(button, bits >> bit & 1 != 0))
}

/// Hosts add words of their own to a link, so those that are no dials are passed over.
fn scenario(query: &[String]) -> Result<Option<Scenario>, LabError> {
    let mut pairs = query.as_chunks().0.to_vec();
    pairs.sort_by_key(|[name, _]| name != "preset");
    let Some([_, lesson]) = pairs.iter().find(|[name, _]| name == "lesson") else { return Ok(None) };
    let mut scenario = Scenario::new(lesson)?;
    for [name, value] in &pairs {
        if scenario.has_dial(name) {
            scenario.set(name, value)?;
        }
    }
    Ok(Some(scenario))
}

#[wasm_bindgen]
impl Player {
    fn of(show: Either) -> Self {
        Self { show, pixels: Vec::new(), size: Point::ZERO, drain: None }
    }

    pub fn game(page: Page, rom: &[u8]) -> Result<Self, JsError> {
        let (rom, report) = LoadOptions::default().load_rom(rom)?;
        report.warnings.iter().for_each(|warning| page.log(&warning.to_string()));
        let progress = page.value::<Progress>(&progress_key(&rom));
        let (notice, progress) = (progress.clone().err(), progress.unwrap_or_default());
        let setup = slots::setup(&progress);
        let mut show = Show::new(page, Console::new(rom.clone(), Flow::new(&rom, progress)), notice);
        show.deck.set_setup(setup);
        Ok(Self::of(Either::Game(Box::new(show))))
    }

    pub fn lab(page: Page, query: Vec<String>) -> Result<Self, JsError> {
        let lab = scenario(&query)?.map_or_else(Lab::default, Lab::new).with_clock(clock);
        Ok(Self::of(Either::Lab(Box::new(Show::new(page, Console::new(Lab::rom(), lab), None)))))
    }

    pub fn frame(&mut self, now_ms: f64) {
        self.size = either!(&mut self.show, |show| {
            show.frame(duration(now_ms), &mut self.pixels);
            show.deck.frame_size()
        });
    }

    pub fn pixels(&self) -> usize {
        self.pixels.as_ptr().addr()
    }

    pub fn width(&self) -> i32 {
        self.size.x
    }

    pub fn height(&self) -> i32 {
        self.size.y
    }

    pub fn key(&mut self, code: &str, down: bool, repeats: bool, text: &str) {
        either!(&mut self.show, |show| show.deck.set_key(code, down, repeats, text));
    }

    #[wasm_bindgen(js_name = wantsKey)]
    pub fn wants_key(&self, code: &str) -> bool {
        either!(&self.show, |show| show.deck.wants_key(code))
    }

    #[wasm_bindgen(js_name = releaseKeys)]
    pub fn release_keys(&mut self) {
        either!(&mut self.show, |show| show.deck.release_keys());
    }

    pub fn pads(&mut self, first: u32, second: u32) {
        either!(&mut self.show, |show| show.deck.set_input(Input::from(buttons(first)).with(1, buttons(second))));
    }

    pub fn touch(&mut self, held: u32) {
        either!(&mut self.show, |show| show.deck.set_touch(buttons(held)));
    }

    #[wasm_bindgen(js_name = setPaused)]
    pub fn set_paused(&mut self, paused: bool) {
        either!(&mut self.show, |show| show.deck.set_paused(paused));
    }

    #[wasm_bindgen(js_name = setWindowSize)]
    pub fn set_window_size(&mut self, width: i32, height: i32) {
        either!(&mut self.show, |show| show.deck.set_window_size(Point::new(width, height)));
    }

    #[wasm_bindgen(js_name = openSound)]
    pub fn open_sound(&mut self, rate: u32) {
        let (queue, drain) = SoundQueue::new(rate);
        self.drain = Some(drain);
        either!(&mut self.show, |show| show.deck.set_sound(Some(queue)));
    }

    pub fn sound(&mut self, count: usize) -> Vec<f32> {
        let mut frames: Vec<_> = self.drain.iter_mut().flatten().take(count).collect();
        frames.resize(count, [0.0; 2]);
        [0, 1].into_iter().flat_map(|side| frames.iter().map(move |frame| frame[side])).collect()
    }

    pub fn fullscreen(&self) -> bool {
        either!(&self.show, |show| show.deck.settings().fullscreen)
    }

    #[wasm_bindgen(js_name = setFullscreen)]
    pub fn set_fullscreen(&mut self, on: bool) {
        either!(&mut self.show, |show| show.deck.set_fullscreen(on));
    }

    pub fn scaling(&self) -> String {
        ["whole", "fit", "stretch"][either!(&self.show, |show| show.deck.settings().scaling) as usize].into()
    }

    pub fn query(&self) -> Vec<String> {
        let Either::Lab(show) = &self.show else { return Vec::new() };
        show.deck.console().game().link().into_iter().flat_map(|(name, value)| [name.into(), value]).collect()
    }

    pub fn status(&self) -> String {
        let progress = if let Either::Game(show) = &self.show {
            show.deck.console().game().progress()
        } else {
            Progress::default()
        };
        either!(&self.show, |show| {
            let console = show.deck.console();
            let hero = console
                .game()
                .hero()
                .map(|hero| json!({"x": hero.rect.x, "y": hero.rect.y, "w": hero.rect.w, "h": hero.rect.h}));
            let (hash, level) = (format!("{:016x}", console.hash()), &console.rom().stage().name);
            json!({"ticks": console.ticks(), "hash": hash, "level": level, "hero": hero, "best": json!(progress)["best"]}).to_string()
        })
    }
}

/// The replay must start in a level, with no saved progress.
#[wasm_bindgen(js_name = playBack)]
pub fn play_back(rom: &[u8], replay: &[u8]) -> Result<Vec<String>, JsError> {
    let replay = Replay::from_bytes(replay)?;
    let level = serde_json::from_str::<serde_json::Value>(&replay.setup)?["level"].as_str().map(String::from);
    let (rom, _) = LoadOptions { level, ..LoadOptions::default() }.load_rom(rom)?;
    let (mut console, mut lines) = (Console::new(rom.clone(), Flow::in_level(&rom, Progress::default())), Vec::new());
    while let Some(input) = replay.input(console.ticks()) {
        console.step(input);
        lines.push(format!("{:016x}", console.hash()));
    }
    lines.push(BASE64_STANDARD.encode(encode_png(&console.screenshot())?));
    Ok(lines)
}

#[wasm_bindgen]
extern "C" {
    pub type Reporter;

    #[wasm_bindgen(method)]
    fn call(this: &Reporter, receiver: &JsValue, message: &str);
}

#[wasm_bindgen(js_name = onPanic)]
pub fn on_panic(report: Reporter) {
    std::panic::set_hook(Box::new(move |panic| report.call(&JsValue::NULL, &panic.to_string())));
}
