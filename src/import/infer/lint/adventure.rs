//! Finds mistakes in a map's texts, and in the properties for adventures that name a sprite or an ability.

use std::collections::BTreeSet;

use crate::import::infer::{PlacedSpawn, TITLE};
use crate::import::log::{Log, Place, quoted};
use crate::import::map::{Map, Shape};
use crate::kit::vocabulary::{
    self, CHOICES, GRANTS, HUD_ITEMS, Kind, PORTRAIT, REMEMBER, SPEAKER, SPRITE, STATUS_ITEMS, TEXT,
};
use crate::level::Properties;
use crate::math::{Name, letters, nearest, suggestion};
use crate::ppu::Font;
use crate::rom::RomBuilder;
use crate::rules::RulesVersion;
use crate::script::ability_names;

/// A message names no more than this many letters.
const MAX_NAMED_LETTERS: usize = 12;

/// Lists the texts of an object that a dialogue would show.
pub(in crate::import) fn shown_texts(properties: &Properties) -> impl Iterator<Item = &str> {
    let choices = const { &CHOICES }.iter().map(|[text, _]| text);
    [&SPEAKER, &TEXT].into_iter().chain(choices).map(|prop| prop.text(properties))
}

/// Warns of the letters in a text that a font lacks, and would show as boxes.
pub(in crate::import) fn lint_letters(log: &mut Log, place: Place, font: &Font, text: &str) {
    let mut missing = Vec::new();
    for letter in letters(text).filter(|&letter| !font.has(letter)) {
        if missing.len() <= MAX_NAMED_LETTERS && !missing.contains(&letter) {
            missing.push(letter);
        }
    }
    if missing.is_empty() {
        return;
    }
    let named: Vec<String> = missing
        .iter()
        .take(MAX_NAMED_LETTERS)
        .map(|&letter| format!("{letter} (U+{:04X})", u32::from(letter)))
        .collect();
    let more = if missing.len() > MAX_NAMED_LETTERS { " and more" } else { "" };
    log.warn(
        place,
        format!("no font has {}{more}", named.join(", ")),
        "add one that does under [font] in the manifest",
    );
}

/// Warns of an item whose name is nearly that of an ability.
pub(in crate::import) fn lint_grant(log: &mut Log, place: Place, word: &str, rules: RulesVersion) {
    let word = word.trim();
    if let Some(likely) =
        nearest(&word.replace([' ', '-'], "_"), ability_names(rules)).filter(|&likely| Name::new(word) != likely)
    {
        log.warn(
            place,
            format!("{} is granted as an item, since it is no ability", quoted(word)),
            format!("did you mean `{likely}`?"),
        );
    }
}

pub(in crate::import) fn lint_adventure(log: &mut Log, map: &Map, spawns: &[PlacedSpawn], rom: &mut RomBuilder) {
    let font = rom.contents().font.clone();
    lint_letters(log, map.place, &font, TITLE.text(&map.properties));
    for placed in spawns.iter().filter(|placed| placed.stock.is_some_and(|class| is_read(class.kind))) {
        for text in shown_texts(&placed.spawn.properties) {
            lint_letters(log, placed.place, &font, text);
        }
    }
    lint_text_objects(log, map);
    if !map.rules.has_adventure_properties() {
        return;
    }

    for item in vocabulary::listed(HUD_ITEMS.text(&map.properties)) {
        if !STATUS_ITEMS.iter().any(|known| known.eq_ignore_ascii_case(item)) {
            log.warn(map.place, format!("the status bar has no item {}", quoted(item)), suggestion(item, STATUS_ITEMS));
        }
    }
    lint_remember(log, map, spawns);
    // Where the class is only a guess, the properties were meant for another engine.
    for placed in spawns.iter().filter(|placed| !placed.rule.is_guess() && !placed.spawn.class.is_empty()) {
        if log.is_flooded() {
            return;
        }
        let properties = &placed.spawn.properties;
        for name in [SPRITE, PORTRAIT].map(|prop| prop.text(properties).trim()) {
            if !name.is_empty() && rom.named(name.into()).is_none() {
                let help = suggestion(name, rom.stage().pictures.keys().map(Name::as_str));
                log.warn(placed.place, format!("there is no sprite {}", quoted(name)), help);
            }
        }
        lint_grant(log, placed.place, GRANTS.text(properties), map.rules);
        for [choice, target] in CHOICES {
            if target.objects(properties).next().is_some() && choice.text(properties).trim().is_empty() {
                log.warn(placed.place, format!("`{}` has no effect without `{}`", target.name, choice.name), "");
            }
        }
    }
}

fn is_read(kind: Kind) -> bool {
    matches!(kind, Kind::Sign | Kind::Trigger | Kind::Speech | Kind::Gate | Kind::Upgrade)
}

/// Tiled's text objects are scenery, which is always drawn in the built-in font.
fn lint_text_objects(log: &mut Log, map: &Map) {
    let mut font = None;
    for object in map.layers.iter().flat_map(|layer| layer.objects()).filter(|object| object.visible) {
        if let Shape::Text(text, ..) = &object.shape {
            lint_letters(log, object.place, font.get_or_insert_with(Font::built_in), &text.text);
        }
    }
}

/// Warns of `remember` on what has not become an actor, such as terrain and coin tiles.
fn lint_remember(log: &mut Log, map: &Map, spawns: &[PlacedSpawn]) {
    let ids: BTreeSet<u32> = spawns.iter().map(|placed| placed.spawn.id).collect();
    let message = "`remember` has no effect on terrain or scenery";
    let help = "place what is to be remembered as objects with a class";
    for layer in &map.layers {
        if REMEMBER.flag(&layer.properties)
            && layer.objects().is_empty()
            && !spawns.iter().any(|placed| placed.place == layer.place)
        {
            log.warn(layer.place, message, help);
        }
        for object in layer.objects().iter().filter(|object| REMEMBER.flag(&object.properties)) {
            if !ids.contains(&object.id) {
                log.warn(object.place, message, help);
            }
        }
    }
}
