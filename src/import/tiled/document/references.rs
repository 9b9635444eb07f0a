//! Follows a map's references to tilesets, templates and images, so that the document needs no other file.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::budget::Budget;
use super::encoding::decode_base64;
use super::node::Node;
use super::parse::read_tree;
use super::tables::{ImageData, ImageInfo, ObjectInfo, Tables, TileRef, TilesetInfo};
use super::template::Template;
use crate::import::limits;
use crate::import::log::{Logged, Place, quoted};
use crate::import::reader::Files;
use crate::import::tiled::gid;
use crate::math::Point;
use crate::ppu::Color;

/// This ends the warning about a missing tileset or image.
const PLACEHOLDER: &str = "a placeholder is shown instead";
/// A template may have a template in its turn. A chain with more links than this is taken for a circle.
const MAX_TEMPLATE_LINKS: usize = 8;
/// The collision shapes of tiles are objects too, so the files may have more than a level may.
const MAX_OBJECTS: u64 = 2 * limits::OBJECTS as u64;

/// Brings tilesets and templates inline, and moves images and the objects' tiles to the tables.
pub(super) fn resolve(files: &mut Files, budget: &mut Budget, map: &mut Node, tables: &mut Tables) -> Logged<()> {
    let mut resolver = Resolver {
        files,
        budget,
        tables,
        tilesets: Vec::new(),
        templates: FxHashMap::default(),
        open_templates: Vec::new(),
    };
    for tileset in map.take_children("tileset") {
        let first_gid = resolver.check_first_gid(&tileset);
        resolver.add_tileset(tileset, first_gid)?;
    }
    resolver.resolve_children(map)?;
    // The tilesets go back in front of the layers, with any that only templates use.
    map.children.splice(0..0, resolver.tilesets);
    Ok(())
}

struct Resolver<'a, 'b> {
    files: &'a mut Files<'b>,
    budget: &'a mut Budget,
    tables: &'a mut Tables,
    /// The elements of the tilesets, in the same order as in the tables.
    tilesets: Vec<Node>,
    /// The templates so far, by the file that refers to one and the path that it uses. A missing one is `None`.
    templates: FxHashMap<(PathBuf, Box<str>), Option<Rc<Template>>>,
    /// The templates that are being read, each for the one before it.
    open_templates: Vec<PathBuf>,
}

impl Resolver<'_, '_> {
    /// Returns the global id at which one of the map's tilesets starts. It is an error if it has none, or another's.
    fn check_first_gid(&mut self, tileset: &Node) -> Option<u32> {
        let first_gid = match tileset.number("firstgid") {
            Some(first_gid) => first_gid,
            None if self.tilesets.is_empty() => 1,
            None => {
                self.files.log.error(tileset.place, "a tileset has no firstgid", "");
                return None;
            }
        };
        // Tiled gives an empty tileset the same first id as the next one, which then wins.
        if let Some(&earlier) = self.tables.tileset_by_first_gid.get(&first_gid)
            && self.tables.tilesets[earlier].stated_count > 0
        {
            self.files.log.error(tileset.place, format!("two tilesets start at tile id {first_gid}"), "");
        }
        Some(first_gid)
    }

    /// Adds a tileset, and returns its index. One that a template refers to has no `first_gid`.
    fn add_tileset(&mut self, mut node: Node, first_gid: Option<u32>) -> Logged<usize> {
        let mut info = TilesetInfo::default();
        if let Some(source) = node.take("source") {
            info.path = self.files.locate(node.place, "the tileset", &source, PLACEHOLDER);
            if first_gid.is_none()
                && info.path.is_some()
                && let Some(index) = self.tables.tilesets.iter().position(|known| known.path == info.path)
            {
                return Ok(index);
            }
            node = self.read_tileset(&mut info, &source, node.place)?;
        }
        self.check_tile_size(&node);
        info.place = node.place;
        info.stated_count = node.number("tilecount").unwrap_or(0);
        info.stated_columns = node.number("columns").unwrap_or(0);
        // The counts are worked out from the image. Given one, the crate would set aside memory for that many tiles.
        node.set("tilecount", 0);
        node.set("columns", 0);
        // The crate requires these three. It is shown no global ids, so the first one does not matter.
        node.set_default("tilewidth", 1);
        node.set_default("tileheight", 1);
        node.set("firstgid", 1);

        let index = self.tilesets.len();
        self.files.log.limit(node.place, "tilesets", index as u64 + 1, limits::TILESETS as u64)?;
        if let Some(first_gid) = first_gid {
            self.tables.tileset_by_first_gid.insert(first_gid, index);
        }
        self.tables.tilesets.push(info);
        // The slot is reserved first, because a template among the tiles' objects may add more tilesets.
        self.tilesets.push(Node::default());
        self.resolve_children(&mut node)?;
        self.tilesets[index] = node;
        Ok(index)
    }

    /// Reads the tileset at `info.path`, which the element at `referrer` calls `source`.
    fn read_tileset(&mut self, info: &mut TilesetInfo, source: &str, referrer: Place) -> Logged<Node> {
        let mut node = if let Some(path) = &info.path
            && let Ok(tileset) = read_tree(self.files, self.budget, path, "tileset")
        {
            tileset
        } else {
            // The problem has been logged. An empty tileset stands in, since the rest of the map is worth checking.
            info.missing = true;
            Node::new("tileset", referrer)
        };
        node.set_default("name", source);
        if node.get("source").is_some() {
            return Err(self.files.log.error(node.place, "a tileset file refers to a tileset file in its turn", ""));
        }
        Ok(node)
    }

    /// A tileset that is one image cannot be cut up without the size of its tiles.
    fn check_tile_size(&mut self, tileset: &Node) {
        let is_one_image = tileset.child("image").is_some_and(|image| !is_blank(image));
        let is_unset = |side: &str| matches!(tileset.get(side), None | Some("0"));
        if is_one_image && (is_unset("tilewidth") || is_unset("tileheight")) {
            let name = quoted(tileset.get("name").unwrap_or_default());
            self.files.log.error(tileset.place, format!("tileset {name} has no tile size"), "");
        }
    }

    /// Resolves every image and object inside a node.
    fn resolve_children(&mut self, node: &mut Node) -> Logged<()> {
        node.children.retain(|child| child.name != "image" || !is_blank(child));
        for child in &mut node.children {
            match &*child.name {
                "image" => self.resolve_image(child)?,
                "object" => self.resolve_object(child)?,
                "properties" | "data" => {}
                _ => self.resolve_children(child)?,
            }
        }
        Ok(())
    }

    /// Moves an image to the tables, and leaves its index there as its source.
    fn resolve_image(&mut self, node: &mut Node) -> Logged<()> {
        let index = self.tables.images.len();
        self.files.log.limit(node.place, "images", index as u64 + 1, limits::IMAGES as u64)?;
        let data = self.take_image_data(node)?;
        let info = ImageInfo { place: node.place, data, key: color_key(node), stated_size: stated_size(node) };
        self.tables.images.push(info);
        node.attributes.clear();
        node.set("source", index);
        node.set("width", 0);
        node.set("height", 0);
        Ok(())
    }

    fn take_image_data(&mut self, image: &mut Node) -> Logged<ImageData> {
        if let Some(data) = image.take_child("data") {
            return match decode_base64(&data.text) {
                Ok(bytes) => Ok(ImageData::Embedded(bytes)),
                Err(cause) => Err(self.files.log.error(data.place, format!("the embedded image {cause}"), "")),
            };
        }
        let source = image.get("source").unwrap_or_default();
        match self.files.locate(image.place, "the image", source, PLACEHOLDER) {
            Some(path) => Ok(ImageData::File(path)),
            None => Ok(ImageData::Missing),
        }
    }

    /// Applies an object's template, moves its id and its tile to the tables, and leaves its index there as its id.
    fn resolve_object(&mut self, node: &mut Node) -> Logged<()> {
        let own_tile = take_gid(node).map(|gid| self.tables.resolve(gid));
        let inherited_tile = self.apply_template(node)?;
        let id = node.number("id").unwrap_or(0);
        node.set("id", self.tables.objects.len());
        self.tables.objects.push(ObjectInfo { place: node.place, id, tile: own_tile.or(inherited_tile) });
        self.files.log.limit(node.place, "objects", self.tables.objects.len() as u64, MAX_OBJECTS)
    }

    /// Fills in what an object leaves to its template, if it has one, and returns the template's tile.
    fn apply_template(&mut self, object: &mut Node) -> Logged<Option<TileRef>> {
        let reference = object.take("template").unwrap_or_default();
        if reference.is_empty() {
            return Ok(None);
        }
        let Some(template) = self.find_template(reference, object.place)? else { return Ok(None) };
        // Each use makes a copy, so a small file could otherwise grow without bound.
        self.budget.spend_items(&mut self.files.log, object.place, template.object.items())?;
        template.apply_to(object);
        Ok(template.tile)
    }

    /// Returns the template that the object at `referrer` names, unless it is missing. Only its first use reads it.
    fn find_template(&mut self, reference: Box<str>, referrer: Place) -> Logged<Option<Rc<Template>>> {
        let key = (self.files.log.path(referrer).to_owned(), reference);
        if let Some(known) = self.templates.get(&key) {
            return Ok(known.clone());
        }
        let (_, reference) = &key;
        let consequence = "its objects have only their own attributes";
        let template = match self.files.locate(referrer, "the template", reference, consequence) {
            Some(path) => Some(Rc::new(self.read_template(&path, referrer)?)),
            None => None,
        };
        self.templates.insert(key, template.clone());
        Ok(template)
    }

    fn read_template(&mut self, path: &Path, referrer: Place) -> Logged<Template> {
        if self.open_templates.iter().any(|open| open == path) || self.open_templates.len() > MAX_TEMPLATE_LINKS {
            let message = format!("the template {} leads back to itself", path.display());
            return Err(self.files.log.error(referrer, message, ""));
        }
        self.open_templates.push(path.to_owned());
        let mut root = read_tree(self.files, self.budget, path, "template")?;
        let Some(mut object) = root.take_child("object") else {
            return Err(self.files.log.error(root.place, "the template has no object", ""));
        };
        let own_tile = match take_gid(&mut object) {
            Some(gid) => Some(self.resolve_template_tile(gid, root.take_child("tileset"))?),
            None => None,
        };
        let inherited_tile = self.apply_template(&mut object)?;
        self.open_templates.pop();
        Ok(Template { object, tile: own_tile.or(inherited_tile) })
    }

    /// Finds a template's tile. Its global id counts from the template's own tileset, and not from the map's.
    fn resolve_template_tile(&mut self, gid: u32, tileset: Option<Node>) -> Logged<TileRef> {
        let flips = gid::flips(gid);
        let first_gid = tileset.as_ref().and_then(|tileset| tileset.number("firstgid")).unwrap_or(1);
        let Some(id) = gid::number(gid).checked_sub(first_gid) else {
            return Ok(TileRef { tileset: None, id: 0, flips });
        };
        let tileset = match tileset {
            Some(tileset) => Some(self.add_tileset(tileset, None)?),
            None => None,
        };
        Ok(TileRef { tileset, id, flips })
    }
}

/// Removes an object's global tile id, and returns it if it names a tile.
fn take_gid(object: &mut Node) -> Option<u32> {
    // Some exporters write a flipped id as a signed number.
    let signed: i64 = object.take("gid")?.parse().ok()?;
    let gid = signed as u32;
    if gid::is_empty(gid) { None } else { Some(gid) }
}

/// Tiled writes an image element even where no image was chosen.
fn is_blank(image: &Node) -> bool {
    image.children.is_empty() && image.lacks("source")
}

/// Returns the colour that stands for transparency in an image.
fn color_key(image: &Node) -> Option<Color> {
    let digits = image.get("trans")?.strip_prefix('#')?;
    u32::from_str_radix(digits, 16).ok().map(Color::hex)
}

fn stated_size(image: &Node) -> Option<Point> {
    let size = Point::new(image.number("width")?, image.number("height")?);
    (size.x > 0 && size.y > 0).then_some(size)
}
