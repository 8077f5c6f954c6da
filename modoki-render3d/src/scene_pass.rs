//! Draws the lit meshes into a linear HDR picture.

use bytemuck::{Pod, Zeroable};
use glam::{DMat3, DMat4, DVec3, DVec4};
use modoki_gpu::{Gpu, LayerFrame, PixelSize};
use modoki_model::{Projection, View};
use wgpu::{ShaderStages, TextureFormat};

use crate::geometry::{Geometry, MeshPipelines};
use crate::lights::{LightData, MAX_LIGHTS};
use crate::resources::{
    DEPTH_FORMAT, Program, Target, UNIFORM, Uniform, Variant, render_target, size_of_view,
    texture_binding,
};
use crate::shaders;
use crate::shadows::{MAX_SHADOWS, ShadowData};

/// The material of a primitive.
const ROUGHNESS: f32 = 0.4;
const METALNESS: f32 = 0.3;

/// Matches `View` in mesh.wgsl.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct ViewData {
    clip_from_world: [f32; 16],
    eye: [f32; 4],
    view_from_world: [[f32; 4]; 3],
    light_count: u32,
    roughness: f32,
    metalness: f32,
    padding: u32,
}

/// Everything but the geometry that the picture depends on.
pub(crate) struct Shot<'a> {
    pub(crate) view: &'a View,
    pub(crate) origin: DVec3,
    pub(crate) antialias: bool,
    pub(crate) lights: &'a [LightData],
    pub(crate) shadows: &'a [ShadowData],
}

pub(crate) struct ScenePass {
    program: Program,
    view: Uniform,
    lights: Uniform,
    shadows: Uniform,
    shadow_sampler: wgpu::Sampler,
    format: TextureFormat,
    /// The samples a pixel gets when antialiasing is on.
    most_samples: u32,
    pipelines: Option<(u32, MeshPipelines)>,
    /// With the shadow atlas that it was made for.
    bind_group: Option<(wgpu::TextureView, wgpu::BindGroup)>,
    targets: Option<Targets>,
}

struct Targets {
    picture: wgpu::TextureView,
    multisampled: Option<wgpu::TextureView>,
    depth: wgpu::TextureView,
    /// What the picture was last cleared to, or `None` before it is drawn.
    background: Option<[f32; 3]>,
}

impl ScenePass {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let device = gpu.device();
        let comparison = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Comparison);
        let bindings = [
            (ShaderStages::VERTEX_FRAGMENT, UNIFORM),
            (ShaderStages::FRAGMENT, UNIFORM),
            (ShaderStages::FRAGMENT, UNIFORM),
            (ShaderStages::FRAGMENT, texture_binding(wgpu::TextureSampleType::Depth)),
            (ShaderStages::FRAGMENT, comparison),
        ];
        let (format, most_samples) = best_target(gpu.adapter());
        Self {
            program: Program::new(device, "meshes", shaders::MESH, bindings),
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
            format,
            most_samples,
            pipelines: None,
            bind_group: None,
            targets: None,
        }
    }

    /// Returns the picture, drawn again only if something in it has changed.
    pub(crate) fn run(
        &mut self,
        frame: &mut LayerFrame<'_>,
        shot: &Shot<'_>,
        atlas: &wgpu::TextureView,
        geometry: &Geometry,
        geometry_changed: bool,
    ) -> &wgpu::TextureView {
        let device = frame.gpu.device();
        let samples = if shot.antialias { self.most_samples } else { 1 };
        self.targets.take_if(|targets| !targets.suit(frame.size, samples));
        let targets = self
            .targets
            .get_or_insert_with(|| Targets::new(device, frame.size, self.format, samples));

        let background = shot.view.camera.clear_color.to_linear();
        let changed = geometry_changed
            | (targets.background.replace(background) != Some(background))
            | self.view.update(frame, &[ViewData::new(shot, frame.size)])
            | self.lights.update(frame, shot.lights)
            | self.shadows.update(frame, shot.shadows);
        if !changed {
            return &targets.picture;
        }

        self.pipelines.take_if(|(made_for, _)| *made_for != samples);
        let (_, pipelines) = self.pipelines.get_or_insert_with(|| {
            let variant = Variant {
                vertex: "place",
                fragment: Some(("light", self.format)),
                depth: Some(wgpu::CompareFunction::Greater),
                multisample: wgpu::MultisampleState { count: samples, ..Default::default() },
                ..Variant::default()
            };
            (samples, MeshPipelines::new(device, &self.program, Some(wgpu::Face::Back), &variant))
        });
        self.bind_group.take_if(|(made_for, _)| made_for != atlas);
        let (_, bind_group) = self.bind_group.get_or_insert_with(|| {
            let resources = [
                self.view.binding(),
                self.lights.binding(),
                self.shadows.binding(),
                wgpu::BindingResource::TextureView(atlas),
                wgpu::BindingResource::Sampler(&self.shadow_sampler),
            ];
            (atlas.clone(), self.program.bind(device, resources))
        });

        let mut pass = targets.begin_pass(frame.encoder, background);
        pass.set_bind_group(0, &*bind_group, &[]);
        geometry.draw(&mut pass, frame.stats, |key| Some(pipelines.suiting(key)));
        &targets.picture
    }
}

impl ViewData {
    fn new(shot: &Shot<'_>, size: PixelSize) -> Self {
        let view = shot.view;
        // Depth runs from 1 down to 0, which spreads the precision of a float evenly.
        let reverse = DMat4::from_cols(DVec4::X, DVec4::Y, DVec4::NEG_Z, DVec4::Z + DVec4::W);
        let clip_from_world = reverse * view.clip_from_world(aspect(size), shot.origin);
        let eye = match view.camera.projection {
            Projection::Orthographic => (view.rotation * DVec3::Z).extend(0.0),
            _ => (view.position - shot.origin).extend(1.0),
        };
        let turn = DMat3::from_quat(view.rotation.inverse()).as_mat3();
        Self {
            clip_from_world: clip_from_world.as_mat4().to_cols_array(),
            eye: eye.as_vec4().to_array(),
            view_from_world: [0, 1, 2].map(|column| turn.col(column).extend(0.0).to_array()),
            light_count: shot.lights.len() as u32,
            roughness: ROUGHNESS,
            metalness: METALNESS,
            padding: 0,
        }
    }
}

pub(crate) fn aspect(size: PixelSize) -> f64 {
    f64::from(size.width) / f64::from(size.height)
}

/// The format and the sample count. Some WebGL2 devices cannot draw to floats, or multisample them.
fn best_target(adapter: &wgpu::Adapter) -> (TextureFormat, u32) {
    let features = |format| adapter.get_texture_format_features(format);
    let hdr = features(TextureFormat::Rgba16Float).allowed_usages;
    let format = if hdr.contains(wgpu::TextureUsages::RENDER_ATTACHMENT) {
        TextureFormat::Rgba16Float
    } else {
        TextureFormat::Rgba8UnormSrgb
    };
    let four =
        [format, DEPTH_FORMAT].map(|format| features(format).flags.sample_count_supported(4));
    (format, if four == [true; 2] { 4 } else { 1 })
}

impl Targets {
    fn new(device: &wgpu::Device, size: PixelSize, format: TextureFormat, samples: u32) -> Self {
        let scratch =
            |label, format| render_target(device, label, size, format, Target::Scratch(samples));
        Self {
            picture: render_target(device, "HDR picture", size, format, Target::Read),
            multisampled: (samples > 1).then(|| scratch("HDR samples", format)),
            depth: scratch("depth", DEPTH_FORMAT),
            background: None,
        }
    }

    fn suit(&self, size: PixelSize, samples: u32) -> bool {
        size_of_view(&self.picture) == size && self.depth.texture().sample_count() == samples
    }

    fn begin_pass<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        background: [f32; 3],
    ) -> wgpu::RenderPass<'a> {
        let [r, g, b] = background.map(f64::from);
        let (view, resolve_target, store) = match &self.multisampled {
            Some(samples) => (samples, Some(&self.picture), wgpu::StoreOp::Discard),
            None => (&self.picture, None, wgpu::StoreOp::Store),
        };
        let load = wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 });
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("meshes"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target,
                ops: wgpu::Operations { load, store },
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &self.depth,
                depth_ops: Some(wgpu::Operations {
                    load: wgpu::LoadOp::Clear(0.0),
                    store: wgpu::StoreOp::Discard,
                }),
                stencil_ops: None,
            }),
            ..Default::default()
        })
    }
}
