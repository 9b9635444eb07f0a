//! How a decision is explained to the user: the rule that made it, and the way to overrule it.

use std::fmt;

use crate::import::problem::printable;

/// Why something was taken for what it was. The first two rules are no guesses, and win over the others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Inference {
    /// An option or a property says so outright.
    Override,
    /// Its class, or its layer's name or class, is a word of the vocabulary.
    #[default]
    Vocabulary,
    /// It has a property such as `collides`.
    Property,
    /// A word in its name, or its layer's, suggests it.
    Name,
    /// Its tile has collision shapes.
    Shapes,
    /// Nothing is marked, and this is how it looks.
    Art,
    /// The way that it is placed suggests it, as a row of things in the air suggests coins.
    Placement,
    /// The level can be played if it is so.
    Route,
}

impl Inference {
    /// Returns whether the rule is a guess, as opposed to something that the author said in Tilebeam's own terms.
    pub(super) fn is_guess(self) -> bool {
        self > Self::Vocabulary
    }
}

impl fmt::Display for Inference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Override => "override",
            Self::Vocabulary => "vocabulary",
            Self::Property => "property",
            Self::Name => "name",
            Self::Shapes => "shapes",
            Self::Art => "art",
            Self::Placement => "placement",
            Self::Route => "route",
        })
    }
}

/// What was made of some tiles or objects, and why. Its texts are for people, and their wording may change.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// What the finding is about, such as "312 tiles in layer `Ground`".
    pub subject: String,
    /// What the subject was taken for, such as "solid".
    pub meaning: String,
    /// The rule that decided.
    pub rule: Inference,
    /// How to say otherwise, where it was a guess.
    pub otherwise: Option<String>,
    /// How many things it covers.
    pub count: u64,
}

impl Finding {
    /// Makes a finding. `otherwise` is empty if there is no advice to give.
    pub(super) fn new(subject: &str, meaning: &str, rule: Inference, otherwise: &str) -> Self {
        let otherwise = if otherwise.is_empty() { None } else { Some(otherwise.to_owned()) };
        Self { subject: printable(subject), meaning: printable(meaning), rule, otherwise, count: 1 }
    }

    /// Returns the same finding, about so many things.
    pub(super) fn counting(self, count: u64) -> Self {
        Self { count, ..self }
    }
}
