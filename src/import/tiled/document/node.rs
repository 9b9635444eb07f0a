//! The tree that Tiled's files are read into. It has the shape of their XML.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use quick_xml::escape::escape;

use crate::import::log::Place;

// The budget counts items, which are in rough proportion to the memory that an element will come to take.
const ITEMS_PER_ELEMENT: usize = 4;
const TEXT_BYTES_PER_ITEM: usize = 16;
/// A polygon's point may be only four bytes of text, and becomes several pairs of floats.
const POINTS_BYTES_PER_ITEM: usize = 4;

/// The name of an element or attribute. The common ones are borrowed from the schema, and take no memory of their own.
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

    /// Returns the value of an attribute.
    pub(super) fn get(&self, name: &str) -> Option<&str> {
        let (_, value) = self.attributes.iter().find(|(key, _)| key == name)?;
        Some(value)
    }

    /// Returns an attribute as a number. It reports nothing, since validation has already reported any bad value.
    pub(super) fn number<T: FromStr>(&self, name: &str) -> Option<T> {
        self.get(name)?.parse().ok()
    }

    /// Returns whether an attribute is absent or empty.
    pub(super) fn lacks(&self, name: &str) -> bool {
        self.get(name).is_none_or(str::is_empty)
    }

    pub(super) fn set(&mut self, name: &'static str, value: impl ToString) {
        self.take(name);
        self.attributes.push((name.into(), value.to_string().into()));
    }

    /// Sets an attribute, unless the element has it already.
    pub(super) fn set_default(&mut self, name: &'static str, value: impl ToString) {
        if self.get(name).is_none() {
            self.set(name, value);
        }
    }

    /// Removes an attribute, and returns its value.
    pub(super) fn take(&mut self, name: &str) -> Option<Box<str>> {
        let index = self.attributes.iter().position(|(key, _)| key == name)?;
        let (_, value) = self.attributes.remove(index);
        Some(value)
    }

    pub(super) fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name == name)
    }

    pub(super) fn child_mut(&mut self, name: &str) -> Option<&mut Self> {
        self.children.iter_mut().find(|child| child.name == name)
    }

    /// Removes the first child that has a name, and returns it.
    pub(super) fn take_child(&mut self, name: &str) -> Option<Self> {
        let index = self.children.iter().position(|child| child.name == name)?;
        Some(self.children.remove(index))
    }

    /// Removes all the children that have a name, and returns them.
    pub(super) fn take_children(&mut self, name: &str) -> Vec<Self> {
        self.children.extract_if(.., |child| child.name == name).collect()
    }

    /// Returns whether this is a layer of any kind, or a group of layers.
    pub(super) fn is_layer(&self) -> bool {
        matches!(&*self.name, "layer" | "objectgroup" | "imagelayer" | "group")
    }

    /// Returns whether the element's text is encoded data, such as a layer's cells.
    pub(super) fn holds_data(&self) -> bool {
        self.name == "data" || self.name == "chunk"
    }

    /// Returns what the element costs against the budget, without its children. Data has limits of its own.
    pub(super) fn own_items(&self) -> usize {
        let mut items = ITEMS_PER_ELEMENT;
        for (name, value) in &self.attributes {
            let bytes_per_item = if name == "points" { POINTS_BYTES_PER_ITEM } else { TEXT_BYTES_PER_ITEM };
            items += 1 + value.len() / bytes_per_item;
        }
        if !self.holds_data() {
            items += self.text.len() / TEXT_BYTES_PER_ITEM;
        }
        items
    }

    /// Returns what the element costs with all that is inside it.
    pub(super) fn items(&self) -> usize {
        self.own_items() + self.children.iter().map(Self::items).sum::<usize>()
    }
}

/// A node is displayed as XML.
impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "<{}", self.name)?;
        for (name, value) in &self.attributes {
            write!(f, " {name}=\"{}\"", escape(&**value))?;
        }
        write!(f, ">{}", escape(self.text.as_str()))?;
        for child in &self.children {
            fmt::Display::fmt(child, f)?;
        }
        write!(f, "</{}>", self.name)
    }
}
