//! What the player has asked for that needs the host: saving, loading, exporting and quitting.
//!
//! A key press comes with no host at hand, so it only queues a [`Request`]. The queue is served once a frame.

use std::collections::VecDeque;
use std::fmt::Display;

use super::autosave::Autosave;
use super::storage::{Export, Storage, StorageError, StorageKey};
use super::{Frontend, Host, Settings, saves};
use crate::capture::encode_png;
use crate::console::{Game, Progress};
use crate::pace::TICKS_PER_SECOND;

pub(super) const MESSAGE_TICKS: u32 = 2 * TICKS_PER_SECOND;
const WARNING_TICKS: u32 = 6 * TICKS_PER_SECOND;

/// Something that the player has asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    /// Leave the game.
    Quit,
    /// Store the settings, which have changed.
    SaveSettings,
    /// Export the picture.
    Screenshot,
    /// Export the last ten seconds.
    Gif,
    /// Save the game in this slot, counting from 1.
    SaveState(u8),
    /// Load the game from this slot.
    LoadState(u8),
}

pub(super) struct Requests {
    queue: VecDeque<Request>,
    /// Whether the Escape key may ask to quit.
    pub can_quit: bool,
    /// Whether the game's `save` event is obeyed.
    saves_progress: bool,
    /// The game's progress as it was last stored, or as it was after the game last went back in time. What differs from
    /// this is what the game has achieved. It is `None` until the next tick.
    pub progress_base: Option<Progress>,
    /// The settings as they were last read or stored.
    pub settings_base: Settings,
    autosave: Autosave,
}

impl Default for Requests {
    fn default() -> Self {
        Self {
            queue: VecDeque::new(),
            can_quit: true,
            saves_progress: true,
            progress_base: None,
            settings_base: Settings::default(),
            autosave: Autosave::default(),
        }
    }
}

impl Requests {
    pub(super) fn push(&mut self, request: Request) {
        self.queue.push_back(request);
    }
}

impl<G: Game> Frontend<G> {
    /// Takes the oldest request from the queue, without serving it.
    pub fn next_request(&mut self) -> Option<Request> {
        self.requests.queue.pop_front()
    }

    /// Does what the player has asked for, and tells them how it went. Each frame does this, and so should a host that
    /// gets no frames, as a hidden window does.
    pub fn serve_requests(&mut self, host: &mut impl Host<G>) {
        while let Some(request) = self.next_request() {
            if let Err(error) = self.serve(host, request) {
                self.warn(host, &error);
            }
        }
        self.serve_editor(host);
        self.poll_slots(host);
        let now = host.now();
        let saved = self.requests.autosave.poll(host.storage(), now);
        self.warn_if_unsaved(host, saved);
        while let Some(export) = host.storage().finished_export() {
            match export {
                Ok(name) => self.notice.show(&format!("Saved {name}"), MESSAGE_TICKS),
                Err(error) => self.warn(host, &error),
            }
        }
    }

    fn serve(&mut self, host: &mut impl Host<G>, request: Request) -> Result<(), StorageError> {
        match request {
            Request::Quit => {
                self.say_goodbye();
                self.finish_saving(host);
                host.quit(self);
            }
            Request::SaveSettings => {
                saves::save_settings(host.storage(), &self.settings, &self.requests.settings_base)?;
                self.requests.settings_base = self.settings.clone();
            }
            Request::Screenshot => {
                let picture = self.screenshot();
                host.storage().export(Export { extension: "png", encode: Box::new(move || encode_png(&picture)) })?;
            }
            Request::Gif => {
                host.storage().export(Export { extension: "gif", encode: Box::new(self.gif_encoder()) })?;
                self.notice.show("Saving a GIF…", MESSAGE_TICKS);
            }
            Request::SaveState(number) => self.save_slot(host, number),
            Request::LoadState(number) => self.load_slot(host, number)?,
        }
        Ok(())
    }

    /// Says whether the game's progress is to be stored. It is not the player's when a file presses the buttons.
    pub fn set_saves_progress(&mut self, saves_progress: bool) {
        self.requests.saves_progress = saves_progress;
    }

    /// Has the game's progress stored soon, as its `save` event asks.
    pub(super) fn save_progress(&mut self) {
        let Some(progress) =
            self.console.game().save_progress().filter(|_| self.requests.saves_progress && self.is_own_game())
        else {
            return;
        };
        let base = self.requests.progress_base.replace(progress.clone()).unwrap_or_default();
        self.requests.autosave.add(StorageKey::progress(self.console.rom()), base, progress);
    }

    /// Waits until all progress and states have been stored. A host calls this when there may be no more frames.
    pub fn finish_saving(&mut self, host: &mut impl Host<G>) {
        self.finish_saving_slot(host);
        let saved = self.requests.autosave.finish(host.storage());
        self.warn_if_unsaved(host, saved);
    }

    fn warn_if_unsaved(&mut self, host: &mut impl Host<G>, saved: Result<(), StorageError>) {
        if let Err(error) = saved {
            self.warn(host, &format_args!("your progress could not be saved: {error}"));
        }
    }

    /// Logs a warning, and shows it over the picture too, since a player may never see the log.
    pub(super) fn warn(&mut self, host: &mut impl Host<G>, warning: &dyn Display) {
        host.log(&format!("warning: {warning}"));
        self.show_warning(warning);
    }

    /// Shows a warning over the picture, for long enough to be read.
    pub fn show_warning(&mut self, warning: &dyn Display) {
        self.notice.show(&warning.to_string(), WARNING_TICKS);
    }
}
