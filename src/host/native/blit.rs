//! Draws the framebuffer's texture into a box of the window.
//!
//! The pixels crate has a scaler of its own, but that one loses a column in a window of odd width.

use pixels::{Pixels, wgpu};

use super::crt;
use crate::math::Rect;

/// One triangle, twice as wide and high as the box, covers it. Each of its pixels takes the nearest texel.
const SHADER: &str = "
@group(0) @binding(0) var frame: texture_2d<f32>;

struct Corner { @builtin(position) position: vec4<f32>, @location(0) share: vec2<f32> }

@vertex fn corner(@builtin(vertex_index) index: u32) -> Corner {
    let share: vec2<f32> = vec2<f32>(f32(index & 1u), f32(index >> 1u)) * 2.0;
    return Corner(vec4<f32>(share.x * 2.0 - 1.0, 1.0 - share.y * 2.0, 0.0, 1.0), share);
}

fn nearest(share: vec2<f32>) -> vec3<f32> {
    let size: vec2<u32> = textureDimensions(frame);
    let texel: vec2<u32> = min(vec2<u32>(share * vec2<f32>(size)), size - 1u);
    return textureLoad(frame, texel, 0).rgb;
}

@fragment fn plain(at: Corner) -> @location(0) vec4<f32> {
    return vec4<f32>(nearest(at.share), 1.0);
}

fn gaps_above(lines: f32) -> f32 {
    return floor(lines) * GAP + max(fract(lines) - (1.0 - GAP), 0.0);
}

// The look is worked out on the values that a PNG would hold, and an sRGB texture gives linear light.
fn to_stored(light: vec3<f32>) -> vec3<f32> {
    let curved: vec3<f32> = 1.055 * pow(light, vec3<f32>(1.0 / 2.4)) - 0.055;
    return select(light, select(curved, 12.92 * light, light <= vec3<f32>(0.0031308)), IS_SRGB);
}

fn to_light(stored: vec3<f32>) -> vec3<f32> {
    let curved: vec3<f32> = pow((stored + 0.055) / 1.055, vec3<f32>(2.4));
    return select(stored, select(curved, stored / 12.92, stored <= vec3<f32>(0.04045)), IS_SRGB);
}

@fragment fn crt(at: Corner) -> @location(0) vec4<f32> {
    let line: f32 = at.share.y * f32(textureDimensions(frame).y);
    let lines_per_row: f32 = abs(dpdy(line));
    let gaps: f32 = gaps_above(line + lines_per_row / 2.0) - gaps_above(line - lines_per_row / 2.0);
    let brightness: f32 = 1.0 - GAP_DARKNESS * gaps / lines_per_row;

    let stripe: u32 = u32(at.share.x / dpdx(at.share.x)) % 3u;
    let mask: vec3<f32> = select(vec3<f32>(MASK), vec3<f32>(1.0), vec3<u32>(0u, 1u, 2u) == vec3<u32>(stripe));
    return vec4<f32>(to_light(to_stored(nearest(at.share)) * mask * brightness), 1.0);
}";

/// One way of drawing the texture.
struct Pass {
    pipeline: wgpu::RenderPipeline,
    texture: wgpu::BindGroup,
}

impl Pass {
    /// `fragment` names the shader's function for a pixel.
    fn new(pixels: &Pixels, module: &wgpu::ShaderModule, fragment: &str) -> Self {
        let device = pixels.device();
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
                entry_point: Some(fragment),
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
}

pub(super) struct Blit {
    plain: Pass,
    crt: Pass,
}

impl Blit {
    /// Builds the pipelines. They hold the texture, so they must be built again when the framebuffer changes size.
    pub(super) fn new(pixels: &Pixels) -> Self {
        let mut source = format!("const IS_SRGB: bool = {};", pixels.texture().format().is_srgb());
        for (name, value) in [("GAP", crt::GAP), ("GAP_DARKNESS", crt::GAP_DARKNESS), ("MASK", crt::MASK)] {
            source.push_str(&format!("const {name}: f32 = {value};"));
        }
        source.push_str(SHADER);
        let source = wgpu::ShaderSource::Wgsl(source.into());
        let module = &pixels.device().create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        Self { plain: Pass::new(pixels, module, "plain"), crt: Pass::new(pixels, module, "crt") }
    }

    /// Presents the framebuffer at `target`, with black around it. `notify` is called once there is an image to draw in.
    pub(super) fn present(
        &self,
        pixels: &Pixels,
        target: Rect,
        has_crt_look: bool,
        notify: impl FnOnce(),
    ) -> Result<(), pixels::Error> {
        let Pass { pipeline, texture } = if has_crt_look { &self.crt } else { &self.plain };
        pixels.render_with(|encoder, view, _| {
            let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLACK), store: wgpu::StoreOp::Store };
            let window = wgpu::RenderPassColorAttachment { view, resolve_target: None, ops, depth_slice: None };
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(window)],
                ..Default::default()
            });
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, texture, &[]);
            pass.set_viewport(target.x as f32, target.y as f32, target.w as f32, target.h as f32, 0.0, 1.0);
            pass.draw(0..3, 0..1);
            notify();
            Ok(())
        })
    }
}
