//! The browser's `localStorage`, as a [`Storage`]. It holds only text, so save states go in as Base64.

use std::io;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::page::Page;
use crate::frontend::{Export, Storage, StorageError, StorageKey};

/// A browser refuses when its quota is used up, and in a frame that is denied storage.
fn refused<E>(_: E) -> io::Error {
    io::Error::other("this browser will not keep the save")
}

impl Storage for Page {
    fn name(&self, key: &StorageKey) -> String {
        match key {
            StorageKey::Settings => "tilebeam/settings".into(),
            StorageKey::Progress { folder } => format!("tilebeam/{folder}/progress"),
            StorageKey::Slot { folder, number } => format!("tilebeam/{folder}/slot-{number}"),
            StorageKey::Corrections { map } => format!("tilebeam/corrections/{map:016x}"),
            StorageKey::File(path) => format!("tilebeam/files/{}", path.display()),
        }
    }

    fn read(&self, key: &StorageKey) -> io::Result<Option<Vec<u8>>> {
        let Some(text) = Page::read(self, &self.name(key)) else { return Ok(None) };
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
        Page::write(self, &self.name(key), &text).map_err(refused)
    }

    fn set_aside(&mut self, key: &StorageKey) -> io::Result<String> {
        let name = self.name(key);
        let text = Page::read(self, &name).unwrap_or_default();
        let mut number = 1;
        loop {
            let aside = format!("{name}.damaged-{number}");
            if Page::read(self, &aside).is_none() {
                Page::write(self, &aside, &text).map_err(refused)?;
                self.remove(&name).map_err(refused)?;
                return Ok(aside);
            }
            number += 1;
        }
    }

    fn export(&mut self, export: Export) -> Result<(), StorageError> {
        let name = format!("tilebeam.{}", export.extension);
        match (export.encode)() {
            Ok(bytes) => self.download(&name, bytes),
            Err(cause) => return Err(StorageError::Io { name, cause }),
        }
        Ok(())
    }
}
