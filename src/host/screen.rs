//! Gets a framebuffer into the window, enlarged by a whole number: through pixels, or softbuffer where that has no GPU.

use std::num::NonZeroU32;
use std::sync::Arc;

use pixels::wgpu::{PresentMode, TextureFormat};
use pixels::{Pixels, PixelsBuilder, SurfaceTexture};
use winit::dpi::PhysicalSize;
use winit::window::Window;

use super::blit::Blit;
use crate::deck::Scaling;
use crate::math::{Point, Rect};

/// Set to `software` to do without the GPU, or to `gpu` to use even one that is emulated.
const CHOICE_VARIABLE: &str = "TILEBEAM_PRESENT";

enum Surface {
    Gpu(Box<Pixels<'static>>, Blit),
    Software { surface: softbuffer::Surface<Arc<Window>, Arc<Window>>, frame: Vec<u8> },
}

pub(super) struct Screen {
    surface: Surface,
    window: Arc<Window>,
    frame_size: Point,
    /// What the surface was last set up for.
    window_size: PhysicalSize<u32>,
}

/// Where the picture goes in the window: where not even its own size fits, it is shrunk.
fn letterbox(frame: Point, window: Point, scaling: Scaling) -> Rect {
    let size = match (window.x / frame.x).min(window.y / frame.y) {
        _ if scaling == Scaling::Stretch => window,
        scale if scale == 0 || scaling == Scaling::Fit => Point::new(
            window.x.min(frame.x * window.y / frame.y).max(1),
            window.y.min(frame.y * window.x / frame.x).max(1),
        ),
        scale => frame * scale,
    };
    Rect::at((window - size).cell(Point::splat(2)), size)
}

fn gpu(window: &Arc<Window>, frame: Point) -> Result<Pixels<'static>, String> {
    let choice = std::env::var(CHOICE_VARIABLE).unwrap_or_default();
    if choice == "software" {
        return Err(format!("{CHOICE_VARIABLE} says so"));
    }
    let size = window.inner_size();
    let build = |format| {
        let surface = SurfaceTexture::new(size.width.max(1), size.height.max(1), window.clone());
        PixelsBuilder::new(frame.x as u32, frame.y as u32, surface)
            .present_mode(PresentMode::Fifo)
            .texture_format(format)
            .build()
            .map_err(|error| error.to_string())
    };
    let mut pixels = build(TextureFormat::Rgba8UnormSrgb)?;
    // Colours come through unchanged only if the texture and the surface agree on sRGB.
    if !pixels.surface_texture_format().is_srgb() {
        drop(pixels);
        pixels = build(TextureFormat::Rgba8Unorm)?;
    }
    if pixels.adapter().get_info().device_type == pixels::wgpu::DeviceType::Cpu && choice != "gpu" {
        return Err("the only adapter is emulated, and would be slower".into());
    }
    Ok(pixels)
}

impl Screen {
    pub(super) fn new(window: &Arc<Window>, frame_size: Point) -> Result<Self, String> {
        let surface = match gpu(window, frame_size) {
            Ok(pixels) => {
                let blit = Blit::new(&pixels);
                Surface::Gpu(Box::new(pixels), blit)
            }
            Err(cause) => {
                eprintln!("note: presenting without a GPU: {cause}");
                let context = softbuffer::Context::new(window.clone()).map_err(|error| error.to_string())?;
                let surface = softbuffer::Surface::new(&context, window.clone()).map_err(|error| error.to_string())?;
                Surface::Software { surface, frame: vec![0; (frame_size.x * frame_size.y * 4) as usize] }
            }
        };
        Ok(Self { surface, window: window.clone(), frame_size, window_size: PhysicalSize::default() })
    }

    pub(super) fn set_frame_size(&mut self, size: Point) -> Result<(), String> {
        if size == self.frame_size {
            return Ok(());
        }
        (self.frame_size, self.window_size) = (size, PhysicalSize::default());
        match &mut self.surface {
            Surface::Gpu(pixels, blit) => {
                pixels.resize_buffer(size.x as u32, size.y as u32).map_err(|error| error.to_string())?;
                *blit = Blit::new(pixels);
            }
            Surface::Software { frame, .. } => frame.resize((size.x * size.y * 4) as usize, 0),
        }
        Ok(())
    }

    pub(super) fn frame_mut(&mut self) -> &mut [u8] {
        match &mut self.surface {
            Surface::Gpu(pixels, _) => pixels.frame_mut(),
            Surface::Software { frame, .. } => frame,
        }
    }

    /// Shows the frame in a window that was last known to be `size`.
    pub(super) fn present(&mut self, size: PhysicalSize<u32>, scaling: Scaling) -> Result<(), String> {
        let Some((width, height)) = NonZeroU32::new(size.width).zip(NonZeroU32::new(size.height)) else {
            return Ok(());
        };
        let (resized, window) = (size != self.window_size, Point::new(size.width as i32, size.height as i32));
        let target = letterbox(self.frame_size, window, scaling);
        self.window.pre_present_notify();
        match &mut self.surface {
            Surface::Gpu(pixels, blit) => {
                if resized {
                    pixels.resize_surface(size.width, size.height).map_err(|error| error.to_string())?;
                }
                self.window_size = size;
                blit.present(pixels, target).map_err(|error| error.to_string())
            }
            Surface::Software { surface, frame } => {
                if resized {
                    surface.resize(width, height).map_err(|error| error.to_string())?;
                }
                self.window_size = size;
                let mut buffer = surface.buffer_mut().map_err(|error| error.to_string())?;
                enlarge(frame.as_chunks().0, self.frame_size, &mut buffer, window, target);
                buffer.present().map_err(|error| error.to_string())
            }
        }
    }
}

/// Fills a window's `0x00RRGGBB` pixels: the frame at `target`, and black around it.
fn enlarge(frame: &[[u8; 4]], size: Point, window: &mut [u32], window_size: Point, target: Rect) {
    let (width, scale) = (window_size.x as usize, (target.w / size.x) as usize);
    let source_row = |y: i32| (target.y..target.bottom()).contains(&y).then(|| (y - target.y) * size.y / target.h);
    let packed = |&[r, g, b, _]: &[u8; 4]| u32::from_be_bytes([0, r, g, b]);
    for y in 0..window_size.y {
        let start = y as usize * width;
        if y > 0 && source_row(y) == source_row(y - 1) {
            window.copy_within(start - width..start, start);
            continue;
        }
        let row = &mut window[start..start + width];
        row.fill(0);
        let Some(source) = source_row(y).map(|y| &frame[(y * size.x) as usize..][..size.x as usize]) else { continue };
        let row = &mut row[target.x as usize..target.right() as usize];
        if target.w % size.x == 0 {
            row.chunks_exact_mut(scale).zip(source).for_each(|(block, pixel)| block.fill(packed(pixel)));
        } else {
            row.iter_mut()
                .enumerate()
                .for_each(|(x, pixel)| *pixel = packed(&source[x * source.len() / target.w as usize]));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_picture_is_a_whole_multiple_in_the_middle_or_shrinks_to_fit() {
        let frame = Point::new(256, 240);
        assert_eq!(letterbox(frame, Point::new(1920, 1080), Scaling::Whole), Rect::new(448, 60, 1024, 960));
        assert_eq!(letterbox(frame, Point::new(128, 500), Scaling::Whole), Rect::new(0, 190, 128, 120));
        assert_eq!(letterbox(frame, Point::new(1920, 1080), Scaling::Fit), Rect::new(384, 0, 1152, 1080));
    }

    #[test]
    fn enlarging_repeats_pixels_and_leaves_black_bars() {
        let mut window = [9; 18];
        let (size, window_size) = (Point::new(2, 1), Point::new(6, 3));
        enlarge(&[[0, 0, 1, 255], [1, 2, 3, 255]], size, &mut window, window_size, Rect::new(1, 0, 4, 2));
        let row = [0, 1, 1, 0x010203, 0x010203, 0];
        assert_eq!(window, [row, row, [0; 6]].as_flattened());
    }
}
