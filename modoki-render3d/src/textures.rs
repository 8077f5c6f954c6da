//! Materials' images on the GPU. Each lasts as long as its asset does.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Arc;

use modoki_assets::{ColorSpace, Texture, TextureFilter, TextureWrap};
use modoki_gpu::__private::{GpuExt, LayerFrameExt, extent};
use modoki_gpu::{LayerFrame, PixelSize};
use wgpu::{FilterMode, ShaderStages, TextureFormat, TextureUsages};

use crate::identity::ByIdentity;
use crate::resources::{Program, Variant, texture_binding};
use crate::shaders;
use crate::targets::cleared;

/// Keeps a floor sharp at a glancing angle. A device that cannot do it ignores it.
const ANISOTROPY: u16 = 8;

#[derive(Clone)]
pub(crate) struct GpuTexture {
    pub(crate) view: wgpu::TextureView,
    pub(crate) sampler: wgpu::Sampler,
    /// Without anisotropy, which on some devices reads beyond the nearest texels at any angle.
    #[cfg_attr(not(feature = "particles"), expect(dead_code))]
    pub(crate) narrow_sampler: wgpu::Sampler,
}

pub(crate) struct Textures {
    uploaded: ByIdentity<Texture, GpuTexture>,
    white: GpuTexture,
    mipmapper: Option<Mipmapper>,
}

impl Textures {
    pub(crate) fn new(frame: &mut LayerFrame<'_>) -> Self {
        let (device, size) = (frame.gpu.device(), PixelSize::new(1, 1));
        let view = blank(device, "white", size, TextureFormat::Rgba8Unorm, 1);
        write(frame, &view, [0, 0], size, &[u8::MAX; 4]);
        let sampler = smooth_sampler(device);
        let white = GpuTexture { view, narrow_sampler: sampler.clone(), sampler };
        Self { uploaded: ByIdentity::default(), white, mipmapper: None }
    }

    /// Uploads the image if this is its first use. No image is white.
    pub(crate) fn get(
        &mut self,
        frame: &mut LayerFrame<'_>,
        image: Option<&Arc<Texture>>,
    ) -> GpuTexture {
        let Some(image) = image else { return self.white.clone() };
        let uploaded = self.uploaded.get_or_make(image, || {
            let device = frame.gpu.device();
            let (size, pixels) = fitted(image, frame.gpu.max_texture_size());
            let format = match image.color_space() {
                ColorSpace::Linear => TextureFormat::Rgba8Unorm,
                _ => TextureFormat::Rgba8UnormSrgb,
            };
            let levels =
                if image.has_mipmaps() { size.width.max(size.height).ilog2() + 1 } else { 1 };
            let view = blank(device, "material image", size, format, levels);
            write(frame, &view, [0, 0], size, pixels.as_flattened());
            if levels > 1 {
                let mipmapper = self.mipmapper.get_or_insert_with(|| Mipmapper::new(device));
                mipmapper.fill(frame, view.texture(), &self.white.sampler);
            }
            let [sampler, narrow_sampler] =
                [ANISOTROPY, 1].map(|it| sampler_for(device, image, it));
            GpuTexture { view, sampler, narrow_sampler }
        });
        uploaded.clone()
    }

    pub(crate) fn sweep(&mut self) {
        self.uploaded.sweep();
    }
}

/// Linear, and clamped at the edges.
pub(crate) fn smooth_sampler(device: &wgpu::Device) -> wgpu::Sampler {
    device.create_sampler(&wgpu::SamplerDescriptor {
        mag_filter: FilterMode::Linear,
        min_filter: FilterMode::Linear,
        ..Default::default()
    })
}

fn sampler_for(device: &wgpu::Device, image: &Texture, anisotropy: u16) -> wgpu::Sampler {
    let [address_mode_u, address_mode_v] = image.wrap().map(|wrap| match wrap {
        TextureWrap::Clamp => wgpu::AddressMode::ClampToEdge,
        TextureWrap::Mirror => wgpu::AddressMode::MirrorRepeat,
        _ => wgpu::AddressMode::Repeat,
    });
    let is_smooth = image.filter() != TextureFilter::Nearest;
    let filter = if is_smooth { FilterMode::Linear } else { FilterMode::Nearest };
    device.create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u,
        address_mode_v,
        mag_filter: filter,
        min_filter: filter,
        mipmap_filter: wgpu::MipmapFilterMode::Linear,
        anisotropy_clamp: if is_smooth && image.has_mipmaps() { anisotropy } else { 1 },
        ..Default::default()
    })
}

/// The image, made smaller by a whole factor if a side is over `limit`.
fn fitted(image: &Texture, limit: u32) -> (PixelSize, Cow<'_, [[u8; 4]]>) {
    let (width, height) = (image.width(), image.height());
    let [across, down] = [width, height].map(|side| side.div_ceil(limit));
    if across * down == 1 {
        return (PixelSize::new(width, height), image.pixels().into());
    }
    // A square is near enough to the sRGB curve to average light by.
    let power = if image.color_space() == ColorSpace::Srgb { 2 } else { 1 };
    let size = PixelSize::new(width.div_ceil(across), height.div_ceil(down));
    let mean = |at: u32| {
        let (left, top) = (at % size.width * across, at / size.width * down);
        [(0, power), (1, power), (2, power), (3, 1)].map(|(channel, power)| {
            let level = |cell: u32| {
                let (x, y) = (left + cell % across, top + cell / across);
                let pixel = image.pixels()[(y.min(height - 1) * width + x.min(width - 1)) as usize];
                u32::from(pixel[channel]).pow(power)
            };
            let mean = (0..across * down).map(level).sum::<u32>() / (across * down);
            (if power == 2 { mean.isqrt() } else { mean }) as u8
        })
    };
    (size, (0..size.width * size.height).map(mean).collect())
}

/// A texture that is written from memory. Its levels after the first are drawn.
pub(crate) fn blank(
    device: &wgpu::Device,
    label: &str,
    size: PixelSize,
    format: TextureFormat,
    levels: u32,
) -> wgpu::TextureView {
    let mut usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
    usage.set(TextureUsages::RENDER_ATTACHMENT, levels > 1);
    let descriptor = wgpu::TextureDescriptor {
        label: Some(label),
        size: extent(size),
        mip_level_count: levels,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    };
    device.create_texture(&descriptor).create_view(&Default::default())
}

/// Writes a rectangle of the first level, and counts its bytes.
pub(crate) fn write(
    frame: &mut LayerFrame<'_>,
    view: &wgpu::TextureView,
    [x, y]: [u32; 2],
    size: PixelSize,
    bytes: &[u8],
) {
    let origin = wgpu::Origin3d { x, y, z: 0 };
    let place = wgpu::TexelCopyTextureInfo { origin, ..view.texture().as_image_copy() };
    let bytes_per_row = Some((bytes.len() / size.height as usize) as u32);
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() };
    frame.gpu.queue().write_texture(place, bytes, layout, extent(size));
    frame.stats.bytes_uploaded += bytes.len() as u64;
}

struct Mipmapper {
    program: Program,
    pipelines: HashMap<TextureFormat, wgpu::RenderPipeline>,
}

impl Mipmapper {
    fn new(device: &wgpu::Device) -> Self {
        let larger = texture_binding(wgpu::TextureSampleType::Float { filterable: true });
        let sampler = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let bindings = [larger, sampler].map(|kind| (ShaderStages::FRAGMENT, kind));
        let program = Program::new(device, "mipmaps", shaders::MIPMAP, bindings);
        Self { program, pipelines: HashMap::new() }
    }

    fn fill(
        &mut self,
        frame: &mut LayerFrame<'_>,
        texture: &wgpu::Texture,
        smooth: &wgpu::Sampler,
    ) {
        let device = frame.gpu.device();
        let pipeline = self.pipelines.entry(texture.format()).or_insert_with(|| {
            frame.stats.pipelines_compiled += 1;
            let fragment = Some(("shrink", texture.format()));
            self.program
                .pipeline(device, &Variant { vertex: "cover", fragment, ..Variant::default() })
        });
        let level = |base_mip_level| {
            texture.create_view(&wgpu::TextureViewDescriptor {
                base_mip_level,
                mip_level_count: Some(1),
                ..Default::default()
            })
        };
        for index in 1..texture.mip_level_count() {
            let (larger, smaller) = (level(index - 1), level(index));
            let resources = [
                wgpu::BindingResource::TextureView(&larger),
                wgpu::BindingResource::Sampler(smooth),
            ];
            let mut pass = frame.begin_render_pass(&wgpu::RenderPassDescriptor {
                label: Some("mipmap"),
                color_attachments: &[Some(cleared(&smaller, wgpu::Color::TRANSPARENT))],
                ..Default::default()
            });
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, &self.program.bind(device, resources), &[]);
            pass.draw(0..3, 0..1);
            frame.stats.draw_calls += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_image_beyond_the_limit_is_averaged_as_light() {
        let stripes = Texture::from_fn(7, 2, |x, _| [255 * (x % 2) as u8; 4]).unwrap();
        let (size, pixels) = fitted(&stripes, 4);
        assert_eq!((size, pixels[0], pixels[7]), ((4, 2).into(), [180, 180, 180, 127], [0; 4]));
        assert_eq!(fitted(&stripes.with_color_space(ColorSpace::Linear), 4).1[0], [127; 4]);
    }
}
