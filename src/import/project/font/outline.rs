//! Draws the letters of a TrueType or OpenType font as pixels, once, when the game is loaded.

use resvg::tiny_skia::{FillRule, Mask, PathBuilder, Transform};
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{DrawSettings, HintingInstance, OutlineGlyph, OutlinePen, Target};
use skrifa::{FontRef, MetadataProvider};

use super::{FontError, MAX_GLYPHS};
use crate::ppu::{Face, Font, Glyph};

/// A pixel is set if the letter covers this much of it, out of 255. It is below a half so that thin strokes stay whole.
const COVERED: u8 = 112;

/// Collects an outline as a path, with y turned to point downwards.
struct Pen(PathBuilder);

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, -y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, -y);
    }

    fn quad_to(&mut self, control_x: f32, control_y: f32, x: f32, y: f32) {
        self.0.quad_to(control_x, -control_y, x, -y);
    }

    fn curve_to(&mut self, first_x: f32, first_y: f32, second_x: f32, second_y: f32, x: f32, y: f32) {
        self.0.cubic_to(first_x, -first_y, second_x, -second_y, x, -y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}

/// Draws one letter, with its baseline `ascent` rows down. It gives `None` if the font's outline is damaged.
fn draw_glyph(outline: &OutlineGlyph, settings: DrawSettings, advance: f32, ascent: i32, height: i32) -> Option<Glyph> {
    let mut pen = Pen(PathBuilder::new());
    let adjusted = outline.draw(settings, &mut pen).ok()?;
    let advance = adjusted.advance_width.unwrap_or(advance).round() as i32;
    let mut glyph = Glyph { advance: advance.clamp(0, 2 * Font::MAX_SIDE), ..Glyph::default() };
    // A space has no path.
    let Some(path) = pen.0.finish() else { return Some(glyph) };
    let overhang = (-path.bounds().left()).round().max(0.0);
    let mut mask = Mask::new(Font::MAX_SIDE as u32, height as u32)?;
    mask.fill_path(&path, FillRule::Winding, true, Transform::from_translate(overhang, ascent as f32));
    for (row, coverage) in glyph.rows.iter_mut().zip(mask.data().chunks(Font::MAX_SIDE as usize)) {
        *row = coverage.iter().rfold(0, |bits, &covered| bits << 1 | u32::from(covered >= COVERED));
    }
    Some(glyph)
}

/// Draws all letters of a font at a size in pixels. Hinting fits them to the grid, as a screen with no grey needs.
pub(crate) fn draw(bytes: &[u8], pixels: i32) -> Result<Face, FontError> {
    let font = FontRef::from_index(bytes, 0)?;
    let size = Size::new(pixels as f32);
    let metrics = font.metrics(size, LocationRef::default());
    let ascent = (metrics.ascent.round() as i32).clamp(1, 2 * Font::MAX_SIDE);
    let height = ascent + ((-metrics.descent).round() as i32).clamp(0, Font::MAX_SIDE);
    if height > Font::MAX_SIDE {
        return Err(FontError::TooHigh(height));
    }

    let outlines = font.outline_glyphs();
    let advances = font.glyph_metrics(size, LocationRef::default());
    let hinting = HintingInstance::new(&outlines, size, LocationRef::default(), Target::Mono).ok();
    let mut glyphs = Vec::new();
    for (count, (code, id)) in font.charmap().mappings().enumerate() {
        if count == MAX_GLYPHS {
            return Err(FontError::TooMany);
        }
        let Some((character, outline)) = char::from_u32(code).zip(outlines.get(id)) else { continue };
        let settings = match &hinting {
            Some(hinting) => DrawSettings::hinted(hinting, false),
            None => DrawSettings::unhinted(size, LocationRef::default()),
        };
        let glyph = draw_glyph(&outline, settings, advances.advance_width(id).unwrap_or(0.0), ascent, height);
        glyphs.extend(glyph.map(|glyph| (character, glyph)));
    }
    if glyphs.is_empty() {
        return Err(FontError::Empty);
    }
    Ok(Face { glyphs, height, ascent, fixed_advance: None })
}
