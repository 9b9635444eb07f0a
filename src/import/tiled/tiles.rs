//! Loads tiles into the catalogue. An image is decoded only when a tile that shows it is wanted.

use tiled::{FillMode, ObjectAlignment, TileRenderSize};

use super::conversion::Conversion;
use super::document::TileRef;
use super::{shapes, values};
use crate::import::log::{Logged, Place, quoted};
use crate::import::map::{Affine, Cut, Flips, Layer, Orientation, Sheet, Tile, TileUse, Tileset};
use crate::level::Outline;
use crate::math::{Point, Rect, sort_by};

/// What shows a tile, and so is blamed if there is no such tile.
#[derive(Clone, Copy)]
pub(super) enum TileUser<'a> {
    Cell { layer: &'a Layer, cell: Point },
    Object { place: Place, id: u32 },
}

/// A tile's own picture, apart from any animation.
struct Picture {
    cut: Cut,
    /// The size of the tile. A placeholder is stretched to it.
    size: Point,
}

impl Picture {
    fn placeholder(size: Point) -> Self {
        Self { cut: Cut::placeholder(), size }
    }
}

/// Loads the tiles that the layers' cells show, and returns what each number in those cells stands for.
pub(super) fn load_variants(conversion: &mut Conversion, layers: &[Layer]) -> Logged<Vec<TileUse>> {
    let tables = conversion.tables;
    let mut variants = vec![TileUse::default(); tables.variants.gids.len()];
    for layer in layers {
        for used in layer.used() {
            let variant = used.variant as usize;
            let wanted = tables.resolve(tables.variants.gids[variant]);
            let user = TileUser::Cell { layer, cell: used.first };
            variants[variant] = load(conversion, wanted, Some(user))?;
        }
    }
    Ok(variants)
}

/// Loads each tileset's first tile of each class, since a game may ask for those by name.
pub(super) fn load_tiles_with_classes(conversion: &mut Conversion) -> Logged<()> {
    for (index, tileset) in conversion.source.tilesets().iter().enumerate() {
        let mut classes = Vec::new();
        for (id, tile) in tileset.tiles() {
            if !tile.user_type.is_empty() {
                classes.push((tile.user_type.clone(), id));
            }
        }
        sort_by(&mut classes, Ord::cmp);
        classes.dedup_by(|(later, _), (first, _)| later == first);

        for (_, id) in classes {
            if picture(conversion, index, id)?.is_some() {
                let wanted = TileRef { tileset: Some(index), id, flips: Flips::default() };
                load(conversion, wanted, None)?;
            }
        }
    }
    Ok(())
}

/// Describes the tilesets for the report. It comes last, since a sheet's tiles are counted only once it is used.
pub(super) fn describe_tilesets(conversion: &Conversion) -> Vec<Tileset> {
    let mut descriptions = Vec::new();
    for (index, tileset) in conversion.source.tilesets().iter().enumerate() {
        let count = if tileset.image.is_some() {
            conversion.sheets.get(&index).map(Sheet::tile_count)
        } else {
            Some(tileset.tiles().len() as u32)
        };
        descriptions.push(Tileset { name: tileset.name.clone(), tile: tile_size(tileset), count });
    }
    descriptions
}

/// Finds a tile in the catalogue, or adds it. A tile that does not exist gets a placeholder, and its `user` a warning.
pub(super) fn load(conversion: &mut Conversion, wanted: TileRef, user: Option<TileUser>) -> Logged<TileUse> {
    if let Some(index) = conversion.catalogue.index_of(wanted.tileset, wanted.id) {
        return Ok(TileUse { tile: index, flips: wanted.flips });
    }
    let own_picture = match wanted.tileset {
        Some(tileset) => picture(conversion, tileset, wanted.id)?,
        None => None,
    };
    if own_picture.is_none()
        && let Some(user) = user
    {
        warn_of_missing_tile(conversion, wanted, user);
    }
    let own_picture = own_picture.unwrap_or_else(|| Picture::placeholder(conversion.layout.tile));
    let tile = build(conversion, wanted, own_picture)?;
    Ok(TileUse { tile: conversion.catalogue.add(tile), flips: wanted.flips })
}

fn warn_of_missing_tile(conversion: &mut Conversion, wanted: TileRef, user: TileUser) {
    if conversion.files.log.is_flooded() {
        return;
    }
    let (place, user) = match user {
        TileUser::Cell { layer, cell } => {
            (layer.place, format!("layer {} at {},{}", quoted(&layer.name), cell.x, cell.y))
        }
        TileUser::Object { place, id } => (place, format!("object {id}")),
    };
    let lack = match wanted.tileset {
        Some(index) => format!("tileset {} does not have", quoted(&conversion.source.tilesets()[index].name)),
        None => "no tileset has".to_owned(),
    };
    let message = format!("{user} shows tile {}, which {lack}; a placeholder is shown instead", wanted.id);
    conversion.files.log.warn(place, message, "");
}

/// Makes a tile from its picture and whatever its tileset says about it.
fn build(conversion: &mut Conversion, wanted: TileRef, picture: Picture) -> Logged<Tile> {
    let orientation = conversion.layout.orientation;
    let mut tile = Tile {
        tileset: wanted.tileset,
        id: wanted.id,
        alignment: alignment(ObjectAlignment::Unspecified, orientation),
        ..Tile::still(conversion.tables.place, picture.cut, picture.size)
    };

    let Some(index) = wanted.tileset else { return Ok(tile) };
    let tileset = &conversion.source.tilesets()[index];
    tile.place = conversion.tables.tilesets[index].place;
    tile.grid_sized = tileset.tile_render_size == TileRenderSize::Grid;
    tile.alignment = alignment(tileset.object_alignment, orientation);
    tile.offset = Point::new(tileset.offset_x, tileset.offset_y);
    tile.keeps_aspect = tileset.fill_mode == FillMode::PreserveAspectFit;

    // A sheet lists only those of its tiles that have more to them than a picture.
    let Some(data) = tileset.get_tile(wanted.id) else { return Ok(tile) };
    tile.class.clone_from(&data.user_type);
    if let Some(image) = &data.image {
        tile.image_name = conversion.image_name(image);
    }
    tile.properties = values::properties(&data.properties);
    tile.shapes = collision_shapes(&data);
    if let Some(animation) = &data.animation
        && !animation.is_empty()
    {
        tile.frames = animation_frames(conversion, index, wanted.id, animation)?.into();
    }
    Ok(tile)
}

/// Returns the pictures of tile `id`'s animation, each with its milliseconds.
fn animation_frames(
    conversion: &mut Conversion,
    tileset: usize,
    id: u32,
    animation: &[tiled::Frame],
) -> Logged<Vec<(Cut, u32)>> {
    let mut frames = Vec::new();
    for frame in animation {
        let cut = match picture(conversion, tileset, frame.tile_id)? {
            Some(picture) => picture.cut,
            None => {
                let shown = frame.tile_id;
                let message = format!("the animation of tile {id} shows tile {shown}, which the tileset does not have");
                conversion.files.log.warn(conversion.tables.tilesets[tileset].place, message, "");
                Cut::placeholder()
            }
        };
        // In Tiled, a frame that lasts no time stops the animation.
        if frame.duration == 0 {
            frames.push((cut, Tile::FOREVER_MS));
            break;
        }
        frames.push((cut, frame.duration.min(Tile::FOREVER_MS)));
    }
    Ok(frames)
}

/// Returns a tile's collision shapes with their classes, leaving out those that have no size.
fn collision_shapes(data: &tiled::TileData) -> Vec<(Outline, String)> {
    let Some(collision) = &data.collision else { return Vec::new() };
    let mut outlines = Vec::new();
    for object in collision.object_data() {
        let outline = shapes::outline(object, &Affine::IDENTITY);
        if outline.bounds().size() != Point::ZERO {
            outlines.push((outline, object.user_type.clone()));
        }
    }
    outlines
}

/// Returns a tile's own picture, or `None` if the tileset at `index` has no such tile.
fn picture(conversion: &mut Conversion, index: usize, id: u32) -> Logged<Option<Picture>> {
    if conversion.tables.tilesets[index].missing {
        return Ok(Some(Picture::placeholder(conversion.layout.tile)));
    }
    let tileset = &conversion.source.tilesets()[index];
    if let Some(tile) = tileset.get_tile(id)
        && let Some(image) = &tile.image
        && let Some(part) = tile.image_rect
    {
        let part = Rect::new(part.x, part.y, part.width, part.height);
        return picture_from_own_image(conversion, image, part, tile_size(tileset));
    }

    let Some(image) = &tileset.image else { return Ok(None) };
    let Some(bitmap) = conversion.image(image)?.bitmap else {
        return Ok(Some(Picture::placeholder(tile_size(tileset))));
    };
    let sheet = sheet(conversion, index, bitmap.size());
    let Some(rect) = sheet.tile_rect(id) else { return Ok(None) };
    Ok(Some(Picture { cut: Cut { bitmap, rect }, size: tile_size(tileset) }))
}

/// Returns the picture of a tile in a collection of images. A `part` with no size stands for the whole image, which is
/// taken to be of `fallback_size` if it is missing and its size is not stated.
fn picture_from_own_image(
    conversion: &mut Conversion,
    image: &tiled::Image,
    part: Rect,
    fallback_size: Point,
) -> Logged<Option<Picture>> {
    let image = conversion.image(image)?;
    let whole = Rect::at(Point::ZERO, image.size.unwrap_or(fallback_size));
    let rect = if part.w > 0 && part.h > 0 { part } else { whole };
    if rect.is_empty() {
        return Ok(None);
    }
    let cut = match image.bitmap {
        Some(bitmap) => Cut { bitmap, rect },
        None => Cut::placeholder(),
    };
    Ok(Some(Picture { cut, size: rect.size() }))
}

/// Returns the grid of a tileset's sheet. The first time, it warns if the tileset states another grid.
fn sheet(conversion: &mut Conversion, index: usize, image_size: Point) -> Sheet {
    if let Some(&sheet) = conversion.sheets.get(&index) {
        return sheet;
    }
    let tileset = &conversion.source.tilesets()[index];
    let info = &conversion.tables.tilesets[index];
    let sheet = Sheet::new(image_size, tile_size(tileset), tileset.margin as i32, tileset.spacing as i32);
    let is_stale = |stated: u32, real: u32| stated != 0 && stated != real;
    if is_stale(info.stated_count, sheet.tile_count()) || is_stale(info.stated_columns, sheet.grid.x as u32) {
        let message = format!(
            "the image of tileset {} holds {}×{} tiles, which is not what it says; going by the image",
            quoted(&tileset.name),
            sheet.grid.x,
            sheet.grid.y
        );
        conversion.files.log.warn(info.place, message, "check the tile size, margin and spacing, and save it in Tiled");
    }
    conversion.sheets.insert(index, sheet);
    sheet
}

fn tile_size(tileset: &tiled::Tileset) -> Point {
    Point::new(tileset.tile_width as i32, tileset.tile_height as i32)
}

/// Returns which point of a tile object is its position, as fractions of its width and height.
fn alignment(alignment: ObjectAlignment, orientation: Orientation) -> [f64; 2] {
    match alignment {
        ObjectAlignment::Unspecified if orientation == Orientation::Isometric => [0.5, 1.0],
        ObjectAlignment::TopLeft => [0.0, 0.0],
        ObjectAlignment::Top => [0.5, 0.0],
        ObjectAlignment::TopRight => [1.0, 0.0],
        ObjectAlignment::Left => [0.0, 0.5],
        ObjectAlignment::Center => [0.5, 0.5],
        ObjectAlignment::Right => [1.0, 0.5],
        ObjectAlignment::BottomLeft | ObjectAlignment::Unspecified => [0.0, 1.0],
        ObjectAlignment::Bottom => [0.5, 1.0],
        ObjectAlignment::BottomRight => [1.0, 1.0],
    }
}
