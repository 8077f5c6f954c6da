//! The shaders and their pipelines. Each is built when it is first needed, so that a game pays only
//! for those that it uses.

use std::cell::OnceCell;

use modoki_gpu::__private::TARGET_FORMAT;
use modoki_paint::BlendMode;
use wgpu::BlendFactor::{Dst, One, OneMinusDstAlpha, OneMinusSrc, OneMinusSrcAlpha};
use wgpu::PrimitiveTopology::{TriangleList, TriangleStrip};

use crate::overlay::Quad;
use crate::plan::View;
use crate::scene::{Instance, MeshVertex};

macro_rules! shader {
    ($file:literal) => {
        concat!(include_str!("shaders/common.wgsl"), include_str!(concat!("shaders/", $file)))
    };
}

const SPRITES: &str = shader!("sprites.wgsl");
const PATHS: &str = shader!("paths.wgsl");
const QUADS: &str = shader!("quads.wgsl");
/// Of the vertex stage and the fragment stage.
const ENTRY_POINTS: [&str; 2] = ["place", "shade"];

/// A blend equation, for premultiplied colour.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Blend {
    /// Also adds, when alpha is zero, so glows do not break a batch.
    Over,
    /// Leaves alpha alone, so where the target is not opaque, `Under` must follow.
    Multiply,
    /// Shows only where the target is transparent.
    Under,
    Screen,
}

impl From<BlendMode> for Blend {
    fn from(mode: BlendMode) -> Self {
        match mode {
            BlendMode::Multiply => Self::Multiply,
            BlendMode::Screen => Self::Screen,
            _ => Self::Over,
        }
    }
}

impl Blend {
    fn target(self) -> wgpu::ColorTargetState {
        let (src_factor, dst_factor) = match self {
            Self::Over => (One, OneMinusSrcAlpha),
            Self::Multiply => (Dst, OneMinusSrcAlpha),
            Self::Under => (OneMinusDstAlpha, One),
            Self::Screen => (One, OneMinusSrc),
        };
        let color =
            wgpu::BlendComponent { src_factor, dst_factor, operation: wgpu::BlendOperation::Add };
        wgpu::ColorTargetState {
            format: TARGET_FORMAT,
            blend: Some(wgpu::BlendState { color, alpha: wgpu::BlendComponent::OVER }),
            write_mask: match self {
                Self::Multiply => wgpu::ColorWrites::COLOR,
                _ => wgpu::ColorWrites::ALL,
            },
        }
    }
}

/// What a run of sprites needs of its shader. The narrower two do less for the same pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shading {
    Any,
    Squares,
    WholeImages,
}

impl Shading {
    /// What serves both.
    #[inline]
    pub(crate) fn or(self, other: Self) -> Self {
        if self == other { self } else { Self::Any }
    }

    fn entry_points(self) -> [&'static str; 2] {
        match self {
            Self::Any => ENTRY_POINTS,
            Self::Squares => ["place_square", "shade_square"],
            Self::WholeImages => ["place", "shade_whole_image"],
        }
    }
}

pub(crate) struct Pipelines {
    device: wgpu::Device,
    pub view_layout: wgpu::BindGroupLayout,
    /// For the glyph atlas, and for an image.
    pub texture_layout: wgpu::BindGroupLayout,
    /// By [`Blend`] and [`Shading`].
    sprites: [[OnceCell<wgpu::RenderPipeline>; 3]; 4],
    paths: OnceCell<wgpu::RenderPipeline>,
    quads: OnceCell<wgpu::RenderPipeline>,
}

impl Pipelines {
    pub(crate) fn new(device: &wgpu::Device) -> Self {
        let layout = |label, entries: &[_]| {
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                label: Some(label),
                entries,
            })
        };
        let entry = |binding, visibility, ty| wgpu::BindGroupLayoutEntry {
            binding,
            visibility,
            ty,
            count: None,
        };
        let view = wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: true,
            min_binding_size: View::BOUND_SIZE,
        };
        let texture = wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: true },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let sampler = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let fragment = wgpu::ShaderStages::FRAGMENT;
        Self {
            device: device.clone(),
            view_layout: layout("2D view", &[entry(0, wgpu::ShaderStages::VERTEX_FRAGMENT, view)]),
            texture_layout: layout(
                "2D texture",
                &[entry(0, fragment, texture), entry(1, fragment, sampler)],
            ),
            sprites: Default::default(),
            paths: OnceCell::new(),
            quads: OnceCell::new(),
        }
    }

    pub(crate) fn sprites(&self, blend: Blend, shading: Shading) -> &wgpu::RenderPipeline {
        self.sprites[blend as usize][shading as usize].get_or_init(|| {
            let buffers = [buffer::<Instance>(PER_INSTANCE, &Instance::SPRITE_ATTRIBUTES)];
            self.build(
                "2D sprites",
                (SPRITES, shading.entry_points()),
                &buffers,
                TriangleStrip,
                blend,
            )
        })
    }

    pub(crate) fn paths(&self) -> &wgpu::RenderPipeline {
        self.paths.get_or_init(|| {
            let buffers = [
                buffer::<Instance>(PER_INSTANCE, &Instance::PATH_ATTRIBUTES),
                buffer::<MeshVertex>(wgpu::VertexStepMode::Vertex, &MeshVertex::ATTRIBUTES),
            ];
            self.build("2D paths", (PATHS, ENTRY_POINTS), &buffers, TriangleList, Blend::Over)
        })
    }

    pub(crate) fn quads(&self) -> &wgpu::RenderPipeline {
        self.quads.get_or_init(|| {
            let buffers = [buffer::<Quad>(PER_INSTANCE, &Quad::ATTRIBUTES)];
            self.build("UI quads", (QUADS, ENTRY_POINTS), &buffers, TriangleStrip, Blend::Over)
        })
    }

    fn build(
        &self,
        label: &str,
        (source, [vertex, fragment]): (&str, [&str; 2]),
        buffers: &[Option<wgpu::VertexBufferLayout<'_>>],
        topology: wgpu::PrimitiveTopology,
        blend: Blend,
    ) -> wgpu::RenderPipeline {
        let bind_group_layouts =
            &[&self.view_layout, &self.texture_layout, &self.texture_layout].map(Some);
        let label = Some(label);
        let source = wgpu::ShaderSource::Wgsl(source.into());
        let module =
            &self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source });
        let layout = self.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label,
            bind_group_layouts,
            ..Default::default()
        });
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(vertex),
                compilation_options: Default::default(),
                buffers,
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(fragment),
                compilation_options: Default::default(),
                targets: &[Some(blend.target())],
            }),
            primitive: wgpu::PrimitiveState { topology, ..Default::default() },
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        })
    }
}

const PER_INSTANCE: wgpu::VertexStepMode = wgpu::VertexStepMode::Instance;

fn buffer<Item>(
    step_mode: wgpu::VertexStepMode,
    attributes: &[wgpu::VertexAttribute],
) -> Option<wgpu::VertexBufferLayout<'_>> {
    Some(wgpu::VertexBufferLayout { array_stride: size_of::<Item>() as u64, step_mode, attributes })
}

#[cfg(test)]
mod tests {
    use modoki_gpu::testing::assert_fits_webgl2;

    #[test]
    fn the_shaders_fit_webgl2() {
        assert_fits_webgl2("sprites.wgsl", super::SPRITES);
        assert_fits_webgl2("paths.wgsl", super::PATHS);
        assert_fits_webgl2("quads.wgsl", super::QUADS);
    }
}
