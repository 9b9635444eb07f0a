//! Gathers what each of a map's things might be, from its class, its properties, its names and its art.
//!
//! Nothing is decided here. A [`Thing`] carries what the author has stated in our vocabulary, which is final, and
//! otherwise a clue, which `choose` weighs against how the level would play.

mod clues;
mod lexicon;
mod look;
mod things;

#[cfg(test)]
pub(in crate::import) use lexicon::LEXICON;
pub(super) use lexicon::{Lexicon, Sense, has_word};
pub(super) use things::{Proposal, Thing};
