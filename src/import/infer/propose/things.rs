//! Lists a map's things, each with where it is, how it looks and what is said of it.

use rustc_hash::FxHashMap;

use super::clues::{self, Clue, Labels, LayerClue};
use super::lexicon::{Lexicon, Sense, has_word};
use super::look::Look;
use crate::import::LoadOptions;
use crate::import::infer::reading::Item;
use crate::import::infer::role::{Role, Verdict};
use crate::import::infer::{SCENERY, stated};
use crate::import::map::{Affine, Layer, Map, Object, Shape, Tile, TileKind};
use crate::kit::vocabulary;
use crate::level::{Outline, Properties};
use crate::math::{Name, Point, Rect};

/// Of a tile that a layer shows many times, only this many places are looked at.
const MAX_BOXES: usize = 128;
/// A tileset with one of these words in its name holds icons for the editor.
const ICON_SETS: [&str; 9] = ["meta", "metatile", "editor", "marker", "icon", "debug", "logic", "collision", "helper"];

/// An object, or all the cells of a layer that show one tile.
pub(in crate::import::infer) struct Thing<'a> {
    pub item: Item,
    pub layer: &'a Layer,
    pub layer_clue: LayerClue,
    /// It is `None` for cells.
    pub object: Option<&'a Object>,
    /// It is `None` for an object that is no tile.
    pub tile: Option<&'a Tile>,
    pub look: Look,
    /// How many cells show it. An object counts as one.
    pub count: u64,
    /// The box around what is drawn of it, in each of its places or the first few.
    pub boxes: Vec<Rect>,
    /// What the author has said that it is, in our vocabulary or by an option.
    pub stated: Option<Verdict>,
    /// Whether that statement is a player's correction.
    pub is_corrected: bool,
    pub clue: Option<Clue>,
}

impl<'a> Thing<'a> {
    /// Returns what it is proposed to be. What has been stated needs no proposal.
    pub(in crate::import::infer) fn sense(&self) -> Option<Sense> {
        if self.stated.is_some() { None } else { self.clue.map(|clue| clue.sense) }
    }

    /// Returns the box of an object, or of the first cell that shows a tile.
    pub(in crate::import::infer) fn rect(&self) -> Rect {
        self.boxes[0]
    }

    pub(in crate::import::infer) fn class(&self) -> &'a str {
        match (self.object, self.tile) {
            (Some(object), _) => &object.class,
            (None, Some(tile)) => &tile.class,
            (None, None) => "",
        }
    }

    /// Returns its class, or else its name. It is empty for something that has neither.
    pub(in crate::import::infer) fn label(&self) -> &'a str {
        match self.object {
            Some(object) if object.class.trim().is_empty() => object.name.trim(),
            _ => self.class().trim(),
        }
    }

    /// Returns the name by which a correction refers to its tile, such as `terrain:12`.
    pub(in crate::import::infer) fn tile_name(&self, map: &Map) -> Option<String> {
        let tile = self.tile?;
        let tileset = tile.tileset.and_then(|index| map.tilesets.get(index));
        Some(format!("{}:{}", tileset.map_or("", |tileset| &tileset.name), tile.id))
    }

    /// Returns every name that it has, and its layer's, for looking words up in.
    pub(in crate::import::infer) fn names(&self) -> String {
        let name = self.object.map_or("", |object| &object.name);
        let image = self.tile.map_or("", |tile| &tile.image_name);
        format!("{}, {name}, {image}, {}", self.class(), self.layer.name)
    }

    pub(in crate::import::infer) fn properties(&self) -> &'a Properties {
        match (self.object, self.tile) {
            (Some(object), _) => &object.properties,
            (None, Some(tile)) => &tile.properties,
            (None, None) => const { &Properties::NONE },
        }
    }

    /// Whether it has a picture that is shown in the editor.
    pub(in crate::import::infer) fn has_art(&self) -> bool {
        self.tile.is_some() && self.layer.visible && self.object.is_none_or(|object| object.visible)
    }

    /// Whether most cells of a tile pass a test, which can ask whether the layer has a tile so many cells away.
    pub(in crate::import::infer) fn mostly(&self, map: &Map, test: impl Fn(&dyn Fn(i32, i32) -> bool) -> bool) -> bool {
        let Some(cells) = self.layer.cells() else { return false };
        let mut passed = 0;
        for rect in &self.boxes {
            let cell = (rect.feet() - self.layer.shift() - Point::new(0, 1)).cell(map.layout.tile);
            passed += usize::from(test(&|x, y| cells.get(cell + Point::new(x, y)) != 0));
        }
        passed * 10 >= self.boxes.len() * 7
    }

    /// Whether it is a value in a grid that says what each cell is.
    pub(in crate::import::infer) fn is_value(&self) -> bool {
        self.tile.is_some_and(Tile::is_value)
    }

    pub(in crate::import::infer) fn is_point(&self) -> bool {
        self.object.is_some_and(|object| matches!(object.shape, Shape::Point))
    }

    /// Whether it is a polyline or a polygon.
    pub(in crate::import::infer) fn is_line(&self) -> bool {
        self.object.is_some_and(|object| matches!(object.shape, Shape::Path))
    }

    pub(in crate::import::infer) fn is_text(&self) -> bool {
        self.object.is_some_and(|object| matches!(object.shape, Shape::Text(..)))
    }
}

/// All the things of a map, layer by layer.
pub(in crate::import::infer) struct Proposal<'a> {
    pub map: &'a Map,
    pub things: Vec<Thing<'a>>,
    /// For each layer, the index in `things` of its first.
    firsts: Vec<usize>,
}

impl<'a> Proposal<'a> {
    pub(in crate::import::infer) fn gather(map: &'a Map, options: &LoadOptions) -> Self {
        let looks = map.tiles.iter().map(|tile| look_of(map, tile)).collect();
        let mut gatherer = Gatherer { map, options, looks, lexicon: Lexicon::default(), things: Vec::new() };
        let mut firsts = Vec::new();
        for (index, clue) in LayerClue::of_all(&map.layers, &mut gatherer.lexicon).into_iter().enumerate() {
            firsts.push(gatherer.things.len());
            gatherer.add_layer(index, clue);
        }
        firsts.push(gatherer.things.len());
        Self { map, things: gatherer.things, firsts }
    }

    pub(in crate::import::infer) fn in_layer(&self, layer: usize) -> &[Thing<'a>] {
        &self.things[self.firsts[layer]..self.firsts[layer + 1]]
    }

    pub(in crate::import::infer) fn thing(&self, item: Item) -> &Thing<'a> {
        &self.in_layer(item.layer)[item.index]
    }
}

fn look_of(map: &Map, tile: &Tile) -> Look {
    let mut look = Look::of(tile);
    let tileset = tile.tileset.and_then(|index| map.tilesets.get(index));
    look.is_icon |= tileset.is_some_and(|tileset| has_word(&tileset.name, &ICON_SETS));
    look.is_icon |= tile.kind == TileKind::Swatch;
    look
}

/// Returns the box around what is drawn of a tile, where `transform` puts its unit square.
fn drawn_box(look: Look, transform: Affine) -> Rect {
    let [left, top, right, bottom] = if look.coverage > 0.0 { look.edges } else { [0.0, 0.0, 1.0, 1.0] };
    Outline::rectangle(left, top, right - left, bottom - top).map(|point| transform.apply(point)).bounds()
}

struct Gatherer<'a, 'options> {
    map: &'a Map,
    options: &'options LoadOptions,
    looks: Vec<Look>,
    lexicon: Lexicon,
    things: Vec<Thing<'a>>,
}

impl<'a> Gatherer<'a, '_> {
    fn add_layer(&mut self, index: usize, layer_clue: LayerClue) {
        let map = self.map;
        let layer = &map.layers[index];
        let blank = |item: usize| Thing {
            item: Item { layer: index, index: item },
            layer,
            layer_clue,
            object: None,
            tile: None,
            look: Look::default(),
            count: 1,
            boxes: Vec::new(),
            stated: None,
            is_corrected: false,
            clue: None,
        };

        let mut places = places_of_variants(layer);
        for (item, used) in layer.used().iter().enumerate() {
            let look = self.looks[map.variants[used.variant as usize].tile];
            // A value's place is its whole cell, whatever is drawn there.
            let extent = if map.tile(used.variant).is_value() { Look::default() } else { look };
            let in_cell = drawn_box(extent, map.cell_transform(used.variant)).shifted(layer.shift());
            let cells = places.remove(&used.variant).unwrap_or_else(|| vec![used.first]);
            let boxes = cells.into_iter().map(|cell| in_cell.shifted(map.layout.anchor(cell))).collect();
            self.add(Thing { tile: Some(map.tile(used.variant)), look, count: used.count, boxes, ..blank(item) });
        }
        for (item, object) in layer.objects().iter().enumerate() {
            let mut thing = Thing { object: Some(object), boxes: vec![object.outline.bounds()], ..blank(item) };
            if let Shape::Tile(used, transform) = object.shape {
                thing.tile = Some(&map.tiles[used.tile]);
                thing.look = self.looks[used.tile];
                thing.boxes = vec![drawn_box(thing.look, transform)];
            }
            self.add(thing);
        }
    }

    fn add(&mut self, mut thing: Thing<'a>) {
        let labels = Labels {
            class: thing.class(),
            name: thing.object.map_or("", |object| &object.name),
            properties: thing.properties(),
            image_name: thing.tile.map_or("", |tile| &tile.image_name),
            is_value: thing.is_value(),
        };
        if !thing.is_text() {
            thing.clue = clues::weigh(&labels, thing.layer_clue, &mut self.lexicon);
        }
        thing.stated = self.statement(&thing);
        self.things.push(thing);
    }

    /// Returns what an option, the thing itself or its layer says that it is, in that order.
    fn statement(&self, thing: &Thing) -> Option<Verdict> {
        let rules = self.map.rules;
        let layer = thing.layer;
        if let Some(custom) = stated::by_custom_class(thing.class(), self.options) {
            return Some(custom);
        }
        let own = stated::declared_scenery(thing.properties()).or_else(|| stated::by_class(thing.class(), rules));
        // A spike or an exit is that, even in a layer that is stated to be solid.
        let has_own_use = thing.clue.is_some_and(|clue| {
            let is_footing = matches!(clue.sense, Sense::Is(role) if role.is_plain_footing() || role == Role::Scenery);
            clue.is_own && !is_footing && matches!(clue.sense, Sense::Is(_) | Sense::Exit | Sense::Hero)
        });

        let own = own.or_else(|| self.statement_by_tags(thing, has_own_use));

        if self.options.solid_layers.iter().any(|name| name.eq_ignore_ascii_case(&layer.name)) {
            let own = own.filter(|own| own.role != Role::Scenery && own.role != Role::SOLID);
            return if has_own_use { own } else { own.or(Some(Verdict::SOLID_BY_OPTION)) };
        }
        // A layer with parallax slides against the actors, so they cannot collide with it.
        if !layer.is_fixed() || stated::declared_scenery(&layer.properties).is_some() {
            return Some(Verdict::DECLARED_SCENERY);
        }
        if own.is_some() || thing.is_text() {
            return own;
        }
        // A layer's class is ours, but a layer may be named `Solid` or `Water` by chance.
        let by_name = if has_own_use { None } else { stated::by_terrain_class(&layer.name) };
        stated::by_class(&layer.class, rules).or(by_name)
    }

    /// Returns what a tag in our vocabulary says that a thing is.
    ///
    /// Another game's exit may well be tagged `trigger`, and its lift `solid`. So where a thing has a use of its own, only
    /// a tag that names an actor which is seen can overrule that.
    fn statement_by_tags(&self, thing: &Thing, has_own_use: bool) -> Option<Verdict> {
        let rules = self.map.rules;
        let is_seen =
            |tag: &str| vocabulary::find(Name::new(tag), rules).is_some_and(|class| !class.picture.is_empty());
        for tag in thing.properties().tags() {
            if tag.eq_ignore_ascii_case(SCENERY.name) {
                return Some(Verdict::DECLARED_SCENERY);
            }
            let by_stock_class = || stated::by_class(tag, rules).filter(|_| !has_own_use || is_seen(tag));
            if let Some(verdict) = stated::by_custom_class(tag, self.options).or_else(by_stock_class) {
                return Some(verdict);
            }
        }
        None
    }
}

/// Returns the first few cells that show each of a layer's tiles.
fn places_of_variants(layer: &Layer) -> FxHashMap<u32, Vec<Point>> {
    let mut places: FxHashMap<u32, Vec<Point>> = FxHashMap::default();
    if let Some(cells) = layer.cells() {
        cells.scan(|cell, variant| {
            let known = places.entry(variant).or_default();
            if known.len() < MAX_BOXES {
                known.push(cell);
            }
        });
    }
    places
}
