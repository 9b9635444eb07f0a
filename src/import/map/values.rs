use tiled::PropertyValue;

use crate::level::{Properties, Value};
use crate::math::Fx;
use crate::ppu::Color;

pub(super) fn color(color: tiled::Color) -> Color {
    Color::rgba(color.red, color.green, color.blue, color.alpha)
}

pub(super) fn properties(properties: &tiled::Properties) -> Properties {
    properties.iter().map(|(name, property)| (name.clone(), value(property))).collect()
}

/// Roughly the memory that a copy takes.
pub(in crate::import) fn bytes(properties: &Properties) -> u64 {
    properties.iter().map(|(name, value)| name.len() as u64 + value_bytes(value)).sum()
}

fn value_bytes(value: &Value) -> u64 {
    match value {
        Value::Text(text) => 96 + text.len() as u64,
        Value::List(items) => 96 + items.iter().map(value_bytes).sum::<u64>(),
        // Even one member takes a whole node of a tree.
        Value::Class(members) => 640 + bytes(members),
        _ => 64,
    }
}

fn value(property: &PropertyValue) -> Value {
    match property {
        PropertyValue::BoolValue(flag) => Value::Bool(*flag),
        PropertyValue::IntValue(number) => Value::Number(Fx::int(*number)),
        PropertyValue::FloatValue(number) => Value::Number(Fx::from_f64((*number).into())),
        PropertyValue::ColorValue(value) => Value::Color(color(*value)),
        PropertyValue::StringValue(text) | PropertyValue::FileValue(text) => Value::Text(text.clone()),
        PropertyValue::ObjectValue(id) => Value::Object(*id),
        PropertyValue::ListValue(items) => Value::List(items.iter().map(value).collect()),
        PropertyValue::ClassValue { properties: members, .. } => Value::Class(properties(members)),
    }
}
