//! Charts for slides, as SVG or as a bitmap. Both forms start as SVG, so they cannot drift apart.

use super::plot::Plot;
use super::style::{LARGE, PAPER, SCREEN, SLATE, SMALL};
use super::surface::Surface;
use super::svg::Svg;
use crate::math::{Point, Rect};
use crate::ppu::Font;

/// A figure is laid out like the lab's screen, and shown this many times as large.
const ZOOM: i32 = 2;
const MARGIN: i32 = 12;
const PLOTS_TOP: i32 = 50;
const PLOTS_HEIGHT: i32 = SCREEN.y - 56;

/// A page of plots side by side, under a title.
pub(in crate::lab) struct Figure {
    pub title: String,
    pub subtitle: String,
    pub plots: Vec<Plot>,
}

impl Figure {
    pub(in crate::lab) fn svg(&self) -> String {
        self.write(None)
    }

    #[cfg(not(target_family = "wasm"))]
    pub(in crate::lab) fn bitmap(&self) -> crate::ppu::Bitmap {
        use resvg::{tiny_skia, usvg};

        let size = SCREEN * ZOOM;
        let document = self.write(Some(Font::built_in()));
        let tree = usvg::Tree::from_str(&document, &Default::default(), &Default::default())
            .expect("the document holds only our own shapes and numbers");
        crate::ppu::Bitmap::from_frame(size, |frame| {
            if let Some(mut canvas) = tiny_skia::PixmapMut::from_bytes(frame, size.x as u32, size.y as u32) {
                resvg::render(&tree, tiny_skia::Transform::identity(), &mut canvas);
            }
        })
    }

    fn write(&self, font: Option<Font>) -> String {
        let mut svg = Svg::new(SCREEN * ZOOM, SCREEN, font);
        svg.rect(Rect::at(Point::ZERO, SCREEN), PAPER);
        svg.label((MARGIN, 6), &self.title, LARGE);
        svg.label((MARGIN, 30), &self.subtitle, SMALL.color(SLATE));
        let pitch = (SCREEN.x - MARGIN) / self.plots.len().max(1) as i32;
        for (column, plot) in self.plots.iter().enumerate() {
            let area = Rect::new(MARGIN + column as i32 * pitch, PLOTS_TOP, pitch - MARGIN, PLOTS_HEIGHT);
            plot.draw(&mut svg, area, f64::INFINITY);
        }
        svg.finish()
    }
}
