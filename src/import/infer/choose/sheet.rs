//! Lists what a player can point at in a map, with what each thing has been taken for.

use crate::import::corrections::Target;
use crate::import::infer::propose::{Proposal, Thing};
use crate::import::infer::reading::Reading;
use crate::import::infer::role::Role;
use crate::import::map::{Layout, Map};
use crate::math::{Grid, Point, Rect};

/// An object, or one of the tiles that a layer uses.
#[derive(Clone)]
pub(crate) struct Pointable {
    /// Its class or its name, or else what kind of thing it is.
    pub label: String,
    /// What it has been taken for, as a correction would say it.
    pub meaning: String,
    /// How a correction names it, and how it names all those like it if there can be others.
    pub itself: Target,
    pub its_kind: Option<Target>,
    /// The box of an object. A tile lies in the cells that show it.
    pub rect: Option<Rect>,
}

/// One layer's things.
pub(crate) struct LayerSheet {
    pub name: String,
    pub things: Vec<Pointable>,
    /// For each cell, one more than the index of its thing, or 0 if it is empty.
    cells: Grid<u32>,
    layout: Layout,
    shift: Point,
}

impl LayerSheet {
    /// Returns the things that overlap a box in the map, each with its own box and its index.
    pub(crate) fn things_in(&self, area: Rect) -> Vec<(usize, Rect)> {
        let mut found = Vec::new();
        for (index, thing) in self.things.iter().enumerate() {
            found.extend(thing.rect.filter(|rect| rect.overlaps(area)).map(|rect| (index, rect)));
        }
        let tile = self.layout.tile;
        let mut add = |cell: Point, number: u32| {
            let rect = Rect::at(self.layout.anchor(cell) + self.shift - Point::new(0, tile.y), tile);
            if number > 0 && rect.overlaps(area) {
                found.push((number as usize - 1, rect));
            }
        };
        if self.layout.is_square() {
            for cell in area.shifted(-self.shift).cells(tile).intersection(self.cells.bounds()).points() {
                add(cell, self.cells.get(cell));
            }
        } else {
            self.cells.scan(add);
        }
        found
    }
}

pub(super) fn list(reading: &Reading, proposal: &Proposal) -> Vec<LayerSheet> {
    let map = proposal.map;
    let mut sheets = Vec::new();
    for (index, layer) in map.layers.iter().enumerate() {
        let mut numbers = vec![0; map.variants.len()];
        for (used, number) in layer.used().iter().zip(1..) {
            numbers[used.variant as usize] = number;
        }
        let things =
            proposal.in_layer(index).iter().map(|thing| pointable(map, thing, reading.verdict(thing.item).role));
        // What slides against the level is not where it seems to be, and cannot be collided with.
        if layer.is_fixed() {
            let cells = layer.cells().map(|cells| cells.map(|variant| numbers[variant as usize])).unwrap_or_default();
            sheets.push(LayerSheet {
                name: layer.name.clone(),
                things: things.collect(),
                cells,
                layout: map.layout.clone(),
                shift: layer.shift(),
            });
        }
    }
    sheets
}

fn pointable(map: &Map, thing: &Thing, role: Role) -> Pointable {
    let meaning = match role {
        Role::Hint => "hidden".to_owned(),
        Role::CLASSLESS => "scenery".to_owned(),
        role => role.to_string(),
    };
    let by_tile = thing.tile_name(map).map(Target::Tile);
    let Some(object) = thing.object else {
        let label = if thing.label().is_empty() {
            format!("tile {}", thing.tile.map_or(0, |tile| tile.id))
        } else {
            thing.label().to_owned()
        };
        return Pointable { label, meaning, itself: by_tile.unwrap_or(Target::Layer), its_kind: None, rect: None };
    };

    let itself =
        if object.id == 0 { Target::ObjectAt(object.outline.bounds().corner()) } else { Target::Object(object.id) };
    let has_label = !thing.label().is_empty();
    // A point or a line is given some size, so that it can be pointed at.
    let least =
        Rect::centered_at(thing.rect().center(), Point::new(map.layout.tile.x / 2 + 1, map.layout.tile.y / 2 + 1));
    let rect = thing.rect();
    Pointable {
        label: if has_label { thing.label().to_owned() } else { "object".to_owned() },
        meaning,
        itself,
        its_kind: if has_label { Some(Target::Kind(thing.label().to_owned())) } else { by_tile },
        rect: Some(Rect::centered_at(rect.center(), Point::new(rect.w.max(least.w), rect.h.max(least.h)))),
    }
}
