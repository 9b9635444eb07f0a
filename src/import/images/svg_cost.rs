//! Estimates the work of drawing an SVG before any of it is done, since a few lines can ask for hours and gigabytes.

use resvg::usvg::{ClipPath, Group, Mask, Node, Paint, Path, Transform, Tree};

use crate::import::limits;

// In pixels' worth of work.
const NODE: f32 = 2000.0;
const SEGMENT: f32 = 100.0;
/// For each pixel of a buffer that is set aside, so that the limit on work bounds memory too.
const BUFFER: f32 = 4.0;
/// For each pixel of each step of a filter.
const FILTER: f32 = 16.0;

/// What is left to spend. Each method gives `None` once that runs out.
struct Allowance(f64);

pub(super) fn is_affordable(tree: &Tree) -> bool {
    let canvas = tree.size().width() * tree.size().height();
    Allowance(limits::SVG_PAINTED_PIXELS as f64).group(tree.root(), 1.0, canvas).is_some()
}

/// The most that a transform stretches any length.
fn stretch(transform: Transform) -> f32 {
    let (x, y) = transform.get_scale();
    x.max(y)
}

impl Allowance {
    fn spend(&mut self, pixels: f32) -> Option<()> {
        self.0 -= f64::from(pixels);
        (self.0 >= 0.0).then_some(())
    }

    /// `canvas` is the area that drawing is clipped to.
    fn group(&mut self, group: &Group, scale: f32, mut canvas: f32) -> Option<()> {
        let scale = scale * stretch(group.transform());
        self.spend(NODE)?;
        if let Some(bounds) = group.layer_bounding_box().filter(|_| group.should_isolate()) {
            let steps: usize = group.filters().iter().map(|filter| filter.nodes().iter().len()).sum();
            // A filter may read from two canvases away on each side.
            canvas =
                (bounds.width() * bounds.height() * scale * scale).min(canvas * if steps > 0 { 25.0 } else { 1.0 });
            self.spend(canvas * (BUFFER + FILTER * steps as f32))?;
        }
        let clips = std::iter::successors(group.clip_path(), |clip| clip.clip_path()).map(ClipPath::root);
        let masks = std::iter::successors(group.mask(), |mask| mask.mask()).map(Mask::root);
        for root in clips.chain(masks) {
            self.spend(canvas * BUFFER)?;
            self.group(root, scale, canvas)?;
        }
        group.children().iter().try_for_each(|node| match node {
            Node::Group(group) => self.group(group, scale, canvas),
            Node::Path(path) => self.path(path, scale, canvas),
            _ => self.spend(canvas),
        })
    }

    fn path(&mut self, path: &Path, scale: f32, canvas: f32) -> Option<()> {
        let area = path.stroke_bounding_box().map_or(0.0, |bounds| bounds.width() * bounds.height());
        let points = path.data().points();
        let dashes = path.stroke().and_then(|stroke| stroke.dasharray()).map_or(0.0, |dashes| {
            let length: f32 = points.windows(2).map(|ends| ends[0].distance(ends[1])).sum();
            length * dashes.len() as f32 / dashes.iter().sum::<f32>()
        });
        self.spend(NODE + (area * scale * scale).min(canvas) + SEGMENT * (points.len() as f32 + dashes))?;
        for paint in path.fill().map(|fill| fill.paint()).into_iter().chain(path.stroke().map(|line| line.paint())) {
            if let Paint::Pattern(pattern) = paint {
                let scale = scale * stretch(pattern.transform());
                let tile = pattern.rect().width() * pattern.rect().height() * scale * scale;
                self.spend(tile * BUFFER)?;
                self.group(pattern.root(), scale, tile)?;
            }
        }
        Some(())
    }
}
