//! A surface that writes an SVG document.

use quick_xml::escape::escape;

use super::style::{Align, Hue, Stroke, TextStyle};
use super::surface::Surface;
use crate::math::{Point, Rect};
use crate::ppu::{Color, Font};

/// Text of scale 1 gets this font size, which takes about the same room as the engine's own font.
const FONT_SIZE: i32 = 10;
/// SVG places text by its baseline, which is this far below the top of text of scale 1.
const BASELINE: i32 = 9;
/// No more of a label than this is drawn as shapes, since the rest would be off the page.
const MAX_SHAPED_CHARACTERS: usize = 128;

pub(super) struct Svg {
    document: String,
    /// With a font, letters are drawn as shapes, which need no fonts on the machine.
    font: Option<Font>,
}

impl Svg {
    /// Starts a document that is shown at `size`, and whose coordinates go up to `view`.
    pub(super) fn new(size: Point, view: Point, font: Option<Font>) -> Self {
        let geometry = format!(r#"width="{}" height="{}" viewBox="0 0 {} {}""#, size.x, size.y, view.x, view.y);
        let style = r#"font-family="Helvetica, Arial, sans-serif" stroke="none" xml:space="preserve""#;
        let mut svg = Self { document: String::new(), font };
        svg.push_line(&format!(r#"<svg xmlns="http://www.w3.org/2000/svg" {geometry} {style}>"#));
        svg
    }

    pub(super) fn finish(mut self) -> String {
        self.push_line("</svg>");
        self.document
    }

    fn push_line(&mut self, line: &str) {
        self.document.push_str(line);
        self.document.push('\n');
    }
}

impl Surface for Svg {
    fn rect(&mut self, Rect { x, y, w, h }: Rect, color: Color) {
        let fill = hex(color);
        let opacity = f64::from(color.a) / f64::from(u8::MAX);
        self.push_line(&format!(
            r#"<rect x="{x}" y="{y}" width="{w}" height="{h}" fill="{fill}" fill-opacity="{opacity:.2}"/>"#
        ));
    }

    fn label(&mut self, at: (i32, i32), text: &str, style: TextStyle) {
        let element = match &self.font {
            Some(font) => path_element(font, at, text, style),
            None => text_element(at, text, style),
        };
        self.push_line(&element);
    }

    fn line(&mut self, points: &[(f64, f64)], hue: Hue, stroke: Stroke) {
        let style = match stroke {
            Stroke::Solid(width) => format!(r#"stroke-width="{width}" stroke-linejoin="round" stroke-linecap="round""#),
            Stroke::Dashed => r#"stroke-width="0.75" stroke-dasharray="4 6""#.into(),
        };
        // The last point is written twice, because a line of one point would not show.
        let mut pairs = Vec::new();
        for (x, y) in points.iter().chain(points.last()) {
            pairs.push(format!("{x:.2},{y:.2}"));
        }
        let pairs = pairs.join(" ");
        let color = hex(hue.color());
        self.push_line(&format!(r#"<polyline fill="none" stroke="{color}" {style} points="{pairs}"/>"#));
    }
}

/// Writes a label as text, which the viewer sets in a font of its own.
fn text_element((x, top): (i32, i32), text: &str, style: TextStyle) -> String {
    let fill = hex(style.color);
    let anchor = match style.align {
        Align::Left => "start",
        Align::Center => "middle",
        Align::Right => "end",
    };
    let y = top + BASELINE * style.scale;
    let size = FONT_SIZE * style.scale;
    let text = escape(text.replace(is_unfit_for_xml, " "));
    format!(r#"<text x="{x}" y="{y}" font-size="{size}" text-anchor="{anchor}" fill="{fill}">{text}</text>"#)
}

/// Writes a label as a path, with a square for each dot of the engine's font.
fn path_element(font: &Font, (x, y): (i32, i32), text: &str, style: TextStyle) -> String {
    let mut path = String::from("M0 0");
    for (column, character) in text.chars().take(MAX_SHAPED_CHARACTERS).enumerate() {
        let rows = font.glyph(character).rows;
        let glyph_x = column as i32 * Font::PITCH.x;
        for dot in Rect::at(Point::ZERO, Font::PITCH).points() {
            let is_set = (rows[dot.y as usize] >> dot.x) & 1 == 1;
            if is_set {
                path += &format!("M{} {}h1v1h-1z", glyph_x + dot.x, dot.y);
            }
        }
    }
    let fill = hex(style.color);
    let left = style.left_edge(x, text);
    let scale = style.scale;
    format!(r#"<path fill="{fill}" transform="translate({left} {y}) scale({scale})" d="{path}"/>"#)
}

/// XML has no way to write most of these characters, even escaped.
fn is_unfit_for_xml(character: char) -> bool {
    character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}')
}

fn hex(Color { r, g, b, .. }: Color) -> String {
    format!("#{r:02x}{g:02x}{b:02x}")
}
