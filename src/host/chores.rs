//! The things that a player asks for that take files.

use std::error::Error;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::PathBuf;
use std::thread::JoinHandle;

use super::locker::{Locker, write_bytes};
use crate::capture::save_png;
use crate::console::Game;
use crate::deck::{Chore, Deck};
use crate::pace::TICKS_PER_SECOND;

/// What to tell the player, which may be nothing.
type Outcome = Result<String, Box<dyn Error + Send + Sync>>;

pub(super) struct Chores {
    pub locker: Option<Locker>,
    filming: Option<JoinHandle<Outcome>>,
}

fn unused_name(ending: &str) -> PathBuf {
    (1..)
        .map(|number| PathBuf::from(format!("tilebeam-{number:03}.{ending}")))
        .find(|path| !path.exists())
        .unwrap_or_default()
}

pub(super) fn tell<G: Game>(deck: &mut Deck<G>, outcome: Outcome) {
    match outcome {
        Ok(message) if message.is_empty() => {}
        Ok(message) => deck.announce(&message, 2 * TICKS_PER_SECOND),
        Err(error) => {
            eprintln!("warning: {error}");
            deck.announce(&error.to_string(), 6 * TICKS_PER_SECOND);
        }
    }
}

impl Chores {
    pub(super) fn new(locker: Option<Locker>) -> Self {
        Self { locker, filming: None }
    }

    pub(super) fn run<G: Game>(&mut self, deck: &mut Deck<G>, chore: Chore) -> Outcome {
        let slot = |slot| {
            self.locker
                .as_ref()
                .map(|locker| locker.slot(deck.console().rom(), slot))
                .ok_or("there is no folder for save states")
        };
        match chore {
            Chore::Settings => Ok(self
                .locker
                .iter()
                .try_for_each(|locker| locker.save_settings(deck.settings()))
                .map(|()| String::new())?),
            Chore::SaveState(number) => {
                Ok(write_bytes(&slot(number)?, &deck.save_state()).map(|()| format!("Saved in slot {number}"))?)
            }
            Chore::LoadState(number) => {
                let path = slot(number)?;
                if !path.exists() {
                    return Ok(format!("Slot {number} is empty"));
                }
                let named = |error: &dyn Error| format!("{}: {error}", path.display());
                let bytes = std::fs::read(&path).map_err(|error| named(&error))?;
                let caveat = deck.load_state(&bytes).map_err(|error| named(&error))?;
                Ok(caveat.map_or(format!("Loaded slot {number}"), String::from))
            }
            Chore::Screenshot => {
                let path = unused_name("png");
                save_png(&deck.screenshot(), &path).map_err(|error| format!("{}: {error}", path.display()))?;
                Ok(format!("Saved {}", path.display()))
            }
            Chore::Gif if self.filming.is_none() => {
                let (film, path) = (deck.film(), unused_name("gif"));
                let film = move |path: &PathBuf| film(BufWriter::new(File::create_new(path)?))?.flush();
                let named = move || {
                    film(&path)
                        .map(|()| format!("Saved {}", path.display()))
                        .map_err(|error| format!("{}: {error}", path.display()).into())
                };
                self.filming = Some(std::thread::Builder::new().name("gif".into()).spawn(named)?);
                Ok("Saving a GIF…".into())
            }
            Chore::Gif | Chore::Quit => Ok(String::new()),
        }
    }

    /// How the GIF turned out, once it has. With `wait`, that is now.
    pub(super) fn finished(&mut self, wait: bool) -> Option<Outcome> {
        self.filming.take_if(|filming| wait || filming.is_finished())?.join().ok()
    }
}
