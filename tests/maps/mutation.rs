//! Damages each file of a small world, and of a small LDtk project, at random. Whatever opens must play, and whatever does not must say why.

use std::ops::Range;
use std::panic::catch_unwind;

use image::ImageFormat;
use tilebeam::prelude::*;
use tilebeam::{LoadOptions, Rng, RulesVersion};

use crate::formats::{SVG, aseprite};
use crate::support::*;

const ROUNDS: u64 = 1500;

const WORLD: &str = r#"{"maps": [{"fileName": "a.tmx", "x": 0, "y": 0}],
"patterns": [{"regexp": "b(\\d)(\\d).tmj", "multiplierX": 32, "multiplierY": 16}]}"#;

const TMX: &str = r##"<map orientation="orthogonal" width="4" height="2" tilewidth="8" tileheight="8" parallaxoriginx="1">
<tileset firstgid="1" source="t.tsx"/>
<tileset firstgid="5" tilerendersize="grid"><tileoffset x="1" y="2"/>
<tile id="0" x="1" y="1" width="9" height="5"><image source="t.ase"/></tile></tileset>
<group offsetx="2" opacity="0.5" tintcolor="#ff8080" parallaxx="0.5">
<imagelayer repeatx="1" offsety="1"><image source="t.svg"/></imagelayer></group>
<layer name="ground" width="4" height="2"><data encoding="csv">0,0,5,2,1,1,536870913,1</data></layer>
<objectgroup offsetx="0"><object id="1" type="player" x="4" y="8"/><object id="2" template="t.tx" x="9" y="9" rotation="20"/>
<object id="3" type="lift" x="1" y="1"><properties><property name="speed" type="float" value="2"/></properties>
<polyline points="0,0 9,9"/></object><object type="solid" x="20" y="3" width="9" height="9"><ellipse/></object>
<object width="40" height="20"><text wrap="1" pixelsize="12">a b</text></object></objectgroup></map>"##;

const JSON: &str = r#"{"orientation": "hexagonal", "hexsidelength": 4, "staggeraxis": "x", "infinite": true,
"width": 2, "height": 2, "tilewidth": 8, "tileheight": 8, "tilesets": [{"firstgid": 1, "source": "t.tsx"}], "layers": [
{"type": "tilelayer", "offsetx": 3, "chunks": [{"x": -2, "y": 0, "width": 2, "height": 2, "data": [1, 2, 3, 268435457]}]},
{"type": "objectgroup", "objects": [{"gid": 2, "x": 3, "y": 9, "width": 12, "height": 7},
{"polygon": [{"x": 0, "y": 0}, {"x": 5, "y": 5}], "properties": [{"name": "p", "type": "int", "value": 1}]}]}]}"#;

const TSX: &str = r#"<tileset tilewidth="8" tileheight="8" margin="0" spacing="0" tilecount="4"><image source="t.png"/>
<tile id="0" type="solid"><objectgroup><object x="0" y="8"><polygon points="0,0 8,-8 8,0"/></object></objectgroup></tile>
<tile id="1"><animation><frame tileid="0" duration="50"/><frame tileid="1" duration="90"/></animation></tile></tileset>"#;

const TX: &str =
    r#"<template><tileset firstgid="1" source="t.tsx"/><object type="coin" gid="2" width="8" height="8"/></template>"#;

const NUMBERS: [&str; 14] =
    ["0", "1", "3", "-1", "0.5", "255", "-32768", "4194304", "-4194304", "2147483647", "4294967295", "1e30", "NaN", ""];

fn numbers(bytes: &[u8]) -> Vec<Range<usize>> {
    let mut at = 0;
    let runs = bytes.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).map(|run| {
        at += run.len();
        at - run.len()..at
    });
    runs.filter(|run| bytes[run.start].is_ascii_digit()).collect()
}

fn mutate(rng: &mut Rng, bytes: &mut Vec<u8>) {
    let start = rng.range(0..=bytes.len() as i32 - 1) as usize;
    let span = start..(start + rng.range(1..=24) as usize).min(bytes.len());
    let numbers = numbers(bytes);
    match rng.range(0..=7) {
        0 => drop(bytes.drain(span)),
        1 => drop(bytes.splice(start..start, bytes[span].to_vec())),
        // Changed numbers mostly still parse, so they reach furthest.
        3.. if !numbers.is_empty() && bytes.is_ascii() => {
            drop(bytes.splice(numbers[start % numbers.len()].clone(), pick(rng, &NUMBERS).bytes()));
        }
        _ => bytes[start] = rng.next_u64() as u8,
    }
}

#[test]
fn damaged_ldtk_files_open_or_are_refused_but_never_panic() {
    let [project, second] = crate::ldtk::sample().map(String::into_bytes);
    let files = [("a.ldtk", project), ("two.ldtkl", second)];
    damage(&files, &[0, 0, 0, 1], RulesVersion::NEWEST);
}

#[test]
fn damaged_tiled_files_open_or_are_refused_but_never_panic() {
    let texts = [("a.world", WORLD), ("a.tmx", TMX), ("b10.tmj", JSON), ("t.tsx", TSX), ("t.tx", TX), ("t.svg", SVG)];
    let mut files = texts.map(|(name, text)| (name, text.as_bytes().to_vec())).to_vec();
    files.extend([("t.ase", aseprite(true)), ("t.png", encoded(&sheet(), ImageFormat::Png))]);
    damage(&files, &[0, 1, 1, 1, 1, 2, 2, 3, 3, 4, 5, 6, 7], RulesVersion::ONE);
}

/// The first of the files is opened, and has two maps. Each round damages one of the `victims`, which are their indices.
fn damage(files: &[(&str, Vec<u8>)], victims: &[usize], rules: RulesVersion) {
    let folder = Folder::new();
    let load = |path| {
        let mut options = LoadOptions::default();
        options.bare_map_rules = rules;
        options.load(path).map(|(rom, _)| rom)
    };
    files.iter().for_each(|(name, bytes)| drop(folder.write(name, bytes)));
    let world = folder.path(files[0].0);
    assert_eq!(load(&world).unwrap().level().areas().len(), 2);

    let rounds = std::env::var("TILEBEAM_MUTATIONS").map_or(ROUNDS, |rounds| rounds.parse().unwrap());
    let (mut opened, mut panics) = (0, Vec::new());
    for seed in 0..rounds {
        let mut rng = Rng::new(seed);
        let (name, whole) = &files[pick(&mut rng, victims)];
        let mut bytes = whole.clone();
        (0..rng.range(1..=3)).for_each(|_| mutate(&mut rng, &mut bytes));
        folder.write(name, &bytes);
        let played = catch_unwind(|| {
            let rom = load(&world).inspect_err(|error| assert!(error.to_string().contains("error: "))).ok()?;
            let mut console = Console::new(rom.clone(), Platformer::new(&rom));
            (0..3).for_each(|_| console.step(Button::Right));
            Some(console.screenshot())
        });
        match played {
            Ok(screen) => opened += u64::from(screen.is_some()),
            Err(_) => panics.push(format!("seed {seed}, {name}:\n{}", String::from_utf8_lossy(&bytes))),
        }
        folder.write(name, whole);
    }
    assert!(panics.is_empty(), "{} panics, the first at {}", panics.len(), panics[0]);
    assert!((rounds / 10..rounds * 9 / 10).contains(&opened), "{opened} of {rounds} opened, so little was tested");
}
