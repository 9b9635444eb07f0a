//! Maps as a stranger would make them: with art of their own, and not a word of our vocabulary.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use tilebeam::internal::Solver;
use tilebeam::{Bitmap, Color, Console, Flow, Game, LoadOptions, Point, Progress, Rect, Report, Rom, RulesVersion};

use crate::support::{inputs, properties, write};

/// The tiles of the sheet, in order: earth, plank, coin, spikes, sky, bush, door, letter, dark rock, figure, glass.
const TILES: &str = "#-o^.bDLxcG";
pub(crate) const DOOR_COLOR: Color = Color::hex(0x803010);
pub(crate) const FIGURE_COLOR: Color = Color::hex(0xd020d0);

fn pixel(tile: char, x: i32, y: i32) -> Color {
    let from_middle = (2 * x - 15).pow(2) + (2 * y - 15).pow(2);
    let speckled = |light: u32, dark: u32| Color::hex(if (x * 3 + y * 5) % 7 < 3 { light } else { dark });
    match tile {
        '#' => speckled(0x9a6a50, 0x7a4a40),
        '-' if y < 4 => Color::hex(0x9a6a50),
        'o' if from_middle < 130 => Color::hex(0xffd020),
        '^' if 15 - y < 12 - 3 * (2 * (x % 8) - 7).abs() / 2 => Color::hex(0xb0b0b8),
        '.' => Color::hex(0x60a0ff),
        'b' if (2 * x - 15).pow(2) + (2 * y - 31).pow(2) < 170 => Color::hex(0x30a030),
        'D' if (2..14).contains(&x) => DOOR_COLOR,
        'L' => Color::hex(if (5..8).contains(&x) && (3..13).contains(&y) { 0xffffff } else { 0xff0000 }),
        'x' => speckled(0x383454, 0x302c4c),
        'c' if from_middle < 230 => FIGURE_COLOR,
        'G' => Color::hex(0xff0000).with_alpha(100),
        _ => Color::CLEAR,
    }
}

fn gid(tile: char) -> usize {
    TILES.find(tile).map_or(0, |index| index + 1)
}

pub(crate) fn write_art(path: &Path) {
    let tiles: Vec<char> = TILES.chars().collect();
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    tilebeam::save_png(
        &Bitmap::from_fn(16 * tiles.len() as i32, 16, |x, y| pixel(tiles[x as usize / 16], x % 16, y)),
        path,
    )
    .unwrap();
}

/// An object with a name and a box. A box of no size is a point.
pub(crate) fn named(name: &str, [x, y, w, h]: [i32; 4], words: &str) -> String {
    format!(r#"<object id="ID" name="{name}" x="{x}" y="{y}" width="{w}" height="{h}">{}</object>"#, properties(words))
}

pub(crate) fn point(name: &str, x: i32, y: i32) -> String {
    named(name, [x, y, 0, 0], "")
}

/// An object that shows a tile in a box.
pub(crate) fn picture(name: &str, tile: char, [x, y, w, h]: [i32; 4], words: &str) -> String {
    named(name, [x, y + h, w, h], words).replace("<object ", &format!(r#"<object gid="{}" "#, gid(tile)))
}

pub(crate) fn line(name: &str, points: &str) -> String {
    format!(r#"<object id="ID" name="{name}" x="0" y="0"><polyline points="{points}"/></object>"#)
}

/// A map of 16-pixel tiles, drawn in text.
#[derive(Clone)]
pub(crate) struct Sketch {
    size: Point,
    properties: String,
    layers: String,
}

impl Sketch {
    pub(crate) fn new(width: i32, height: i32) -> Self {
        Self { size: Point::new(width, height), properties: String::new(), layers: String::new() }
    }

    /// A map of 40 by 12 tiles with a floor at y = 176, and the hero at x = 24.
    pub(crate) fn field() -> Self {
        Self::new(40, 12).tiles("Ground", &[&"#".repeat(40)]).objects("Things", &[point("player", 24, 176)])
    }

    pub(crate) fn with(self, words: &str) -> Self {
        Self { properties: properties(words), ..self }
    }

    /// Adds a tile layer. The rows are its lowest ones, and a `?` before the name hides it in the editor.
    pub(crate) fn tiles(mut self, name: &str, rows: &[&str]) -> Self {
        let Point { x: width, y: height } = self.size;
        let mut cells = "0,".repeat((height as usize - rows.len()) * width as usize);
        for row in rows {
            for tile in format!("{row:0$}", width as usize).chars() {
                write!(cells, "{},", gid(tile)).unwrap();
            }
        }
        let visible = u8::from(!name.starts_with('?'));
        let name = name.trim_start_matches('?');
        write!(self.layers, r#"<layer name="{name}" visible="{visible}" width="{width}" height="{height}"><data encoding="csv">{cells}</data></layer>"#).unwrap();
        self
    }

    /// Adds a layer of objects, which are numbered from 1 through the whole map.
    pub(crate) fn objects(mut self, name: &str, objects: &[String]) -> Self {
        write!(self.layers, r#"<objectgroup name="{name}">"#).unwrap();
        for object in objects {
            let id = self.layers.matches("<object ").count() + 1;
            self.layers += &object.replace("\"ID\"", &format!("\"{id}\""));
        }
        self.layers += "</objectgroup>";
        self
    }

    pub(crate) fn tmx(&self) -> String {
        let Self { size: Point { x, y }, properties, layers } = self;
        format!(
            r#"<map orientation="orthogonal" width="{x}" height="{y}" tilewidth="16" tileheight="16">{properties}
            <tileset firstgid="1" name="art" tilewidth="16" tileheight="16"><image source="art.png"/></tileset>{layers}</map>"#
        )
    }

    /// Writes it into a folder, with its art beside it.
    pub(crate) fn save(&self, folder: &Path, file: &str) -> PathBuf {
        let path = folder.join(file);
        write(&path, self.tmx());
        write_art(&path.with_file_name("art.png"));
        path
    }

    pub(crate) fn open(&self) -> Opened {
        let folder = TempDir::new().unwrap();
        Opened::at(&self.save(folder.path(), "map.tmx"))
    }
}

pub(crate) fn options() -> LoadOptions {
    let mut options = LoadOptions::default();
    options.bare_map_rules = RulesVersion::TWO;
    options
}

pub(crate) struct Opened {
    pub rom: Rom,
    pub report: Report,
}

/// What a run of the game has come to.
pub(crate) struct Run {
    pub console: Console<Flow>,
    pub events: Vec<String>,
}

impl Run {
    /// Plays a script whose lines are parted by commas.
    pub(crate) fn play(&mut self, script: &str) -> &mut Self {
        for input in inputs(script) {
            self.console.step(input);
            self.events.extend(self.console.events().iter().map(ToString::to_string));
        }
        self
    }

    pub(crate) fn hero(&self) -> Rect {
        self.console.game().hero().expect("the hero is dead").rect
    }

    pub(crate) fn has(&self, event: &str) -> bool {
        self.events.iter().any(|name| name == event)
    }

    /// Counts the pixels of the screen that have a colour.
    pub(crate) fn pixels_of(&mut self, color: Color) -> usize {
        self.console.screenshot().to_rgba().chunks(4).filter(|pixel| pixel[..3] == [color.r, color.g, color.b]).count()
    }
}

impl Opened {
    pub(crate) fn at(path: &Path) -> Self {
        let (rom, report) = options().load(path).unwrap_or_else(|error| panic!("{error}"));
        Self { rom, report }
    }

    /// Adds up the findings about the first map that have a meaning.
    pub(crate) fn count(&self, meaning: &str) -> u64 {
        self.report.maps[0]
            .findings
            .iter()
            .filter(|finding| finding.meaning == meaning)
            .map(|finding| finding.count)
            .sum()
    }

    pub(crate) fn says(&self, words: &str) -> bool {
        self.report.maps[0]
            .findings
            .iter()
            .any(|finding| format!("{}: {}", finding.subject, finding.meaning).contains(words))
    }

    pub(crate) fn warns(&self, words: &str) -> bool {
        self.report.warnings.iter().any(|warning| warning.message.contains(words))
    }

    pub(crate) fn play(&self, script: &str) -> Run {
        let mut run = Run {
            console: Console::new(self.rom.clone(), Flow::new(&self.rom, Progress::default())),
            events: Vec::new(),
        };
        run.play(script);
        run
    }

    /// Lets the solver play the real game for so many tries, and gives the run up to the goal if it gets there.
    pub(crate) fn try_solving(&self, tries: u32) -> Option<Run> {
        let mut solver = Solver::new(&self.rom);
        solver.search(tries);
        let replay = solver.replay()?;
        let mut run = Run {
            console: Console::new(self.rom.clone(), Flow::in_level(&self.rom, Progress::default())),
            events: Vec::new(),
        };
        for tick in 0..replay.ticks() {
            run.console.step(replay.input(tick).unwrap());
            run.events.extend(run.console.events().iter().map(ToString::to_string));
        }
        Some(run)
    }

    pub(crate) fn solve(&self) -> Run {
        self.try_solving(20_000).unwrap_or_else(|| panic!("there is no route: {:#?}", self.report.maps[0].findings))
    }

    /// Returns the column of tiles in which the level is won.
    pub(crate) fn last_column(&self) -> i32 {
        self.solve().hero().center().x / 16
    }
}
