//! The frame's draw calls, back to front: the window's shapes, the canvases that fill the window,
//! and then the display list with its canvases in place.

use std::num::NonZeroU64;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::DVec2;
use modoki_ecs::World;
use modoki_paint::__private::{CanvasFit, Clip, DisplayList};
use modoki_paint::{Canvas2D, Rect};

use crate::buffer::Mirrored;
use crate::overlay::Overlay;
use crate::pipelines::Blend;
use crate::pixels::{PixelClip, Screen};
use crate::shapes::{Batch, Shapes};

/// `View` in `common.wgsl`: how one canvas reaches the screen.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct View {
    target_size: [f32; 2],
    origin: [f32; 2],
    position_scale: [f32; 2],
    shape_scale: f32,
    opacity: f32,
    clip_rect: [f32; 4],
    clip_radius: f32,
    padding: [[f32; 17]; 3],
}

// The alignment that a dynamic offset needs on any device.
const _: () = assert!(size_of::<View>() == 256);

impl View {
    pub(crate) const BOUND_SIZE: Option<NonZeroU64> = NonZeroU64::new(64);

    fn new(fit: CanvasFit, clip: &PixelClip, opacity: f32, screen: Screen) -> Self {
        Self {
            target_size: screen.physical_size().as_vec2().into(),
            origin: (fit.origin * screen.scale).as_vec2().into(),
            position_scale: (fit.position_scale * screen.scale).as_vec2().into(),
            shape_scale: (fit.shape_scale * screen.scale) as f32,
            opacity,
            clip_rect: clip.rounded_rect,
            clip_radius: clip.radius,
            ..Self::zeroed()
        }
    }
}

pub(crate) enum Source {
    Shapes(Blend),
    Quads,
}

pub(crate) struct Draw {
    pub source: Source,
    pub instances: Range<u32>,
    /// In bytes, into [`Plan::views`].
    pub view_offset: u32,
    pub scissor: Rect,
}

pub(crate) struct Plan {
    pub draws: Vec<Draw>,
    pub views: Mirrored<View>,
}

impl Plan {
    pub(crate) fn new() -> Self {
        Self { draws: Vec::new(), views: Mirrored::new("2D views", wgpu::BufferUsages::UNIFORM) }
    }

    /// Takes time for each batch, not for each thing drawn, so it simply runs every frame.
    pub(crate) fn update(
        &mut self,
        world: &World,
        shapes: &Shapes,
        overlay: &Overlay,
        screen: Screen,
    ) {
        self.draws.clear();
        self.views.restart();
        let window = screen.logical_rect();
        let whole = screen.clip(Clip::new(window));
        let unscaled = CanvasFit::unscaled(DVec2::ZERO);
        let list = world.resource::<DisplayList>();

        for (canvas, batches) in shapes.surfaces() {
            let fit = match canvas {
                Some(canvas) if list.is_some_and(|list| list.places_canvas(world, canvas)) => {
                    continue;
                }
                Some(canvas) => world.get(canvas).map_or(unscaled, |it| CanvasFit::new(it, window)),
                None => unscaled,
            };
            self.add_shapes(batches, View::new(fit, &whole, 1.0, screen), whole.bounds);
        }

        let quad_view = View::new(unscaled, &whole, 1.0, screen);
        let mut quads_drawn = 0;
        for slot in &overlay.canvases {
            let batches = shapes.batches_on(slot.entity);
            let Some(canvas) = world.get::<Canvas2D>(slot.entity) else { continue };
            if batches.is_empty() || slot.clip.bounds.is_empty() {
                continue;
            }
            self.add_quads(quads_drawn..slot.quads_behind, quad_view, whole.bounds);
            quads_drawn = slot.quads_behind;
            let view =
                View::new(CanvasFit::new(canvas, slot.rect), &slot.clip, slot.opacity, screen);
            self.add_shapes(batches, view, slot.clip.bounds);
        }
        self.add_quads(quads_drawn..overlay.quads.len() as u32, quad_view, whole.bounds);
    }

    fn add_shapes(&mut self, batches: &[Batch], view: View, scissor: Rect) {
        let view_offset = self.add_view(view);
        self.draws.extend(batches.iter().map(|batch| Draw {
            source: Source::Shapes(batch.blend),
            instances: batch.instances.clone(),
            view_offset,
            scissor,
        }));
    }

    fn add_quads(&mut self, instances: Range<u32>, view: View, scissor: Rect) {
        if !instances.is_empty() {
            let view_offset = self.add_view(view);
            self.draws.push(Draw { source: Source::Quads, instances, view_offset, scissor });
        }
    }

    fn add_view(&mut self, view: View) -> u32 {
        let offset = self.views.len() * size_of::<View>();
        self.views.push(view);
        offset as u32
    }
}
