//! Draws the casters into the shadow atlas.

use bytemuck::{Pod, Zeroable};
use modoki_gpu::{LayerFrame, PixelSize};
use modoki_model::Shape;

use crate::batch::BatchKey;
use crate::geometry::{Geometry, MeshPipelines};
use crate::resources::{
    DEPTH_FORMAT, Program, Target, Uniform, Variant, render_target, size_of_view,
};
use crate::shaders;
use crate::shadows::{MAX_SHADOWS, Shadows};

/// One light's matrix, padded to the alignment of a dynamic offset.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct CasterView {
    clip_from_world: [f32; 16],
    /// Here only so that a tile that moves counts as a change.
    tile: [f32; 4],
    padding: [[f32; 4]; 11],
}

pub(crate) struct ShadowPass {
    program: Program,
    /// Compiled when a light first casts a shadow.
    pipelines: Option<CasterPipelines>,
    views: Uniform,
    bind_group: wgpu::BindGroup,
    atlas: wgpu::TextureView,
}

impl ShadowPass {
    pub(crate) fn new(device: &wgpu::Device) -> Self {
        let one_view = wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: true,
            min_binding_size: None,
        };
        let bindings = [(wgpu::ShaderStages::VERTEX, one_view)];
        let program = Program::new(device, "shadow casters", shaders::CASTER, bindings);
        let views = Uniform::new::<CasterView>(device, "shadow views", MAX_SHADOWS);
        let size = wgpu::BufferSize::new(size_of::<CasterView>() as u64);
        let first = wgpu::BufferBinding { buffer: views.buffer(), offset: 0, size };
        let bind_group = program.bind(device, [wgpu::BindingResource::Buffer(first)]);
        let atlas = new_atlas(device, PixelSize::new(1, 1));
        Self { program, pipelines: None, views, bind_group, atlas }
    }

    pub(crate) fn atlas(&self) -> &wgpu::TextureView {
        &self.atlas
    }

    /// Draws the maps again if the casters or the lights' views have changed.
    pub(crate) fn run(
        &mut self,
        frame: &mut LayerFrame<'_>,
        shadows: &Shadows,
        geometry: &Geometry,
        casters_changed: bool,
    ) {
        let mut views = [CasterView::zeroed(); MAX_SHADOWS];
        for (view, shadow) in views.iter_mut().zip(&shadows.data) {
            (view.clip_from_world, view.tile) = (shadow.clip_from_world, shadow.tile);
        }
        let views_changed = self.views.update(frame, &views[..shadows.data.len()]);
        if shadows.data.is_empty() || !(views_changed || casters_changed) {
            return;
        }

        let device = frame.gpu.device();
        // The atlas only grows, so that lights coming in and out of view do not reallocate it.
        let held = size_of_view(&self.atlas);
        let size = PixelSize::new(
            held.width.max(shadows.size.width),
            held.height.max(shadows.size.height),
        );
        if size != held {
            self.atlas = new_atlas(device, size);
        }
        let pipelines =
            self.pipelines.get_or_insert_with(|| CasterPipelines::new(device, &self.program));

        let mut pass = frame.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("shadows"),
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &self.atlas,
                depth_ops: Some(wgpu::Operations {
                    load: wgpu::LoadOp::Clear(1.0),
                    store: wgpu::StoreOp::Store,
                }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        for (index, shadow) in shadows.data.iter().enumerate() {
            let [x, y, width, height] = shadow.tile;
            pass.set_viewport(x, y, width, height, 0.0, 1.0);
            pass.set_scissor_rect(x as u32, y as u32, width as u32, height as u32);
            pass.set_bind_group(0, &self.bind_group, &[(index * size_of::<CasterView>()) as u32]);
            geometry.draw(&mut pass, frame.stats, |key| pipelines.suiting(key));
        }
    }
}

struct CasterPipelines {
    /// With back faces alone, light would leak under whatever stands on the ground.
    solid: MeshPipelines,
    /// A sheet that faces the light lets it through, as in three.js, and scenes rely on that.
    sheet: MeshPipelines,
}

impl CasterPipelines {
    fn new(device: &wgpu::Device, program: &Program) -> Self {
        let depth = Some(wgpu::CompareFunction::Less);
        let variant = Variant { vertex: "place", depth, ..Variant::default() };
        let culling = |face| MeshPipelines::new(device, program, face, &variant);
        Self { solid: culling(None), sheet: culling(Some(wgpu::Face::Front)) }
    }

    fn suiting(&self, key: BatchKey) -> Option<&wgpu::RenderPipeline> {
        let pipelines = if key.shape == Shape::Plane { &self.sheet } else { &self.solid };
        key.casts_shadows.then(|| pipelines.suiting(key))
    }
}

fn new_atlas(device: &wgpu::Device, size: PixelSize) -> wgpu::TextureView {
    render_target(device, "shadow atlas", size, DEPTH_FORMAT, Target::Read)
}
