/// The known word that `word` is probably a slip for.
pub(crate) fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.get(..word.floor_char_boundary(64))?.to_lowercase();
    let allowed =
        |known: &str| if known.len().min(word.len()) >= 8 { 2 } else { usize::from(known.len().max(word.len()) >= 4) };
    let slips = known.into_iter().map(|known| (strsim::osa_distance(&word, known), known));
    slips.filter(|&(slips, known)| slips <= allowed(known)).min().map(|(_, known)| known)
}

/// A user's text, quoted and cut to a length fit for a message.
pub(crate) fn quoted(text: &str) -> String {
    let end = text.floor_char_boundary(100);
    format!("`{}{}`", &text[..end], if end < text.len() { "…" } else { "" })
}

/// What to say of a word that is not `known`: the likely one, or else the choice.
pub(crate) fn suggestion<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<_> = known.into_iter().collect();
    match nearest(word, known.iter().copied()) {
        Some(likely) => format!("did you mean `{likely}`?"),
        None if known.is_empty() => "there are none".into(),
        None => format!(
            "there are {}{}",
            known[..known.len().min(48)].join(", "),
            if known.len() > 48 { " and more" } else { "" }
        ),
    }
}
