//! Reads the characters, names and numbers of an MML track for the interpreter.
//!
//! A track may be gathered from many lines of the text, so each character carries its own place for error messages.

use std::ops::RangeInclusive;

use crate::apu::error::{Mistake, ParseError};

/// A character of a track or a phrase.
#[derive(Clone, Copy)]
pub(super) struct Symbol {
    /// The byte of the whole text that it came from.
    pub offset: usize,
    pub character: char,
}

/// A place in a list of symbols. Each method whose name starts with `take` moves past what it returns.
pub(super) struct Cursor<'a> {
    rest: &'a [Symbol],
}

impl<'a> Cursor<'a> {
    pub(super) fn new(symbols: &'a [Symbol]) -> Self {
        Self { rest: symbols }
    }

    /// Returns the symbols that have not been taken yet.
    pub(super) fn rest(&self) -> &'a [Symbol] {
        self.rest
    }

    pub(super) fn skip(&mut self, count: usize) {
        self.rest = &self.rest[count..];
    }

    /// Returns the next character without taking it.
    pub(super) fn peek(&self) -> Option<char> {
        self.rest.first().map(|symbol| symbol.character)
    }

    pub(super) fn take_symbol(&mut self) -> Option<Symbol> {
        self.rest.split_off_first().copied()
    }

    /// Takes the next character if it is one that is `wanted`.
    pub(super) fn take_if(&mut self, wanted: impl Fn(char) -> bool) -> Option<char> {
        let next = self.peek()?;
        if !wanted(next) {
            return None;
        }
        self.skip(1);
        Some(next)
    }

    /// Takes characters for as long as they are `wanted`.
    pub(super) fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> String {
        let mut taken = String::new();
        while let Some(next) = self.take_if(&wanted) {
            taken.push(next);
        }
        taken
    }

    /// Takes the name of an instrument or a phrase, and returns it in lower case.
    pub(super) fn take_name(&mut self) -> String {
        self.take_while(is_name_character).to_lowercase()
    }

    /// Takes a whole number, if one comes next. One that is too long becomes `i64::MAX`, to fail any check of its range.
    pub(super) fn take_number(&mut self) -> Option<i64> {
        let digits = self.take_while(|c| c.is_ascii_digit());
        if digits.is_empty() {
            return None;
        }
        Some(digits.parse().unwrap_or(i64::MAX))
    }

    /// Takes a whole number that may have a `+` or a `-` before it.
    pub(super) fn take_signed_number(&mut self) -> Option<i64> {
        let sign = self.take_if(|c| c == '+' || c == '-');
        let number = self.take_number()?;
        Some(if sign == Some('-') { -number } else { number })
    }
}

pub(super) fn is_name_character(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Checks that a number was written and that it is in range. If not, the error calls it `what` and points to `offset`.
pub(super) fn require_in_range(
    number: Option<i64>,
    range: RangeInclusive<i64>,
    what: &'static str,
    offset: usize,
) -> Result<i64, ParseError> {
    match number {
        Some(number) if range.contains(&number) => Ok(number),
        _ => Err(Mistake::OutOfRange { what, min: *range.start(), max: *range.end() }.at(offset)),
    }
}
