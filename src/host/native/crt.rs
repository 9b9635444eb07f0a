//! The CRT look: a dark gap under each line of the picture, and a mask of red, green and blue stripes.
//! The picture is not brightened to make up for them, since that would clip light colours and change their hue.
//!
//! `enlarge` works it out on the processor, `blit` on the GPU, and `web/page/crt.js` in a browser.

/// The share of each line's height that is the gap.
pub(super) const GAP: f32 = 0.35;
/// How much of the light the gap takes away.
pub(super) const GAP_DARKNESS: f32 = 0.4;
/// How much of each of the other two colours a stripe lets through.
pub(super) const MASK: f32 = 0.85;

/// Returns how much of the picture lies in gaps, from its top down to some number of lines.
fn gaps_above(lines: f32) -> f32 {
    lines.floor() * GAP + (lines.fract() - (1.0 - GAP)).max(0.0)
}

/// Returns the brightness of a row of the window that shows the picture between two heights, in lines. Taking the mean over
/// the row keeps the lines even at any size of window.
pub(super) fn row_brightness(top: f32, bottom: f32) -> f32 {
    1.0 - GAP_DARKNESS * (gaps_above(bottom) - gaps_above(top)) / (bottom - top)
}

#[cfg(test)]
#[test]
fn a_line_loses_the_same_light_at_every_size() {
    for rows in [1.0, 2.0, 3.0, 4.5] {
        let brightness = (0..18).map(|row| row_brightness(row as f32 / rows, (row + 1) as f32 / rows));
        assert!((brightness.sum::<f32>() / 18.0 - 0.86).abs() < 1e-4, "{rows} rows to a line");
    }
    assert_eq!(
        [row_brightness(0.0, 0.25), row_brightness(0.75, 1.0)].map(|light| (light * 100.0).round()),
        [100.0, 60.0]
    );
}
