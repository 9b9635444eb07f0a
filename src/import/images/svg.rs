//! Draws SVG images, through the `resvg` crate.

use resvg::{tiny_skia, usvg};

use super::size::{SizeError, check_size};
use super::svg_cost;
use crate::files::decode;
use crate::import::limits::{DEPTH, SVG_BYTES};
use crate::math::Point;
use crate::ppu::Bitmap;

/// A repository that was cloned without Git LFS has a short text that starts like this in place of each image.
const GIT_LFS_POINTER: &str = "version https://git-lfs";

/// Why a file cannot be drawn as SVG. It is the last format that is tried, so the file may be no image at all.
#[derive(Debug, thiserror::Error)]
pub(crate) enum SvgError {
    #[error("it is a Git LFS pointer; run `git lfs pull`")]
    GitLfsPointer,
    #[error("it is not PNG, JPEG, GIF, BMP, WebP, Aseprite or SVG")]
    UnknownFormat,
    #[error("an SVG file may have {SVG_BYTES} bytes")]
    FileTooLong,
    #[error(transparent)]
    Parse(#[from] usvg::Error),
    #[error(transparent)]
    Size(#[from] SizeError),
    #[error("it would take too long to draw; export it as PNG")]
    TooSlow,
    #[error("it has no size")]
    NoSize,
}

/// Draws an image at its own size. If a part of it cannot be drawn, `left_out` is set to words that describe that part.
pub(super) fn draw(bytes: &[u8], pixels_left: u64, left_out: &mut Option<&str>) -> Result<Bitmap, SvgError> {
    let text = svg_text(bytes)?;
    let options = usvg::Options { max_depth: DEPTH as u32, ..Default::default() };
    let mut resolvers = usvg::Resolvers::default();
    // An SVG may name other files, which are not for a stranger's map to open.
    resolvers.image_href.resolve_string = Box::new(|_, _, _| None);
    let tree = usvg::Tree::from_str(&text, &options, &resolvers)?;
    if text.contains("<text") || text.contains("<image") {
        *left_out = Some("text and embedded pictures");
    }

    let size = tree.size().to_int_size();
    check_size(size.width(), size.height(), pixels_left)?;
    if !svg_cost::is_affordable(&tree) {
        return Err(SvgError::TooSlow);
    }
    render(&tree, size.width(), size.height())
}

/// Returns the text of a file, if it looks like SVG and is not too long.
fn svg_text(bytes: &[u8]) -> Result<String, SvgError> {
    let start = &bytes[..bytes.len().min(SVG_BYTES)];
    let text = decode(start.to_vec()).text;
    if !text.contains("<svg") {
        let is_pointer = text.starts_with(GIT_LFS_POINTER);
        return Err(if is_pointer { SvgError::GitLfsPointer } else { SvgError::UnknownFormat });
    }
    if bytes.len() > SVG_BYTES {
        return Err(SvgError::FileTooLong);
    }
    Ok(text)
}

fn render(tree: &usvg::Tree, width: u32, height: u32) -> Result<Bitmap, SvgError> {
    let mut is_drawn = false;
    let bitmap = Bitmap::from_frame(Point::new(width as i32, height as i32), |frame| {
        if let Some(mut pixmap) = tiny_skia::PixmapMut::from_bytes(frame, width, height) {
            resvg::render(tree, tiny_skia::Transform::identity(), &mut pixmap);
            is_drawn = true;
        }
    });
    if is_drawn { Ok(bitmap) } else { Err(SvgError::NoSize) }
}
