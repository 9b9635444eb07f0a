//! A deck in a page: one animation frame, and the chores that follow from it.

use std::any::Any;
use std::time::Duration;

use super::page::{Page, clock};
use super::slots::Slots;
use crate::console::{Console, Game};
use crate::deck::{Chore, Deck, Scaling, Settings, stored};
use crate::import::encode_png;
use crate::input::Input;
use crate::inspect::{FrameTiming, flow};
use crate::pace::{Pacing, TICKS_PER_SECOND};

const SETTINGS: &str = "settings";

pub(super) struct Show<G> {
    pub deck: Deck<G>,
    page: Page,
    slots: Slots,
    /// What the last frame's ticks and drawing took.
    work: Duration,
}

pub(super) fn progress_key(rom: &crate::rom::Rom) -> String {
    format!("{}/progress", stored::folder(rom))
}

impl<G: Game> Show<G> {
    /// `notice` is shown in the place of the usual hint.
    pub(super) fn new(page: Page, console: Console<G>, notice: Option<String>) -> Self {
        let settings = page.value::<Settings>(SETTINGS);
        let mut deck = Deck::new(console, Pacing::Auto);
        if let Some(notice) = settings.as_ref().err().or(notice.as_ref()) {
            deck.announce(notice, 6 * TICKS_PER_SECOND);
        }
        let mut settings = settings.unwrap_or_default();
        // A phone has no keys to hint at, and no room for wide borders.
        if page.is_handheld() && page.text(SETTINGS).is_none() {
            settings.scaling = Scaling::Fit;
        }
        if page.is_handheld() && !deck.is_announcing() {
            deck.announce("", 1);
        }
        deck.welcome(settings);
        // A page can only enter fullscreen in answer to a gesture.
        deck.set_fullscreen(false);
        Self { deck, page, slots: Slots::default(), work: Duration::ZERO }
    }

    pub(super) fn frame(&mut self, now: Duration, pixels: &mut Vec<u8>) {
        let start = clock();
        let ticks = self.deck.begin_frame(now, self.work).ticks;
        (0..ticks).for_each(|_| self.tick());
        while let Some(chore) = self.deck.next_chore() {
            let outcome = self.run(chore).unwrap_or_else(Some);
            outcome.iter().for_each(|message| self.deck.announce(message, 3 * TICKS_PER_SECOND));
        }
        let (update, size) = (clock().saturating_sub(start), self.deck.frame_size());
        pixels.resize((size.x * size.y * 4) as usize, 0);
        self.deck.draw(pixels);
        self.work = clock().saturating_sub(start);
        let timing =
            FrameTiming { start: now, ticks, update, draw: self.work.saturating_sub(update), present: Duration::ZERO };
        self.deck.end_frame(&timing, clock);
    }

    fn tick(&mut self) {
        self.deck.tick();
        let console = self.deck.console();
        console.log().iter().for_each(|line| self.page.log(line));
        for player in (0..Input::PLAYERS).filter(|&player| self.deck.settings().rumble && console.rumble(player).0 > 0)
        {
            let (strength, ticks) = console.rumble(player);
            self.page.rumble(player, f32::from(strength) / 100.0, u32::from(ticks) * 1000 / TICKS_PER_SECOND);
        }
        let Some(game) = flow(console.game()).filter(|_| console.events().contains(&"save".into())) else { return };
        if let Err(message) = self.page.update(&progress_key(console.rom()), |old| game.progress().after(old)) {
            self.deck.announce(&message, 6 * TICKS_PER_SECOND);
        }
    }

    /// Gives what to tell the player, either way.
    fn run(&mut self, chore: Chore) -> Result<Option<String>, String> {
        let said = |error: std::io::Error| error.to_string();
        match chore {
            Chore::Settings => self.page.update(SETTINGS, |_| self.deck.settings().clone())?,
            Chore::Screenshot => self.page.offer("tilebeam.png", encode_png(&self.deck.screenshot()).map_err(said)?),
            Chore::Gif => self.page.offer("tilebeam.gif", self.deck.film()(Vec::new()).map_err(said)?),
            // The lab has no use for states, and the runtime is smaller without its code for them.
            Chore::SaveState(number) | Chore::LoadState(number) => {
                let Some(deck) = (&mut self.deck as &mut dyn Any).downcast_mut() else { return Ok(None) };
                let act = if chore == Chore::SaveState(number) { Slots::save } else { Slots::load };
                return act(&mut self.slots, &self.page, deck, number).map(Some);
            }
            Chore::Quit => return Ok(Some("Close the page to quit".into())),
        }
        Ok(None)
    }
}
