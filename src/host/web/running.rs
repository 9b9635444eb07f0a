//! A frontend and its browser, behind one trait whatever the game is. JavaScript cannot name a generic type.

use std::time::Duration;

use serde_json::json;

use super::browser::{Browser, PowerOn};
use super::page::Page;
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
    fn settings(&self) -> &Settings;
    fn presentation(&self) -> Presentation;
    /// The names and values that a link to the present state would have in its query, in turn.
    fn query(&self) -> Vec<String>;
    /// The state of the game as JSON, for the page's tests.
    fn status(&self) -> String;
}

struct InBrowser<G> {
    frontend: Frontend<G>,
    browser: Browser<G>,
    query: fn(&G) -> Vec<String>,
}

/// Connects a frontend to a page.
pub(super) fn start<G: Game>(
    page: Page,
    mut frontend: Frontend<G>,
    power_on: PowerOn<G>,
    query: fn(&G) -> Vec<String>,
) -> Box<dyn Running> {
    let mut browser = Browser { page, pixels: Vec::new(), frame_size: Point::ZERO, power_on };
    frontend.connect(&mut browser);
    // A page can only enter fullscreen in answer to a gesture.
    frontend.handle(HostEvent::Fullscreen(false));
    Box::new(InBrowser { frontend, browser, query })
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

    fn presentation(&self) -> Presentation {
        self.frontend.presentation()
    }

    fn settings(&self) -> &Settings {
        self.frontend.settings()
    }

    fn query(&self) -> Vec<String> {
        (self.query)(self.frontend.console().game())
    }

    fn status(&self) -> String {
        let console = self.frontend.console();
        let hero = console.game().hero().map(|hero| hero.rect);
        let progress = json!(console.game().save_progress().unwrap_or_default());
        let status = json!({
            "ticks": console.ticks(),
            "hash": format!("{:016x}", console.hash()),
            "level": console.rom().stage().name,
            "hero": hero.map(|rect| json!({"x": rect.x, "y": rect.y, "w": rect.w, "h": rect.h})),
            "best": progress["best"],
        });
        status.to_string()
    }
}
