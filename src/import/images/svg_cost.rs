//! Estimates the work of drawing an SVG before any of it is done, since a few lines can ask for hours and gigabytes.
//!
//! The unit of cost is the work of painting one pixel.

use resvg::usvg::{ClipPath, Group, Mask, Node, Paint, Path, Transform, Tree};

use crate::import::limits;

/// The cost of any group or path, however small it is.
const NODE_COST: f32 = 2000.0;
/// The cost of each point and each dash of a path.
const SEGMENT_COST: f32 = 100.0;
/// The cost of each pixel of a buffer that is set aside. With it, the limit on work bounds memory too.
const BUFFER_COST: f32 = 4.0;
/// The cost of each pixel in each step of a filter.
const FILTER_COST: f32 = 16.0;
/// A filter may read from two canvases away on each side, which makes a square of five by five.
const FILTER_CANVASES: f32 = 25.0;

pub(super) fn is_affordable(tree: &Tree) -> bool {
    let canvas = tree.size().width() * tree.size().height();
    let mut budget = Budget { left: limits::SVG_PAINTED_PIXELS as f64 };
    budget.spend_on_group(tree.root(), 1.0, canvas).is_ok()
}

/// The estimate stops as soon as the budget runs out, because the walk through the tree may itself be very long.
struct OverBudget;

/// In the methods, `scale` is how much the drawing is enlarged, and `canvas` is the area that it is clipped to.
struct Budget {
    left: f64,
}

impl Budget {
    fn spend(&mut self, cost: f32) -> Result<(), OverBudget> {
        self.left -= f64::from(cost);
        // A cost that is not a number fails this test too.
        if self.left >= 0.0 { Ok(()) } else { Err(OverBudget) }
    }

    fn spend_on_group(&mut self, group: &Group, scale: f32, mut canvas: f32) -> Result<(), OverBudget> {
        let scale = scale * max_stretch(group.transform());
        self.spend(NODE_COST)?;
        // An isolated group is drawn in a buffer of its own, which becomes the canvas of its children.
        if let Some(bounds) = group.layer_bounding_box()
            && group.should_isolate()
        {
            let filter_steps: usize = group.filters().iter().map(|filter| filter.nodes().iter().len()).sum();
            let max_area = if filter_steps > 0 { canvas * FILTER_CANVASES } else { canvas };
            let area = bounds.width() * bounds.height() * scale * scale;
            canvas = area.min(max_area);
            self.spend(canvas * (BUFFER_COST + FILTER_COST * filter_steps as f32))?;
        }

        // A clip path may be clipped in its turn, and a mask may be masked.
        let clips = std::iter::successors(group.clip_path(), |clip| clip.clip_path()).map(ClipPath::root);
        let masks = std::iter::successors(group.mask(), |mask| mask.mask()).map(Mask::root);
        for root in clips.chain(masks) {
            self.spend(canvas * BUFFER_COST)?;
            self.spend_on_group(root, scale, canvas)?;
        }

        for node in group.children() {
            match node {
                Node::Group(group) => self.spend_on_group(group, scale, canvas)?,
                Node::Path(path) => self.spend_on_path(path, scale, canvas)?,
                _ => self.spend(canvas)?,
            }
        }
        Ok(())
    }

    fn spend_on_path(&mut self, path: &Path, scale: f32, canvas: f32) -> Result<(), OverBudget> {
        let area = path.stroke_bounding_box().map_or(0.0, |bounds| bounds.width() * bounds.height());
        let painted = (area * scale * scale).min(canvas);
        let segments = path.data().points().len() as f32 + dash_count(path);
        self.spend(NODE_COST + painted + SEGMENT_COST * segments)?;
        if let Some(fill) = path.fill() {
            self.spend_on_paint(fill.paint(), scale)?;
        }
        if let Some(stroke) = path.stroke() {
            self.spend_on_paint(stroke.paint(), scale)?;
        }
        Ok(())
    }

    /// Only a pattern costs more than its path does, because its tile is drawn in a buffer first.
    fn spend_on_paint(&mut self, paint: &Paint, scale: f32) -> Result<(), OverBudget> {
        let Paint::Pattern(pattern) = paint else { return Ok(()) };
        let scale = scale * max_stretch(pattern.transform());
        let tile_area = pattern.rect().width() * pattern.rect().height() * scale * scale;
        self.spend(tile_area * BUFFER_COST)?;
        self.spend_on_group(pattern.root(), scale, tile_area)
    }
}

/// Returns the most that a transform stretches any length.
fn max_stretch(transform: Transform) -> f32 {
    let (x, y) = transform.get_scale();
    x.max(y)
}

/// Estimates how many dashes and gaps a path's outline is cut into.
fn dash_count(path: &Path) -> f32 {
    let Some(dashes) = path.stroke().and_then(|stroke| stroke.dasharray()) else { return 0.0 };
    let path_length: f32 = path.data().points().windows(2).map(|ends| ends[0].distance(ends[1])).sum();
    let period: f32 = dashes.iter().sum();
    path_length * dashes.len() as f32 / period
}
