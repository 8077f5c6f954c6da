//! Draws the casters into the shadow atlas.

use bytemuck::{Pod, Zeroable};
use glam::DVec3;
use modoki_gpu::__private::{GpuExt, LayerFrameExt};
use modoki_gpu::{LayerFrame, PixelSize};

use crate::bindings;
use crate::culling::Frustum;
use crate::geometry::{Geometry, Purpose, Tally};
use crate::instances::Instances;
use crate::resources::{DEPTH_FORMAT, Target, Uniform, render_target, size_of_view};
use crate::scene_pass::HEAP;
use crate::shadows::{MAX_SHADOWS, Shadows};
use crate::view_data::ViewData;

/// One light's view, padded to the alignment of a dynamic offset.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct CasterView {
    view: ViewData,
    /// Here only so that a tile that moves counts as a change.
    tile: [f32; 4],
    padding: [[f32; 4]; 4],
}

/// What the shadow pass draws.
pub(crate) struct Casters<'a> {
    pub(crate) instances: &'a Instances,
    pub(crate) geometry: &'a mut Geometry,
    pub(crate) heap: &'a wgpu::TextureView,
    pub(crate) origin: DVec3,
    pub(crate) have_changed: bool,
}

pub(crate) struct ShadowPass {
    layout: wgpu::BindGroupLayout,
    views: Uniform,
    /// With the heap that it was made for.
    bind_group: Option<(wgpu::TextureView, wgpu::BindGroup)>,
    atlas: wgpu::TextureView,
}

impl ShadowPass {
    pub(crate) fn new(device: &wgpu::Device) -> Self {
        let one_view = wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: true,
            min_binding_size: None,
        };
        let all = [(wgpu::ShaderStages::VERTEX_FRAGMENT, one_view), HEAP];
        Self {
            layout: bindings::layout(device, "shadow casters", all),
            views: Uniform::new::<CasterView>(device, "shadow views", MAX_SHADOWS),
            bind_group: None,
            atlas: new_atlas(device, PixelSize::new(1, 1)),
        }
    }

    /// Of group 0.
    pub(crate) fn layout(&self) -> &wgpu::BindGroupLayout {
        &self.layout
    }

    pub(crate) fn atlas(&self) -> &wgpu::TextureView {
        &self.atlas
    }

    /// Gives back the memory of the maps.
    pub(crate) fn forget(&mut self, frame: &mut LayerFrame<'_>) {
        self.views.update::<CasterView>(frame, &[]);
        self.atlas = new_atlas(frame.gpu.device(), PixelSize::new(1, 1));
        self.bind_group = None;
    }

    /// Draws the maps again if the casters or the lights' views have changed.
    pub(crate) fn run(
        &mut self,
        frame: &mut LayerFrame<'_>,
        shadows: &Shadows,
        casters: Casters<'_>,
    ) {
        let Casters { instances, geometry, heap, origin, have_changed } = casters;
        let maps = || shadows.views.iter().zip(&shadows.data);
        let mut views = [CasterView::zeroed(); MAX_SHADOWS];
        for (slot, (view, shadow)) in views.iter_mut().zip(maps()) {
            slot.view = ViewData::new(view, view.clip_from_world(1.0, origin), origin);
            slot.tile = shadow.tile;
        }
        let views_changed = self.views.update(frame, &views[..shadows.data.len()]);
        if shadows.data.is_empty() || !(views_changed || have_changed) {
            return;
        }

        let device = frame.gpu.device();
        // Within a scene the atlas only grows, so that lights which come in and out of view do
        // not reallocate it.
        let held = size_of_view(&self.atlas);
        let size = PixelSize::new(
            held.width.max(shadows.size.width),
            held.height.max(shadows.size.height),
        );
        if size != held {
            self.atlas = new_atlas(device, size);
        }
        self.bind_group.take_if(|(made_for, _)| made_for != heap);
        let (_, bind_group) = self.bind_group.get_or_insert_with(|| {
            let size = wgpu::BufferSize::new(size_of::<CasterView>() as u64);
            let first = wgpu::BufferBinding { buffer: self.views.buffer(), offset: 0, size };
            let resources =
                [wgpu::BindingResource::Buffer(first), wgpu::BindingResource::TextureView(heap)];
            (heap.clone(), bindings::group(device, &self.layout, resources))
        });

        let mut pass = frame.begin_render_pass(&wgpu::RenderPassDescriptor {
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
        for (index, (view, shadow)) in maps().enumerate() {
            let [x, y, width, height] = shadow.tile;
            pass.set_viewport(x, y, width, height, 0.0, 1.0);
            pass.set_scissor_rect(x as u32, y as u32, width as u32, height as u32);
            pass.set_bind_group(0, &*bind_group, &[(index * size_of::<CasterView>()) as u32]);
            let frustum = Frustum::new(view.clip_from_world(1.0, origin));
            geometry.draw(
                &mut Tally::new(&mut pass, frame.stats),
                instances,
                &frustum,
                Purpose::Cast,
            );
        }
    }
}

fn new_atlas(device: &wgpu::Device, size: PixelSize) -> wgpu::TextureView {
    render_target(device, "shadow atlas", size, DEPTH_FORMAT, Target::Read)
}
