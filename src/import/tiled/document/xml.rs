//! Reads Tiled's XML into a tree.

use quick_xml::Reader;
use quick_xml::escape::{EscapeError, unescape};
use quick_xml::events::attributes::AttrError;
use quick_xml::events::{BytesStart, Event};

use super::budget::Budget;
use super::node::Node;
use super::schema;
use crate::import::limits;
use crate::import::log::{Log, Logged, Place, Refused};

/// This is more attributes than any version of Tiled gives an element.
const MAX_ATTRIBUTES: usize = 128;

/// Why a text is not well-formed XML.
#[derive(Debug, thiserror::Error)]
enum XmlError {
    #[error(transparent)]
    Syntax(#[from] quick_xml::Error),
    #[error(transparent)]
    Attribute(#[from] AttrError),
    #[error(transparent)]
    Escape(#[from] EscapeError),
    #[error("a second document follows the first")]
    SecondDocument,
    #[error("an element has more than {MAX_ATTRIBUTES} attributes")]
    TooManyAttributes,
}

/// Reads XML into a tree. A document type is skipped, so the entities that it defines are never expanded.
pub(super) fn parse(log: &mut Log, budget: &mut Budget, text: &str, file: Place) -> Logged<Node> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut builder = TreeBuilder { log, budget, open: Vec::new(), root: None };
    loop {
        let place = file.at(reader.buffer_position() as usize);
        match reader.read_event() {
            Ok(Event::Start(tag)) => builder.open_element(&tag, place)?,
            Ok(Event::End(_)) => builder.close_element()?,
            Ok(Event::Text(text)) => builder.add_text(str::from_utf8(&text).unwrap_or_default()),
            Ok(Event::CData(text)) => builder.add_text(str::from_utf8(&text).unwrap_or_default()),
            Ok(Event::GeneralRef(name)) => builder.add_entity(&name, place)?,
            Ok(Event::Eof) => return builder.finish(file.at(text.len())),
            Ok(_) => {}
            Err(error) => return Err(builder.malformed(file.at(reader.error_position() as usize), error.into())),
        }
    }
}

struct TreeBuilder<'a> {
    log: &'a mut Log,
    budget: &'a mut Budget,
    /// The elements whose end tags are still to come, with the innermost last.
    open: Vec<Node>,
    /// The outermost element, once it has been closed.
    root: Option<Node>,
}

impl TreeBuilder<'_> {
    fn malformed(&mut self, place: Place, cause: XmlError) -> Refused {
        self.log.error(place, format!("this is not well-formed XML: {cause}"), "")
    }

    fn open_element(&mut self, tag: &BytesStart, place: Place) -> Logged<()> {
        if self.root.is_some() {
            return Err(self.malformed(place, XmlError::SecondDocument));
        }
        let node = read_tag(tag, place).map_err(|cause| self.malformed(place, cause))?;
        self.open.push(node);
        self.log.limit(place, "levels of nesting", self.open.len() as u64, limits::DEPTH as u64)
    }

    fn close_element(&mut self) -> Logged<()> {
        let Some(mut node) = self.open.pop() else { return Ok(()) };
        // A node for each cell would take a hundred times the memory of the layer, so the cells are kept as CSV.
        if let Some(parent) = self.open.last_mut()
            && node.name == "tile"
            && parent.holds_data()
        {
            self.budget.spend_xml_cell(self.log, node.place)?;
            parent.text.push_str(node.get("gid").unwrap_or("0"));
            parent.text.push(',');
            return Ok(());
        }

        self.budget.spend_items(self.log, node.place, node.own_items())?;
        // In XML, every kind of line ending means a line feed.
        if !node.holds_data() && node.text.contains('\r') {
            node.text = node.text.replace("\r\n", "\n").replace('\r', "\n");
        }
        match self.open.last_mut() {
            Some(parent) => parent.children.push(node),
            None => self.root = Some(node),
        }
        Ok(())
    }

    fn add_text(&mut self, text: &str) {
        if let Some(node) = self.open.last_mut()
            && schema::has_text(&node.name)
        {
            node.text.push_str(text);
        }
    }

    /// Adds the character that a reference such as `&amp;` or `&#10;` stands for.
    fn add_entity(&mut self, name: &[u8], place: Place) -> Logged<()> {
        let reference = format!("&{};", String::from_utf8_lossy(name));
        let text = unescape(&reference).map_err(|error| self.malformed(place, error.into()))?;
        self.add_text(&text);
        Ok(())
    }

    fn finish(self, end: Place) -> Logged<Node> {
        if let Some(root) = self.root {
            return Ok(root);
        }
        let inside = match self.open.last() {
            Some(node) => format!(" inside <{}>", node.name),
            None => String::new(),
        };
        Err(self.log.error(end, format!("the file is cut short: it ends{inside}"), ""))
    }
}

/// Makes a node with the name and the attributes of a start tag.
fn read_tag(tag: &BytesStart, place: Place) -> Result<Node, XmlError> {
    let name = schema::word(&String::from_utf8_lossy(tag.name().as_ref()));
    let mut node = Node::new(name, place);
    for attribute in tag.attributes() {
        let attribute = attribute?;
        let key = schema::word(&String::from_utf8_lossy(attribute.key.as_ref()));
        let value = unescape(&String::from_utf8_lossy(&attribute.value))?.into();
        node.attributes.push((key, value));
        if node.attributes.len() > MAX_ATTRIBUTES {
            return Err(XmlError::TooManyAttributes);
        }
    }
    Ok(node)
}
