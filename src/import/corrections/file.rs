//! The file of corrections, which is TOML.

use std::fmt::{self, Display};
use std::path::Path;

use serde::Deserialize;
use toml::Spanned;
use xxhash_rust::xxh3::xxh3_64;

use super::{Change, Corrections, End, HeroChanges, Meaning, Target, path_beside};
use crate::import::log::{Log, Logged, Place, quoted};
use crate::import::reader::Files;
use crate::import::{LoadOptions, limits};
use crate::math::{Point, suggestion};

const VERSION: u32 = 1;
const MAX_BYTES: u64 = 1 << 18;
const FORM_OF_A_CHANGE: &str = "mend the file, or delete it to play the map as it is guessed; a change is the line \
    [[change]], then layer = \"NAME\", perhaps tile = \"TILESET:12\", and is = \"solid\"";
const SIZES: std::ops::RangeInclusive<f64> = 0.25..=8.0;
const FACTORS: std::ops::RangeInclusive<f64> = 0.25..=4.0;

#[derive(Deserialize)]
struct Versioned {
    version: Option<u32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    #[serde(rename = "version")]
    _version: Option<u32>,
    start: Option<Spanned<[i32; 2]>>,
    goal: Option<Spanned<StoredGoal>>,
    #[serde(default)]
    hero: StoredHero,
    #[serde(default)]
    change: Vec<Spanned<StoredChange>>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a place such as [120, 64], or \"none\"")]
enum StoredGoal {
    At([i32; 2]),
    Word(String),
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredHero {
    size: Option<Spanned<f64>>,
    jump: Option<Spanned<f64>>,
    speed: Option<Spanned<f64>>,
    double_jump: Option<bool>,
    wall_jump: Option<bool>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredChange {
    layer: String,
    tile: Option<String>,
    kind: Option<String>,
    object: Option<u32>,
    at: Option<[i32; 2]>,
    is: Spanned<String>,
}

/// Returns the corrections to the map at `path`, which goes by `name`, and where to report on them.
///
/// They come from the options if those have any, as they do for a replay, and otherwise from the file beside the map.
pub(in crate::import) fn read(
    files: &mut Files,
    path: &Path,
    name: &str,
    options: &LoadOptions,
) -> Logged<(Corrections, Place)> {
    files.maps.insert(name.to_owned(), path.to_owned());
    let beside = path_beside(path);
    let map_place = files.log.map();
    let (text, place) = match &options.corrections {
        Some(given) => (given.get(name).cloned().unwrap_or_default(), files.log.file(&beside)),
        None if !files.source.has(&beside) => {
            let as_notepad_saves_it = beside.with_added_extension("txt");
            if files.source.has(&as_notepad_saves_it) {
                let place = files.log.file(&as_notepad_saves_it);
                files.log.warn(place, "this file has no effect under this name", "take `.txt` off its end");
            }
            return Ok((Corrections::default(), map_place));
        }
        None if !files.rules.reads_maps_by_play() => {
            let place = files.log.file(&beside);
            files.log.warn(place, "corrections have no effect under rules 1", "use --rules 2");
            return Ok((Corrections::default(), map_place));
        }
        None => {
            // What the file says goes into the game's fingerprint, and how it is written does not.
            let (bytes, _) = files.read(&beside)?;
            files.corrected_files.insert(crate::files::tidy(&beside), xxh3_64(&bytes));
            files.read_text(&beside)?
        }
    };
    files.log.limit(place, "bytes of corrections", text.len() as u64, MAX_BYTES)?;
    let corrections = parse(&mut files.log, &text, place)?;
    if corrections != Corrections::default() {
        files.corrections.insert(name.to_owned(), corrections.to_string());
    }
    Ok((corrections, place))
}

fn parse(log: &mut Log, text: &str, file: Place) -> Logged<Corrections> {
    // The version is read alone first, since a later release may have changed the rest.
    if let Ok(Versioned { version: Some(version) }) = toml::from_str(text)
        && version > VERSION
    {
        let message = format!("the corrections have format version {version}, and this release has up to {VERSION}");
        return Err(log.error(file, message, "use a newer Tilebeam"));
    }
    let stored: Stored = toml::from_str(text).map_err(|error| {
        let place = error.span().map_or(file, |span| file.at(span.start));
        log.error(place, error.message(), FORM_OF_A_CHANGE)
    })?;

    let mut reader = Reader { log, file };
    let hero = HeroChanges {
        size: reader.factor(stored.hero.size, SIZES)?,
        jump: reader.factor(stored.hero.jump, FACTORS)?,
        speed: reader.factor(stored.hero.speed, FACTORS)?,
        double_jump: stored.hero.double_jump,
        wall_jump: stored.hero.wall_jump,
    };
    let mut corrections = Corrections { hero, ..Corrections::default() };
    if let Some(start) = stored.start {
        corrections.start = Some(reader.point(&start, *start.get_ref())?);
    }
    if let Some(goal) = stored.goal {
        corrections.goal = Some(reader.end(&goal)?);
    }
    for change in stored.change {
        corrections.changes.push(reader.change(&change)?);
    }
    Ok(corrections)
}

/// Checks the values of one file.
struct Reader<'a> {
    log: &'a mut Log,
    file: Place,
}

impl Reader<'_> {
    fn refuse<T, U>(&mut self, at: &Spanned<T>, message: impl AsRef<str>, help: impl AsRef<str>) -> Logged<U> {
        Err(self.log.error(self.file.at(at.span().start), message, help))
    }

    fn factor(&mut self, stored: Option<Spanned<f64>>, range: std::ops::RangeInclusive<f64>) -> Logged<Option<f64>> {
        match stored {
            Some(number) if !range.contains(number.get_ref()) => self.refuse(
                &number,
                format!("this must be from {} to {}", range.start(), range.end()),
                "1 leaves it as it is",
            ),
            stored => Ok(stored.map(Spanned::into_inner)),
        }
    }

    fn point<T>(&mut self, at: &Spanned<T>, [x, y]: [i32; 2]) -> Logged<Point> {
        if f64::from(x).abs().max(f64::from(y).abs()) > limits::COORDINATE {
            return self.refuse(
                at,
                format!("a place may be at most {} pixels from the origin", limits::COORDINATE),
                "",
            );
        }
        Ok(Point::new(x, y))
    }

    fn end(&mut self, goal: &Spanned<StoredGoal>) -> Logged<End> {
        match goal.get_ref() {
            StoredGoal::At(place) => Ok(End::At(self.point(goal, *place)?)),
            StoredGoal::Word(word) if word.trim().eq_ignore_ascii_case("none") => Ok(End::None),
            StoredGoal::Word(_) => self.refuse(goal, "the goal must be a place such as [120, 64], or \"none\"", ""),
        }
    }

    fn change(&mut self, spanned: &Spanned<StoredChange>) -> Logged<Change> {
        let stored = spanned.get_ref();
        let word = stored.is.get_ref();
        let Some(meaning) = Meaning::new(word) else {
            return self.refuse(
                &stored.is,
                format!("{} means nothing to the game", quoted(word)),
                suggestion(word, Meaning::words()),
            );
        };
        let target = match (&stored.tile, &stored.kind, stored.object, stored.at) {
            (None, None, None, None) => Target::Layer,
            (Some(tile), None, None, None) => Target::Tile(tile.clone()),
            (None, Some(kind), None, None) => Target::Kind(kind.clone()),
            (None, None, Some(id), None) => Target::Object(id),
            (None, None, None, Some(corner)) => Target::ObjectAt(self.point(spanned, corner)?),
            _ => {
                return self.refuse(
                    spanned,
                    "a change may have only one of `tile`, `kind`, `object` and `at`",
                    "make a change for each",
                );
            }
        };
        Ok(Change { layer: stored.layer.clone(), target, meaning })
    }
}

/// Writes a text as a TOML string. JSON's strings are TOML's too, but for the character that deletes.
fn string(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace('\u{7f}', "\\u007f")
}

fn write_key(f: &mut fmt::Formatter<'_>, key: &str, value: Option<impl Display>) -> fmt::Result {
    match value {
        Some(value) => writeln!(f, "{key} = {value}"),
        None => Ok(()),
    }
}

/// Corrections are shown as their file.
impl Display for Corrections {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = |Point { x, y }| format!("[{x}, {y}]");
        writeln!(f, "# Corrections to how Tilebeam plays the map of the same name. Keep this file beside it.")?;
        writeln!(f, "version = {VERSION}")?;
        write_key(f, "start", self.start.map(place))?;
        write_key(f, "goal", self.goal.map(|end| if let End::At(feet) = end { place(feet) } else { string("none") }))?;

        if self.hero != HeroChanges::default() {
            writeln!(f, "\n[hero]")?;
            write_key(f, "size", self.hero.size)?;
            write_key(f, "jump", self.hero.jump)?;
            write_key(f, "speed", self.hero.speed)?;
            write_key(f, "double_jump", self.hero.double_jump)?;
            write_key(f, "wall_jump", self.hero.wall_jump)?;
        }
        for change in &self.changes {
            writeln!(f, "\n[[change]]\nlayer = {}", string(&change.layer))?;
            match &change.target {
                Target::Layer => {}
                Target::Tile(name) => writeln!(f, "tile = {}", string(name))?,
                Target::Kind(label) => writeln!(f, "kind = {}", string(label))?,
                Target::Object(id) => writeln!(f, "object = {id}")?,
                Target::ObjectAt(corner) => writeln!(f, "at = {}", place(*corner))?,
            }
            writeln!(f, "is = {}", string(change.meaning.word()))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Rng;

    #[test]
    fn whatever_is_written_is_read_back() {
        let mut rng = Rng::new(7);
        let letters = ['a', '"', '\\', '\n', '\u{7f}', '\0', 'é', '#', '🦊', ']'];
        for _ in 0..200 {
            let mut text = || (0..rng.range(0..=5)).map(|_| letters[rng.range(0..=9) as usize]).collect::<String>();
            let targets = [
                Target::Layer,
                Target::Tile(text()),
                Target::Kind(text()),
                Target::Object(7),
                Target::ObjectAt(Point::new(-3, 9)),
            ];
            let changes =
                targets.map(|target| Change { layer: text(), target, meaning: Meaning::new("ladder").unwrap() });
            let corrections = Corrections {
                start: rng.one_in(2).then(|| Point::new(rng.range(-999..=999), 4)),
                goal: [None, Some(End::None), Some(End::At(Point::new(5, -6)))][rng.range(0..=2) as usize],
                hero: HeroChanges {
                    size: Some(2.0),
                    jump: rng.one_in(2).then_some(1.25),
                    wall_jump: Some(false),
                    ..HeroChanges::default()
                },
                changes: changes.into(),
            };
            assert_eq!(parse(&mut Log::default(), &corrections.to_string(), Place::default()).unwrap(), corrections);
        }
    }
}
