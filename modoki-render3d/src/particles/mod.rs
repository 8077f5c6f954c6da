//! Draws the particles of 3D emitters. They test depth, and write none.

mod instances;

use glam::Vec3;
use instances::{Body, Instance, Instances};
use modoki_assets::Texture;
use modoki_ecs::AssetRef;
use modoki_gpu::__private::GpuExt;
use modoki_gpu::LayerFrame;
use modoki_model::{Mesh, MeshData, Shape};
use modoki_particles::__private::shown;
use modoki_particles::{ParticleEffect, ParticleLook, ParticleMesh, ParticleMode, ParticleSpace};
use wgpu::{BindGroup, BindGroupLayout, BindingResource, ShaderStages, TextureView};

use crate::geometry::Tally;
use crate::meshes::{GpuMesh, Vertex};
use crate::resources::{SAMPLER, filtered};
use crate::scene_pass::Shot;
use crate::stage::Stage;
use crate::stream::Stream;
use crate::targets::{Drawing, Output, SceneFormats};
use crate::textures::Textures;
use crate::{bindings, environment, shaders};

fn wgsl() -> String {
    [shaders::VIEW, environment::WGSL, shaders::LIGHTING, include_str!("particles.wgsl")].concat()
}

pub(crate) struct Particles3D {
    instances: Instances,
    stream: Stream,
    kit: Kit,
    /// With the picture that it was made for.
    surfaces: Option<(TextureView, BindGroup)>,
}

/// What instances are drawn with. Each part is made when a look first needs it.
struct Kit {
    image_layout: BindGroupLayout,
    surfaces_layout: BindGroupLayout,
    layout: wgpu::PipelineLayout,
    module: Option<wgpu::ShaderModule>,
    formats: Option<SceneFormats>,
    /// For quads, unlit solids and lit solids.
    pipelines: [Option<wgpu::RenderPipeline>; 3],
    meshes: Vec<(ParticleMesh, GpuMesh)>,
    images: Vec<BoundImage>,
}

struct BoundImage {
    asset: AssetRef<Texture>,
    view: TextureView,
    bind_group: BindGroup,
    is_used: bool,
}

fn looks<'w>(stage: &Stage<'w>) -> impl Iterator<Item = &'w ParticleLook> + use<'w> {
    let assets = stage.assets;
    shown(stage.world, assets, ParticleSpace::ThreeD).flat_map(move |it| it.looks(assets))
}

impl Particles3D {
    /// Whether any emitter shows. It may have no particles just now.
    pub(crate) fn are_on(stage: &Stage<'_>) -> bool {
        looks(stage).next().is_some()
    }

    /// Whether any reads the depth of the scene.
    pub(crate) fn need_depth(stage: &Stage<'_>) -> bool {
        looks(stage).any(|look| look.soft_particles && look.mode == ParticleMode::Billboard)
    }

    /// It is given the layouts of the scene's and the environment's bind groups.
    pub(crate) fn new(device: &wgpu::Device, [scene, environment]: [&BindGroupLayout; 2]) -> Self {
        let picture = (ShaderStages::FRAGMENT, filtered(wgpu::TextureViewDimension::D2));
        let image_layout =
            bindings::layout(device, "particle image", [picture, (picture.0, SAMPLER)]);
        let surfaces_layout = bindings::layout(device, "surfaces", [picture]);
        let groups = [scene, environment, &image_layout, &surfaces_layout].map(Some);
        let layout = bindings::pipeline_layout(device, "particles", &groups);
        let (module, formats, pipelines, meshes, images) = Default::default();
        let kit = Kit {
            image_layout,
            surfaces_layout,
            layout,
            module,
            formats,
            pipelines,
            meshes,
            images,
        };
        Self { instances: Instances::default(), stream: Stream::default(), kit, surfaces: None }
    }

    /// Says whether they look different now. A rehearsal readies every effect that is loaded.
    pub(crate) fn update(
        &mut self,
        frame: &mut LayerFrame<'_>,
        (stage, shot): (&Stage<'_>, &Shot<'_>),
        formats: SceneFormats,
        textures: &mut Textures,
        is_rehearsal: bool,
    ) -> bool {
        let mut has_changed =
            self.instances.update(stage, shot.view, shot.origin, shot.request.outlines);
        if has_changed {
            self.stream.update(frame, &self.instances.list);
        }
        let kit = &mut self.kit;
        if kit.formats.replace(formats) != Some(formats) {
            kit.pipelines = Default::default();
        }
        let loaded = stage.assets.filter(|_| is_rehearsal).into_iter().flat_map(|it| it.iter());
        let loaded = loaded.map(|(_, effect): (_, &ParticleEffect)| effect);
        let unseen = loaded.filter(|it| it.space == ParticleSpace::ThreeD).map(|it| &it.render);
        let drawn = self.instances.batches.iter().map(|(body, _)| body.clone());
        for body in looks(stage).chain(unseen).map(Body::of).chain(drawn) {
            has_changed |= kit.ready(frame, &body, formats, stage, textures);
        }
        kit.images.retain_mut(|image| std::mem::take(&mut image.is_used));
        if !shot.request.outlines {
            // The blank stand-in may stay, but not the outlines of an earlier frame.
            self.surfaces.take_if(|(view, _)| view.texture().width() > 1);
        }
        has_changed
    }

    /// The pass has the scene's and the environment's bind groups. `surfaces` are the first of the
    /// scene's outlines, if it has any.
    pub(crate) fn draw(
        &mut self,
        device: &wgpu::Device,
        tally: &mut Tally<'_, '_>,
        surfaces: Option<&TextureView>,
    ) {
        let kit = &self.kit;
        let (Some((buffer, count)), Some(blank)) =
            (self.stream.buffer::<Instance>(), kit.image(&AssetRef::NONE))
        else {
            return;
        };
        let surfaces = surfaces.unwrap_or(&blank.view);
        self.surfaces.take_if(|(made_for, _)| made_for != surfaces);
        let (_, surfaces) = self.surfaces.get_or_insert_with(|| {
            let resources = [BindingResource::TextureView(surfaces)];
            (surfaces.clone(), bindings::group(device, &kit.surfaces_layout, resources))
        });
        tally.pass.set_bind_group(3, &*surfaces, &[]);

        for (body, instances) in &self.instances.batches {
            let instances = instances.start.min(count)..instances.end.min(count);
            let Some(pipeline) = &kit.pipelines[pipeline_index(body)] else { continue };
            let (pass, drawn) = (&mut *tally.pass, instances.len());
            pass.set_pipeline(pipeline);
            match body {
                Body::Quads(asset) => {
                    let Some(image) = kit.image(asset) else { continue };
                    pass.set_bind_group(2, &image.bind_group, &[]);
                    pass.set_vertex_buffer(0, buffer.slice(..));
                    pass.draw(0..4, instances);
                }
                Body::Solids { mesh, .. } => {
                    let Some(mesh) = kit.mesh(*mesh) else { continue };
                    pass.set_bind_group(2, &blank.bind_group, &[]);
                    pass.set_vertex_buffer(1, buffer.slice(..));
                    let indices = mesh.bind(pass);
                    pass.draw_indexed(0..indices, 0, instances);
                }
            }
            tally.count(drawn);
        }
    }
}

fn pipeline_index(body: &Body) -> usize {
    match body {
        Body::Quads(_) => 0,
        Body::Solids { is_lit, .. } => 1 + usize::from(*is_lit),
    }
}

impl Kit {
    fn image(&self, asset: &AssetRef<Texture>) -> Option<&BoundImage> {
        self.images.iter().find(|image| image.asset == *asset)
    }

    fn mesh(&self, shape: ParticleMesh) -> Option<&GpuMesh> {
        self.meshes.iter().find(|(own, _)| *own == shape).map(|(_, mesh)| mesh)
    }

    /// Says whether an image is new.
    fn ready(
        &mut self,
        frame: &mut LayerFrame<'_>,
        body: &Body,
        formats: SceneFormats,
        stage: &Stage<'_>,
        textures: &mut Textures,
    ) -> bool {
        if self.pipelines[pipeline_index(body)].is_none() {
            frame.stats.pipelines_compiled += 1;
            self.pipelines[pipeline_index(body)] =
                Some(self.compile(frame.gpu.device(), body, formats));
        }
        self.ready_image(frame, &AssetRef::NONE, stage, textures);
        match body {
            Body::Quads(asset) => return self.ready_image(frame, asset, stage, textures),
            &Body::Solids { mesh: shape, .. } if self.mesh(shape).is_none() => {
                let uploaded = mesh_of(shape).and_then(|mesh| GpuMesh::new(frame, &mesh));
                self.meshes.extend(uploaded.map(|mesh| (shape, mesh)));
            }
            Body::Solids { .. } => {}
        }
        false
    }

    fn ready_image(
        &mut self,
        frame: &mut LayerFrame<'_>,
        asset: &AssetRef<Texture>,
        stage: &Stage<'_>,
        textures: &mut Textures,
    ) -> bool {
        let image = stage.assets.and_then(|assets| assets.get_shared(asset));
        if image.is_none() && !asset.is_none() {
            return false;
        }
        let texture = textures.get(frame, image.as_ref());
        if let Some(bound) =
            self.images.iter_mut().find(|it| it.asset == *asset && it.view == texture.view)
        {
            bound.is_used = true;
            return false;
        }
        let resources = [
            BindingResource::TextureView(&texture.view),
            BindingResource::Sampler(&texture.narrow_sampler),
        ];
        let bind_group = bindings::group(frame.gpu.device(), &self.image_layout, resources);
        self.images.push(BoundImage {
            asset: asset.clone(),
            view: texture.view,
            bind_group,
            is_used: true,
        });
        image.is_some()
    }

    fn compile(
        &mut self,
        device: &wgpu::Device,
        body: &Body,
        formats: SceneFormats,
    ) -> wgpu::RenderPipeline {
        let quads = Drawing {
            label: "particles",
            module: self
                .module
                .get_or_insert_with(|| bindings::module(device, "particles", &wgsl())),
            layout: &self.layout,
            vertex: "place_quad",
            buffers: &[Some(Instance::LAYOUT)],
            fragment: Some("shade_quad"),
            primitive: wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                ..Default::default()
            },
            blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            is_on_top: false,
        };
        let solids = Drawing {
            vertex: "place_solid",
            buffers: &[Some(Vertex::LAYOUT), Some(Instance::LAYOUT)],
            primitive: wgpu::PrimitiveState {
                cull_mode: Some(wgpu::Face::Back),
                ..Default::default()
            },
            ..quads
        };
        let drawing = match body {
            Body::Quads(_) => quads,
            Body::Solids { is_lit: false, .. } => {
                Drawing { fragment: Some("shade_unlit"), ..solids }
            }
            Body::Solids { is_lit: true, .. } => Drawing { fragment: Some("shade_lit"), ..solids },
        };
        Output::Color(formats).pipeline(device, &drawing)
    }
}

/// About one unit across.
fn mesh_of(shape: ParticleMesh) -> Option<Mesh> {
    Some(match shape {
        ParticleMesh::Sphere => Shape::Sphere.mesh(),
        ParticleMesh::Cone => Shape::Cone.mesh(),
        ParticleMesh::Torus => Shape::Torus.mesh(),
        ParticleMesh::Tetra => {
            let corners =
                [[1.0, 1.0, 1.0], [1.0, -1.0, -1.0], [-1.0, 1.0, -1.0], [-1.0, -1.0, 1.0]];
            let corners = corners.map(|corner| Vec3::from(corner) * 0.35);
            Mesh::new(MeshData::new(corners, [[0, 1, 2], [0, 3, 1], [0, 2, 3], [1, 3, 2]])).ok()?
        }
        _ => Shape::Cube.mesh(),
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_shader_fits_webgl2() {
        modoki_gpu::testing::assert_fits_webgl2("particles", &super::wgsl());
    }
}
