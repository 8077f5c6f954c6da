//! Keeps the batches in step with the world, visiting only what changed.

mod batch;
mod heap;
mod parts;
mod store;

pub(crate) use batch::{Batch, BatchKey, Instance, Owner};
use glam::DVec3;
pub(crate) use heap::{Heap, Texel};
use modoki_assets::Assets;
use modoki_ecs::__private::restructured_ids;
use modoki_ecs::{Changed, Component, Entity, Tick, World};
use modoki_model::{
    Bounds, MaterialInstance, ModelPose, Renderable3D, Renderable3DPrimitive, Shaders,
    SkinnedModel, Tint,
};
use modoki_transform::__private::BlendStamp;
use parts::Primitives;
use store::{Store, key_of};

use crate::stage::Stage;

#[derive(Default)]
pub(crate) struct Instances {
    store: Store,
    primitives: Primitives,
    synced: Option<Synced>,
    /// The ids to visit. It is kept for its capacity.
    due: Vec<u32>,
    /// How many entities the last sync looked at.
    pub(crate) visited: usize,
}

/// The state of the world at the last sync.
#[derive(Clone, Copy)]
struct Synced {
    tick: Tick,
    swaps: u64,
    structure: u64,
    poses: BlendStamp,
    tick_fraction: f64,
    assets: u64,
}

/// What a sync found.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Changes {
    /// An instance has come, gone or changed.
    pub(crate) instances: bool,
    /// One that casts shadows has.
    pub(crate) casters: bool,
    /// A batch has come or gone.
    pub(crate) batches: bool,
    /// An asset or a registered shader has come, gone or changed.
    pub(crate) assets: bool,
}

impl Changes {
    pub(crate) const ALL: Self =
        Self { instances: true, casters: true, batches: true, assets: true };

    fn note(&mut self, key: &BatchKey) {
        self.instances = true;
        self.casters |= key.casts_shadows;
    }
}

impl Instances {
    pub(crate) fn sync(&mut self, stage: &Stage<'_>, origin: DVec3) -> Changes {
        let world = stage.world;
        let now = Synced {
            tick: world.checkpoint(),
            swaps: world.swap_count(),
            structure: world.structure_version(),
            poses: stage.poses.stamp(),
            tick_fraction: stage.tick_fraction,
            assets: stage.assets.map_or(0, Assets::revision),
        };
        let last = self.synced.replace(now).filter(|last| {
            last.assets == now.assets && !world.resource_changed_since::<Shaders>(last.tick)
        });
        self.store.changes.assets = last.is_none();
        let has_origin_stayed = std::mem::replace(&mut self.store.origin, origin) == origin;

        self.due.clear();
        self.visited = 0;
        match last.filter(|last| has_origin_stayed && last.swaps == now.swaps) {
            Some(last) => self.find_changed(stage, last),
            None => self.find_all(world),
        }
        self.due.sort_unstable();
        self.due.dedup();
        self.visited += self.due.len();
        for &id in &self.due {
            self.store.visit(stage, &mut self.primitives, id);
        }
        if self.visited > 0 {
            self.store.settle();
        }
        std::mem::take(&mut self.store.changes)
    }

    fn find_all(&mut self, world: &World) {
        fn having<C: Component>(world: &World, due: &mut Vec<u32>) {
            due.extend(world.query::<(Entity, &C)>().into_iter().map(|(entity, _)| entity.id()));
        }
        self.due.extend(self.store.records.iter().flatten().map(|record| record.entity.id()));
        having::<Renderable3DPrimitive>(world, &mut self.due);
        having::<Renderable3D>(world, &mut self.due);
        having::<SkinnedModel>(world, &mut self.due);
    }

    fn find_changed(&mut self, stage: &Stage<'_>, last: Synced) {
        fn edited<C: Component>(world: &World, since: Tick, due: &mut Vec<u32>) {
            if world.changed_since::<C>(since) {
                let edited = world.query_filtered::<Entity, Changed<C>>().since(since);
                due.extend(edited.into_iter().map(Entity::id));
            }
        }
        let (world, due, records) = (stage.world, &mut self.due, &self.store.records);
        edited::<Renderable3DPrimitive>(world, last.tick, due);
        edited::<Renderable3D>(world, last.tick, due);
        edited::<SkinnedModel>(world, last.tick, due);
        if records.is_empty() {
            return;
        }
        edited::<Tint>(world, last.tick, due);
        edited::<MaterialInstance>(world, last.tick, due);
        edited::<ModelPose>(world, last.tick, due);
        if last.tick_fraction != stage.tick_fraction {
            let poses = world.query::<(Entity, &ModelPose)>();
            due.extend(poses.into_iter().filter(|it| it.1.is_moving()).map(|it| it.0.id()));
        }
        // What has gained a component that draws is among the edited.
        let has_record = |&id: &u32| records.get(id as usize).is_some_and(Option::is_some);
        due.extend(restructured_ids(world.hierarchy(), last.structure).filter(has_record));

        stage.poses.moved_since(last.poses).for_each(|entity| {
            self.visited += 1;
            if !self.store.slide(stage, entity) {
                due.push(entity.id());
            }
        });
    }

    /// Makes the next sync visit every entity, as it may be of another world.
    pub(crate) fn forget_world(&mut self) {
        self.synced = None;
    }

    pub(crate) fn has_unseen(&self) -> bool {
        self.store.records.iter().flatten().any(|record| record.parts.is_empty())
    }

    /// The batches that inactive and hidden entities would be in.
    pub(crate) fn unseen_keys(&mut self, stage: &Stage<'_>) -> Vec<BatchKey> {
        let mut keys = Vec::new();
        for record in self.store.records.iter().flatten().filter(|it| it.parts.is_empty()) {
            let pose = stage.poses.get(record.entity).unwrap_or_default();
            self.primitives.each_part(stage, record.entity, |part| {
                keys.push(key_of(&part, &(pose * part.matrix())));
            });
        }
        keys.sort_unstable_by_key(BatchKey::identity);
        keys.dedup();
        keys
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.store.is_empty()
    }

    /// Indices last until a sync reports that batches have changed.
    pub(crate) fn batches(&self) -> &[Option<Batch>] {
        &self.store.batches
    }

    pub(crate) fn batches_mut(&mut self) -> impl Iterator<Item = &mut Batch> {
        self.store.batches.iter_mut().flatten()
    }

    pub(crate) fn heap_mut(&mut self) -> &mut Heap {
        &mut self.store.heap
    }

    /// The box around the batches that `include` accepts, from the floating origin.
    pub(crate) fn bounds(&self, include: impl Fn(&BatchKey) -> bool) -> Option<Bounds> {
        let included = self.batches().iter().flatten().filter(|batch| include(&batch.key));
        included.map(Batch::bounds).reduce(Bounds::union)
    }

    /// Every instance in words, whatever its slot and its place in the heap.
    #[cfg(test)]
    pub(crate) fn described(&self) -> Vec<(Owner, String)> {
        let mut all = Vec::new();
        for batch in self.batches().iter().flatten() {
            batch.assert_is_measured_tightly();
            let (key, each) = (&batch.key, batch.instances().iter().zip(batch.bounds_of_each()));
            for (&owner, (instance, bounds)) in batch.owners().iter().zip(each) {
                assert_eq!(batch.bounds().union(*bounds), batch.bounds());
                let record = self.store.records[owner.entity.id() as usize].as_ref().unwrap();
                let placed = record.parts[owner.part as usize];
                let held = [placed.values, placed.joints].map(|span| self.store.heap.get(span));
                let instance = Instance { flags: instance.flags >> 28, joints: 0, ..*instance };
                let kind = (key.mesh.triangles().len(), key.material.color, key.identity().2);
                let text = format!("{kind:?} {instance:?} {bounds:?} {held:?}");
                all.push((
                    owner,
                    text.replace("-0.0,", "0.0,").replace("-0.0]", "0.0]").replace("-0.0)", "0.0)"),
                ));
            }
        }
        all.sort();
        all
    }
}
