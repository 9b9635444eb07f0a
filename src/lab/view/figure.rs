//! Charts for slides. Both forms start as SVG, so they cannot drift apart.

use std::fmt::Write;

use quick_xml::escape::escape;

use super::surface::Type;
use super::{Hue, LARGE, PAPER, Plot, SCREEN, SLATE, SMALL, Stroke, Surface};
use crate::math::Rect;
use crate::ppu::{Color, Font};

const ZOOM: i32 = 2;
const MARGIN: i32 = 12;

pub(in crate::lab) struct Figure {
    pub title: String,
    pub subtitle: String,
    pub plots: Vec<Plot>,
}

struct Svg {
    text: String,
    /// With a font, letters are drawn as shapes, which need no fonts on the machine.
    font: Option<Font>,
}

fn paint(Color { r, g, b, .. }: Color) -> String {
    format!("#{r:02x}{g:02x}{b:02x}")
}

impl Surface for Svg {
    fn rect(&mut self, Rect { x, y, w, h }: Rect, color: Color) {
        let fill = paint(color);
        let opacity = f64::from(color.a) / 255.0;
        let _ = writeln!(
            self.text,
            r#"<rect x="{x}" y="{y}" width="{w}" height="{h}" fill="{fill}" fill-opacity="{opacity:.2}"/>"#
        );
    }

    fn label(&mut self, (x, y): (i32, i32), text: &str, style: Type) {
        let fill = paint(style.color);
        let scale = style.scale;
        let Some(font) = &self.font else {
            let anchor = ["start", "middle", "end"][style.align as usize];
            let y = y + 9 * scale;
            let size = 10 * scale;
            // XML has no way to write these, even escaped.
            let text = text.replace(|it: char| it.is_control() || matches!(it, '\u{fffe}' | '\u{ffff}'), " ");
            let place = format!(r#"x="{x}" y="{y}" font-size="{size}" text-anchor="{anchor}" fill="{fill}""#);
            let _ = writeln!(self.text, "<text {place}>{}</text>", escape(text));
            return;
        };
        let left = x - (style.width(text) - scale) * style.align / 2;
        let _ = write!(self.text, r#"<path fill="{fill}" transform="translate({left} {y}) scale({scale})" d="M0 0"#);
        for (character, column) in text.chars().take(128).zip(0..) {
            let rows = font.glyph(character);
            let dots = Rect::at((0, 0).into(), Font::PITCH).points().filter(|at| rows[at.y as usize] >> at.x & 1 == 1);
            for dot in dots {
                let _ = write!(self.text, "M{} {}h1v1h-1z", column * Font::PITCH.x + dot.x, dot.y);
            }
        }
        self.text.push_str("\"/>\n");
    }

    fn line(&mut self, points: &[(f64, f64)], hue: Hue, stroke: Stroke) {
        let style = match stroke {
            Stroke::Solid(width) => format!(r#"stroke-width="{width}" stroke-linejoin="round" stroke-linecap="round""#),
            Stroke::Dashed => r#"stroke-width="0.75" stroke-dasharray="4 6""#.into(),
        };
        // A line of one point would not show.
        let points = points.iter().chain(points.last()).map(|(x, y)| format!("{x:.2},{y:.2}"));
        let points = Vec::from_iter(points).join(" ");
        let color = paint(hue.color());
        let _ = writeln!(self.text, r#"<polyline fill="none" stroke="{color}" {style} points="{points}"/>"#);
    }
}

impl Figure {
    fn write(&self, font: Option<Font>) -> String {
        let view = SCREEN;
        let size = SCREEN * ZOOM;
        let root = format!(r#"width="{}" height="{}" viewBox="0 0 {} {}""#, size.x, size.y, view.x, view.y);
        let style = r#"font-family="Helvetica, Arial, sans-serif" stroke="none" xml:space="preserve""#;
        let mut svg = Svg { text: format!("<svg xmlns=\"http://www.w3.org/2000/svg\" {root} {style}>\n"), font };
        svg.rect(Rect::new(0, 0, view.x, view.y), PAPER);
        svg.label((MARGIN, 6), &self.title, LARGE);
        svg.label((MARGIN, 30), &self.subtitle, SMALL.color(SLATE));
        let pitch = (view.x - MARGIN) / self.plots.len().max(1) as i32;
        for (plot, column) in self.plots.iter().zip(0..) {
            plot.draw(&mut svg, Rect::new(MARGIN + column * pitch, 50, pitch - MARGIN, view.y - 56), f64::INFINITY);
        }
        svg.text + "</svg>\n"
    }

    pub(in crate::lab) fn svg(&self) -> String {
        self.write(None)
    }

    #[cfg(not(target_family = "wasm"))]
    pub(in crate::lab) fn bitmap(&self) -> crate::ppu::Bitmap {
        use resvg::{tiny_skia, usvg};

        let size = SCREEN * ZOOM;
        let tree = usvg::Tree::from_str(&self.write(Some(Font::built_in())), &Default::default(), &Default::default())
            .expect("the document holds only our own shapes and numbers");
        crate::ppu::Bitmap::from_frame(size, |frame| {
            if let Some(mut canvas) = tiny_skia::PixmapMut::from_bytes(frame, size.x as u32, size.y as u32) {
                resvg::render(&tree, tiny_skia::Transform::identity(), &mut canvas);
            }
        })
    }
}
