//! Writes the file that a translator fills in.

use crate::import::texts::to_translate;
use crate::math::composed;
use crate::rom::{Rom, WORDS};

/// Writes a text as TOML, on one line, so that it can be a key.
fn quoted(text: &str) -> String {
    // TOML's strings have all of JSON's escapes but one, which is never written.
    serde_json::Value::from(text).to_string().replace('\u{7f}', "\\u007f")
}

/// Returns a language's file with a line for each of the engine's words and of the game's texts.
///
/// If the game has a language with that `code`, its translations are filled in, and none of them is left out.
pub fn translation_file(rom: &Rom, code: Option<&str>) -> String {
    let project = rom.project();
    let language = project.languages.iter().find(|language| Some(language.code.as_str()) == code);
    let mut file =
        String::from("# Fill in the empty quotes. Keep whatever stands between {braces} as it is.\n\n[texts]\n");
    let mut texts = to_translate(rom.contents());
    // A translation may be of a text that a script picks as it runs, which cannot be found here.
    for text in language.iter().flat_map(|language| language.texts.keys()) {
        if *text == composed(text) && !text.contains('\r') && !texts.contains(text) {
            texts.push(text.clone());
        }
    }
    for text in texts {
        let translation = language.and_then(|language| language.texts.get(&text));
        file += &format!("{} = {}\n", quoted(&text), quoted(translation.map_or("", String::as_str)));
    }

    file += "\n[words]\n";
    for (key, _) in WORDS {
        let translation = language.and_then(|language| language.words.get(*key));
        let original = quoted(rom.words(0).get(key));
        file += &format!("{key} = {} # {original}\n", quoted(translation.map_or("", String::as_str)));
    }
    file
}
