//! A project's sprites, from sheets and Aseprite files, and its font.

use std::sync::Arc;

use super::manifest::{name, needed};
use super::table::Item;
use crate::import::bake::shrunk;
use crate::import::images::{Aseprite, is_aseprite};
use crate::import::limits;
use crate::import::log::{Log, quoted};
use crate::import::reader::Files;
use crate::math::{Name, Point, Rect};
use crate::ppu::{Bitmap, Font, Glyph};
use crate::rom::RomBuilder;

const DEFAULT_MS: i32 = 100;
pub(super) const KEYS: [&str; 6] = ["file", "size", "frames", "ms", "hitbox", "animations"];

struct Animation {
    name: Name,
    frames: Vec<usize>,
    hitbox: Option<Rect>,
}

/// Frames with their milliseconds, and the animations that are made of them. The first has the sheet's own name.
pub(in crate::import) struct Sheet {
    frames: Vec<(Bitmap, u32)>,
    animations: Vec<Animation>,
}

impl Sheet {
    pub(super) fn names(&self) -> impl Iterator<Item = Name> {
        self.animations.iter().map(|animation| animation.name)
    }

    /// `poses` are the stock hero's. A hero of the game's own takes them all, so that none shows the fox.
    pub(in crate::import) fn install(&self, rom: &mut RomBuilder, shrink: i32, poses: &[Name]) {
        let stills: Vec<_> =
            self.frames.iter().map(|(bitmap, ms)| (rom.add(&shrunk(bitmap.clone(), shrink)), *ms)).collect();
        for Animation { name, frames, hitbox } in &self.animations {
            let Some(picture) = rom.animate(&frames.iter().map(|&frame| stills[frame]).collect::<Vec<_>>()) else {
                continue;
            };
            rom.contents().hitboxes.extend(hitbox.map(|hitbox| (picture, hitbox)));
            for &name in poses.iter().filter(|_| *name == "hero").chain([name]) {
                rom.name(name, picture);
            }
        }
    }
}

pub(super) fn image(files: &mut Files, item: &Item) -> Option<Arc<Bitmap>> {
    let path = needed(files, item, "the image")?;
    files.image(&path, None).ok()
}

fn frame_list(log: &mut Log, item: &Item, count: usize) -> Option<Vec<usize>> {
    let frames = item
        .list(log)
        .into_iter()
        .take(limits::ANIMATION_FRAMES)
        .map(|frame| frame.whole(log, 0, count as i32 - 1).map(|frame| frame as usize));
    frames
        .collect::<Option<Vec<_>>>()
        .filter(|frames| !frames.is_empty())
        .or_else(|| item.wrong(log, "a list of frames, counted from 0"))
}

/// Cuts an image into cells, row by row.
fn cut(log: &mut Log, item: &Item, image: &Bitmap, size: Point) -> Option<Vec<Bitmap>> {
    let whole = image.size();
    let cells = image.size().cell(size);
    if cells.times(size) != whole || cells.x * cells.y > limits::ANIMATION_FRAMES as i32 {
        let message = format!(
            "the image of {} is {}×{}, which is not up to 1024 whole frames of {}×{}",
            quoted(item.key),
            whole.x,
            whole.y,
            size.x,
            size.y
        );
        log.error(item.place, message, "");
        return None;
    }
    Some(
        Rect::at(Point::ZERO, cells)
            .points()
            .map(|cell| Bitmap::from_pixel_fn(size, |at| image.pixel(cell.times(size) + at)))
            .collect(),
    )
}

pub(super) fn sheet(files: &mut Files, item: &Item) -> Option<Sheet> {
    let own = if item.value.is_str() { vec![Item { key: "file", ..*item }] } else { item.table(&mut files.log) };
    for own in own.iter().filter(|own| !KEYS.contains(&own.key)) {
        own.unknown(&mut files.log, "a sprite", KEYS);
    }
    let get = |key: &str| own.iter().find(|own| own.key == key);
    let file = get("file").or_else(|| item.wrong(&mut files.log, "a file, or a table with `file`"))?;
    let path = needed(files, file, "the sprite")?;
    let ms = get("ms").and_then(|ms| ms.whole(&mut files.log, 1, 600_000));
    let (bytes, place) = files.read(&path).ok()?;
    let Aseprite { mut frames, mut tags, slices } = if is_aseprite(&bytes) {
        let read = Aseprite::read(&bytes, limits::ANIMATION_FRAMES, limits::SPRITE_PIXELS);
        read.map_err(|cause| files.log.error(place, format!("the image cannot be read: {cause}"), "")).ok()?
    } else {
        let image = files.image(&path, None).ok()?;
        let log = &mut files.log;
        let count = get("frames").filter(|frames| !frames.value.is_array()).map(|count| count.whole(log, 1, 1024));
        let size = match get("size") {
            Some(size) => size.wholes(log, 1, 4096).map(|[w, h]| Point::new(w, h))?,
            None => Point::new((image.size().x / count.unwrap_or(Some(1))?).max(1), image.size().y.max(1)),
        };
        let frames =
            cut(log, item, &image, size)?.into_iter().take(count.flatten().map_or(usize::MAX, |count| count as usize));
        Aseprite {
            frames: frames.map(|frame| (frame, DEFAULT_MS.unsigned_abs())).collect(),
            tags: Vec::new(),
            slices: Vec::new(),
        }
    };
    files.sprite_pixels += frames.iter().map(|(frame, _)| frame.bounds().area()).sum::<u64>();
    let log = &mut files.log;
    log.limit(item.place, "pixels in a project's sprites", files.sprite_pixels, limits::SPRITE_PIXELS).ok()?;
    if let Some(ms) = ms {
        for frame in frames.iter_mut() {
            frame.1 = ms.unsigned_abs();
        }
    }
    for tag in get("animations").map(|table| table.table(log)).unwrap_or_default() {
        tags.push((tag.key.into(), frame_list(log, &tag, frames.len())?));
    }
    let plain = match get("frames").filter(|frames| frames.value.is_array()) {
        Some(list) => frame_list(log, list, frames.len())?,
        None => tags
            .iter()
            .find(|(tag, _)| tag.eq_ignore_ascii_case("idle"))
            .or(tags.first())
            .map_or((0..frames.len()).collect(), |(_, order)| order.clone()),
    };
    let stated = get("hitbox").and_then(|hitbox| hitbox.wholes(log, 0, 4096)).map(|[x, y, w, h]| Rect::new(x, y, w, h));
    let slice = slices.iter().find(|(name, _)| name.eq_ignore_ascii_case("hitbox")).or(slices.first());
    let sliced =
        |frame: usize| slice?.1.iter().rfind(|(from, _)| *from <= frame).or(slice?.1.first()).map(|&(_, rect)| rect);
    let tagged = tags.into_iter().map(|(tag, order)| (format!("{}-{}", item.key, tag.trim().replace(' ', "-")), order));
    let animations = [(item.key.to_owned(), plain)].into_iter().chain(tagged).map(|(text, frames)| Animation {
        name: name(log, item.place, &text),
        hitbox: stated.or_else(|| sliced(*frames.first()?)).filter(|hitbox| !hitbox.is_empty()),
        frames,
    });
    Some(Sheet { animations: animations.collect(), frames })
}

pub(super) fn font(files: &mut Files, item: &Item) -> Option<Font> {
    const KEYS: [&str; 3] = ["file", "size", "characters"];
    let own = item.table(&mut files.log);
    for own in own.iter().filter(|own| !KEYS.contains(&own.key)) {
        own.unknown(&mut files.log, "[font]", KEYS);
    }
    let get = |key: &str| own.iter().find(|own| own.key == key);
    let (file, size) =
        get("file").zip(get("size")).or_else(|| item.wrong(&mut files.log, "a table with `file` and `size`"))?;
    let image = image(files, file)?;
    let log = &mut files.log;
    let pitch = size.wholes(log, 3, Font::MAX_PITCH.x).map(|[w, h]| Point::new(w, h))?;
    let characters = get("characters")
        .and_then(|text| text.text(log))
        .map_or((' '..='~').collect(), |text| text.replace(['\n', '\r'], ""));
    // With no transparency, the colour of the first pixel is the paper.
    let paper =
        if image.pixels().iter().any(|pixel| pixel >> 24 < 128) { None } else { image.pixels().first().copied() };
    let is_ink = |pixel: &u32| pixel >> 24 >= 128 && Some(*pixel) != paper;
    let glyph = |cell: &Bitmap| -> Glyph {
        std::array::from_fn(|y| {
            if (y as i32) < pitch.y {
                cell.row(y as i32).iter().rfold(0, |bits, pixel| bits << 1 | u16::from(is_ink(pixel)))
            } else {
                0
            }
        })
    };
    Some(Font::custom(pitch, characters.chars().zip(cut(log, item, &image, pitch)?.iter().map(glyph)).collect()))
}
