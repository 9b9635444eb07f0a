//! The host for browsers. `web/runtime.d.ts` documents what it gives to JavaScript, and `web/page` is its other half.
//!
//! There are five ways in: `game` for a packed ROM, `dropped` for whatever the web player is given, `join` for a host's
//! game, `lab`, and `program` for a game that is written in Rust. Each runtime has only those that it needs.
#![expect(unreachable_pub, reason = "wasm-bindgen exports only what is `pub`")]

mod browser;
#[cfg(feature = "web")]
mod dropped;
#[cfg(feature = "web")]
mod game;
#[cfg(feature = "web-full")]
mod join;
#[cfg(feature = "web-lab")]
mod lab;
#[cfg(feature = "web")]
mod network;
mod page;
#[cfg(feature = "window")]
pub(super) mod program;
mod running;
mod storage;

use page::duration;
use running::Running;
use wasm_bindgen::prelude::*;

use crate::apu::{SoundDrain, SoundQueue};
use crate::frontend::{HostEvent, Scaling};
use crate::input::{Button, Buttons, Input};
use crate::math::Point;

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

#[wasm_bindgen]
impl Player {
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

    pub fn pads(&mut self, first: u32, second: u32, third: u32, fourth: u32) {
        let mut held = Input::NONE;
        for (player, bits) in [first, second, third, fourth].into_iter().enumerate() {
            held = held.with(player, buttons(bits));
        }
        self.running.handle(HostEvent::Pads(held));
    }

    #[wasm_bindgen(js_name = isOnline)]
    pub fn is_online(&self) -> bool {
        self.running.is_online()
    }

    #[wasm_bindgen(js_name = sayGoodbye)]
    pub fn say_goodbye(&mut self) {
        self.running.say_goodbye();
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

    pub fn outline(&self) -> String {
        self.running.outline()
    }

    pub fn files(&self, kind: &str) -> Result<(), JsError> {
        self.running.offer_files(kind)
    }

    #[wasm_bindgen(js_name = savesFolder)]
    pub fn saves_folder(&self) -> String {
        self.running.saves_folder()
    }

    pub fn status(&self) -> String {
        self.running.status()
    }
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
