//! Converts the entities of a layer into objects.

use rustc_hash::FxHashMap;
use serde_json::value::RawValue;

use super::conversion::{Conversion, add_tags};
use super::entity_picture::{Fit, Fitting};
use super::fields::{self, Owner};
use super::pieces::aligned;
use super::schema::{self, Entity, EntityDefinition, TilesetDefinition, Uid, point};
use crate::import::log::{Logged, Place, quoted};
use crate::import::map::{Affine, Object, Shape, Tile, TileUse};
use crate::level::{Outline, Value};
use crate::math::{Point, Rect};

/// The pictures of a tileset with this tag are only for the editor, as LDtk's built-in icons are.
const ICONS_TAG: &str = "icons";
/// A field of this name gives an object its name.
const NAME_FIELD: &str = "name";

/// The objects of one layer.
#[derive(Default)]
pub(super) struct Converted {
    pub objects: Vec<Object>,
    /// The points and paths that their fields refer to.
    pub markers: Vec<Object>,
    /// Entities that look alike share a tile. Each is here with where it is drawn, measured from the entity's box.
    tiles: FxHashMap<(Uid, Uid, Rect, Point), (usize, Rect)>,
}

pub(super) fn convert(conversion: &mut Conversion, layer: &schema::Layer, offset: Point) -> Logged<Converted> {
    let mut converted = Converted::default();
    for entity in layer.entity_instances.iter() {
        converted.add(conversion, layer, offset, entity)?;
    }
    Ok(converted)
}

fn is_for_editor(tileset: &TilesetDefinition) -> bool {
    tileset.embed_atlas.is_some() || tileset.tags.iter().any(|tag| tag.eq_ignore_ascii_case(ICONS_TAG))
}

impl Converted {
    fn add(&mut self, conversion: &mut Conversion, layer: &schema::Layer, offset: Point, raw: &RawValue) -> Logged<()> {
        let place = conversion.document.place(raw.get());
        let entity: Entity = conversion.document.parse(&mut conversion.files.log, raw.get())?;
        let project = conversion.project;
        let Some(&index) = project.entity_by_uid.get(&entity.def_uid) else {
            let message =
                format!("the project does not define the entity {}, so it is left out", quoted(&entity.identifier));
            conversion.files.log.warn(place, message, "open and save the project in LDtk");
            return Ok(());
        };
        let definition = &project.definitions.entities[index];
        conversion.count_object(place)?;
        let id = entity.iid.as_deref().map_or(conversion.objects, fields::object_id);

        let size = Point::new(entity.width.unwrap_or(definition.width).0, entity.height.unwrap_or(definition.height).0);
        let pivot = entity.pivot.unwrap_or([definition.pivot_x, definition.pivot_y]);
        let rect = aligned(size, Rect::at(point(entity.px) + offset, Point::ZERO), pivot);
        let grid = layer.grid_size.0;
        let cell = entity.cell.map_or(point(entity.px).cell(Point::splat(grid)), |[x, y]| Point::new(x.0, y.0));
        let class = &entity.identifier;
        let owner = Owner { place, class, id, definitions: &definition.field_defs, grid, offset, cell: Some(cell) };
        let mut properties = fields::convert(conversion, &owner, &entity.field_instances, &mut self.markers)?;
        add_tags(&mut properties, definition.tags.iter().map(String::as_str));
        conversion.charge_inheritance(place, "", &properties)?;

        let shape = if rect.is_empty() { Shape::Point } else { Shape::Box };
        let mut object = Object {
            name: properties.get(NAME_FIELD).and_then(Value::as_text).unwrap_or_default().to_owned(),
            class: entity.identifier.clone(),
            properties,
            is_stand_in: !definition.hollow,
            ..Object::bare(place, id, shape, outline_of(rect))
        };
        self.show_tile(conversion, &mut object, &entity, definition, Fitting { rect, pivot })?;
        self.objects.push(object);
        Ok(())
    }

    /// Gives an object the picture that its entity has in the editor, if that is one for the game.
    fn show_tile(
        &mut self,
        conversion: &mut Conversion,
        object: &mut Object,
        entity: &Entity,
        definition: &EntityDefinition,
        fitting: Fitting,
    ) -> Logged<()> {
        let Some(wanted) = &entity.tile else { return Ok(()) };
        let Some(tileset) = conversion.tileset_definition(wanted.tileset_uid) else {
            let message = format!("the picture of {} is in no tileset of the project", quoted(&entity.identifier));
            conversion.files.log.warn(object.place, message, "");
            return Ok(());
        };
        let source = wanted.rect(tileset.tile_grid_size.0);
        object.is_stand_in = is_for_editor(tileset);
        if object.is_stand_in || source.is_empty() || fitting.rect.is_empty() {
            return Ok(());
        }

        let key = (definition.uid, tileset.uid, source, fitting.rect.size());
        let (tile, drawn) = match self.tiles.get(&key) {
            Some(&known) => known,
            None => {
                let at_origin = Fitting { rect: Rect::at(Point::ZERO, fitting.rect.size()), ..fitting };
                let made = make_tile(conversion, object.place, tileset, source, definition, at_origin)?;
                *self.tiles.entry(key).or_insert(made)
            }
        };
        let drawn = drawn.shifted(fitting.rect.corner());
        let stretch = Affine::scale([drawn.w.into(), drawn.h.into()]);
        let transform = Affine::translation([drawn.x.into(), drawn.y.into()]) * stretch;
        object.shape = Shape::Tile(TileUse { tile, ..TileUse::default() }, transform);
        object.opacity = definition.tile_opacity.clamp(0.0, 1.0);
        Ok(())
    }
}

fn outline_of(rect: Rect) -> Outline {
    Outline::rectangle(rect.x.into(), rect.y.into(), rect.w.into(), rect.h.into())
}

/// Adds the tile that shows `source` as an entity does. Returns its place in the list, and where it is drawn.
fn make_tile<'a>(
    conversion: &mut Conversion<'a, '_>,
    place: Place,
    tileset: &'a TilesetDefinition,
    source: Rect,
    definition: &EntityDefinition,
    fitting: Fitting,
) -> Logged<(usize, Rect)> {
    let tileset = conversion.tileset(tileset)?;
    let cut = tileset.cut(source);
    let fit = if tileset.is_missing() { Fit::Stretch } else { Fit::of(&mut conversion.files.log, place, definition) };
    conversion.count_pieces(place, fit.piece_count(cut.rect, fitting.rect))?;
    let pieces = fit.pieces(cut.rect, fitting);
    let drawn = pieces.iter().fold(Rect::default(), |all, piece| all.union(piece.target));
    let drawn = if drawn.is_empty() { fitting.rect } else { drawn };

    let mut tile = Tile::still(place, conversion.paint(place, &cut.bitmap, &pieces, drawn)?, drawn.size());
    tile.tileset = Some(tileset.index);
    tile.id = tileset.sheet.id_at(source.corner());
    Ok((conversion.add_tile(tile)?, drawn))
}
