//! Converts the fields of entities and levels into properties.
//!
//! A reference to an entity becomes a reference to its object. A point and a list of points become objects of their own,
//! which the property refers to, as it would in a Tiled map.

use serde::Deserialize;
use xxhash_rust::xxh3::xxh3_64;

use super::bounded::List;
use super::conversion::Conversion;
use super::schema::{EntityReference, Field, FieldDefinition, GridPoint};
use crate::import::log::{Logged, Place, quoted};
use crate::import::map::{Object, Shape};
use crate::import::{ambience, defaults, limits};
use crate::kit::vocabulary::PATH;
use crate::level::{Outline, Properties, Value};
use crate::math::{Fx, Point};
use crate::ppu::Color;

/// Ids have at most nine digits.
const ID_COUNT: u64 = 999_999_999;
const PLAIN_KINDS: [&str; 7] = ["Int", "Float", "Bool", "String", "Multilines", "FilePath", "Tile"];

/// Returns the id of the object that something with an `iid` becomes. It stays the same however the level is edited, and
/// another level can work it out.
pub(super) fn object_id(iid: &str) -> u32 {
    (xxh3_64(iid.as_bytes()) % ID_COUNT) as u32 + 1
}

pub(super) fn color(text: &str) -> Option<Color> {
    ambience::color(text).map(|color| color.with_alpha(u8::MAX))
}

/// Converts JSON that needs no explaining. There is nothing to convert in `null`.
pub(super) fn plain_value(json: &serde_json::Value) -> Option<Value> {
    use serde_json::Value as Json;
    Some(match json {
        Json::Null => return None,
        Json::Bool(flag) => Value::Bool(*flag),
        Json::Number(number) => Value::Number(Fx::from_f64(number.as_f64()?)),
        Json::String(text) => Value::Text(text.clone()),
        Json::Array(items) => Value::List(items.iter().filter_map(plain_value).collect()),
        Json::Object(members) => {
            Value::Class(members.iter().filter_map(|(name, own)| Some((name.clone(), plain_value(own)?))).collect())
        }
    })
}

/// The entity or the level that has some fields.
pub(super) struct Owner<'a> {
    pub place: Place,
    /// Its class, which says what its properties' defaults are.
    pub class: &'a str,
    pub id: u32,
    pub definitions: &'a [FieldDefinition],
    /// The side of the cells that its points are counted in, and where the first of those is in the level.
    pub grid: i32,
    pub offset: Point,
    /// The cell from which its paths start. A level has none.
    pub cell: Option<Point>,
}

impl Owner<'_> {
    fn middle_of(&self, cell: Point) -> [f64; 2] {
        let middle = cell * self.grid + Point::splat(self.grid / 2) + self.offset;
        [middle.x.into(), middle.y.into()]
    }
}

/// Returns the properties that some fields give, and adds the objects that their points become to `markers`.
pub(super) fn convert(
    conversion: &mut Conversion,
    owner: &Owner,
    fields: &[Field],
    markers: &mut Vec<Object>,
) -> Logged<Properties> {
    let known = defaults::props_of(owner.class, conversion.files.rules);
    let mut pairs = Vec::new();
    let mut paths = Vec::new();
    for field in fields {
        let Some(value) = value_of(conversion, owner, field, markers)? else { continue };
        // LDtk writes a default as if it had been chosen, which would overrule the project's manifest.
        let is_untouched = field.real_editor_values.as_ref().is_some_and(|values| values.iter().all(Option::is_none));
        let prop = known.iter().find(|prop| prop.name.eq_ignore_ascii_case(&field.identifier));
        if is_untouched && prop.is_some_and(|prop| defaults::is_default(prop, &value)) {
            continue;
        }
        if field.kind == "Array<Point>" {
            paths.push(value.clone());
        }
        pairs.push((field.identifier.clone(), value));
    }

    let mut properties = Properties::from_iter(pairs);
    if let [only] = paths.as_slice()
        && owner.cell.is_some()
        && properties.get(PATH.name).is_none()
    {
        properties.set(PATH.name, only.clone());
    }
    conversion.charge_inheritance(owner.place, owner.class, &properties)?;
    Ok(properties)
}

/// Parses a field that holds one `T`, or a list of them, which may have gaps.
fn items<'a, T: Deserialize<'a>>(conversion: &mut Conversion, text: &'a str, is_list: bool) -> Logged<Vec<T>> {
    let log = &mut conversion.files.log;
    if !is_list {
        return Ok(vec![conversion.document.parse(log, text)?]);
    }
    let list: List<Option<T>> = conversion.document.parse(log, text)?;
    Ok(list.into_vec().into_iter().flatten().collect())
}

fn value_of(
    conversion: &mut Conversion,
    owner: &Owner,
    field: &Field,
    markers: &mut Vec<Object>,
) -> Logged<Option<Value>> {
    let Some(text) = field.value.map(|value| value.get()) else { return Ok(None) };
    let place = conversion.document.place(text);
    conversion.files.log.limit(place, "bytes in a field", text.len() as u64, limits::LDTK_FIELD_BYTES)?;
    let item_kind = field.kind.strip_prefix("Array<").and_then(|kind| kind.strip_suffix('>'));
    let is_list = item_kind.is_some();

    let mut values: Vec<Value> = Vec::new();
    match item_kind.unwrap_or(&field.kind) {
        "Point" => {
            let points = items(conversion, text, is_list)?;
            let Some(marker) = marker(owner, field, &points, is_list) else { return Ok(None) };
            let value = Value::Object(marker.id);
            conversion.count_object(place)?;
            markers.push(marker);
            return Ok(Some(value));
        }
        "EntityRef" => {
            for reference in items(conversion, text, is_list)? {
                values.push(follow(conversion, &reference));
            }
        }
        "Color" => {
            for written in items::<String>(conversion, text, is_list)? {
                values.push(color(&written).map_or(Value::Text(written), Value::Color));
            }
        }
        kind => {
            if !PLAIN_KINDS.contains(&kind) && !kind.contains("Enum.") {
                let message = format!("the field {} has the unknown type {}", quoted(&field.identifier), quoted(kind));
                conversion.files.log.warn(place, message, "it may come from a newer LDtk");
            }
            return Ok(plain_value(&conversion.document.parse(&mut conversion.files.log, text)?));
        }
    }
    Ok(if is_list { Some(Value::List(values)) } else { values.pop() })
}

/// Returns the reference to an entity's object, and notes its map if that is another.
fn follow(conversion: &mut Conversion, reference: &EntityReference) -> Value {
    let id = object_id(&reference.entity_iid);
    let level = reference.level_iid.as_ref().and_then(|iid| conversion.project.level_by_iid.get(iid));
    if let Some(&level) = level.filter(|&&level| level != conversion.level) {
        conversion.links.insert(id, conversion.project.path_of(level));
    }
    Value::Object(id)
}

/// Makes the object that stands for a field's points. A path starts where its owner is, as the editor draws it.
fn marker(owner: &Owner, field: &Field, points: &[GridPoint], is_list: bool) -> Option<Object> {
    let mut cells: Vec<Point> = points.iter().map(|point| Point::new(point.cx.0, point.cy.0)).collect();
    let first = *cells.first()?;
    let is_path = is_list || field.identifier.eq_ignore_ascii_case(PATH.name);
    if let Some(own) = owner.cell.filter(|&own| is_path && own != first) {
        cells.insert(0, own);
    }
    let definition = owner.definitions.iter().find(|definition| Some(definition.uid) == field.def_uid);
    let is_loop = definition.and_then(|own| own.editor_display_mode.as_deref()) == Some("PointPathLoop");

    let points: Vec<[f64; 2]> = cells.into_iter().map(|cell| owner.middle_of(cell)).collect();
    let shape = if points.len() > 1 { Shape::Path } else { Shape::Point };
    let id = object_id(&format!("{} {}", owner.id, field.identifier));
    Some(Object::bare(owner.place, id, shape, Outline { closed: is_loop && points.len() > 2, points }))
}
