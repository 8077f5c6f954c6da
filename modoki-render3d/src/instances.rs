//! Keeps the batches in step with the world, touching only what changed.

use glam::{DAffine3, DVec3};
use modoki_ecs::{Active, Changed, Entity, EntityMap, Tick, With, World};
use modoki_model::{CastShadow, Renderable3DPrimitive};
use modoki_transform::{Transform, WorldPoses};

use crate::batch::{Batch, BatchKey, Instance};
use crate::bounds::Bounds;

/// Nothing is drawn with a larger number in its matrix. The square of it still fits an `f32`.
const FARTHEST: f64 = 1e18;

type Placed = (Active, With<Transform>);

#[derive(Default)]
pub(crate) struct Instances {
    /// A batch keeps its index, even when it is empty.
    batches: Vec<Batch>,
    places: EntityMap<Place>,
    synced: Option<Synced>,
    /// Counts the walks over all primitives.
    walk: u32,
    changed: bool,
}

#[derive(Clone, Copy)]
struct Place {
    batch: u32,
    slot: u32,
    /// The last walk that found the entity.
    walk: u32,
}

/// The state of the world at the last sync.
#[derive(Clone, Copy)]
struct Synced {
    tick: Tick,
    structure: u64,
    poses: u64,
    origin: DVec3,
}

impl Instances {
    /// Says whether any instance has come, gone or changed.
    pub(crate) fn sync(&mut self, world: &World, poses: &WorldPoses, origin: DVec3) -> bool {
        let now = Synced {
            tick: world.checkpoint(),
            structure: world.structure_version(),
            poses: poses.version(),
            origin,
        };
        let last = self.synced.replace(now).filter(|last| last.origin == origin);
        let update = |this: &mut Self, entity, primitive: &Renderable3DPrimitive| {
            let drawn = poses.get(entity).filter(|_| primitive.visible).and_then(|pose| {
                let drawn = instance_of(primitive, pose, origin);
                if drawn.is_none() {
                    let who = world.describe(entity);
                    world.warn(format!("{who} is too large or too far from the camera to draw"));
                }
                drawn
            });
            this.put(entity, drawn);
        };

        let restructured = last.is_none_or(|last| last.structure != now.structure);
        if restructured || last.is_some_and(|last| last.poses != now.poses) {
            self.walk = self.walk.wrapping_add(restructured.into());
            for (entity, primitive) in
                world.query_filtered::<(Entity, &Renderable3DPrimitive), Placed>()
            {
                let is_new = restructured && !self.mark_found(entity);
                if is_new || last.is_none_or(|last| poses.moved_since(entity, last.poses)) {
                    update(self, entity, primitive);
                }
            }
        }
        if restructured {
            self.remove_unfound();
        }
        if let Some(last) =
            last.filter(|last| world.changed_since::<Renderable3DPrimitive>(last.tick))
        {
            type Edited = (Placed, Changed<Renderable3DPrimitive>);
            let edited = world.query_filtered::<(Entity, &Renderable3DPrimitive), Edited>();
            for (entity, primitive) in edited.since(last.tick) {
                update(self, entity, primitive);
            }
        }
        std::mem::take(&mut self.changed)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.batches.iter().all(|batch| batch.owners().is_empty())
    }

    pub(crate) fn batches_mut(&mut self) -> &mut [Batch] {
        &mut self.batches
    }

    /// The box around the batches that `include` accepts, from the floating origin.
    pub(crate) fn bounds(&mut self, include: impl Fn(BatchKey) -> bool) -> Option<Bounds> {
        let included = self.batches.iter_mut().filter(|batch| include(batch.key));
        included.filter_map(Batch::bounds).reduce(Bounds::union)
    }

    /// Says whether the entity has an instance.
    fn mark_found(&mut self, entity: Entity) -> bool {
        self.places.get_mut(entity).map(|place| place.walk = self.walk).is_some()
    }

    fn put(&mut self, entity: Entity, drawn: Option<(BatchKey, Instance)>) {
        if let Some(&Place { batch, slot, .. }) = self.places.get(entity) {
            let (batch, slot) = (batch as usize, slot as usize);
            match drawn {
                Some((key, instance)) if key == self.batches[batch].key => {
                    self.changed |= self.batches[batch].set(slot, instance);
                    return;
                }
                _ => self.remove(batch, slot),
            }
        }
        let Some((key, instance)) = drawn else { return };
        let batch = self.batches.iter().position(|batch| batch.key == key).unwrap_or_else(|| {
            self.batches.push(Batch::new(key));
            self.batches.len() - 1
        });
        let slot = self.batches[batch].push(entity, instance);
        self.places
            .insert(entity, Place { batch: batch as u32, slot: slot as u32, walk: self.walk });
        self.changed = true;
    }

    fn remove(&mut self, batch: usize, slot: usize) {
        self.places.remove(self.batches[batch].owners()[slot]);
        let moved = self.batches[batch].swap_remove(slot);
        // A dead owner has no place if its id has gone to another entity.
        if let Some(place) = moved.and_then(|owner| self.places.get_mut(owner)) {
            place.slot = slot as u32;
        }
        self.changed = true;
    }

    fn remove_unfound(&mut self) {
        for batch in 0..self.batches.len() {
            for slot in (0..self.batches[batch].owners().len()).rev() {
                let owner = self.batches[batch].owners()[slot];
                if self.places.get(owner).is_none_or(|place| place.walk != self.walk) {
                    self.remove(batch, slot);
                }
            }
        }
    }
}

fn instance_of(
    primitive: &Renderable3DPrimitive,
    pose: &DAffine3,
    origin: DVec3,
) -> Option<(BatchKey, Instance)> {
    let matrix = pose.matrix3 * primitive.sanitized().size;
    let columns = [matrix.x_axis, matrix.y_axis, matrix.z_axis, pose.translation - origin];
    if !columns.iter().all(|column| column.abs().cmple(DVec3::splat(FARTHEST)).all()) {
        return None;
    }
    let key = BatchKey {
        shape: primitive.mesh,
        mirrored: matrix.determinant() < 0.0,
        casts_shadows: primitive.cast_shadow != CastShadow::Off,
    };
    let instance = Instance {
        rows: [0, 1, 2].map(|row| columns.map(|column| column[row] as f32)),
        srgb: [primitive.color.r, primitive.color.g, primitive.color.b],
        receives_shadows: if primitive.receive_shadow { u8::MAX } else { 0 },
        layers: primitive.rendering_layer_mask.bits(),
    };
    Some((key, instance))
}
