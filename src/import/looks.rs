//! The map properties for music, a script and raster effects.

use super::log::{Log, quoted};
use super::map::Map;
use crate::import::reader::Files;
use crate::kit::vocabulary::{Holds, Prop};
use crate::level::{Effects, Value};
use crate::math::{Fx, Name};
use crate::ppu::Color;
use crate::rom::RomBuilder;

const fn text(name: &'static str, doc: &'static str) -> Prop {
    Prop { name, holds: Holds::Text, doc }
}

const fn number(name: &'static str, default: f64, most: f64, doc: &'static str) -> Prop {
    Prop { name, holds: Holds::Number { default, least: 0.0, most }, doc }
}

const MUSIC: Prop = text("music", "A song: a file, or a name from the manifest's `[music]`. See [sound](sound.md).");
const LOOP_START: Prop =
    number("loop_start", 0.0, 86_400.0, "The second that a recorded song goes back to; 0 leaves it to the file.");
const LOOP_END: Prop = number("loop_end", 0.0, 86_400.0, "The second at which it goes back; 0 leaves it to the file.");
pub(super) const SCRIPT: Prop = text("script", "A `.rhai` file that runs with the level. See [scripts](scripts.md).");
const SKY: Prop = text(
    "sky",
    "Colours such as `#241a33 #52b4ea`, for a gradient from the top of the screen to the bottom, behind all layers.",
);
const TINT: Prop = text("tint", "A colour or a gradient that multiplies the picture.");
const RIPPLE: Prop = number("ripple", 0.0, 32.0, "How far the layers sway from side to side, line by line, in pixels.");
const RIPPLE_FROM: Prop =
    number("ripple_from", 0.0, 4e6, "The row of the map's pixels where the ripple starts, such as the top of a lake.");
const SWAP: Prop = text("swap", "Pairs of colours: the layers show the second of each in place of the first.");
const CYCLE: Prop = text("cycle", "Colours that take one another's places in turn, as for a waterfall.");
const CYCLE_TICKS: Prop = number("cycle_ticks", 8.0, 3600.0, "Ticks for each step of the cycle.");
pub(crate) const PROPS: &[Prop] =
    &[MUSIC, LOOP_START, LOOP_END, SCRIPT, SKY, TINT, RIPPLE, RIPPLE_FROM, SWAP, CYCLE, CYCLE_TICKS];

/// `#RRGGBB`, or `#AARRGGBB` as Tiled writes it.
pub(super) fn color(text: &str) -> Option<Color> {
    let digits = text.trim().trim_start_matches('#');
    u32::from_str_radix(digits, 16).ok().filter(|_| matches!(digits.len(), 6 | 8)).map(Color::hex)
}

pub(super) fn effects(log: &mut Log, map: &Map) -> Effects {
    let mut colors = |prop: Prop| match map.properties.get(prop.name) {
        Some(Value::Color(color)) => Vec::from_iter((color.a > 0).then(|| color.with_alpha(255))),
        _ => {
            let words = prop
                .text(&map.properties)
                .split([' ', ',', ';', '\n', '\r', '\t'])
                .filter(|word| !word.is_empty())
                .take(256);
            words.map(|word| color(word).ok_or(word)).collect::<Result<_, _>>().unwrap_or_else(|word| {
                log.warn(
                    map.place,
                    format!("the map's `{}` has {}, which is no colour such as #ff8800", prop.name, quoted(word)),
                    "",
                );
                Vec::new()
            })
        }
    };
    Effects {
        sky: colors(SKY),
        tint: colors(TINT),
        swap: colors(SWAP),
        cycle: colors(CYCLE),
        ripple: RIPPLE.number(&map.properties),
        ripple_from: RIPPLE_FROM.number(&map.properties).round() - map.bounds.y,
        cycle_ticks: CYCLE_TICKS.number(&map.properties).round().unsigned_abs().into(),
    }
}

/// Puts the map's song in the ROM unless it is there, and gives its name.
pub(super) fn music(files: &mut Files, map: &Map, rom: &mut RomBuilder) -> Name {
    let reference = MUSIC.text(&map.properties).trim();
    if reference.is_empty() || rom.contents().sounds.songs().any(|song| *song == reference) {
        return reference.into();
    }
    let points = [LOOP_START, LOOP_END]
        .map(|prop| Some(prop.number(&map.properties)).filter(|&seconds| seconds > Fx::ZERO).map(Fx::to_f64));
    let song = files
        .locate(map.place, "the song", reference, "the level is silent")
        .and_then(|path| files.sound(&path, points));
    song.inspect(|(sound, name)| rom.music(*name, sound)).map(|(_, name)| name).unwrap_or_default()
}
