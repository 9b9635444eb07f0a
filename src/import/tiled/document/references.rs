//! Follows a map's references to tilesets, templates and images.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Budget, ImageData, ImageInfo, Node, ObjectInfo, Tables, TileRef, TilesetInfo, cells, read_tree};
use crate::import::limits;
use crate::import::log::{Logged, Place, quoted};
use crate::import::reader::Files;
use crate::import::tiled::gid;
use crate::math::Point;
use crate::ppu::Color;

const PLACEHOLDER: &str = "a placeholder is shown instead";

struct Template {
    object: Node,
    tile: Option<TileRef>,
}

struct Resolver<'a, 'b> {
    files: &'a mut Files<'b>,
    budget: &'a mut Budget,
    tables: &'a mut Tables,
    tilesets: Vec<Node>,
    /// By the file that names it and the name. `None` for one that is missing.
    templates: FxHashMap<(PathBuf, Box<str>), Option<Rc<Template>>>,
    /// The templates being read.
    chain: Vec<PathBuf>,
}

/// Brings tilesets and templates inline, and moves images and the objects' tiles to the tables.
pub(super) fn resolve(files: &mut Files, budget: &mut Budget, map: &mut Node, tables: &mut Tables) -> Logged<()> {
    let mut resolver =
        Resolver { files, budget, tables, tilesets: Vec::new(), templates: FxHashMap::default(), chain: Vec::new() };
    for tileset in map.children.extract_if(.., |child| child.name == "tileset").collect::<Vec<_>>() {
        let first = tileset.number("firstgid").or(resolver.tilesets.is_empty().then_some(1));
        // Tiled gives an empty tileset the same first id as the next one, which then wins.
        let rival = first.and_then(|first| resolver.tables.starts.get(&first));
        let clashes = rival.is_some_and(|&rival| resolver.tables.tilesets[rival].stated_count > 0);
        match first {
            None => _ = resolver.files.log.error(tileset.place, "a tileset has no firstgid", ""),
            Some(first) if clashes => {
                _ = resolver.files.log.error(tileset.place, format!("two tilesets start at tile id {first}"), "")
            }
            Some(_) => {}
        }
        resolver.add_tileset(tileset, first)?;
    }
    resolver.descend(map)?;
    map.children.splice(0..0, resolver.tilesets);
    Ok(())
}

impl Resolver<'_, '_> {
    /// There is no `first_gid` for one that only a template uses.
    fn add_tileset(&mut self, mut node: Node, first_gid: Option<u32>) -> Logged<usize> {
        let mut info = TilesetInfo::default();
        if let Some(source) = node.take("source") {
            info.path = self.files.locate(node.place, "the tileset", &source, PLACEHOLDER);
            let known = self.tables.tilesets.iter().position(|other| other.path.is_some() && other.path == info.path);
            if let Some(known) = known.filter(|_| first_gid.is_none()) {
                return Ok(known);
            }
            // One that is broken has been logged, and the rest of the map is still worth checking.
            let read = info.path.as_ref().and_then(|path| read_tree(self.files, self.budget, path, "tileset").ok());
            info.missing = read.is_none();
            node = read.unwrap_or_else(|| Node::new("tileset", node.place));
            node.set_default("name", &source);
            if node.take("source").is_some() {
                return Err(self.files.log.error(
                    node.place,
                    "a tileset file refers to a tileset file in its turn",
                    "",
                ));
            }
        }
        let sheet = node.child_mut("image").is_some_and(|image| !is_blank(image));
        if sheet && ["tilewidth", "tileheight"].iter().any(|side| node.get(side).is_none_or(|side| side == "0")) {
            self.files.log.error(
                node.place,
                format!("tileset {} has no tile size", quoted(node.get("name").unwrap_or_default())),
                "",
            );
        }
        info.place = node.place;
        info.stated_count = node.number("tilecount").unwrap_or(0);
        info.stated_columns = node.number("columns").unwrap_or(0);
        // The counts are worked out from the image. Given one, the crate would set aside memory for that many tiles.
        for name in ["tilecount", "columns"] {
            node.set(name, 0);
        }
        for name in ["tilewidth", "tileheight"] {
            node.set_default(name, 1);
        }
        node.set("firstgid", 1);
        let index = self.tilesets.len();
        self.files.log.limit(node.place, "tilesets", index as u64 + 1, limits::TILESETS as u64)?;
        self.tables.starts.extend(first_gid.map(|first| (first, index)));
        self.tables.tilesets.push(info);
        self.tilesets.push(Node::default());
        self.descend(&mut node)?;
        self.tilesets[index] = node;
        Ok(index)
    }

    fn descend(&mut self, node: &mut Node) -> Logged<()> {
        node.children.retain(|child| child.name != "image" || !is_blank(child));
        node.children.iter_mut().try_for_each(|child| match &*child.name {
            "image" => self.image(child),
            "object" => self.object(child),
            "properties" | "data" => Ok(()),
            _ => self.descend(child),
        })
    }

    fn image(&mut self, node: &mut Node) -> Logged<()> {
        self.files.log.limit(node.place, "images", self.tables.images.len() as u64 + 1, limits::IMAGES as u64)?;
        let data = match node.take_child("data") {
            Some(data) => ImageData::Embedded(
                cells::base64(&data.text)
                    .map_err(|cause| self.files.log.error(data.place, format!("the embedded image {cause}"), ""))?,
            ),
            None => {
                let path =
                    self.files.locate(node.place, "the image", node.get("source").unwrap_or_default(), PLACEHOLDER);
                path.map_or(ImageData::Missing, ImageData::File)
            }
        };
        let key = node.get("trans").and_then(|key| u32::from_str_radix(&key[1..], 16).ok()).map(Color::hex);
        let stated_size =
            node.number("width").zip(node.number("height")).map(Point::from).filter(|size| size.x > 0 && size.y > 0);
        node.attributes.clear();
        node.set("source", self.tables.images.len());
        for name in ["width", "height"] {
            node.set(name, 0);
        }
        self.tables.images.push(ImageInfo { place: node.place, data, key, stated_size });
        Ok(())
    }

    fn object(&mut self, node: &mut Node) -> Logged<()> {
        let own = take_gid(node).map(|gid| self.tables.resolve(gid));
        let tile = own.or(self.apply_template(node)?);
        let id = node.number("id").unwrap_or(0);
        node.set("id", self.tables.objects.len());
        self.tables.objects.push(ObjectInfo { place: node.place, id, tile });
        self.files.log.limit(node.place, "objects", self.tables.objects.len() as u64, 2 * limits::OBJECTS as u64)
    }

    /// Fills in what the object leaves to its template, and gives the template's tile.
    fn apply_template(&mut self, node: &mut Node) -> Logged<Option<TileRef>> {
        let Some(name) = node.take("template").filter(|name| !name.is_empty()) else { return Ok(None) };
        let key = (self.files.log.path(node.place).to_owned(), name);
        if !self.templates.contains_key(&key) {
            let path =
                self.files.locate(node.place, "the template", &key.1, "its objects have only their own attributes");
            let template = path.map(|path| self.read_template(&path, node.place)).transpose()?;
            self.templates.insert(key.clone(), template.map(Rc::new));
        }
        let Some(template) = self.templates[&key].clone() else { return Ok(None) };
        self.budget.spend(self.files, node.place, template.object.items())?;
        for (name, value) in template.object.attributes.iter().filter(|(name, _)| !matches!(&**name, "id" | "x" | "y"))
        {
            // Tiled, too, takes an empty name or class for none.
            if node.get(name).is_none_or(str::is_empty) {
                node.take(name);
                node.attributes.push((name.clone(), value.clone()));
            }
        }
        let has_shape = node.children.iter().any(|child| child.name != "properties");
        for child in &template.object.children {
            match node.child_mut("properties").filter(|_| child.name == "properties") {
                Some(own) => inherit(own, child),
                None if child.name == "properties" || !has_shape => node.children.push(child.clone()),
                None => {}
            }
        }
        Ok(template.tile)
    }

    fn read_template(&mut self, path: &Path, user: Place) -> Logged<Template> {
        if self.chain.iter().any(|open| open == path) || self.chain.len() > 8 {
            return Err(self.files.log.error(
                user,
                format!("the template {} leads back to itself", path.display()),
                "",
            ));
        }
        self.chain.push(path.to_owned());
        let mut root = read_tree(self.files, self.budget, path, "template")?;
        let mut object = root
            .take_child("object")
            .ok_or_else(|| self.files.log.error(root.place, "the template has no object", ""))?;
        let mut own = None;
        if let Some(gid) = take_gid(&mut object) {
            let tileset = root.take_child("tileset");
            let first = tileset.as_ref().and_then(|tileset| tileset.number("firstgid")).unwrap_or(1);
            let id = (gid & cells::ID_BITS).checked_sub(first);
            let tileset =
                tileset.filter(|_| id.is_some()).map(|tileset| self.add_tileset(tileset, None)).transpose()?;
            own = Some(TileRef { tileset, id: id.unwrap_or(0), flips: gid::flips(gid) });
        }
        let tile = own.or(self.apply_template(&mut object)?);
        self.chain.pop();
        Ok(Template { object, tile })
    }
}

/// Some exporters write a flipped id as a signed number.
fn take_gid(object: &mut Node) -> Option<u32> {
    object.take("gid")?.parse::<i64>().ok().map(|gid| gid as u32).filter(|gid| gid & cells::ID_BITS != 0)
}

/// Tiled writes an image element even where no image was chosen.
fn is_blank(image: &Node) -> bool {
    image.children.is_empty() && image.get("source").is_none_or(str::is_empty)
}

/// Adds the properties that `own` lacks, member by member within classes.
fn inherit(own: &mut Node, inherited: &Node) {
    let names =
        own.children.iter().enumerate().filter_map(|(index, property)| Some((property.get("name")?.to_owned(), index)));
    let names: FxHashMap<String, usize> = names.collect();
    for property in &inherited.children {
        let Some(&index) = property.get("name").and_then(|name| names.get(name)) else {
            own.children.push(property.clone());
            continue;
        };
        let Some(members) = property.children.iter().find(|child| child.name == "properties") else { continue };
        match own.children[index].child_mut("properties") {
            Some(own) => inherit(own, members),
            None => own.children[index].children.push(members.clone()),
        }
    }
}
