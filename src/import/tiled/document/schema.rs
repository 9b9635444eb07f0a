//! Lists every element and attribute of Tiled's formats, from version 0.x to 1.12, under their names in XML.
//!
//! This is only data. `validate` and `attribute` hold a file to it.

use super::node::Word;
use crate::import::limits::{COORDINATE, MAP_SIDE, TILE_SIDE};
use crate::import::tiled::gid;

/// What an attribute may hold.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    /// A whole number in a range, which the map cannot do without. Anything else is an error.
    StrictInteger(i64, i64),
    /// A whole number in a range. Anything else is left out with a warning.
    Integer(i64, i64),
    /// A number in a range. One outside it is clamped with a warning.
    Number(f64, f64),
    /// A number of pixels. One that is too large is an error.
    Pixels,
    Flag,
    Color,
    /// One of some words. Anything else is left out with a warning.
    Choice(&'static [&'static str]),
    /// The corners of a polygon, such as `0,0 16,8`.
    Points,
    Text,
    /// A value that only the editor uses. It is left out without a warning.
    Ignored,
}

use Kind::{Choice, Color, Flag, Ignored, Integer, Number, Pixels, Points, StrictInteger, Text};

type Attributes = &'static [(&'static str, Kind)];

/// What an element may hold.
pub(super) struct Element {
    name: &'static str,
    /// The attributes come in groups, so that elements can share them.
    attributes: &'static [Attributes],
    pub children: &'static [&'static str],
}

const STRICT_U32: Kind = StrictInteger(0, u32::MAX as i64);
const SIDE: Kind = StrictInteger(0, MAP_SIDE);
const CELL: Kind = StrictInteger(-MAP_SIDE, MAP_SIDE);
/// This is for numbers that the importer can do without, or can work out for itself.
const LENIENT_U32: Kind = Integer(0, u32::MAX as i64);
/// This is for positions and lengths within an image.
const IMAGE_PIXELS: Kind = StrictInteger(0, 1 << 20);
const OPACITY: Kind = Number(0.0, 1.0);
const PARALLAX: Kind = Number(-100.0, 100.0);
const OFFSET: Kind = StrictInteger(-(COORDINATE as i64), COORDINATE as i64);

const CLASS: Attributes = &[("class", Text), ("type", Text)];
const VERSION: Attributes = &[("version", Ignored), ("tiledversion", Ignored)];
const POSITION: Attributes = &[("x", Pixels), ("y", Pixels)];
const LAYER: Attributes = &[
    ("id", Ignored),
    ("name", Text),
    ("opacity", OPACITY),
    ("visible", Flag),
    ("locked", Ignored),
    ("tintcolor", Color),
    ("offsetx", Pixels),
    ("offsety", Pixels),
    ("parallaxx", PARALLAX),
    ("parallaxy", PARALLAX),
    ("mode", Text),
];
const IGNORED_SIZE: Attributes = &[("width", Ignored), ("height", Ignored)];
const IGNORED_POSITION: Attributes = &[("x", Ignored), ("y", Ignored)];
const VALUE: Attributes = &[("name", Text), ("type", Text), ("propertytype", Ignored), ("value", Text)];

const MAP: Attributes = &[
    ("orientation", Text),
    ("renderorder", Choice(&["right-down", "right-up", "left-down", "left-up"])),
    ("width", SIDE),
    ("height", SIDE),
    ("tilewidth", StrictInteger(1, TILE_SIDE)),
    ("tileheight", StrictInteger(1, TILE_SIDE)),
    ("skewx", StrictInteger(-TILE_SIDE, TILE_SIDE)),
    ("skewy", StrictInteger(-TILE_SIDE, TILE_SIDE)),
    ("hexsidelength", StrictInteger(-TILE_SIDE, TILE_SIDE)),
    ("staggeraxis", Choice(&["x", "y"])),
    ("staggerindex", Choice(&["even", "odd"])),
    ("parallaxoriginx", Pixels),
    ("parallaxoriginy", Pixels),
    ("backgroundcolor", Color),
    ("infinite", Flag),
    ("compressionlevel", Ignored),
    ("nextlayerid", Ignored),
    ("nextobjectid", Ignored),
];

const TILESET: Attributes = &[
    ("firstgid", StrictInteger(1, gid::MAX_NUMBER as i64)),
    ("source", Text),
    ("name", Text),
    ("tilewidth", IMAGE_PIXELS),
    ("tileheight", IMAGE_PIXELS),
    ("spacing", IMAGE_PIXELS),
    ("margin", IMAGE_PIXELS),
    ("tilecount", LENIENT_U32),
    ("columns", LENIENT_U32),
    (
        "objectalignment",
        Choice(&[
            "unspecified",
            "topleft",
            "top",
            "topright",
            "left",
            "center",
            "right",
            "bottomleft",
            "bottom",
            "bottomright",
        ]),
    ),
    ("tilerendersize", Choice(&["tile", "grid"])),
    ("fillmode", Choice(&["stretch", "preserve-aspect-fit"])),
    ("backgroundcolor", Ignored),
];

const TILE: Attributes = &[
    ("id", STRICT_U32),
    ("x", IMAGE_PIXELS),
    ("y", IMAGE_PIXELS),
    ("width", IMAGE_PIXELS),
    ("height", IMAGE_PIXELS),
    ("probability", Ignored),
    ("terrain", Ignored),
];

const OBJECT: Attributes = &[
    ("id", LENIENT_U32),
    ("name", Text),
    ("width", Pixels),
    ("height", Pixels),
    ("rotation", Number(-1e6, 1e6)),
    ("opacity", OPACITY),
    ("gid", StrictInteger(i32::MIN as i64, u32::MAX as i64)),
    ("visible", Flag),
    ("template", Text),
];

const TEXT: Attributes = &[
    ("fontfamily", Ignored),
    ("pixelsize", Integer(1, 768)),
    ("wrap", Flag),
    ("color", Color),
    ("bold", Flag),
    ("italic", Flag),
    ("underline", Flag),
    ("strikeout", Flag),
    ("kerning", Ignored),
    ("halign", Choice(&["left", "center", "right", "justify"])),
    ("valign", Choice(&["top", "center", "bottom"])),
];

const IMAGE: Attributes = &[
    ("source", Text),
    ("trans", Color),
    ("width", LENIENT_U32),
    ("height", LENIENT_U32),
    ("format", Ignored),
    ("id", Ignored),
];

const TILE_OFFSET: Attributes = &[("x", OFFSET), ("y", OFFSET)];
const FRAME: Attributes = &[("tileid", STRICT_U32), ("duration", STRICT_U32)];
const CELL_AREA: Attributes = &[("x", CELL), ("y", CELL), ("width", SIDE), ("height", SIDE)];
const TILE_LAYER: Attributes = &[("startx", Ignored), ("starty", Ignored)];
const OBJECT_LAYER: Attributes = &[("draworder", Choice(&["topdown", "index"])), ("color", Ignored)];
const IMAGE_LAYER: Attributes = &[("repeatx", Flag), ("repeaty", Flag)];
const DATA: Attributes = &[("encoding", Text), ("compression", Text)];
const POLYGON: Attributes = &[("points", Points)];

/// Only the editor reads these elements, so they are left out without a warning. They are listed under
/// their names in both XML and JSON.
pub(super) const EDITOR_ONLY: [&str; 9] = [
    "editorsettings",
    "grid",
    "terraintypes",
    "terrains",
    "terrain",
    "wangsets",
    "transformations",
    "objecttypes",
    "export",
];

pub(super) const ORIENTATIONS: [&str; 5] = ["orthogonal", "isometric", "staggered", "hexagonal", "oblique"];

/// A parent may hold any number of these elements.
const REPEATABLE: [&str; 10] =
    ["property", "item", "tileset", "tile", "frame", "layer", "imagelayer", "group", "object", "chunk"];

const OBJECT_CHILDREN: &[&str] = &["properties", "ellipse", "capsule", "point", "polygon", "polyline", "text"];
const MAP_CHILDREN: &[&str] = &["properties", "tileset", "layer", "objectgroup", "imagelayer", "group"];
const GROUP_CHILDREN: &[&str] = &["properties", "layer", "objectgroup", "imagelayer", "group"];

/// The list is searched from its start, so the most common elements come first.
const ELEMENTS: &[Element] = &[
    Element::new("object", &[OBJECT, POSITION, CLASS], OBJECT_CHILDREN),
    Element::new("property", &[VALUE], &["properties", "item"]),
    Element::new("properties", &[], &["property"]),
    Element::new("tile", &[TILE, CLASS], &["properties", "image", "objectgroup", "animation"]),
    Element::new("item", &[VALUE], &["properties", "item"]),
    Element::new("map", &[MAP, CLASS, VERSION], MAP_CHILDREN),
    Element::new("tileset", &[TILESET, CLASS, VERSION], &["properties", "image", "tileoffset", "tile"]),
    Element::new("tileoffset", &[TILE_OFFSET], &[]),
    Element::new("image", &[IMAGE], &["data"]),
    Element::new("animation", &[], &["frame"]),
    Element::new("frame", &[FRAME], &[]),
    Element::new("layer", &[LAYER, CLASS, CELL_AREA, TILE_LAYER], &["properties", "data"]),
    Element::new("data", &[DATA], &["chunk"]),
    Element::new("chunk", &[CELL_AREA], &[]),
    Element::new(
        "objectgroup",
        &[LAYER, CLASS, IGNORED_POSITION, IGNORED_SIZE, OBJECT_LAYER],
        &["properties", "object"],
    ),
    Element::new("imagelayer", &[LAYER, CLASS, POSITION, IGNORED_SIZE, IMAGE_LAYER], &["properties", "image"]),
    Element::new("group", &[LAYER, CLASS, IGNORED_POSITION, IGNORED_SIZE], GROUP_CHILDREN),
    Element::new("ellipse", &[], &[]),
    Element::new("capsule", &[], &[]),
    Element::new("point", &[], &[]),
    Element::new("polygon", &[POLYGON], &[]),
    Element::new("polyline", &[POLYGON], &[]),
    Element::new("text", &[TEXT], &[]),
    Element::new("template", &[VERSION], &["tileset", "object"]),
];

impl Element {
    const fn new(name: &'static str, attributes: &'static [Attributes], children: &'static [&'static str]) -> Self {
        Self { name, attributes, children }
    }

    fn attributes(&self) -> impl Iterator<Item = &'static (&'static str, Kind)> {
        self.attributes.iter().copied().flatten()
    }

    pub(super) fn attribute_names(&self) -> impl Iterator<Item = &'static str> {
        self.attributes().map(|&(name, _)| name)
    }

    /// Returns what an attribute may hold, if the element has such an attribute.
    pub(super) fn kind_of(&self, attribute: &str) -> Option<Kind> {
        let &(_, kind) = self.attributes().find(|(name, _)| *name == attribute)?;
        Some(kind)
    }
}

pub(super) fn element(name: &str) -> Option<&'static Element> {
    ELEMENTS.iter().find(|element| element.name == name)
}

/// Returns whether an element has an attribute of this name that the importer reads.
pub(super) fn is_attribute(element_name: &str, name: &str) -> bool {
    let Some(element) = element(element_name) else { return false };
    !matches!(element.kind_of(name), None | Some(Ignored))
}

/// Returns whether a parent may hold more than one of a child.
pub(super) fn may_repeat(parent: &str, child: &str) -> bool {
    // A map has any number of object layers, but a tile has just one, for its collision shapes.
    REPEATABLE.contains(&child) || (child == "objectgroup" && parent != "tile")
}

/// Returns whether the text inside an element means anything. In the others it is only indentation.
pub(super) fn has_text(element: &str) -> bool {
    matches!(element, "data" | "chunk" | "text" | "property" | "item")
}

/// Makes a word of a name, without an allocation if it is one of the common ones.
pub(super) fn word(name: &str) -> Word {
    let attributes = [OBJECT, POSITION, VALUE].into_iter().flatten().map(|&(known, _)| known);
    let elements = ELEMENTS.iter().map(|element| element.name);
    match attributes.chain(elements).find(|&known| known == name) {
        Some(known) => Word::Borrowed(known),
        None => Word::Owned(name.to_owned()),
    }
}
