//! The panorama behind the scene.

use bytemuck::{Pod, Zeroable};
use glam::{DMat3, DVec3};
use modoki_gpu::__private::GpuExt;
use modoki_gpu::LayerFrame;
use modoki_model::{Camera, Environment, Projection, View3D};
use wgpu::TextureViewDimension::{Cube, D2};
use wgpu::{BindingResource, ShaderStages};

use super::prefilter::Maps;
use crate::geometry::Tally;
use crate::resources::{Program, SAMPLER, UNIFORM, Uniform, Variant, filtered};
use crate::targets::SceneFormats;

pub(super) const WGSL: &str = concat!(
    include_str!("panorama.wgsl"),
    include_str!("roughness.wgsl"),
    include_str!("background.wgsl"),
);

/// Matches `Background` in background.wgsl.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct BackgroundData {
    rays: [[f32; 4]; 3],
    intensity: f32,
    blurriness: f32,
    skipped_levels: f32,
    padding: f32,
}

pub(super) struct Background {
    program: Program,
    data: Uniform,
    pipeline: Option<(SceneFormats, wgpu::RenderPipeline)>,
    /// `None` while it does not show.
    bind_group: Option<wgpu::BindGroup>,
}

impl Background {
    pub(super) fn new(device: &wgpu::Device) -> Self {
        let bindings = [
            (ShaderStages::VERTEX_FRAGMENT, UNIFORM),
            (ShaderStages::FRAGMENT, filtered(D2)),
            (ShaderStages::FRAGMENT, filtered(Cube)),
            (ShaderStages::FRAGMENT, SAMPLER),
        ];
        Self {
            program: Program::new(device, "background", WGSL, bindings),
            data: Uniform::new::<BackgroundData>(device, "background", 1),
            pipeline: None,
            bind_group: None,
        }
    }

    /// Lets go of the maps, and says whether they showed.
    pub(super) fn hide(&mut self) -> bool {
        self.bind_group.take().is_some()
    }

    /// Says whether it looks different now. [`hide`](Self::hide) must come between two `maps`.
    pub(super) fn show(
        &mut self,
        frame: &mut LayerFrame<'_>,
        (maps, sampler): (&Maps, &wgpu::Sampler),
        environment: &Environment,
        view: &View3D,
        formats: SceneFormats,
    ) -> bool {
        let device = frame.gpu.device();
        self.pipeline.take_if(|(made_for, _)| *made_for != formats);
        self.pipeline.get_or_insert_with(|| {
            frame.stats.pipelines_compiled += 1;
            let variant = Variant {
                vertex: "cover",
                fragment: Some(("show", formats.color)),
                depth: Some(wgpu::CompareFunction::GreaterEqual),
                spares_depth: true,
                multisample: wgpu::MultisampleState {
                    count: formats.samples,
                    ..Default::default()
                },
                ..Variant::default()
            };
            (formats, self.program.pipeline(device, &variant))
        });
        let is_new = self.bind_group.is_none();
        if is_new {
            let [panorama, cube] =
                [&maps.panorama, &maps.specular].map(BindingResource::TextureView);
            let resources =
                [self.data.binding(), panorama, cube, BindingResource::Sampler(sampler)];
            self.bind_group = Some(self.program.bind(device, resources));
        }

        // Parallel rays would all meet the panorama in one pixel.
        let is_parallel = view.camera.projection == Projection::Orthographic;
        let fov = if is_parallel { Camera::default().fov } else { view.camera.fov };
        let half_height = (fov.to_radians() / 2.0).tan();
        let half_width = half_height * f64::from(frame.size.width) / f64::from(frame.size.height);
        let lens = DMat3::from_diagonal(DVec3::new(half_width, half_height, -1.0));
        let rays = (DMat3::from_quat(view.rotation) * lens).as_mat3();
        let data = BackgroundData {
            rays: [0, 1, 2].map(|column| rays.col(column).extend(0.0).to_array()),
            intensity: environment.background_intensity as f32,
            blurriness: environment.background_blurriness as f32,
            skipped_levels: maps.skipped_levels as f32,
            padding: 0.0,
        };
        self.data.update(frame, &[data]) | is_new
    }

    pub(super) fn draw(&self, tally: &mut Tally<'_, '_>) {
        if let (Some((_, pipeline)), Some(bind_group)) = (&self.pipeline, &self.bind_group) {
            tally.pass.set_pipeline(pipeline);
            tally.pass.set_bind_group(0, bind_group, &[]);
            tally.pass.draw(0..3, 0..1);
            tally.count(0);
        }
    }
}
