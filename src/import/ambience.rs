//! The map properties that set the mood of a level: its music and its raster effects.

use std::path::Path;

use super::log::{Log, quoted};
use super::map::Map;
use crate::files::tidy;
use crate::import::reader::{Files, rebased};
use crate::kit::vocabulary::{self, Holds, Prop};
use crate::level::{Effects, Properties, Value};
use crate::math::{Fx, Name};
use crate::ppu::Color;
use crate::rom::RomBuilder;
use crate::rules::RulesVersion;

const MAX_COLORS: usize = 256;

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
pub(super) const DARKNESS: Prop =
    text("darkness", "The colour or gradient of light that is left where no lantern or `light` reaches. Rules 2.");

/// Returns those of a map's properties that have a meaning under these rules.
pub(crate) fn props(rules: RulesVersion) -> impl Iterator<Item = &'static Prop> + Clone {
    const FIRST: &[Prop] =
        &[MUSIC, LOOP_START, LOOP_END, SCRIPT, SKY, TINT, RIPPLE, RIPPLE_FROM, SWAP, CYCLE, CYCLE_TICKS];
    const LATER: &[Prop] = &[DARKNESS, vocabulary::LANTERN, vocabulary::DITHER, vocabulary::ACTORS];
    FIRST.iter().chain(if rules.has_later_map_properties() { LATER } else { &[] })
}

/// Whether a map has a script of ours. One from another engine may have a `script` in some other language.
pub(super) fn names_script(map: &Properties) -> bool {
    SCRIPT.text(map).to_lowercase().ends_with(".rhai")
}

/// Reads `#RRGGBB`, or `#AARRGGBB` as Tiled writes it.
pub(super) fn color(text: &str) -> Option<Color> {
    let digits = text.trim().trim_start_matches('#');
    if !matches!(digits.len(), 6 | 8) {
        return None;
    }
    u32::from_str_radix(digits, 16).ok().map(Color::hex)
}

/// Reads a property that is one colour, or a text that lists some.
fn colors(log: &mut Log, map: &Map, prop: Prop) -> Vec<Color> {
    if let Some(Value::Color(color)) = map.properties.get(prop.name) {
        // Tiled writes a colour that is unset as a transparent one.
        return if color.a > 0 { vec![color.with_alpha(255)] } else { Vec::new() };
    }
    let words = prop.text(&map.properties).split([' ', ',', ';', '\n', '\r', '\t']).filter(|word| !word.is_empty());
    let mut colors = Vec::new();
    for word in words.take(MAX_COLORS) {
        let Some(color) = color(word) else {
            let message = format!("the map's `{}` has {}, which is no colour such as #ff8800", prop.name, quoted(word));
            log.warn(map.place, message, "");
            return Vec::new();
        };
        colors.push(color);
    }
    colors
}

pub(super) fn effects(log: &mut Log, map: &Map) -> Effects {
    Effects {
        sky: colors(log, map, SKY),
        tint: colors(log, map, TINT),
        darkness: if map.rules.has_later_map_properties() { colors(log, map, DARKNESS) } else { Vec::new() },
        swap: colors(log, map, SWAP),
        cycle: colors(log, map, CYCLE),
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
    let seconds = |prop: Prop| {
        let seconds = prop.number(&map.properties);
        (seconds > Fx::ZERO).then(|| seconds.to_f64())
    };
    if let Some(path) = files.locate(map.place, "the song", reference, "the level is silent")
        && let Some((sound, name)) = files.sound(&path, [seconds(LOOP_START), seconds(LOOP_END)])
    {
        rom.music(name, &sound);
        return name;
    }
    Name::default()
}

/// Returns a manifest's defaults as one map is to inherit them. A file that is named in them is counted from the
/// manifest if it is there, and otherwise from each map.
pub(super) fn defaults_for(files: &Files, defaults: &Properties, map: &Path) -> Properties {
    let mut defaults = defaults.clone();
    if let Some(manifest) = files.manifest.as_ref().filter(|_| files.rules.resolves_files_from_their_holder()) {
        for prop in [MUSIC, SCRIPT] {
            let reference = prop.text(&defaults).trim();
            if !reference.is_empty() && files.source.has(&tidy(&manifest.with_file_name(reference))) {
                let reference = rebased(reference, manifest, map);
                defaults.set(prop.name, Value::Text(reference));
            }
        }
    }
    defaults
}
