//! Reads the fields of an Aseprite file one after another. Its numbers are little-endian.

use super::{AsepriteError, Result};

/// The bytes that have yet to be read.
#[derive(Clone, Copy)]
pub(super) struct Fields<'a>(pub &'a [u8]);

impl<'a> Fields<'a> {
    pub(super) fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        self.0.split_off(..count).ok_or(AsepriteError::Damaged)
    }

    pub(super) fn bytes<const N: usize>(&mut self) -> Result<[u8; N]> {
        self.take(N)?.try_into().map_err(|_| AsepriteError::Damaged)
    }

    pub(super) fn u8(&mut self) -> Result<u8> {
        self.bytes().map(u8::from_le_bytes)
    }

    pub(super) fn u16(&mut self) -> Result<u16> {
        self.bytes().map(u16::from_le_bytes)
    }

    pub(super) fn i16(&mut self) -> Result<i16> {
        self.bytes().map(i16::from_le_bytes)
    }

    pub(super) fn u32(&mut self) -> Result<u32> {
        self.bytes().map(u32::from_le_bytes)
    }

    pub(super) fn text(&mut self) -> Result<String> {
        let length = self.u16()?;
        Ok(String::from_utf8_lossy(self.take(length.into())?).into_owned())
    }

    /// Takes a frame or a chunk. Each starts with its size, which counts those four bytes too.
    pub(super) fn block(&mut self) -> Result<Self> {
        let size = self.u32()?.checked_sub(4).ok_or(AsepriteError::Damaged)?;
        self.take(size as usize).map(Self)
    }
}
