//! Compiles the pipelines that batches are drawn with, each once.

use std::collections::HashMap;

use modoki_gpu::__private::GpuExt;
use modoki_gpu::LayerFrame;
use modoki_model::Side;
use wgpu::Face;

use super::Features;
use crate::instances::{BatchKey, Instance};
use crate::meshes::{Skin, Vertex};
use crate::shaders::{self, Viewer};
use crate::targets::{Output, SceneFormats};

/// What the passes of a frame ask of every batch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PassPlan {
    pub(crate) formats: SceneFormats,
    pub(crate) outlines: bool,
    pub(crate) shadows: bool,
}

pub(crate) struct Layouts {
    pub(super) material: wgpu::BindGroupLayout,
    camera: wgpu::PipelineLayout,
    light: wgpu::PipelineLayout,
}

impl Layouts {
    /// From the layouts of groups 0 and 1 of the scene pass, and of group 0 of the shadow pass.
    pub(crate) fn new(
        device: &wgpu::Device,
        [scene, environment]: [Option<&wgpu::BindGroupLayout>; 2],
        shadow: &wgpu::BindGroupLayout,
    ) -> Self {
        let material = super::layout(device);
        let layout = |groups| crate::bindings::pipeline_layout(device, "meshes", groups);
        let (camera, light) =
            ([scene, environment, Some(&material)], [Some(shadow), None, Some(&material)]);
        Self { camera: layout(&camera), light: layout(&light), material }
    }
}

pub(crate) struct BatchPipelines {
    pub(crate) shade: wgpu::RenderPipeline,
    /// For the far side of a transparent solid, which is drawn first.
    pub(crate) shade_backs: Option<wgpu::RenderPipeline>,
    pub(crate) describe: Option<wgpu::RenderPipeline>,
    pub(crate) cast: Option<wgpu::RenderPipeline>,
    /// Batches with the same pipelines sort together by this.
    pub(crate) order: (bool, Features, bool, bool),
}

/// The variants of one material function.
pub(super) struct Programs {
    wgsl: String,
    /// A game's function may discard any pixel, by any of its inputs.
    is_custom: bool,
    modules: HashMap<(Viewer, Features), wgpu::ShaderModule>,
    pipelines: HashMap<Variant, wgpu::RenderPipeline>,
}

impl Programs {
    pub(super) fn new(wgsl: String, is_custom: bool) -> Self {
        Self { wgsl, is_custom, modules: HashMap::new(), pipelines: HashMap::new() }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Variant {
    output: Output,
    features: Features,
    skinned: bool,
    primitive: wgpu::PrimitiveState,
}

pub(super) struct Builder<'a, 'f> {
    pub(super) frame: &'a mut LayerFrame<'f>,
    pub(super) layouts: &'a Layouts,
    pub(super) programs: &'a mut Programs,
}

impl Builder<'_, '_> {
    pub(super) fn for_batch(
        mut self,
        key: &BatchKey,
        features: Features,
        plan: PassPlan,
    ) -> BatchPipelines {
        let material = &key.material;
        let (min, max) = key.mesh.bounds();
        let is_sheet = (max - min).min_element() <= (max - min).max_element() * 1e-6;
        let (hidden, shown) = match material.side {
            Side::Front => (Some(Face::Back), Some(Face::Front)),
            Side::Back => (Some(Face::Front), Some(Face::Back)),
            Side::Double => (None, None),
        };
        let has_two_layers =
            material.transparent && hidden.is_none() && !is_sheet && !material.wireframe;
        let is_custom = self.programs.is_custom;
        let mut get = |output, features, cull_mode| {
            let primitive = if material.wireframe {
                let topology = wgpu::PrimitiveTopology::LineList;
                wgpu::PrimitiveState { topology, ..Default::default() }
            } else {
                let front_face =
                    if key.mirrored { wgpu::FrontFace::Cw } else { wgpu::FrontFace::Ccw };
                wgpu::PrimitiveState { front_face, cull_mode, ..Default::default() }
            };
            self.get(Variant { output, features, skinned: key.skinned, primitive })
        };
        let color = Output::Color(plan.formats);
        BatchPipelines {
            shade: get(color, features, if has_two_layers { Some(Face::Back) } else { hidden }),
            shade_backs: has_two_layers.then(|| get(color, features, Some(Face::Front))),
            describe: plan.outlines.then(|| {
                let hidden = if has_two_layers { Some(Face::Back) } else { hidden };
                get(Output::Outlines(plan.formats), features, hidden)
            }),
            // With back faces alone, light would leak under whatever stands on the ground. But a
            // sheet that faces the light lets it through, as in three.js, and scenes rely on that.
            cast: (plan.shadows && key.casts_shadows).then(|| {
                let features = if is_custom { features } else { features.for_shadows() };
                get(Output::Shadow, features, shown.filter(|_| is_sheet))
            }),
            order: (is_custom, features, key.skinned, key.mirrored),
        }
    }

    fn get(&mut self, variant: Variant) -> wgpu::RenderPipeline {
        let Programs { wgsl, is_custom, modules, pipelines } = self.programs;
        let Variant { output, features, skinned, primitive } = variant;
        let device = self.frame.gpu.device();
        let pipeline = pipelines.entry(variant).or_insert_with(|| {
            self.frame.stats.pipelines_compiled += 1;
            let has_holes = *is_custom || features.has(Features::ALPHA_TEST);
            let (viewer, layout, fragment) = match output {
                Output::Color(_) => (Viewer::Camera, &self.layouts.camera, Some("shade")),
                Output::Outlines(_) => (Viewer::Camera, &self.layouts.camera, Some("describe")),
                Output::Shadow => (Viewer::Light, &self.layouts.light, has_holes.then_some("cut")),
            };
            let module = modules.entry((viewer, features)).or_insert_with(|| {
                crate::bindings::module(device, "meshes", &shaders::mesh(viewer, features, wgsl))
            });
            let buffers = [Some(Vertex::LAYOUT), Some(Instance::LAYOUT), Some(Skin::LAYOUT)];
            let (vertex, buffers) =
                if skinned { ("place_skinned", &buffers[..]) } else { ("place", &buffers[..2]) };
            let drawing = crate::targets::Drawing {
                label: "meshes",
                module,
                layout,
                vertex,
                buffers,
                fragment,
                primitive,
                blend: features
                    .has(Features::TRANSPARENT)
                    .then_some(wgpu::BlendState::ALPHA_BLENDING),
                is_on_top: false,
            };
            output.pipeline(device, &drawing)
        });
        pipeline.clone()
    }
}
