//! The browser's `localStorage`, as a [`Storage`]. It holds only text, so save states go in as Base64.

use std::io;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::page::Page;
use crate::frontend::{Export, Storage, StorageError, StorageKey, folder_of_saves};
use crate::rom::Rom;

/// Release 1 kept the settings of all the games on an origin under this key.
const SHARED_SETTINGS: &str = "tilebeam/settings";

/// One game's part of the storage. All the games on a site such as itch.io share it, so even settings are kept apart.
pub(super) struct PageStorage {
    pub page: Page,
    /// Every key of this game begins with this.
    pub folder: String,
}

impl PageStorage {
    pub(super) fn new(page: Page, rom: &Rom) -> Self {
        let storage = Self { page, folder: format!("tilebeam/{}/", folder_of_saves(rom)) };
        let own_settings = storage.name(&StorageKey::Settings);
        if storage.page.read(&own_settings).is_none()
            && let Some(shared) = storage.page.read(SHARED_SETTINGS)
        {
            // If the browser refuses, the player is told when he next changes a setting.
            storage.page.write(&own_settings, &shared).ok();
        }
        storage
    }
}

/// A browser refuses when its quota is used up, and in a frame that is denied storage.
fn refused<E>(_: E) -> io::Error {
    io::Error::other("this browser will not keep the save")
}

impl Storage for PageStorage {
    fn name(&self, key: &StorageKey) -> String {
        match key {
            StorageKey::Settings => format!("{}settings", self.folder),
            StorageKey::Progress { folder } => format!("tilebeam/{folder}/progress"),
            StorageKey::Slot { folder, number } => format!("tilebeam/{folder}/slot-{number}"),
            StorageKey::Corrections { map } => format!("tilebeam/corrections/{map:016x}"),
            StorageKey::File(path) => format!("tilebeam/files/{}", path.display()),
        }
    }

    fn read(&self, key: &StorageKey) -> io::Result<Option<Vec<u8>>> {
        let Some(text) = self.page.read(&self.name(key)) else { return Ok(None) };
        match key {
            StorageKey::Slot { .. } => BASE64_STANDARD.decode(text).map(Some).map_err(io::Error::other),
            _ => Ok(Some(text.into_bytes())),
        }
    }

    fn write(&mut self, key: &StorageKey, bytes: &[u8]) -> io::Result<()> {
        let text = match key {
            StorageKey::Slot { .. } => BASE64_STANDARD.encode(bytes),
            _ => String::from_utf8_lossy(bytes).into_owned(),
        };
        self.page.write(&self.name(key), &text).map_err(refused)
    }

    fn set_aside(&mut self, key: &StorageKey) -> io::Result<String> {
        let name = self.name(key);
        let text = self.page.read(&name).unwrap_or_default();
        let mut number = 1;
        loop {
            let aside = format!("{name}.damaged-{number}");
            if self.page.read(&aside).is_none() {
                self.page.write(&aside, &text).map_err(refused)?;
                self.page.remove(&name).map_err(refused)?;
                return Ok(aside);
            }
            number += 1;
        }
    }

    fn export(&mut self, export: Export) -> Result<(), StorageError> {
        let name = format!("tilebeam.{}", export.extension);
        match (export.encode)() {
            Ok(bytes) => self.page.download(&name, bytes),
            Err(cause) => return Err(StorageError::Io { name, cause }),
        }
        Ok(())
    }
}
