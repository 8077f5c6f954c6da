//! Small wrappers over wgpu that the passes share.

use bytemuck::Pod;
use modoki_gpu::__private::{LayerFrameExt, extent};
use modoki_gpu::{LayerFrame, PixelSize};

/// A uniform buffer that is written only when its contents change.
pub(crate) struct Uniform {
    buffer: wgpu::Buffer,
    contents: Vec<u8>,
}

impl Uniform {
    /// Room for `capacity` values of `T`.
    pub(crate) fn new<T: Pod>(device: &wgpu::Device, label: &str, capacity: usize) -> Self {
        let size = size_of::<T>() * capacity;
        let buffer = buffer(device, label, size, wgpu::BufferUsages::UNIFORM);
        Self { buffer, contents: Vec::with_capacity(size) }
    }

    /// Says whether the values were different.
    pub(crate) fn update<T: Pod>(&mut self, frame: &mut LayerFrame<'_>, values: &[T]) -> bool {
        let bytes = bytemuck::cast_slice(values);
        let different = self.contents != bytes;
        if different {
            self.contents.clear();
            self.contents.extend_from_slice(bytes);
            frame.write_buffer(&self.buffer, 0, bytes);
        }
        different
    }

    pub(crate) fn buffer(&self) -> &wgpu::Buffer {
        &self.buffer
    }

    pub(crate) fn binding(&self) -> wgpu::BindingResource<'_> {
        self.buffer.as_entire_binding()
    }
}

pub(crate) const UNIFORM: wgpu::BindingType = wgpu::BindingType::Buffer {
    ty: wgpu::BufferBindingType::Uniform,
    has_dynamic_offset: false,
    min_binding_size: None,
};

pub(crate) const fn texture_binding(sample_type: wgpu::TextureSampleType) -> wgpu::BindingType {
    let view_dimension = wgpu::TextureViewDimension::D2;
    wgpu::BindingType::Texture { sample_type, view_dimension, multisampled: false }
}

/// A texture that is read between its texels.
pub(crate) const fn filtered(view_dimension: wgpu::TextureViewDimension) -> wgpu::BindingType {
    let sample_type = wgpu::TextureSampleType::Float { filterable: true };
    wgpu::BindingType::Texture { sample_type, view_dimension, multisampled: false }
}

pub(crate) const SAMPLER: wgpu::BindingType =
    wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);

/// Draws the three vertices from `first_vertex` on, which cover all of `target`.
pub(crate) fn cover(
    frame: &mut LayerFrame<'_>,
    label: &str,
    target: &wgpu::TextureView,
    (pipeline, bind_group): (&wgpu::RenderPipeline, &wgpu::BindGroup),
    first_vertex: u32,
) {
    let mut pass = frame.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some(label),
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: target,
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations::default(),
        })],
        ..Default::default()
    });
    pass.set_pipeline(pipeline);
    pass.set_bind_group(0, bind_group, &[]);
    pass.draw(first_vertex..first_vertex + 3, 0..1);
    frame.stats.draw_calls += 1;
}

/// A buffer that the queue can write to.
pub(crate) fn buffer(
    device: &wgpu::Device,
    label: &str,
    size: usize,
    usage: wgpu::BufferUsages,
) -> wgpu::Buffer {
    device.create_buffer(&wgpu::BufferDescriptor {
        label: Some(label),
        size: size as u64,
        usage: usage | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}

/// How a render target is used.
#[derive(Clone, Copy)]
pub(crate) enum Target {
    /// A later pass reads it.
    Read,
    /// Nothing reads it, and it has this many samples a pixel.
    Scratch(u32),
}

pub(crate) fn render_target(
    device: &wgpu::Device,
    label: &str,
    size: PixelSize,
    format: wgpu::TextureFormat,
    target: Target,
) -> wgpu::TextureView {
    let (sample_count, usage) = match target {
        Target::Read => (1, wgpu::TextureUsages::TEXTURE_BINDING),
        Target::Scratch(samples) => (samples, wgpu::TextureUsages::empty()),
    };
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: Some(label),
        size: extent(size),
        mip_level_count: 1,
        sample_count,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: usage | wgpu::TextureUsages::RENDER_ATTACHMENT,
        view_formats: &[],
    });
    texture.create_view(&wgpu::TextureViewDescriptor::default())
}

pub(crate) fn size_of_view(view: &wgpu::TextureView) -> PixelSize {
    PixelSize::new(view.texture().width(), view.texture().height())
}

/// A shader with its one bind group, whose bindings are numbered in order.
pub(crate) struct Program {
    label: &'static str,
    module: wgpu::ShaderModule,
    bindings: wgpu::BindGroupLayout,
    layout: wgpu::PipelineLayout,
}

/// What differs between the pipelines of a [`Program`].
#[derive(Clone, Default)]
pub(crate) struct Variant<'a> {
    pub(crate) vertex: &'a str,
    pub(crate) buffers: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    pub(crate) fragment: Option<(&'a str, wgpu::TextureFormat)>,
    pub(crate) primitive: wgpu::PrimitiveState,
    /// Which fragment wins the depth test.
    pub(crate) depth: Option<wgpu::CompareFunction>,
    /// Whether depth is only tested.
    pub(crate) spares_depth: bool,
    pub(crate) multisample: wgpu::MultisampleState,
}

pub(crate) const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

impl Program {
    pub(crate) fn new<const N: usize>(
        device: &wgpu::Device,
        label: &'static str,
        wgsl: &str,
        bindings: [(wgpu::ShaderStages, wgpu::BindingType); N],
    ) -> Self {
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some(label),
            source: wgpu::ShaderSource::Wgsl(wgsl.into()),
        });
        let entries: [_; N] = std::array::from_fn(|index| {
            let (visibility, ty) = bindings[index];
            wgpu::BindGroupLayoutEntry { binding: index as u32, visibility, ty, count: None }
        });
        let bindings = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: Some(label),
            entries: &entries,
        });
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some(label),
            bind_group_layouts: &[Some(&bindings)],
            immediate_size: 0,
        });
        Self { label, module, bindings, layout }
    }

    pub(crate) fn bind<const N: usize>(
        &self,
        device: &wgpu::Device,
        resources: [wgpu::BindingResource<'_>; N],
    ) -> wgpu::BindGroup {
        let entries: [_; N] = std::array::from_fn(|index| wgpu::BindGroupEntry {
            binding: index as u32,
            resource: resources[index].clone(),
        });
        device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some(self.label),
            layout: &self.bindings,
            entries: &entries,
        })
    }

    pub(crate) fn pipeline(
        &self,
        device: &wgpu::Device,
        variant: &Variant<'_>,
    ) -> wgpu::RenderPipeline {
        let targets = [variant.fragment.map(|(_, format)| format.into())];
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(self.label),
            layout: Some(&self.layout),
            vertex: wgpu::VertexState {
                module: &self.module,
                entry_point: Some(variant.vertex),
                compilation_options: Default::default(),
                buffers: variant.buffers,
            },
            fragment: variant.fragment.map(|(entry_point, _)| wgpu::FragmentState {
                module: &self.module,
                entry_point: Some(entry_point),
                compilation_options: Default::default(),
                targets: &targets,
            }),
            primitive: variant.primitive,
            depth_stencil: variant.depth.map(|compare| wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(!variant.spares_depth),
                depth_compare: Some(compare),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: variant.multisample,
            multiview_mask: None,
            cache: None,
        })
    }
}
