//! The same small maps in each way that Tiled can write them.

use std::io::Write;

use image::ImageFormat;
use serde_json::json;
use tilebeam::{Color, Fx, Value};

use crate::support::*;

fn cell_bytes() -> Vec<u8> {
    [1u32, 2, 3, 0].map(u32::to_le_bytes).concat()
}

fn compressions() -> [(&'static str, String); 4] {
    let bytes = cell_bytes();
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(&bytes).unwrap();
    let zstd = ruzstd::encoding::compress_to_vec(&bytes[..], ruzstd::encoding::CompressionLevel::Fastest);
    [
        ("", base64(&bytes)),
        ("zlib", base64(&zlib(&bytes))),
        ("gzip", base64(&gzip.finish().unwrap())),
        ("zstd", base64(&zstd)),
    ]
}

pub(crate) fn json_map(layers: serde_json::Value) -> serde_json::Value {
    json!({
        "type": "map", "version": "1.10", "orientation": "orthogonal",
        "width": 2, "height": 2, "tilewidth": 8, "tileheight": 8,
        "tilesets": [{"firstgid": 1, "name": "t", "tilewidth": 8, "tileheight": 8, "image": "t.png"}],
        "layers": layers,
    })
}

#[test]
fn every_encoding_of_tmx_gives_the_same_cells() {
    let folder = Folder::new();
    let plain = [
        (r#"encoding="csv""#.to_owned(), "\n1,2,\n3,0\n".to_owned()),
        (String::new(), r#"<tile gid="1"/><tile gid="2"/><tile gid="3"/><tile/>"#.to_owned()),
    ];
    let packed = compressions().map(|(name, text)| (format!(r#"encoding="base64" compression="{name}""#), text));
    for (how, text) in plain.into_iter().chain(packed) {
        let finite = map(&format!("{TILESET}<layer><data {how}>{text}</data></layer>"));
        assert_eq!(letters(&folder.draw(finite)), "RG/B.", "{how}");
        let chunks = [-2, 2].map(|x| format!(r#"<chunk x="{x}" y="-7" width="2" height="2">{text}</chunk>"#)).concat();
        let infinite = map_with(r#"infinite="1""#, &format!("{TILESET}<layer><data {how}>{chunks}</data></layer>"));
        assert_eq!(letters(&folder.draw(infinite)), "RG..RG/B...B.", "{how}");
    }
}

#[test]
fn every_encoding_of_json_gives_the_same_cells() {
    let folder = Folder::new();
    let packed = compressions().map(|(name, text)| ("base64", name, json!(text)));
    for (encoding, compression, data) in packed.into_iter().chain([("csv", "", json!([1, 2, 3, 0]))]) {
        let mut layer = json!({"type": "tilelayer", "encoding": encoding, "compression": compression, "data": data});
        assert_eq!(letters(&folder.draw(json_map(json!([layer])).to_string())), "RG/B.", "{compression}");
        layer["data"].take();
        layer["chunks"] = json!([{"x": -4, "y": 3, "width": 4, "height": 1, "data": data}]);
        let mut infinite = json_map(json!([{"type": "group", "layers": [layer]}]));
        infinite["infinite"] = json!(true);
        assert_eq!(letters(&folder.draw(infinite.to_string())), "RGB.", "{compression}");
    }
}

#[test]
fn json_from_before_tiled_1_2_keeps_its_tiles_and_properties() {
    let object =
        json!({"gid": 1, "name": "it", "x": 8, "y": 16, "properties": {"n": "7"}, "propertytypes": {"n": "int"}});
    let mut old = json_map(json!([{"type": "objectgroup", "objects": [object]}]));
    old["version"] = json!(1);
    let tileset = &mut old["tilesets"][0];
    tileset["tiles"] = json!({"0": {"animation": [{"tileid": 2, "duration": 100}], "terrain": [0, 0, 0, 0]}});
    tileset["tileproperties"] = json!({"0": {"shade": "#ff102030"}});
    tileset["tilepropertytypes"] = json!({"0": {"shade": "color"}});
    let folder = Folder::new();
    assert_eq!(letters(&folder.draw(old.to_string())), "../.B");
    let rom = folder.load(&old.to_string());
    let properties = &rom.level().spawns()[0].properties;
    assert_eq!(properties.get("n"), Some(&Value::Number(Fx::int(7))));
    assert_eq!(properties.get("shade"), Some(&Value::Color(Color::hex(0x102030))));
}

#[test]
fn maps_templates_and_tilesets_mix_xml_and_json() {
    let folder = Folder::new();
    folder
        .write("sets/a.tsx", r#"<tileset name="a" tilewidth="8" tileheight="8"><image source="../t.png"/></tileset>"#);
    folder.write("sets/b.tsj", r#"{"type": "tileset", "tilewidth": 8, "tileheight": 8, "image": "../t.png"}"#);
    folder.write("sets/green.tx", r#"<template><tileset firstgid="5" source="b.tsj"/><object gid="6"/></template>"#);
    folder.write("blue.tj", r#"{"tileset": {"firstgid": 1, "source": "sets/a.tsx"}, "object": {"gid": 3}}"#);
    let xml = map(r#"<tileset firstgid="1" source="sets/b.tsj"/><objectgroup>
        <object template="sets/green.tx" y="8"/><object template="blue.tj" x="8" y="8"/>
        <object template="blue.tj" gid="4" y="16"/></objectgroup>"#);
    let mut json = json_map(json!([{"type": "objectgroup", "objects": [
        {"template": "sets/green.tx", "y": 8}, {"template": "blue.tj", "x": 8, "y": 8},
        {"template": "blue.tj", "gid": 4, "y": 16},
    ]}]));
    json["tilesets"] = json!([{"firstgid": 1, "source": "sets/a.tsx"}]);
    for text in [xml, json.to_string()] {
        assert_eq!(letters(&folder.draw(text)), "GB/W.");
    }
}

#[test]
fn a_world_places_maps_by_list_and_by_pattern() {
    let folder = Folder::new();
    for name in ["home.tmx", "x1y0.tmx", "x-1y1.tmx", "other.tmx"] {
        folder.write(name, map(&format!("{TILESET}{LAYER}")));
    }
    let world = json!({
        "maps": [{"fileName": "home.tmx", "x": 0, "y": 0}],
        "patterns": [{"regexp": r"x(-?\d+)y(\d+)\.tmx", "multiplierX": 16, "multiplierY": 8, "offsetY": 8}],
    });
    let (picture, warnings) = folder.render("all.world", world.to_string());
    assert_eq!((letters(&picture).as_str(), warnings.len()), ("..RG../..B.RG/RG..B./B.....", 0));
    assert_eq!(tilebeam::load(folder.path("all.world")).unwrap().level().areas().len(), 3);
}

/// One frame with one layer in a group. Its cel is not compressed.
pub(crate) fn aseprite(group_is_visible: bool) -> Vec<u8> {
    let words = |words: &[u16]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
    let sized = |rest: Vec<u8>| [(rest.len() as u32 + 4).to_le_bytes().to_vec(), rest].concat();
    let group = sized(words(&[0x2004, group_is_visible.into(), 1, 0, 0, 0, 0, 255, 0, 0]));
    let layer = sized(words(&[0x2004, 1, 0, 1, 0, 0, 0, 255, 0, 0]));
    let cel = sized([words(&[0x2005, 1, 0, 0]), vec![255], vec![0; 9], words(&[32, 8]), sheet().into_raw()].concat());
    let frame = sized([words(&[0xf1fa, 3, 100, 0, 3, 0]), group, layer, cel].concat());
    let mut header = words(&[0xa5e0, 1, 32, 8, 32, 1]);
    header.resize(124, 0);
    sized([header, frame].concat())
}

pub(crate) const SVG: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" width="32" height="8">
<rect width="8" height="8" fill="#f00"/><rect x="8" width="8" height="8" fill="#0f0"/>
<g transform="scale(2)"><path d="M8 0h4v4h-4z" fill="#00f"/></g></svg>"##;

#[test]
fn images_are_told_by_their_content_in_a_file_or_embedded() {
    let folder = Folder::new();
    let rasters = [ImageFormat::Png, ImageFormat::Gif, ImageFormat::Bmp, ImageFormat::WebP, ImageFormat::Jpeg];
    let images = rasters.map(|format| encoded(&sheet(), format)).into_iter().chain([aseprite(true), SVG.into()]);
    for (index, bytes) in images.enumerate() {
        folder.write("t.png", &bytes);
        let embedded = format!(r#"<image format="png"><data encoding="base64">{}</data></image>"#, base64(&bytes));
        for tileset in [TILESET.to_owned(), TILESET.replace(r#"<image source="t.png"/>"#, &embedded)] {
            let picture = folder.draw(map(&format!("{tileset}{LAYER}")));
            for ((x, y), (_, wanted)) in [(4, 4), (12, 4), (4, 12)].into_iter().zip(COLORS) {
                let Color { r, g, b, a } = picture.get(x, y);
                let error = r.abs_diff(wanted.r).max(g.abs_diff(wanted.g)).max(b.abs_diff(wanted.b));
                let slack = if rasters.get(index) == Some(&ImageFormat::Jpeg) { 8 } else { 0 };
                assert!(error <= slack && a == 255, "image {index} has {r},{g},{b},{a} at {x},{y}");
            }
        }
    }
}

#[test]
fn a_hidden_group_in_an_aseprite_file_hides_its_layers() {
    let folder = Folder::new();
    folder.write("t.png", aseprite(false));
    assert_eq!(letters(&folder.draw(map(&format!("{TILESET}{LAYER}")))), "../..");
}

#[test]
fn properties_of_every_type_read_alike_from_xml_and_json() {
    let xml = map(r##"<objectgroup><object name="it"><properties>
        <property name="bool" type="bool" value="true"/><property name="int" type="int" value="-3"/>
        <property name="float" type="float" value="1.5"/><property name="color" type="color" value="#80102030"/>
        <property name="file" type="file" value="a/b.txt"/><property name="object" type="object" value="9"/>
        <property name="lines"> a &amp; b
c</property>
        <property name="list" type="list"><item type="int" value="1"/><item value="two"/></property>
        <property name="class" type="class" propertytype="C">
         <properties><property name="on" type="bool" value="false"/></properties></property>
        </properties></object></objectgroup>"##);
    let json = json_map(json!([{"type": "objectgroup", "objects": [{"name": "it", "properties": [
        {"name": "bool", "type": "bool", "value": true}, {"name": "int", "type": "int", "value": -3},
        {"name": "float", "type": "float", "value": 1.5}, {"name": "color", "type": "color", "value": "#80102030"},
        {"name": "file", "type": "file", "value": "a/b.txt"}, {"name": "object", "type": "object", "value": 9},
        {"name": "lines", "type": "string", "value": " a & b\nc"},
        {"name": "list", "type": "list", "value": [{"type": "int", "value": 1}, {"type": "string", "value": "two"}]},
        {"name": "class", "type": "class", "propertytype": "C", "value": {"on": false}},
    ]}]}]));
    let wanted = [
        ("bool", Value::Bool(true)),
        ("class", Value::Class([("on".to_owned(), Value::Bool(false))].into_iter().collect())),
        ("color", Value::Color(Color::rgba(0x10, 0x20, 0x30, 0x80))),
        ("file", Value::Text("a/b.txt".into())),
        ("float", Value::Number(Fx::from_f64(1.5))),
        ("int", Value::Number(Fx::int(-3))),
        ("lines", Value::Text(" a & b\nc".into())),
        ("list", Value::List(vec![Value::Number(Fx::int(1)), Value::Text("two".into())])),
        ("object", Value::Object(9)),
    ];
    for text in [xml.replace('\n', "\r\n"), xml, json.to_string()] {
        let rom = Folder::new().load(&text);
        let read = rom.level().spawns()[0].properties.iter().map(|(name, value)| (name, value.clone()));
        assert_eq!(read.collect::<Vec<_>>(), wanted);
    }
}

#[test]
fn an_object_overrides_its_template_and_that_its_tile_member_by_member() {
    let properties = |owner: &str, names: &str| {
        let plain: String = names.chars().map(|name| format!(r#"<property name="{name}" value="{owner}"/>"#)).collect();
        let class = format!(r#"<property name="z" type="class"><properties>{plain}</properties></property>"#);
        format!("<properties>{plain}{class}</properties>")
    };
    let folder = Folder::new();
    folder.write("t.tsx", tileset_with(&format!(r#"<tile id="0" type="lamp">{}</tile>"#, properties("tile", "abc"))));
    let object = format!(r#"<object name="it" gid="1">{}</object>"#, properties("template", "ab"));
    folder.write("t.tx", format!(r#"<template><tileset firstgid="1" source="t.tsx"/>{object}</template>"#));
    let object = format!(r#"<object template="t.tx" y="8">{}</object>"#, properties("object", "a"));
    let rom = folder.load(&map(&format!("<objectgroup>{object}</objectgroup>")));
    let spawn = &rom.level().spawns()[0];
    assert_eq!((spawn.name.as_str(), spawn.class.as_str()), ("it", "lamp"));
    let Some(Value::Class(members)) = spawn.properties.get("z") else { panic!("the class is lost") };
    for set in [&spawn.properties, members] {
        assert_eq!(
            ["a", "b", "c"].map(|name| set.get(name).unwrap().as_text().unwrap()),
            ["object", "template", "tile"]
        );
    }
}
