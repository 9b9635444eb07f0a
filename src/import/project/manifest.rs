//! Reads a project's manifest, `tilebeam.toml`. `docs/manifest.md` describes its keys.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use toml::de::DeTable;

use super::languages::{self, LanguagePlaces};
use super::sprites::Sheet;
use super::table::{Item, find, items};
use super::{font, sounds};
use crate::apu::Sound;
use crate::import::log::{Log, Logged, Place, Refused, quoted};
use crate::import::reader::Files;
use crate::import::{ambience, infer, limits};
use crate::input::Button;
use crate::kit::vocabulary::{self, Prop};
use crate::level::Properties;
use crate::math::{Name, suggestion};
use crate::ppu::{Bitmap, Color, Font, Profile};
use crate::rom::{Project, SCREENS};
use crate::rules::RulesVersion;

/// The name of the file that makes a folder a project.
pub(crate) const MANIFEST: &str = "tilebeam.toml";
/// The newest version of the manifest's format.
const FORMAT_VERSION: u32 = 1;
const MAX_BYTES: u64 = 1 << 20;
const MAX_LIVES: i32 = 999;

// Longer texts are cut short.
const MAX_TITLE_CHARS: usize = 200;
const MAX_CREDITS_CHARS: usize = 1 << 14;

const KEYS: [&str; 23] = [
    "version",
    "rules",
    "title",
    "id",
    "icon",
    "profile",
    "levels",
    "script",
    "lives",
    "tools",
    "relay",
    "hero",
    "map",
    "sprites",
    "layers",
    "sounds",
    "music",
    "font",
    "menus",
    "words",
    "slots",
    "languages",
    "screens",
];
const MENU_KEYS: [&str; 13] = [
    "show",
    "pause",
    "backdrop",
    "logo",
    "music",
    "ending_music",
    "credits",
    "ink",
    "paper",
    "accent",
    "map",
    "map_button",
    "keys",
];
/// These keys, of the top level and of `[menus]`, came with rules 2.
const LATER_KEYS: [&str; 3] = ["slots", "languages", "screens"];
const LATER_MENU_KEYS: [&str; 2] = ["map", "map_button"];

/// What a manifest says. The files that it names have been read, apart from maps and scripts.
pub(super) struct Manifest {
    /// The rules that it states, whichever the game is played under.
    pub written_for: RulesVersion,
    pub title: String,
    pub profile: Option<Profile>,
    pub levels: Vec<PathBuf>,
    /// The map that is shown behind the menus.
    pub backdrop: Option<PathBuf>,
    pub script: Option<PathBuf>,
    /// The properties that every map has unless it says otherwise.
    pub defaults: Properties,
    pub sheets: Vec<Sheet>,
    /// Pictures that a scene can show as whole layers.
    pub layers: Vec<(Name, Bitmap)>,
    pub effects: Vec<(Name, Sound)>,
    pub songs: Vec<(Name, Sound)>,
    pub font: Option<Arc<Font>>,
    /// The script that stands in for each stock screen that has one.
    pub screens: Vec<(Name, PathBuf)>,
    /// There is one for each of the project's languages.
    pub language_places: Vec<LanguagePlaces>,
    /// The settings that go into the ROM as they are.
    pub project: Project,
}

impl Manifest {
    /// This stands in for the manifest of a map that lies in no project.
    pub(super) const NONE: Self = Self {
        written_for: RulesVersion::ONE,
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
        screens: Vec::new(),
        language_places: Vec::new(),
        project: Project::BARE,
    };

    /// Reads a manifest, and sets the rules for all that is read after it: `forced` if there are any, or else its own.
    /// A game that is `one_map` does not need the other maps that it names.
    pub(super) fn read(
        files: &mut Files,
        path: &Path,
        forced: Option<RulesVersion>,
        one_map: Option<&Path>,
    ) -> Logged<Self> {
        files.log.enter_map(path);
        files.manifest = Some(path.to_owned());
        let (text, file) = files.read_text(path)?;
        files.log.limit(file, "bytes in a manifest", text.len() as u64, MAX_BYTES)?;
        let table = parse_toml(&mut files.log, &text, file)?;
        let top_level = items(&table, file);

        // A later release may have keys that this one does not know, and only the version is worth reporting then.
        let log = &mut files.log;
        check_version(log, find(&top_level, "version"), "format version", FORMAT_VERSION)?;
        check_version(log, find(&top_level, "rules"), "version of the rules", RulesVersion::NEWEST.number())?;
        let mut manifest = Self::NONE;
        manifest.written_for = stated_rules(log, &top_level).unwrap_or(RulesVersion::ONE);
        files.rules = forced.unwrap_or(manifest.written_for);

        manifest.project.has_menus = true;
        manifest.levels.extend(one_map.map(Path::to_owned));
        let is_needed = |item: &Item| one_map.is_none() || !matches!(item.key, "levels" | "backdrop");
        for item in top_level.iter().filter(|item| is_needed(item)) {
            manifest.read_item(files, item);
        }
        // The menus come last because they name sprites and songs, wherever in the file those are.
        if let Some(menus) = find(&top_level, "menus") {
            for item in menus.table(&mut files.log).into_iter().filter(is_needed) {
                manifest.read_menu_item(files, &item);
            }
        }

        let log = &mut files.log;
        log.limit(file, "levels", manifest.levels.len() as u64, limits::LEVELS as u64)?;
        if !manifest.project.has_menus {
            for (screen, _) in manifest.screens.iter().filter(|(screen, _)| *screen == "title" || *screen == "results")
            {
                log.warn(file, format!("the screen `{screen}` is never shown, since [menus] has `show = false`"), "");
            }
        }
        log.checkpoint()?;
        if manifest.levels.is_empty() && manifest.script.is_none() {
            let help = "add a line such as levels = [\"first.tmx\"]";
            return Err(log.error(file, "the game has no levels and no script", help));
        }
        Ok(manifest)
    }

    /// Reads one key of the top level. Any mistake is logged, so the caller need not look at the result.
    fn read_item(&mut self, files: &mut Files, item: &Item) -> Option<()> {
        let rules = self.written_for.newer_of(files.rules);
        let log = &mut files.log;
        match item.key {
            key if LATER_KEYS.contains(&key) && !rules.has_adventure_properties() => report_too_early(log, item),
            // `read` sees to these, because they must come first or last.
            "version" | "rules" | "menus" => {}
            "title" => self.title = truncated(item.text(log)?, MAX_TITLE_CHARS),
            "id" => self.project.id = item.text(log)?.into(),
            "profile" => self.profile = read_profile(log, item),
            "levels" => self.read_levels(files, item),
            "icon" => self.project.icon = item.image(files).map(Arc::unwrap_or_clone),
            "script" => self.script = item.required_file(files, "the script"),
            "lives" => self.project.lives = item.integer(log, 0, MAX_LIVES)?.unsigned_abs(),
            "tools" => self.project.has_tools = item.flag(log)?,
            "relay" => self.project.relay = read_relay(log, item),
            "hero" => self.read_defaults(log, item, vocabulary::hero_props(rules).collect()),
            "map" => self.read_defaults(log, item, map_props(rules)),
            "sprites" => self.sheets = read_entries(files, item, Sheet::read),
            "layers" => self.layers = read_entries(files, item, read_layer),
            "sounds" => self.effects = read_entries(files, item, sounds::read_effect),
            "music" => self.songs = read_entries(files, item, |files, song| Some(sounds::read_song(files, song))),
            "font" => self.font = font::read(files, item, &mut self.project.outline_fonts).map(Arc::new),
            "words" => self.project.words = languages::read_words(log, item),
            "languages" => {
                (self.project.languages, self.language_places) =
                    languages::read_languages(files, item).into_iter().unzip()
            }
            "slots" => self.project.slots = item.integer(log, 1, Project::MAX_SLOTS.into())? as u8,
            "screens" => self.screens = read_entries(files, item, read_screen),
            _ => item.report_unknown(log, "the manifest", KEYS),
        }
        Some(())
    }

    fn read_levels(&mut self, files: &mut Files, list: &Item) {
        // One more than the limit is enough for the list to be refused.
        for level in list.list(&mut files.log).iter().take(limits::LEVELS + 1) {
            if let Some(path) = level.required_file(files, "the level") {
                self.levels.push(path);
            }
        }
    }

    /// Reads `[hero]` or `[map]`, whose keys are the `known` properties of a map.
    fn read_defaults(&mut self, log: &mut Log, table: &Item, known: Vec<&Prop>) {
        let heading = format!("[{}]", table.key);
        for item in table.table(log) {
            if !known.iter().any(|prop| prop.name == item.key) {
                item.report_unknown(log, &heading, known.iter().map(|prop| prop.name));
                continue;
            }
            let Some(value) = item.property(log) else { continue };
            let property = Properties::from_iter([(item.key.to_owned(), value)]);
            infer::lint_properties(log, item.place, &heading, &property, known.iter().copied());
            self.defaults.inherit(&property);
        }
    }

    /// Reads one key of `[menus]`. Any mistake is logged, so the caller need not look at the result.
    fn read_menu_item(&mut self, files: &mut Files, item: &Item) -> Option<()> {
        let has_later_keys = self.written_for.newer_of(files.rules).has_adventure_properties();
        let log = &mut files.log;
        let project = &mut self.project;
        let sprites = self.sheets.iter().flat_map(Sheet::names);
        let songs = self.songs.iter().map(|(name, _)| *name);
        match item.key {
            key if LATER_MENU_KEYS.contains(&key) && !has_later_keys => report_too_early(log, item),
            "map" => project.has_map = item.flag(log)?,
            "map_button" => project.map_button = read_button(log, item),
            "keys" => project.shows_keys = item.flag(log)?,
            "show" => project.has_menus = item.flag(log)?,
            "pause" => project.pauses = item.flag(log)?,
            "backdrop" => self.backdrop = item.required_file(files, "the map"),
            "logo" => project.logo = read_name_from(log, item, "sprites", sprites.collect())?,
            "music" => project.menu_music = read_name_from(log, item, "music", songs.collect())?,
            "ending_music" => project.ending_music = read_name_from(log, item, "music", songs.collect())?,
            "credits" => project.credits = truncated(item.text(log)?.trim(), MAX_CREDITS_CHARS),
            "ink" => project.colors.ink = read_color(log, item),
            "paper" => project.colors.paper = read_color(log, item),
            "accent" => project.colors.accent = read_color(log, item),
            _ => item.report_unknown(log, "[menus]", MENU_KEYS),
        }
        Some(())
    }
}

/// Returns the first `max_chars` characters of a text.
pub(super) fn truncated(text: &str, max_chars: usize) -> String {
    text.chars().take(max_chars).collect()
}

pub(super) fn parse_toml<'a>(log: &mut Log, text: &'a str, file: Place) -> Logged<DeTable<'a>> {
    DeTable::parse(text).map(toml::Spanned::into_inner).map_err(|error| report_syntax_error(log, text, file, &error))
}

/// Logs a mistake in the TOML itself, with a hint if it is one that beginners often make.
fn report_syntax_error(log: &mut Log, text: &str, file: Place, error: &toml::de::Error) -> Refused {
    const NO_BREAK_SPACE: char = '\u{a0}';
    let offset = error.span().map_or(0, |span| span.start);
    let (before, after) = text.split_at(text.floor_char_boundary(offset));
    let line_before = before.rsplit('\n').next().unwrap_or_default();
    let line_after = after.lines().next().unwrap_or_default();
    let help = if line_before.trim_end().ends_with('=') && line_after.trim().is_empty() {
        "the key has no value"
    } else if line_before.contains(NO_BREAK_SPACE) || after.starts_with(NO_BREAK_SPACE) {
        "the line has a no-break space; type its spaces again"
    } else if line_before.contains('\\') {
        "write paths with `/`, or in 'single quotes'"
    } else if after.starts_with(['“', '”', '‘', '’']) {
        "use straight quotes"
    } else {
        ""
    };
    log.error(file.at(offset), error.message(), help)
}

/// Refuses a game that states a version later than `newest`.
fn check_version(log: &mut Log, item: Option<Item>, what: &str, newest: u32) -> Logged<()> {
    if let Some(item) = item
        && let Some(version) = item.integer(log, 1, i32::MAX)
        && version.unsigned_abs() > newest
    {
        let message = format!("the game has {what} {version}, and this release has up to {newest}");
        return Err(log.error(item.place, message, "use a newer Tilebeam"));
    }
    Ok(())
}

fn stated_rules(log: &mut Log, top_level: &[Item]) -> Option<RulesVersion> {
    let number = find(top_level, "rules")?.integer(log, 1, i32::MAX)?;
    RulesVersion::new(number.unsigned_abs()).ok()
}

/// Reads a profile's name. The word `auto` leaves the choice to the maps, as having no profile does.
fn read_relay(log: &mut Log, item: &Item) -> Option<String> {
    const MAX_BYTES: usize = 260;
    let text = item.text(log)?.trim();
    let is_plain = text.chars().all(|letter| letter.is_ascii_alphanumeric() || ".-:[]".contains(letter));
    let address = (is_plain && (1..=MAX_BYTES).contains(&text.len())).then(|| text.to_owned());
    item.require(log, address, "a host's name, perhaps with a port, such as \"relay.example.org:7460\"")
}

fn read_profile(log: &mut Log, item: &Item) -> Option<Profile> {
    let text = item.text(log)?;
    if text.eq_ignore_ascii_case("auto") {
        return None;
    }
    match text.parse() {
        Ok(profile) => Some(profile),
        Err(error) => {
            log.error(item.place, format!("the profile is wrong: {error}"), "");
            None
        }
    }
}

/// Returns the properties that `[map]` may set.
fn map_props(rules: RulesVersion) -> Vec<&'static Prop> {
    vocabulary::map_props(rules).chain(ambience::props(rules)).chain([&infer::VIEW, &infer::UNIT]).collect()
}

/// Calls `read` for each entry of a table, and returns those that could be read.
fn read_entries<T>(files: &mut Files, table: &Item, read: fn(&mut Files, &Item) -> Option<T>) -> Vec<T> {
    let entries = table.table(&mut files.log);
    entries.iter().filter_map(|entry| read(files, entry)).collect()
}

fn report_too_early(log: &mut Log, item: &Item) {
    log.error(item.place, format!("{} came with rules 2", quoted(item.key)), "set `rules = 2` at the top of the file");
}

fn read_screen(files: &mut Files, item: &Item) -> Option<(Name, PathBuf)> {
    if !SCREENS.contains(&item.key) {
        item.report_unknown(&mut files.log, "[screens]", SCREENS);
    }
    Some((item.key.into(), item.required_file(files, "the script")?))
}

fn read_button(log: &mut Log, item: &Item) -> Option<Button> {
    let text = item.text(log)?;
    let known = Button::NAMES.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
    item.require(log, known.map(|(_, button)| button), "a button such as \"select\"")
}

fn read_layer(files: &mut Files, item: &Item) -> Option<(Name, Bitmap)> {
    let name = item.key_as_name(&mut files.log);
    let image = item.image(files)?;
    Some((name, Arc::unwrap_or_clone(image)))
}

/// Reads a name that must be one of the `known` entries of another table.
fn read_name_from(log: &mut Log, item: &Item, table: &str, known: Vec<Name>) -> Option<Name> {
    let text = item.text(log)?;
    let name = Name::new(text);
    if !known.contains(&name) {
        let help = suggestion(text, known.iter().map(Name::as_str));
        log.error(item.place, format!("{} is not in [{table}]", quoted(text)), help);
    }
    Some(name)
}

fn read_color(log: &mut Log, item: &Item) -> Option<Color> {
    let text = item.text(log)?;
    item.require(log, ambience::color(text), "a colour such as \"#ff8800\"")
}

#[cfg(test)]
#[test]
fn the_manual_names_every_key_of_a_manifest() {
    let page = include_str!("../../../docs/manifest.md");
    let word_keys: Vec<_> = crate::rom::WORDS.iter().map(|(key, _)| *key).collect();
    let page = [page, include_str!("../../../docs/languages.md")].concat();
    for key in [&KEYS[..], &MENU_KEYS, &super::sprites::KEYS, &font::KEYS, &word_keys].concat() {
        assert!(page.contains(&format!("`{key}`")) || page.contains(&format!("`[{key}]`")), "{key}");
    }
}
