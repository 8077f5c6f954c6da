//! Draws the meshes and the lines into a linear HDR picture.

use glam::{DMat4, DVec3, DVec4};
use modoki_gpu::__private::GpuExt;
use modoki_gpu::{LayerFrame, PixelSize};
use modoki_model::{DebugLine3D, Fog, View3D};
use wgpu::{BindingResource, ShaderStages};

use crate::culling::Frustum;
use crate::environment::Environment3D;
use crate::geometry::{Geometry, Purpose, Tally};
use crate::instances::Instances;
use crate::lights::{LightData, MAX_LIGHTS};
use crate::lines::Lines;
use crate::particles::Particles3D;
use crate::resources::{UNIFORM, Uniform, texture_binding};
use crate::shadows::{MAX_SHADOWS, ShadowData};
use crate::targets::{Output, SceneFormats, ScenePicture, SceneRequest, Targets};
use crate::view_data::ViewData;
use crate::{bindings, reflectance, textures};

/// How the heap of the instances is bound, in both passes.
pub(crate) const HEAP: (ShaderStages, wgpu::BindingType) = (
    ShaderStages::VERTEX_FRAGMENT,
    texture_binding(wgpu::TextureSampleType::Float { filterable: false }),
);

/// Everything but the geometry that the picture depends on.
pub(crate) struct Shot<'a> {
    pub(crate) view: &'a View3D,
    pub(crate) origin: DVec3,
    pub(crate) request: SceneRequest,
    pub(crate) fog: Option<Fog>,
    pub(crate) lights: &'a [LightData],
    pub(crate) shadows: &'a [ShadowData],
    /// The world's, and the renderer's own.
    pub(crate) lines: [&'a [DebugLine3D]; 2],
}

/// What the scene pass draws, and what it reads.
pub(crate) struct Subject<'a> {
    pub(crate) instances: &'a Instances,
    pub(crate) geometry: &'a mut Geometry,
    pub(crate) environment: &'a Environment3D,
    /// `None` if they are drawn after this pass.
    pub(crate) particles: Option<&'a mut Particles3D>,
    pub(crate) heap: &'a wgpu::TextureView,
    pub(crate) shadow_atlas: &'a wgpu::TextureView,
    pub(crate) formats: SceneFormats,
    /// Whether the picture must be drawn again, even for the same shot.
    pub(crate) has_changed: bool,
}

pub(crate) struct ScenePass {
    layout: wgpu::BindGroupLayout,
    view: Uniform,
    lights: Uniform,
    shadows: Uniform,
    shadow_sampler: wgpu::Sampler,
    reflectance: wgpu::TextureView,
    smooth_sampler: wgpu::Sampler,
    lines: Lines,
    /// With the heap and the shadow atlas that it was made for.
    bind_group: Option<([wgpu::TextureView; 2], wgpu::BindGroup)>,
    /// With what the picture was last cleared to, or `None` before it is drawn.
    targets: Option<(Targets, Option<[f32; 3]>)>,
}

impl ScenePass {
    pub(crate) fn new(frame: &mut LayerFrame<'_>) -> Self {
        let device = frame.gpu.device();
        let lighting = [
            UNIFORM,
            UNIFORM,
            texture_binding(wgpu::TextureSampleType::Depth),
            wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Comparison),
            texture_binding(wgpu::TextureSampleType::Float { filterable: true }),
            wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
        ];
        let lighting = lighting.map(|kind| (ShaderStages::FRAGMENT, kind));
        let all = [(ShaderStages::VERTEX_FRAGMENT, UNIFORM), HEAP].into_iter().chain(lighting);
        Self {
            layout: bindings::layout(device, "scene", all),
            view: Uniform::new::<ViewData>(device, "view", 1),
            lights: Uniform::new::<LightData>(device, "lights", MAX_LIGHTS),
            shadows: Uniform::new::<ShadowData>(device, "shadows", MAX_SHADOWS),
            shadow_sampler: device.create_sampler(&wgpu::SamplerDescriptor {
                label: Some("shadows"),
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                compare: Some(wgpu::CompareFunction::LessEqual),
                ..Default::default()
            }),
            reflectance: reflectance::table(frame),
            smooth_sampler: textures::smooth_sampler(device),
            lines: Lines::default(),
            bind_group: None,
            targets: None,
        }
    }

    /// Of group 0.
    pub(crate) fn layout(&self) -> &wgpu::BindGroupLayout {
        &self.layout
    }

    /// Returns the picture, drawn again only if something in it has changed.
    pub(crate) fn run(
        &mut self,
        frame: &mut LayerFrame<'_>,
        shot: &Shot<'_>,
        subject: Subject<'_>,
    ) -> ScenePicture<'_> {
        let Subject { instances, geometry, environment, mut particles, formats, .. } = subject;
        let (size, outlines) = (shot.request.size(frame.gpu, frame.size), shot.request.outlines);
        let bind_group = self.bind(frame.gpu.device(), [subject.heap, subject.shadow_atlas]);
        self.targets.take_if(|(targets, _)| !targets.suit(size, formats, outlines));
        let (targets, cleared_to) = self
            .targets
            .get_or_insert_with(|| (Targets::new(frame.gpu, size, formats, outlines), None));

        let clip_from_world = shot.view.clip_from_world(aspect(frame.size), shot.origin);
        let background = shot.view.camera.clear_color.to_linear();
        let has_changed = subject.has_changed
            | (cleared_to.replace(background) != Some(background))
            | self.view.update(frame, &[shot.view_data(clip_from_world)])
            | self.lights.update(frame, shot.lights)
            | self.shadows.update(frame, shot.shadows)
            | self.lines.update(frame, shot.lines, shot.origin);
        if !has_changed {
            return targets.picture(bind_group, false);
        }

        let frustum = Frustum::new(clip_from_world);
        geometry.sort_transparent(frame, instances, &frustum, shot.view.rotation * DVec3::NEG_Z);
        let passes = [
            (Output::Color(formats), Purpose::Shade),
            (Output::Outlines(formats), Purpose::Describe),
        ];
        for (output, purpose) in passes.into_iter().take(1 + usize::from(outlines)) {
            self.lines.compile(frame, &self.layout, output);
            let pass = match purpose {
                Purpose::Shade => Some(targets.begin_color(frame, background)),
                _ => targets.begin_outlines(frame),
            };
            let Some(mut pass) = pass else { continue };
            pass.set_bind_group(0, &bind_group, &[]);
            pass.set_bind_group(1, environment.bind_group(), &[]);
            let tally = &mut Tally::new(&mut pass, frame.stats);
            geometry.draw(tally, instances, &frustum, purpose);
            if purpose == Purpose::Shade {
                environment.draw_background(tally);
                tally.pass.set_bind_group(0, &bind_group, &[]);
            }
            self.lines.draw(tally, output, false);
            geometry.draw_transparent(tally, instances, purpose);
            if let Some(particles) = &mut particles {
                particles.draw(frame.gpu.device(), tally, None);
            }
            self.lines.draw(tally, output, true);
        }
        targets.picture(bind_group, true)
    }

    fn bind(&mut self, device: &wgpu::Device, views: [&wgpu::TextureView; 2]) -> wgpu::BindGroup {
        self.bind_group.take_if(|(made_for, _)| made_for.each_ref() != views);
        let (_, bind_group) = self.bind_group.get_or_insert_with(|| {
            let [heap, atlas] = views.map(BindingResource::TextureView);
            let resources = [
                self.view.binding(),
                heap,
                self.lights.binding(),
                self.shadows.binding(),
                atlas,
                BindingResource::Sampler(&self.shadow_sampler),
                BindingResource::TextureView(&self.reflectance),
                BindingResource::Sampler(&self.smooth_sampler),
            ];
            (views.map(Clone::clone), bindings::group(device, &self.layout, resources))
        });
        bind_group.clone()
    }
}

impl Shot<'_> {
    fn view_data(&self, clip_from_world: DMat4) -> ViewData {
        // Depth runs from 1 down to 0, which spreads the precision of a float evenly.
        let reverse = DMat4::from_cols(DVec4::X, DVec4::Y, DVec4::NEG_Z, DVec4::Z + DVec4::W);
        let mut data = ViewData::new(self.view, reverse * clip_from_world, self.origin);
        data.light_count = self.lights.len() as u32;
        data.emissive_passthrough = self.request.emissive_passthrough;
        data.fogs_ink = self.request.fogs_ink.into();
        self.fog.iter().for_each(|fog| data.set_fog(fog, self.origin));
        data
    }
}

pub(crate) fn aspect(size: PixelSize) -> f64 {
    f64::from(size.width) / f64::from(size.height)
}
