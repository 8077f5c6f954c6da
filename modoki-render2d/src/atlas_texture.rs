use modoki_gpu::{LayerFrame, PixelSize};

use crate::atlas::Atlas;

/// The GPU's copy of the glyph atlas.
pub(crate) struct AtlasTexture {
    texture: wgpu::Texture,
    pub bind_group: wgpu::BindGroup,
}

impl AtlasTexture {
    pub(crate) fn new(device: &wgpu::Device, layout: &wgpu::BindGroupLayout, side: u32) -> Self {
        let label = Some("glyph atlas");
        let texture = device.create_texture(&wgpu::TextureDescriptor {
            label,
            size: PixelSize::new(side, side).extent(),
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::R8Unorm,
            usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
            view_formats: &[],
        });
        let view = texture.create_view(&wgpu::TextureViewDescriptor::default());
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        let entries = [
            wgpu::BindGroupEntry {
                binding: 0,
                resource: wgpu::BindingResource::TextureView(&view),
            },
            wgpu::BindGroupEntry { binding: 1, resource: wgpu::BindingResource::Sampler(&sampler) },
        ];
        let bind_group = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label,
            layout,
            entries: &entries,
        });
        Self { texture, bind_group }
    }

    /// Sends the rows of `atlas` that changed.
    pub(crate) fn upload(
        &mut self,
        atlas: &mut Atlas,
        layout: &wgpu::BindGroupLayout,
        frame: &mut LayerFrame<'_>,
    ) {
        let side = atlas.side();
        if self.texture.width() != side {
            *self = Self::new(frame.gpu.device(), layout, side);
        }
        let Some((y, rows)) = atlas.take_unsent() else { return };
        let origin = wgpu::Origin3d { x: 0, y, z: 0 };
        frame.gpu.queue().write_texture(
            wgpu::TexelCopyTextureInfo { origin, ..self.texture.as_image_copy() },
            rows,
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(side), ..Default::default() },
            PixelSize::new(side, rows.len() as u32 / side).extent(),
        );
        frame.stats.bytes_uploaded += rows.len() as u64;
    }
}
