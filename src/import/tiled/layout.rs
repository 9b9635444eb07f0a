//! Converts the settings of a Tiled map's grid.

use crate::import::map::{Layout, Orientation, RenderOrder, StaggerAxis, StaggerIndex};
use crate::math::Point;

/// Returns the map's layout. A skew or a hexagon's side is left out if the orientation has no use for it.
pub(super) fn convert(map: &tiled::Map) -> Layout {
    let orientation = match map.orientation {
        tiled::Orientation::Orthogonal => Orientation::Orthogonal,
        tiled::Orientation::Isometric => Orientation::Isometric,
        tiled::Orientation::Staggered => Orientation::Staggered,
        tiled::Orientation::Hexagonal => Orientation::Hexagonal,
        tiled::Orientation::Oblique => Orientation::Oblique,
    };
    let render_order = match map.render_order {
        tiled::RenderOrder::RightDown => RenderOrder::RightDown,
        tiled::RenderOrder::RightUp => RenderOrder::RightUp,
        tiled::RenderOrder::LeftDown => RenderOrder::LeftDown,
        tiled::RenderOrder::LeftUp => RenderOrder::LeftUp,
    };
    let stagger_axis = match map.stagger_axis {
        tiled::StaggerAxis::X => StaggerAxis::X,
        tiled::StaggerAxis::Y => StaggerAxis::Y,
    };
    let stagger_index = match map.stagger_index {
        tiled::StaggerIndex::Even => StaggerIndex::Even,
        tiled::StaggerIndex::Odd => StaggerIndex::Odd,
    };
    let skew = if orientation == Orientation::Oblique { Point::new(map.skew_x, map.skew_y) } else { Point::ZERO };
    let hex_side = if orientation == Orientation::Hexagonal { map.hex_side_length.unwrap_or(0) } else { 0 };
    Layout {
        orientation,
        tile: Point::new(map.tile_width as i32, map.tile_height as i32),
        rows: map.height as i32,
        render_order,
        skew,
        stagger_axis,
        stagger_index,
        hex_side,
    }
}
