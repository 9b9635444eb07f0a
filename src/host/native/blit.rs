//! Draws the framebuffer's texture into a box of the window.
//!
//! The pixels crate has a scaler of its own, but that one loses a column in a window of odd width.

use pixels::{Pixels, wgpu};

use crate::math::Rect;

/// One triangle, twice as wide and high as the box, covers it. Each of its pixels takes the nearest texel.
const SHADER: &str = "
@group(0) @binding(0) var frame: texture_2d<f32>;

struct Corner { @builtin(position) position: vec4<f32>, @location(0) share: vec2<f32> }

@vertex fn corner(@builtin(vertex_index) index: u32) -> Corner {
    let share: vec2<f32> = vec2<f32>(f32(index & 1u), f32(index >> 1u)) * 2.0;
    return Corner(vec4<f32>(share.x * 2.0 - 1.0, 1.0 - share.y * 2.0, 0.0, 1.0), share);
}

@fragment fn color(at: Corner) -> @location(0) vec4<f32> {
    let size: vec2<u32> = textureDimensions(frame);
    let texel: vec2<u32> = min(vec2<u32>(at.share * vec2<f32>(size)), size - 1u);
    return vec4<f32>(textureLoad(frame, texel, 0).rgb, 1.0);
}";

pub(super) struct Blit {
    pipeline: wgpu::RenderPipeline,
    texture: wgpu::BindGroup,
}

impl Blit {
    /// Builds the pipeline. It holds the texture, so it must be built again when the framebuffer changes size.
    pub(super) fn new(pixels: &Pixels) -> Self {
        let device = pixels.device();
        let source = wgpu::ShaderSource::Wgsl(SHADER.into());
        let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(pixels.surface_texture_format().into())],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview: None,
            cache: None,
        });
        let view = pixels.texture().create_view(&Default::default());
        let texture = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &pipeline.get_bind_group_layout(0),
            entries: &[wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::TextureView(&view) }],
        });
        Self { pipeline, texture }
    }

    /// Presents the framebuffer at `target`, with black around it.
    pub(super) fn present(&self, pixels: &Pixels, target: Rect) -> Result<(), pixels::Error> {
        pixels.render_with(|encoder, view, _| {
            let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLACK), store: wgpu::StoreOp::Store };
            let window = wgpu::RenderPassColorAttachment { view, resolve_target: None, ops, depth_slice: None };
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(window)],
                ..Default::default()
            });
            pass.set_pipeline(&self.pipeline);
            pass.set_bind_group(0, &self.texture, &[]);
            pass.set_viewport(target.x as f32, target.y as f32, target.w as f32, target.h as f32, 0.0, 1.0);
            pass.draw(0..3, 0..1);
            Ok(())
        })
    }
}
