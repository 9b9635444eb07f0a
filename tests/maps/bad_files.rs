//! Bad files are refused with the file, the place and the cause, and in bounded memory.

use image::ImageFormat;

use crate::formats::json_map;
use crate::support::*;

const MOST_BYTES: u64 = 200_000_000;

#[track_caller]
fn assert_refused(folder: &Folder, name: &str, content: impl AsRef<[u8]>, parts: &[&str]) {
    let (path, mut message) = (folder.write(name, content), None);
    let memory = allocation_counter::measure(|| message = tilebeam::load(&path).err().map(|error| error.to_string()));
    let message = message.unwrap_or_else(|| panic!("it opened, instead of saying {parts:?}"));
    assert!(message.contains(name) && parts.iter().all(|part| message.contains(part)), "{parts:?}: {message}");
    assert!(memory.bytes_max < MOST_BYTES, "{} bytes for: {message}", memory.bytes_max);
}

/// For a map whose fault is in `body`, on line 2.
#[track_caller]
fn assert_body_refused(body: &str, cause: &str) {
    assert_refused(&Folder::new(), "map.tmx", map(body), &["map.tmx:2:", cause]);
}

fn layer(how: &str, data: &str) -> String {
    format!(r#"{TILESET}<layer name="l"><data {how}>{data}</data></layer>"#)
}

fn objects(object: &str, count: usize) -> String {
    format!("<objectgroup>{}</objectgroup>", object.repeat(count))
}

#[test]
fn a_map_cut_short_anywhere_is_refused() {
    let folder = Folder::new();
    let json = json_map(serde_json::json!([{"type": "tilelayer", "data": [1, 2, 3, 0]}])).to_string();
    for text in [map(&format!("{TILESET}{LAYER}")), json] {
        (1..text.len()).for_each(|end| assert_refused(&folder, "cut.tmx", &text[..end], &["cut.tmx:"]));
    }
    assert_refused(&folder, "cut.tmx", "", &["the file is empty"]);
}

#[test]
fn a_damaged_file_is_named_with_the_map_that_uses_it() {
    let folder = Folder::new();
    folder.write("t.tsx", "<tileset>\n<tile id='1'>");
    assert_refused(&folder, "map.tmx", map(r#"<tileset firstgid="1" source="t.tsx"/>"#), &["t.tsx:2:", "cut short"]);
    let png = encoded(&sheet(), ImageFormat::Png);
    for (bytes, cause) in [(&png[..50], "cannot be read"), (b"version https://git-lfs.github.com", "git lfs pull")] {
        folder.write("t.png", bytes);
        assert_refused(&folder, "map.tmx", map(&format!("{TILESET}{LAYER}")), &["t.png", cause]);
    }
}

#[test]
fn cycles_are_refused() {
    let folder = Folder::new();
    folder.write("a.tx", r#"<template><object template="b.tx"/></template>"#);
    folder.write("b.tx", r#"<template><object template="a.tx"/></template>"#);
    assert_refused(
        &folder,
        "map.tmx",
        map(&objects(r#"<object template="a.tx"/>"#, 1)),
        &["b.tx:1:", "back to itself"],
    );
    folder.write("t.tsx", r#"<tileset source="t.tsx"/>"#);
    let using = |source| map(&format!(r#"<tileset firstgid="1" source="{source}"/>"#));
    assert_refused(&folder, "map.tmx", using("t.tsx"), &["t.tsx:1:", "refers to a tileset"]);
    assert_refused(&folder, "map.tmx", using("map.tmx"), &["not a Tiled tileset"]);
    assert_refused(&folder, "a.world", r#"{"maps": [{"fileName": "a.world"}]}"#, &["a.world:1:"]);
}

#[test]
fn contradictions_are_refused() {
    let (csv, packed) = (r#"encoding="csv""#, r#"encoding="base64" compression="zlib""#);
    let counted = TILESET.replace("name=", r#"tilecount="4" name="#);
    for (body, cause) in [
        (layer(csv, "1,2,3"), "layer `l` has 3 cells, but is 2×2"),
        (layer(csv, "1,2,3,4,1"), "layer `l` has more cells than the 2×2"),
        (layer(csv, "1,2,x,4"), "`x` for the cell at 0,1"),
        (layer(csv, "1,2.5,3,4"), "`2.5` for the cell at 1,0"),
        (layer(csv, "1,,3,4,1"), "not a tile id"),
        (layer(csv, "1,2,3,4294967296"), "`4294967296` for the cell at 1,1"),
        (layer(r#"encoding="hex""#, "00"), "the encoding `hex`"),
        (layer(packed, "!!!!"), "not valid Base64"),
        (layer(packed, "AAAAAAAA"), "damaged"),
        (layer(packed, &base64(&zlib(&[1; 15]))), "middle of a cell"),
        (counted.repeat(2), "two tilesets start at tile id 1"),
        (TILESET.replace(r#"tilewidth="8""#, r#"tilewidth="0""#), "tileset `t` has no tile size"),
    ] {
        assert_body_refused(&body, cause);
    }
}

#[test]
fn every_fault_is_reported_at_once() {
    let body = format!("{}\n{}", layer(r#"encoding="csv""#, "1"), objects(r#"<object x="1e9"/>"#, 1));
    let parts = ["map.tmx:1:1: the orientation `round`", "map.tmx:2:", "has 1 cells", "map.tmx:3:", "`1e9`"];
    assert_refused(&Folder::new(), "map.tmx", map_with(r#"orientation="round" width="2" height="2""#, &body), &parts);
}

#[test]
fn too_many_cells_are_refused_before_they_are_stored() {
    let chunks: String = (0..20_000)
        .map(|i| format!(r#"<chunk x="{}" y="{}" width="1" height="1">1</chunk>"#, i % 200 * 16, i / 200 * 16))
        .collect();
    assert_body_refused(&layer(r#"encoding="csv""#, &chunks), "unused cells around narrow chunks");
    assert_body_refused(r#"<layer name="l" width="30000" height="30000"><data>1</data></layer>"#, "cells in layer `l`");
    let bomb = base64(&zlib(&vec![0; 8 << 20]));
    assert_body_refused(&layer(r#"encoding="base64" compression="zlib""#, &bomb), "more cells than");
    // A frame that asks for a window of two terabytes.
    let window = base64(&[0x28, 0xb5, 0x2f, 0xfd, 0, 0xf8, 2, 0, 0x10, 0]);
    assert_body_refused(&layer(r#"encoding="base64" compression="zstd""#, &window), "damaged");
}

#[test]
fn too_much_of_anything_is_refused() {
    let frames = r#"<frame tileid="0" duration="1"/>"#.repeat(1025);
    for (body, cause) in [
        ("<objectgroup/>".repeat(201), "too many layers"),
        ("<group/>".repeat(1001), "too many groups"),
        ("<group>".repeat(100_000), "levels of nesting"),
        ("<a/>".repeat(400_000), "elements and attributes"),
        (tileset_with(&format!(r#"<tile id="0"><animation>{frames}</animation></tile>"#)), "frames in an animation"),
        (objects(&format!("<object><text>{}</text></object>", "a".repeat(70_000)), 1), "bytes in a text"),
        (TILESET.to_owned() + &*objects(r#"<object gid="1" width="4e6" height="4e6"/>"#, 1), "too many"),
    ] {
        assert_body_refused(&body, cause);
    }
    let deep = format!(r#"{{{}"name": ""{}}}"#, r#""layers": [{"type": "group", "#.repeat(100), "}]".repeat(100));
    assert_refused(&Folder::new(), "map.tmj", deep, &["map.tmj:1:", "levels of nesting"]);
}

#[test]
fn a_small_file_cannot_ask_for_endless_copies() {
    let properties = format!(r#"<properties><property name="p" value="{}"/></properties>"#, "a".repeat(1 << 20));
    let tileset = tileset_with(&format!(r#"<tile id="0">{properties}</tile>"#));
    for body in [
        tileset + &*objects(r#"<object gid="1"/>"#, 1000),
        format!("<objectgroup>{properties}{}</objectgroup>", r#"<object type="coin"/>"#.repeat(1000)),
        format!("<group>{properties}{}</group>", "<objectgroup/>".repeat(200)),
    ] {
        assert_body_refused(&body, "inherited properties");
    }
    let folder = Folder::new();
    folder.write("t.tx", format!("<template><object>{properties}</object></template>"));
    let instances = map(&objects(r#"<object template="t.tx"/>"#, 1000));
    assert_refused(&folder, "map.tmx", instances, &["map.tmx:2:", "elements and attributes"]);
    folder.write("t.tsx", format!("<tileset><!--{}--></tileset>", " ".repeat(10 << 20)));
    let tilesets: String = (1..50).map(|first| format!(r#"<tileset firstgid="{first}" source="t.tsx"/>"#)).collect();
    assert_refused(&folder, "map.tmx", map(&tilesets), &["t.tsx", "bytes in the map with its tilesets"]);
}

#[test]
fn images_that_would_cost_too_much_are_refused() {
    let svg = |side, body: &str| {
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="{side}" height="{side}">{body}</svg>"#).into_bytes()
    };
    let pattern = r##"<pattern id="p" width="30000" height="30000" patternUnits="userSpaceOnUse">
        <rect width="9" height="9"/></pattern><rect width="9" height="9" fill="url(#p)"/>"##;
    let mut gif = encoded(&sheet(), ImageFormat::Gif);
    gif[6..10].copy_from_slice(&[0x10, 0x27, 0x10, 0x27]);
    let folder = Folder::new();
    for (bytes, cause) in [
        (gif, "it is 10000×10000"),
        (svg(20_000, ""), "it is 20000×20000"),
        (svg(64, pattern), "too long to draw"),
        (svg(2000, &r#"<rect width="2000" height="2000"/>"#.repeat(1000)), "too long to draw"),
        (svg(64, &r#"<path d="M0 0L60 60" stroke="red" stroke-dasharray=".0001"/>"#.repeat(9)), "too long to draw"),
    ] {
        folder.write("t.png", bytes);
        assert_refused(&folder, "map.tmx", map(&format!("{TILESET}{LAYER}")), &["t.png", cause]);
    }
}
