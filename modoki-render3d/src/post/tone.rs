//! Puts the 3D picture on the frame.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use modoki_ecs::Color;
use modoki_gpu::__private::LayerFrameExt;
use modoki_gpu::LayerFrame;
use modoki_model::{Settings3D, ToneMapping};
use wgpu::TextureView;

use super::filter::{Filter, Step, filter_source};
use super::tone_curves;
use crate::resources::size_of_view;

pub(super) const WGSL: &str = filter_source!("tone_map.wgsl");

/// Matches `Tone` in tone_map.wgsl.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct ToneData {
    exposure: f32,
    curve: u32,
    has_glow: u32,
    is_supersampled: u32,
}

pub(super) struct Tone {
    filter: Filter,
    step: Step,
}

impl Tone {
    pub(super) fn new(device: &wgpu::Device) -> Self {
        Self {
            filter: Filter::new(device, "tone mapping", WGSL),
            step: Step::new::<ToneData>(device),
        }
    }

    pub(super) fn run(
        &mut self,
        frame: &mut LayerFrame<'_>,
        picture: &TextureView,
        glow: Option<&TextureView>,
        settings: &Settings3D,
    ) {
        let (curve, exposure) = match settings.tone_mapping {
            ToneMapping::None => (0, 1.0),
            ToneMapping::AcesFilmic => (1, settings.exposure),
            ToneMapping::AgX => (2, settings.exposure),
            ToneMapping::Neutral => (3, settings.exposure),
            _ => (0, settings.exposure),
        };
        let data = ToneData {
            exposure: exposure as f32,
            curve,
            has_glow: glow.is_some().into(),
            is_supersampled: (size_of_view(picture) != frame.size).into(),
        };
        self.step.set(frame, data);
        let target = frame.target();
        self.filter.run(frame, "show", &mut self.step, &[picture, glow.unwrap_or(picture)], target);
    }
}

/// Fills the frame as the pass would for a picture of one colour, with no shader and no picture.
pub(crate) fn fill(frame: &mut LayerFrame<'_>, color: Color, settings: &Settings3D) {
    let encoded = tone_curves::to_screen(Vec3::from(color.to_linear()), settings);
    let [r, g, b] = encoded.as_dvec3().to_array();
    frame.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some("background"),
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: frame.target(),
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
