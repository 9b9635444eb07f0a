//! Small levels drawn in text, and a console to play them on.
#![allow(dead_code, reason = "each test crate uses its own part of this")]

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use proptest::test_runner::{Config as ProptestConfig, RngSeed};
use tempfile::TempDir;
use tilebeam::{Bitmap, Body, Console, Game, Input, InputScript, Platformer, Rom};

pub(crate) fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The global id in `maps/art/terrain.tsx` that a character stands for.
fn gid(character: char) -> u32 {
    let ids = [
        ('#', 17),
        ('=', 65),
        ('H', 69),
        ('^', 70),
        ('B', 71),
        ('i', 73),
        ('o', 76),
        ('~', 84),
        ('>', 88),
        ('/', 8),
        ('\\', 9),
        ('a', 10),
        ('b', 11),
        ('F', 14),
        ('7', 15),
    ];
    ids.iter().find(|(known, _)| *known == character).map_or(0, |(_, id)| id + 1)
}

/// Properties from `name=value` words.
pub(crate) fn properties(words: &str) -> String {
    let each = words.split_whitespace().filter_map(|word| word.split_once('='));
    let all =
        each.fold(String::new(), |all, (name, value)| format!(r#"{all}<property name="{name}" value="{value}"/>"#));
    format!("<properties>{all}</properties>")
}

/// An object of some class in a box, with properties as `name=value` words.
pub(crate) fn object(id: u32, class: &str, [x, y, w, h]: [i32; 4], words: &str) -> String {
    format!(
        r#"<object id="{id}" type="{class}" x="{x}" y="{y}" width="{w}" height="{h}">{}</object>"#,
        properties(words)
    )
}

/// A `polygon` or a `polyline` in map pixels.
pub(crate) fn shape(id: u32, class: &str, kind: &str, points: &str) -> String {
    format!(r#"<object id="{id}" type="{class}" x="0" y="0"><{kind} points="{points}"/></object>"#)
}

/// A map of 16-pixel tiles, with the hero at `@`.
pub(crate) fn tmx<S: AsRef<str>>(rows: &[S], words: &str, objects: &str) -> String {
    let (width, height) = (rows.iter().map(|row| row.as_ref().len()).max().unwrap(), rows.len());
    let (mut cells, mut objects) = (String::new(), objects.to_owned());
    for (y, row) in rows.iter().enumerate() {
        for (x, character) in format!("{:width$}", row.as_ref()).chars().enumerate() {
            write!(cells, "{},", gid(character)).unwrap();
            if character == '@' {
                objects += &object(99_999, "player", [x as i32 * 16, y as i32 * 16, 16, 16], "");
            }
        }
    }
    format!(
        r#"<map orientation="orthogonal" width="{width}" height="{height}" tilewidth="16" tileheight="16">{}
        <tileset firstgid="1" source="{}"/>
        <layer name="tiles" width="{width}" height="{height}"><data encoding="csv">{cells}</data></layer>
        <objectgroup name="things">{objects}</objectgroup></map>"#,
        properties(words),
        repository("maps/art/terrain.tsx").display()
    )
}

/// Writes files into a new folder.
pub(crate) fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    files.iter().for_each(|(name, text)| write(&folder.path().join(name), text));
    folder
}

/// Writes a file, making its folder first.
pub(crate) fn write(path: &Path, contents: impl AsRef<[u8]>) {
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(path, contents).unwrap();
}

pub(crate) fn edit(path: &Path, from: &str, to: &str) {
    let text = std::fs::read_to_string(path).unwrap();
    assert!(text.contains(from), "{} has no {from}", path.display());
    write(path, text.replace(from, to));
}

/// Tries until `attempt` gives something. The limit is only there to end a hang.
pub(crate) fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(value) = attempt() {
            return value;
        }
        assert!(start.elapsed() < Duration::from_secs(120), "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

/// The same cases on every run.
pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

pub(crate) fn rom(tmx: &str) -> Rom {
    tilebeam::load(folder(&[("map.tmx", tmx)]).path().join("map.tmx")).unwrap_or_else(|error| panic!("{error}"))
}

/// Reads an input file whose lines are parted by commas. A place for the pointer is therefore written `X;Y`.
pub(crate) fn inputs(script: &str) -> impl Iterator<Item = Input> + use<> {
    let script: InputScript = script.replace(',', "\n").replace(';', ",").parse().unwrap();
    (0..script.ticks()).map(move |tick| script.input_at(tick).unwrap())
}

pub(crate) struct Play {
    pub console: Console<Platformer>,
    pub events: Vec<String>,
}

impl Play {
    pub(crate) fn of(rom: &Rom) -> Self {
        Self { console: Console::new(rom.clone(), Platformer::new(rom)), events: Vec::new() }
    }

    /// A level whose hero has had two ticks to find the ground.
    pub(crate) fn new<S: AsRef<str>>(rows: &[S], words: &str, objects: &str) -> Self {
        let mut play = Self::of(&rom(&tmx(rows, words, objects)));
        play.run("2 -");
        play
    }

    pub(crate) fn step(&mut self, input: impl Into<Input>) {
        self.console.step(input);
        self.events.extend(self.console.events().iter().map(ToString::to_string));
    }

    /// Plays a script whose lines are parted by commas, and gives the hero's body after each tick that it was alive.
    pub(crate) fn run(&mut self, script: &str) -> Vec<Body> {
        let bodies = inputs(script).filter_map(|input| {
            self.step(input);
            self.console.game().hero().map(|_| self.body())
        });
        bodies.collect()
    }

    pub(crate) fn body(&self) -> Body {
        let game = self.console.game();
        game.world().get(game.player(0).expect("the hero is dead")).unwrap().body
    }

    /// The body of the object with this Tiled id, if it is still there.
    pub(crate) fn object(&self, id: u32) -> Option<Body> {
        let world = self.console.game().world();
        Some(world.get(world.by_id(self.console.rom().level(), 0, id)?)?.body)
    }

    pub(crate) fn count(&self, event: &str) -> usize {
        self.events.iter().filter(|name| *name == event).count()
    }
}

/// Holds a picture to `tests/pictures/NAME.png`. With `TILEBEAM_BLESS` set, it writes that file first.
pub(crate) fn assert_picture(name: &str, picture: &Bitmap) {
    let path = repository(&format!("tests/pictures/{name}.png"));
    if std::env::var_os("TILEBEAM_BLESS").is_some() {
        tilebeam::save_png(picture, &path).unwrap();
    }
    let stored = image::open(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display())).into_rgba8();
    assert!(*stored == picture.to_rgba(), "{name} no longer looks like {}", path.display());
}

/// A file of `tests/recordings`: buttons, under comments that name a map and the events to expect and not to.
pub(crate) struct Recording {
    pub map: String,
    pub script: InputScript,
    pub expect: Vec<String>,
    pub never: Vec<String>,
}

impl Recording {
    pub(crate) fn rom(&self) -> Rom {
        let (rom, report) = tilebeam::LoadOptions::default().load(repository(&self.map)).unwrap();
        assert_eq!(report.warnings, [], "{}", self.map);
        rom
    }
}

pub(crate) fn recordings() -> Vec<Recording> {
    let read = |entry: std::io::Result<std::fs::DirEntry>| {
        let text = std::fs::read_to_string(entry.unwrap().path()).unwrap();
        let words = |key| {
            text.lines()
                .filter_map(|line| line.strip_prefix(key))
                .flat_map(str::split_whitespace)
                .map(String::from)
                .collect::<Vec<_>>()
        };
        Recording {
            map: words("# map:").remove(0),
            script: text.parse().unwrap(),
            expect: words("# expect:"),
            never: words("# never:"),
        }
    };
    let recordings: Vec<_> = std::fs::read_dir(repository("tests/recordings")).unwrap().map(read).collect();
    assert!(!recordings.is_empty());
    recordings
}
