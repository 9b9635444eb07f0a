//! Converts Tiled's colours and custom properties.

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

fn value(property: &PropertyValue) -> Value {
    match property {
        PropertyValue::BoolValue(flag) => Value::Bool(*flag),
        PropertyValue::IntValue(number) => Value::Number(Fx::int(*number)),
        PropertyValue::FloatValue(number) => Value::Number(Fx::from_f64(f64::from(*number))),
        PropertyValue::ColorValue(value) => Value::Color(color(*value)),
        PropertyValue::StringValue(text) | PropertyValue::FileValue(text) => Value::Text(text.clone()),
        PropertyValue::ObjectValue(id) => Value::Object(*id),
        PropertyValue::ListValue(items) => Value::List(items.iter().map(value).collect()),
        PropertyValue::ClassValue { properties: members, .. } => Value::Class(properties(members)),
    }
}
