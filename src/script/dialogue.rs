//! The maps by which scripts describe a dialogue or a list, and the functions for words and languages.

use rhai::{Array, Dynamic, ImmutableString, Map};

use super::actors::picture;
use super::api::{Api, functions};
use super::arrays::spelt_out;
use super::context::{Context, Deferred, Shared};
use super::convert::{FromScript, ToScript, map_of};
use super::drawing::read_options;
use super::error::{ScriptError, WrongValue};
use super::steps::Step;
use super::texts::MAX_TEXT_BYTES;
use crate::kit::{Choice, Dialogue, Request};
use crate::math::Name;
use crate::rom::{WORDS, Words};

const MAX_CHOICES: usize = 256;
const MAX_NESTING: usize = 8;

/// Who is speaking. It holds from one step of a sequence to the next.
#[derive(Clone, Default)]
pub(super) struct Voice {
    speaker: String,
    portrait: Name,
}

impl Voice {
    pub(super) fn saying(&self, text: String) -> Dialogue {
        Dialogue { text, speaker: self.speaker.clone(), portrait: self.portrait, ..Dialogue::default() }
    }
}

/// Reads a text that may also be given as a number, such as a price.
fn shown(value: &Dynamic) -> Result<String, WrongValue> {
    if value.is_int() || value.is_float() {
        Ok(value.to_string())
    } else {
        ImmutableString::read(value).map(String::from)
    }
}

impl Context {
    pub(super) fn words(&self) -> Result<Words<'_>, ScriptError> {
        Ok(self.rom()?.words(self.game.language))
    }

    fn check_sprite(&self, name: Name) -> Result<(), ScriptError> {
        if !name.is_empty() {
            picture(self.rom()?, name)?;
        }
        Ok(())
    }

    /// Reads a dialogue's map, and gives the steps that follow from each of its choices too.
    pub(super) fn read_dialogue(
        &self,
        shared: &Shared,
        members: &Map,
        voice: &mut Voice,
        depth: usize,
    ) -> Result<(Dialogue, Vec<Vec<Step>>), ScriptError> {
        // A new speaker does not keep the face of the last.
        if members.contains_key("speaker") {
            *voice = Voice::default();
        }
        let mut dialogue = Dialogue::default();
        let mut choices = Array::new();
        read_options(members, &["text", "speaker", "portrait", "choices", "cancel", "cursor"], |name, value| {
            match name {
                "text" => dialogue.text = shown(value)?,
                "speaker" => voice.speaker = shown(value)?,
                "portrait" => voice.portrait = Name::read(value)?,
                "choices" => choices = Array::read(value)?,
                "cancel" => dialogue.can_cancel = bool::read(value)?,
                _ => dialogue.cursor = u32::read(value)? as usize,
            }
            Ok(())
        })?;
        self.check_sprite(voice.portrait)?;
        if choices.len() > MAX_CHOICES || depth > MAX_NESTING {
            return Err(ScriptError::TooManyChoices(MAX_CHOICES, MAX_NESTING));
        }
        dialogue.speaker.clone_from(&voice.speaker);
        dialogue.portrait = voice.portrait;

        let mut branches = Vec::new();
        for value in &choices {
            let (choice, then) = self.read_choice(value)?;
            dialogue.choices.push(choice);
            branches.push(then.map_or(Ok(Vec::new()), |then| self.read_branch(shared, &then, voice, depth))?);
        }
        shared.spend(dialogue.bytes() / 16);
        Ok((dialogue, branches))
    }

    fn read_choice(&self, value: &Dynamic) -> Result<(Choice, Option<Dynamic>), ScriptError> {
        let mut choice = Choice::default();
        let mut then = None;
        let Ok(members) = value.as_map_ref() else {
            choice.text = shown(value).map_err(|cause| ScriptError::Field { name: "a choice".into(), cause })?;
            return Ok((choice, None));
        };
        read_options(&members, &["text", "note", "about", "icon", "enabled", "then"], |name, value| {
            match name {
                "text" => choice.text = shown(value)?,
                "note" => choice.note = shown(value)?,
                "about" => choice.about = shown(value)?,
                "icon" => choice.icon = Name::read(value)?,
                "enabled" => choice.is_disabled = !bool::read(value)?,
                _ => then = Some(value.clone()),
            }
            Ok(())
        })?;
        self.check_sprite(choice.icon)?;
        Ok((choice, then))
    }

    /// Translates a text, and puts each of some values in the place of its `{name}`.
    fn translated(&self, shared: &Shared, text: &str, values: &Map) -> Result<String, ScriptError> {
        let mut rest = self.words()?.translate(text);
        let mut filled = String::new();
        while let Some((before, after)) = rest.split_once('{') {
            filled += before;
            rest = after;
            match after.split_once('}').and_then(|(name, after)| Some((values.get(name)?, after))) {
                Some((value, after)) => {
                    filled += &spelt_out(value).to_string();
                    rest = after;
                }
                None => filled.push('{'),
            }
            if filled.len() > MAX_TEXT_BYTES || !shared.spend(4 + rest.len() / 64) {
                return Err(ScriptError::TextTooLong(MAX_TEXT_BYTES));
            }
        }
        shared.spend((filled.len() + rest.len()) / 16);
        Ok(filled + rest)
    }
}

pub(super) fn register(api: &mut Api) {
    api.heading("Words. A text that is shown is translated first, and `{a}` in it stands for the key of button A");
    functions! { api, since TWO, |context, shared|
        /// Shows a text as `say` does, with any of `speaker`, `portrait`, `choices`, `cancel` and `cursor`; see [dialogue](dialogue.md).
        fn say(text: ImmutableString, options: Map) {
            let (dialogue, branches) = context.read_dialogue(shared, &options, &mut Voice::default(), 0)?;
            if branches.iter().any(|branch| !branch.is_empty()) {
                return Err(ScriptError::NeedsSequence("`then`").into());
            }
            shared.spend(text.len());
            context.request(Request::Talk(Box::new(Dialogue { text: text.into(), ..dialogue })))
        }
        /// The place from 0 of what the player last chose, or -1 if they cancelled. The event `"answer"` announces it.
        fn answer() { context.game.answer().map_or(-1, |answer| answer as i64) }
        /// A text in the player's language.
        fn tr(text: ImmutableString) { context.translated(shared, &text, &Map::new())? }
        /// The same, with each `{name}` in it filled in from a map.
        fn tr(text: ImmutableString, values: Map) { context.translated(shared, &text, &values)? }
        /// One of the engine's own [words](languages.md#the-engines-words), such as `"resume"`, in the player's language.
        fn word(key: ImmutableString) {
            if !WORDS.iter().any(|(known, _)| key == *known) {
                return Err(ScriptError::unknown("word", &key, WORDS.iter().map(|(known, _)| *known)).into());
            }
            context.words()?.get(&key).to_owned()
        }
        /// The code of the player's language, or `""` if the game lists none.
        fn language() { context.rom()?.language_codes().nth(context.game.language).unwrap_or_default() }
        /// An array of the game's languages, each as `#{ code, name }`.
        fn languages() {
            let languages = context.rom()?.project().languages.iter();
            let describe = |code: &str, name: &str| map_of([("code", code.to_script()), ("name", name.to_script())]);
            languages.map(|language| describe(&language.code, &language.name)).collect::<Vec<_>>()
        }
        /// Changes the language, and saves that choice.
        fn set_language(code: ImmutableString) {
            let codes = context.rom()?.language_codes();
            let number = codes.clone().position(|known| code == known).ok_or_else(|| ScriptError::unknown("language", &code, codes))?;
            context.game.language = number;
            context.deferred.push(Deferred::Emit(Name::new("save")))
        }
        /// The width in pixels that `text` would give a value at scale 1. A key such as `{a}` counts as six digits, whatever the player has chosen.
        fn text_width(value: Dynamic) {
            let text = value.to_string();
            let text = context.words()?.translate(&text);
            shared.spend(text.len() / 4);
            context.rom()?.text_width(text)
        }
        /// The height in pixels of a row of text at scale 1.
        fn text_height() { context.rom()?.character_size().y }
        /// An array of the rows that a text is broken into, so that none is wider than some pixels.
        fn wrap(text: ImmutableString, width: i32) {
            let text = context.words()?.translate(&text);
            shared.spend(text.len());
            context.rom()?.wrap_text(text, width).map(String::from).collect::<Vec<_>>()
        }
    }
}
