//! Decodes the cells of tile layers, in every encoding, into grids.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use rustc_hash::FxHashMap;

use super::{LayerInfo, Node, Tables};
use crate::import::limits;
use crate::import::log::{Log, Logged, quoted};
use crate::import::tiled::gid;
use crate::math::{Grid, Point, Rect};

/// The bits of a global tile id that are not flips.
pub(super) const ID_BITS: u32 = (1 << 28) - 1;

/// The squares in which a [`Grid`] takes memory.
const PAGE: Point = Point::splat(16);

/// Numbers the global tile ids that a map uses, flips and all, so that later passes can index rather than search.
pub(in crate::import) struct Variants {
    /// Number 0 is the empty cell.
    pub gids: Vec<u32>,
    numbers: FxHashMap<u32, u32>,
}

impl Default for Variants {
    fn default() -> Self {
        Self { gids: vec![0], numbers: FxHashMap::default() }
    }
}

impl Variants {
    fn number(&mut self, gid: u32) -> Result<u32, String> {
        if let Some(&number) = self.numbers.get(&gid) {
            return Ok(number);
        }
        if self.gids.len() > limits::TILE_VARIANTS {
            return Err(format!("uses more than {} different tiles", limits::TILE_VARIANTS));
        }
        self.gids.push(gid);
        Ok(*self.numbers.entry(gid).or_insert(self.gids.len() as u32 - 1))
    }
}

/// Moves each layer's data to the tables, leaving its index as the layer's id.
pub(super) fn lift(log: &mut Log, map: &mut Node, tables: &mut Tables) -> Logged<()> {
    let map_size = Point::new(map.number("width").unwrap_or(0), map.number("height").unwrap_or(0));
    let infinite = map.get("infinite") == Some("1");
    let mut layers = 0;
    let mut groups = 0;
    let mut cells = 0;
    let mut spread = 0;
    let mut padding = 0;
    // Everything is measured before anything is decoded, so that an oversized map costs nothing.
    each_layer(map, &mut |layer| {
        layers += u64::from(layer.name != "group");
        log.limit(layer.place, "layers", layers, limits::LAYERS as u64)?;
        groups += u64::from(layer.name == "group");
        log.limit(layer.place, "groups", groups, limits::GROUPS as u64)?;
        let areas = stretches(layer, map_size);
        let own = areas.iter().map(|area| area.area()).sum();
        let bounds = areas.iter().copied().fold(Rect::default(), Rect::union);
        let paged =
            |area: &Rect| area.shifted(-bounds.corner()).cells(PAGE).area() * Rect::at(Point::ZERO, PAGE).area();
        padding += areas.iter().map(paged).sum::<u64>().saturating_sub(own);
        cells += own;
        spread += bounds.area();
        log.limit(
            layer.place,
            format_args!("cells in layer {}", quoted(layer.get("name").unwrap_or_default())),
            own,
            limits::LAYER_CELLS,
        )?;
        log.limit(layer.place, "cells in all layers", cells, limits::MAP_CELLS)?;
        log.limit(layer.place, "unused cells around narrow chunks and layers", padding, limits::PADDING_CELLS)?;
        log.limit(layer.place, "cells between the layers' furthest chunks", spread, limits::SPREAD_CELLS)
    })?;
    each_layer(map, &mut |layer| {
        let areas = stretches(layer, map_size);
        let name = quoted(layer.get("name").unwrap_or_default());
        let mut cells = Grid::new(areas.iter().copied().fold(Rect::default(), Rect::union));
        let sized = ["width", "height"].iter().all(|side| layer.get(side) != Some(""));
        if layer.name == "layer" && areas.is_empty() && !infinite {
            log.warn(layer.place, format!("layer {name} has no cells, and is taken to be empty"), "");
        }
        if let Some(data) = layer.take_child("data").filter(|_| sized) {
            let parts = if data.children.is_empty() { std::slice::from_ref(&data) } else { &data.children };
            for (part, &area) in parts.iter().zip(&areas) {
                let mut writer = Writer {
                    cells: &mut cells,
                    variants: &mut tables.variants,
                    area,
                    count: 0,
                    at: area.corner(),
                    last: (0, 0),
                };
                if let Err(cause) = writer.decode(&data, &part.text) {
                    log.error(part.place, format!("layer {name} {cause}"), "");
                    break;
                }
            }
        }
        layer.set("id", tables.layers.len());
        for name in ["width", "height"] {
            layer.set(name, 0);
        }
        tables.layers.push(LayerInfo { place: layer.place, cells });
        Ok(())
    })
}

fn each_layer(parent: &mut Node, visit: &mut dyn FnMut(&mut Node) -> Logged<()>) -> Logged<()> {
    parent.children.iter_mut().filter(|child| child.is_layer()).try_for_each(|layer| {
        visit(layer)?;
        each_layer(layer, visit)
    })
}

/// The cells that each of the layer's chunks covers, or that its one piece of data does.
fn stretches(layer: &Node, map_size: Point) -> Vec<Rect> {
    let Some(data) = layer.children.iter().find(|child| child.name == "data") else { return Vec::new() };
    let area = |node: &Node, size: Point| {
        let side = |name, stated| node.get(name).map_or(stated, |side| side.parse().unwrap_or(0));
        Rect::new(side("x", 0), side("y", 0), side("width", size.x), side("height", size.y))
    };
    let whole = area(layer, map_size);
    match &data.children[..] {
        // An empty layer of an infinite map has no chunks.
        [] if data.text.trim().is_empty() => Vec::new(),
        [] => vec![whole],
        chunks => chunks.iter().map(|chunk| area(chunk, Point::ZERO).shifted(whole.corner())).collect(),
    }
}

pub(super) fn base64(text: &str) -> Result<Vec<u8>, String> {
    let text = text.trim();
    let decoded = if text.contains(char::is_whitespace) {
        STANDARD_PAD_INDIFFERENT.decode(text.split_whitespace().collect::<String>())
    } else {
        STANDARD_PAD_INDIFFERENT.decode(text)
    };
    decoded.map_err(|error| format!("is not valid Base64: {error}"))
}

struct Writer<'a> {
    cells: &'a mut Grid<u32>,
    variants: &'a mut Variants,
    area: Rect,
    count: u64,
    at: Point,
    /// The last global id and its number.
    last: (u32, u32),
}

impl Writer<'_> {
    fn decode(&mut self, data: &Node, text: &str) -> Result<(), String> {
        match (data.get("encoding").unwrap_or("csv"), data.get("compression").unwrap_or_default()) {
            ("csv" | "", "") => self.csv(text)?,
            ("base64", "") => self.binary(&base64(text)?[..])?,
            ("base64", "zlib" | "gzip") => match base64(text)? {
                // Tiled tells the two apart by their content, whichever is named.
                bytes if bytes.starts_with(&[0x1f, 0x8b]) => {
                    self.binary(flate2::bufread::GzDecoder::new(&bytes[..]))?
                }
                bytes => self.binary(flate2::bufread::ZlibDecoder::new(&bytes[..]))?,
            },
            ("base64", "zstd") => {
                self.binary(ruzstd::decoding::StreamingDecoder::new(&base64(text)?[..]).map_err(damaged)?)?
            }
            ("csv" | "base64", other) => {
                return Err(format!("has the compression {}; only Base64 takes zlib, gzip or zstd", quoted(other)));
            }
            (other, _) => return Err(format!("has the encoding {}, which is neither csv nor base64", quoted(other))),
        }
        if self.count < self.area.area() {
            return Err(format!(
                "has {} cells, but is {}×{}, which needs {}",
                self.count,
                self.area.w,
                self.area.h,
                self.area.area()
            ));
        }
        Ok(())
    }

    fn csv(&mut self, text: &str) -> Result<(), String> {
        let mut gid = None;
        let mut after_comma = false;
        let mut negative = false;
        let mut fraction = false;
        for (offset, byte) in text.bytes().chain([b' ']).enumerate() {
            match (byte, gid) {
                // Scripts that keep all numbers as floats write `1.0`.
                (b'.', Some(_)) if !fraction => fraction = true,
                (b'0', _) if fraction => {}
                (b'0'..=b'9', None | Some(..=0xffff_ffff)) if !fraction => {
                    gid = Some(gid.unwrap_or(0u64) * 10 + u64::from(byte - b'0'))
                }
                // Some exporters write a flipped id as a signed number.
                (b'-', None) if !negative => negative = true,
                (b',' | b' ' | b'\t' | b'\r' | b'\n', Some(id @ ..=0xffff_ffff)) => {
                    self.push(if negative { (id as u32).wrapping_neg() } else { id as u32 })?;
                    gid = None;
                    negative = false;
                    fraction = false;
                    after_comma = byte == b',';
                }
                (b' ' | b'\t' | b'\r' | b'\n', None) if !negative => {}
                (b',', None) if !after_comma && !negative && self.count > 0 => after_comma = true,
                _ => {
                    let start = text[..text.floor_char_boundary(offset)].rfind(',').map_or(0, |comma| comma + 1);
                    let word = text[start..].split(',').next().unwrap_or_default().trim();
                    return Err(format!(
                        "has {} for the cell at {},{}, which is not a tile id",
                        quoted(word),
                        self.at.x,
                        self.at.y
                    ));
                }
            }
        }
        Ok(())
    }

    fn binary(&mut self, stream: impl Read) -> Result<(), String> {
        let mut stream = stream;
        let mut block = Vec::with_capacity(1 << 12);
        loop {
            block.clear();
            stream.by_ref().take(1 << 12).read_to_end(&mut block).map_err(damaged)?;
            match block.as_chunks() {
                ([], []) => return Ok(()),
                (gids, []) => gids.iter().try_for_each(|&gid| self.push(u32::from_le_bytes(gid)))?,
                _ => return Err("has data that ends in the middle of a cell".into()),
            }
        }
    }

    #[inline]
    fn push(&mut self, gid: u32) -> Result<(), String> {
        if self.count == self.area.area() {
            return Err(format!("has more cells than the {}×{} that it says", self.area.w, self.area.h));
        }
        if !gid::is_empty(gid) {
            if gid != self.last.0 {
                self.last = (gid, self.variants.number(gid)?);
            }
            self.cells.set(self.at, self.last.1);
        }
        self.count += 1;
        self.at = if self.at.x + 1 == self.area.right() {
            Point::new(self.area.x, self.at.y + 1)
        } else {
            Point::new(self.at.x + 1, self.at.y)
        };
        Ok(())
    }
}

fn damaged(error: impl std::fmt::Display) -> String {
    format!("has compressed data that is damaged: {error}")
}
