//! Values that are checked as they are parsed, so that serde reports the place of one that is past a limit.

use std::fmt;
use std::marker::PhantomData;
use std::ops::Deref;

use serde::Deserialize;
use serde::de::{Deserializer, Error, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::import::limits;

/// A whole number from `LEAST` to `MOST`.
#[derive(Clone, Copy, Default)]
pub(super) struct Within<const LEAST: i32, const MOST: i32>(pub i32);

const REACH: i32 = limits::COORDINATE as i32;

/// A position, in pixels.
pub(super) type Coordinate = Within<{ -REACH }, REACH>;
/// The width or the height of a level or an entity, in pixels.
pub(super) type Length = Within<0, REACH>;
/// The side of a tile or a cell, in pixels.
pub(super) type Side = Within<1, { limits::TILE_SIDE as i32 }>;
/// The number of a column or a row.
pub(super) type CellNumber = Within<{ -(limits::MAP_SIDE as i32) }, { limits::MAP_SIDE as i32 }>;

impl<'de, const LEAST: i32, const MOST: i32> Deserialize<'de> for Within<LEAST, MOST> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = f64::deserialize(deserializer)?;
        if !(f64::from(LEAST)..=f64::from(MOST)).contains(&number) {
            return Err(D::Error::custom(format_args!("expected a number from {LEAST} to {MOST}")));
        }
        Ok(Self(number.floor() as i32))
    }
}

/// A list of at most `MOST` items. LDtk writes `null` for some that are empty.
pub(super) struct List<T, const MOST: usize = { limits::LDTK_LIST_ITEMS }>(Vec<T>);

impl<T, const MOST: usize> List<T, MOST> {
    pub(super) fn into_vec(self) -> Vec<T> {
        self.0
    }
}

impl<T, const MOST: usize> Default for List<T, MOST> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T, const MOST: usize> Deref for List<T, MOST> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<'de, T: Deserialize<'de>, const MOST: usize> Deserialize<'de> for List<T, MOST> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ListVisitor(PhantomData))
    }
}

struct ListVisitor<T, const MOST: usize>(PhantomData<T>);

impl<'de, T: Deserialize<'de>, const MOST: usize> Visitor<'de> for ListVisitor<T, MOST> {
    type Value = List<T, MOST>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_unit<E: Error>(self) -> Result<Self::Value, E> {
        Ok(List::default())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut sequence: A) -> Result<Self::Value, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = sequence.next_element()? {
            if items.len() == MOST {
                return Err(A::Error::custom(format_args!("this list has too many items; the limit is {MOST}")));
            }
            items.push(item);
        }
        Ok(List(items))
    }
}

/// A text that knows where it was written, for as long as the file's own text is kept.
pub(super) struct Located {
    pub text: String,
    /// The address in memory of its opening quote.
    pub address: usize,
}

impl<'de> Deserialize<'de> for Located {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let written = <&RawValue>::deserialize(deserializer)?.get();
        let text = serde_json::from_str(written).map_err(|_| D::Error::custom("expected a string"))?;
        Ok(Self { text, address: written.as_ptr().addr() })
    }
}
