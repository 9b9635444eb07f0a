//! Checks what can only be checked once the whole game is there: the names in its scripts, and its translations.

use std::collections::BTreeSet;

use super::languages::LanguagePlaces;
use super::scripts::ScriptLoader;
use super::texts::{has_words, mentions, to_translate};
use crate::import::infer::{lint_grant, lint_letters};
use crate::import::log::{Log, Place, quoted};
use crate::kit::vocabulary::{self, GRANTS, REQUIRES};
use crate::level::Spawn;
use crate::math::{Name, composed, nearest, suggestion};
use crate::rom::{Contents, Language, Mention, Mentioned, WORDS, paragraphs};
use crate::rules::RulesVersion;
use crate::script::{ability_names, fixed_words, property_names};

pub(super) struct Lint<'a> {
    pub log: &'a mut Log,
    pub contents: &'a Contents,
    /// The names of the manifest's layers.
    pub layers: &'a [Name],
    pub main_place: Place,
    /// Whether this is the whole game, rather than one of its maps. What a map lacks, another may have.
    pub is_whole: bool,
}

/// Whether a word is one of some names, as the game would take it.
fn is_among(word: &str, names: &[&str]) -> bool {
    names.iter().any(|name| Name::new(name) == word.trim() || composed(name) == composed(word))
}

impl<'a> Lint<'a> {
    pub(super) fn check_game(&mut self, scripts: &ScriptLoader, languages: &[LanguagePlaces]) {
        // What is found from here on belongs to the whole game, and not to the map that was read last.
        let main_file = self.log.path(self.main_place).to_owned();
        self.log.enter_map(&main_file);
        let properties = self.contents.project.scripts.as_ref().map(|scripts| property_names(scripts.vocabulary));
        for (script, mention) in mentions(self.contents) {
            if let Some(place) = scripts.place(script, mention.position).filter(|_| !self.log.is_flooded()) {
                self.check_mention(place, mention, properties.as_deref().unwrap_or_default());
            }
        }

        let project = &self.contents.project;
        let own_texts = [&self.contents.title, &project.credits].into_iter().chain(project.words.values());
        for text in own_texts.chain(project.languages.iter().map(|language| &language.name)).filter(|_| self.is_whole) {
            lint_letters(self.log, self.main_place, &self.contents.font, text);
        }
        if self.is_whole {
            self.check_requirements();
            for (number, (language, places)) in project.languages.iter().zip(languages).enumerate() {
                self.check_language(language, places, number == 0);
            }
        }
    }

    fn spawns(&self) -> impl Iterator<Item = &'a Spawn> + Clone + use<'a> {
        self.contents.stages.iter().flat_map(|stage| stage.level.spawns())
    }

    fn vocabulary(&self) -> RulesVersion {
        self.contents.project.scripts.as_ref().map_or(self.contents.rules, |scripts| scripts.vocabulary)
    }

    /// Lists all that the hero can come to have. A script may grant any text that it holds, by way of a variable.
    fn obtainable(&self) -> Vec<&'a str> {
        let of_upgrades =
            self.spawns().map(|spawn| GRANTS.text(&spawn.properties).trim()).filter(|word| !word.is_empty());
        let required: Vec<_> = mentions(self.contents).filter(|(_, own)| own.what == Mentioned::Required).collect();
        let is_only_asked = |script: usize, mention: &Mention| {
            required.iter().any(|(other, own)| *other == script && own.position == mention.position)
        };
        let of_scripts =
            mentions(self.contents).filter(|&(script, own)| own.what == Mentioned::Text && !is_only_asked(script, own));
        let words = of_scripts.map(|(_, own)| own.text.as_str()).filter(|text| !text.contains(' '));
        let mut names: Vec<&str> = ability_names(self.vocabulary()).collect();
        names.extend(of_upgrades.chain(words));
        names
    }

    /// Returns what a kind of name is called in a message, and all the names of that kind that the game has.
    fn known(&self, what: Mentioned) -> Option<(&'static str, Vec<&'a str>)> {
        let contents = self.contents;
        let names = |names: &mut dyn Iterator<Item = &'a Name>| {
            names.map(Name::as_str).filter(|name| !name.starts_with('#')).collect()
        };
        let scripted = contents.project.scripts.iter().flat_map(|scripts| scripts.classes.keys().map(Name::as_str));
        let classes = vocabulary::classes(self.vocabulary()).map(|class| class.name).chain(["enemy"]).chain(scripted);
        Some(match what {
            Mentioned::Sound => ("sound", names(&mut contents.sounds.effects())),
            Mentioned::Song => ("song", names(&mut contents.sounds.songs())),
            Mentioned::Layer => ("layer in the manifest", names(&mut self.layers.iter())),
            Mentioned::NewClass => ("class", classes.filter(|&class| class != "player").collect()),
            Mentioned::Button | Mentioned::Buttons => ("button", fixed_words(what)),
            Mentioned::Matter => ("kind of matter", fixed_words(what)),
            Mentioned::Burst => ("burst", fixed_words(what)),
            Mentioned::Entry => ("entry", fixed_words(what)),
            Mentioned::Word => ("word", fixed_words(what)),
            _ if !self.is_whole => return None,
            Mentioned::Sprite => ("sprite", names(&mut contents.stages.iter().flat_map(|stage| stage.pictures.keys()))),
            Mentioned::Class => (
                "class",
                classes.chain(["shot", "bolt"]).chain(self.spawns().map(|spawn| spawn.class.as_str())).collect(),
            ),
            Mentioned::Level => ("level", contents.stages.iter().map(|stage| stage.name.as_str()).collect()),
            Mentioned::Object => ("object named", self.spawns().map(|spawn| spawn.name.as_str()).collect()),
            Mentioned::Language => {
                ("language", contents.project.languages.iter().map(|own| own.code.as_str()).collect())
            }
            Mentioned::Required => ("ability or item", self.obtainable()),
            _ => return None,
        })
    }

    fn check_mention(&mut self, place: Place, mention: &Mention, properties: &[&str]) {
        let text = mention.text.as_str();
        match mention.what {
            Mentioned::Shown => return lint_letters(self.log, place, &self.contents.font, text),
            Mentioned::ShownPiece => {
                lint_letters(self.log, place, &self.contents.font, text);
                if self.contents.project.languages.len() > 1
                    && text.chars().filter(|letter| letter.is_alphabetic()).count() > 1
                {
                    let message =
                        format!("{} is put together with other values, so it cannot be translated", quoted(text));
                    self.log.warn(place, message, "write it as tr(\"Coins: {n}\", #{ n: coins() })");
                }
                return;
            }
            Mentioned::FieldSet | Mentioned::FieldRead => return self.check_field(place, mention, properties),
            Mentioned::Granted => return lint_grant(self.log, place, text, self.vocabulary()),
            _ => {}
        }
        let Some((kind, mut known)) = self.known(mention.what) else { return };
        known.retain(|name| !name.is_empty());
        known.sort_unstable();
        known.dedup();
        let is_list = matches!(mention.what, Mentioned::Buttons | Mentioned::Matter);
        // The empty name stands for silence, or for no picture.
        for word in text.split(|letter| is_list && letter == '+').filter(|word| !word.is_empty()) {
            // Levels and objects are told apart by their case too.
            let is_exact = matches!(mention.what, Mentioned::Level | Mentioned::Object | Mentioned::Language);
            let is_known = if is_exact {
                known.iter().any(|name| composed(name) == composed(word))
            } else {
                is_among(word, &known)
            };
            if !is_known {
                self.log.warn(
                    place,
                    format!("there is no {kind} {}", quoted(word)),
                    suggestion(word, known.iter().copied()),
                );
            }
        }
    }

    /// Warns of a field that is nearly a property, unless it is plainly meant: both set and read, or given in Tiled.
    fn check_field(&mut self, place: Place, mention: &Mention, properties: &[&str]) {
        let field = mention.text.as_str();
        let Some(likely) = nearest(field, properties.iter().copied()).filter(|_| !properties.contains(&field)) else {
            return;
        };
        let opposite = if mention.what == Mentioned::FieldSet { Mentioned::FieldRead } else { Mentioned::FieldSet };
        let is_used = mentions(self.contents).any(|(_, other)| other.what == opposite && other.text == field);
        if !is_used && !self.spawns().any(|spawn| spawn.properties.get(field).is_some()) {
            let fault =
                if opposite == Mentioned::FieldRead { "is set and never read" } else { "is read and never set" };
            self.log.warn(place, format!("the field {} {fault}", quoted(field)), format!("did you mean `{likely}`?"));
        }
    }

    /// Warns of what a gate or a sign requires and nothing grants.
    fn check_requirements(&mut self) {
        let requiring = self.spawns().filter(|spawn| spawn.properties.get(REQUIRES.name).is_some());
        if !self.contents.rules.has_adventure_properties() || requiring.clone().next().is_none() {
            return;
        }
        let obtainable = self.obtainable();
        for stage in &self.contents.stages {
            for spawn in stage.level.spawns() {
                for word in
                    vocabulary::listed(REQUIRES.text(&spawn.properties)).filter(|word| !is_among(word, &obtainable))
                {
                    let map = quoted(&stage.level.areas()[spawn.area].name);
                    let message = format!(
                        "{} {} in the map {map} requires {}, which nothing grants",
                        spawn.class,
                        spawn.id,
                        quoted(word)
                    );
                    let help =
                        nearest(word, obtainable.iter().copied()).map(|likely| format!("did you mean `{likely}`?"));
                    self.log.warn(self.main_place, message, help.unwrap_or_default());
                }
            }
        }
    }

    /// The first language is the one that the game is written in, and so needs no translations.
    fn check_language(&mut self, language: &Language, places: &LanguagePlaces, is_first: bool) {
        for text in language.words.values().chain(language.texts.values()) {
            lint_letters(self.log, places.file, &self.contents.font, text);
        }
        let wanted = to_translate(self.contents);
        let written = mentions(self.contents).flat_map(|(_, own)| paragraphs(&own.text).chain([own.text.trim()]));
        let mut used: BTreeSet<String> = written.filter(|text| has_words(text)).map(composed).collect();
        for spawn in self.spawns() {
            used.extend(
                spawn.properties.iter().filter_map(|(_, value)| value.as_text()).flat_map(paragraphs).map(composed),
            );
        }
        used.extend(wanted.iter().cloned());
        for (text, place) in places.texts.iter().filter(|(text, _)| !used.contains(text)) {
            self.log.warn(
                *place,
                format!("the game has no text {}", quoted(text)),
                "it may have been edited since it was translated",
            );
        }
        if is_first {
            return;
        }

        let help = format!("`tilebeam words` with `--language {}` lists them", language.code);
        let texts: Vec<&str> =
            wanted.iter().map(String::as_str).filter(|text| !language.texts.contains_key(*text)).collect();
        let words: Vec<&str> =
            WORDS.iter().map(|(key, _)| *key).filter(|key| !language.words.contains_key(*key)).collect();
        for (missing, what) in [(texts, "the game's texts"), (words, "the engine's words")] {
            if let Some(example) = missing.first() {
                let message = format!(
                    "{} lacks {} of {what}, such as {}",
                    quoted(&language.name),
                    missing.len(),
                    quoted(example)
                );
                self.log.warn(places.file, message, &help);
            }
        }
    }
}
