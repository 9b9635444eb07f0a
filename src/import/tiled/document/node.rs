use std::borrow::Cow;
use std::fmt::Write;

use crate::import::log::Place;

/// The name of an element or attribute. Those in the schema take no memory of their own.
pub(super) type Word = Cow<'static, str>;

/// An element of TMX, whether it was written as XML or as JSON.
#[derive(Clone, Debug, Default)]
pub(super) struct Node {
    pub name: Word,
    pub place: Place,
    pub attributes: Vec<(Word, Box<str>)>,
    pub children: Vec<Node>,
    pub text: String,
}

impl Node {
    pub(super) fn new(name: impl Into<Word>, place: Place) -> Self {
        Self { name: name.into(), place, ..Self::default() }
    }

    pub(super) fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| &**value)
    }

    /// An attribute that validation has made sure of.
    pub(super) fn number<T: std::str::FromStr>(&self, name: &str) -> Option<T> {
        self.get(name)?.parse().ok()
    }

    pub(super) fn set(&mut self, name: &'static str, value: impl ToString) {
        self.take(name);
        self.attributes.push((name.into(), value.to_string().into()));
    }

    pub(super) fn set_default(&mut self, name: &'static str, value: impl ToString) {
        if self.get(name).is_none() {
            self.set(name, value);
        }
    }

    pub(super) fn take(&mut self, name: &str) -> Option<Box<str>> {
        Some(self.attributes.remove(self.attributes.iter().position(|(key, _)| key == name)?).1)
    }

    pub(super) fn child_mut(&mut self, name: &str) -> Option<&mut Self> {
        self.children.iter_mut().find(|child| child.name == name)
    }

    pub(super) fn take_child(&mut self, name: &str) -> Option<Self> {
        Some(self.children.remove(self.children.iter().position(|child| child.name == name)?))
    }

    pub(super) fn is_layer(&self) -> bool {
        matches!(&*self.name, "layer" | "objectgroup" | "imagelayer" | "group")
    }

    /// What the element costs against the budget, in rough proportion to the memory that it will come to take.
    pub(super) fn own_items(&self) -> usize {
        // A point may be four bytes of text, and becomes several pairs of floats.
        let weight = |(name, value): &(Word, Box<str>)| 1 + value.len() / if name == "points" { 4 } else { 16 };
        let text = if self.name == "data" || self.name == "chunk" { 0 } else { self.text.len() / 16 };
        4 + self.attributes.iter().map(weight).sum::<usize>() + text
    }

    /// The same for the whole tree.
    pub(super) fn items(&self) -> usize {
        self.own_items() + self.children.iter().map(Self::items).sum::<usize>()
    }

    pub(super) fn write(&self, out: &mut String) {
        let escape = quick_xml::escape::escape;
        // Writing to a string cannot fail.
        let _ = write!(out, "<{}", self.name);
        for (name, value) in &self.attributes {
            let _ = write!(out, " {name}=\"{}\"", escape(&value[..]));
        }
        let _ = write!(out, ">{}", escape(self.text.as_str()));
        for child in &self.children {
            child.write(out);
        }
        let _ = write!(out, "</{}>", self.name);
    }
}
