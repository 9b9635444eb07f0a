//! Every element and attribute of Tiled's formats, from version 0.x to 1.12.

use super::node::Word;
use crate::import::limits::{COORDINATE, MAP_SIDE, TILE_SIDE};

/// What an attribute may hold.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    /// A whole number in a range, which the map cannot do without: anything else is an error.
    Count(i64, i64),
    /// A whole number in a range; anything else is a warning.
    Whole(i64, i64),
    /// A number in a range; anything else is a warning.
    Number(f64, f64),
    /// A number of pixels; one too large is an error.
    Pixels,
    Flag,
    Color,
    /// One of some words; anything else is a warning.
    Choice(&'static [&'static str]),
    Points,
    Text,
    /// Of use only to the editor.
    Ignored,
}

use Kind::{Choice, Color, Count, Flag, Ignored, Number, Pixels, Points, Text, Whole};

type Attributes = &'static [(&'static str, Kind)];

pub(super) struct Element {
    pub attributes: &'static [Attributes],
    pub children: &'static [&'static str],
}

const ID: Kind = Count(0, u32::MAX as i64);
const SIDE: Kind = Count(0, MAP_SIDE);
const CELL: Kind = Count(-MAP_SIDE, MAP_SIDE);
const STALE: Kind = Whole(0, u32::MAX as i64);
const IN_IMAGE: Kind = Count(0, 1 << 20);
const OPACITY: Kind = Number(0.0, 1.0);
const PARALLAX: Kind = Number(-100.0, 100.0);
const OFFSET: Kind = Count(-(COORDINATE as i64), COORDINATE as i64);

const CLASS: Attributes = &[("class", Text), ("type", Text)];
const VERSION: Attributes = &[("version", Ignored), ("tiledversion", Ignored)];
const PLACE: Attributes = &[("x", Pixels), ("y", Pixels)];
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
const NO_SIZE: Attributes = &[("width", Ignored), ("height", Ignored)];
const NO_PLACE: Attributes = &[("x", Ignored), ("y", Ignored)];
const VALUE: Attributes = &[("name", Text), ("type", Text), ("propertytype", Ignored), ("value", Text)];

const MAP: Attributes = &[
    ("orientation", Text),
    ("renderorder", Choice(&["right-down", "right-up", "left-down", "left-up"])),
    ("width", SIDE),
    ("height", SIDE),
    ("tilewidth", Count(1, TILE_SIDE)),
    ("tileheight", Count(1, TILE_SIDE)),
    ("skewx", Count(-TILE_SIDE, TILE_SIDE)),
    ("skewy", Count(-TILE_SIDE, TILE_SIDE)),
    ("hexsidelength", Count(-TILE_SIDE, TILE_SIDE)),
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
    ("firstgid", Count(1, (1 << 28) - 1)),
    ("source", Text),
    ("name", Text),
    ("tilewidth", IN_IMAGE),
    ("tileheight", IN_IMAGE),
    ("spacing", IN_IMAGE),
    ("margin", IN_IMAGE),
    ("tilecount", STALE),
    ("columns", STALE),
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
    ("id", ID),
    ("x", IN_IMAGE),
    ("y", IN_IMAGE),
    ("width", IN_IMAGE),
    ("height", IN_IMAGE),
    ("probability", Ignored),
    ("terrain", Ignored),
];

const OBJECT: Attributes = &[
    ("id", STALE),
    ("name", Text),
    ("width", Pixels),
    ("height", Pixels),
    ("rotation", Number(-1e6, 1e6)),
    ("opacity", OPACITY),
    ("gid", Count(i32::MIN as i64, u32::MAX as i64)),
    ("visible", Flag),
    ("template", Text),
];

const TEXT: Attributes = &[
    ("fontfamily", Ignored),
    ("pixelsize", Whole(1, 768)),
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

/// Elements that only the editor reads, under their names in XML and in JSON.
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

const ELEMENTS: &[(&str, Element)] = {
    const fn element(attributes: &'static [Attributes], children: &'static [&'static str]) -> Element {
        Element { attributes, children }
    }
    &[
        (
            "object",
            element(
                &[OBJECT, PLACE, CLASS],
                &["properties", "ellipse", "capsule", "point", "polygon", "polyline", "text"],
            ),
        ),
        ("property", element(&[VALUE], &["properties", "item"])),
        ("properties", element(&[], &["property"])),
        ("tile", element(&[TILE, CLASS], &["properties", "image", "objectgroup", "animation"])),
        ("item", element(&[VALUE], &["properties", "item"])),
        (
            "map",
            element(&[MAP, CLASS, VERSION], &["properties", "tileset", "layer", "objectgroup", "imagelayer", "group"]),
        ),
        ("tileset", element(&[TILESET, CLASS, VERSION], &["properties", "image", "tileoffset", "tile"])),
        ("tileoffset", element(&[&[("x", OFFSET), ("y", OFFSET)]], &[])),
        (
            "image",
            element(
                &[&[
                    ("source", Text),
                    ("trans", Color),
                    ("width", STALE),
                    ("height", STALE),
                    ("format", Ignored),
                    ("id", Ignored),
                ]],
                &["data"],
            ),
        ),
        ("animation", element(&[], &["frame"])),
        ("frame", element(&[&[("tileid", ID), ("duration", ID)]], &[])),
        (
            "layer",
            element(
                &[
                    LAYER,
                    CLASS,
                    &[
                        ("x", CELL),
                        ("y", CELL),
                        ("width", SIDE),
                        ("height", SIDE),
                        ("startx", Ignored),
                        ("starty", Ignored),
                    ],
                ],
                &["properties", "data"],
            ),
        ),
        ("data", element(&[&[("encoding", Text), ("compression", Text)]], &["chunk"])),
        ("chunk", element(&[&[("x", CELL), ("y", CELL), ("width", SIDE), ("height", SIDE)]], &[])),
        (
            "objectgroup",
            element(
                &[LAYER, CLASS, NO_PLACE, NO_SIZE, &[("draworder", Choice(&["topdown", "index"])), ("color", Ignored)]],
                &["properties", "object"],
            ),
        ),
        (
            "imagelayer",
            element(&[LAYER, CLASS, PLACE, NO_SIZE, &[("repeatx", Flag), ("repeaty", Flag)]], &["properties", "image"]),
        ),
        (
            "group",
            element(&[LAYER, CLASS, NO_PLACE, NO_SIZE], &["properties", "layer", "objectgroup", "imagelayer", "group"]),
        ),
        ("ellipse", element(&[], &[])),
        ("capsule", element(&[], &[])),
        ("point", element(&[], &[])),
        ("polygon", element(&[&[("points", Points)]], &[])),
        ("polyline", element(&[&[("points", Points)]], &[])),
        ("text", element(&[TEXT], &[])),
        ("template", element(&[VERSION], &["tileset", "object"])),
    ]
};

pub(super) fn element(name: &str) -> Option<&'static Element> {
    ELEMENTS.iter().find(|(known, _)| *known == name).map(|(_, element)| element)
}

impl Element {
    pub(super) fn attributes(&self) -> impl Iterator<Item = &'static (&'static str, Kind)> {
        self.attributes.iter().copied().flatten()
    }
}

pub(super) fn is_attribute(element_name: &str, name: &str) -> bool {
    let read = |&(known, kind): &(&str, Kind)| known == name && !matches!(kind, Ignored);
    element(element_name).is_some_and(|element| element.attributes().any(read))
}

pub(super) fn has_text(element: &str) -> bool {
    matches!(element, "data" | "chunk" | "text" | "property" | "item")
}

/// A name, without an allocation if it is one of the common ones.
pub(super) fn word(name: &str) -> Word {
    let attributes = [OBJECT, PLACE, VALUE].into_iter().flatten().map(|(known, _)| known);
    let known = attributes.chain(ELEMENTS.iter().map(|(known, _)| known)).find(|known| **known == name);
    known.map_or_else(|| name.to_owned().into(), |&known| known.into())
}
