use tiled::{DrawOrder, LayerType};

use super::tiles::Shelf;
use super::{Cut, Object, objects, values};
use crate::import::log::{Outcome, Place, quoted};
use crate::import::tiled::document::LayerInfo;
use crate::level::Properties;
use crate::math::{Grid, Point};
use crate::ppu::{Blend, Color};

/// How often a layer shows one tile, flipped one way.
pub(in crate::import) struct Used {
    pub variant: u32,
    pub count: u64,
    pub first: Point,
}

pub(in crate::import) enum Content {
    Tiles {
        cells: Grid<u32>,
        used: Vec<Used>,
    },
    /// In the order in which they are drawn.
    Objects(Vec<Object>),
    Image {
        cut: Cut,
        size: Point,
        repeat_x: bool,
        repeat_y: bool,
    },
    /// An image layer with no image.
    Nothing,
}

/// A layer, with all that it takes from the groups around it.
pub(in crate::import) struct Layer {
    pub place: Place,
    pub name: String,
    pub class: String,
    /// The names and classes of its groups, the innermost first.
    pub groups: Vec<String>,
    pub properties: Properties,
    pub visible: bool,
    pub offset: [f64; 2],
    pub parallax: [f64; 2],
    /// Red, green, blue and opacity, from 0 to 1.
    tint: [f64; 4],
    pub blend: Blend,
    pub content: Content,
}

impl Layer {
    pub(in crate::import) fn cells(&self) -> Option<&Grid<u32>> {
        if let Content::Tiles { cells, .. } = &self.content { Some(cells) } else { None }
    }

    pub(in crate::import) fn used(&self) -> &[Used] {
        if let Content::Tiles { used, .. } = &self.content { used } else { &[] }
    }

    pub(in crate::import) fn objects(&self) -> &[Object] {
        if let Content::Objects(objects) = &self.content { objects } else { &[] }
    }

    /// Whether it scrolls with the actors.
    pub(in crate::import) fn is_fixed(&self) -> bool {
        self.parallax == [1.0; 2]
    }

    /// The offset at the nearest pixel.
    pub(in crate::import) fn shift(&self) -> Point {
        let [x, y] = self.offset.map(|offset| (offset + 0.5).floor() as i32);
        Point::new(x, y)
    }

    /// What the layer's premultiplied pixels are multiplied by, for something with an `opacity` of its own.
    pub(in crate::import) fn factors(&self, opacity: f64) -> u32 {
        let [r, g, b, a] = self.tint;
        u32::from_le_bytes([r, g, b, 1.0].map(|channel| (channel * a * opacity * 255.0).round() as u8))
    }
}

pub(super) fn flatten(shelf: &mut Shelf, infos: &mut [LayerInfo]) -> Outcome<Vec<Layer>> {
    let root = Layer {
        place: Place::default(),
        name: String::new(),
        class: String::new(),
        groups: Vec::new(),
        properties: Properties::default(),
        visible: true,
        offset: [0.0; 2],
        parallax: [1.0; 2],
        tint: [1.0; 4],
        blend: Blend::Normal,
        content: Content::Nothing,
    };
    let mut layers = Vec::new();
    let source = shelf.source;
    source.layers().try_for_each(|layer| add(shelf, infos, &root, layer, &mut layers))?;
    Ok(layers)
}

fn add(
    shelf: &mut Shelf,
    infos: &mut [LayerInfo],
    group: &Layer,
    source: tiled::Layer,
    layers: &mut Vec<Layer>,
) -> Outcome<()> {
    let LayerInfo { place, cells } = std::mem::take(&mut infos[source.id() as usize]);
    let Color { r, g, b, a } = source.tint_color.map_or(Color::WHITE, values::color);
    let own_tint = [r.into(), g.into(), b.into(), f64::from(a) * f64::from(source.opacity)];
    let blend = Blend::NAMES
        .iter()
        .find(|(name, _)| name.replace('-', "") == source.blend_mode.replace(['-', '_'], "").to_lowercase());
    if blend.is_none() {
        shelf.files.log.warn(
            place,
            format!(
                "the blend mode {} of layer {} is unknown; using normal",
                quoted(&source.blend_mode),
                quoted(&source.name)
            ),
            "",
        );
    }
    let names: usize = [&group.class, &group.name].into_iter().chain(&group.groups).map(String::len).sum();
    shelf.inherit(place, names as u64 + values::bytes(&group.properties))?;
    let mut layer = Layer {
        place,
        name: source.name.clone(),
        class: source.user_type.clone(),
        groups: [&group.class, &group.name]
            .into_iter()
            .chain(&group.groups)
            .filter(|name| !name.is_empty())
            .cloned()
            .collect(),
        properties: values::properties(&source.properties),
        visible: group.visible && source.visible,
        offset: [group.offset[0] + f64::from(source.offset_x), group.offset[1] + f64::from(source.offset_y)],
        parallax: [group.parallax[0] * f64::from(source.parallax_x), group.parallax[1] * f64::from(source.parallax_y)]
            .map(|factor| factor.clamp(-100.0, 100.0)),
        tint: std::array::from_fn(|channel| group.tint[channel] * own_tint[channel] / 255.0),
        blend: blend.map(|&(_, blend)| blend).filter(|&blend| blend != Blend::Normal).unwrap_or(group.blend),
        content: Content::Nothing,
    };
    layer.properties.inherit(&group.properties);
    match source.layer_type() {
        LayerType::Group(members) => {
            return members.layers().try_for_each(|member| add(shelf, infos, &layer, member, layers));
        }
        LayerType::Tiles(_) => {
            layer.content = Content::Tiles { used: tally(&cells, shelf.tables.variants.gids.len()), cells }
        }
        LayerType::Objects(objects) => {
            let mut order: Vec<_> = objects.object_data().iter().collect();
            // Those that become actors take on the layer's class and properties.
            shelf.inherit(place, order.len() as u64 * (layer.class.len() as u64 + values::bytes(&layer.properties)))?;
            if objects.draw_order == DrawOrder::TopDown {
                order.sort_by(|a, b| a.y.total_cmp(&b.y));
            }
            layer.content = Content::Objects(
                order.into_iter().map(|object| objects::read(shelf, object, layer.offset)).collect::<Outcome<_>>()?,
            );
        }
        LayerType::Image(picture) => {
            if let Some(image) = &picture.image {
                let (bitmap, size) = shelf.image(image)?;
                let size = size.map_or(shelf.layout.tile, |size| Point::new(size.x.min(1 << 14), size.y.min(1 << 14)));
                let cut = bitmap.map_or_else(Cut::placeholder, Cut::whole);
                layer.content = Content::Image { cut, size, repeat_x: picture.repeat_x, repeat_y: picture.repeat_y };
            }
        }
    }
    layers.push(layer);
    Ok(())
}

fn tally(cells: &Grid<u32>, variants: usize) -> Vec<Used> {
    let (mut used, mut places) = (Vec::new(), vec![usize::MAX; variants]);
    cells.scan(|cell, variant| {
        let place = &mut places[variant as usize];
        if *place == usize::MAX {
            *place = used.len();
            used.push(Used { variant, count: 0, first: cell });
        }
        used[*place].count += 1;
    });
    used
}
