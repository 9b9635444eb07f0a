//! A MessagePack reader that compiles to little code.

use rmp::Marker;
use serde::de::value::StrDeserializer;
use serde::de::{self, DeserializeSeed, Deserializer, EnumAccess, MapAccess, SeqAccess, VariantAccess, Visitor};

/// It has no detail, so that passing it on takes no code.
#[derive(Debug, thiserror::Error)]
#[error("it is not in the form that was expected")]
pub(super) struct Misfit;

impl de::Error for Misfit {
    fn custom<T: std::fmt::Display>(_: T) -> Self {
        Self
    }
}

type Read<T> = Result<T, Misfit>;

/// A plain value, or the start of an array or a map with the count of its entries.
enum Token<'a> {
    Nil,
    Flag(bool),
    Unsigned(u64),
    Negative(i64),
    Float(f64),
    Text(&'a str),
    Array(usize),
    Map(usize),
}

pub(super) struct Reader<'a> {
    bytes: &'a [u8],
    depth_left: usize,
}

impl<'a> Reader<'a> {
    pub(super) fn new(bytes: &'a [u8], max_depth: usize) -> Self {
        Self { bytes, depth_left: max_depth }
    }

    fn take(&mut self, count: usize) -> Read<&'a [u8]> {
        self.bytes.split_off(..count).ok_or(Misfit)
    }

    /// Reads a big-endian number of some bytes.
    fn number(&mut self, size: usize) -> Read<u64> {
        Ok(self.take(size)?.iter().fold(0, |number, &byte| number << 8 | u64::from(byte)))
    }

    fn signed(&mut self, size: usize) -> Read<Token<'a>> {
        let unused_bits = 64 - 8 * size;
        let number = (self.number(size)? << unused_bits).cast_signed() >> unused_bits;
        Ok(u64::try_from(number).map_or(Token::Negative(number), Token::Unsigned))
    }

    fn text(&mut self, length: u64) -> Read<Token<'a>> {
        str::from_utf8(self.take(length as usize)?).map(Token::Text).map_err(|_| Misfit)
    }

    #[inline(never)]
    fn token(&mut self) -> Read<Token<'a>> {
        Ok(match Marker::from_u8(self.number(1)? as u8) {
            Marker::Null => Token::Nil,
            Marker::True => Token::Flag(true),
            Marker::False => Token::Flag(false),
            Marker::FixPos(number) => Token::Unsigned(number.into()),
            Marker::FixNeg(number) => Token::Negative(number.into()),
            Marker::U8 => Token::Unsigned(self.number(1)?),
            Marker::U16 => Token::Unsigned(self.number(2)?),
            Marker::U32 => Token::Unsigned(self.number(4)?),
            Marker::U64 => Token::Unsigned(self.number(8)?),
            Marker::I8 => self.signed(1)?,
            Marker::I16 => self.signed(2)?,
            Marker::I32 => self.signed(4)?,
            Marker::I64 => self.signed(8)?,
            Marker::F32 => Token::Float(f32::from_bits(self.number(4)? as u32).into()),
            Marker::F64 => Token::Float(f64::from_bits(self.number(8)?)),
            Marker::FixStr(length) => self.text(length.into())?,
            Marker::Str8 => self.number(1).and_then(|length| self.text(length))?,
            Marker::Str16 => self.number(2).and_then(|length| self.text(length))?,
            Marker::Str32 => self.number(4).and_then(|length| self.text(length))?,
            Marker::FixArray(count) => Token::Array(count.into()),
            Marker::Array16 => Token::Array(self.number(2)? as usize),
            Marker::Array32 => Token::Array(self.number(4)? as usize),
            Marker::FixMap(count) => Token::Map(count.into()),
            Marker::Map16 => Token::Map(self.number(2)? as usize),
            Marker::Map32 => Token::Map(self.number(4)? as usize),
            _ => return Err(Misfit),
        })
    }

    #[inline(never)]
    fn unsigned(&mut self) -> Read<u64> {
        if let Token::Unsigned(number) = self.token()? { Ok(number) } else { Err(Misfit) }
    }

    #[inline(never)]
    fn whole(&mut self) -> Read<i64> {
        match self.token()? {
            Token::Unsigned(number) => number.try_into().map_err(|_| Misfit),
            Token::Negative(number) => Ok(number),
            _ => Err(Misfit),
        }
    }

    #[inline(never)]
    fn str(&mut self) -> Read<&'a str> {
        if let Token::Text(text) = self.token()? { Ok(text) } else { Err(Misfit) }
    }

    /// Reads the start of a map, or else of an array.
    #[inline(never)]
    fn open(&mut self, is_map: bool) -> Read<Entries<'_, 'a>> {
        match (self.token()?, is_map) {
            (Token::Map(count), true) | (Token::Array(count), false) => self.entries(count),
            _ => Err(Misfit),
        }
    }

    fn entries(&mut self, count: usize) -> Read<Entries<'_, 'a>> {
        self.depth_left = self.depth_left.checked_sub(1).ok_or(Misfit)?;
        Ok(Entries { reader: self, left: count })
    }

    /// Passes over a value with all that is in it.
    #[inline(never)]
    fn skip(&mut self) -> Read<()> {
        let mut values: u64 = 1;
        while values > 0 {
            values -= 1;
            values += match self.token()? {
                Token::Array(count) => count as u64,
                Token::Map(count) => 2 * count as u64,
                _ => 0,
            };
        }
        Ok(())
    }
}

/// The inside of an array or a map.
struct Entries<'r, 'a> {
    reader: &'r mut Reader<'a>,
    left: usize,
}

impl Drop for Entries<'_, '_> {
    fn drop(&mut self) {
        self.reader.depth_left += 1;
        // Entries that were not asked for would be taken for what comes after them.
        if self.left > 0 {
            self.reader.bytes = &[];
        }
    }
}

impl<'a> SeqAccess<'a> for Entries<'_, 'a> {
    type Error = Misfit;

    fn next_element_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Read<Option<S::Value>> {
        let Some(left) = self.left.checked_sub(1) else { return Ok(None) };
        self.left = left;
        seed.deserialize(&mut *self.reader).map(Some)
    }
}

impl<'a> MapAccess<'a> for Entries<'_, 'a> {
    type Error = Misfit;

    fn next_key_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Read<Option<S::Value>> {
        self.next_element_seed(seed)
    }

    fn next_value_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Read<S::Value> {
        seed.deserialize(&mut *self.reader)
    }
}

/// A variant is its name alone, or a map from its name to its contents.
struct Variant<'r, 'a> {
    name: &'a str,
    contents: Option<&'r mut Reader<'a>>,
}

impl<'a> EnumAccess<'a> for Variant<'_, 'a> {
    type Error = Misfit;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'a>>(self, seed: S) -> Read<(S::Value, Self)> {
        Ok((seed.deserialize(StrDeserializer::new(self.name))?, self))
    }
}

impl<'a> VariantAccess<'a> for Variant<'_, 'a> {
    type Error = Misfit;

    fn unit_variant(self) -> Read<()> {
        self.contents.map_or(Ok(()), Reader::skip)
    }

    fn newtype_variant_seed<S: DeserializeSeed<'a>>(self, seed: S) -> Read<S::Value> {
        seed.deserialize(self.contents.ok_or(Misfit)?)
    }

    fn tuple_variant<V: Visitor<'a>>(self, _: usize, visitor: V) -> Read<V::Value> {
        self.contents.ok_or(Misfit)?.deserialize_seq(visitor)
    }

    fn struct_variant<V: Visitor<'a>>(self, _: &[&str], visitor: V) -> Read<V::Value> {
        self.contents.ok_or(Misfit)?.deserialize_map(visitor)
    }
}

/// Defines methods that each read the one form that their types are written in.
macro_rules! read_as {
    ($(|$reader:ident, $visitor:ident| $read:expr => $($method:ident($($unused:ty),*))*;)*) => {$($(
        fn $method<V: Visitor<'a>>(self, $(_: $unused,)* $visitor: V) -> Read<V::Value> {
            let $reader = self;
            $read
        }
    )*)*};
}

impl<'a> Deserializer<'a> for &mut Reader<'a> {
    type Error = Misfit;

    read_as! {
        |reader, visitor| visitor.visit_u64(reader.unsigned()?)
            => deserialize_u8() deserialize_u16() deserialize_u32() deserialize_u64();
        |reader, visitor| visitor.visit_i64(reader.whole()?)
            => deserialize_i8() deserialize_i16() deserialize_i32() deserialize_i64();
        |reader, visitor| visitor.visit_borrowed_str(reader.str()?)
            => deserialize_char() deserialize_str() deserialize_string() deserialize_identifier();
        |reader, visitor| visitor.visit_seq(reader.open(false)?)
            => deserialize_seq() deserialize_tuple(usize) deserialize_tuple_struct(&str, usize);
        |reader, visitor| visitor.visit_map(reader.open(true)?) => deserialize_map() deserialize_struct(&str, &[&str]);
        |reader, visitor| visitor.visit_newtype_struct(reader) => deserialize_newtype_struct(&str);
        |reader, visitor| reader.skip().and_then(|()| visitor.visit_unit())
            => deserialize_unit() deserialize_unit_struct(&str) deserialize_ignored_any();
    }

    serde::forward_to_deserialize_any! { <V: Visitor<'a>> bool f32 f64 bytes byte_buf }

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Read<V::Value> {
        match self.token()? {
            Token::Nil => visitor.visit_unit(),
            Token::Flag(flag) => visitor.visit_bool(flag),
            Token::Unsigned(number) => visitor.visit_u64(number),
            Token::Negative(number) => visitor.visit_i64(number),
            Token::Float(number) => visitor.visit_f64(number),
            Token::Text(text) => visitor.visit_borrowed_str(text),
            Token::Array(count) => visitor.visit_seq(self.entries(count)?),
            Token::Map(count) => visitor.visit_map(self.entries(count)?),
        }
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Read<V::Value> {
        match self.bytes.strip_prefix(&[Marker::Null.to_u8()]) {
            Some(rest) => {
                self.bytes = rest;
                visitor.visit_none()
            }
            None => visitor.visit_some(self),
        }
    }

    fn deserialize_enum<V: Visitor<'a>>(self, _: &str, _: &[&str], visitor: V) -> Read<V::Value> {
        let variant = match self.token()? {
            Token::Text(name) => Variant { name, contents: None },
            Token::Map(1) => Variant { name: self.str()?, contents: Some(self) },
            _ => return Err(Misfit),
        };
        visitor.visit_enum(variant)
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use serde::{Deserialize, Serialize};

    use super::*;
    use crate::console::Data;

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    enum Shape {
        Dot,
        Ring(u8),
        Line(i16, i64),
        Named { name: String, inner: Option<f64> },
    }

    type Sample = (Vec<Shape>, BTreeMap<(u32, bool), Vec<i64>>, Data, u64);

    fn sample() -> Sample {
        let named = |length, inner| Shape::Named { name: "é".repeat(length), inner };
        let shapes =
            vec![Shape::Dot, Shape::Ring(200), Shape::Line(-300, i64::MIN), named(20, None), named(200, Some(0.5))];
        let numbers = (0..63).flat_map(|bit| [1 << bit, -1 << bit]).collect();
        let data = serde_json::from_str(r#"[null, true, -1, 2.5, "a", {"b": [[]]}]"#).unwrap();
        (shapes, [((7, true), numbers)].into(), data, u64::MAX)
    }

    fn read<T: de::DeserializeOwned>(bytes: &[u8], max_depth: usize) -> Option<T> {
        T::deserialize(&mut Reader::new(bytes, max_depth)).ok()
    }

    #[test]
    fn it_reads_what_is_written_and_refuses_any_part_of_that() {
        let bytes = rmp_serde::to_vec_named(&sample()).unwrap();
        assert_eq!(read(&bytes, 5), Some(sample()));
        assert_eq!(read::<Sample>(&bytes, 4), None);
        assert!((0..bytes.len()).all(|end| read::<Sample>(&bytes[..end], 5).is_none()));
    }

    #[test]
    fn a_field_that_is_not_known_is_passed_over() {
        #[derive(Debug, PartialEq, Deserialize)]
        struct Older {
            kept: u8,
        }
        let newer = serde_json::json!({"added": [1, {"a": "b"}], "kept": 3});
        assert_eq!(read(&rmp_serde::to_vec_named(&newer).unwrap(), 5), Some(Older { kept: 3 }));
    }
}
