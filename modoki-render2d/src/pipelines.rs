//! The shaders and their pipelines. Each is built when it is first needed, so that a game pays only
//! for those that it uses.

use std::cell::OnceCell;

use modoki_gpu::TARGET_FORMAT;
use modoki_paint::BlendMode;
use wgpu::BlendFactor::{Dst, One, OneMinusSrc, OneMinusSrcAlpha};

use crate::overlay::Quad;
use crate::plan::View;
use crate::shapes::ShapeInstance;

const SHAPES: &str =
    concat!(include_str!("shaders/common.wgsl"), include_str!("shaders/shapes.wgsl"));
const QUADS: &str =
    concat!(include_str!("shaders/common.wgsl"), include_str!("shaders/quads.wgsl"));

/// A blend equation, for premultiplied colour.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Blend {
    /// Also adds, when alpha is zero, so glows do not break a batch.
    Over,
    Multiply,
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
            Self::Screen => (One, OneMinusSrc),
        };
        let color =
            wgpu::BlendComponent { src_factor, dst_factor, operation: wgpu::BlendOperation::Add };
        wgpu::ColorTargetState {
            format: TARGET_FORMAT,
            blend: Some(wgpu::BlendState { color, alpha: wgpu::BlendComponent::OVER }),
            write_mask: wgpu::ColorWrites::ALL,
        }
    }
}

pub(crate) struct Pipelines {
    device: wgpu::Device,
    pub view_layout: wgpu::BindGroupLayout,
    pub atlas_layout: wgpu::BindGroupLayout,
    /// By [`Blend`].
    shapes: [OnceCell<wgpu::RenderPipeline>; 3],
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
            atlas_layout: layout(
                "glyph atlas",
                &[entry(0, fragment, texture), entry(1, fragment, sampler)],
            ),
            shapes: Default::default(),
            quads: OnceCell::new(),
        }
    }

    pub(crate) fn shapes(&self, blend: Blend) -> &wgpu::RenderPipeline {
        self.shapes[blend as usize].get_or_init(|| {
            let groups = [Some(&self.view_layout)];
            self.build::<ShapeInstance>(
                "2D shapes",
                SHAPES,
                &groups,
                &ShapeInstance::ATTRIBUTES,
                blend,
            )
        })
    }

    pub(crate) fn quads(&self) -> &wgpu::RenderPipeline {
        self.quads.get_or_init(|| {
            let groups = [Some(&self.view_layout), Some(&self.atlas_layout)];
            self.build::<Quad>("UI quads", QUADS, &groups, &Quad::ATTRIBUTES, Blend::Over)
        })
    }

    fn build<Instance>(
        &self,
        label: &str,
        source: &str,
        bind_group_layouts: &[Option<&wgpu::BindGroupLayout>],
        attributes: &[wgpu::VertexAttribute],
        blend: Blend,
    ) -> wgpu::RenderPipeline {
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
                entry_point: Some("place"),
                compilation_options: Default::default(),
                buffers: &[Some(wgpu::VertexBufferLayout {
                    array_stride: size_of::<Instance>() as u64,
                    step_mode: wgpu::VertexStepMode::Instance,
                    attributes,
                })],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some("shade"),
                compilation_options: Default::default(),
                targets: &[Some(blend.target())],
            }),
            primitive: wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                ..Default::default()
            },
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        })
    }
}

#[cfg(test)]
mod tests {
    use modoki_gpu::testing::assert_fits_webgl2;

    #[test]
    fn the_shaders_fit_webgl2() {
        assert_fits_webgl2("shapes.wgsl", super::SHAPES);
        assert_fits_webgl2("quads.wgsl", super::QUADS);
    }
}
