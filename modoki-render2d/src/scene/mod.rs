//! The 2D entities that are in view, as instances in paint order. They stay in their canvas's
//! units, so a camera can pan without touching them, and one that changes is written over in place.

mod batches;
mod emitters;
mod instance;
#[cfg(feature = "particles")]
mod particles;
mod paths;
mod region;
mod seating;
mod soft_edges;
mod sprites;
mod tessellation;
mod text;

use std::ops::Range;

use batches::Batches;
pub(crate) use batches::{Batch, Geometry};
use emitters::Emitters;
use glam::DVec2;
pub(crate) use instance::{Instance, Kind, Tile};
use modoki_ecs::{Changed, Component, Entity, EntityMap, Tick, With, Without, World};
use modoki_gpu::Gpu;
use modoki_paint::__private::{ColliderPath, DrawKind, PaintOrder, Surfaces, TextLayouts, flatten};
use modoki_paint::{Path2D, Renderable2D, Text2D};
use modoki_transform::__private::{BlendStamp, BlendedPoses};
use modoki_transform::Transform;
use region::Region;
use seating::Seating;
pub(crate) use tessellation::MeshVertex;

use crate::atlas::{Atlas, Full};
use crate::images::Images;
use crate::pixels::Screen;

pub(crate) struct Scene {
    pub surfaces: Surfaces,
    pub batches: Batches,
    pub emitters: Emitters,
    order: PaintOrder,
    seating: Seating,
    /// One for each of the order's spans.
    spans: Vec<Span>,
    canvas_spans: EntityMap<usize>,
    seen: Tick,
    texts_version: u64,
    /// Those that have changed since the last build, other than by moving.
    edited: Vec<Entity>,
    /// The poses that the instances show, or `None` if all must be made again.
    built: Option<BlendStamp>,
    /// How many items the last build looked at.
    pub visited: usize,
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
            emitters: Emitters::new(gpu),
            order: PaintOrder::default(),
            seating: Seating::default(),
            spans: Vec::new(),
            canvas_spans: EntityMap::new(),
            seen: Tick::default(),
            texts_version: 0,
            edited: Vec::new(),
            built: None,
            visited: 0,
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
        let particles = &mut self.emitters.particles;
        if particles.refresh(world, images, tick_fraction) {
            self.edited.extend(particles.guests().iter().map(|&(entity, _)| entity));
        }
        self.order.set_guests(particles.guests());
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
            self.seating.follow(&self.order);
            self.spans.resize(self.order.spans().len(), Span::default());
            for (index, span) in self.order.spans().iter().enumerate() {
                span.canvas.map(|canvas| self.canvas_spans.insert(canvas, index));
            }
        }
        let (emitters, edited) = (&mut self.emitters, &mut self.edited);
        emitters.sprites.refresh(world, (!have_assets_changed).then_some(seen), images, edited);
        emitters.paths.refresh(world, seen, edited);
        emitters.collider_paths.refresh(world, seen, edited);
        let texts_version = world.resource().map_or(0, TextLayouts::version);
        let is_laid_out =
            std::mem::replace(&mut self.texts_version, texts_version) != texts_version;
        let texts = world.query_filtered::<Entity, Changed<Text2D>>();
        edited.extend(texts.since(if is_laid_out { Tick::START } else { seen }));
        // The second also tells of one that was taken away.
        is_stale |= have_assets_changed || world.changed_since::<ColliderPath>(seen);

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

    /// Brings the instances up to date.
    pub(crate) fn build(
        &mut self,
        world: &World,
        poses: &BlendedPoses<'_>,
        atlas: &mut Atlas,
    ) -> Result<(), Full> {
        self.visited = 0;
        let last = self.built.replace(poses.stamp());
        let is_patched = last.is_some_and(|last| self.patch(world, poses, last, atlas));
        self.edited.clear();
        if is_patched { Ok(()) } else { self.build_all(world, poses, atlas) }
    }

    fn build_all(
        &mut self,
        world: &World,
        poses: &BlendedPoses<'_>,
        atlas: &mut Atlas,
    ) -> Result<(), Full> {
        let (batches, mut outcome) = (&mut self.batches, Ok(()));
        batches.restart();
        for (span, painted) in self.spans.iter_mut().zip(self.order.spans()) {
            let Some(region) = &span.region else { continue };
            self.visited += painted.range.len();
            for item in &mut self.seating.items[painted.range.clone()] {
                let (entity, kind) = (item.entity, item.kind);
                item.seat = batches.seat(|sink| {
                    let Some(pose) = poses.get(entity) else { return };
                    let at = (&flatten(&pose), region);
                    if let Err(full) = self.emitters.emit(world, (entity, kind), at, atlas, sink) {
                        outcome = Err(full);
                    }
                });
                if kind == DrawKind::Guest {
                    batches.widen(&mut item.seat);
                }
            }
            span.batches = batches.close();
        }
        outcome
    }

    /// Writes over the instances of what has changed. False if any does not fit its seat.
    fn patch(
        &mut self,
        world: &World,
        poses: &BlendedPoses<'_>,
        last: BlendStamp,
        atlas: &mut Atlas,
    ) -> bool {
        if last != poses.stamp() {
            // A pose that is dropped is not among those that moved.
            self.edited.extend(unplaced::<Renderable2D>(world));
            self.edited.extend(unplaced::<Path2D>(world));
            self.edited.extend(unplaced::<Text2D>(world));
            #[cfg(feature = "particles")]
            self.edited.extend(unplaced::<modoki_particles::ParticleEmitter>(world));
        }
        if self.seating.items.is_empty() {
            return true;
        }
        let mut redo = |entity| {
            self.seating.all_of(entity, |item| {
                let Some(region) = &self.spans[item.span as usize].region else { return true };
                let (kind, mut has_room) = (item.kind, true);
                self.visited += 1;
                let fits = self.batches.refill(&mut item.seat, |sink| {
                    let Some(pose) = poses.get(entity) else { return };
                    let at = (&flatten(&pose), region);
                    has_room = self.emitters.emit(world, (entity, kind), at, atlas, sink).is_ok();
                });
                fits && has_room
            })
        };
        self.edited.iter().copied().all(&mut redo) && poses.moved_since(last).all(redo)
    }
}

fn unplaced<C: Component>(world: &World) -> impl Iterator<Item = Entity> {
    world.query_filtered::<Entity, (With<C>, Without<Transform>)>().into_iter()
}
