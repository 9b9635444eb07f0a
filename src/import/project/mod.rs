//! Makes a ROM of a project, or of a bare map, which is a project of one level with no menus.

mod manifest;
mod sprites;
mod table;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use manifest::MANIFEST;
use manifest::Manifest;

use super::assemble::Assembly;
use super::log::{Logged, quoted};
use super::{LoadOptions, MapReport, ambience, infer, limits};
use crate::files::{Noted, Source, tidy};
use crate::import::reader::Files;
use crate::kit::vocabulary;
use crate::math::{Name, Point, suggestion};
use crate::ppu::Profile;
use crate::rom::{Project, RomBuilder};
use crate::script::{Compiler, Purpose};

/// Each script in this folder of a project defines the class of its name.
const ACTORS: &str = "actors";
/// How many folders above a map its project is looked for.
const MAX_NESTING: usize = 4;

/// The manifest of the project that a map lies in.
fn manifest_near(source: &dyn Source, map: &Path) -> Option<PathBuf> {
    let folders = std::iter::successors(Some(tidy(&map.join(".."))), |folder| Some(tidy(&folder.join(".."))));
    folders.take(MAX_NESTING).map(|folder| folder.join(MANIFEST)).find(|manifest| source.has(manifest))
}

/// `folder` is the project's, from which errors in play name the file.
fn add_script(
    files: &mut Files,
    scripts: &mut Option<Compiler>,
    folder: &Path,
    path: &Path,
    purpose: Purpose,
) -> Option<()> {
    let (text, file) = files.read_text(path).ok()?;
    let shown =
        path.strip_prefix(folder).ok().or(path.file_name().map(Path::new))?.to_string_lossy().replace('\\', "/");
    let mistake = scripts.get_or_insert_with(|| Compiler::new(files.rules)).add(&shown, &text, purpose).err()?;
    let before: usize = text.split_inclusive('\n').take(mistake.line - 1).map(str::len).sum();
    let offset =
        text[before..].char_indices().nth(mistake.column - 1).map_or(text.len(), |(offset, _)| before + offset);
    files.log.error(file.at(offset), mistake.message, "");
    None
}

fn add_classes(files: &mut Files, scripts: &mut Option<Compiler>, folder: &Path) -> Logged<()> {
    let listing = files.listing(&folder.join(ACTORS));
    let names: Vec<_> = listing
        .iter()
        .filter(|(name, _)| !name.starts_with('.'))
        .filter_map(|(lower, name)| Some((lower.strip_suffix(".rhai")?, name)))
        .collect();
    files.log.limit(files.log.map(), "scripts", names.len() as u64, limits::SCRIPTS)?;
    for (class, name) in names {
        let path = folder.join(ACTORS).join(name);
        let place = files.log.file(&path);
        let class = manifest::name(&mut files.log, place, class);
        add_script(files, scripts, folder, &path, Purpose::Class(class));
    }
    Ok(())
}

/// The title as a folder's name.
pub(crate) fn slug(title: &str) -> String {
    let words =
        title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    Some(words.to_lowercase().chars().take(60).collect::<String>())
        .filter(|slug| !slug.is_empty())
        .unwrap_or_else(|| "untitled".into())
}

/// `entry` is a manifest, a map or a world. Gives the ROM and the level that it is to be opened at.
pub(super) fn build(
    files: &mut Files,
    source: &Noted,
    entry: &Path,
    options: &LoadOptions,
    progress: &mut dyn FnMut(&Path, usize, usize),
) -> Logged<(RomBuilder, usize, Vec<MapReport>)> {
    let is_project = entry.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"));
    let path = if is_project { Some(entry.to_owned()) } else { manifest_near(source, entry) };
    let folder = tidy(&path.as_deref().unwrap_or(entry).join(".."));
    let mut manifest = path.as_ref().map_or(Ok(Manifest::NONE), |path| Manifest::read(files, path, options.rules))?;
    let home = files.log.enter_map(path.as_deref().unwrap_or(entry));
    let mut scripts = None;
    if path.is_some() {
        add_classes(files, &mut scripts, &folder)?;
        if let Some(script) = &manifest.script {
            add_script(files, &mut scripts, &folder, script, Purpose::Game);
        }
    }
    if is_project {
        manifest.project.id = slug(if manifest.project.id.is_empty() { &manifest.title } else { &manifest.project.id });
    } else {
        manifest.levels = vec![entry.to_owned()];
        manifest.backdrop = None;
        manifest.title = String::new();
        manifest.project =
            Project { colors: manifest.project.colors, has_tools: manifest.project.has_tools, ..Project::BARE };
    }
    let mut options = LoadOptions { profile: options.profile.or(manifest.profile), ..options.clone() };
    options.actor_classes.extend(
        scripts.iter().flat_map(Compiler::classes).filter(|&class| vocabulary::find(class, files.rules).is_none()),
    );

    let mut rom = RomBuilder::new(options.profile.unwrap_or(Profile::NES));
    rom.rules(files.rules);
    for (name, sound) in &manifest.effects {
        rom.effect(*name, sound);
    }
    for (name, sound) in &manifest.songs {
        rom.music(*name, sound);
    }
    let mut names: Vec<_> =
        manifest.levels.iter().map(|path| path.file_stem().unwrap_or_default().to_string_lossy()).collect();
    names.extend(names.is_empty().then(|| "game".into()));
    if let Some(twice) = names.iter().enumerate().find(|(index, name)| names[..*index].contains(name)) {
        files.log.error(
            home,
            format!("two levels have the name {}, under which each would be saved", quoted(twice.1)),
            "rename one",
        );
    }
    let wanted = options.level.as_deref().map_or(Ok(0), |wanted| {
        let stem = Path::new(wanted).file_stem().unwrap_or_default().to_string_lossy();
        let named = |name: &str| names.iter().position(|own| own.eq_ignore_ascii_case(name));
        let numbered = wanted
            .parse::<usize>()
            .ok()
            .and_then(|number| number.checked_sub(1))
            .filter(|&number| number < names.len());
        let unknown = || {
            files.log.error(
                home,
                format!("there is no level {}", quoted(wanted)),
                suggestion(wanted, names.iter().map(AsRef::as_ref)),
            )
        };
        named(wanted).or_else(|| named(&stem)).or(numbered).ok_or_else(unknown)
    })?;

    let mut assembly = Assembly::new(&manifest.defaults, &manifest.sheets, is_project);
    let mut reports = Vec::new();
    if manifest.levels.is_empty() {
        assembly.install_sprites(files, &mut rom, 16, 1)?;
        rom.level("game", Default::default());
    }
    for (number, level) in manifest.levels.iter().chain(&manifest.backdrop).enumerate() {
        if number > 0 || manifest.levels.is_empty() {
            rom.next_level();
        }
        let own = LoadOptions { start: options.start.filter(|_| number == wanted), ..options.clone() };
        // A broken level has been logged, and the others are still worth checking.
        let Ok((maps, properties)) = assembly.add_level(files, &mut rom, level, &own, number == wanted, progress)
        else {
            continue;
        };
        reports.extend(maps);
        manifest.project.titles.push(infer::TITLE.text(&properties).chars().take(100).collect());
        let script = Some(ambience::SCRIPT.text(&properties)).filter(|script| script.to_lowercase().ends_with(".rhai"));
        let place = files.log.enter_map(level);
        if let Some(script) =
            script.and_then(|script| files.locate(place, "the script", script, "the level goes without it"))
        {
            add_script(files, &mut scripts, &folder, &script, Purpose::Level(number));
        }
    }
    files.log.checkpoint()?;
    let frozen: Arc<dyn Source> = Arc::new(source.freeze());
    assembly.finish(&mut rom, &frozen, files.rules);

    let fallback = if is_project { "Untitled".into() } else { names[0].clone() };
    let first_title = manifest.project.titles.first().filter(|_| !is_project).map_or("", String::as_str);
    rom.title(
        [&manifest.title, first_title, &fallback].into_iter().find(|title| !title.is_empty()).unwrap_or_default(),
    );
    let layers = manifest.layers.iter().map(|(name, bitmap)| (*name, rom.add(bitmap))).collect::<Vec<_>>();
    for (name, picture) in
        layers.into_iter().chain(rom.named(manifest.project.logo).map(|logo| (Name::new("#logo"), logo)))
    {
        rom.tile_map(name, rom.size_of(Some(picture), ""), Point::splat(1), |_, _| Some(picture));
    }
    let levels = manifest.levels.len().max(1);
    if let Some(font) = manifest.font {
        rom.contents().font = Arc::new(font);
    }
    rom.contents().project = Project {
        levels,
        backdrop: manifest.backdrop.map(|_| levels),
        scripts: scripts.map(Compiler::finish),
        ..manifest.project
    };
    Ok((rom, wanted, reports))
}

pub(super) use sprites::Sheet;

#[cfg(test)]
#[test]
fn the_manual_names_every_key_of_a_manifest() {
    let page = include_str!("../../../docs/manifest.md");
    let keys = manifest::KEYS
        .into_iter()
        .chain(manifest::MENU_KEYS)
        .chain(sprites::KEYS)
        .chain(crate::flow::WORDS.map(|(key, _)| key));
    for key in keys {
        assert!(page.contains(&format!("`{key}`")) || page.contains(&format!("`[{key}]`")), "{key}");
    }
}
