//! A replay as it is stored, in each version of the format.
//!
//! Version 1 kept the buttons of two players, in `stretches`. Version 2 keeps `spans` instead, which have room for
//! four players and a pointer. One type reads both, since a field that a file lacks is empty.

use serde::{Deserialize, Serialize};

use super::{Replay, ReplayError, Setup, Span};
use crate::console::BestTimes;
use crate::input::{Buttons, Input, Screens};
use crate::math::Point;
use crate::rules::RulesVersion;

/// Each tick looks through what has been learnt, so a file may not have more of that than a player could cause.
const MAX_LEARNT: usize = 4096;

/// A pointer in the pixels of the game's screen, with one bit for each of its buttons.
#[derive(Serialize, Deserialize)]
struct StoredPointer {
    x: i32,
    y: i32,
    buttons: u8,
}

/// The tick before which a span ends, what each player holds during it, the pointer if there is one, and the players'
/// screens if they are known.
#[derive(Serialize, Deserialize)]
struct StoredSpan(
    u64,
    [Buttons; Input::MAX_PLAYERS],
    Option<StoredPointer>,
    #[serde(default, skip_serializing_if = "are_unknown")] Screens,
);

fn are_unknown(screens: &Screens) -> bool {
    *screens == Screens::default()
}

/// The fields of a replay file. New ones go last, for formats that store no names.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct StoredReplay {
    game: String,
    fingerprint: u64,
    rules: u32,
    /// The [`Setup`], as JSON.
    setup: String,
    altered: Option<u64>,
    stretches: Vec<(u64, Input)>,
    sums: Vec<u16>,
    spans: Vec<StoredSpan>,
    learnt: Vec<(u64, BestTimes)>,
}

impl StoredSpan {
    fn new(span: &Span) -> Self {
        let (players, screens) = span.input.parts();
        let pointer = span.input.pointer.map(|pointer| {
            let Point { x, y } = pointer.at();
            StoredPointer { x, y, buttons: pointer.is_down.into() }
        });
        Self(span.end, players, pointer, screens)
    }

    /// The span, unless it has a pointer's button that this release has no input for.
    fn into_span(self) -> Option<Span> {
        let Self(end, players, pointer, screens) = self;
        if pointer.as_ref().is_some_and(|pointer| pointer.buttons > 1) {
            return None;
        }
        let mut input = Input::from_parts(players, screens);
        if let Some(StoredPointer { x, y, buttons }) = pointer {
            input = input.with_pointer(Point::new(x, y), buttons == 1);
        }
        Some(Span { end, input })
    }
}

impl StoredReplay {
    pub(super) fn new(replay: &Replay) -> Self {
        Self {
            game: replay.game.clone(),
            fingerprint: replay.fingerprint,
            rules: replay.rules.number(),
            setup: replay.setup.to_json(),
            altered: replay.altered,
            stretches: Vec::new(),
            sums: replay.checksums.clone(),
            spans: replay.spans.iter().map(StoredSpan::new).collect(),
            learnt: replay.learnt.clone(),
        }
    }

    /// Checks it, and makes a replay of it. `kind` is what messages call the file that it came from.
    pub(super) fn into_replay(self, kind: &'static str) -> Result<Replay, ReplayError> {
        let rules = match self.rules {
            // An empty replay of release 1 names no rules.
            0 => RulesVersion::ONE,
            number => RulesVersion::new(number).map_err(|_| ReplayError::Newer(kind))?,
        };

        let mut spans = Vec::new();
        for (end, input) in self.stretches {
            spans.push(Span { end, input });
        }
        for span in self.spans {
            spans.push(span.into_span().ok_or(ReplayError::Newer(kind))?);
        }
        let is_in_order = spans.is_sorted_by_key(|span| span.end);
        let ticks = spans.last().map_or(0, |span| span.end);
        if !is_in_order || self.learnt.len() > MAX_LEARNT || ticks != self.sums.len() as u64 {
            return Err(ReplayError::Damaged(kind));
        }

        Ok(Replay {
            game: self.game,
            fingerprint: self.fingerprint,
            rules,
            setup: Setup::from_json(&self.setup),
            altered: self.altered,
            spans,
            checksums: self.sums,
            learnt: self.learnt,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::Button;

    fn one_tick(players: [Buttons; 4], pointer: Option<StoredPointer>) -> Result<Replay, ReplayError> {
        let spans = vec![StoredSpan(1, players, pointer, Screens::default())];
        let stored = StoredReplay { rules: 2, sums: vec![0], spans, ..StoredReplay::default() };
        Replay::from_bytes(&crate::replay::REPLAY.seal(&stored))
    }

    #[test]
    fn a_fourth_player_is_kept_and_a_second_mouse_button_is_refused() {
        let [none, jump] = [Buttons::NONE, Button::A.into()];
        let fourth = one_tick([none, none, none, jump], None).unwrap();
        assert_eq!(fourth.input(0), Some(Input::NONE.with(3, jump)));

        let newer = Err(ReplayError::Newer("replay"));
        assert_eq!(one_tick([none; 4], Some(StoredPointer { x: 3, y: 4, buttons: 2 })), newer);
    }
}
