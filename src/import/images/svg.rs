//! Draws SVG images.

use resvg::{tiny_skia, usvg};

use super::check_size;
use super::svg_cost;
use crate::files::decode;
use crate::import::limits;
use crate::ppu::Bitmap;

/// `left_out` is set to whatever of it cannot be drawn.
pub(super) fn draw(bytes: &[u8], room: u64, left_out: &mut Option<&str>) -> Result<Bitmap, String> {
    let text = decode(bytes[..bytes.len().min(limits::SVG_BYTES)].to_vec()).text;
    if !text.contains("<svg") {
        let pointer = text.starts_with("version https://git-lfs");
        return Err(if pointer {
            "it is a Git LFS pointer; run `git lfs pull`"
        } else {
            "it is not PNG, JPEG, GIF, BMP, WebP, Aseprite or SVG"
        }
        .into());
    }
    if bytes.len() > limits::SVG_BYTES {
        return Err(format!("an SVG file may have {} bytes", limits::SVG_BYTES));
    }
    let options = usvg::Options { max_depth: limits::DEPTH as u32, ..Default::default() };
    let mut resolvers = usvg::Resolvers::default();
    // An SVG may name other files, which are not for a stranger's map to open.
    resolvers.image_href.resolve_string = Box::new(|_, _, _| None);
    let tree = usvg::Tree::from_str(&text, &options, &resolvers).map_err(|error| error.to_string())?;
    if text.contains("<text") || text.contains("<image") {
        *left_out = Some("text and embedded pictures");
    }
    let size = tree.size().to_int_size();
    check_size(size.width(), size.height(), room)?;
    if !svg_cost::is_affordable(&tree) {
        return Err("it would take too long to draw; export it as PNG".into());
    }
    let mut drawn = false;
    let bitmap = Bitmap::from_frame((size.width() as i32, size.height() as i32).into(), |frame| {
        if let Some(mut pixmap) = tiny_skia::PixmapMut::from_bytes(frame, size.width(), size.height()) {
            resvg::render(&tree, tiny_skia::Transform::identity(), &mut pixmap);
            drawn = true;
        }
    });
    if drawn { Ok(bitmap) } else { Err("it has no size".into()) }
}
