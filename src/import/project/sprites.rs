//! Reads the manifest's `[sprites]`. Each is an Aseprite file, or an image that is cut into frames of one size.

use std::collections::BTreeMap;
use std::path::Path;

use super::table::{Item, check_keys, checked_name, find};
use crate::import::bake::shrunk;
use crate::import::images::{Aseprite, Frame, Slice, Tag, is_aseprite};
use crate::import::limits::{ANIMATION_FRAMES, SPRITE_PIXELS};
use crate::import::log::{Log, quoted};
use crate::import::reader::Files;
use crate::math::{Name, Point, Rect};
use crate::ppu::Bitmap;
use crate::rom::{Clip, RomBuilder};

pub(super) const KEYS: [&str; 7] = ["file", "size", "frames", "ms", "hitbox", "animations", "strikes"];
/// The name of the Aseprite slice that marks where a frame hits.
const STRIKE_SLICE: &str = "strike";
const DEFAULT_FRAME_MS: u32 = 100;
const MAX_FRAME_MS: i32 = 600_000;
/// The greatest number of pixels that `size` or `hitbox` may state.
const MAX_SIDE: i32 = 4096;

struct Animation {
    name: Name,
    /// Indices into the sheet's frames, in the order in which they play.
    frames: Vec<usize>,
    hitbox: Option<Rect>,
    /// How long each frame shows, if the animation has a speed of its own.
    frame_ms: Option<u32>,
}

/// A sprite's frames, and the animations that are made of them. The first animation has the sprite's own name.
pub(in crate::import) struct Sheet {
    frames: Vec<Frame>,
    animations: Vec<Animation>,
    /// The part that hits, for each frame that has one.
    strikes: BTreeMap<usize, Rect>,
}

impl Sheet {
    /// Reads one entry of `[sprites]`, which is a file's name or a table of settings.
    pub(super) fn read(files: &mut Files, item: &Item) -> Option<Self> {
        let settings =
            if item.value.is_str() { vec![Item { key: "file", ..*item }] } else { item.table(&mut files.log) };
        check_keys(&mut files.log, &settings, "a sprite", &KEYS);
        let file = item.require(&mut files.log, find(&settings, "file"), "a file, or a table with `file`")?;
        let path = file.required_file(files, "the sprite")?;
        let frame_ms = find(&settings, "ms").and_then(|ms| ms.integer(&mut files.log, 1, MAX_FRAME_MS));

        let mut art = read_art(files, item, &settings, &path)?;
        for frame in &mut art.frames {
            files.sprite_pixels += frame.bitmap.bounds().area();
            if let Some(ms) = frame_ms {
                frame.milliseconds = ms.unsigned_abs();
            }
        }
        let log = &mut files.log;
        log.limit(item.place, "pixels in a project's sprites", files.sprite_pixels, SPRITE_PIXELS).ok()?;

        let mut speeds = vec![None; 1 + art.tags.len()];
        if let Some(animations) = find(&settings, "animations") {
            for animation in animations.table(log) {
                let (frames, frame_ms) = read_animation(log, &animation, art.frames.len())?;
                art.tags.push(Tag { name: animation.key.into(), frames });
                speeds.push(frame_ms);
            }
        }
        let mut strikes =
            if files.rules.has_adventure_properties() { take_strike_slice(&mut art) } else { BTreeMap::new() };
        if let Some(stated) = find(&settings, "strikes") {
            strikes.extend(stated.table(log).iter().filter_map(|strike| read_strike(log, strike, art.frames.len())));
        }
        let mut animations = make_animations(log, item, &settings, &art)?;
        for (animation, frame_ms) in animations.iter_mut().zip(speeds) {
            animation.frame_ms = frame_ms;
        }
        Some(Self { frames: art.frames, animations, strikes })
    }

    pub(in crate::import) fn names(&self) -> impl Iterator<Item = Name> {
        self.animations.iter().map(|animation| animation.name)
    }

    /// Puts the animations in the ROM under their names.
    ///
    /// `poses` are the names of the stock hero's poses. A sprite called `hero` takes them all, so that the stock hero
    /// never shows in a game that has its own.
    pub(in crate::import) fn install(&self, rom: &mut RomBuilder, shrink: i32, poses: &[Name]) {
        let mut stills = Vec::new();
        for frame in &self.frames {
            let picture = rom.add(&shrunk(frame.bitmap.clone(), shrink));
            stills.push((picture, frame.milliseconds));
        }
        for animation in &self.animations {
            let timed = |&frame: &usize| {
                let (still, own_ms) = stills[frame];
                (still, animation.frame_ms.unwrap_or(own_ms))
            };
            let frames: Vec<_> = animation.frames.iter().map(timed).collect();
            let Some(picture) = rom.animate(&frames) else { continue };
            let milliseconds = frames.iter().map(|&(_, ms)| u64::from(ms)).sum();
            let strikes = animation.frames.iter().map(|frame| self.strikes.get(frame).copied()).collect();
            rom.contents().clips.insert(picture, Clip { milliseconds, strikes });
            if let Some(hitbox) = animation.hitbox {
                rom.contents().hitboxes.insert(picture, hitbox);
            }
            if animation.name == "hero" {
                for &pose in poses {
                    rom.name(pose, picture);
                }
            }
            rom.name(animation.name, picture);
        }
    }
}

/// Reads a sprite's file. A plain image is treated as an Aseprite file that has no tags and no slices.
fn read_art(files: &mut Files, item: &Item, settings: &[Item], path: &Path) -> Option<Aseprite> {
    let (bytes, place) = files.read(path).ok()?;
    if !is_aseprite(&bytes) {
        let image = files.image(path, None).ok()?;
        let frames = cut_into_frames(&mut files.log, item, settings, &image)?;
        return Some(Aseprite { frames, tags: Vec::new(), slices: Vec::new() });
    }
    match Aseprite::read(&bytes, ANIMATION_FRAMES, SPRITE_PIXELS, files.rules) {
        Ok(art) => Some(art),
        Err(cause) => {
            files.log.error(place, format!("the image cannot be read: {cause}"), "");
            None
        }
    }
}

/// Cuts a plain image into frames of the stated `size`, or else into one row of as many as `frames` says.
fn cut_into_frames(log: &mut Log, item: &Item, settings: &[Item], image: &Bitmap) -> Option<Vec<Frame>> {
    // `frames` is either a count or a list, and only a count matters here.
    let count_item = find(settings, "frames").filter(|frames| !frames.value.is_array());
    let count = count_item.and_then(|count| count.integer(log, 1, ANIMATION_FRAMES as i32));
    let size = if let Some(size) = find(settings, "size") {
        let [width, height] = size.integers(log, 1, MAX_SIDE)?;
        Point::new(width, height)
    } else {
        let columns = if count_item.is_some() { count? } else { 1 };
        Point::new((image.size().x / columns).max(1), image.size().y.max(1))
    };

    let mut cells = cut_into_cells(log, item, image, size)?;
    if let Some(count) = count {
        cells.truncate(count as usize);
    }
    Some(cells.into_iter().map(|bitmap| Frame { bitmap, milliseconds: DEFAULT_FRAME_MS }).collect())
}

/// Cuts an image into cells of one size, row by row. It is an error if any pixels are left over.
pub(super) fn cut_into_cells(log: &mut Log, item: &Item, image: &Bitmap, size: Point) -> Option<Vec<Bitmap>> {
    let whole = image.size();
    let grid = whole.cell(size);
    if grid.times(size) != whole || grid.x * grid.y > ANIMATION_FRAMES as i32 {
        let message = format!(
            "the image of {} is {}×{}, which is not up to {ANIMATION_FRAMES} whole frames of {}×{}",
            quoted(item.key),
            whole.x,
            whole.y,
            size.x,
            size.y
        );
        log.error(item.place, message, "");
        return None;
    }
    let mut cells = Vec::new();
    for cell in Rect::at(Point::ZERO, grid).points() {
        let corner = cell.times(size);
        cells.push(Bitmap::from_pixel_fn(size, |at| image.pixel(corner + at)));
    }
    Some(cells)
}

/// Reads an animation: a list of frames, or a table with that as `frames` and the time of each as `ms`.
fn read_animation(log: &mut Log, item: &Item, frame_count: usize) -> Option<(Vec<usize>, Option<u32>)> {
    if !item.value.is_table() {
        return Some((read_frame_list(log, item, frame_count)?, None));
    }
    let settings = item.table(log);
    check_keys(log, &settings, "an animation", &["frames", "ms"]);
    let frames = item.require(log, find(&settings, "frames"), "a list of frames, or a table with `frames`")?;
    let frame_ms = find(&settings, "ms").and_then(|ms| ms.integer(log, 1, MAX_FRAME_MS));
    Some((read_frame_list(log, &frames, frame_count)?, frame_ms.map(i32::unsigned_abs)))
}

/// Reads one entry of `strikes`, whose key is the number of a frame.
fn read_strike(log: &mut Log, item: &Item, frame_count: usize) -> Option<(usize, Rect)> {
    let Some(frame) = item.key.parse().ok().filter(|&frame| frame < frame_count) else {
        log.error(
            item.place,
            format!("{} is not the number of a frame, from 0 to {}", quoted(item.key), frame_count - 1),
            "",
        );
        return None;
    };
    let [x, y, width, height] = item.integers(log, -MAX_SIDE, MAX_SIDE)?;
    item.require(
        log,
        (width > 0 && height > 0).then_some((frame, Rect::new(x, y, width, height))),
        "x, y, and a width and a height above 0",
    )
}

/// Takes the slice that marks strikes out of an Aseprite file, so that it is not taken for the hitbox. A frame hits if
/// the slice lies on the picture in it.
fn take_strike_slice(art: &mut Aseprite) -> BTreeMap<usize, Rect> {
    let mut strikes = BTreeMap::new();
    for slice in art.slices.extract_if(.., |slice| slice.name.eq_ignore_ascii_case(STRIKE_SLICE)) {
        for (number, frame) in art.frames.iter().enumerate() {
            let bounds = slice.bounds_since_first_key(number).filter(|bounds| bounds.overlaps(frame.bitmap.bounds()));
            strikes.extend(bounds.map(|bounds| (number, bounds.intersection(frame.bitmap.bounds()))));
        }
    }
    strikes
}

/// Reads a list of at least one frame, each numbered below `frame_count`.
fn read_frame_list(log: &mut Log, item: &Item, frame_count: usize) -> Option<Vec<usize>> {
    const EXPECTED: &str = "a list of frames, counted from 0";
    let mut frames = Vec::new();
    for element in item.list(log).iter().take(ANIMATION_FRAMES) {
        let frame = element.integer(log, 0, frame_count as i32 - 1);
        frames.push(item.require(log, frame, EXPECTED)? as usize);
    }
    if frames.is_empty() {
        item.report_expected(log, EXPECTED);
        return None;
    }
    Some(frames)
}

/// Makes the animation that has the sprite's own name, and then one called `sprite-tag` for each tag.
fn make_animations(log: &mut Log, item: &Item, settings: &[Item], art: &Aseprite) -> Option<Vec<Animation>> {
    let main_frames = match find(settings, "frames") {
        Some(list) if list.value.is_array() => read_frame_list(log, &list, art.frames.len())?,
        _ => default_frames(art),
    };
    let mut stated_hitbox = None;
    if let Some(hitbox) = find(settings, "hitbox")
        && let Some([x, y, width, height]) = hitbox.integers(log, 0, MAX_SIDE)
    {
        stated_hitbox = Some(Rect::new(x, y, width, height));
    }

    let mut make = |name: &str, frames: Vec<usize>| {
        let hitbox = stated_hitbox.or_else(|| hitbox_from_slices(&art.slices, &frames));
        let hitbox = hitbox.filter(|hitbox| !hitbox.is_empty());
        Animation { name: checked_name(log, item.place, name), frames, hitbox, frame_ms: None }
    };
    let mut animations = vec![make(item.key, main_frames)];
    for tag in &art.tags {
        let name = format!("{}-{}", item.key, tag.name.trim().replace(' ', "-"));
        animations.push(make(&name, tag.frames.clone()));
    }
    Some(animations)
}

/// Returns the frames of the tag `idle`, or else those of the first tag, or else all of them.
fn default_frames(art: &Aseprite) -> Vec<usize> {
    let idle = art.tags.iter().find(|tag| tag.name.eq_ignore_ascii_case("idle"));
    match idle.or(art.tags.first()) {
        Some(tag) => tag.frames.clone(),
        None => (0..art.frames.len()).collect(),
    }
}

/// Returns the slice `hitbox`, or else the first slice, as it is in an animation's first frame.
fn hitbox_from_slices(slices: &[Slice], frames: &[usize]) -> Option<Rect> {
    let named = slices.iter().find(|slice| slice.name.eq_ignore_ascii_case("hitbox"));
    let slice = named.or(slices.first())?;
    slice.bounds_in(*frames.first()?)
}
