use modoki_gpu::__private::{GpuExt, extent};
use modoki_gpu::{Gpu, PixelSize};

/// A texture with its sampler, ready to be drawn from.
pub(crate) struct BoundTexture {
    pub view: wgpu::TextureView,
    pub bind_group: wgpu::BindGroup,
}

/// Makes [`BoundTexture`]s.
#[derive(Clone)]
pub(crate) struct TextureMaker {
    pub gpu: Gpu,
    layout: wgpu::BindGroupLayout,
    linear: wgpu::Sampler,
    nearest: wgpu::Sampler,
}

pub(crate) struct TextureSpec {
    pub label: &'static str,
    pub size: PixelSize,
    pub levels: u32,
    pub format: wgpu::TextureFormat,
    /// How it is filled.
    pub usage: wgpu::TextureUsages,
    pub magnify: wgpu::FilterMode,
}

impl TextureSpec {
    /// One smooth level that is written from memory.
    pub(crate) fn new(label: &'static str, size: PixelSize, format: wgpu::TextureFormat) -> Self {
        let (usage, magnify) = (wgpu::TextureUsages::COPY_DST, wgpu::FilterMode::Linear);
        Self { label, size, levels: 1, format, usage, magnify }
    }
}

impl TextureMaker {
    pub(crate) fn new(gpu: &Gpu, layout: &wgpu::BindGroupLayout) -> Self {
        let [linear, nearest] =
            [wgpu::FilterMode::Linear, wgpu::FilterMode::Nearest].map(|filter| {
                gpu.device().create_sampler(&wgpu::SamplerDescriptor {
                    mag_filter: filter,
                    min_filter: filter,
                    mipmap_filter: wgpu::MipmapFilterMode::Linear,
                    ..Default::default()
                })
            });
        Self { gpu: gpu.clone(), layout: layout.clone(), linear, nearest }
    }

    pub(crate) fn make(&self, spec: TextureSpec) -> BoundTexture {
        let label = Some(spec.label);
        let texture = self.gpu.device().create_texture(&wgpu::TextureDescriptor {
            label,
            size: extent(spec.size),
            mip_level_count: spec.levels,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: spec.format,
            usage: wgpu::TextureUsages::TEXTURE_BINDING | spec.usage,
            view_formats: &[],
        });
        let view = texture.create_view(&wgpu::TextureViewDescriptor::default());
        let sampler = match spec.magnify {
            wgpu::FilterMode::Linear => &self.linear,
            wgpu::FilterMode::Nearest => &self.nearest,
        };
        let entries = [
            wgpu::BindGroupEntry {
                binding: 0,
                resource: wgpu::BindingResource::TextureView(&view),
            },
            wgpu::BindGroupEntry { binding: 1, resource: wgpu::BindingResource::Sampler(sampler) },
        ];
        let descriptor =
            wgpu::BindGroupDescriptor { label, layout: &self.layout, entries: &entries };
        BoundTexture { bind_group: self.gpu.device().create_bind_group(&descriptor), view }
    }

    /// Writes whole rows of one level, which are `size` large, from row `y` down.
    pub(crate) fn write(
        &self,
        to: &BoundTexture,
        level: u32,
        y: u32,
        size: PixelSize,
        rows: &[u8],
    ) {
        let origin = wgpu::Origin3d { x: 0, y, z: 0 };
        let bytes_per_row = Some((rows.len() / size.height as usize) as u32);
        self.gpu.queue().write_texture(
            wgpu::TexelCopyTextureInfo {
                mip_level: level,
                origin,
                ..to.view.texture().as_image_copy()
            },
            rows,
            wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() },
            extent(size),
        );
    }
}
