//! The batches, and where each entity's instances are in them.

use std::collections::HashMap;

use glam::{DAffine3, DVec3};
use modoki_ecs::Entity;
use modoki_model::{Bounds, MaterialInstance, Tint};
use modoki_transform::Transform;
use smallvec::SmallVec;

use super::Changes;
use super::batch::{Batch, BatchKey, Instance, Owner, rows_of};
use super::heap::{Heap, HeapFull, Span, Texel};
use super::parts::{Part, Place, Primitives};
use crate::materials::Values;
use crate::stage::Stage;

/// Nothing is drawn with a larger number in its matrix. The square of it still fits an `f32`.
const FARTHEST: f64 = 1e18;

#[derive(Default)]
pub(super) struct Store {
    /// A batch keeps its index until it is found empty.
    pub(super) batches: Vec<Option<Batch>>,
    index_of: HashMap<BatchKey, u32>,
    vacant: Vec<u32>,
    /// By numeric id, for each entity with a component that draws.
    pub(super) records: Vec<Option<Record>>,
    pub(super) heap: Heap,
    pub(super) origin: DVec3,
    pub(super) changes: Changes,
    texels: Vec<Texel>,
}

pub(super) struct Record {
    pub(super) entity: Entity,
    pub(super) parts: SmallVec<[Placed; 1]>,
    /// The size of its only part, if a move changes nothing but that part's matrix.
    simple_size: Option<f64>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Placed {
    /// The batch and the slot.
    at: Option<(u32, u32)>,
    pub(super) values: Span,
    pub(super) joints: Span,
}

pub(super) fn key_of(part: &Part<'_>, matrix: &DAffine3) -> BatchKey {
    BatchKey {
        mesh: part.mesh.clone(),
        material: part.material.clone(),
        mirrored: is_mirrored(matrix),
        skinned: part.is_skinned(),
        casts_shadows: part.casts_shadows(),
    }
}

fn is_mirrored(matrix: &DAffine3) -> bool {
    matrix.matrix3.determinant() < 0.0
}

fn is_drawable(matrix: &DAffine3) -> bool {
    // With no branch, so that it takes a few vector instructions.
    matrix.to_cols_array().iter().fold(true, |all, number| all & (number.abs() <= FARTHEST))
}

impl Store {
    /// Reads the entity that has `id` afresh, and drops what an earlier tenant left.
    pub(super) fn visit(&mut self, stage: &Stage<'_>, primitives: &mut Primitives, id: u32) {
        let (tenant, at) = (stage.world.find_by_id(id), id as usize);
        let known = self.records.get(at).and_then(Option::as_ref).map(|record| record.entity);
        if known.is_some() && known != tenant {
            self.forget(at);
        }
        let Some(entity) = tenant else { return };

        // A pose outlives its transform until the next tick.
        let is_placed = stage.world.is_active(entity) && stage.world.has::<Transform>(entity);
        let pose = stage.poses.get(entity).filter(|_| is_placed);
        let (mut count, mut simple_size, mut parts_seen) = (0, None, 0);
        let draws = primitives.each_part(stage, entity, |part| {
            parts_seen += 1;
            let Some(pose) = pose.filter(|_| part.visible) else { return };
            if self.put(stage, Owner { entity, part: count }, &part, pose) {
                count += 1;
                simple_size = if let Place::Scaled(size) = part.place { Some(size) } else { None };
            }
        });
        if draws {
            self.record(entity).simple_size = simple_size.filter(|_| parts_seen == 1);
            self.truncate(at, count as usize);
        } else {
            self.forget(at);
        }
    }

    /// Gives an entity its new pose, and says whether that was all that it needed.
    #[inline]
    pub(super) fn slide(&mut self, stage: &Stage<'_>, entity: Entity) -> bool {
        let Some(Some(record)) = self.records.get(entity.id() as usize) else { return true };
        let mut slide = || {
            let size = record.simple_size.filter(|_| record.entity == entity)?;
            let (batch, slot) = record.parts[0].at?;
            let batch = self.batches[batch as usize].as_mut()?;
            let pose = stage.poses.get(entity)?;
            let translation = pose.translation - self.origin;
            let matrix = DAffine3 { matrix3: pose.matrix3 * size, translation };
            if !is_drawable(&matrix) || is_mirrored(&matrix) != batch.key.mirrored {
                return None;
            }
            if batch.set_matrix(slot as usize, &matrix) {
                self.changes.note(&batch.key);
            }
            Some(())
        };
        slide().is_some()
    }

    /// Drops the batches that are empty, and readies the others to be culled.
    pub(super) fn settle(&mut self) {
        for (index, entry) in (0..).zip(&mut self.batches) {
            if let Some(empty) = entry.take_if(|batch| batch.owners().is_empty()) {
                self.index_of.remove(&empty.key);
                self.vacant.push(index);
                self.changes.batches = true;
            }
            let Some(batch) = entry else { continue };
            if batch.gather_neighbours() {
                for (slot, owner) in (0..).zip(batch.owners()) {
                    placed(&mut self.records, *owner).at = Some((index, slot));
                }
            }
            batch.measure();
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.index_of.is_empty()
    }

    fn record(&mut self, entity: Entity) -> &mut Record {
        let at = entity.id() as usize;
        if self.records.len() <= at {
            self.records.resize_with(at + 1, || None);
        }
        let blank = || Record { entity, parts: SmallVec::new(), simple_size: None };
        self.records[at].get_or_insert_with(blank)
    }

    /// Says whether the part can be drawn.
    fn put(&mut self, stage: &Stage<'_>, owner: Owner, part: &Part<'_>, pose: DAffine3) -> bool {
        let warn = |fault| stage.warn(format!("{} {fault}", stage.world.describe(owner.entity)));
        let pose = DAffine3 { translation: pose.translation - self.origin, ..pose };
        let matrix = match part.place {
            Place::Scaled(size) => DAffine3 { matrix3: pose.matrix3 * size, ..pose },
            Place::InModel(..) => pose * part.matrix(),
        };
        if !is_drawable(&matrix) {
            warn("is too large or too far from the camera to draw");
            return false;
        }
        let parts = &mut self.record(owner.entity).parts;
        if parts.len() == owner.part as usize {
            parts.push(Placed::default());
        }
        let key = key_of(part, &matrix);
        let Ok(instance) = self.dress(stage, owner, part, &key, rows_of(&matrix)) else {
            warn("is not drawn: the scene has too many joints and driven materials");
            return false;
        };
        self.place(owner, key, instance, part.bounds().transformed(&matrix));
        true
    }

    /// Makes the instance, and stores its material values and joints.
    fn dress(
        &mut self,
        stage: &Stage<'_>,
        owner: Owner,
        part: &Part<'_>,
        key: &BatchKey,
        rows: [[f32; 4]; 3],
    ) -> Result<Instance, HeapFull> {
        let tint = stage.world.get::<Tint>(owner.entity).map(Tint::sanitized);
        let color = tint.map(|tint| tint.color).or(part.color);
        let preserve = tint.map(|tint| tint.amount);
        let flag = |bit, is_set: bool| if is_set { bit } else { 0 };
        let mut flags = flag(Instance::RECEIVES_SHADOWS, part.receive_shadow);
        let placed = placed(&mut self.records, owner);

        let driver = stage.world.get::<MaterialInstance>(owner.entity);
        let mut has_changed = if let Some(driver) = driver.filter(|it| !it.overrides.is_empty()) {
            let shader = stage.shader_of(&part.material);
            let mut values = Values::new(&part.material, shader.as_deref());
            values.tint(color, preserve);
            values.drive(driver, |fault| {
                let who = stage.world.describe(owner.entity);
                stage.warn(format!("{who}: MaterialInstance {fault}"));
            });
            let has_changed = self.heap.store(&mut placed.values, values.texels())?;
            flags |= Instance::HAS_VALUES | placed.values.start;
            has_changed
        } else {
            flags |= flag(Instance::HAS_COLOR, color.is_some());
            flags |= flag(Instance::HAS_PRESERVE, preserve.is_some());
            self.heap.store(&mut placed.values, &[])?
        };

        self.texels.clear();
        if let (Place::InModel(posed, model_part), true) = (&part.place, key.skinned) {
            self.texels.extend(posed.joints(model_part).flat_map(|joint| rows_of(&joint)));
        }
        has_changed |= self.heap.store(&mut placed.joints, &self.texels)?;
        if has_changed {
            self.changes.note(key);
        }
        Ok(Instance {
            rows,
            srgb: color.map_or([0; 3], |color| [color.r, color.g, color.b]),
            preserve: preserve.map_or(0, |share| (share * 255.0).round() as u8),
            layers: part.layers.bits(),
            flags,
            joints: placed.joints.start,
        })
    }

    fn place(&mut self, owner: Owner, key: BatchKey, instance: Instance, bounds: Bounds) {
        if let Some((batch, slot)) = placed(&mut self.records, owner).at {
            match self.batches[batch as usize].as_mut().filter(|batch| batch.key == key) {
                Some(batch) => {
                    if batch.set(slot as usize, instance, bounds) {
                        self.changes.note(&key);
                    }
                    return;
                }
                None => self.vacate(batch, slot),
            }
        }
        self.changes.note(&key);
        let index = *self.index_of.entry(key.clone()).or_insert_with(|| {
            self.changes.batches = true;
            self.vacant.pop().unwrap_or_else(|| {
                self.batches.push(None);
                self.batches.len() as u32 - 1
            })
        });
        let batch = self.batches[index as usize].get_or_insert_with(|| Batch::new(key));
        let slot = batch.push(owner, instance, bounds);
        placed(&mut self.records, owner).at = Some((index, slot as u32));
    }

    fn vacate(&mut self, index: u32, slot: u32) {
        let Some(batch) = &mut self.batches[index as usize] else { return };
        self.changes.note(&batch.key);
        if let Some(moved) = batch.swap_remove(slot as usize) {
            placed(&mut self.records, moved).at = Some((index, slot));
        }
    }

    /// Removes the instances of a record from the one numbered `count` on.
    fn truncate(&mut self, at: usize, count: usize) {
        while let Some(Some(record)) = self.records.get_mut(at)
            && record.parts.len() > count
            && let Some(last) = record.parts.pop()
        {
            last.at.into_iter().for_each(|(batch, slot)| self.vacate(batch, slot));
            self.heap.free(last.values);
            self.heap.free(last.joints);
        }
    }

    fn forget(&mut self, at: usize) {
        self.truncate(at, 0);
        if let Some(record) = self.records.get_mut(at) {
            *record = None;
        }
    }
}

fn placed(records: &mut [Option<Record>], owner: Owner) -> &mut Placed {
    let record = records[owner.entity.id() as usize].as_mut();
    &mut record.expect("an instance's owner has a record").parts[owner.part as usize]
}
