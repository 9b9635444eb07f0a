//! `tilebeam.toml`. `docs/manifest.md` lists its keys.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use toml::de::DeTable;

use super::sprites::{self, Sheet};
use super::table::{Item, items};
use crate::apu::Sound;
use crate::flow::WORDS;
use crate::import::log::{Log, Logged, Place, quoted};
use crate::import::reader::Files;
use crate::import::{ambience, infer, limits};
use crate::kit::vocabulary;
use crate::level::Properties;
use crate::math::{Name, suggestion};
use crate::ppu::{Bitmap, Font, Profile};
use crate::rom::Project;
use crate::rules::RulesVersion;

pub(crate) const MANIFEST: &str = "tilebeam.toml";
const VERSION: u32 = 1;
const MAX_BYTES: u64 = 1 << 20;
pub(super) const KEYS: [&str; 19] = [
    "version", "rules", "title", "id", "icon", "profile", "levels", "script", "lives", "tools", "hero", "map",
    "sprites", "layers", "sounds", "music", "font", "menus", "words",
];
pub(super) const MENU_KEYS: [&str; 10] =
    ["show", "pause", "backdrop", "logo", "music", "ending_music", "credits", "ink", "paper", "accent"];

/// A manifest, with the files that it names read, apart from maps and scripts.
pub(in crate::import) struct Manifest {
    pub title: String,
    pub profile: Option<Profile>,
    pub levels: Vec<PathBuf>,
    pub backdrop: Option<PathBuf>,
    pub script: Option<PathBuf>,
    /// What a map has unless it says otherwise.
    pub defaults: Properties,
    pub sheets: Vec<Sheet>,
    pub layers: Vec<(Name, Bitmap)>,
    pub effects: Vec<(Name, Sound)>,
    pub songs: Vec<(Name, Sound)>,
    pub font: Option<Font>,
    pub project: Project,
}

/// The file that an item names. One that is missing is an error.
pub(super) fn needed(files: &mut Files, item: &Item, what: &str) -> Option<PathBuf> {
    let reference = item.text(&mut files.log)?;
    let path = files.locate(item.place, what, reference, "the game cannot do without it");
    if path.is_none() {
        files.log.harden(item.place);
    }
    path
}

pub(super) fn name(log: &mut Log, place: Place, text: &str) -> Name {
    if text.len() > Name::MAX_BYTES {
        log.error(place, format!("the name {} has more than {} letters", quoted(text), Name::MAX_BYTES), "");
    }
    Name::new(text)
}

impl Manifest {
    pub(in crate::import) const NONE: Self = Self {
        title: String::new(),
        profile: None,
        levels: Vec::new(),
        backdrop: None,
        script: None,
        defaults: Properties::NONE,
        sheets: Vec::new(),
        layers: Vec::new(),
        effects: Vec::new(),
        songs: Vec::new(),
        font: None,
        project: Project::BARE,
    };

    /// Reads a manifest, and sets the rules for all that is read after it: `forced` if there are any, or else its own.
    pub(in crate::import) fn read(files: &mut Files, path: &Path, forced: Option<RulesVersion>) -> Logged<Self> {
        files.log.enter_map(path);
        let (text, file) = files.read_text(path)?;
        files.log.limit(file, "bytes in a manifest", text.len() as u64, MAX_BYTES)?;
        let table = DeTable::parse(&text).map_err(|error| {
            let at = error.span().map_or(0, |span| span.start);
            let line = text[..text.floor_char_boundary(at)].rsplit('\n').next().unwrap_or_default();
            let help = if line.trim_end().ends_with('=')
                && text[text.floor_char_boundary(at)..].lines().next().is_none_or(|rest| rest.trim().is_empty())
            {
                "the key has no value"
            } else if line.contains('\u{a0}') {
                "the line has a no-break space; type its spaces again"
            } else if line.contains('\\') {
                "write paths with `/`, or in 'single quotes'"
            } else if text[text.floor_char_boundary(at)..].starts_with(['“', '”', '‘', '’']) {
                "use straight quotes"
            } else {
                ""
            };
            files.log.error(file.at(at), error.message(), help)
        })?;
        let top = items(table.get_ref(), file);
        // A later release may have keys that this one does not know, and only the version is worth reporting then.
        for (key, what, most) in
            [("version", "format version", VERSION), ("rules", "version of the rules", RulesVersion::NEWEST.number())]
        {
            let stated = top
                .iter()
                .find(|item| item.key == key)
                .and_then(|item| Some((item.place, item.whole(&mut files.log, 1, i32::MAX)?)));
            if let Some((place, version)) = stated.filter(|&(_, version)| version.unsigned_abs() > most) {
                return Err(files.log.error(
                    place,
                    format!("the game has {what} {version}, and this release has up to {most}"),
                    "use a newer Tilebeam",
                ));
            }
        }
        let stated =
            top.iter().find(|item| item.key == "rules").and_then(|item| item.whole(&mut files.log, 1, i32::MAX));
        let stated = stated.and_then(|number| RulesVersion::new(number.unsigned_abs()).ok());
        files.rules = forced.or(stated).unwrap_or(RulesVersion::ONE);
        let mut manifest = Self::NONE;
        manifest.project.has_menus = true;
        for item in top.iter().filter(|item| item.key != "menus") {
            manifest.take(files, item);
        }
        // The menus name sprites and songs, wherever in the file those are.
        for item in top.iter().filter(|item| item.key == "menus") {
            for item in item.table(&mut files.log).iter() {
                manifest.take_menu(files, item);
            }
        }
        files.log.limit(file, "levels", manifest.levels.len() as u64, limits::LEVELS as u64)?;
        if manifest.levels.is_empty() && manifest.script.is_none() && files.log.checkpoint().is_ok() {
            files.log.error(
                file,
                "the game has no levels and no script",
                "add a line such as levels = [\"first.tmx\"]",
            );
        }
        files.log.checkpoint().map(|()| manifest)
    }

    fn take(&mut self, files: &mut Files, item: &Item) -> Option<()> {
        let log = &mut files.log;
        match item.key {
            "version" | "rules" => {}
            "title" => self.title = item.text(log)?.chars().take(200).collect(),
            "id" => self.project.id = item.text(log)?.into(),
            "profile" => {
                let text = Some(item.text(log)?).filter(|text| !text.eq_ignore_ascii_case("auto"))?;
                self.profile = text
                    .parse()
                    .map_err(|error| log.error(item.place, format!("the profile is wrong: {error}"), ""))
                    .ok();
            }
            "levels" => {
                self.levels = item
                    .list(log)
                    .iter()
                    .take(limits::LEVELS + 1)
                    .filter_map(|item| needed(files, item, "the level"))
                    .collect()
            }
            "icon" => self.project.icon = sprites::image(files, item).map(|image| Bitmap::clone(&image)),
            "script" => self.script = needed(files, item, "the script"),
            "lives" => self.project.lives = item.whole(log, 0, 999)?.unsigned_abs(),
            "tools" => self.project.has_tools = item.flag(log)?,
            "hero" | "map" => {
                for own in item.table(log).iter() {
                    self.take_default(log, own, item.key);
                }
            }
            "sprites" => self.sheets = item.table(log).iter().filter_map(|item| sprites::sheet(files, item)).collect(),
            "layers" => {
                let table = item.table(log);
                let layer = |item: &Item| {
                    Some((name(&mut files.log, item.place, item.key), Bitmap::clone(&*sprites::image(files, item)?)))
                };
                self.layers = table.iter().filter_map(layer).collect();
            }
            "sounds" => self.effects = item.table(log).iter().filter_map(|item| effect(files, item)).collect(),
            "music" => self.songs = item.table(log).iter().map(|item| song(files, item)).collect(),
            "font" => self.font = sprites::font(files, item),
            "words" => {
                for item in item.table(log) {
                    if !WORDS.iter().any(|(key, _)| *key == item.key) {
                        item.unknown(log, "[words]", WORDS.map(|(key, _)| key));
                    }
                    self.project
                        .words
                        .extend(item.text(log).map(|word| (item.key.into(), word.chars().take(100).collect())));
                }
            }
            _ => item.unknown(log, "the manifest", KEYS),
        }
        Some(())
    }

    fn take_default(&mut self, log: &mut Log, item: &Item, table: &str) -> Option<()> {
        let of_map = vocabulary::MAP_PROPS.iter().chain(ambience::PROPS).chain([&infer::VIEW, &infer::UNIT]);
        let known: Vec<_> = if table == "hero" { vocabulary::HERO.iter().collect() } else { of_map.collect() };
        if !known.iter().any(|prop| prop.name == item.key) {
            item.unknown(log, &format!("[{table}]"), known.iter().map(|prop| prop.name));
            return None;
        }
        let own = Properties::from_iter([(item.key.to_owned(), item.property(log)?)]);
        infer::lint_properties(log, item.place, &format!("[{table}]"), &own, known.into_iter());
        self.defaults.inherit(&own);
        Some(())
    }

    fn take_menu(&mut self, files: &mut Files, item: &Item) -> Option<()> {
        let log = &mut files.log;
        let project = &mut self.project;
        let one_of = |log: &mut Log, table: &str, known: Vec<Name>| {
            let text = item.text(log)?;
            if !known.contains(&text.into()) {
                log.error(
                    item.place,
                    format!("{} is not in [{table}]", quoted(text)),
                    suggestion(text, known.iter().map(Name::as_str)),
                );
            }
            Some(Name::new(text))
        };
        let songs = self.songs.iter().map(|(name, _)| *name).collect();
        let color = |log: &mut Log| {
            ambience::color(item.text(log)?).or_else(|| item.wrong(log, "a colour such as \"#ff8800\""))
        };
        match item.key {
            "show" => project.has_menus = item.flag(log)?,
            "pause" => project.pauses = item.flag(log)?,
            "backdrop" => self.backdrop = needed(files, item, "the map"),
            "logo" => project.logo = one_of(log, "sprites", self.sheets.iter().flat_map(Sheet::names).collect())?,
            "music" => project.menu_music = one_of(log, "music", songs)?,
            "ending_music" => project.ending_music = one_of(log, "music", songs)?,
            "credits" => project.credits = item.text(log)?.trim().chars().take(1 << 14).collect(),
            "ink" => project.colors.ink = Some(color(log)?),
            "paper" => project.colors.paper = Some(color(log)?),
            "accent" => project.colors.accent = Some(color(log)?),
            _ => item.unknown(log, "[menus]", MENU_KEYS),
        }
        Some(())
    }
}

/// A sound that cannot be had is still known by its name, so that a script that plays it goes on.
fn or_silence(sound: Option<Sound>) -> Sound {
    sound.unwrap_or_else(Sound::silence)
}

fn effect(files: &mut Files, item: &Item) -> Option<(Name, Sound)> {
    let key = name(&mut files.log, item.place, item.key);
    let text = item.text(&mut files.log)?;
    let sound = if text.contains('.') && !text.contains('=') {
        let sound =
            files.locate(item.place, "the sound", text, "it is silent").and_then(|path| files.sound(&path, [None; 2]));
        sound.and_then(|(sound, _)| {
            files
                .charge_effect(&sound)
                .map_err(|cause| files.log.warn(item.place, cause, "put it in [music]"))
                .ok()
                .map(|()| sound)
        })
    } else {
        let mut samples = BTreeMap::new();
        let sound = Sound::effect_with(text, &mut |reference| files.sample(item.place, reference, &mut samples));
        sound
            .map_err(|error| {
                files.log.warn_of_broken_sound(
                    item.place,
                    format!("the sound {} cannot be played: {}", quoted(item.key), error.message),
                )
            })
            .ok()
    };
    Some((key, or_silence(sound)))
}

fn song(files: &mut Files, item: &Item) -> (Name, Sound) {
    let mut file = item.value.as_str();
    let mut points = [None; 2];
    for own in if file.is_some() { Vec::new() } else { item.table(&mut files.log) } {
        match own.key {
            "file" => file = own.text(&mut files.log),
            "loop_start" | "loop_end" => {
                points[usize::from(own.key == "loop_end")] = own.number(&mut files.log, 86_400.0)
            }
            _ => own.unknown(&mut files.log, "a song", ["file", "loop_start", "loop_end"]),
        }
    }
    let path = file
        .or_else(|| item.wrong(&mut files.log, "a file, or a table with `file`"))
        .and_then(|file| files.locate(item.place, "the song", file, "it is silent"));
    (
        name(&mut files.log, item.place, item.key),
        or_silence(path.and_then(|path| files.sound(&path, points)).map(|(sound, _)| sound)),
    )
}
