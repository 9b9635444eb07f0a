//! Flattens Tiled's tree of groups and layers into a list, in which each layer has all that its groups hand down.

use tiled::{DrawOrder, LayerType};

use super::conversion::Conversion;
use super::document::LayerInfo;
use super::{objects, values};
use crate::import::log::{Log, Logged, Place, quoted};
use crate::import::map::{Content, Cut, Layer, property_bytes};
use crate::math::{Point, sort_by};
use crate::ppu::{Blend, Color};

/// Nested groups multiply their parallax factors, and the product is kept within this far of zero.
const MAX_PARALLAX: f64 = 100.0;
/// A missing image may be said to have any size, so an image layer's sides are cut down to this many pixels.
const MAX_IMAGE_SIDE: i32 = 1 << 14;

/// Returns the map's layers from the back to the front. Their cells are moved out of `infos`.
pub(super) fn flatten(conversion: &mut Conversion, infos: &mut [LayerInfo]) -> Logged<Vec<Layer>> {
    let root = Layer::default();
    let mut layers = Vec::new();
    for source in conversion.source.layers() {
        add(conversion, infos, &root, source, &mut layers)?;
    }
    Ok(layers)
}

/// Adds a member of `group` to `layers`. If the member is itself a group, the layers within it are added instead.
fn add(
    conversion: &mut Conversion,
    infos: &mut [LayerInfo],
    group: &Layer,
    source: tiled::Layer,
    layers: &mut Vec<Layer>,
) -> Logged<()> {
    let LayerInfo { place, cells } = std::mem::take(&mut infos[source.id() as usize]);
    let mut layer = empty_layer(conversion, group, &source, place)?;
    layer.content = match source.layer_type() {
        LayerType::Group(members) => {
            if layer.blend != Blend::Normal {
                let message = format!("the blend mode of group {} has no effect, as in Tiled", quoted(&layer.name));
                conversion.files.log.warn(place, message, "give the mode to the layers in it");
            }
            for member in members.layers() {
                add(conversion, infos, &layer, member, layers)?;
            }
            return Ok(());
        }
        LayerType::Tiles(_) => Content::from_cells(cells, conversion.tables.variants.gids.len()),
        LayerType::Objects(objects) => object_content(conversion, &layer, &objects)?,
        LayerType::Image(image) => image_content(conversion, &image)?,
    };
    layers.push(layer);
    Ok(())
}

/// Combines a layer's own settings with its group's, and leaves it without content.
fn empty_layer(conversion: &mut Conversion, group: &Layer, source: &tiled::Layer, place: Place) -> Logged<Layer> {
    let blend = blend_mode(&mut conversion.files.log, source, place);

    let group_names = [&group.class, &group.name].into_iter().chain(&group.groups);
    let name_bytes: usize = group_names.clone().map(String::len).sum();
    conversion.charge_inheritance(place, name_bytes as u64 + property_bytes(&group.properties))?;
    let mut properties = conversion.properties(&source.properties, source.user_type.as_str());
    properties.inherit(&group.properties);

    let offset_x = group.offset[0] + f64::from(source.offset_x);
    let offset_y = group.offset[1] + f64::from(source.offset_y);
    let parallax_x = group.parallax[0] * f64::from(source.parallax_x);
    let parallax_y = group.parallax[1] * f64::from(source.parallax_y);
    Ok(Layer {
        place,
        name: source.name.clone(),
        class: source.user_type.clone(),
        groups: group_names.filter(|name| !name.is_empty()).cloned().collect(),
        properties,
        visible: group.visible && source.visible,
        offset: [offset_x, offset_y],
        parallax: [parallax_x, parallax_y].map(|factor| factor.clamp(-MAX_PARALLAX, MAX_PARALLAX)),
        tint: tint(group, source),
        blend,
        content: Content::Nothing,
    })
}

/// Returns a layer's own blend mode, whose name may have any case, hyphens and underscores. It warns of an unknown one.
fn blend_mode(log: &mut Log, source: &tiled::Layer, place: Place) -> Blend {
    let wanted = source.blend_mode.replace(['-', '_'], "").to_lowercase();
    if let Some(&(_, blend)) = Blend::NAMES.iter().find(|(name, _)| name.replace('-', "") == wanted) {
        return blend;
    }
    let mode = quoted(&source.blend_mode);
    let layer = quoted(&source.name);
    log.warn(place, format!("the blend mode {mode} of layer {layer} is unknown; using normal"), "");
    Blend::Normal
}

/// Multiplies a group's tint by a member's own tint and opacity.
fn tint(group: &Layer, source: &tiled::Layer) -> [f64; 4] {
    let Color { r, g, b, a } = source.tint_color.map_or(Color::WHITE, values::color);
    let own = [f64::from(r), f64::from(g), f64::from(b), f64::from(a) * f64::from(source.opacity)];
    std::array::from_fn(|channel| group.tint[channel] * own[channel] / 255.0)
}

fn object_content(conversion: &mut Conversion, layer: &Layer, source: &tiled::ObjectLayerData) -> Logged<Content> {
    let mut draw_order: Vec<_> = source.object_data().iter().collect();
    // The objects that become actors take on the layer's class and properties.
    let bytes_each = layer.class.len() as u64 + property_bytes(&layer.properties);
    conversion.charge_inheritance(layer.place, draw_order.len() as u64 * bytes_each)?;
    if source.draw_order == DrawOrder::TopDown {
        sort_by(&mut draw_order, |a, b| a.y.total_cmp(&b.y));
    }

    let mut converted = Vec::new();
    for data in draw_order {
        converted.push(objects::convert(conversion, data, layer.offset)?);
    }
    Ok(Content::Objects(converted))
}

fn image_content(conversion: &mut Conversion, source: &tiled::ImageLayerData) -> Logged<Content> {
    let Some(image) = &source.image else { return Ok(Content::Nothing) };
    let image = conversion.image(image)?;
    let size = match image.size {
        Some(size) => Point::new(size.x.min(MAX_IMAGE_SIDE), size.y.min(MAX_IMAGE_SIDE)),
        None => conversion.layout.tile,
    };
    let cut = image.bitmap.map_or_else(Cut::placeholder, Cut::whole);
    Ok(Content::Image { cut, size, repeat_x: source.repeat_x, repeat_y: source.repeat_y })
}
