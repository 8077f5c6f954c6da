//! Puts the 3D picture on the frame.

use glam::Vec3;
use modoki_ecs::Color;
use modoki_gpu::{LayerFrame, TARGET_FORMAT};
use modoki_model::{Settings3D, ToneMapping};
use wgpu::ShaderStages;

use crate::resources::{Program, UNIFORM, Uniform, Variant, texture_binding};
use crate::{shaders, tone_curves};

pub(crate) struct TonePass {
    program: Program,
    exposure: Uniform,
    pipeline: Option<(ToneMapping, wgpu::RenderPipeline)>,
    /// With the picture that it was made for.
    bind_group: Option<(wgpu::TextureView, wgpu::BindGroup)>,
}

impl TonePass {
    pub(crate) fn new(device: &wgpu::Device) -> Self {
        let picture = texture_binding(wgpu::TextureSampleType::Float { filterable: false });
        let bindings = [(ShaderStages::FRAGMENT, picture), (ShaderStages::FRAGMENT, UNIFORM)];
        Self {
            program: Program::new(device, "tone mapping", shaders::TONE_MAP, bindings),
            exposure: Uniform::new::<[f32; 4]>(device, "exposure", 1),
            pipeline: None,
            bind_group: None,
        }
    }

    pub(crate) fn run(
        &mut self,
        frame: &mut LayerFrame<'_>,
        picture: &wgpu::TextureView,
        settings: &Settings3D,
    ) {
        let device = frame.gpu.device();
        let curve = settings.tone_mapping;
        self.exposure.update(frame, &[[settings.exposure as f32; 4]]);
        self.pipeline.take_if(|(made_for, _)| *made_for != curve);
        let (_, pipeline) = self.pipeline.get_or_insert_with(|| {
            let fragment = Some((entry_point(curve), TARGET_FORMAT));
            let variant = Variant { vertex: "cover", fragment, ..Variant::default() };
            (curve, self.program.pipeline(device, &variant))
        });
        self.bind_group.take_if(|(made_for, _)| made_for != picture);
        let (_, bind_group) = self.bind_group.get_or_insert_with(|| {
            let resources = [wgpu::BindingResource::TextureView(picture), self.exposure.binding()];
            (picture.clone(), self.program.bind(device, resources))
        });

        let mut pass = frame.begin_pass("tone mapping");
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &*bind_group, &[]);
        pass.draw(0..3, 0..1);
        frame.stats.draw_calls += 1;
    }
}

fn entry_point(curve: ToneMapping) -> &'static str {
    match curve {
        ToneMapping::AcesFilmic => "aces_filmic",
        ToneMapping::AgX => "agx",
        ToneMapping::Neutral => "neutral",
        ToneMapping::Linear => "linear",
        ToneMapping::None => "none",
    }
}

/// Fills the frame as the pass would for a picture of one colour, with no shader and no picture.
pub(crate) fn fill(frame: &mut LayerFrame<'_>, color: Color, settings: &Settings3D) {
    let encoded = tone_curves::to_screen(Vec3::from(color.to_linear()), settings);
    let [r, g, b] = encoded.as_dvec3().to_array();
    frame.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some("background"),
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: frame.target,
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations {
                load: wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 }),
                store: wgpu::StoreOp::Store,
            },
        })],
        ..Default::default()
    });
}
