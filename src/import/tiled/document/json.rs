//! Turns Tiled's JSON, from before and after version 1.2, into the tree that its XML would have given.
//!
//! Values stay as slices of the file until they are needed, so each knows its place and tile data is never boxed.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{self, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::{Budget, Node, schema};
use crate::import::limits;
use crate::import::log::{Log, Logged, Place, Refused, quoted};
use crate::import::reader::Files;

type Members<'a> = BTreeMap<String, &'a RawValue>;

struct Converter<'a, 'b, 'c> {
    files: &'b mut Files<'c>,
    budget: &'b mut Budget,
    text: &'a str,
    file: Place,
    depth: usize,
}

/// Logs a JSON error at its place in `text`.
pub(in crate::import) fn json_error(log: &mut Log, text: &str, file: Place, error: &serde_json::Error) -> Refused {
    let line_start: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let cause = error.to_string();
    let cause = cause.rsplit_once(" at line").map_or(cause.as_str(), |(cause, _)| cause);
    let kind = if error.is_eof() {
        "the file is cut short"
    } else if error.is_data() {
        "a value is wrong"
    } else {
        "this is not valid JSON"
    };
    log.error(file.at(line_start + error.column().saturating_sub(1)), format!("{kind}: {cause}"), "")
}

/// `expected` is what the root is taken for when it does not say.
pub(super) fn parse(
    files: &mut Files,
    budget: &mut Budget,
    text: &str,
    file: Place,
    expected: &'static str,
) -> Logged<Node> {
    let root: &RawValue = serde_json::from_str(text).map_err(|error| json_error(&mut files.log, text, file, &error))?;
    let before = budget.items;
    let mut converter = Converter { files, budget, text, file, depth: 0 };
    let mut members = converter.members(root)?;
    let kind = members.remove("type").and_then(keyword).unwrap_or_else(|| expected.to_owned());
    let tree = converter.fill(Node::new(schema::word(&kind), converter.place(root)), members)?;
    // Counting entries has kept the tree within bounds as it grew. What it costs in the end is what its XML would.
    budget.items = before;
    budget.spend(files, tree.place, tree.items())?;
    Ok(tree)
}

/// A string, number or boolean, as the text of an attribute.
fn scalar(raw: &RawValue) -> Option<String> {
    match raw.get().as_bytes().first()? {
        b'"' => serde_json::from_str(raw.get()).ok(),
        b'[' | b'{' | b'n' => None,
        _ => Some(raw.get().to_owned()),
    }
}

fn keyword(raw: &RawValue) -> Option<String> {
    scalar(raw).map(|word| word.trim().to_lowercase())
}

/// The items of an array, or the members of an object, up to a limit.
struct Entries;

impl<'a> Visitor<'a> for Entries {
    type Value = Vec<(String, &'a RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an array or an object")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        bounded(
            std::iter::from_fn(|| items.next_element().transpose()).map(|item| item.map(|item| (String::new(), item))),
        )
    }

    fn visit_map<A: MapAccess<'a>>(self, mut members: A) -> Result<Self::Value, A::Error> {
        bounded(std::iter::from_fn(|| members.next_entry().transpose()))
    }
}

fn bounded<T, E: de::Error>(entries: impl Iterator<Item = Result<T, E>>) -> Result<Vec<T>, E> {
    let most = limits::ITEMS / 4;
    let entries = entries.take(most + 1).collect::<Result<Vec<_>, _>>()?;
    if entries.len() > most { Err(E::custom(format!("more than {most} entries"))) } else { Ok(entries) }
}

impl<'a> Converter<'a, '_, '_> {
    fn place(&self, raw: &RawValue) -> Place {
        self.file.at(raw.get().as_ptr().addr() - self.text.as_ptr().addr())
    }

    fn wrong(&mut self, raw: &RawValue, expected: &str) -> Refused {
        self.files.log.error(self.place(raw), format!("expected {expected}, not {}", quoted(raw.get())), "")
    }

    fn entries(&mut self, raw: &'a RawValue) -> Logged<Vec<(String, &'a RawValue)>> {
        let place = self.place(raw);
        self.budget.json_scanned_bytes += raw.get().len() as u64;
        let what = "bytes of JSON, counting each once for each level of nesting";
        self.files.log.limit(place, what, self.budget.json_scanned_bytes, limits::JSON_SCANNED_BYTES)?;
        let entries = serde_json::Deserializer::from_str(raw.get()).deserialize_any(Entries);
        let entries = entries.map_err(|error| {
            self.files.log.error(place, error.to_string().split(" at line").next().unwrap_or_default(), "")
        })?;
        self.budget.spend(self.files, place, 1 + entries.len())?;
        Ok(entries)
    }

    fn members(&mut self, raw: &'a RawValue) -> Logged<Members<'a>> {
        if !raw.get().starts_with('{') {
            return Err(self.wrong(raw, "an object"));
        }
        Ok(self.entries(raw)?.into_iter().filter(|(_, value)| value.get() != "null").collect())
    }

    fn nested<T>(&mut self, place: Place, convert: impl FnOnce(&mut Self) -> Logged<T>) -> Logged<T> {
        self.depth += 1;
        self.files.log.limit(place, "levels of nesting", self.depth as u64, limits::DEPTH as u64)?;
        let converted = convert(self);
        self.depth -= 1;
        converted
    }

    fn element(&mut self, name: &'static str, raw: &'a RawValue) -> Logged<Node> {
        let mut members = self.members(raw)?;
        let name = match (
            name,
            matches!(name, "layer" | "objectgroup").then(|| members.remove("type").and_then(keyword)).flatten(),
        ) {
            ("layer", Some(kind)) if kind != "tilelayer" => schema::word(&kind),
            _ => name.into(),
        };
        if name == "tileset" {
            members.remove("type");
        }
        self.fill(Node::new(name, self.place(raw)), members)
    }

    fn elements(&mut self, name: &'static str, raw: &'a RawValue) -> Logged<Vec<Node>> {
        let entries = self.entries(raw)?;
        let convert = |(key, raw): (String, _)| {
            let mut node = self.element(name, raw)?;
            // Before 1.2, tiles were the members of an object, under their ids.
            if !key.is_empty() {
                node.set_default("id", key);
            }
            Ok(node)
        };
        entries.into_iter().map(convert).collect()
    }

    fn fill(&mut self, mut node: Node, mut members: Members<'a>) -> Logged<Node> {
        self.nested(node.place, |this| {
            let mut gather = |name: &'static str, keys: &[(&str, &'static str)]| {
                let mut child = Node::new(name, members.get(keys[0].0).map_or(node.place, |raw| this.place(raw)));
                let values =
                    keys.iter().filter_map(|&(key, attribute)| Some((attribute, scalar(members.remove(key)?)?)));
                for (attribute, value) in values.filter(|(_, value)| !value.is_empty()) {
                    child.set(attribute, value);
                }
                child
            };
            let image = gather(
                "image",
                &[
                    ("image", "source"),
                    ("imagewidth", "width"),
                    ("imageheight", "height"),
                    ("transparentcolor", "trans"),
                ],
            );
            let mut data = gather("data", &[("encoding", "encoding"), ("compression", "compression")]);
            node.children.extend(image.get("source").is_some().then_some(image));
            let types = members.remove("propertytypes");
            let tile_types = members.remove("tilepropertytypes");
            let tile_properties = members.remove("tileproperties");
            for (key, raw) in members {
                let place = this.place(raw);
                match (&*node.name, key.as_str()) {
                    (_, "properties") => node.children.push(this.properties(raw, types)?),
                    (_, "layers") => node.children.extend(this.elements("layer", raw)?),
                    (_, "tilesets") => node.children.extend(this.elements("tileset", raw)?),
                    (_, "objects") => node.children.extend(this.elements("object", raw)?),
                    (_, "tiles") => node.children.extend(this.elements("tile", raw)?),
                    ("template", "tileset") => node.children.push(this.element("tileset", raw)?),
                    ("template", "object") => node.children.push(this.element("object", raw)?),
                    ("tileset", "tileoffset") => node.children.push(this.element("tileoffset", raw)?),
                    ("tile", "objectgroup") => node.children.push(this.element("objectgroup", raw)?),
                    ("tile", "animation") => node
                        .children
                        .push(Node { children: this.elements("frame", raw)?, ..Node::new("animation", place) }),
                    ("layer", "chunks") => {
                        data.place = place;
                        data.children = this.elements("chunk", raw)?;
                    }
                    ("layer", "data") => {
                        data.place = place;
                        data.text = this.cells(raw)?;
                    }
                    ("chunk", "data") => node.text = this.cells(raw)?,
                    ("object", "ellipse" | "point" | "capsule") => {
                        node.children.extend((raw.get() == "true").then(|| Node::new(key, place)))
                    }
                    ("object", "polygon" | "polyline") => node.children.push(this.polygon(key, raw)?),
                    ("object", "text") => node.children.push(this.element("text", raw)?),
                    ("text", "text") => node.text = scalar(raw).unwrap_or_default(),
                    _ => match scalar(raw) {
                        Some(value) => node.attributes.push((schema::word(&key), value.into())),
                        None if schema::is_attribute(&node.name, &key) => {
                            return Err(this.wrong(raw, &format!("one value for `{key}`")));
                        }
                        None => node.children.push(Node::new(key, place)),
                    },
                }
            }
            if node.name == "layer" && data.place != node.place {
                node.children.push(data);
            }
            if let Some(raw) = tile_properties {
                this.old_tile_properties(&mut node, raw, tile_types)?;
            }
            Ok(node)
        })
    }

    /// Base64 as it is, and an array as CSV.
    fn cells(&mut self, raw: &RawValue) -> Logged<String> {
        let array = raw.get().strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).map(str::to_owned);
        array.or_else(|| scalar(raw)).ok_or_else(|| self.wrong(raw, "an array of tile ids, or Base64"))
    }

    fn polygon(&mut self, name: String, raw: &'a RawValue) -> Logged<Node> {
        let mut points = String::new();
        for (_, point) in self.entries(raw)? {
            let members = self.members(point)?;
            let [x, y] = ["x", "y"].map(|axis| members.get(axis).map_or("0", |value| value.get()));
            points.extend([x, ",", y, " "]);
        }
        let mut node = Node::new(name, self.place(raw));
        node.set("points", points);
        Ok(node)
    }

    fn old_tile_properties(
        &mut self,
        tileset: &mut Node,
        raw: &'a RawValue,
        types: Option<&'a RawValue>,
    ) -> Logged<()> {
        let types = types.map(|types| self.members(types)).transpose()?.unwrap_or_default();
        let tiles = tileset.children.iter().enumerate().filter(|(_, child)| child.name == "tile");
        let known: BTreeMap<String, usize> =
            tiles.filter_map(|(index, tile)| Some((tile.get("id")?.to_owned(), index))).collect();
        for (id, properties) in self.entries(raw)? {
            let properties = self.properties(properties, types.get(&id).copied())?;
            let index = known.get(&id).copied().unwrap_or_else(|| {
                tileset.children.push_mut(Node::new("tile", properties.place)).set("id", &id);
                tileset.children.len() - 1
            });
            tileset.children[index].children.push(properties);
        }
        Ok(())
    }

    /// An array of descriptions; or, before 1.2 and in a class's value, an object with the types apart or left out.
    fn properties(&mut self, raw: &'a RawValue, types: Option<&'a RawValue>) -> Logged<Node> {
        let types = types.filter(|types| types.get().starts_with('{')).map(|types| self.members(types)).transpose()?;
        let mut node = Node::new("properties", self.place(raw));
        for (name, entry) in self.entries(raw)? {
            if raw.get().starts_with('[') {
                node.children.push(self.described("property", entry)?);
            } else {
                let kind = types.as_ref().and_then(|types| scalar(types.get(&name)?));
                node.children
                    .push_mut(self.value(Node::new("property", self.place(entry)), kind, Some(entry))?)
                    .set("name", name);
            }
        }
        Ok(node)
    }

    fn described(&mut self, element: &'static str, raw: &'a RawValue) -> Logged<Node> {
        let members = self.members(raw)?;
        let text = |key: &str| scalar(members.get(key)?);
        let mut node = self.value(Node::new(element, self.place(raw)), text("type"), members.get("value").copied())?;
        node.attributes.extend(text("name").map(|name| ("name".into(), name.into())));
        Ok(node)
    }

    fn value(&mut self, mut node: Node, kind: Option<String>, value: Option<&'a RawValue>) -> Logged<Node> {
        let plain = match value.map(|value| (value, value.get().as_bytes()[0])) {
            Some((members, b'{')) => {
                node.children.push(self.nested(node.place, |this| this.properties(members, None))?);
                "class"
            }
            Some((items, b'[')) => {
                for (_, item) in self.entries(items)? {
                    let described = item.get().starts_with('{') && self.members(item)?.contains_key("value");
                    let bare = Node::new("item", self.place(item));
                    let convert = |this: &mut Self| {
                        if described { this.described("item", item) } else { this.value(bare, None, Some(item)) }
                    };
                    node.children.push(self.nested(node.place, convert)?);
                }
                "list"
            }
            Some((_, b't' | b'f')) => "bool",
            Some((_, b'-' | b'0'..=b'9')) => "float",
            _ => "string",
        };
        node.set("type", kind.filter(|_| !matches!(plain, "class" | "list")).as_deref().unwrap_or(plain));
        node.attributes.extend(value.and_then(scalar).map(|value| ("value".into(), value.into())));
        Ok(node)
    }
}
