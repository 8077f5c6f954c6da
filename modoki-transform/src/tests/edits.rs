//! Random edits to a world, after which the cache, the getters and a naive product must agree.

use std::collections::BTreeMap;

use modoki_ecs::{ChildOf, Entity, World};
use proptest::option;
use proptest::sample::Index;

use super::*;
use crate::{Poses, propagate};

#[derive(Clone, Debug)]
enum Edit {
    Spawn(Option<Transform>, Option<Index>),
    /// Enough children to cross a block of slots, and to be shared among threads.
    SpawnBrood(Transform, Index),
    Despawn(Index),
    SetParent(Index, Option<Index>),
    Insert(Index, Transform),
    Remove(Index),
    Shift(Index, f64),
    TurnEveryNth(usize, f64),
    ShiftEveryNth(usize, f64),
    /// Puts every entity under one of the last few, as far as that makes no cycle.
    Scatter(usize),
    /// Sets one of the nine numbers to one that is not finite, or back to 1.
    Spoil(Index, usize, f64),
    /// Says whether the next scene is propagated while it is staged.
    Swap(Transform, bool),
    Propagate,
}

fn edit() -> impl Strategy<Value = Edit> {
    let pick = any::<Index>;
    let parent = || option::weighted(0.8, pick());
    prop_oneof![
        20 => (option::weighted(0.9, transform()), parent()).prop_map(|(a, b)| Edit::Spawn(a, b)),
        3 => (transform(), pick()).prop_map(|(pose, at)| Edit::SpawnBrood(pose, at)),
        4 => pick().prop_map(Edit::Despawn),
        12 => (pick(), parent()).prop_map(|(at, parent)| Edit::SetParent(at, parent)),
        6 => (pick(), transform()).prop_map(|(at, pose)| Edit::Insert(at, pose)),
        6 => pick().prop_map(Edit::Remove),
        8 => (pick(), prop_oneof![Just(0.0), -5.0..5.0]).prop_map(|(at, by)| Edit::Shift(at, by)),
        4 => (1..4_usize, angle()).prop_map(|(n, by)| Edit::TurnEveryNth(n, by)),
        4 => (1..4_usize, -5.0..5.0).prop_map(|(n, by)| Edit::ShiftEveryNth(n, by)),
        1 => (2..40_usize).prop_map(Edit::Scatter),
        4 => (pick(), 0..9_usize, prop_oneof![Just(f64::NAN), Just(f64::INFINITY), Just(1.0)])
            .prop_map(|(at, part, with)| Edit::Spoil(at, part, with)),
        1 => (transform(), any::<bool>()).prop_map(|(pose, early)| Edit::Swap(pose, early)),
        14 => Just(Edit::Propagate),
    ]
}

struct Subject {
    world: World,
    /// The dead too, so that edits and lookups meet stale handles.
    ever: Vec<Entity>,
    /// What edits aim at. A brood adds one, so that it does not crowd out the rest.
    targets: Vec<Entity>,
    last_seen: BTreeMap<Entity, DAffine3>,
    last_version: u64,
}

impl Subject {
    fn pick(&self, index: Index) -> Entity {
        *index.get(&self.targets[self.targets.len().saturating_sub(16)..])
    }

    fn add(&mut self, entity: Entity) {
        self.ever.push(entity);
        self.targets.push(entity);
    }

    fn write(&mut self, at: Index, write: impl FnOnce(&mut Transform)) {
        if let Some(mut pose) = self.world.get_mut::<Transform>(self.pick(at)) {
            write(&mut pose);
        }
    }

    fn apply(&mut self, edit: Edit) {
        match edit {
            Edit::Spawn(pose, parent) => {
                let entity = match pose {
                    Some(pose) => self.world.spawn(pose),
                    None => self.world.spawn(()),
                };
                _ = self.world.set_parent(entity, parent.map(|at| self.pick(at)));
                self.add(entity);
            }
            Edit::SpawnBrood(pose, at) => {
                let brood = std::iter::repeat_n((pose, ChildOf(self.pick(at))), 80);
                let brood = self.world.spawn_batch(brood);
                self.targets.extend(brood.first());
                self.ever.extend(brood);
            }
            Edit::Despawn(at) => _ = self.world.despawn(self.pick(at)),
            Edit::SetParent(at, parent) => {
                _ = self.world.set_parent(self.pick(at), parent.map(|at| self.pick(at)));
            }
            Edit::Insert(at, pose) => _ = self.world.insert(self.pick(at), pose),
            Edit::Remove(at) => _ = self.world.remove::<Transform>(self.pick(at)),
            Edit::Shift(at, by) => self.write(at, |pose| pose.position.x += by),
            Edit::TurnEveryNth(n, by) => {
                let poses = self.world.query_mut::<&mut Transform>().into_iter();
                poses.step_by(n).for_each(|mut pose| pose.rotation.y += by);
            }
            Edit::ShiftEveryNth(n, by) => {
                let poses = self.world.query_mut::<&mut Transform>().into_iter();
                poses.step_by(n).for_each(|mut pose| pose.position.y += by);
            }
            Edit::Scatter(parents) => {
                let living: Vec<_> = self.world.query::<Entity>().iter().collect();
                for (&child, &parent) in
                    living.iter().zip(living.iter().rev().take(parents).cycle())
                {
                    _ = self.world.set_parent(child, parent);
                }
            }
            Edit::Spoil(at, part, with) => self.write(at, |pose| {
                [&mut pose.position, &mut pose.rotation, &mut pose.scale][part / 3][part % 3] =
                    with;
            }),
            Edit::Swap(pose, propagated) => {
                let mut staged = self.world.staging();
                let root = staged.spawn(pose);
                let child = staged.spawn((pose, ChildOf(root)));
                if propagated {
                    propagate(&mut staged);
                }
                self.world.swap(staged);
                self.add(root);
                self.add(child);
            }
            Edit::Propagate => self.check(),
        }
    }

    fn naive_world_matrix(&self, entity: Entity) -> Option<DAffine3> {
        let local = self.world.get::<Transform>(entity)?;
        let parent = self.world.parent(entity).and_then(|parent| self.naive_world_matrix(parent));
        let local = if local.is_finite() { naive_matrix(local) } else { DAffine3::IDENTITY };
        Some(parent.unwrap_or_default() * local)
    }

    fn check(&mut self) {
        propagate(&mut self.world);
        let (poses, mut seen) = (cache(&self.world), BTreeMap::new());
        let bits = |matrix: DAffine3| matrix.to_cols_array().map(f64::to_bits);
        for &entity in &self.ever {
            let (cached, naive) = (poses.get(entity), self.naive_world_matrix(entity));
            assert_eq!(cached.map(bits), self.world.world_matrix(entity).ok().map(bits));
            assert_eq!(cached.is_some(), naive.is_some());
            let Some((cached, naive)) = cached.zip(naive) else { continue };
            assert_close(cached, naive);
            let has_moved = self.last_seen.get(&entity) != Some(&cached);
            assert!(!has_moved || poses.moved_since(entity, self.last_version));
            seen.insert(entity, cached);
        }
        let movers: Vec<_> = poses.movers(self.last_version).map(|(entity, _)| entity).collect();
        let has_moved = |entity: &&Entity| poses.moved_since(**entity, self.last_version);
        assert_eq!(movers.len(), seen.keys().filter(has_moved).count());
        assert!(movers.iter().all(|entity| has_moved(&entity)));
        let version = poses.version();
        assert!(seen == self.last_seen || version > self.last_version);
        (self.last_seen, self.last_version) = (seen, version);

        propagate(&mut self.world);
        let poses = cache(&self.world);
        assert_eq!(poses.version(), version);
        assert!(self.last_seen.iter().all(|(&entity, matrix)| poses.get(entity) == Some(*matrix)));
    }
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn cache_getter_and_naive_product_agree_after_any_edits(
        edits in proptest::collection::vec(edit(), 1..120),
        threads in 0..3_usize,
    ) {
        let (ever, targets, last_seen) = Default::default();
        let mut subject = Subject { world: World::new(), ever, targets, last_seen, last_version: 0 };
        subject.world.insert_resource(modoki_ecs::Pool::with_threads(threads));
        subject.apply(Edit::Spawn(Some(Transform::IDENTITY), None));
        edits.into_iter().for_each(|edit| subject.apply(edit));
        subject.check();
    }
}
