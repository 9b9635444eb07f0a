//! Aseprite's blend modes, on pixels whose colours are not multiplied by their alpha.
//!
//! The formulas for the colours are those of the W3C's *Compositing and Blending*, with three plain sums added.

/// Red, green, blue and alpha.
pub(super) type Rgba = [u8; 4];
/// A colour with channels from 0 to 1.
type Rgb = [f64; 3];
/// It is given a channel of the back, and then the same of the front.
type Mix = fn(f64, f64) -> f64;

#[derive(Clone, Copy)]
pub(super) enum Mode {
    Normal,
    /// It treats each channel alike.
    Separable(Mix),
    Hue,
    Saturation,
    Color,
    Luminosity,
}

/// The separable modes, by their numbers in a file.
const SEPARABLE: [(u16, Mix); 14] = [
    (1, |back, front| back * front),
    (2, screen),
    (3, |back, front| hard_light(front, back)),
    (4, f64::min),
    (5, f64::max),
    (6, |back, front| divide(back, 1.0 - front)),
    (7, |back, front| 1.0 - divide(1.0 - back, front)),
    (8, hard_light),
    (9, soft_light),
    (10, |back, front| (back - front).abs()),
    (11, |back, front| back + front - 2.0 * back * front),
    (16, |back, front| back + front),
    (17, |back, front| back - front),
    (18, divide),
];

impl Mode {
    pub(super) fn numbered(number: u16) -> Option<Self> {
        match number {
            0 => Some(Self::Normal),
            12 => Some(Self::Hue),
            13 => Some(Self::Saturation),
            14 => Some(Self::Color),
            15 => Some(Self::Luminosity),
            _ => SEPARABLE.iter().find(|(known, _)| *known == number).map(|&(_, mix)| Self::Separable(mix)),
        }
    }

    pub(super) fn needs_color(self) -> bool {
        !matches!(self, Self::Normal | Self::Separable(_))
    }

    fn mix(self, back: Rgb, front: Rgb) -> Rgb {
        match self {
            Self::Normal => front,
            Self::Separable(mix) => std::array::from_fn(|channel| mix(back[channel], front[channel])),
            Self::Hue => with_luminosity(with_saturation(front, saturation(back)), luminosity(back)),
            Self::Saturation => with_luminosity(with_saturation(back, saturation(front)), luminosity(back)),
            Self::Color => with_luminosity(front, luminosity(back)),
            Self::Luminosity => with_luminosity(back, luminosity(front)),
        }
    }
}

fn screen(back: f64, front: f64) -> f64 {
    back + front - back * front
}

fn divide(back: f64, front: f64) -> f64 {
    if back == 0.0 { 0.0 } else { (back / front).min(1.0) }
}

fn hard_light(back: f64, front: f64) -> f64 {
    if front <= 0.5 { 2.0 * back * front } else { screen(back, 2.0 * front - 1.0) }
}

fn soft_light(back: f64, front: f64) -> f64 {
    let lightest = if back <= 0.25 { ((16.0 * back - 12.0) * back + 4.0) * back } else { back.sqrt() };
    let reach = if front <= 0.5 { back * (1.0 - back) } else { lightest - back };
    back + (2.0 * front - 1.0) * reach
}

fn luminosity([r, g, b]: Rgb) -> f64 {
    0.3 * r + 0.59 * g + 0.11 * b
}

fn least([r, g, b]: Rgb) -> f64 {
    r.min(g).min(b)
}

fn saturation(color @ [r, g, b]: Rgb) -> f64 {
    r.max(g).max(b) - least(color)
}

fn with_saturation(color: Rgb, wanted: f64) -> Rgb {
    let own = saturation(color);
    color.map(|channel| if own > 0.0 { (channel - least(color)) * wanted / own } else { 0.0 })
}

/// A colour that is then out of range is drawn towards the grey of the same luminosity.
fn with_luminosity(color: Rgb, wanted: f64) -> Rgb {
    let shifted = color.map(|channel| channel + wanted - luminosity(color));
    let darkest = least(shifted);
    let brightest = darkest + saturation(shifted);
    let share = if darkest < 0.0 {
        wanted / (wanted - darkest)
    } else if brightest > 1.0 {
        (1.0 - wanted) / (brightest - wanted)
    } else {
        1.0
    };
    shifted.map(|channel| wanted + (channel - wanted) * share)
}

/// Multiplies two shares that are written from 0 to 255.
pub(super) fn times(a: u8, b: u8) -> u8 {
    ((u32::from(a) * u32::from(b) + 127) / 255) as u8
}

/// Lays one pixel over another.
fn over(back: Rgba, front: Rgba, opacity: u8) -> Rgba {
    let front_alpha = times(front[3], opacity);
    if back[3] == 0 {
        return [front[0], front[1], front[2], front_alpha];
    }
    let alpha = front_alpha + (back[3] - times(back[3], front_alpha));
    let channel = |index: usize| {
        let difference = i32::from(front[index]) - i32::from(back[index]);
        (i32::from(back[index]) + difference * i32::from(front_alpha) / i32::from(alpha)) as u8
    };
    [channel(0), channel(1), channel(2), alpha]
}

/// Goes some share of the way from one pixel to another.
fn towards(from: Rgba, to: Rgba, share: u8) -> Rgba {
    std::array::from_fn(|index| {
        let way = (f64::from(to[index]) - f64::from(from[index])) * f64::from(share) / 255.0;
        (f64::from(from[index]) + way).round() as u8
    })
}

pub(super) fn blend(mode: Mode, back: Rgba, front: Rgba, opacity: u8) -> Rgba {
    let plain = over(back, front, opacity);
    if matches!(mode, Mode::Normal) || back[3] == 0 || front[3] == 0 {
        return plain;
    }
    let color = |[r, g, b, _]: Rgba| [r, g, b].map(|channel| f64::from(channel) / 255.0);
    let [r, g, b] = mode.mix(color(back), color(front)).map(|channel| (channel * 255.0).round() as u8);
    let mixed = over(back, [r, g, b, front[3]], opacity);
    // Aseprite lets the mode count for as much as the back is opaque, and then again for as much as both are.
    let halfway = towards(plain, mixed, back[3]);
    towards(halfway, mixed, times(back[3], times(front[3], opacity)))
}
