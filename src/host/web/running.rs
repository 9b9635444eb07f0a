//! A frontend and its browser, behind one trait whatever the game is. JavaScript cannot name a generic type.

use std::time::Duration;

use serde_json::json;
use wasm_bindgen::JsError;

use super::browser::{Browser, PowerOn};
use super::storage::PageStorage;
use crate::console::Game;
use crate::frontend::{Frontend, HostEvent, Presentation, Settings};
use crate::math::Point;

/// A game that is running in a page.
pub(super) trait Running {
    fn handle(&mut self, event: HostEvent);
    fn run_frame(&mut self, now: Duration);
    fn pixels(&self) -> &[u8];
    fn frame_size(&self) -> Point;
    fn wants_key(&self, key: &str) -> bool;
    fn is_online(&self) -> bool;
    fn say_goodbye(&mut self);
    fn settings(&self) -> &Settings;
    fn presentation(&self) -> Presentation;
    fn outline(&self) -> String;
    /// Has the page offer the files of a kind to the player.
    fn offer_files(&self, kind: &str) -> Result<(), JsError>;
    fn saves_folder(&self) -> String;
    /// The state of the game as JSON, for the page's tests.
    fn status(&self) -> String;
}

/// What only some kinds of page ask of their game.
#[expect(unused_variables, reason = "the names document the arguments")]
pub(super) trait Extras<G>: 'static {
    /// Describes the game in JSON, for the page to show as text.
    fn outline(&self, frontend: &Frontend<G>) -> String {
        "null".into()
    }

    /// Makes the files of a kind, each with its name.
    fn files(&self, frontend: &Frontend<G>, kind: &str) -> Result<Vec<(String, Vec<u8>)>, JsError> {
        Ok(Vec::new())
    }
}

impl<G> Extras<G> for () {}

struct InBrowser<G> {
    frontend: Frontend<G>,
    browser: Browser<G>,
    extras: Box<dyn Extras<G>>,
}

/// Connects a frontend to a page.
pub(super) fn start<G: Game>(
    storage: PageStorage,
    mut frontend: Frontend<G>,
    power_on: PowerOn<G>,
    extras: Box<dyn Extras<G>>,
) -> super::Player {
    let mut browser = Browser { storage, pixels: Vec::new(), frame_size: Point::ZERO, power_on };
    frontend.connect(&mut browser);
    // A page can only enter fullscreen in answer to a gesture.
    frontend.handle(HostEvent::Fullscreen(false));
    super::Player { running: Box::new(InBrowser { frontend, browser, extras }), sound: None }
}

impl<G: Game> Running for InBrowser<G> {
    fn handle(&mut self, event: HostEvent) {
        // A page that is hidden may be closed with no further word.
        if matches!(event, HostEvent::Paused(true)) {
            self.frontend.finish_saving(&mut self.browser);
        }
        self.frontend.handle(event);
    }

    fn run_frame(&mut self, now: Duration) {
        // The browser sets the pace, so the time to wake at is of no use.
        self.frontend.run_frame(&mut self.browser, now);
    }

    fn pixels(&self) -> &[u8] {
        &self.browser.pixels
    }

    fn frame_size(&self) -> Point {
        self.browser.frame_size
    }

    fn wants_key(&self, key: &str) -> bool {
        self.frontend.wants_key(key)
    }

    fn is_online(&self) -> bool {
        self.frontend.is_online()
    }

    fn say_goodbye(&mut self) {
        self.frontend.say_goodbye();
    }

    fn presentation(&self) -> Presentation {
        self.frontend.presentation()
    }

    fn settings(&self) -> &Settings {
        self.frontend.settings()
    }

    fn outline(&self) -> String {
        self.extras.outline(&self.frontend)
    }

    fn offer_files(&self, kind: &str) -> Result<(), JsError> {
        for (name, bytes) in self.extras.files(&self.frontend, kind)? {
            self.browser.storage.page.download(&name, bytes);
        }
        Ok(())
    }

    fn saves_folder(&self) -> String {
        self.browser.storage.folder.clone()
    }

    fn status(&self) -> String {
        let console = self.frontend.console();
        let hero = console.game().hero().map(|hero| hero.rect);
        let progress = json!(console.game().save_progress().unwrap_or_default());
        let room = self.frontend.room().map(|(code, netplay)| {
            let names = Vec::from_iter(netplay.roster().iter().map(|member| member.name.as_str()));
            let ending = netplay.ending().map(ToString::to_string);
            json!({"code": code.to_string(), "names": names, "seat": netplay.seats().next(), "ending": ending})
        });
        let status = json!({
            "room": room,
            "ticks": console.ticks(),
            "hash": format!("{:016x}", console.hash()),
            "level": console.rom().stage().name,
            "hero": hero.map(|rect| json!({"x": rect.x, "y": rect.y, "w": rect.w, "h": rect.h})),
            "best": progress["best"],
        });
        status.to_string()
    }
}
