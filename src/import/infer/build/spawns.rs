//! Makes spawns of a map's objects, and of the tiles that stand for actors.

use rustc_hash::FxHashMap;

use super::SpriteBaker;
use crate::import::bake::{Graphic, Plan, Treatment, cell_graphic, object_graphic};
use crate::import::infer::placed_spawn::body_of_figure;
use crate::import::infer::reading::{Details, LayerReading, MarkerArt};
use crate::import::infer::role::Role;
use crate::import::infer::{PlacedSpawn, Reading};
use crate::import::limits;
use crate::import::log::{Log, Logged};
use crate::import::map::{Layer, Map, Object, Shape, TileKind, property_bytes};
use crate::kit::vocabulary::{self, Kind, Size};
use crate::level::{Matter, Spawn};
use crate::math::{Name, Point, Rect};

struct SpawnBuilder<'a, 'rom> {
    log: &'a mut Log,
    map: &'a Map,
    sprites: &'a mut SpriteBaker<'rom>,
    spawns: Vec<PlacedSpawn>,
    /// Each actor that is painted as a tile gets a copy of the tile's properties. This is their size so far.
    copied_bytes: u64,
    marker_art: MarkerArt,
}

pub(in crate::import) fn build_spawns(
    log: &mut Log,
    map: &Map,
    reading: &Reading,
    plan: &Plan,
    sprites: &mut SpriteBaker,
) -> Logged<Vec<PlacedSpawn>> {
    let mut builder =
        SpawnBuilder { log, map, sprites, spawns: Vec::new(), copied_bytes: 0, marker_art: reading.marker_art };
    for (index, layer) in map.layers.iter().enumerate() {
        let treatments = &plan.layers[index].treatments;
        let is_shown = plan.layers[index].shown;
        builder.add_objects(layer, &reading.layers[index], treatments, is_shown)?;
        builder.add_tiles(layer, &reading.layers[index], treatments, is_shown)?;
    }
    Ok(builder.spawns)
}

/// The class of the actor that something becomes, if it does.
fn actor_class(role: Role, treatment: Treatment) -> Option<Name> {
    match (role, treatment) {
        (Role::Actor(class), _) => Some(class),
        // A coin or a block that cannot be a piece of the terrain is an actor instead.
        (Role::Terrain(Matter::COIN), Treatment::Omitted) => Some(Name::new("coin")),
        (Role::Terrain(_), Treatment::Omitted) => Some(Name::new("breakable")),
        _ => None,
    }
}

/// The class of an object that is no actor, if it is still to be a spawn that a script can find.
fn marker_class(map: &Map, object: &Object, role: Role) -> Option<Name> {
    let is_nameless = object.class.is_empty() && object.name.is_empty();
    let is_decoration = is_nameless && matches!(object.shape, Shape::Tile(..) | Shape::Text(..));
    if !matches!(role, Role::Scenery | Role::Hint) || is_decoration {
        return None;
    }
    // One that was declared to be scenery keeps its name, but must not act as its class.
    let class = Name::new(object.class.trim());
    Some(if vocabulary::find(class, map.rules).is_some() { Name::default() } else { class })
}

fn spawn_of_object(object: &Object, class: Name) -> Spawn {
    let mut path = Vec::new();
    if let Shape::Path = object.shape {
        for &[x, y] in &object.outline.points {
            path.push(Point::new((x + 0.5).floor() as i32, (y + 0.5).floor() as i32));
        }
        if object.outline.closed {
            path.extend(path.first().copied());
        }
    }
    Spawn {
        id: object.id,
        class,
        name: object.name.clone(),
        rect: object.outline.bounds(),
        flipped: matches!(object.shape, Shape::Tile(used, _) if used.is_mirrored()),
        path,
        properties: object.properties.clone(),
        ..Spawn::default()
    }
}

impl SpawnBuilder<'_, '_> {
    fn add_objects(
        &mut self,
        layer: &Layer,
        reading: &LayerReading,
        treatments: &[Treatment],
        is_shown: bool,
    ) -> Logged<()> {
        for (index, object) in layer.objects().iter().enumerate() {
            let verdict = reading.verdicts[index];
            let actor = actor_class(verdict.role, treatments[index]);
            let Some(class) = actor.or_else(|| marker_class(self.map, object, verdict.role)) else { continue };

            let mut placed = PlacedSpawn {
                spawn: spawn_of_object(object, class),
                place: object.place,
                rule: verdict.rule,
                stock: vocabulary::find(class, self.map.rules),
            };
            if actor.is_some() {
                placed.spawn.properties.inherit(&layer.properties);
            }
            let shows_own_art = treatments[index] == Treatment::Omitted
                && is_shown
                && object.visible
                && actor.is_some()
                && !class.is_empty();
            let graphic = if shows_own_art { object_graphic(self.map, layer, object) } else { None };
            self.finish(&mut placed, graphic, reading.details.get(&index))?;
            self.spawns.push(placed);
        }
        Ok(())
    }

    /// Makes a template for each kind of tile that is an actor, and then copies it to each of that tile's cells.
    fn add_tiles(
        &mut self,
        layer: &Layer,
        reading: &LayerReading,
        treatments: &[Treatment],
        is_shown: bool,
    ) -> Logged<()> {
        let mut templates = FxHashMap::default();
        let mut count = self.spawns.len() as u64;
        for (index, used) in layer.used().iter().enumerate() {
            let verdict = reading.verdicts[index];
            let Some(class) = actor_class(verdict.role, treatments[index]) else { continue };
            if class.is_empty() {
                continue;
            }
            let graphic = cell_graphic(self.map, layer, used.variant);
            let mut spawn = Spawn {
                class,
                rect: graphic.bounds(),
                flipped: self.map.variants[used.variant as usize].is_mirrored(),
                properties: self.map.tile(used.variant).properties.clone(),
                ..Spawn::default()
            };
            spawn.properties.inherit(&layer.properties);
            let mut template = PlacedSpawn {
                spawn,
                place: layer.place,
                rule: verdict.rule,
                stock: vocabulary::find(class, self.map.rules),
            };
            let is_swatch = self.map.tile(used.variant).kind == TileKind::Swatch;
            let shows_own_art = treatments[index] == Treatment::Omitted && is_shown && !is_swatch;
            self.finish(&mut template, shows_own_art.then_some(graphic), reading.details.get(&index))?;

            // The copies are counted before they are made, so that a huge layer is refused quickly.
            count += used.count;
            self.copied_bytes += used.count.saturating_mul(property_bytes(&template.spawn.properties));
            let what = "bytes of properties that actors take from tiles";
            self.log.limit(layer.place, what, self.copied_bytes, limits::INHERITED_BYTES)?;
            templates.insert(used.variant, template);
        }
        self.log.limit(layer.place, "objects", count, limits::OBJECTS as u64)?;

        if let Some(cells) = layer.cells()
            && !templates.is_empty()
        {
            cells.scan(|cell, variant| {
                if let Some(template) = templates.get(&variant) {
                    let rect = template.spawn.rect.shifted(self.map.layout.anchor(cell) + layer.shift());
                    self.spawns.push(PlacedSpawn { spawn: Spawn { rect, ..template.spawn.clone() }, ..*template });
                }
            });
        }
        Ok(())
    }

    /// Gives a spawn its box, its picture and its details. `graphic` is its own art, if that is to be seen.
    fn finish(&mut self, placed: &mut PlacedSpawn, graphic: Option<Graphic>, details: Option<&Details>) -> Logged<()> {
        let Some(details) = details else { return self.set_box_and_picture(placed, graphic) };
        let spawn = &mut placed.spawn;
        spawn.rect = details.rect.unwrap_or(spawn.rect);
        spawn.unseen = details.is_unseen;
        for name in &details.dropped {
            spawn.properties.remove(name);
        }
        spawn.properties.inherit(&details.properties);
        if !details.is_unseen || spawn.rect.is_empty() {
            self.set_box_and_picture(placed, graphic)?;
        }
        if !details.path.is_empty() {
            placed.spawn.path.clone_from(&details.path);
        }
        Ok(())
    }

    fn set_box_and_picture(&mut self, placed: &mut PlacedSpawn, graphic: Option<Graphic>) -> Logged<()> {
        if let Some(graphic) = graphic
            && let Some(sprite) = self.sprites.sprite_of(self.log, placed.place, &graphic)?
        {
            placed.spawn.rect = sprite.rect;
            if placed.is_player() && placed.rule.is_guess() && self.map.rules.reads_maps_by_play() {
                placed.spawn.rect = body_of_figure(sprite.rect, self.sprites.tile);
            }
            if !placed.is_player() || self.marker_art == MarkerArt::Worn {
                placed.spawn.picture = Some(sprite.picture);
                return Ok(());
            }
        }

        let spawn = &mut placed.spawn;
        spawn.flipped = false;
        let Some(class) = placed.stock else { return Ok(()) };
        let size = class.stock_size(self.sprites.tile);
        spawn.rect = match (class.size, spawn.path.first()) {
            (Size::Drawn(..), Some(&first)) if class.kind == Kind::Lift || class.kind == Kind::Crumble => {
                Rect::centered_at(first, size)
            }
            (Size::Fixed(..), Some(&first)) if matches!(class.kind, Kind::Flyer | Kind::Saw) => {
                Rect::centered_at(first, size)
            }
            (Size::Drawn(..), _) if !spawn.rect.is_empty() => spawn.rect,
            _ => Rect::standing_at(spawn.rect.feet(), size),
        };
        if matches!(class.size, Size::Drawn(..)) && !class.picture.is_empty() {
            spawn.picture =
                Some(self.sprites.stock_picture(self.log, placed.place, class.picture, spawn.rect.size())?);
        }
        Ok(())
    }
}
