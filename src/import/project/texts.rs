//! Gathers the texts that a game shows, for `check` and for translators.

use std::collections::BTreeSet;

use crate::import::infer::{TITLE, shown_texts};
use crate::math::composed;
use crate::rom::{Contents, Mention, Mentioned, paragraphs};

/// Lists all that a game's scripts have written out, each with the place of its script.
pub(super) fn mentions(contents: &Contents) -> impl Iterator<Item = (usize, &Mention)> + Clone {
    let scripts = contents.project.scripts.iter().flat_map(|scripts| scripts.all.iter().enumerate());
    scripts.flat_map(|(index, script)| script.mentions.iter().map(move |mention| (index, mention)))
}

/// Whether a text has anything that a translator could change.
pub(super) fn has_words(text: &str) -> bool {
    // What lies between braces is a placeholder.
    let mut outside = text
        .split('{')
        .enumerate()
        .map(|(index, piece)| if index == 0 { piece } else { piece.split_once('}').map_or(piece, |(_, after)| after) });
    outside.any(|piece| piece.chars().any(char::is_alphabetic))
}

/// Lists each text that is known to be shown, once, in the order of the game's files. A dialogue's pages are apart.
pub(crate) fn to_translate(contents: &Contents) -> Vec<String> {
    let mut found = vec![contents.title.as_str()];
    found.extend(contents.project.credits.lines().map(|line| line.strip_prefix('#').unwrap_or(line)));
    for stage in contents.stages.iter().take(contents.project.levels) {
        found.extend(stage.level.areas().iter().map(|map| TITLE.text(&map.properties)));
        for spawn in stage.level.spawns() {
            found.extend(shown_texts(&spawn.properties).flat_map(paragraphs));
        }
    }
    for (_, mention) in mentions(contents).filter(|(_, mention)| mention.what == Mentioned::Shown) {
        found.extend(paragraphs(&mention.text));
    }

    let mut seen = BTreeSet::new();
    let texts =
        found.into_iter().filter(|text| has_words(text)).map(|text| composed(text.trim()).replace("\r\n", "\n"));
    texts.filter(|text| seen.insert(text.clone())).collect()
}
