//! Decodes the forms in which Tiled writes cells: CSV, and Base64 that may be compressed with zlib, gzip or zstd.
//!
//! Each form is a list of global tile ids, row by row.

use std::io::{self, Read};

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use flate2::bufread::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use super::tables::Variants;
use crate::import::limits::TILE_VARIANTS;
use crate::import::log::quoted;
use crate::import::tiled::gid;
use crate::math::{Grid, Point, Rect};

const GZIP_SIGNATURE: [u8; 2] = [0x1f, 0x8b];
/// Data is decompressed this much at a time, so that a stream with too many cells is stopped before it fills memory.
const BLOCK_BYTES: usize = 1 << 12;
const MAX_GID: u64 = u32::MAX as u64;

/// Its message follows the name of whatever holds the text.
#[derive(Debug, thiserror::Error)]
#[error("is not valid Base64: {0}")]
pub(super) struct Base64Error(base64::DecodeError);

/// What is wrong with a layer's data. Each message follows the layer's name.
#[derive(Debug, thiserror::Error)]
pub(super) enum CellError {
    #[error("has the encoding {}, which is neither csv nor base64", quoted(.0))]
    UnknownEncoding(String),
    #[error("has the compression {}; only Base64 takes zlib, gzip or zstd", quoted(.0))]
    UnknownCompression(String),
    #[error(transparent)]
    Base64(#[from] Base64Error),
    #[error("has compressed data that is damaged: {0}")]
    Damaged(#[from] io::Error),
    #[error("has data that ends in the middle of a cell")]
    PartialCell,
    #[error("has {} for the cell at {},{}, which is not a tile id", quoted(.word), .cell.x, .cell.y)]
    NotATileId { word: String, cell: Point },
    #[error("has {count} cells, but is {}×{}, which needs {}", .area.w, .area.h, .area.area())]
    TooFewCells { count: u64, area: Rect },
    #[error("has more cells than the {}×{} that it says", .area.w, .area.h)]
    TooManyCells { area: Rect },
    #[error("uses more than {TILE_VARIANTS} different tiles")]
    TooManyVariants,
}

/// Decodes Base64, which may be broken into lines and may lack its padding.
pub(super) fn decode_base64(text: &str) -> Result<Vec<u8>, Base64Error> {
    let text = text.trim();
    let decoded = if text.contains(char::is_whitespace) {
        STANDARD_PAD_INDIFFERENT.decode(text.split_whitespace().collect::<String>())
    } else {
        STANDARD_PAD_INDIFFERENT.decode(text)
    };
    decoded.map_err(Base64Error)
}

/// Fills one rectangle of a grid with the variants of the tiles that a text lists.
pub(super) struct CellDecoder<'a> {
    cells: &'a mut Grid<u32>,
    variants: &'a mut Variants,
    area: Rect,
    /// How many cells have been decoded.
    count: u64,
    next_cell: Point,
    /// Tiles come in runs, so remembering the last one saves most searches for a variant.
    last_gid: u32,
    last_variant: u32,
}

impl<'a> CellDecoder<'a> {
    pub(super) fn new(cells: &'a mut Grid<u32>, variants: &'a mut Variants, area: Rect) -> Self {
        Self { cells, variants, area, count: 0, next_cell: area.corner(), last_gid: 0, last_variant: 0 }
    }

    pub(super) fn decode(mut self, text: &str, encoding: &str, compression: &str) -> Result<(), CellError> {
        match (encoding, compression) {
            ("csv" | "", "") => self.read_csv(text)?,
            ("base64", "") => self.read_binary(decode_base64(text)?.as_slice())?,
            ("base64", "zlib" | "gzip") => {
                let bytes = decode_base64(text)?;
                // Tiled tells the two apart by their content, whichever is named.
                if bytes.starts_with(&GZIP_SIGNATURE) {
                    self.read_binary(GzDecoder::new(bytes.as_slice()))?;
                } else {
                    self.read_binary(ZlibDecoder::new(bytes.as_slice()))?;
                }
            }
            ("base64", "zstd") => {
                let bytes = decode_base64(text)?;
                let stream = StreamingDecoder::new(bytes.as_slice()).map_err(io::Error::other)?;
                self.read_binary(stream)?;
            }
            ("csv" | "base64", _) => return Err(CellError::UnknownCompression(compression.into())),
            _ => return Err(CellError::UnknownEncoding(encoding.into())),
        }
        if self.count < self.area.area() {
            return Err(CellError::TooFewCells { count: self.count, area: self.area });
        }
        Ok(())
    }

    /// Reads numbers that are separated by commas or white space.
    ///
    /// A layer may have millions, so this is a state machine that looks at each byte once.
    fn read_csv(&mut self, text: &str) -> Result<(), CellError> {
        // This is the value of the digits so far, or `None` between two numbers.
        let mut number: Option<u64> = None;
        let mut is_negative = false;
        let mut is_in_fraction = false;
        let mut is_after_comma = false;
        // The added space ends the last number.
        for (offset, byte) in text.bytes().chain([b' ']).enumerate() {
            match (byte, number) {
                // Scripts that keep all numbers as floats write `1.0`.
                (b'.', Some(_)) if !is_in_fraction => is_in_fraction = true,
                (b'0', _) if is_in_fraction => {}
                (b'0'..=b'9', None | Some(..=MAX_GID)) if !is_in_fraction => {
                    number = Some(number.unwrap_or(0) * 10 + u64::from(byte - b'0'));
                }
                // Some exporters write a flipped id as a signed number.
                (b'-', None) if !is_negative => is_negative = true,
                (b',' | b' ' | b'\t' | b'\r' | b'\n', Some(magnitude @ ..=MAX_GID)) => {
                    let magnitude = magnitude as u32;
                    self.push(if is_negative { magnitude.wrapping_neg() } else { magnitude })?;
                    number = None;
                    is_negative = false;
                    is_in_fraction = false;
                    is_after_comma = byte == b',';
                }
                (b' ' | b'\t' | b'\r' | b'\n', None) if !is_negative => {}
                // White space may come between a number and its comma.
                (b',', None) if !is_after_comma && !is_negative && self.count > 0 => is_after_comma = true,
                _ => return Err(CellError::NotATileId { word: field_at(text, offset).into(), cell: self.next_cell }),
            }
        }
        Ok(())
    }

    /// Reads ids of four bytes each, with the lowest byte first.
    fn read_binary(&mut self, mut stream: impl Read) -> Result<(), CellError> {
        let mut block = Vec::with_capacity(BLOCK_BYTES);
        loop {
            block.clear();
            stream.by_ref().take(BLOCK_BYTES as u64).read_to_end(&mut block)?;
            if block.is_empty() {
                return Ok(());
            }
            let (gids, remainder) = block.as_chunks();
            if !remainder.is_empty() {
                return Err(CellError::PartialCell);
            }
            for &gid in gids {
                self.push(u32::from_le_bytes(gid))?;
            }
        }
    }

    /// Puts a tile in the next cell.
    #[inline]
    fn push(&mut self, gid: u32) -> Result<(), CellError> {
        if self.count == self.area.area() {
            return Err(CellError::TooManyCells { area: self.area });
        }
        if !gid::is_empty(gid) {
            if gid != self.last_gid {
                let Some(variant) = self.variants.intern(gid) else { return Err(CellError::TooManyVariants) };
                self.last_gid = gid;
                self.last_variant = variant;
            }
            self.cells.set(self.next_cell, self.last_variant);
        }
        self.count += 1;
        self.next_cell.x += 1;
        if self.next_cell.x == self.area.right() {
            self.next_cell = Point::new(self.area.x, self.next_cell.y + 1);
        }
        Ok(())
    }
}

/// Returns the text between the commas on either side of an offset.
fn field_at(csv: &str, offset: usize) -> &str {
    let before = &csv[..csv.floor_char_boundary(offset)];
    let start = before.rfind(',').map_or(0, |comma| comma + 1);
    csv[start..].split(',').next().unwrap_or_default().trim()
}
