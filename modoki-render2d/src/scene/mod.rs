//! The 2D entities that are in view, as instances in paint order. They stay in their canvas's
//! units, so a camera can pan without touching them.

mod batches;
mod instance;
#[cfg(feature = "particles")]
mod particles;
mod paths;
mod region;
mod soft_edges;
mod sprites;
mod tessellation;
mod text;

use std::ops::Range;

use batches::Batches;
pub(crate) use batches::{Batch, Geometry};
use glam::DVec2;
pub(crate) use instance::{Instance, Kind, Tile};
use modoki_ecs::{Entity, EntityMap, Tick, World};
use modoki_gpu::Gpu;
use modoki_paint::__private::{
    ColliderPath, DrawKind, PaintOrder, Painted, Surfaces, TextLayouts, flatten,
};
use modoki_paint::{Path2D, Text2D};
use modoki_transform::__private::{BlendStamp, BlendedPoses};
use paths::Paths;
use region::Region;
use sprites::Sprites;
pub(crate) use tessellation::MeshVertex;

use crate::atlas::{Atlas, Full};
use crate::images::Images;
use crate::pixels::Screen;

pub(crate) struct Scene {
    pub surfaces: Surfaces,
    pub batches: Batches,
    pub paths: Paths<Path2D>,
    pub collider_paths: Paths<ColliderPath>,
    sprites: Sprites,
    #[cfg(feature = "particles")]
    particles: particles::Particles,
    order: PaintOrder,
    /// One for each of the order's spans.
    spans: Vec<Span>,
    canvas_spans: EntityMap<usize>,
    seen: Tick,
    /// The poses and the version of the texts that the instances show, unless they are stale.
    built: Option<(BlendStamp, u64)>,
}

#[derive(Clone, Default)]
struct Span {
    /// `None` while nothing of the canvas shows.
    region: Option<Region>,
    batches: Range<usize>,
}

impl Scene {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        Self {
            surfaces: Surfaces::default(),
            batches: Batches::new(),
            paths: Paths::new(gpu),
            collider_paths: Paths::new(gpu),
            sprites: Sprites::default(),
            #[cfg(feature = "particles")]
            particles: particles::Particles::default(),
            order: PaintOrder::default(),
            spans: Vec::new(),
            canvas_spans: EntityMap::new(),
            seen: Tick::default(),
            built: None,
        }
    }

    /// The batches on a canvas or the window, and the point that their positions are measured from.
    pub(crate) fn batches_on(&self, canvas: Option<Entity>) -> Option<(&[Batch], DVec2)> {
        let index = canvas.map_or(Some(0), |canvas| self.canvas_spans.get(canvas).copied())?;
        let span = self.spans.get(index).filter(|_| self.order.spans()[index].canvas == canvas)?;
        span.region.map(|region| (&self.batches.list[span.batches.clone()], region.origin))
    }

    /// Makes the next [`build`](Self::build) start afresh.
    pub(crate) fn invalidate(&mut self) {
        self.built = None;
    }

    /// Once a frame, before [`observe`](Self::observe) and after the images are refreshed.
    #[cfg(feature = "particles")]
    pub(crate) fn observe_particles(
        &mut self,
        world: &World,
        images: &mut Images,
        tick_fraction: f64,
    ) {
        if self.particles.refresh(world, images, tick_fraction) {
            self.invalidate();
        }
        self.order.set_guests(self.particles.guests());
    }

    /// Once a frame. Takes in what has been written, and where the cameras are.
    pub(crate) fn observe(
        &mut self,
        world: &World,
        poses: &BlendedPoses<'_>,
        screen: Screen,
        images: &mut Images,
        have_assets_changed: bool,
    ) {
        let seen = std::mem::replace(&mut self.seen, world.checkpoint());
        let mut is_stale = self.order.refresh(world);
        if is_stale {
            self.spans.resize(self.order.spans().len(), Span::default());
            for (index, span) in self.order.spans().iter().enumerate() {
                span.canvas.map(|canvas| self.canvas_spans.insert(canvas, index));
            }
        }
        is_stale |= self.sprites.refresh(world, (!have_assets_changed).then_some(seen), images);
        is_stale |= self.paths.refresh(world, seen);
        self.collider_paths.refresh(world, seen);
        is_stale |=
            world.changed_since::<ColliderPath>(seen) || world.changed_since::<Text2D>(seen);
        self.surfaces.update(world, screen.viewport.unwrap_or(screen.logical_rect()), poses);
        if screen.viewport.is_some() {
            self.surfaces.open_to(screen.logical_rect());
        }
        for (span, painted) in self.spans.iter_mut().zip(self.order.spans()) {
            is_stale |= Region::follow(&mut span.region, self.surfaces.of(painted.canvas), screen);
        }
        if is_stale {
            self.invalidate();
        }
    }

    /// Makes the instances again, unless nothing has changed.
    pub(crate) fn build(
        &mut self,
        world: &World,
        poses: &BlendedPoses<'_>,
        atlas: &mut Atlas,
    ) -> Result<(), Full> {
        let wanted = (poses.stamp(), world.resource().map_or(0, TextLayouts::version));
        if self.built.replace(wanted) == Some(wanted) {
            return Ok(());
        }
        let (batches, mut outcome) = (&mut self.batches, Ok(()));
        batches.restart();
        for (span, painted) in self.spans.iter_mut().zip(self.order.spans()) {
            let Some(region) = &span.region else { continue };
            for &Painted { entity, kind, .. } in &self.order.items()[painted.range.clone()] {
                let Some(pose) = poses.get(entity) else { continue };
                let pose = &flatten(&pose);
                match kind {
                    DrawKind::Guest => {
                        #[cfg(feature = "particles")]
                        self.particles.emit(world, entity, pose, region, batches);
                    }
                    DrawKind::Sprite => {
                        self.sprites.emit(entity, pose, region, batches);
                        self.collider_paths.emit(world, entity, pose, region, batches);
                    }
                    DrawKind::Path => _ = self.paths.emit(world, entity, pose, region, batches),
                    DrawKind::Text => {
                        outcome = outcome
                            .and_then(|()| text::emit(world, entity, pose, region, atlas, batches));
                    }
                }
            }
            span.batches = batches.close();
        }
        outcome
    }
}
