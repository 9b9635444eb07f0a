//! The custom properties that an editor gives to maps and objects.

use std::collections::BTreeMap;

use crate::math::Fx;
use crate::ppu::Color;

/// The value of a custom property.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Value {
    /// A `bool`.
    Bool(bool),
    /// An `int` or a `float`.
    Number(Fx),
    /// A `string` or a `file`.
    Text(String),
    /// A `color`; clear when it is unset.
    Color(Color),
    /// The id of an object, which in Tiled is in the same map; 0 when it is unset.
    Object(u32),
    /// A `list`.
    List(Vec<Value>),
    /// The members of a custom class.
    Class(Properties),
}

impl Value {
    /// The value as yes or no. Old maps have only strings, so `"true"`, `"yes"`, `"1"` and their opposites count.
    pub fn as_bool(&self) -> Option<bool> {
        let one_of = |text: &str, words: [&str; 4]| words.iter().any(|word| word.eq_ignore_ascii_case(text.trim()));
        match self {
            Self::Bool(flag) => Some(*flag),
            Self::Number(number) => Some(*number != Fx::ZERO),
            Self::Text(text) if one_of(text, ["true", "yes", "on", "1"]) => Some(true),
            Self::Text(text) if one_of(text, ["false", "no", "off", "0"]) => Some(false),
            _ => None,
        }
    }

    /// The value as a number, which may be written as a string.
    pub fn as_number(&self) -> Option<Fx> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Text(text) => text.trim().parse().ok().filter(|number: &f64| number.is_finite()).map(Fx::from_f64),
            _ => None,
        }
    }

    /// The value as text.
    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// The Tiled ids that the value refers to: its own, or those in a list. An id may be written as a number.
    pub fn objects(&self) -> impl Iterator<Item = u32> {
        let items = if let Self::List(items) = self { items } else { std::slice::from_ref(self) };
        let id = |item: &Self| {
            if let Self::Object(id) = item { Some(*id) } else { item.as_number()?.floor().try_into().ok() }
        };
        items.iter().filter_map(id).filter(|&id| id != 0)
    }
}

/// The custom properties of a map or an object, with those inherited from its template and tile.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Properties(BTreeMap<String, Value>);

impl Properties {
    /// No properties.
    pub const NONE: Self = Self(BTreeMap::new());

    /// The name of the property that lists something's tags.
    pub(crate) const TAGS: &str = "tags";

    /// The words that it is tagged with.
    pub(crate) fn tags(&self) -> impl Iterator<Item = &str> {
        let items = if let Some(Value::List(items)) = self.0.get(Self::TAGS) { items.as_slice() } else { &[] };
        items.iter().filter_map(Value::as_text)
    }

    /// The property of this name, or failing that, one that differs only in letter case.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.0.get(name).or_else(|| self.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value))
    }

    /// Every name and value, sorted by name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }

    /// Sets a property, in place of any whose name differs only in letter case.
    pub(crate) fn set(&mut self, name: &str, value: Value) {
        self.remove(name);
        self.0.insert(name.to_owned(), value);
    }

    /// Removes a property, in whatever letter case it is written.
    pub(crate) fn remove(&mut self, name: &str) {
        self.0.retain(|key, _| !key.eq_ignore_ascii_case(name));
    }

    /// Takes on the properties of `parent` that this set lacks, member by member within classes.
    pub(crate) fn inherit(&mut self, parent: &Self) {
        for (name, value) in &parent.0 {
            match (self.0.get_mut(name), value) {
                (Some(Value::Class(own)), Value::Class(inherited)) => own.inherit(inherited),
                (Some(_), _) => {}
                (None, _) => {
                    self.0.insert(name.clone(), value.clone());
                }
            }
        }
    }
}

impl FromIterator<(String, Value)> for Properties {
    fn from_iter<I: IntoIterator<Item = (String, Value)>>(pairs: I) -> Self {
        Self(pairs.into_iter().collect())
    }
}
