//! The host for browsers. `web/runtime.d.ts` documents what it gives to JavaScript, and `web/page` is its other half.
#![expect(unreachable_pub, reason = "wasm-bindgen exports only what is `pub`")]

mod browser;
mod page;
mod running;
mod storage;

use base64::prelude::{BASE64_STANDARD, Engine};
use page::{Page, clock, duration};
use running::Running;
use wasm_bindgen::prelude::*;

use crate::apu::{SoundDrain, SoundQueue};
use crate::capture::encode_png;
use crate::console::Console;
use crate::flow::Flow;
use crate::frontend::{Frontend, HostEvent, Scaling, saves};
use crate::import::{LoadError, LoadOptions};
use crate::input::{Button, Buttons, Input};
use crate::lab::{Lab, LabError, Scenario};
use crate::math::{Point, sort_by_key};
use crate::pace::Pacing;
use crate::replay::{Replay, Setup};

/// A game or the lab, as the page's script sees it.
#[wasm_bindgen]
pub struct Player {
    running: Box<dyn Running>,
    sound: Option<SoundDrain>,
}

/// Reads buttons as the page sends them: one bit each, in the order of their names.
fn buttons(bits: u32) -> Buttons {
    let mut held = Buttons::NONE;
    for (bit, (_, button)) in Button::NAMES.into_iter().enumerate() {
        held = held.with(button, bits & (1 << bit) != 0);
    }
    held
}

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

/// Powers on the game in a packed ROM, with the setup and the rules of a replay.
fn power_on_for(packed: &[u8], replay: &Replay) -> Result<Console<Flow>, LoadError> {
    let (rom, _) = replay.setup.recorded_options(Some(replay.rules())).load_rom(packed)?;
    Ok(replay.setup.power_on(&rom))
}

#[wasm_bindgen]
impl Player {
    pub fn game(mut page: Page, packed: Vec<u8>) -> Result<Self, JsError> {
        let options = LoadOptions { loads_levels_on_demand: true, ..LoadOptions::default() };
        let (rom, report) = options.load_rom(&packed)?;
        for warning in &report.warnings {
            page.log(&warning.to_string());
        }
        let progress = saves::load_progress(&mut page, &rom);
        let setup = Setup { progress: progress.as_ref().cloned().unwrap_or_default(), ..Setup::default() };
        let mut frontend = Frontend::with_setup(setup.power_on(&rom), Pacing::Auto, setup);
        if let Err(error) = progress {
            frontend.show_warning(&error);
        }
        frontend.offer_corrections(&report, &page);
        let power_on = Box::new(move |replay: &Replay| power_on_for(&packed, replay).ok());
        Ok(Self { running: running::start(page, frontend, power_on, |_| Vec::new()), sound: None })
    }

    pub fn lab(page: Page, query: Vec<String>) -> Result<Self, JsError> {
        let lab = scenario_from_query(&query)?.map_or_else(Lab::default, Lab::new).with_clock(clock);
        let frontend = Frontend::new(Console::new(Lab::rom(), lab), Pacing::Auto);
        Ok(Self { running: running::start(page, frontend, Box::new(|_| None), query_of_lab), sound: None })
    }

    pub fn frame(&mut self, now_ms: f64) {
        self.running.run_frame(duration(now_ms));
    }

    pub fn pixels(&self) -> usize {
        self.running.pixels().as_ptr().addr()
    }

    pub fn width(&self) -> i32 {
        self.running.frame_size().x
    }

    pub fn height(&self) -> i32 {
        self.running.frame_size().y
    }

    pub fn key(&mut self, key: &str, down: bool, repeats: bool, text: &str) {
        self.running.handle(if down { HostEvent::KeyDown { key, text, repeats } } else { HostEvent::KeyUp(key) });
    }

    #[wasm_bindgen(js_name = wantsKey)]
    pub fn wants_key(&self, key: &str) -> bool {
        self.running.wants_key(key)
    }

    #[wasm_bindgen(js_name = releaseKeys)]
    pub fn release_keys(&mut self) {
        self.running.handle(HostEvent::KeysReleased);
    }

    pub fn pads(&mut self, first: u32, second: u32) {
        self.running.handle(HostEvent::Pads(Input::from(buttons(first)).with(1, buttons(second))));
    }

    pub fn touch(&mut self, held: u32) {
        self.running.handle(HostEvent::Touch(buttons(held)));
    }

    pub fn pointer(&mut self, x: i32, y: i32, is_down: bool) {
        self.running.handle(HostEvent::Pointer { at: Point::new(x, y), is_down });
    }

    #[wasm_bindgen(js_name = setPaused)]
    pub fn set_paused(&mut self, paused: bool) {
        self.running.handle(HostEvent::Paused(paused));
    }

    #[wasm_bindgen(js_name = setWindowSize)]
    pub fn set_window_size(&mut self, width: i32, height: i32) {
        self.running.handle(HostEvent::WindowSize(Point::new(width, height)));
    }

    #[wasm_bindgen(js_name = openSound)]
    pub fn open_sound(&mut self, rate: u32) {
        let (queue, drain) = SoundQueue::new(rate);
        self.sound = Some(drain);
        self.running.handle(HostEvent::SoundDevice(Some(queue)));
    }

    /// Gives `count` samples of the left channel, and then as many of the right.
    pub fn sound(&mut self, count: usize) -> Vec<f32> {
        let mut samples = vec![0.0; 2 * count];
        if let Some(drain) = &mut self.sound {
            for (index, [left, right]) in drain.take(count).enumerate() {
                samples[index] = left;
                samples[count + index] = right;
            }
        }
        samples
    }

    pub fn fullscreen(&self) -> bool {
        self.running.settings().fullscreen
    }

    #[wasm_bindgen(js_name = setFullscreen)]
    pub fn set_fullscreen(&mut self, on: bool) {
        self.running.handle(HostEvent::Fullscreen(on));
    }

    pub fn scaling(&self) -> String {
        match self.running.presentation().scaling {
            Scaling::Whole => "whole".into(),
            Scaling::Fit => "fit".into(),
            Scaling::Stretch => "stretch".into(),
        }
    }

    pub fn crt(&self) -> bool {
        self.running.presentation().crt
    }

    #[wasm_bindgen(js_name = pixelShape)]
    pub fn pixel_shape(&self) -> f64 {
        let shape = self.running.presentation().pixel_shape;
        f64::from(shape.x) / f64::from(shape.y)
    }

    pub fn query(&self) -> Vec<String> {
        self.running.query()
    }

    pub fn status(&self) -> String {
        self.running.status()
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
