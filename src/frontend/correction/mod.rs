//! The screen on which a player puts a wrong guess right.
//!
//! It belongs to the frontend, and the game stands still behind it. Each change is written to the map's corrections, and
//! the level is imported again with them, away from the frame's thread. On closing, the game is powered on afresh in the
//! corrected level, so that a recording of it plays back like any other.
//!
//! `editor` holds what the player has chosen, `panel` lays out the buttons and `view` draws. `preview` is the level as
//! the corrections make it, `keeping` stores them, and `stuck` decides when to offer the screen.

mod editor;
mod keeping;
mod panel;
mod preview;
mod stuck;
mod view;

use std::collections::BTreeMap;
use std::sync::mpsc::{self, Receiver, TryRecvError};

pub(super) use editor::Editor;
use editor::{Exit, Wish};
use preview::Preview;
use stuck::StuckDetector;

use super::{Frontend, Host, Storage};
use crate::console::{Console, Game};
use crate::flow::Flow;
use crate::import::{LoadError, Report, Workbench};
use crate::pace::TICKS_PER_SECOND;
use crate::replay::{Resumption, Setup};
use crate::rom::Rom;

const OFFER_TICKS: u32 = 6 * TICKS_PER_SECOND;

/// The files of corrections, by the names of their maps.
type Files = BTreeMap<String, String>;

/// What has been imported in the background.
enum Imported {
    Preview(Box<Preview>),
    Game(Rom, Exit),
}

/// What the frontend keeps for a game that takes corrections.
pub(super) struct Correcting<G> {
    workbench: Workbench,
    power_on: fn(&Setup, &Rom) -> Console<G>,
    /// The import that is under way.
    import: Option<Receiver<Result<Imported, LoadError>>>,
    stuck: StuckDetector,
}

impl Frontend<Flow> {
    /// Lets the player correct the running game, if its report says that it is one that takes corrections. Any that the
    /// storage has kept, because they could not lie beside their maps, are applied at once.
    pub fn offer_corrections(&mut self, report: &Report, storage: &impl Storage) {
        self.correcting = None;
        let Some(workbench) = report.workbench.clone() else { return };
        let rom = self.console.rom().clone();
        let mut files = rom.contents().corrections.clone();
        files.extend(keeping::kept_elsewhere(&workbench, storage));
        if files != rom.contents().corrections {
            match workbench.reload(&rom.stage().name, files) {
                Ok(rom) => self.change_game(self.history.setup.power_on(&rom), self.history.setup.clone()),
                Err(error) => self.show_warning(&error),
            }
        }
        self.correcting =
            Some(Correcting { workbench, power_on: Setup::power_on, import: None, stuck: StuckDetector::default() });
    }
}

impl<G: Game> Frontend<G> {
    /// Whether the screen for corrections is open.
    pub fn is_correcting(&self) -> bool {
        self.overlay.editor.is_some()
    }

    /// Whether a level that takes corrections is on the screen.
    pub(super) fn can_correct(&self) -> bool {
        self.correcting.is_some()
            && !self.is_online()
            && self.console.view().is_some()
            && self
                .console
                .game()
                .tools()
                .is_some_and(|tools| tools.describe_level(self.console.rom(), Default::default()).is_some())
    }

    /// Opens the screen, or if it is open, closes it.
    pub(super) fn toggle_editor(&mut self) {
        if let Some(editor) = &mut self.overlay.editor {
            return editor.leave(Exit::PlayOn);
        }
        if !self.can_correct() {
            return;
        }
        let hero = self.console.game().hero().map(|hero| hero.rect.feet());
        self.overlay.close();
        self.overlay.editor = Some(Editor::new(self.console.rom(), hero, self.console.view().unwrap_or_default()));
        self.controls.ignore_until_released(&self.settings);
        self.announce("", 0);
    }

    /// Offers the screen after a tick of play, if the player seems to be stuck.
    pub(super) fn offer_help_if_stuck(&mut self) {
        let Some(correcting) = &mut self.correcting else { return };
        if correcting.stuck.is_stuck(&self.console) {
            let way = if self.controls.has_keyboard {
                "Press F, or open the options,"
            } else {
                "Press Start and open the options"
            };
            self.notice.show(&format!("Stuck? We may have guessed wrong. {way} to correct this level."), OFFER_TICKS);
        }
    }

    /// Takes in an import that has finished, stores what has changed, and starts the import that is wanted next.
    pub(super) fn serve_editor(&mut self, host: &mut impl Host<G>) {
        self.take_import();
        let Some(correcting) = &mut self.correcting else { return };
        let Some(editor) = &mut self.overlay.editor else { return };
        for map in editor.take_unsaved() {
            editor.status = match keeping::store(&correcting.workbench, host.storage(), &map) {
                Ok(name) => format!("Saved in {name}"),
                Err(error) => format!("Not saved: {error}"),
            };
            host.log(&editor.status);
        }
        if correcting.import.is_some() {
            return;
        }

        let Some(wish) = editor.take_wish() else { return };
        let files = editor.files();
        let rom = self.console.rom().clone();
        if matches!(wish, Wish::Leave(Exit::PlayOn)) && files == rom.contents().corrections {
            return self.close_editor();
        }
        let workbench = correcting.workbench.clone();
        let hero = editor.hero;
        let (sender, receiver) = mpsc::channel();
        correcting.import = Some(receiver);
        host.in_background(Box::new(move || {
            let imported = match wish {
                Wish::Preview => {
                    Preview::load(&workbench, &rom, files, hero).map(|preview| Imported::Preview(Box::new(preview)))
                }
                Wish::Leave(exit) => workbench.reload(&rom.stage().name, files).map(|rom| Imported::Game(rom, exit)),
            };
            // Nobody is listening if the game has been changed for another meanwhile.
            let _ = sender.send(imported);
        }));
        self.take_import();
    }

    fn take_import(&mut self) {
        let Some(correcting) = &mut self.correcting else { return };
        let imported = match correcting.import.as_ref().map(Receiver::try_recv) {
            None | Some(Err(TryRecvError::Empty)) => return,
            Some(received) => received.ok(),
        };
        correcting.import = None;
        let Some(editor) = &mut self.overlay.editor else { return };
        match imported {
            Some(Ok(Imported::Preview(preview))) => editor.show(*preview),
            Some(Ok(Imported::Game(rom, exit))) => self.play_corrected(&rom, exit),
            Some(Err(error)) if editor.can_take_back() => editor.take_back_because(&error),
            Some(Err(error)) => {
                self.close_editor();
                self.show_warning(&error);
            }
            None => self.close_editor(),
        }
    }

    fn close_editor(&mut self) {
        self.overlay.editor = None;
        self.controls.ignore_until_released(&self.settings);
    }

    /// Powers the game on in the corrected level, with the hero where he was if the player is to play on.
    fn play_corrected(&mut self, rom: &Rom, exit: Exit) {
        let Some(editor) = self.overlay.editor.take() else { return };
        let game = self.console.game();
        let ticks = game.tools().and_then(|tools| tools.level_ticks()).unwrap_or(0).try_into().unwrap_or(u32::MAX);
        let resumption =
            editor.place_to_resume(rom).filter(|_| exit == Exit::PlayOn).map(|feet| Resumption { feet, ticks });

        let mut setup = Setup { resumption, level: Some(rom.stage().name.clone()), ..self.history.setup.clone() };
        setup.progress = game.save_progress().unwrap_or_default();
        self.power_on_again(rom, setup);
        self.notice.show_briefly(&editor.status);
    }

    fn power_on_again(&mut self, rom: &Rom, setup: Setup) {
        let Some(mut correcting) = self.correcting.take() else { return };
        self.change_game((correcting.power_on)(&setup, rom), setup);
        correcting.stuck = StuckDetector::default();
        self.correcting = Some(correcting);
    }

    /// Goes back to power-on. A level that was resumed after a correction goes back to its real start.
    pub(super) fn restart_from_the_beginning(&mut self) {
        self.restart();
        if self.history.setup.resumption.is_some() {
            let rom = self.console.rom().clone();
            self.power_on_again(&rom, Setup { resumption: None, ..self.history.setup.clone() });
        }
    }
}
