//! Gets a framebuffer into the window, enlarged: through the pixels crate, or through softbuffer where there is no GPU.

use std::num::NonZeroU32;
use std::sync::Arc;

use pixels::wgpu::{DeviceType, PresentMode, TextureFormat};
use pixels::{Pixels, PixelsBuilder, SurfaceTexture};
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::window::Window;

use super::blit::Blit;
use super::enlarge::{add_crt_look, enlarge};
use crate::files::say;
use crate::frontend::{Presentation, Scaling};
use crate::math::{Point, Rect};

/// Set this to `software` to do without the GPU, or to `gpu` to use even one that is emulated.
const CHOICE_VARIABLE: &str = "TILEBEAM_PRESENT";

/// Why a window could not be opened or drawn in.
#[derive(Debug, thiserror::Error)]
pub(super) enum ScreenError {
    #[error(transparent)]
    Window(#[from] winit::error::OsError),
    #[error(transparent)]
    Gpu(#[from] pixels::Error),
    #[error(transparent)]
    Texture(#[from] pixels::TextureError),
    #[error(transparent)]
    Software(#[from] softbuffer::SoftBufferError),
}

/// Why the GPU is not used.
#[derive(Debug, thiserror::Error)]
enum NoGpu {
    #[error("{CHOICE_VARIABLE} says so")]
    Unwanted,
    #[error("the only adapter is emulated, and would be slower")]
    Emulated,
    #[error(transparent)]
    Failed(#[from] pixels::Error),
}

enum Surface {
    Gpu { pixels: Box<Pixels<'static>>, blit: Blit },
    Software { surface: softbuffer::Surface<Arc<Window>, Arc<Window>>, frame: Vec<u8> },
}

pub(super) struct Screen {
    surface: Surface,
    window: Arc<Window>,
    frame_size: Point,
    /// The size that the surface was last set up for.
    surface_size: PhysicalSize<u32>,
}

impl Screen {
    pub(super) fn new(window: &Arc<Window>, frame_size: Point) -> Result<Self, ScreenError> {
        let surface = match open_gpu(window, frame_size) {
            Ok(pixels) => Surface::Gpu { blit: Blit::new(&pixels), pixels: Box::new(pixels) },
            Err(cause) => {
                say(format_args!("note: presenting without a GPU: {cause}"));
                let context = softbuffer::Context::new(window.clone())?;
                let surface = softbuffer::Surface::new(&context, window.clone())?;
                Surface::Software { surface, frame: vec![0; frame_bytes(frame_size)] }
            }
        };
        Ok(Self { surface, window: window.clone(), frame_size, surface_size: PhysicalSize::default() })
    }

    pub(super) fn set_frame_size(&mut self, size: Point) -> Result<(), ScreenError> {
        if size == self.frame_size {
            return Ok(());
        }
        self.frame_size = size;
        self.surface_size = PhysicalSize::default();
        match &mut self.surface {
            Surface::Gpu { pixels, blit } => {
                pixels.resize_buffer(size.x as u32, size.y as u32)?;
                *blit = Blit::new(pixels);
            }
            Surface::Software { frame, .. } => frame.resize(frame_bytes(size), 0),
        }
        Ok(())
    }

    pub(super) fn frame_mut(&mut self) -> &mut [u8] {
        match &mut self.surface {
            Surface::Gpu { pixels, .. } => pixels.frame_mut(),
            Surface::Software { frame, .. } => frame,
        }
    }

    /// Returns the pixel of the frame that is shown at a place in a window of some size.
    pub(super) fn frame_point(
        &self,
        at: PhysicalPosition<f64>,
        size: PhysicalSize<u32>,
        presentation: Presentation,
    ) -> Point {
        let window_size = Point::new(size.width.max(1) as i32, size.height.max(1) as i32);
        let target = letterbox(self.frame_size, window_size, presentation);
        let x = (at.x - f64::from(target.x)) * f64::from(self.frame_size.x) / f64::from(target.w);
        let y = (at.y - f64::from(target.y)) * f64::from(self.frame_size.y) / f64::from(target.h);
        Point::new(x.floor() as i32, y.floor() as i32)
    }

    /// Shows the frame in a window that was last known to have this size.
    pub(super) fn present(&mut self, size: PhysicalSize<u32>, presentation: Presentation) -> Result<(), ScreenError> {
        let Some(width) = NonZeroU32::new(size.width) else { return Ok(()) };
        let Some(height) = NonZeroU32::new(size.height) else { return Ok(()) };
        if size != self.surface_size {
            match &mut self.surface {
                Surface::Gpu { pixels, .. } => pixels.resize_surface(size.width, size.height)?,
                Surface::Software { surface, .. } => surface.resize(width, height)?,
            }
            self.surface_size = size;
        }

        let window_size = Point::new(size.width as i32, size.height as i32);
        let target = letterbox(self.frame_size, window_size, presentation);
        // The system is told only once nothing more can fail, since it then holds back redraws until the frame is shown.
        let notify = || self.window.pre_present_notify();
        match &mut self.surface {
            Surface::Gpu { pixels, blit } => blit.present(pixels, target, presentation.crt, notify)?,
            Surface::Software { surface, frame } => {
                let mut buffer = surface.buffer_mut()?;
                enlarge(frame.as_chunks().0, self.frame_size, &mut buffer, window_size, target);
                if presentation.crt {
                    add_crt_look(&mut buffer, window_size.x as usize, target, self.frame_size.y);
                }
                notify();
                buffer.present()?;
            }
        }
        Ok(())
    }
}

fn frame_bytes(size: Point) -> usize {
    (size.x * size.y * 4) as usize
}

fn open_gpu(window: &Arc<Window>, frame_size: Point) -> Result<Pixels<'static>, NoGpu> {
    let choice = std::env::var(CHOICE_VARIABLE).unwrap_or_default();
    if choice == "software" {
        return Err(NoGpu::Unwanted);
    }
    let size = window.inner_size();
    let build = |format| {
        let surface = SurfaceTexture::new(size.width.max(1), size.height.max(1), window.clone());
        // `Fifo` is the mode that waits for vsync.
        PixelsBuilder::new(frame_size.x as u32, frame_size.y as u32, surface)
            .present_mode(PresentMode::Fifo)
            .texture_format(format)
            .build()
    };
    let mut pixels = build(TextureFormat::Rgba8UnormSrgb)?;
    // Colours come through unchanged only if the texture and the surface agree on sRGB.
    if !pixels.surface_texture_format().is_srgb() {
        drop(pixels);
        pixels = build(TextureFormat::Rgba8Unorm)?;
    }
    if pixels.adapter().get_info().device_type == DeviceType::Cpu && choice != "gpu" {
        return Err(NoGpu::Emulated);
    }
    Ok(pixels)
}

/// Where the picture goes in the window. Where not even its own size fits, it is shrunk.
fn letterbox(frame: Point, window: Point, Presentation { scaling, pixel_shape, .. }: Presentation) -> Rect {
    let shape = frame.times(pixel_shape);
    let whole_scale = (window.x / frame.x).min(window.y / frame.y);
    let size = if scaling == Scaling::Stretch {
        window
    } else if scaling == Scaling::Fit || whole_scale == 0 {
        let width = window.x.min(shape.x * window.y / shape.y);
        let height = window.y.min(shape.y * window.x / shape.x);
        Point::new(width.max(1), height.max(1))
    } else {
        frame * whole_scale
    };
    let margin = (window - size).cell(Point::splat(2));
    Rect::at(margin, size)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_picture_is_a_whole_multiple_in_the_middle_or_shrinks_to_fit() {
        let frame = Point::new(256, 240);
        assert_eq!(letterbox(frame, Point::new(1920, 1080), plain(Scaling::Whole)), Rect::new(448, 60, 1024, 960));
        assert_eq!(letterbox(frame, Point::new(128, 500), plain(Scaling::Whole)), Rect::new(0, 190, 128, 120));
        assert_eq!(letterbox(frame, Point::new(1920, 1080), plain(Scaling::Fit)), Rect::new(384, 0, 1152, 1080));
    }

    #[test]
    fn wide_pixels_widen_the_picture() {
        let television = Presentation { pixel_shape: Point::new(8, 7), ..plain(Scaling::Fit) };
        let frame = Point::new(256, 240);
        assert_eq!(letterbox(frame, Point::new(1920, 1080), television), Rect::new(302, 0, 1316, 1080));
        assert_eq!(letterbox(frame, Point::new(1024, 960), television), Rect::new(0, 60, 1024, 840));
    }

    fn plain(scaling: Scaling) -> Presentation {
        Presentation { scaling, crt: false, pixel_shape: Point::splat(1) }
    }
}
