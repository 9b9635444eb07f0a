//! Aseprite files that are written here, byte by byte, with pictures worked out from the specification.

use std::io::Write;

use tilebeam::{Bitmap, Color, RenderOptions};

use crate::support::{folder, write};

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const CLEAR: [u8; 4] = [0; 4];
const VISIBLE: u16 = 1;

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn sized(parts: &[&[u8]]) -> Vec<u8> {
    [&(parts.concat().len() as u32 + 4).to_le_bytes()[..], &parts.concat()].concat()
}

fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// A layer of a kind: 0 for an image, 1 for a group, and 2 for a tilemap of tileset 0.
fn layer(flags: u16, kind: u16, depth: u16, mode: u16, opacity: u16) -> Vec<u8> {
    sized(&[&words(&[0x2004, flags, kind, depth, 0, 0, mode, opacity, 0, 0, 0, 0])])
}

fn cel(layer: u16, z_index: i16, kind: u16, rest: &[&[u8]]) -> Vec<u8> {
    sized(&[&words(&[0x2005, layer, 0, 0]), &[255], &words(&[kind, z_index as u16]), &[0; 5], &rest.concat()])
}

fn dot(layer: u16, z_index: i16, pixel: &[u8]) -> Vec<u8> {
    cel(layer, z_index, 2, &[&words(&[1, 1]), &zlib(pixel)])
}

/// Draws a file of 8 by 2 pixels. Its transparent index is 0.
fn try_drawing(bits: u16, flags: u16, chunks: &[Vec<u8>]) -> Result<Bitmap, String> {
    let count = chunks.len() as u16;
    let mut header = words(&[0xa5e0, 1, 8, 2, bits, flags]);
    header.resize(124, 0);
    let frame = sized(&[&words(&[0xf1fa, count, 50, 0, count, 0]), &chunks.concat()]);
    let map = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="2">
        <imagelayer name="a"><image source="a.aseprite"/></imagelayer></map>"#;
    let files = folder(&[("map.tmx", map)]);
    write(&files.path().join("a.aseprite"), sized(&[&header, &frame]));
    let drawn = tilebeam::render(files.path().join("map.tmx"), &RenderOptions::default());
    drawn.map(|(picture, _)| picture).map_err(|error| error.to_string())
}

fn first_pixel(bits: u16, flags: u16, chunks: &[Vec<u8>]) -> [u8; 4] {
    let Color { r, g, b, a } = try_drawing(bits, flags, chunks).unwrap().get(0, 0);
    [r, g, b, a]
}

#[test]
fn a_tilemap_is_drawn_with_each_of_its_flips() {
    let tiles = zlib(&[[CLEAR; 4], [RED, GREEN, BLUE, CLEAR]].concat().concat());
    let length = (tiles.len() as u32).to_le_bytes();
    let tileset = |flags| sized(&[&words(&[0x2023, 0, 0, flags, 0, 2, 0, 2, 2]), &[0; 18], &length, &tiles, &[0; 8]]);
    let masks = [0x1fff_ffff_u32, 1 << 31, 1 << 30, 1 << 29];
    let entries = [1, 1 | masks[1], 1 | masks[2], 1 | masks[3]].map(u32::to_le_bytes).concat();
    let tilemap =
        cel(0, 0, 3, &[&words(&[4, 1, 32]), &masks.map(u32::to_le_bytes).concat(), &[0; 10], &zlib(&entries)]);

    let picture = try_drawing(32, 1, &[tileset(6), layer(VISIBLE, 2, 0, 0, 255), tilemap.clone()]).unwrap();
    let top = [RED, GREEN, GREEN, RED, BLUE, CLEAR, RED, BLUE];
    let bottom = [BLUE, CLEAR, CLEAR, BLUE, RED, GREEN, GREEN, CLEAR];
    assert_eq!(picture.to_rgba(), [top, bottom].concat().concat());

    let error = try_drawing(32, 1, &[tileset(1), layer(VISIBLE, 2, 0, 0, 255), tilemap]).unwrap_err();
    assert!(error.contains("tiles are in another file"), "{error}");
}

#[test]
fn a_cels_z_index_moves_it_among_the_layers() {
    let plain = || layer(VISIBLE, 0, 0, 0, 255);
    for (lower, upper, seen) in [(0, 0, BLUE), (1, 0, RED), (0, -1, RED)] {
        assert_eq!(first_pixel(32, 1, &[plain(), plain(), dot(0, lower, &RED), dot(1, upper, &BLUE)]), seen);
    }
}

#[test]
fn a_groups_opacity_counts_once_and_only_if_the_header_says_so() {
    let member = || layer(VISIBLE, 0, 1, 0, 255);
    let layers = [layer(VISIBLE, 0, 0, 0, 255), layer(VISIBLE, 1, 0, 0, 51), member(), member()];
    let chunks = [&layers[..], &[dot(0, 0, &RED), dot(2, 0, &GREEN), dot(3, 0, &BLUE)]].concat();
    assert_eq!(first_pixel(32, 3, &chunks), [204, 0, 51, 255]);
    assert_eq!(first_pixel(32, 1, &chunks), BLUE);
}

#[test]
fn a_layers_opacity_counts_only_if_the_header_says_so() {
    let chunks = [layer(VISIBLE, 0, 0, 0, 0), dot(0, 0, &RED)];
    assert_eq!([first_pixel(32, 1, &chunks)[3], first_pixel(32, 0, &chunks)[3]], [0, 255]);
}

#[test]
fn the_transparent_index_is_a_colour_on_the_background_alone() {
    // The oldest kind of palette has six bits a channel.
    let palette = sized(&[&words(&[0x0011, 1]), &[0, 1, 63, 0, 0]]);
    for (flags, seen) in [(VISIBLE | 8, RED), (VISIBLE, CLEAR)] {
        assert_eq!(first_pixel(8, 1, &[palette.clone(), layer(flags, 0, 0, 0, 255), dot(0, 0, &[0])]), seen);
    }
}

#[test]
fn each_mode_gives_the_grey_that_its_formula_does() {
    // The back is 0.6 and the front 0.2. The four modes for colour act as the normal one on a grey picture.
    let expected = [51, 31, 173, 92, 51, 153, 191, 0, 61, 116, 102, 143, 51, 51, 51, 51, 204, 102, 255];
    for (mode, grey) in (0..).zip(expected) {
        let layers = [layer(VISIBLE, 0, 0, 0, 255), layer(VISIBLE, 0, 0, mode, 255)];
        let chunks = [&layers[..], &[dot(0, 0, &[153, 255]), dot(1, 0, &[51, 255])]].concat();
        assert_eq!(first_pixel(16, 1, &chunks), [grey, grey, grey, 255], "mode {mode}");
    }
}

#[test]
fn a_cel_that_claims_a_vast_size_is_refused() {
    let vast = cel(0, 0, 2, &[&words(&[65_535, 65_535]), &zlib(&RED)]);
    assert!(try_drawing(32, 1, &[layer(VISIBLE, 0, 0, 0, 255), vast]).unwrap_err().contains("more than"));
}
