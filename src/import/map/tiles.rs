//! Tiles and their pictures. An image is decoded only when a tile that shows it is wanted.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use tiled::{FillMode, ObjectAlignment, TileRenderSize};

use super::{Affine, Content, Layer, Layout, Orientation, objects, values};
use crate::import::limits;
use crate::import::log::{Outcome, Place, quoted};
use crate::import::reader::Files;
use crate::import::tiled::document::{ImageData, Tables, TileRef};
use crate::level::{Outline, Properties};
use crate::math::{Point, Rect};
use crate::ppu::{Bitmap, Color};

/// In Tiled, a frame that lasts no time stops the animation.
const FOR_EVER_MS: u32 = 1 << 30;

/// A part of an image.
#[derive(Clone)]
pub(in crate::import) struct Cut {
    pub bitmap: Arc<Bitmap>,
    pub rect: Rect,
}

impl Cut {
    pub(in crate::import) fn whole(bitmap: impl Into<Arc<Bitmap>>) -> Self {
        let bitmap = bitmap.into();
        Self { rect: bitmap.bounds(), bitmap }
    }

    /// Magenta and black squares, which nobody takes for art.
    pub(super) fn placeholder() -> Self {
        Self::whole(Bitmap::from_fn(4, 4, |x, y| if (x + y) % 2 == 0 { Color::hex(0xff00ff) } else { Color::BLACK }))
    }

    pub(in crate::import) fn pixel(&self, at: Point) -> u32 {
        self.bitmap.pixel(self.rect.corner() + at)
    }
}

/// Pictures and how many milliseconds each is shown: one for a still tile.
pub(in crate::import) type Frames = Arc<[(Cut, u32)]>;

pub(in crate::import) struct Tile {
    pub place: Place,
    pub tileset: Option<usize>,
    pub id: u32,
    pub frames: Frames,
    pub size: Point,
    pub grid_sized: bool,
    pub class: String,
    pub properties: Properties,
    /// Collision shapes in the tile's pixels, each with its class.
    pub shapes: Vec<(Outline, String)>,
    /// Which point of a tile object is its position, as parts of its width and height.
    pub(super) alignment: [f64; 2],
    offset: Point,
    keeps_aspect: bool,
}

/// A tile of [`Map::tiles`](super::Map::tiles), and the top four bits of its global id.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::import) struct TileUse {
    pub tile: usize,
    pub flags: u8,
}

impl TileUse {
    pub(in crate::import) fn is_mirrored(self) -> bool {
        self.flags & 8 != 0
    }
}

impl Tile {
    /// Takes the unit square to where Tiled draws the tile in a box of `size` whose top-left corner is the origin.
    pub(super) fn transform(&self, size: [f64; 2], flags: u8, hexagonal: bool) -> Affine {
        let own = [self.size.x, self.size.y].map(f64::from);
        let mut scale = [size[0] / own[0], size[1] / own[1]];
        if self.keeps_aspect {
            scale = [scale[0].min(scale[1]); 2];
        }
        let mut center =
            [size[0] / 2.0 + f64::from(self.offset.x) * scale[0], size[1] / 2.0 + f64::from(self.offset.y) * scale[1]];
        let [across, down, diagonal, third] = [8, 4, 2, 1].map(|bit| flags & bit != 0);
        let mirror = Affine::scale([across, down].map(|flipped| if flipped { -1.0 } else { 1.0 }));
        let turned = if hexagonal {
            Affine::rotation(60.0 * f64::from(u8::from(diagonal)) + 120.0 * f64::from(u8::from(third))) * mirror
        } else if diagonal {
            // Width and height swap, and the bottom-left corner stays where it was.
            center = center.map(|at| at + (size[1] - size[0]) / 2.0);
            mirror * Affine::TRANSPOSE
        } else {
            mirror
        };
        Affine::translation(center)
            * turned
            * Affine::scale([own[0] * scale[0], own[1] * scale[1]])
            * Affine::translation([-0.5; 2])
    }
}

/// A tileset, for the report.
pub(in crate::import) struct Tileset {
    pub name: String,
    pub tile: Point,
    /// `None` for a sheet that the map does not use, whose image was therefore not read.
    pub count: Option<u32>,
}

/// Hands out tiles and images, and remembers those that it has.
pub(super) struct Shelf<'a, 'b> {
    pub files: &'a mut Files<'b>,
    pub source: &'a tiled::Map,
    pub tables: &'a Tables,
    pub layout: &'a Layout,
    pub tiles: Vec<Tile>,
    known: FxHashMap<(Option<usize>, u32), usize>,
    images: FxHashMap<usize, Option<Arc<Bitmap>>>,
    /// Columns and rows of each sheet that has been looked at.
    sheets: FxHashMap<usize, Point>,
    inherited_bytes: u64,
}

impl<'a, 'b> Shelf<'a, 'b> {
    pub(super) fn new(
        files: &'a mut Files<'b>,
        source: &'a tiled::Map,
        tables: &'a Tables,
        layout: &'a Layout,
    ) -> Self {
        Self {
            files,
            source,
            tables,
            layout,
            tiles: Vec::new(),
            known: FxHashMap::default(),
            images: FxHashMap::default(),
            sheets: FxHashMap::default(),
            inherited_bytes: 0,
        }
    }

    /// Called before names or properties are handed down, since a small file can ask for any number of copies.
    pub(super) fn inherit(&mut self, place: Place, bytes: u64) -> Outcome<()> {
        self.inherited_bytes += bytes;
        self.files.log.limit(place, "bytes of inherited properties", self.inherited_bytes, limits::INHERITED_BYTES)
    }

    /// The image, or `None` if it is missing, and the size that it has or should have.
    pub(super) fn image(&mut self, image: &tiled::Image) -> Outcome<(Option<Arc<Bitmap>>, Option<Point>)> {
        let index: usize = image.source.file_name().and_then(|name| name.to_str()?.parse().ok()).unwrap_or(0);
        let info = &self.tables.images[index];
        if !self.images.contains_key(&index) {
            let bitmap = match &info.data {
                ImageData::File(path) => Some(self.files.image(path, info.key)?),
                ImageData::Embedded(bytes) => Some(self.files.image_from(bytes, info.place, info.key)?),
                ImageData::Missing => None,
            };
            if let Some((size, stated)) =
                bitmap.as_ref().map(|bitmap| bitmap.size()).zip(info.stated_size).filter(|(a, b)| a != b)
            {
                let message = format!(
                    "the image is {}×{}, not {}×{} as stated; going by the image",
                    size.x, size.y, stated.x, stated.y
                );
                self.files.log.warn(info.place, message, "open and save it in Tiled");
            }
            self.images.insert(index, bitmap);
        }
        let bitmap = self.images[&index].clone();
        let size = bitmap.as_ref().map(|bitmap| bitmap.size()).or(info.stated_size);
        Ok((bitmap, size))
    }

    /// A tile's own picture and size. `None` if the tileset has no such tile.
    fn cut(&mut self, index: usize, id: u32) -> Outcome<Option<(Cut, Point)>> {
        let (set, info) = (&self.source.tilesets()[index], &self.tables.tilesets[index]);
        let size = Point::new(set.tile_width as i32, set.tile_height as i32);
        if info.missing {
            return Ok(Some((Cut::placeholder(), self.layout.tile)));
        }
        if let Some((image, part)) = set.get_tile(id).and_then(|tile| tile.image.clone().zip(tile.image_rect)) {
            let (bitmap, whole) = self.image(&image)?;
            let whole = whole.unwrap_or(size);
            let rect = if part.width > 0 && part.height > 0 {
                Rect::new(part.x, part.y, part.width, part.height)
            } else {
                Rect::at(Point::ZERO, whole)
            };
            let cut = bitmap.map_or_else(Cut::placeholder, |bitmap| Cut { bitmap, rect });
            return Ok((!rect.is_empty()).then_some((cut, rect.size())));
        }
        let Some(image) = &set.image else { return Ok(None) };
        let Some(bitmap) = self.image(image)?.0 else { return Ok(Some((Cut::placeholder(), size))) };
        let (margin, step) = (set.margin as i32, size + Point::splat(set.spacing as i32));
        let grid = *self.sheets.entry(index).or_insert_with(|| {
            let fit = |image: i32, tile: i32, step: i32| ((image - margin - tile).div_euclid(step) + 1).max(0);
            let grid = Point::new(fit(bitmap.size().x, size.x, step.x), fit(bitmap.size().y, size.y, step.y));
            let stale = |stated: u32, real: i32| stated != 0 && stated != real as u32;
            if stale(info.stated_count, grid.x * grid.y) || stale(info.stated_columns, grid.x) {
                let message = format!(
                    "the image of tileset {} holds {}×{} tiles, which is not what it says; going by the image",
                    quoted(&set.name),
                    grid.x,
                    grid.y
                );
                self.files.log.warn(
                    info.place,
                    message,
                    "check the tile size, margin and spacing, and save it in Tiled",
                );
            }
            grid
        });
        Ok((id < (grid.x * grid.y) as u32).then(|| {
            let corner = Point::new(id as i32 % grid.x, id as i32 / grid.x).times(step) + Point::splat(margin);
            (Cut { bitmap, rect: Rect::at(corner, size) }, size)
        }))
    }

    /// `user` says what wants the tile, and is asked only if there is no such tile.
    pub(super) fn get(&mut self, wanted: TileRef, user: impl FnOnce() -> Option<(Place, String)>) -> Outcome<TileUse> {
        let key = (wanted.tileset, wanted.id);
        if !self.known.contains_key(&key) {
            let own = wanted.tileset.map(|index| self.cut(index, wanted.id)).transpose()?.flatten();
            if let Some((place, user)) = (own.is_none() && !self.files.log.is_flooded()).then(user).flatten() {
                let name = wanted.tileset.map(|index| quoted(&self.source.tilesets()[index].name));
                let lack = name.map_or("no tileset has".into(), |name| format!("tileset {name} does not have"));
                self.files.log.warn(
                    place,
                    format!("{user} shows tile {}, which {lack}; a placeholder is shown instead", wanted.id),
                    "",
                );
            }
            let tile = self.build(wanted, own.unwrap_or_else(|| (Cut::placeholder(), self.layout.tile)))?;
            self.known.insert(key, self.tiles.len());
            self.tiles.push(tile);
        }
        Ok(TileUse { tile: self.known[&key], flags: wanted.flags })
    }

    fn build(&mut self, wanted: TileRef, (cut, size): (Cut, Point)) -> Outcome<Tile> {
        let set = wanted.tileset.map(|index| &*self.source.tilesets()[index]);
        let place = wanted.tileset.map_or(self.tables.place, |index| self.tables.tilesets[index].place);
        let data = set.and_then(|set| set.get_tile(wanted.id));
        let data = data.as_deref();
        let mut frames = Vec::new();
        for frame in data.and_then(|data| data.animation.as_ref()).into_iter().flatten() {
            let shown =
                self.cut(wanted.tileset.unwrap_or(0), frame.tile_id)?.map(|(cut, _)| cut).unwrap_or_else(|| {
                    let message = format!(
                        "the animation of tile {} shows tile {}, which the tileset does not have",
                        wanted.id, frame.tile_id
                    );
                    self.files.log.warn(place, message, "");
                    Cut::placeholder()
                });
            frames.push((shown, if frame.duration == 0 { FOR_EVER_MS } else { frame.duration.min(FOR_EVER_MS) }));
            if frame.duration == 0 {
                break;
            }
        }
        let shapes = data.and_then(|data| data.collision.as_ref()).map_or(&[][..], |shapes| shapes.object_data());
        let shapes = shapes.iter().map(|shape| (objects::outline(shape, &Affine::IDENTITY), shape.user_type.clone()));
        Ok(Tile {
            place,
            tileset: wanted.tileset,
            id: wanted.id,
            frames: if frames.is_empty() { [(cut, FOR_EVER_MS)].into() } else { frames.into() },
            size,
            grid_sized: set.is_some_and(|set| set.tile_render_size == TileRenderSize::Grid),
            class: data.map(|data| data.user_type.clone()).unwrap_or_default(),
            properties: data.map(|data| values::properties(&data.properties)).unwrap_or_default(),
            shapes: shapes.filter(|(outline, _)| outline.bounds().size() != Point::ZERO).collect(),
            alignment: alignment(
                set.map_or(ObjectAlignment::Unspecified, |set| set.object_alignment),
                self.layout.orientation,
            ),
            offset: set.map_or(Point::ZERO, |set| Point::new(set.offset_x, set.offset_y)),
            keeps_aspect: set.is_some_and(|set| set.fill_mode == FillMode::PreserveAspectFit),
        })
    }

    /// The tiles that the layers' numbers stand for.
    pub(super) fn variants(&mut self, layers: &[Layer]) -> Outcome<Vec<TileUse>> {
        let mut variants = vec![TileUse::default(); self.tables.variants.gids.len()];
        for layer in layers {
            let Content::Tiles { used, .. } = &layer.content else { continue };
            for used in used {
                let user = || {
                    Some((layer.place, format!("layer {} at {},{}", quoted(&layer.name), used.first.x, used.first.y)))
                };
                variants[used.variant as usize] =
                    self.get(self.tables.resolve(self.tables.variants.gids[used.variant as usize]), user)?;
            }
        }
        Ok(variants)
    }

    /// Adds the tiles that have a class, which a game may ask for by name.
    pub(super) fn finish(mut self) -> Outcome<(Vec<Tileset>, Vec<Tile>)> {
        let mut tilesets = Vec::new();
        for (index, set) in self.source.tilesets().iter().enumerate() {
            let mut named: Vec<_> = set
                .tiles()
                .filter(|(_, tile)| !tile.user_type.is_empty())
                .map(|(id, tile)| (tile.user_type.clone(), id))
                .collect();
            named.sort_unstable();
            named.dedup_by(|later, first| later.0 == first.0);
            for (_, id) in named {
                if self.cut(index, id)?.is_some() {
                    self.get(TileRef { tileset: Some(index), id, flags: 0 }, || None)?;
                }
            }
            let count = if set.image.is_some() {
                self.sheets.get(&index).map(|grid| (grid.x * grid.y) as u32)
            } else {
                Some(set.tiles().len() as u32)
            };
            tilesets.push(Tileset {
                name: set.name.clone(),
                tile: Point::new(set.tile_width as i32, set.tile_height as i32),
                count,
            });
        }
        Ok((tilesets, self.tiles))
    }
}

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
