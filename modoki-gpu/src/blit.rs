use crate::compositor::begin_pass;
use crate::{Gpu, GpuError};

const SHADER: &str = include_str!("blit.wgsl");

/// Copies the frame to a target of another format, so that sRGB is encoded exactly once.
#[derive(Debug)]
pub(crate) struct Blit {
    pipeline: wgpu::RenderPipeline,
    sampler: wgpu::Sampler,
    /// The last source, and its bind group.
    bound: Option<(wgpu::TextureView, wgpu::BindGroup)>,
}

impl Blit {
    pub(crate) fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let module = gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some("blit"),
            source: wgpu::ShaderSource::Wgsl(SHADER.into()),
        });
        let takes_linear = format.is_srgb() || format == wgpu::TextureFormat::Rgba16Float;
        let pipeline = gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("blit"),
            layout: None,
            vertex: wgpu::VertexState {
                module: &module,
                entry_point: Some("cover"),
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module: &module,
                entry_point: Some(if takes_linear { "decode" } else { "copy" }),
                compilation_options: Default::default(),
                targets: &[Some(format.into())],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        });
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor::default());
        Self { pipeline, sampler, bound: None }
    }

    pub(crate) fn run(
        &mut self,
        gpu: &Gpu,
        source: &wgpu::TextureView,
        target: &wgpu::TextureView,
    ) -> Result<(), GpuError> {
        self.bound.take_if(|(view, _)| view != source);
        let (_, bind_group) = self.bound.get_or_insert_with(|| {
            let resources = [
                (0, wgpu::BindingResource::TextureView(source)),
                (1, wgpu::BindingResource::Sampler(&self.sampler)),
            ];
            let bind_group = gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: Some("blit"),
                layout: &self.pipeline.get_bind_group_layout(0),
                entries: &resources
                    .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }),
            });
            (source.clone(), bind_group)
        });

        let mut encoder = gpu.encoder("blit");
        let mut pass =
            begin_pass(&mut encoder, "blit", target, wgpu::LoadOp::Clear(wgpu::Color::BLACK));
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &*bind_group, &[]);
        pass.draw(0..3, 0..1);
        drop(pass);
        gpu.submit(encoder)
    }
}

#[cfg(test)]
mod tests {
    use wgpu::TextureFormat::{Bgra8Unorm, Bgra8UnormSrgb, Rgba8Unorm, Rgba8UnormSrgb};

    use super::*;
    use crate::compositor::color_texture;
    use crate::read_back::{read_texture, tests::upload};
    use crate::{Image, testing};

    #[test]
    fn every_level_reaches_every_window_format_unchanged_and_upright() {
        let gpu = Gpu::headless().unwrap();
        // Red equals blue, so that the order of channels does not matter.
        let ramp = Image::from_fn((256, 2), |x, y| [x as u8, y as u8 * 200, x as u8, 255]);
        let source = upload(&gpu, &ramp);
        for format in [Rgba8Unorm, Rgba8UnormSrgb, Bgra8Unorm, Bgra8UnormSrgb] {
            let window = color_texture(&gpu, ramp.size(), format);
            Blit::new(&gpu, format).run(&gpu, &source, &window).unwrap();
            let shown = read_texture(&gpu, window.texture()).unwrap();
            let worst = shown.rgba.iter().zip(&ramp.rgba).map(|(a, b)| a.abs_diff(*b)).max();
            assert!(worst <= Some(format.is_srgb().into()), "{format:?} is off by {worst:?}");
        }
    }

    #[test]
    fn a_ten_bit_window_gets_encoded_values_and_a_float_one_gets_light() {
        let gpu = Gpu::headless().unwrap();
        let levels = [0, 10, 128, 188, 255];
        let grays = Image::from_fn((5, 1), |x, _| [levels[x as usize]; 4]);
        let source = upload(&gpu, &grays);
        for (format, stored) in [
            (wgpu::TextureFormat::Rgb10a2Unorm, levels),
            (wgpu::TextureFormat::Rgba16Float, [0, 1, 55, 128, 255]),
        ] {
            let [window, bytes] =
                [format, Rgba8Unorm].map(|it| color_texture(&gpu, grays.size(), it));
            Blit::new(&gpu, format).run(&gpu, &source, &window).unwrap();
            // A plain copy, which only narrows what the window holds.
            Blit::new(&gpu, Rgba8Unorm).run(&gpu, &window, &bytes).unwrap();
            let shown = read_texture(&gpu, bytes.texture()).unwrap();
            assert_eq!([0, 1, 2, 3, 4].map(|x| shown.pixel(x, 0)[0]), stored, "{format:?}");
        }
    }

    #[test]
    fn the_shader_fits_webgl2() {
        testing::assert_fits_webgl2("blit.wgsl", SHADER);
    }
}
