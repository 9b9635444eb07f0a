//! The state that is shared while one level's layers, entities and fields are converted.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::pieces::{self, Piece};
use super::project::{Document, Project};
use super::schema::{TilesetDefinition, Uid};
use crate::import::limits;
use crate::import::log::{Logged, Place, quoted};
use crate::import::map::{Cut, InheritanceBudget, Sheet, Tile, TileUse, Tileset, property_bytes};
use crate::import::reader::Files;
use crate::level::{Properties, Value};
use crate::math::{Point, Rect};
use crate::ppu::Bitmap;

/// A tileset that the level uses.
pub(super) struct OpenTileset<'a> {
    /// Its place in [`Conversion::tilesets`].
    pub index: usize,
    pub definition: &'a TilesetDefinition,
    /// It is `None` if the file is missing.
    image: Option<Arc<Bitmap>>,
    pub sheet: Sheet,
    /// The enum tags of each tile that has any.
    pub tags: FxHashMap<u32, Vec<&'a str>>,
    pub custom_data: FxHashMap<u32, &'a str>,
}

impl OpenTileset<'_> {
    /// Returns a part of the image. If the image is missing, every part is a placeholder.
    pub(super) fn cut(&self, rect: Rect) -> Cut {
        self.image.clone().map_or_else(Cut::placeholder, |bitmap| Cut { bitmap, rect })
    }

    pub(super) fn is_missing(&self) -> bool {
        self.image.is_none()
    }

    /// Whether a rectangle lies within the image.
    pub(super) fn has(&self, rect: Rect) -> bool {
        self.image.as_ref().is_some_and(|image| image.bounds().intersection(rect) == rect)
    }
}

pub(super) struct Conversion<'a, 'files> {
    pub files: &'a mut Files<'files>,
    pub project: &'a Project,
    /// The file in which the level's layers are written.
    pub document: &'a Document,
    /// The level's place in [`Project::levels`].
    pub level: usize,
    /// The level's pixels.
    pub bounds: Rect,
    /// The side of the map's cells.
    pub grid: i32,
    pub tilesets: Vec<Tileset>,
    pub tiles: Vec<Tile>,
    pub variants: Vec<TileUse>,
    /// The maps of the entities in other levels that fields refer to, by those entities' ids.
    pub links: BTreeMap<u32, PathBuf>,
    /// How many objects have been made.
    pub objects: u32,
    open_tilesets: FxHashMap<Uid, Arc<OpenTileset<'a>>>,
    inheritance: InheritanceBudget,
    kept_pixels: u64,
    painted_pixels: u64,
    pieces: u64,
}

impl<'a, 'files> Conversion<'a, 'files> {
    pub(super) fn new(
        files: &'a mut Files<'files>,
        project: &'a Project,
        document: &'a Document,
        level: usize,
        bounds: Rect,
        grid: i32,
    ) -> Self {
        Self {
            files,
            project,
            document,
            level,
            bounds,
            grid,
            tilesets: Vec::new(),
            tiles: Vec::new(),
            // The number 0 stands for an empty cell.
            variants: vec![TileUse::default()],
            links: BTreeMap::new(),
            objects: 0,
            open_tilesets: FxHashMap::default(),
            inheritance: InheritanceBudget::default(),
            kept_pixels: 0,
            painted_pixels: 0,
            pieces: 0,
        }
    }

    /// The level's place in the project's own file, from which the paths of all files are counted.
    pub(super) fn place(&self) -> Place {
        self.project.levels[self.level].place
    }

    pub(super) fn tileset_definition(&self, uid: Uid) -> Option<&'a TilesetDefinition> {
        self.project.definitions.tilesets.iter().find(|tileset| tileset.uid == uid)
    }

    /// Returns a tileset, and decodes its image if this is the first time that it is wanted.
    pub(super) fn tileset(&mut self, definition: &'a TilesetDefinition) -> Logged<Arc<OpenTileset<'a>>> {
        if let Some(tileset) = self.open_tilesets.get(&definition.uid) {
            return Ok(tileset.clone());
        }
        let image = self.tileset_image(definition)?;
        let size = image.as_ref().map_or(Point::ZERO, |image| image.size());
        let tile = Point::splat(definition.tile_grid_size.0);
        let sheet = Sheet::new(size, tile, definition.padding.0, definition.spacing.0);

        let mut tags: FxHashMap<u32, Vec<&str>> = FxHashMap::default();
        for tag in definition.enum_tags.iter() {
            self.count_pieces(self.place(), tag.tile_ids.len() as u64)?;
            for &id in tag.tile_ids.iter() {
                tags.entry(id).or_default().push(&tag.enum_value_id);
            }
        }
        let longest = definition.custom_data.iter().map(|entry| entry.data.len() as u64).max().unwrap_or(0);
        self.files.log.limit(
            self.place(),
            "bytes of custom data in a tile",
            longest,
            limits::LDTK_CUSTOM_DATA_BYTES,
        )?;
        let custom_data = definition.custom_data.iter().map(|entry| (entry.tile_id, entry.data.as_str())).collect();

        let index = self.tilesets.len();
        self.tilesets.push(Tileset { name: definition.identifier.clone(), tile, count: Some(sheet.tile_count()) });
        let tileset = Arc::new(OpenTileset { index, definition, image, sheet, tags, custom_data });
        self.open_tilesets.insert(definition.uid, tileset.clone());
        Ok(tileset)
    }

    fn tileset_image(&mut self, definition: &TilesetDefinition) -> Logged<Option<Arc<Bitmap>>> {
        let Some(path) = &definition.rel_path else {
            let name = quoted(&definition.identifier);
            let cause = if definition.embed_atlas.is_some() { "is built into LDtk" } else { "has no image" };
            self.files.log.warn(self.place(), format!("tileset {name} {cause}; a placeholder is shown instead"), "");
            return Ok(None);
        };
        let place = self.project.document.place_of(path);
        let image = self.image(place, &path.text)?;
        let stated = Point::new(definition.px_wid.0, definition.px_hei.0);
        if let Some(size) = image.as_ref().map(|image| image.size())
            && size != stated
            && stated != Point::ZERO
        {
            let message = format!(
                "the image is {}×{}, not {}×{} as stated; going by the image",
                size.x, size.y, stated.x, stated.y
            );
            self.files.log.warn(place, message, "open and save the project in LDtk");
        }
        Ok(image)
    }

    /// Returns an image that the project names, unless it is missing.
    pub(super) fn image(&mut self, place: Place, reference: &str) -> Logged<Option<Arc<Bitmap>>> {
        match self.files.locate(place, "the image", reference, "a placeholder is shown instead") {
            Some(path) => self.files.image(&path, None).map(Some),
            None => Ok(None),
        }
    }

    /// Pays for pieces that are about to be made.
    pub(super) fn count_pieces(&mut self, place: Place, count: u64) -> Logged<()> {
        self.pieces = self.pieces.saturating_add(count);
        self.files.log.limit(place, "tiles and parts of tiles in the level", self.pieces, limits::LDTK_PIECES)
    }

    /// Counts an object that is about to be made.
    pub(super) fn count_object(&mut self, place: Place) -> Logged<()> {
        self.objects += 1;
        self.files.log.limit(place, "objects", self.objects.into(), limits::OBJECTS as u64)
    }

    /// Paints an area of some pieces, unless that would pass a limit.
    pub(super) fn paint(&mut self, place: Place, image: &Bitmap, pieces: &[Piece], area: Rect) -> Logged<Cut> {
        self.kept_pixels += area.area();
        self.files.log.limit(place, "different pixels to draw", self.kept_pixels, limits::IMAGE_PIXELS)?;
        self.painted_pixels += pieces::painted_pixels(pieces, area);
        self.files.log.limit(place, "overlapping pixels to draw", self.painted_pixels, limits::LDTK_PAINTED_PIXELS)?;
        Ok(Cut::whole(pieces::paint(image, pieces, area)))
    }

    /// Pays for a class and properties that have been copied from a definition.
    pub(super) fn charge_inheritance(&mut self, place: Place, class: &str, properties: &Properties) -> Logged<()> {
        self.inheritance.spend(&mut self.files.log, place, class.len() as u64 + property_bytes(properties))
    }

    /// Adds a tile, and returns its place in the list.
    pub(super) fn add_tile(&mut self, tile: Tile) -> Logged<usize> {
        self.charge_inheritance(tile.place, &tile.class, &tile.properties)?;
        let count = self.tiles.len() as u64 + 1;
        self.files.log.limit(tile.place, "different tiles", count, limits::TILE_VARIANTS as u64)?;
        self.tiles.push(tile);
        Ok(self.tiles.len() - 1)
    }
}

/// Gives properties some tags, after those that they have.
pub(super) fn add_tags<'a>(properties: &mut Properties, tags: impl IntoIterator<Item = &'a str>) {
    let mut all: Vec<Value> = properties.tags().map(|tag| Value::Text(tag.into())).collect();
    all.extend(tags.into_iter().map(|tag| Value::Text(tag.into())));
    if !all.is_empty() {
        properties.set(Properties::TAGS, Value::List(all));
    }
}
